//! Tables that would pass for a game, and may hold another.

use base::error::Result;
use base::table::{BLANKS, Row, Table, counts_from, is_summary};
use itertools::Itertools;

use super::cell::{CELL_HINT, has_leading_zero, is_near_payoff, is_pair, is_single};
use super::layout::{LABELS_HINT, Layout, PAIRS_HINT, counts_up, ends_in_pair, has_corner};
use super::{CsvHints, File, quoted};

pub(super) fn check(table: &Table, layout: &Layout, hints: CsvHints, file: File) -> Result<()> {
    let Layout { body, heading, ref labels, ref columns, .. } = *layout;
    let (top, left) = (heading.unwrap_or(&body[0]), columns.start - usize::from(!labels[0].is_empty()));
    let doubt = |row: &Row, column, message: &str, hint: &str| {
        Err(file.error_at(row.line, column + 1, message).with_hint(hint))
    };

    let has_pairs =
        |row: &Row| row.text.split(',').skip(columns.start).all(|cell| cell.contains(';') && is_pair(cell.trim()));
    if table.separator == b';' && !table.is_stated && body.iter().all(|row| row.text.contains(',') && has_pairs(row)) {
        return doubt(top, 0, "the cells may be parted by `;` or by `,`", "say which with a first line such as sep=,");
    }
    let is_thousands = |cell: &str| has_leading_zero(cell) && cell.find('.').unwrap_or(cell.len()) == 3;
    if let Some((row, at)) =
        body.iter().cartesian_product(columns.clone()).find(|&(row, at)| is_thousands(row.cell(at)))
    {
        let message = format!("{} may be a payoff, or the end of the number before it", quoted(row.cell(at)));
        return doubt(row, at, &message, "write numbers with no thousands separator, and no zeros in front");
    }
    let are_pairs = body.iter().any(ends_in_pair);
    if columns.len() == 1 && body.len() > 1 && body.iter().all(|row| row.cell(columns.start).starts_with('[')) {
        let hint = "write a row with no brackets, and a pair as (3, 2)";
        return doubt(top, left, "each list may be a pair, or a row of payoffs", hint);
    }
    let blocks = body.chunk_by(|_, next| !next.after_gap).collect_vec();
    if let [one, other] | [[_], one, other] = blocks[..]
        && one.len() == other.len()
        && one.len() > 1
        && !are_pairs
    {
        let message = "a blank row parts two blocks of one size, which may be one table or two";
        return doubt(&other[0], 0, message, &format!("for one table remove the blank row; {PAIRS_HINT}"));
    }
    for (labels, line) in labels.iter().zip(["row", "column"]) {
        if let [_, .., last] = &labels[..]
            && is_summary(last)
            // Nobody takes the mean of one strategy, and the other one may be called Nice.
            && !(labels.len() == 2 && last.eq_ignore_ascii_case("mean"))
        {
            let error = file.error(format!("the last {line}, {}, may hold totals and not a strategy", quoted(last)));
            return Err(error.with_hint("remove it, or give the strategy another name"));
        }
        let is_blank = |label: &String| label.is_empty() || label.starts_with("Unnamed: ");
        // `C_1,C_2,D_1,D_2` above the rows `C` and `D`.
        let mut stems = labels.iter().map(|label| label.split([' ', '_', '.', '(']).next()).dedup_with_count();
        let are_twins = body.len() > 1 && labels.len() == 2 * body.len() && stems.all(|(count, _)| count == 2);
        if !are_pairs && (are_twins || labels.iter().any(is_blank) || !labels.iter().all_unique()) {
            let message = format!("not every {line} has its own label, so two may hold the payoffs of one strategy");
            return doubt(
                top,
                left,
                &message,
                &format!("begin the label of each {line} with a word of its own; {PAIRS_HINT}"),
            );
        }
    }
    if are_pairs || hints.row_labels.is_some() && hints.column_labels.is_some() {
        return Ok(());
    }
    if let Some(label) = labels.iter().flatten().find(|label| is_near_payoff(label))
        && !heading.is_some_and(|heading| has_corner(heading, left))
    {
        let message = format!("{} may be a label or a payoff", quoted(label));
        return doubt(top, left, &message, &format!("{CELL_HINT}; {LABELS_HINT}"));
    }
    let hint =
        format!("leave only the table of payoffs and its labels; {LABELS_HINT}; --profiles reads a cell from each row");
    numbers_that_may_be_labels(layout, table.separator != BLANKS)
        .map_or(Ok(()), |message| doubt(top, left, message, &hint))
}

/// In CSV, pandas numbers the rows and the columns from 0 if they have no names.
fn numbers_that_may_be_labels(layout: &Layout, is_csv: bool) -> Option<&'static str> {
    let Layout { body, heading, labels: [ref side, _], ref columns, .. } = *layout;
    let column = |at| body.iter().map(move |row| row.cell(columns.start + at));
    let top = columns.clone().map(|at| body[0].cell(at));
    let numbers = top.clone().map_while(|cell| cell.parse::<usize>().ok()).collect_vec();
    let names_the_columns = match side.split_first() {
        Some((corner, others)) => {
            is_corner_word(corner)
                && !others.iter().any(|other| is_corner_word(other))
                && numbers.is_sorted()
                && numbers.len() > 1
        }
        None => is_csv && body.len() > 2 && counts_from(0, top),
    };
    let names_the_rows = is_csv && columns.len() > 2 && counts_from(0, column(0))
        || heading.is_some_and(|heading| {
            let is_set_apart =
                is_corner_word(heading.cell(columns.start)) && !heading.filled().skip(1).any(is_corner_word);
            columns.len() > 1
                && column(0).all(is_single)
                && (is_set_apart || body.len().max(columns.len()) > 2 && counts_up(column(0)))
        });
    let strategies = [0, 1].map(|at| column(at).unique().count());
    // lrsnash begins with the rows and the columns, and has a table for each player.
    let is_height = |rows: usize| rows > 1 && [rows, rows.saturating_mul(2)].contains(&(body.len() - 1));
    let is_size = columns.len() == 2 && matches!(numbers[..], [rows, 2] if is_height(rows));
    Some(match (heading, side.is_empty()) {
        (None, _) if names_the_columns => "the first row may be payoffs, or the names of the columns",
        (None, true) if is_size => "the first row may be payoffs, or the size of the table",
        (_, true) if names_the_rows => "the first column may be payoffs, or the names of the rows",
        (Some(_), _)
            if matches!(columns.len(), 3 | 4)
                && !strategies.contains(&1)
                && strategies[0] * strategies[1] == body.len() =>
        {
            "each row may be a strategy, or one cell of the game"
        }
        _ => return None,
    })
}

/// Whether a cell has a word that people put where the labels of the rows and of the columns meet.
fn is_corner_word(cell: &str) -> bool {
    const WORDS: &str = "strateg action player payoff row name price quantity index /";
    let cell = cell.to_lowercase();
    matches!(&*cell, "id" | "#" | "bid") || WORDS.split(' ').any(|word| cell.contains(word)) && !is_single(&cell)
}
