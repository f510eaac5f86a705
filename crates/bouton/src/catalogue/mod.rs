//! Every built-in name: the games of all crates, and the functions.

mod help;
#[cfg(test)]
mod reference;
mod with_games;

use data::{Catalogue, Definition, entries};
use language::builtins;

pub(crate) use help::describe;

const GAMES: Catalogue =
    &[heap_games::games, board_games::games, go::games, graph_games::games, written_games::games, own_games::games];

/// What the language is handed.
pub const CATALOGUE: Catalogue =
    &[GAMES[0], GAMES[1], GAMES[2], GAMES[3], GAMES[4], GAMES[5], own_games::functions, || {
        &[with_games::MISERE, with_games::LOOPY, help::DEFINITIONS]
    }];

/// Every ruleset, and every function that makes one.
pub fn games() -> impl Iterator<Item = &'static Definition> {
    entries(GAMES)
}

/// The other names, under their headings.
fn topics() -> impl Iterator<Item = (&'static str, impl Iterator<Item = &'static Definition>)> {
    builtins::topics().iter().chain(&[("Help", help::DEFINITIONS)]).map(|&(title, definitions)| {
        let more: &[_] = match title {
            "Misère play" => &[with_games::MISERE],
            "Loopy games" => &[with_games::LOOPY],
            "Rules and claims of your own" => own_games::functions(),
            _ => &[],
        };
        (title, definitions.iter().chain(more.iter().copied().flatten()))
    })
}

pub(crate) fn all() -> impl Iterator<Item = &'static Definition> {
    games().chain(topics().flat_map(|(_, definitions)| definitions))
}

fn find(name: &str) -> Option<&'static Definition> {
    all().find(|definition| definition.name() == name)
}
