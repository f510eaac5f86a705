//! Natural numbers of any size that cost little while they are small.

use std::fmt;
use std::ops::{Add, BitXor};
use std::sync::Arc;

use dashu_base::BitTest;
use dashu_int::UBig;

use crate::error::{Error, Result};

/// The largest heap whose moves are gone through one by one.
const MAX_LISTABLE: u64 = u32::MAX as u64;

/// A heap size or a Grundy number. `Big` holds only what `Small` cannot, so the derived order is the numeric one.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Count {
    Small(u64),
    Big(Arc<UBig>),
}

impl Count {
    pub const ZERO: Self = Self::Small(0);
    pub const ONE: Self = Self::Small(1);

    #[inline]
    pub fn small(&self) -> Option<u64> {
        match self {
            Self::Small(n) => Some(*n),
            Self::Big(_) => None,
        }
    }

    #[inline]
    pub fn index(&self) -> Option<usize> {
        usize::try_from(self.small()?).ok()
    }

    /// The size of a heap that has about as many moves as counters, if those can be gone through.
    #[inline]
    pub fn listable(&self) -> Result<u64> {
        match self {
            Self::Small(n) if *n <= MAX_LISTABLE => Ok(*n),
            _ => Err(self.too_many_moves()),
        }
    }

    #[cold]
    pub fn too_many_moves(&self) -> Error {
        Error::input(format!("a heap of {self} has too many moves to go through one by one"))
            .with_hint(format!("above {MAX_LISTABLE}, only questions that a theorem or a period settles have answers"))
    }

    pub fn big(&self) -> UBig {
        match self {
            Self::Small(n) => UBig::from(*n),
            Self::Big(n) => UBig::clone(n),
        }
    }

    #[inline]
    pub fn is_zero(&self) -> bool {
        matches!(self, Self::Small(0))
    }

    /// `self - other`, unless that is negative.
    #[inline]
    pub fn minus(&self, other: &Self) -> Option<Self> {
        match (self, other) {
            (Self::Small(a), Self::Small(b)) => a.checked_sub(*b).map(Self::Small),
            _ => self.big_minus(other),
        }
    }

    #[cold]
    fn big_minus(&self, other: &Self) -> Option<Self> {
        (self >= other).then(|| (self.big() - other.big()).into())
    }

    /// How far apart the two are.
    pub fn distance(&self, other: &Self) -> Self {
        self.minus(other).or_else(|| other.minus(self)).unwrap_or(Self::ZERO)
    }

    pub fn remainder(&self, divisor: u64) -> u64 {
        match self {
            Self::Small(n) => n % divisor,
            Self::Big(n) => &**n % divisor,
        }
    }

    pub fn bit_len(&self) -> usize {
        match self {
            Self::Small(n) => (u64::BITS - n.leading_zeros()) as usize,
            Self::Big(n) => n.bit_len(),
        }
    }

    pub fn bit(&self, place: usize) -> bool {
        match self {
            Self::Small(n) => place < 64 && n >> place & 1 == 1,
            Self::Big(n) => n.bit(place),
        }
    }

    pub fn nim_sum<'a>(counts: impl IntoIterator<Item = &'a Self>) -> Self {
        counts.into_iter().fold(Self::ZERO, |total, count| &total ^ count)
    }
}

impl From<u64> for Count {
    #[inline]
    fn from(n: u64) -> Self {
        Self::Small(n)
    }
}

impl From<usize> for Count {
    #[inline]
    fn from(n: usize) -> Self {
        Self::Small(n as u64)
    }
}

impl From<u32> for Count {
    #[inline]
    fn from(n: u32) -> Self {
        Self::Small(n.into())
    }
}

impl From<UBig> for Count {
    fn from(n: UBig) -> Self {
        u64::try_from(&n).map_or_else(|_| Self::Big(Arc::new(n)), Self::Small)
    }
}

impl Add for &Count {
    type Output = Count;

    #[inline]
    fn add(self, other: Self) -> Count {
        match (self, other) {
            (Count::Small(a), Count::Small(b)) if a.checked_add(*b).is_some() => Count::Small(a + b),
            _ => (self.big() + other.big()).into(),
        }
    }
}

impl BitXor for &Count {
    type Output = Count;

    #[inline]
    fn bitxor(self, other: Self) -> Count {
        match (self, other) {
            (Count::Small(a), Count::Small(b)) => Count::Small(a ^ b),
            _ => (self.big() ^ other.big()).into(),
        }
    }
}

impl fmt::Display for Count {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Small(n) => n.fmt(f),
            Self::Big(n) => n.fmt(f),
        }
    }
}
