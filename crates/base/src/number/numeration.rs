//! The numeration base of a function f, after Schwenk: it starts with 1, and each term is the last one plus the least
//! term h with f(h) at least the last one. So f(k) = k gives the powers of two, and f(k) = 2k the Fibonacci numbers.

use super::Count;
use crate::error::{Error, Result};
use crate::limits::Limits;

/// The first terms of a base.
#[derive(Clone)]
pub struct Base {
    terms: Vec<Count>,
    /// The index of the term that was added last. No earlier one can serve again.
    added: usize,
}

impl Default for Base {
    fn default() -> Self {
        Self { terms: vec![Count::ONE], added: 0 }
    }
}

impl Base {
    /// Whether every term up to `number` is known.
    pub fn covers(&self, number: &Count) -> bool {
        self.last() >= number
    }

    /// Adds terms until `number` is covered. `f` is asked only about smaller numbers.
    pub fn cover(&mut self, number: &Count, f: impl Fn(&Count) -> Result<Count>, limits: &Limits) -> Result<()> {
        while !self.covers(number) {
            limits.check()?;
            if f(&self.terms[self.added])? >= *self.last() {
                let next = self.last() + &self.terms[self.added];
                limits.push(&mut self.terms, next)?;
                if self.terms.len().is_power_of_two() {
                    limits.ensure_room::<u8>(self.terms.len().saturating_mul(self.last().bit_len() / 8))?;
                }
            } else if self.added + 1 < self.terms.len() {
                self.added += 1;
            } else {
                return Err(Error::input(format!("this function has no base: f({0}) is less than {0}", self.last())));
            }
        }
        Ok(())
    }

    /// The terms up to a covered number.
    pub fn up_to(&self, number: &Count) -> &[Count] {
        &self.terms[..self.terms.partition_point(|term| term <= number)]
    }

    /// A covered number as a sum of terms, each the largest that fits in what is left.
    pub fn summands(&self, number: &Count, limits: &Limits) -> Result<Vec<Count>> {
        let mut rest = number.clone();
        let mut summands = Vec::new();
        while let Some(term) = self.up_to(&rest).last() {
            limits.check()?;
            rest = rest.distance(term);
            limits.push(&mut summands, term.clone())?;
        }
        Ok(summands)
    }

    fn last(&self) -> &Count {
        &self.terms[self.terms.len() - 1]
    }
}
