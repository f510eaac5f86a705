//! Plambeck and Siegel's periodicity theorem.
//!
//! Once the heaps' elements have repeated for long enough, the next heap has options with the same elements as the
//! heap a period before it. It then passes verification with that heap's element, and so do all that follow.

use codes::heap_rule::HeapRule;
use heaps::sequence::Period;

use super::monoid::Element;
use crate::rules::SequenceLaw;

/// What the theorem needs to know of the rules.
#[derive(Clone, Copy)]
pub(super) struct Reach {
    largest_take: usize,
    splits: bool,
}

impl Reach {
    pub fn of(law: &SequenceLaw) -> Option<Self> {
        let SequenceLaw::Engine(rule) = law else { return None };
        let largest_take = match &**rule {
            HeapRule::Octal(code) => code.digits().len() - 1,
            HeapRule::Subtraction(takes) => usize::try_from(*takes.last()?).ok()?,
            HeapRule::UnequalSplit => return None,
        };
        Some(Self { largest_take, splits: rule.splits() })
    }

    /// The least period that the elements of heaps 0, 1, 2, … prove.
    pub fn proved_period(self, elements: &[Element]) -> Option<Period> {
        let spare = elements.len().checked_sub(self.largest_take)?;
        let runs = repeating_runs(elements);
        (1..elements.len())
            .map(|period| Period { preperiod: elements.len() - period - runs[period], period })
            .find(|found| (found.preperiod.max(1) + found.period) * (1 + usize::from(self.splits)) <= spare)
    }
}

/// For each distance, how many of the last elements equal the one that far before them (the Z algorithm, backwards).
fn repeating_runs(elements: &[Element]) -> Vec<usize> {
    let from_end = |back: usize| elements[elements.len() - 1 - back];
    let mut runs = vec![0; elements.len()];
    let (mut start, mut end) = (0, 0);
    for distance in 1..elements.len() {
        let mut run = if distance < end { runs[distance - start].min(end - distance) } else { 0 };
        while distance + run < elements.len() && from_end(run) == from_end(distance + run) {
            run += 1;
        }
        runs[distance] = run;
        if distance + run > end {
            (start, end) = (distance, distance + run);
        }
    }
    runs
}
