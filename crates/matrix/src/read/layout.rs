//! Where the payoffs lie among a spreadsheet's titles, labels and notes.

use base::error::{Error, Result};
use base::table::{Row, counts_from};
use itertools::Itertools;

use super::cell::{CELL_HINT, is_pair, is_payoff, is_single, too_many_players};
use super::{CsvHints, File};
use crate::{Names, check_size};

pub(super) const LABELS_HINT: &str = "--labels both, rows, columns or none says which have names";
pub(super) const PAIRS_HINT: &str = "for two players' payoffs write both in each cell, as in (3, 2)";

pub(super) struct Layout<'a> {
    /// Each has a filled cell in each of `columns`.
    pub body: &'a [Row<'a>],
    /// The row that names the columns.
    pub heading: Option<&'a Row<'a>>,
    /// As the file has them, for the rows and for the columns.
    pub labels: [Vec<String>; 2],
    pub columns: std::ops::Range<usize>,
    pub names: Names,
}

pub(super) fn layout<'a>(rows: &'a [Row<'a>], hints: CsvHints, file: File) -> Result<Layout<'a>> {
    let (above, mut body) = rows.split_at(start(rows).ok_or_else(|| no_payoffs(rows, file))?);
    let is_note = |row: &Row| row.cells.iter().skip_while(|cell| cell.is_empty()).count() == 1 && payoffs(row) == 0;
    let notes = body.len() - body.iter().rev().take_while(|row| is_note(row)).count();
    if let Some(first) = (notes..body.len()).find(|&at| body[at].after_gap || body[at].cell(0).starts_with('#')) {
        body = &body[..first];
    }

    // Margins are empty, or hold one word, such as a player's name, before the labels.
    let is_wordy = |rows: &[Row], column| rows.iter().all(|row| !is_payoff(row.cell(column)));
    let filled = |column| body.iter().map(move |row| row.cell(column)).filter(|cell| !cell.is_empty());
    let is_margin = |&column: &usize| match filled(column).take(2).count() {
        0 => true,
        1 => body.len() > 1 && is_wordy(body, column) && is_wordy(body, column + 1),
        _ => false,
    };
    let heading = above.last().filter(|row| row.filled().count() > 1 || !row.cell(body[0].cells.len() - 1).is_empty());
    let is_headed = |column| heading.is_some_and(|row| !row.cell(column).is_empty()) && filled(column).next().is_none();
    let left = (0..).find(|column| !is_margin(column) || is_headed(*column)).unwrap_or(0);

    let numbered = hints.column_labels != Some(false) && heading.is_none() && body.len() > 1 && {
        hints.column_labels == Some(true) || is_numbered_heading(body, left, hints)
    };
    let (heading, body) = if numbered { (Some(&body[0]), &body[1..]) } else { (heading, body) };
    let heading = heading.filter(|_| hints.column_labels != Some(false));
    let labelled = match (hints.row_labels, heading) {
        (Some(labelled), _) => labelled,
        _ if body.iter().all(|row| is_pair(row.cell(left))) => false,
        _ if numbered || is_wordy(body, left) => true,
        (None, Some(heading)) => is_numbered_side(heading, body, left),
        (None, None) => false,
    };
    let first = left + usize::from(labelled);
    let end = body.iter().map(|row| row.cells.len()).max().unwrap_or(0);

    let column_names =
        heading.map(|heading| column_names(heading, first, end, labelled && left == 0, file)).transpose()?;
    let columns = first..end.max(first + column_names.as_ref().map_or(0, Vec::len));
    check_size(body.len() as u64, columns.len() as u64).map_err(|error| file.error(error))?;
    check_filled(body, &columns, file)?;

    let row_names = body.iter().filter(|_| labelled).map(|row| row.cell(left).into()).collect();
    let above = &above[..above.len() - usize::from(heading.is_some() && !numbered)];
    let over_columns = above.last().filter(|row| first > 0 && row.cells.iter().take(first).all(|cell| cell.is_empty()));
    let players = [(0..left).flat_map(filled).join(" "), over_columns.into_iter().flat_map(Row::filled).join(" ")];
    let named = players.iter().all(|name| !name.is_empty());
    let title =
        above[..above.len() - usize::from(named)].first().map(|row| row.filled().join(", ")).unwrap_or_default();
    let labels = [row_names, column_names.unwrap_or_default()];
    let names = Names::new(title, &players, &labels, &[body.len(), columns.len()]);
    Ok(Layout { body, heading, labels, columns, names })
}

fn payoffs(row: &Row) -> usize {
    row.filled().filter(|cell| is_payoff(cell)).count()
}

fn no_payoffs(rows: &[Row], file: File) -> Error {
    let mut cells =
        rows.iter().flat_map(|row| row.cells.iter().zip(1..).map(|(cell, column)| (cell, row.line, column)));
    let crowded = cells.find_map(|(cell, line, column)| Some(file.error_at(line, column, too_many_players(cell)?)));
    crowded.unwrap_or_else(|| file.error("there are no payoffs in it").with_hint(CELL_HINT))
}

/// The first row with payoffs, other than a remark such as `Year,2024` above a row of labels.
fn start(rows: &[Row]) -> Option<usize> {
    let first = rows.iter().position(|row| payoffs(row) > 0)?;
    let is_remark =
        |row: &&Row| payoffs(row) == 0 || (row.filled().count() == 2 && payoffs(row) == 1 && !is_payoff(row.cell(0)));
    let after = rows.iter().take_while(is_remark).count();
    let is_headed =
        after < rows.len() && after > 0 && payoffs(&rows[after - 1]) == 0 && rows[after - 1].cells.len() > 2;
    Some(if is_headed { after } else { first })
}

/// Whether a first row of numbers must be the names of the columns.
fn is_numbered_heading(body: &[Row], left: usize, hints: CsvHints) -> bool {
    let (top, below) = (&body[0], &body[1..]);
    let (corner, mut numbers) = (top.cell(left), (left + 1..top.cells.len()).map(|column| top.cell(column)));
    let side = below.iter().map(|row| row.cell(left));
    let has_side = hints.row_labels == Some(true)
        || side.clone().all(|cell| !cell.is_empty() && !is_payoff(cell))
        || counts_up(numbers.clone()) && counts_up(side);
    let is_over_pairs = !top.filled().any(is_pair) && numbers.any(is_single) && below.iter().all(ends_in_pair);
    is_over_pairs || corner.contains('\\') || corner.is_empty() && has_side
}

/// Whether a first column of numbers, under a heading, must be the names of the rows.
fn is_numbered_side(heading: &Row, body: &[Row], left: usize) -> bool {
    // R numbers the rows in quotes, and leaves out the corner.
    let is_name = |row: &Row| ends_in_pair(row) || row.written == heading.written + 1 && row.is_quoted(left);
    has_corner(heading, left) || body.iter().all(|row| is_single(row.cell(left)) && is_name(row))
}

/// Whether the cell where the labels meet shows that there are labels, whatever they look like.
pub(super) fn has_corner(heading: &Row, left: usize) -> bool {
    heading.cell(left).is_empty() || heading.cell(left).contains('\\')
}

pub(super) fn ends_in_pair(row: &Row) -> bool {
    row.cells.last().is_some_and(|cell| is_pair(cell))
}

pub(super) fn counts_up<'a>(cells: impl Iterator<Item = &'a str> + Clone) -> bool {
    counts_from(0, cells.clone()) || counts_from(1, cells)
}

