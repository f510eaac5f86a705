//! The outcome solver against canonical forms and against the mex, on boards too large to be replaced by a value.

use base::limits::Limits;
use bouton_conformance::is_certified;
use bouton_conformance::partizan::floor;
use values::{Player, Value};

use engine::position::{Position, Which};
use engine::rules::{Lab, Store, Technique};

use crate::position;

fn random_grid(random: &mut fastrand::Rng, rows: usize, columns: usize, letters: &str) -> String {
    let mut row = || (0..columns).map(|_| char::from(*random.choice(letters.as_bytes()).unwrap())).collect::<String>();
    (0..rows).map(|_| row()).collect::<Vec<_>>().join("|")
}

fn moves(game: &Position, which: Which, lab: &Lab) -> Vec<String> {
    game.list_moves(which, lab, |name, _| Ok(name())).unwrap()
}

/// The outcome and the winning moves are asked for in one session, and the values in another.
fn agrees_with_values(program: &str, limits: &Limits, values: &Lab) {
    let store = Store::default();
    let searching = &Lab::new(limits, &store, true);
    let (asked, known, arena) = (position(program, searching), position(program, values), values.arena());
    let outcome = arena.outcome_of_sum(known.value(values).unwrap().0, Value::ZERO).unwrap();
    assert_eq!(asked.outcome(searching).unwrap(), outcome, "{program}");
    assert_eq!(asked.search().outcome(searching).unwrap(), outcome, "search({program})");
    is_certified(&asked, searching);
    use Technique::*;
    let all = [Database, Twins, Bounds, Concessions, Learning];
    // Each is off alone, and then on alone.
    for (technique, is_on) in itertools::iproduct!(all, [false, true]) {
        let store = Store::default();
        let off = all.into_iter().filter(|&other| (other as u8 == technique as u8) != is_on);
        let lab = &off.fold(Lab::new(limits, &store, true), |lab, technique| lab.without(technique));
        assert_eq!(position(program, lab).outcome(lab).unwrap(), outcome, "{program}, {technique:?} on: {is_on}");
    }
    for player in Player::BOTH {
        let all = known.list_moves(Which::All(player), values, |name, to| Ok((name(), to.value(values)?.0))).unwrap();
        let winning = all.into_iter().filter(|&(_, value)| arena.prefers(player, value, Value::ZERO).unwrap());
        let winning: Vec<_> = winning.map(|(name, _)| name).collect();
        assert_eq!(moves(&asked, Which::WinningFor(player), searching), winning, "{program}, for {player}");
    }
}

