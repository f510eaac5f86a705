//! A solution in a cell, known exactly or to any precision, and the numbers that describe it.

use std::cmp::Ordering;

use base::error::Result;
use base::limits::Limits;
use dashu_int::{IBig, UBig};
use dashu_ratio::RBig;
use itertools::Itertools;

use super::newton::{INVERSE_BITS, Root};
use super::rounded::bits;
use super::supports::Support;
use super::system::System;
use super::tensor::{Constraint, Weight, places, value};
use super::{Detail, Equilibrium, Game, Kind, Number};
use crate::algebra::{Range, RealRoot, Univariate};
use crate::game::over_one_denominator;
use crate::profile::failed_check;

/// Each has weights on the rays of its cell.
pub(super) enum Point {
    /// The weights are polynomials in the root.
    Algebraic(RealRoot, Vec<Vec<Univariate>>),
    Enclosed(Enclosure),
}

/// A regular root of a cell's equations, within `error` of `coordinates`. Both are over 2 to the power `bits`.
pub(super) struct Enclosure {
    inverse: Vec<Vec<IBig>>,
    coordinates: Vec<IBig>,
    error: IBig,
    bits: usize,
}

impl Enclosure {
    pub fn new(root: &Root) -> Self {
        let whole = |number: &f64, bits: usize| {
            (RBig::try_from(*number).expect("a certified number is finite") * (UBig::ONE << bits)).round()
        };
        let inverse = root.inverse.iter().map(|row| row.iter().map(|cell| whole(cell, INVERSE_BITS)).collect());
        let coordinates = root.centre.iter().map(|each| whole(each, 128)).collect();
        Self { inverse: inverse.collect(), coordinates, error: whole(&root.radius, 128), bits: 128 }
    }

    /// The weights, at these coordinates or near them.
    fn weights<T>(&self, cell: &System, within: impl Fn(IBig, usize) -> T) -> Vec<Vec<T>> {
        let mut rest = &self.coordinates[..];
        let weights = cell.rays.iter().filter_map(|rays| rest.split_off(..rays.len() - 1)).map(|own| {
            let first = if own.is_empty() { IBig::ONE } else { (IBig::ONE << self.bits) - own.iter().sum::<IBig>() };
            [within(first, own.len())].into_iter().chain(own.iter().map(|each| within(each.clone(), 1))).collect()
        });
        weights.collect()
    }

    fn ranges(&self, cell: &System) -> Vec<Vec<Range>> {
        self.weights(cell, |middle, errors| Range {
            low: &middle - &self.error * errors,
            high: middle + &self.error * errors,
        })
    }

    /// Repeats the contraction x − YF(x) until so many bits are right.
    pub fn refine(&mut self, cell: &System, wanted: usize, limits: &Limits) -> Result<()> {
        let norms = self.inverse.iter().map(|row| row.iter().map(dashu_base::Abs::abs).sum::<IBig>() >> INVERSE_BITS);
        let norm = norms.max().unwrap_or_default() + 2;
        let mixing = |owner| (0..cell.rays.len()).filter(|&each| each != owner && cell.rays[each].len() > 1).count();
        while self.bits < wanted + bits([&self.error]) {
            let more = (2 * INVERSE_BITS + bits([&norm])).saturating_sub(bits([&self.error]));
            self.coordinates.iter_mut().for_each(|each| *each <<= more);
            self.bits += more;
            let weights = self.weights(cell, |weight, _| weight);
            let values = cell.equations().map(|Constraint { player, cells, .. }| {
                limits.spend((cells.len() * self.bits / 64) as u64)?;
                Ok((value(cells, *player, &weights) << self.bits) >> (self.bits * mixing(*player) + bits(cells)))
            });
            let values: Vec<_> = values.collect::<Result<_>>()?;
            let steps = self.inverse.iter().map(|row| IBig::dot(row, &values) >> INVERSE_BITS).collect_vec();
            // The root was within twice the true step, and the step halves that. Both roundings are allowed for.
            self.error = steps.iter().map(dashu_base::Abs::abs).max().unwrap_or_default() + 2 * &norm;
            self.coordinates.iter_mut().zip(steps).for_each(|(each, step)| *each -= step);
        }
        Ok(())
    }

    /// The same point in fractions, if it is found to be rational at this precision.
    pub fn rational(&self, cell: &System, limits: &Limits) -> Result<Option<Point>> {
        let mut weights = Vec::new();
        for own in self.ranges(cell) {
            let shares: Option<Vec<_>> = own[1..].iter().map(|range| range.simple_fraction(self.bits)).collect();
            let Some(shares) = shares else { return Ok(None) };
            let (others, total) = over_one_denominator(shares.iter(), limits)?;
            weights.push([total - others.iter().sum::<IBig>()].into_iter().chain(others).collect_vec());
        }
        // The box holds no other root.
        let holds = cell.equations().all(|each| value(&each.cells, each.player, &weights).is_zero());
        Ok(holds.then(|| Point::rational(&weights)))
    }
}

