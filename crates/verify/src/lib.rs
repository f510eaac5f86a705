//! The checkers of certificates. They see the rules and no solver.

pub mod certificate;
pub mod law;
mod plain_automaton;
pub mod strategy;
