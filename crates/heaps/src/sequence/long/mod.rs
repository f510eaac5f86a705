//! A sequence that may go on without end. With a sparse space it comes to need no more memory.

mod landmarks;
mod saved;
#[cfg(test)]
mod tests;
mod window;

use std::ops::Range;

use base::error::Result;
use base::limits::{Limits, STEPS_PER_POSITION};
use codes::heap_rule::HeapRule;

use super::period::{Period, Theorem};
use super::values::{Values, with_cells};
use super::{GrundySequence, SparseSpace, checkpoint, splitting};
use window::{WHOLE, Window};

/// How deep the splits are that a window looks at, to begin with.
const FIRST_DEPTH: usize = 1 << 20;
/// A heap that is too much for a window may be rare, so the next window begins after it, unless that takes more heaps
/// than these.
const MOST_KEPT_AT_ONCE: u64 = 1 << 28;

/// It shows what a [`GrundySequence`] would, whether or not it has dropped any values.
pub struct LongSequence {
    rule: HeapRule,
    kept: Kept,
    /// That of the next window.
    depth: usize,
    /// How many zeros come before the values that are kept, which are then a cousin's.
    shift: u64,
    covered: u64,
}

enum Kept {
    All(Box<GrundySequence>),
    /// With its period, once that is proved.
    Window(Box<Window>, Option<Period<u64>>),
}

impl LongSequence {
    pub fn new(rule: HeapRule) -> Self {
        Self::of(GrundySequence::new(rule))
    }

    fn of(all: GrundySequence) -> Self {
        let (rule, covered) = (all.rule.clone(), all.len() as u64);
        let depth = all.len().div_ceil(WHOLE).next_power_of_two().max(FIRST_DEPTH);
        Self { rule, kept: Kept::All(Box::new(all)), depth, shift: 0, covered }
    }

    /// For one who will ask for all the values, and would have them made a second time.
    pub fn keep_all_values(&mut self) {
        self.depth = usize::MAX / WHOLE;
    }

    pub fn rule(&self) -> &HeapRule {
        &self.rule
    }

    /// As [`GrundySequence::seek_period`]. After a heap that is too much for the window, an error may leave fewer covered.
    pub fn seek_period(&mut self, heaps: Option<u64>, limits: &Limits) -> Result<()> {
        let bound = heaps.unwrap_or(u64::MAX).max(self.covered);
        let outcome = self.compute(bound.saturating_sub(self.shift), limits);
        let searched = match &self.kept {
            _ if let Some(needed) = self.needed_for_proof() => needed,
            Kept::All(all) => all.len() as u64 + self.shift,
            // A period that is yet to be proved may be one that these heaps would show.
            Kept::Window(window, _) if window.cycle.is_some() => self.covered.min(window.heaps),
            Kept::Window(window, _) => window.heaps + self.shift,
        };
        self.covered = bound.min(searched);
        outcome
    }

    fn compute(&mut self, bound: u64, limits: &Limits) -> Result<()> {
        loop {
            match &mut self.kept {
                Kept::All(all) => {
                    let whole = WHOLE * self.depth;
                    all.seek_period(Some(usize::try_from(bound).unwrap_or(usize::MAX).min(whole)), limits)?;
                    if all.proved.is_some() || bound <= whole as u64 {
                        return Ok(());
                    }
                    all.values.truncate(whole);
                    (all.splitting, all.no_proof_before) = (None, all.no_proof_before.max(whole + 1));
                    match Window::new(&all.rule, &all.values, self.depth, all.tuning, limits)? {
                        Some(window) => self.kept = Kept::Window(Box::new(window), None),
                        None => self.depth *= 2,
                    }
                }
                Kept::Window(window, proved) => {
                    let needed = window.heaps_to_prove().filter(|_| Theorem::of(&window.rule).is_some());
                    let (known, wanted) = (window.heaps, needed.unwrap_or(bound));
                    if known >= wanted {
                        if let (None, Some(cycle)) = (&proved, needed.and(window.cycle)) {
                            *proved = Some(window.least_period(cycle, limits)?);
                        }
                        return Ok(());
                    } else if window.advance(wanted, limits)? {
                        limits.spend((window.heaps - known) * STEPS_PER_POSITION)?;
                        limits.report(
                            "heaps",
                            window.heaps.min(bound),
                            (bound < u64::MAX - self.shift).then_some(bound),
                        );
                    } else {
                        self.start_again();
                    }
                }
            }
        }
    }

    /// Goes back to the first heaps, to make a deeper window later.
    fn start_again(&mut self) {
        let Kept::Window(window, _) = &mut self.kept else { return };
        let mut values = std::mem::take(&mut window.cells);
        values.truncate(if window.gap == 0 { window.end() } else { window.depth });
        let past_it = (window.heaps.min(MOST_KEPT_AT_ONCE) as usize / WHOLE).next_power_of_two();
        self.depth = self.depth.max(past_it).max(4 * window.depth);
        self.kept = Kept::All(Box::new(GrundySequence {
            values,
            tuning: window.tuning,
            ..GrundySequence::new(window.rule.clone())
        }));
    }

    /// How many heaps are covered.
    pub fn len(&self) -> u64 {
        self.covered
    }

    /// The period, if the covered heaps are enough for the theorem on it.
    pub fn period(&self) -> Option<Period<u64>> {
        self.heaps_to_prove().and(self.proved())
    }

    /// How many heaps that theorem needs for [`Self::period`]. A window proves it from fewer.
    pub fn heaps_to_prove(&self) -> Option<u64> {
        self.needed_for_proof().filter(|&needed| needed <= self.covered)
    }

