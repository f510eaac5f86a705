//! Constraints in floating point, on a closed product of simplices.

use dashu_base::BitTest;
use dashu_int::IBig;
use itertools::Itertools;

use super::tensor::{Constraint, Evaluator};

/// No cell is above 1 in size, and none is out by more than this.
pub(super) const FIRST_ERROR: f64 = 4.0 * f64::EPSILON;

/// The bits of the greatest of some numbers.
pub(super) fn bits<'a>(numbers: impl IntoIterator<Item = &'a IBig>) -> usize {
    numbers.into_iter().map(|number| dashu_base::UnsignedAbs::unsigned_abs(number).bit_len()).max().unwrap_or(0)
}

/// A number over 2 to the power `bits`, within 2⁻⁶² and a rounding.
pub(super) fn scaled(number: &IBig, bits: usize) -> f64 {
    let dropped = bits.saturating_sub(62);
    (number >> dropped).to_f64().value() / (1u64 << (bits - dropped)) as f64
}

/// Weights over their sum.
pub(super) fn shares(weights: &[IBig]) -> Vec<f64> {
    let total: IBig = weights.iter().sum();
    let bits = bits([&total]);
    weights.iter().map(|weight| scaled(weight, bits) / scaled(&total, bits)).collect()
}

#[derive(Clone)]
pub(super) struct Rounded {
    pub sizes: Vec<usize>,
    pub constraints: Vec<Constraint<f64>>,
}

impl Rounded {
    /// A point's coordinates are each player's weights but the first.
    pub fn weights(&self, mut point: &[f64]) -> Vec<Vec<f64>> {
        let weights = self.sizes.iter().map(|size| {
            let own = point.split_off(..size - 1).expect("a point has every coordinate");
            [1.0 - own.iter().sum::<f64>()].into_iter().chain(own.iter().copied()).collect()
        });
        weights.collect()
    }

    pub fn point(weights: &[Vec<f64>]) -> Vec<f64> {
        weights.iter().flat_map(|own| &own[1..]).copied().collect()
    }

    /// The values of the equations, or else of the inequalities, and their derivatives by the coordinates.
    pub fn linearise(&self, point: &[f64], are_equations: bool) -> (Vec<f64>, Vec<Vec<f64>>) {
        let weights = self.weights(point);
        let (mut values, mut rows) = (Vec::new(), Vec::new());
        let mut slopes = vec![0.0; point.len() + self.sizes.len()];
        let wanted = self.constraints.iter().filter(|constraint| constraint.is_equation == are_equations);
        for (player, constraints) in &wanted.chunk_by(|constraint| constraint.player) {
            let mut evaluator = Evaluator::new(player, &weights);
            for constraint in constraints {
                slopes.fill(0.0);
                values.push(evaluator.value(&constraint.cells, &mut slopes));
                let (mut rest, mut row) = (&slopes[..], Vec::with_capacity(point.len()));
                for own in self.sizes.iter().filter_map(|&size| rest.split_off(..size)) {
                    row.extend(own[1..].iter().map(|slope| slope - own[0]));
                }
                rows.push(row);
            }
        }
        (values, rows)
    }

    /// Each weight, and its derivatives by the coordinates.
    pub fn bounds(&self, point: &[f64]) -> Vec<(f64, Vec<f64>)> {
        let (mut bounds, mut first) = (Vec::new(), 0);
        for own in self.weights(point) {
            let others = first..first + own.len() - 1;
            bounds.push((own[0], (0..point.len()).map(|at| -f64::from(others.contains(&at))).collect()));
            bounds.extend(
                others.clone().map(|own| (point[own], (0..point.len()).map(|at| f64::from(at == own)).collect())),
            );
            first = others.end;
        }
        bounds
    }

    /// Whether the weights and the inequalities are all above `-slack` at a point.
    pub fn admits(&self, point: &[f64], slack: f64) -> bool {
        self.weights(point).iter().flatten().all(|&weight| weight >= -slack)
            && self.linearise(point, false).0.iter().all(|&value| value >= -slack)
    }
}
