//! The numbers of an equilibrium at a point, and whether it is regular.

use std::cmp::Ordering;

use base::error::Result;
use base::limits::Limits;
use dashu_int::{IBig, UBig};
use dashu_ratio::RBig;
use itertools::Itertools;

use super::point::Point;
use super::rounded::{Rounded, shares};
use super::supports::Support;
use super::system::System;
use super::tensor::{Constraint, Weight, places, value};
use super::{Detail, Equilibrium, Game, Kind, Number};
use crate::algebra::{Range, Univariate};
use crate::profile::failed_check;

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
        let near = weights.iter().map(|own| shares(&own.iter().map(|weight| weight.low.clone()).collect_vec()));
        Ok(whole.inequalities().all(is_strict)
            && whole.rounded().certify(Rounded::point(&near.collect_vec())).is_some())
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
