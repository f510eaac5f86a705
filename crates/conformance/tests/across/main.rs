//! Tests that need games of several crates.

mod broken_hooks;
mod compiled_rules;
mod impartial;
mod keys;
mod loopy;
mod outcomes;
mod own_rules;
mod partizan;

use data::{Catalogue, Datum};
use engine::position::Position;
use engine::rules::Lab;

const GAMES: Catalogue =
    &[heap_games::games, board_games::games, graph_games::games, own_games::games, own_games::functions];

fn value_of(program: &str, lab: &Lab) -> base::error::Result<Datum> {
    language::value_of(program, GAMES, lab)
}

fn position(program: &str, lab: &Lab) -> Position {
    bouton_conformance::position(program, GAMES, lab)
}

fn program_conforms(program: &str) {
    bouton_conformance::program_conforms(program, GAMES);
}
