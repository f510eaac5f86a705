//! A picture under construction, in the one style that all pictures share.

use super::figure::legend::{Entry, Legend};
use super::figure::shape::{Bounds, Lettering, Paint, Run, Shape, Stroke};
use super::figure::{Axes, Figure};

pub(super) const INK: &str = "#1f2933";
pub(super) const FAINT: &str = "#d9dee4";
pub(super) const BLUE: &str = "#1f5fa8";
pub(super) const ORANGE: &str = "#c8551b";
pub(super) const RED: &str = "#c62828";
pub(super) const GREEN: &str = "#2e7d32";
pub(super) const PURPLE: &str = "#7b3fa0";
pub(super) const GREY: &str = "#8a96a3";
pub(super) const WHITE: &str = "#fff";

pub(super) type Point = (f64, f64);

#[derive(Clone, Copy)]
pub(super) enum Anchor {
    Start,
    Middle,
    End,
}

/// How a line is drawn.
#[derive(Clone, Copy)]
pub(super) struct Pen {
    pub colour: &'static str,
    pub width: f64,
    pub dashed: bool,
}

impl Pen {
    pub const fn solid(colour: &'static str, width: f64) -> Self {
        Self { colour, width, dashed: false }
    }

    fn stroke(self) -> Stroke {
        Stroke { dashed: self.dashed, ..solid(self.colour, self.width) }
    }
}

/// About how wide a text is, erring on the wide side.
pub(super) fn text_width(text: &str, size: f64) -> f64 {
    textwrap::core::display_width(text) as f64 * size * 0.58
}

/// The text, with its middle left out if it has more than `most` letters.
pub(super) fn abridged(text: &str, most: usize) -> String {
    let letters: Vec<char> = text.chars().collect();
    if letters.len() <= most {
        return text.into();
    }
    let kept = (most - 1) / 2;
    letters[..kept].iter().chain(&['…']).chain(&letters[letters.len() - kept..]).collect()
}

/// Colours are `#rgb` or `#rrggbb`, and a fill or a border may be `none`.
pub(super) struct Canvas(Figure);

fn solid(colour: &str, width: f64) -> Stroke {
    Stroke { colour: colour.into(), width, dashed: false }
}

fn paint(fill: &str, border: &str, width: f64) -> Paint {
    Paint { fill: (fill != "none").then(|| fill.into()), stroke: (border != "none").then(|| solid(border, width)) }
}

impl Canvas {
    /// A white picture of about this size. In the end it is cut to what was drawn, and `title` is set above that.
    pub fn new(width: f64, height: f64, title: &str) -> Self {
        let (title, description, legend) = (title.into(), title.into(), Legend::default());
        Self(Figure { description, title, shapes: Vec::new(), size: (width, height), axes: None, legend })
    }

    pub fn rectangle(&mut self, corner: Point, size: Point, fill: &str) {
        self.frame(corner, size, 0.0, fill, "none");
    }

    pub fn circle(&mut self, centre: Point, radius: f64, fill: &str) {
        self.disc(centre, radius, fill, "none");
    }

    pub fn line(&mut self, from: Point, to: Point, colour: &str, width: f64) {
        self.add(Shape::Line { ends: [from, to], stroke: solid(colour, width) });
    }

    /// A rectangle with a border, and corners rounded by `radius`.
    pub fn frame(&mut self, corner: Point, size: Point, radius: f64, fill: &str, border: &str) {
        self.add(Shape::Rectangle { corner, size, radius, paint: paint(fill, border, 1.0) });
    }

    /// A circle with a border.
    pub fn disc(&mut self, centre: Point, radius: f64, fill: &str, border: &str) {
        self.add(Shape::Circle { centre, radius, paint: paint(fill, border, 1.5) });
    }

    /// Cubic Bézier curves from `start`, each given by two control points and its end.
    pub fn curve(&mut self, start: Point, curves: &[[Point; 3]], pen: Pen) {
        self.add(Shape::Curve { start, curves: curves.into(), stroke: pen.stroke() });
    }

    pub fn polyline(&mut self, corners: &[Point], pen: Pen) {
        let paint = Paint { fill: None, stroke: Some(pen.stroke()) };
        self.add(Shape::Path { corners: corners.into(), is_closed: false, paint });
    }

    pub fn polygon(&mut self, corners: &[Point], fill: &str, border: &str) {
        self.add(Shape::Path { corners: corners.into(), is_closed: true, paint: paint(fill, border, 1.0) });
    }

