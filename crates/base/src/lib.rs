//! What every other crate stands on: errors, budgets, shared tables, numbers and text.

mod compare;
mod diagnostic;
pub mod digraph;
pub mod error;
pub mod header;
pub mod isa;
pub mod limits;
pub mod memo;
pub mod number;
pub mod overlaps;
pub mod shorten;
pub mod stack;
pub mod table;
pub mod threads;
pub mod words;
