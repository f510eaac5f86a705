//! Proofs by finite automata, which read the digits of the heaps side by side.
//!
//! [`Prover`] decides the formulas of `logic`. The learners guess a law from a table of small positions, and prove
//! nothing.

mod atoms;
mod automaton;
mod decide;
pub mod learn;
mod measure;
mod minimise;
mod prover;
mod sieve;
mod spot_check;
#[cfg(test)]
mod tests;
mod words;
mod work;

pub use automaton::Automaton;
pub use decide::Decider;
pub use prover::{Learned, Prover};
pub use words::Row;
pub use work::{Flow, Halt, Work};
