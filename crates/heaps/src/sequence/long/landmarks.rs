//! A few windows of a long sequence, spread evenly over it. Values are made again from them, and a period shows when
//! one comes back.
//!
//! A shift is any number of reaches, some strides and some heaps. So a landmark lists a window for each stride, and once in
//! a reach the windows of one stride are looked up.

use foldhash::HashMap;

use crate::sequence::period::{BASE, Period};
use crate::sequence::values::Cell;

/// The reaches of all the landmarks together, unless that leaves fewer than eight.
const MOST_HEAPS: usize = 1 << 18;
const STRIDES_IN_A_REACH: usize = 256;

#[derive(Clone)]
pub(super) struct Landmark {
    pub heap: u64,
    /// Of the values before that heap.
    pub sum: u128,
    /// The last `2 * reach` of them.
    pub values: Vec<u16>,
}

#[derive(Clone)]
pub(super) struct Landmarks {
    /// Ascending. All but the first are at multiples of `spacing`.
    pub all: Vec<Landmark>,
    pub spacing: u64,
    /// The factor of each value of a window in its hash.
    factors: Vec<u64>,
    /// By its hash, the heap before which a window ends.
    ends: HashMap<u64, u64>,
}

impl Landmarks {
    pub fn new(reach: usize, spacing: u64) -> Self {
        let mut factors: Vec<_> =
            std::iter::successors(Some(1u64), |it| Some(it.wrapping_mul(BASE))).take(reach).collect();
        factors.reverse();
        Self { all: Vec::new(), spacing, factors, ends: HashMap::default() }
    }

    fn stride(&self) -> usize {
        self.factors.len() / STRIDES_IN_A_REACH
    }

    /// The hashes of all the windows in `cells`, from the first.
    #[inline(always)]
    fn hashes<T: Cell>(&self, cells: &[T]) -> impl Iterator<Item = u64> {
        let term = |cell: &T, factor: &u64| factor.wrapping_mul(cell.get() as u64);
        let first = cells.iter().zip(&self.factors).fold(0, |sum, (cell, factor)| term(cell, factor).wrapping_add(sum));
        let mut steps = cells.iter().zip(&cells[self.factors.len()..]);
        std::iter::successors(Some(first), move |hash| {
            let (leaving, entering) = steps.next()?;
            Some(
                hash.wrapping_sub(term(leaving, &self.factors[0]))
                    .wrapping_mul(BASE)
                    .wrapping_add(entering.get() as u64),
            )
        })
    }

    /// Where the next one is due, if the first is at that heap.
    pub fn next_heap(&self, first: u64) -> u64 {
        self.all.last().map_or(first, |last| (last.heap + 1).next_multiple_of(self.spacing))
    }

    pub fn add(&mut self, landmark: Landmark) {
        let reach = self.factors.len();
        let windows = self.hashes(&landmark.values).zip(landmark.heap - reach as u64..);
        for (hash, end) in windows.step_by(self.stride()).skip(1).collect::<Vec<_>>() {
            self.ends.entry(hash).or_insert(end);
        }
        self.all.push(landmark);
        if self.all.len() > (MOST_HEAPS / reach).max(8) {
            self.spacing *= 2;
            self.ends.clear();
            let (first, spacing) = (self.all[0].heap, self.spacing);
            let kept = std::mem::take(&mut self.all)
                .into_iter()
                .filter(|it| it.heap == first || it.heap.is_multiple_of(spacing));
            kept.for_each(|landmark| self.add(landmark));
        }
    }

    /// The last one that is not after a heap, which is not before the first.
    pub fn before(&self, heap: u64) -> &Landmark {
        &self.all[self.all.partition_point(|landmark| landmark.heap <= heap) - 1]
    }

    /// A period, not always the least, if one of the last windows of `cells` is a landmark's. They end before `heap`.
    #[inline(always)]
    pub fn find<T: Cell>(&self, cells: &[T], heap: u64) -> Option<Period<u64>> {
        let (reach, stride) = (self.factors.len(), self.stride());
        let latest = &cells[(cells.len() + 1).checked_sub(reach + stride)?..];
        let mut windows = self.hashes(latest).zip(latest.windows(reach)).zip(heap + 1 - stride as u64..);
        windows.find_map(|((hash, window), now)| {
            let end = *self.ends.get(&hash)?;
            let landmark = &self.all[self.all.partition_point(|landmark| landmark.heap < end)];
            let earlier = &landmark.values[reach - (landmark.heap - end) as usize..];
            let is_same = window.iter().zip(earlier).all(|(cell, &value)| cell.get() == usize::from(value));
            is_same.then(|| Period { preperiod: end - reach as u64, period: now - end })
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_landmark_is_met_in_the_first_round_of_any_period() {
        let mut random = fastrand::Rng::with_seed(5);
        for reach in [1024, 4096].repeat(50) {
            let period = random.usize(reach..5 * reach);
            let cells = Vec::from_iter((0..period).map(|_| random.u16(..9))).repeat(5);
            let mut landmarks = Landmarks::new(reach, 1 << 20);
            landmarks.add(Landmark { heap: 2 * reach as u64, sum: 0, values: cells[..2 * reach].to_vec() });
            let mut ends = (3 * reach..cells.len()).step_by(reach);
            let found = ends.find_map(|end| landmarks.find(&cells[..end], end as u64));
            assert_eq!(found.map(|cycle| cycle.period), Some(period as u64));
        }
    }
}
