//! What a game is, and the setting in which it is solved.

pub(crate) mod board;
pub(crate) mod break_code;
pub(crate) mod drawing;
mod explanation;
pub(crate) mod graph;
pub(crate) mod heap_rule;
mod lab;
mod ruleset;

pub(crate) use explanation::{Block, Formulas, Method, Table, Verdict, grouped, in_words, join, plural, quoted};
pub(crate) use lab::{Lab, Store};
pub(crate) use ruleset::{Ending, Extent, Flow, Name, Ruleset, SequenceLaw, Stop, Visit, stopped_early};

pub(crate) use crate::memo::Memo;
pub(crate) use crate::value::{Outcome, Player};
