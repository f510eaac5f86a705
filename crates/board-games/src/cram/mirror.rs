//! The mirror strategy: on a board that a half turn leaves as it is, answer each move with its image.

use engine::rules::board::{Cells, DOWN, Grid};

use super::reduced::{Marked, dominoes};

/// Whether the mover loses, if the strategy tells. A domino that is its own image wins, and the rest is mirrored.
#[inline]
pub(super) fn loses<L: Grid>(grid: &L, [cells, marked]: &Marked<L>) -> Option<bool> {
    // Cells are numbered row by row, so a cell and its image have this sum.
    let ends = cells.indexes().next()? + cells.indexes().last()?;
    let is_kept = |set: &L::Cells, ends: usize| set.indexes().all(|index| set.has(ends - index));
    if !is_kept(cells, ends) || ends.is_multiple_of(2) && cells.has(ends / 2) || !is_kept(marked, ends) {
        return None;
    }
    let [across, down] = dominoes(grid, cells);
    // The numbers alone could pair the end of one row with the start of another.
    if !is_kept(&across, ends - 1) {
        return None;
    }
    let row = down.indexes().next().and_then(|top| Some(grid.step(&L::Cells::only(top), DOWN).indexes().next()? - top));
    let is_own_image =
        |firsts: &L::Cells, length: usize| (ends - length).is_multiple_of(2) && firsts.has((ends - length) / 2);
    Some(!is_own_image(&across, 1) && !row.is_some_and(|row| is_own_image(&down, row)))
}
