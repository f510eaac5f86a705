//! A grid in one word. A row takes a power of two of its bits, so that reflections are a few swaps.

use super::{Cells, Direction, Flow, Grid, Layout, components_by_flood, pattern, square_name, surroundings};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct SmallGrid {
    rows: u32,
    columns: u32,
    /// The bits in a row are 2 to this power.
    row_bits: u32,
    first_column: u64,
}

/// The stride at which a grid can be transposed.
const SQUARE: u32 = 3;

impl SmallGrid {
    pub const EMPTY: Self = Self { rows: 0, columns: 0, row_bits: SQUARE, first_column: 0 };

    /// The grid that has all the cells of a word, with this power of two in a row.
    pub const fn filling(stride: u32) -> Self {
        Self {
            rows: 64 / stride,
            columns: stride,
            row_bits: stride.ilog2(),
            first_column: u64::MAX / ((1 << stride) - 1),
        }
    }

    pub fn new(rows: usize, columns: usize) -> Option<Self> {
        let stride = if rows.max(columns) <= 8 { 8 } else { columns.next_power_of_two() };
        (rows * stride <= 64).then(|| Self {
            rows: rows as u32,
            columns: columns as u32,
            row_bits: stride.ilog2(),
            first_column: (0..64).step_by(stride).map(|index| 1 << index).sum(),
        })
    }

    #[inline(always)]
    fn stride(&self) -> u32 {
        1 << self.row_bits
    }

    #[inline(always)]
    fn sideways(&self, cells: u64) -> u64 {
        self.step(&cells, (0, -1)) | self.step(&cells, (0, 1))
    }

    #[inline(always)]
    fn up_and_down(&self, cells: u64) -> u64 {
        self.step(&cells, (-1, 0)) | self.step(&cells, (1, 0))
    }

    /// The rows of the whole word in the opposite order.
    #[inline(always)]
    fn upside_down(&self, cells: u64) -> u64 {
        const LOWER_HALVES: [u64; 6] =
            [u64::MAX / 3, u64::MAX / 5, u64::MAX / 17, u64::MAX / 257, u64::MAX / 65_537, u32::MAX as u64];
        if self.row_bits == SQUARE {
            return cells.swap_bytes();
        }
        (self.row_bits..6).fold(cells, |cells, level| {
            let (mask, width) = (LOWER_HALVES[level as usize], 1 << level);
            (cells & mask) << width | cells >> width & mask
        })
    }

    /// The index of the top left corner of a set's bounding box, and its height and width. The set is not empty.
    #[inline(always)]
    fn bounding_box(&self, cells: u64) -> (u32, u32, u32) {
        let folded = (3..6)
            .rev()
            .fold(cells, |folded, level| if level >= self.row_bits { folded | folded >> (1 << level) } else { folded });
        let folded = (self.row_bits..3).fold(folded, |folded, level| folded | folded >> (1 << level));
        let columns = folded & u64::MAX >> (64 - self.stride());
        let (top, bottom) = (cells.trailing_zeros() >> self.row_bits, cells.ilog2() >> self.row_bits);
        (
            top << self.row_bits | columns.trailing_zeros(),
            bottom - top + 1,
            columns.ilog2() - columns.trailing_zeros() + 1,
        )
    }

    #[inline(always)]
    fn least_reflection<const N: usize>(&self, board: [u64; N], height: u32, width: u32) -> [u64; N] {
        let (spare_rows, spare_columns) = (64 - (height << self.row_bits), self.stride() - width);
        let turned = board.map(u64::reverse_bits);
        let images = [
            board.map(|cells| self.upside_down(cells) >> spare_rows),
            turned.map(|cells| cells >> spare_rows >> spare_columns),
            turned.map(|cells| self.upside_down(cells) >> spare_columns),
        ];
        images.into_iter().fold(board, least)
    }

    #[inline(always)]
    fn fits_transposed(&self, height: u32, width: u32) -> bool {
        self.row_bits == SQUARE && height <= self.columns && width <= self.rows
    }
}

