//! Polynomials in one variable, with whole coefficients.

use base::error::Result;
use base::limits::Limits;
use dashu_base::{Abs, DivRem};
use dashu_int::IBig;
use itertools::Itertools;

use super::{Range, charge, content, factor, make_primitive};

/// The coefficients from the constant up. The last is not 0.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Univariate(Vec<IBig>);

impl Univariate {
    pub fn new(coefficients: impl IntoIterator<Item = IBig>) -> Self {
        let mut coefficients = coefficients.into_iter().collect_vec();
        while coefficients.pop_if(|last| last.is_zero()).is_some() {}
        Self(coefficients)
    }

    pub fn coefficients(&self) -> &[IBig] {
        &self.0
    }

    pub fn coefficient(&self, power: usize) -> &IBig {
        const ZERO: &IBig = &IBig::ZERO;
        self.0.get(power).unwrap_or(ZERO)
    }

    pub fn is_zero(&self) -> bool {
        self.0.is_empty()
    }

    pub fn degree(&self) -> usize {
        self.0.len().saturating_sub(1)
    }

    pub fn leading(&self) -> &IBig {
        self.coefficient(self.degree())
    }

    pub fn map(&self, change: impl FnMut(&IBig) -> IBig) -> Self {
        Self::new(self.0.iter().map(change))
    }

    pub fn plus(&self, other: &Self) -> Self {
        Self::new((0..self.0.len().max(other.0.len())).map(|power| self.coefficient(power) + other.coefficient(power)))
    }

    pub fn minus(&self, other: &Self) -> Self {
        self.plus(&other.map(|coefficient| -coefficient))
    }

    pub fn times(&self, other: &Self) -> Self {
        let mut product = vec![IBig::ZERO; self.0.len() + other.0.len()];
        for (power, mine) in self.0.iter().enumerate() {
            product[power..].iter_mut().zip(&other.0).for_each(|(sum, theirs)| *sum += mine * theirs);
        }
        Self::new(product)
    }

    pub fn derivative(&self) -> Self {
        Self::new(self.0.iter().enumerate().skip(1).map(|(power, coefficient)| coefficient * power))
    }

    /// The multiple with the least whole coefficients, of which the leading one is positive.
    pub fn primitive(mut self) -> Self {
        make_primitive(&mut self.0);
        if *self.leading() < IBig::ZERO { self.map(|coefficient| -coefficient) } else { self }
    }

    /// The quotient, if it is exact and has whole coefficients.
    pub fn divided(&self, divisor: &Self) -> Option<Self> {
        let mut rest = self.0.clone();
        let mut quotient = vec![IBig::ZERO; self.0.len().checked_sub(divisor.degree())?];
        for (power, share) in quotient.iter_mut().enumerate().rev() {
            let (whole, left) = (&rest[power + divisor.degree()]).div_rem(divisor.leading());
            *share = left.is_zero().then_some(whole)?;
            rest[power..].iter_mut().zip(&divisor.0).for_each(|(rest, each)| *rest -= each * &*share);
        }
        rest.iter().all(IBig::is_zero).then(|| Self::new(quotient))
    }

    /// Replaces each by its remainder, all times one positive number.
    pub fn reduce_together(&self, all: &mut [Self], limits: &Limits) -> Result<()> {
        let scale = self.leading().clone().abs();
        for power in (self.degree()..all.iter().map(|each| each.0.len()).max().unwrap_or(0)).rev() {
            for each in all.iter_mut() {
                charge(2 * each.0.len(), each.leading(), &scale, limits)?;
                let share = each.coefficient(power) * self.leading().signum();
                *each = each.map(|coefficient| coefficient * &scale);
                if !share.is_zero() {
                    each.0[power - self.degree()..].iter_mut().zip(&self.0).for_each(|(cell, by)| *cell -= by * &share);
                }
            }
        }
        let common = content(all.iter().flat_map(|each| &each.0));
        all.iter_mut().for_each(|each| *each = each.map(|coefficient| coefficient / &common));
        Ok(())
    }

