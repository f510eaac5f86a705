//! Misère quotients (Plambeck and Siegel): the monoid of the sums of some heaps, where two sums are one element if
//! no third tells them apart. Every quotient that leaves this module has passed the verifier.

mod construction;
mod diagram;
mod growth;
mod heaps;
mod monoid;
mod of_parts;
mod on_demand;
mod periodicity;
mod presentation;
mod verifier;

pub use heaps::{HeapGrowth, HeapQuotients, Quotient};
pub(super) use of_parts::of_parts;
pub(super) use on_demand::within_steps;
pub use presentation::Presentation;
