//! Tables and lists of lists as CSV.

use base::error::{Error, Result};
use base::limits::Limits;
use data::{Datum, List};

use super::records::table::TableFields;

pub fn rows(value: &Datum, limits: &Limits) -> Result<String> {
    let refusal = || {
        Error::input(format!("CSV is for a table or a list of lists, and {} is neither", value.brief()))
            .with_hint("one row is written [[a, b, c]]; for a report, use --json")
    };
    let failed = |error: &dyn std::error::Error| Error::input(format!("cannot write CSV: {error}"));
    let mut writer = csv::WriterBuilder::new().flexible(true).from_writer(Vec::new());
    let mut granted = 0;
    let mut write = |heading: Option<Datum>, row: List| -> Result<()> {
        limits.ensure_room::<[u8; 2]>(usize::try_from(row.len()).unwrap_or(usize::MAX))?;
        for cell in heading.into_iter().map(Ok).chain(row.checked(limits)) {
            writer.write_field(field(&cell?, limits)?).map_err(|error| failed(&error))?;
            if writer.get_ref().len() > granted {
                granted = 2 * writer.get_ref().len();
                limits.ensure_room::<u8>(granted)?;
            }
        }
        writer.write_record(None::<&[u8]>).map_err(|error| failed(&error))
    };
    if let Some(table) = TableFields::from_record(value) {
        write(Some("".into()), table.columns.list("the columns")?)?;
        for (heading, row) in table.rows.list("the rows")?.iter().zip(table.cells.list("the cells")?.iter()) {
            write(Some(heading), row.list("a row")?)?;
        }
    } else {
        for row in value.as_list().ok_or_else(refusal)?.checked(limits) {
            write(None, row?.as_list().ok_or_else(refusal)?)?;
        }
    }
    let mut bytes = writer.into_inner().map_err(|error| failed(&error))?;
    // No format ends its last line.
    bytes.pop();
    String::from_utf8(bytes).map_err(|error| failed(&error))
}

fn field(value: &Datum, limits: &Limits) -> Result<String> {
    let text = match &*value.plain() {
        Datum::Int(_) | Datum::Big(_) => return value.printed(limits),
        Datum::Text(text) => text.to_string(),
        _ => value.printed(limits)?,
    };
    // A spreadsheet would run these as formulas. The apostrophe is its mark for text.
    let is_formula = text.trim_start().starts_with(['=', '+', '-', '@']) || text.starts_with(['\t', '\r', '\n']);
    Ok(if is_formula { format!("'{text}") } else { text })
}
