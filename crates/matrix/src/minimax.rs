//! The solution of a zero-sum game, by linear programming.
//!
//! With positive payoffs A, the column player's optimal strategies are in proportion to the points y ≥ 0 with Ay ≤ 1
//! that have the greatest sum. The row player's are in proportion to the solutions of the dual.

use base::error::Result;
use base::limits::Limits;
use dashu_int::IBig;
use itertools::Itertools;

use super::game::Payoffs;
use super::linear::equalising;
use super::profile::failed_check;
use super::tableau::{FloatTableau, Tableau};
use super::{Equilibria, Game, Mix, Profile};

/// One equilibrium of a zero-sum game.
pub fn minimax(game: &Game, limits: &Limits) -> Result<Equilibria> {
    Equilibria::only(game, solve(&game.payoffs[0], limits)?, limits)
}

/// A basic optimal strategy for the player who gets these payoffs, and one for the player who pays them.
pub(super) fn solve(payoffs: &Payoffs, limits: &Limits) -> Result<Profile> {
    match guessed(payoffs, limits)? {
        Some(profile) => Ok(profile),
        None => simplex(payoffs, limits),
    }
}

/// The exact solution at the basis where floating point ends, if it is optimal.
fn guessed(payoffs: &Payoffs, limits: &Limits) -> Result<Option<Profile>> {
    let (height, width) = (payoffs.own, payoffs.other);
    let mut guess = FloatTableau::new(payoffs, [0, height], limits)?;
    for _ in 0..50 * (height.min(width) + 10) {
        limits.check()?;
        if guess.steepest().and_then(|label| guess.enter(label, 0..height)).is_none() {
            break;
        }
    }
    let rows = guess.columns.iter().copied().filter(|&label| label < height).sorted().collect_vec();
    let columns = guess.rows.iter().filter_map(|label| label.checked_sub(height)).sorted().collect_vec();
    let payoff = |row: usize, column: usize| payoffs.whole(rows[row], columns[column]);
    let Some(first) = equalising(rows.len(), |column, row| payoff(row, column), limits)? else { return Ok(None) };
    let Some(second) = equalising(rows.len(), payoff, limits)? else { return Ok(None) };
    let (first, second) = (first.spread(&rows, height), second.spread(&columns, width));

    let earned = payoffs.against(&second, limits)?;
    let paid = |column| first.support().map(|row| first.weight(row) * payoffs.whole(row, column)).sum::<IBig>();
    let paid: Vec<_> = (0..width).map(|column| limits.check().map(|()| paid(column))).try_collect()?;
    let is_optimal = earned.iter().max() == Some(&earned[rows[0]]) && paid.iter().min() == Some(&paid[columns[0]]);
    Ok(is_optimal.then_some([first, second]))
}

/// The exact simplex method. A last row holds 2 less the sum of y, which is at most 1.
pub(super) fn simplex(payoffs: &Payoffs, limits: &Limits) -> Result<Profile> {
    let (height, labels) = (payoffs.own, payoffs.own + payoffs.other);
    let cell = |row, column| match (row == height, column) {
        (true, 0) => IBig::from(2),
        (true, _) => IBig::NEG_ONE,
        (false, 0) => IBig::ONE,
        (false, _) => -payoffs.whole(row, column - 1),
    };
    let mut tableau = Tableau::new((0..height).chain([labels]), height..labels, cell, limits)?;
    tableau.minimise(height, limits)?;
    let mut prices = vec![IBig::ZERO; height];
    for column in tableau.columns() {
        if let Some(price) = prices.get_mut(tableau.label_of(column) as usize) {
            *price = tableau.exact(height, column);
        }
    }
    let mixes = Mix::of_weights(prices).zip(Mix::of_weights(tableau.values(height..labels)));
    mixes.map(Profile::from).ok_or_else(failed_check)
}
