//! Guessing a law from the outcomes of small positions: a period in each heap, linear conditions, or an automaton.

mod digits;
mod periodic;
mod pieces;
mod table;

pub use digits::fit_digits;
pub use periodic::{Fold, Periodic, folds};
pub use pieces::{Atom, Pieces, Test};
pub use table::{Label, Point, Table};
