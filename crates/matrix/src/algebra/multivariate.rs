//! Polynomials in several variables, with whole coefficients.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use base::error::Result;
use base::limits::Limits;
use dashu_base::Sign;
use dashu_int::IBig;
use dashu_ratio::RBig;
use itertools::{EitherOrBoth, Itertools};

use super::{charge, content};

pub(crate) const MOST_VARIABLES: usize = 16;
/// The top bit of each exponent's byte, which stays clear.
const GUARDS: u128 = u128::from_le_bytes([128; MOST_VARIABLES]);

/// Ordered by degree, and then in reverse lexicographic order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Monomial {
    pub degree: u32,
    exponents: Reverse<u128>,
}

impl Monomial {
    pub const ONE: Self = Self { degree: 0, exponents: Reverse(0) };

    pub fn variable(number: usize) -> Self {
        Self { degree: 1, exponents: Reverse(1 << (8 * number)) }
    }

    pub fn times(self, other: Self) -> Self {
        Self { degree: self.degree + other.degree, exponents: Reverse(self.exponents.0 + other.exponents.0) }
    }

    pub fn over(self, other: Self) -> Self {
        Self { degree: self.degree - other.degree, exponents: Reverse(self.exponents.0 - other.exponents.0) }
    }

    pub fn divides(self, other: Self) -> bool {
        ((other.exponents.0 | GUARDS) - self.exponents.0) & GUARDS == GUARDS
    }

    pub fn gcd(self, other: Self) -> Self {
        let [mine, theirs] = [self, other].map(|each| each.exponents.0.to_le_bytes());
        let least: [u8; MOST_VARIABLES] = std::array::from_fn(|at| mine[at].min(theirs[at]));
        Self { degree: least.iter().map(|&each| u32::from(each)).sum(), exponents: Reverse(u128::from_le_bytes(least)) }
    }

    pub fn lcm(self, other: Self) -> Self {
        self.times(other.over(self.gcd(other)))
    }

    /// A bit for each variable in it.
    pub fn variables(self) -> u32 {
        self.exponents.0.to_le_bytes().iter().positions(|&exponent| exponent > 0).map(|at| 1 << at).sum()
    }
}

/// The terms, from the greatest down.
#[derive(Clone, Debug, Default)]
pub(crate) struct Polynomial(pub(super) Vec<(Monomial, IBig)>);

impl Polynomial {
    pub fn new(terms: impl IntoIterator<Item = (Monomial, IBig)>) -> Self {
        let mut sums = BTreeMap::<Monomial, IBig>::new();
        terms.into_iter().for_each(|(monomial, coefficient)| *sums.entry(monomial).or_default() += coefficient);
        Self(sums.into_iter().rev().filter(|term| !term.1.is_zero()).collect())
    }

    pub fn is_zero(&self) -> bool {
        self.0.is_empty()
    }

    pub(super) fn leading(&self) -> Monomial {
        self.0[0].0
    }

    /// The sign of all its coefficients, and so its sign wherever the variables are positive.
    pub fn sign(&self) -> Option<Sign> {
        self.0.iter().map(|term| term.1.sign()).all_equal_value().ok()
    }

    pub(super) fn times(&self, other: &Self) -> Self {
        Self::new(self.0.iter().cartesian_product(&other.0).map(|(a, b)| (a.0.times(b.0), &a.1 * &b.1)))
    }

    pub(super) fn shifted(&self, change: impl Fn(Monomial) -> Monomial) -> Self {
        Self(self.0.iter().map(|(monomial, coefficient)| (change(*monomial), coefficient.clone())).collect())
    }

    /// Cancels a term with a multiple of `by`, and returns the positive number that this one was multiplied by.
    pub(super) fn cancel(&mut self, term: usize, by: &Self, limits: &Limits) -> Result<IBig> {
        let ((monomial, mine), (leading, theirs)) = (&self.0[term], &by.0[0]);
        let (shift, common) = (monomial.over(*leading), content([mine, theirs]) * theirs.signum());
        let (keep, take) = (theirs / &common, mine / &common);
        charge(self.0.len() + by.0.len() + 8, mine, theirs, limits)?;
        let terms = std::mem::take(&mut self.0).into_iter().merge_join_by(&by.0, |a, b| b.0.times(shift).cmp(&a.0));
        let terms = terms.map(|terms| match terms {
            EitherOrBoth::Left(a) if keep.is_one() => a,
            EitherOrBoth::Left(a) => (a.0, a.1 * &keep),
            EitherOrBoth::Right(b) => (b.0.times(shift), -(&b.1 * &take)),
            EitherOrBoth::Both(a, b) => (a.0, a.1 * &keep - &b.1 * &take),
        });
        self.0 = terms.filter(|term| !term.1.is_zero()).collect();
        Ok(keep)
    }

    /// Takes the remainder from the term `first` on, and returns the positive number that it was multiplied by.
    pub(super) fn reduce<'a>(
        &mut self,
        first: usize,
        divisors: impl Iterator<Item = &'a Self> + Clone,
        limits: &Limits,
    ) -> Result<RBig> {
        let (mut at, mut scale) = (first, IBig::ONE);
        while let Some(&(monomial, _)) = self.0.get(at) {
            match divisors.clone().filter(|by| by.leading().divides(monomial)).min_by_key(|by| by.0.len()) {
                Some(by) => scale *= self.cancel(at, by, limits)?,
                None => at += 1,
            }
        }
        let common = content(self.0.iter().map(|term| &term.1));
        self.0.iter_mut().for_each(|term| term.1 /= &common);
        Ok(RBig::from_parts_signed(scale, common))
    }
}
