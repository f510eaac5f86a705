//! What searches of each hardness have cost so far, which tells where looking ahead pays.

/// A look ahead takes a position for each option. It pays where a search takes so many times that.
const WORTHWHILE: f32 = 16.0;
/// The share of the mean that the latest search has.
const RECENCY: f32 = 1.0 / 64.0;
/// Each doubling of hardness is parted into 2 to this power of classes.
const FINENESS: u32 = 4;

/// For each class of hardness, the mean count of positions and how many searches it comes from.
#[derive(Default)]
pub(super) struct Effort(Vec<(f32, f32)>);

fn class(hardness: u32) -> usize {
    let octave = (hardness | 1).ilog2().saturating_sub(FINENESS);
    ((octave << FINENESS) + (hardness >> octave)) as usize
}

impl Effort {
    /// Until a search of this hardness has ended, it is taken to be long.
    pub fn is_worth(&self, hardness: u32, options: usize) -> bool {
        self.0.get(class(hardness)).is_none_or(|(mean, _)| *mean > WORTHWHILE * options as f32)
    }

    pub fn record(&mut self, hardness: u32, positions: u64) {
        self.0.resize(self.0.len().max(class(hardness) + 1), (f32::MAX, 0.0));
        let (mean, count) = &mut self.0[class(hardness)];
        *count += 1.0;
        let share = count.recip().max(RECENCY);
        *mean = *mean * (1.0 - share) + positions as f32 * share;
    }
}
