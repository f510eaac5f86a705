//! Each game's hooks against its moves.

use bouton_own_games::games;

#[test]
fn every_game_conforms() {
    conformance::examples_conform(games, &[heap_games::games, board_games::games, games]);
}
