//! Go's hooks against its moves.

use bouton_go::games;

#[test]
fn go_conforms() {
    conformance::examples_conform(games, &[games]);
}
