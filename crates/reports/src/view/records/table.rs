//! A table over two parameters as a record, and back.

use std::iter;

use base::error::Result;
use base::limits::Limits;
use data::{Datum, List, ListBuilder, Record, latex};
use engine::rules::{Block, Table};

/// The cells so far, as values and as text. Each is printed as it comes, since a table that a budget cuts short has none
/// left to print them with.
pub(crate) struct Sheet {
    width: usize,
    cells: Vec<Datum>,
    shown: Table,
    open_row: Vec<(Datum, String)>,
}

impl Sheet {
    pub fn new(columns: &[Datum], limits: &Limits) -> Result<Self> {
        let header = iter::once(Ok(String::new())).chain(columns.iter().map(|column| cell_text(column, limits)));
        let shown = Table::new(header.collect::<Result<Vec<_>>>()?, Vec::<Vec<_>>::new());
        Ok(Self { width: columns.len(), cells: Vec::new(), shown, open_row: Vec::new() })
    }

    pub fn whole_rows(&self) -> usize {
        self.cells.len()
    }

    pub fn filled_cells(&self) -> usize {
        self.cells.len() * self.width + self.open_row.len()
    }

    /// After an error the sheet is as it was.
    pub fn add(&mut self, row: &Datum, value: Datum, limits: &Limits) -> Result<()> {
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

    pub fn record(self, title: String, rows: Datum, columns: &Datum, limits: &Limits) -> Result<Datum> {
        let cells = ListBuilder::collect(self.cells, limits)?;
        let shown = with_values(self.shown, &rows, columns, cells.clone(), limits)?;
        let fields = [("title", title.into()), ("rows", rows), ("columns", columns.clone()), ("cells", cells)];
        Record::shown_as(fields, vec![Block::Table(shown)])
    }

    /// Ends with the row that was under way, so that a `?` shows in every format that the table is not whole.
    pub fn unfinished_record(mut self, title: String, rows: List, columns: &Datum) -> Result<Datum> {
        let (limits, whole_rows) = (&Limits::default(), self.cells.len());
        let rows: Vec<_> = rows.iter().take(whole_rows + 1).collect();
        while self.cells.len() < rows.len() {
            self.add(&rows[whole_rows], "?".into(), limits)?;
        }
        self.record(title, ListBuilder::collect(rows, limits)?, columns, limits)
    }
}

/// The table with the values behind its headings and cells, for LaTeX.
fn with_values(shown: Table, rows: &Datum, columns: &Datum, cells: Datum, limits: &Limits) -> Result<Table> {
    let (rows, columns) = (rows.list("the rows")?.to_vec(limits)?, columns.list("the columns")?.to_vec(limits)?);
    let value = move |line: usize, column: usize| match (line.checked_sub(1), column.checked_sub(1)) {
        (None, column) => columns.get(column?).cloned(),
        (Some(row), None) => rows.get(row).cloned(),
        (Some(row), Some(column)) => cells.as_list()?.get(row as u64)?.as_list()?.get(column as u64),
    };
    Ok(shown.with_formulas(move |line, column, _, limits| {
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
pub struct TableFields<'a> {
    pub title: &'a Datum,
    pub rows: &'a Datum,
    pub columns: &'a Datum,
    pub cells: &'a Datum,
}

impl<'a> TableFields<'a> {
    pub fn from_record(value: &'a Datum) -> Option<Self> {
        let Datum::Record(record) = value else { return None };
        let get = |field| record.get(field);
        Some(Self { title: get("title")?, rows: get("rows")?, columns: get("columns")?, cells: get("cells")? })
    }
}
