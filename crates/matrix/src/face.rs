//! A face of one player's best-response polyhedron.
//!
//! There is a label for each row and then each column. In a player's polyhedron, the variable of an own strategy is its
//! probability, and that of the other's strategy is its regret: how much less it earns than a best response. Two points
//! are an equilibrium exactly when every label's variable is 0 in one or the other.

use std::ops::Range;
use std::sync::Arc;

use base::error::Result;
use base::limits::Limits;
use dashu_int::IBig;
use fixedbitset::FixedBitSet;
use itertools::Itertools;
use smallvec::SmallVec;

use super::tableau::{Label, PerRow, Tableau};
use super::vertices::{self, Point};
use super::{Game, Mix};

/// What is known of a variable on the whole face.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Known {
    Nothing,
    Zero,
    /// It is positive, or the points where it is not are sought elsewhere.
    Positive,
}

#[derive(Clone)]
pub(super) struct Face {
    /// It has no variable that is known to be 0.
    tableau: Arc<Tableau>,
    known: SmallVec<[Known; 64]>,
    /// The labels of the player's own strategies.
    own: Range<usize>,
}

pub(super) struct Vertex {
    pub mix: Mix,
    /// The labels whose variables are positive.
    pub positive: FixedBitSet,
}

impl Face {
    /// The whole polyhedron, seen from the player's first strategy.
    pub fn whole(game: &Game, player: usize, limits: &Limits) -> Result<Self> {
        let ranges = game.labels();
        let (own, other) = (ranges[player].clone(), ranges[1 - player].clone());
        let (payoffs, best) = (&game.payoffs[1 - player], game.best_responses(1 - player, 0)[0]);
        let loss = |reply, strategy| payoffs.whole(best, strategy) - payoffs.whole(reply, strategy);
        // The first strategy has the row that would be the best reply's, whose regret has the last column.
        let cell = |reply: usize, column: usize| match (reply == best, column) {
            (true, 0) => IBig::ONE,
            (true, _) => IBig::from(if column == own.len() { 0 } else { -1 }),
            (false, 0) => loss(reply, 0),
            (false, _) if column == own.len() => IBig::ONE,
            (false, _) => loss(reply, column) - loss(reply, 0),
        };
        let basic = other.clone().map(|label| if label == other.start + best { own.start } else { label });
        let tableau = Tableau::new(basic, own.clone().skip(1).chain([other.start + best]), cell, limits)?;
        let mut face =
            Self { tableau: Arc::new(tableau), known: SmallVec::from_elem(Known::Nothing, ranges[1].end), own };
        face.restrict(&[], limits)?;
        Ok(face)
    }

    pub fn known(&self) -> &[Known] {
        &self.known
    }

    pub fn is_own(&self, label: usize) -> bool {
        self.own.contains(&label)
    }

    pub fn dimension(&self) -> usize {
        self.tableau.columns().len()
    }

    /// Whether its shape gives it no more vertices than branching would cost: a simplex, a segment, or many sides in
    /// few dimensions.
    pub fn is_plain(&self) -> bool {
        let (height, dimension) = (self.tableau.height(), self.dimension());
        height <= 1 || dimension <= 1 || height / dimension / dimension >= 8
    }

    /// Leaves the points where a variable is 0 to another search.
    pub fn require_positive(&mut self, label: usize) {
        self.known[label] = Known::Positive;
    }

    /// For each label that has a row, about how hard it is to make it 0: its value over what the edges take from it.
    pub fn distances(&self) -> impl Iterator<Item = (usize, f64)> {
        let tableau = &*self.tableau;
        let mut squares = PerRow::from_elem(0.0, tableau.height());
        let closeness = tableau.closeness(1e-9);
        for column in tableau.columns() {
            let step = 1.0 / (tableau.steepness(column, &closeness) + 1e-30);
            for (square, &slope) in squares.iter_mut().zip(tableau.near(column)) {
                let fall = if slope < 0.0 { slope * step } else { 0.0 };
                *square += fall * fall;
            }
        }
        let floor = 1e-9 * tableau.near_denominator();
        let rows = tableau.rows().iter().zip(tableau.near(0)).zip(squares);
        rows.map(move |((&label, value), square): (_, f64)| (label as usize, value / (square.sqrt() + floor)))
    }

