//! Quotients, powers and roots. They are found term by term, and may have no last term.

use base::error::{Error, Result};
use base::limits::Limits;
use dashu_base::{BitTest, Sign, UnsignedAbs};
use dashu_int::{IBig, UBig};
use dashu_ratio::RBig;

use super::{MAX_COEFFICIENT_BITS, MAX_TERMS, Surreal, Term, too_long, too_many_bits};
use crate::thermograph::Score;

/// A quotient or a root is taken to have no end after so many terms.
const MOST_TERMS: usize = 200;

/// The first terms of a result, and whether they are all.
type Start = (Surreal, bool);

impl Surreal {
    pub fn quotient(&self, divisor: &Self, limits: &Limits) -> Result<Self> {
        let most = if divisor.0.len() == 1 { usize::MAX } else { MOST_TERMS + self.0.len() };
        let hint = || format!("first_quotient_terms({self}, {divisor}, 5) gives its first five");
        whole(self.divided(divisor, most, limits)?, "quotient", hint)
    }

    pub fn first_quotient_terms(&self, divisor: &Self, count: usize, limits: &Limits) -> Result<Self> {
        Ok(self.divided(divisor, within_reach(count)?, limits)?.0)
    }

    /// A power of omega takes any exponent, by Conway's omega-map, and any other number a fraction.
    pub fn power(&self, exponent: &Self, limits: &Limits) -> Result<Self> {
        let hint = || format!("first_power_terms({self}, {exponent}, 5) gives its first five");
        match exponent.as_rational() {
            Some(times) if times.denominator().is_one() && times >= RBig::ZERO => {
                self.repeated(&times.numerator().unsigned_abs(), limits)
            }
            // A power of several terms has no inverse with a last term.
            _ => whole(
                self.raised(exponent, if exponent.is_negative() { 1 } else { MOST_TERMS }, limits)?,
                "power",
                hint,
            ),
        }
    }

    pub fn first_power_terms(&self, exponent: &Self, count: usize, limits: &Limits) -> Result<Self> {
        Ok(self.raised(exponent, within_reach(count)?, limits)?.0)
    }

    fn divided(&self, divisor: &Self, most: usize, limits: &Limits) -> Result<Start> {
        let lead = divisor.0.first().ok_or_else(|| Error::input("division by zero"))?;
        let (mut rest, mut terms) = (self.clone(), Vec::new());
        while let Some(first) = rest.0.first().filter(|_| terms.len() < most) {
            let term = first.over(lead);
            rest = (&rest - &divisor.product(&Self(vec![term.clone()]), limits)?).within_limits()?;
            terms.push(term);
        }
        Ok((Self(terms).within_limits()?, rest.is_zero()))
    }

    fn repeated(&self, times: &UBig, limits: &Limits) -> Result<Self> {
        if let [only] = &self.0[..] {
            return only.power(&RBig::from(times.clone()).into(), limits);
        } else if !self.is_zero() && *times > MAX_TERMS.into() {
            return Err(too_long());
        }
        (0..times.bit_len()).rev().try_fold(Self::whole(1), |power, place| {
            let squared = power.product(&power, limits)?;
            if times.bit(place) { squared.product(self, limits) } else { Ok(squared) }
        })
    }

    fn raised(&self, exponent: &Self, most: usize, limits: &Limits) -> Result<Start> {
        let Some(lead) = self.0.first() else {
            let zero = (Self::whole(exponent.is_zero().into()), true);
            return if exponent.is_negative() { Err(Error::input("division by zero")) } else { Ok(zero) };
        };
        let first = lead.power(exponent, limits)?;
        if self.0.len() == 1 || most == 0 {
            return Ok((if most == 0 { Self::ZERO } else { first }, most > 0));
        }
        let fraction = exponent.as_rational().ok_or_else(|| needs_fraction(exponent))?;
        let small = Self(self.0[1..].iter().map(|term| term.over(lead)).collect());
        let (unit, is_whole) = small.binomial_series(&fraction, most, limits)?;
        Ok((first.product(&unit, limits)?, is_whole))
    }

