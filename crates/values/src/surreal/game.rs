//! Games with finitely many options whose leaves may be any numbers.
//!
//! Nobody moves in a number while there is anything else to play, so the options of the leaves never come up. Most such
//! games are a short game plus a number, and those are left to the arena of short games.

use std::cmp::Ordering;
use std::hash::BuildHasher;
use std::rc::Rc;
use std::sync::Arc;

use base::error::{Error, Result};
use base::memo::Memo;
use base::number::Dyadic;
use base::stack::with_stack;
use dashu_int::IBig;
use foldhash::quality::FixedState;
use smallvec::SmallVec;

use super::Surreal;
use crate::canonical::keep_best_by;
use crate::thermograph::{Score, Thermograph};
use crate::{Arena, Options, Outcome, Player, Value};

const MAX_DEPTH: u32 = 1000;

/// A canonical form in some arena. The derived order is for sorting keys only.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Long(u32);

type Sides = [SmallVec<[Long; 4]>; 2];

#[derive(PartialEq, Eq, Hash)]
pub(super) enum Shape {
    /// A number, plus a short game whose Left stop is 0.
    Shifted(Surreal, Value),
    /// Each side is ascending by handle.
    Braces(Sides),
}

/// A stop, and whether Left wins the game less that stop when its player starts.
type Cut = (Surreal, bool);

pub(super) struct Facts {
    cuts: [Cut; 2],
    depth: u32,
    /// A hash of the form that does not depend on any handle.
    fingerprint: u64,
}

#[derive(Default)]
pub(crate) struct LongForms {
    nodes: Memo<Shape, Facts>,
    at_most: Memo<(Long, Long), bool>,
}

/// A form together with its arena.
#[derive(Clone)]
pub struct LongGame {
    pub arena: Arc<Arena>,
    pub value: Long,
}

base::compare_by_key!(LongGame, |game| game.arena.listing_key(game.value));

impl Arena {
    pub(super) fn long_node(&self, game: Long) -> &(Shape, Facts) {
        self.long_forms().nodes.entry(game.0)
    }

    fn long_cuts(&self, game: Long) -> &[Cut; 2] {
        &self.long_node(game).1.cuts
    }

    /// An order of the forms that depends on them alone.
    pub(super) fn listing_key(&self, game: Long) -> (u32, &[Cut; 2], u64, Long) {
        let Facts { cuts, depth, fingerprint } = &self.long_node(game).1;
        (*depth, cuts, *fingerprint, game)
    }

    /// A number plus a short game.
    pub fn shifted(&self, number: &Surreal, short: Value) -> Result<Long> {
        let stop = self.stop(short, Player::Left);
        let (number, short) = ((number + &stop.into()).within_limits()?, self.add(short, self.number(-stop)?)?);
        let cuts =
            Player::BOTH.map(|player| (&number + &self.stop(short, player).into(), self.cut(short, player).above));
        let fingerprint = FixedState::default().hash_one((&number, self.facts(short).fingerprint));
        let facts = Facts { cuts, depth: u32::from(short != Value::ZERO), fingerprint };
        self.long_forms().nodes.intern(Shape::Shifted(number, short), facts, &self.limits).map(Long)
    }

    pub fn as_long_number(&self, game: Long) -> Option<&Surreal> {
        if let Shape::Shifted(number, Value::ZERO) = &self.long_node(game).0 { Some(number) } else { None }
    }

    /// The game less `number`, if that is short.
    pub fn short_beside(&self, game: Long, number: &Surreal) -> Result<Option<Value>> {
        let Shape::Shifted(own, short) = &self.long_node(game).0 else { return Ok(None) };
        (own - number).as_dyadic().map(|rest| self.add(*short, self.number(rest)?)).transpose()
    }

    pub fn long_stop(&self, game: Long, player: Player) -> &Surreal {
        &self.long_cuts(game)[player as usize].0
    }

    pub fn long_outcome(&self, game: Long) -> Outcome {
        let [left_first, left_second] = self.long_cuts(game).each_ref().map(|cut| *cut > (Surreal::ZERO, false));
        Outcome::partizan(!left_first, left_second)
    }

