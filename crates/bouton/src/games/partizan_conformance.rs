//! The conformance test's part for partizan games, and boards held against plain code for their rules.

use std::collections::{HashMap, HashSet};

use super::conformance::{in_lab, moves};
use crate::lang::value_of;
use crate::position::{Position, Which};
use crate::rules::{Lab, Outcome, Player};
use crate::study::solution::solve;
use crate::value::Value;

/// What the definitions say of a whole position, with no splitting and no symmetry.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Truth {
    value: Value,
    /// Whether Left, and Right, lose moving first.
    loses: [bool; 2],
    loses_misere: [bool; 2],
    /// The number of nodes in its game tree, modulo 2^64.
    nodes: u64,
}

fn truth(game: &Position, known: &mut HashMap<Position, Truth>, lab: &Lab) -> Truth {
    if let Some(&truth) = known.get(game) {
        return truth;
    }
    let sides: [Vec<Truth>; 2] = Player::BOTH
        .map(|player| moves(game, Which::All(player), lab).iter().map(|(_, to)| truth(to, known, lab)).collect());
    let truth = Truth {
        value: lab
            .arena()
            .make(&mut sides.each_ref().map(|side| side.iter().map(|option| option.value).collect()))
            .unwrap(),
        loses: [0, 1].map(|own| sides[own].iter().all(|option| !option.loses[1 - own])),
        loses_misere: [0, 1]
            .map(|own| !sides[own].is_empty() && sides[own].iter().all(|option| !option.loses_misere[1 - own])),
        nodes: sides.iter().flatten().fold(1, |nodes, option| nodes.wrapping_add(option.nodes)),
    };
    known.insert(game.clone(), truth);
    truth
}

fn conforms(game: &Position, known: &mut HashMap<Position, Truth>, lab: &Lab) {
    let expected = truth(game, known, lab);
    for game in [game.clone(), game.search()] {
        assert_eq!(game.value(lab).unwrap().0, expected.value, "{game}");
        assert_eq!(game.outcome(lab).unwrap(), Outcome::partizan(expected.loses[0], expected.loses[1]), "{game}");
        assert_eq!(
            game.misere().outcome(lab).unwrap(),
            Outcome::partizan(expected.loses_misere[0], expected.loses_misere[1]),
            "{game}"
        );
        for player in Player::BOTH {
            let all = moves(&game, Which::All(player), lab);
            assert_eq!(
                all.iter().map(|(name, _)| name).collect::<HashSet<_>>().len(),
                all.len(),
                "{game}: two moves share a name"
            );
            let reply = player.opponent() as usize;
            let winning: Vec<_> = all.iter().filter(|(_, to)| known[to].loses[reply]).cloned().collect();
            assert!(moves(&game, Which::WinningFor(player), lab) == winning, "{game}");
            let misere_wins = all.iter().filter(|(_, to)| known[to].loses_misere[reply]).count();
            assert_eq!(moves(&game.misere(), Which::WinningFor(player), lab).len(), misere_wins, "{game}");
        }
        solve(&game, lab).unwrap();
        solve(&game.misere(), lab).unwrap();
    }
    let read_back = value_of(&game.to_string(), lab).unwrap().game().unwrap();
    assert_eq!(truth(&read_back, known, lab).value, expected.value, "{game} reads back as another game");
    assert_eq!(truth(&game.normal_form(), known, lab), expected, "the normal form of {game}");
    assert_eq!(truth(&Position::sum(&game.parts()).unwrap(), known, lab), expected, "the parts of {game}");
    for negative in game.swapped().into_iter().chain([game.negative().unwrap()]) {
        let negative = truth(&negative, known, lab);
        assert_eq!(
            (negative.value, negative.nodes),
            (lab.arena().negative(expected.value).unwrap(), expected.nodes),
            "{game} swapped"
        );
    }
}

pub(super) fn with_followers_conforms(game: &Position, lab: &Lab) {
    let mut known = HashMap::new();
    truth(game, &mut known, lab);
    let mut followers: Vec<_> = known.keys().cloned().collect();
    followers.sort_by_cached_key(Position::to_string);
    fastrand::Rng::with_seed(1976).shuffle(&mut followers);
    followers.iter().take(60).chain([game]).for_each(|follower| conforms(follower, &mut known, lab));
}

fn program_conforms(program: &str) {
    in_lab(|lab| with_followers_conforms(&value_of(program, lab).unwrap().game().unwrap(), lab));
}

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

/// Blocked cells around a board change nothing, and put it in each of the layouts: rows of 2 to 64 bits, and wide.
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
        let frames = [(rows, columns), (8, 8), (4, 16), (2, 32), (1, 64), (16, 4), (32, 2), (64, 1), (9, 17)];
        in_lab(|lab| {
            let mut truths = Vec::new();
            for (height, width) in frames.into_iter().filter(|&(height, width)| height >= rows && width >= columns) {
                let mut frame = vec![vec![b'#'; width]; height];
                for (row, cells) in board.iter().enumerate() {
                    frame[height - rows + row][width - columns..].copy_from_slice(cells);
                }
                let text = String::from_utf8(frame.join(&b'|')).unwrap();
                let position = value_of(&format!("{game}({text:?})"), lab).unwrap().game().unwrap();
                let mut known = HashMap::new();
                conforms(&position, &mut known, lab);
                truths.push(known[&position]);
            }
            assert!(truths.iter().all(|truth| *truth == truths[0]), "{game} on {board:?}");
        });
    }
}
