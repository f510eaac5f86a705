//! A game in progress: its moves so far, those that were undone, and whose turn it is.

use std::sync::OnceLock;
use std::time::Duration;

use base::error::{Error, Result};
use base::words::grouped;
use engine::position::Position;
use engine::rules::Lab;
use fastrand::Rng;
use values::Player;

use super::dr_nim::{self, Machine, Marble};
use super::setup::{Contestant, Setup};
use super::strong::{self, Advice, Timer};
use super::turn::{Move, Turn};
use super::{heap_rows, opponent, typed};

pub(super) const MAX_PLIES: usize = 100_000;
/// A game is drawn when a position stands for the third time, with the same mover, within so many moves.
const PLIES_REMEMBERED: usize = 1000;
/// How long a move, a hint or a review may take, unless that is set.
pub const THINKING_TIME: Duration = Duration::from_secs(1);

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Seat {
    First,
    Second,
}

impl Seat {
    /// Who moves after so many moves.
    pub fn after(plies: usize) -> Self {
        if plies.is_multiple_of(2) { Self::First } else { Self::Second }
    }

    pub fn other(self) -> Self {
        if self == Self::First { Self::Second } else { Self::First }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Winner(Seat),
    Repetition,
}

/// A move that was made.
pub struct Ply {
    pub name: String,
    pub to: Position,
    /// Which of the move's gestures made it: a pin can be knocked down from either end of its row.
    pub way: usize,
    /// What Dr. Nim did, if it plays.
    pub marbles: Vec<Marble>,
    /// Whether the computer made it without having solved the position.
    pub is_guess: bool,
}

pub struct Match {
    pub setup: Setup,
    pub start: Position,
    /// Those from `played` on were undone.
    pub plies: Vec<Ply>,
    pub played: usize,
    pub turn: Turn,
    /// For each panel of the picture, whether a move takes counters from within a row.
    pub in_runs: Vec<bool>,
    thinking_time: Duration,
    /// That for this turn, so that all the steps of a hint speak of one move.
    advice: OnceLock<Advice>,
}

impl Match {
    pub fn begin(setup: Setup, start: Position, lab: &Lab) -> Result<Self> {
        let starter = if setup.right_starts { Player::Right } else { Player::Left };
        let turn = Turn::of(&start, starter, lab)?;
        let (in_runs, thinking_time, advice) = (heap_rows::in_runs(&turn), THINKING_TIME, OnceLock::new());
        let game = Self { in_runs, setup, start, plies: Vec::new(), played: 0, turn, thinking_time, advice };
        if game.has_machine() && !game.suits_machine(lab)? {
            return Err(not_for_machine());
        }
        if game.setup.equalizer && !game.has_machine() {
            return Err(Error::input("the equalizer is part of Dr. Nim, who is not playing"));
        }
        Ok(game)
    }

    pub fn think_for(&mut self, time: Duration) {
        (self.thinking_time, self.advice) = (time, OnceLock::new());
    }

    /// Starts the time for a move, a hint or a review.
    pub fn timer<'a>(&self, lab: &'a Lab<'a>) -> Timer<'a> {
        Timer::start(self.thinking_time, lab)
    }

    /// The move that a hint leads to.
    pub fn advice(&self, timer: &Timer) -> Result<&Advice> {
        self.require_unfinished()?;
        if let Some(advice) = self.advice.get() {
            return Ok(advice);
        }
        let advice = strong::advise(&self.turn, &mut self.chance(), timer)?;
        Ok(self.advice.get_or_init(|| advice))
    }

    pub fn suits_machine(&self, lab: &Lab) -> Result<bool> {
        dr_nim::can_play(&self.start, lab)
    }

    /// The position after so many moves.
    pub fn position(&self, plies: usize) -> &Position {
        plies.checked_sub(1).map_or(&self.start, |last| &self.plies[last].to)
    }

    pub fn contestant(&self, seat: Seat) -> Contestant {
        if seat == Seat::First { self.setup.first } else { self.setup.second }
    }

    pub fn side(&self, seat: Seat) -> Player {
        if (seat == Seat::First) == self.setup.right_starts { Player::Right } else { Player::Left }
    }

    pub fn seat(&self) -> Seat {
        Seat::after(self.played)
    }

    pub fn ending(&self) -> Option<Ending> {
        if self.turn.moves.is_empty() {
            return Some(Ending::Winner(if self.start.mode().misere { self.seat() } else { self.seat().other() }));
        }
        let earlier = (self.played.saturating_sub(PLIES_REMEMBERED)..=self.played).rev().step_by(2);
        earlier.filter(|&plies| *self.position(plies) == self.turn.position).nth(2).map(|_| Ending::Repetition)
    }

