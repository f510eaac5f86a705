//! States as words that are the same on every machine and in every run. The outcome search knows nothing else of them.

use std::sync::Arc;

use base::number::Count;
use dashu_int::UBig;
use graphs::Shape;
use smallvec::{Array, SmallVec};
use values::Player;

/// An empty `impl` will do: the search then numbers the states, and cannot forget them when memory is short.
pub trait Packed: Sized {
    /// How many words every value takes, if that is fixed.
    const WORDS: Option<usize> = None;

    /// Adds its words, unless it holds something that could not be made again from them.
    #[inline]
    fn pack(&self, _words: &mut Vec<u64>) -> Option<()> {
        None
    }

    /// Takes what `pack` has added from the front of `words`.
    fn unpack(_words: &mut &[u64]) -> Self {
        unreachable!("it is never packed")
    }

    /// Adds a list of them, after its length.
    #[inline]
    fn pack_all(items: &[Self], words: &mut Vec<u64>) -> Option<()> {
        words.push(items.len() as u64);
        items.iter().try_for_each(|item| item.pack(words))
    }

    #[inline]
    fn unpack_all(words: &mut &[u64]) -> impl Iterator<Item = Self> {
        (0..u64::unpack(words)).map(|_| Self::unpack(words))
    }
}

/// Implements [`Packed`] for a struct, field by field.
#[macro_export]
macro_rules! packed_by_fields {
    ($name:ty: $($field:tt),+) => {
        impl $crate::rules::Packed for $name {
            fn pack(&self, words: &mut Vec<u64>) -> Option<()> {
                $($crate::rules::Packed::pack(&self.$field, words)?;)+
                Some(())
            }

            fn unpack(words: &mut &[u64]) -> Self {
                Self { $($field: $crate::rules::Packed::unpack(words)),+ }
            }
        }
    };
}

/// For a type that takes so many bits. In a list, several of them share a word.
macro_rules! packed_in_bits {
    ($($name:ty, $bits:literal, $to:expr, $from:expr;)+) => {$(
        impl Packed for $name {
            const WORDS: Option<usize> = Some(1);

            #[inline]
            fn pack(&self, words: &mut Vec<u64>) -> Option<()> {
                words.push($to(*self));
                Some(())
            }

            #[inline]
            fn unpack(words: &mut &[u64]) -> Self {
                $from(*words.split_off_first().expect("the key is whole"))
            }

            #[inline]
            fn pack_all(items: &[Self], words: &mut Vec<u64>) -> Option<()> {
                words.push(items.len() as u64);
                let word = |few: &[Self]| few.iter().rfold(0, |word: u64, &item| word.unbounded_shl($bits) | $to(item));
                let (whole, rest) = items.as_chunks::<{ 64 / $bits }>();
                whole.iter().for_each(|few| words.push(word(few)));
                words.extend((!rest.is_empty()).then(|| word(rest)));
                Some(())
            }

            #[inline]
            fn unpack_all(words: &mut &[u64]) -> impl Iterator<Item = Self> {
                let len = usize::unpack(words);
                let own = words.split_off(..(len * $bits).div_ceil(64)).expect("the key is whole");
                (0..len * $bits).step_by($bits).map(|bit| $from(own[bit / 64] >> (bit % 64) & u64::MAX >> (64 - $bits)))
            }
        }
    )+};
}

packed_in_bits! {
    u8, 8, u64::from, |word| word as u8;
    u32, 32, u64::from, |word| word as u32;
    u64, 64, u64::from, u64::from;
    usize, 64, |size| size as u64, |word| word as usize;
    Option<Player>, 2, |owner: Self| owner.map_or(2, |player| player as u64), |word| Player::BOTH.get(word as usize).copied();
}

impl Packed for u128 {
    const WORDS: Option<usize> = Some(2);

    #[inline]
    fn pack(&self, words: &mut Vec<u64>) -> Option<()> {
        [*self as u64, (self >> 64) as u64].pack(words)
    }

    #[inline]
    fn unpack(words: &mut &[u64]) -> Self {
        Self::from(u64::unpack(words)) | Self::from(u64::unpack(words)) << 64
    }
}

impl Packed for UBig {
    fn pack(&self, words: &mut Vec<u64>) -> Option<()> {
        u8::pack_all(&self.to_le_bytes(), words)
    }

    fn unpack(words: &mut &[u64]) -> Self {
        Self::from_le_bytes(&u8::unpack_all(words).collect::<Vec<_>>())
    }
}

/// One word, or `u64::MAX` before a number of any length.
impl Packed for Count {
    #[inline]
    fn pack(&self, words: &mut Vec<u64>) -> Option<()> {
        let first = self.small().unwrap_or(u64::MAX);
        words.push(first);
        if first == u64::MAX { self.big().pack(words) } else { Some(()) }
    }

    #[inline]
    fn unpack(words: &mut &[u64]) -> Self {
        match u64::unpack(words) {
            u64::MAX => UBig::unpack(words).into(),
            small => small.into(),
        }
    }
}

impl<T: Packed, const N: usize> Packed for [T; N] {
    const WORDS: Option<usize> = if let Some(each) = T::WORDS { Some(N * each) } else { None };

    #[inline]
    fn pack(&self, words: &mut Vec<u64>) -> Option<()> {
        self.iter().try_for_each(|item| item.pack(words))
    }

    #[inline]
    fn unpack(words: &mut &[u64]) -> Self {
        std::array::from_fn(|_| T::unpack(words))
    }
}

impl Packed for Shape {
    fn pack(&self, words: &mut Vec<u64>) -> Option<()> {
        match self {
            Self::Path(vertices) => [0, *vertices].pack(words),
            Self::Cycle(vertices) => [1, *vertices].pack(words),
            Self::Other(code) => (2u8, code.clone()).pack(words),
        }
    }

    fn unpack(words: &mut &[u64]) -> Self {
        match u8::unpack(words) {
            0 => Self::Path(u32::unpack(words)),
            1 => Self::Cycle(u32::unpack(words)),
            _ => Self::Other(Packed::unpack(words)),
        }
    }
}

impl<A: Packed, B: Packed> Packed for (A, B) {
    fn pack(&self, words: &mut Vec<u64>) -> Option<()> {
        self.0.pack(words).and_then(|()| self.1.pack(words))
    }

    fn unpack(words: &mut &[u64]) -> Self {
        (A::unpack(words), B::unpack(words))
    }
}

impl<A: Array<Item: Packed>> Packed for SmallVec<A> {
    #[inline]
    fn pack(&self, words: &mut Vec<u64>) -> Option<()> {
        Packed::pack_all(self, words)
    }

    #[inline]
    fn unpack(words: &mut &[u64]) -> Self {
        A::Item::unpack_all(words).collect()
    }
}

impl<T: Packed> Packed for Arc<[T]> {
    fn pack(&self, words: &mut Vec<u64>) -> Option<()> {
        T::pack_all(self, words)
    }

    fn unpack(words: &mut &[u64]) -> Self {
        T::unpack_all(words).collect()
    }
}
