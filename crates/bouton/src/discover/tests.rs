//! Laws are recovered from outcomes made here, and none is found in noise.

use dashu_int::UBig;
use itertools::Itertools;

use super::conjectures;
use super::sample::{Case, Order, Sample};
use crate::limits::Limits;

fn multisets(width: usize, largest: u64) -> impl Iterator<Item = Vec<u64>> {
    (0..=largest).combinations_with_replacement(width)
}

fn sample(width: usize, largest: u64, mut lost: impl FnMut(&[u64]) -> bool) -> Sample {
    let cases = multisets(width, largest).map(|heaps| Case { lost: lost(&heaps), heaps: heaps.into() });
    Sample::new(cases.collect(), Order::Irrelevant)
}

/// The first law found up to `small` is of this kind, and right up to `large` with the heaps in another order.
fn recovers(kind: &str, width: usize, [small, large]: [u64; 2], lost: impl Fn(&[u64]) -> bool) {
    let limits = Limits::default();
    let found = conjectures(&sample(width, small, &lost), &limits).unwrap();
    let best = found.first().unwrap_or_else(|| panic!("no {kind} law"));
    assert_eq!(best.kind, kind, "{}", best.sentence());
    for heaps in multisets(width, large) {
        let reversed = heaps.iter().rev().map(|&heap| UBig::from(heap)).collect();
        assert_eq!(best.verdict(reversed, &limits).unwrap(), Ok(lost(&heaps)), "{heaps:?}: {}", best.sentence());
    }
}

#[test]
fn random_outcomes_have_no_law() {
    let mut random = fastrand::Rng::with_seed(1);
    for (width, largest) in [(1, 60), (1, 200), (2, 14), (3, 7), (5, 4)] {
        for one_in in [2, 2, 3, 5, 8] {
            let found = conjectures(&sample(width, largest, |_| random.u8(..one_in) == 0), &Limits::default()).unwrap();
            assert_eq!(found.first().map(|law| law.sentence()), None);
        }
    }
}

#[test]
fn random_late_periods_are_continued() {
    let mut random = fastrand::Rng::with_seed(2);
    for _ in 0..10 {
        let lead = (0..random.usize(..15)).map(|_| random.bool()).collect_vec();
        let cycle = (0..random.usize(..15)).map(|_| random.bool()).chain([true, false]).collect_vec();
        let lost = |heap: &[u64]| *lead.get(heap[0] as usize).unwrap_or(&cycle[heap[0] as usize % cycle.len()]);
        recovers("periodic", 1, [150, 600], lost);
    }
}

#[test]
fn laws_of_one_heap() {
    let is_square = |n: u64| n.isqrt().pow(2) == n;
    recovers("polynomial", 1, [100, 2000], |heap| is_square(8 * heap[0] + 1));
    recovers("recurrence", 1, [100, 3000], |heap| (0..9).any(|power| 3u64.pow(power) == heap[0]));
    recovers("statistic", 1, [100, 2000], |heap| heap[0].count_ones() % 2 == 0);
    recovers("Beatty", 1, [200, 900], |heap| (0..=heap[0]).any(|k| (2 * k * k).isqrt() == heap[0]));
}

#[test]
fn laws_of_several_heaps() {
    let column = |heaps: &[u64], place: u32| heaps.iter().map(|heap| heap >> place & 1).sum::<u64>();
    recovers("columns", 4, [7, 12], |heaps| (0..4).all(|place| column(heaps, place) % 3 == 0));
    recovers("nim-sum", 3, [10, 20], |heaps| heaps.iter().fold(0, |sum, heap| sum ^ (heap + 1)) == 0);
    recovers("statistic", 4, [7, 10], |heaps| column(heaps, 0) % 3 == 0);
    let words = [[0, 0, 0, 0, 0], [1, 1, 1, 1, 0], [1, 1, 0, 0, 1], [0, 0, 1, 1, 1]];
    recovers("parity word", 5, [7, 9], |heaps| words.iter().any(|word| heaps.iter().map(|h| h % 2).eq(*word)));
    recovers("slices", 2, [60, 100], |pair| pair[1] - pair[0] == [5, 9, 7][pair[0] as usize % 3]);
    let lower = |k: u64| (2 * k + 1 + (5 * (2 * k + 1).pow(2)).isqrt()) / 4;
    recovers("Beatty", 2, [90, 200], |pair| pair[0] == lower(pair[1] - pair[0]));
}

#[test]
fn a_law_that_breaks_late_is_not_offered() {
    let broken = sample(1, 200, |heap| heap[0] % 4 == 0 && heap[0] != 196);
    assert!(conjectures(&broken, &Limits::default()).unwrap().is_empty());
}

#[test]
fn slices_say_nothing_beyond_those_seen() {
    let limits = Limits::default();
    let found = conjectures(&sample(3, 30, |h| h[2] - h[1] == h[0] * h[0] + 1 && h[1] % 2 == 0), &limits).unwrap();
    let verdict = |heaps: [u64; 3]| found[0].verdict(heaps.map(UBig::from).to_vec(), &limits).unwrap();
    assert!(found[0].partial);
    assert_eq!(verdict([1002, 1, 1000]), Ok(true));
    assert!(verdict([40, 1000, 2601]).is_err_and(|reason| reason.contains("showed no pattern")));
}
