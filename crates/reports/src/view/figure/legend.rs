//! What the marks of a figure mean.

use super::shape::{Bounds, Shape};
use super::{SMALL_TEXT, caption, wrapped};
use crate::view::canvas::{Anchor, Point, text_width};

const LINE: f64 = 22.0;
const NOTE_LINE: f64 = 16.0;
/// Between a sample and its name, and between entries.
const GAP: f64 = 8.0;
const SPACE: f64 = 18.0;
/// A column beside a figure has room for at least so many entries.
const FEWEST_ROWS: usize = 12;

#[derive(Clone, Default)]
pub struct Legend {
    pub entries: Vec<Entry>,
    /// Sentences that follow the entries.
    pub notes: Vec<String>,
    /// Whether it stands to the right of the figure, and not below it.
    pub is_beside: bool,
}

#[derive(Clone)]
pub struct Entry {
    /// Drawn around the origin.
    pub sample: Vec<Shape>,
    /// Without one, the entry is not shown.
    pub name: String,
}

impl Legend {
    /// Its shapes, for a figure within `bounds`. Lines are no longer than `width`.
    pub fn shapes(&self, bounds: Bounds, width: f64) -> Vec<Shape> {
        let entries: Vec<_> = self.entries.iter().filter(|entry| !entry.name.is_empty()).collect();
        let samples = entries.iter().filter_map(|entry| Bounds::of(&entry.sample)).reduce(Bounds::with);
        let samples = samples.unwrap_or(Bounds::at((0.0, 0.0), (0.0, 0.0)));
        let line = LINE.max(samples.height() + 4.0);
        let widths = entries.iter().map(|entry| samples.width() + GAP + text_width(&entry.name, SMALL_TEXT));
        let widths: Vec<_> = widths.collect();
        let places = match self.is_beside {
            true => in_columns(&widths, ((bounds.height() / line) as usize).max(FEWEST_ROWS)),
            false => within(&widths, width),
        };
        let (mut shapes, mut bottom) = (Vec::new(), 0.0_f64);
        for (entry, (x, row)) in entries.iter().zip(places) {
            let y = line * (row as f64 + 0.5);
            shapes.extend(entry.sample.iter().map(|shape| shape.clone().moved((x - samples.left, y))));
            shapes.push(caption((x + samples.width() + GAP, y), &entry.name, SMALL_TEXT, Anchor::Start, false));
            bottom = bottom.max(y + line / 2.0);
        }
        let room = if self.is_beside { 180.0 } else { width };
        for (index, text) in self.notes.iter().flat_map(|note| wrapped(note, SMALL_TEXT, room)).enumerate() {
            let y = bottom + NOTE_LINE * (index as f64 + 0.7);
            shapes.push(caption((0.0, y), &text, SMALL_TEXT, Anchor::Start, false));
        }
        let own = Bounds::of(&shapes).map_or(0.0, |own| own.width());
        let corner: Point = match self.is_beside {
            true => (bounds.right + SPACE, bounds.top),
            false => (bounds.centre().0 - own / 2.0, bounds.bottom + 12.0),
        };
        shapes.into_iter().map(|shape| shape.moved(corner)).collect()
    }
}

/// Where each entry begins, and its row.
fn in_columns(widths: &[f64], rows: usize) -> Vec<(f64, usize)> {
    let (mut places, mut x) = (Vec::new(), 0.0);
    for column in widths.chunks(rows) {
        places.extend((0..column.len()).map(|row| (x, row)));
        x += column.iter().copied().fold(0.0, f64::max) + SPACE;
    }
    places
}

/// The same with the fewest rows that fit in `room`.
fn within(widths: &[f64], room: f64) -> Vec<(f64, usize)> {
    let fits =
        |places: &Vec<(f64, usize)>| places.iter().zip(widths).all(|((x, _), width)| *x == 0.0 || x + width <= room);
    (1..=widths.len()).map(|rows| in_columns(widths, rows)).find(fits).unwrap_or_default()
}
