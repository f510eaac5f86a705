//! The picture of a table. Lost positions are black marks, and other values differ in lightness as well as in hue.

use base::error::{Error, Result};
use base::limits::Limits;
use base::words::grouped;
use data::Datum;
use itertools::{Itertools, iproduct};

use super::canvas::{Anchor, Canvas, GREY, INK, WHITE, abridged, text_width, ticks};
use super::figure::Figure;
use super::plain_name::{capitalised, plain_name};
use super::records::table::TableFields;
use super::shades::{MOST_CATEGORIES, Shades};

const MAX_SIDE: usize = 1024;
const SIDE: f64 = 512.0;
/// A cell is no larger, unless its value needs the room.
const USUAL_CELL: f64 = 36.0;
const TOP: f64 = 68.0;
/// Along a longer side numbers are shaded in blocks of cells, to keep the file small. Marks and categories stay exact.
const MOST_BLOCKS: usize = 100;

pub(super) fn figure(table: &TableFields, limits: &Limits) -> Result<Figure> {
    let headings = |list: &Datum| list.list("the headings")?.to_vec(limits);
    let (rows, columns) = (headings(table.rows)?, headings(table.columns)?);
    let (height, width) = (rows.len(), columns.len());
    if height.max(width) > MAX_SIDE {
        let most = grouped(MAX_SIDE);
        return Err(Error::input(format!("a heat map has at most {most} rows and columns, not {height} × {width}")));
    }
    let mut cells = Vec::new();
    for row in table.cells.list("the cells")?.iter() {
        cells.extend(row.list("a row")?.to_vec(limits)?);
    }
    let scale = Shades::of(&cells);
    limits.check()?;
    let shades: Vec<_> = cells.iter().map(|value| scale.shade(value)).collect();

    let room = SIDE / height.max(width) as f64;
    let widest = (room >= 15.0).then(|| cells.iter().map(|value| text_width(&label(value), 1.0)).fold(1.0, f64::max));
    let cell = room.min(widest.map_or(0.0, |widest| (10.0 * widest + 4.0).round()).max(USUAL_CELL));
    // The size at which the cells show their values, if they can.
    let lettering = widest.map(|widest| ((cell - 4.0) / widest).min(13.0)).filter(|&size| size >= 7.0);
    let is_shaded = scale.len() <= MOST_CATEGORIES;
    if !is_shaded && lettering.is_none() {
        let count = grouped(scale.len());
        return Err(Error::input(format!(
            "a heat map has at most {MOST_CATEGORIES} colours, and this table has {count} different values"
        ))
        .with_hint("only numbers are put in ranges, so ask a question such as outcome, mean or temperature"));
    }
    let (left, bottom) = (0.0, (TOP + cell * height as f64).round());
    let size = (cell * width as f64, cell * height as f64);
    let centre = |row: usize, column: usize| (left + cell * (column as f64 + 0.5), bottom - cell * (row as f64 + 0.5));
    let given_title = table.title.text("the title")?;
    let (title, [across, up]) = captions(given_title);
    let mut canvas = Canvas::new(size.0, size.1, &title);

    let block = if scale.are_numbers { height.max(width).div_ceil(MOST_BLOCKS) } else { 1 };
    let blocks = (width.div_ceil(block), height.div_ceil(block));
    let commonest = |(row, column): (usize, usize)| {
        let stretch = |at: usize, end: usize| at * block..(at * block + block).min(end);
        let inside = iproduct!(stretch(row, height), stretch(column, width)).filter_map(|(r, c)| shades[r * width + c]);
        inside.sorted().dedup_with_count().max().map(|(_, shade)| shade)
    };
    let block_shades: Vec<_> = iproduct!(0..blocks.1, 0..blocks.0).map(commonest).collect();
    let block_size = (cell * width as f64 / blocks.0 as f64, cell * height as f64 / blocks.1 as f64);
    // One shade is the ground of the marks, which are drawn over it.
    let is_ground = scale.len() == 1;
    for shade in (0..scale.len()).filter(|_| is_shaded) {
        limits.check()?;
        let filled = |column: usize, row: usize| is_ground || block_shades[row * blocks.0 + column] == Some(shade);
        canvas.cells((left, bottom), block_size, blocks, &scale.colour(shade), filled);
    }

    let all = || iproduct!(0..height, 0..width);
    let is_marked = |row: usize, column: usize| shades[row * width + column].is_none();
    let marked = || all().filter(|&(row, column)| is_marked(row, column));
    // Tiny cells would be lost to the eye, so if they are few they are drawn larger than life.
    if cell < 4.0 && marked().count() <= 3 * height.max(width) && marked().count() * 20 < cells.len() {
        canvas.dots(marked().map(|(row, column)| centre(row, column)), 4.5, INK);
    } else {
        canvas.cells((left, bottom), (cell, cell), (width, height), INK, |column, row| is_marked(row, column));
    }
    if let Some(size) = lettering {
        for (on_marks, colour) in [(true, WHITE), (false, INK)] {
            let chosen = all().filter(|&(row, column)| is_marked(row, column) == on_marks);
            canvas.labels(chosen.map(|(r, c)| (centre(r, c), label(&cells[r * width + c]))), size, colour);
        }
    }
    canvas.frame((left, bottom - size.1), size, 0.0, "none", GREY);

    for row in labelled(&rows, cell, 20.0) {
        canvas.text((left - 8.0, centre(row, 0).1), &label(&rows[row]), 12.0, Anchor::End, INK);
    }
    let widest = columns.iter().map(|column| text_width(&label(column), 12.0)).fold(0.0, f64::max);
    for column in labelled(&columns, cell, widest + 8.0) {
        canvas.text((centre(0, column).0, bottom + 14.0), &label(&columns[column]), 12.0, Anchor::Middle, INK);
    }
    canvas.axes((left, bottom - size.1), size, across, up);
    scale.add_legend(&mut canvas, given_title.starts_with("Grundy"));
    if block > 1 && scale.len() > 1 {
        canvas.note(&format!("A shade is the commonest in a block of {block} × {block} cells."));
    }
    Ok(canvas.finish())
}

