//! A parser that finds every meaning of a rule. It remembers what each stretch of tokens can be.

use std::collections::HashMap;
use std::rc::Rc;

use super::claim::{Claim, Property};
use super::term::Term;

/// A stretch with more meanings than this is given up.
const MOST_MEANINGS: usize = 24;

#[derive(Clone, PartialEq)]
pub enum Meaning {
    /// One term, or a list of them.
    Terms(Vec<Term>),
    Property(Property),
    Claim(Claim),
    /// Words that only join others.
    Nothing,
}

/// A kind of phrase, one way to write it, and its meanings.
///
/// In the pattern `<kind>` is a phrase of that kind, `x|y` either word, and `x?` may be left out. A word may also have
/// a final s.
pub type Production = (&'static str, &'static str, fn(&Parts) -> Vec<Meaning>);

/// The meanings of the phrases in a pattern, in order, without those that mean nothing.
pub struct Parts<'a> {
    meanings: Vec<Meaning>,
    /// Those of the game.
    pub heaps: &'a [Term],
}

impl Parts<'_> {
    pub fn same(&self) -> Vec<Meaning> {
        vec![self.meanings.first().cloned().unwrap_or(Meaning::Nothing)]
    }

    pub fn terms(&self, index: usize) -> Vec<Term> {
        let Meaning::Terms(terms) = &self.meanings[index] else { unreachable!("the pattern has terms there") };
        terms.clone()
    }

    pub fn term(&self, index: usize) -> Term {
        self.terms(index).remove(0)
    }

    pub fn property(&self, index: usize) -> Property {
        let Meaning::Property(property) = &self.meanings[index] else {
            unreachable!("the pattern has a property there")
        };
        property.clone()
    }

    pub fn claim(&self, index: usize) -> Claim {
        let Meaning::Claim(claim) = &self.meanings[index] else { unreachable!("the pattern has a claim there") };
        claim.clone()
    }
}

enum Item {
    Phrase(&'static str),
    Word { spellings: Vec<&'static str>, is_optional: bool },
}

impl Item {
    fn of(text: &'static str) -> Self {
        match text.strip_prefix('<').and_then(|rest| rest.strip_suffix('>')) {
            Some(kind) => Self::Phrase(kind),
            None => {
                let words = text.trim_end_matches('?');
                let spellings = if words == "|" { vec![words] } else { words.split('|').collect() };
                Self::Word { spellings, is_optional: text.ends_with('?') }
            }
        }
    }

    fn spells(&self, token: &str) -> bool {
        matches!(self, Self::Word { spellings, .. } if spellings.iter().any(|word| is_form_of(token, word)))
    }
}

pub fn is_form_of(token: &str, word: &str) -> bool {
    token == word || word.len() > 2 && token.strip_suffix('s') == Some(word)
}

pub struct Grammar(Vec<(Production, Vec<Item>)>);

impl Grammar {
    pub fn new(productions: &[&[Production]]) -> Self {
        Self(productions.concat().into_iter().map(|each| (each, each.1.split(' ').map(Item::of).collect())).collect())
    }

    pub fn knows(&self, token: &str) -> bool {
        self.0.iter().flat_map(|(_, items)| items).any(|item| item.spells(token))
    }
}

type Key = (&'static str, usize, usize);

pub struct Chart<'a> {
    grammar: &'a Grammar,
    tokens: &'a [String],
    heaps: &'a [Term],
    /// What single tokens are, whatever the grammar says.
    given: HashMap<Key, Meaning>,
    known: HashMap<Key, Rc<[Meaning]>>,
    pub has_too_many: bool,
}

impl<'a> Chart<'a> {
    /// `kind_of` gives the kind and the meaning of a token that is a phrase by itself, such as a number.
    pub fn new(
        grammar: &'a Grammar,
        tokens: &'a [String],
        heaps: &'a [Term],
        kind_of: impl Fn(&str) -> Option<(&'static str, Meaning)>,
    ) -> Self {
        let given = tokens
            .iter()
            .enumerate()
            .filter_map(|(at, token)| kind_of(token).map(|(kind, meaning)| ((kind, at, at + 1), meaning)));
        Self { grammar, tokens, heaps, given: given.collect(), known: HashMap::new(), has_too_many: false }
    }

    /// The meanings of all the tokens as a phrase of this kind.
    pub fn whole(&mut self, kind: &'static str) -> Rc<[Meaning]> {
        self.phrase((kind, 0, self.tokens.len()))
    }

    fn phrase(&mut self, key @ (kind, start, end): Key) -> Rc<[Meaning]> {
        if let Some(known) = self.known.get(&key) {
            return known.clone();
        }
        // A phrase is not made of itself.
        self.known.insert(key, Rc::new([]));
        let mut found: Vec<_> = self.given.get(&key).cloned().into_iter().collect();
        for ((_, _, meanings), items) in self.grammar.0.iter().filter(|((of, ..), _)| *of == kind) {
            for parts in self.matches(items, start, end) {
                for meaning in meanings(&Parts { meanings: parts, heaps: self.heaps }) {
                    if !found.contains(&meaning) {
                        found.push(meaning);
                    }
                }
            }
        }
        self.has_too_many |= found.len() > MOST_MEANINGS;
        let found: Rc<[_]> = if self.has_too_many { Rc::new([]) } else { found.into() };
        self.known.insert(key, found.clone());
        found
    }

    /// Each way in which the items cover just these tokens.
    fn matches(&mut self, items: &[Item], start: usize, end: usize) -> Vec<Vec<Meaning>> {
        let mut ways = Vec::new();
        match items {
            [] if start == end => ways.push(Vec::new()),
            [] => {}
            [word @ Item::Word { is_optional, .. }, rest @ ..] => {
                if start < end && word.spells(&self.tokens[start]) {
                    ways = self.matches(rest, start + 1, end);
                }
                if *is_optional {
                    ways.extend(self.matches(rest, start, end));
                }
            }
            [Item::Phrase(kind), rest @ ..] => {
                // The rest comes first, since it mostly fails at its first word.
                for middle in if rest.is_empty() { end.max(start + 1) } else { start + 1 }..=end {
                    for after in self.matches(rest, middle, end) {
                        for first in self.phrase((kind, start, middle)).iter() {
                            let first = Some(first).filter(|&first| *first != Meaning::Nothing);
                            ways.push(first.into_iter().chain(&after).cloned().collect());
                        }
                    }
                }
            }
        }
        ways
    }
}
