//! Finding a period, and knowing when it is proved.

use base::error::Result;
use base::limits::Limits;
use codes::heap_rule::HeapRule;

use super::values::Cell;

/// Of the rolling hashes of values.
pub(super) const BASE: u64 = 0x9e37_79b9_7f4a_7c15;

/// From heap `preperiod` on, the values repeat every `period` heaps. Both numbers are the least that do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Period<Heaps = usize> {
    pub preperiod: Heaps,
    pub period: Heaps,
}

impl Period {
    /// The first heap whose value is a repeat.
    pub(super) fn first_repeat(self) -> usize {
        self.preperiod + self.period
    }
}

/// The reason why a repetition that has lasted long enough lasts for ever.
#[derive(Clone, Copy, Debug)]
pub(super) enum Theorem {
    /// Guy and Smith's, for octal games.
    GuySmith { largest_take: usize },
    /// In a subtraction game a value depends only on the `largest_take` before it.
    Window { largest_take: usize },
}

/// What the values so far say about a period.
pub(super) enum Finding {
    Proved(Period),
    /// No proof needs fewer heaps than this, which is more than there are.
    NotBefore(usize),
}

impl Theorem {
    pub fn of(rule: &HeapRule) -> Option<Self> {
        match rule {
            HeapRule::Octal(code) => Some(Self::GuySmith { largest_take: code.digits().len() - 1 }),
            HeapRule::Subtraction(takes) => {
                let largest_take = takes.last().map_or(1, |&take| usize::try_from(take).unwrap_or(usize::MAX));
                Some(Self::Window { largest_take })
            }
            HeapRule::UnequalSplit => None,
        }
    }

    pub fn heaps_to_prove(self, Period { preperiod, period }: Period) -> usize {
        usize::try_from(self.heaps_needed(preperiod as u64, period as u64)).unwrap_or(usize::MAX)
    }

    pub fn heaps_needed(self, preperiod: u64, period: u64) -> u64 {
        match self {
            // The proof shortens the larger part of a split by one period, and what remains must not be empty.
            // That takes one heap more when the period starts at heap 0.
            Self::GuySmith { largest_take } => {
                2 * (preperiod + period) + largest_take as u64 + u64::from(preperiod == 0)
            }
            Self::Window { largest_take } => (preperiod + period).saturating_add(largest_take as u64),
        }
    }

    pub fn search<T: Cell>(self, cells: &[T], limits: &Limits) -> Result<Finding> {
        let heaps = cells.len();
        match self {
            Self::Window { largest_take } => {
                let Some(start) = heaps.checked_sub(largest_take) else {
                    return Ok(Finding::NotBefore(largest_take));
                };
                let repeat = latest_repeat(cells, start, 1..=start, limits)?;
                Ok(repeat.map_or(Finding::NotBefore(heaps + 1), Finding::Proved))
            }
            Self::GuySmith { largest_take } => {
                // Looking well past the middle rules out proofs far ahead, so that searches are few.
                let mut start = heaps - heaps.div_ceil(8);
                let mut least_shift = 1;
                let mut needed = 2 * (start + 1) + largest_take;
                while let Some(repeat) = latest_repeat(cells, start, least_shift..=start, limits)? {
                    needed = needed.min(self.heaps_to_prove(repeat));
                    if needed <= heaps {
                        return Ok(Finding::Proved(repeat));
                    }
                    // A longer period might repeat from earlier on.
                    start = repeat.first_repeat() - 1;
                    least_shift = repeat.period + 1;
                    if repeat.preperiod == 0 {
                        break;
                    }
                }
                Ok(Finding::NotBefore(needed.max(heaps + 1)))
            }
        }
    }
}

/// The least of `shifts` at which `cells[start..]` occurs earlier, with the heap from which that repetition holds.
///
/// This is Rabin and Karp's search: linear time and no memory. The hash only picks the shifts to compare.
pub(super) fn latest_repeat<T: Cell>(
    cells: &[T],
    start: usize,
    shifts: std::ops::RangeInclusive<usize>,
    limits: &Limits,
) -> Result<Option<Period>> {
    const STRIDE: usize = 1 << 20;
    let end = cells.len();
    let last_shift = start.min(*shifts.end());
    let (mut wanted, mut power) = (0u64, 1u64);
    for chunk in cells[start..].rchunks(STRIDE) {
        limits.check()?;
        for cell in chunk.iter().rev() {
            wanted = wanted.wrapping_mul(BASE).wrapping_add(cell.get() as u64);
            power = power.wrapping_mul(BASE);
        }
    }
    let mut hash = wanted;
    let entering = cells[start - last_shift..start].iter().rev();
    for (period, (entering, leaving)) in (1..).zip(entering.zip(cells.iter().rev())) {
        let change = (entering.get() as u64).wrapping_sub(power.wrapping_mul(leaving.get() as u64));
        hash = hash.wrapping_mul(BASE).wrapping_add(change);
        if hash == wanted && period >= *shifts.start() && cells[start..] == cells[start - period..end - period] {
            let preperiod = (0..start - period).rfind(|&heap| cells[heap] != cells[heap + period]);
            return Ok(Some(Period { preperiod: preperiod.map_or(0, |heap| heap + 1), period }));
        }
        if period % STRIDE == 0 {
            limits.check()?;
        }
    }
    Ok(None)
}
