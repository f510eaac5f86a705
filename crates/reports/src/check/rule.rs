//! What the page asks about a pupil's rule, and what it is told.

use serde::{Deserialize, Serialize};

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct RuleQuestion {
    pub text: String,
    /// What each number of a position is, such as "number of flags left". They are called n, or a, b and c.
    pub meanings: Vec<String>,
    pub positions: Vec<Vec<u32>>,
}

/// One way to read a rule.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Reading {
    /// Its meaning, in words that can be taken in only one way.
    pub words: String,
    /// It defines `rule` as a function of the numbers.
    pub program: String,
    /// How many of the numbers it is about. The others are 0.
    pub heaps: usize,
    /// Whether it calls each position lost, if it is about that one.
    pub says: Vec<Option<bool>>,
}
