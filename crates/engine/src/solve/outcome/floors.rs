//! A partizan sum whose hard parts have floors. They end most of its search, and give the order of its moves.

use std::ops::Range;

use base::error::Result;
use values::{Arena, Options, Player, Value};

use super::partizan_parts::Parts;
use super::sum::Sum;
use crate::rules::{Flow, Lab, Method, Stop, stopped_early};
use crate::solve::keys;

pub(crate) const METHOD: Method = Method::Theorem("the floor that a player keeps by giving up some moves");

/// A player who starts is tried at the floors when at most so far behind.
const FIRST_MOVE: f32 = 0.5;
/// The terms of a floor are added up if none is larger than this, but for one.
const LARGEST_TERM: u32 = 1 << 8;

/// About how far ahead `player` is at the floors; `None` if a part has no floor.
#[inline]
pub(super) fn lead(game: &dyn Parts, hard: &[u64], player: Player, lab: &Lab) -> Result<Option<f32>> {
    keys::split(hard, game.width()).map(|part| game.mean_of_floor(part, player, lab)).sum()
}

/// The stops of some values as `player` counts them, when that player begins each and when the opponent does.
#[inline]
fn stops(values: &[Value], player: Player, arena: &Arena) -> [f32; 2] {
    let plus = |[first, second]: [f32; 2], &value| {
        [first + arena.rough_stop(value, player), second + arena.rough_stop(value, player.opponent())]
    };
    let ([first, second], sign) = (values.iter().fold([0.0; 2], plus), f32::from(player.sign()));
    [first * sign, second * sign]
}

#[inline]
fn middle(values: &[Value], player: Player, arena: &Arena) -> f32 {
    stops(values, player, arena).iter().sum::<f32>() / 2.0
}

/// Whether `player` wins even at the floors, when `mover` starts; and if not, about how far ahead the player is.
pub(super) fn suffice(game: &dyn Parts, sum: &Sum, player: Player, mover: Player, lab: &Lab) -> Result<(bool, f32)> {
    let Some(lead) = lead(game, &sum.hard, player, lab)? else { return Ok((false, 0.0)) };
    let [at_most, at_least] = stops(&sum.values, player, lab.arena()).map(|stops| lead + stops);
    // Whoever starts gets at least the mean. The margin covers the rounding of a few stops that are not large.
    let is_modest = |&value: &Value| lab.arena().rough_stop(value, player.opponent()).abs() < 100.0;
    let is_plain = player == mover && at_least > 0.01 && sum.values.len() < 8 && sum.values.iter().all(is_modest);
    let is_likely = at_most >= if player == mover { -FIRST_MOVE } else { 0.0 };
    Ok((is_plain || is_likely && is_won_at_floors(game, sum, player, mover, lab)?, (at_most + at_least) / 2.0))
}

fn is_won_at_floors(game: &dyn Parts, sum: &Sum, player: Player, mover: Player, lab: &Lab) -> Result<bool> {
    let mut terms = Options::from_slice(&sum.values);
    keys::split(&sum.hard, game.width()).try_for_each(|part| game.add_floor(part, player, lab, &mut terms))?;
    Ok(wins(&terms, mover, lab.arena())? == Some(player == mover))
}

/// Whether `mover` wins a sum of values, unless the terms are too large to tell.
pub(crate) fn wins(terms: &[Value], mover: Player, arena: &Arena) -> Result<Option<bool>> {
    // Two halves are compared, since sums of few terms come again and again.
    let (mut halves, mut large) = ([Value::ZERO; 2], Options::new());
    for (at, &term) in terms.iter().enumerate() {
        if arena.size(term) > LARGEST_TERM {
            large.push(term);
        } else {
            halves[at % 2] = arena.add(halves[at % 2], term)?;
        }
    }
    if large.is_empty() {
        return arena.wins_by_bounds(&halves, mover);
    }
    large.push(arena.add(halves[0], halves[1])?);
    arena.wins_by_bounds(&large, mover)
}

/// A move whose result is not yet split or put in normal form. Most never need to be.
pub(super) struct Move {
    /// About how far ahead the mover is after it.
    lead: f32,
    change: Change,
}

