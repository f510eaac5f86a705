//! The mixture that makes the other player indifferent: a square linear system, solved exactly.

use base::error::Result;
use base::limits::Limits;
use dashu_base::{DivRem, RemEuclid, Sign};
use dashu_int::IBig;
use itertools::Itertools;

use super::Mix;
use super::tableau::Tableau;

const PRIME: u64 = (1 << 31) - 1;
/// Below this size elimination is as quick as lifting.
const LEAST_LIFTED: usize = 12;

/// The mixture of `size` strategies against which `size` replies all earn the same, if there is exactly one.
/// `payoff` takes a reply and a strategy, and is positive.
pub(super) fn equalising<'a>(
    size: usize,
    payoff: impl Fn(usize, usize) -> &'a IBig,
    limits: &Limits,
) -> Result<Option<Mix>> {
    limits.ensure_room::<[u64; 2]>(size * size)?;
    let words = |row| (0..size).map(|column| u64::try_from(payoff(row, column)).ok()).collect::<Option<Vec<_>>>();
    if size >= LEAST_LIFTED
        && let Some(matrix) = (0..size).map(words).collect::<Option<Vec<_>>>()
        && let Some(weights) = lifted(&matrix, limits)?
    {
        return Ok(Mix::of_weights(weights));
    }
    eliminated(size, payoff, limits)
}

pub(super) fn eliminated<'a>(
    size: usize,
    payoff: impl Fn(usize, usize) -> &'a IBig,
    limits: &Limits,
) -> Result<Option<Mix>> {
    let cell = |row, column| if column == 0 { IBig::ONE } else { -payoff(row, column - 1) };
    let mut tableau = Tableau::new(size..2 * size, 0..size, cell, limits)?;
    for row in 0..size {
        let Some(column) = tableau.columns().find(|&column| tableau.near(column)[row] != 0.0) else { return Ok(None) };
        tableau.pivot(row, column, limits)?;
        tableau.remove_column(column);
    }
    Ok(Mix::of_weights(tableau.values(0..size)))
}

/// A positive multiple of the solution of `matrix` y = 1, unless the matrix is singular modulo the prime.
///
/// This is Dixon's method. It finds y in base `PRIME` from the lowest digit up, in machine words, and has enough digits
/// when only one fraction within Hadamard's bound can have them.
pub(super) fn lifted(matrix: &[Vec<u64>], limits: &Limits) -> Result<Option<Vec<IBig>>> {
    let Some(inverse) = inverse(matrix, limits)? else { return Ok(None) };
    let row_bits = |row: &Vec<u64>| row.iter().map(|&cell| (cell as f64).powi(2)).sum::<f64>().log2() / 2.0;
    let bits = matrix.iter().map(row_bits).sum::<f64>() as usize + 2;
    let places = (2 * bits + 1) / 30 + 1;
    limits.ensure_room::<[u64; 2]>(places.saturating_mul(matrix.len()))?;

    let dot = |row: &[u64], by: &[u64]| row.iter().zip(by).map(|(&a, &b)| u128::from(a) * u128::from(b)).sum::<u128>();
    let mut rest = vec![1i128; matrix.len()];
    let mut digits = Vec::with_capacity(places);
    for _ in 0..places {
        limits.check()?;
        let residues = rest.iter().map(|rest| i128::rem_euclid(*rest, PRIME.into()) as u64).collect_vec();
        let digit = inverse.iter().map(|row| (dot(row, &residues) % u128::from(PRIME)) as u64).collect_vec();
        rest.iter_mut()
            .zip(matrix)
            .for_each(|(rest, row)| *rest = (*rest - dot(row, &digit) as i128) / i128::from(PRIME));
        digits.push(digit);
    }

    // Most of the denominator is found with the first unknown, and makes the others integers.
    let (modulus, bound) = (IBig::from(PRIME).pow(places), IBig::ONE << bits);
    let (mut denominator, mut weights) = (IBig::ONE, Vec::<IBig>::new());
    for unknown in 0..matrix.len() {
        limits.check()?;
        let residue = digits.iter().rev().fold(IBig::ZERO, |higher, digit| higher * PRIME + digit[unknown]);
        let (numerator, factor) = fraction((residue * &denominator).rem_euclid(&modulus).into(), &modulus, &bound);
        if !factor.is_one() {
            weights.iter_mut().chain([&mut denominator]).for_each(|earlier| *earlier *= &factor);
        }
        weights.push(numerator);
    }
    Ok(Some(weights))
}

/// The numerator and the positive denominator, both at most `bound` in size, of the fraction that has this residue.
fn fraction(residue: IBig, modulus: &IBig, bound: &IBig) -> (IBig, IBig) {
    let (mut earlier, mut later) = ((modulus.clone(), IBig::ZERO), (residue, IBig::ONE));
    while later.0 > *bound {
        let (quotient, remainder) = earlier.0.div_rem(&later.0);
        let next = (remainder, earlier.1 - quotient * &later.1);
        earlier = std::mem::replace(&mut later, next);
    }
    if later.1.sign() == Sign::Negative { (-later.0, -later.1) } else { later }
}

/// The inverse modulo the prime, by Gauss and Jordan.
fn inverse(matrix: &[Vec<u64>], limits: &Limits) -> Result<Option<Vec<Vec<u64>>>> {
    let size = matrix.len();
    let widened = |(at, row): (usize, &Vec<u64>)| {
        row.iter().map(|cell| cell % PRIME).chain((0..size).map(|column| u64::from(column == at))).collect_vec()
    };
    let mut rows = matrix.iter().enumerate().map(widened).collect_vec();
    for at in 0..size {
        limits.check()?;
        let Some(found) = (at..size).find(|&row| rows[row][at] != 0) else { return Ok(None) };
        rows.swap(at, found);
        let mut pivot = std::mem::take(&mut rows[at]);
        // Fermat's little theorem, by repeated squaring.
        let powers = std::iter::successors(Some(pivot[at]), |power| Some(power * power % PRIME));
        let used = powers.zip(0..31).filter(|(_, bit)| (PRIME - 2) >> bit & 1 == 1);
        let reciprocal = used.fold(1, |product, (power, _)| product * power % PRIME);
        pivot.iter_mut().for_each(|cell| *cell = *cell * reciprocal % PRIME);
        for row in rows.iter_mut().filter(|row| !row.is_empty()) {
            let share = PRIME - row[at];
            row[at..].iter_mut().zip(&pivot[at..]).for_each(|(cell, pivot)| *cell = (*cell + pivot * share) % PRIME);
        }
        rows[at] = pivot;
    }
    Ok(Some(rows.into_iter().map(|mut row| row.split_off(size)).collect()))
}
