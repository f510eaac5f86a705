//! Tables over two parameters.

use std::iter;

use base::error::{Error, Result};
use base::limits::Limits;
use base::words::grouped;
use data::{Datum, List, ListBuilder, Record, latex};
use engine::rules::{Block, Lab, Table};

const MAX_CELLS: u64 = 4_000_000;

/// The record of `f(row, column)` over two lists, with `question` put to each cell if it is given.
pub fn table(f: &Datum, rows: &Datum, columns: &Datum, question: Option<&Datum>, lab: &Lab) -> Result<Datum> {
    if !matches!(f, Datum::Function(_) | Datum::Rules(_)) {
        return Err(f.mismatch("what is tabulated", "a ruleset or a function of two parameters"));
    }
    let question = question.map(|question| question.function("the question")).transpose()?;
    let (row_list, column_list) = (rows.list("the rows")?, columns.list("the columns")?);
    let size = row_list.len().saturating_mul(column_list.len());
    if !(1..=MAX_CELLS).contains(&size) {
        let (most, height, width) = (grouped(MAX_CELLS), row_list.len(), column_list.len());
        return Err(Error::input(format!("a table has from 1 to {most} cells, not {height} × {width}")));
    }
    lab.limits.ensure_room::<(Datum, [String; 2])>(size as usize)?;

    let mut subject = None;
    let mut cell = |row: &Datum, column: &Datum| -> Result<Datum> {
        let value = f.call(&[row.clone(), column.clone()], lab)?;
        let (cell, kind) = match (question, value) {
            (Some(question), value) => (question.call(&[value], lab)?, "Values"),
            (None, Datum::Position(game)) if game.mode().misere || game.is_partizan() => {
                (Datum::Outcome(game.outcome(lab)?), "Values")
            }
            (None, Datum::Position(game)) => (game.grundy_number(lab)?.into(), "Grundy values"),
            (None, value) => (value, "Values"),
        };
        let kind = if matches!(cell, Datum::Outcome(_)) { "Outcomes" } else { kind };
        subject = Some(if subject.is_none_or(|so_far| so_far == kind) { kind } else { "Values" });
        Ok(cell)
    };
    let columns_in_order = column_list.to_vec(lab.limits)?;
    let mut sheet = Sheet::new(&columns_in_order, lab.limits)?;
    let filled = row_list.checked(lab.limits).try_for_each(|row| {
        let row = row?;
        lab.limits.report("rows", sheet.cells.len() as u64, Some(row_list.len()));
        for column in &columns_in_order {
            let value = lab.limits.check().and_then(|()| cell(&row, column));
            let value =
                value.map_err(|error| error.during(format!("in row {} and column {}", row.brief(), column.brief())))?;
            sheet.add(&row, value, lab.limits)?;
        }
        Ok(())
    });
    let title = match (question, subject.unwrap_or("Values")) {
        (Some(question), "Values") => format!("{} of {}", question.text(), f.shortened(200)),
        (_, subject) => format!("{subject} of {}", f.shortened(200)),
    };
    match filled {
        Ok(()) => sheet.record(title, rows.clone(), columns, lab.limits),
        Err(error) => Err(Error::after(error, || {
            let done = sheet.cells.len() * sheet.width + sheet.open_row.len();
            let summary = format!("`table` finished {} of {} cells", grouped(done), grouped(size));
            (summary, (done > 0).then(|| sheet.unfinished_record(title, row_list, columns).ok()).flatten())
        })),
    }
}

/// The cells so far, as values and as text.
struct Sheet {
    width: usize,
    cells: Vec<Datum>,
    shown: Table,
    open_row: Vec<(Datum, String)>,
}

impl Sheet {
    fn new(columns: &[Datum], limits: &Limits) -> Result<Self> {
        let header = iter::once(Ok(String::new())).chain(columns.iter().map(|column| cell_text(column, limits)));
        let shown = Table { header: header.collect::<Result<_>>()?, ..Table::default() };
        Ok(Self { width: columns.len(), cells: Vec::new(), shown, open_row: Vec::new() })
    }

    /// After an error the sheet is as it was.
    fn add(&mut self, row: &Datum, value: Datum, limits: &Limits) -> Result<()> {
        let text = cell_text(&value, limits)?;
        if self.open_row.len() + 1 < self.width {
            self.open_row.push((value, text));
            return Ok(());
        }
        let heading = cell_text(row, limits)?;
        let values = self.open_row.iter().map(|(value, _)| value.clone());
        self.cells.push(ListBuilder::collect(values.chain([value]), limits)?);
        let texts = self.open_row.drain(..).map(|(_, text)| text);
        self.shown.rows.push(iter::once(heading).chain(texts).chain([text]).collect());
        Ok(())
    }

    fn record(self, title: String, rows: Datum, columns: &Datum, limits: &Limits) -> Result<Datum> {
        let cells = ListBuilder::collect(self.cells, limits)?;
        let shown = with_values(self.shown, &rows, columns, cells.clone(), limits)?;
        let fields = [("title", title.into()), ("rows", rows), ("columns", columns.clone()), ("cells", cells)];
        Record::shown_as(fields, vec![shown])
    }

    /// Ends with the row that was under way, so that a `?` shows in every format that the table is not whole.
    fn unfinished_record(mut self, title: String, rows: List, columns: &Datum) -> Result<Datum> {
        let (limits, whole_rows) = (&Limits::default(), self.cells.len());
        let rows: Vec<_> = rows.iter().take(whole_rows + 1).collect();
        while self.cells.len() < rows.len() {
            self.add(&rows[whole_rows], "?".into(), limits)?;
        }
        self.record(title, ListBuilder::collect(rows, limits)?, columns, limits)
    }
}

/// The table with the values behind its headings and cells, for LaTeX.
fn with_values(shown: Table, rows: &Datum, columns: &Datum, cells: Datum, limits: &Limits) -> Result<Block> {
    let (rows, columns) = (rows.list("the rows")?.to_vec(limits)?, columns.list("the columns")?.to_vec(limits)?);
    let value = move |line: usize, column: usize| match (line.checked_sub(1), column.checked_sub(1)) {
        (None, column) => columns.get(column?).cloned(),
        (Some(row), None) => rows.get(row).cloned(),
        (Some(row), Some(column)) => cells.as_list()?.get(row as u64)?.as_list()?.get(column as u64),
    };
    Ok(shown.with_formulas(move |line, column, limits| {
        value(line, column).map_or(Ok(None), |value| latex::cell(&value, limits))
    }))
}

/// A value as it stands in a cell, where text needs no quotes.
pub fn cell_text(value: &Datum, limits: &Limits) -> Result<String> {
    match value {
        Datum::Text(text) if !text.contains(char::is_control) => Ok(text.to_string()),
        _ => value.printed(limits),
    }
}

/// The fields of a record that `table` made.
pub struct Tabulated<'a> {
    pub title: &'a Datum,
    pub rows: &'a Datum,
    pub columns: &'a Datum,
    pub cells: &'a Datum,
}

impl<'a> Tabulated<'a> {
    pub fn of(value: &'a Datum) -> Option<Self> {
        let Datum::Record(record) = value else { return None };
        let get = |field| record.get(field);
        Some(Self { title: get("title")?, rows: get("rows")?, columns: get("columns")?, cells: get("cells")? })
    }
}
