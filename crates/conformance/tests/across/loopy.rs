//! Random loopy sums, held against their plain play.

use bouton_conformance::in_lab;
use bouton_conformance::loopy::{plays_rightly, winners};
use data::Datum;
use engine::position::Position;
use itertools::Itertools;
use values::{Player, Value};

use crate::{position, value_of};

/// A list of options for each of the positions below `size`.
fn random_options(random: &mut fastrand::Rng, size: u8) -> String {
    let mut options = |from: u8| {
        // Most moves lead downwards, or nearly all games would be drawn.
        let count = random.u8(..3) + u8::from(from > 0 && random.bool());
        let targets = (0..count)
            .map(|_| if random.u8(..4) == 0 { random.u8(..size) } else { random.u8(..=from).wrapping_sub(1) });
        targets.filter(|&target| target < size).unique().collect_vec()
    };
    format!("{:?}", (0..size).map(&mut options).collect_vec())
}

fn random_impartial(random: &mut fastrand::Rng, size: u8) -> String {
    format!("impartial(n -> {}[n])({})", random_options(random, size), size - 1)
}

fn random_partizan(random: &mut fastrand::Rng, size: u8) -> String {
    let [left, right] = [(); 2].map(|()| random_options(random, size));
    format!("partizan((n, p) -> (if p == left then {left} else {right})[n])({})", size - 1)
}

const ROUNDS: u64 = 30;

#[test]
fn random_impartial_sums_play_rightly() {
    for seed in 0..ROUNDS {
        let random = &mut fastrand::Rng::with_seed(1966 + seed);
        let [a, b] = [7, 5].map(|size| random_impartial(random, size));
        in_lab(|lab| {
            plays_rightly(&position(&random_impartial(random, 30), lab), lab);
            plays_rightly(&position(&format!("{a} + nim(2) + {b}"), lab), lab);
            plays_rightly(&position(&format!("misere({a} + kayles(2))"), lab), lab);
            plays_rightly(&position(&format!("with_pass({a})"), lab), lab);
        });
    }
}

#[test]
fn random_partizan_sums_play_rightly() {
    let finite = ["0", "3", "(-2)", "*3", "^", "1/2", "{1|-1}", "nim(2)", "over", "{on|-1}", "game(\"1 & 0\")"];
    for (seed, other) in (0..).zip(finite) {
        let random = &mut fastrand::Rng::with_seed(1978 + seed);
        let [a, b] = [5, 3].map(|size| random_partizan(random, size));
        in_lab(|lab| {
            plays_rightly(&position(&format!("{a} - {b} + {other}"), lab), lab);
            plays_rightly(&position(&format!("misere({a} + {b})"), lab), lab);
        });
    }
}

#[test]
fn sums_with_poker_nim_and_with_broken_parts_play_rightly() {
    let programs = [
        "loopy_poker_nim(1, 0)(1) + nim(2)",
        "loopy_poker_nim(1, 0)(1) + loopy_poker_nim(0, 1)(1) + token(graph(\"a-b, b->c\"), \"a\")",
        "impartial(n -> [[], [0], [0, 1, 3], [2, 0], [5, parts(2, 1)], [4, parts(3, 3, 0), parts()]][n])(5)",
        "{nim(2), dud | over, 1} + upon",
    ];
    programs.into_iter().for_each(|program| in_lab(|lab| plays_rightly(&position(program, lab), lab)));
}

/// Values read back, add as their games do, and stand in for them in any sum. The greater is never worse for Left.
#[test]
fn random_values_stand_in_for_their_games() {
    for seed in 0..3 * ROUNDS {
        let random = &mut fastrand::Rng::with_seed(2005 + seed);
        in_lab(|lab| {
            let arena = lab.arena();
            let [g, h, x] = [6, 4, 3].map(|size| position(&random_partizan(random, size), lab));
            let sum = |a: &Position, b: &Position| Position::sum(&[a.clone(), b.clone()]).unwrap();
            let [a, b] = [&g, &h].map(|game| game.sides(lab).unwrap());
            let total = a.plus(&b, arena).unwrap();
            let outcome = total.outcome_beside(Value::ZERO, arena).unwrap();
            assert_eq!(Player::BOTH.map(|mover| outcome.winner(mover)), winners(&sum(&g, &h), lab), "{g} + {h}");

            for value in [&a, &total] {
                let read_back = value_of(&value.to_string(), lab).unwrap().sides(lab).unwrap();
                assert!(read_back.compare(value, arena).unwrap().is_some_and(|order| order.is_eq()), "{value}");
                assert!(read_back == *value || Player::BOTH.iter().any(|&side| value.side(side).is_none()), "{value}");
            }
            if a.can_be_played_out().unwrap() {
                let stand_in = Datum::any_value(a.clone(), lab).unwrap().game().unwrap();
                assert_eq!(winners(&sum(&stand_in, &x), lab), winners(&sum(&g, &x), lab), "{a} for {g} beside {x}");
            }
            if a.at_most(&b, arena).unwrap() {
                let for_left = |game| winners(&sum(game, &x), lab).map(|winner| winner.map_or(0, Player::sign));
                assert!(for_left(&g).iter().zip(for_left(&h)).all(|(&low, high)| low <= high), "{g} <= {h}");
            }
        });
    }
}

/// Moving a game by an integer moves its value. The comparisons skip most of the integers on the way.
#[test]
fn random_values_move_with_a_huge_integer() {
    for seed in 0..ROUNDS {
        let random = &mut fastrand::Rng::with_seed(1982 + seed);
        let [g, h] = [5, 4].map(|size| random_partizan(random, size));
        let program = format!(
            "g = value({g}); h = value({h}); n = 10**30\n\
             (g + n) + (h - n) == g + h and outcome({g} + n) == outcome({g} + 40) and (g <= -n) == (g <= -40)"
        );
        in_lab(|lab| assert_eq!(value_of(&program, lab).map(|holds| holds.to_string()).unwrap(), "true", "{program}"));
    }
}
