//! A board as it is typed: a letter for each cell.

use std::fmt;

use base::error::{Error, Result};
use base::words::{join, plural};

/// The most cells on a board.
pub(super) const MAX_CELLS: usize = 1 << 16;

/// Rows of equal length.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Letters(pub Vec<Vec<char>>);

impl Letters {
    /// Reads a board that is to be searched.
    pub fn parse(text: &str, alphabet: &str) -> Result<Self> {
        let Self(rows) = Self::parse_any_size(text, alphabet)?;
        Self::filled(rows.len(), rows.first().map_or(0, Vec::len), |row, column| rows[row][column])
    }

    /// Reads rows that are joined by `|` or stand on lines of their own. Spaces do not count.
    pub fn parse_any_size(text: &str, alphabet: &str) -> Result<Self> {
        Self::parse_as_written(&text.to_ascii_lowercase(), alphabet)
    }

    /// The same, for a game in which a capital letter is another piece.
    pub fn parse_as_written(text: &str, alphabet: &str) -> Result<Self> {
        let lines = text.split(['\n', '\r']).map(str::trim).filter(|line| !line.is_empty());
        let rows = lines.flat_map(|line| line.strip_suffix('|').unwrap_or(line).split('|'));
        let letters = |row: &str| row.chars().filter(|letter| !letter.is_whitespace()).collect();
        let rows: Vec<Vec<char>> = rows.map(letters).collect();
        let columns = rows.first().map_or(0, Vec::len);
        for (number, row) in (1..).zip(&rows) {
            if let Some(letter) = row.iter().find(|&&letter| !alphabet.contains(letter)) {
                return Err(Error::input(format!("{letter:?} in row {number} has no meaning in this game"))
                    .with_hint(format!("its cells are written {}", join(alphabet.chars(), " "))));
            }
            if row.len() != columns {
                return Err(Error::input(format!(
                    "row {number} has {}, and row 1 has {columns}",
                    plural(row.len(), "cell")
                )));
            }
        }
        Ok(Self(rows))
    }

    pub fn filled(rows: usize, columns: usize, letter: impl Fn(usize, usize) -> char) -> Result<Self> {
        if rows.saturating_mul(columns) > MAX_CELLS {
            return Err(Error::input(format!("a board has at most {MAX_CELLS} cells")));
        }
        let rows = if columns == 0 { 0 } else { rows };
        Ok(Self((0..rows).map(|row| (0..columns).map(|column| letter(row, column)).collect()).collect()))
    }

    /// Rows and columns.
    pub fn size(&self) -> (usize, usize) {
        (self.0.len(), self.0.first().map_or(0, Vec::len))
    }
}

impl fmt::Display for Letters {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "\"{}\"", join(self.0.iter().map(String::from_iter), "|"))
    }
}