#[inline(always)]
fn least<const N: usize>(a: [u64; N], b: [u64; N]) -> [u64; N] {
    let b_is_less = a.iter().zip(&b).rev().fold(false, |by_later, (a, b)| (b < a) | (b == a) & by_later);
    std::hint::select_unpredictable(b_is_less, b, a)
}

/// Transposes eight rows of eight, by exchanging the corners of blocks of 2, 4 and 8.
#[inline(always)]
pub fn transpose(cells: u64) -> u64 {
    [(7, 0x00aa_00aa_00aa_00aa), (14, 0x0000_cccc_0000_cccc), (28, 0x0000_0000_f0f0_f0f0)].into_iter().fold(
        cells,
        |cells, (gap, corners)| {
            let unlike = (cells ^ cells >> gap) & corners;
            cells ^ unlike ^ unlike << gap
        },
    )
}

impl Layout for SmallGrid {
    type Cells = u64;

    #[inline(always)]
    fn neighbours(&self, cells: &u64) -> u64 {
        self.sideways(*cells) | self.up_and_down(*cells)
    }

    #[inline(always)]
    fn components(&self, cells: &u64, diagonal: bool, visit: impl FnMut(u64) -> Flow) -> Flow {
        let onward = cells & !(self.first_column << (self.stride() - 1));
        let grown = |&piece: &u64| {
            // A carry runs along a row in one step.
            let piece = piece | ((onward + (piece & onward)) ^ onward) & cells;
            let row = piece | self.sideways(piece);
            let row = if diagonal { row } else { row & cells };
            row | self.up_and_down(row)
        };
        components_by_flood(cells, grown, visit)
    }

    #[inline(always)]
    fn least_image<const N: usize>(&self, board: &[u64; N], movable: bool, turns: bool) -> [u64; N] {
        let used = board.iter().fold(0, |used, cells| used | cells);
        if used == 0 {
            return *board;
        }
        let (corner, height, width) = if movable { self.bounding_box(used) } else { (0, self.rows, self.columns) };
        let board = board.map(|cells| cells >> corner);
        let upright = self.least_reflection(board, height, width);
        if turns && self.fits_transposed(height, width) {
            return least(upright, self.least_reflection(board.map(transpose), width, height));
        }
        upright
    }

    #[inline]
    fn patterns<const N: usize>(&self, board: &[u64; N], mut visit: impl FnMut(u64)) {
        let both_ways = |by| 1u64.rotate_left(by) | 1u64.rotate_right(by);
        let near = surroundings(self.rows, self.stride()).into_iter().fold(1, |near, by| near | both_ways(by));
        for cell in Cells::union(board).indexes() {
            visit(pattern(board.map(|cells| (cells.rotate_right(cell as u32) & near).rotate_left(20))));
        }
    }

    #[inline(always)]
    fn in_word(&self, cells: &u64, stride: u32) -> Option<u64> {
        (self.stride() == stride).then_some(*cells)
    }

    fn rows(&self) -> Vec<Vec<usize>> {
        (0..self.rows)
            .map(|row| (0..self.columns).map(|column| (row << self.row_bits | column) as usize).collect())
            .collect()
    }

    fn cell_name(&self, index: usize) -> String {
        square_name(index >> self.row_bits, index % self.stride() as usize)
    }
}

impl Grid for SmallGrid {
    #[inline(always)]
    fn step(&self, cells: &u64, (down, right): Direction) -> u64 {
        let cells = match right {
            1 => cells << 1 & !self.first_column,
            -1 => (cells & !self.first_column) >> 1,
            _ => *cells,
        };
        match down {
            1 => cells.unbounded_shl(self.stride()),
            -1 => cells.unbounded_shr(self.stride()),
            _ => cells,
        }
    }

    #[inline]
    fn transposed(&self, cells: &u64) -> Option<u64> {
        let (corner, height, width) = (*cells != 0).then(|| self.bounding_box(*cells))?;
        self.fits_transposed(height, width).then(|| transpose(cells >> corner))
    }
}
