//! Games in strategic form, solved in exact arithmetic: those of two players here, and of any number in `players`.
//!
//! Players are numbered: 0 picks the row and 1 the column. Floating point only ever guides a choice, or settles a
//! comparison by more than its rounding error.

mod algebra;
pub mod dominance;
mod equilibria;
mod face;
mod game;
mod lemke_howson;
mod linear;
mod minimax;
pub mod players;
mod profile;
pub mod read;
pub mod repeated;
mod search;
mod tableau;
#[cfg(test)]
mod tests;
mod vertices;

pub use equilibria::{Equilibria, equilibria};
pub use game::{AnyGame, Game, Names, check_size};
pub use lemke_howson::{lemke_howson, one_equilibrium};
pub use minimax::minimax;
pub use profile::{Deviation, Mix, Profile};
