//! The misère quotient of a heap ruleset.

use base::error::{Error, ErrorKind, Result};
use base::number::Count;
use data::{Datum, Rules};
use engine::position::Mixed;
use engine::rules::Lab;
use engine::solve::misere::quotient::{HeapGrowth, HeapQuotients, Presentation};
use heaps::sequence::Period;

use super::genus::impartial_term;

/// Elements that only continue a period are listed up to this heap.
const LAST_LISTED_HEAP: usize = 10_000;

/// A quotient, with each element as a word in the generators.
pub struct MisereQuotient {
    pub rules: Rules,
    pub verified_to: usize,
    pub generators: Vec<String>,
    pub relations: Vec<String>,
    pub elements: Vec<String>,
    pub losing: Vec<String>,
    /// The element of each heap, from 0.
    pub heaps: Vec<String>,
    pub period: Option<Period>,
    /// For each monoid on the way: its first heap, its order and its number of P-elements.
    pub growth: Vec<[usize; 3]>,
}

pub fn misere_quotient(rules: &Rules, largest: &Count, lab: &Lab) -> Result<MisereQuotient> {
    let mut study = QuotientStudy::new(rules.clone());
    study.advance(Some(largest), lab, |_, _, _| ())?;
    study.quotient(Some(largest), lab)
}

pub struct QuotientStudy {
    rules: Rules,
    known: HeapQuotients,
}

impl QuotientStudy {
    pub fn new(rules: Rules) -> Self {
        Self { rules, known: HeapQuotients::default() }
    }

    /// Works from heap 0 up to `largest` or a proved period, and tells `grew` the heap, the order and the number of
    /// P-elements of each new monoid. What was verified is kept if a budget ends this.
    pub fn advance(&mut self, largest: Option<&Count>, lab: &Lab, mut grew: impl FnMut(u64, u64, u64)) -> Result<()> {
        let mut growth = HeapGrowth::new(&self.rules.sequence_law());
        let mut work = || {
            while !largest.map_or(growth.known.is_periodic(), |largest| growth.known.covers(largest)) {
                let heap = growth.known.heaps();
                lab.limits.report("heaps", heap.saturating_sub(1) as u64, largest.and_then(Count::small));
                let term = impartial_term(&self.rules.position(&[heap.into()], lab)?)?;
                growth.add(&Mixed::SUM, &[term], lab)?;
                if let Some((_, monoid)) = growth.known.stages().last().filter(|&(first, _)| first == heap) {
                    grew(heap as u64, monoid.order() as u64, monoid.losing().count() as u64);
                }
            }
            Ok(())
        };
        let progress: Result<()> = work();
        self.known = growth.known;
        progress.map_err(|error| match self.last_heap() {
            Some(last) if error.kind() != ErrorKind::Input => error
                .during(format!("with the quotient verified to heap {last}"))
                .with_hint(format!("heap {} needs a larger budget, unless its quotient is infinite", last + 1)),
            _ => error,
        })
    }

    pub fn last_heap(&self) -> Option<usize> {
        self.known.heaps().checked_sub(1)
    }

    /// The quotient as far as it is verified. If a period is proved, it is continued to heap `largest`.
    pub fn quotient(&self, largest: Option<&Count>, lab: &Lab) -> Result<MisereQuotient> {
        let last = self.last_heap().ok_or_else(|| Error::input("no heap has been verified yet"))?;
        let quotient = self.known.up_to(&last.into());
        let names = Presentation::of(&quotient, lab.limits)?;
        let wanted = largest.filter(|_| quotient.period.is_some());
        let listed = wanted.map_or(0, |heap| heap.index().unwrap_or(usize::MAX)).min(LAST_LISTED_HEAP).max(last);
        lab.limits.ensure_room::<[Datum; 4]>(listed)?;
        let losing = names.elements.iter().filter(|&&element| quotient.monoid.is_losing(element));
        Ok(MisereQuotient {
            rules: self.rules.clone(),
            verified_to: last,
            generators: names.generators(),
            relations: names.relations(lab.limits)?,
            elements: names.elements.iter().map(|&element| names.name(element)).collect(),
            losing: losing.map(|&element| names.name(element)).collect(),
            heaps: (0..=listed).map(|heap| names.name(quotient.element(&heap.into()))).collect(),
            period: quotient.period,
            growth: self.known.stages().map(|(heap, monoid)| [heap, monoid.order(), monoid.losing().count()]).collect(),
        })
    }
}
