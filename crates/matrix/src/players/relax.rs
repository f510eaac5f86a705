//! A linear program that shows that constraints cannot hold anywhere in a product of simplices.
//!
//! A point gives each tuple of vertices a share, the product of the players' weights. A player's constraint, times one
//! of that player's own weights, is linear in the shares. If no shares at all meet these, then no point does.

use base::error::Result;
use base::isa::Isa;
use base::limits::Limits;
use itertools::Itertools;

use super::dense::greatest;
use super::tensor::Constraint;

const LEAST_PIVOT: f64 = 1e-9;

/// A product of a constraint and a weight, scaled so that its greatest cell is near 1.
struct Row {
    is_equation: bool,
    scale: f64,
}

/// The tableau of the dual simplex method, with room that lasts from one program to the next.
#[derive(Default)]
pub(super) struct Program {
    rows: Vec<Row>,
    given: Vec<f64>,
    /// Each row gives a basic variable as multiples of the others, and then a constant. The last has the costs.
    cells: Vec<f64>,
    /// The rows are numbered first, then the sum of the shares less 1, and then the shares.
    basic: Vec<usize>,
    others: Vec<usize>,
    /// For each of those, 1 if it may grow and 0 if it is an equation's.
    free: Vec<f64>,
    isa: Option<Isa>,
}

impl Program {
    /// `None` proves that the constraints fail, even if each cell is out by `error`. Otherwise it gives weights for
    /// each player that may be near a solution.
    pub fn relax(
        &mut self,
        sizes: &[usize],
        constraints: &[Constraint<f64>],
        error: f64,
        limits: &Limits,
    ) -> Result<Option<Vec<Vec<f64>>>> {
        let width = sizes.iter().product::<usize>();
        let height = constraints.iter().map(|constraint| sizes[constraint.player]).sum::<usize>();
        limits.ensure_room::<[f64; 2]>((height + 2).saturating_mul(width + 1))?;
        self.fill(sizes, constraints, error, width);
        let (height, span) = (self.rows.len(), width + 1);
        let isa = *self.isa.get_or_insert_with(Isa::best);
        for _ in 0..4 * (height + 4) {
            limits.spend((height * width / 64) as u64 + 4)?;
            match isa.run(
                #[inline(always)]
                || self.step(span),
            ) {
                Ok(true) => {}
                Err(row) if self.refutes(row, width, error + constraints.len() as f64 * f64::EPSILON) => {
                    return Ok(None);
                }
                _ => break,
            }
        }
        let mut weights = sizes.iter().map(|&size| vec![1e-300; size]).collect_vec();
        for (line, label) in self.cells.chunks(span).zip(&self.basic) {
            let Some(mut tuple) = label.checked_sub(height + 1) else { continue };
            for weights in weights.iter_mut().rev() {
                let size = weights.len();
                weights[tuple % size] += line[width].max(0.0);
                tuple /= size;
            }
        }
        for weights in &mut weights {
            let total: f64 = weights.iter().sum();
            weights.iter_mut().for_each(|weight| *weight /= total);
        }
        Ok(Some(weights))
    }

    fn fill(&mut self, sizes: &[usize], constraints: &[Constraint<f64>], error: f64, width: usize) {
        self.rows.clear();
        self.given.clear();
        for constraint in constraints {
            let most = greatest(constraint.cells.iter().copied());
            if most <= error {
                continue;
            }
            // A power of 2 adds no error.
            let scale = 1.0 / f64::from_bits(most.to_bits() & (0x7ff << 52));
            let (start, own) = (self.given.len(), sizes[constraint.player]);
            self.given.resize(start + own * width, 0.0);
            self.rows.extend((0..own).map(|_| Row { is_equation: constraint.is_equation, scale }));
            for (number, (at, run)) in constraint.spread(sizes).enumerate() {
                let cells = &mut self.given[start + at * width + number * run.len()..];
                cells.iter_mut().zip(run).for_each(|(cell, given)| *cell = given * scale);
            }
        }
        self.cells.clear();
        for line in self.given.chunks(width) {
            self.cells.extend(line);
            self.cells.push(0.0);
        }
        self.cells.extend((0..width).map(|_| 1.0).chain([-1.0]));
        // Any costs will do. Uneven ones keep the method from stalling.
        self.cells.extend((0..=width).map(|at| 1.0 + (at * 40_503 % 65_536) as f64 / 65_536.0));
        self.basic.clear();
        self.basic.extend(0..=self.rows.len());
        self.others.clear();
        self.others.extend((self.rows.len() + 1..).take(width));
        self.free.clear();
        self.free.resize(width, 1.0);
    }

