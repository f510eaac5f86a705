//! Each game's hooks against its moves.

use bouton_written_games::games;

#[test]
fn every_game_conforms() {
    conformance::examples_conform(games, &[games]);
}
