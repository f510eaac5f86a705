//! The general solvers. They are generic over the ruleset and name no game.

pub mod canonical;
pub mod descent;
pub mod flat;
pub mod grundy;
pub mod heap_values;
pub mod journal;
pub mod keys;
pub mod loopy;
pub mod measure;
pub mod misere;
pub mod numbered;
pub mod outcome;
mod pool;
mod state_table;

use smallvec::SmallVec;

use crate::rules::{Flow, Ruleset};

/// Visits the independent parts of a sum of states, each in normal form.
#[inline(always)]
fn each_part<R: Ruleset>(rules: &R, states: &[R::State], mut visit: impl FnMut(&R::State) -> Flow) -> Flow {
    for state in states {
        rules.split(state, &mut |part| visit(&rules.part_form(part)))?;
    }
    Ok(())
}

/// The same as a list, for code that is too cold to have a copy of the game's `split` for itself.
#[inline(never)]
pub(crate) fn parts<R: Ruleset>(rules: &R, states: &[R::State]) -> Flow<SmallVec<[R::State; 3]>> {
    let mut parts = SmallVec::new();
    each_part(rules, states, |part| {
        parts.push(part.clone());
        Ok(())
    })?;
    Ok(parts)
}

/// The position after a move in `states[index]` that leaves `to`.
pub fn after_move<S: Clone, C: FromIterator<S>>(states: &[S], index: usize, to: &[S]) -> C {
    states[..index].iter().chain(to).chain(&states[index + 1..]).cloned().collect()
}
