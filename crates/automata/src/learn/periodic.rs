//! Laws that repeat in each heap from some size on.

use base::overlaps::overlaps;
use itertools::Itertools;
use logic::{Formula, Linear, Numeration, Var};
use smallvec::SmallVec;

use super::{Label, Table};
use crate::{Automaton, Decider, Flow, Work};

/// From `start` on, a heap is like the one `period` larger.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fold {
    pub start: usize,
    pub period: usize,
}

impl Fold {
    /// The least heap that is like this one.
    #[inline]
    pub fn class(self, heap: usize) -> usize {
        if heap < self.start + self.period { heap } else { self.start + (heap - self.start) % self.period }
    }
}

/// For each heap, how the table repeats in it, if it has done so through its later half.
pub fn folds(table: &Table, work: &Work) -> Flow<Vec<Option<Fold>>> {
    let fold = |(&size, &stride): (&usize, &usize)| {
        work.spend(table.labels.len() / 4)?;
        // Slices that differ may share a hash. The guess then fails its proof.
        let mut slices = vec![0u64; size];
        for (run, slice) in table.labels.chunks(stride.max(1)).zip((0..size).cycle()) {
            slices[slice] = run.iter().fold(slices[slice], |hash, &label| {
                (hash.rotate_left(5) ^ (label as u64 + 1)).wrapping_mul(0x9e37_79b9_7f4a_7c15)
            });
        }
        let overlaps = overlaps(&slices);
        let period =
            (1..size).rev().max_by_key(|&period| overlaps[period]).filter(|&period| 2 * overlaps[period] >= size);
        Ok(period.map(|period| Fold { start: size - overlaps[period] - period, period }))
    };
    table.sizes.iter().zip(&table.strides).map(fold).collect()
}

#[derive(Clone, Debug)]
pub struct Periodic {
    pub folds: Vec<Fold>,
    /// The classes of the lost positions, ascending.
    pub lost: Vec<Vec<usize>>,
}

impl Periodic {
    pub fn of(table: &Table, folds: &[Option<Fold>]) -> Option<Self> {
        let folds: Vec<_> = folds.iter().copied().collect::<Option<_>>()?;
        let sizes = folds.iter().map(|fold| fold.start + fold.period).collect_vec();
        let lost = table.cells_within(&sizes).filter(|&cell| table.labels[cell] == Label::Lost);
        Some(Self { lost: lost.map(|cell| table.heaps(cell).collect()).collect(), folds })
    }

    pub fn automaton(&self, decider: &Decider) -> Flow<Automaton> {
        let heaps = self.folds.len();
        if decider.numeration != Numeration::BINARY {
            let is_in = |(index, (&class, fold)): (usize, (&usize, &Fold))| match Linear::from(Var::heap(index))
                - class as i64
            {
                more if class < fold.start => Formula::equal(more, 0),
                more => Formula::all([Formula::at_most(0, &more), Formula::multiple(more, &fold.period.into())]),
            };
            let each =
                self.lost.iter().map(|classes| Formula::all(classes.iter().zip(&self.folds).enumerate().map(is_in)));
            return decider.on_heaps(&Formula::any(each), None, heaps);
        }
        // The class of the digits so far gives the class with one more.
        type Classes = SmallVec<[usize; 3]>;
        let step = |classes: &Classes, layer: usize, digit| {
            let mut next = classes.clone();
            next[layer] = self.folds[layer].class(2 * classes[layer] + digit);
            Ok(Some(next))
        };
        let accepts = |classes: &Classes| self.lost.binary_search_by(|lost| lost[..].cmp(classes)).is_ok();
        let tracks = (decider.numeration, (0..heaps).map(Var::heap).collect());
        Automaton::explore(tracks, Classes::from_elem(0, heaps), step, accepts, decider.work)?.minimal(decider.work)
    }
}
