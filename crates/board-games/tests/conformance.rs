//! Each game's hooks against its moves.

use bouton_board_games::games;
use conformance::in_lab;
use language::value_of;

#[test]
fn every_game_conforms() {
    conformance::examples_conform(games, &[games]);
}

#[test]
fn the_theorems_of_toads_and_frogs_hold_for_every_row_of_ten() {
    let program = "same(g) = value(g) == value(search(g))
        check(row -> same(toads_and_frogs(join('tf.'[i] for i in row))), tuples(10, 0..2)).failed";
    in_lab(|lab| assert_eq!(value_of(program, &[games], lab).unwrap().to_string(), "0"));
}

#[test]
fn a_row_is_worth_the_same_behind_stuck_frogs_that_fill_a_word() {
    let program = "worth(row, frogs) = value(toads_and_frogs(join(['f' for i in 1..frogs] + ['tf.'[i] for i in row])))
        check(row -> all(worth(row, frogs) == worth(row, 0) for frogs in 56..58), tuples(7, 0..2)).failed";
    in_lab(|lab| assert_eq!(value_of(program, &[games], lab).unwrap().to_string(), "0"));
}
