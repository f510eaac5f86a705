//! Measuring what is smaller than any number, and leaving it out.

use std::cmp::Ordering;
use std::sync::atomic::Ordering::{Acquire, Release};

use base::error::{Error, Result};
use base::number::{Count, Dyadic};
use base::stack::with_stack;
use dashu_int::IBig;

use super::canonical::keep_best_by;
use super::{Arena, Options, Player, Simple, Value};

/// A number, plus a nimber, plus `digits[i]` times up to the power `i + 1`.
pub struct Uptimal {
    pub number: Dyadic,
    pub star: Count,
    pub digits: Vec<IBig>,
}

impl Arena {
    pub fn is_infinitesimal(&self, value: Value) -> bool {
        Player::BOTH.into_iter().all(|player| self.stop(value, player).is_zero())
    }

    /// Whether in every follower both players can move or neither can.
    pub fn is_all_small(&self, value: Value) -> bool {
        self.facts(value).is_all_small
    }

    fn remote_star(&self, value: Value) -> Result<Value> {
        match self.facts(value).nimber_bound {
            u32::MAX => Err(Error::input("this game holds a nimber too large to find a remote star for")),
            top => self.nimber((u64::from(top) + 1).into()),
        }
    }

    /// The `w` for which the game is within a remote star of `w` ups, if there is one.
    pub fn atomic_weight(&self, game: Value) -> Result<Option<Value>> {
        if !self.is_infinitesimal(game) {
            return Ok(None);
        }
        let weight = self.weight_by_calculus(game)?;
        if self.is_all_small(game) {
            return Ok(Some(weight));
        }
        // The calculus is a theorem for all-small games only; for any other its answer is held to the definition.
        let up = self.ups(1)?;
        let error = self.subtract(game, self.norton_product(weight, up)?)?;
        let bound = self.add(up, self.remote_star(error)?)?;
        Ok((self.at_most(error, bound)? && self.at_most(self.negative(bound)?, error)?).then_some(weight))
    }

    #[inline]
    pub(super) fn weight_by_calculus(&self, value: Value) -> Result<Value> {
        let cell = &self.facts(value).weight;
        match Value(cell.load(Acquire)) {
            Value::NONE => with_stack(|| self.weight_anew(value)).inspect(|weight| cell.store(weight.0, Release)),
            known => Ok(known),
        }
    }

    fn weight_anew(&self, value: Value) -> Result<Value> {
        if let Some(simple) = self.as_simple(value) {
            return self.number(simple.ups.clone());
        }
        let mut sides = Player::try_both(|player| -> Result<Options> {
            let toll = self.number(-2 * player.sign())?;
            self.options(value, player)?
                .iter()
                .map(|&option| self.add(self.weight_by_calculus(option)?, toll))
                .collect()
        })?;
        let cuts = self.cuts_of_options([&sides[0], &sides[1]]);
        let weight = self.make(&mut sides)?;
        if self.as_number(weight).and_then(Dyadic::integer).is_none() {
            return Ok(weight);
        }
        // Of the integers that fit between the options, the side that beats the remote star takes its best.
        match (self.compare(value, self.remote_star(value)?)?, cuts) {
            (Some(Ordering::Greater), [_, Some(cut)]) => self.number(last_integer(self.number_at(cut), cut.above)),
            (Some(Ordering::Less), [Some(cut), _]) => self.number(-last_integer(&-self.number_at(cut), !cut.above)),
            _ => Ok(Value::ZERO),
        }
    }

