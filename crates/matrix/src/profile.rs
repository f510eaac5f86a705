//! Mixed strategies, and the best-response conditions that every result has to meet.

use std::cmp::Ordering;

use base::error::{Error, Result};
use base::limits::Limits;
use dashu_base::{Gcd, Sign, UnsignedAbs};
use dashu_int::IBig;
use dashu_ratio::RBig;
use itertools::Itertools;

use super::Game;
use super::game::over_one_denominator;

/// A mixed strategy, as weights in lowest terms. It is ordered as its list of probabilities is.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Mix {
    weights: Vec<IBig>,
    total: IBig,
}

impl Mix {
    /// The mixture in proportion to these weights, unless one is negative or all are 0.
    pub(super) fn of_weights(mut weights: Vec<IBig>) -> Option<Self> {
        if weights.iter().any(|weight| weight.sign() == Sign::Negative) {
            return None;
        }
        let sizes = weights.iter().filter(|weight| !weight.is_zero()).map(UnsignedAbs::unsigned_abs);
        let common = sizes.reduce(|common, size| if common.is_one() { common } else { common.gcd(size) })?;
        if !common.is_one() {
            weights.iter_mut().for_each(|weight| *weight /= &common);
        }
        Some(Self { total: weights.iter().sum(), weights })
    }

    /// `None` unless the numbers are 0 or more and add up to 1.
    pub fn of_probabilities(probabilities: &[RBig], limits: &Limits) -> Result<Option<Self>> {
        let (weights, common) = over_one_denominator(probabilities.iter(), limits)?;
        Ok((weights.iter().sum::<IBig>() == common.into()).then(|| Self::of_weights(weights)).flatten())
    }

    /// The same among `count` strategies, where `places` says which are the present ones.
    pub(super) fn spread(self, places: &[usize], count: usize) -> Self {
        let mut weights = vec![IBig::ZERO; count];
        places.iter().zip(self.weights).for_each(|(&place, weight)| weights[place] = weight);
        Self { weights, total: self.total }
    }

    pub(super) fn weight(&self, strategy: usize) -> &IBig {
        &self.weights[strategy]
    }

    pub(super) fn total(&self) -> &IBig {
        &self.total
    }

    /// The strategies that are played.
    pub fn support(&self) -> impl Iterator<Item = usize> {
        self.weights.iter().positions(|weight| !weight.is_zero())
    }

    pub fn probability(&self, strategy: usize) -> RBig {
        RBig::from_parts_signed(self.weights[strategy].clone(), self.total.clone())
    }

    pub fn probabilities(&self) -> impl Iterator<Item = RBig> {
        (0..self.weights.len()).map(|strategy| self.probability(strategy))
    }
}

impl Ord for Mix {
    fn cmp(&self, other: &Self) -> Ordering {
        let pairs = self.weights.iter().zip(&other.weights).filter(|(a, b)| !(a.is_zero() && b.is_zero()));
        let mut orders = pairs.map(|(mine, theirs)| (mine * &other.total).cmp(&(theirs * &self.total)));
        orders.find(|order| order.is_ne()).unwrap_or(Ordering::Equal)
    }
}

impl PartialOrd for Mix {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// A mixed strategy for each player.
pub type Profile = [Mix; 2];

/// A player's best pure strategy, where it earns more than the one proposed.
pub struct Deviation {
    pub player: usize,
    pub strategy: usize,
    pub gain: RBig,
}

/// The best that a player can do against a mixed strategy.
pub(super) struct Replies {
    /// Ascending.
    pub best: Vec<usize>,
    pub payoff: RBig,
}

impl Replies {
    pub fn cover(&self, mix: &Mix) -> bool {
        mix.support().all(|strategy| self.best.binary_search(&strategy).is_ok())
    }
}

/// What stands in for a result that does not meet the best-response conditions.
#[cold]
pub(super) fn failed_check() -> Error {
    Error::input("a computed equilibrium failed its check, so none is shown").with_hint("this is a fault in bouton")
}

impl Game {
    pub(super) fn replies(&self, player: usize, against: &Mix, limits: &Limits) -> Result<Replies> {
        let earned = self.payoffs[player].against(against, limits)?;
        let best = (0..earned.len()).max_set_by_key(|&strategy| &earned[strategy]);
        Ok(Replies { payoff: self.payoffs[player].actual(earned[best[0]].clone(), &against.total), best })
    }

    /// Each player's expected payoff, and the deviations that pay. An equilibrium has none.
    pub fn examine(&self, profile: &Profile, limits: &Limits) -> Result<([RBig; 2], Vec<Deviation>)> {
        let mut deviations = Vec::new();
        let mut payoff = |player: usize| -> Result<RBig> {
            let (payoffs, own, other) = (&self.payoffs[player], &profile[player], &profile[1 - player]);
            let earned = payoffs.against(other, limits)?;
            let expected = own.support().map(|strategy| &earned[strategy] * own.weight(strategy)).sum();
            let expected = payoffs.actual(expected, &(&own.total * &other.total));
            let strategy = (0..earned.len()).max_set_by_key(|&strategy| &earned[strategy])[0];
            let gain = payoffs.actual(earned[strategy].clone(), &other.total) - &expected;
            if !gain.is_zero() {
                deviations.push(Deviation { player, strategy, gain });
            }
            Ok(expected)
        };
        Ok(([payoff(0)?, payoff(1)?], deviations))
    }

    pub(super) fn is_equilibrium(&self, profile: &Profile, limits: &Limits) -> Result<bool> {
        let content = |player: usize| Ok(self.replies(player, &profile[1 - player], limits)?.cover(&profile[player]));
        Ok(content(0)? && content(1)?)
    }
}
