//! What a game is, and the setting in which it is solved.

pub mod board;
pub mod drawing;
mod explanation;
mod hints;
mod lab;
mod presentation;
mod ruleset;
mod theorems;
mod walk;

pub use explanation::{Block, Method, Table, Verdict};
pub use hints::Hints;
pub use lab::{Lab, Store};
pub use presentation::Presentation;
pub use ruleset::{Ending, Rules, Ruleset, SequenceLaw, by_theorem};
pub use theorems::{Extent, Theorems};
pub use walk::{Flow, Name, Stop, Visit, stopped_early};
