//! Shapes as a `tikzpicture` that needs no library of TikZ. Its text is set in the font of the document, and stays text.

use base::error::{Error, Result};
use base::words::grouped;
use data::latex_text::escape;
use itertools::Itertools;

use super::shape::{DASHES, Lettering, Paint, Shape, Stroke};
use crate::view::canvas::{Anchor, Point};

/// TeX holds a whole picture in its memory, and takes a few milliseconds for each piece.
const MAX_PIECES: usize = 20_000;
/// A path takes TikZ the square of its length.
const PIECES_PER_PATH: usize = 8;
/// Text is set at a size that every font has, and scaled.
const FONT_POINTS: f64 = 10.0;

/// `unit` is the size of a pixel in points.
pub fn write(shapes: &[Shape], height: f64, unit: f64) -> Result<String> {
    let pieces: usize = shapes.iter().map(pieces).sum();
    if pieces > MAX_PIECES {
        let (most, pieces) = (grouped(MAX_PIECES), grouped(pieces));
        return Err(Error::input(format!("a TikZ picture has at most {most} shapes, and this one has {pieces}"))
            .with_hint("a PDF has no such limit, and \\includegraphics shows it"));
    }
    let mut writer = Writer { height, unit, colours: Vec::new(), commands: Vec::new() };
    shapes.iter().for_each(|shape| writer.shape(shape));
    let colours = writer.colours.iter().map(|digits| format!("\\definecolor{{c{digits}}}{{HTML}}{{{digits}}}"));
    Ok(format!(
        "% Needs \\usepackage{{tikz}}.\n\
         \\begin{{tikzpicture}}[x=1pt, y=1pt, inner sep=0pt, outer sep=0pt, \
         font=\\fontsize{{{FONT_POINTS}}}{{{FONT_POINTS}}}\\selectfont]\n{}\n\\end{{tikzpicture}}\n",
        colours.chain(writer.commands.iter().cloned()).join("\n")
    ))
}

fn pieces(shape: &Shape) -> usize {
    match shape {
        Shape::Dots { centres, .. } => centres.len(),
        Shape::Texts { texts, .. } => texts.len(),
        Shape::Cells { runs, .. } => runs.len(),
        _ => 1,
    }
}

struct Writer {
    height: f64,
    unit: f64,
    /// Each as six hexadecimal digits.
    colours: Vec<String>,
    commands: Vec<String>,
}

impl Writer {
    fn shape(&mut self, shape: &Shape) {
        match shape {
            Shape::Rectangle { corner, size, radius, paint } => {
                let rounded =
                    if *radius > 0.0 { format!("[rounded corners={}] ", self.length(*radius)) } else { String::new() };
                self.path(paint, rounded + &self.rectangle([*corner, (corner.0 + size.0, corner.1 + size.1)]));
            }
            Shape::Circle { centre, radius, paint } => self.path(paint, self.circle(*centre, *radius)),
            Shape::Line { ends, stroke } => self.trace(stroke, ends.map(|end| self.point(end)).join(" -- ")),
            Shape::Path { corners, is_closed, paint } => {
                let corners = corners.iter().map(|&corner| self.point(corner));
                self.path(paint, corners.chain(is_closed.then(|| "cycle".into())).join(" -- "));
            }
            Shape::Curve { start, curves, stroke } => {
                let curves = curves.iter().map(|curve| curve.map(|point| self.point(point)));
                let rest = curves
                    .map(|[first, second, end]| format!(" .. controls {first} and {second} .. {end}"))
                    .join("\n ");
                self.trace(stroke, self.point(*start) + &rest);
            }
            Shape::Dots { centres, diameter, colour } => {
                self.fill(colour, &centres.iter().map(|&centre| self.circle(centre, diameter / 2.0)).collect_vec());
            }
            Shape::Texts { texts, lettering, colour } => {
                texts.iter().for_each(|(at, text)| self.text(*at, text, *lettering, colour));
            }
            Shape::Cells { origin, cell, runs, colour } => {
                self.fill(colour, &runs.iter().map(|run| self.rectangle(run.corners(*origin, *cell))).collect_vec());
            }
        }
    }

    fn text(&mut self, at: Point, text: &str, lettering: Lettering, colour: &str) {
        let anchor = match lettering.anchor {
            Anchor::Start => "base west",
            Anchor::Middle => "base",
            Anchor::End => "base east",
        };
        let (colour, scale) = (self.colour(colour), lettering.size * self.unit / FONT_POINTS);
        let turn = if lettering.is_upright { ", rotate=90" } else { "" };
        let (at, text) = (self.point(lettering.baseline(at)), escape(text));
        self.commands
            .push(format!("\\node[anchor={anchor}, text={colour}, scale={scale:.3}{turn}] at {at} {{{text}}};"));
    }

    fn fill(&mut self, colour: &str, pieces: &[String]) {
        let paint = Paint { fill: Some(colour.into()), stroke: None };
        pieces.chunks(PIECES_PER_PATH).for_each(|pieces| self.path(&paint, pieces.join(" ")));
    }

    fn trace(&mut self, stroke: &Stroke, path: String) {
        self.path(&Paint { fill: None, stroke: Some(stroke.clone()) }, path);
    }

    fn path(&mut self, paint: &Paint, path: String) {
        let mut options = Vec::from_iter(paint.fill.iter().map(|fill| format!("fill={}", self.colour(fill))));
        if let Some(Stroke { colour, width, dashed }) = &paint.stroke {
            options.push(format!("draw={}, line width={}", self.colour(colour), self.length(*width)));
            let [on, off] = DASHES.map(|length| self.length(length));
            options.extend(dashed.then(|| format!("dash pattern=on {on} off {off}")));
        }
        self.commands.push(format!("\\path[{}] {path};", options.join(", ")));
    }

    fn colour(&mut self, colour: &str) -> String {
        let digits = colour.trim_start_matches('#').to_ascii_uppercase();
        let digits = if digits.len() == 3 { digits.chars().flat_map(|digit| [digit; 2]).collect() } else { digits };
        let name = format!("c{digits}");
        if !self.colours.contains(&digits) {
            self.colours.push(digits);
        }
        name
    }

    fn rectangle(&self, corners: [Point; 2]) -> String {
        corners.map(|corner| self.point(corner)).join(" rectangle ")
    }

    fn circle(&self, centre: Point, radius: f64) -> String {
        format!("{} circle ({})", self.point(centre), self.length(radius))
    }

    /// In points, since a large picture has more pixels than TeX can count.
    fn point(&self, (x, y): Point) -> String {
        format!("({:.2},{:.2})", x * self.unit, (self.height - y) * self.unit)
    }

    fn length(&self, pixels: f64) -> String {
        format!("{:.2}pt", pixels * self.unit)
    }
}
