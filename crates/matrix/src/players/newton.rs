//! Newton's method, and the proof that a box about its result holds exactly one root.
//!
//! Let Y be near the inverse of the Jacobian J of the equations F. If ‖I − YJ‖ ≤ 1/2 throughout a box, then x − YF(x)
//! is a contraction. If it moves the centre little enough, it has one fixed point there, within 2‖YF(x)‖ of any x.

use itertools::Itertools;

use super::dense::{Factors, dot, greatest};
use super::rounded::{FIRST_ERROR, Rounded};

/// The cells of Y are multiples of 2 to minus this power.
pub(super) const INVERSE_BITS: usize = 48;

/// A box with exactly one root, which is regular and within an eighth of the radius from the centre.
#[derive(Clone)]
pub(super) struct Root {
    pub centre: Vec<f64>,
    pub radius: f64,
    pub inverse: Vec<Vec<f64>>,
}

impl Root {
    pub fn distance(&self, point: &[f64]) -> f64 {
        greatest(self.centre.iter().zip(point).map(|(a, b)| a - b))
    }

    /// Two roots that are not the same by this test are different.
    pub fn is_same(&self, other: &Self) -> bool {
        self.distance(&other.centre) <= self.radius.max(other.radius) / 2.0
    }
}

impl Rounded {
    /// A point near this one at which the equations hold to within rounding. They need not be as many as the
    /// coordinates, or independent.
    pub fn polish(&self, mut point: Vec<f64>) -> Option<Vec<f64>> {
        let mut before = f64::INFINITY;
        for step in 0..40 {
            let (values, rows) = self.linearise(&point, true);
            let size = greatest(values.iter().copied());
            if size < 1e-16 || size < 1e-14 && size > before / 2.0 {
                return Some(point);
            } else if step > 2 && size > 0.6 * before || greatest(point.iter().copied()) > 4.0 {
                return None;
            }
            before = size;
            let change = match (rows.len() == point.len()).then(|| Factors::new(rows.clone())).flatten() {
                Some(factors)
                    if let change = factors.solve(&values)
                        && greatest(change.iter().copied()) < (1e7 * size).min(4.0) =>
                {
                    change
                }
                _ => shortest_change(&rows, &values)?,
            };
            point.iter_mut().zip(change).for_each(|(coordinate, change)| *coordinate -= change);
        }
        None
    }

    /// A point near this one at which all but a trace of the equations, the inequalities and the bounds is met.
    pub fn nearly_solving(&self, mut point: Vec<f64>) -> Option<Vec<f64>> {
        let mut before = f64::INFINITY;
        for step in 0..40 {
            let (mut values, mut rows) = self.linearise(&point, true);
            let (slacks, slopes) = self.linearise(&point, false);
            for (value, row) in slacks.into_iter().zip(slopes).chain(self.bounds(&point)).filter(|each| each.0 < 1e-13)
            {
                values.push(value.min(0.0));
                rows.push(row);
            }
            let size = greatest(values.iter().copied());
            if size < 1e-11 {
                return Some(point);
            } else if step > 4 && size > 0.8 * before || size > 10.0 {
                return None;
            }
            before = size;
            point
                .iter_mut()
                .zip(shortest_change(&rows, &values)?)
                .for_each(|(coordinate, change)| *coordinate -= change);
        }
        None
    }

    pub fn certify(&self, centre: Vec<f64>) -> Option<Root> {
        let (values, rows) = self.linearise(&centre, true);
        let (count, size) = (centre.len(), centre.len() as f64);
        // Within this radius of such a centre, the sizes of all the products of weights add up to less than 2.
        let widest = 1.0 / (16.0 * (size + 1.0));
        if rows.len() != count || !self.weights(&centre).iter().flatten().all(|&weight| weight > -widest / 4.0) {
            return None;
        }
        let columns = (0..count).map(|column| rows.iter().map(|row| row[column]).collect_vec()).collect_vec();
        let (factors, unit) = (Factors::new(columns.clone())?, (1u64 << INVERSE_BITS) as f64);
        let identity = |row: usize| (0..count).map(|column| f64::from(row == column)).collect_vec();
        let rounded = |line: Vec<f64>| line.iter().map(|cell| (cell * unit).round() / unit).collect_vec();
        let inverse = (0..count).map(|row| rounded(factors.solve(&identity(row)))).collect_vec();

        // A value is out by the error of the cells, and by a rounding or two for each weight and each equation. A
        // derivative also sums over the tuples of the other players.
        let slop = 2.0 * FIRST_ERROR + 4.0 * (size + self.sizes.len() as f64) * f64::EPSILON;
        let slope_slop = 2.0 * slop + 4.0 * self.sizes.iter().product::<usize>() as f64 * f64::EPSILON;
        let (mut radius, mut step) = (widest, 0.0f64);
        for (row, line) in inverse.iter().enumerate() {
            let norm: f64 = line.iter().map(|cell| cell.abs()).sum();
            let misfits = columns.iter().zip(identity(row)).map(|(column, one)| (one - dot(line, column)).abs());
            let misfit = misfits.sum::<f64>() + norm * size * slope_slop;
            if misfit.is_nan() || misfit > 0.1 {
                return None;
            }
            radius = radius.min(0.39 / (self.curvature(line) + 8.0 * size * size * norm * slop));
            step = step.max(dot(line, &values).abs() + norm * slop);
        }
        (step < radius / 17.0).then_some(Root { centre, radius, inverse })
    }

    /// A bound on the sum of the sizes of the second derivatives, for this combination of the equations.
    fn curvature(&self, multiples: &[f64]) -> f64 {
        let sizes = &self.sizes;
        let mut cells = vec![0.0; sizes.iter().product()];
        for (constraint, multiple) in self.constraints.iter().filter(|each| each.is_equation).zip(multiples) {
            let spread = constraint.spread(sizes).flat_map(|(_, run)| run);
            cells.iter_mut().zip(spread).for_each(|(sum, cell)| *sum += multiple * cell);
        }
        let mixing = (0..sizes.len()).filter(|&player| sizes[player] > 1);
        let axes = mixing.map(|player| (sizes[player], sizes[player + 1..].iter().product::<usize>())).collect_vec();
        let pairs = (0..axes.len()).flat_map(|second| (0..second).map(move |first| (first, second)));
        let bends = pairs.map(|(first, second)| {
            let ((rows, down), (columns, along)) = (axes[first], axes[second]);
            let corners =
                (0..cells.len()).filter(|at| at / down % rows == 0 && at / along % columns == 0).collect_vec();
            let steps = (1..rows).cartesian_product(1..columns).map(|(row, column)| (row * down, column * along));
            let bend = |(a, b): (usize, usize)| {
                greatest(corners.iter().map(|&at| cells[at + a + b] - cells[at + a] - cells[at + b] + cells[at]))
            };
            steps.map(bend).sum::<f64>()
        });
        // Each pair comes twice, and the other players' weights add up to less than 2.
        4.0 * bends.sum::<f64>()
    }
}

/// About the shortest change that the rows take to the values, or as near to them as they can.
fn shortest_change(rows: &[Vec<f64>], values: &[f64]) -> Option<Vec<f64>> {
    let mut products = rows.iter().map(|row| rows.iter().map(|other| dot(row, other)).collect_vec()).collect_vec();
    products.iter_mut().enumerate().for_each(|(at, row)| row[at] += 1e-13 * row[at] + 1e-20);
    let shares = Factors::new(products)?.solve(values);
    Some(
        (0..rows[0].len())
            .map(|column| rows.iter().zip(&shares).map(|(row, share)| row[column] * share).sum())
            .collect(),
    )
}
