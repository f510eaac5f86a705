//! The winning moves of a position, as many as a report can hold.

use base::error::{ErrorKind, Result};
use base::words::plural;
use data::Datum;
use engine::position::{Position, Which};
use engine::rules::{Block, Extent, Flow, Lab, Stop, stopped_early};
use values::Player;

/// A huge heap can have more winning moves than could ever be listed.
const MOST_MOVES: usize = 10_000;
/// Each move holds the position that it leaves, so of a long position fewer are listed: about this many letters.
const MOST_LETTERS: usize = 8 << 20;
/// A list for people that is longer than this is cut to `FEW`.
pub(super) const MOST_SHOWN: usize = 200;
const FEW: usize = 12;

pub(super) struct MoveList {
    /// The name of each, and the position that it leaves.
    pub moves: Vec<(String, Position)>,
    pub is_whole: bool,
}

impl MoveList {
    pub fn of(game: &Position, which: Which, extent: Extent, lab: &Lab) -> Flow<Self> {
        let (mut moves, mut most) = (Vec::new(), MOST_MOVES);
        if extent < Extent::Moves {
            return Ok(Self { moves, is_whole: false });
        }
        let more = stopped_early(game.each_move(which, lab, &mut |name, to| {
            if moves.is_empty() {
                most = most_moves(&to);
            } else if moves.len() == most {
                return Err(Stop::Enough);
            }
            moves.push((name(), to));
            Ok(())
        }))?;
        Ok(Self { moves, is_whole: !more })
    }

    /// The moves that keep a draw, among the first that `player` has.
    pub fn drawing(game: &Position, player: Player, lab: &Lab) -> Result<Self> {
        let (mut moves, mut seen, mut most) = (Vec::new(), 0, MOST_MOVES);
        let more = stopped_early(game.each_move(Which::All(player), lab, &mut |name, to| {
            if seen == 0 {
                most = most_moves(&to);
            } else if seen == most {
                return Err(Stop::Enough);
            }
            seen += 1;
            if to.outcome(lab)?.winner(player.opponent()).is_none() {
                moves.push((name(), to));
            }
            Ok(())
        }));
        match more {
            // A heap may have too many moves to begin on.
            Err(Stop::Failed(error)) if error.kind() == ErrorKind::Input => Ok(Self { moves, is_whole: false }),
            more => Ok(Self { moves, is_whole: !more? }),
        }
    }

    /// `whose` follows the words "winning move": nothing, or " for Left".
    pub fn block(&self, whose: &str, mover_loses: bool) -> Block {
        self.block_of("winning", whose, mover_loses)
    }

    /// The same for moves of another kind.
    pub fn block_of(&self, kind: &str, whose: &str, mover_loses: bool) -> Block {
        let moves = &self.moves;
        if moves.is_empty() {
            return Block::Paragraph(match mover_loses {
                true if !self.is_whole => format!("There are too many moves to list the {kind} ones{whose}."),
                true => format!("There is no {kind} move{whose}."),
                false if !self.is_whole => format!(
                    "There is a winning move{whose}. The search for all of them is not small; winning_moves(…) \
                     attempts it."
                ),
                false => format!("There is no move{whose}, which in misère play is a win."),
            });
        }
        let listed = if moves.len() > MOST_SHOWN { &moves[..FEW] } else { moves };
        let heading = match (self.is_whole, listed.len() < moves.len()) {
            (false, true) if kind == "winning" => {
                format!("More than {} {kind} moves{whose}; the first {FEW}:", moves.len())
            }
            (false, _) => format!("Some of the {kind} moves{whose}:"),
            (_, true) => format!("{} {kind} moves{whose}; the first {FEW} (--json lists them all):", moves.len()),
            _ => format!("{}{whose}:", plural(moves.len(), &format!("{kind} move"))),
        };
        // A move that is named by where it goes needs no more.
        let line = |(name, to): &(String, Position)| {
            if name.starts_with("to ") { name.clone() } else { format!("{name} → {}", name_of(to)) }
        };
        Block::List(heading, listed.iter().map(line).collect())
    }
}

fn most_moves(option: &Position) -> usize {
    (MOST_LETTERS / option.notation().len().max(1)).clamp(FEW, MOST_MOVES)
}

pub(super) fn name_of(game: &Position) -> String {
    Datum::from(game.clone()).shortened(400)
}
