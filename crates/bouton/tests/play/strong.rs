//! The strong opponent, hints and reviews, by a clock that ticks when it is read. So no machine is too slow for them.

use std::cell::Cell;
use std::time::Duration;

use base::error::ErrorKind;
use base::limits::Limits;
use bouton::catalogue::games;
use bouton::{Play, Session};
use engine::rules::{Lab, Store};
use fastrand::Rng;
use itertools::{Itertools, iproduct};
use reports::play::strong::{self, Timer, Trial};
use reports::play::turn::{Standing, Turn};
use reports::play::{Contestant, Match, Seat};
use values::Player;

use super::{between, position, with_lab};

fn ticking() -> Limits {
    thread_local!(static TICKS: Cell<u64> = const { Cell::new(0) });
    Limits::default().with_clock(|| ticks(TICKS.replace(TICKS.get() + 1)))
}

fn ticks(count: u64) -> Duration {
    Duration::from_millis(count)
}

fn begin(game: &str, [first, second]: [Contestant; 2], seed: u64, time: u64) -> Play {
    let mut play = Session::new(ticking()).play(between(first, second, game, seed)).unwrap();
    play.think_for(ticks(time));
    play
}

fn finish(play: &mut Play) {
    while play.to_move().is_some() {
        play.respond().unwrap();
    }
}

#[test]
fn in_every_game_a_move_that_is_called_sure_gives_nothing_away() {
    let (mut sure, mut guessed) = (0, 0);
    for example in games().map(|entry| entry.example) {
        with_lab(|judge| {
            let normal = position(example, judge);
            let misere = Some(normal.misere()).filter(|game| game.outcome(judge).is_ok());
            for (start, time) in [normal].into_iter().chain(misere).cartesian_product([0, 12, 60]) {
                // Tables of its own, so that it has to solve the game afresh.
                let (limits, tables) = (ticking(), Store::default());
                let lab = &judge.aside(&limits, &tables);
                let setup = between(Contestant::Strong, Contestant::Random, "", time);
                let mut game = Match::begin(setup, start, lab).unwrap();
                game.think_for(ticks(time));
                while game.ending().is_none() && game.played < 12 {
                    game.respond(lab).unwrap();
                }
                for (ply, made) in game.plies.iter().enumerate().step_by(2) {
                    let mover = game.side(Seat::First);
                    let before = Standing::of(game.position(ply), mover, judge).unwrap();
                    assert!(made.is_guess || Standing::after(&made.to, mover, judge).unwrap() == before, "{example}");
                    *if made.is_guess { &mut guessed } else { &mut sure } += 1;
                }
            }
        });
    }
    assert!(sure > 200 && guessed > 200, "{sure}, {guessed}");
}

const SMALL: [&str; 7] = [
    "domineering(3, 4)",
    "clobber(2, 5)",
    "cram(3, 4)",
    "domineering(2, 5) - clobber(1, 5) + nim(2)",
    "domineering(2, 2) + domineering(4, 1) + {1|-2}",
    "misere(domineering(2, 4) + kayles(2))",
    "hex(2, 3)",
];

#[test]
fn values_in_place_of_small_parts_keep_the_winner() {
    fn wins(trial: &Trial, lab: &Lab) -> bool {
        let mut options = (0..).map_while(|number| trial.numbered(number, lab).unwrap().ok()).peekable();
        match trial.settled(lab).unwrap() {
            Some(wins) => wins,
            None if options.peek().is_none() => trial.score_at_the_end() == trial.score(true),
            None => options.any(|(_, option)| !wins(&option, lab)),
        }
    }
    with_lab(|lab| {
        for (game, mover) in iproduct!(SMALL, Player::BOTH) {
            for option in Turn::of(&position(game, lab), mover, lab).unwrap().moves {
                let expected = option.to.search().winner(mover.opponent(), lab).unwrap() != Some(mover);
                assert_eq!(
                    wins(&Trial::of(&option.to, mover.opponent(), lab).unwrap(), lab),
                    expected,
                    "{}",
                    option.to
                );
            }
        }
    });
}

