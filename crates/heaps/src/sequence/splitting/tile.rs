//! Sets of heaps within a tile, one bit a heap.

use std::array::from_fn;
use std::ops::Range;

/// The heaps in a tile. Tiles start at multiples of this.
pub(super) const TILE: usize = 1024;
const WORDS: usize = TILE / 64;

#[derive(Clone, Copy, Debug, Default)]
#[repr(align(64))]
pub(super) struct TileSet([u64; WORDS]);

impl TileSet {
    pub const ALL: Self = Self([!0; WORDS]);
    pub const EVEN: Self = Self([0x5555_5555_5555_5555; WORDS]);
    pub const ODD: Self = Self([!0x5555_5555_5555_5555; WORDS]);

    pub fn range(range: Range<usize>) -> Self {
        let below = |end: usize, word: usize| !u64::MAX.unbounded_shl(end.saturating_sub(64 * word) as u32);
        Self(from_fn(|word| below(range.end, word) & !below(range.start, word)))
    }

    /// The bits of `bytes` from bit `shift` on, which is below 8.
    #[inline(always)]
    pub fn from_bits(bytes: &[u8; TILE / 8 + 1], shift: usize) -> Self {
        let (low, high) = (bytes.as_chunks().0, bytes[1..].as_chunks().0);
        let mut words = [0; WORDS];
        for word in 0..WORDS {
            words[word] = u64::from_le_bytes(low[word]) >> shift | u64::from_le_bytes(high[word]) << (8 - shift);
        }
        Self(words)
    }

    #[inline(always)]
    pub fn from_bytes(bytes: &[u8; TILE / 8 + 1]) -> Self {
        let mut words = [0; WORDS];
        for (word, &bytes) in words.iter_mut().zip(bytes.as_chunks().0) {
            *word = u64::from_le_bytes(bytes);
        }
        Self(words)
    }

    /// Moves every heap down by `shift` places, fewer than 8. The bits of `next` come in at the top.
    #[inline(always)]
    pub fn shifted(self, next: u8, shift: usize) -> Self {
        let mut above = [next.into(); WORDS];
        above[..WORDS - 1].copy_from_slice(&self.0[1..]);
        let mut words = [0; WORDS];
        for word in 0..WORDS {
            words[word] = self.0[word] >> (shift % 8) | above[word] << 8 << (56 - shift % 8);
        }
        Self(words)
    }

    #[inline(always)]
    pub fn with(mut self, other: Self) -> Self {
        for word in 0..WORDS {
            self.0[word] |= other.0[word];
        }
        self
    }

    /// The places where `cells` has `value`.
    #[inline(always)]
    pub fn matching<T: Copy + Eq>(cells: &[T], value: T) -> Self {
        let mut flags = [0u8; TILE];
        for (flag, &cell) in flags.iter_mut().zip(cells) {
            *flag = u8::from(cell == value);
        }
        Self(from_fn(|word| pack(&flags.as_chunks().0[word])))
    }

    #[inline(always)]
    pub fn without(mut self, other: Self) -> Self {
        for word in 0..WORDS {
            self.0[word] &= !other.0[word];
        }
        self
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    #[inline(always)]
    pub fn contains(&self, place: usize) -> bool {
        self.0[place / 64] >> (place % 64) & 1 == 1
    }

    #[inline(always)]
    pub fn pop_first(&mut self) -> Option<usize> {
        let (index, word) = self.0.iter_mut().enumerate().find(|(_, word)| **word != 0)?;
        let bit = word.trailing_zeros() as usize;
        *word &= *word - 1;
        Some(64 * index + bit)
    }
}

/// Flags of 0 or 1, as bits.
#[inline(always)]
pub(super) fn pack(flags: &[u8; 64]) -> u64 {
    // The product gathers the low bits of eight bytes in its top byte.
    let byte = |flags: &[u8; 8]| (u64::from_le_bytes(*flags).wrapping_mul(0x0102_0408_1020_4080) >> 56) as u8;
    u64::from_le_bytes(from_fn(|index| byte(&flags.as_chunks().0[index])))
}
