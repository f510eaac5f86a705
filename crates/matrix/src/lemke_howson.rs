//! One equilibrium, at the end of a path of Lemke and Howson.
//!
//! The path starts where nothing is played and lets one strategy's probability grow. Whenever a variable falls to 0 in
//! one player's polytope, the variable with the same label grows in the other's, until the first label is 0 again in
//! one.

use base::error::Result;
use base::limits::Limits;
use dashu_int::IBig;

use super::linear::equalising;
use super::profile::failed_check;
use super::tableau::{Basis, FloatTableau, Tableau};
use super::{Equilibria, Game, Mix, Profile};

/// How many pivots each path is given at first.
const FIRST_PATIENCE: u64 = 32;

/// Some equilibrium, by the method that suits the game.
pub fn one_equilibrium(game: &Game, limits: &Limits) -> Result<Equilibria> {
    if game.is_competitive() { super::minimax(game, limits) } else { lemke_howson(game, None, limits) }
}

/// The equilibrium that is reached from a strategy, where the rows are numbered first and then the columns.
///
/// With no start, the paths take turns with ever more patience, since a game with very long paths mostly has a short
/// one too.
pub fn lemke_howson(game: &Game, start: Option<usize>, limits: &Limits) -> Result<Equilibria> {
    let labels = game.labels();
    let guess = |player: usize| {
        FloatTableau::new(&game.payoffs[1 - player], [labels[1 - player].start, labels[player].start], limits)
    };
    let origin = [guess(0)?, guess(1)?];
    let starts = start.map_or(0..labels[1].end, |start| start..start + 1);
    let mut patience = if start.is_some() { u64::MAX } else { FIRST_PATIENCE };
    loop {
        for start in starts.clone() {
            let mut guesses = origin.each_ref().map(Basis::new);
            let enter = |player: usize, label| Ok(guesses[player].enter(label, labels[1 - player].clone()));
            let guessed = match follow(game, start, patience, limits, enter)? {
                Path::TooLong => continue,
                Path::Ended => confirmed(game, &guesses, limits)?,
                Path::Lost => None,
            };
            return Equilibria::only(game, guessed.map_or_else(|| exact(game, start, limits), Ok)?, limits);
        }
        patience = patience.saturating_mul(4);
    }
}

enum Path {
    Ended,
    TooLong,
    /// Rounding has led it off the polytope, or in a circle.
    Lost,
}

/// `enter` takes a player and a label, and gives the label that leaves.
fn follow(
    game: &Game,
    start: usize,
    patience: u64,
    limits: &Limits,
    mut enter: impl FnMut(usize, usize) -> Result<Option<usize>>,
) -> Result<Path> {
    let (mut player, mut label) = (usize::from(start >= game.size()[0]), start);
    // A circle comes back to a mark that is moved at every power of two.
    let mut exchanged = [0; 2].map(|_| vec![false; game.labels()[1].end]);
    let mut mark = exchanged.clone();
    for steps in 1..=patience {
        limits.check()?;
        limits.report("pivots", steps, None);
        let Some(left) = enter(player, label)? else { return Ok(Path::Lost) };
        if left == start {
            return Ok(Path::Ended);
        }
        [label, left].into_iter().for_each(|label| exchanged[player][label] ^= true);
        if exchanged == mark {
            return Ok(Path::Lost);
        }
        if steps.is_power_of_two() {
            mark = exchanged.clone();
        }
        (player, label) = (1 - player, left);
    }
    Ok(Path::TooLong)
}

/// The exact equilibrium with the supports at which a path has ended in floating point, if there is one.
fn confirmed(game: &Game, guesses: &[Basis; 2], limits: &Limits) -> Result<Option<Profile>> {
    let labels = game.labels();
    let supports = guesses.each_ref().map(Basis::support);
    let mix = |player: usize| {
        let (own, other) = (&supports[player], &supports[1 - player]);
        let mix = equalising(own.len(), |reply, at| game.payoffs[1 - player].whole(other[reply], own[at]), limits);
        mix.map(|mix| Some(mix?.spread(own, labels[player].len())))
    };
    match mix(0)?.zip(mix(1)?).map(Profile::from) {
        Some(profile) if game.is_equilibrium(&profile, limits)? => Ok(Some(profile)),
        _ => Ok(None),
    }
}

/// The weights on a player's strategies against which no reply earns more than 1.
pub(super) fn polytope(game: &Game, player: usize, limits: &Limits) -> Result<Tableau> {
    let labels = game.labels();
    let cell = |row, column| if column == 0 { IBig::ONE } else { -game.payoffs[1 - player].whole(row, column - 1) };
    Tableau::new(labels[1 - player].clone(), labels[player].clone(), cell, limits)
}

pub(super) fn exact(game: &Game, start: usize, limits: &Limits) -> Result<Profile> {
    let labels = game.labels();
    let mut tableaux = [polytope(game, 0, limits)?, polytope(game, 1, limits)?];
    follow(game, start, u64::MAX, limits, |player, label| {
        let tableau = &mut tableaux[player];
        let column =
            tableau.columns().find(|&column| tableau.label_of(column) as usize == label).ok_or_else(failed_check)?;
        let row = tableau.leaving(column, |label| labels[1 - player].contains(&label)).ok_or_else(failed_check)?;
        tableau.pivot(row, column, limits)?;
        Ok(Some(tableau.label_of(column) as usize))
    })?;
    let [first, second] = [0, 1].map(|player| Mix::of_weights(tableaux[player].values(labels[player].clone())));
    first.zip(second).map(Profile::from).ok_or_else(failed_check)
}
