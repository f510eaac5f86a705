//! A grid of any size, with its cells numbered row by row.

use std::sync::Arc;

use dashu_int::UBig;
use itertools::Itertools;

use super::{COMPASS, Cells, Direction, Flow, Grid, Layout, ORTHOGONAL, components_by_cell, square_name};

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct WideGrid {
    rows: usize,
    columns: usize,
    first_column: Arc<UBig>,
}

/// A rectangle of cells: its top row and left column, and its height and width.
type Frame = [usize; 4];

impl WideGrid {
    pub fn new(rows: usize, columns: usize) -> Self {
        Self { rows, columns, first_column: Arc::new(UBig::from_indexes((0..=rows).map(|row| row * columns))) }
    }

    fn squares(&self, cells: &UBig) -> Vec<(usize, usize)> {
        cells.indexes().map(|index| (index / self.columns, index % self.columns)).collect()
    }

    /// The squares of `frame` in the top left corner, after any of a flip of the rows, of the columns, and a transposition.
    fn image(
        &self,
        squares: &[(usize, usize)],
        [top, left, height, width]: Frame,
        [flip_rows, flip_columns, transpose]: [bool; 3],
    ) -> UBig {
        UBig::from_indexes(squares.iter().map(|&(row, column)| {
            let row = if flip_rows { top + height - 1 - row } else { row - top };
            let column = if flip_columns { left + width - 1 - column } else { column - left };
            if transpose { column * self.columns + row } else { row * self.columns + column }
        }))
    }

    // It is apart from `components` so that it is compiled once.
    fn pieces(&self, cells: &UBig, diagonal: bool, visit: &mut dyn FnMut(UBig) -> Flow) -> Flow {
        let directions: &[Direction] = if diagonal { &COMPASS } else { &ORTHOGONAL };
        let touching = |index: usize| {
            let (row, column) = (index / self.columns, index % self.columns);
            directions.iter().filter_map(move |&(down, right)| {
                let column = column.checked_add_signed(right.into()).filter(|&column| column < self.columns)?;
                Some(row.checked_add_signed(down.into())? * self.columns + column)
            })
        };
        components_by_cell(cells, touching, visit)
    }

    fn fits_transposed(&self, [_, _, height, width]: Frame) -> bool {
        height <= self.columns && width <= self.rows
    }
}

fn bounding_box<'a>(squares: impl Iterator<Item = &'a (usize, usize)> + Clone) -> Option<Frame> {
    let (top, bottom) = squares.clone().map(|square| square.0).minmax().into_option()?;
    let (left, right) = squares.map(|square| square.1).minmax().into_option()?;
    Some([top, left, bottom - top + 1, right - left + 1])
}

impl Layout for WideGrid {
    type Cells = UBig;

    fn neighbours(&self, cells: &UBig) -> UBig {
        Cells::union(&ORTHOGONAL.map(|direction| self.step(cells, direction)))
    }

    fn components(&self, cells: &UBig, diagonal: bool, mut visit: impl FnMut(UBig) -> Flow) -> Flow {
        self.pieces(cells, diagonal, &mut visit)
    }

    fn least_image<const N: usize>(&self, board: &[UBig; N], movable: bool, turns: bool) -> [UBig; N] {
        let squares = board.each_ref().map(|cells| self.squares(cells));
        let frame =
            bounding_box(squares.iter().flatten()).filter(|_| movable).unwrap_or([0, 0, self.rows, self.columns]);
        let either = |useful: bool| [false, true].into_iter().take(1 + usize::from(useful));
        let symmetries = itertools::iproduct!(
            either(frame[2] > 1),
            either(frame[3] > 1),
            either(turns && self.fits_transposed(frame))
        );
        let images =
            symmetries.map(|symmetry| squares.each_ref().map(|squares| self.image(squares, frame, symmetry.into())));
        images.min().expect("a board is an image of itself")
    }

    fn rows(&self) -> Vec<Vec<usize>> {
        (0..self.rows).map(|row| (row * self.columns..).take(self.columns).collect()).collect()
    }

    fn cell_name(&self, index: usize) -> String {
        square_name(index / self.columns, index % self.columns)
    }
}

impl Grid for WideGrid {
    fn step(&self, cells: &UBig, (down, right): Direction) -> UBig {
        let cells = match right {
            1 => (cells << 1).without(&self.first_column),
            -1 => cells.without(&self.first_column) >> 1,
            _ => cells.clone(),
        };
        match down {
            1 => cells << self.columns,
            -1 => cells >> self.columns,
            _ => cells,
        }
    }

    fn transposed(&self, cells: &UBig) -> Option<UBig> {
        let squares = self.squares(cells);
        let frame = bounding_box(squares.iter()).filter(|&frame| self.fits_transposed(frame))?;
        Some(self.image(&squares, frame, [false, false, true]))
    }
}