/// The labels over the columns from `first` on. R leaves out the corner, so that they stand one place to the left.
fn column_names(heading: &Row, first: usize, end: usize, may_lack_corner: bool, file: File) -> Result<Vec<String>> {
    if may_lack_corner && heading.written + 1 == end && !heading.cell(0).is_empty() {
        return Ok(heading.cells.iter().map(ToString::to_string).collect());
    }
    if heading.written < end && first == 0 {
        let message = format!("this row has {} labels, and the rows below have up to {end} cells", heading.cells.len());
        return Err(file.error_at(heading.line, heading.written + 1, message).with_hint(LABELS_HINT));
    }
    Ok(heading.cells.iter().skip(first).map(ToString::to_string).collect())
}

fn check_filled(body: &[Row], columns: &std::ops::Range<usize>, file: File) -> Result<()> {
    let Some((row, column)) =
        body.iter().cartesian_product(columns.clone()).find(|(row, column)| row.cell(*column).is_empty())
    else {
        return Ok(());
    };
    if row.after_gap && payoffs(row) == 0 {
        let error = file.error_at(row.line, 1, "something else begins here, and payoffs follow it");
        return Err(error.with_hint(format!("a file holds one table; {PAIRS_HINT}")));
    } else if row.line == body[0].line && column == columns.start {
        let message = "the cell is empty, so either a payoff is missing or the first row and column are labels";
        return Err(file.error_at(row.line, column + 1, message).with_hint(LABELS_HINT));
    }
    let ragged = format!("the table is ragged: this row ends after {} of its {} cells", row.written, columns.end);
    let error = file.error_at(row.line, column + 1, if column < row.written { "the cell is empty" } else { &ragged });
    Err(error.with_hint("each row needs a payoff in each column; write 0 for nothing"))
}
