//! The winning moves of a position, as many as a report can hold.

use base::error::ErrorKind;
use engine::position::{Position, Which};
use engine::rules::{Extent, Flow, Lab, Stop, stopped_early};
use values::{Outcome, Player};

use super::movers;

/// A huge heap can have more winning moves than could ever be listed.
const MOST_MOVES: usize = 10_000;
/// Each move holds the position that it leaves, so of a long position fewer are listed: about this many letters.
const MOST_LETTERS: usize = 8 << 20;
/// So many are listed however long the position is.
pub const FEWEST_MOVES: usize = 12;

pub struct MoveList {
    /// `None` in an impartial game.
    pub player: Option<Player>,
    /// Whether these moves keep a draw, for a player who has nothing better. Otherwise they win.
    pub is_drawing: bool,
    /// The name of each, and the position that it leaves.
    pub moves: Vec<(String, Position)>,
    pub is_whole: bool,
}

impl MoveList {
    pub(super) fn of_each_player(game: &Position, outcome: Outcome, extent: Extent, lab: &Lab) -> Flow<Vec<Self>> {
        let list = |&player: &Option<Player>| match outcome.winner(player.unwrap_or(Player::EITHER)) {
            Some(_) => Self::winning(game, player, extent, lab),
            None => Self::drawing(game, player, lab),
        };
        movers(game).iter().map(list).collect()
    }

    pub(super) fn winning(game: &Position, player: Option<Player>, extent: Extent, lab: &Lab) -> Flow<Self> {
        let (mut moves, mut most) = (Vec::new(), MOST_MOVES);
        if extent < Extent::Moves {
            return Ok(Self { player, is_drawing: false, moves, is_whole: false });
        }
        let which = player.map_or(Which::Winning, Which::WinningFor);
        let more = stopped_early(game.each_move(which, lab, &mut |name, to| {
            if moves.is_empty() {
                most = most_moves(&to);
            } else if moves.len() == most {
                return Err(Stop::Enough);
            }
            moves.push((name(), to));
            Ok(())
        }))?;
        Ok(Self { player, is_drawing: false, moves, is_whole: !more })
    }

    /// The moves that keep a draw, among the first that `player` has.
    fn drawing(game: &Position, player: Option<Player>, lab: &Lab) -> Flow<Self> {
        let mover = player.unwrap_or(Player::EITHER);
        let (mut moves, mut seen, mut most) = (Vec::new(), 0, MOST_MOVES);
        let more = stopped_early(game.each_move(Which::All(mover), lab, &mut |name, to| {
            if seen == 0 {
                most = most_moves(&to);
            } else if seen == most {
                return Err(Stop::Enough);
            }
            seen += 1;
            if to.outcome(lab)?.winner(mover.opponent()).is_none() {
                moves.push((name(), to));
            }
            Ok(())
        }));
        let is_whole = match more {
            // A heap may have too many moves to begin on.
            Err(Stop::Failed(error)) if error.kind() == ErrorKind::Input => false,
            more => !more?,
        };
        Ok(Self { player, is_drawing: true, moves, is_whole })
    }
}

fn most_moves(option: &Position) -> usize {
    (MOST_LETTERS / option.notation().len().max(1)).clamp(FEWEST_MOVES, MOST_MOVES)
}
