//! One equilibrium, at the end of a path through games with a barrier.
//!
//! Each player is also paid ε Σ w log x, for random weights w. For a large ε the only equilibrium is near w, and for
//! almost all w the equilibria make a smooth path from there to ε = 0. On it no player regrets more than ε. The path
//! is followed in the logarithms of x and ε, in which it ends as a straight line.

use base::error::Result;
use base::limits::Limits;
use dashu_int::{IBig, UBig};
use dashu_ratio::RBig;
use fastrand::Rng;
use itertools::Itertools;

use super::decide::Solver;
use super::dense::{Factors, dot, greatest};
use super::describe::Setting;
use super::rounded::{Rounded, bits, scaled};
use super::supports::Support;
use super::tensor::{Evaluator, places};
use super::{Detail, Equilibrium, Game, Kind, Number};
use crate::Mix;

/// At each of these logarithms of ε the supports are guessed.
const STOPS: [f64; 7] = [-7.0, -10.0, -13.0, -16.0, -19.0, -22.0, -26.0];
/// The steps of exact work on a support whose root is not regular.
const EFFORT: u64 = 5_000_000;
/// So many paths are followed to their end before one that ends with no proof will do.
const PATHS: usize = 4;
/// After so many, the best point of any will do.
const MOST_PATHS: u64 = 40;

/// An equilibrium that is proved, or else a profile with a tiny regret.
pub(super) fn at_end_of_path(game: &Game, detail: Detail, limits: &Limits) -> Result<Equilibrium> {
    if let Some(pure) = game.pure_equilibria(limits)?.first() {
        let support = pure.iter().map(|&strategy| vec![strategy]).collect();
        let solver = Solver::new(Setting { game, support: &support, detail }, u64::MAX, limits)?;
        return Ok(solver.exactly()?.equilibria.remove(0));
    }
    let mut path = Path::new(game, limits)?;
    let (mut best, mut ended) = (None::<Equilibrium>, 0);
    let mut keep = |near| best = best.take().into_iter().chain([near]).min_by(|a, b| a.regret.cmp(&b.regret));
    for seed in 0..MOST_PATHS {
        path.start(seed);
        let mut tried = Vec::new();
        for stop in STOPS {
            if !path.follow(stop, limits)? {
                break;
            }
            let (support, weights) = path.guess();
            let solver = Solver::new(Setting { game, support: &support, detail }, EFFORT, limits)?;
            let rounded = solver.whole.rounded();
            let point = rounded.polish(Rounded::point(&weights)).filter(|point| rounded.admits(point, 1e-13));
            if let Some(root) = point.clone().and_then(|point| rounded.certify(point))
                && let Some(found) = solver.at_root(&root)?
            {
                return Ok(found);
            } else if (point.is_some() || stop <= STOPS[2]) && !tried.contains(&support) {
                if let Some(found) = solver.exactly()?.equilibria.into_iter().next() {
                    return Ok(found);
                }
                tried.push(support.clone());
            }
            if let Some(point) = point {
                keep(approximate(game, &support, &rounded.weights(&point), detail, limits)?);
            }
        }
        keep(approximate(game, &path.kept, &path.weights(&path.point), detail, limits)?);
        ended += usize::from(path.point[path.prior.len()] <= STOPS[4]);
        if ended == PATHS {
            break;
        }
    }
    Ok(best.expect("each path gives a point"))
}

