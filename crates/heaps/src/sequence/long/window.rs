//! A sequence of which only the first heaps and the latest are kept.
//!
//! The two lie end to end in one array, and the kernels work on that as on a whole sequence. They look only at the
//! splits whose smaller part is among the first `depth` heaps, so the other part is among the latest.

use std::ops::Range;

use base::error::Result;
use base::limits::Limits;
use codes::heap_rule::HeapRule;

use super::landmarks::{Landmark, Landmarks};
use crate::sequence::period::Period;
use crate::sequence::splitting::{Settled, Splitting, Tuning};
use crate::sequence::values::{Cell, Values, largest_of, with_cells};

/// The heaps that are kept whole before any is dropped, as a multiple of the depth.
pub(super) const WHOLE: usize = 4;

/// All of it but the working state goes into a checkpoint.
pub(super) struct Window {
    pub rule: HeapRule,
    pub settled: Settled,
    pub depth: usize,
    /// They may run ahead of `heaps`.
    pub cells: Values,
    /// How many heaps have been dropped after the first `depth`.
    pub gap: u64,
    /// How many have been gone through: a multiple of the reach.
    pub heaps: u64,
    pub sum: u128,
    /// Each value that exceeds all before it, with its heap.
    pub records: Vec<(u64, u64)>,
    pub landmarks: Landmarks,
    /// A period of the guesses, and a heap from which it holds.
    pub cycle: Option<Period<u64>>,
    pub splitting: Option<Box<Splitting>>,
    pub tuning: Tuning,
}

impl Window {
    /// From `WHOLE * depth` values, if they have no rare heap but among the very first.
    pub fn new(rule: &HeapRule, cells: &Values, depth: usize, tuning: Tuning, limits: &Limits) -> Result<Option<Self>> {
        let settled = with_cells!(cells, cells => Settled::of(rule, &cells[..depth]).filter(|it| it.covers(depth as u64, &cells[depth..])));
        let Some(settled) = settled else { return Ok(None) };
        limits.ensure_room::<[u16; 2]>(cells.len())?;
        let (rule, cells, landmarks) = (rule.clone(), cells.clone(), Landmarks::new(settled.reach(), depth as u64 / 4));
        let (gap, heaps, sum, records, cycle, splitting) = Default::default();
        let mut window =
            Self { rule, settled, depth, cells, gap, heaps, sum, records, landmarks, cycle, splitting, tuning };
        window.go_through();
        Ok(Some(window))
    }

    pub fn copy(&self) -> Self {
        let (rule, settled, cells) = (self.rule.clone(), self.settled.clone(), self.cells.clone());
        Self {
            rule,
            settled,
            cells,
            records: self.records.clone(),
            landmarks: self.landmarks.clone(),
            splitting: None,
            ..*self
        }
    }

    /// How many of the latest values a heap may depend on.
    pub fn width(&self) -> usize {
        self.depth + self.settled.reach()
    }

    /// The place in `cells` of the first heap that has not been gone through.
    pub fn end(&self) -> usize {
        (self.heaps - self.gap) as usize
    }

    /// The places in `cells` between the first values and those that the next heap may depend on.
    pub fn unneeded(&self) -> Range<usize> {
        self.depth..self.end() - self.width()
    }

    /// Computes some heaps more, not much beyond `wanted`. It is false at a heap that the window is too short for.
    pub fn advance(&mut self, wanted: u64, limits: &Limits) -> Result<bool> {
        let full = (WHOLE + 2) * self.depth;
        if self.end() >= full {
            let unneeded = self.unneeded();
            let dropped = self.cells.remove(unneeded);
            self.gap += dropped as u64;
            self.splitting.iter_mut().for_each(|splitting| splitting.drop_heaps(dropped));
        }
        let mut splitting = match self.splitting.take() {
            Some(splitting) => splitting,
            None => Box::new(Splitting::shallow(&self.settled, self.depth, &self.cells, self.tuning, limits)?),
        };
        let wanted = (wanted - self.gap).min(full as u64) as usize;
        let is_confirmed = splitting.advance(&mut self.cells, wanted.next_multiple_of(self.settled.reach()), limits)?;
        self.splitting = Some(splitting);
        self.go_through();
        Ok(is_confirmed)
    }

