//! The simplex tableau, in exact integers.

mod basis;
mod cells;
mod float;
mod word;

use std::cmp::Ordering;

use base::error::Result;
use base::limits::Limits;
use dashu_int::IBig;
use itertools::Itertools;
use smallvec::SmallVec;

pub(super) use basis::Basis;
use cells::Cells;
pub(super) use float::FloatTableau;

/// A variable's number.
pub(super) type Label = u32;
pub(super) type PerRow<T> = SmallVec<[T; 32]>;

/// Each row gives a basic variable as a constant, in column 0, plus multiples of the variables of the other columns.
/// No variable may be negative. Those of the columns are 0 at the present vertex.
#[derive(Clone)]
pub(super) struct Tableau {
    cells: Cells,
    rows: PerRow<Label>,
    columns: PerRow<Label>,
}

impl Tableau {
    /// `cell` takes a row and a column.
    pub fn new(
        rows: impl IntoIterator<Item = usize>,
        columns: impl IntoIterator<Item = usize>,
        cell: impl Fn(usize, usize) -> IBig,
        limits: &Limits,
    ) -> Result<Self> {
        let rows: PerRow<_> = rows.into_iter().map(|label| label as Label).collect();
        let columns: PerRow<_> =
            [Label::MAX].into_iter().chain(columns.into_iter().map(|label| label as Label)).collect();
        limits.ensure_room::<[IBig; 2]>(rows.len() * columns.len())?;
        let places = (0..columns.len()).cartesian_product(0..rows.len());
        let cells = places.map(|(column, row)| limits.check().map(|()| cell(row, column))).try_collect()?;
        Ok(Self { cells: Cells::new(cells), rows, columns })
    }

    /// The variable of each row.
    pub fn rows(&self) -> &[Label] {
        &self.rows
    }

    pub fn height(&self) -> usize {
        self.rows.len()
    }

    /// The columns that hold variables.
    pub fn columns(&self) -> std::ops::Range<usize> {
        1..self.columns.len()
    }

    pub fn label_of(&self, column: usize) -> Label {
        self.columns[column]
    }

    /// Estimates of a column's cells. Their signs are exact.
    #[inline]
    pub fn near(&self, column: usize) -> &[f64] {
        &self.cells.near[column * self.height()..][..self.height()]
    }

    pub fn near_denominator(&self) -> f64 {
        self.cells.near_denominator
    }

    /// A cell, times the common denominator.
    pub fn exact(&self, row: usize, column: usize) -> IBig {
        self.cells.get(column * self.height() + row)
    }

    pub fn denominator(&self) -> IBig {
        self.cells.denominator()
    }

    /// The values of some variables at the present vertex, times the common denominator.
    pub fn values(&self, labels: std::ops::Range<usize>) -> Vec<IBig> {
        let mut values = vec![IBig::ZERO; labels.len()];
        for (row, label) in self.rows.iter().map(|&label| label as usize).enumerate() {
            if labels.contains(&label) {
                values[label - labels.start] = self.exact(row, 0);
            }
        }
        values
    }

    pub fn bytes(&self) -> usize {
        self.cells.bytes()
    }

    /// Exchanges the variables of a row and a column. Doing it again undoes it.
    pub fn pivot(&mut self, row: usize, column: usize, limits: &Limits) -> Result<()> {
        limits.spend((self.rows.len() * self.columns.len() / 4) as u64 + 1)?;
        std::mem::swap(&mut self.rows[row], &mut self.columns[column]);
        self.cells.pivot(self.height(), (row, column), limits)
    }

    /// Holds a column's variable at 0 for good. The last column takes its place.
    pub fn remove_column(&mut self, column: usize) {
        self.cells.remove_column(column, self.height());
        self.columns.swap_remove(column);
    }

    pub fn keep_rows(&mut self, kept: &[bool]) {
        self.cells.keep_rows(kept);
        let mut kept = kept.iter();
        self.rows.retain(|_| kept.next() == Some(&true));
    }

    /// Compares two rows by their cells in the column `by`, each over the size of its cell in `column`, which is
    /// negative.
    #[inline(always)]
    fn compare(&self, [first, second]: [usize; 2], by: usize, column: usize) -> Ordering {
        let (above, below) = (self.near(by), self.near(column));
        let (left, right) = (above[second] * below[first], above[first] * below[second]);
        let size = left.abs() + right.abs();
        let is_clear = self.cells.precise && (left - right).abs() > 1e-13 * size;
        if is_clear || size == 0.0 || (size < 1e15 && self.cells.is_unscaled()) {
            return left.partial_cmp(&right).unwrap_or(Ordering::Equal);
        }
        self.compare_exactly([first, second], by, column)
    }

