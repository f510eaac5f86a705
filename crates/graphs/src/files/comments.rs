//! Which `#` in a table begins a comment, and which belongs to a name.

use base::error::Result;
use base::table::{BLANKS, Row, Table, comment_mark, is_missing, is_prose};
use foldhash::HashSet;
use itertools::Itertools;

use super::header::known_ends;
use super::{ambiguous, number};

const REMEDY: &str = "put a name in double quotes, and a comment on a line that begins with # and a space";

/// Removes the comments, and NetworkX's data in braces.
pub(super) fn remove(table: &mut Table) -> Result<()> {
    let (by_blanks, rows) = (table.separator == BLANKS, std::mem::take(&mut table.rows));
    let plain = rows.iter().filter(|row| comment_mark(row.text).is_none());
    let names: HashSet<_> = plain.clone().flat_map(|row| row.cells.iter().take(3).cloned()).collect();
    let is_inside_names = plain.clone().any(|row| row.cell(0).contains(" #") && row.cells.len() > 1);
    let are_all_marked = !by_blanks && plain.exactly_one().is_ok_and(|header| known_ends(header, 3).is_some());
    // Where a second cell begins with a mark, as in `a,#b`, names do.
    let seconds = rows.iter().filter(|row| !by_blanks || !is_prose(row.text)).map(|row| row.cell(1));
    let in_names: HashSet<_> = seconds.filter(|cell| cell.len() > 1).filter_map(comment_mark).collect();
    for mut row in rows {
        let (first, is_top) = (row.cell(0), table.rows.is_empty());
        if let Some(mark) = comment_mark(row.text).filter(|_| !is_missing(first)) {
            // `#1,ann` has a number where an edge that was commented out would have a word.
            let is_numbered = !by_blanks
                && number(first[mark.len()..].trim()).is_some()
                && row.cell(1).starts_with(char::is_alphabetic)
                && !is_top;
            let is_apart = is_prose(row.text) && !is_numbered && (by_blanks || !row.cell(1).starts_with(mark));
            let is_like_others =
                in_names.contains(mark) || is_numbered && !is_prose(row.text) || are_all_marked && !is_top;
            let is_name = first != mark && names.contains(first) || !is_apart && is_like_others;
            let heads_row_numbers = is_top && !is_apart && first == "#";
            if !is_name && !heads_row_numbers {
                let is_heading = is_top && number(&first[mark.len()..]).is_none() && !names.contains(row.cell(1));
                // `% Arabica,Costa` is as wide as the rows above it, and no sentence runs its commas on so.
                let is_like_an_edge = !is_top
                    && !row.text.contains(", ")
                    && first.starts_with('%')
                    && table.rows.last().is_some_and(|above| above.cells.len() == row.cells.len());
                if by_blanks || is_apart && !is_like_an_edge || row.cells.len() == 1 || is_heading {
                    continue;
                }
                return ambiguous(&row, "a comment or an edge", REMEDY);
            }
        }
        cut_end(&mut row, by_blanks && !in_names.contains("#"));
        if !is_inside_names {
            cut_cell(&mut row, &names)?;
        }
        table.rows.push(row);
    }
    Ok(())
}

/// Drops the cells from NetworkX's data on, or between blanks from a `#` on.
fn cut_end(row: &mut Row, by_blanks: bool) {
    let by_blanks = by_blanks && !row.text.contains("\"#");
    let is_data = |cell: &str| cell.starts_with("{'") || cell == "{}";
    let is_comment =
        |at: usize| by_blanks && row.cell(at).starts_with('#') && (at > 1 || number(row.cell(2)).is_none());
    let end = (1..row.cells.len()).find(|&at| at > 1 && is_data(row.cell(at)) || is_comment(at));
    row.cells.truncate(end.unwrap_or(usize::MAX));
}

/// `Room # 1` is a name, and `b # the last` is `b` if that is a vertex.
fn cut_cell(row: &mut Row, names: &HashSet<Box<str>>) -> Result<()> {
    let Some(at) = (1..row.cells.len()).find(|&at| row.cell(at).contains(" #")).filter(|&at| !row.is_quoted(at)) else {
        return Ok(());
    };
    let (name, after) = row.cell(at).split_once(" #").map_or(("", ""), |(name, after)| (name.trim_end(), after));
    let is_worded = !after.trim_start().starts_with(|first: char| first.is_ascii_digit());
    if number(name).is_some() || is_worded && names.contains(name) {
        row.cells[at] = name.into();
        row.cells.truncate(at + 1);
    } else if is_worded && at == 1 && after.starts_with(' ') {
        return ambiguous(row, "an edge with a comment, or with a # in a name", REMEDY);
    }
    Ok(())
}
