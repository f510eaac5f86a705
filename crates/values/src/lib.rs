//! Game values: canonical forms, with their order, their sums and the operators of the books.
//!
//! Each value is stored once in an [`Arena`], so a [`Value`] is a number and equality is one comparison. The
//! numbers depend on what was computed before, so they never decide the order of any output.

mod arena;
mod attempt;
mod birthday;
mod bounds;
mod canonical;
mod heating;
mod infinitesimals;
mod loopy;
mod names;
mod order;
mod outcome;
mod products;
mod shape;
mod simple;
mod stops;
mod sum;
mod surreal;
#[cfg(test)]
mod tests;
mod thermograph;

pub use arena::{Arena, Game, Options, Value};
pub use loopy::{LoopyGame, Row, To};
pub use names::Style;
pub use outcome::{Outcome, Player};
pub use simple::Simple;
pub use stops::Stops;
pub use surreal::{Long, LongGame, Signs, Surreal};
pub use thermograph::{Floor, KoMove, KoRow, KoThermograph, Score, Tangle, Thermograph};
