//! What a figure is made of. Lengths are in pixels, and run down the page.

use crate::view::canvas::{Anchor, Point, text_width};

/// Colours are `#rgb` or `#rrggbb`.
#[derive(Clone, Default)]
pub struct Paint {
    pub fill: Option<String>,
    pub stroke: Option<Stroke>,
}

#[derive(Clone)]
pub struct Stroke {
    pub colour: String,
    pub width: f64,
    pub dashed: bool,
}

/// The length of a dash, and of the gap after it.
pub const DASHES: [f64; 2] = [7.0, 4.0];
/// How far below its middle a text has its baseline, for a size of 1.
pub const BASELINE: f64 = 0.35;

#[derive(Clone, Copy)]
pub struct Lettering {
    pub size: f64,
    pub anchor: Anchor,
    /// Whether it reads from the bottom up.
    pub is_upright: bool,
}

#[derive(Clone)]
pub enum Shape {
    Rectangle {
        corner: Point,
        size: Point,
        radius: f64,
        paint: Paint,
    },
    Circle {
        centre: Point,
        radius: f64,
        paint: Paint,
    },
    Line {
        ends: [Point; 2],
        stroke: Stroke,
    },
    /// Straight lines through the corners.
    Path {
        corners: Vec<Point>,
        is_closed: bool,
        paint: Paint,
    },
    /// Cubic Bézier curves, each given by two control points and its end.
    Curve {
        start: Point,
        curves: Vec<[Point; 3]>,
        stroke: Stroke,
    },
    Dots {
        centres: Vec<Point>,
        diameter: f64,
        colour: String,
    },
    /// Each has its middle at the height of its point.
    Texts {
        texts: Vec<(Point, String)>,
        lettering: Lettering,
        colour: String,
    },
    /// Runs of cells in a grid whose rows count up from `origin`.
    Cells {
        origin: Point,
        cell: Point,
        runs: Vec<Run>,
        colour: String,
    },
}

#[derive(Clone, Copy)]
pub struct Run {
    pub row: usize,
    pub start: usize,
    pub end: usize,
}

#[derive(Clone, Copy)]
pub struct Bounds {
    pub left: f64,
    pub top: f64,
    pub right: f64,
    pub bottom: f64,
}

impl Bounds {
    pub fn at((left, top): Point, (width, height): Point) -> Self {
        Self { left, top, right: left + width, bottom: top + height }
    }

    pub fn of(shapes: &[Shape]) -> Option<Self> {
        shapes.iter().filter_map(Shape::bounds).reduce(Self::with)
    }

    pub fn width(&self) -> f64 {
        self.right - self.left
    }

    pub fn height(&self) -> f64 {
        self.bottom - self.top
    }

    pub fn centre(&self) -> Point {
        ((self.left + self.right) / 2.0, (self.top + self.bottom) / 2.0)
    }

    pub fn with(self, other: Self) -> Self {
        let (left, top) = (self.left.min(other.left), self.top.min(other.top));
        Self { left, top, right: self.right.max(other.right), bottom: self.bottom.max(other.bottom) }
    }

    fn around(points: impl IntoIterator<Item = Point>, reach: f64) -> Option<Self> {
        points.into_iter().map(|(x, y)| Self::at((x - reach, y - reach), (2.0 * reach, 2.0 * reach))).reduce(Self::with)
    }
}

impl Run {
    /// Two opposite corners.
    pub fn corners(self, origin: Point, cell: Point) -> [Point; 2] {
        let corner = |column: usize, row: usize| (origin.0 + cell.0 * column as f64, origin.1 - cell.1 * row as f64);
        [corner(self.start, self.row), corner(self.end, self.row + 1)]
    }
}

impl Lettering {
    fn bounds(self, (x, y): Point, text: &str) -> Bounds {
        let (length, height) = (text_width(text, self.size), 1.2 * self.size);
        let before = match self.anchor {
            Anchor::Start => 0.0,
            Anchor::Middle => length / 2.0,
            Anchor::End => length,
        };
        match self.is_upright {
            true => Bounds::at((x - height / 2.0, y + before - length), (height, length)),
            false => Bounds::at((x - before, y - height / 2.0), (length, height)),
        }
    }

    /// The point of the baseline that goes with the middle of a text.
    pub fn baseline(self, (x, y): Point) -> Point {
        if self.is_upright { (x + BASELINE * self.size, y) } else { (x, y + BASELINE * self.size) }
    }
}

/// The point of a cubic Bézier curve at `t`, from 0 to 1.
pub fn along(points: [Point; 4], t: f64) -> Point {
    let weights = [(1.0 - t).powi(3), 3.0 * t * (1.0 - t).powi(2), 3.0 * t * t * (1.0 - t), t.powi(3)];
    points
        .iter()
        .zip(weights)
        .fold((0.0, 0.0), |sum, (point, weight)| (sum.0 + point.0 * weight, sum.1 + point.1 * weight))
}

impl Shape {
    fn bounds(&self) -> Option<Bounds> {
        match self {
            Self::Rectangle { corner, size, .. } => Some(Bounds::at(*corner, *size)),
            Self::Circle { centre, radius, .. } => Bounds::around([*centre], *radius),
            Self::Line { ends, stroke } => Bounds::around(*ends, stroke.width / 2.0),
            Self::Path { corners, .. } => Bounds::around(corners.iter().copied(), 0.0),
            Self::Curve { start, curves, stroke } => {
                let starts = [*start].into_iter().chain(curves.iter().map(|&[.., end]| end));
                let samples = starts.zip(curves).flat_map(|(start, &[first, second, end])| {
                    (0..=8).map(move |step| along([start, first, second, end], f64::from(step) / 8.0))
                });
                Bounds::around(samples, stroke.width / 2.0)
            }
            Self::Dots { centres, diameter, .. } => Bounds::around(centres.iter().copied(), diameter / 2.0),
            Self::Texts { texts, lettering, .. } => {
                texts.iter().map(|(at, text)| lettering.bounds(*at, text)).reduce(Bounds::with)
            }
            Self::Cells { origin, cell, runs, .. } => {
                Bounds::around(runs.iter().flat_map(|run| run.corners(*origin, *cell)), 0.0)
            }
        }
    }

    #[must_use]
    pub fn moved(mut self, (right, down): Point) -> Self {
        let shift = |point: &mut Point| *point = (point.0 + right, point.1 + down);
        match &mut self {
            Self::Rectangle { corner: point, .. }
            | Self::Circle { centre: point, .. }
            | Self::Cells { origin: point, .. } => {
                shift(point);
            }
            Self::Line { ends, .. } => ends.iter_mut().for_each(shift),
            Self::Path { corners: points, .. } | Self::Dots { centres: points, .. } => {
                points.iter_mut().for_each(shift)
            }
            Self::Curve { start, curves, .. } => curves.iter_mut().flatten().chain([start]).for_each(shift),
            Self::Texts { texts, .. } => texts.iter_mut().map(|(at, _)| at).for_each(shift),
        }
        self
    }
}

/// Tenths of a pixel are enough, and keep a file short.
pub fn round(length: f64) -> f64 {
    // The sum turns -0 into 0.
    (length * 10.0).round() / 10.0 + 0.0
}