    /// Shrinks to where these variables are 0, and tells whether anything is left. If not, the face is of no more use.
    pub fn restrict(&mut self, labels: &[usize], limits: &Limits) -> Result<bool> {
        if labels.iter().any(|&label| self.known[label] == Known::Positive) {
            return Ok(false);
        }
        labels.iter().for_each(|&label| self.known[label] = Known::Zero);
        limits.ensure_room::<u8>(self.tableau.bytes())?;
        let (tableau, known) = (Arc::make_mut(&mut self.tableau), &mut self.known[..]);
        loop {
            for column in tableau.columns().rev() {
                if known[tableau.label_of(column) as usize] == Known::Zero {
                    tableau.remove_column(column);
                }
            }
            let Some(row) = tableau.rows().iter().position(|&label| known[label as usize] == Known::Zero) else {
                break;
            };
            let label = tableau.rows()[row];
            if !tableau.minimise(row, limits)? {
                return Ok(false);
            }
            if tableau.rows()[row] == label {
                match tableau.columns().find(|&column| tableau.near(column)[row] != 0.0) {
                    Some(column) => tableau.pivot(row, column, limits)?,
                    None => tableau.keep_rows(&(0..tableau.height()).map(|each| each != row).collect::<PerRow<_>>()),
                }
            }
        }
        if tableau.near(0).contains(&0.0) && !remove_hidden_zeros(tableau, known, limits)? {
            return Ok(false);
        }

        // A row that is positive and cannot fall stays positive. Of those, only the probabilities are needed again.
        let mut kept: PerRow<bool> = tableau.near(0).iter().map(|&constant| constant == 0.0).collect();
        for column in tableau.columns() {
            kept.iter_mut().zip(tableau.near(column)).for_each(|(kept, &slope)| *kept |= slope < 0.0);
        }
        for (kept, &label) in kept.iter_mut().zip(tableau.rows()).filter(|(kept, _)| !**kept) {
            known[label as usize] = Known::Positive;
            *kept = self.own.contains(&(label as usize));
        }
        if kept.contains(&false) {
            tableau.keep_rows(&kept);
        }
        Ok(true)
    }

    /// The vertices at which all is positive that has to be.
    pub fn vertices(&self, limits: &Limits) -> Result<Vec<Vertex>> {
        let points = vertices::all(&self.tableau, &self.own, self.known.len(), limits)?;
        Ok(self.admitted(points))
    }

    /// The same, if it is quickly seen that there are few.
    pub fn few_vertices(&self, limits: &Limits) -> Result<Option<Vec<Vertex>>> {
        let most = 4 * self.known.len();
        Ok(vertices::cut(&self.tableau, &self.own, self.known.len(), most, limits)?.map(|points| self.admitted(points)))
    }

    fn admitted(&self, points: Vec<Point>) -> Vec<Vertex> {
        let mut required = FixedBitSet::with_capacity(self.known.len());
        required.extend(self.known.iter().positions(|&known| known == Known::Positive));
        let rows = self.tableau.rows().iter().copied();
        let mut present = FixedBitSet::with_capacity(self.known.len());
        present
            .extend(rows.chain(self.tableau.columns().map(|at| self.tableau.label_of(at))).map(|label| label as usize));
        let admit = |Point { mut positive, weights }| {
            if required.intersection(&present).any(|label| !positive.contains(label)) {
                return None;
            }
            positive.union_with(&required);
            Some(Vertex { mix: Mix::of_weights(weights).expect("the probabilities add up to 1"), positive })
        };
        points.into_iter().filter_map(admit).collect()
    }
}

/// At a degenerate vertex, takes out the variables that are 0 all over the face, so that no branch is spent on them.
/// Returns false if one of them has to be positive.
///
/// Each row that is 0 is maximised, with Bland's rule and without leaving the vertex, until it is seen to grow or not
/// to. A row that can grow no longer hinders the others, since any amount of its growth can be added.
fn remove_hidden_zeros(tableau: &mut Tableau, known: &mut [Known], limits: &Limits) -> Result<bool> {
    let mut grows: PerRow<bool> = tableau.near(0).iter().map(|&constant| constant > 0.0).collect();
    let mut kept = PerRow::from_elem(true, tableau.height());
    while let Some(row) = (0..tableau.height()).find(|&row| !grows[row] && kept[row]) {
        let label: Label = tableau.rows()[row];
        while !grows[row] && kept[row] {
            limits.check()?;
            let rising = tableau.columns().filter(|&column| tableau.near(column)[row] > 0.0);
            let Some(column) = rising.min_by_key(|&column| tableau.label_of(column)) else {
                let mut vanish =
                    |label: Label| std::mem::replace(&mut known[label as usize], Known::Zero) != Known::Positive;
                for column in tableau.columns().rev() {
                    if tableau.near(column)[row] < 0.0 {
                        if !vanish(tableau.label_of(column)) {
                            return Ok(false);
                        }
                        tableau.remove_column(column);
                    }
                }
                if !vanish(label) {
                    return Ok(false);
                }
                kept[row] = false;
                break;
            };
            let slopes = tableau.near(column);
            let hindering = (0..tableau.height()).filter(|&other| !grows[other] && slopes[other] < 0.0);
            match hindering.min_by_key(|&other| tableau.rows()[other]) {
                Some(other) => tableau.pivot(other, column, limits)?,
                None => grows.iter_mut().zip(slopes).for_each(|(grows, &slope)| *grows |= slope > 0.0),
            }
        }
    }
    if kept.contains(&false) {
        tableau.keep_rows(&kept);
    }
    Ok(true)
}
