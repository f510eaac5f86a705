//! Whole answers, and how people see them; claims, discovery and play.

pub mod check;
pub mod discover;
pub mod play;
pub mod study;
pub mod view;
