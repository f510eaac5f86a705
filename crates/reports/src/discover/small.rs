//! The smallest elements: holding a law against the search on them, and reading formulas off them.

use automata::Automaton;
use base::error::Result;
use dashu_int::UBig;
use data::{Datum, ListBuilder};
use engine::rules::Lab;
use itertools::Itertools;
use values::Outcome;

use super::conjecture::Conjecture;
use super::explorer::{Explorer, Played};
use super::sample::{Case, Heaps, Sample};
use super::{Statement, kinds};

/// For each element that is searched.
const STEPS: u64 = 2_000;
/// The largest heap for one heap, two and so on, of the elements that formulas are read off.
const SIZES: [u64; 6] = [300, 44, 12, 9, 7, 5];
const MOST_FORMULAS: usize = 4;

/// A number for one heap, and otherwise a list.
pub fn element(heaps: &[UBig]) -> Datum {
    if let [only] = heaps {
        only.clone().into()
    } else {
        ListBuilder::of_numbers(heaps.iter().cloned().map(Datum::from))
    }
}

/// By total, and then lexicographically.
fn elements(heaps: usize) -> impl Iterator<Item = Heaps> {
    let parts = |cuts: Vec<u64>, total| {
        [0].into_iter().chain(cuts).chain([total]).tuple_windows().map(|(a, b)| b - a).collect()
    };
    (0..)
        .flat_map(move |total| (0..=total).combinations_with_replacement(heaps - 1).map(move |cuts| parts(cuts, total)))
}

/// The first of so many elements that is not lost exactly if `says` so, with whether it is lost. The search may end sooner.
pub fn first_wrong(
    rules: &Datum,
    heaps: usize,
    most: usize,
    says: &mut dyn FnMut(&Datum, &[UBig]) -> Result<bool>,
    lab: &Lab,
) -> Result<Option<(Vec<UBig>, bool)>> {
    let explorer = Explorer::new(rules, heaps == 1, lab);
    explorer.allow(STEPS * most as u64);
    for small in elements(heaps).take(most) {
        let Played::Ended(outcome) = explorer.play(&small, lab)? else { break };
        let (heaps, is_lost) = (small.into_iter().map(UBig::from).collect_vec(), outcome == Outcome::Previous);
        if says(&element(&heaps), &heaps)? != is_lost {
            return Ok(Some((heaps, is_lost)));
        }
    }
    Ok(None)
}

/// A short expression that agrees with an automaton on small elements, and of which `is_proved` is true.
pub fn formula_for(law: &Automaton, is_proved: &dyn Fn(&str) -> Result<bool>, lab: &Lab) -> Result<Option<String>> {
    let (Some(&size), mut cases) = (SIZES.get(law.heaps() - 1), Vec::new()) else { return Ok(None) };
    for heaps in vec![0..=size; law.heaps()].into_iter().multi_cartesian_product() {
        let is_lost = law.accepts(&heaps.iter().map(|&heap| heap.into()).collect_vec(), lab.limits)?;
        cases.push(Case { heaps: heaps.into(), outcome: Outcome::impartial(is_lost) });
    }
    // Every order of each position is among the cases, so none is played.
    let sample = Sample::of(cases, Explorer::new(&Datum::Nothing, false, lab), lab)?;
    let Some(split) = sample.split(7) else { return Ok(None) };
    let formula = |found: Conjecture| {
        if let Statement::Formula(text) = found.claim(law.heaps())?.law { Some(text) } else { None }
    };
    for kinds in kinds::WITH_FORMULAS {
        let mut found = Vec::new();
        for &(kind, fit) in kinds {
            for law in fit(&split, lab.limits)? {
                found.extend(Conjecture::in_domain(kind, law, &split, lab.limits)?);
            }
        }
        for expression in found.into_iter().sorted_by(Conjecture::rank).filter_map(formula).take(MOST_FORMULAS) {
            if is_proved(&expression)? {
                return Ok(Some(expression));
            }
        }
    }
    Ok(None)
}
