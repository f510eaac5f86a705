//! The general solvers. They are generic over the ruleset and name no game.

pub mod canonical;
pub mod descent;
pub mod grundy;
pub mod heap_values;
pub mod loopy;
pub mod measure;
pub mod misere;
mod numbered;
pub mod outcome;
mod pool;
mod state_table;
pub mod winning;

use crate::rules::{Flow, Ruleset};

/// Visits the independent parts of a sum of states, each in normal form.
#[inline(always)]
fn each_part<R: Ruleset>(rules: &R, states: &[R::State], mut visit: impl FnMut(&R::State) -> Flow) -> Flow {
    for state in states {
        rules.split(state, &mut |part| visit(&rules.part_form(part)))?;
    }
    Ok(())
}

/// The position after a move in `states[index]` that leaves `to`.
pub fn after_move<S: Clone, C: FromIterator<S>>(states: &[S], index: usize, to: &[S]) -> C {
    states[..index].iter().chain(to).chain(&states[index + 1..]).cloned().collect()
}