    /// The first terms of `(1 + self)**exponent`, for an infinitesimal, by Euler's recurrence: x times the coefficient
    /// of ω^x is the sum of c·d·(exponent·z - y), over earlier terms c·ω^y and own terms d·ω^z with y + z = x.
    fn binomial_series(&self, exponent: &RBig, most: usize, limits: &Limits) -> Result<Start> {
        let mut waiting = std::collections::BTreeMap::<Self, Self>::new();
        let mut terms = vec![Term { exponent: Self::ZERO, coefficient: RBig::ONE }];
        loop {
            let last = terms.last().expect("it starts with 1");
            for own in &self.0 {
                limits.check()?;
                let weight =
                    (&own.exponent.scaled(exponent) - &last.exponent).scaled(&(&last.coefficient * &own.coefficient));
                let sum = waiting.entry(&last.exponent + &own.exponent).or_default();
                *sum = &*sum + &weight;
            }
            let next = std::iter::from_fn(|| waiting.pop_last()).find(|(_, sum)| !sum.is_zero());
            let Some((exponent, sum)) = next.clone().filter(|_| terms.len() < most) else {
                return Ok((Self(terms).within_limits()?, next.is_none()));
            };
            terms.push(Term { coefficient: &sum.0[0].coefficient / &exponent.0[0].coefficient, exponent });
        }
    }
}

impl Term {
    fn over(&self, divisor: &Self) -> Self {
        Self { exponent: &self.exponent - &divisor.exponent, coefficient: &self.coefficient / &divisor.coefficient }
    }

    fn power(&self, exponent: &Surreal, limits: &Limits) -> Result<Surreal> {
        let coefficient = match exponent.as_rational() {
            _ if self.coefficient.is_one() => RBig::ONE,
            Some(fraction) => rational_power(&self.coefficient, &fraction)?,
            None => return Err(needs_fraction(exponent)),
        };
        Surreal::monomial(coefficient, self.exponent.product(exponent, limits)?).within_limits()
    }
}

fn rational_power(base: &RBig, exponent: &RBig) -> Result<RBig> {
    let irrational = || Error::input(format!("({base})**({exponent}) is no fraction, and coefficients have to be"));
    let (sign, top) = base.numerator().clone().into_parts();
    if sign == Sign::Negative && !exponent.denominator().bit(0) {
        return Err(Error::input(format!("a negative number has no power {exponent}")));
    }
    let times = exponent.numerator().unsigned_abs();
    let raise = |number: &UBig| -> Result<UBig> {
        if number.is_one() {
            return Ok(UBig::ONE);
        }
        let degree = usize::try_from(exponent.denominator()).ok().filter(|&degree| degree < number.bit_len());
        let root = degree
            .map(|degree| number.nth_root(degree))
            .filter(|root| degree.is_some_and(|it| root.pow(it) == *number));
        let root = root.ok_or_else(irrational)?;
        let times = usize::try_from(&times)
            .ok()
            .filter(|times| times.saturating_mul(root.bit_len() - 1) <= MAX_COEFFICIENT_BITS);
        Ok(root.pow(times.ok_or_else(too_many_bits)?))
    };
    let sign = if times.bit(0) { sign } else { Sign::Positive };
    let power = RBig::from_parts(IBig::from_parts(sign, raise(&top)?), raise(base.denominator())?);
    Ok(if *exponent < RBig::ZERO { RBig::ONE / power } else { power })
}

fn needs_fraction(exponent: &Surreal) -> Error {
    Error::input(format!("only a power of omega can be raised to {exponent}"))
        .with_hint("other numbers take a fraction")
}

fn within_reach(count: usize) -> Result<usize> {
    let too_many = || Error::input(format!("at most {MOST_TERMS} first terms are given, not {count}"));
    Some(count).filter(|&count| count <= MOST_TERMS).ok_or_else(too_many)
}

fn whole((start, is_whole): Start, what: &str, hint: impl FnOnce() -> String) -> Result<Surreal> {
    if is_whole {
        return Ok(start);
    }
    let shown = base::shorten::shortened(&Surreal(start.0.into_iter().take(3).collect()), 80);
    Err(Error::input(format!("this {what} has infinitely many terms, or more than {MOST_TERMS}: {shown} + …"))
        .with_hint(base::shorten::shortened(&hint(), 200)))
}
