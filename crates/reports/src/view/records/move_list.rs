//! The winning or drawing moves of a solution.

use base::error::Result;
use base::words::plural;
use data::{Datum, Record};
use engine::position::Position;
use engine::rules::Block;
use values::{Outcome, Player};

use crate::study::move_list::{FEWEST_MOVES, MoveList};

/// For people, a longer list of moves is cut short, and a longer table of parts is left out.
pub(super) const MOST_SHOWN: usize = 200;

impl MoveList {
    pub(super) fn records(&self) -> impl Iterator<Item = Result<Datum>> {
        self.moves.iter().map(|(name, to)| {
            let player = self.player.map(|player| ("player", Datum::Player(Some(player))));
            Record::of(player.into_iter().chain([("name", name.as_str().into()), ("to", to.clone().into())]))
        })
    }

    pub(super) fn block(&self, outcome: Outcome) -> Block {
        let kind = if self.is_drawing { "drawing" } else { "winning" };
        let whose = self.player.map(|player| format!(" for {player}")).unwrap_or_default();
        let mover = self.player.unwrap_or(Player::EITHER);
        let moves = &self.moves;
        if moves.is_empty() {
            return Block::Paragraph(match outcome.winner(mover) == Some(mover) {
                false if !self.is_whole => format!("There are too many moves to list the {kind} ones{whose}."),
                false => format!("There is no {kind} move{whose}."),
                true if !self.is_whole => format!(
                    "There is a winning move{whose}. The search for all of them is not small; winning_moves(…) \
                     attempts it."
                ),
                true => format!("There is no move{whose}, which in misère play is a win."),
            });
        }
        let listed = if moves.len() > MOST_SHOWN { &moves[..FEWEST_MOVES] } else { moves };
        let heading = match (self.is_whole, listed.len() < moves.len()) {
            (false, true) if !self.is_drawing => {
                format!("More than {} {kind} moves{whose}; the first {FEWEST_MOVES}:", moves.len())
            }
            (false, _) => format!("Some of the {kind} moves{whose}:"),
            (_, true) => {
                format!("{} {kind} moves{whose}; the first {FEWEST_MOVES} (--json lists them all):", moves.len())
            }
            _ => format!("{}{whose}:", plural(moves.len(), &format!("{kind} move"))),
        };
        // A move that is named by where it goes needs no more.
        let line = |(name, to): &(String, Position)| {
            if name.starts_with("to ") { name.clone() } else { format!("{name} → {}", name_of(to)) }
        };
        Block::List(heading, listed.iter().map(line).collect())
    }
}

pub(super) fn name_of(game: &Position) -> String {
    Datum::from(game.clone()).shortened(400)
}
