//! Games from the text of a file: Gambit's `.nfg`, or CSV.

mod cell;
mod doubts;
mod layout;
mod nfg;
mod number;
mod profiles;
mod spreadsheet;

use base::error::{Error, Result};
use base::limits::Limits;

use super::{AnyGame, Names};

/// What a CSV file of a matrix game may leave open. Each `None` is told from the file, or is an error if it cannot be.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct CsvHints {
    /// Whether `1,5` is one and a half.
    pub decimal_comma: Option<bool>,
    /// Whether the first column names the rows.
    pub row_labels: Option<bool>,
    /// Whether the first row names the columns.
    pub column_labels: Option<bool>,
    /// Whether each row is known to be a profile: every player's strategy, and then every player's payoff.
    pub profiles: bool,
}

/// `name` stands for the file in errors.
pub fn game(name: &str, text: &str, hints: CsvHints, limits: &Limits) -> Result<(AnyGame, Names)> {
    let text = base::table::plain_lines(text);
    let starts_with = |kind: &str| {
        let mut words = text.split_whitespace();
        words.next().is_some_and(|word| word.eq_ignore_ascii_case(kind))
            && words.next().is_some_and(|version| version.bytes().all(|byte| byte.is_ascii_digit()))
    };
    let file = File { name, limits };
    if starts_with("EFG") {
        Err(file.error("this is a game tree (.efg)").with_hint("Gambit converts it to a strategic game (.nfg)"))
    } else if text.contains('\0') {
        Err(file.error("this is no text file").with_hint("save a workbook as CSV, and a Gambit game as .nfg"))
    } else if text.starts_with("%%MatrixMarket") {
        Err(file.error("this is Matrix Market").with_hint("save the matrix as CSV"))
    } else if text.trim().is_empty() {
        Err(file.error("there is no game in it"))
    } else if starts_with("NFG") || name.to_lowercase().ends_with(".nfg") {
        nfg::read(text.trim_end(), file)
    } else {
        spreadsheet::read(&text, hints, file)
    }
}

#[derive(Clone, Copy)]
struct File<'a> {
    name: &'a str,
    limits: &'a Limits,
}

impl File<'_> {
    fn error(self, message: impl std::fmt::Display) -> Error {
        Error::input(format!("{}: {message}", self.name))
    }

    /// `line` and `column` count from 1.
    fn error_at(self, line: usize, column: usize, message: impl std::fmt::Display) -> Error {
        Error::input(format!("{}, line {line}, column {column}: {message}", self.name))
    }
}

/// A piece of the file, for a message.
fn quoted(text: &str) -> String {
    format!("`{}`", base::shorten::shortened(&text, 40).replace(char::is_control, " "))
}
