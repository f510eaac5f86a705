//! Misère play, in which the player who cannot move wins.

mod effort;
mod followers;
pub mod forms;
pub mod genus;
pub mod quotient;
pub mod shortcut;
pub mod tame;
mod tame_parts;
