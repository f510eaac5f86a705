//! Dominated strategies, and their iterated removal.

use std::cmp::Ordering;

use base::error::Result;
use base::limits::Limits;
use dashu_ratio::RBig;
use itertools::Itertools;

use super::game::Payoffs;
use super::players::places;
use super::{Game, Mix, minimax};

/// With more strategies than this, comparing every two would cost more than it saves.
const MOST_COMPARED: usize = 2000;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    /// Another pure strategy always earns more.
    Strict,
    /// Another pure strategy never earns less, and sometimes more.
    Weak,
    /// A pure or mixed strategy always earns more.
    Mixed,
}

pub enum Dominator {
    Pure(usize),
    Mixed(Mix),
}

pub struct Removal {
    /// From 1.
    pub round: usize,
    pub player: usize,
    pub strategy: usize,
    pub by: Dominator,
}

pub struct Reduction {
    /// For each player.
    pub kept: Vec<Vec<usize>>,
    pub removals: Vec<Removal>,
}

pub fn remove(game: &Game, kind: Kind, limits: &Limits) -> Result<Reduction> {
    among(&game.payoffs, kind, limits)
}

/// What strict dominance leaves, or every strategy if there are too many to compare.
pub(super) fn survivors(players: &[Payoffs], limits: &Limits) -> Result<Vec<Vec<usize>>> {
    if players.iter().all(|payoffs| payoffs.own <= MOST_COMPARED) {
        return Ok(among(players, Kind::Strict, limits)?.kept);
    }
    Ok(players.iter().map(|payoffs| (0..payoffs.own).collect()).collect())
}

/// In each round, removes all that is dominated for any player at its start. Only weak dominance depends on that order.
pub(super) fn among(players: &[Payoffs], kind: Kind, limits: &Limits) -> Result<Reduction> {
    let sizes = players.iter().map(|payoffs| payoffs.own).collect_vec();
    let mut kept = sizes.iter().map(|&count| (0..count).collect_vec()).collect_vec();
    let mut removals = Vec::new();
    // A strategy can become dominated only when another player has lost one.
    let mut faced = vec![0; players.len()];
    for round in 1.. {
        let mut next = kept.clone();
        for (player, payoffs) in players.iter().enumerate() {
            let other = places(&sizes, player, &kept);
            if std::mem::replace(&mut faced[player], other.len()) == other.len() {
                continue;
            }
            let choice = Choice { payoffs, own: &kept[player], other: &other };
            next[player].clear();
            for &strategy in choice.own {
                match choice.dominator(strategy, kind, limits)? {
                    Some(by) => limits.push(&mut removals, Removal { round, player, strategy, by })?,
                    None => next[player].push(strategy),
                }
            }
        }
        if next == kept {
            break;
        }
        kept = next;
    }
    Ok(Reduction { kept, removals })
}

/// One player's view of the strategies that are left.
struct Choice<'a> {
    payoffs: &'a Payoffs,
    own: &'a [usize],
    other: &'a [usize],
}

impl Choice<'_> {
    fn dominator(&self, strategy: usize, kind: Kind, limits: &Limits) -> Result<Option<Dominator>> {
        let whole = |own, other| self.payoffs.whole(own, other);
        let rivals = self.own.iter().copied().filter(|&rival| rival != strategy);
        for rival in rivals.clone() {
            limits.check()?;
            let orders = || self.other.iter().map(|&other| whole(rival, other).cmp(whole(strategy, other)));
            let dominates = match kind {
                Kind::Weak => orders().all(Ordering::is_ge) && orders().any(Ordering::is_gt),
                Kind::Strict | Kind::Mixed => orders().all(Ordering::is_gt),
            };
            if dominates {
                return Ok(Some(Dominator::Pure(rival)));
            }
        }
        let is_best = |&other: &usize| rivals.clone().all(|rival| whole(rival, other) <= whole(strategy, other));
        if kind != Kind::Mixed || self.other.iter().any(is_best) {
            return Ok(None);
        }
        // A mixture dominates if it secures more than 0 in the zero-sum game of gains over this strategy.
        let rivals = rivals.collect_vec();
        limits.ensure_room::<dashu_int::IBig>(rivals.len() * self.other.len())?;
        let cells = rivals.iter().cartesian_product(self.other);
        let gains = cells.map(|(&rival, &other)| whole(rival, other) - whole(strategy, other)).collect();
        let gains = Payoffs::of_integers(rivals.len(), gains, RBig::ONE, limits)?;
        let [mix, _] = minimax::solve(&gains, limits)?;
        let gain = |other| -> dashu_int::IBig {
            mix.support().map(|at| mix.weight(at) * (whole(rivals[at], other) - whole(strategy, other))).sum()
        };
        let dominates = self.other.iter().all(|&other| gain(other) > dashu_int::IBig::ZERO);
        Ok(dominates.then(|| Dominator::Mixed(mix.spread(&rivals, self.payoffs.own))))
    }
}
