//! Boards as sets of cells: one word for a small grid, two for up to 128 cells or vertices, and beyond that a number of
//! any length.

mod cells;
mod letters;
mod medium_grid;
mod on_graph;
mod small_grid;
mod wide_grid;

use std::hash::Hash;

use dashu_base::BitTest;
use dashu_int::UBig;

pub use cells::Cells;
pub use letters::Letters;
pub use medium_grid::MediumGrid;
pub use on_graph::{OnGraph, Vertices};
pub use small_grid::{SmallGrid, transpose};
pub use wide_grid::WideGrid;

use super::Flow;
use super::drawing::{Cell, Drawing};

/// Rows down and columns to the right, each -1, 0 or 1.
pub type Direction = (i8, i8);

pub const DOWN: Direction = (1, 0);
pub const RIGHT: Direction = (0, 1);
pub const ORTHOGONAL: [Direction; 4] = [(-1, 0), (0, -1), RIGHT, DOWN];
pub const COMPASS: [Direction; 8] = [(-1, -1), (-1, 0), (-1, 1), (0, -1), RIGHT, (1, -1), DOWN, (1, 1)];

/// Which cells touch, which boards are alike, and how a board is written. A board is `N` sets of cells.
pub trait Layout: Clone + Ord + Hash + Send + Sync + 'static {
    type Cells: Cells;

    const IS_GRID: bool = true;

    /// May hold indexes that are on no cell, so it is for cutting down other sets.
    fn neighbours(&self, cells: &Self::Cells) -> Self::Cells;

    /// Visits the connected pieces of a set. On a grid, `diagonal` joins cells at their corners too.
    fn components(&self, cells: &Self::Cells, diagonal: bool, visit: impl FnMut(Self::Cells) -> Flow) -> Flow;

    /// The least of a board's reflections, and with `turns` of its quarter turns. If it is `movable`, its bounding
    /// box is what is reflected, and goes to the top left corner.
    fn least_image<const N: usize>(&self, board: &[Self::Cells; N], movable: bool, turns: bool) -> [Self::Cells; N];

    /// The same cells on [`SmallGrid::filling`] with this stride, if this layout is a corner of that.
    fn in_word(&self, _cells: &Self::Cells, _stride: u32) -> Option<u64> {
        None
    }

    /// See `Hints::patterns`.
    #[inline]
    fn patterns<const N: usize>(&self, _board: &[Self::Cells; N], _visit: impl FnMut(u64)) {}

    /// The index of each cell, row by row.
    fn rows(&self) -> Vec<Vec<usize>>;

    /// The arguments that give a board with these letters.
    fn arguments(&self, letters: &Letters) -> String {
        letters.to_string()
    }

    fn drawing(&self, letters: &Letters) -> Drawing {
        Drawing::Grid(letters.0.iter().map(|row| row.iter().copied().map(Cell::of_letter).collect()).collect())
    }

    fn cell_name(&self, index: usize) -> String;
}

pub trait Grid: Layout {
    /// Each cell moved one step. Like `neighbours`, it may hold indexes that are on no cell.
    fn step(&self, cells: &Self::Cells, direction: Direction) -> Self::Cells;

    /// The cells that touch two of a set or more.
    #[inline(always)]
    fn between(&self, cells: &Self::Cells) -> Self::Cells {
        let [up, left, right, down] = ORTHOGONAL.map(
            #[inline(always)]
            |direction| self.step(cells, direction),
        );
        up.and(&down).or(&left.and(&right)).or(&up.or(&down).and(&left.or(&right)))
    }

    /// How many cells of a set have a neighbour in it both along their row and along their column.
    fn bends(&self, cells: &Self::Cells) -> u32 {
        let beside = |(down, right): Direction| self.step(cells, (down, right)).or(&self.step(cells, (-down, -right)));
        cells.and(&beside(DOWN)).and(&beside(RIGHT)).len()
    }

    /// A set with its rows and columns exchanged, in the top left corner, if that fits on the board.
    fn transposed(&self, cells: &Self::Cells) -> Option<Self::Cells>;
}

/// How far the cells that surround one lie from it: its four neighbours, or in a single row three on each side.
#[inline(always)]
fn surroundings(rows: u32, stride: u32) -> [u32; 3] {
    if rows == 1 { [1, 2, 3] } else { [1, stride, stride] }
}

/// A hash of what each set has near a cell.
#[inline(always)]
fn pattern<const N: usize>(near: [u64; N]) -> u64 {
    near.into_iter().fold(0, |hash, cells| (hash ^ hash >> 29 ^ cells).wrapping_mul(0x9e37_79b9_7f4a_7c15))
}

/// The connected pieces of a set of a few words. `grown` adds to a piece at least the cells of the set that touch it.
#[inline(always)]
fn components_by_flood<C: Cells>(cells: &C, grown: impl Fn(&C) -> C, mut visit: impl FnMut(C) -> Flow) -> Flow {
    let mut rest = cells.clone();
    while !rest.is_empty() {
        let (mut piece, mut before) = (rest.first(), C::default());
        while piece != before && piece != rest {
            let larger = grown(&piece).and(&rest);
            before = std::mem::replace(&mut piece, larger);
        }
        rest = rest.without(&piece);
        visit(piece)?;
    }
    Ok(())
}

/// The connected pieces of a set, cell by cell, given what touches a cell.
fn components_by_cell<I: Iterator<Item = usize>>(
    cells: &UBig,
    touching: impl Fn(usize) -> I,
    visit: &mut dyn FnMut(UBig) -> Flow,
) -> Flow {
    let mut rest = cells.clone();
    while let Some(seed) = rest.trailing_zeros() {
        let before = rest.clone();
        let mut pending = vec![seed];
        rest.clear_bit(seed);
        while let Some(cell) = pending.pop() {
            for next in touching(cell) {
                if rest.bit(next) {
                    rest.clear_bit(next);
                    pending.push(next);
                }
            }
        }
        visit(before ^ &rest)?;
    }
    Ok(())
}

/// `a1` is the top left corner, and `b1` is to its right; after `z` comes `aa`.
pub fn square_name(row: usize, column: usize) -> String {
    let letters = std::iter::successors(Some(column), |&column| (column / 26).checked_sub(1));
    let letters: Vec<char> = letters.map(|column| char::from(b'a' + (column % 26) as u8)).collect();
    format!("{}{}", letters.iter().rev().collect::<String>(), row + 1)
}
