//! Boards as sets of cells: one word for a small grid, and a number of any length for any other grid or a graph.

mod letters;
mod on_graph;
mod small_grid;
mod wide_grid;

use std::hash::Hash;

use dashu_base::BitTest;
use dashu_int::UBig;

pub use letters::Letters;
pub use on_graph::OnGraph;
pub use small_grid::{SmallGrid, transpose};
pub use wide_grid::WideGrid;

use super::Flow;
use super::drawing::{Cell, Drawing};

/// A set of cells, by their indexes.
pub trait Cells: Clone + Default + Ord + Hash + Send + Sync + 'static {
    fn only(index: usize) -> Self;
    fn from_indexes(indexes: impl Iterator<Item = usize>) -> Self;
    fn is_empty(&self) -> bool;
    fn len(&self) -> u32;
    fn has(&self, index: usize) -> bool;
    fn and(&self, other: &Self) -> Self;
    fn or(&self, other: &Self) -> Self;
    fn without(&self, other: &Self) -> Self;
    fn indexes(&self) -> impl Iterator<Item = usize>;

    #[inline]
    fn meets(&self, other: &Self) -> bool {
        !self.and(other).is_empty()
    }

    #[inline]
    fn union(sets: &[Self]) -> Self {
        sets.iter().fold(Self::default(), |all, set| all.or(set))
    }
}

impl Cells for u64 {
    #[inline]
    fn only(index: usize) -> Self {
        1 << index
    }

    fn from_indexes(indexes: impl Iterator<Item = usize>) -> Self {
        indexes.fold(0, |set, index| set | 1 << index)
    }

    #[inline]
    fn is_empty(&self) -> bool {
        *self == 0
    }

    #[inline]
    fn len(&self) -> u32 {
        self.count_ones()
    }

    #[inline]
    fn has(&self, index: usize) -> bool {
        self >> index & 1 == 1
    }

    #[inline]
    fn and(&self, other: &Self) -> Self {
        self & other
    }

    #[inline]
    fn or(&self, other: &Self) -> Self {
        self | other
    }

    #[inline]
    fn without(&self, other: &Self) -> Self {
        self & !other
    }

    #[inline]
    fn indexes(&self) -> impl Iterator<Item = usize> {
        let mut rest = *self;
        std::iter::from_fn(move || {
            let lowest = (rest != 0).then(|| rest.trailing_zeros() as usize);
            rest &= rest.wrapping_sub(1);
            lowest
        })
    }
}

impl Cells for UBig {
    fn only(index: usize) -> Self {
        Self::ONE << index
    }

    fn from_indexes(indexes: impl Iterator<Item = usize>) -> Self {
        let mut set = Self::ZERO;
        indexes.for_each(|index| set.set_bit(index));
        set
    }

    fn is_empty(&self) -> bool {
        self.is_zero()
    }

    fn len(&self) -> u32 {
        self.count_ones() as u32
    }

    fn has(&self, index: usize) -> bool {
        self.bit(index)
    }

    fn and(&self, other: &Self) -> Self {
        self & other
    }

    fn or(&self, other: &Self) -> Self {
        self | other
    }

    fn without(&self, other: &Self) -> Self {
        self ^ (self & other)
    }

    fn indexes(&self) -> impl Iterator<Item = usize> {
        (self.trailing_zeros().unwrap_or(0)..self.bit_len()).filter(|&index| self.bit(index))
    }
}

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

    /// The same cells on [`SmallGrid::EIGHT_BY_EIGHT`], if this layout is a corner of it.
    fn in_eight_by_eight(&self, _cells: &Self::Cells) -> Option<u64> {
        None
    }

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

    /// A set with its rows and columns exchanged, in the top left corner, if that fits on the board.
    fn transposed(&self, cells: &Self::Cells) -> Option<Self::Cells>;
}

/// The connected pieces of a set, cell by cell, given what touches a cell.
fn components_by_cell<I: Iterator<Item = usize>>(
    cells: &UBig,
    touching: impl Fn(usize) -> I,
    mut visit: impl FnMut(UBig) -> Flow,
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
