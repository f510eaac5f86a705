//! The test's part for partizan games that end.

use std::collections::{HashMap, HashSet};

use engine::position::{Position, Which};
use engine::rules::Lab;
use reports::study::solution::solve;
use values::{Options, Outcome, Player, Value};

use crate::{Read, misere_moves_conform, moves};

/// What the definitions say of a whole position, with no splitting and no symmetry.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Truth {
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

pub fn floor(game: &Position, player: Player, lab: &Lab) -> Option<Value> {
    let mut terms = Options::new();
    let claimed = game.mean_of_floor(player, lab).unwrap()?;
    game.add_floor(player, lab, &mut terms).unwrap();
    let floor = lab.arena().sum(terms).unwrap();
    let mean = lab.arena().thermograph(lab.arena().in_favour_of(player, floor).unwrap()).unwrap().mean;
    assert!(mean.floor_at(10) >= ((claimed * 1024.0) as i64).into(), "the mean of the floor of {game} for {player}");
    Some(floor)
}

pub fn conforms(game: &Position, known: &mut HashMap<Position, Truth>, read: Read, lab: &Lab) {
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
            misere_moves_conform(&game, player, |to| known[to].loses_misere[reply], lab);
            // A small board is solved by its value, so no answer above would show that these hooks are wrong.
            let wins = !expected.loses[player as usize];
            assert!(game.known_win(player, lab).unwrap().is_none_or(|(known, _)| known == wins), "{game} for {player}");
            let tried = moves(&game, Which::ToTry(player), lab);
            assert_eq!(tried.iter().any(|(_, to)| known[to].loses[reply]), wins, "{game} for {player}");
            assert!(
                floor(&game, player, lab).is_none_or(|it| lab.arena().prefers(player, expected.value, it).unwrap()),
                "{game} for {player}"
            );
        }
        solve(&game, lab).unwrap().record(lab).unwrap();
        solve(&game.misere(), lab).unwrap().record(lab).unwrap();
    }
    let read_back = read(game);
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

pub fn with_followers_conforms(game: &Position, read: Read, lab: &Lab) {
    let mut known = HashMap::new();
    truth(game, &mut known, lab);
    let mut followers: Vec<_> = known.keys().cloned().collect();
    followers.sort_by_cached_key(Position::to_string);
    fastrand::Rng::with_seed(1976).shuffle(&mut followers);
    followers.iter().take(60).chain([game]).for_each(|follower| conforms(follower, &mut known, read, lab));
}
