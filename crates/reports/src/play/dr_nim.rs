//! Dr. Nim, the marble machine. It knows nothing of the game: three flip-flops count the marbles modulo 4.
//!
//! A marble rolls past the flip-flops and turns off the first that is on. One that finds all three off turns them all
//! on. On the machine's turn, a marble that leaves a flip-flop on behind one that it has turned off rolls over the
//! trigger and releases the next. The equalizer sends one marble the wrong way, and is then spent.

use base::error::Result;
use base::number::Count;
use engine::position::Position;
use engine::rules::Lab;
use serde::Serialize;
use values::Player;

use super::turn::{Move, Turn};

/// How many heaps, from the first down, are checked to have the machine's moves.
const HEAPS_CHECKED: usize = 200;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Machine {
    pub flip_flops: [bool; 3],
    pub equalizer: bool,
}

/// The way that one marble took.
#[derive(Clone, Copy, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Marble {
    /// The flip-flop that it turned off; `None` if it turned them all on.
    pub turned_off: Option<usize>,
    pub equalized: bool,
    pub releases_next: bool,
    pub leaves: Machine,
}

impl Machine {
    /// Set by hand before the game, so that all are off whenever the player to move has lost.
    pub(super) fn set_for(marbles: &Count, misere: bool, equalizer: bool) -> Self {
        let on = (marbles.remainder(4) + 4 - u64::from(misere)) % 4;
        Self { flip_flops: [on >= 3, on >= 2, on >= 1], equalizer }
    }

    fn release(&mut self, own_turn: bool) -> Marble {
        let turned_off = self.flip_flops.iter().position(|&on| on);
        match turned_off {
            Some(index) => self.flip_flops[index] = false,
            None => self.flip_flops = [true; 3],
        }
        let equalized = own_turn && turned_off.is_some() && std::mem::take(&mut self.equalizer);
        let releases_next = own_turn && matches!(turned_off, Some(0 | 1)) != equalized;
        Marble { turned_off, equalized, releases_next, leaves: *self }
    }

    /// The marbles of one move.
    pub(super) fn roll(mut self, taken: usize, own_turn: bool) -> Vec<Marble> {
        (0..taken).map(|_| self.release(own_turn)).collect()
    }

    /// The move that the machine makes when its first marble is released.
    pub(super) fn choose(mut self, turn: &Turn) -> Option<Move> {
        let mut taken = 1;
        while self.release(true).releases_next {
            taken += 1;
        }
        // The trigger releases nothing once the marbles have run out.
        (1..=taken).rev().find_map(|taken| taking(turn, taken)).cloned()
    }
}

/// The size of the position's one heap.
pub(super) fn marbles(position: &Position) -> Option<Count> {
    match &position.heaps()?[..] {
        [] => Some(Count::ZERO),
        [heap] => Some(heap.clone()),
        _ => None,
    }
}

pub(super) fn taken(from: &Position, to: &Position) -> Option<usize> {
    marbles(from)?.minus(&marbles(to)?)?.index()
}

fn taking(turn: &Turn, count: usize) -> Option<&Move> {
    turn.moves.iter().find(|option| taken(&turn.position, &option.to) == Some(count))
}

/// Whether the game is the machine's: one heap, from which a move takes 1, 2 or 3.
pub(super) fn can_play(start: &Position, lab: &Lab) -> Result<bool> {
    let mut position = start.clone();
    for _ in 0..HEAPS_CHECKED {
        let Some(heap) = marbles(&position).filter(|_| !position.is_partizan()) else { return Ok(false) };
        let turn = Turn::of(&position, Player::EITHER, lab)?;
        let most = heap.index().map_or(3, |heap| heap.min(3));
        if turn.moves.len() != most || (1..=most).any(|count| taking(&turn, count).is_none()) {
            return Ok(false);
        }
        match taking(&turn, 1) {
            Some(next) => position = next.to.clone(),
            None => break,
        }
    }
    Ok(true)
}

impl Machine {
    /// `A on, B on, C off`.
    pub fn describe(&self) -> String {
        let state = |(name, on): (char, bool)| format!("{name} {}", if on { "on" } else { "off" });
        base::words::join("ABC".chars().zip(self.flip_flops).map(state), ", ")
    }
}

impl Marble {
    pub fn describe(&self, own_turn: bool) -> String {
        let flips = match self.turned_off {
            Some(index) => format!("turns {} off", ["A", "B", "C"][index]),
            None => "turns A, B and C on".into(),
        };
        let detour = if self.equalized { ", is sent astray by the equalizer" } else { "" };
        let end = match (own_turn, self.releases_next) {
            (false, _) => "",
            (true, true) => " and releases the next",
            (true, false) => " and ends the turn",
        };
        format!("{flips}{detour}{end}")
    }
}
