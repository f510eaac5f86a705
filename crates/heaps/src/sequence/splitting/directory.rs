//! Where each value occurs among the first heaps, and which values are frequent among the latest.

use crate::sequence::values::Cell;

/// What the first probes of a plan are chosen from.
#[derive(Default)]
pub(super) struct Directory {
    /// Counts from 1.
    pub edition: usize,
    /// How many heaps there were when it was made.
    pub made_at: usize,
    /// The values of the latest heaps, each with its share of them, the most frequent first.
    pub frequent: Vec<(usize, f32)>,
    /// The first heaps, sorted by value, and where each value's heaps end.
    heaps: Vec<u32>,
    ends: Vec<u32>,
}

impl Directory {
    /// Looks at `depth` heaps at either end of `cells`. Heap 0 is left out.
    pub fn new<T: Cell>(cells: &[T], depth: usize, edition: usize) -> Self {
        let depth = depth.min(cells.len() - 1);
        let mut frequent: Vec<_> = (histogram(&cells[cells.len() - depth..]).into_iter().enumerate())
            .filter(|&(_, count)| count > 0)
            .map(|(value, count)| (value, count as f32 / depth as f32))
            .collect();
        frequent.sort_by(|a, b| b.1.total_cmp(&a.1));

        let mut ends = histogram(&cells[1..=depth]);
        let mut start = 0;
        for count in &mut ends {
            start += std::mem::replace(count, start);
        }
        let mut heaps = vec![0; depth];
        for (heap, cell) in (1..).zip(&cells[1..=depth]) {
            heaps[ends[cell.get()] as usize] = heap;
            ends[cell.get()] += 1;
        }
        Self { edition, made_at: cells.len(), frequent, heaps, ends }
    }

    /// The first heaps with `value`, ascending.
    pub fn heaps_with(&self, value: usize) -> &[u32] {
        let Some(&end) = self.ends.get(value) else { return &[] };
        &self.heaps[value.checked_sub(1).map_or(0, |before| self.ends[before]) as usize..end as usize]
    }
}

fn histogram<T: Cell>(cells: &[T]) -> Vec<u32> {
    let mut counts = vec![0; cells.iter().copied().max().map_or(0, |largest| largest.get() + 1)];
    cells.iter().for_each(|cell| counts[cell.get()] += 1);
    counts
}
