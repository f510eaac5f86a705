//! The payoffs of any number of players, and what needs no search for roots.

use base::error::{Error, Result};
use base::limits::Limits;
use dashu_int::IBig;
use dashu_ratio::RBig;
use itertools::Itertools;

use super::tensor::{self, places};
use crate::dominance::{self, Kind, Reduction};
use crate::game::Payoffs;
use crate::{AnyGame, Deviation, Mix};

const MOST_PLAYERS: u64 = 32;
const MOST_PAYOFFS: u64 = 8_000_000;

pub fn check_players(count: u64) -> Result<()> {
    match count {
        1..=MOST_PLAYERS => Ok(()),
        _ => Err(Error::input(format!("a game has from 1 to {MOST_PLAYERS} players, not {count}"))),
    }
}

/// Fails unless players may have so many strategies, and tells how many profiles they make.
pub fn check_size(sizes: &[u64]) -> Result<usize> {
    let profiles = sizes.iter().fold(1, |product: u64, &size| product.saturating_mul(size));
    check_players(sizes.len() as u64)?;
    if profiles == 0 {
        Err(Error::input("each player needs at least one strategy"))
    } else if profiles.saturating_mul(sizes.len() as u64) > MOST_PAYOFFS {
        let (players, sizes) = (sizes.len(), sizes.iter().join(" × "));
        Err(Error::input(format!("a game has at most 8,000,000 payoffs, not {players} in each of {sizes} profiles")))
    } else {
        Ok(profiles as usize)
    }
}

/// Each choice of a strategy for every player. The last player's changes fastest.
pub fn profiles(sizes: &[usize]) -> impl Iterator<Item = Vec<usize>> + use<> {
    sizes.iter().map(|&size| 0..size).multi_cartesian_product()
}

pub struct Game {
    pub(super) sizes: Vec<usize>,
    /// For each player, each strategy's payoffs against the profiles of the others.
    pub(super) payoffs: Vec<Payoffs>,
}

impl Game {
    /// From every player's payoff in each of the [`profiles`].
    pub fn new(sizes: Vec<usize>, cells: &[RBig], limits: &Limits) -> Result<Self> {
        let (players, count) = (sizes.len(), cells.len() / sizes.len());
        let payoffs = (0..players).map(|player| {
            let (size, run) = (sizes[player], sizes[player + 1..].iter().product::<usize>());
            let payoff = |own, other| &cells[((other / run * size + own) * run + other % run) * players + player];
            Payoffs::new(size, count / size, payoff, limits)
        });
        Ok(Self { payoffs: payoffs.try_collect()?, sizes })
    }

    /// How many strategies each player has.
    pub fn sizes(&self) -> &[usize] {
        &self.sizes
    }

    /// The place of the others' strategies among their profiles.
    fn place(&self, player: usize, profile: &[usize]) -> usize {
        let others = (0..profile.len()).filter(|&other| other != player);
        others.fold(0, |place, other| place * self.sizes[other] + profile[other])
    }

    pub fn payoff(&self, player: usize, profile: &[usize]) -> RBig {
        let payoffs = &self.payoffs[player];
        payoffs.actual(payoffs.whole(profile[player], self.place(player, profile)).clone(), &IBig::ONE)
    }

    /// The best responses of `player` to the others' strategies in a profile, in order.
    pub fn best_responses(&self, player: usize, profile: &[usize]) -> Vec<usize> {
        let (payoffs, place) = (&self.payoffs[player], self.place(player, profile));
        (0..payoffs.own).max_set_by_key(|&own| payoffs.whole(own, place))
    }

    /// The profiles in which all play a best response, in order.
    pub fn pure_equilibria(&self, limits: &Limits) -> Result<Vec<Vec<usize>>> {
        limits.ensure_room::<usize>(self.payoffs.iter().map(|payoffs| payoffs.other).sum())?;
        let best = self.payoffs.iter().map(|payoffs| {
            (0..payoffs.other).map(|other| (0..payoffs.own).map(|own| payoffs.whole(own, other)).max()).collect_vec()
        });
        let (best, mut found) = (best.collect_vec(), Vec::new());
        for profile in profiles(&self.sizes) {
            limits.check()?;
            if self.payoffs.iter().enumerate().all(|(player, payoffs)| {
                let place = self.place(player, &profile);
                best[player][place] == Some(payoffs.whole(profile[player], place))
            }) {
                limits.push(&mut found, profile)?;
            }
        }
        Ok(found)
    }

    pub fn dominance(&self, kind: Kind, limits: &Limits) -> Result<Reduction> {
        dominance::among(&self.payoffs, kind, limits)
    }

    /// The strategies that an equilibrium may use.
    pub(super) fn undominated(&self, limits: &Limits) -> Result<Vec<Vec<usize>>> {
        dominance::survivors(&self.payoffs, limits)
    }

    /// Each player's expected payoff, and the deviations that pay. An equilibrium has none.
    pub fn examine(&self, profile: &[Mix], limits: &Limits) -> Result<(Vec<RBig>, Vec<Deviation>)> {
        let supports = profile.iter().map(|mix| mix.support().collect_vec()).collect_vec();
        let weights = profile.iter().map(|mix| mix.support().map(|at| mix.weight(at).clone()).collect()).collect_vec();
        let total: IBig = profile.iter().map(Mix::total).product();
        let (mut expected, mut deviations) = (Vec::new(), Vec::new());
        for (player, (payoffs, mix)) in self.payoffs.iter().zip(profile).enumerate() {
            let places = places(&self.sizes, player, &supports);
            let earned = (0..payoffs.own).map(|own| {
                limits.check()?;
                Ok(tensor::value(places.iter().map(|&place| payoffs.whole(own, place)), player, &weights))
            });
            let earned: Vec<IBig> = earned.collect::<Result<_>>()?;
            expected.push(payoffs.actual(mix.support().map(|own| &earned[own] * mix.weight(own)).sum(), &total));
            let strategy = (0..earned.len()).max_set_by_key(|&strategy| &earned[strategy])[0];
            let gain = payoffs.actual(&earned[strategy] * mix.total(), &total) - &expected[player];
            if !gain.is_zero() {
                deviations.push(Deviation { player, strategy, gain });
            }
        }
        Ok((expected, deviations))
    }
}

impl From<Game> for AnyGame {
    fn from(Game { sizes, payoffs }: Game) -> Self {
        match payoffs.try_into() {
            Ok(payoffs) => Self::Two(Box::new(crate::Game { payoffs })),
            Err(payoffs) => Self::Other(Game { sizes, payoffs }),
        }
    }
}

impl From<AnyGame> for Game {
    fn from(game: AnyGame) -> Self {
        match game {
            AnyGame::Two(game) => Self { sizes: game.size().into(), payoffs: game.payoffs.into() },
            AnyGame::Other(game) => game,
        }
    }
}
