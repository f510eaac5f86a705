//! Grundy sequences of heap games, with their periods. `docs/sequences.md` has the theorems, and
//! `docs/internals.md` the methods.

mod checkpoint;
mod long;
mod marks;
mod period;
mod splitting;
mod subtraction;
#[cfg(test)]
mod tests;
mod values;

use base::error::Result;
use base::limits::Limits;
use codes::heap_rule::HeapRule;

use period::{Finding, Theorem};
use splitting::{Splitting, Tuning};
use values::{Values, with_cells};

pub use checkpoint::MAGIC as CHECKPOINT_MAGIC;
pub use long::LongSequence;
pub use period::Period;

/// A parting of the heaps into common ones and a few rare ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SparseSpace {
    /// A heap is common when its value has an odd number of these bits.
    pub mask: u32,
    /// Whether the parity of the heap's size counts as one more bit.
    pub with_heap_parity: bool,
    /// How many heaps are rare.
    pub rare: usize,
    /// The largest rare heap.
    pub last_rare: usize,
}

/// The Grundy values of a heap game from heap 0 on, as far as they have been asked for.
///
/// What it shows depends on the rule and the bounds asked for alone: never on threads, kernels or resuming.
pub struct GrundySequence {
    rule: HeapRule,
    /// Confirmed values. They may run ahead of `covered`, which keeps many small requests cheap.
    values: Values,
    covered: usize,
    /// A proved period. It shows once `covered` reaches the heaps that prove it.
    proved: Option<Period>,
    /// No period can be proved from fewer heaps.
    no_proof_before: usize,
    /// The working state of the kernels, made when it is first needed.
    splitting: Option<Box<Splitting>>,
    tuning: Tuning,
}

impl GrundySequence {
    pub fn new(rule: HeapRule) -> Self {
        let no_proof_before = if Theorem::of(&rule).is_some() { 1 } else { usize::MAX };
        Self {
            rule,
            values: Values::default(),
            covered: 0,
            proved: None,
            no_proof_before,
            splitting: None,
            tuning: Tuning::default(),
        }
    }

    pub fn rule(&self) -> &HeapRule {
        &self.rule
    }

    /// Computes until `heaps` heaps are covered or, earlier, a period is proved. `None` is no bound.
    ///
    /// After an error the confirmed values are kept, and a later call goes on from them.
    pub fn seek_period(&mut self, heaps: Option<usize>, limits: &Limits) -> Result<()> {
        let bound = heaps.unwrap_or(usize::MAX);
        let outcome = self.compute(bound, limits);
        // Values that have not been searched stay hidden: they might reach past the proof of a period.
        let searched = self.needed_for_proof().unwrap_or(self.no_proof_before - 1);
        self.covered = self.covered.max(bound.min(searched).min(self.values.len()));
        outcome
    }

    /// Covers at least `heaps` heaps, by copying the period once one is proved.
    pub fn extend_to(&mut self, heaps: usize, limits: &Limits) -> Result<()> {
        self.seek_period(Some(heaps), limits)?;
        if let Some(Period { period, .. }) = self.proved {
            self.values.repeat_until(period, heaps, limits)?;
            self.covered = self.covered.max(heaps);
        }
        Ok(())
    }

    /// How many heaps are covered.
    pub fn len(&self) -> usize {
        self.covered
    }

    /// The value of a covered heap.
    #[inline]
    pub fn get(&self, heap: usize) -> u32 {
        assert!(heap < self.covered, "heap {heap} is not covered");
        self.values.get(heap) as u32
    }

    pub fn values(&self) -> impl Iterator<Item = u32> {
        // Chained slices, two of them empty, fold into one plain loop over the third.
        let (mut narrow, mut middle, mut wide): (&[u8], &[u16], &[u32]) = (&[], &[], &[]);
        match &self.values {
            Values::U8(cells) => narrow = &cells[..self.covered],
            Values::U16(cells) => middle = &cells[..self.covered],
            Values::U32(cells) => wide = &cells[..self.covered],
        }
        let narrow = narrow.iter().copied().map(u32::from);
        narrow.chain(middle.iter().copied().map(u32::from)).chain(wide.iter().copied())
    }