fn label(value: &Datum) -> String {
    match value {
        Datum::Text(text) => abridged(text, 11),
        _ => value.shortened(10),
    }
}

/// The headings that there is room to write, at round numbers if they are consecutive integers.
fn labelled(headings: &[Datum], cell: f64, room: f64) -> impl Iterator<Item = usize> {
    let room = if cell < 8.0 { room.max(56.0) } else { room };
    let step = ticks(10 * MAX_SIDE as u64, (10.0 * MAX_SIDE as f64 * cell / room) as u64).nth(1).unwrap_or(1);
    let is_round = |heading: &Datum| matches!(heading, Datum::Int(n) if n.unsigned_abs() % step == 0);
    let first = headings.iter().take(step as usize).position(is_round).unwrap_or(0);
    (first..headings.len()).step_by(step as usize)
}

/// The title of the picture, and the names of the axes across and up, from a title such as `Outcomes of (m, n) -> …`.
fn captions(title: &str) -> (String, [&str; 2]) {
    let (subject, source) = title.split_once(" of ").unwrap_or((title, ""));
    let is_plain = subject.chars().all(|letter| letter.is_alphanumeric() || " _".contains(letter));
    let subject = if is_plain { capitalised(&subject.replace('_', " ")) } else { "Values".into() };
    let parameters = source.split_once("->").and_then(|(head, _)| head.trim().strip_prefix('(')?.strip_suffix(')'));
    let is_name = |name: &&str| name.chars().all(|letter| letter.is_alphanumeric() || letter == '_');
    let names = parameters.and_then(|names| names.split(',').map(str::trim).rev().take_while(is_name).collect_array());
    let title = plain_name(source).map_or(subject.clone(), |name| format!("{subject} of {name}"));
    (title, names.unwrap_or(["second argument", "first argument"]))
}
