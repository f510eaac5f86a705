//! The value of a hard part from a few of its options.
//!
//! By the gift horse principle, a game G keeps its value when Left is given a further option X, unless X ≥ G. So the
//! options that look best make a draft of the value, and each other one is only compared with that. A comparison asks
//! who wins, which takes a search of a small share of the followers. An option that fails it joins the draft.

use std::ops::RangeInclusive;
use std::sync::{Mutex, MutexGuard, PoisonError};

use base::error::Result;
use base::limits::STEPS_PER_POSITION;
use base::memo::Memo;
use base::stack::with_stack;
use smallvec::SmallVec;
use values::{Arena, Options, Player, Value};

use super::FormSearch;
use crate::rules::{Flow, Name, Ruleset, Visit};
use crate::solve::parts;

/// On an easier part, all the values cost less than the comparisons. On a harder one, ordering the moves costs too much.
const HARDNESS: RangeInclusive<u32> = 11..=128;
/// A part that has been compared so often gets its value.
const MOST_ANSWERS: usize = 30;
/// Past this product of two values' sizes, their difference costs more than the value of a part.
const LARGEST_DIFFERENCE: u64 = 1 << 18;

pub(super) type AnswerTable<S> = Memo<S, Answers>;

/// What the comparisons of one part have shown.
#[derive(Default)]
pub(super) struct Answers(Mutex<SmallVec<[Answer; 3]>>);

/// Whether `mover`, moving first, wins the part less the value.
#[derive(Clone, Copy)]
struct Answer {
    less: Value,
    mover: Player,
    wins: bool,
}

impl Answers {
    fn all(&self) -> MutexGuard<'_, SmallVec<[Answer; 3]>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// A win stays one if less is taken from the winner.
    fn imply(&self, less: Value, mover: Player, arena: &Arena) -> Result<Option<bool>> {
        for answer in self.all().iter().rev().filter(|answer| answer.mover == mover) {
            if arena.prefers(if answer.wins { mover } else { mover.opponent() }, answer.less, less)? {
                return Ok(Some(answer.wins));
            }
        }
        Ok(None)
    }
}

/// An option as a value, beside its hardest part if that has none yet.
struct Opened<S> {
    hard: Option<S>,
    rest: Value,
}

