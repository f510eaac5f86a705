//! A grid of up to 128 cells in two words, row after row with no gap.

use super::{Cells, Direction, Flow, Grid, Layout, components_by_flood, pattern, square_name, surroundings};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct MediumGrid {
    rows: u32,
    columns: u32,
    first_column: u128,
}

/// A set's bounding box: the index of its top left corner, its height and its width.
type Frame = (u32, u32, u32);

impl MediumGrid {
    pub fn new(rows: usize, columns: usize) -> Option<Self> {
        (1..=128).contains(&(rows * columns)).then(|| Self {
            rows: rows as u32,
            columns: columns as u32,
            first_column: u128::from_indexes((0..128).step_by(columns)),
        })
    }

    #[inline(always)]
    fn top_row(&self, cells: u128) -> u128 {
        cells & u128::MAX >> (128 - self.columns)
    }

    /// The first `height` rows, each moved to the top.
    #[inline(always)]
    fn rows_of(&self, cells: u128, height: u32) -> impl Iterator<Item = u128> {
        (0..height).scan(cells, |rest, _| Some(self.top_row(std::mem::replace(rest, rest.unbounded_shr(self.columns)))))
    }

    /// The set is not empty.
    #[inline(always)]
    fn bounding_box(&self, cells: u128) -> Frame {
        let (top, bottom) = (cells.trailing_zeros() / self.columns, cells.ilog2() / self.columns);
        let height = bottom - top + 1;
        let used = self.rows_of(cells >> (top * self.columns), height).fold(0, |used, row| used | row);
        (top * self.columns + used.trailing_zeros(), height, used.ilog2() - used.trailing_zeros() + 1)
    }

    #[inline(always)]
    fn least_reflection<const N: usize>(&self, board: [u128; N], height: u32, width: u32) -> [u128; N] {
        let upside_down = board
            .map(|cells| self.rows_of(cells, height).fold(0, |all: u128, row| all.unbounded_shl(self.columns) | row));
        let spare = 128 - ((height - 1) * self.columns + width);
        let half_turned = |board: [u128; N]| board.map(|cells| cells.reverse_bits() >> spare);
        board.min(upside_down).min(half_turned(board)).min(half_turned(upside_down))
    }

    /// Of a set in the top left corner, if that fits.
    #[inline]
    fn transpose<const N: usize>(&self, board: [u128; N], height: u32, width: u32) -> Option<[u128; N]> {
        let transpose = |cells| {
            let as_column = |row: u128| u128::from_indexes(row.indexes().map(|column| column * self.columns as usize));
            (0..).zip(self.rows_of(cells, height)).fold(0, |all, (place, row): (u32, _)| all | as_column(row) << place)
        };
        (height <= self.columns && width <= self.rows).then(|| board.map(transpose))
    }
}

impl Layout for MediumGrid {
    type Cells = u128;

    #[inline(always)]
    fn neighbours(&self, cells: &u128) -> u128 {
        self.step(cells, (0, -1)) | self.step(cells, (0, 1)) | self.step(cells, (-1, 0)) | self.step(cells, (1, 0))
    }

    #[inline(always)]
    fn components(&self, cells: &u128, diagonal: bool, visit: impl FnMut(u128) -> Flow) -> Flow {
        let grown = |piece: &u128| {
            let row = piece | self.step(piece, (0, -1)) | self.step(piece, (0, 1));
            let row = if diagonal { row } else { row & cells };
            row | self.step(&row, (-1, 0)) | self.step(&row, (1, 0))
        };
        components_by_flood(cells, grown, visit)
    }

    #[inline(never)]
    fn least_image<const N: usize>(&self, board: &[u128; N], movable: bool, turns: bool) -> [u128; N] {
        let used = Cells::union(board);
        if used == 0 {
            return *board;
        }
        let (corner, height, width) = if movable { self.bounding_box(used) } else { (0, self.rows, self.columns) };
        let board = board.map(|cells| cells >> corner);
        let upright = self.least_reflection(board, height, width);
        let turned = turns.then(|| self.transpose(board, height, width)).flatten();
        turned.map_or(upright, |turned| upright.min(self.least_reflection(turned, width, height)))
    }

    fn patterns<const N: usize>(&self, board: &[u128; N], mut visit: impl FnMut(u64)) {
        let both_ways = |by| 1u128.rotate_left(by) | 1u128.rotate_right(by);
        let near = surroundings(self.rows, self.columns).into_iter().fold(1, |near, by| near | both_ways(by));
        let folded = |cells: u128| (cells as u64).rotate_left(20) ^ ((cells >> 64) as u64).rotate_left(13);
        for cell in Cells::union(board).indexes() {
            visit(pattern(board.map(|cells| folded(cells.rotate_right(cell as u32) & near))));
        }
    }

    fn rows(&self) -> Vec<Vec<usize>> {
        let columns = self.columns as usize;
        (0..self.rows as usize).map(|row| (row * columns..).take(columns).collect()).collect()
    }

    fn cell_name(&self, index: usize) -> String {
        square_name(index / self.columns as usize, index % self.columns as usize)
    }
}

impl Grid for MediumGrid {
    #[inline(always)]
    fn step(&self, cells: &u128, (down, right): Direction) -> u128 {
        let cells = match right {
            1 => cells << 1 & !self.first_column,
            -1 => (cells & !self.first_column) >> 1,
            _ => *cells,
        };
        match down {
            1 => cells.unbounded_shl(self.columns),
            -1 => cells.unbounded_shr(self.columns),
            _ => cells,
        }
    }

    fn transposed(&self, cells: &u128) -> Option<u128> {
        let (corner, height, width) = (*cells != 0).then(|| self.bounding_box(*cells))?;
        self.transpose([cells >> corner], height, width).map(|[cells]| cells)
    }
}
