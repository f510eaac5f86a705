//! One file for each kind of law. A kind proposes laws from the fitted cases; they are tested elsewhere.

mod beatty;
mod columns;
mod finite;
mod nim_sum;
mod numeration;
mod parity_words;
mod periodic;
mod polynomial;
mod recurrence;
mod slices;
mod statistics;

use base::error::Result;
use base::limits::Limits;

use super::law::Law;
use super::sample::Split;

type Fit = fn(&Split, &Limits) -> Result<Vec<Law>>;

pub(super) const ALL: [(&str, Fit); 11] = [
    ("finite", finite::fit),
    ("periodic", periodic::fit),
    ("recurrence", recurrence::fit),
    ("numeration", numeration::fit),
    ("polynomial", polynomial::fit),
    ("columns", columns::fit),
    ("nim-sum", nim_sum::fit),
    ("statistic", statistics::fit),
    ("parity word", parity_words::fit),
    ("Beatty", beatty::fit),
    ("slices", slices::fit),
];
