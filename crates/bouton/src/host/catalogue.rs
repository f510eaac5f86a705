//! The built-in names, for a host to offer as its own.

use std::ops::RangeInclusive;

use super::Object;

/// A built-in name.
#[non_exhaustive]
pub struct Entry {
    /// The name in the language.
    pub name: &'static str,
    /// How it is called: `nim(heaps…)`.
    pub usage: &'static str,
    /// What it does, in a sentence or a few.
    pub summary: &'static str,
    /// An expression that uses it.
    pub example: &'static str,
    /// How many arguments it takes, unless it is a constant. A ruleset is a constant.
    pub arguments: Option<RangeInclusive<usize>>,
    /// What the name stands for.
    pub object: Object,
}

/// Every built-in name: the games, and then the functions and constants by topic.
pub fn catalogue() -> impl Iterator<Item = Entry> {
    crate::catalogue::all().map(|definition| Entry {
        name: definition.name(),
        usage: definition.usage,
        summary: definition.summary,
        example: definition.example,
        arguments: definition.meaning.function().map(|(arity, _)| arity.clone()),
        object: Object(definition.value()),
    })
}
