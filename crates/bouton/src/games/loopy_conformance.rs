//! The conformance test's part for games that need not end, and random loopy sums held against their plain play.

use std::collections::{HashMap, HashSet};

use itertools::{Itertools, iproduct};

use super::conformance::{in_lab, moves};
use crate::data::Datum;
use crate::lang::value_of;
use crate::position::{Position, Termination, Which};
use crate::rules::{Lab, Player};
use crate::study::solution::solve;
use crate::value::Value;

/// The options of every follower, with no splitting and no symmetry.
struct Plain(HashMap<Position, [Vec<Position>; 2]>);

/// Who wins each position when each player starts. Draws are left out.
type Winners<'a> = HashMap<(&'a Position, Player), Player>;

impl Plain {
    fn of(game: &Position, lab: &Lab) -> Self {
        let (mut known, mut waiting) = (HashMap::new(), vec![game.clone()]);
        while let Some(position) = waiting.pop() {
            known.entry(position).or_insert_with_key(|position| {
                let options = |player| moves(position, Which::All(player), lab).into_iter().map(|(_, to)| to).collect();
                let sides: [Vec<_>; 2] = Player::BOTH.map(options);
                waiting.extend(sides.concat());
                sides
            });
        }
        Self(known)
    }

    /// Applies the definitions until nothing more follows.
    fn winners(&self, misere: bool) -> Winners<'_> {
        let mut winners = Winners::new();
        loop {
            let before = winners.len();
            for ((position, sides), mover) in iproduct!(&self.0, Player::BOTH) {
                let (options, other) = (&sides[mover as usize], mover.opponent());
                let wins = |option, player| winners.get(&(option, other)) == Some(&player);
                if options.iter().any(|option| wins(option, mover)) || misere && options.is_empty() {
                    winners.insert((position, mover), mover);
                } else if options.iter().all(|option| wins(option, other)) {
                    winners.insert((position, mover), other);
                }
            }
            if winners.len() == before {
                return winners;
            }
        }
    }
}

fn winners(game: &Position, lab: &Lab) -> [Option<Player>; 2] {
    let plain = Plain::of(game, lab);
    let winners = plain.winners(false);
    Player::BOTH.map(|mover| winners.get(&(game, mover)).copied())
}

/// Outcomes and winning moves of every follower, and that the first winning move always leads to the end.
fn plays_rightly(game: &Position, lab: &Lab) {
    let plain = Plain::of(game, lab);
    let winners = plain.winners(game.mode().misere);
    let mut first_moves = HashMap::new();
    for ((position, sides), mover) in iproduct!(&plain.0, Player::BOTH) {
        let winner = position.outcome(lab).unwrap().winner(mover);
        assert_eq!(winner, winners.get(&(position, mover)).copied(), "{position} when {mover} starts");
        let mut winning = moves(position, Which::WinningFor(mover), lab);
        if let Some((_, first)) = winning.first() {
            first_moves.insert((position, mover), first.clone());
        }
        let mut expected = moves(position, Which::All(mover), lab);
        assert_eq!(expected.iter().map(|(name, _)| name).unique().count(), sides[mover as usize].len(), "{position}");
        expected.retain(|(_, to)| winners.get(&(to, mover.opponent())) == Some(&mover));
        winning.sort();
        expected.sort();
        assert!(winning == expected, "the winning moves of {mover} in {position}");
    }
    let mut unfinished: HashSet<_> = first_moves.keys().copied().collect();
    while !unfinished.is_empty() {
        let before = unfinished.clone();
        unfinished.retain(|turn @ &(_, mover)| {
            plain.0[&first_moves[turn]][mover.opponent() as usize].iter().any(|reply| before.contains(&(reply, mover)))
        });
        assert!(unfinished.len() < before.len(), "the first winning moves go round in {game}");
    }
}

pub(super) fn with_followers_conforms(game: &Position, lab: &Lab) {
    for game in [game.clone(), game.search(), game.misere()] {
        plays_rightly(&game, lab);
    }
    for follower in game.followers(lab).unwrap().into_iter().take(20) {
        let sides = follower.sides(lab).unwrap();
        let read_back = value_of(&follower.to_string(), lab).unwrap().game().unwrap();
        assert_eq!(read_back.to_string(), follower.to_string());
        for same in [follower.search(), follower.normal_form(), read_back] {
            assert!(same.sides(lab).unwrap() == sides, "{same} is not worth {sides}");
        }
        for negative in follower.swapped().into_iter().chain([follower.negative().unwrap()]) {
            assert!(negative.search().sides(lab).unwrap() == sides.negative().unwrap(), "{follower} swapped");
        }
        if let Termination::Cycle(cycle) = follower.termination(lab).unwrap() {
            let plain = Plain::of(&cycle[0], lab);
            let is_move = |index: usize| plain.0[&cycle[index]].concat().contains(&cycle[(index + 1) % cycle.len()]);
            assert!((0..cycle.len()).all(is_move), "the cycle of {follower}");
        }
        solve(&follower, lab).unwrap();
        solve(&follower.misere(), lab).unwrap();
    }
}

fn position(program: &str, lab: &Lab) -> Position {
    value_of(program, lab).unwrap_or_else(|error| panic!("{program}: {error}")).game().unwrap()
}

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
