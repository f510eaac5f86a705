//! Short lists of small numbers, held in two words.

use std::num::NonZeroU128;

use base::number::sort_few;

use super::Datum;

const ITEM_BITS: usize = 15;
const ITEM_MASK: u128 = (1 << ITEM_BITS) - 1;
const LENGTH_SHIFT: usize = 120;

/// Up to eight numbers below 2^15. Most states of most games are such lists, and this way they are never allocated.
///
/// The items lie from the lowest bit up, and the top byte is the length plus one. So no list is 0, and an optional
/// one still passes in two registers.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ShortList(NonZeroU128);

impl Default for ShortList {
    #[inline]
    fn default() -> Self {
        Self::from_bits(1 << LENGTH_SHIFT)
    }
}

impl ShortList {
    pub const CAPACITY: usize = 8;

    #[inline(always)]
    fn from_bits(bits: u128) -> Self {
        Self(NonZeroU128::new(bits).expect("a list holds its length"))
    }

    /// `None` if they do not fit.
    #[inline(always)]
    pub fn of(numbers: impl DoubleEndedIterator<Item = i64> + ExactSizeIterator) -> Option<Self> {
        let len = Some(numbers.len()).filter(|&len| len <= Self::CAPACITY)?;
        let items = numbers.rev().try_fold(0, |bits, item| Some(bits << ITEM_BITS | fitting(item)?))?;
        Some(Self::from_bits(items | (len as u128 + 1) << LENGTH_SHIFT))
    }

    #[inline(always)]
    pub fn from_words([low, high]: [u64; 2]) -> Self {
        Self::from_bits(u128::from(low) | u128::from(high) << 64)
    }

    #[inline(always)]
    pub fn words(self) -> [u64; 2] {
        [self.0.get() as u64, (self.0.get() >> 64) as u64]
    }

    #[inline(always)]
    pub fn len(self) -> usize {
        (self.0.get() >> LENGTH_SHIFT) as usize - 1
    }

    #[inline(always)]
    pub fn get(self, index: usize) -> u16 {
        (self.0.get() >> (ITEM_BITS * (index % Self::CAPACITY)) & ITEM_MASK) as u16
    }

    pub fn iter(self) -> impl Iterator<Item = u16> {
        (0..self.len()).map(move |index| self.get(index))
    }

    /// The list with another item at `index`, if that fits.
    #[inline(always)]
    pub fn replaced(self, index: i64, item: i64) -> Option<Self> {
        let index = usize::try_from(index).ok().filter(|&index| index < self.len())?;
        Some(Self::from_bits(self.0.get() ^ (u128::from(self.get(index)) ^ fitting(item)?) << (ITEM_BITS * index)))
    }

    /// The list with `item` after its last, if that fits.
    #[inline(always)]
    pub fn pushed(self, item: i64) -> Option<Self> {
        let len = Some(self.len()).filter(|&len| len < Self::CAPACITY)?;
        Some(Self::from_bits((self.0.get() | fitting(item)? << (ITEM_BITS * len)) + (1 << LENGTH_SHIFT)))
    }

    #[inline]
    pub fn sorted(self) -> Self {
        match self.len() {
            0..=2 => self.sorted_as::<2>(),
            3 | 4 => self.sorted_as::<4>(),
            5 | 6 => self.sorted_as::<6>(),
            _ => self.sorted_as::<8>(),
        }
    }

    #[inline(always)]
    fn sorted_as<const N: usize>(self) -> Self {
        // The places past the end hold the largest item, so that they stay at the end.
        let items = (1 << (ITEM_BITS * self.len())) - 1;
        let padded = self.0.get() | !items;
        let sorted =
            sort_few::<u32, N>(std::array::from_fn(|index| (padded >> (ITEM_BITS * index) & ITEM_MASK) as u32));
        let bits = (0..N).fold(0, |bits, index| bits | u128::from(sorted[index]) << (ITEM_BITS * index));
        Self::from_bits(bits & items | self.0.get() & !items)
    }
}

#[inline(always)]
fn fitting(item: i64) -> Option<u128> {
    (item as u64 <= ITEM_MASK as u64).then_some(u128::from(item as u64))
}

impl From<ShortList> for Datum {
    #[inline(always)]
    fn from(list: ShortList) -> Self {
        Self::Short(list.words())
    }
}
