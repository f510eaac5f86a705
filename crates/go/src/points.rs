//! Sets of points, in one word for the solver and in several for a whole board.

use std::ops::{BitAnd, BitOr, BitOrAssign, Sub};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Points<const WORDS: usize>([u64; WORDS]);

impl<const WORDS: usize> Points<WORDS> {
    pub const NONE: Self = Self([0; WORDS]);

    #[inline]
    pub fn only(point: usize) -> Self {
        let mut points = Self::NONE;
        points.0[point / 64] = 1 << (point % 64);
        points
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self == Self::NONE
    }

    #[inline]
    pub fn len(self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }

    #[inline]
    pub fn has(self, point: usize) -> bool {
        self.0[point / 64] >> (point % 64) & 1 == 1
    }

    #[inline]
    pub fn meets(self, other: Self) -> bool {
        !(self & other).is_empty()
    }

    #[inline]
    pub fn first(self) -> Option<usize> {
        let place = self.0.iter().position(|&word| word != 0)?;
        Some(64 * place + self.0[place].trailing_zeros() as usize)
    }

    #[inline]
    pub fn iter(mut self) -> impl Iterator<Item = usize> {
        std::iter::from_fn(move || self.first().inspect(|&point| self = self - Self::only(point)))
    }

    /// Those that lie in `whole`, numbered by their places in it.
    #[inline]
    pub fn within<const FEWER: usize>(self, whole: Self) -> Points<FEWER> {
        (self & whole).iter().map(|point| whole.count_below(point)).collect()
    }

    #[inline]
    fn count_below(self, point: usize) -> usize {
        let earlier: u32 = self.0[..point / 64].iter().map(|word| word.count_ones()).sum();
        (earlier + (self.0[point / 64] & ((1 << (point % 64)) - 1)).count_ones()) as usize
    }

    #[inline]
    fn with(self, other: Self, combine: impl Fn(u64, u64) -> u64) -> Self {
        Self(std::array::from_fn(|place| combine(self.0[place], other.0[place])))
    }
}

impl<const WORDS: usize> FromIterator<usize> for Points<WORDS> {
    #[inline]
    fn from_iter<I: IntoIterator<Item = usize>>(points: I) -> Self {
        points.into_iter().fold(Self::NONE, |set, point| set | Self::only(point))
    }
}

impl<const WORDS: usize> BitAnd for Points<WORDS> {
    type Output = Self;

    #[inline]
    fn bitand(self, other: Self) -> Self {
        self.with(other, |a, b| a & b)
    }
}

impl<const WORDS: usize> BitOr for Points<WORDS> {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        self.with(other, |a, b| a | b)
    }
}

impl<const WORDS: usize> BitOrAssign for Points<WORDS> {
    #[inline]
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}

impl<const WORDS: usize> Sub for Points<WORDS> {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        self.with(other, |a, b| a & !b)
    }
}
