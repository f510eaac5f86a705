//! The rules of heap games that a code describes. They stand apart so that the verifier can have them and no solver.

pub mod break_code;
pub mod heap_rule;
