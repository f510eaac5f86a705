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

    pub(super) fn built_in_value(&self, name: &str) -> Option<Datum> {
        self.built_in().find(|definition| definition.name() == name).map(Definition::value)
    }

    /// The cell that functions are waiting on for this name, or else a new one.
    pub(super) fn awaited(&self, name: &str) -> Cell {
        self.cells.get(name).filter(|cell| cell.get().is_none()).cloned().unwrap_or_default()
    }

    /// Binds a name, for the functions that are waiting for it too.
    pub(super) fn fill(&mut self, name: &str, value: Datum) {
        let cell = self.awaited(name);
        cell.get_or_init(|| value);
        self.cells.insert(name.into(), cell);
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

/// Whether a name was built into release 0.1.0. A function may use a name that its program binds later, and only these
/// come before such a binding. The list never changes.
pub(super) fn is_first_name(name: &str) -> bool {
    include_str!("first_names.txt").split_ascii_whitespace().any(|first| first == name)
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