impl<R: Ruleset> FormSearch<'_, R> {
    /// A game that tells its hardness ends, so no cycle hides among the followers that are passed over.
    #[inline]
    pub(super) fn has_gift_horses(&self, part: &R::State) -> bool {
        self.compared.is_some() && self.rules.hardness(part).is_some_and(|hardness| HARDNESS.contains(&hardness))
    }

    pub(super) fn by_best_options(&self, part: &R::State) -> Flow<Value> {
        let (mut drafted, mut horses) = ([Options::new(), Options::new()], [Vec::new(), Vec::new()]);
        for player in Player::BOTH {
            let mut is_best = true;
            self.each_option(part, player, &mut |option| {
                match std::mem::take(&mut is_best) || option.hard.is_none() {
                    true => drafted[player as usize].push(self.value_of(&option)?),
                    false => horses[player as usize].push(option),
                }
                Ok(false)
            })?;
            self.worker.reorder(&mut horses[player as usize]);
        }
        // A further option for one player makes the draft better for that player, whose gift horses stay such.
        let (mut draft, mut in_doubt) = (self.arena.make(&mut drafted)?, [true; 2]);
        while let Some(player) = Player::BOTH.into_iter().find(|&it| std::mem::take(&mut in_doubt[it as usize])) {
            for option in std::mem::take(&mut horses[player as usize]) {
                if self.wins_beside(&option, draft, player.opponent())? {
                    horses[player as usize].push(option);
                } else {
                    drafted[player as usize].push(self.value_of(&option)?);
                    draft = self.arena.make(&mut drafted)?;
                    in_doubt[player.opponent() as usize] = true;
                }
            }
        }
        Ok(draft)
    }

    /// Visits the options, the likeliest first, until a visit gives true.
    #[inline(never)]
    fn each_option(
        &self,
        part: &R::State,
        player: Player,
        visit: &mut dyn FnMut(Opened<R::State>) -> Flow<bool>,
    ) -> Flow<bool> {
        // The states of all the options, and where each option's are.
        let (mut states, mut options) = (Vec::with_capacity(32), Vec::with_capacity(32));
        let mut add: &mut dyn Visit<R> = &mut |_: Name, option: &[R::State]| {
            let lead: i64 = option.iter().map(|state| i64::from(self.rules.left_lead(state))).sum();
            self.lab.limits.push(&mut options, (-lead * i64::from(player.sign()), states.len(), option.len()))?;
            states.extend_from_slice(option);
            Ok(())
        };
        self.rules.moves(part, player, self.lab, &mut add)?;
        sort(&mut options);
        for (_, first, count) in options {
            if visit(self.open(&states[first..first + count])?)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn open(&self, states: &[R::State]) -> Flow<Opened<R::State>> {
        let mut option = Opened { hard: None, rest: Value::ZERO };
        for mut part in parts(self.rules, states)? {
            if self.has_gift_horses(&part) && self.table.get(self.rules, &part).is_none() {
                match &mut option.hard {
                    None => {
                        option.hard = Some(part);
                        continue;
                    }
                    Some(hard) if self.rules.hardness(hard) < self.rules.hardness(&part) => {
                        std::mem::swap(hard, &mut part)
                    }
                    Some(_) => {}
                }
            }
            option.rest = self.arena.add(option.rest, self.part(&part)?)?;
        }
        Ok(option)
    }

    #[inline(never)]
    fn value_of(&self, option: &Opened<R::State>) -> Flow<Value> {
        let Some(hard) = &option.hard else { return Ok(option.rest) };
        Ok(self.arena.add(self.part(hard)?, option.rest)?)
    }

    /// Whether `mover`, moving first, wins the option less a value.
    #[inline(never)]
    fn wins_beside(&self, option: &Opened<R::State>, less: Value, mover: Player) -> Flow<bool> {
        let sizes = [less, option.rest].map(|value| u64::from(self.arena.size(value)));
        match option.hard.as_ref().filter(|_| sizes[0] * sizes[1] <= LARGEST_DIFFERENCE) {
            Some(hard) => self.wins(hard, self.arena.subtract(less, option.rest)?, mover),
            None => Ok(!self.arena.prefers(mover.opponent(), self.value_of(option)?, less)?),
        }
    }

    fn wins(&self, part: &R::State, less: Value, mover: Player) -> Flow<bool> {
        let by_value = || Ok(!self.arena.prefers(mover.opponent(), self.part(part)?, less)?);
        let Some(compared) = self.compared.filter(|_| self.table.get(self.rules, part).is_none()) else {
            return by_value();
        };
        let answers = match compared.get(part) {
            Some(answers) => answers,
            None if self.without_options(part)?.is_some() => return by_value(),
            None => compared.insert(part.clone(), Answers::default(), self.lab.limits)?,
        };
        if let Some(wins) = answers.imply(less, mover, self.arena)? {
            return Ok(wins);
        }
        if answers.all().len() >= MOST_ANSWERS {
            return by_value();
        }
        self.worker.count_position(|| self.table.len() + compared.len())?;
        self.lab.limits.spend(STEPS_PER_POSITION)?;
        let wins = with_stack(|| self.has_winning_move(part, less, mover))?;
        answers.all().push(Answer { less, mover, wins });
        Ok(wins)
    }

    fn has_winning_move(&self, part: &R::State, less: Value, mover: Player) -> Flow<bool> {
        let next = mover.opponent();
        let wins_in_value = || -> Flow<bool> {
            // In an order that no earlier question changes, since a report counts the positions.
            for option in self.arena.ordered_options(less, next)? {
                if !self.wins(part, option, next)? {
                    return Ok(true);
                }
            }
            Ok(false)
        };
        // The moves in the value come second, or in a number last. They are needed there too, as the part may equal one.
        let (mut tried, second) = (0, if self.arena.is_number(less) { usize::MAX } else { 1 });
        let wins = self.each_option(part, mover, &mut |option| {
            tried += 1;
            Ok(!self.wins_beside(&option, less, next)? || tried == second && wins_in_value()?)
        })?;
        Ok(wins || tried < second && wins_in_value()?)
    }
}

// Not generic, so that it is compiled once.
#[inline(never)]
fn sort(options: &mut [(i64, usize, usize)]) {
    options.sort_unstable();
}
