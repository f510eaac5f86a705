//! The parities of the heaps decide, and the lost words of parities are the solutions of linear equations over GF(2).

use base::error::Result;
use base::limits::Limits;
use base::words::{in_words, join};
use dashu_base::BitTest;
use itertools::Itertools;

use crate::discover::law::Law;
use crate::discover::sample::Split;

const MOST_WORDS_LISTED: usize = 8;

pub(super) fn fit(split: &Split, limits: &Limits) -> Result<Vec<Law>> {
    let Some(width) = split.width().filter(|width| (2..64).contains(width)) else { return Ok(Vec::new()) };
    let large = split.lost().filter(|heaps| heaps.iter().any(|&heap| heap > split.exception_bound()));
    let words = large.map(|heaps| word(heaps.iter().map(|heap| heap % 2 == 1))).unique().collect_vec();
    let Some(&origin) = words.first() else { return Ok(Vec::new()) };

    // An equation is a set of places whose sum is the same in every word. Each word that breaks some removes one.
    let mut equations = (0..width).map(|place| 1u64 << place).collect_vec();
    for word in &words {
        limits.check()?;
        let broken = |equation: &u64| is_odd(equation & (word ^ origin));
        if let Some(index) = equations.iter().position(broken) {
            let removed = equations.remove(index);
            equations.iter_mut().filter(|equation| broken(equation)).for_each(|equation| *equation ^= removed);
        }
    }
    if equations.is_empty() {
        return Ok(Vec::new());
    }

    let sum = |equation: u64| {
        let places = (0..width).filter(|place| equation >> place & 1 == 1).map(|place| format!("x{}", place + 1));
        format!("{} is {}", join(places, " + "), if is_odd(equation & origin) { "odd" } else { "even" })
    };
    let mut statement = format!(
        "if x1, x2, … are the heaps {}, a position is lost exactly when {}",
        if split.is_sorted() { "from the smallest up" } else { "as given" },
        in_words(&equations.iter().map(|&equation| sum(equation)).collect_vec())
    );
    let dimension = width - equations.len();
    if words.len() as u64 == 1 << dimension && words.len() <= MOST_WORDS_LISTED {
        let spelt = words.iter().map(|word| join((0..width).map(|place| word >> place & 1), "")).sorted().collect_vec();
        statement += &format!(" (the parity word{} {})", if dimension == 0 { "" } else { "s" }, in_words(&spelt));
    }
    let bits = 4.0 + (equations.len() * (dimension + 1)) as f64;
    Ok(vec![Law::new(statement, bits, move |heaps| {
        let change = origin ^ word(heaps.iter().map(|heap| heap.bit(0)));
        equations.iter().all(|equation| !is_odd(equation & change))
    })])
}

fn word(parities: impl Iterator<Item = bool>) -> u64 {
    parities.enumerate().map(|(place, odd)| u64::from(odd) << place).sum()
}

fn is_odd(places: u64) -> bool {
    places.count_ones() % 2 == 1
}
