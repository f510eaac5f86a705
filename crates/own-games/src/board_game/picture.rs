//! A rule of a board game: two pictures of one shape, before and after a move.

use std::fmt;

use base::error::{Error, Result};
use base::shorten::shortened;
use base::words::join;
use engine::rules::board::Letters;
use itertools::Itertools;

/// Matches any cell, and leaves it as it is.
pub(super) const ANY: char = '?';
pub(super) const ALPHABET: &str = ".#?abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
const MOST_CELLS: usize = 4096;

/// For each cell, row by row, its letter before and after.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Rule(Vec<Vec<[char; 2]>>);

/// A cell of a rule that is not `?`.
#[derive(Clone, Copy)]
pub(super) struct Square {
    pub row: usize,
    pub column: usize,
    pub before: char,
    pub after: char,
}

impl Rule {
    pub fn parse(text: &str) -> Result<Self> {
        let wrong = |cause: &str| Error::input(format!("in the rule {:?}, {cause}", shortened(&text, 80)));
        let example = "a rule is two pictures, such as \"xo -> .x\" or \"..|.? -> ##|#?\"";
        let Some((before, after)) = text.split("->").collect_tuple() else {
            return Err(wrong("there has to be one `->`").with_hint(example));
        };
        let read = |picture| {
            let hint = "a cell is `.`, `#`, `?` or a letter, and `|` ends a row";
            Letters::parse_as_written(picture, ALPHABET).map_err(|error| wrong(&error.to_string()).with_hint(hint))
        };
        let (before, after) = (read(before)?, read(after)?);
        let ((rows, columns), (new_rows, new_columns)) = (before.size(), after.size());
        if (rows, columns) != (new_rows, new_columns) {
            return Err(wrong(&format!(
                "the pictures differ in shape: {rows} × {columns} and {new_rows} × {new_columns}"
            )));
        }
        if rows * columns > MOST_CELLS {
            return Err(wrong(&format!("a picture has more than {MOST_CELLS} cells")));
        }
        let row = |(before, after): (&Vec<char>, &Vec<char>)| before.iter().zip(after).map(|(&a, &b)| [a, b]).collect();
        let rule = Self(before.0.iter().zip(&after.0).map(row).collect());
        if rule.0.iter().flatten().any(|&[before, after]| (before == ANY) != (after == ANY)) {
            return Err(wrong("a `?` changes").with_hint("a cell that is `?` is so in both pictures"));
        }
        if rule.squares().next().is_none() {
            return Err(wrong("no cell has to match").with_hint(example));
        }
        Ok(rule)
    }

    /// Rows and columns.
    pub fn size(&self) -> (usize, usize) {
        (self.0.len(), self.0[0].len())
    }

    pub fn squares(&self) -> impl Iterator<Item = Square> + Clone {
        let cells = (0..)
            .zip(&self.0)
            .flat_map(|(row, cells)| (0..).zip(cells).map(move |(column, cell)| (row, column, *cell)));
        cells
            .map(|(row, column, [before, after])| Square { row, column, before, after })
            .filter(|square| square.before != ANY)
    }

    /// Whether a whole side is `?`. Such a rule feels the edge of the board, so a part may not be moved about.
    pub fn has_margin(&self) -> bool {
        let (rows, columns) = self.size();
        let reaches = |is_at: &dyn Fn(Square) -> bool| self.squares().any(is_at);
        let reaches_both =
            |place: fn(Square) -> usize, len| reaches(&|at| place(at) == 0) && reaches(&|at| place(at) + 1 == len);
        !(reaches_both(|at| at.row, rows) && reaches_both(|at| at.column, columns))
    }

    pub fn upside_down(&self) -> Self {
        Self(self.0.iter().rev().cloned().collect())
    }

    pub fn mirrored(&self) -> Self {
        Self(self.0.iter().map(|row| row.iter().rev().copied().collect()).collect())
    }

    pub fn transposed(&self) -> Self {
        Self((0..self.size().1).map(|column| self.0.iter().map(|row| row[column]).collect()).collect())
    }

    pub fn with_exchanged(&self, [a, b]: [char; 2]) -> Self {
        let other = |letter| {
            if letter == a {
                b
            } else if letter == b {
                a
            } else {
                letter
            }
        };
        Self(self.0.iter().map(|row| row.iter().map(|cell| cell.map(other)).collect()).collect())
    }

    /// Its different turns and reflections, itself first.
    pub fn orientations(&self) -> Vec<Self> {
        let reflections =
            |rule: Self| [rule.clone(), rule.mirrored(), rule.upside_down(), rule.mirrored().upside_down()];
        [self.clone(), self.transposed()].into_iter().flat_map(reflections).unique().collect()
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let picture =
            |side: usize| join(self.0.iter().map(|row| String::from_iter(row.iter().map(|cell| cell[side]))), "|");
        write!(f, "{} -> {}", picture(0), picture(1))
    }
}
