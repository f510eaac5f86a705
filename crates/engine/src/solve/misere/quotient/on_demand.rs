//! The quotient of a ruleset, as far as a fixed number of steps from heap 0 takes it.

use std::sync::{Arc, PoisonError, RwLock};

use base::error::{Error, Result};
use base::number::Count;

use super::heaps::{HeapGrowth, HeapQuotients};
use crate::rules::{Lab, Rules};
use crate::solve::misere::effort::Effort;
use crate::solve::numbered::Numbered;
use crate::solve::pool::Pool;

#[derive(Clone, Default)]
struct Reached {
    known: Arc<HeapQuotients>,
    gave_up: bool,
}

/// The work in hand and the steps that it has left.
type Attempt = Option<(HeapGrowth<Numbered>, u64)>;

/// Quotients that cover heap `largest`. The steps are counted from heap 0 whoever took them, so whether there are
/// any does not depend on earlier questions.
pub(in crate::solve::misere) fn within_steps(
    steps: u64,
    rules: &Numbered,
    largest: &Count,
    lab: &Lab,
) -> Result<Option<Arc<HeapQuotients>>> {
    let (shared, attempts): &(RwLock<Reached>, Pool<Attempt>) = lab.table(&(rules.clone(), steps))?;
    let mut reached = shared.read().unwrap_or_else(PoisonError::into_inner).clone();
    if !reached.known.covers(largest) && !reached.gave_up {
        reached = attempts.with(|attempt| advance(attempt, steps, rules, largest, lab))?;
        let mut shared = shared.write().unwrap_or_else(PoisonError::into_inner);
        if (reached.known.heaps(), reached.gave_up) > (shared.known.heaps(), shared.gave_up) {
            *shared = reached.clone();
        }
    }
    Ok(reached.known.covers(largest).then_some(reached.known))
}

fn advance(attempt: &mut Attempt, steps: u64, rules: &Numbered, largest: &Count, lab: &Lab) -> Result<Reached> {
    let (mut growth, steps_left) = attempt.take().unwrap_or_else(|| (HeapGrowth::new(&rules.sequence_law()), steps));
    let effort = Effort::of(steps_left, lab.limits);
    let covered = effort.attempt(|effort| {
        while !growth.known.covers(largest) {
            let heap = rules.parts_of_heap(&growth.known.heaps().into(), lab)?;
            growth.add_within(rules, &heap.ok_or_else(|| Error::input("there is no such heap"))?, lab, effort)?;
        }
        Ok(())
    })?;
    let reached = Reached { known: Arc::new(growth.known.clone()), gave_up: covered.is_none() };
    *attempt = covered.map(|()| (growth, effort.steps_left()));
    Ok(reached)
}
