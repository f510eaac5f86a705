//! What a game is, the general solvers, and positions of any game behind one type. It names no game.

pub mod certify;
pub mod position;
pub mod rules;
pub mod solve;
