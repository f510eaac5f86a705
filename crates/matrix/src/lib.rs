//! Two-player games in strategic form, solved in exact arithmetic.
//!
//! Players are numbered: 0 picks the row and 1 the column. Floating point only ever guides a choice, or settles a
//! comparison by more than its rounding error.

pub mod dominance;
mod equilibria;
mod face;
mod game;
mod lemke_howson;
mod linear;
mod minimax;
mod profile;
pub mod read;
pub mod repeated;
mod search;
mod tableau;
#[cfg(test)]
mod tests;
mod vertices;

pub use equilibria::{Equilibria, equilibria};
pub use game::{Game, Names, check_size};
pub use lemke_howson::lemke_howson;
pub use minimax::minimax;
pub use profile::{Deviation, Mix, Profile};
