//! The moves of a game that breaks heaps, sorted by what they leave.

use codes::heap_rule::HeapRule;

/// The numbers of counters that a move may take, ascending.
#[derive(Clone, Debug, Default)]
pub(super) struct Moves {
    pub leaving_none: Vec<usize>,
    pub leaving_one: Vec<usize>,
    pub leaving_two: Vec<usize>,
    /// Whether the two heaps of a split must differ in size.
    pub unequal: bool,
}

impl Moves {
    /// The moves of an octal game or of Grundy's game.
    pub fn of(rule: &HeapRule) -> Self {
        match rule {
            HeapRule::Octal(code) => {
                let digits = code.digits();
                let takes = |bit: u8| (0..digits.len()).filter(|&take| digits[take] & bit != 0).collect();
                Self { leaving_none: takes(1), leaving_one: takes(2), leaving_two: takes(4), unequal: false }
            }
            HeapRule::UnequalSplit => Self { leaving_two: vec![0], unequal: true, ..Self::default() },
            HeapRule::Subtraction(_) => Self::default(),
        }
    }

    pub fn largest_take(&self) -> usize {
        let lists = [&self.leaving_none, &self.leaving_one, &self.leaving_two];
        lists.into_iter().filter_map(|takes| takes.last().copied()).max().unwrap_or(0)
    }

    /// The largest that the smaller heap can be when `total` counters are split in two.
    #[inline]
    pub fn largest_smaller_part(&self, total: usize) -> usize {
        total.saturating_sub(usize::from(self.unequal)) / 2
    }
}
