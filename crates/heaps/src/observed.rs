//! A period that some values show, with no proof that it goes on.

use crate::sequence::Period;

/// How many times the later half of the values must hold the period.
const LEAST_REPEATS: usize = 4;
const LEAST_VALUES: usize = 32;

/// The least period, and its saltus, that holds through the later half of the values at least.
pub fn observed_period(values: &[u64]) -> Option<(Period, u64)> {
    let later = &values[values.len() / 2..];
    // Values climb by the same saltus in each period exactly when their differences repeat.
    let steps: Vec<u64> = later.windows(2).map(|pair| pair[1].wrapping_sub(pair[0])).collect();
    let period = steps.len() - longest_border(&steps);
    if values.len() < LEAST_VALUES || period * LEAST_REPEATS > steps.len() {
        return None;
    }
    let saltus = later[period].checked_sub(later[0])?;
    let breaks = |&heap: &usize| values[heap].checked_add(saltus) != Some(values[heap + period]);
    let preperiod = (0..values.len() / 2).rfind(breaks).map_or(0, |heap| heap + 1);
    Some((Period { preperiod, period }, saltus))
}

/// The least period that holds through the later half of the items at least, and at least twice there.
pub fn repeating_end<T: PartialEq>(items: &[T]) -> Option<Period> {
    let later = &items[items.len() / 2..];
    let period = Some(later.len() - longest_border(later)).filter(|&period| period > 0 && 2 * period <= later.len())?;
    let preperiod = (0..items.len() / 2).rfind(|&at| items[at] != items[at + period]).map_or(0, |at| at + 1);
    Some(Period { preperiod, period })
}

/// The length of the longest proper prefix that is also a suffix, as Knuth, Morris and Pratt find it.
fn longest_border<T: PartialEq>(items: &[T]) -> usize {
    let mut borders = vec![0; items.len()];
    for end in 1..items.len() {
        let mut border = borders[end - 1];
        while border > 0 && items[border] != items[end] {
            border = borders[border - 1];
        }
        borders[end] = border + usize::from(items[border] == items[end]);
    }
    borders.last().copied().unwrap_or(0)
}
