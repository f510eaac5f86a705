//! The play layer against the rules themselves, over the whole catalogue.

#[path = "play/strong.rs"]
mod strong;

use std::collections::HashMap;
use std::time::Duration;

use base::limits::Limits;
use bouton::Session;
use bouton::catalogue::{CATALOGUE, games};
use engine::position::{Position, Which};
use engine::rules::{Lab, Store};
use itertools::Itertools;
use language::value_of;
use serde_json::Value;
use values::Player;

use reports::play::strong::Timer;
use reports::play::turn::{Standing, Turn};
use reports::play::{Contestant, Ending, Match, Seat, Setup, gesture, opponent};

fn with_lab<T>(run: impl FnOnce(&Lab) -> T) -> T {
    run(&Lab::new(&Limits::default(), &Store::default(), true))
}

fn between(first: Contestant, second: Contestant, game: &str, seed: u64) -> Setup {
    let mut setup = Setup::new(game);
    (setup.first, setup.second, setup.seed) = (first, second, seed);
    setup
}

fn position(game: &str, lab: &Lab) -> Position {
    value_of(game, CATALOGUE, lab).unwrap().game().unwrap()
}

fn play_out(setup: Setup, start: &Position, lab: &Lab) -> Match {
    let mut game = Match::begin(setup, start.clone(), lab).unwrap();
    while game.ending().is_none() {
        game.respond(lab).unwrap();
    }
    game
}

#[test]
fn the_perfect_opponent_wins_every_won_position_of_every_game() {
    for example in games().map(|entry| entry.example) {
        with_lab(|lab| {
            let (normal, mut won) = (position(example, lab), 0);
            // Misère play of a game that need not end may have no answer.
            let misere = Some(normal.misere()).filter(|game| game.outcome(lab).is_ok());
            for (start, seed) in [normal].into_iter().chain(misere).cartesian_product(0..4) {
                let mut random = between(Contestant::Random, Contestant::Random, "", seed);
                random.right_starts = seed % 2 == 1;
                let trial = play_out(random.clone(), &start, lab);
                for plies in 0..trial.played.min(4) {
                    let (from, mover) = (trial.position(plies), trial.side(Seat::after(plies)));
                    let standing = Standing::of(from, mover, lab).unwrap();
                    let mut setup = random.clone();
                    setup.right_starts = mover == Player::Right;
                    let seat = if standing == Standing::Lost { Seat::Second } else { Seat::First };
                    let other = [Contestant::Random, Contestant::Fallible][plies % 2];
                    (setup.first, setup.second) =
                        if seat == Seat::First { (Contestant::Perfect, other) } else { (other, Contestant::Perfect) };
                    let ending = play_out(setup, from, lab).ending();
                    if standing == Standing::Drawn {
                        assert_ne!(ending, Some(Ending::Winner(seat.other())), "{from}, seed {seed}");
                    } else {
                        assert_eq!(ending, Some(Ending::Winner(seat)), "{from}, seed {seed}");
                        won += 1;
                    }
                }
            }
            assert!(
                won > 0 || position(example, lab).outcome(lab).unwrap().winner(Player::Left).is_none(),
                "{example}"
            );
        });
    }
}

#[test]
fn every_move_can_be_typed_replayed_and_clicked() {
    for (example, seed) in games().map(|entry| entry.example).cartesian_product(0..2) {
        let setup = between(Contestant::Random, Contestant::Random, example, seed);
        let mut play = Session::default().play(setup).unwrap();
        while play.to_move().is_some() && play.played() < 12 {
            let hints = if play.played() < 2 { 4 } else { 0 };
            let scene: Value = serde_json::from_str(&play.scene(hints, false).unwrap()).unwrap();
            let panels = scene["panels"].to_string();
            for option in scene["moves"].as_array().unwrap() {
                let (name, ways) = (option["name"].as_str().unwrap(), option["ways"].as_array().unwrap());
                // A pass, a loop, a break into three and a cut cake change the picture in no way that one can point
                // at, and sheep have no picture.
                let is_exempt =
                    ["with_pass", "token", "hexadecimal", "take_and_break", "brussels_sprouts", "cake", "sheep"]
                        .iter()
                        .any(|game| example.contains(game));
                assert!(!ways.is_empty() || is_exempt, "{example}: {name} in {}", scene["position"]);
                for spot in ways.iter().flat_map(|way| way["clicks"].as_array().unwrap()) {
                    assert!(panels.contains(&format!("\"spot\":{spot}")), "{example}: {name} needs {spot}");
                }
            }
            for name in play.moves().0.into_iter().take(3).map(String::from).collect_vec() {
                play.enter(&format!(" {} ", name.to_uppercase())).unwrap_or_else(|error| panic!("{example}: {error}"));
                assert!(play.record().contains(&Value::from(name).to_string()));
                play.undo().unwrap();
            }
            play.respond().unwrap();
        }
        let again = Session::default().replay(&play.record()).unwrap();
        assert_eq!((again.record(), again.picture(again.played())), (play.record(), play.picture(play.played())));
    }
}

