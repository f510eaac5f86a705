//! Points that are proved to lie on a continuum of equilibria.
//!
//! A cell is sliced until its equations have isolated roots. By the implicit function theorem a simple root moves with
//! the slice, and it stays an equilibrium if its inequalities are strict.

use std::cmp::Ordering;

use base::error::Result;
use base::limits::Limits;
use dashu_int::IBig;
use itertools::Itertools;

use super::decide::{BRIEF, Solver, points};
use super::dense::dot;
use super::point::Point;
use super::rounded::{Rounded, shares};
use super::system::System;
use super::{Equilibrium, Kind, Number};
use crate::algebra::{Ideal, Monomial, Polynomial};

/// The ratios of a slice are rounded to fractions with each of these denominators in turn.
const DENOMINATORS: [u32; 6] = [1, 2, 4, 10, 100, 10_000];

impl Solver<'_> {
    /// By Newton's method, for a cell with fewer equations than dimensions.
    pub fn on_manifold(
        &self,
        cell: &System,
        near: Option<&[Vec<IBig>]>,
        limits: &Limits,
    ) -> Result<Option<Equilibrium>> {
        let rounded = cell.rounded();
        let start = near
            .and_then(|weights| rounded.polish(Rounded::point(&weights.iter().map(|own| shares(own)).collect_vec())));
        for point in [start].into_iter().chain(rounded.some_solutions(cell.dimension())) {
            limits.spend(20 * rounded.constraints.iter().map(|each| each.cells.len() as u64).sum::<u64>())?;
            let Some(point) = point.filter(|point| rounded.admits(point, -1e-6)) else { continue };
            let weights = rounded.weights(&point);
            let Some(free) = free_rays(&rounded, &point, &weights) else { continue };
            for denominator in DENOMINATORS {
                let (slice, start) = sliced(cell, &weights, &free, denominator);
                let rounded = slice.rounded();
                let point = rounded.polish(Rounded::point(&start)).filter(|point| rounded.admits(point, 0.0));
                let Some(root) = point.and_then(|point| rounded.certify(point)) else { continue };
                let mut point = Point::at_root(&root, &slice, limits)?;
                if point.least_signs(&slice, limits)? == [Some(Ordering::Greater); 2] {
                    return self.sample(&mut point, &slice).map(Some);
                }
            }
        }
        Ok(None)
    }

    /// The numbers of a point of a slice. Those that look rational are left to algebra.
    fn sample(&self, point: &mut Point, slice: &System) -> Result<Equilibrium> {
        let (near, looks_rational) = self.setting.describe(point, slice, Kind::Continuum, self.limits)?;
        let exact = if looks_rational { self.by_algebra(slice, 10 * BRIEF)? } else { None };
        let rounded = |found: &Equilibrium| {
            let shares = found.strategies.iter().flatten();
            shares.map(|share| Number::rounded(&share.value, self.setting.detail.digits)).collect_vec()
        };
        let same = exact.into_iter().flatten().filter(|exact| rounded(exact) == rounded(&near)).exactly_one().ok();
        Ok(Equilibrium { kind: Kind::Continuum, ..same.unwrap_or(near) })
    }

    /// By algebra, for an ideal that so many equations generate near each positive root. The slice fixes its free
    /// variables.
    pub fn on_continuum(
        &self,
        cell: &System,
        ideal: &Ideal,
        equations: usize,
        near: Option<&[Vec<IBig>]>,
        limits: &Limits,
    ) -> Result<Option<Equilibrium>> {
        let free = ideal.free_variables();
        if equations + free.len() > ideal.variables && !ideal.is_flat_over(&free) {
            return Ok(None);
        }
        let mut loose = System { rays: cell.rays.clone(), constraints: Vec::new() };
        for each in cell.inequalities() {
            if !ideal.remainder(cell.polynomial(each), limits)?.0.is_zero() {
                loose.constraints.push(each.clone());
            }
        }
        let one = IBig::ONE;
        let ratios = near.into_iter().flatten().flat_map(|own| own[1..].iter().map(|weight| [weight, &own[0]]));
        for ratios in [Vec::new(), ratios.collect_vec()] {
            let fixed = free.iter().map(|&at| {
                let [above, below] = ratios.get(at).copied().unwrap_or([&one; 2]);
                Polynomial::new([(Monomial::variable(at), below.clone()), (Monomial::ONE, -above)])
            });
            let Some(slice) = ideal.with(fixed, limits)?.filter(|slice| slice.free_variables().is_empty()) else {
                continue;
            };
            for (mut point, is_simple) in points(cell, &slice, limits)? {
                if is_simple && point.least_signs(&loose, limits)?[1] == Some(Ordering::Greater) {
                    return Ok(Some(self.setting.describe(&mut point, cell, Kind::Continuum, self.limits)?.0));
                }
            }
        }
        Ok(None)
    }
}

/// For each player and each ray after the first, whether its ratio to the first is left free by the equations.
fn free_rays(rounded: &Rounded, point: &[f64], weights: &[Vec<f64>]) -> Option<Vec<bool>> {
    let mut rows = rounded.linearise(point, true).1;
    // From the derivatives by the coordinates to those by the logarithms of the ratios.
    for row in &mut rows {
        let mut rest = &mut row[..];
        for own in weights {
            let slopes = rest.split_off_mut(..own.len() - 1)?;
            let mean = dot(slopes, &own[1..]);
            slopes.iter_mut().zip(&own[1..]).for_each(|(slope, weight)| *slope = (*slope - mean) * weight);
        }
    }
    let mut free = vec![true; point.len()];
    while let Some(pivot) = rows.pop() {
        let at = pivot.iter().position_max_by(|a, b| a.abs().total_cmp(&b.abs()))?;
        if pivot[at].abs() < 1e-9 || !std::mem::take(&mut free[at]) {
            return None;
        }
        for row in &mut rows {
            let share = row[at] / pivot[at];
            row.iter_mut().zip(&pivot).for_each(|(cell, pivot)| *cell -= share * pivot);
        }
    }
    Some(free)
}

/// The cell in which the free rays have about their ratios to the first, and about the same weights in it.
fn sliced(cell: &System, weights: &[Vec<f64>], free: &[bool], denominator: u32) -> (System, Vec<Vec<f64>>) {
    let (mut slice, mut moved, mut free) = (cell.clone(), weights.to_vec(), free.iter().rev());
    for (player, own) in moved.iter_mut().enumerate().rev() {
        let (first, mut scale) = (own[0], denominator);
        for at in (1..own.len()).rev().filter(|_| free.next() == Some(&true)) {
            let multiple = (own.remove(at) / first * f64::from(denominator)).round().max(1.0) as u32;
            slice.join(player, [0, at], [scale, multiple]);
            slice.remove(player, at);
            own[0] /= f64::from(std::mem::replace(&mut scale, 1));
        }
        let total: f64 = own.iter().sum();
        own.iter_mut().for_each(|weight| *weight /= total);
    }
    (slice, moved)
}
