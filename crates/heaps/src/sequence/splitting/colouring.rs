//! Parting the heaps into common and rare ones.
//!
//! The colour of a split is the xor of the colours of its parts, so a common option needs exactly one rare part.

use super::moves::Moves;
use crate::sequence::values::{Cell, largest_of};

/// Only values below this are counted apart: a sparse space is not sought among larger ones.
pub(super) const VALUE_LIMIT: usize = 1 << 13;

/// A value is common for a heap when it has an odd number of the bits of `mask`, with perhaps one bit more.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Colouring {
    /// Never 0.
    pub mask: usize,
    /// When all splitting takes have this parity, the parity of heap plus take may count as a bit:
    /// it too is the xor of the same bits of the two parts.
    pub take_parity: Option<usize>,
}

impl Colouring {
    #[inline(always)]
    pub fn is_common(self, heap: usize, value: usize) -> bool {
        ((value & self.mask).count_ones() as usize ^ self.take_parity.map_or(0, |parity| heap ^ parity)) & 1 == 1
    }

    /// The value without the mask's lowest bit, which its colour determines.
    /// Classes keep the order of a heap's common values, and respect xor.
    #[inline(always)]
    pub fn class(self, value: usize) -> usize {
        let below = self.lowest_bit() - 1;
        value & below | value >> 1 & !below
    }

    /// The value of `class` that is common for `heap`, of which only the parity matters. Short numbers fill a vector best.
    #[inline(always)]
    pub fn common_value(self, heap: u16, class: u16) -> u16 {
        let lowest = self.lowest_bit() as u16;
        let value = class & (lowest - 1) | (class & !(lowest - 1)) << 1;
        let (counts, parity) = (u16::from(self.take_parity.is_some()), self.take_parity.unwrap_or(0) as u16);
        let colour = [8, 4, 2, 1].into_iter().fold(value & self.mask as u16, |bits, half| bits ^ bits >> half);
        if (colour ^ (heap ^ parity) & counts) & 1 == 1 { value } else { value | lowest }
    }

    #[inline(always)]
    fn lowest_bit(self) -> usize {
        self.mask & self.mask.wrapping_neg()
    }
}

/// How often each value has occurred, on even and on odd heaps. Heap 0 is no part of a split, and is left out.
#[derive(Default)]
pub(super) struct Census {
    counts: Vec<[usize; 2]>,
    heaps: usize,
    overflowed: bool,
}

impl Census {
    /// Counts the heaps that it has not counted yet.
    pub fn update<T: Cell>(&mut self, cells: &[T]) {
        let first = self.heaps.max(1).min(cells.len());
        let largest = largest_of(&cells[first..]);
        self.heaps = cells.len();
        self.overflowed |= largest >= VALUE_LIMIT;
        if !self.overflowed {
            self.counts.resize(self.counts.len().max((largest + 1).next_power_of_two()), [0; 2]);
            (first..).zip(&cells[first..]).for_each(|(heap, cell)| self.counts[cell.get()][heap % 2] += 1);
        }
    }

    /// The colouring with the fewest rare heaps, and their number.
    pub fn sparsest(&self, moves: &Moves) -> Option<(Colouring, usize)> {
        let first_take = moves.leaving_two.first().filter(|_| !self.overflowed)?;
        let one_parity = moves.leaving_two.iter().all(|take| take % 2 == first_take % 2);
        let take_parities = [Some(None), one_parity.then_some(Some(first_take % 2))];
        let candidates = take_parities.into_iter().flatten().flat_map(|take_parity| {
            let signed = |&[even, odd]: &[usize; 2]| match take_parity {
                None => even as i64 + odd as i64,
                Some(0) => even as i64 - odd as i64,
                Some(_) => odd as i64 - even as i64,
            };
            let rare_less_common = walsh_hadamard(self.counts.iter().map(signed).collect());
            rare_less_common.into_iter().enumerate().skip(1).map(move |(mask, excess)| {
                (Colouring { mask, take_parity }, (self.heaps as i64 - 1 + excess) as usize / 2)
            })
        });
        candidates.min_by_key(|&(_, rare)| rare)
    }
}

/// For every mask at once, the sum of the weights with those of an odd number of its bits negated.
fn walsh_hadamard(mut weights: Vec<i64>) -> Vec<i64> {
    for half in (0..weights.len().max(1).ilog2()).map(|bit| 1 << bit) {
        for block in weights.chunks_exact_mut(2 * half) {
            let (low, high) = block.split_at_mut(half);
            low.iter_mut().zip(high).for_each(|(low, high)| (*low, *high) = (*low + *high, *low - *high));
        }
    }
    weights
}
