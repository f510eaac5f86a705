//! An SVG picture under construction, in the one style that all pictures share.

use svg::node::element::{Circle, Element, Group, Line, Path, Rectangle, Text, Title};
use svg::{Document, Node};

pub(super) const INK: &str = "#1f2933";
pub(super) const FAINT: &str = "#d9dee4";
pub(super) const BLUE: &str = "#1f5fa8";
pub(super) const ORANGE: &str = "#c8551b";
pub(super) const RED: &str = "#c62828";
pub(super) const GREEN: &str = "#2e7d32";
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

pub(super) struct Canvas(Document);

/// Tenths of a pixel are enough, and keep the file short.
fn round(length: f64) -> f64 {
    (length * 10.0).round() / 10.0
}

fn pair((x, y): Point) -> String {
    format!("{} {}", round(x), round(y))
}

/// The data of a path of straight lines.
fn through(corners: &[Point]) -> String {
    format!("M{}", corners.iter().copied().map(pair).collect::<Vec<_>>().join("L"))
}

/// XML has no way to write most control characters.
fn legal(text: &str) -> String {
    text.replace(|letter: char| letter.is_control() || matches!(letter, '\u{fffe}' | '\u{ffff}'), " ")
}

impl Canvas {
    /// A white picture with `title` at its top.
    pub fn new(width: f64, height: f64, title: &str) -> Self {
        let document = Document::new()
            .set("viewBox", (0, 0, round(width), round(height)))
            .set("width", round(width))
            .set("height", round(height))
            .set("role", "img")
            .set("font-family", "Helvetica, Arial, sans-serif")
            .add(Title::new(legal(title)));
        let mut canvas = Self(document);
        canvas.rectangle((0.0, 0.0), (width, height), "#fff");
        let fitting = ((width - 32.0) / 8.0) as usize;
        let heading = match title.char_indices().nth(fitting) {
            Some((end, _)) => format!("{}…", &title[..end]),
            None => title.into(),
        };
        canvas.text((16.0, 22.0), &heading, 15.0, Anchor::Start, INK);
        canvas
    }

    pub fn rectangle(&mut self, (x, y): Point, (width, height): Point, fill: &str) {
        let corner = Rectangle::new().set("x", round(x)).set("y", round(y));
        self.add(corner.set("width", round(width)).set("height", round(height)).set("fill", fill));
    }

    pub fn circle(&mut self, (x, y): Point, radius: f64, fill: &str) {
        self.add(Circle::new().set("cx", round(x)).set("cy", round(y)).set("r", round(radius)).set("fill", fill));
    }

    pub fn line(&mut self, from: Point, to: Point, colour: &str, width: f64) {
        let line = Line::new().set("x1", round(from.0)).set("y1", round(from.1));
        self.add(line.set("x2", round(to.0)).set("y2", round(to.1)).set("stroke", colour).set("stroke-width", width));
    }

    /// A rectangle with a border, and corners rounded by `radius`.
    pub fn frame(&mut self, (x, y): Point, (width, height): Point, radius: f64, fill: &str, border: &str) {
        let corner = Rectangle::new().set("x", round(x)).set("y", round(y)).set("rx", round(radius));
        self.add(
            corner.set("width", round(width)).set("height", round(height)).set("fill", fill).set("stroke", border),
        );
    }

    /// A circle with a border.
    pub fn disc(&mut self, (x, y): Point, radius: f64, fill: &str, border: &str) {
        let circle = Circle::new().set("cx", round(x)).set("cy", round(y)).set("r", round(radius));
        self.add(circle.set("fill", fill).set("stroke", border).set("stroke-width", 1.5));
    }

    /// Cubic Bézier curves from `start`, each given by two control points and its end.
    pub fn curve(&mut self, start: Point, curves: &[[Point; 3]], pen: Pen) {
        let data: String = curves.iter().map(|points| format!("C{}", points.map(pair).join(" "))).collect();
        self.trace(format!("M{}{data}", pair(start)), pen);
    }

    pub fn polyline(&mut self, corners: &[Point], pen: Pen) {
        self.trace(through(corners), pen);
    }