impl Point {
    pub fn rational(weights: &[Vec<IBig>]) -> Self {
        Self::Algebraic(RealRoot::rational(), weights.iter().map(|own| own.iter().map(Weight::of).collect()).collect())
    }

    /// The least sign among the weights, and among the inequalities. `None` if an enclosure cannot tell.
    pub fn least_signs(&mut self, cell: &System, limits: &Limits) -> Result<[Option<Ordering>; 2]> {
        fn forms<T: Weight>(cell: &System, weights: Vec<Vec<T>>) -> [Vec<T>; 2] {
            let slacks = cell.inequalities().map(|each| value(&each.cells, each.player, &weights)).collect();
            [weights.concat(), slacks]
        }
        let signs = match self {
            Self::Enclosed(near) => forms(cell, near.ranges(cell)).map(|all| Ok(all.iter().map(Range::sign).collect())),
            Self::Algebraic(root, weights) => forms(cell, weights.clone())
                .map(|all| all.iter().map(|each| root.sign(each, limits).map(Some)).collect::<Result<Vec<_>>>()),
        };
        let [weights, slacks] = signs.map(|signs| {
            let signs = signs?;
            let least = signs.iter().copied().min().unwrap_or(Some(Ordering::Greater));
            Ok(if signs.contains(&Some(Ordering::Less)) { Some(Ordering::Less) } else { least })
        });
        Ok([weights?, slacks?])
    }
}

/// What it takes to describe the points of one support.
#[derive(Clone, Copy)]
pub(super) struct Setting<'a> {
    pub game: &'a Game,
    pub support: &'a Support,
    pub detail: Detail,
}

