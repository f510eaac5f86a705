//! The positions that a law speaks of.

use base::words::{in_words, plural};
use itertools::Itertools;

use super::order::Order;
use super::sample::Case;

/// Something that all positions of a domain have in common. A law keeps to it unless it is seen to hold without.
#[derive(Clone, PartialEq, Eq)]
pub(super) enum Condition {
    Widths(Vec<usize>),
    AtLeast(u64),
    Different,
    Ascending,
    Descending,
}

impl Condition {
    pub fn met_by(cases: &[Case], widths: &[usize], least: u64, order: Order) -> Vec<Self> {
        let mut met = vec![Self::Widths(widths.into())];
        met.extend((least > 0).then_some(Self::AtLeast(least)));
        if widths.last() > Some(&1) {
            let orders = [Self::Ascending, Self::Descending].into_iter().filter(|_| order != Order::Irrelevant);
            let shapes = orders.chain([Self::Different]);
            met.extend(shapes.filter(|shape| cases.iter().all(|case| shape.holds(&case.heaps))));
        }
        met
    }

    pub fn holds<T: Ord + From<u64>>(&self, heaps: &[T]) -> bool {
        match self {
            Self::Widths(widths) => widths.contains(&heaps.len()),
            Self::AtLeast(least) => heaps.iter().all(|heap| *heap >= T::from(*least)),
            Self::Different => heaps.iter().sorted().tuple_windows().all(|(a, b)| a != b),
            Self::Ascending => heaps.is_sorted(),
            Self::Descending => heaps.iter().rev().is_sorted(),
        }
    }
}

/// `2 heaps of at least 1 in ascending order`.
pub(super) fn heaps_in_words(scope: &[Condition]) -> String {
    let mut heaps = "any number of heaps".to_string();
    let mut details = String::new();
    for condition in scope {
        match condition {
            Condition::Widths(widths) => heaps = plural(in_words(widths), "heap"),
            Condition::AtLeast(least) => details += &format!(" of at least {least}"),
            Condition::Different => details += ", all different",
            Condition::Ascending => details += " in ascending order",
            Condition::Descending => details += " in descending order",
        }
    }
    heaps + &details
}
