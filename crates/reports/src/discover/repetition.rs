//! Sequences that repeat from some point on.

use base::overlaps::overlaps;
use dashu_int::UBig;
use itertools::Itertools;

/// How many ways to continue one sequence are put to the test.
const CANDIDATES: usize = 24;

/// The values at `first`, `first + 1`, …, of which the last `period` repeat for ever.
#[derive(Clone)]
pub(super) struct Repeating<T> {
    pub first: u64,
    pub values: Vec<T>,
    pub period: usize,
}

impl<T: Clone + Eq> Repeating<T> {
    /// The shortest descriptions that agree with `values` and have begun to repeat in them.
    pub fn fit(first: u64, values: &[T]) -> Vec<Self> {
        let overlaps = overlaps(values);
        let mut periods: Vec<usize> = Vec::new();
        let longest_first = (1..values.len()).filter(|&shift| overlaps[shift] > 0);
        for shift in longest_first.sorted_by_key(|&shift| std::cmp::Reverse(overlaps[shift])) {
            let is_multiple = |&period: &usize| shift % period == 0 && shift <= overlaps[period] + period;
            if periods.len() < CANDIDATES && !periods.iter().any(is_multiple) {
                periods.push(shift);
            }
        }
        let cut = |period: usize| Self { first, values: values[..values.len() - overlaps[period]].to_vec(), period };
        periods.into_iter().map(cut).collect()
    }

    /// How many values come before the period.
    pub fn lead(&self) -> usize {
        self.values.len() - self.period
    }

    /// Where the period begins.
    pub fn start(&self) -> u64 {
        self.first + self.lead() as u64
    }

    pub fn cycle(&self) -> &[T] {
        &self.values[self.lead()..]
    }

    pub fn get(&self, at: &UBig) -> Option<&T> {
        match u64::try_from(at) {
            Ok(at) if at < self.start() => self.values.get(at.checked_sub(self.first)? as usize),
            _ => Some(&self.cycle()[(at - self.start()) % self.period]),
        }
    }

    /// The places and values that differ from the period continued backwards.
    pub fn exceptions(&self) -> impl Iterator<Item = (u64, &T)> {
        let backwards = self.cycle().iter().rev().cycle();
        let lead = self.values[..self.lead()].iter().enumerate().rev().zip(backwards);
        let differing = lead.filter(|((_, value), usual)| value != usual);
        differing.map(|((index, value), _)| (self.first + index as u64, value)).collect_vec().into_iter().rev()
    }

    /// The places of the exceptions.
    pub fn irregular(&self) -> Vec<u64> {
        self.exceptions().map(|(place, _)| place).collect()
    }
}
