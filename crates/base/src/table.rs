//! Rows and cells from text: the one reader behind edge lists, payoff tables and lists of codes.

use std::borrow::Cow;

use smallvec::SmallVec;

use crate::error::{Error, Result};
use crate::limits::Limits;

/// The separator that stands for any run of spaces and tabs.
pub const BLANKS: u8 = b' ';
/// How many rows decide the separator.
const SAMPLE: usize = 200;
const COMMENT_MARKS: [&str; 3] = ["#", "%", "//"];

/// The rows of a file that are not empty.
pub struct Table<'a> {
    /// What parts the cells.
    pub separator: u8,
    /// Whether the caller, or a first line such as `sep=;`, said so.
    pub is_stated: bool,
    /// Comments are among them, since what is one depends on what the table holds.
    pub rows: Vec<Row<'a>>,
}

/// A row with a filled cell.
pub struct Row<'a> {
    /// From 1.
    pub line: usize,
    /// Whether an empty row comes before it.
    pub after_gap: bool,
    /// As the file has it, with its quotes.
    pub text: &'a str,
    /// Trimmed, and without the empty ones at the end.
    pub cells: SmallVec<[Box<str>; 2]>,
    /// How many cells it has with those.
    pub written: usize,
}

impl Row<'_> {
    /// Empty past the end of the row.
    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", |cell| cell)
    }

    /// Whether a cell is in double quotes, and so is text whatever it looks like.
    pub fn is_quoted(&self, column: usize) -> bool {
        has_in_quotes(self.text, self.cell(column))
    }

    /// The cells that are not empty.
    pub fn filled(&self) -> impl Iterator<Item = &str> + Clone {
        self.cells.iter().map(|cell| &**cell).filter(|cell| !cell.is_empty())
    }
}

impl<'a> Table<'a> {
    /// Reads text that has its [`plain_lines`]. Unless the separator is stated, it is the one of `signs` that makes
    /// the most rows of data, and the first of equals. Titles have blanks too, so those count only below such rows.
    pub fn read(
        text: &'a str,
        stated: Option<u8>,
        signs: &[u8],
        is_data: impl Fn(&Row, u8) -> bool,
        limits: &Limits,
    ) -> Result<Self> {
        if text.contains('\0') {
            return Err(mistake(1, "this is no text").with_hint("save the file as CSV in UTF-8"));
        }
        let data_lines = |sign| {
            // In `1, 2` the blank is only padding.
            let is_padded = |row: &Row| u8::is_ascii_whitespace(&sign) && row.cell(0).ends_with([',', ';']);
            let is_parted = |row: &Row| row.written > 1 && !is_padded(row) && !is_prose(row.text);
            let sample = rows(text, sign).map_while(Result::ok).filter(is_parted).take(SAMPLE);
            (sign, sample.filter(|row| is_data(row, sign)).map(|row| row.line).collect::<Vec<_>>())
        };
        let stated = stated.or(declared(text));
        let separator = stated.unwrap_or_else(|| {
            let found = signs.iter().rev().filter(|sign| text.as_bytes().contains(sign)).map(|&sign| data_lines(sign));
            let (sign, lines) = found.max_by_key(|(_, lines)| lines.len()).unwrap_or((b',', Vec::new()));
            let below = data_lines(BLANKS).1.iter().filter(|&line| Some(line) > lines.last()).count();
            if below > lines.len() { BLANKS } else { sign }
        });
        let mut table = Self { separator, is_stated: stated.is_some(), rows: Vec::new() };
        for row in rows(text, separator) {
            limits.check()?;
            limits.push(&mut table.rows, row?)?;
        }
        Ok(table)
    }
}

/// The separator that Excel's first line `sep=;` names.
fn declared(text: &str) -> Option<u8> {
    match text.lines().next()?.trim_matches('"').as_bytes() {
        [b's' | b'S', b'e' | b'E', b'p' | b'P', b'=', separator, ..] if separator.is_ascii() => Some(*separator),
        _ => None,
    }
}

