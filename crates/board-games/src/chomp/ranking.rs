//! The staircases within a bar, numbered in the lexicographic order of their row lengths. A bite lowers the number.

/// Number 0 is the empty staircase, which is no position.
pub(super) struct Ranking {
    /// For each row and each length, how many ways there are to go on from that row with a shorter one. The last
    /// entry of a row counts all the ways.
    below: Vec<Vec<usize>>,
}

impl Ranking {
    /// For a bar with rows of these lengths. A count that overflows stays at `usize::MAX`.
    pub fn new(lengths: &[u32]) -> Self {
        let mut below: Vec<Vec<usize>> = Vec::with_capacity(lengths.len());
        for &longest in lengths.iter().rev() {
            let under = |length: usize| below.last().map_or(1, |next| next[(length + 1).min(next.len() - 1)]);
            let mut row = vec![0usize];
            (0..=longest as usize).for_each(|length| row.push(row[length].saturating_add(under(length))));
            below.push(row);
        }
        below.reverse();
        Self { below }
    }

    pub fn len(&self) -> usize {
        self.count(0, usize::MAX)
    }

    #[inline]
    pub fn rows(&self) -> usize {
        self.below.len()
    }

    /// The length of a row in the whole bar.
    #[inline]
    pub fn longest(&self, row: usize) -> usize {
        self.below.get(row).map_or(0, |below| below.len() - 2)
    }

    /// What each length of a row adds to the number.
    #[inline]
    pub fn offsets(&self, row: usize) -> &[usize] {
        &self.below[row]
    }

    /// How many ways there are to go on from `row` with none longer than `most`. They come first in the order.
    #[inline]
    pub fn count(&self, row: usize, most: usize) -> usize {
        self.below.get(row).map_or(1, |below| below[most.min(below.len() - 2) + 1])
    }

    pub fn number(&self, lengths: impl Iterator<Item = u32>) -> usize {
        self.below.iter().zip(lengths).map(|(below, length)| below[length as usize]).sum()
    }

    /// Puts the row lengths of a staircase in `lengths`, without the empty rows.
    #[inline]
    pub fn staircase(&self, mut number: usize, lengths: &mut Vec<usize>) {
        lengths.clear();
        for below in &self.below {
            if number == 0 {
                break;
            }
            let length = below.partition_point(|&offset| offset <= number) - 1;
            number -= below[length];
            lengths.push(length);
        }
    }
}
