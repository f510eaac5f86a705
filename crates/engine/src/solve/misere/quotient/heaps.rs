//! The quotients of a heap game, heap by heap.

use std::sync::Arc;

use base::error::Result;
use base::number::Count;
use heaps::sequence::Period;

use super::growth::Growth;
use super::monoid::{Element, Monoid};
use super::periodicity::Reach;
use crate::rules::{Flow, Lab, Ruleset, SequenceLaw};
use crate::solve::heap_values::fold;
use crate::solve::misere::effort::Effort;
use crate::solve::misere::followers::{Followers, Sum};

/// A period is looked for after each of the first heaps, and then this often in every doubling of their number.
const PERIOD_CHECKS: usize = 256;

/// The quotient for each size of the largest heap, as far as it is verified.
#[derive(Clone, Default)]
pub struct HeapQuotients {
    stages: Vec<Stage>,
    period: Option<Period>,
}

/// A monoid, and the elements of all the heaps up to the last that it serves for.
#[derive(Clone)]
struct Stage {
    monoid: Arc<Monoid>,
    elements: Vec<Element>,
}

#[derive(Clone, Copy)]
pub struct Quotient<'a> {
    pub monoid: &'a Monoid,
    /// The element of each heap, from 0.
    pub elements: &'a [Element],
    /// Set if those heaps prove it. The quotient is then that of the whole game.
    pub period: Option<Period>,
}

impl HeapQuotients {
    /// How many heaps have been taken in, heap 0 among them.
    pub fn heaps(&self) -> usize {
        self.stages.last().map_or(0, |stage| stage.elements.len())
    }

    pub fn covers(&self, heap: &Count) -> bool {
        self.period.is_some() || *heap < self.heaps().into()
    }

    pub fn is_periodic(&self) -> bool {
        self.period.is_some()
    }

    /// The quotient for heaps up to `largest`, or the last one known. Heap 0 must have been taken in.
    pub fn up_to(&self, largest: &Count) -> Quotient<'_> {
        let heaps = largest.index().map_or(usize::MAX, |heap| heap.saturating_add(1)).min(self.heaps());
        let stage = &self.stages[self.stages.partition_point(|stage| stage.elements.len() < heaps)];
        let period = self.period.filter(|_| heaps == self.heaps());
        Quotient { monoid: &stage.monoid, elements: &stage.elements[..heaps], period }
    }

    /// Each monoid in turn, with the heap at which it first appears.
    pub fn stages(&self) -> impl Iterator<Item = (usize, &Monoid)> {
        let first_heaps = [0].into_iter().chain(self.stages.iter().map(|stage| stage.elements.len()));
        first_heaps.zip(self.stages.iter().map(|stage| &*stage.monoid))
    }
}

impl Quotient<'_> {
    pub fn last_heap(&self) -> usize {
        self.elements.len() - 1
    }

    /// The element of a heap that is covered.
    pub fn element(&self, heap: &Count) -> Element {
        let listed = heap.index().filter(|&heap| heap < self.elements.len());
        self.elements[listed.or_else(|| Some(fold(self.period?, heap))).expect("the quotient covers the heap")]
    }

    pub fn sum<'h>(&self, heaps: impl IntoIterator<Item = &'h Count>) -> Element {
        self.monoid.product(heaps.into_iter().map(|heap| self.element(heap)))
    }
}

/// The work in hand. After an error, nothing but what is `known` is to be used.
pub struct HeapGrowth<R: Ruleset> {
    reach: Option<Reach>,
    followers: Followers<R>,
    growth: Growth,
    /// The parts of each heap.
    heaps: Vec<Sum>,
    pub known: HeapQuotients,
}

impl<R: Ruleset> HeapGrowth<R> {
    pub fn new(law: &SequenceLaw) -> Self {
        let (followers, growth, heaps, known) = Default::default();
        Self { reach: Reach::of(law), followers, growth, heaps, known }
    }

    /// Takes in the next heap, which is the sum of `states`, however long that takes.
    pub fn add(&mut self, rules: &R, states: &[R::State], lab: &Lab) -> Result<()> {
        Effort::unbounded(lab.limits, |effort| self.add_within(rules, states, lab, effort))
    }

    pub(super) fn add_within(&mut self, rules: &R, states: &[R::State], lab: &Lab, effort: &Effort) -> Flow {
        effort.spend(4)?;
        let heap = self.followers.sum(rules, states, lab, effort, |options| self.growth.add(options, effort))?;
        let element = self.growth.element(&heap);
        lab.limits.push(&mut self.heaps, heap)?;
        let (stages, monoid) = (&mut self.known.stages, self.growth.monoid());
        match stages.last_mut().filter(|stage| Arc::ptr_eq(&stage.monoid, monoid)) {
            Some(stage) => lab.limits.push(&mut stage.elements, element)?,
            None => {
                let elements = self.heaps.iter().map(|heap| self.growth.element(heap)).collect();
                stages.push(Stage { monoid: monoid.clone(), elements });
            }
        }
        if let (Some(reach), Some(stage)) = (self.reach, stages.last())
            && self.heaps.len().is_multiple_of((self.heaps.len() / PERIOD_CHECKS).next_power_of_two())
        {
            self.known.period = reach.proved_period(&stage.elements);
        }
        Ok(())
    }
}