fn rows(text: &str, separator: u8) -> impl Iterator<Item = Result<Row<'_>>> {
    let has_tabs = separator == BLANKS && text.contains('\t');
    let bytes = if has_tabs { Cow::Owned(text.replace('\t', " ").into_bytes()) } else { text.as_bytes().into() };
    let mut format = csv::ReaderBuilder::new();
    let mut reader =
        format.has_headers(false).flexible(true).delimiter(separator).from_reader(std::io::Cursor::new(bytes));
    let (mut record, mut after_gap, is_declared) = (csv::StringRecord::new(), false, declared(text).is_some());
    std::iter::from_fn(move || {
        loop {
            // A record's position is that of the empty lines before it.
            let start = reader.position().clone();
            match reader.read_record(&mut record) {
                Ok(true) => {}
                Ok(false) => return None,
                Err(error) => return Some(Err(mistake(start.line() as usize, error.to_string()))),
            }
            let whole = &text[start.byte() as usize..reader.position().byte() as usize];
            let empty_lines = whole.len() - whole.trim_start_matches('\n').len();
            let (line, text) = (start.line() as usize + empty_lines, whole.trim());
            // The csv crate lets a stray quote take in the rows after it.
            if record.iter().rfind(|field| field.contains('\n')).is_some_and(|field| !has_in_quotes(text, field)) {
                return Some(Err(mistake(line, "this quote is never closed")));
            }
            let mut cells = cells(&record, separator);
            let written = cells.len();
            cells.truncate(cells.iter().rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1));
            let is_rule = text.starts_with("```") || text.contains("---") && text.chars().all(|c| "-+|: ".contains(c));
            let is_empty = cells.is_empty() || is_rule || is_declared && line == 1;
            after_gap |= empty_lines > 0 || is_empty;
            if !is_empty {
                return Some(Ok(Row { line, after_gap: std::mem::take(&mut after_gap), text, cells, written }));
            }
        }
    })
}

fn has_in_quotes(text: &str, cell: &str) -> bool {
    text.contains(&format!("\"{}\"", cell.replace('"', "\"\"")))
}

/// Joins again what people and NetworkX leave unquoted: `(3, 2)`, `{'a': 1, 'b': 2}`, and `"3, 2"` after a space.
fn cells(record: &csv::StringRecord, separator: u8) -> SmallVec<[Box<str>; 2]> {
    let trimmed = |cell: &str| -> Box<str> {
        let bare = cell.trim_matches(|letter: char| letter.is_whitespace() || letter == '\u{feff}');
        let unquoted = bare.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).filter(|_| cell.starts_with(' '));
        unquoted.map_or(bare, str::trim).into()
    };
    let opens = |word: &str| word.trim_start_matches(char::is_alphanumeric).starts_with(['(', '[', '{']);
    let (mut cells, mut pieces, mut depth, mut in_quotes) = (SmallVec::new(), Vec::new(), 0usize, false);
    for field in record.iter().filter(|field| separator != BLANKS || !field.is_empty()) {
        if in_quotes || field.starts_with(' ') && field.trim_start().starts_with('"') {
            in_quotes ^= field.matches('"').count() % 2 == 1;
        } else if depth > 0 || field.split(' ').any(opens) {
            depth =
                (depth + field.matches(['(', '[', '{']).count()).saturating_sub(field.matches([')', ']', '}']).count());
        }
        pieces.push(field);
        if depth == 0 && !in_quotes {
            cells.push(trimmed(&pieces.join(char::from(separator).encode_utf8(&mut [0; 4]))));
            pieces.clear();
        }
    }
    cells.extend(pieces.into_iter().map(trimmed));
    cells
}

/// A file's text with no byte order mark, and with `\n` at the end of each line.
pub fn plain_lines(text: &str) -> String {
    text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n") + "\n"
}

/// The sign of a comment that a text begins with. `#1` and `#rust` may be names all the same.
pub fn comment_mark(text: &str) -> Option<&'static str> {
    COMMENT_MARKS.into_iter().find(|mark| text.starts_with(mark))
}

/// Whether a line begins with the sign of a comment that stands apart, as in `# roads` or `##`.
pub fn is_prose(line: &str) -> bool {
    comment_mark(line).is_some_and(|mark| line[mark.len()..].chars().next().is_none_or(|next| " #%/".contains(next)))
}

/// Whether there are several cells, and they count up from `first`, as the numbers of rows or columns do.
pub fn counts_from<'a>(first: u32, cells: impl Iterator<Item = &'a str> + Clone) -> bool {
    cells.clone().nth(1).is_some() && cells.zip(first..).all(|(cell, number)| cell.parse() == Ok(number))
}

/// Whether a cell is what a program writes where it has no value.
pub fn is_missing(cell: &str) -> bool {
    let is_failed_formula = cell.starts_with('#') && cell.ends_with(['!', '?']) && !cell.contains(char::is_lowercase);
    is_failed_formula || ["NA", "N/A", "n/a", "#N/A", "<NA>", "NaN", "nan", "None", "NULL", "null"].contains(&cell)
}

/// Whether a label is that of a row or a column which sums up the others.
pub fn is_summary(label: &str) -> bool {
    const WORDS: &str = "total,totals,grand total,sum,summe,gesamt,mean,average,maximin,minimax,row min,row minimum,\
                         row minima,col max,column max,column maximum,column maxima";
    WORDS.split(',').any(|word| label.trim_end_matches([':', '.']).eq_ignore_ascii_case(word))
}

pub fn mistake(line: usize, message: impl Into<String>) -> Error {
    Error::input(message).on_line(line)
}
