//! The codes that the arguments of a sweep name, directly or in files.

use std::path::Path;

use bouton::table::{BLANKS, Row, Table, is_prose, mistake, plain_lines};
use bouton::{Error, Limits, Result, Sweep};

use crate::files;
use crate::output::note;

const MAX_FILE: usize = 256 << 20;

pub fn read(arguments: &[String]) -> Result<Sweep> {
    let mut patterns = Vec::new();
    for argument in arguments {
        if !names_file(argument) {
            patterns.push(argument.clone());
            continue;
        }
        let (name, hint) = (
            files::name(Path::new(argument)),
            "a sweep takes codes such as 0.137, patterns such as '0.???', and files of them",
        );
        let bytes = files::read(Path::new(argument), MAX_FILE).map_err(|error| error.with_hint(hint))?;
        patterns
            .extend(files::decode(&bytes).and_then(|text| listed(&name, &text)).map_err(|error| error.in_file(&name))?);
    }
    Sweep::new(patterns)
}

/// A code is a code even if a file has its name, and a mistyped code is not blamed on a missing file.
fn names_file(argument: &str) -> bool {
    let in_code = |letter: char| letter.is_ascii_hexdigit() || ".·?[]".contains(letter);
    !begins_like_code(argument) || !argument.chars().all(in_code) && Path::new(argument).exists()
}

fn begins_like_code(word: &str) -> bool {
    word.trim_start().trim_start_matches(['.', '·']).starts_with(|first: char| first.is_ascii_digit() || first == '?')
}

/// The patterns in a file: the column headed `code` if there is one, or else every word below any title.
fn listed(name: &str, text: &str) -> Result<Vec<String>> {
    let text = plain_lines(text);
    let mut table = Table::read(&text, None, b"\t;,", |_, _| true, &Limits::default())?;
    table.rows.retain(|row| !is_prose(row.text));
    let (rows, has_columns) = (&table.rows, table.separator != BLANKS);
    let has_code = |row: &Row| words(row).any(|word| begins_like_code(word) && word.contains(['.', '·']));
    let starts_with_code = |row: &Row| words(row).next().is_some_and(begins_like_code);
    let column_of_codes =
        |row: &Row| row.cells.iter().position(|cell| matches!(&*bare(cell).to_lowercase(), "code" | "codes"));

    let above = rows.iter().take_while(|row| !(starts_with_code(row) && has_code(row)));
    let header = above
        .enumerate()
        .find_map(|(at, row)| Some((at, column_of_codes(row)?)).filter(|_| has_columns && row.written > 1));
    let cells: Vec<_> = match header {
        Some((at, column)) => rows[at + 1..]
            .iter()
            .map(|row| (row.line, bare(row.cell(column))))
            .filter(|(_, cell)| !cell.is_empty())
            .collect(),
        None => {
            let (titles, body) =
                rows.split_at(rows.iter().take_while(|row| !starts_with_code(row) && !has_code(row)).count());
            if let (Some(title), Some(next)) = (titles.iter().rfind(|row| words(row).next().is_some()), body.first()) {
                let (text, width) = (title.text.escape_debug().to_string(), title.filled().count());
                if width > 1
                    && width == next.filled().count()
                    && !next.after_gap
                    && (has_columns || bare(title.cell(0)) == "code")
                {
                    let error =
                        Error::input(format!("`{text:.60}` may be a title, or head columns that are not all codes"));
                    return Err(error
                        .on_line(title.line)
                        .with_hint("put # before a title; in CSV head the codes `code`"));
                } else if column_of_codes(title).is_none() {
                    note(&format!("{name} begins with a title, which is skipped: {text:.60}"));
                }
            }
            body.iter().flat_map(|row| words(row).map(|word| (row.line, word))).collect()
        }
    };
    if cells.is_empty() {
        return Err(mistake(1, "the file has no codes"));
    }
    let hint = "write codes with a point, as in 0.137. If the file has other columns, head that of the codes `code`";
    let checked = |(line, cell): (usize, &str)| {
        Sweep::new([cell]).map(|_| cell.into()).map_err(|error| error.on_line(line).with_hint(hint))
    };
    cells.into_iter().map(checked).collect()
}

/// Those before any comment.
fn words<'a>(row: &Row<'a>) -> impl Iterator<Item = &'a str> {
    let words = bare(row.text).split(|letter: char| letter.is_whitespace() || matches!(letter, ',' | ';'));
    words.map(bare).filter(|word| !word.is_empty())
}

/// Without a comment, quotes, or the apostrophe by which a spreadsheet marks text.
fn bare(cell: &str) -> &str {
    cell.split('#')
        .next()
        .unwrap_or_default()
        .trim_matches(|letter: char| letter.is_whitespace() || matches!(letter, '"' | '\''))
}
