//! Generators and relations for a quotient, and a name for each element.

use base::error::Result;
use base::limits::Limits;
use itertools::Itertools;

use super::heaps::Quotient;
use super::monoid::{Element, IDENTITY, Monoid};

/// A product of generators, by their places in the list, ascending.
type Word = Vec<usize>;

pub struct Presentation<'a> {
    monoid: &'a Monoid,
    generators: Vec<Element>,
    /// For each element, the first in the alphabet among its shortest words.
    words: Vec<Word>,
    /// The elements in the order of their words.
    pub elements: Vec<Element>,
}

impl<'a> Presentation<'a> {
    /// The generators are the elements of the smallest heaps that will do, and none can be left out.
    pub fn of(quotient: &Quotient<'a>, limits: &Limits) -> Result<Self> {
        let mut best = Self::spanned(quotient.monoid, Vec::new(), limits)?;
        // A user's heap can have followers that are no sums of heaps, so the heaps may not suffice.
        for element in quotient.elements.iter().copied().chain(quotient.monoid.elements()) {
            if element != IDENTITY && best.words[element as usize].is_empty() {
                best = Self::spanned(best.monoid, [&best.generators[..], &[element]].concat(), limits)?;
            }
        }
        for spare in (0..best.generators.len()).rev() {
            let others = [&best.generators[..spare], &best.generators[spare + 1..]].concat();
            let without = Self::spanned(best.monoid, others, limits)?;
            if without.elements.len() == best.elements.len() {
                best = without;
            }
        }
        Ok(best)
    }

    fn spanned(monoid: &'a Monoid, generators: Vec<Element>, limits: &Limits) -> Result<Self> {
        let (mut words, mut elements) = (vec![Word::new(); monoid.order()], vec![IDENTITY]);
        let mut next = 0;
        while let Some(&element) = elements.get(next) {
            limits.check()?;
            let word = words[element as usize].clone();
            for (letter, &generator) in generators.iter().enumerate().skip(word.last().copied().unwrap_or(0)) {
                let product = monoid.times(element, generator);
                if product != IDENTITY && words[product as usize].is_empty() {
                    words[product as usize] = [&word[..], &[letter]].concat();
                    elements.push(product);
                }
            }
            next += 1;
        }
        Ok(Self { monoid, generators, words, elements })
    }

    pub fn name(&self, element: Element) -> String {
        Self::spelled(&self.words[element as usize])
    }

    pub fn generators(&self) -> Vec<String> {
        self.generators.iter().map(|&generator| self.name(generator)).collect()
    }

    /// Rewriting rules that bring any product to its name: one for each word that is no name, but whose factors are.
    pub fn relations(&self, limits: &Limits) -> Result<Vec<String>> {
        let value = |word: &[usize]| self.monoid.product(word.iter().map(|&letter| self.generators[letter]));
        let is_name = |word: &[usize]| self.words[value(word) as usize] == word;
        let mut relations = Vec::new();
        for name in self.elements.iter().map(|&element| &self.words[element as usize]) {
            limits.check()?;
            for letter in name.last().copied().unwrap_or(0)..self.generators.len() {
                let word = [&name[..], &[letter]].concat();
                if !is_name(&word) && (0..word.len()).all(|at| is_name(&[&word[..at], &word[at + 1..]].concat())) {
                    relations.push(format!("{} = {}", Self::spelled(&word), self.name(value(&word))));
                }
            }
        }
        Ok(relations)
    }

    /// `ab^2c`. Past z the letters begin again, with primes.
    fn spelled(word: &[usize]) -> String {
        let power = |(exponent, &letter): (usize, &usize)| {
            let symbol = format!("{}{}", char::from(b'a' + (letter % 26) as u8), "'".repeat(letter / 26));
            if exponent == 1 { symbol } else { format!("{symbol}^{exponent}") }
        };
        if word.is_empty() { "1".into() } else { word.iter().dedup_with_count().map(power).collect() }
    }
}
