//! Small square systems in floating point.

use itertools::Itertools;

pub(super) fn dot(first: &[f64], second: &[f64]) -> f64 {
    first.iter().zip(second).map(|(a, b)| a * b).sum()
}

/// The greatest size. Unlike `f64::max`, it does not pass over what is no number.
pub(super) fn greatest(numbers: impl IntoIterator<Item = f64>) -> f64 {
    numbers.into_iter().fold(0.0, |most, each| if each.is_nan() { f64::INFINITY } else { most.max(each.abs()) })
}

/// Triangular factors, with partial pivoting.
pub(super) struct Factors {
    rows: Vec<Vec<f64>>,
    order: Vec<usize>,
    /// Whether the determinant is positive.
    pub is_positive: bool,
}

impl Factors {
    pub fn new(mut rows: Vec<Vec<f64>>) -> Option<Self> {
        let (mut order, mut is_positive) = ((0..rows.len()).collect_vec(), true);
        for at in 0..rows.len() {
            let found = (at..rows.len()).max_by(|&a, &b| rows[a][at].abs().total_cmp(&rows[b][at].abs()))?;
            rows.swap(at, found);
            order.swap(at, found);
            let (pivot, below) = rows[at..].split_first_mut()?;
            if !pivot[at].is_normal() {
                return None;
            }
            is_positive ^= (found != at) != (pivot[at] < 0.0);
            for row in below.iter_mut().filter(|row| row[at] != 0.0) {
                let share = row[at] / pivot[at];
                row[at] = share;
                row[at + 1..].iter_mut().zip(&pivot[at + 1..]).for_each(|(cell, pivot)| *cell -= share * pivot);
            }
        }
        Some(Self { rows, order, is_positive })
    }

    pub fn solve(&self, right: &[f64]) -> Vec<f64> {
        let mut solution = self.order.iter().map(|&row| right[row]).collect_vec();
        for (at, row) in self.rows.iter().enumerate() {
            solution[at] -= dot(&row[..at], &solution);
        }
        for (at, row) in self.rows.iter().enumerate().rev() {
            solution[at] = (solution[at] - dot(&row[at + 1..], &solution[at + 1..])) / row[at];
        }
        solution
    }
}
