//! Sign expansions and birthdays, from the normal form by Gonshor's rules.

use std::fmt::Write;

use base::error::{Error, Result};
use base::limits::Limits;
use base::number::Dyadic;
use dashu_base::{Abs, BitTest, UnsignedAbs};
use dashu_ratio::RBig;
use itertools::Itertools;

use super::Surreal;
use crate::thermograph::Score;

/// The most digits of a fraction that are written out before they repeat.
const LONGEST_PERIOD: usize = 1000;

/// The turns on the way from 0 to a number: `+` to the greater side, and `-` to the lesser.
#[derive(Default)]
pub struct Signs(pub Vec<Stretch>);

#[derive(Clone)]
pub struct Stretch {
    /// An ordinal.
    pub length: Surreal,
    pattern: Pattern,
}

#[derive(Clone, PartialEq)]
enum Pattern {
    /// Whether they are pluses.
    Same(bool),
    /// The binary digits of a fraction that has no last one, each as a run of `each` signs.
    Digits { fraction: RBig, one_is_plus: bool, each: Surreal },
    /// Runs of both signs that grow without end.
    Growing,
}

impl Stretch {
    /// Whether it is of pluses, if it has just one sign.
    pub fn is_plus(&self) -> Option<bool> {
        if let Pattern::Same(is_plus) = self.pattern { Some(is_plus) } else { None }
    }

    /// Where both signs come without end, there are as many of each as of both.
    fn pluses(&self) -> Surreal {
        if self.is_plus() == Some(false) { Surreal::ZERO } else { self.length.clone() }
    }
}

fn power(exponent: &Surreal) -> Surreal {
    Surreal::monomial(RBig::ONE, exponent.clone())
}

impl Signs {
    fn push(&mut self, pattern: Pattern, length: Surreal) {
        match self.0.last_mut() {
            _ if length.is_zero() => {}
            Some(last) if last.is_plus().is_some() && last.pattern == pattern => {
                last.length = last.length.followed_by(&length);
            }
            _ => self.0.push(Stretch { length, pattern }),
        }
    }

    pub fn length(&self) -> Surreal {
        self.0.iter().fold(Surreal::ZERO, |total, stretch| total.followed_by(&stretch.length))
    }

    /// Without its first so many signs.
    pub fn after(self, count: &Surreal) -> Self {
        let (mut count, mut rest) = (count.clone(), Self::default());
        for Stretch { length, pattern } in self.0 {
            if length <= count {
                count = count.after(&length);
            } else {
                let is_cut = !count.is_zero() && !matches!(pattern, Pattern::Same(_));
                rest.push(if is_cut { Pattern::Growing } else { pattern }, length.after(&std::mem::take(&mut count)));
            }
        }
        rest
    }

    /// Adds the signs of `coefficient * omega**x`, from those of x.
    fn push_term(&mut self, coefficient: &RBig, exponent: &Self, limits: &Limits) -> Result<()> {
        let (is_plus, one) = (*coefficient > RBig::ZERO, Surreal::whole(1));
        self.push(Pattern::Same(is_plus), one.clone());
        // A sign of x that comes after p pluses is repeated ω^(p + 1) times.
        let mut pluses = Surreal::ZERO;
        for stretch in &exponent.0 {
            limits.check()?;
            pluses = pluses.followed_by(&stretch.pluses());
            match stretch.is_plus() {
                Some(true) => self.push(Pattern::Same(is_plus), power(&pluses)),
                Some(false) => self.push(Pattern::Same(!is_plus), stretch.length.blocks_of(&(&pluses + &one))),
                None => self.push(Pattern::Growing, power(&pluses)),
            }
        }
        // Each sign of the coefficient but its first is repeated ω^p times.
        let (size, each) = (coefficient.clone().abs(), power(&pluses));
        self.push(Pattern::Same(is_plus), Surreal::from(RBig::from(size.ceil() - 1u8)).blocks_of(&pluses));
        let fraction = size.fract();
        if !fraction.is_zero() {
            self.push(Pattern::Same(!is_plus), each.clone());
        }
        let Some(dyadic) = Dyadic::from_rational(&fraction) else {
            self.push(Pattern::Digits { fraction, one_is_plus: is_plus, each }, power(&(&pluses + &one)));
            return Ok(());
        };
        let digits = dyadic.numerator().unsigned_abs();
        for (count, is_one) in (1..dyadic.exponent()).rev().map(|place| digits.bit(place)).dedup_with_count() {
            limits.check().and_then(|()| limits.ensure_room::<[Stretch; 4]>(self.0.len()))?;
            self.push(Pattern::Same(is_one == is_plus), each.times(count as i64));
        }
        Ok(())
    }

