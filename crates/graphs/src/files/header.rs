//! Where the edges of a table begin, and which of its columns hold their ends.

use base::error::Result;
use base::table::{Row, counts_from, mistake};
use itertools::Itertools;

use super::{Column, Options, ambiguous, excerpt, has_two_cells, number};

/// A header is looked for among so many rows.
const MOST_TITLES: usize = 20;
const ENDS: &str = "source target,source destination,from to,src dst,src dest,src tgt,origin destination,start end,\
                    tail head,parent child,first second,u v";
/// Words that a heading may have beside one of those, as in `FromNodeId`.
const FILLERS: [&str; 5] = ["node", "vertex", "id", "name", "label"];

pub(super) struct Layout<'a> {
    pub header: Option<&'a Row<'a>>,
    pub body: &'a [Row<'a>],
    pub ends: [usize; 2],
    /// Whether the header or the caller names the ends. Otherwise they are the first two columns.
    pub is_named: bool,
}

impl<'a> Layout<'a> {
    pub fn of(rows: &'a [Row<'a>], options: &Options) -> Result<Self> {
        let margin = rows.iter().filter(|row| has_two_cells(row)).map(first_column).min().unwrap_or(0);
        let (at, ends) = match &options.columns {
            None => (header_row(rows, [margin, margin + 1], options.header)?, None),
            Some([Column::Numbered(a), Column::Numbered(b)]) => {
                (header_row(rows, [*a, *b], options.header)?, Some([*a, *b]))
            }
            Some(columns) => {
                let places = |row| columns.iter().filter_map(|column| column.in_header(row)).collect_array();
                let found = rows.iter().take(MOST_TITLES).enumerate().find_map(|(at, row)| Some((at, places(row)?)));
                let message = format!("{} does not head each of those columns once", excerpt(rows[0].text));
                Some(found.ok_or_else(|| mistake(rows[0].line, message))?).unzip()
            }
        };
        let (header, body) = (at.map(|at| &rows[at]), &rows[at.map_or_else(|| titles(rows), |at| at + 1)..]);
        let (ends, first) = (ends.or_else(|| known_ends(header?, 1)), header.map_or(margin, first_column));
        Ok(Self { header, body, ends: ends.unwrap_or([first, first + 1]), is_named: ends.is_some() })
    }
}

/// How many phrases stand alone above the rest, parted from it by an empty row or by being no numbers.
fn titles(rows: &[Row]) -> usize {
    let has_words = |cell: &str| cell.contains(' ') && cell.matches(char::is_alphabetic).count() > 3;
    let (titles, rest) =
        rows.split_at(rows.iter().take_while(|row| row.filled().exactly_one().is_ok_and(has_words)).count());
    let is_parted = rest.first().is_some_and(|row| row.after_gap || number(row.cell(0)).is_some());
    if is_parted && !rest.iter().flat_map(|row| row.filled().take(2)).any(has_words) { titles.len() } else { 0 }
}

/// In lower case, and with letters and digits only.
pub(super) fn bare_heading(heading: &str) -> String {
    heading.to_lowercase().replace(|letter: char| !letter.is_alphanumeric(), "")
}

/// The columns of the two ends, if the row names them: by `ENDS`, or as `City 1, City 2` with so many letters.
pub(super) fn known_ends(row: &Row, letters: usize) -> Option<[usize; 2]> {
    let headings = row.cells.iter().take(100).map(|cell| bare_heading(cell)).collect_vec();
    let bare = |heading: &String| FILLERS.iter().fold(heading.clone(), |rest, word| rest.replace(word, ""));
    let place = |end| headings.iter().position(|heading| bare(heading) == end);
    let stem = |at: usize, last| headings.get(at)?.strip_suffix(last).filter(|stem| stem.len() >= letters);
    let are_twins = |at, [one, two, three]: [char; 3]| {
        let own = stem(at, one).filter(|stem| number(stem).is_none());
        own.is_some() && own == stem(at + 1, two) && own != stem(at + 2, three)
    };
    let twins = (0..headings.len()).find(|&at| are_twins(at, ['1', '2', '3']) || are_twins(at, ['a', 'b', 'c']));
    ENDS.split(',').find_map(|ends| ends.split(' ').filter_map(place).collect_array()).or(twins.map(|at| [at, at + 1]))
}

