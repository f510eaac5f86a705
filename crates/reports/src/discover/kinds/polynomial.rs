//! The lost heaps are the values of a polynomial, such as the squares; or the lost pairs are those of a few pairs of them.

use base::error::Result;
use base::limits::Limits;
use base::words::{in_words, join};
use dashu_int::IBig;
use itertools::{Itertools, iproduct};

use crate::discover::law::{Law, linear_text, number_bits};
use crate::discover::sample::Split;

const HIGHEST_DEGREE: usize = 4;
/// How many of the first terms may be left to the exceptions.
const MOST_SKIPPED: usize = 2;
const MOST_FAMILIES: usize = 4;

pub(super) fn fit(split: &Split, _: &Limits) -> Result<Vec<Law>> {
    let mut laws = Vec::new();
    for (listed, word) in [(true, "lost"), (false, "won")].into_iter().filter(|_| split.is_run_of_heaps()) {
        let cases = split.fitted.iter().filter(|case| case.is_lost() == listed);
        let terms = cases.map(|case| case.heaps[0] as i64).collect_vec();
        for terms in (0..=MOST_SKIPPED).filter_map(|skipped| terms.get(skipped..)) {
            let Some(differences) = differences(terms).filter(|differences| differences.len() > 2) else { continue };
            let statement = format!(
                "the {word} heaps are exactly {}, …, the values of {} for k = 0, 1, 2, …",
                join(&terms[..4], ", "),
                formula(&differences)
            );
            let bits = 3.0 + differences.iter().map(|&difference| 1.0 + number_bits(difference)).sum::<f64>();
            laws.push(Law::fallible(statement, bits, move |heaps, limits| {
                let heap = heaps[0].clone().into();
                Ok(Some((value(&differences, &first_reaching(&differences, &heap, limits)?) == heap) == listed))
            }));
        }
    }
    if split.width() == Some(2) {
        let pairs = split.lost().map(|pair| [pair[0] as i64, pair[1] as i64]).collect_vec();
        let ways = iproduct!(1..=MOST_FAMILIES, 0..=MOST_SKIPPED);
        laws.extend(ways.filter_map(|(families, skipped)| of_pairs(pairs.get(skipped..)?, families)));
    }
    Ok(laws)
}

/// The pairs take turns among so many families.
fn of_pairs(pairs: &[[i64; 2]], families: usize) -> Option<Law> {
    let side = |first: usize, side: usize| {
        differences(&pairs.iter().skip(first).step_by(families).map(|pair| pair[side]).collect_vec())
    };
    let all: Vec<[Vec<i64>; 2]> =
        (0..families).map(|first| Some([side(first, 0)?, side(first, 1)?])).collect::<Option<_>>()?;
    if all.iter().flatten().all(|differences| differences.len() <= 2)
        || all.iter().any(|pair| pair.iter().all(|side| side.len() < 2))
    {
        return None;
    }
    let spelt = all.iter().map(|[a, b]| format!("({}, {})", formula(a), formula(b))).collect_vec();
    let statement = format!("the lost pairs are exactly {} for k = 0, 1, 2, …", in_words(&spelt));
    let bits = 4.0 + all.iter().flatten().flatten().map(|&difference| 1.0 + number_bits(difference)).sum::<f64>();
    Some(Law::fallible(statement, bits, move |pair, limits| {
        for family in &all {
            let total = family[0]
                .iter()
                .zip_longest(&family[1])
                .map(|both| both.map_any(|&a| a, |&b| b).reduce(|a, b| a + b))
                .collect_vec();
            let first = first_reaching(&total, &(&pair[0] + &pair[1]).into(), limits)?;
            if (0..2).all(|side| value(&family[side], &first) == pair[side].clone().into()) {
                return Ok(Some(true));
            }
        }
        Ok(Some(false))
    }))
}

/// The coefficients in Newton's form. None is negative, so the values ascend for ever.
fn differences(terms: &[i64]) -> Option<Vec<i64>> {
    let (mut row, mut leading) = (terms.to_vec(), Vec::new());
    while leading.len() <= HIGHEST_DEGREE && row.len() >= 2 && row[0] >= 0 {
        leading.push(row[0]);
        if row.iter().all_equal() {
            return Some(leading);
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

fn value(differences: &[i64], k: &IBig) -> IBig {
    let (mut binomial, mut sum) = (IBig::ONE, IBig::ZERO);
    for (index, &difference) in differences.iter().enumerate() {
        sum += &binomial * difference;
        binomial = binomial * (k - index) / (index + 1);
    }
    sum
}

/// The least k at which a polynomial that ascends is at least `target`.
fn first_reaching(differences: &[i64], target: &IBig, limits: &Limits) -> Result<IBig> {
    let (mut low, mut high) = (IBig::ZERO, target.clone());
    while low < high {
        limits.check()?;
        let middle: IBig = (&low + &high) / 2;
        if value(differences, &middle) < *target { low = middle + 1 } else { high = middle }
    }
    Ok(low)
}