    pub fn stroke(&mut self, from: Point, to: Point, pen: Pen) {
        self.polyline(&[from, to], pen);
    }

    /// The head of an arrow that comes from the direction of `from`.
    pub fn arrowhead(&mut self, from: Point, (x, y): Point, length: f64, colour: &str) {
        let heading = (y - from.1).atan2(x - from.0);
        let barb = |angle: f64| (x - length * angle.cos(), y - length * angle.sin());
        self.polygon(&[(x, y), barb(heading - 0.45), barb(heading + 0.45)], colour, "none");
    }

    /// Many round dots in one path.
    pub fn dots(&mut self, centres: impl Iterator<Item = Point>, diameter: f64, colour: &str) {
        let centres: Vec<_> = centres.collect();
        if !centres.is_empty() {
            self.add(Shape::Dots { centres, diameter, colour: colour.into() });
        }
    }

    /// Short texts in one style, each centred on its point.
    pub fn labels(&mut self, labels: impl Iterator<Item = (Point, String)>, size: f64, colour: &str) {
        self.texts(labels.collect(), size, Anchor::Middle, colour);
    }

    /// Text whose middle is at the height `y`.
    pub fn text(&mut self, at: Point, text: &str, size: f64, anchor: Anchor, colour: &str) {
        self.texts(vec![(at, text.into())], size, anchor, colour);
    }

    fn texts(&mut self, mut texts: Vec<(Point, String)>, size: f64, anchor: Anchor, colour: &str) {
        texts.retain(|(_, text)| !text.is_empty());
        if !texts.is_empty() {
            let lettering = Lettering { size, anchor, is_upright: false };
            self.add(Shape::Texts { texts, lettering, colour: colour.into() });
        }
    }

    /// Fills the cells of a grid for which `filled(column, row)` holds, rows counting up from `origin`. Runs of cells
    /// are merged in one path, so the size follows the pattern and not the number of cells.
    pub fn cells(
        &mut self,
        origin: Point,
        cell: Point,
        grid: (usize, usize),
        colour: &str,
        filled: impl Fn(usize, usize) -> bool,
    ) {
        let mut runs = Vec::new();
        for row in 0..grid.1 {
            let mut end = 0;
            while let Some(start) = (end..grid.0).find(|&column| filled(column, row)) {
                end = (start..grid.0).find(|&column| !filled(column, row)).unwrap_or(grid.0);
                runs.push(Run { row, start, end });
            }
        }
        if !runs.is_empty() {
            self.add(Shape::Cells { origin, cell, runs, colour: colour.into() });
        }
    }

    /// Names the axes of the plot that fills this rectangle.
    pub fn axes(&mut self, corner: Point, size: Point, across: &str, up: &str) {
        self.0.axes = Some(Axes { area: Bounds::at(corner, size), names: [across.into(), up.into()] });
    }

    /// Adds an entry to the legend. Its `sample` is drawn around the origin.
    pub fn key(&mut self, name: &str, sample: impl FnOnce(&mut Self)) {
        let mut own = Self::new(0.0, 0.0, "");
        sample(&mut own);
        self.0.legend.entries.push(Entry { sample: own.0.shapes, name: name.into() });
    }

    /// Adds an entry for the lines of a pen.
    pub fn key_for_line(&mut self, name: &str, pen: Pen) {
        self.key(name, |canvas| canvas.stroke((-14.0, 0.0), (14.0, 0.0), pen));
    }

    /// Adds a sentence to the legend.
    pub fn note(&mut self, text: &str) {
        self.0.legend.notes.push(text.into());
    }

    /// The legend is otherwise below the picture.
    pub fn put_legend_beside(&mut self) {
        self.0.legend.is_beside = true;
    }

    fn add(&mut self, shape: Shape) {
        self.0.shapes.push(shape);
    }

    pub fn finish(self) -> Figure {
        self.0
    }
}

/// Round numbers from 0 to `last` at which to label an axis, at most `most` steps apart.
pub(super) fn ticks(last: u64, most: u64) -> impl Iterator<Item = u64> {
    let steps = (0..19).flat_map(|power| [1, 2, 5].map(|digit| digit * 10u64.pow(power)));
    let step = steps.into_iter().find(|step| last / step <= most).unwrap_or(u64::MAX);
    (0..=last / step).map(move |count| count * step)
}
