//! The names of a session: the user's, the built-in ones, and the nearest to one that is misspelt.

use std::collections::HashMap;
use std::sync::{Arc, OnceLock};

use base::error::Error;
use data::{Catalogue, Datum, Definition, entries};

use super::lexer::KEYWORDS;
use super::{builtins, idioms};

/// Holds a name's value for good. Binding the name again makes a new cell, so a function never changes its meaning.
/// A cell is empty while functions refer to a name that is yet to be bound.
pub(super) type Cell = Arc<OnceLock<Datum>>;

#[derive(Clone)]
pub struct Globals {
    catalogue: Catalogue,
    pub(super) cells: HashMap<String, Cell>,
}

impl Globals {
    pub fn new(catalogue: Catalogue) -> Self {
        Self { catalogue, cells: HashMap::new() }
    }

    pub(super) fn built_in(&self) -> impl Iterator<Item = &'static Definition> + use<> {
        entries(self.catalogue).chain(builtins::all())
    }

    pub fn bind(&mut self, name: &str, value: Datum) {
        self.cells.insert(name.into(), Arc::new(value.into()));
    }

    /// Every name that has a meaning, and the keywords.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        let bound = self.cells.iter().filter(|(_, cell)| cell.get().is_some()).map(|(name, _)| name.as_str());
        bound.chain(self.built_in().map(|definition| definition.name())).chain(KEYWORDS)
    }
}

/// The error for a name that is not among `known`, with the nearest of them as its hint.
pub fn unknown<'a>(kind: &str, name: &str, known: impl Iterator<Item = &'a str>) -> Error {
    let error = Error::input(format!("unknown {kind} `{name}`"));
    if let Some(advice) = idioms::for_word(name).filter(|_| kind == "name") {
        return error.with_hint(advice);
    }
    let lower = name.to_lowercase();
    let letters = name.chars().count();
    let near_length = known.filter(|known| known.len().abs_diff(name.len()) <= 3 && letters < 100);
    let nearest = near_length.map(|known| (strsim::osa_distance(&lower, &known.to_lowercase()), known)).min();
    match nearest {
        Some((distance, known)) if distance <= letters / 3 => error.with_hint(format!("did you mean `{known}`?")),
        _ => error,
    }
}
