//! A quotient that takes in one part after another.

use std::sync::Arc;

use super::construction::Construction;
use super::monoid::{Element, Monoid};
use super::verifier::Verifier;
use crate::rules::Flow;
use crate::solve::misere::effort::Effort;
use crate::solve::misere::followers::Sum;

/// After an error it is not to be used again.
pub(super) struct Growth {
    /// The options of each part, as sums of earlier parts.
    parts: Vec<Vec<Sum>>,
    elements: Vec<Element>,
    monoid: Arc<Monoid>,
    verifier: Verifier,
    construction: Construction,
}

impl Default for Growth {
    fn default() -> Self {
        let monoid = Monoid::trivial();
        Self {
            parts: Vec::new(),
            elements: Vec::new(),
            verifier: Verifier::new(&monoid),
            monoid: Arc::new(monoid),
            construction: Construction::default(),
        }
    }
}

impl Growth {
    pub fn monoid(&self) -> &Arc<Monoid> {
        &self.monoid
    }

    pub fn element(&self, sum: &[u32]) -> Element {
        self.monoid.product(sum.iter().map(|&part| self.elements[part as usize]))
    }

    /// Adds a part, which has at least one option, and gives its number.
    pub fn add(&mut self, options: Vec<Sum>, effort: &Effort) -> Flow<u32> {
        let elements = self.elements_of(&options);
        effort.limits.push(&mut self.parts, options)?;
        match self.verifier.admit(&self.monoid, &elements, self.monoid.elements(), effort)? {
            Some(element) => self.elements.push(element),
            None => self.enlarge(effort)?,
        }
        Ok(self.parts.len() as u32 - 1)
    }

    fn enlarge(&mut self, effort: &Effort) -> Flow {
        let (monoid, elements) = self.construction.quotient(&self.parts, effort)?;
        (self.verifier, self.elements) = (Verifier::new(&monoid), elements);
        self.monoid = Arc::new(monoid);
        for (options, &element) in self.parts.iter().zip(&self.elements) {
            let options = self.elements_of(options);
            let admitted = self.verifier.admit(&self.monoid, &options, [element].into_iter(), effort)?;
            assert!(admitted.is_some(), "the construction is exact, so its quotient passes verification");
        }
        Ok(())
    }

    fn elements_of(&self, options: &[Sum]) -> Vec<Element> {
        let mut elements: Vec<_> = options.iter().map(|option| self.element(option)).collect();
        elements.sort_unstable();
        elements.dedup();
        elements
    }
}