    /// The primitive polynomial that has each root once.
    pub fn square_free(&self, limits: &Limits) -> Result<Self> {
        let whole = self.clone().primitive();
        if factor::good_primes(&whole, 20).next().is_some() {
            return Ok(whole);
        }
        let (mut common, mut rest) = (whole.clone(), whole.derivative());
        while !rest.is_zero() {
            rest.reduce_together(std::slice::from_mut(&mut common), limits)?;
            std::mem::swap(&mut common, &mut rest);
        }
        Ok(whole.divided(&common.primitive()).expect("a primitive factor leaves whole coefficients"))
    }

    /// The value at `top / 2^bits`, times `2^(bits × degree)`.
    pub fn at(&self, top: &IBig, bits: usize) -> IBig {
        self.0.iter().rev().enumerate().fold(IBig::ZERO, |sum, (at, each)| sum * top + (each << (bits * at)))
    }

    /// The same for an interval, and for a degree that may be higher than its own.
    pub fn within(&self, tops: &Range, bits: usize, degree: usize) -> Range {
        let term = |at: usize| Range::only(self.coefficient(degree - at) << (bits * at));
        (0..=degree).fold(Range::only(IBig::ZERO), |sum, at| sum.times(tops).plus(term(at)))
    }

    /// The minimal polynomial of `above / below` at a root of this one, which is irreducible and of a higher degree.
    ///
    /// It is the square-free part of the resultant of this and `above - x × below`, which is interpolated.
    pub fn minimal_polynomial(&self, above: &Self, below: &Self, limits: &Limits) -> Result<Self> {
        let degree = self.degree();
        let resultant = |x: usize| determinant(self.bezoutian(&above.minus(&below.map(|each| each * x))), limits);
        let mut differences: Vec<_> = (0..=degree).map(resultant).try_collect()?;
        make_primitive(&mut differences);
        for order in 1..=degree {
            (order..=degree).rev().for_each(|at| differences[at] = &differences[at] - &differences[at - 1]);
        }
        // Newton's form, times the factorial of the degree.
        let (mut sum, mut scale) = (Self::default(), IBig::ONE);
        for (order, difference) in differences.iter().enumerate().rev() {
            sum = sum.times(&Self::new([-IBig::from(order), IBig::ONE])).plus(&Self::new([difference * &scale]));
            scale *= order;
        }
        sum.square_free(limits)
    }

    /// Bézout's matrix, whose determinant is the resultant times a power of the leading coefficient.
    fn bezoutian(&self, other: &Self) -> Vec<Vec<IBig>> {
        let cell = |row: usize, column: usize| {
            let term = |(low, high)| {
                self.coefficient(high) * other.coefficient(low) - self.coefficient(low) * other.coefficient(high)
            };
            (0..=row.min(column)).map(|low| term((low, row + column + 1 - low))).sum()
        };
        (0..self.degree()).map(|row| (0..self.degree()).map(|column| cell(row, column)).collect()).collect()
    }
}

/// By Bareiss's elimination.
fn determinant(mut rows: Vec<Vec<IBig>>, limits: &Limits) -> Result<IBig> {
    let (mut divisor, mut sign) = (IBig::ONE, IBig::ONE);
    for at in 0..rows.len() {
        let Some(found) = (at..rows.len()).find(|&row| !rows[row][at].is_zero()) else { return Ok(IBig::ZERO) };
        if found != at {
            rows.swap(at, found);
            sign = -sign;
        }
        let pivot = std::mem::take(&mut rows[at]);
        for row in &mut rows[at + 1..] {
            charge(3 * (row.len() - at), &pivot[at], &pivot[at], limits)?;
            for column in at + 1..row.len() {
                row[column] = (&row[column] * &pivot[at] - &row[at] * &pivot[column]) / &divisor;
            }
        }
        divisor = pivot[at].clone();
    }
    Ok(divisor * sign)
}
