//! Games on heaps as formulas about whole numbers from 0, and what has to be shown of them.
//!
//! The prover and the checker of certificates both start from here. Nothing here decides a formula.

mod formula;
mod game;
mod linear;
mod numeration;
mod quantifiers;
mod walnut;

pub use formula::{Formula, Relation};
pub use game::{Case, Game, Measure, Obligation, Reading, Subject};
pub use linear::{Linear, MOST_HEAPS, Var, Vars};
pub use numeration::Numeration;
pub use walnut::{State, Walnut};