    /// As in `+^omega -^2 +`. What repeats for ever is in brackets, with the power omega.
    pub fn text(&self) -> Result<String> {
        let stretch = |Stretch { length, pattern }: &Stretch| match pattern {
            Pattern::Same(is_plus) => Ok(run(*is_plus, length)),
            Pattern::Digits { fraction, one_is_plus, each } => {
                let [start, period] = digits(fraction)?.map(|digits| {
                    let runs = digits.into_iter().dedup_with_count();
                    runs.map(|(count, is_one)| run(is_one == *one_is_plus, &each.times(count as i64))).join(" ")
                });
                Ok(format!("{start} ({period})^omega").trim_start().into())
            }
            Pattern::Growing => Err(Error::input("the runs of signs in this number grow without end")
                .with_hint("an exponent with such a fraction has no short sign expansion; birthday gives its length")),
        };
        Ok(self.0.iter().map(stretch).collect::<Result<Vec<String>>>()?.join(" "))
    }
}

fn run(is_plus: bool, length: &Surreal) -> String {
    let mut text = String::from(if is_plus { "+" } else { "-" });
    if *length != Surreal::whole(1) {
        let _infallible = write!(text, "^{}", length.as_exponent());
    }
    text
}

/// The binary digits before the period, and in it.
fn digits(fraction: &RBig) -> Result<[Vec<bool>; 2]> {
    let (mut rests, mut digits) = (vec![fraction.clone()], Vec::new());
    while digits.len() < LONGEST_PERIOD {
        let doubled = rests[digits.len()].times(2);
        digits.push(doubled >= RBig::ONE);
        if let Some(start) = rests.iter().position(|rest| *rest == doubled.fract()) {
            return Ok([digits[..start].to_vec(), digits[start..].to_vec()]);
        }
        rests.push(doubled.fract());
    }
    Err(Error::input(format!("the signs of this number do not repeat within {LONGEST_PERIOD} places")))
}

impl Surreal {
    pub fn signs(&self, limits: &Limits) -> Result<Signs> {
        let mut signs = Signs::default();
        for (place, term) in self.0.iter().enumerate() {
            let mut exponent = term.exponent.signs(limits)?;
            // The minuses that an exponent shares with the one before have been taken already. After a coefficient
            // whose signs have no end, so has one more.
            if let Some(before) = place.checked_sub(1).map(|place| &self.0[place]) {
                let shared =
                    Self::simplest_between(Some((&term.exponent, true)), Some((&before.exponent, true)), limits)?;
                let is_endless = shared == before.exponent && Dyadic::from_rational(&before.coefficient).is_none();
                let shared = shared.signs(limits)?;
                let own = exponent.after(&(&shared.length() + &Self::whole(is_endless.into())));
                exponent = Signs::default();
                shared.0.iter().for_each(|stretch| exponent.push(Pattern::Same(true), stretch.pluses()));
                own.0.into_iter().for_each(|stretch| exponent.push(stretch.pattern, stretch.length));
            }
            signs.push_term(&term.coefficient, &exponent, limits)?;
        }
        Ok(signs)
    }

    pub fn birthday(&self, limits: &Limits) -> Result<Self> {
        Ok(self.signs(limits)?.length())
    }
}
