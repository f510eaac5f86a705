//! Sums, negatives, multiples and incentives.

use std::sync::atomic::Ordering::{Acquire, Release};

use base::error::{Error, Result};
use base::number::Dyadic;
use base::stack::with_stack;
use dashu_base::{BitTest, Sign, UnsignedAbs};
use dashu_int::{IBig, UBig};
use foldhash::HashMap;

use super::{Arena, Options, Player, Simple, Value};

/// From this many ups or this large a nimber, a sum first tries to do without the moves in them.
const LARGE: u64 = 12;
/// The most that a sum goes through move by move.
const MOST_UPS: u64 = 4000;
const MOST_STARS: u64 = 300;

impl Arena {
    #[inline(always)]
    pub fn add(&self, a: Value, b: Value) -> Result<Value> {
        let (a, b) = (a.min(b), a.max(b));
        if a == Value::ZERO { Ok(b) } else { self.add_by_table(a, b) }
    }

    #[inline(never)]
    fn add_by_table(&self, a: Value, b: Value) -> Result<Value> {
        match self.sums.get(&(a, b)) {
            Some(&sum) => Ok(sum),
            None => self.add_anew(a, b),
        }
    }

    #[inline(never)]
    fn add_anew(&self, a: Value, b: Value) -> Result<Value> {
        self.step()?;
        let sum = with_stack(|| match (self.as_simple(a), self.as_simple(b)) {
            (Some(a), Some(b)) => self.simple(a.plus(b)),
            (Some(simple), None) => self.add_simple(b, a, simple),
            (None, Some(simple)) => self.add_simple(a, b, simple),
            (None, None) => self.add_by_options(a, b, [true; 2]),
        })?;
        Ok(*self.sums.insert((a, b), sum, &self.limits)?)
    }

    fn add_simple(&self, game: Value, value: Value, simple: &Simple) -> Result<Value> {
        if simple.is_number() {
            // A number moves every option along, and the form stays canonical.
            return self.rebuild(game, false, |option| self.add(option, value));
        }
        let ups = (&simple.ups).unsigned_abs();
        if ups < LARGE.into() && simple.star < LARGE.into() {
            return self.add_by_options(game, value, [true; 2]);
        }
        // The incentives of the game are sums with its own leaves, so only a larger one may ask for them.
        let is_larger = simple.size() > self.facts(game).largest_leaf;
        let is_needed = |player| if is_larger { self.needs_moves_in(simple, game, player) } else { Ok(true) };
        let needed = Player::try_both(is_needed)?;
        let steps_down = simple.leader().is_none_or(|leader| needed[leader.opponent() as usize]);
        if needed.contains(&true) && steps_down && (ups > MOST_UPS.into() || simple.star > MOST_STARS.into()) {
            return Err(Error::input("the canonical form of this sum is too large").with_hint(format!(
                "where moves in them matter, a sum takes at most {MOST_UPS} ups and *{MOST_STARS}; comparing has no such limit"
            )));
        }
        self.add_by_options(game, value, needed)
    }