    /// Takes note of the new values, a reach of them at a time.
    fn go_through(&mut self) {
        let (reach, cells) = (self.settled.reach(), std::mem::take(&mut self.cells));
        while self.end() + reach <= cells.len() {
            let end = self.end() + reach;
            with_cells!(&cells, cells => self.tuning.isa.run(#[inline(always)] || self.note(&cells[..end], reach)));
        }
        self.cells = cells;
    }

    #[inline(always)]
    fn note<T: Cell>(&mut self, cells: &[T], reach: usize) {
        let (new, heaps) = (&cells[cells.len() - reach..], self.heaps + reach as u64);
        if self.cycle.is_none() {
            self.cycle = self.landmarks.find(cells, heaps);
        }
        if self.records.last().is_none_or(|&(largest, _)| largest_of(new) as u64 > largest) {
            for (heap, value) in (self.heaps..).zip(new.iter().map(|cell| cell.get() as u64)) {
                let is_record = self.records.last().is_none_or(|&(largest, _)| value > largest);
                self.records.extend(is_record.then_some((value, heap)));
            }
        }
        (self.heaps, self.sum) = (heaps, self.sum + u128::from(new.iter().map(|cell| cell.get() as u64).sum::<u64>()));
        if heaps == self.landmarks.next_heap(self.depth as u64) {
            let values = cells[cells.len() - 2 * reach..].iter().map(|cell| cell.get() as u16).collect();
            self.landmarks.add(Landmark { heap: heaps, sum: self.sum, values });
        }
    }

    /// The heaps that prove the cycle: a whole period of them, each confirmed from a window that lies in the cycle.
    pub fn heaps_to_prove(&self) -> Option<u64> {
        let Period { preperiod, period } = self.cycle?;
        Some((preperiod + self.width() as u64).max((WHOLE * self.depth + self.settled.reach()) as u64) + period)
    }

    /// The least period of a cycle, which may have been gone round several times before a landmark was met.
    fn one_round(&self, Period { preperiod, mut period }: Period<u64>, limits: &Limits) -> Result<u64> {
        let window = |from: u64| self.values(from).take(self.settled.reach()).collect::<Vec<_>>();
        let (first, mut rest, mut prime) = (window(preperiod), period, 2);
        while rest > 1 {
            limits.check()?;
            if prime > rest / prime {
                prime = rest;
            }
            if !rest.is_multiple_of(prime) {
                prime += 1;
                continue;
            }
            rest /= prime;
            if window(preperiod + period / prime) == first {
                period /= prime;
            }
        }
        Ok(period)
    }

    /// The cycle with its least period and preperiod. It goes back from one landmark to the next.
    pub fn least_period(&self, cycle: Period<u64>, limits: &Limits) -> Result<Period<u64>> {
        let (preperiod, period) = (cycle.preperiod, self.one_round(cycle, limits)?);
        let mut end = preperiod;
        let starts = self.landmarks.all.iter().rev().map(|landmark| landmark.heap).chain([0]);
        for start in starts.filter(|&start| start < preperiod) {
            let mut last_break = None;
            for ((heap, early), late) in (start..end).zip(self.values(start)).zip(self.values(start + period)) {
                limits.check()?;
                last_break = if early == late { last_break } else { Some(heap) };
            }
            if let Some(heap) = last_break {
                return Ok(Period { preperiod: heap + 1, period });
            }
            end = start;
        }
        Ok(Period { preperiod: 0, period })
    }

    /// The values from a heap on, as far as they have been gone through. Those that were dropped are guessed again.
    pub fn values(&self, from: u64) -> impl Iterator<Item = u32> {
        let (depth, kept) = (self.depth as u64, self.depth as u64 + self.gap);
        let stored = |places: Range<u64>| places.map(|place| self.cells.get(place as usize) as u32);
        let dropped = std::iter::once(from.max(depth)).filter(move |&first| first < kept).flat_map(move |first| {
            let Landmark { heap, values, .. } = self.landmarks.before(first);
            let guesses = (*heap..kept).zip(self.settled.replay(*heap, values, self.tuning));
            guesses.skip_while(move |(heap, _)| *heap < first).map(|(_, value)| value)
        });
        stored(from..depth).chain(dropped).chain(stored(from.max(kept) - self.gap..self.end() as u64))
    }

    /// Of the values before a heap that has been gone through.
    pub fn sum_before(&self, heap: u64) -> u128 {
        let between =
            |from: u64, to: u64| (from..to).zip(self.values(from)).map(|(_, value)| u128::from(value)).sum::<u128>();
        match () {
            _ if heap < self.depth as u64 => between(0, heap),
            _ if heap >= self.depth as u64 + self.gap => self.sum.saturating_sub(between(heap, self.heaps)),
            _ => self.landmarks.before(heap).sum + between(self.landmarks.before(heap).heap, heap),
        }
    }
}
