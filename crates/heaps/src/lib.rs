//! Grundy sequences of heap games, and their periods.

pub mod breaking;
pub mod observed;
pub mod sequence;