    #[inline(never)]
    fn compare_exactly(&self, [first, second]: [usize; 2], by: usize, column: usize) -> Ordering {
        (self.exact(second, by) * self.exact(first, column)).cmp(&(self.exact(first, by) * self.exact(second, column)))
    }

    /// The rows that reach 0 first as a column's variable grows.
    fn blocking(&self, column: usize) -> PerRow<usize> {
        let falling = self.near(column).iter().positions(|&slope| slope < 0.0);
        least(falling, |first, second| self.compare([first, second], 0, column))
    }

    /// The one row that blocks a column, if each variable that is `perturbed` may fall below 0 by far less than those
    /// with lower labels. When those are the rows of the first tableau, no two rows tie and no path cycles.
    pub fn leaving(&self, column: usize, perturbed: impl Fn(usize) -> bool) -> Option<usize> {
        let mut tied = self.blocking(column);
        if tied.len() > 1 {
            // A perturbed row blocks later than the rest, and of such rows the one with the highest label blocks first.
            tied.sort_unstable_by_key(|&row| std::cmp::Reverse(self.rows[row]));
            let mut order: PerRow<_> = self.columns().filter(|&by| perturbed(self.columns[by] as usize)).collect();
            order.sort_unstable_by_key(|&by| self.columns[by]);
            let drop_before = |tied: &mut PerRow<usize>, label: Label| {
                let last = tied[0];
                tied.retain(|row| self.rows[*row] > label || !perturbed(self.rows[*row] as usize));
                tied.extend(tied.is_empty().then_some(last));
            };
            for by in order {
                drop_before(&mut tied, self.columns[by]);
                if tied.len() == 1 {
                    break;
                }
                tied = least(tied.into_iter(), |first, second| self.compare([second, first], by, column));
            }
            drop_before(&mut tied, Label::MAX);
        }
        tied.first().copied()
    }

    /// Makes a row's variable as small as it can be, by the simplex method, and tells whether that is 0.
    pub fn minimise(&mut self, row: usize, limits: &Limits) -> Result<bool> {
        let mut stalled = 0;
        while self.near(0)[row] > 0.0 {
            // Bland's rule cannot cycle, but is slow.
            let column = if stalled > self.columns.len() {
                self.columns().filter(|&column| self.near(column)[row] < 0.0).min_by_key(|&column| self.columns[column])
            } else {
                self.greatest_fall(row)
            };
            let Some(column) = column else { return Ok(false) };
            let leaving = self.blocking(column).into_iter().min_by_key(|&tied| (tied != row, self.rows[tied]));
            let leaving = leaving.expect("the row itself falls");
            stalled = if self.near(0)[leaving] == 0.0 { stalled + 1 } else { 0 };
            self.pivot(leaving, column, limits)?;
            if leaving == row {
                break;
            }
        }
        Ok(true)
    }

    /// For each row, about 1 over its value, which counts as at least `floor`.
    #[inline]
    pub fn closeness(&self, floor: f64) -> PerRow<f64> {
        let mut closeness = PerRow::from_slice(self.near(0));
        closeness.iter_mut().for_each(|value| *value = 1.0 / (*value + floor * self.near_denominator()));
        closeness
    }

    /// About 1 over the length of a column's edge.
    #[inline]
    pub fn steepness(&self, column: usize, closeness: &[f64]) -> f64 {
        let rates = self.near(column).iter().zip(closeness).map(|(slope, closeness)| -slope * closeness);
        rates.fold(0.0, |most, rate| if rate > most { rate } else { most })
    }

    /// About the column along which a row falls furthest before any row reaches 0.
    fn greatest_fall(&self, row: usize) -> Option<usize> {
        let closeness = self.closeness(1e-30);
        let mut best = None;
        for column in self.columns().filter(|&column| self.near(column)[row] < 0.0) {
            let fall = -self.near(column)[row] / self.steepness(column, &closeness);
            if best.is_none_or(|(_, furthest)| fall > furthest) {
                best = Some((column, fall));
            }
        }
        best.map(|(column, _)| column)
    }
}

/// All the rows that are least in an order.
#[inline]
fn least(rows: impl Iterator<Item = usize>, compare: impl Fn(usize, usize) -> Ordering) -> PerRow<usize> {
    let mut least = PerRow::new();
    for row in rows {
        match least.first().map_or(Ordering::Equal, |&first| compare(row, first)) {
            Ordering::Greater => continue,
            Ordering::Less => least.clear(),
            Ordering::Equal => {}
        }
        least.push(row);
    }
    least
}
