//! Edge lists: two vertices a row, or one that stands alone.

use base::error::{Error, Result};
use base::limits::Limits;
use base::table::{Row, Table, is_missing, mistake};

use super::header::{Layout, bare_heading, is_like_other_rows};
use super::{Options, ambiguity, ambiguous, comments, excerpt, has_two_cells, number};
use crate::{Graph, GraphBuilder};

/// The rows that are no comments.
pub(super) fn table<'a>(text: &'a str, options: &Options, limits: &Limits) -> Result<Table<'a>> {
    // In `a b 0,5` the comma is the weight's.
    let ends_in_weight = |row: &Row| {
        let words: Vec<_> = row.text.split_whitespace().take(3).collect();
        matches!(words[..], [from, to, weight] if !from.contains(',') && !to.contains([',', '#']) && number(weight).is_some())
    };
    let is_data = |row: &Row, sign| has_two_cells(row) && !(sign == b',' && ends_in_weight(row));
    let mut table = Table::read(text, options.separator, b"\t;,|", is_data, limits)?;
    comments::remove(&mut table)?;
    if table.rows.is_empty() { Err(mistake(1, "there are no edges or vertices")) } else { Ok(table) }
}

pub(super) fn read(text: &str, options: &Options, limits: &Limits) -> Result<Graph> {
    let mut table = table(text, options, limits)?;
    if options.columns.is_none() {
        ambiguity::check_not_matrix(&table.rows)?;
    }
    add_corner(&mut table.rows);
    let layout = Layout::of(&table.rows, options)?;
    if options.columns.is_none() {
        ambiguity::check(&table, &layout, options)?;
    }
    let Layout { header, body, ends, .. } = layout;
    if ends[0] == ends[1] {
        return Err(mistake(table.rows[0].line, "the two ends need two columns"));
    }
    // A header comes again on each page of a report, and where files were joined.
    let repeated = header.filter(|header| !is_like_other_rows(header, ends, body));
    let body = body.iter().filter(|row| repeated.is_none_or(|header| header.cells != row.cells));
    let kind = header.and_then(|header| header.cells.iter().position(|heading| bare_heading(heading) == "type"));
    let mut names = body.clone().flat_map(|row| ends.map(|end| row.cell(end)));
    let are_whole = names.all(|name| name.is_empty() || whole_number(name).is_some());
    let mut graph = GraphBuilder::default();
    for row in body {
        limits.check()?;
        let names = ends.map(|end| row.cell(end));
        // A name was cut in two, or the first cell is the row's own name. Only a weight beside words is plain.
        let beyond = header.and_then(|header| row.cells.get(header.written)).filter(|_| options.columns.is_none());
        if beyond.is_some_and(|cell| number(cell).is_none() || names.iter().any(|name| number(name).is_some())) {
            let remedy = "head every column, and put a name in double quotes if it holds the separator";
            return ambiguous(row, "in other columns than the header says, since it has more cells", remedy);
        } else if ends.iter().any(|&end| is_missing(row.cell(end)) && !row.is_quoted(end)) {
            let remedy = "empty the cell, or put the name in double quotes";
            return ambiguous(row, "an edge, or have a value missing", remedy);
        }
        let directed = match kind.map(|kind| row.cell(kind).to_lowercase()).as_deref() {
            Some("directed") => true,
            Some("undirected") => false,
            _ => options.directed,
        };
        let spaced = |name: &str| name.replace('\u{a0}', " ");
        let [from, to] =
            names.map(|name| are_whole.then(|| whole_number(name)).flatten().unwrap_or_else(|| spaced(name)));
        let is_lone = row.cells.len() <= ends[0].saturating_add(1);
        add_row([&from, &to], is_lone, directed, &mut graph).map_err(|error| error.on_line(row.line))?;
    }
    Ok(graph.finish())
}

/// R numbers the rows, in quotes unless it is told otherwise, and heads that column with no cell.
fn add_corner(rows: &mut [Row]) {
    let is_numbered = |row: &Row| number(row.cell(0)).is_some() && (row.is_quoted(0) || number(row.cell(1)).is_none());
    if let [header, body @ ..] = rows
        && body.first().is_some_and(|row| row.cells.len() > 2 && is_numbered(row) && !is_numbered(header))
        && body.iter().all(|row| row.written == header.written + 1 && is_numbered(row))
    {
        header.cells.insert(0, "".into());
        header.written += 1;
    }
}

/// A whole number as a name. NumPy writes 2 as `2.0e+00`, and pandas as `2.0` in a column with gaps.
fn whole_number(name: &str) -> Option<String> {
    if name.bytes().all(|digit| digit.is_ascii_digit()) {
        return Some(name.into());
    }
    let value = number(name).filter(|value| value.fract() == 0.0 && value.abs() < 1e15);
    value.filter(|_| name.ends_with(".0") || name.contains("e+") || name.contains("E+")).map(|value| value.to_string())
}

fn add_row(ends: [&str; 2], is_lone: bool, directed: bool, graph: &mut GraphBuilder) -> Result<()> {
    match ends {
        ["", _] => Err(Error::input("the first vertex is missing")),
        [lone, ""] if is_lone => graph.vertex(lone).map(drop),
        [_, ""] => Err(Error::input("the second vertex is missing")),
        [_, "#"] => Err(Error::input("a name with blanks in it goes in double quotes")),
        [_, sign]
            if sign.chars().all(|letter| "-–—<>=→←↔".contains(letter)) || sign == "{}" || sign.starts_with("{'") =>
        {
            Err(Error::input(format!("{} is no vertex", excerpt(sign)))
                .with_hint("write all the edges in one way: a b, or a-b and a->b"))
        }
        [from, to] => {
            let (from, to) = (graph.vertex(from)?, graph.vertex(to)?);
            graph.edge(from, to, directed)
        }
    }
}
