//! Go endgames, by the rules of Berlekamp and Wolfe: nobody passes, and each prisoner is a spare move.

mod board;
mod points;
mod region;
mod sgf;
mod solver;
#[cfg(test)]
mod tests;

pub use board::{Board, Point};
pub use ruleset::Go;

data::games! {
    ruleset,
}
