//! Heaps laid out as rows of counters. A counter stays where it is until it is taken, so a broken row shows its gap.

use std::ops::Range;

use engine::position::Position;
use engine::rules::drawing::Drawing;
use itertools::Itertools;

use super::panel::{panels, sizes};
use super::turn::Turn;

/// One way to see a move among heaps.
#[derive(Clone, Debug)]
pub enum Change {
    /// These heaps grew or shrank at their ends: the index of each, and its sizes before and after.
    Resized(Vec<(usize, usize, usize)>),
    /// A run was taken from one heap, perhaps an empty run. The pieces begin at these places in it.
    Cut { heap: usize, taken: Range<usize>, pieces: Vec<usize> },
}

/// The sizes in one panel of a position, if it shows counters.
pub fn sizes_in(position: &Position, panel: usize) -> Option<Vec<usize>> {
    if let Drawing::Heaps(heaps) = panels(position).get(panel)?.drawing.as_ref()? { sizes(heaps) } else { None }
}

/// For each panel, whether some move takes counters from the middle of a row, as in Kayles.
pub(super) fn in_runs(turn: &Turn) -> Vec<bool> {
    let breaks = |panel| {
        let Some(before) = sizes_in(&turn.position, panel) else { return false };
        let mut options = turn.moves.iter().filter_map(|option| sizes_in(&option.to, panel));
        options.any(|after| after.len() > before.len() && after.iter().sum::<usize>() < before.iter().sum())
    };
    (0..panels(&turn.position).len()).map(breaks).collect()
}

/// Every way in which `after` can come from `before`. The move's name may say which of two equal heaps it is in.
pub fn changes(before: &[usize], after: &[usize], name: &str, in_runs: bool) -> Vec<Change> {
    if before.len() == after.len() {
        let resized = (0..before.len()).map(|heap| (heap, before[heap], after[heap]));
        let resized = resized.filter(|(_, from, to)| from != to).collect_vec();
        return match resized[..] {
            [] => Vec::new(),
            [(heap, from, to @ 1..)] if in_runs && to < from => vec![
                Change::Cut { heap, taken: to..from, pieces: vec![0] },
                Change::Cut { heap, taken: 0..from - to, pieces: vec![from - to] },
            ],
            [(heap, from, 0)] if in_runs => vec![Change::Cut { heap, taken: 0..from, pieces: vec![0] }],
            _ => vec![Change::Resized(resized)],
        };
    }
    let Some(count) = (after.len() + 1).checked_sub(before.len()) else { return Vec::new() };
    let is_replaced = |&heap: &usize| before[..heap] == after[..heap] && before[heap + 1..] == after[heap + count..];
    let mut heaps = (0..before.len()).filter(is_replaced).collect_vec();
    if let Some(&named) = heaps.iter().find(|heap| name.contains(&format!("heap {}:", *heap + 1))) {
        heaps = vec![named];
    }
    let cuts = |heap: usize| match after[heap..heap + count] {
        [] if before[heap] > 0 => vec![Change::Cut { heap, taken: 0..before[heap], pieces: Vec::new() }],
        [a, b] if a + b <= before[heap] => {
            let (as_named, mirrored) = (a..before[heap] - b, b..before[heap] - a);
            let mut cuts = vec![Change::Cut { heap, pieces: vec![0, as_named.end], taken: as_named }];
            cuts.extend((a != b).then(|| Change::Cut { heap, pieces: vec![mirrored.end, 0], taken: mirrored }));
            cuts
        }
        _ => Vec::new(),
    };
    heaps.into_iter().flat_map(cuts).collect()
}

/// Where each heap lies.
pub struct Rows {
    /// The row of each heap, and the place of its first counter.
    pub places: Vec<(usize, usize)>,
    /// How many places each row has had.
    pub lengths: Vec<usize>,
    /// The rows and places that the last move changed.
    pub last: Vec<(usize, usize)>,
}

impl Rows {
    /// Each heap in a row of its own.
    pub fn of(sizes: &[usize]) -> Self {
        Self { places: (0..sizes.len()).map(|row| (row, 0)).collect(), lengths: sizes.to_vec(), last: Vec::new() }
    }

    pub fn follow(&mut self, change: Option<&Change>, after: &[usize]) {
        self.last.clear();
        match change {
            Some(Change::Resized(heaps)) => {
                for &(heap, from, to) in heaps {
                    let (row, first) = self.places[heap];
                    if to > from && self.places.iter().filter(|place| place.0 == row).count() > 1 {
                        return *self = Self::of(after);
                    }
                    self.lengths[row] = self.lengths[row].max(first + to);
                    self.last.extend((from.min(to)..from.max(to)).map(|counter| (row, first + counter)));
                }
            }
            Some(Change::Cut { heap, taken, pieces }) if !taken.is_empty() => {
                let (row, first) = self.places[*heap];
                self.places.splice(heap..=heap, pieces.iter().map(|piece| (row, first + piece)));
                self.last.extend(taken.clone().map(|counter| (row, first + counter)));
            }
            // With no gap between them, the pieces need rows of their own.
            _ => *self = Self::of(after),
        }
    }
}
