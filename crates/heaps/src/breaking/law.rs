//! A sequence with an arithmetic period: the value of any heap, the heaps of a value, and the splits of a value.

use std::ops::Range;

use base::number::Count;
use dashu_base::BitTest;
use dashu_int::UBig;
use itertools::Itertools;

use crate::sequence::Period;

type Heaps<'a> = Box<dyn Iterator<Item = Count> + 'a>;

/// g(n + period) = g(n) + saltus from the preperiod on.
pub struct Law {
    pub found: Period,
    pub saltus: u64,
    /// How many heaps were computed, all of which obey it.
    pub proved_by: usize,
    /// The values up to the end of the period that begins at `start`.
    first: Vec<u64>,
}

impl Law {
    pub(super) fn new(found: Period, saltus: u64, values: &[u64]) -> Self {
        Self { found, saltus, proved_by: values.len(), first: values[..found.preperiod.max(1) + found.period].into() }
    }

    /// Why it holds, in a few words.
    pub fn theorem(&self) -> &'static str {
        match self.saltus {
            0 => "Guy and Smith's, extended to this code",
            _ => "the options repeat with the values, so finitely many cases settle every heap",
        }
    }

    /// The first heap of the periodic part that is not empty.
    pub(super) fn start(&self) -> usize {
        self.first.len() - self.found.period
    }

    #[inline]
    pub(super) fn at(&self, heap: usize) -> u64 {
        let Some(later) = heap.checked_sub(self.start()) else { return self.first[heap] };
        self.first[self.start() + later % self.found.period] + (later / self.found.period) as u64 * self.saltus
    }

    pub fn value(&self, heap: &Count) -> Count {
        if let Ok(heap) = heap.listable() {
            return self.at(heap as usize).into();
        }
        let later = heap.big() - self.start();
        (&later / self.found.period * self.saltus + self.first[self.start() + &later % self.found.period]).into()
    }

    /// The heaps worth `value`, ascending. With no saltus there may be no end to them, and the first period's are given.
    pub fn heaps_worth(&self, value: &Count) -> Vec<Count> {
        let heaps = self.first.iter().enumerate().filter_map(|(heap, &first)| {
            let climb = value.minus(&first.into())?;
            if heap < self.start() || self.saltus == 0 {
                return climb.is_zero().then(|| heap.into());
            }
            (climb.remainder(self.saltus) == 0).then(|| (climb.big() / self.saltus * self.found.period + heap).into())
        });
        heaps.sorted().collect()
    }

    /// Ascending, candidates for the smaller heap when `total` is split in two heaps worth `target` together; no
    /// good one is left out. `total` is at least twice the heaps that prove the law.
    pub fn smaller_heaps<'a>(&'a self, total: &Count, target: &Count) -> impl Iterator<Item = Count> + use<'a> {
        let values = |small: usize| [self.first[small].into(), self.value(&total.distance(&small.into()))];
        let early: Vec<_> = (1..self.start()).filter(|&small| Count::nim_sum(&values(small)) == *target).collect();
        let later = self.residues().filter_map(|small| {
            let shared = self.shared_bits(&values(small), target).filter(|shared| (shared & target.big()).is_zero())?;
            Some(self.heaps_with_bits(small, shared, target.big()))
        });
        ascending(early, later.collect(), total.big() / 2u8)
    }

    /// The same for the least of three heaps, where `total` is at least three times those that prove the law.
    pub fn least_heaps<'a>(&'a self, total: &Count, target: &Count) -> impl Iterator<Item = Count> + use<'a> {
        let later = self.residues().flat_map(|least| {
            let majorities = self.residues().filter_map(move |middle| {
                let largest = self.value(&total.distance(&(least + middle).into()));
                self.shared_bits(&[self.first[least].into(), self.first[middle].into(), largest], target)
            });
            // A bit of both the majority and the nim-sum is in all three values, and a bit of neither is in none.
            majorities.unique().map(move |most| self.heaps_with_bits(least, &most & target.big(), most ^ target.big()))
        });
        ascending((1..self.start()).collect(), later.collect(), total.big() / 3u8)
    }

    fn residues(&self) -> Range<usize> {
        self.start()..self.first.len()
    }

    /// Moving whole periods between the parts of a split keeps the sum of their `values`. If that can make their
    /// nim-sum `target`, these are the bits that two or more of them then have.
    fn shared_bits(&self, values: &[Count], target: &Count) -> Option<UBig> {
        let wrong_bits = (&Count::nim_sum(values) ^ target).big();
        // The saltus never changes the bits below its lowest, and the sum fixes the parity of that one.
        let curable = |lowest: usize| self.saltus != 0 && lowest > self.saltus.trailing_zeros() as usize;
        let sum = values.iter().fold(Count::ZERO, |sum, value| &sum + value);
        sum.minus(target).filter(|_| wrong_bits.trailing_zeros().is_none_or(curable)).map(|twice| twice.big() >> 1)
    }

    /// Ascending, at least the heaps of a residue whose values are `fixed` and some of the bits of `free`.
    fn heaps_with_bits(&self, residue: usize, fixed: UBig, free: UBig) -> Heaps<'_> {
        let heap = move |laps: UBig| Count::from(laps * self.found.period + residue);
        if self.saltus == 0 {
            return Box::new((0u64..).map(UBig::from).map(heap));
        }
        let (first, low_bits) = (UBig::from(self.first[residue]), self.saltus.trailing_zeros() as usize);
        let least = (fixed >> low_bits << low_bits) | (&first & ((UBig::ONE << low_bits) - 1u8));
        let free = free >> low_bits << low_bits;
        // Adding this carries across the bits that are not free, and so counts through the subsets of those that are.
        let step = (UBig::ONE << free.bit_len()) - &free;
        let subsets = std::iter::successors(Some(UBig::ZERO), move |subset| {
            Some((subset + &step) & &free).filter(|subset| !subset.is_zero())
        });
        // A value that the residue passes over gives the heap before it, so that the caller can check its limits.
        let laps = subsets.map(move |subset| ((subset | &least).max(first.clone()) - &first) / self.saltus);
        Box::new(laps.map(heap))
    }
}

fn ascending(early: Vec<usize>, later: Vec<Heaps<'_>>, most: UBig) -> impl Iterator<Item = Count> {
    let most = Count::from(most);
    early.into_iter().map(Count::from).chain(later.into_iter().kmerge().dedup()).take_while(move |heap| *heap <= most)
}