    /// Mends a row, and tells whether any needed it. A row that cannot be mended is the error.
    #[inline(always)]
    fn step(&mut self, span: usize) -> Result<bool, usize> {
        let Some(row) = self.most_violated(span) else { return Ok(false) };
        let (line, costs) = (&self.cells[row * span..][..span], &self.cells[self.basic.len() * span..]);
        let sign = -line[span - 1].signum();
        // The least cost for each unit of gain, with no division.
        let (mut best, mut best_cost, mut best_gain) = (None, 1.0, 0.0);
        for (column, ((cell, cost), free)) in line.iter().zip(costs).zip(&self.free).enumerate() {
            let (gain, cost) = (sign * cell * free, cost.abs() + 1e-7);
            if (gain * best_cost > best_gain * cost) & (gain > LEAST_PIVOT) {
                (best, best_cost, best_gain) = (Some(column), cost, gain);
            }
        }
        self.pivot(row, best.ok_or(row)?, span);
        Ok(true)
    }

    fn is_fixed(&self, label: usize) -> bool {
        self.rows.get(label).map_or(label == self.rows.len(), |row| row.is_equation)
    }

    /// By the steepest edge.
    #[inline(always)]
    fn most_violated(&self, span: usize) -> Option<usize> {
        let (mut best, mut steepest) = (None, 0.0);
        for (row, (line, &label)) in self.cells.chunks_exact(span).zip(&self.basic).enumerate() {
            let value = line[span - 1];
            if value * value > steepest && (value < -LEAST_PIVOT || value > LEAST_PIVOT && self.is_fixed(label)) {
                let mut squares = [0.0; 8];
                for eight in line.as_chunks::<8>().0 {
                    (0..8).for_each(|at| squares[at] += eight[at] * eight[at]);
                }
                let steepness = value * value / (1.0 + squares.iter().sum::<f64>());
                if steepness > steepest {
                    (best, steepest) = (Some(row), steepness);
                }
            }
        }
        best
    }

    #[inline(always)]
    fn pivot(&mut self, row: usize, column: usize, span: usize) {
        let (above, rest) = self.cells.split_at_mut(row * span);
        let (pivot, below) = rest.split_at_mut(span);
        let inverse = 1.0 / pivot[column];
        pivot.iter_mut().for_each(|cell| *cell *= -inverse);
        pivot[column] = inverse;
        for line in above.chunks_exact_mut(span).chain(below.chunks_exact_mut(span)) {
            let share = std::mem::take(&mut line[column]);
            if share != 0.0 {
                line.iter_mut().zip(&*pivot).for_each(|(cell, pivot)| *cell += share * pivot);
            }
        }
        self.free[column] = f64::from(!self.is_fixed(self.basic[row]));
        std::mem::swap(&mut self.basic[row], &mut self.others[column]);
    }

    /// Whether a row that cannot be mended gives a sum of the constraints that is negative at every tuple.
    ///
    /// This is the proof, and it trusts nothing of the tableau but the multiples that it suggests.
    fn refutes(&self, row: usize, width: usize, error: f64) -> bool {
        let line = &self.cells[row * (width + 1)..][..=width];
        let sign = -line[width].signum();
        let multiples = self.others.iter().zip(line).map(|(&label, cell)| (label, -sign * cell));
        let (mut sums, mut margin) = (vec![0.0; width], 0.0);
        for (label, multiple) in multiples.chain([(self.basic[row], sign)]) {
            if let Some(row) = self.rows.get(label).filter(|row| row.is_equation || multiple > 0.0) {
                margin += multiple.abs() * row.scale * error;
                sums.iter_mut().zip(&self.given[label * width..]).for_each(|(sum, cell)| *sum += multiple * cell);
            }
        }
        margin > f64::MIN_POSITIVE && sums.iter().all(|&sum| sum.is_finite() && sum < -margin)
    }
}
