//! A solution in a cell, known exactly or to any precision.

use std::cmp::Ordering;

use base::error::Result;
use base::limits::Limits;
use dashu_int::{IBig, UBig};
use dashu_ratio::RBig;
use itertools::Itertools;

use super::newton::{INVERSE_BITS, Root};
use super::rounded::bits;
use super::system::System;
use super::tensor::{Constraint, Weight, value};
use crate::algebra::{Range, RealRoot, Univariate};
use crate::game::over_one_denominator;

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
    fn new(root: &Root) -> Self {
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

    pub fn ranges(&self, cell: &System) -> Vec<Vec<Range>> {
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
    fn rational(&self, cell: &System, limits: &Limits) -> Result<Option<Point>> {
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
    /// The root in a box, exactly if it is found to be rational.
    pub fn at_root(root: &Root, cell: &System, limits: &Limits) -> Result<Self> {
        // A root of linear equations is a quotient of determinants.
        let height = cell.equations().map(|each| bits(&each.cells) + 8).sum::<usize>();
        let mut near = Enclosure::new(root);
        near.refine(cell, if cell.is_linear() { 64 + 2 * height } else { 256 }, limits)?;
        Ok(near.rational(cell, limits)?.unwrap_or(Self::Enclosed(near)))
    }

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