    /// The canonical options, in the order in which they print. Those of a number are left out.
    pub fn long_options(&self, game: Long, player: Player) -> Result<Vec<Long>> {
        let mut options = match &self.long_node(game).0 {
            Shape::Braces(sides) => sides[player as usize].to_vec(),
            Shape::Shifted(number, short) => self
                .options(*short, player)?
                .iter()
                .map(|&option| self.shifted(number, option))
                .collect::<Result<_>>()?,
        };
        options.sort_unstable_by_key(|&option| self.listing_key(option));
        Ok(options)
    }

    pub fn make_long(&self, sides: [Vec<Long>; 2]) -> Result<Long> {
        let mut sides = sides.map(SmallVec::from_vec);
        let replies = |player: Player| {
            sides[player as usize].iter().map(move |&it| &self.long_cuts(it)[player.opponent() as usize])
        };
        let cuts = match (replies(Player::Left).max(), replies(Player::Right).min()) {
            (Some(left), Some(right)) if left >= right => [left.clone(), right.clone()],
            (low, high) => {
                let (low, high) = (low.map(|(stop, above)| (stop, !above)), high.map(|(stop, above)| (stop, *above)));
                return self.shifted(&Surreal::simplest_between(low, high, &self.limits)?, Value::ZERO);
            }
        };
        let draft = self.long_braces(sides.clone(), &cuts)?;
        if let Shape::Shifted(..) = self.long_node(draft).0 {
            return Ok(draft);
        }
        for player in Player::BOTH {
            let (mut waiting, kept) = (std::mem::take(&mut sides[player as usize]), &mut sides[player as usize]);
            'options: while let Some(option) = waiting.pop() {
                for reply in self.long_options(option, player.opponent())? {
                    if self.long_prefers(player, draft, reply)? {
                        // The options of a number would be dominated.
                        waiting.extend(self.long_options(reply, player)?);
                        continue 'options;
                    }
                }
                kept.push(option);
            }
            keep_best_by(kept, |a, b| self.long_prefers(player, a, b))?;
        }
        self.long_braces(sides, &cuts)
    }

    /// The game with these options, which is no number. It is simplified only if it is a number plus a short game.
    fn long_braces(&self, mut sides: Sides, cuts: &[Cut; 2]) -> Result<Long> {
        let short = |side: &[Long]| {
            side.iter().map(|&it| self.short_beside(it, &cuts[0].0)).collect::<Result<Option<Options>>>()
        };
        if let (Some(left), Some(right)) = (short(&sides[0])?, short(&sides[1])?) {
            return self.shifted(&cuts[0].0, self.make(&mut [left, right])?);
        }
        sides.iter_mut().for_each(|side| side.sort_unstable());
        let facts = |&option: &Long| &self.long_node(option).1;
        let depth = 1 + sides.iter().flatten().map(|option| facts(option).depth).max().unwrap_or(0);
        if depth > MAX_DEPTH {
            return Err(Error::input(format!("a game with such numbers in it is at most {MAX_DEPTH} levels deep")));
        }
        let sums =
            sides.each_ref().map(|side| side.iter().fold(0u64, |sum, it| sum.wrapping_add(facts(it).fingerprint)));
        let facts = Facts { cuts: cuts.clone(), depth, fingerprint: FixedState::default().hash_one(sums) };
        self.long_forms().nodes.intern(Shape::Braces(sides), facts, &self.limits).map(Long)
    }

    /// Whether `a` is at least as good as `b` for `player`.
    pub fn long_prefers(&self, player: Player, a: Long, b: Long) -> Result<bool> {
        let (low, high) = if player == Player::Left { (b, a) } else { (a, b) };
        let (lows, highs) = (self.long_cuts(low), self.long_cuts(high));
        match () {
            _ if self.as_long_number(low).is_some() => return Ok(lows[1] <= highs[1]),
            _ if self.as_long_number(high).is_some() => return Ok(lows[0] <= highs[0]),
            _ if lows[0] > highs[0] || lows[1] > highs[1] => return Ok(false),
            _ if let Some(&known) = self.long_forms().at_most.get(&(low, high)) => return Ok(known),
            _ => self.limits.check()?,
        }
        if let Shape::Shifted(number, short) = &self.long_node(low).0
            && let Some(other) = self.short_beside(high, number)?
        {
            return self.at_most(*short, other);
        }
        let mut holds = true;
        for (mover, game, other) in [(Player::Left, low, high), (Player::Right, high, low)] {
            for option in self.long_options(game, mover)? {
                holds = holds && !with_stack(|| self.long_prefers(mover, option, other))?;
            }
        }
        self.long_forms().at_most.insert((low, high), holds, &self.limits).copied()
    }

    /// `None` for games that are confused.
    pub fn compare_long(&self, a: Long, b: Long) -> Result<Option<Ordering>> {
        Ok(match Player::try_both(|player| self.long_prefers(player, a, b))? {
            [true, true] => Some(Ordering::Equal),
            [true, false] => Some(Ordering::Greater),
            [false, true] => Some(Ordering::Less),
            [false, false] => None,
        })
    }

    fn map_long_options<T>(&self, game: Long, mut map: impl FnMut(Player, Long) -> Result<T>) -> Result<[Vec<T>; 2]> {
        Player::try_both(|player| self.long_options(game, player)?.into_iter().map(|it| map(player, it)).collect())
    }

    pub fn add_long(&self, a: Long, b: Long) -> Result<Long> {
        self.recurse((a, b), |(a, b), sum| {
            if let (Shape::Shifted(x, g), Shape::Shifted(y, h)) = (&self.long_node(a).0, &self.long_node(b).0) {
                return self.shifted(&(x + y), self.add(*g, *h)?);
            }
            let [left, right] = self.map_long_options(a, |_, option| sum((option, b)))?;
            let [more_left, more_right] = self.map_long_options(b, |_, option| sum((a, option)))?;
            self.make_long([[left, more_left].concat(), [right, more_right].concat()])
        })
    }

    pub fn negative_long(&self, game: Long) -> Result<Long> {
        self.recurse(game, |game, negative| {
            if let Shape::Shifted(number, short) = &self.long_node(game).0 {
                return self.shifted(&-number, self.negative(*short)?);
            }
            let [left, right] = self.map_long_options(game, |_, option| negative(option))?;
            self.make_long([right, left])
        })
    }

    /// A number has the temperature -1 here.
    pub fn long_thermograph(&self, game: Long) -> Result<Thermograph<Surreal>> {
        let graph = self.recurse(game, |game, of| {
            Ok(Rc::new(match &self.long_node(game).0 {
                Shape::Shifted(number, short) => self.thermograph(*short)?.converted(|score| score.into(), number),
                Shape::Braces(_) => Thermograph::of_options(self.map_long_options(game, |_, option| of(option))?),
            }))
        })?;
        Ok(Rc::unwrap_or_clone(graph))
    }

    /// The tax is 0 or more.
    pub fn cool_long(&self, game: Long, tax: &Surreal) -> Result<Long> {
        let taxes = Player::try_both(|player| self.shifted(&tax.times((-player.sign()).into()), Value::ZERO))?;
        self.recurse(game, |game, cooled| match self.long_thermograph(game)? {
            graph if *tax > graph.temperature => self.shifted(&graph.mean, Value::ZERO),
            _ => self.make_long(
                self.map_long_options(game, |player, it| self.add_long(cooled(it)?, taxes[player as usize]))?,
            ),
        })
    }

    pub fn long_birthday(&self, game: Long) -> Result<Surreal> {
        self.recurse(game, |game, birthday| match self.as_long_number(game) {
            Some(number) => number.birthday(&self.limits),
            None => {
                let days = self.map_long_options(game, |_, option| birthday(option))?;
                Ok(days.iter().flatten().max().map_or(Surreal::ZERO, |day| day + &Surreal::whole(1)))
            }
        })
    }

    /// A short game that compares in the same way with every game whose numbers have at most so many binary places,
    /// and lie within `reach` of 0.
    pub(crate) fn stand_in(&self, game: Long, places: usize, reach: &IBig) -> Result<Value> {
        self.recurse(game, |game, stand_in| {
            if let Some(short) = self.short_beside(game, &Surreal::ZERO)? {
                return Ok(short);
            }
            let Some(number) = self.as_long_number(game) else {
                return self.make(&mut self.map_long_options(game, |_, it| stand_in(it))?.map(Options::from_vec));
            };
            if number.is_infinite() {
                return self.number((reach + 1u8) * if number.is_negative() { -1 } else { 1 });
            }
            let scaled = number.scaled(&(IBig::ONE << places).into());
            let real = scaled.0.first().filter(|term| term.exponent.is_zero());
            let whole = real.map_or(IBig::ZERO, |term| term.coefficient.floor());
            let step = if scaled < dashu_ratio::RBig::from(whole.clone()).into() { -1 } else { 1 };
            self.number(Dyadic::new(whole * 2 + step, places + 1))
        })
    }
}
