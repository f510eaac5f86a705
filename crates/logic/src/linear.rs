//! Variables, and sums of their multiples.

use std::collections::BTreeMap;
use std::ops::{Add, Mul, Neg, Sub};

use dashu_int::IBig;

pub const MOST_HEAPS: usize = 12;

/// A whole number from 0. The heaps come first, each beside the same heap after a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Var(u32);

impl Var {
    /// For a use that nothing else sees.
    pub const SPARE: Self = Self(u32::MAX);

    pub fn heap(index: usize) -> Self {
        Self(2 * index as u32)
    }

    pub fn after(index: usize) -> Self {
        Self(2 * index as u32 + 1)
    }

    pub fn number(self) -> u32 {
        self.0
    }
}

/// Gives out variables that are no heaps.
#[derive(Clone, Default)]
pub struct Vars(u32);

impl Vars {
    pub fn fresh(&mut self) -> Var {
        self.0 += 1;
        Var(2 * MOST_HEAPS as u32 + self.0)
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Linear {
    /// No coefficient is 0.
    pub terms: BTreeMap<Var, IBig>,
    pub constant: IBig,
}

impl Linear {
    pub fn number(constant: impl Into<IBig>) -> Self {
        Self { terms: BTreeMap::new(), constant: constant.into() }
    }

    /// Each of so many heaps.
    pub fn heaps(count: usize) -> Vec<Self> {
        (0..count).map(|index| Var::heap(index).into()).collect()
    }

    pub fn afters(count: usize) -> Vec<Self> {
        (0..count).map(|index| Var::after(index).into()).collect()
    }

    pub fn weighted(weights: &[i64], items: &[Self]) -> Self {
        weights.iter().zip(items).fold(Self::default(), |sum, (&weight, item)| sum + item.clone() * weight)
    }

    pub fn as_constant(&self) -> Option<&IBig> {
        self.terms.is_empty().then_some(&self.constant)
    }

    pub fn as_var(&self) -> Option<Var> {
        self.terms.keys().next().copied().filter(|&var| *self == var.into())
    }

    /// Whether its form shows that it is never negative.
    pub fn is_natural(&self) -> bool {
        self.terms.values().chain([&self.constant]).all(|number| *number >= IBig::ZERO)
    }

    pub fn with(&self, var: Var, value: &Self) -> Self {
        let mut rest = self.clone();
        match rest.terms.remove(&var) {
            Some(times) => rest + value.clone() * times,
            None => rest,
        }
    }
}

impl From<Var> for Linear {
    fn from(var: Var) -> Self {
        Self { terms: [(var, IBig::ONE)].into(), constant: IBig::ZERO }
    }
}

impl From<i64> for Linear {
    fn from(number: i64) -> Self {
        Self::number(number)
    }
}

impl From<&Linear> for Linear {
    fn from(linear: &Linear) -> Self {
        linear.clone()
    }
}

impl<T: Into<Linear>> Add<T> for Linear {
    type Output = Self;

    fn add(mut self, other: T) -> Self {
        let other = other.into();
        other.terms.into_iter().for_each(|(var, times)| *self.terms.entry(var).or_default() += times);
        self.terms.retain(|_, times| !times.is_zero());
        self.constant += other.constant;
        self
    }
}

impl<T: Into<Linear>> Sub<T> for Linear {
    type Output = Self;

    fn sub(self, other: T) -> Self {
        self.add(other.into().neg())
    }
}

impl<T: Into<IBig>> Mul<T> for Linear {
    type Output = Self;

    fn mul(mut self, factor: T) -> Self {
        let factor = factor.into();
        self.terms.values_mut().chain([&mut self.constant]).for_each(|number| *number *= &factor);
        self.terms.retain(|_, times| !times.is_zero());
        self
    }
}

impl Neg for Linear {
    type Output = Self;

    fn neg(self) -> Self {
        self * -1
    }
}
