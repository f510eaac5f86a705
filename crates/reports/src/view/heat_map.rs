//! The picture of a table. Lost positions are black marks, and other values differ in lightness as well as in hue.

use base::error::{Error, Result};
use base::limits::Limits;
use base::words::grouped;
use data::Datum;
use itertools::{Itertools, iproduct};
use values::Outcome;

use super::canvas::{Anchor, Canvas, GREY, INK, WHITE, abridged, text_width, ticks};
use super::records::table::TableFields;

const MAX_SIDE: usize = 1024;
const SIDE: f64 = 640.0;
const LARGEST_CELL: f64 = 36.0;
const TOP: f64 = 68.0;
/// All are light enough for black marks and figures to stand out.
const SHADES: [&str; 6] = ["#fdf8e4", "#e6f0c2", "#c2e3c0", "#9bd0c8", "#7db7d4", "#6c9bd2"];
/// A longer side is shaded in blocks of cells, to keep the file small. Marks stay exact.
const MOST_BLOCKS: usize = 100;

pub(super) fn svg(table: &TableFields, limits: &Limits) -> Result<String> {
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
    let scale = Scale::of(&cells);
    limits.check()?;
    let shades: Vec<_> = cells.iter().map(|value| scale.shade(value)).collect();

    let cell = (SIDE / height.max(width) as f64).min(LARGEST_CELL);
    let left = 28.0 + rows.iter().map(|row| text_width(&label(row), 12.0)).fold(0.0, f64::max).round();
    let (right, bottom) = (left + cell * width as f64, (TOP + cell * height as f64).round());
    let centre = |row: usize, column: usize| (left + cell * (column as f64 + 0.5), bottom - cell * (row as f64 + 0.5));
    let title = table.title.text("the title")?;
    let full_width = (right + 230.0).max(text_width(title, 15.0).min(SIDE) + 32.0);
    let mut canvas = Canvas::new(full_width, (bottom + 56.0).max(TOP + 230.0), title);

    let block = height.max(width).div_ceil(MOST_BLOCKS);
    let blocks = (width.div_ceil(block), height.div_ceil(block));
    let commonest = |(row, column): (usize, usize)| {
        let stretch = |at: usize, end: usize| at * block..(at * block + block).min(end);
        let inside = iproduct!(stretch(row, height), stretch(column, width)).filter_map(|(r, c)| shades[r * width + c]);
        inside.sorted().dedup_with_count().max().map(|(_, shade)| shade)
    };
    let block_shades: Vec<_> = iproduct!(0..blocks.1, 0..blocks.0).map(commonest).collect();
    let block_size = (cell * width as f64 / blocks.0 as f64, cell * height as f64 / blocks.1 as f64);
    for shade in 0..scale.names.len() {
        let filled = |column: usize, row: usize| block_shades[row * blocks.0 + column] == Some(shade);
        canvas.cells((left, bottom), block_size, blocks, scale.colour(shade), filled);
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
    if cell >= 15.0 {
        let widest = cells.iter().map(|value| text_width(&label(value), 1.0)).fold(1.0, f64::max);
        let size = ((cell - 4.0) / widest).min(13.0);
        for (on_marks, colour) in [(true, WHITE), (false, INK)].into_iter().filter(|_| size >= 7.0) {
            let chosen = all().filter(|&(row, column)| is_marked(row, column) == on_marks);
            canvas.labels(chosen.map(|(r, c)| (centre(r, c), label(&cells[r * width + c]))), size, colour);
        }
    }
    canvas.frame((left, bottom - cell * height as f64), (right - left, cell * height as f64), 0.0, "none", GREY);

    for row in labelled(&rows, cell, 20.0) {
        canvas.text((left - 8.0, centre(row, 0).1), &label(&rows[row]), 12.0, Anchor::End, INK);
    }
    let widest = columns.iter().map(|column| text_width(&label(column), 12.0)).fold(0.0, f64::max);
    for column in labelled(&columns, cell, widest + 8.0) {
        canvas.text((centre(0, column).0, bottom + 14.0), &label(&columns[column]), 12.0, Anchor::Middle, INK);
    }
    canvas.text((16.0, TOP - 16.0), "first argument", 12.0, Anchor::Start, INK);
    canvas.text((((left + right) / 2.0).max(64.0), bottom + 38.0), "second argument", 12.0, Anchor::Middle, INK);
    scale.legend(&mut canvas, right + 24.0, block, title.starts_with("Grundy"));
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

/// Which values are marked, and which share a shade.
struct Scale {
    marked: Option<Datum>,
    /// The least value of each shade, ascending.
    starts: Vec<Datum>,
    names: Vec<String>,
}

impl Scale {
    fn of(cells: &[Datum]) -> Self {
        let marks = [Datum::Outcome(Outcome::Previous), Datum::Int(0), Datum::Bool(true)];
        let marked = marks.into_iter().find(|mark| cells.contains(mark));
        let values: Vec<_> = cells.iter().filter(|&value| Some(value) != marked.as_ref()).unique().sorted().collect();
        let count = values.len().min(SHADES.len());
        let bands = (0..count).map(|band| &values[band * values.len() / count..(band + 1) * values.len() / count]);
        let name = |band: &[&Datum]| match band {
            [only] => label(only),
            _ => format!("{} to {}", label(band[0]), label(band[band.len() - 1])),
        };
        Self { marked, starts: bands.clone().map(|band| band[0].clone()).collect(), names: bands.map(name).collect() }
    }

    /// `None` for the marked value.
    fn shade(&self, value: &Datum) -> Option<usize> {
        (Some(value) != self.marked.as_ref()).then(|| self.starts.partition_point(|start| start <= value) - 1)
    }

    /// Few shades are spread as far apart as they go.
    fn colour(&self, shade: usize) -> &'static str {
        SHADES[shade * (SHADES.len() - 1) / (self.names.len() - 1).max(1)]
    }

    fn legend(&self, canvas: &mut Canvas, x: f64, block: usize, zero_loses: bool) {
        let marked = self.marked.iter().map(|value| match value {
            Datum::Outcome(_) => (INK, "P: the mover loses".into()),
            _ if zero_loses => (INK, "0: the mover loses".into()),
            _ => (INK, label(value)),
        });
        let shaded = self.names.iter().enumerate().map(|(shade, name)| match &self.starts[shade] {
            Datum::Outcome(Outcome::Next) if name == "N" => (self.colour(shade), "N: the mover wins".into()),
            _ => (self.colour(shade), name.clone()),
        });
        let mut y = TOP;
        for (colour, name) in marked.chain(shaded) {
            canvas.frame((x, y), (16.0, 16.0), 0.0, colour, GREY);
            canvas.text((x + 24.0, y + 8.0), &name, 12.0, Anchor::Start, INK);
            y += 24.0;
        }
        if block > 1 && self.names.len() > 1 {
            canvas.text((x, y + 12.0), "A shade is the commonest", 12.0, Anchor::Start, INK);
            canvas.text((x, y + 28.0), &format!("in a block of {block} × {block} cells."), 12.0, Anchor::Start, INK);
        }
    }
}
