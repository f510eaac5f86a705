//! The codes that the arguments of a sweep name, directly or in files.

use std::path::Path;

use bouton::{Error, Result, Sweep};

use crate::files;
use crate::output::note;

const MAX_FILE: usize = 256 << 20;
const DELIMITERS: [char; 3] = ['\t', ';', ','];

pub fn read(arguments: &[String]) -> Result<Sweep> {
    let mut patterns = Vec::new();
    for argument in arguments {
        if !names_file(argument) {
            patterns.push(argument.clone());
            continue;
        }
        let text = files::read_text(Path::new(argument), MAX_FILE).map_err(|error| {
            error.with_hint("a sweep takes codes such as 0.137, patterns such as '0.???', and files of them")
        })?;
        patterns.extend(listed(&files::name(Path::new(argument)), &text)?);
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
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    let lines: Vec<_> = text.lines().map(|line| line.split('#').next().unwrap_or_default()).collect();
    let has_code = |line: &&str| words(line).any(|word| begins_like_code(word) && word.contains(['.', '·']));
    let is_header = |line: &&str| line.split(DELIMITERS).any(is_code_heading);
    let starts_with_code = |line: &&str| words(line).next().is_some_and(begins_like_code);

    let first_code = lines.iter().position(|line| starts_with_code(line) && has_code(line)).unwrap_or(lines.len());
    let cells = match lines[..first_code].iter().position(is_header) {
        Some(header) => column(&text, header),
        None => {
            let title = lines.iter().take_while(|line| !starts_with_code(line) && !has_code(line)).count();
            if let Some(line) = lines[..title].iter().find(|line| words(line).next().is_some()) {
                note(&format!(
                    "{name} begins with a title, which is skipped: {:.60}",
                    line.trim().escape_debug().to_string()
                ));
            }
            let numbered = (1..).zip(&lines).skip(title);
            numbered.flat_map(|(number, line)| words(line).map(move |word| (number, word.into()))).collect()
        }
    };
    if cells.is_empty() {
        return Err(Error::input(format!("{name} has no codes")));
    }
    let checked = |(number, cell): (usize, String)| match Sweep::new([&cell]) {
        Ok(_) => Ok(cell),
        Err(error) => Err(Error::input(format!("{name}, line {number}: {error}")).with_hint(
            "write codes with a point, as in 0.137. If the file has other columns, head that of the codes `code`",
        )),
    };
    cells.into_iter().map(checked).collect()
}

fn words(line: &str) -> impl Iterator<Item = &str> {
    line.split(|letter: char| letter.is_whitespace() || DELIMITERS.contains(&letter))
        .map(bare)
        .filter(|word| !word.is_empty())
}

/// Without quotes, or the apostrophe by which a spreadsheet marks text.
fn bare(cell: &str) -> &str {
    cell.trim_matches(|letter: char| letter.is_whitespace() || matches!(letter, '"' | '\''))
}

fn is_code_heading(cell: &str) -> bool {
    ["code", "codes"].iter().any(|heading| bare(cell).eq_ignore_ascii_case(heading))
}

/// The filled cells under the heading, with their line numbers. `header` lines come before that of the heading.
fn column(text: &str, header: usize) -> Vec<(usize, String)> {
    let table = &text[text.split_inclusive('\n').take(header).map(str::len).sum()..];
    let headings = table.lines().next().unwrap_or_default();
    let delimiter = DELIMITERS.into_iter().find(|&delimiter| headings.contains(delimiter)).unwrap_or('\t');
    let mut format = csv::ReaderBuilder::new();
    format.delimiter(delimiter as u8).has_headers(false).flexible(true);
    // Text in memory, with rows of any length, cannot fail to be read.
    let mut records = format.from_reader(table.as_bytes()).into_records().map_while(Result::ok);
    let uncommented = |cell: &str| bare(cell.split('#').next().unwrap_or_default()).to_string();
    let place =
        records.next().and_then(|headings| headings.iter().position(|cell| is_code_heading(&uncommented(cell))));
    let cell = |record: csv::StringRecord| {
        let start = usize::try_from(record.position()?.byte()).ok()?;
        // A record's position is before the empty lines that lead up to it.
        let empty_lines = table[start..].bytes().take_while(|&byte| byte == b'\n').count();
        let number = header + record.position()?.line() as usize + empty_lines;
        let cell = uncommented(record.get(place?)?);
        (!cell.is_empty() && !record[0].trim_start().starts_with('#')).then_some((number, cell))
    };
    records.filter_map(cell).collect()
}
