//! The lost heaps follow a linear recurrence that grows exponentially, perhaps after a late start.

use std::collections::VecDeque;
use std::fmt;

use base::error::Result;
use base::limits::Limits;
use base::words::join;
use dashu_int::IBig;
use itertools::{Itertools, iproduct};

use crate::discover::law::{Law, linear_text, number_bits};
use crate::discover::sample::Split;

const LONGEST_LAG: usize = 64;
/// More terms than a recurrence within these lags has below the largest heap.
const MOST_TERMS: usize = 1000;
const CANDIDATES: usize = 8;

/// After the seeds, each term is the constant plus multiples of earlier terms.
pub(super) struct Recurrence {
    seeds: Vec<i64>,
    /// How far back, and the coefficient.
    lags: Vec<(usize, i64)>,
    constant: i64,
}

impl Recurrence {
    /// The simplest recurrences for an ascending sequence.
    pub fn fit(terms: &[i64], limits: &Limits) -> Result<Vec<Self>> {
        if terms.len() > MOST_TERMS {
            return Ok(Vec::new());
        }
        let one = iproduct!(1..=8, 2..=16).map(|lag| vec![lag]);
        let two = iproduct!(1..=4, 2..=LONGEST_LAG, 0..=6, [-2, -1, 1, 2, 3]);
        let two = two.filter(|(near, far, ..)| near < far).map(|(near, far, a, b)| vec![(near, a), (far, b)]);
        let three = iproduct!(1..=3, -1..=2, -1..=2).map(|(a, b, c)| vec![(1, a), (2, b), (3, c)]);
        let mut found = Vec::new();
        for mut lags in one.chain(two).chain(three) {
            limits.check()?;
            lags.retain(|&(_, coefficient)| coefficient != 0);
            // Slower growth is a period or a polynomial, and its terms are too many to step through.
            if lags[0].1 > 0 && lags.iter().map(|(_, coefficient)| coefficient).sum::<i64>() >= 2
                || lags[..] == [(1, 3), (2, -1)]
            {
                found.extend(Self::ending(terms, lags));
            }
        }
        Ok(found.into_iter().k_smallest_by(CANDIDATES, |a, b| a.bits().total_cmp(&b.bits())).collect())
    }

    /// The recurrence with these lags that the last terms follow, taken as far back as it holds.
    fn ending(terms: &[i64], lags: Vec<(usize, i64)>) -> Option<Self> {
        let order = lags.last()?.0;
        let rest = |at: usize| terms[at] - lags.iter().map(|&(lag, times)| times * terms[at - lag]).sum::<i64>();
        let constant = rest((order..terms.len()).next_back()?);
        let start = (order..terms.len()).rfind(|&at| rest(at) != constant).map_or(order, |at| at + 1);
        // One term goes to fix the constant, and another has to bear it out.
        (terms.len() - start >= 2).then(|| Self { seeds: terms[..start].to_vec(), lags, constant })
    }

    pub fn bits(&self) -> f64 {
        let gaps = [0].iter().chain(&self.seeds).tuple_windows().map(|(a, b)| 0.5 + number_bits(b - a));
        let lags = self.lags.iter().map(|&(lag, times)| number_bits(lag - 1) + number_bits(times));
        gaps.chain(lags).sum::<f64>() + 2.0 * number_bits(self.constant)
    }

    /// Visits the terms up to `limit`. False if they stop ascending first, when the recurrence means nothing.
    pub fn each_term(&self, limit: &IBig, limits: &Limits, mut visit: impl FnMut(&IBig) -> Result<()>) -> Result<bool> {
        let (mut recent, mut seeds) = (VecDeque::<IBig>::new(), self.seeds.iter());
        loop {
            limits.check()?;
            let term = match seeds.next() {
                Some(&seed) => IBig::from(seed),
                None => self.lags.iter().map(|&(lag, times)| &recent[lag - 1] * times).sum::<IBig>() + self.constant,
            };
            if term > *limit || recent.front().is_some_and(|last| term <= *last) {
                return Ok(term > *limit);
            }
            visit(&term)?;
            recent.push_front(term);
            recent.truncate(LONGEST_LAG);
        }
    }
}

impl fmt::Display for Recurrence {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let terms = self.lags.iter().map(|&(lag, times)| (times, format!("a(k - {lag})")));
        let next = linear_text(terms.chain([(self.constant, String::new())]));
        write!(f, "the sequence that begins {} and goes on by a(k) = {next}", join(&self.seeds, ", "))
    }
}

pub(super) fn fit(split: &Split, limits: &Limits) -> Result<Vec<Law>> {
    let mut laws = Vec::new();
    for (listed, word) in [(true, "lost"), (false, "won")].into_iter().filter(|_| split.is_run_of_heaps()) {
        let terms = split.fitted.iter().filter(|case| case.is_lost() == listed).map(|case| case.heaps[0] as i64);
        for recurrence in Recurrence::fit(&terms.collect_vec(), limits)? {
            let statement = format!("the {word} heaps are exactly the terms of {recurrence}");
            laws.push(Law::fallible(statement, 2.0 + recurrence.bits(), move |heaps, limits| {
                let (heap, mut is_term) = (IBig::from(heaps[0].clone()), false);
                let ascends = recurrence.each_term(&heap, limits, |term| {
                    is_term = *term == heap;
                    Ok(())
                })?;
                Ok(ascends.then_some(is_term == listed))
            }));
        }
    }
    Ok(laws)
}
