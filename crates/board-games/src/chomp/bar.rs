//! What is left of a bar of chocolate: a staircase, kept as its corners so that a huge one is small.

use std::iter;

use smallvec::SmallVec;

/// A rectangle with the poisoned square in its top left corner.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Corner {
    pub rows: u32,
    pub columns: u32,
}

engine::packed_by_fields!(Corner: rows, columns);

/// The row and the column of a square, from 0.
pub(super) type Square = (u32, u32);

/// The union of one or more rectangles, each taller and narrower than the one before.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Bar(SmallVec<[Corner; 6]>);

engine::packed_by_fields!(Bar: 0);

impl Bar {
    pub fn rectangle(rows: u32, columns: u32) -> Self {
        Self([Corner { rows, columns }].into_iter().collect())
    }

    /// From row lengths that are positive and never rise.
    pub fn of_rows(lengths: &[u32]) -> Self {
        let corners = (1..).zip(lengths).filter(|&(rows, columns)| lengths.get(rows as usize) != Some(columns));
        Self(corners.map(|(rows, &columns)| Corner { rows, columns }).collect())
    }

    pub fn corners(&self) -> &[Corner] {
        &self.0
    }

    pub fn rows(&self) -> u32 {
        self.0[self.0.len() - 1].rows
    }

    pub fn columns(&self) -> u32 {
        self.0[0].columns
    }

    /// The length of a row, which is 0 below the last.
    pub fn length(&self, row: u32) -> u32 {
        self.0.iter().find(|corner| corner.rows > row).map_or(0, |corner| corner.columns)
    }

    pub fn lengths(&self) -> impl Iterator<Item = u32> {
        let tops = iter::once(0).chain(self.0.iter().map(|corner| corner.rows));
        self.0.iter().zip(tops).flat_map(|(corner, top)| iter::repeat_n(corner.columns, (corner.rows - top) as usize))
    }

    /// The squares that may be bitten, row by row.
    pub fn squares(&self) -> impl Iterator<Item = Square> {
        (0..).zip(self.lengths()).flat_map(|(row, length)| (0..length).map(move |column| (row, column))).skip(1)
    }

    pub fn is_rectangle(&self) -> bool {
        self.0.len() == 1
    }

    pub fn contains(&self, other: &Self) -> bool {
        other.0.iter().all(|corner| self.length(corner.rows - 1) >= corner.columns)
    }

    pub fn transposed(&self) -> Self {
        Self(self.0.iter().rev().map(|corner| Corner { rows: corner.columns, columns: corner.rows }).collect())
    }

    /// What is left when a square goes, with all below it and to its right.
    #[inline]
    pub fn bitten(&self, (row, column): Square) -> Self {
        let first = self.0.iter().take_while(|corner| corner.rows <= row).count();
        let end = self.0.iter().take_while(|corner| corner.columns > column).count();
        let mut left = SmallVec::from_slice(&self.0[..first]);
        if row > left.last().map_or(0, |above: &Corner| above.rows) {
            left.push(Corner { rows: row, ..self.0[first] });
        }
        if column > self.0.get(end).map_or(0, |below| below.columns) {
            left.push(Corner { columns: column, ..self.0[end - 1] });
        }
        left.extend_from_slice(&self.0[end..]);
        Self(left)
    }

    /// The outline from the bottom left to the top right, after a leading 1: a 1 for a step up, a 0 for one across.
    #[inline]
    pub fn outline(&self) -> Option<usize> {
        if self.rows() + self.columns() >= usize::BITS {
            return None;
        }
        let (mut bits, mut columns) = (1usize, 0);
        for (index, corner) in self.0.iter().enumerate().rev() {
            let up = corner.rows - index.checked_sub(1).map_or(0, |above| self.0[above].rows);
            bits = (((bits << (corner.columns - columns)) + 1) << up) - 1;
            columns = corner.columns;
        }
        Some(bits)
    }
}
