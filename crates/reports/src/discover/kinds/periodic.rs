//! The outcomes of single heaps repeat from some heap on.

use automata::learn::{Fold, Periodic};
use base::error::Result;
use base::limits::Limits;
use base::words::in_words;
use itertools::Itertools;

use crate::discover::formula::of_periodic;
use crate::discover::law::{Law, alternatives, choice_bits, number_bits};
use crate::discover::repetition::Repeating;
use crate::discover::sample::Split;

/// The domain has to go through the period a second time, but for this many residues.
const MOST_SEEN_ONCE: usize = 3;

pub(super) fn fit(split: &Split, _: &Limits) -> Result<Vec<Law>> {
    if !split.is_run_of_heaps() {
        return Ok(Vec::new());
    }
    let outcomes = split.fitted.iter().map(|case| case.is_lost()).collect_vec();
    let testable =
        |pattern: &Repeating<bool>| split.sample.cases.len() - pattern.values.len() + MOST_SEEN_ONCE >= pattern.period;
    Ok(Repeating::fit(split.sample.least, &outcomes).into_iter().filter(testable).map(law).collect())
}

/// `n mod 7 is 0 or 2`, with the exceptions, for the variable `name`.
pub(super) fn condition(pattern: &Repeating<bool>, name: &str) -> String {
    let lost = (pattern.start()..).zip(pattern.cycle()).filter(|(_, lost)| **lost);
    let residues = lost.map(|(heap, _)| heap % pattern.period as u64).sorted().collect_vec();
    let mut text = format!("{name} mod {} is {}", pattern.period, alternatives(&residues));
    for (outcome, words) in [(true, "also lost at"), (false, "but won at")] {
        let heaps = pattern.exceptions().filter(|(_, lost)| **lost == outcome).map(|(heap, _)| heap).collect_vec();
        if !heaps.is_empty() {
            text += &format!(" ({words} {name} = {})", in_words(&heaps));
        }
    }
    text
}

pub(super) fn bits(pattern: &Repeating<bool>) -> f64 {
    let lost = pattern.cycle().iter().filter(|lost| **lost).count();
    let exceptions = number_bits(pattern.lead()) + choice_bits(pattern.lead(), pattern.exceptions().count());
    number_bits(pattern.period) + choice_bits(pattern.period, lost) + exceptions
}

fn law(pattern: Repeating<bool>) -> Law {
    let statement = format!("a heap of n is lost exactly when {}", condition(&pattern, "n"));
    let irregular = pattern.irregular();
    let lost = (pattern.first as usize..)
        .zip(&pattern.values)
        .filter(|(_, lost)| **lost)
        .map(|(heap, _)| vec![heap])
        .collect();
    let formula =
        of_periodic(&Periodic { folds: vec![Fold { start: pattern.start() as usize, period: pattern.period }], lost });
    Law::fallible(statement, 1.0 + bits(&pattern), move |heaps, _| Ok(pattern.get(&heaps[0]).copied()))
        .irregular_at(irregular)
        .written(move |_| Some(formula.clone()))
}