    /// The period, if the covered heaps prove one.
    pub fn period(&self) -> Option<Period> {
        self.heaps_to_prove().and(self.proved)
    }

    /// How many heaps the proof of [`Self::period`] needs.
    pub fn heaps_to_prove(&self) -> Option<usize> {
        self.needed_for_proof().filter(|&needed| needed <= self.covered)
    }

    /// The sparse space of the covered heaps, if they have one.
    pub fn sparse_space(&self) -> Option<SparseSpace> {
        with_cells!(&self.values, cells => splitting::sparse_space(&self.rule, &cells[..self.covered]))
    }

    fn to_checkpoint(&self) -> Vec<u8> {
        checkpoint::write(&self.rule, &self.values, self.covered, &[])
    }

    /// It covers the saved values, or fewer if fewer prove a period.
    fn resumed(rule: HeapRule, values: Values, limits: &Limits) -> Result<Self> {
        let heaps = values.len();
        let mut sequence = Self { values, ..Self::new(rule) };
        sequence.seek_period(Some(heaps), limits)?;
        Ok(sequence)
    }

    /// The sequence of `rule`, whose values must be `shift` zeros and then these. It finds and proves its own period.
    fn shifted(&self, rule: HeapRule, shift: usize, limits: &Limits) -> Result<Self> {
        let mut values = self.values.after_zeros(shift, limits)?;
        if let (Some(Period { preperiod, period }), Some(theorem)) = (self.proved, Theorem::of(&rule)) {
            let enough = theorem.heaps_to_prove(Period { preperiod: preperiod + shift, period });
            values.repeat_until(period, enough, limits)?;
        }
        Ok(Self { values, ..Self::new(rule) })
    }

    fn needed_for_proof(&self) -> Option<usize> {
        Some(Theorem::of(&self.rule)?.heaps_to_prove(self.proved?))
    }

    /// Computes and searches until a period is proved or none can be from `bound` heaps.
    fn compute(&mut self, bound: usize, limits: &Limits) -> Result<()> {
        while self.proved.is_none() && (self.values.len() < bound || self.no_proof_before <= bound) {
            limits.check()?;
            let known = self.values.len();
            if known < self.no_proof_before {
                self.compute_more(bound, limits)?;
                limits.spend((self.values.len() - known) as u64 * base::limits::STEPS_PER_POSITION)?;
                limits.report(
                    "heaps",
                    self.values.len().min(bound) as u64,
                    (bound < usize::MAX).then_some(bound as u64),
                );
            } else if let Some(theorem) = Theorem::of(&self.rule) {
                match with_cells!(&self.values, cells => theorem.search(cells, limits))? {
                    Finding::Proved(period) => (self.proved, self.splitting) = (Some(period), None),
                    Finding::NotBefore(heaps) => self.no_proof_before = heaps,
                }
            }
        }
        Ok(())
    }

    /// Computes at least one more heap.
    fn compute_more(&mut self, bound: usize, limits: &Limits) -> Result<()> {
        let known = self.values.len();
        if let HeapRule::Subtraction(takes) = &self.rule {
            // Each search reads all the values, so they grow by a fixed share between searches.
            let heaps = bound.clamp(known + known / 16 + 64, known + known / 4 + 64);
            return subtraction::extend(self.tuning.isa, takes, &mut self.values, heaps, limits);
        }
        let splitting = self.splitting.get_or_insert_with(|| Box::new(Splitting::new(&self.rule, self.tuning)));
        let outcome = splitting.advance(&mut self.values, bound.min(self.no_proof_before), limits);
        outcome.map(drop).inspect_err(|_| self.splitting = None)
    }
}