    /// Dr. Nim as it stands after so many moves, if it plays.
    pub fn machine(&self, plies: usize) -> Option<Machine> {
        let last = self.plies[..plies].last().and_then(|ply| ply.marbles.last());
        let as_set = || Some(Machine::set_for(&dr_nim::marbles(&self.start)?, self.is_misere(), self.setup.equalizer));
        last.map(|marble| marble.leaves).or_else(as_set).filter(|_| self.has_machine())
    }

    pub fn is_misere(&self) -> bool {
        self.start.mode().misere
    }

    /// Makes the move that someone typed.
    pub fn enter(&mut self, text: &str, way: usize, lab: &Lab) -> Result<()> {
        self.require_unfinished()?;
        self.make(typed::find(&self.turn, text, lab)?, way, false, lab)
    }

    /// Makes the computer's move. On a human's turn, that is the perfect one.
    pub fn respond(&mut self, lab: &Lab) -> Result<()> {
        self.require_unfinished()?;
        let (turn, chance) = (&self.turn, &mut self.chance());
        let thought_out = |advice: Advice| (advice.best, !advice.is_sure);
        let (chosen, is_guess) = match self.contestant(self.seat()) {
            Contestant::Human | Contestant::Perfect => (opponent::perfect(turn, chance, lab)?, false),
            Contestant::Strong | Contestant::Fallible if let [only] = &turn.moves[..] => (only.clone(), false),
            Contestant::Strong => thought_out(strong::advise(turn, chance, &self.timer(lab))?),
            Contestant::Fallible => thought_out(opponent::fallible(turn, chance, &self.timer(lab))?),
            Contestant::Random => (opponent::random(turn, chance), false),
            Contestant::DrNim => {
                (self.machine(self.played).and_then(|machine| machine.choose(turn)).ok_or_else(not_for_machine)?, false)
            }
        };
        self.make(chosen, 0, is_guess, lab)
    }

    /// Goes to the position after so many moves, and keeps the later ones.
    pub fn seek(&mut self, plies: usize, lab: &Lab) -> Result<()> {
        let plies = plies.min(self.plies.len());
        self.turn = Turn::of(self.position(plies), self.side(Seat::after(plies)), lab)?;
        (self.played, self.advice) = (plies, OnceLock::new());
        Ok(())
    }

    /// Where undoing leads: to the last turn of a human, or between computers to the last turn.
    pub fn before_undo(&self) -> Option<usize> {
        (0..self.played).rev().find(|&plies| self.is_stop(plies))
    }

    pub fn after_redo(&self) -> Option<usize> {
        (self.played + 1..=self.plies.len()).find(|&plies| plies == self.plies.len() || self.is_stop(plies))
    }

    fn is_stop(&self, plies: usize) -> bool {
        self.contestant(Seat::after(plies)) == Contestant::Human || self.humans() == 0
    }

    pub fn humans(&self) -> usize {
        [self.setup.first, self.setup.second].iter().filter(|&&contestant| contestant == Contestant::Human).count()
    }

    /// Chance depends on the seed and the number of the move alone, so a game that is resumed goes on as it would have.
    pub(super) fn chance(&self) -> Rng {
        Rng::with_seed(Rng::with_seed(self.setup.seed).u64(..) ^ Rng::with_seed(!(self.played as u64)).u64(..))
    }

    pub(super) fn require_unfinished(&self) -> Result<()> {
        self.ending().map_or(Ok(()), |_| Err(Error::input("the game is over")))
    }

    fn has_machine(&self) -> bool {
        [self.setup.first, self.setup.second].contains(&Contestant::DrNim)
    }

    fn make(&mut self, Move { name, to }: Move, way: usize, is_guess: bool, lab: &Lab) -> Result<()> {
        if self.played == MAX_PLIES {
            return Err(Error::input(format!("a game lasts at most {} moves", grouped(MAX_PLIES))));
        }
        let marbles = match self.machine(self.played) {
            Some(machine) => {
                let taken = dr_nim::taken(&self.turn.position, &to).filter(|taken| (1..=3).contains(taken));
                machine.roll(taken.ok_or_else(not_for_machine)?, self.contestant(self.seat()) == Contestant::DrNim)
            }
            None => Vec::new(),
        };
        self.turn = Turn::of(&to, self.turn.mover.opponent(), lab)?;
        self.plies.truncate(self.played);
        self.plies.push(Ply { name, to, way, marbles, is_guess });
        (self.played, self.advice) = (self.played + 1, OnceLock::new());
        Ok(())
    }
}

fn not_for_machine() -> Error {
    Error::input("Dr. Nim plays only one heap, from which a move takes 1, 2 or 3")
        .with_hint("its own game is misere(subtraction(1, 2, 3)(15))")
}
