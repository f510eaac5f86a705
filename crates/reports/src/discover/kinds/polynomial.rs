//! The lost heaps are the values of a polynomial, such as the squares or the triangular numbers.

use base::error::Result;
use base::limits::Limits;
use base::words::join;
use dashu_int::IBig;
use itertools::Itertools;

use crate::discover::law::{Law, linear_text, number_bits};
use crate::discover::sample::Split;

const HIGHEST_DEGREE: usize = 4;
/// How many of the first terms may be left to the exceptions.
const MOST_SKIPPED: usize = 2;

pub(super) fn fit(split: &Split, _: &Limits) -> Result<Vec<Law>> {
    let mut laws = Vec::new();
    for (listed, word) in [(true, "lost"), (false, "won")].into_iter().filter(|_| split.is_run_of_heaps()) {
        let cases = split.fitted.iter().filter(|case| case.is_lost() == listed);
        let terms = cases.map(|case| case.heaps[0] as i64).collect_vec();
        for terms in (0..=MOST_SKIPPED).filter_map(|skipped| terms.get(skipped..)) {
            let Some(differences) = leading_differences(terms) else { continue };
            let statement = format!(
                "the {word} heaps are exactly {}, …, the values of {} for k = 0, 1, 2, …",
                join(&terms[..4], ", "),
                formula(&differences)
            );
            let bits = 3.0 + differences.iter().map(|&difference| 1.0 + number_bits(difference)).sum::<f64>();
            laws.push(Law::fallible(statement, bits, move |heaps, limits| {
                Ok(Some(is_value(&differences, &heaps[0].clone().into(), limits)? == listed))
            }));
        }
    }
    Ok(laws)
}

/// The coefficients in Newton's form, for a degree of 2 or more. None is negative, so the values ascend for ever.
fn leading_differences(terms: &[i64]) -> Option<Vec<i64>> {
    let (mut row, mut leading) = (terms.to_vec(), Vec::new());
    while leading.len() <= HIGHEST_DEGREE && row.len() >= 2 && row[0] >= 0 {
        leading.push(row[0]);
        if row.iter().all_equal() {
            return (leading.len() > 2).then_some(leading);
        }
        row = row.iter().tuple_windows().map(|(a, b)| b - a).collect();
    }
    None
}

/// The polynomial in powers of k, over a common denominator.
fn formula(differences: &[i64]) -> String {
    let (mut powers, mut denominator) = (vec![0; differences.len()], 1);
    for (index, difference) in differences.iter().enumerate().rev() {
        // Horner's scheme: multiply by k - index, and add.
        for power in (0..powers.len()).rev() {
            powers[power] = power.checked_sub(1).map_or(0, |lower| powers[lower]) - index as i64 * powers[power];
        }
        powers[0] += difference * denominator;
        denominator *= index.max(1) as i64;
    }
    let divides_all = |factor: &i64| powers.iter().chain([&denominator]).all(|number| number % factor == 0);
    let common = (1..=denominator).rfind(divides_all).unwrap_or(1);
    let name = |power| if power < 2 { "k".repeat(power) } else { format!("k^{power}") };
    let top = linear_text(powers.iter().enumerate().rev().map(|(power, times)| (times / common, name(power))));
    if common == denominator { top } else { format!("({top})/{}", denominator / common) }
}

fn is_value(differences: &[i64], heap: &IBig, limits: &Limits) -> Result<bool> {
    let value = |k: &IBig| {
        let (mut binomial, mut sum) = (IBig::ONE, IBig::ZERO);
        for (index, &difference) in differences.iter().enumerate() {
            sum += &binomial * difference;
            binomial = binomial * (k - index) / (index + 1);
        }
        sum
    };
    let (mut low, mut high) = (IBig::ZERO, heap.clone());
    while low < high {
        limits.check()?;
        let middle: IBig = (&low + &high) / 2;
        if value(&middle) < *heap { low = middle + 1 } else { high = middle }
    }
    Ok(value(&low) == *heap)
}