enum Change {
    /// Where the part is among the hard ones, and where the keys of what it leaves are in `Moves::words`.
    InPart(Range<usize>, Range<usize>),
    InValue(usize, Value),
}

pub(super) struct Moves<'a> {
    game: &'a dyn Parts,
    from: &'a Sum,
    mover: Player,
    pub list: Vec<Move>,
    words: Vec<u64>,
}

impl<'a> Moves<'a> {
    /// The moves, or `None` if the floors after one show that it wins.
    pub fn unless_won(game: &'a dyn Parts, from: &'a Sum, mover: Player, lab: &Lab) -> Flow<Option<Self>> {
        let mut moves = Self { game, from, mover, list: Vec::with_capacity(64), words: Vec::with_capacity(128) };
        Ok((!stopped_early(moves.fill(lab))?).then_some(moves))
    }

    fn fill(&mut self, lab: &Lab) -> Flow {
        let Self { game, from, mover, .. } = *self;
        let (arena, mut left) = (lab.arena(), Sum::default());
        let in_values = middle(&from.values, mover, arena);
        let mut add = |this: &mut Self, in_parts: Option<f32>, in_values: f32, change| {
            let found = Move { lead: in_parts.map_or(f32::MIN, |in_parts| in_parts + in_values), change };
            if found.lead >= 0.0 {
                this.play(&found, &mut left);
                if is_won_at_floors(game, &left, mover, mover.opponent(), lab)? {
                    return Err(Stop::Enough);
                }
            }
            Ok(lab.limits.push(&mut this.list, found)?)
        };
        for place in from.different_parts(game.width()) {
            let [before, after] = [&from.hard[..place.start], &from.hard[place.end..]];
            let beside = lead(game, before, mover, lab)?.zip(lead(game, after, mover, lab)?).map(|(a, b)| a + b);
            game.moves_with_floors(&from.hard[place.clone()], mover, lab, &mut |keys, mean| {
                let start = self.words.len();
                keys.iter().for_each(|&word| self.words.push(word));
                let change = Change::InPart(place.clone(), start..self.words.len());
                add(self, mean.zip(beside).map(|(mean, beside)| mean + beside), in_values, change)
            })?;
        }
        let in_parts = if from.values.is_empty() { None } else { lead(game, &from.hard, mover, lab)? };
        for (at, value) in from.different_values() {
            for &to in arena.options(value, mover)? {
                let gain = middle(&[to], mover, arena) - middle(&[value], mover, arena);
                add(self, in_parts, in_values + gain, Change::InValue(at, to))?;
            }
        }
        Ok(())
    }

    /// What a move leaves, as it stands.
    fn play(&self, found: &Move, left: &mut Sum) {
        left.copy_from(self.from);
        match &found.change {
            Change::InPart(place, keys) => {
                left.hard.drain(place.clone());
                left.hard.extend_from_slice(&self.words[keys.clone()]);
            }
            &Change::InValue(at, to) => left.values[at] = to,
        }
    }

    /// Puts the option in `option` and tells how good it looks, unless the opponent's floors show that the move loses.
    pub fn option_unless_lost(&self, found: &Move, option: &mut Sum, lab: &Lab) -> Flow<Option<f32>> {
        let opponent = self.mover.opponent();
        self.play(found, option);
        let (is_lost, of_opponent) = suffice(self.game, option, opponent, opponent, lab)?;
        if is_lost {
            return Ok(None);
        }
        // A floor can be far below the value, so the opponent's and the game's own guess count too.
        let in_parts: i32 =
            keys::split(&option.hard, self.game.width()).map(|part| self.game.left_lead(part, lab)).sum();
        let guess =
            (in_parts * i32::from(self.mover.sign())) as f32 + 2.0 * middle(&option.values, self.mover, lab.arena());
        option.copy_from(self.from);
        match &found.change {
            Change::InPart(place, keys) => {
                option.hard.drain(place.clone());
                self.game.add_states(&self.words[keys.clone()], option, lab)?;
            }
            &Change::InValue(at, to) => {
                option.values.remove(at);
                option.add_value(to, lab.arena())?;
            }
        }
        Ok(Some(found.lead + (guess - of_opponent) / 4.0))
    }
}