#[test]
fn random_boards_of_every_game_agree_with_their_values() {
    let (limits, store, mut random) = (Limits::default(), Store::default(), fastrand::Rng::with_seed(2002));
    let values = Lab::new(&limits, &store, true);
    let boards = [
        ("domineering", 5, 5, ".....#"),
        ("domineering", 2, 11, "........#"),
        ("clobber", 3, 4, "xxxxxooooo."),
        ("clobber", 1, 19, "xo"),
        ("clobber", 2, 7, "xxxxxxooooooo."),
        ("nogo", 1, 15, "."),
        (r#"board_game(orientations("xo -> .x"), orientations("ox -> .o"))"#, 2, 7, "xo"),
        ("amazons", 3, 5, "xo....####"),
        ("konane", 4, 5, "xxoo."),
        ("nogo", 3, 5, "......##"),
        ("col", 4, 4, "......lr#"),
        ("snort", 4, 4, "......lr#"),
        ("toads_and_frogs", 1, 13, "tf."),
        ("toppling_dominoes", 1, 14, "lr"),
        ("hackenbush", 1, 12, "BRG"),
    ];
    let mut others =
        [" + *", " + 1/2", " - 1", " + ^", " + {1|-2}", " + nim(2) - domineering(2, 2)"].into_iter().cycle();
    for (rules, rows, columns, letters) in boards {
        for beside in ["", ""].into_iter().chain(others.by_ref().take(3)) {
            let board = random_grid(&mut random, rows, columns, letters);
            let sign = if random.u8(..4) == 0 { "-" } else { "" };
            agrees_with_values(&format!("{sign}{rules}({board:?}){beside}"), &limits, &values);
        }
    }
}

#[test]
fn sums_of_hard_boards_agree_with_their_values() {
    let (limits, store, mut random) = (Limits::default(), Store::default(), fastrand::Rng::with_seed(2025));
    let values = Lab::new(&limits, &store, true);
    for _ in 0..4 {
        let mut board =
            |rules, rows, columns, letters| format!("{rules}({:?})", random_grid(&mut random, rows, columns, letters));
        let (row, other_row) = (board("clobber", 1, 10, "xo"), board("clobber", 1, 10, "xo"));
        let (square, wide) = (board("domineering", 4, 4, "..........#"), board("domineering", 2, 9, "............#"));
        for sum in [
            format!("{row} + {other_row} + *"),
            format!("{row} - {row} + ^"),
            format!("{square} - {wide}"),
            format!("{square} + {row}"),
        ] {
            agrees_with_values(&sum, &limits, &values);
        }
    }
}

#[test]
fn a_mirror_wins_at_any_size() {
    let cram = r#"board_game(orientations(".. -> ##"))"#;
    for (game, outcome) in [
        ("clobber(9, 9) - clobber(9, 9)".into(), "P"),
        ("sprouts(30) + sprouts(30)".into(), "P"),
        ("node_kayles(grid(12, 12))".into(), "P"),
        ("node_kayles(grid(7, 7))".into(), "N"),
        (format!("{cram}(10, 12)"), "P"),
        (format!("{cram}(9, 12)"), "N"),
    ] {
        bouton_conformance::in_lab(|lab| {
            assert_eq!(position(&game, lab).outcome(lab).unwrap().to_string(), outcome, "{game}")
        });
    }
}

/// The search under `search` knows no mirror.
#[test]
fn boards_and_graphs_that_turn_into_themselves_agree_with_the_search() {
    let (mut random, mut mirrored) = (fastrand::Rng::with_seed(1953), [0; 2]);
    let rules = [
        r#"orientations(".. -> ##")"#,
        r#"orientations("..|.? -> ##|#?")"#,
        r#"orientations("... -> #.#") + orientations(".. -> ##")"#,
    ];
    bouton_conformance::in_lab(|lab| {
        for round in 0..120 {
            let (rows, columns) = (random.usize(3..=5), random.usize(5..=6));
            let mut grid = random_grid(&mut random, rows, columns, "......#").into_bytes();
            (0..grid.len() / 2).for_each(|index| grid[index] = grid[grid.len() - 1 - index]);
            let board = format!("board_game({})({:?})", rules[round % 3], String::from_utf8(grid).unwrap());
            let pairs = (0..random.usize(5..11)).map(|_| [random.u8(..14), random.u8(..14)]).filter(|[a, b]| a != b);
            let edges = Vec::from_iter(pairs.flat_map(|[a, b]| [[a, b], [13 - a, 13 - b]]));
            for (kind, game) in [board, format!("node_kayles(graph({edges:?}))")].iter().enumerate() {
                let game = position(game, lab);
                let (number, method) = game.grundy(lab).unwrap();
                assert_eq!(number, game.search().grundy(lab).unwrap().0, "{game}");
                mirrored[kind] += usize::from(method.to_string().contains("mirror"));
            }
        }
    });
    assert!(mirrored.iter().all(|&count| count >= 3), "{mirrored:?}");
}

#[test]
fn a_floor_is_never_more_than_a_board_is_worth() {
    let (limits, store, mut random) = (Limits::default(), Store::default(), fastrand::Rng::with_seed(2000));
    let lab = Lab::new(&limits, &store, true);
    let mut decided = 0;
    for (rows, columns, letters) in [
        (5, 5, "...#"),
        (4, 5, ".......#"),
        (2, 10, "......#"),
        (6, 6, "...##"),
        (9, 2, "......#"),
        (3, 4, "..#"),
        (10, 11, "..###"),
        (3, 20, "...##"),
        (18, 3, "...##"),
        (2, 40, "..#"),
    ] {
        for _ in 0..150 {
            let board = position(&format!("domineering({:?})", random_grid(&mut random, rows, columns, letters)), &lab);
            let value = board.value(&lab).unwrap().0;
            // Searches on the same grid bring in the thicker strips.
            board.outcome(&lab).unwrap();
            for player in Player::BOTH {
                let bound = floor(&board, player, &lab).unwrap();
                assert!(lab.arena().prefers(player, value, bound).unwrap(), "{board}, for {player}");
                decided += usize::from(lab.arena().prefers(player, bound, Value::ZERO).unwrap());
            }
        }
    }
    assert!(decided > 100, "the bound is too weak to test anything");
}

/// The mex over the moves of a board, with no reduction of Cram's own.
fn mex(board: &Position, known: &mut foldhash::HashMap<Position, u64>, lab: &Lab) -> u64 {
    let mut total = 0;
    for part in board.parts().iter().map(|part| part.normal_form()) {
        if !known.contains_key(&part) {
            let options = part.list_moves(Which::All(Player::EITHER), lab, |_, to| Ok(to)).unwrap();
            let numbers: Vec<_> = options.iter().map(|option| mex(option, known, lab)).collect();
            known.insert(part.clone(), (0..).find(|number| !numbers.contains(number)).unwrap());
        }
        total ^= known[&part];
    }
    total
}

#[test]
fn cram_agrees_with_the_mex_in_every_layout() {
    let (limits, store, mut random) = (Limits::default(), Store::default(), fastrand::Rng::with_seed(2012));
    let (lab, mut known) = (Lab::new(&limits, &store, true), foldhash::HashMap::default());
    for (rows, columns, letters) in [
        (4, 4, ".......#"),
        (5, 5, "...#"),
        (8, 8, ".#"),
        (2, 10, "......#"),
        (4, 16, "...##"),
        (3, 9, "....#"),
        (3, 17, "...##"),
        (9, 10, "..###"),
        (3, 45, "..###"),
    ] {
        for round in 0..12 {
            let mut grid = random_grid(&mut random, rows, columns, letters).into_bytes();
            if round % 3 == 0 {
                // A half turn leaves it as it is.
                (0..grid.len() / 2).for_each(|index| grid[index] = grid[grid.len() - 1 - index]);
            }
            let board = position(&format!("cram({:?})", String::from_utf8(grid).unwrap()), &lab);
            let expected = mex(&board, &mut known, &lab);
            for board in [board.search(), board] {
                for star in [3, 0, 1, 2, 40] {
                    assert_eq!(
                        board.has_grundy(&star.into(), &lab).unwrap().0,
                        star == expected,
                        "{board} and *{star}"
                    );
                }
                assert_eq!(board.grundy(&lab).unwrap().0, expected.into(), "{board}");
            }
        }
    }
}

#[test]
fn a_table_that_has_to_forget_gives_the_same_answers() {
    let (limits, store) = (Limits::default().with_memory(1 << 20, || 0), Store::default());
    let lab = Lab::new(&limits, &store, true);
    assert_eq!(position("cram(4, 7)", &lab).grundy(&lab).unwrap().0, 3u64.into());
    assert_eq!(position("nogo(4, 4)", &lab).outcome(&lab).unwrap().to_string(), "P");
}

/// Each of these is long enough for the other threads to join in.
#[test]
fn threads_give_the_answers_of_one() {
    let scattered = "impartial(n -> [(n * (7 + k) + k * k) % 1009 * n // 1009 for k in 0..5 if n > 0])";
    let games = [
        "domineering(4, 14)".into(),
        "-clobber(4, 5)".into(),
        "clobber(2, 12)".into(),
        "nogo(1, 24)".into(),
        "cram(5, 7) + *".into(),
        "search(cram(3, 11))".into(),
        "sprouts(13)".into(),
        "misere(sprouts(7))".into(),
        "search(misere(kayles(17, 13, 9)))".into(),
        "misere(domineering(5, 5))".into(),
        "search(wythoff(160, 259))".into(),
        format!("{scattered}(10**7)"),
    ];
    for game in games {
        let outcome = |limits: Limits| {
            let store = Store::default();
            let lab = Lab::new(&limits, &store, true);
            position(&game, &lab).outcome(&lab).unwrap()
        };
        let alone = outcome(Limits::default());
        assert_eq!(outcome(Limits::default().with_threads(3)), alone, "{game}");
        if !game.contains("sprouts") {
            assert_eq!(outcome(Limits::default().with_threads(2).with_memory(1 << 21, || 0)), alone, "{game}");
        }
    }
}

/// With no order for its moves, a rule is listed a few moves at a time, and one at a time when play is deep.
#[test]
fn rules_with_many_moves_or_long_plays_agree_with_a_table() {
    let mut random = fastrand::Rng::with_seed(1935);
    for (takes, largest, heap) in [(3, 9, 30_000), (40, 90, 9_000), (150, 400, 2_000)].into_iter().cycle().take(6) {
        let takes: Vec<usize> = (0..takes).map(|_| random.usize(1..=largest)).collect();
        let mut lost: Vec<[bool; 2]> = Vec::new();
        for n in 0..=heap {
            let options = || takes.iter().filter(|&&take| take <= n).map(|take| lost[n - take]);
            lost.push([options().all(|to| !to[0]), options().next().is_some() && options().all(|to| !to[1])]);
        }
        // A number has a slot, a triple a packed key, and a fraction neither.
        for (state, size) in [("N", "s"), ("[N, 0, 0]", "s[0]"), ("N + 1/2", "s - 1/2")] {
            let option = state.replace('N', &format!("{size} - k"));
            let rule = format!("impartial(s -> [{option} for k in {takes:?} if k <= {size}])");
            bouton_conformance::in_lab(|lab| {
                for n in (heap - 3..=heap).rev() {
                    let game = position(&format!("{rule}({})", state.replace('N', &n.to_string())), lab);
                    assert_eq!(
                        [game.loses(lab).unwrap().0, game.misere().search().loses(lab).unwrap().0],
                        lost[n],
                        "{game}"
                    );
                }
            });
        }
    }
}

/// The rules as they are stated: after the move, every group still has a liberty.
#[test]
fn nogo_has_the_moves_of_its_definition_and_its_parts_keep_them() {
    let mut random = fastrand::Rng::with_seed(2011);
    bouton_conformance::in_lab(|lab| {
        for (rows, columns) in [(1, 9), (9, 1), (3, 3), (2, 5), (3, 4), (1, 70), (4, 4)].into_iter().cycle().take(70) {
            let mut grid = vec![vec!['.'; columns]; rows];
            let read = |grid: &[Vec<char>]| {
                crate::value_of(&format!("nogo({:?})", itertools::join(grid.iter().map(String::from_iter), "|")), lab)
            };
            for _ in 0..rows * columns * 2 {
                let (row, column, player) =
                    (random.usize(..rows), random.usize(..columns), Player::BOTH[random.usize(..2)]);
                if grid[row][column] == '.' {
                    let before = read(&grid).unwrap().game().unwrap();
                    grid[row][column] = ['x', 'o'][player as usize];
                    let name = engine::rules::board::square_name(row, column);
                    assert_eq!(
                        read(&grid).is_ok(),
                        moves(&before, Which::All(player), lab).contains(&name),
                        "{before}: {name}"
                    );
                    grid[row][column] = if read(&grid).is_ok() { grid[row][column] } else { '.' };
                }
                if grid.concat().iter().filter(|&&cell| cell == '.').count() == 6 {
                    bouton_conformance::partizan::conforms(
                        &read(&grid).unwrap().game().unwrap(),
                        &mut Default::default(),
                        &Position::clone,
                        lab,
                    );
                    break;
                }
            }
        }
    });
}