/// Whether the mover loses, from the moves alone.
fn loses(game: &Position, known: &mut HashMap<Position, bool>, lab: &Lab) -> bool {
    if let Some(&lost) = known.get(game) {
        return lost;
    }
    let options = options(game, lab);
    let lost = if options.is_empty() { !game.mode().misere } else { !options.iter().any(|to| loses(to, known, lab)) };
    known.insert(game.clone(), lost);
    lost
}

fn options(game: &Position, lab: &Lab) -> Vec<Position> {
    game.list_moves(Which::All(Player::EITHER), lab, |_, to| Ok(to)).unwrap()
}

#[test]
fn when_lost_the_perfect_opponent_leaves_the_most_room_for_a_mistake() {
    for game in ["nim(2, 4, 6)", "misere(nim(1, 3, 5, 7))", "wythoff(4, 7)", "kayles(4, 1)", "fibonacci_nim(13)"] {
        with_lab(|lab| {
            let (start, mut known) = (position(game, lab), HashMap::new());
            assert!(loses(&start, &mut known, lab), "{game}");
            let mut room = |to: &Position| {
                let replies = options(to, lab);
                replies.iter().filter(|reply| !loses(reply, &mut known, lab)).count() as f64 / replies.len() as f64
            };
            let most = options(&start, lab).iter().map(&mut room).fold(0.0, f64::max);
            let turn = Turn::of(&start, Player::EITHER, lab).unwrap();
            let chosen = opponent::perfect(&turn, &mut fastrand::Rng::with_seed(1), lab).unwrap();
            assert_eq!(room(&chosen.to), most, "{game}");
        });
    }
}

#[test]
fn the_fallible_opponent_errs_now_and_then() {
    with_lab(|lab| {
        let turn = Turn::of(&position("nim(3, 4, 5)", lab), Player::EITHER, lab).unwrap();
        let timer = &Timer::start(Duration::MAX, lab);
        let chosen =
            (0..400).map(|seed| opponent::fallible(&turn, &mut fastrand::Rng::with_seed(seed), timer).unwrap().best);
        assert!((70..130).contains(&chosen.filter(|option| option.name != "heap 1: take 2").count()));
    });
}

#[test]
fn the_flip_flops_play_perfectly_and_the_equalizer_errs_once() {
    for ((marbles, misere), (equalizer, seed)) in
        (2..=20).cartesian_product([false, true]).cartesian_product([false, true].into_iter().cartesian_product(0..3))
    {
        with_lab(|lab| {
            let start = position(&format!("subtraction(1, 2, 3)({marbles})"), lab);
            let start = if misere { start.misere() } else { start };
            let mut setup = between(Contestant::DrNim, Contestant::Random, "", seed);
            setup.equalizer = equalizer;
            let (game, mut known) = (play_out(setup, &start, lab), HashMap::new());
            let mut lost = |plies| loses(game.position(plies), &mut known, lab);
            let chances = (0..game.played).step_by(2).filter(|&ply| !lost(ply)).collect_vec();
            let mistakes = chances.iter().copied().filter(|&ply| !lost(ply + 1)).collect_vec();
            // With one marble left there is no way to err.
            let first_chance = chances.first().filter(|&&ply| equalizer && options(game.position(ply), lab).len() > 1);
            assert_eq!(mistakes, Vec::from_iter(first_chance.copied()), "{start}, seed {seed}");
            for plies in 0..game.played {
                assert_eq!(game.machine(plies).unwrap().flip_flops == [false; 3], lost(plies), "{start}");
            }
        });
    }
    for game in ["nim(15)", "subtraction(1, 2)(15)", "subtraction(1, 2, 3)(5, 5)", "subtraction(1, 2, 3, 9)(15)"] {
        let refusal = Session::default().play(between(Contestant::Human, Contestant::DrNim, game, 0)).err().unwrap();
        assert!(refusal.to_string().contains("Dr. Nim plays only one heap"), "{game}: {refusal}");
    }
}

