//! A row of heaps that is one state, because a move may touch several of them.

use engine::rules::Packed;
use std::borrow::Cow;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use base::number::{Count, sort_few};
use smallvec::SmallVec;

/// The most heaps in a packed row: one to a byte.
const PACKED: usize = 8;
/// The packed rows of each length have 2^21 slots.
const RANK_BITS: u32 = 21;
const BLOCK: usize = 256;

pub(crate) type Heaps = SmallVec<[Count; PACKED]>;

/// Heaps in the order given. `General` holds only what `Small` cannot, so equal rows have one form.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Row {
    /// The first heap is the lowest byte, and the bytes past `len` are 0.
    Small {
        len: u8,
        bytes: u64,
    },
    General(Arc<Vec<Count>>),
}

/// The items of `Rules` that are the same for every game on a row whose order does not matter.
macro_rules! row_states {
    () => {
        type State = $crate::shared::row::Row;

        #[inline(always)]
        fn normal_form<'a>(&self, row: &'a Self::State) -> std::borrow::Cow<'a, Self::State> {
            row.sorted()
        }

        #[inline(always)]
        fn slot(&self, row: &Self::State) -> Option<usize> {
            row.slot()
        }
    };
}

/// Those of `Presentation`.
macro_rules! row_notation {
    () => {
        fn arguments(&self, row: &Self::State) -> String {
            base::words::join(row.heaps(), ", ")
        }

        fn heaps(&self, row: &Self::State) -> Option<Vec<base::number::Count>> {
            Some(row.heaps().into_vec())
        }
    };
}

impl Row {
    pub fn new(heaps: &[Count]) -> Self {
        let push = |bytes: u64, heap: &Count| Some(bytes << 8 | heap.small().filter(|&heap| heap < 256)?);
        if heaps.len() <= PACKED
            && let Some(bytes) = heaps.iter().rev().try_fold(0, push)
        {
            return Self::Small { len: heaps.len() as u8, bytes };
        }
        Self::General(Arc::new(heaps.to_vec()))
    }

    pub fn heaps(&self) -> Heaps {
        match self {
            Self::Small { len, bytes } => {
                bytes.to_le_bytes()[..usize::from(*len)].iter().map(|&heap| Count::Small(heap.into())).collect()
            }
            Self::General(heaps) => heaps.iter().cloned().collect(),
        }
    }

    #[inline(always)]
    pub fn sorted(&self) -> Cow<'_, Self> {
        match self {
            &Self::Small { len, bytes } => Cow::Owned(Self::Small { len, bytes: sort_bytes(len, bytes) }),
            Self::General(heaps) if heaps.is_sorted() => Cow::Borrowed(self),
            Self::General(heaps) => Cow::Owned(Self::General(sorted_copy(heaps))),
        }
    }

    /// The place of the row, once it ascends, among those of its length, in the combinatorial number system.
    #[inline(always)]
    pub fn slot(&self) -> Option<usize> {
        let &Self::Small { len, bytes } = self else { return None };
        let rank = with_sorted(
            len,
            bytes,
            #[inline(always)]
            |heaps| heaps.iter().zip(&RANKS).map(|(&heap, ranks)| ranks[heap as u8 as usize]).sum::<u32>(),
        );
        // The lengths take turns in blocks, so that small rows have small slots and a search fills its cache lines.
        let (block, within) = (rank as usize / BLOCK, rank as usize % BLOCK);
        (len > 0 && rank < 1 << RANK_BITS).then(|| (block * PACKED + usize::from(len - 1)) * BLOCK + within)
    }
}

impl Packed for Row {
    #[inline]
    fn pack(&self, words: &mut Vec<u64>) -> Option<()> {
        match self {
            &Self::Small { len, bytes } => (len, bytes).pack(words),
            Self::General(_) => (u8::MAX, self.heaps()).pack(words),
        }
    }

    #[inline]
    fn unpack(words: &mut &[u64]) -> Self {
        match u8::unpack(words) {
            u8::MAX => Self::new(&Heaps::unpack(words)),
            len => Self::Small { len, bytes: u64::unpack(words) },
        }
    }
}

impl Hash for Row {
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        match self {
            Self::Small { bytes, .. } => state.write_u64(*bytes),
            Self::General(heaps) => heaps.hash(state),
        }
    }
}

#[inline(never)]
fn sorted_copy(heaps: &[Count]) -> Arc<Vec<Count>> {
    let mut heaps = heaps.to_vec();
    heaps.sort_unstable();
    Arc::new(heaps)
}

/// `RANKS[at][heap]` counts the ascending rows of `at + 1` heaps below `heap`, up to the first rank with no slot.
static RANKS: [[u32; 256]; PACKED] = {
    let mut ranks = [[0; 256]; PACKED];
    let mut cell = 0;
    while cell < PACKED * 256 {
        let (at, heap) = (cell / 256, cell % 256);
        if heap > 0 {
            let rows = ranks[at][heap - 1] + if at == 0 { 1 } else { ranks[at - 1][heap] };
            ranks[at][heap] = if rows < 1 << RANK_BITS { rows } else { 1 << RANK_BITS };
        }
        cell += 1;
    }
    ranks
};

#[inline(always)]
fn sort_bytes(len: u8, bytes: u64) -> u64 {
    with_sorted(len, bytes, |heaps| heaps.iter().rev().fold(0, |bytes, &heap| bytes << 8 | u64::from(heap)))
}

/// Gives the heaps to `read` in ascending order. Each length has code of its own, which keeps them in registers.
#[inline(always)]
fn with_sorted<T>(len: u8, bytes: u64, read: impl Fn(&[u32]) -> T) -> T {
    match len {
        0 | 1 => read(&sorted::<1>(bytes)),
        2 => read(&sorted::<2>(bytes)),
        3 => read(&sorted::<3>(bytes)),
        4 => read(&sorted::<4>(bytes)),
        5 => read(&sorted::<5>(bytes)),
        6 => read(&sorted::<6>(bytes)),
        7 => read(&sorted::<7>(bytes)),
        _ => read(&sorted::<8>(bytes)),
    }
}

#[inline(always)]
fn sorted<const N: usize>(bytes: u64) -> [u32; N] {
    sort_few(std::array::from_fn(|at| u32::from((bytes >> (8 * at)) as u8)))
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use itertools::Itertools;

    use super::*;

    fn row(heaps: impl IntoIterator<Item = u64>) -> Row {
        Row::new(&heaps.into_iter().map(Count::from).collect_vec())
    }

    // A network that sorts every row of zeros and ones sorts every row.
    #[test]
    fn rows_of_zeros_and_ones_are_sorted() {
        for len in 0..=PACKED + 1 {
            for ones in 0..1u64 << len {
                let heaps = (0..len).map(|at| (ones >> at & 1) * 255);
                assert!(*row(heaps.clone()).sorted() == row(heaps.sorted()), "{ones:b}");
            }
        }
    }

    #[test]
    fn no_two_ascending_rows_share_a_slot() {
        let mut random = fastrand::Rng::with_seed(1910);
        let mut owners = HashMap::new();
        for _ in 0..50_000 {
            let most = [3, 12, 40, 300][random.usize(..4)];
            let heaps = (0..random.usize(..10)).map(|_| random.u64(..most)).sorted().collect_vec();
            let row = row(heaps.clone());
            assert_eq!(row.heaps().iter().map(|heap| heap.small().unwrap()).collect_vec(), heaps);
            if let Some(slot) = row.slot() {
                assert_eq!(*owners.entry(slot).or_insert(heaps.clone()), heaps);
            }
        }
        assert!(owners.len() > 5_000);
    }
}
