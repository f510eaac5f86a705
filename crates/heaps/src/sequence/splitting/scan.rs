//! Looking through a heap's moves for one that leads to a given value.

use std::ops::Range;

use base::isa::Isa;

use super::moves::Moves;
use crate::sequence::values::Cell;

/// A move that shows a value to be an option, by what it leaves.
#[derive(Clone, Copy, Debug)]
pub(super) enum Witness {
    NoHeap,
    OneHeap { take: usize },
    TwoHeaps { take: usize, smaller: usize },
}

/// A move from `heap` to the value `target`, among those that leave only heaps within `cells`.
///
/// Of the splits, it tries those whose smaller part is below `depth`.
pub(super) fn find<T: Cell>(
    isa: Isa,
    moves: &Moves,
    cells: &[T],
    heap: usize,
    target: usize,
    depth: usize,
) -> Option<Witness> {
    if target > T::MAX {
        return None;
    }
    if target == 0 && moves.leaving_none.binary_search(&heap).is_ok() {
        return Some(Witness::NoHeap);
    }
    let target = T::new(target);
    let mut takes = moves.leaving_one.iter().take_while(|&&take| take < heap);
    if let Some(&take) = takes.find(|&&take| cells.get(heap - take) == Some(&target)) {
        return Some(Witness::OneHeap { take });
    }
    // The takes go deeper in step, since one of them may have a shallow witness where another has none.
    let depth = depth.min(heap / 2 + 1);
    let mut stretch = 1..1 + 1024;
    while stretch.start < depth {
        for &take in moves.leaving_two.iter().take_while(|&&take| take < heap) {
            let total = heap - take;
            let first = stretch.start.max((total + 1).saturating_sub(cells.len()));
            let end = stretch.end.min(depth).min(moves.largest_smaller_part(total) + 1);
            let found = isa.run(
                #[inline(always)]
                || find_split(cells, total, first..end, target),
            );
            if let Some(smaller) = found {
                return Some(Witness::TwoHeaps { take, smaller });
            }
        }
        stretch = stretch.end..stretch.end + 2 * stretch.len();
    }
    None
}

#[inline(always)]
fn find_split<T: Cell>(cells: &[T], total: usize, smaller: Range<usize>, target: T) -> Option<usize> {
    if smaller.is_empty() {
        return None;
    }
    let rising = &cells[smaller.clone()];
    let falling = &cells[total + 1 - smaller.end..=total - smaller.start];
    // Long strides skip fast; short ones then close in on the witness.
    let mut skipped = skip::<T, 256>(rising, falling, target);
    skipped += skip::<T, 32>(&rising[skipped..], &falling[..falling.len() - skipped], target);
    (smaller.start + skipped..smaller.end).find(|&part| cells[part] ^ cells[total - part] == target)
}

/// How many pairs, in whole strides, come before the first stride with a pair that adds up to `target`.
#[inline(always)]
fn skip<T: Cell, const STRIDE: usize>(rising: &[T], falling: &[T], target: T) -> usize {
    let mut skipped = 0;
    for (rising, falling) in rising.as_chunks::<STRIDE>().0.iter().zip(falling.as_rchunks::<STRIDE>().1.iter().rev()) {
        let mut found = false;
        for lane in 0..STRIDE {
            found |= rising[lane] ^ falling[STRIDE - 1 - lane] == target;
        }
        if found {
            break;
        }
        skipped += STRIDE;
    }
    skipped
}
