//! Which staircases are lost. In order, one that nothing has marked is lost, and marks all that have a bite to it.
//!
//! Few positions have more than one or two winning bites, so the work is about one mark for each.

use base::error::Result;
use base::limits::Limits;

use super::ranking::Ranking;

/// A bit for each staircase, set where the mover wins.
pub(super) struct Wins(Vec<u64>);

impl Wins {
    pub fn of(ranking: &Ranking, limits: &Limits) -> Result<Self> {
        let words = ranking.len().div_ceil(64);
        limits.ensure_room::<u64>(words)?;
        let mut wins = Self(vec![0; words]);
        wins.0[0] = 1;
        let mut lengths = Vec::new();
        for word in 0..words {
            limits.check()?;
            if word % (1 << 16) == (1 << 16) - 1 {
                limits.report("positions", 64 * word as u64, Some(ranking.len() as u64));
            }
            let mut seen = 0;
            while wins.0[word] | seen != u64::MAX {
                let bit = (wins.0[word] | seen).trailing_ones();
                seen |= 1 << bit;
                let lost = 64 * word + bit as usize;
                if lost < ranking.len() {
                    ranking.staircase(lost, &mut lengths);
                    wins.mark_bites_to(lost, &lengths, ranking, limits);
                }
            }
        }
        limits.check().map(|()| wins)
    }

    pub fn has(&self, number: usize) -> bool {
        self.0[number / 64] >> (number % 64) & 1 == 1
    }

    /// A bite cuts a run of rows to one length, so each run of equal rows may have been longer, as may the empty ones.
    fn mark_bites_to(&mut self, lost: usize, lengths: &[usize], ranking: &Ranking, limits: &Limits) {
        let (mut row, mut above) = (0, usize::MAX);
        for run in lengths.chunk_by(|a, b| a == b) {
            self.mark_longer(lost, row..row + run.len(), run[0], above, ranking, limits);
            (row, above) = (row + run.len(), run[0]);
        }
        self.mark_range(lost + 1, lost + ranking.count(row, above));
    }

    /// Marks each way to make `rows` longer than `cut` and at most `most`, the first of them at least.
    fn mark_longer(
        &mut self,
        number: usize,
        rows: std::ops::Range<usize>,
        cut: usize,
        most: usize,
        ranking: &Ranking,
        limits: &Limits,
    ) {
        // A tall run has billions of ways. `of` meets the same stop, and throws the table away.
        if rows.len() > 4 && limits.check().is_err() {
            return;
        }
        let offsets = ranking.offsets(rows.start);
        for length in cut + 1..most.min(offsets.len() - 2) + 1 {
            let longer = number + offsets[length] - offsets[cut];
            self.0[longer / 64] |= 1 << (longer % 64);
            if rows.len() > 1 {
                self.mark_longer(longer, rows.start + 1..rows.end, cut, length, ranking, limits);
            }
        }
    }

    fn mark_range(&mut self, mut start: usize, end: usize) {
        while start < end {
            let bits = (64 - start % 64).min(end - start);
            self.0[start / 64] |= u64::MAX >> (64 - bits) << (start % 64);
            start += bits;
        }
    }
}
