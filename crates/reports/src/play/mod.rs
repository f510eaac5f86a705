//! Playing a game: one layer for every front end and every ruleset. It works on erased positions, and a move is text.

mod described;
pub mod dr_nim;
mod game;
pub mod gesture;
pub mod heap_rows;
pub mod hint;
pub mod opponent;
pub mod panel;
pub mod record;
pub mod review;
mod setup;
pub mod strong;
pub mod turn;
mod typed;
mod words;

pub use game::{Ending, Match, Ply, Seat, THINKING_TIME};
pub use setup::{Contestant, Setup};
pub use turn::Move;