    /// If values have been dropped: how deep the splits were that confirmed the later heaps, and the first of these.
    pub fn window(&self) -> Option<(usize, usize)> {
        if let Kept::Window(window, _) = &self.kept { Some((window.depth, WHOLE * window.depth)) } else { None }
    }

    fn proved(&self) -> Option<Period<u64>> {
        let Period { preperiod, period } = match &self.kept {
            Kept::All(all) => all.proved.map(|it| Period { preperiod: it.preperiod as u64, period: it.period as u64 }),
            Kept::Window(_, proved) => *proved,
        }?;
        Some(Period { preperiod: preperiod + self.shift, period })
    }

    fn needed_for_proof(&self) -> Option<u64> {
        let Period { preperiod, period } = self.proved()?;
        Some(Theorem::of(&self.rule)?.heaps_needed(preperiod, period))
    }

    /// How many values were computed, without the zeros before them.
    fn computed(&self) -> u64 {
        match &self.kept {
            Kept::All(all) => all.values.len() as u64,
            Kept::Window(window, _) => window.heaps,
        }
    }

    /// Of heaps that are covered, or that the period gives.
    pub fn values(&self, heaps: Range<u64>) -> Box<dyn Iterator<Item = u32> + Send + '_> {
        let (computed, period) = (self.computed(), self.proved().map_or(1, |it| it.period));
        let (first, end) = (heaps.start.saturating_sub(self.shift), heaps.end.saturating_sub(self.shift));
        let zeros = (heaps.start..heaps.end.min(self.shift)).map(|_| 0);
        let earlier =
            move |heap: u64| if heap < computed { heap } else { computed - period + (heap - computed) % period };
        match &self.kept {
            Kept::All(all) => {
                Box::new(zeros.chain((first..end).map(move |heap| all.values.get(earlier(heap) as usize) as u32)))
            }
            Kept::Window(window, _) => {
                let laps = std::iter::once(earlier(first)).chain(std::iter::repeat(computed - period));
                Box::new(
                    zeros.chain((first..end).zip(laps.flat_map(|from| window.values(from))).map(|(_, value)| value)),
                )
            }
        }
    }

    /// The largest value before a heap, with the first heap that has it.
    pub fn largest_before(&self, heap: u64) -> Option<(u64, u64)> {
        let end = heap.saturating_sub(self.shift).min(self.computed());
        let found = match &self.kept {
            Kept::All(all) => with_cells!(&all.values, cells => {
                let cells = &cells[..end as usize];
                cells.iter().copied().max().and_then(|max| Some((max.into(), cells.iter().position(|&it| it == max)? as u64)))
            }),
            Kept::Window(window, _) => window.records.iter().rfind(|&&(_, at)| at < end).copied(),
        };
        found.filter(|&(max, _)| max > 0).map(|(max, at)| (max, at + self.shift)).or((heap > 0).then_some((0, 0)))
    }

    pub fn sum_before(&self, heap: u64) -> u128 {
        let (heap, computed) = (heap.saturating_sub(self.shift), self.computed());
        let before = |heap: u64| match &self.kept {
            Kept::All(all) => {
                with_cells!(&all.values, cells => cells[..heap as usize].iter().map(|&it| u64::from(it)).sum::<u64>())
                    .into()
            }
            Kept::Window(window, _) => window.sum_before(heap),
        };
        let Some(Period { period, .. }) = self.proved().filter(|_| heap > computed) else { return before(heap) };
        let (start, laps) = (computed - period, (heap - computed) / period + 1);
        before(computed).saturating_sub(before(start)) * u128::from(laps) + before(start + (heap - computed) % period)
    }

    /// The sparse space of the covered heaps, if they have one.
    pub fn sparse_space(&self) -> Option<SparseSpace> {
        match &self.kept {
            Kept::All(all) => all.sparse_space(),
            Kept::Window(window, _) => {
                with_cells!(&window.cells, cells => splitting::sparse_space(&window.rule, &cells[..window.depth]))
            }
        }
    }

    pub fn to_checkpoint(&self) -> Vec<u8> {
        match &self.kept {
            Kept::All(all) => all.to_checkpoint(),
            Kept::Window(window, _) => window.to_checkpoint(),
        }
    }

    /// Reopens a checkpoint of `rule`. It covers the saved heaps, or fewer if fewer prove a period.
    pub fn from_checkpoint(rule: HeapRule, bytes: &[u8], limits: &Limits) -> Result<Self> {
        let (values, rest) = checkpoint::read(&rule, bytes, limits)?;
        if rest.is_empty() {
            return GrundySequence::resumed(rule, values, limits).map(Self::of);
        }
        let mut sequence = Self::new(rule.clone());
        let window = Window::from_checkpoint(rule, values, rest, Default::default()).ok_or_else(checkpoint::damaged)?;
        let heaps = window.heaps;
        sequence.kept = Kept::Window(Box::new(window), None);
        sequence.seek_period(Some(heaps), limits).map(|()| sequence)
    }

    /// The sequence of `rule`, whose values must be `shift` zeros and then these.
    pub fn shifted(&self, rule: HeapRule, shift: usize, limits: &Limits) -> Result<Self> {
        match &self.kept {
            Kept::All(all) => {
                let all = all.shifted(rule, shift, limits)?;
                Ok(Self { depth: self.depth.max((all.values.len() / WHOLE + 1).next_power_of_two()), ..Self::of(all) })
            }
            // The period might reach back into the zeros.
            Kept::Window(_, Some(Period { preperiod: 0, .. })) => Ok(Self::new(rule)),
            Kept::Window(window, proved) => {
                let kept = Kept::Window(Box::new(window.copy()), *proved);
                Ok(Self { rule, kept, depth: self.depth, shift: self.shift + shift as u64, covered: 0 })
            }
        }
    }
}
