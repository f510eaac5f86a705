//! What was learned from a sample.

use base::error::Result;
use data::{Datum, Function};
use engine::rules::Lab;
use itertools::Itertools;
use logic::MOST_HEAPS;
use values::Outcome;

use super::conjecture::Conjecture;
use super::law::position_text;
use super::order::Order;
use super::{Beyond, Claim, Judgement, Sample, Target, conjectures, keep_the_best};

const LOST_LISTED: usize = 12;

pub struct Discovery {
    /// How many positions have each outcome.
    pub counts: Vec<(Outcome, usize)>,
    pub first_lost: Vec<String>,
    /// Whether a position stands for its heaps in every order.
    pub is_up_to_order: bool,
    /// Whether the order of the heaps matters, and the sample has only one.
    pub misses_orders: bool,
    /// The best first.
    pub laws: Vec<FoundLaw>,
    /// A position beyond the domain that broke a law.
    pub counterexample: Option<String>,
    /// What is so at the positions that the laws tell, unless those are the lost ones.
    pub sought: Option<String>,
}

pub struct FoundLaw {
    pub kind: &'static str,
    pub text: String,
    pub is_theorem: bool,
    pub fitted: usize,
    pub tested: usize,
    pub beyond: usize,
    pub partial: bool,
    pub rule: Function,
}

/// Judges claims about these rules on so many heaps, perhaps with a Nim heap beside them.
pub type Judge<'a> = dyn Fn(&Datum, usize, bool, &[Claim]) -> Result<Vec<Judgement>> + 'a;

/// Notes the numbers of heaps for which each law is proved, and takes out those that are refuted. It gives a position
/// that did that.
fn submit(laws: &mut Vec<Conjecture>, sample: &Sample, judge: &Judge) -> Result<Option<String>> {
    let (is_beside_nim, mut counterexample) = (sample.target == Target::Grundy, None);
    // A proof gives the rules one heap as a number.
    let is_provable = |&&width: &&usize| {
        let own = width.saturating_sub(is_beside_nim.into());
        !matches!(sample.target, Target::Outcome(_)) && own > 0 && (own == 1) == sample.is_bare && width <= MOST_HEAPS
    };
    for &width in sample.widths.iter().filter(is_provable) {
        let (indexes, claims): (Vec<_>, Vec<_>) =
            laws.iter().enumerate().filter_map(|(index, law)| Some((index, law.claim(width)?))).unzip();
        let judgements =
            if claims.is_empty() { Vec::new() } else { judge(&sample.rules, width, is_beside_nim, &claims)? };
        for (index, judgement) in indexes.into_iter().zip(judgements).rev() {
            match judgement {
                Judgement::Proved => laws[index].proved_for.push(width),
                Judgement::Refuted(at) if !laws[index].partial => {
                    laws.remove(index);
                    counterexample = Some(position_text(&at));
                }
                _ => {}
            }
        }
    }
    Ok(counterexample)
}

impl Discovery {
    pub fn of(sample: &Sample, judge: &Judge, lab: &Lab) -> Result<Self> {
        let beyond = Beyond::new(sample, lab);
        let mut found = conjectures(sample, &beyond, lab.limits)?;
        let refuted_at = submit(&mut found, sample, judge)?;
        keep_the_best(&mut found);
        let law = |found: Conjecture| {
            let [fitted, tested, beyond] = [found.fitted.all, found.tested.all, found.beyond.all];
            let (kind, text, partial, is_theorem) =
                (found.kind, found.sentence(sample), found.partial, found.is_theorem());
            FoundLaw { kind, text, is_theorem, fitted, tested, beyond, partial, rule: Function::new(found) }
        };
        let laws = found.into_iter().map(law).collect();
        let lost = sample.cases.iter().filter(|case| case.is_lost());
        Ok(Self {
            counts: sample.cases.iter().map(|case| case.outcome).counts().into_iter().sorted().collect(),
            first_lost: lost.take(LOST_LISTED).map(|case| position_text(&case.heaps)).collect(),
            is_up_to_order: sample.order == Order::Irrelevant && sample.widths.last() > Some(&1),
            misses_orders: sample.order == Order::AscendingOnly && sample.order_matters,
            laws,
            counterexample: refuted_at.or_else(|| beyond.counterexample.get().map(|heaps| position_text(heaps))),
            sought: sample.words().map(|words| words.meaning),
        })
    }
}