    pub fn polygon(&mut self, corners: &[Point], fill: &str, border: &str) {
        self.add(Path::new().set("d", through(corners) + "z").set("fill", fill).set("stroke", border));
    }

    fn trace(&mut self, data: String, pen: Pen) {
        let path = Path::new().set("d", data).set("fill", "none");
        let path = path.set("stroke", pen.colour).set("stroke-width", pen.width);
        self.add(if pen.dashed { path.set("stroke-dasharray", "7 4") } else { path });
    }

    pub fn stroke(&mut self, from: Point, to: Point, pen: Pen) {
        self.curve(from, &[[from, to, to]], pen);
    }

    /// The head of an arrow that comes from the direction of `from`.
    pub fn arrowhead(&mut self, from: Point, (x, y): Point, length: f64, colour: &str) {
        let heading = (y - from.1).atan2(x - from.0);
        let barb = |angle: f64| format!("{} {}", round(x - length * angle.cos()), round(y - length * angle.sin()));
        let data = format!("M{} {}L{} {}z", round(x), round(y), barb(heading - 0.45), barb(heading + 0.45));
        self.add(Path::new().set("d", data).set("fill", colour));
    }

    /// Many round dots in one path.
    pub fn dots(&mut self, centres: impl Iterator<Item = Point>, diameter: f64, colour: &str) {
        let data: String = centres.map(|(x, y)| format!("M{} {}h.01", round(x), round(y))).collect();
        if !data.is_empty() {
            let path = Path::new().set("d", data).set("stroke", colour).set("stroke-width", round(diameter));
            self.add(path.set("stroke-linecap", "round"));
        }
    }

    /// Short texts in one style, each centred on its point.
    pub fn labels(&mut self, labels: impl Iterator<Item = (Point, String)>, size: f64, colour: &str) {
        let style = Group::new().set("font-size", round(size)).set("text-anchor", "middle").set("fill", colour);
        self.add(labels.fold(style, |group, ((x, y), text)| {
            group.add(Text::new(legal(&text)).set("x", round(x)).set("y", round(y + 0.35 * size)))
        }));
    }

    /// Text whose middle is at the height `y`.
    pub fn text(&mut self, (x, y): Point, text: &str, size: f64, anchor: Anchor, colour: &str) {
        let anchor = match anchor {
            Anchor::Start => "start",
            Anchor::Middle => "middle",
            Anchor::End => "end",
        };
        let text = Text::new(legal(text)).set("x", round(x)).set("y", round(y + 0.35 * size));
        self.add(text.set("font-size", round(size)).set("text-anchor", anchor).set("fill", colour));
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
        use std::fmt::Write;
        let mut data = String::new();
        for row in 0..grid.1 {
            let mut pen = None;
            let mut column = 0;
            while let Some(start) = (column..grid.0).find(|&column| filled(column, row)) {
                column = (start..grid.0).find(|&column| !filled(column, row)).unwrap_or(grid.0);
                let _infallible = match pen.replace(column) {
                    None => write!(data, "M{start} {row}.5h{}", column - start),
                    Some(pen) => write!(data, "m{} 0h{}", start - pen, column - start),
                };
            }
        }
        if !data.is_empty() {
            let transform = format!("translate({} {}) scale({:.5} {:.5})", origin.0, origin.1, cell.0, -cell.1);
            self.add(
                Path::new()
                    .set("d", data)
                    .set("stroke", colour)
                    .set("transform", transform)
                    .set("shape-rendering", "crispEdges"),
            );
        }
    }

    fn add(&mut self, element: impl Into<Element>) {
        self.0.append(element.into());
    }

    pub fn finish(self) -> String {
        format!("{}\n", self.0)
    }
}

/// Round numbers from 0 to `last` at which to label an axis, at most `most` steps apart.
pub(super) fn ticks(last: u64, most: u64) -> impl Iterator<Item = u64> {
    let steps = (0..19).flat_map(|power| [1, 2, 5].map(|digit| digit * 10u64.pow(power)));
    let step = steps.into_iter().find(|step| last / step <= most).unwrap_or(u64::MAX);
    (0..=last / step).map(move |count| count * step)
}