#[test]
fn the_tree_alone_finds_a_winning_move() {
    let (limits, store) = (ticking(), Store::default());
    let lab = &Lab::new(&limits, &store, true);
    let games = SMALL.into_iter().chain(["domineering(4, 4)", "hex(3)", "misere(nim(1, 2, 4))", "nim(1, 2, 4)"]);
    for (game, mover) in iproduct!(games, Player::BOTH) {
        let turn = Turn::of(&position(game, lab), mover, lab).unwrap();
        let timer = &Timer::start(ticks(3000), lab);
        let (best, _) = strong::ranked(&turn, &turn.moves, &mut Rng::with_seed(1), timer, 100).unwrap()[0];
        assert_eq!(Standing::after(&turn.moves[best].to, mover, lab).unwrap(), turn.standing(lab).unwrap(), "{game}");
    }
}

#[test]
fn it_beats_random_where_it_cannot_solve_the_game_and_says_so() {
    for (game, time) in [("domineering(10, 10)", 600), ("clobber(6, 6)", 4000)] {
        let mut play = begin(game, [Contestant::Random, Contestant::Strong], 1, time);
        finish(&mut play);
        assert_eq!(play.status(), "Player 2 wins.", "{game}");
        let is_in_doubt = |ply| play.narration(ply).contains("Player 2 is not sure");
        assert!(is_in_doubt(1) && !is_in_doubt(0) && !is_in_doubt(play.played() / 2 * 2 - 1), "{game}");
        assert_eq!(Session::default().replay(&play.record()).unwrap().record(), play.record());
    }
}

#[test]
fn hints_tell_what_is_proved_from_what_is_guessed() {
    let mut play = begin("misere(domineering(7, 7))", [Contestant::Human, Contestant::Strong], 1, 20_000);
    let steps = (1..=Play::HINT_STEPS).map(|step| play.hint(step).unwrap().replace('\n', " ")).collect_vec();
    assert!(steps[..3].iter().all(|step| step.contains("not sure")) && steps[3].contains("no proof"), "{steps:?}");
    let advised = steps[2].split(['“', '”']).nth(1).unwrap();
    assert!(steps[3].contains(advised) && play.scene(1, false).unwrap().contains(r#""standing":null"#));
    play.enter(advised).unwrap();
    play.think_for(ticks(100));
    play.respond().unwrap();
    assert!(play.scene(0, false).unwrap().contains("Your move (Left). The computer is not sure."));

    // Strategy stealing tells who wins, and names no move.
    let play = begin("hex(9)", [Contestant::Human, Contestant::Strong], 1, 50);
    assert!(play.hint(1).unwrap().starts_with("You can win") && play.hint(3).unwrap().contains("not sure"));
}

#[test]
fn a_review_marks_only_what_it_has_proved() {
    with_lab(|judge| {
        let (start, mut partial) = (position("clobber(4, 5)", judge), 0);
        for (seed, time) in iproduct!(0..4, [0, 100, 400]) {
            let game = super::play_out(between(Contestant::Random, Contestant::Random, "", seed), &start, judge);
            let (limits, tables) = (ticking(), Store::default());
            let lab = &judge.aside(&limits, &tables);
            let review = reports::play::review::review(&game, &Timer::start(ticks(time), lab)).unwrap();
            assert!(review.summary.starts_with("The computer is not sure of"), "{}", review.summary);
            for mistake in &review.mistakes {
                let (ply, mover) = (mistake.ply, game.side(Seat::after(mistake.ply)));
                assert_eq!(Standing::of(game.position(ply), mover, judge).unwrap(), Standing::Won);
                assert_eq!(Standing::after(game.position(ply + 1), mover, judge).unwrap(), Standing::Lost);
            }
            partial += usize::from(!review.mistakes.is_empty());
        }
        assert!(partial >= 4, "{partial}");
    });
}

#[test]
fn thinking_gives_way_to_the_budgets_and_to_faults_in_the_rules() {
    let limits = ticking();
    let setup = between(Contestant::Strong, Contestant::Human, "domineering(10, 10)", 0);
    let mut play = Session::new(limits.clone()).play(setup).unwrap();
    limits.time_out();
    assert_eq!((play.respond().unwrap_err().kind(), play.played()), (ErrorKind::OutOfTime, 0));

    let faulty = "impartial(n -> if n < 20 then [n / 0] else [n - 1, n - 2])(30)";
    let error = begin(faulty, [Contestant::Strong; 2], 0, 1000).respond().unwrap_err();
    assert!(error.to_string().contains("zero"), "{error}");
}