impl Setting<'_> {
    /// The weights on the strategies of the support.
    fn on_strategies<T: Weight>(cell: &System, weights: &[Vec<T>]) -> Vec<Vec<T>> {
        let mix = |(rays, own): (&Vec<Vec<IBig>>, &Vec<T>)| {
            (0..rays[0].len()).map(|at| T::dot(&rays.iter().map(|ray| T::of(&ray[at])).collect_vec(), own)).collect()
        };
        cell.rays.iter().zip(weights).map(mix).collect()
    }

    /// The probabilities of the support and then the payoffs, each as a numerator and a positive denominator.
    fn ratios<T: Weight>(self, cell: &System, weights: &[Vec<T>]) -> Vec<[T; 2]> {
        let (weights, one) = (Self::on_strategies(cell, weights), T::of(&IBig::ONE));
        let totals = weights.iter().map(|own| vec![T::dot(own, &vec![one.clone(); own.len()])]).collect_vec();
        let shares = weights.iter().zip(&totals).flat_map(|(own, total)| {
            own.iter().map(
                |weight| if own.len() == 1 { [one.clone(), one.clone()] } else { [weight.clone(), total[0].clone()] },
            )
        });
        let payoffs = self.game.payoffs.iter().enumerate().map(|(player, payoffs)| {
            let (own, against) = (&self.support[player], places(&self.game.sizes, player, self.support));
            let cells = |strategy: usize| against.iter().map(move |&at| payoffs.whole(strategy, at));
            let [earned, total] = match own.iter().find_map(|&strategy| cells(strategy).all_equal_value().ok()) {
                Some(sure) => [T::of(sure), one.clone()],
                None => [value(cells(own[0]), player, &weights), value([&IBig::ONE], player, &totals)],
            };
            let [times, plus, over] = payoffs.scale().map(|each| T::of(&each));
            [T::dot(&[times, plus], &[earned, total.clone()]), T::dot(&[over], &[total])]
        });
        shares.chain(payoffs).collect()
    }

    /// The equilibrium at a point, and whether a number that is given as a decimal looks rational.
    pub fn describe(
        self,
        point: &mut Point,
        cell: &System,
        kind: Kind,
        limits: &Limits,
    ) -> Result<(Equilibrium, bool)> {
        // Far more places are known than are shown, so that the last is rounded rightly.
        let precision = (self.detail.digits * 10 / 3 + 40).max(160);
        let rounded = |range: Range| {
            Number::rounded(&RBig::from_parts(range.low + range.high, UBig::ONE << (precision + 1)), self.detail.digits)
        };
        let sharp = |[above, below]: &[Range; 2]| above.over(below, precision).filter(|q| &q.high - &q.low < 8.into());
        let (mut numbers, mut looks_rational) = (Vec::new(), false);
        match point {
            Point::Algebraic(root, weights) => {
                for mut ratio in self.ratios(cell, weights) {
                    root.polynomial.reduce_together(&mut ratio, limits)?;
                    let [above, below] = &ratio;
                    let [top, bottom] = [above.coefficient(below.degree()), below.leading()];
                    if above.map(|each| each * bottom) == below.map(|each| each * top) {
                        numbers.push(Number::exact(RBig::from_parts_signed(top.clone(), bottom.clone())));
                        continue;
                    }
                    let range = loop {
                        match root.enclose(&ratio).first_chunk().and_then(sharp) {
                            Some(range) => break range,
                            None => root.narrow(limits)?,
                        }
                    };
                    let polynomial = (root.polynomial.degree() <= self.detail.degree)
                        .then(|| root.polynomial.minimal_polynomial(above, below, limits));
                    let polynomial = polynomial.transpose()?.map(|each| each.coefficients().to_vec());
                    numbers.push(Number { polynomial, ..rounded(range) });
                }
            }
            Point::Enclosed(near) => {
                let mut wanted = precision + 32;
                let ratios = loop {
                    near.refine(cell, wanted, limits)?;
                    let ratios = self.ratios(cell, &near.ranges(cell));
                    if ratios.iter().all(|ratio| sharp(ratio).is_some()) {
                        break ratios;
                    }
                    wanted += wanted / 4;
                };
                for (ratio, range) in ratios.iter().filter_map(|ratio| Some((ratio, sharp(ratio)?))) {
                    let [above, below] = ratio;
                    numbers.push(if above.low == above.high && below.low == below.high {
                        Number::exact(RBig::from_parts_signed(above.low.clone(), below.low.clone()))
                    } else {
                        looks_rational |= range.simple_fraction(precision).is_some();
                        rounded(range)
                    });
                }
            }
        }
        let mut numbers = numbers.into_iter();
        let strategies = self.support.iter().zip(&self.game.sizes).map(|(own, &size)| {
            let mut all = vec![Number::exact(RBig::ZERO); size];
            own.iter().zip(&mut numbers).for_each(|(&strategy, number)| all[strategy] = number);
            all
        });
        let strategies = strategies.collect();
        Ok((Equilibrium { strategies, payoffs: numbers.collect(), kind, regret: RBig::ZERO }, looks_rational))
    }

    /// Whether a point of a cell is regular in the `whole` support. An exact one is also checked against the whole.
    pub fn is_regular(self, point: &mut Point, cell: &System, whole: &System, limits: &Limits) -> Result<bool> {
        let weights = match point {
            Point::Enclosed(near) => Self::on_strategies(cell, &near.ranges(cell)),
            Point::Algebraic(root, weights) => {
                let mut weights = Self::on_strategies(cell, weights);
                for each in &whole.constraints {
                    match root.sign(&value(&each.cells, each.player, &weights), limits)? {
                        Ordering::Equal if !each.is_equation => return Ok(false),
                        sign if sign.is_lt() || sign.is_gt() && each.is_equation => return Err(failed_check()),
                        _ => {}
                    }
                }
                return has_full_rank(whole, &mut weights, &root.polynomial, limits);
            }
        };
        let is_strict = |each: &Constraint<IBig>| value(&each.cells, each.player, &weights).low > IBig::ZERO;
        let shares = weights.iter().flat_map(|own| {
            let total: IBig = own.iter().map(|weight| &weight.low).sum();
            own[1..].iter().map(move |weight| super::rounded::scaled(&((&weight.low << 62) / &total), 62))
        });
        Ok(whole.inequalities().all(is_strict) && whole.rounded().certify(shares.collect()).is_some())
    }
}

/// Whether the Jacobian of the equations is invertible at weights that are polynomials in a root of `field`.
fn has_full_rank(whole: &System, weights: &mut [Vec<Univariate>], field: &Univariate, limits: &Limits) -> Result<bool> {
    let mut rows = vec![Vec::new(); whole.dimension()];
    for player in 0..weights.len() {
        let own = std::mem::take(&mut weights[player]);
        for at in 1..own.len() {
            limits.check()?;
            weights[player] = (0..own.len()).map(|each| Weight::of(&IBig::from(each == at))).collect();
            for (row, each) in rows.iter_mut().zip(whole.equations()) {
                row.push(if each.player == player {
                    Univariate::default()
                } else {
                    value(&each.cells, each.player, weights)
                });
            }
        }
        weights[player] = own;
    }
    rows.iter_mut().try_for_each(|row| field.reduce_together(row, limits))?;
    while let Some(pivot) = rows.pop() {
        let Some(at) = pivot.iter().position(|cell| !cell.is_zero()) else { return Ok(false) };
        for row in rows.iter_mut().filter(|row| !row[at].is_zero()) {
            limits.check()?;
            *row = row.iter().zip(&pivot).map(|(cell, by)| cell.times(&pivot[at]).minus(&by.times(&row[at]))).collect();
            field.reduce_together(row, limits)?;
        }
    }
    Ok(true)
}
