//! What a game is, and the setting in which it is solved.

pub mod board;
pub mod drawing;
mod explanation;
mod lab;
mod ruleset;

pub use explanation::{Block, Formulas, Method, Table, Verdict};
pub use lab::{Lab, Store};
pub use ruleset::{Ending, Extent, Flow, Name, Ruleset, SequenceLaw, Stop, Visit, stopped_early};
