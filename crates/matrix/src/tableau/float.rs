//! A tableau in floating point. It finds the likely supports of a solution, which is then computed and checked exactly.

use base::error::Result;
use base::limits::Limits;
use dashu_base::BitTest;

use crate::game::Payoffs;

/// Smaller numbers are taken for rounding errors.
const TOLERANCE: f64 = 1e-11;

/// The points y ≥ 0 at which no strategy earns more than 1, laid out as the exact tableau is. A last row, which may be
/// negative, holds the sum of y.
pub struct FloatTableau {
    cells: Vec<Vec<f64>>,
    pub rows: Vec<usize>,
    /// The variables of the columns from 1 on.
    pub columns: Vec<usize>,
}

impl FloatTableau {
    /// The labels of the rows and of the columns count up from `first`.
    pub fn new(payoffs: &Payoffs, first: [usize; 2], limits: &Limits) -> Result<Self> {
        limits.ensure_room::<f64>(payoffs.own * payoffs.other)?;
        let shift = payoffs.greatest().bit_len().saturating_sub(64);
        let near = |whole| dashu_int::IBig::to_f64(&(whole >> shift)).value();
        let greatest = near(payoffs.greatest());
        let column = |other| {
            let slopes = (0..payoffs.own).map(|own| -1.0 - near(payoffs.whole(own, other)) / greatest);
            slopes.chain([1.0]).collect()
        };
        Ok(Self {
            cells: [vec![1.0; payoffs.own + 1]].into_iter().chain((0..payoffs.other).map(column)).collect(),
            rows: (first[0]..).take(payoffs.own).collect(),
            columns: (first[1]..).take(payoffs.other).collect(),
        })
    }

    /// The cells of a column that holds a variable, counting those from 0.
    pub fn slopes(&self, column: usize) -> &[f64] {
        &self.cells[column + 1]
    }

    /// The variable whose edge raises the sum most steeply, if any raises it.
    pub fn steepest(&self) -> Option<usize> {
        let rising = self.cells[1..].iter().zip(&self.columns).filter(|(cells, _)| cells[self.rows.len()] > TOLERANCE);
        let slopes = rising.map(|(cells, &label)| {
            let length: f64 = cells.iter().map(|cell| cell * cell).sum();
            (cells[self.rows.len()] * cells[self.rows.len()] / (1.0 + length), label)
        });
        slopes.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, label)| label)
    }

    /// Lets a variable grow, and returns the one that falls to 0. Ties go as in the exact tableau, by `order`.
    pub fn enter(&mut self, label: usize, order: std::ops::Range<usize>) -> Option<usize> {
        let column_of = |label| self.columns.iter().position(|&each| each == label).map(|at| at + 1);
        let column = column_of(label)?;
        let slopes = &self.cells[column][..self.rows.len()];
        let by = |label| column_of(label).map(|by| self.cells[by].clone());
        let row = first_to_fall(&self.cells[0], slopes, order, |row| self.rows[row], by)?;

        let mut entering = std::mem::take(&mut self.cells[column]);
        let inverse = 1.0 / entering[row];
        for cells in self.cells.iter_mut().filter(|cells| !cells.is_empty()) {
            let share = cells[row] * inverse;
            cells.iter_mut().zip(&entering).for_each(|(cell, entering)| *cell -= entering * share);
            cells[row] = -share;
        }
        entering.iter_mut().for_each(|cell| *cell *= inverse);
        entering[row] = inverse;
        self.cells[column] = entering;
        std::mem::swap(&mut self.rows[row], &mut self.columns[column - 1]);
        Some(self.columns[column - 1])
    }
}

/// The row that falls to 0 first. `column_of` gives the slopes of a label in `order`, unless it is that of a row.
pub(super) fn first_to_fall(
    values: &[f64],
    slopes: &[f64],
    order: std::ops::Range<usize>,
    label_of: impl Fn(usize) -> usize,
    column_of: impl Fn(usize) -> Option<Vec<f64>>,
) -> Option<usize> {
    let slack = |least: f64| least + TOLERANCE * (1.0 + least.abs());
    // Few rows come near the least ratio so far, and only those are divided.
    let (mut tied, mut bound) = (Vec::new(), f64::MAX);
    for (row, (&value, &slope)) in values.iter().zip(slopes).enumerate() {
        if (value <= -slope * bound) & (slope < -TOLERANCE) {
            bound = bound.min(slack(slack(-value / slope)));
            tied.push(row);
        }
    }
    let keep_least = |tied: &mut Vec<usize>, ratio: &dyn Fn(usize) -> f64| {
        let least = tied.iter().map(|&row| ratio(row)).fold(f64::INFINITY, f64::min);
        tied.retain(|&row| ratio(row) <= slack(least));
    };
    keep_least(&mut tied, &|row| -values[row] / slopes[row]);
    for label in order {
        match (tied.len() > 1).then(|| column_of(label)) {
            None => break,
            Some(None) => tied.retain(|&row| label_of(row) != label),
            Some(Some(by)) => keep_least(&mut tied, &|row| by[row] / slopes[row]),
        }
    }
    tied.first().copied()
}
