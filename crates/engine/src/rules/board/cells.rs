//! Sets of cells: one word, two, or a number of any length.

use std::hash::Hash;

use dashu_base::BitTest;
use dashu_int::{UBig, Word};
use smallvec::SmallVec;

use crate::rules::Packed;

const WORD: usize = Word::BITS as usize;

/// A set of cells, by their indexes.
pub trait Cells: Packed + Clone + Default + Ord + Hash + Send + Sync + 'static {
    fn only(index: usize) -> Self;
    fn from_indexes(indexes: impl Iterator<Item = usize>) -> Self;
    /// All the indexes below one that is on the board.
    fn below(index: usize) -> Self;
    fn last_index(&self) -> Option<usize>;
    fn is_empty(&self) -> bool;
    fn len(&self) -> u32;
    fn has(&self, index: usize) -> bool;
    fn and(&self, other: &Self) -> Self;
    fn or(&self, other: &Self) -> Self;
    fn without(&self, other: &Self) -> Self;
    fn indexes(&self) -> impl Iterator<Item = usize>;
    /// With each index that much higher, and that much lower. `by` is an index of the board.
    fn raised(&self, by: usize) -> Self;
    fn lowered(&self, by: usize) -> Self;

    /// Its cells below 32.
    fn low_bits(&self) -> u32;

    /// The set of its lowest cell, if it has one.
    #[inline]
    fn first(&self) -> Self {
        Self::from_indexes(self.indexes().take(1))
    }

    /// Its cells, which are all below `len`, counted from the other end.
    fn reversed(&self, len: usize) -> Self {
        Self::from_indexes(self.indexes().map(|index| len - 1 - index))
    }

    #[inline]
    fn meets(&self, other: &Self) -> bool {
        !self.and(other).is_empty()
    }

    #[inline]
    fn union(sets: &[Self]) -> Self {
        sets.iter().fold(Self::default(), |all, set| all.or(set))
    }
}

macro_rules! cells_in_words {
    ($($word:ty),*) => {$(
        impl Cells for $word {
            #[inline]
            fn only(index: usize) -> Self {
                1 << index
            }

            #[inline]
            fn from_indexes(indexes: impl Iterator<Item = usize>) -> Self {
                indexes.fold(0, |set, index| set | 1 << index)
            }

            #[inline]
            fn below(index: usize) -> Self {
                (1 << index) - 1
            }

            #[inline]
            fn last_index(&self) -> Option<usize> {
                self.checked_ilog2().map(|index| index as usize)
            }

            #[inline]
            fn is_empty(&self) -> bool {
                *self == 0
            }

            #[inline]
            fn len(&self) -> u32 {
                self.count_ones()
            }

            #[inline]
            fn has(&self, index: usize) -> bool {
                self >> index & 1 == 1
            }

            #[inline]
            fn and(&self, other: &Self) -> Self {
                self & other
            }

            #[inline]
            fn or(&self, other: &Self) -> Self {
                self | other
            }

            #[inline]
            fn without(&self, other: &Self) -> Self {
                self & !other
            }

            #[inline]
            fn raised(&self, by: usize) -> Self {
                self << by
            }

            #[inline]
            fn lowered(&self, by: usize) -> Self {
                self >> by
            }

            #[inline]
            fn reversed(&self, len: usize) -> Self {
                self.reverse_bits().unbounded_shr(Self::BITS - len as u32)
            }

            #[inline]
            fn low_bits(&self) -> u32 {
                *self as u32
            }

            #[inline]
            fn first(&self) -> Self {
                self & self.wrapping_neg()
            }

            #[inline]
            fn indexes(&self) -> impl Iterator<Item = usize> {
                let mut rest = *self;
                std::iter::from_fn(move || {
                    let lowest = (rest != 0).then(|| rest.trailing_zeros() as usize);
                    rest &= rest.wrapping_sub(1);
                    lowest
                })
            }
        }
    )*};
}

cells_in_words!(u64, u128);

impl Cells for UBig {
    fn only(index: usize) -> Self {
        Self::ONE << index
    }

    fn from_indexes(indexes: impl Iterator<Item = usize>) -> Self {
        let mut words = SmallVec::<[Word; 8]>::new();
        for index in indexes {
            words.resize(words.len().max(index / WORD + 1), 0);
            words[index / WORD] |= 1 << (index % WORD);
        }
        Self::from_words(&words)
    }

    fn below(index: usize) -> Self {
        Self::only(index) - Self::ONE
    }

    fn last_index(&self) -> Option<usize> {
        self.bit_len().checked_sub(1)
    }

    fn is_empty(&self) -> bool {
        self.is_zero()
    }

    fn len(&self) -> u32 {
        self.count_ones() as u32
    }

    fn has(&self, index: usize) -> bool {
        self.bit(index)
    }

    fn and(&self, other: &Self) -> Self {
        self & other
    }

    fn or(&self, other: &Self) -> Self {
        self | other
    }

    fn without(&self, other: &Self) -> Self {
        self ^ (self & other)
    }

    fn raised(&self, by: usize) -> Self {
        self << by
    }

    fn lowered(&self, by: usize) -> Self {
        self >> by
    }

    fn low_bits(&self) -> u32 {
        self & u32::MAX
    }

    fn indexes(&self) -> impl Iterator<Item = usize> {
        self.as_words().iter().enumerate().flat_map(|(place, &word)| {
            let without_lowest = |&rest: &Word| Some(rest & (rest - 1)).filter(|&rest| rest != 0);
            let rests = std::iter::successors((word != 0).then_some(word), without_lowest);
            rests.map(move |rest| place * WORD + rest.trailing_zeros() as usize)
        })
    }
}