    /// The simplest game that differs from this one by an infinitesimal (Grossman and Siegel).
    pub fn reduced(&self, game: Value) -> Result<Value> {
        let nearly_prefers = |player: Player, a: Value, b: Value| {
            let gain = self.in_favour_of(player, self.subtract(a, b)?)?;
            Ok(*self.stop(gain, Player::Right) >= Dyadic::ZERO)
        };
        self.recurse(game, |value, reduce| {
            if self.stop(value, Player::Left) == self.stop(value, Player::Right) {
                return Ok(self.cut(value, Player::Left).stop);
            }
            let side = |player: Player| -> Result<Options> {
                let mut pending =
                    self.options(value, player)?.iter().map(|&option| reduce(option)).collect::<Result<Vec<_>>>()?;
                let mut kept = Options::new();
                'options: while let Some(option) = pending.pop() {
                    for &reply in self.options_unless_number(option, player.opponent())? {
                        if nearly_prefers(player.opponent(), reply, value)? {
                            pending.extend(self.options_unless_number(reply, player)?);
                            continue 'options;
                        }
                    }
                    kept.push(option);
                }
                keep_best_by(&mut kept, |a, b| nearly_prefers(player, a, b))?;
                Ok(kept)
            };
            self.make(&mut Player::try_both(side)?)
        })
    }

    /// `{0 || 0 | -value}`.
    pub fn tiny(&self, value: Value) -> Result<Value> {
        self.switch(Value::ZERO, self.switch(Value::ZERO, self.negative(value)?)?)
    }

    /// `{left | right}`.
    pub fn switch(&self, left: Value, right: Value) -> Result<Value> {
        self.make(&mut [left, right].map(|option| Options::from_slice(&[option])))
    }

    /// The sum of the first `n` powers of up, for n = 0, 1, 2, …
    fn up_sums(&self) -> impl Iterator<Item = Result<Value>> {
        std::iter::successors(Some(Ok(Value::ZERO)), |sum| Some(self.switch(*sum.as_ref().ok()?, Value::STAR)))
    }

    /// The sum of the first `n` powers of up.
    pub fn up_sum(&self, n: usize) -> Result<Value> {
        self.up_sums().take(n.saturating_add(1)).last().unwrap_or(Ok(Value::ZERO))
    }

    /// Up to the power `n`, from 1: `{0 | * - up_sum(n - 1)}`.
    pub fn up_power(&self, n: usize) -> Result<Value> {
        self.switch(Value::ZERO, self.subtract(Value::STAR, self.up_sum(n - 1)?)?)
    }

    /// The game as a number, a nimber and powers of up, if it is such a sum.
    pub fn uptimal(&self, game: Value) -> Result<Option<Uptimal>> {
        if let Some(Simple { number, ups, star }) = self.as_simple(game).cloned() {
            return Ok(Some(Uptimal { number, star, digits: if ups.is_zero() { Vec::new() } else { vec![ups] } }));
        }
        let number = self.stop(game, Player::Left).clone();
        let small = self.subtract(game, self.number(number.clone())?)?;
        if !self.is_all_small(small) {
            return Ok(None);
        }
        let Some(ups) = self.as_number(self.weight_by_calculus(small)?).and_then(Dyadic::integer) else {
            return Ok(None);
        };
        for star in (0..=self.facts(game).nimber_bound).map(Count::from) {
            let rest = self
                .subtract(small, self.simple(Simple { number: Dyadic::ZERO, ups: ups.clone(), star: star.clone() })?)?;
            if let Some(digits) = self.higher_digits(rest, vec![ups.clone()])? {
                return Ok(Some(Uptimal { number, star, digits }));
            }
        }
        Ok(None)
    }

    /// Each power of up exceeds every multiple of the next, so each digit is the one that leaves the least behind.
    fn higher_digits(&self, mut rest: Value, mut digits: Vec<IBig>) -> Result<Option<Vec<IBig>>> {
        // Neither a digit nor the number of digits exceeds the depth of the form.
        let most = self.facts(rest).depth as usize + 2;
        while rest != Value::ZERO {
            let leader = match self.compare(rest, Value::ZERO)? {
                Some(Ordering::Greater) if digits.len() <= most => Player::Left,
                Some(Ordering::Less) if digits.len() <= most => Player::Right,
                _ => return Ok(None),
            };
            let unit = self.in_favour_of(leader, self.up_power(digits.len() + 1)?)?;
            let mut digit = 0;
            // While `rest` is more than half a unit.
            while self.prefers(leader, rest, self.subtract(unit, rest)?)? {
                (rest, digit) = (self.subtract(rest, unit)?, digit + 1);
                if digit > most {
                    return Ok(None);
                }
            }
            digits.push(IBig::from(digit) * leader.sign());
        }
        Ok(Some(digits))
    }
}

/// The largest integer below `end`, or up to it if it is `included`.
fn last_integer(end: &Dyadic, included: bool) -> IBig {
    end.floor_at(0) - u8::from(end.integer().is_some() && !included)
}
