//! The kernel that marks every split: the quickest for small heaps, and while nearly every split has its own value.

use std::collections::VecDeque;
use std::ops::Range;

use base::error::Result;
use rayon::prelude::*;

use super::{Context, sieve};
use crate::sequence::values::{Cell, Values, largest_of, with_cells};

/// How many totals the threads split side by side.
const BATCH: usize = 32;

/// The values of all splits of the latest totals, as bit sets. Every splitting take reads the same sets.
#[derive(Default)]
pub(super) struct Marking {
    sets: VecDeque<Vec<u64>>,
    first_total: usize,
    /// A power of two above every value among the first `measured`.
    bound: usize,
    measured: usize,
}

impl Marking {
    /// Extends `values` to `end` heaps.
    pub fn extend(&mut self, context: Context, values: &mut Values, end: usize) -> Result<()> {
        let (moves, limits) = (context.moves, context.limits);
        while values.len() < end {
            let known = values.len();
            let batch = if context.parallel { BATCH.min(end - known) } else { 1 };
            with_cells!(&*values, cells => self.split_ahead(context, cells, batch))?;
            for _ in 0..batch {
                let value = with_cells!(&*values, cells => {
                    // The set that this heap is the first to read lacks the splits with a part from this batch.
                    if let Some(total) = moves.leaving_two.first().and_then(|&take| cells.len().checked_sub(take)) {
                        let end = (total + 1).saturating_sub(known).min(moves.largest_smaller_part(total) + 1);
                        let set = &mut self.sets[total - self.first_total];
                        (1..end).for_each(|part| insert(set, (cells[part] ^ cells[total - part]).get()));
                    }
                    self.mex(context, cells)
                });
                values.push(value, limits)?;
            }
        }
        Ok(())
    }

    /// Makes the sets for the next `batch` heaps, from the splits that leave known heaps.
    fn split_ahead<T: Cell>(&mut self, context: Context, cells: &[T], batch: usize) -> Result<()> {
        let takes = &context.moves.leaving_two;
        let (Some(&least_take), Some(&largest_take)) = (takes.first(), takes.last()) else { return Ok(()) };
        let largest = largest_of(&cells[self.measured..]);
        (self.bound, self.measured) = (self.bound.max((largest + 1).next_power_of_two()).max(64), cells.len());
        let first_total = cells.len().saturating_sub(largest_take);
        self.sets.drain(..self.sets.len().min(first_total - self.first_total));
        self.first_total = first_total;
        let totals = first_total + self.sets.len()..(cells.len() + batch).saturating_sub(least_take);
        let split = |total: usize| {
            context.limits.check()?;
            let smaller = (total + 1).saturating_sub(cells.len()).max(1)..context.moves.largest_smaller_part(total) + 1;
            Ok(sieve::split_values(context.isa, cells, total, smaller.clone(), self.bound).unwrap_or_else(|| {
                context.isa.run(
                    #[inline(always)]
                    || split_values(cells, total, smaller, self.bound),
                )
            }))
        };
        let sets: Result<Vec<_>> = if context.parallel {
            totals.into_par_iter().with_max_len(1).map(split).collect()
        } else {
            totals.map(split).collect()
        };
        self.sets.extend(sets?);
        Ok(())
    }

    fn mex<T: Cell>(&self, Context { moves, .. }: Context, cells: &[T]) -> usize {
        let heap = cells.len();
        let mut options = vec![u64::from(moves.leaving_none.binary_search(&heap).is_ok())];
        for total in moves.leaving_two.iter().filter_map(|&take| heap.checked_sub(take)) {
            let set = &self.sets[total - self.first_total];
            options.resize(options.len().max(set.len()), 0);
            options.iter_mut().zip(set).for_each(|(options, more)| *options |= more);
        }
        for &take in moves.leaving_one.iter().take_while(|&&take| take < heap) {
            insert(&mut options, cells[heap - take].get());
        }
        let full = options.iter().take_while(|&&word| word == !0).count();
        64 * full + options.get(full).map_or(0, |word| word.trailing_ones() as usize)
    }
}

fn insert(set: &mut Vec<u64>, value: usize) {
    set.resize(set.len().max(value / 64 + 1), 0);
    set[value / 64] |= 1 << (value % 64);
}

/// The values, all below `bound`, of the splits of `total` whose smaller part is in `smaller`.
#[inline(always)]
fn split_values<T: Cell>(cells: &[T], total: usize, smaller: Range<usize>, bound: usize) -> Vec<u64> {
    const STRIDE: usize = 256;
    if smaller.is_empty() {
        return Vec::new();
    }
    // A byte for each value, because a store is quicker than setting a bit.
    let mut flags = vec![0u8; bound];
    let mask = bound - 1;
    let seen = &mut flags[..=mask];
    let (rising, rising_rest) = cells[smaller.clone()].as_chunks::<STRIDE>();
    let (falling_rest, falling) = cells[total + 1 - smaller.end..=total - smaller.start].as_rchunks::<STRIDE>();
    for (rising, falling) in rising.iter().zip(falling.iter().rev()) {
        let mut sums = [T::default(); STRIDE];
        for lane in 0..STRIDE {
            sums[lane] = rising[lane] ^ falling[STRIDE - 1 - lane];
        }
        // Loads that come in groups need not each wait for the address of the store before.
        for &group in sums.as_chunks::<8>().0 {
            for sum in group {
                seen[sum.get() & mask] = 1;
            }
        }
    }
    for (&rising, &falling) in rising_rest.iter().zip(falling_rest.iter().rev()) {
        seen[(rising ^ falling).get() & mask] = 1;
    }
    flags.as_chunks().0.iter().map(super::tile::pack).collect()
}
