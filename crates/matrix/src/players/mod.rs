//! Games of any number of players, and their equilibria with proofs.
//!
//! The equilibria with given supports are the positive solutions of multilinear equations and inequalities, a `System`.
//! `supports` rules out most supports. `subdivide` isolates the roots of the others in floating point, with bounds on
//! its errors, and `decide` turns to exact algebra where that is not enough. `path` finds just one equilibrium.

mod answer;
mod continuum;
mod decide;
mod dense;
mod describe;
mod enumerate;
mod game;
mod newton;
mod path;
mod point;
mod relax;
mod rounded;
mod strict;
mod subdivide;
mod supports;
mod system;
mod tensor;
#[cfg(test)]
mod tests;

pub use answer::{Detail, Equilibria, Equilibrium, Kind, Number};
pub use enumerate::{equilibria, one_equilibrium};
pub use game::{Game, check_players, check_size, profiles};
pub(crate) use tensor::places;
