//! A game from CSV. It is refused if two ways to read its cells give different games.

use base::error::{Error, ErrorKind, Result};
use base::table::{BLANKS, Row, Table};
use dashu_ratio::RBig;
use itertools::Itertools;

use super::cell::{CELL_HINT, Reading, is_pair, is_payoff, is_single, too_many_players};
use super::layout::layout;
use super::number::LIMITS;
use super::{CsvHints, File, doubts, profiles, quoted};
use crate::{AnyGame, Game, Names};

const MARK_HINT: &str = "say which is the decimal mark with --decimal comma or --decimal point";

/// Each player's payoffs, row by row. A zero-sum game has none for the second.
type Numbers = [Vec<RBig>; 2];

pub(super) fn read(text: &str, hints: CsvHints, file: File) -> Result<(AnyGame, Names)> {
    let mut table = Table::read(text, None, b"\t;,", |row, _| is_data(row) || profiles::is_named(row), file.limits)
        .map_err(|error| error.in_file(file.name))?;
    // Between blanks the words of a comment would be cells. It may part two tables, as an empty row does.
    let mut is_comment = false;
    table.rows.retain_mut(|row| {
        row.after_gap |= is_comment;
        is_comment = table.separator == BLANKS && matches!(row.cell(0), "#" | "%" | "//");
        !is_comment
    });
    if let Some((game, names)) = profiles::read(&table, hints, file)? {
        return Ok((game.into(), names));
    }
    matrix(&table, hints, file).map_err(|error| match error.kind() {
        ErrorKind::Input => profiles::misshapen(&table, file).unwrap_or(error),
        _ => error,
    })
}

fn matrix(table: &Table, hints: CsvHints, file: File) -> Result<(AnyGame, Names)> {
    let layout = layout(&table.rows, hints, file)?;
    doubts::check(table, &layout, hints, file)?;
    let block = Block { body: layout.body, columns: layout.columns, may_be_pairs: true };
    let ([first, second], names) = (numbers(&block, table.separator, hints, file)?, layout.names);
    let columns = names.strategies[1].len();
    let game = match second.is_empty() {
        true => Game::zero_sum(columns, &first, file.limits),
        false => Game::new(columns, [&first, &second], file.limits),
    };
    Ok((AnyGame::Two(Box::new(game?)), names))
}

/// Whether a row is payoffs, perhaps after a label. `3 3,0 5` counts too, so that it is not cut at its blanks.
fn is_data(row: &Row) -> bool {
    let is_label = |cell: &str| !is_payoff(cell) && !cell.split_whitespace().all(is_payoff);
    let mut cells = row.filled().skip(usize::from(row.filled().next().is_some_and(is_label))).peekable();
    let is_two = |cell: &str| cell.split_once(' ').is_some_and(|(first, second)| is_single(first) && is_single(second));
    cells.peek().is_some() && (cells.clone().all(is_payoff) || cells.all(is_two))
}

/// The cells that hold payoffs.
pub(super) struct Block<'a> {
    pub body: &'a [Row<'a>],
    pub columns: std::ops::Range<usize>,
    pub may_be_pairs: bool,
}

/// A cell with its line and column.
type Placed<'a> = (&'a str, usize, usize);

fn cells<'a>(block: &'a Block) -> impl Iterator<Item = Placed<'a>> {
    block.body.iter().flat_map(|row| block.columns.clone().map(move |column| (row.cell(column), row.line, column + 1)))
}

pub(super) fn numbers(block: &Block, separator: u8, hints: CsvHints, file: File) -> Result<Numbers> {
    let allowed = Reading::ALL
        .into_iter()
        .filter(|reading| block.may_be_pairs || !reading.pairs)
        .filter(|reading| hints.decimal_comma.is_none_or(|comma| comma == reading.decimal_comma));
    let mut readings = allowed.collect_vec();
    for placed @ (cell, ..) in cells(block) {
        file.limits.check()?;
        readings.retain(|reading| reading.payoffs(cell).is_some());
        if readings.is_empty() {
            return Err(misfit(placed, block, file));
        }
    }
    // Where the comma is the decimal mark, spreadsheets part the cells with something else.
    if separator == b',' && hints.decimal_comma.is_none() {
        if readings.iter().any(|reading| !reading.decimal_comma) {
            readings.retain(|reading| !reading.decimal_comma);
        } else if block.may_be_pairs
            && !readings[0].pairs
            && cells(block).all(|(cell, ..)| is_single(cell) != cell.contains(','))
            && let Some((cell, line, column)) = cells(block).find(|(cell, ..)| !is_single(cell))
        {
            let message =
                format!("{} may be a pair of payoffs or a decimal, and other cells hold one number", quoted(cell));
            return Err(file
                .error_at(line, column, message)
                .with_hint("give every cell two payoffs, or use --decimal comma"));
        }
    }

    file.limits.ensure_room::<[RBig; 2]>(block.body.len() * block.columns.len())?;
    let mut numbers = Numbers::default();
    for (cell, line, column) in cells(block) {
        file.limits.check()?;
        let value = |reading: &Reading| {
            let (first, second) = reading.payoffs(cell)?;
            Some((first.value()?, second.map_or(Some(None), |second| second.value().map(Some))?))
        };
        let read = value(&readings[0]).ok_or_else(|| file.error_at(line, column, LIMITS))?;
        if let Some(other) = readings[1..].iter().filter_map(value).find(|other| *other != read) {
            let [one, another] = [read, other].map(|payoffs| match payoffs {
                (first, Some(second)) => format!("the pair ({first}, {second})"),
                (only, None) => format!("the number {only}"),
            });
            let same_mark = readings.iter().map(|reading| reading.decimal_comma).all_equal();
            let hint = if same_mark || cell.contains(' ') && !cell.contains([',', '.']) {
                "write pairs in brackets, and numbers with no thousands separator"
            } else {
                MARK_HINT
            };
            return Err(file
                .error_at(line, column, format!("{} may be {one} or {another}", quoted(cell)))
                .with_hint(hint));
        }
        numbers[0].push(read.0);
        numbers[1].extend(read.1);
    }
    Ok(numbers)
}

/// Why a cell fits no reading that all the cells before it fit.
fn misfit((cell, line, column): Placed, block: &Block, file: File) -> Error {
    let error = |message: &str| file.error_at(line, column, format!("{} {message}", quoted(cell)));
    let mut before = cells(block).take_while(|&(_, at_line, at_column)| (at_line, at_column) != (line, column));
    if !block.may_be_pairs && (is_pair(cell) || !is_payoff(cell)) {
        error("is no payoff").with_hint("a payoff is one number such as -2, 0.25 or 1/3, with no unit")
    } else if let Some(message) = too_many_players(cell) {
        file.error_at(line, column, message)
    } else if !is_payoff(cell) {
        error("is no payoff").with_hint(CELL_HINT)
    } else if let Some((_, line, column)) =
        before.find(|(other, ..)| if is_single(cell) { is_pair(other) } else { is_pair(cell) && is_single(other) })
    {
        let (here, there) = if is_single(cell) { ("one payoff", "two") } else { ("two payoffs", "one") };
        error(&format!("is {here}, and the cell in line {line}, column {column} has {there}"))
            .with_hint("write one number in every cell of a zero-sum game, and otherwise a pair in every cell")
    } else {
        error("does not fit the way in which the table uses points and commas")
            .with_hint("use one decimal mark throughout, and write pairs as (3; 2)")
    }
}
