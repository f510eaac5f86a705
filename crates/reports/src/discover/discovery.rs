//! What was learned from a sample.

use base::error::Result;
use data::Function;
use engine::rules::Lab;
use itertools::Itertools;
use values::Outcome;

use super::conjecture::Conjecture;
use super::law::position_text;
use super::order::Order;
use super::{Beyond, Sample, conjectures};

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
}

pub struct FoundLaw {
    pub kind: &'static str,
    pub text: String,
    pub fitted: usize,
    pub tested: usize,
    pub beyond: usize,
    pub partial: bool,
    pub rule: Function,
}

impl Discovery {
    pub fn of(sample: &Sample, lab: &Lab) -> Result<Self> {
        let beyond = Beyond::new(sample, lab);
        let law = |found: Conjecture| {
            let [fitted, tested, beyond] = [found.fitted.all, found.tested.all, found.beyond.all];
            let (kind, text, partial) = (found.kind, found.sentence(), found.partial);
            FoundLaw { kind, text, fitted, tested, beyond, partial, rule: Function::new(found) }
        };
        let laws = conjectures(sample, &beyond, lab.limits)?.into_iter().map(law).collect();
        let lost = sample.cases.iter().filter(|case| case.is_lost());
        Ok(Self {
            counts: sample.cases.iter().map(|case| case.outcome).counts().into_iter().sorted().collect(),
            first_lost: lost.take(LOST_LISTED).map(|case| position_text(&case.heaps)).collect(),
            is_up_to_order: sample.order == Order::Irrelevant && sample.widths.last() > Some(&1),
            misses_orders: sample.order == Order::AscendingOnly && sample.order_matters,
            laws,
            counterexample: beyond.counterexample.get().map(|heaps| position_text(heaps)),
        })
    }
}
