//! Trial games. A position is kept as its parts, and a small part is replaced by its value: that leaves out its bad
//! moves, and settles the game exactly once no large part is left.

use std::hash::BuildHasher;

use base::error::Result;
use engine::position::{Among, Position};
use engine::rules::{Ending, Flow, Lab, Stop, stopped_early};
use fastrand::Rng;
use foldhash::fast::FixedState;
use smallvec::SmallVec;
use values::{Player, Value};

use crate::play::turn::MOST_LISTED;

/// Parts up to this hardness are few enough for their values to be at hand after the first trial games.
const SMALL: u32 = 8;
/// A trial game that lasts so long counts as a draw.
const LONGEST: usize = 1000;
/// The moves are counted afresh on one turn in so many.
const TURNS_PER_COUNT: u8 = 8;

/// What tells the same move in different positions.
pub type MoveKey = u64;

/// The number of a part in a move's name changes as parts come and go, so it is left out.
pub fn key_of(name: &str) -> MoveKey {
    FixedState::default().hash_one(name.rsplit(": ").next())
}

/// A position with its player to move.
#[derive(Clone)]
pub struct Trial {
    pub mover: Player,
    parts: SmallVec<[Position; 2]>,
    /// The sum of the values that are a number, ups and a nimber.
    simple: Value,
    /// The others are kept apart, since their sum can be huge.
    values: SmallVec<[Value; 6]>,
    is_misere: bool,
    /// Whether a part may be replaced by its value.
    has_values: bool,
}

/// A move, of which only what is asked for is made.
pub enum Step<'a> {
    InPart(usize, &'a dyn engine::position::Move),
    /// In one of `values`, or else in `simple`.
    InValue(Option<usize>, Value, Value),
}

impl Step<'_> {
    pub fn key(&self) -> MoveKey {
        match self {
            Self::InPart(_, found) => key_of(&found.name()),
            Self::InValue(_, from, to) => FixedState::default().hash_one((from, to)),
        }
    }
}

impl Trial {
    pub fn of(position: &Position, mover: Player, lab: &Lab) -> Result<Self> {
        let is_misere = position.mode().misere;
        let has_values = !is_misere && position.ending() == Ending::Sure;
        let (parts, values) = Default::default();
        let mut trial = Self { mover, parts, simple: Value::ZERO, values, is_misere, has_values };
        trial.add_parts(position, lab)?;
        Ok(trial)
    }

    /// Whether the mover wins, if nothing but values is left.
    pub fn settled(&self, lab: &Lab) -> Result<Option<bool>> {
        if !self.has_values || !self.parts.is_empty() {
            return Ok(None);
        }
        let values: SmallVec<[Value; 8]> = self.values.iter().copied().chain([self.simple]).collect();
        lab.arena().wins(&values, self.mover).map(Some)
    }

    /// Visits the moves. Nobody needs one in a number while there is another.
    pub fn each_step(&self, lab: &Lab, outer: &mut dyn FnMut(Step) -> Flow) -> Flow {
        let mut any = false;
        let mut visit = |step: Step| {
            any = true;
            outer(step)
        };
        for (index, part) in self.parts.iter().enumerate() {
            part.each_move_among(Among::All(self.mover), lab, &mut |found| visit(Step::InPart(index, found)))?;
        }
        let arena = lab.arena();
        for (index, &from) in self.values.iter().enumerate() {
            arena.options(from, self.mover)?.iter().try_for_each(|&to| visit(Step::InValue(Some(index), from, to)))?;
        }
        if !(any && arena.is_number(self.simple)) {
            let options = arena.options(self.simple, self.mover)?;
            options.iter().try_for_each(|&to| outer(Step::InValue(None, self.simple, to)))?;
        }
        Ok(())
    }

    pub fn after(&self, step: &Step, lab: &Lab) -> Result<Self> {
        let mut next = Self { mover: self.mover.opponent(), ..self.clone() };
        match *step {
            Step::InPart(index, found) => {
                next.parts.remove(index);
                next.add_parts(&found.to(), lab)?;
            }
            Step::InValue(Some(index), _, to) => {
                next.values.remove(index);
                next.add_value(to, lab)?;
            }
            Step::InValue(None, _, to) => next.simple = to,
        }
        Ok(next)
    }

    /// How much a move gains for the mover, by the game's own guess.
    pub fn gain(&self, step: &Step) -> i32 {
        match *step {
            Step::InPart(index, found) => gain(&self.parts[index], &found.to(), self.mover),
            Step::InValue(..) => 0,
        }
    }

    /// The move of this number with what it leads to, or else how many moves there are.
    pub fn numbered(&self, number: usize, lab: &Lab) -> Result<Result<(MoveKey, Self), usize>> {
        let (mut count, mut found) = (0, None);
        stopped_early(self.each_step(lab, &mut |step| {
            if count == number {
                found = Some((step.key(), self.after(&step, lab)?));
            }
            count += 1;
            if found.is_some() || count == MOST_LISTED { Err(Stop::Enough) } else { Ok(()) }
        }))?;
        Ok(found.ok_or(count))
    }

    /// Plays at random to the end, and gives Left's score from 0 to 1. `played` is told each move.
    pub fn play_out(mut self, chance: &mut Rng, lab: &Lab, mut played: impl FnMut(Player, MoveKey)) -> Result<f32> {
        // To count the moves would take twice as long as to walk to one. So a number is drawn below the last count,
        // and drawn again if it turns out too high.
        let mut counts = [0; 2];
        for _ in 0..LONGEST {
            lab.limits.check()?;
            if let Some(wins) = self.settled(lab)? {
                return Ok(self.score(wins));
            }
            let count = &mut counts[self.mover as usize];
            let is_due = *count == 0 || chance.u8(..TURNS_PER_COUNT) == 0;
            let mut number = if is_due { MOST_LISTED } else { chance.u32(..*count as u32) as usize };
            self = loop {
                match self.numbered(number, lab)? {
                    Ok((key, next)) => {
                        played(self.mover, key);
                        break next;
                    }
                    Err(0) => return Ok(self.score_at_the_end()),
                    Err(all) => (*count, number) = (all, chance.u32(..all as u32) as usize),
                }
            };
        }
        Ok(0.5)
    }

    /// Left's score, by whether the mover wins.
    pub fn score(&self, wins: bool) -> f32 {
        f32::from(wins == (self.mover == Player::Left))
    }

    /// Left's score if the mover has no move.
    pub fn score_at_the_end(&self) -> f32 {
        self.score(self.is_misere)
    }

    fn add_parts(&mut self, position: &Position, lab: &Lab) -> Result<()> {
        for part in position.parts() {
            if self.has_values && part.hardness().is_some_and(|hardness| hardness <= SMALL) {
                self.add_value(part.value(&lab.nested())?.0, lab)?;
            } else {
                self.parts.push(part);
            }
        }
        Ok(())
    }

    fn add_value(&mut self, value: Value, lab: &Lab) -> Result<()> {
        match lab.arena().as_simple(value) {
            Some(_) => self.simple = lab.arena().add(self.simple, value)?,
            None => self.values.push(value),
        }
        Ok(())
    }
}

/// Those guesses are made for normal play.
pub fn gain(from: &Position, to: &Position, mover: Player) -> i32 {
    if from.mode().misere { 0 } else { (to.left_lead() - from.left_lead()) * i32::from(mover.sign()) }
}
