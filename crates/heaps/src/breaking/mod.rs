//! Grundy sequences of games with hexadecimal or repeating codes, and their arithmetic periods.

mod law;
mod proof;
#[cfg(test)]
mod tests;
mod value_set;

use std::sync::Arc;

use base::error::{Error, Result};
use base::limits::Limits;
use base::number::Count;
use base::words::grouped;
use codes::break_code::{BreakCode, LEAVES_NOTHING, LEAVES_ONE, LEAVES_THREE, LEAVES_TWO};

use super::observed::observed_period;
use value_set::ValueSet;

pub use law::Law;

/// A proof is tried at this many heaps, and again whenever they have doubled.
const FIRST_ATTEMPT: usize = 64;

pub struct BreakSequence {
    code: Arc<BreakCode>,
    values: Vec<u64>,
    /// For each number of counters, the values of the ways to part them in two heaps, and in three.
    pairs: Vec<ValueSet>,
    triples: Vec<ValueSet>,
    /// For the heaps of each residue modulo the code's cycle, the options so far by takes whose digits repeat. A
    /// larger heap of that residue has them all.
    lasting: Vec<ValueSet>,
    next_attempt: usize,
    /// Once there is one, `values` grows no more.
    law: Option<Arc<Law>>,
}

impl BreakSequence {
    pub fn new(code: Arc<BreakCode>) -> Self {
        let lasting = vec![ValueSet::default(); code.cycle_len()];
        let (values, pairs, triples) = Default::default();
        Self { code, values, pairs, triples, lasting, next_attempt: FIRST_ATTEMPT, law: None }
    }

    /// How many heaps are searched for a period when no number is given: what takes a second or so.
    pub fn usual_bound(&self) -> usize {
        [1 << 18, 1 << 14, 1 << 12][self.code.most_heaps() - 1]
    }

    /// The values computed so far.
    pub fn values(&self) -> &[u64] {
        &self.values
    }

    /// The law, if `heaps` heaps prove one. If they do not, their values are computed.
    pub fn law_within(&mut self, heaps: usize, limits: &Limits) -> Result<Option<Arc<Law>>> {
        while self.law.is_none() {
            if self.values.len() == self.next_attempt {
                self.law = self.prove(limits)?.map(Arc::new);
                self.next_attempt *= 2;
            } else if self.values.len() < heaps {
                limits.report("heaps", self.values.len() as u64, None);
                self.compute_next(limits)?;
            } else {
                break;
            }
        }
        Ok(self.law.clone().filter(|law| law.proved_by <= heaps))
    }

    /// The law, if `heap` lies past those that prove it. Otherwise the heap is among the values.
    pub fn reach(&mut self, heap: &Count, limits: &Limits) -> Result<Option<Arc<Law>>> {
        if let Ok(heap) = heap.listable() {
            let heap = heap as usize;
            return Ok(self.law_within(heap.saturating_add(1), limits)?.filter(|law| law.proved_by <= heap));
        }
        let bound = self.usual_bound();
        self.law_within(bound, limits)?.map(Some).ok_or_else(|| {
            Error::input(format!("a heap of {heap} is out of reach: the first {} prove no period", grouped(bound)))
        })
    }

    fn prove(&self, limits: &Limits) -> Result<Option<Law>> {
        let Some((found, saltus)) = observed_period(&self.values) else { return Ok(None) };
        let law = Law::new(found, saltus, &self.values);
        Ok(proof::holds_for_ever(&self.code, &law, limits)?.then_some(law))
    }

    fn compute_next(&mut self, limits: &Limits) -> Result<()> {
        let (code, values, heap) = (&*self.code, &self.values, self.values.len());
        limits.spend(1 + heap as u64)?;
        let most_heaps = code.most_heaps();
        if most_heaps >= 2 && self.pairs.len() == heap {
            let pairs = (1..=heap / 2).map(|small| values[small] ^ values[heap - small]).collect();
            limits.push(&mut self.pairs, pairs)?;
        }
        if most_heaps == 3 && self.triples.len() == heap {
            let mut triples = ValueSet::default();
            (1..=heap / 3).for_each(|least| triples.add_all(&self.pairs[heap - least], values[least]));
            limits.push(&mut self.triples, triples)?;
        }

        let add_options = |options: &mut ValueSet, take: usize| {
            let (digit, rest) = (code.digit(take), heap - take);
            if digit & if rest == 0 { LEAVES_NOTHING } else { LEAVES_ONE } != 0 {
                options.add(values[rest]);
            }
            if digit & LEAVES_TWO != 0 {
                options.add_all(&self.pairs[rest], 0);
            }
            if digit & LEAVES_THREE != 0 {
                options.add_all(&self.triples[rest], 0);
            }
        };
        let (start, end) = (code.cycle_start(), code.cycle_start() + code.cycle_len());
        let lasting = &mut self.lasting[heap % code.cycle_len()];
        (start..end.min(heap + 1)).for_each(|take| add_options(lasting, take));
        let mut options = lasting.clone();
        (0..start.min(heap + 1)).for_each(|take| add_options(&mut options, take));
        limits.push(&mut self.values, options.mex())
    }
}