#[test]
fn moves_are_read_as_people_type_them() {
    let huge = "nim(10**30, 5, 10**9)";
    let cases = [
        (
            "subtraction(1, 2, 3)(21)",
            &["2", "take 2", "Take two flags", "remove 2.", "leave 19", "to 19"][..],
            "take 2",
        ),
        ("subtraction(1, 2, 3)(21)", &["4", "0", "-1", "1.5", "1 2", "", "take", "leave 3", "two flags x"], ""),
        ("nim(3, 4, 5)", &["1 2", "1,2", "2 from 1", "take 2 from heap 1", "pile 1 take 2", "h1 2"], "heap 1: take 2"),
        ("nim(3, 4, 5)", &["1 4 5", "nim(1,4,5)", "to 1, 4, 5"], "heap 1: take 2"),
        ("nim(3, 4, 5)", &["5", "all from 3", "heap 3 all"], "heap 3: take 5"),
        ("nim(3, 4, 5)", &["2", "1 4", "4 1", "0 1", "1/2"], ""),
        ("wythoff(4, 7)", &["2 1", "1 from 2", "heap 2: take 1"], "take 1 from heap 2"),
        ("wythoff(0, 7)", &["1 2"], ""),
        ("race(30, 6)(20)", &["4", "+4", "add 4", "to 24"], "add 4"),
        ("fibonacci_nim(20)", &["2", "take 2"], "2"),
        ("kayles(7)", &["take 2 leave 1 and 4", "leave 1 4", "2 1 4"], "take 2, leave 1 and 4"),
        ("domineering(3, 3)", &["A1-A2", "a1 a2", "a2a1", "a1 to a2"], "a1-a2"),
        ("domineering(3, 3)", &["a1", "a1 b1"], ""),
        ("clobber(2, 3)", &["b1 a1"], ""),
        ("turning_turtles(\"THH\")", &["1 3", "flip 3 and 1"], "turn coins 1 and 3"),
        ("hackenbush(\"BRB\")", &["2 3", "3-2"], "cut 2-3"),
        ("toppling_dominoes(\"lrl\")", &["3 left"], "3 to the left"),
        ("nim(2) + cram(1, 2)", &["part 2: a1 b1", "a1-b1"], "part 2: a1-b1"),
        ("poker_nim(0, 0)(3)", &["put 2", "add 2"], ""),
        ("poker_nim(2, 0)(1)", &["take 2", "2"], ""),
        (huge, &["1 7", "7 from heap 1"], "heap 1: take 7"),
        (huge, &["2 6", "4 1"], ""),
        ("wythoff(3000, 3000)", &["2 17", "take 17 from heap 2"], "take 17 from heap 2"),
    ];
    for (game, texts, name) in cases {
        for text in texts {
            let mut play = Session::default().play(Setup::new(game)).unwrap();
            let made =
                play.enter(text).map(|()| serde_json::from_str::<Value>(&play.record()).unwrap()["moves"][0].take());
            assert_eq!(made.unwrap_or("".into()), name, "{text:?} in {game}");
        }
    }
}