/// The profile with these probabilities, as decimals that add up to 1, and its exact regret.
fn approximate(
    game: &Game,
    support: &Support,
    weights: &[Vec<f64>],
    detail: Detail,
    limits: &Limits,
) -> Result<Equilibrium> {
    let digits = detail.digits.min(Detail::default().digits);
    let scale = 10i64.pow(digits as u32);
    let mixes = weights.iter().zip(support).zip(&game.sizes).map(|((own, played), &size)| {
        let total: f64 = own.iter().map(|weight| weight.max(0.0)).sum();
        let mut shares = own.iter().map(|weight| (weight.max(0.0) / total * scale as f64) as i64).collect_vec();
        let (largest, short) = (shares.iter().position_max().unwrap_or(0), scale - shares.iter().sum::<i64>());
        shares[largest] += short;
        Mix::of_weights(shares.into_iter().map(IBig::from).collect()).expect("they add up to 1").spread(played, size)
    });
    let mixes = mixes.collect_vec();
    let (payoffs, deviations) = game.examine(&mixes, limits)?;
    let regret = deviations.into_iter().map(|deviation| deviation.gain).max().unwrap_or(RBig::ZERO);
    let number = |value: RBig| match regret.is_zero() || *value.denominator() == UBig::ONE {
        true => Number::exact(value),
        false => Number::rounded(&value, digits),
    };
    let strategies = mixes.iter().map(|mix| mix.probabilities().map(number).collect()).collect();
    let kind = if regret.is_zero() { Kind::Singular } else { Kind::Approximate };
    Ok(Equilibrium { strategies, payoffs: payoffs.into_iter().map(number).collect(), kind, regret })
}

struct Path {
    /// What strict dominance leaves.
    kept: Support,
    /// For each player, what each strategy earns more than the first, at most 1 in size.
    gains: Vec<Vec<Vec<f64>>>,
    /// The logarithms of w.
    prior: Vec<f64>,
    /// The logarithms of x, and last that of ε.
    point: Vec<f64>,
    tangent: Vec<f64>,
    /// The sign of the determinant with the tangent as its last row. It changes only if a step leaves the path.
    orientation: Option<bool>,
    step: f64,
    steps: u64,
}

impl Path {
    fn new(game: &Game, limits: &Limits) -> Result<Self> {
        let kept = game.undominated(limits)?;
        limits.ensure_room::<[f64; 2]>(kept.iter().map(Vec::len).sum::<usize>().saturating_pow(2))?;
        let gains = game.payoffs.iter().zip(&kept).enumerate().map(|(player, (payoffs, own))| {
            let against = places(&game.sizes, player, &kept);
            limits.ensure_room::<[IBig; 2]>(own.len() * against.len())?;
            let gains = |&each: &usize| {
                against.iter().map(|&at| payoffs.whole(each, at) - payoffs.whole(own[0], at)).collect_vec()
            };
            let gains = own.iter().map(gains).collect_vec();
            let bits = bits(gains.iter().flatten());
            Ok(gains.iter().map(|row| row.iter().map(|gain| scaled(gain, bits)).collect()).collect())
        });
        let gains = gains.collect::<Result<_>>()?;
        Ok(Self { kept, gains, prior: vec![], point: vec![], tangent: vec![], orientation: None, step: 0.0, steps: 0 })
    }

    fn start(&mut self, seed: u64) {
        let mut random = Rng::with_seed(seed);
        self.prior.clear();
        for own in &self.kept {
            let weights = own.iter().map(|_| 0.2 + random.f64()).collect_vec();
            let total: f64 = weights.iter().sum();
            self.prior.extend(weights.iter().map(|weight| (weight / total).ln()));
        }
        self.point = self.prior.iter().copied().chain([(1000.0 * self.kept.len() as f64).ln()]).collect();
        self.tangent = self.prior.iter().map(|_| 0.0).chain([-1.0]).collect();
        (self.orientation, self.step, self.steps) = (None, 1.0, 0);
    }

    fn weights(&self, point: &[f64]) -> Vec<Vec<f64>> {
        let mut logarithms = point.iter();
        self.kept.iter().map(|own| logarithms.by_ref().take(own.len()).map(|each| each.exp()).collect()).collect()
    }

    /// The strategies whose probabilities no longer fall with ε, and those probabilities.
    fn guess(&self) -> (Support, Vec<Vec<f64>>) {
        let (mut rates, fall) = (self.tangent.iter(), self.tangent[self.prior.len()].abs());
        let played = self.kept.iter().zip(self.weights(&self.point)).map(|(own, weights)| {
            let most = greatest(weights.iter().copied());
            let all = own.iter().zip(weights).zip(rates.by_ref());
            let played = all.filter(|&((_, weight), rate)| weight == most || *rate > -0.2 * fall);
            let (strategies, weights): (Vec<usize>, Vec<f64>) = played.map(|(each, _)| each).unzip();
            let total: f64 = weights.iter().sum();
            (strategies, weights.iter().map(|weight| weight / total).collect())
        });
        played.unzip()
    }

