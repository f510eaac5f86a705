//! A laboratory for combinatorial games: who wins, by what move, what it is worth, and what the pattern is.
//!
//! Everything goes through a [`Session`], in the language that the `bouton` command speaks. The library prints
//! nothing, opens no file and has no clock. What these pages show keeps working in later releases; the items that they
//! hide serve bouton's own front ends, and may change.
//!
//! ```
//! let mut session = bouton::Session::default();
//! let lost = session.eval("[n for n in 1..20 if outcome(dawson(n)) == P]")?.unwrap();
//! assert_eq!(lost.to_string(), "[4, 8, 14, 20]");
//! # Ok::<(), bouton::Error>(())
//! ```

mod check;
mod data;
mod digraph;
mod discover;
mod error;
mod games;
#[doc(hidden)]
pub mod host;
mod lang;
mod limits;
mod matrix;
mod memo;
mod number;
mod play;
mod position;
mod rules;
mod session;
mod shorten;
mod solve;
mod stack;
mod study;
#[doc(hidden)]
pub mod table;
mod value;
mod view;

pub use error::{Error, ErrorKind, Result};
pub use limits::{Limits, Progress};
pub use matrix::read::CsvHints;
pub use number::nimber_word::nim_product;
pub use play::{Contestant, Setup};
pub use session::{Answer, Format, MatrixGame, Play, QuotientRun, QuotientStage, SequenceRun, Session, Sweep};
