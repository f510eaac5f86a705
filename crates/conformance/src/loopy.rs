//! The test's part for games that need not end.

use std::collections::{HashMap, HashSet};

use engine::position::{Position, Termination, Which};
use engine::rules::Lab;
use itertools::{Itertools, iproduct};
use reports::study::solution::solve;
use values::Player;

use crate::{Read, moves};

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

pub fn winners(game: &Position, lab: &Lab) -> [Option<Player>; 2] {
    let plain = Plain::of(game, lab);
    let winners = plain.winners(false);
    Player::BOTH.map(|mover| winners.get(&(game, mover)).copied())
}

/// Outcomes and winning moves of every follower, and that the first winning move always leads to the end.
pub fn plays_rightly(game: &Position, lab: &Lab) {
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

pub fn with_followers_conforms(game: &Position, read: Read, lab: &Lab) {
    for game in [game.clone(), game.search(), game.misere()] {
        plays_rightly(&game, lab);
    }
    for follower in game.followers(lab).unwrap().into_iter().take(20) {
        let sides = follower.sides(lab).unwrap();
        let read_back = read(&follower);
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
        solve(&follower, lab).unwrap().record(lab).unwrap();
        solve(&follower.misere(), lab).unwrap().record(lab).unwrap();
    }
}