/// Whether a row, other than a copy of this one, has an end of the same series: `v1` and `v20`, `a` and `b`.
pub(super) fn is_like_other_rows(row: &Row, ends: [usize; 2], rows: &[Row]) -> bool {
    let series = |name: &str| match name.as_bytes() {
        &[letter] if letter.is_ascii_alphabetic() => format!("\n{}", (letter - 1) / 8),
        _ => name.chars().map(|letter| if letter.is_ascii_digit() { '0' } else { letter }).dedup().collect(),
    };
    let (own, others) = (ends.map(|end| series(row.cell(end))), rows.iter().filter(|other| other.cells != row.cells));
    others.flat_map(|row| ends.map(|end| row.cell(end))).any(|name| !name.is_empty() && own.contains(&series(name)))
}

/// pandas leaves the heading of its index empty, and calls it `Unnamed: 0` the next time.
fn first_column(row: &Row) -> usize {
    row.cells.iter().take_while(|cell| matches!(&***cell, "" | "#") || cell.starts_with("Unnamed: ")).count()
}

/// The index of the header, if there is one. `ends` are those of a table without.
fn header_row(rows: &[Row], ends: [usize; 2], stated: Option<bool>) -> Result<Option<usize>> {
    let first = rows.iter().position(has_two_cells);
    let Some(first) = first.filter(|_| stated != Some(false)) else { return Ok(None) };
    let is_number = |cell| number(cell).is_some();
    for (at, row) in rows.iter().enumerate().take(MOST_TITLES).skip(first) {
        let below = || rows[at + 1..].iter().filter(|other| other.cells != row.cells);
        let heads_numbers = |column| {
            let mut cells = below().map(|row| row.cell(column)).filter(|cell| !cell.is_empty()).peekable();
            row.cell(column).contains(char::is_alphabetic)
                && !is_number(row.cell(column))
                && cells.peek().is_some()
                && cells.all(is_number)
        };
        let is_as_wide = below().next().is_some_and(|next| next.cells.len() == row.cells.len());
        let over_numbers = ends.into_iter().all(heads_numbers)
            || (0..row.cells.len().min(100)).any(|at| at > ends[1] && heads_numbers(at));
        let is_named = known_ends(row, 3).is_some_and(|ends| !is_like_other_rows(row, ends, rows));
        if is_named && (at == first || at + 1 < rows.len())
            || is_as_wide && (over_numbers || first_column(row) > ends[0])
        {
            return Ok(Some(at));
        } else if is_like_other_rows(row, ends, rows) {
            break;
        }
    }
    let (top, below) = (&rows[first], &rows[first + 1..]);
    let Some(next) = below.iter().find(|row| row.cells != top.cells).filter(|_| stated.is_none()) else {
        return Ok(stated.map(|_| first));
    };
    let has_weight = (0..top.cells.len()).any(|at| at > ends[1] && is_number(top.cell(at)) && is_number(next.cell(at)));
    let has_vertex = |name| below.iter().any(|row| ends.iter().any(|&end| row.cell(end) == name));
    let is_repeated = !top.text.contains(' ') && below.iter().any(|row| row.cells == top.cells);
    // pandas numbers the columns that have no names, and `source,target` may head a network with a `source`.
    let is_numbered = counts_from(0, top.filled()) && (is_repeated || !["0", "1", "2"].into_iter().any(has_vertex));
    let is_named = known_ends(top, usize::MAX).is_some() && !(top.cell(ends[1]) == "v" && has_vertex("v"));
    if is_numbered || !has_weight && !top.text.contains('{') && (is_named || !is_like_other_rows(top, ends, below)) {
        return ambiguous(top, "a header or an edge", "add the argument \"header\" or \"no header\"");
    }
    Ok(None)
}
