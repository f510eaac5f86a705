//! A real root of an irreducible polynomial, and the numbers that are polynomials in it.

use std::cmp::Ordering;

use base::error::Result;
use base::limits::Limits;
use dashu_base::BitTest;
use dashu_int::IBig;
use itertools::Itertools;

use super::{Range, Univariate, charge};

#[derive(Clone)]
pub(crate) struct RealRoot {
    pub polynomial: Univariate,
    /// Over 2 to the power `bits`, they enclose this root and no other. They are not used for a rational root.
    ends: Range,
    bits: usize,
    /// How many bits the next secant is expected to gain.
    stride: usize,
}

impl RealRoot {
    /// A root for numbers that are all constants.
    pub fn rational() -> Self {
        Self { polynomial: Univariate::new([IBig::ZERO, IBig::ONE]), ends: Range::only(IBig::ZERO), bits: 0, stride: 2 }
    }

    /// The positive roots of an irreducible polynomial, by bisection and Descartes' rule of signs.
    pub fn positive(polynomial: &Univariate, limits: &Limits) -> Result<Vec<Self>> {
        let (degree, coefficients) = (polynomial.degree(), polynomial.coefficients());
        let root = |ends, bits| Self { polynomial: polynomial.clone(), ends, bits, stride: 2 };
        if degree == 1 {
            let is_positive = coefficients[0].signum() == -coefficients[1].signum();
            return Ok(is_positive.then(|| root(Range::only(IBig::ZERO), 0)).into_iter().collect());
        }
        let reach = coefficients.iter().map(BitTest::bit_len).max().unwrap_or(0) - polynomial.leading().bit_len() + 2;
        // Each has the roots of one interval, moved to between 0 and 1.
        let first = coefficients.iter().enumerate().map(|(power, each)| each << (power * reach)).collect_vec();
        let (mut waiting, mut roots) = (vec![(first, IBig::ZERO, 0)], Vec::new());
        while let Some((moved, place, bits)) = waiting.pop() {
            charge(degree * degree, &moved[0], &IBig::ONE, limits)?;
            let unfolded = shifted(moved.iter().rev().cloned().collect());
            match unfolded.iter().filter(|each| !each.is_zero()).map(IBig::sign).dedup().count() {
                0 | 1 => {}
                2 => roots.push(root(Range { low: &place << reach, high: (place + IBig::ONE) << reach }, bits)),
                _ => {
                    let left = moved.iter().enumerate().map(|(power, each)| each << (degree - power)).collect_vec();
                    waiting.push((shifted(left.clone()), (&place << 1) + IBig::ONE, bits + 1));
                    waiting.push((left, place << 1, bits + 1));
                }
            }
        }
        Ok(roots)
    }

    /// The sign of a polynomial at this root.
    pub fn sign(&mut self, of: &Univariate, limits: &Limits) -> Result<Ordering> {
        let mut rest = [of.clone()];
        self.polynomial.reduce_together(&mut rest, limits)?;
        loop {
            // A remainder is 0 at the root only if it is 0, so this ends.
            match self.enclose(&rest)[0].sign() {
                Some(sign) => return Ok(sign),
                None => self.narrow(limits)?,
            }
        }
    }

    /// Bounds on some remainders at this root, all times one positive number.
    pub fn enclose(&self, remainders: &[Univariate]) -> Vec<Range> {
        remainders.iter().map(|each| each.within(&self.ends, self.bits, self.polynomial.degree() - 1)).collect()
    }

    /// Abbott's quadratic refinement: a secant where it proves right, and otherwise a bisection.
    pub fn narrow(&mut self, limits: &Limits) -> Result<()> {
        charge(5 * self.polynomial.degree().pow(2), &self.ends.high, &self.ends.high, limits)?;
        let (Range { low, high }, stride) = (&self.ends, self.stride);
        let (at_low, at_high) = (self.polynomial.at(low, self.bits), self.polynomial.at(high, self.bits));
        let is_below = |top: &IBig, bits| self.polynomial.at(top, bits).sign() == at_low.sign();
        let width = high - low;
        let guess = (low << stride) + &width * ((&at_low << stride) / (&at_low - at_high));
        let near = Range { low: (&guess - &width).max(low << stride), high: (&guess + &width).min(high << stride) };
        let bits = self.bits + stride;
        (self.ends, self.bits, self.stride) = if is_below(&near.low, bits) && !is_below(&near.high, bits) {
            (near, bits, 2 * stride)
        } else if is_below(&(low + high), self.bits + 1) {
            (Range { low: low + high, high: high << 1 }, self.bits + 1, (stride / 2).max(2))
        } else {
            (Range { low: low << 1, high: low + high }, self.bits + 1, (stride / 2).max(2))
        };
        Ok(())
    }
}

/// The coefficients of p(x + 1).
fn shifted(mut coefficients: Vec<IBig>) -> Vec<IBig> {
    for done in 1..coefficients.len() {
        for power in (done..coefficients.len()).rev() {
            coefficients[power - 1] = &coefficients[power - 1] + &coefficients[power];
        }
    }
    coefficients
}
