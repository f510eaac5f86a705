//! The supports that may hold an equilibrium. All others are proved to hold none.

use std::cmp::Ordering;
use std::collections::VecDeque;

use base::error::{Error, Result};
use base::limits::Limits;
use itertools::Itertools;

use super::Game;
use super::relax::Program;
use super::rounded::{FIRST_ERROR, Rounded, bits, scaled};
use super::tensor::{Constraint, places};

/// For each player, the strategies that are played, in order.
pub(super) type Support = Vec<Vec<usize>>;

/// The most supports that all players but one may have between them.
const MOST_SUPPORTS: usize = 1 << 24;

/// The most sets of tied strategies that are tried for the last player, against one support of the others.
const MOST_TIED: usize = 2000;

pub(super) enum Passed {
    Support(Support),
    /// The last player has too many ties among these strategies to try each set of them.
    TooManyTies(Support),
}

/// Each player's payoffs in floating point, from 0 to 1.
fn rounded_payoffs(game: &Game, limits: &Limits) -> Result<Vec<Vec<Vec<f64>>>> {
    let tables = game.payoffs.iter().map(|payoffs| {
        limits.ensure_room::<f64>(payoffs.own * (payoffs.other + 3))?;
        let bits = bits([payoffs.greatest()]);
        let row = |own| (0..payoffs.other).map(|other| scaled(payoffs.whole(own, other), bits)).collect();
        Ok((0..payoffs.own).map(row).collect())
    });
    tables.collect()
}

pub(super) struct Sieve<'a> {
    game: &'a Game,
    rounded: Vec<Vec<Vec<f64>>>,
    /// What strict dominance leaves.
    kept: Support,
    /// The player with the most strategies, whose support is grown against those of the others.
    last: usize,
    /// How many supports the others have.
    pub count: usize,
}

impl<'a> Sieve<'a> {
    pub fn new(game: &'a Game, limits: &Limits) -> Result<Self> {
        let kept = game.undominated(limits)?;
        let last = kept.iter().map(Vec::len).position_max().unwrap_or(0);
        let others = (0..kept.len()).filter(|&player| player != last);
        let count = others.fold(1, |count: usize, player| count.saturating_mul((1 << kept[player].len().min(30)) - 1));
        if count > MOST_SUPPORTS {
            let sizes = kept.iter().map(Vec::len).join(" × ");
            let message = format!("a game of {sizes} undominated strategies has too many supports to go through");
            return Err(Error::input(message).with_hint("--one, or one_equilibrium, finds a single equilibrium"));
        }
        Ok(Self { game, rounded: rounded_payoffs(game, limits)?, kept, last, count })
    }

    /// Those in which all players but the last have the support with this number.
    pub fn passing(&self, mut number: usize, limits: &Limits) -> Result<Vec<Passed>> {
        let mut support = vec![Vec::new(); self.kept.len()];
        for (player, kept) in self.kept.iter().enumerate().filter(|(player, _)| *player != self.last) {
            let count = (1 << kept.len()) - 1;
            let members = number % count + 1;
            support[player] = (0..kept.len()).filter(|at| members >> at & 1 == 1).map(|at| kept[at]).collect();
            number /= count;
        }
        let against = places(&self.game.sizes, self.last, &support);
        let mut program = Program::default();
        let mut sizes = support.iter().map(Vec::len).collect_vec();
        sizes[self.last] = 1;
        let mut are_best = |own: &[usize]| {
            let constraints = self.constraints(self.last, own, &against).collect_vec();
            program.relax(&sizes, &constraints, FIRST_ERROR, limits).map(|weights| weights.is_some())
        };
        let mut candidates = Vec::new();
        for &strategy in &self.kept[self.last] {
            limits.check()?;
            if !self.is_dominated(self.last, strategy, &against) && are_best(&[strategy])? {
                candidates.push(strategy);
            }
        }
        // Strategies that are never best together stay so when more join them.
        let mut waiting: VecDeque<_> = (0..candidates.len()).map(|at| (vec![candidates[at]], at)).collect();
        let (mut passed, mut whole, mut tied) = (Vec::new(), Program::default(), 0);
        let payoffs =
            |&strategy: &usize| against.iter().map(move |&at| self.game.payoffs[self.last].whole(strategy, at));
        while let Some((own, latest)) = waiting.pop_front() {
            for (at, strategy) in candidates.iter().enumerate().skip(latest + 1) {
                let is_tied =
                    own.len() >= against.len() || own.iter().any(|other| payoffs(other).eq(payoffs(strategy)));
                let more = own.iter().chain([strategy]).copied().collect_vec();
                if (!is_tied || tied <= MOST_TIED) && are_best(&more)? {
                    tied += usize::from(is_tied);
                    waiting.push_back((more, at));
                }
            }
            support[self.last] = own;
            if self.may_hold(&support, &mut whole, limits)? {
                limits.push(&mut passed, Passed::Support(support.clone()))?;
            }
        }
        if tied > MOST_TIED {
            support[self.last] = candidates;
            passed.push(Passed::TooManyTies(support));
        }
        Ok(passed)
    }

    fn may_hold(&self, support: &Support, program: &mut Program, limits: &Limits) -> Result<bool> {
        limits.check()?;
        let mut constraints = Vec::new();
        for (player, own) in support.iter().enumerate() {
            let against = places(&self.game.sizes, player, support);
            if player != self.last && own.iter().any(|&strategy| self.is_dominated(player, strategy, &against)) {
                return Ok(false);
            }
            constraints.extend(self.constraints(player, own, &against));
        }
        let rounded = Rounded { sizes: support.iter().map(Vec::len).collect(), constraints };
        Ok(rounded.roots(0, program, limits)?.is_none())
    }

    /// Weak dominance is enough, since each of these profiles of the others is played.
    fn is_dominated(&self, player: usize, strategy: usize, against: &[usize]) -> bool {
        let (rounded, payoffs) = (&self.rounded[player], &self.game.payoffs[player]);
        self.kept[player].iter().filter(|&&rival| rival != strategy).any(|&rival| {
            let orders = || against.iter().map(|&at| payoffs.whole(rival, at).cmp(payoffs.whole(strategy, at)));
            against.iter().all(|&at| rounded[rival][at] >= rounded[strategy][at])
                && orders().all(Ordering::is_ge)
                && orders().any(Ordering::is_gt)
        })
    }

    /// That a player's own strategies earn the same, and no other earns more.
    fn constraints(&self, player: usize, own: &[usize], against: &[usize]) -> impl Iterator<Item = Constraint<f64>> {
        let rows = &self.rounded[player];
        self.kept[player].iter().filter(move |&&other| other != own[0]).map(move |other| Constraint {
            player,
            is_equation: own.contains(other),
            cells: against.iter().map(|&at| rows[own[0]][at] - rows[*other][at]).collect(),
        })
    }
}
