//! The set of all lost sums of some parts, and the quotient that it defines.
//!
//! The lost sums with k copies of the last part follow from those with k − 1 by a game on the earlier parts alone,
//! in which some positions are won from outside: by a move in a later part. When a slice recurs, all that follow
//! do. If the quotient is infinite, somewhere none recurs, and only the budget ends the work.

use foldhash::fast::FixedState;
use indexmap::IndexSet;
use smallvec::smallvec;

use super::diagram::{Diagram, EMPTY, POINT, Set, Slices};
use super::monoid::{Element, Monoid};
use crate::rules::Flow;
use crate::solve::misere::effort::{Effort, deeper};
use crate::solve::misere::followers::{Map, Sum};

#[derive(Default)]
pub(super) struct Construction {
    diagram: Diagram,
    lost: Map<(u32, Set), Set>,
    winning_with_top: Map<Set, Set>,
}

/// The options of each part, as sums of earlier parts. The part at index i has level i + 1.
type Parts<'a> = &'a [Vec<Sum>];

impl Construction {
    /// The quotient of the sums of `parts`, and the element of each. Later calls must have more of the same parts.
    pub fn quotient(&mut self, parts: Parts, effort: &Effort) -> Flow<(Monoid, Vec<Element>)> {
        let levels = 1..=parts.len() as u32;
        // Misère play is normal play in which the empty position counts as won.
        let mut origin = POINT;
        for level in levels.clone() {
            origin = self.diagram.set(level, smallvec![origin, EMPTY], 1, effort)?;
        }
        // Two positions are alike exactly when the same additions make them lost.
        let mut classes = IndexSet::<Set, FixedState>::default();
        classes.insert(self.lost(parts, origin, effort)?);
        let mut steps = Vec::new();
        let mut next = 0;
        while let Some(&class) = classes.get_index(next) {
            for level in levels.clone() {
                let (product, _) = classes.insert_full(self.diagram.shift(class, level, effort)?);
                effort.limits.push(&mut steps, product as Element)?;
            }
            next += 1;
        }
        let losing = classes.iter().map(|&class| self.diagram.holds_origin(class)).collect();
        Ok((Monoid::generated(&steps, losing, effort)?, steps[..parts.len()].to_vec()))
    }

    /// The lost sums of `parts`, given that those in `won` are won from outside.
    fn lost(&mut self, parts: Parts, won: Set, effort: &Effort) -> Flow<Set> {
        let Some((top, earlier)) = parts.split_last() else { return Ok(if won == EMPTY { POINT } else { EMPTY }) };
        let level = parts.len() as u32;
        if let Some(&known) = self.lost.get(&(level, won)) {
            return Ok(known);
        }
        let (start, period) = self.diagram.shape(won);
        let mut slices = Slices::new();
        let mut won_by_top = EMPTY;
        let repeat_from = loop {
            let copies = slices.len();
            effort.spend(1 + copies / 16)?;
            let won_here = self.diagram.union(self.diagram.slice(won, copies), won_by_top, effort)?;
            let slice = deeper(|| self.lost(earlier, won_here, effort))?;
            // The next slice depends only on this one and on the place in the cycle of `won`.
            let mut same_place = (start.saturating_sub(1)..copies).rev().skip(period - 1).step_by(period);
            if let Some(before) = same_place.find(|&before| slices[before] == slice) {
                break before;
            }
            slices.push(slice);
            won_by_top = self.winning_with(top, slice, effort)?;
        };
        let lost = self.diagram.set(level, slices, repeat_from, effort)?;
        effort.before_insert::<[Set; 3]>(self.lost.len(), self.lost.capacity())?;
        self.lost.insert((level, won), lost);
        Ok(lost)
    }

    /// The positions beside which one of the options leaves a position in `lost`.
    fn winning_with(&mut self, options: &[Sum], lost: Set, effort: &Effort) -> Flow<Set> {
        if let Some(&known) = self.winning_with_top.get(&lost) {
            return Ok(known);
        }
        let mut winning = EMPTY;
        for option in options {
            let beside = option.iter().try_fold(lost, |set, &part| self.diagram.shift(set, part + 1, effort))?;
            winning = self.diagram.union(winning, beside, effort)?;
        }
        // A set belongs to one level, so it decides the options too; but for the empty set, where they do not matter.
        effort.before_insert::<[Set; 2]>(self.winning_with_top.len(), self.winning_with_top.capacity())?;
        self.winning_with_top.insert(lost, winning);
        Ok(winning)
    }
}
