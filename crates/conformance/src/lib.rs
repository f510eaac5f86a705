//! The test that every game has to pass: each optional hook is held against the moves, on the followers of a position.
//! The references here know nothing but the moves and the definitions.

mod impartial;
pub mod loopy;
pub mod partizan;

use std::collections::HashMap;

use base::digraph::Explorer;
use base::limits::Limits;
use data::{Catalogue, Datum, Games};
use engine::certify;
use engine::position::{Position, Termination, Which};
use engine::rules::{Ending, Lab, Store};
use values::{Player, Value};

/// A game is put under the wrappers where it has at most so many followers left.
const MOST_WRAPPED: usize = 40;

pub fn in_lab<T>(test: impl FnOnce(&Lab) -> T) -> T {
    test(&Lab::new(&Limits::default(), &Store::default(), true))
}

pub fn moves(game: &Position, which: Which, lab: &Lab) -> Vec<(String, Position)> {
    game.list_moves(which, lab, |name, to| Ok((name(), to))).unwrap()
}

/// The game that a program ends with.
pub fn position(program: &str, games: Catalogue, lab: &Lab) -> Position {
    let game = language::value_of(program, games, lab).and_then(|game| game.game());
    game.unwrap_or_else(|error| panic!("{program}: {error}"))
}

/// Gives a position back from how it prints.
pub type Read<'a> = &'a dyn Fn(&Position) -> Position;

pub fn reader(games: Catalogue, lab: &Lab) -> impl Fn(&Position) -> Position {
    move |game| {
        let read_back = position(&game.to_string(), games, lab);
        // A sum loses its terms that are 0, and its sign goes to each term. An impartial game loses its sign.
        let is_sum = game.terms().is_some() || game.to_string().starts_with("-(");
        let text = |game: &Position| game.to_string().trim_start_matches('-').to_string();
        assert!(is_sum || text(&read_back) == text(game), "{game} reads as {read_back}");
        read_back
    }
}

pub fn program_conforms(program: &str, games: Catalogue) {
    in_lab(|lab| conforms(&position(program, games, lab), &reader(games, lab), lab));
}

/// The example of each entry, and a small follower of it when negated, in a mixed sum and under each wrapper.
pub fn examples_conform(entries: Games, games: Catalogue) {
    let games = [games, &[own_games::games as Games]].concat().leak();
    for entry in entries().iter().copied().flatten() {
        assert!(entry.example.starts_with(entry.name()), "the example of {} is another game", entry.name());
        in_lab(|lab| {
            let (game, read) = (position(entry.example, games, lab), &reader(games, lab));
            let followers = game.followers(lab).unwrap();
            assert!(followers.len() > 3, "{game} is too small to test anything");
            conforms(&game, read, lab);
            let is_small = |follower: &&Position| follower.followers(lab).unwrap().len() <= MOST_WRAPPED;
            for wrapped in followers.iter().find(is_small).into_iter().flat_map(|small| wrapped(small, lab)) {
                conforms(&wrapped, read, lab);
            }
        });
    }
}

fn wrapped(game: &Position, lab: &Lab) -> Vec<Position> {
    let beside = |text| Position::sum(&[position(text, &[], lab), game.clone()]).unwrap();
    let star = Datum::value(Value::STAR, lab).unwrap();
    let braces = Datum::braces([&[game.clone().into()], &[star]], lab).unwrap().game().unwrap();
    let mut wrapped = vec![game.negative().unwrap(), beside("*2"), beside("{1|-1}"), braces];
    if !game.is_partizan() {
        let with_pass = data::entries(&[own_games::games]).find(|entry| entry.name() == "with_pass").unwrap();
        wrapped.push(with_pass.value().call(&[game.clone().into()], lab).unwrap().game().unwrap());
    }
    wrapped
}

/// The position and its followers.
pub fn conforms(game: &Position, read: Read, lab: &Lab) {
    keys_conform(game, lab);
    if game.ending() != Ending::Sure && matches!(game.termination(lab).unwrap(), Termination::Cycle(_)) {
        loopy::with_followers_conforms(game, read, lab);
    } else if game.is_partizan() {
        partizan::with_followers_conforms(game, read, lab);
    } else {
        impartial::with_followers_conforms(game, read, lab);
    }
    [game.clone(), game.search(), game.misere()].iter().for_each(|game| is_certified(game, lab));
}

/// Unless it can end in a draw, the winner's strategy is written down and verified.
pub fn is_certified(game: &Position, lab: &Lab) {
    let outcome = game.outcome(lab).unwrap();
    let certificate = certify::certificate(game, "", lab).unwrap_or_else(|error| panic!("{game}: {error}"));
    assert_eq!(certificate.is_some(), Player::BOTH.iter().all(|&starter| outcome.winner(starter).is_some()), "{game}");
    if let Some(certificate) = certificate {
        assert_eq!(certificate.outcome, outcome.to_string());
        certify::verify(&certificate, game, lab).unwrap_or_else(|error| panic!("{game}: {error}"));
    }
}

/// Near followers that differ have different keys, and a move is found by its number.
fn keys_conform(game: &Position, lab: &Lab) {
    let (mut explorer, mut owners) = (Explorer::starting_at(game.clone()), HashMap::new());
    while let Some(from) = explorer.next().filter(|_| owners.len() < 100) {
        let owner = owners.entry(from.key().unwrap_or_else(|| panic!("{from} has no key"))).or_insert(from.clone());
        assert_eq!(owner.to_string(), from.to_string(), "they have one key");
        for player in Player::BOTH {
            let options: Vec<_> = moves(&from, Which::All(player), lab).into_iter().map(|(_, to)| to).collect();
            for number in [0, options.len() / 2, options.len()] {
                assert!(from.after(player, number as u64, lab).unwrap().as_ref() == options.get(number), "{from}");
            }
            options.into_iter().for_each(|option| drop(explorer.meet(option, None, lab.limits)));
        }
    }
}

/// What the winning moves of misère play leave, against the options that `is_lost`. A sum may be rewritten for misère
/// play and its moves renamed with it, so the positions are compared up to the order of their parts.
fn misere_moves_conform(game: &Position, player: Player, is_lost: impl Fn(&Position) -> bool, lab: &Lab) {
    let options = |game: &Position, which| moves(game, which, lab).into_iter().map(|(_, to)| to);
    let found = options(&game.misere(), Which::WinningFor(player)).map(|to| to.normal_pieces());
    let expected = options(game, Which::All(player)).filter(is_lost).map(|to| to.normal_pieces());
    assert!(found.eq(expected), "the winning moves of {player} in {}", game.misere());
}