    /// Whether `player` has a move in `simple` that no move in `game` dominates, in their sum.
    fn needs_moves_in(&self, simple: &Simple, game: Value, player: Player) -> Result<bool> {
        let incentives = self.incentives(game, &[player])?;
        let small = Simple { number: Dyadic::ZERO, ..simple.clone() };
        let rivals: Vec<Simple> = if small.ups.is_zero() {
            // A move in a nimber gains some other nimber, and all the remote ones compare alike.
            let top = incentives.iter().map(|&incentive| self.facts(incentive).nimber_bound).max().unwrap_or(1);
            if u64::from(top) > MOST_STARS {
                return Ok(true);
            }
            (1..=u64::from(top) + 1).map(|star| small.with_only_star(star)).collect()
        } else {
            let gain = |option: &Simple| option.plus(&small.times(&IBig::NEG_ONE)).times(&player.sign().into());
            small.options(player).iter().map(gain).collect()
        };
        for rival in rivals {
            let rival = self.simple(rival)?;
            let dominating = incentives.iter().map(|&incentive| self.at_most(rival, incentive));
            if !itertools::process_results(dominating, |mut answers| answers.any(|answer| answer))? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// `moves_in_b` says, for each player, whether the moves in `b` are to be counted.
    fn add_by_options(&self, a: Value, b: Value, moves_in_b: [bool; 2]) -> Result<Value> {
        let mut sides = [Options::new(), Options::new()];
        for (player, side) in Player::BOTH.into_iter().zip(&mut sides) {
            for &option in self.options(a, player)? {
                side.push(self.add(option, b)?);
            }
            if moves_in_b[player as usize] {
                for &option in self.options(b, player)? {
                    side.push(self.add(a, option)?);
                }
            }
        }
        self.make(&mut sides)
    }

    /// The form with `map` applied to each option, and the sides swapped if asked, for a `map` that keeps it canonical.
    fn rebuild(&self, value: Value, swap: bool, map: impl Fn(Value) -> Result<Value>) -> Result<Value> {
        self.step()?;
        let mut sides = [Options::new(), Options::new()];
        for player in Player::BOTH {
            let side = &mut sides[player as usize ^ usize::from(swap)];
            for &option in self.options(value, player)? {
                side.push(map(option)?);
            }
            side.sort_unstable();
        }
        self.braces([&sides[0], &sides[1]])
    }

    pub fn negative(&self, value: Value) -> Result<Value> {
        let known = Value(self.facts(value).negative.load(Acquire));
        if known != Value::NONE {
            return Ok(known);
        }
        let negative = match self.as_simple(value) {
            Some(simple) => self.simple(simple.times(&IBig::NEG_ONE)),
            None => with_stack(|| self.rebuild(value, true, |option| self.negative(option))),
        }?;
        self.facts(value).negative.store(negative.0, Release);
        self.facts(negative).negative.store(value.0, Release);
        Ok(negative)
    }

    pub fn subtract(&self, a: Value, b: Value) -> Result<Value> {
        self.add(a, self.negative(b)?)
    }

    /// The value as it is for Left, and its negative for Right.
    #[inline]
    pub fn in_favour_of(&self, player: Player, value: Value) -> Result<Value> {
        if player == Player::Left { Ok(value) } else { self.negative(value) }
    }

    /// Numbers, ups and nimbers are added to one another first, since that takes no look at any option.
    pub fn sum(&self, values: impl IntoIterator<Item = Value>) -> Result<Value> {
        let mut totals = [Value::ZERO; 2];
        for value in values {
            let total = &mut totals[usize::from(self.as_simple(value).is_some())];
            *total = self.add(*total, value)?;
        }
        self.add(totals[0], totals[1])
    }

    /// For each value, the sum of all the others.
    pub fn sums_of_others(&self, values: &[Value]) -> impl FnMut(usize) -> Result<Value> {
        let (simple, braced): (Vec<Value>, Vec<Value>) =
            values.iter().partition(|&&value| self.as_simple(value).is_some());
        let (mut all_simple, mut known) = (None, HashMap::default());
        move |index| {
            let (own, all_simple) =
                (values[index], all_simple.get_or_insert_with(|| self.sum(simple.iter().copied())).clone()?);
            let (own_braced, simple) = match self.as_simple(own) {
                Some(_) => (None, self.subtract(all_simple, own)?),
                None => (Some(own), all_simple),
            };
            let others = known.entry(own_braced).or_insert_with(|| {
                let place = braced.iter().position(|&value| value == own);
                self.sum((0..braced.len()).filter(|&other| Some(other) != place).map(|other| braced[other]))
            });
            self.add(others.clone()?, simple)
        }
    }

    pub fn multiple(&self, value: Value, times: &IBig) -> Result<Value> {
        if let Some(simple) = self.as_simple(value) {
            return self.simple(simple.times(times));
        }
        let value = if times.sign() == Sign::Negative { self.negative(value)? } else { value };
        let times: UBig = times.unsigned_abs();
        (0..times.bit_len()).rev().try_fold(Value::ZERO, |half, place| {
            let even = self.add(half, half)?;
            if times.bit(place) { self.add(even, value) } else { Ok(even) }
        })
    }

    /// What the moves of these players gain for them, leaving out each gain that another exceeds.
    pub fn incentives(&self, value: Value, players: &[Player]) -> Result<Options> {
        let mut gains = Options::new();
        for &player in players {
            for &option in self.options(value, player)? {
                gains.push(self.in_favour_of(player, self.subtract(option, value)?)?);
            }
        }
        self.keep_best(&mut gains, Player::Left)?;
        gains.sort_unstable_by(|&a, &b| self.listing_order(a, b));
        Ok(gains)
    }
}
