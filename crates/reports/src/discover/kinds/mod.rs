//! One file for each kind of law. A kind proposes laws from the fitted cases; they are tested elsewhere.

mod automaton;
mod beatty;
mod columns;
mod finite;
mod linear;
mod nim_sum;
mod numeration;
mod periodic;
mod polynomial;
mod recurrence;
mod slices;
mod statistics;

use automata::{Automaton, Work};
use base::error::Result;
use base::limits::Limits;

use super::law::Law;
use super::sample::Split;

type Fit = fn(&Split, &Limits) -> Result<Vec<Law>>;

pub(super) const ALL: [(&str, Fit); 12] = [
    ("finite", finite::fit),
    ("periodic", periodic::fit),
    ("recurrence", recurrence::fit),
    ("numeration", numeration::fit),
    ("polynomial", polynomial::fit),
    ("columns", columns::fit),
    ("nim-sum", nim_sum::fit),
    ("statistic", statistics::fit),
    ("linear", linear::fit),
    ("Beatty", beatty::fit),
    ("slices", slices::fit),
    ("automaton", automaton::fit),
];

/// Kinds whose laws can be written as expressions: the quick ones, and then a slow one.
pub(super) const WITH_FORMULAS: [&[(&str, Fit)]; 2] = [
    &[
        ("finite", finite::fit),
        ("columns", columns::fit),
        ("periodic", periodic::fit),
        ("nim-sum", nim_sum::fit),
        ("Beatty", beatty::fit),
    ],
    &[("linear", linear::fit)],
];

/// See [`Automaton::by_columns`]. `None` if it is not small.
fn small_automaton(
    base: u64,
    heaps: usize,
    after: impl Fn(usize, usize) -> Option<usize>,
    is_lost: impl Fn(usize) -> bool,
) -> Option<Automaton> {
    const STEPS: u64 = 1_000_000;
    Automaton::by_columns(
        [base as i64, 0].try_into().ok()?,
        heaps,
        after,
        is_lost,
        &Work::new(STEPS, &Limits::default()),
    )
    .ok()
}

/// `None` if the steps ran out.
fn finished<T>(attempt: automata::Flow<T>) -> Result<Option<T>> {
    match attempt {
        Err(automata::Halt::Failed(error)) => Err(error),
        attempt => Ok(attempt.ok()),
    }
}
