//! Exact algebra over the integers: the positive solutions of polynomial equations, as real algebraic numbers.

mod factor;
mod groebner;
mod multivariate;
mod range;
mod real;
mod solve;
#[cfg(test)]
mod tests;
mod univariate;

use base::error::Result;
use base::limits::Limits;
use dashu_base::{BitTest, Gcd, UnsignedAbs};
use dashu_int::{IBig, UBig};

pub(crate) use groebner::Ideal;
pub(crate) use multivariate::{MOST_VARIABLES, Monomial, Polynomial};
pub(crate) use range::Range;
pub(crate) use real::RealRoot;
pub(crate) use solve::solutions;
pub(crate) use univariate::Univariate;

/// The greatest common divisor, or 1 if all are 0.
pub(crate) fn content<'a>(numbers: impl IntoIterator<Item = &'a IBig>) -> IBig {
    let mut common = UBig::ZERO;
    for number in numbers.into_iter().filter(|number| !number.is_zero()) {
        common = common.gcd(number.unsigned_abs());
        if common.is_one() {
            break;
        }
    }
    common.max(UBig::ONE).into()
}

pub(crate) fn make_primitive(numbers: &mut [IBig]) {
    let common = content(&*numbers);
    if !common.is_one() {
        numbers.iter_mut().for_each(|number| *number /= &common);
    }
}

/// Makes `row[at]` 0 with a multiple of `pivot`. The row itself is multiplied only by a positive number.
pub(crate) fn eliminate(row: &mut [IBig], pivot: &[IBig], at: usize, limits: &Limits) -> Result<()> {
    if !row[at].is_zero() {
        charge(row.len(), &row[at], &pivot[at], limits)?;
        let common = content([&row[at], &pivot[at]]) * pivot[at].signum();
        let (keep, take) = (&pivot[at] / &common, &row[at] / &common);
        row.iter_mut().zip(pivot).for_each(|(cell, pivot)| *cell = &*cell * &keep - pivot * &take);
        make_primitive(row);
    }
    Ok(())
}

/// Counts so many products of numbers like these against the budget, at a step for each small one.
pub(crate) fn charge(products: usize, first: &IBig, second: &IBig, limits: &Limits) -> Result<()> {
    let [first, second] = [first, second].map(|number| number.bit_len() as u64 / 64);
    limits.spend(products as u64 * (1 + (first + second) / 2 + first * second / 16))
}
