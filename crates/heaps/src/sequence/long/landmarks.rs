//! A few windows of a long sequence, spread evenly over it. Values are made again from them, and a period shows when
//! one comes back.

use foldhash::HashMap;

use crate::sequence::period::BASE;
use crate::sequence::values::Cell;

/// About how many windows are looked for at once.
const MOST_WINDOWS: usize = 1 << 18;

#[derive(Clone)]
pub(super) struct Landmark {
    pub heap: u64,
    /// Of the values before that heap.
    pub sum: u128,
    /// The last `2 * reach` of them. So each window of `reach` values can be looked for at every `reach`-th heap only.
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

    #[inline(always)]
    fn hash<T: Cell>(&self, window: &[T]) -> u64 {
        window
            .iter()
            .zip(&self.factors)
            .fold(0, |sum, (cell, factor)| sum.wrapping_add(factor.wrapping_mul(cell.get() as u64)))
    }

    /// Where the next one is due, if the first is at that heap.
    pub fn next_heap(&self, first: u64) -> u64 {
        self.all.last().map_or(first, |last| (last.heap + 1).next_multiple_of(self.spacing))
    }

    pub fn add(&mut self, landmark: Landmark) {
        let reach = self.factors.len();
        let mut hash = self.hash(&landmark.values[..reach]);
        for (end, (&leaving, &entering)) in
            (landmark.heap - reach as u64 + 1..).zip(landmark.values.iter().zip(&landmark.values[reach..]))
        {
            hash = hash
                .wrapping_sub(self.factors[0].wrapping_mul(leaving.into()))
                .wrapping_mul(BASE)
                .wrapping_add(entering.into());
            self.ends.entry(hash).or_insert(end);
        }
        self.all.push(landmark);
        if self.all.len() > (MOST_WINDOWS / reach).max(8) {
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

    /// The heap before which the same window ended in a landmark.
    #[inline(always)]
    pub fn find<T: Cell>(&self, window: &[T]) -> Option<u64> {
        let end = *self.ends.get(&self.hash(window))?;
        let landmark = &self.all[self.all.partition_point(|landmark| landmark.heap < end)];
        let earlier = &landmark.values[window.len() - (landmark.heap - end) as usize..];
        window.iter().zip(earlier).all(|(cell, &value)| cell.get() == usize::from(value)).then_some(end)
    }
}
