//! Tables over two parameters.

use base::error::{Error, Result};
use base::words::grouped;
use data::Datum;
use engine::rules::Lab;

use crate::view::records::table::Sheet;

const MAX_CELLS: u64 = 4_000_000;

/// The record of `f(row, column)` over two lists, with `question` put to each cell if it is given.
pub fn table(f: &Datum, rows: &Datum, columns: &Datum, question: Option<&Datum>, lab: &Lab) -> Result<Datum> {
    if !matches!(f, Datum::Function(_) | Datum::Rules(_)) {
        return Err(f.mismatch("what is tabulated", "a ruleset or a function of two parameters"));
    }
    let question = question.map(|question| question.function("the question")).transpose()?;
    // The record has lists, since a heading goes with the cells in its place.
    let listed = |given: &Datum| match given.as_keyed() {
        Some(keyed) => data::ListBuilder::collect(keyed.keys().iter().cloned(), lab.limits),
        None => Ok(given.clone()),
    };
    let (rows, columns) = (&listed(rows)?, &listed(columns)?);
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
        lab.limits.report("rows", sheet.whole_rows() as u64, Some(row_list.len()));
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
            let done = sheet.filled_cells();
            let summary = format!("`table` finished {} of {} cells", grouped(done), grouped(size));
            (summary, (done > 0).then(|| sheet.unfinished_record(title, row_list, columns).ok()).flatten())
        })),
    }
}
