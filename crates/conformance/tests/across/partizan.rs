//! Partizan sums, random rows and pictures, and one board in every layout.

use std::collections::HashMap;

use bouton_conformance::partizan::conforms;
use bouton_conformance::{in_lab, reader};

use crate::{GAMES, position, program_conforms, value_of};

#[test]
fn sums_negatives_and_braces_conform() {
    program_conforms("domineering(2, 2) - clobber(\"xox\") + nim(2) + 1/2");
    program_conforms("{*, nim(1) + 1 | {^ | -1, 0}} - {*|*} + (2 + ^^)");
}

#[test]
fn random_rows_and_pictures_conform() {
    let mut random = fastrand::Rng::with_seed(1970);
    for _ in 0..25 {
        let mut word = |letters: &str, len| {
            (0..len).map(|_| random.choice(letters.chars().collect::<Vec<_>>()).unwrap()).collect::<String>()
        };
        program_conforms(&format!("toads_and_frogs({:?})", word("ttff.", 11)));
        program_conforms(&format!("hackenbush({:?})", word("BRBRG", 6)));
        for (colours, spare_edges) in [("G", 3), ("BR", 0), ("BRG", 0), ("BRG", 2)] {
            let mut ends: Vec<_> = (1..6).map(|top| (random.u8(..top), top)).collect();
            ends.extend((0..spare_edges).map(|_| (random.u8(..6), random.u8(..6))));
            let edges: Vec<_> = ends
                .iter()
                .map(|(a, b)| format!("{a}-{b}:{}", random.choice(colours.chars().collect::<Vec<_>>()).unwrap()))
                .collect();
            program_conforms(&format!("hackenbush({:?})", edges.join(", ")));
        }
    }
}

/// Blocked cells around a board change nothing, and put it in each of the layouts: one word, two, and more.
#[test]
fn a_board_is_the_same_game_in_every_layout() {
    let mut random = fastrand::Rng::with_seed(2001);
    let games = [
        ("domineering", "....#"),
        ("clobber", "xxoo."),
        ("amazons", "xo...##"),
        ("konane", "xo."),
        ("nogo", "...#"),
        ("col", "....xl#"),
        ("snort", "....or#"),
    ];
    for ((game, letters), (rows, columns)) in itertools::iproduct!(games, [(1, 7), (7, 1), (2, 3), (4, 2), (2, 4)]) {
        let board: Vec<Vec<u8>> =
            (0..rows).map(|_| (0..columns).map(|_| *random.choice(letters.as_bytes()).unwrap()).collect()).collect();
        let frames = [
            (rows, columns),
            (8, 8),
            (4, 16),
            (2, 32),
            (1, 64),
            (16, 4),
            (32, 2),
            (64, 1),
            (9, 9),
            (8, 16),
            (14, 9),
            (1, 128),
            (128, 1),
            (9, 17),
        ];
        in_lab(|lab| {
            let mut truths = Vec::new();
            for (height, width) in frames.into_iter().filter(|&(height, width)| height >= rows && width >= columns) {
                let mut frame = vec![vec![b'#'; width]; height];
                for (row, cells) in board.iter().enumerate() {
                    frame[height - rows + row][width - columns..].copy_from_slice(cells);
                }
                let text = String::from_utf8(frame.join(&b'|')).unwrap();
                let position = position(&format!("{game}({text:?})"), lab);
                let mut known = HashMap::new();
                conforms(&position, &mut known, &reader(GAMES, lab), lab);
                truths.push(known[&position]);
            }
            assert!(truths.iter().all(|truth| *truth == truths[0]), "{game} on {board:?}");
        });
    }
}

/// A rule of one's own gives every follower its value, and does not split.
#[test]
fn a_value_from_the_best_options_is_that_from_all() {
    let mut random = fastrand::Rng::with_seed(1976);
    let games = [
        ("domineering", "........#", 4),
        ("board_game('.|. -> #|#', '.. -> ##')", "........#", 4),
        ("col", "...lr", 3),
        ("snort", "...lr", 3),
        ("konane", "xxoo.", 4),
        ("amazons", "xxxooo..", 3),
    ];
    for (game, letters, rows) in games.into_iter().cycle().take(48) {
        let mut row = || (0..4).map(|_| char::from(*random.choice(letters.as_bytes()).unwrap())).collect::<String>();
        let board = format!("{game}({:?})", (0..rows).map(|_| row()).collect::<Vec<_>>().join("|"));
        let program = format!("value({board}) == value(partizan((g, p) -> options(g, p))({board}))");
        in_lab(|lab| assert_eq!(value_of(&program, lab).unwrap().to_string(), "true", "{board}"));
    }
}
