//! The part of a floating-point tableau that has the strategies in play for rows and the best responses for columns.
//!
//! The rest follows from the payoffs. So with k of n strategies in play, a pivot takes about nk steps and not n².

use std::ops::Range;

use itertools::Itertools;

use super::float::{FloatTableau, first_to_fall};

pub struct Basis<'a> {
    /// The first tableau, which is never changed.
    first: &'a FloatTableau,
    /// The strategies that are rows, and the replies whose slacks are columns.
    played: Vec<usize>,
    tight: Vec<usize>,
    /// For each of `played`, its slope by each of `tight`.
    core: Vec<Vec<f64>>,
    /// Of the slack of each reply, and then of each of `played`. Those of `tight` are 0.
    values: Vec<f64>,
}

impl<'a> Basis<'a> {
    pub fn new(first: &'a FloatTableau) -> Self {
        Self { first, played: Vec::new(), tight: Vec::new(), core: Vec::new(), values: vec![1.0; first.rows.len()] }
    }

    /// The strategies in play, in order.
    pub fn support(&self) -> Vec<usize> {
        self.played.iter().copied().sorted().collect()
    }

    /// How `values` change as a slack of `tight` grows, or else as a strategy does.
    fn slopes(&self, growing: Result<usize, usize>) -> Vec<f64> {
        let replies = self.first.rows.len();
        let (mut slopes, own) = match growing {
            Ok(column) => (vec![0.0; replies], self.core.iter().map(|row| row[column]).collect_vec()),
            Err(strategy) => {
                let direct = &self.first.slopes(strategy)[..replies];
                let on_tight = self.tight.iter().map(|&reply| -direct[reply]).collect_vec();
                (
                    direct.to_vec(),
                    self.core.iter().map(|row| row.iter().zip(&on_tight).map(|(a, b)| a * b).sum()).collect(),
                )
            }
        };
        // Four at a time, so that the sums are stored less often.
        let (fours, rest) = self.played.as_chunks::<4>();
        for (strategies, rates) in fours.iter().zip(own.as_chunks::<4>().0) {
            let [a, b, c, d] = strategies.map(|strategy| &self.first.slopes(strategy)[..replies]);
            for (at, slope) in slopes[..replies].iter_mut().enumerate() {
                *slope += (a[at] * rates[0] + b[at] * rates[1]) + (c[at] * rates[2] + d[at] * rates[3]);
            }
        }
        for (&strategy, rate) in rest.iter().zip(&own[4 * fours.len()..]) {
            slopes.iter_mut().zip(self.first.slopes(strategy)).for_each(|(slope, direct)| *slope += direct * rate);
        }
        self.tight.iter().for_each(|&reply| slopes[reply] = 0.0);
        slopes.extend(own);
        slopes
    }

    /// As [`FloatTableau::enter`].
    pub fn enter(&mut self, label: usize, order: Range<usize>) -> Option<usize> {
        let (replies, first_reply, first_strategy) = (self.first.rows.len(), self.first.rows[0], self.first.columns[0]);
        let column_of = |label: usize| self.tight.iter().position(|reply| first_reply + reply == label);
        let growing = column_of(label).ok_or(label.wrapping_sub(first_strategy));
        if growing.is_err_and(|strategy| strategy >= self.first.columns.len() || self.played.contains(&strategy)) {
            return None;
        }
        let slopes = self.slopes(growing);
        let label_of =
            |row: usize| if row < replies { first_reply + row } else { first_strategy + self.played[row - replies] };
        let row =
            first_to_fall(&self.values, &slopes, order, label_of, |label| Some(self.slopes(Ok(column_of(label)?))))?;
        let (left, reached) = (label_of(row), -self.values[row] / slopes[row]);
        self.values.iter_mut().zip(&slopes).for_each(|(value, slope)| *value += slope * reached);
        self.values[row] = 0.0;

        // The pivot's row and column join the core, and those of the wrong kind leave it afterwards.
        let mut pivot = match row.checked_sub(replies) {
            Some(at) => {
                self.values.swap_remove(row);
                self.played.swap_remove(at);
                self.core.swap_remove(at)
            }
            None => {
                let mut pivot = vec![0.0; self.tight.len()];
                for (&strategy, line) in self.played.iter().zip(&self.core) {
                    let direct = self.first.slopes(strategy)[row];
                    pivot.iter_mut().zip(line).for_each(|(sum, cell)| *sum += direct * cell);
                }
                pivot
            }
        };
        let mut rates = slopes[replies..].to_vec();
        row.checked_sub(replies).map(|at| rates.swap_remove(at));
        let inverse = 1.0 / slopes[row];
        pivot.iter_mut().for_each(|cell| *cell *= -inverse);
        if let Ok(column) = growing {
            self.values[self.tight.swap_remove(column)] = reached;
            self.core.iter_mut().chain([&mut pivot]).for_each(|line| _ = line.swap_remove(column));
        }
        if row < replies {
            self.tight.push(row);
            self.core.iter_mut().for_each(|line| line.push(0.0));
            pivot.push(inverse);
        }
        for (line, rate) in self.core.iter_mut().zip(rates) {
            line.iter_mut().zip(&pivot).for_each(|(cell, pivot)| *cell += rate * pivot);
        }
        if let Err(strategy) = growing {
            self.played.push(strategy);
            self.core.push(pivot);
            self.values.push(reached);
        }
        Some(left)
    }
}
