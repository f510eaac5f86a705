//! Each game's hooks against its moves.

use bouton_own_games::{functions, games};

#[test]
fn every_game_conforms() {
    conformance::examples_conform(games, &[heap_games::games, board_games::games, games]);
}

#[test]
fn declarations_and_options_in_other_games_conform() {
    for program in [
        "impartial(n -> if n > 2 then [n - 1, *3] else if n > 1 then [parts(1, kayles(2))] else [nim(2)])(3)",
        "partizan((n, p) -> if n > 0 then [n - 1, {1|-1}] else [domineering(2, 2), nim(2)])(2)",
        "with_symmetry(with_split(impartial(s -> [replace(s, i, '#') for i in 0..len(s) - 2 if s[i:i + 2] == 'xx'] + \
         [replace(s, i + 1, '#') for i in 0..len(s) - 2 if s[i:i + 2] == 'xx' and s[i + 1:i + 3] != 'xx']), \
         s -> split(s, '#')), s -> s[::-1])('xxxx#xx')",
    ] {
        conformance::program_conforms(program, &[heap_games::games, board_games::games, games, functions]);
    }
}
