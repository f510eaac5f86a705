//! The outcomes that laws are fitted to, and their division into a part to fit on and a part to test on.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, PoisonError};

use base::error::{Error, Result};
use dashu_int::UBig;
use data::{Datum, List, counts};
use engine::rules::Lab;
use itertools::Itertools;
use smallvec::SmallVec;
use values::Outcome;

use super::explorer::{Explorer, no_rules, outcome_of, position_of};
use super::order::{Order, order_of};
use super::scope::Condition;
use super::target::Target;
use crate::check::claim::check;

/// Keeps the arithmetic of fitting within machine words. A law, once found, takes heaps of any size.
const LARGEST_HEAP: u64 = u32::MAX as u64;

pub(super) type Heaps = SmallVec<[u64; 4]>;

#[derive(Clone)]
pub(super) struct Case {
    pub heaps: Heaps,
    pub outcome: Outcome,
}

impl Case {
    /// Whether the outcome is P, which is all that a law speaks of.
    pub fn is_lost(&self) -> bool {
        self.outcome == Outcome::Previous
    }

    pub fn largest(&self) -> u64 {
        self.heaps.iter().copied().max().unwrap_or(0)
    }

    pub fn big(&self) -> SmallVec<[UBig; 6]> {
        self.heaps.iter().map(|&heap| heap.into()).collect()
    }
}

pub struct Sample {
    /// Distinct, by their largest heap. Where the order is irrelevant, one case stands for all its orders.
    pub(super) cases: Vec<Case>,
    pub(super) order: Order,
    /// Whether some position has been seen to fare otherwise in another order.
    pub order_matters: bool,
    /// The numbers of heaps that occur, ascending.
    pub(super) widths: Vec<usize>,
    pub(super) least: u64,
    pub(super) largest: u64,
    /// What all its positions have in common.
    pub(super) conditions: Vec<Condition>,
    pub(super) explorer: Explorer,
    /// As they were given, and whether they take one heap as a number.
    pub(super) rules: Datum,
    pub(super) is_bare: bool,
    pub(super) target: Target,
    pub(super) is_predicate: bool,
}

impl Sample {
    /// Whether `rules(element)` has the target, for each element.
    pub fn observe(rules: &Datum, domain: List, target: Target, lab: &Lab) -> Result<Self> {
        if !matches!(rules, Datum::Rules(_) | Datum::Function(_)) {
            return Err(no_rules(rules));
        }
        let first = domain.get(0);
        first.as_ref().map(|element| heaps_of(element, lab)).transpose()?;
        let is_bare = first.as_ref().is_some_and(|element| element.as_list().is_none());
        let is_predicate =
            matches!(first.map(|element| position_of(rules, &element, lab)).transpose()?, Some(Datum::Bool(_)));
        let (game, longer) = (&target.function(rules, is_bare), target.domain(rules, domain, lab)?);
        let domain = longer.as_ref().and_then(Datum::as_list).unwrap_or(domain);
        lab.limits.ensure_room::<Case>(usize::try_from(domain.len()).unwrap_or(usize::MAX))?;
        let (cases, has_bare_heaps) = (Mutex::new(Vec::new()), AtomicBool::new(false));
        check(domain, lab, |element, lab| {
            let case = Case { heaps: heaps_of(element, lab)?, outcome: outcome_of(game, element, lab)? };
            has_bare_heaps.fetch_or(element.as_list().is_none(), Ordering::Relaxed);
            lab.limits.push(&mut cases.lock().unwrap_or_else(PoisonError::into_inner), case).map(|()| true)
        })?;
        let cases = cases.into_inner().unwrap_or_else(PoisonError::into_inner);
        let sample = Self::of(cases, Explorer::new(game, has_bare_heaps.into_inner(), lab), lab)?;
        Ok(Self { rules: rules.clone(), is_bare, target, is_predicate, ..sample })
    }

    pub(super) fn of(mut cases: Vec<Case>, explorer: Explorer, lab: &Lab) -> Result<Self> {
        arrange(&mut cases);
        let (order, order_matters) = order_of(&cases, &explorer, lab)?;
        if order == Order::Irrelevant {
            cases.iter_mut().for_each(|case| case.heaps.sort_unstable());
            arrange(&mut cases);
        }
        let widths = cases.iter().map(|case| case.heaps.len()).unique().sorted().collect_vec();
        let least = cases.iter().flat_map(|case| &case.heaps).copied().min().unwrap_or(0);
        let largest = cases.last().map_or(0, Case::largest);
        let conditions = Condition::met_by(&cases, &widths, least, order);
        Ok(Self {
            cases,
            order,
            order_matters,
            widths,
            least,
            largest,
            conditions,
            explorer,
            rules: Datum::Nothing,
            is_bare: false,
            target: Target::Lost,
            is_predicate: false,
        })
    }

    /// Whether all positions but the very smallest have one outcome.
    pub fn is_one_sided(&self) -> bool {
        self.cases.iter().filter(|case| case.largest() > 1).map(|case| case.is_lost()).all_equal()
    }

    /// Parts the cases by their largest heap, with about so many eighths of them to fit on.
    pub(super) fn split(&self, eighths: usize) -> Option<Split<'_>> {
        let bound = self.cases.get(self.cases.len() * eighths / 8)?.largest().min(self.largest.checked_sub(1)?);
        let fitted = &self.cases[..self.cases.partition_point(|case| case.largest() <= bound)];
        (!fitted.is_empty()).then_some(Split { sample: self, fitted, bound })
    }
}

pub(super) struct Split<'a> {
    pub sample: &'a Sample,
    /// The cases with no heap above `bound`.
    pub fitted: &'a [Case],
    pub bound: u64,
}

impl Split<'_> {
    /// The number of heaps, if every position has the same.
    pub fn width(&self) -> Option<usize> {
        self.sample.widths.iter().copied().exactly_one().ok()
    }

    pub fn is_sorted(&self) -> bool {
        self.sample.order != Order::AsGiven
    }

    pub fn lost(&self) -> impl DoubleEndedIterator<Item = &[u64]> {
        self.fitted.iter().filter(|case| case.is_lost()).map(|case| &case.heaps[..])
    }

    /// Whether the positions are single heaps, with no size missing between the least and the bound.
    pub fn is_run_of_heaps(&self) -> bool {
        self.width() == Some(1) && self.fitted.len() as u64 == self.bound - self.sample.least + 1
    }

    /// The largest heap in a position that may be an exception to a law. Later ones could begin a sparse family.
    pub fn exception_bound(&self) -> u64 {
        (self.sample.largest / 8).max(2).min(self.bound / 3)
    }
}

fn arrange(cases: &mut Vec<Case>) {
    cases.sort_unstable_by(|a, b| (a.largest(), &a.heaps).cmp(&(b.largest(), &b.heaps)));
    cases.dedup_by(|a, b| a.heaps == b.heaps);
}

fn heaps_of(element: &Datum, lab: &Lab) -> Result<Heaps> {
    let heaps = counts(std::slice::from_ref(element), "each number in the domain", lab)?;
    let small = heaps.iter().map(|heap| heap.small().filter(|&heap| heap <= LARGEST_HEAP)).collect::<Option<_>>();
    small.ok_or_else(|| Error::input(format!("laws are fitted to heaps of at most {LARGEST_HEAP}")))
}
