//! The surreal numbers whose normal form has finitely many terms and rational coefficients.

mod game;
mod names;
mod nim_field;
mod ordinal;
mod series;
mod signs;
mod simplest;
#[cfg(test)]
mod tests;

use std::cmp::Ordering;
use std::collections::BTreeMap;
use std::ops::{Add, Neg, Sub};

use base::error::{Error, Result};
use base::limits::Limits;
use base::number::Dyadic;
use dashu_base::{BitTest, Sign};
use dashu_ratio::RBig;
use itertools::{EitherOrBoth, Itertools};

use crate::thermograph::Score;
pub(crate) use game::LongForms;
pub use game::{Long, LongGame};
pub use signs::Signs;

/// The most terms in a normal form, those of its exponents among them.
const MAX_TERMS: usize = 1000;
/// How deep exponents may lie in one another.
const MAX_HEIGHT: usize = 12;
const MAX_COEFFICIENT_BITS: usize = 1 << 16;

/// Conway's normal form: exponents fall, and no coefficient is 0.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Surreal(Vec<Term>);

/// `coefficient * omega**exponent`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Term {
    pub exponent: Surreal,
    pub coefficient: RBig,
}

impl Surreal {
    pub const ZERO: Self = Self(Vec::new());

    pub fn omega() -> Self {
        Self::monomial(RBig::ONE, Self::whole(1))
    }

    pub fn monomial(coefficient: RBig, exponent: Self) -> Self {
        Self(if coefficient.is_zero() { Vec::new() } else { vec![Term { exponent, coefficient }] })
    }

    pub fn terms(&self) -> &[Term] {
        &self.0
    }

    pub fn is_zero(&self) -> bool {
        self.0.is_empty()
    }

    pub fn is_negative(&self) -> bool {
        self.0.first().is_some_and(|term| term.coefficient.sign() == Sign::Negative)
    }

    /// Whether it is beyond every integer, on either side.
    pub fn is_infinite(&self) -> bool {
        self.0.first().is_some_and(|term| term.exponent > Self::ZERO)
    }

    /// Whether it is nearer to 0 than every other fraction.
    pub fn is_infinitesimal(&self) -> bool {
        self.0.first().is_none_or(|term| term.exponent.is_negative())
    }

    pub fn as_rational(&self) -> Option<RBig> {
        match &self.0[..] {
            [] => Some(RBig::ZERO),
            [only] if only.exponent.is_zero() => Some(only.coefficient.clone()),
            _ => None,
        }
    }

    pub fn as_dyadic(&self) -> Option<Dyadic> {
        Dyadic::from_rational(&self.as_rational()?)
    }

    /// All but its first term.
    fn rest(&self) -> Self {
        Self(self.0[1..].to_vec())
    }

    fn scaled(&self, factor: &RBig) -> Self {
        let scale = |term: &Term| Term { exponent: term.exponent.clone(), coefficient: &term.coefficient * factor };
        Self(self.0.iter().filter(|_| !factor.is_zero()).map(scale).collect())
    }

    pub fn product(&self, other: &Self, limits: &Limits) -> Result<Self> {
        let mut sums = BTreeMap::<Self, RBig>::new();
        for (a, b) in itertools::iproduct!(&self.0, &other.0) {
            limits.check()?;
            *sums.entry(&a.exponent + &b.exponent).or_default() += &a.coefficient * &b.coefficient;
            if sums.len() > 2 * MAX_TERMS {
                return Err(too_long());
            }
        }
        let terms = sums.into_iter().rev().filter(|(_, coefficient)| !coefficient.is_zero());
        Self(terms.map(|(exponent, coefficient)| Term { exponent, coefficient }).collect()).within_limits()
    }

    /// Itself, unless it is past a stated limit.
    pub fn within_limits(self) -> Result<Self> {
        if self.as_rational().is_none() {
            self.measure(MAX_HEIGHT, &mut { MAX_TERMS })?;
        }
        Ok(self)
    }

    fn measure(&self, height: usize, terms_left: &mut usize) -> Result<()> {
        self.0.iter().try_for_each(|Term { exponent, coefficient }| {
            *terms_left = terms_left.checked_sub(usize::from(!exponent.is_zero())).ok_or_else(too_long)?;
            if coefficient.numerator().bit_len().max(coefficient.denominator().bit_len()) > MAX_COEFFICIENT_BITS {
                return Err(too_many_bits());
            }
            let too_high = || Error::input(format!("powers of omega may be stacked at most {MAX_HEIGHT} high"));
            let height = height.checked_sub(usize::from(!exponent.is_zero())).ok_or_else(too_high)?;
            exponent.measure(height, terms_left)
        })
    }
}

fn too_long() -> Error {
    Error::input(format!("the result is too long: a number has at most {MAX_TERMS} powers of omega"))
}

fn too_many_bits() -> Error {
    Error::input(format!("the result is too large: beside omega a fraction has at most {MAX_COEFFICIENT_BITS} bits"))
}

impl From<RBig> for Surreal {
    fn from(number: RBig) -> Self {
        Self::monomial(number, Self::ZERO)
    }
}

impl From<&Dyadic> for Surreal {
    fn from(number: &Dyadic) -> Self {
        number.to_rational().into()
    }
}

impl Surreal {
    /// The terms of both by falling exponent, with those of one exponent together.
    fn aligned<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = EitherOrBoth<&'a Term>> {
        self.0.iter().merge_join_by(&other.0, |a, b| b.exponent.cmp(&a.exponent))
    }
}

impl Ord for Surreal {
    fn cmp(&self, other: &Self) -> Ordering {
        let order = |pair: EitherOrBoth<&Term>| {
            let zero = RBig::ZERO;
            let (a, b) = pair.map_any(|a| &a.coefficient, |b| &b.coefficient).or(&zero, &zero);
            a.cmp(b)
        };
        self.aligned(other).map(order).find(|order| order.is_ne()).unwrap_or(Ordering::Equal)
    }
}

impl PartialOrd for Surreal {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Add for &Surreal {
    type Output = Surreal;

    fn add(self, other: Self) -> Surreal {
        let both = |a: Term, b: Term| Term { coefficient: a.coefficient + b.coefficient, ..a };
        let terms = self.aligned(other).map(|pair| pair.map_any(Term::clone, Term::clone).reduce(both));
        Surreal(terms.filter(|term| !term.coefficient.is_zero()).collect())
    }
}

impl Neg for &Surreal {
    type Output = Surreal;

    fn neg(self) -> Surreal {
        self.scaled(&RBig::NEG_ONE)
    }
}

impl Sub for &Surreal {
    type Output = Surreal;

    fn sub(self, other: Self) -> Surreal {
        self.add(&other.neg())
    }
}

impl Score for Surreal {
    fn whole(n: i64) -> Self {
        RBig::from(n).into()
    }

    fn plus(&self, other: &Self) -> Self {
        self + other
    }

    fn times(&self, n: i64) -> Self {
        self.scaled(&n.into())
    }

    fn over(&self, n: i64) -> Self {
        self.scaled(&RBig::ONE.over(n))
    }
}
