//! The names that the language starts with, by topic.

mod basics;
mod claims;
mod compounds;
pub mod discovery;
mod games;
mod graphs;
mod integers;
mod lists;
mod loopy;
mod matrices;
mod measures;
mod misere;
mod numbers;
mod sequences;
pub(crate) mod sets;
mod surreal;
mod tables;
mod temperature;
mod values;

use data::Definition;

/// The language's own names, under their headings. None needs a particular game.
#[inline(never)]
pub fn topics() -> &'static [(&'static str, &'static [Definition])] {
    &[
        ("Questions about a game", games::DEFINITIONS),
        ("Values", values::DEFINITIONS),
        ("Stops and temperature", temperature::DEFINITIONS),
        ("Other sums and products", compounds::DEFINITIONS),
        ("Surreal numbers", surreal::DEFINITIONS),
        ("Graphs", graphs::DEFINITIONS),
        ("Measures of a game", measures::DEFINITIONS),
        ("Tables and pictures", tables::DEFINITIONS),
        ("Sequences", sequences::DEFINITIONS),
        ("Misère play", misere::DEFINITIONS),
        ("Loopy games", loopy::DEFINITIONS),
        ("Matrix games", matrices::DEFINITIONS),
        ("Rules and claims of your own", claims::DEFINITIONS),
        ("Nimbers and numeration bases", numbers::DEFINITIONS),
        ("Discovery", discovery::DEFINITIONS),
        ("Lists", lists::DEFINITIONS),
        ("Sets and maps", sets::DEFINITIONS),
        ("Whole numbers", integers::DEFINITIONS),
        ("Numbers, text and constants", basics::DEFINITIONS),
    ]
}

pub fn all() -> impl Iterator<Item = &'static Definition> {
    topics().iter().flat_map(|(_, definitions)| *definitions)
}

pub fn find(name: &str) -> Option<&'static Definition> {
    all().find(|definition| definition.name() == name)
}
