//! Sets of Grundy values, which can be added to a value all at once.

#[derive(Clone, Default)]
pub(super) struct ValueSet(Vec<u64>);

/// For each bit of a value, the places in a word where that bit is clear.
const CLEAR: [u64; 6] = [
    0x5555_5555_5555_5555,
    0x3333_3333_3333_3333,
    0x0f0f_0f0f_0f0f_0f0f,
    0x00ff_00ff_00ff_00ff,
    0x0000_ffff_0000_ffff,
    0x0000_0000_ffff_ffff,
];

impl ValueSet {
    #[inline]
    pub fn add(&mut self, value: u64) {
        *self.word((value / 64) as usize) |= 1 << (value % 64);
    }

    /// Adds the nim-sum of `beside` with each value of `other`.
    pub fn add_all(&mut self, other: &Self, beside: u64) {
        for (index, &word) in other.0.iter().enumerate().filter(|&(_, &word)| word != 0) {
            let swap = |word: u64, bit: usize| (word & CLEAR[bit]) << (1 << bit) | word >> (1 << bit) & CLEAR[bit];
            *self.word(index ^ (beside / 64) as usize) |= (0..6).filter(|bit| beside >> bit & 1 == 1).fold(word, swap);
        }
    }

    pub fn mex(&self) -> u64 {
        let full = self.0.iter().take_while(|&&word| word == u64::MAX).count();
        full as u64 * 64 + self.0.get(full).map_or(0, |word| u64::from(word.trailing_ones()))
    }

    #[inline]
    fn word(&mut self, index: usize) -> &mut u64 {
        if index >= self.0.len() {
            self.0.resize(index + 1, 0);
        }
        &mut self.0[index]
    }
}

impl FromIterator<u64> for ValueSet {
    fn from_iter<I: IntoIterator<Item = u64>>(values: I) -> Self {
        let mut set = Self::default();
        values.into_iter().for_each(|value| set.add(value));
        set
    }
}
