//! Each game's hooks against its moves.

use bouton_own_games::GAMES;

#[test]
fn every_game_conforms() {
    conformance::examples_conform(GAMES, &[heap_games::GAMES, GAMES]);
}
