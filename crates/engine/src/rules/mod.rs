//! What a game is, and the setting in which it is solved.

pub mod board;
pub mod drawing;
mod explanation;
pub mod flat;
mod hints;
mod lab;
mod packed;
mod presentation;
mod ruleset;
mod sort;
mod theorems;
mod walk;

pub use explanation::{Block, Method, Table, Verdict};
pub use hints::Hints;
pub use lab::{Lab, Store, Technique};
pub use packed::Packed;
pub use presentation::Presentation;
pub use ruleset::{Ending, Inner, Rules, Ruleset, SequenceLaw, by_theorem};
pub(crate) use sort::sort;
pub use theorems::{Extent, Floors, Theorems, Worth};
pub use walk::{Flow, Name, Stop, Visit, VisitInSum, stopped_early};
