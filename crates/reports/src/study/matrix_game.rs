//! A matrix game under its names, and what a report says of it besides its equilibria.

use base::error::Result;
use base::limits::Limits;
use matrix::dominance::{self, Kind, Removal};
use matrix::{Game, Names};

/// The most rows, and the most columns, of a game whose payoffs a report goes through.
const LARGEST_SMALL_GAME: [usize; 2] = [100, 30];

pub struct NamedGame {
    pub game: Game,
    pub names: Names,
}

impl NamedGame {
    pub fn is_small(&self) -> bool {
        self.game.size().iter().zip(LARGEST_SMALL_GAME).all(|(&count, most)| count <= most)
    }

    /// The player's best responses to each strategy of the other.
    pub fn best_responses(&self, player: usize) -> impl Iterator<Item = Vec<usize>> {
        (0..self.game.size()[1 - player]).map(move |other| self.game.best_responses(player, other))
    }

    /// What strict dominance removes, if the game is small.
    pub fn dominated(&self, limits: &Limits) -> Result<Vec<Removal>> {
        Ok(if self.is_small() { dominance::remove(&self.game, Kind::Strict, limits)?.removals } else { Vec::new() })
    }
}