    /// The equations of the path at a point, and their Jacobian with the tangent as its last row.
    fn linearise(&self, point: &[f64], limits: &Limits) -> Result<Option<(Vec<f64>, Factors)>> {
        let (weights, last) = (self.weights(point), self.prior.len());
        let (all, mut values, mut rows) = (weights.concat(), Vec::new(), Vec::new());
        let barrier = |at: usize| (point[last] + self.prior[at] - point[at]).exp();
        for (player, own) in weights.iter().enumerate() {
            let (first, mut evaluator) = (rows.len(), Evaluator::new(player, &weights));
            let mut row = vec![0.0; last + 1];
            row[first..first + own.len()].copy_from_slice(own);
            values.push(own.iter().sum::<f64>() - 1.0);
            rows.push(row);
            for (at, gains) in (first..).zip(&self.gains[player]).skip(1) {
                limits.spend(gains.len() as u64 / 32 + 1)?;
                let mut row = vec![0.0; last + 1];
                values.push(evaluator.value(gains, &mut row) + barrier(at) - barrier(first));
                row.iter_mut().zip(&all).for_each(|(slope, weight)| *slope *= weight);
                (row[at], row[first], row[last]) = (-barrier(at), barrier(first), barrier(at) - barrier(first));
                rows.push(row);
            }
        }
        rows.push(self.tangent.clone());
        values.push(0.0);
        Ok(Factors::new(rows).map(|factors| (values, factors)))
    }

    /// Goes on until the logarithm of ε is below `stop`, and tells whether it got there.
    fn follow(&mut self, stop: f64, limits: &Limits) -> Result<bool> {
        let last = self.prior.len();
        while self.point[last] > stop {
            self.steps += 1;
            limits.report("steps", self.steps, None);
            if self.step < 1e-9 || self.steps > 2000 * (last as u64 + 10) {
                return Ok(false);
            }
            self.step = match self.advance(limits)? {
                Some(strain) => (self.step / strain.clamp(0.5, 2.0)).min(2.0 * (last as f64).sqrt()),
                None => self.step / 2.0,
            };
        }
        Ok(true)
    }

    /// One step along the tangent and back to the path, if that is safe. It tells how much longer than ideal it was.
    fn advance(&mut self, limits: &Limits) -> Result<Option<f64>> {
        let mut point = self.point.iter().zip(&self.tangent).map(|(at, rate)| at + self.step * rate).collect_vec();
        let (mut before, mut strain) = (None, 0.0f64);
        for _ in 0..8 {
            let Some((values, factors)) = self.linearise(&point, limits)? else { break };
            let change = factors.solve(&values);
            let size = greatest(change.iter().copied());
            // Rounding leaves the path less sharp as ε falls.
            let is_close = size < 1e-6 + 1e-14 / point[self.prior.len()].exp();
            strain = strain
                .max(before.map_or(size / 0.1, |before| if is_close { 0.0 } else { size / before / 0.15 }).sqrt());
            if strain > 2.0 {
                break;
            }
            point.iter_mut().zip(change).for_each(|(at, change)| *at -= change);
            if is_close {
                let ahead = factors.solve(&(0..point.len()).map(|at| f64::from(at == self.prior.len())).collect_vec());
                let length = dot(&ahead, &ahead).sqrt();
                // The old tangent has a product of 1 with this, so the length is the secant of the turn.
                if !(0.5..1.2).contains(&length)
                    || *self.orientation.get_or_insert(factors.is_positive) != factors.is_positive
                {
                    break;
                }
                (self.point, self.tangent) = (point, ahead.iter().map(|rate| rate / length).collect());
                return Ok(Some(strain.max((1.0 / length).min(1.0).acos() / 0.3)));
            }
            before = Some(size);
        }
        Ok(None)
    }
}
