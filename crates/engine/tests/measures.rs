//! The measures of partizan games. `tests/cases/measures.tsv` holds the impartial ones against their definitions.

use std::borrow::Cow;

use base::limits::Limits;
use values::Player;

use bouton_engine::position::{Position, Which};
use bouton_engine::rules::{Flow, Hints, Lab, Presentation, Rules, Store, Theorems, Visit};

/// Domineering on a 4×4 board. A state has a bit for each free square.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Dominoes;

impl Rules for Dominoes {
    type State = u32;

    const HAS_PARTIZAN: bool = true;

    fn moves(&self, free: &u32, player: Player, _lab: &Lab, visit: &mut impl Visit<Self>) -> Flow {
        let domino = |square: u32| match player {
            Player::Left => (square < 12).then(|| 0b10001 << square),
            Player::Right => (square % 4 < 3).then(|| 0b11 << square),
        };
        let mut fitting = (0..16).filter_map(domino).filter(|domino: &u32| free & domino == *domino);
        fitting.try_for_each(|domino| visit(None, &[free ^ domino]))
    }

    fn is_partizan(&self, _free: &u32) -> bool {
        true
    }

    fn normal_form<'a>(&self, free: &'a u32) -> Cow<'a, u32> {
        let mirrored = |flip: u32| (0..16).map(|square| (free >> square & 1) << (square ^ flip)).sum();
        Cow::Owned([0, 3, 12, 15].map(mirrored).into_iter().min().unwrap())
    }
}

impl Presentation for Dominoes {
    fn name(&self) -> String {
        "dominoes".into()
    }

    fn arguments(&self, free: &u32) -> String {
        free.to_string()
    }
}

impl Hints for Dominoes {}

impl Theorems for Dominoes {}

fn with_lab(test: impl FnOnce(&Lab)) {
    test(&Lab::new(&Limits::default(), &Store::default(), true));
}

#[test]
fn the_census_of_domineering_is_the_published_one() {
    with_lab(|lab| {
        let board = Position::new(Dominoes, [0xffff]);
        let census = board.census(lab).unwrap();
        assert_eq!((census.positions, census.up_to_symmetry), (5700u32.into(), 1522u32.into()));
        assert_eq!((census.tree.nodes, census.tree.depth), (6_257_129u32.into(), 8u32.into()));
        assert_eq!(board.followers(lab).unwrap().len(), 5700);
    });
}

#[test]
fn an_impartial_move_counts_once_in_a_mixed_sum() {
    with_lab(|lab| {
        // One vertical domino and a star can be played in two orders.
        let terms = [Position::new(Dominoes, [0b10001]), Position::canonical(lab.game(values::Value::STAR))];
        let census = Position::sum(&terms).unwrap().census(lab).unwrap();
        assert_eq!([census.positions, census.tree.nodes, census.tree.plays], [4u32, 5, 2].map(Into::into));
    });
}

#[test]
fn each_player_meets_the_policy_with_their_own_moves() {
    with_lab(|lab| {
        // On a column of four squares only Left can move.
        let column = Position::new(Dominoes, [0x1111]);
        let beats = |game: &Position, player: Player| {
            let replies = Which::All(player.opponent());
            game.beats(player, &|from| Ok(from.list_moves(replies, lab, |_, to| Ok(to))?.remove(0)), lab).unwrap()
        };
        assert_eq!([beats(&column, Player::Left), beats(&column, Player::Right)], [true, false]);
        assert_eq!([beats(&column.misere(), Player::Left), beats(&column.misere(), Player::Right)], [false, true]);
    });
}
