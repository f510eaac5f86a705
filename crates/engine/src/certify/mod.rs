//! Certificates of who wins: a position's rules as the verifier sees them, and the writing down of a strategy.

mod builder;
mod rules;

pub use builder::certificate;
pub use rules::verify;
