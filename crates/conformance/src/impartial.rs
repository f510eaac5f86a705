//! The test's part for impartial games that end.

use std::collections::{HashMap, HashSet};

use engine::position::{Position, Which};
use engine::rules::Lab;
use reports::study::solution::solve;
use values::Player;

use crate::{Read, misere_moves_conform, moves};

fn options(game: &Position, lab: &Lab) -> Vec<Position> {
    moves(game, Which::All(Player::EITHER), lab).into_iter().map(|(_, to)| to).collect()
}

/// What the definitions say of a whole position, with no splitting and no symmetry.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Truth {
    grundy: u64,
    misere_lost: bool,
    /// The number of nodes in its game tree, modulo 2^64.
    nodes: u64,
}

type Truths = HashMap<Position, Truth>;

fn truth(game: &Position, known: &mut Truths, lab: &Lab) -> Truth {
    if let Some(&truth) = known.get(game) {
        return truth;
    }
    let options: Vec<Truth> = options(game, lab).iter().map(|option| truth(option, known, lab)).collect();
    let truth = Truth {
        grundy: (0..).find(|&value| options.iter().all(|option| option.grundy != value)).unwrap(),
        misere_lost: !options.is_empty() && options.iter().all(|option| !option.misere_lost),
        nodes: options.iter().fold(1, |nodes, option| nodes.wrapping_add(option.nodes)),
    };
    known.insert(game.clone(), truth);
    truth
}

fn conforms(game: &Position, known: &mut Truths, read: Read, lab: &Lab) {
    let expected = truth(game, known, lab);
    let all = moves(game, Which::All(Player::EITHER), lab);
    let names_where = |keep: &dyn Fn(Truth) -> bool| -> Vec<String> {
        all.iter().filter(|(_, to)| keep(known[to])).map(|(name, _)| name.clone()).collect()
    };
    let names = |game: &Position, which: Which| -> Vec<String> {
        moves(game, which, lab).into_iter().map(|(name, _)| name).collect()
    };
    assert_eq!(
        names_where(&|_| true).iter().collect::<HashSet<_>>().len(),
        all.len(),
        "{game}: two moves share a name"
    );

    for game in [game.clone(), game.search()] {
        assert_eq!(game.grundy(lab).unwrap().0, expected.grundy.into(), "{game}");
        assert_eq!(game.loses(lab).unwrap().0, expected.grundy == 0, "{game}");
        assert_eq!(names(&game, Which::Winning), names_where(&|to| to.grundy == 0), "{game}");
        for target in 1..6 {
            assert_eq!(
                names(&game, Which::ToGrundy(&target.into())),
                names_where(&|to| to.grundy == target),
                "{game} to {target}"
            );
        }
        solve(&game, lab).unwrap().record(lab).unwrap();
        let misere = game.misere();
        assert_eq!(misere.loses(lab).unwrap().0, expected.misere_lost, "{misere}");
        misere_moves_conform(&game, Player::EITHER, |to| known[to].misere_lost, lab);
        solve(&misere, lab).unwrap().record(lab).unwrap();
    }

    let read_back = read(game);
    assert_eq!(truth(&read_back, known, lab), expected, "{game} reads back as another game");
    assert_eq!(truth(&game.normal_form(), known, lab), expected, "the normal form of {game}");
    assert_eq!(truth(&Position::sum(&game.parts()).unwrap(), known, lab), expected, "the parts of {game}");
}

pub fn with_followers_conforms(game: &Position, read: Read, lab: &Lab) {
    let mut known = Truths::new();
    truth(game, &mut known, lab);
    let mut followers: Vec<_> = known.keys().cloned().collect();
    followers.sort_by_cached_key(Position::to_string);
    fastrand::Rng::with_seed(1901).shuffle(&mut followers);
    followers.iter().take(300).chain([game]).for_each(|follower| conforms(follower, &mut known, read, lab));
}
