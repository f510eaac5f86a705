//! Each game's hooks against its moves.

use bouton_graph_games::GAMES;

#[test]
fn every_game_conforms() {
    conformance::examples_conform(GAMES, &[GAMES]);
}
