//! The linear program of `relax` in exact numbers, for an open cell: every share has to be positive.
//!
//! That rules out solutions on the boundary, which floating point cannot tell from those just inside.

use base::error::Result;
use base::limits::Limits;
use dashu_int::IBig;
use itertools::Itertools;

use super::system::System;
use crate::algebra::make_primitive;
use crate::tableau::Tableau;

pub(super) enum Strictly {
    Empty,
    /// Some inequalities can hold only as equations, and have been made so.
    Tightened,
    /// Weights on each player's rays. If only one player mixes, they are a solution with every inequality strict.
    Near(Vec<Vec<IBig>>),
}

impl System {
    /// Every share and every product of an inequality has to be at least τ, which then grows from 0 to 1 if it can.
    pub fn relax_strictly(&mut self, limits: &Limits) -> Result<Strictly> {
        let sizes = self.sizes();
        let width = sizes.iter().product::<usize>();
        // Each with the number of its constraint. Column 0 is the constant, and the last is for τ.
        let mut rows: Vec<(usize, Vec<IBig>)> = Vec::new();
        for (number, constraint) in self.constraints.iter().enumerate() {
            limits.ensure_room::<IBig>(width * sizes[constraint.player])?;
            for own in 0..sizes[constraint.player] {
                limits.spend(width as u64)?;
                let cells = constraint.spread(&sizes).flat_map(|(at, run)| run.iter().map(move |cell| (at, cell)));
                let cells = cells.map(|(at, cell)| if at == own { cell.clone() } else { IBig::ZERO });
                let mut row = [IBig::ZERO].into_iter().chain(cells).collect_vec();
                row.push(row.iter().sum::<IBig>() - IBig::from(!constraint.is_equation));
                rows.push((number, row));
            }
        }
        let height = rows.len();
        let cell = |row: usize, column: usize| match rows.get(row) {
            Some((_, cells)) => cells[column].clone(),
            None => IBig::from(column == 0) - IBig::from(column == width + 1),
        };
        let (shares, tau) = (height + 1..height + 1 + width, height + 1 + width);
        let mut tableau = Tableau::new(0..=height, shares.start..=tau, cell, limits)?;
        for row in (0..height).filter(|&row| self.constraints[rows[row].0].is_equation) {
            let is_usable =
                |&column: &usize| tableau.label_of(column) as usize != tau && tableau.near(column)[row] != 0.0;
            if let Some(column) = tableau.columns().find(is_usable) {
                limits.spend(tableau.bytes() as u64 / 32)?;
                tableau.pivot(row, column, limits)?;
                tableau.remove_column(column);
            }
        }
        if tableau.minimise(height, limits)? {
            let values = tableau.values(shares.start..tau + 1);
            let mut weights = sizes.iter().map(|&size| vec![IBig::ZERO; size]).collect_vec();
            for (tuple, share) in super::profiles(&sizes).zip(&values) {
                weights.iter_mut().zip(tuple).for_each(|(own, at)| own[at] += share + &values[width]);
            }
            weights.iter_mut().for_each(|own| make_primitive(own));
            return Ok(Strictly::Near(weights));
        }
        // The last row now shows that a positive sum of these is 0.
        let vanishing = tableau.columns().filter(|&column| tableau.near(column)[height] > 0.0);
        let vanishing = vanishing.map(|column| tableau.label_of(column) as usize).collect_vec();
        if vanishing.iter().any(|label| shares.contains(label)) {
            return Ok(Strictly::Empty);
        }
        for (number, _) in vanishing.iter().filter_map(|&label| rows.get(label)) {
            self.constraints[*number].is_equation = true;
        }
        Ok(Strictly::Tightened)
    }
}