#[test]
fn clicks_follow_the_drawing() {
    let cases = [
        ("nim(3, 4)", "heap 2: take 3", "0h1.1"),
        ("kayles(5)", "take 2, leave 1 and 2", "0h0.1 0h0.2, 0h0.2 0h0.3"),
        ("kayles(5)", "take 1", "0h0.4, 0h0.0"),
        ("race(30, 6)(3)", "add 2", "0h0.4"),
        ("amazons(\"x..\")", "a1-c1/a1", "0c0.0 0c0.2 0c0.0"),
        ("hackenbush(\"0-1:G, 1-2:G, 2-3:G, 0-4:G\")", "cut 1-2", "0e1"),
        ("nim(1) + turning_turtles(\"THH\")", "part 2: turn coins 1 and 3", "1c0.0 1c0.2"),
        ("with_pass(nim(2))", "pass", ""),
        ("with_pass(nim(2))", "take 1", "0h0.1"),
        ("chomp(2, 3)", "b1", "0c0.1"),
        ("sprouts(2)", "join 1 and 2", "0v0 0v1"),
    ];
    for (game, name, clicks) in cases {
        with_lab(|lab| {
            let game = Match::begin(Setup::new(""), position(game, lab), lab).unwrap();
            let option = game.turn.moves.iter().find(|option| option.name == name).unwrap();
            let spots =
                |way: gesture::Gesture| way.clicks.iter().map(|&place| gesture::Spot(way.panel, place)).join(" ");
            assert_eq!(gesture::of(&game.start, option, &game.in_runs).into_iter().map(spots).join(", "), clicks);
        });
    }
}

#[test]
fn huge_heaps_are_played_or_refused_at_once() {
    for game in ["nim(10**30, 10**20, 12345)", "misere(nim(10**12, 77))", "wythoff(10**6, 10**5)"] {
        let mut play = Session::default().play(between(Contestant::Perfect, Contestant::Random, game, 0)).unwrap();
        while play.to_move().is_some() {
            play.respond().unwrap();
        }
        assert!(play.record().ends_with(r#""winner":"first"}"#), "{game}");
    }
    let refusal = Session::default().play(Setup::new("wythoff(10**30, 7)")).err().unwrap();
    assert!(refusal.to_string().contains("too many moves"), "{refusal}");
}

#[test]
fn undo_goes_back_to_a_humans_turn_and_the_review_finds_the_last_mistake() {
    let mut play = Session::default().play(Setup::new("subtraction(1, 2, 3)(9)")).unwrap();
    for take in ["1", "", "2", ""] {
        if take.is_empty() { play.respond() } else { play.enter(take) }.unwrap();
    }
    assert!(play.hint(1).unwrap().starts_with("You cannot win"));
    assert!(play.review().unwrap().contains("? mistake; better: take 3"));
    assert_eq!((play.undo().unwrap(), play.played()), (true, 2));
    assert_eq!((play.redo().unwrap(), play.played(), play.redo().unwrap()), (true, 4, false));

    play.undo().unwrap();
    let steps = (1..=4).map(|step| play.hint(step).unwrap()).collect_vec();
    assert!(steps[0].starts_with("You can win") && !steps[1].contains("take"), "{steps:?}");
    assert_eq!(steps[2], "A good move is “take 3”.");
    assert!(steps[3].contains("winning answer to every reply"));
    for take in ["3", "", "1", ""] {
        if take.is_empty() { play.respond() } else { play.enter(take) }.unwrap();
    }
    assert_eq!(play.status(), "Computer wins.");
    assert!(play.review().unwrap().contains("You lost the game on move 5"), "{}", play.review().unwrap());
}

#[test]
fn a_third_repetition_is_a_draw() {
    let setup = between(Contestant::Random, Contestant::Random, "impartial(n -> [1 - n])(0)", 0);
    let mut play = Session::default().play(setup).unwrap();
    while play.to_move().is_some() {
        play.respond().unwrap();
    }
    assert_eq!(play.played(), 4);
    assert!(play.record().ends_with(r#""winner":"nobody"}"#));
}

#[test]
fn a_record_of_version_1_is_read_and_written() {
    let fixture = include_str!("fixtures/marienbad.v1.play.json").trim_end();
    assert_eq!(Session::default().replay(fixture).unwrap().record(), fixture);
    for (from, to, cause) in [
        ("\"version\":1", "\"version\":2", "version 2"),
        ("bouton play", "chess", "not the record"),
        ("heap 4: take 7", "heap 4: take 8", "at move 1 of the record"),
        ("}", "", "not the record"),
    ] {
        let error = Session::default().replay(&fixture.replace(from, to)).err().unwrap();
        assert!(error.to_string().contains(cause), "{error}");
    }
}
