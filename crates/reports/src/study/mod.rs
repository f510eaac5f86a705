//! Whole answers, put together from the solvers' results. `view::records` gives them their fields and words.

pub mod dilemma;
pub mod game_graph;
pub mod genus;
pub mod go_endgame;
pub mod loopy_solution;
pub mod matrix_game;
pub mod misere_classes;
pub mod move_list;
pub mod quotient;
mod reach;
pub mod retrograde;
pub mod sequence;
pub mod solution;
pub mod table;
pub mod temperature;
pub mod theorem;

use engine::position::Position;
use values::Player;

/// The players whose moves are looked at apart: both, or `None` for either in an impartial game.
fn movers(game: &Position) -> &'static [Option<Player>] {
    if game.is_partizan() { &[Some(Player::Left), Some(Player::Right)] } else { &[None] }
}
