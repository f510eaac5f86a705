//! A position with someone to move: the moves that are open, and who wins.

use base::error::Result;
use base::number::Count;
use engine::position::{Position, Which};
use engine::rules::{Lab, Stop, stopped_early};
use values::Player;

/// The most moves of one turn that are kept. Others can still be typed, and the perfect opponent finds them.
pub(super) const MOST_LISTED: usize = 2000;
/// Of a huge Nim position, moves are listed for so many heaps.
const MOST_SAMPLED_HEAPS: usize = 24;

#[derive(Clone)]
pub struct Move {
    pub name: String,
    pub to: Position,
}

/// What best play on both sides brings a player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Standing {
    Lost,
    Drawn,
    Won,
}

impl Standing {
    /// That of `mover`, who is to move.
    pub fn of(position: &Position, mover: Player, lab: &Lab) -> Result<Self> {
        Ok(match position.winner(mover, lab)? {
            Some(winner) if winner == mover => Self::Won,
            Some(_) => Self::Lost,
            None => Self::Drawn,
        })
    }

    /// That of `mover`, who has just moved to `position`.
    pub fn after(position: &Position, mover: Player, lab: &Lab) -> Result<Self> {
        Self::of(position, mover.opponent(), lab).map(Self::for_opponent)
    }

    pub fn for_opponent(self) -> Self {
        match self {
            Self::Lost => Self::Won,
            Self::Drawn => Self::Drawn,
            Self::Won => Self::Lost,
        }
    }
}

pub struct Turn {
    pub position: Position,
    pub mover: Player,
    pub moves: Vec<Move>,
    /// Whether `moves` holds them all.
    pub is_whole: bool,
}

impl Turn {
    pub fn of(position: &Position, mover: Player, lab: &Lab) -> Result<Self> {
        let mut turn = Self { position: position.clone(), mover, moves: Vec::new(), is_whole: false };
        if let Some(heaps) = turn.huge_nim_heaps() {
            turn.moves = turn.some_nim_moves(&heaps, lab)?;
        } else {
            turn.moves = first_moves(position, Which::All(mover), MOST_LISTED + 1, lab)?;
            turn.is_whole = turn.moves.len() <= MOST_LISTED;
            turn.moves.truncate(MOST_LISTED);
        }
        Ok(turn)
    }

    pub fn standing(&self, lab: &Lab) -> Result<Standing> {
        Standing::of(&self.position, self.mover, lab)
    }

    /// The heaps, if the position is Nim with more moves than are listed. Its moves are then made to order.
    pub(super) fn huge_nim_heaps(&self) -> Option<Vec<Count>> {
        let heaps = self.position.heaps()?;
        let is_huge = heaps.iter().fold(Count::ZERO, |total, heap| &total + heap) > MOST_LISTED.into();
        let is_nim = || self.position.pieces().iter().map(|piece| piece.nim_heap()).eq(heaps.iter().cloned().map(Some));
        (is_huge && is_nim()).then_some(heaps)
    }

    /// The move that takes so many from one Nim heap. It is among the few that leave its Grundy number.
    pub(super) fn nim_move(&self, heaps: &[Count], heap: usize, take: &Count, lab: &Lab) -> Result<Option<Move>> {
        let Some(rest) = heaps.get(heap).and_then(|size| size.minus(take)) else { return Ok(None) };
        let target = &(&Count::nim_sum(heaps) ^ &heaps[heap]) ^ &rest;
        let mut found = None;
        stopped_early(self.position.each_move(Which::ToGrundy(&target), lab, &mut |name, to| {
            if to.heaps().is_some_and(|left| left.get(heap) == Some(&rest)) {
                found = Some(Move { name: name(), to });
                return Err(Stop::Enough);
            }
            Ok(())
        }))?;
        Ok(found)
    }

    fn some_nim_moves(&self, heaps: &[Count], lab: &Lab) -> Result<Vec<Move>> {
        let mut moves = Vec::new();
        for (index, heap) in heaps.iter().enumerate().filter(|(_, heap)| !heap.is_zero()).take(MOST_SAMPLED_HEAPS) {
            let mut takes = vec![Count::ONE, (heap.big() / 3u8).into(), (heap.big() / 2u8).into(), heap.clone()];
            takes.sort_unstable();
            takes.dedup();
            for take in takes {
                moves.extend(self.nim_move(heaps, index, &take, lab)?);
            }
        }
        Ok(moves)
    }
}

pub(super) fn first_moves(position: &Position, which: Which, most: usize, lab: &Lab) -> Result<Vec<Move>> {
    let mut moves = Vec::new();
    stopped_early(position.each_move(which, lab, &mut |name, to| {
        moves.push(Move { name: name(), to });
        if moves.len() < most { Ok(()) } else { Err(Stop::Enough) }
    }))?;
    Ok(moves)
}

/// The first move that wins. In a game that need not end, that is the one that makes progress.
pub(super) fn winning_move(position: &Position, mover: Player, lab: &Lab) -> Result<Option<Move>> {
    Ok(first_moves(position, Which::WinningFor(mover), 1, lab)?.pop())
}
