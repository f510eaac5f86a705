//! Tame games, which in one another's company play as Nim positions do.

use base::number::Count;

/// All that matters about a tame game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tame {
    pub grundy: Count,
    /// Whether it plays as single counters do, so that its misère Grundy number is the other of 0 and 1.
    pub fickle: bool,
}

impl Tame {
    pub const ZERO: Self = Self { grundy: Count::ZERO, fickle: true };

    pub fn nim_heap(size: Count) -> Self {
        Self { fickle: size <= Count::ONE, grundy: size }
    }

    /// The Nim position with these Grundy and misère Grundy numbers, if there is one.
    pub fn with_numbers(grundy: u64, misere_grundy: u64) -> Option<Self> {
        let fickle = matches!((grundy, misere_grundy), (0, 1) | (1, 0));
        (fickle || grundy == misere_grundy).then(|| Self { grundy: grundy.into(), fickle })
    }

    /// The game that has these options, one at least, if it is tame too.
    pub fn with_options(options: &[Self]) -> Option<Self> {
        let least_missing = |number: fn(&Self) -> Count| mex(options.iter().filter_map(|tame| number(tame).index()));
        Self::with_numbers(least_missing(|tame| tame.grundy.clone()) as u64, least_missing(Self::misere_grundy) as u64)
    }

    pub fn plus(self, other: &Self) -> Self {
        Self { grundy: &self.grundy ^ &other.grundy, fickle: self.fickle && other.fickle }
    }

    pub fn misere_grundy(&self) -> Count {
        &self.grundy ^ &u64::from(self.fickle).into()
    }

    /// The simplest Nim position that can stand for it.
    pub fn nim_heaps(&self) -> Vec<Count> {
        let two = Count::from(2u64);
        match (self.fickle, self.grundy.small()) {
            (true, Some(0)) => Vec::new(),
            (false, Some(0 | 1)) => vec![two.clone(), &two ^ &self.grundy],
            _ => vec![self.grundy.clone()],
        }
    }
}

pub(super) fn mex(numbers: impl Iterator<Item = usize> + Clone) -> usize {
    let count = numbers.clone().count();
    let mut seen = fixedbitset::FixedBitSet::with_capacity(count);
    seen.extend(numbers.filter(|&number| number < count));
    seen.zeroes().next().unwrap_or(count)
}
