//! Shapes as SVG.

use std::fmt::Write;

use itertools::Itertools;
use svg::node::element::{Circle, Element, Group, Line, Path, Rectangle, Text, Title};
use svg::{Document, Node};

use super::shape::{DASHES, Lettering, Paint, Run, Shape, Stroke, round};
use crate::view::canvas::{Anchor, Point, WHITE};

pub fn write(shapes: &[Shape], (width, height): Point, description: &str) -> String {
    let (width, height) = (round(width), round(height));
    let document = Document::new()
        .set("viewBox", (0, 0, width, height))
        .set("width", width)
        .set("height", height)
        .set("role", "img")
        .set("font-family", "Helvetica, Arial, sans-serif")
        .add(Title::new(legal(description)))
        .add(Rectangle::new().set("width", width).set("height", height).set("fill", WHITE));
    format!("{}\n", shapes.iter().map(element).fold(document, Document::add))
}

fn element(shape: &Shape) -> Element {
    match shape {
        Shape::Rectangle { corner, size, radius, paint } => {
            let rectangle = Rectangle::new().set("x", round(corner.0)).set("y", round(corner.1));
            let rectangle = rectangle.set("width", round(size.0)).set("height", round(size.1));
            painted(if *radius > 0.0 { rectangle.set("rx", round(*radius)) } else { rectangle }, paint)
        }
        Shape::Circle { centre: (x, y), radius, paint } => {
            painted(Circle::new().set("cx", round(*x)).set("cy", round(*y)).set("r", round(*radius)), paint)
        }
        Shape::Line { ends: [from, to], stroke } => {
            let line = Line::new().set("x1", round(from.0)).set("y1", round(from.1));
            stroked(line.set("x2", round(to.0)).set("y2", round(to.1)).into(), stroke)
        }
        Shape::Path { corners, is_closed, paint } => {
            let data = format!("M{}{}", corners.iter().copied().map(pair).join("L"), if *is_closed { "z" } else { "" });
            painted(Path::new().set("d", data), paint)
        }
        Shape::Curve { start, curves, stroke } => {
            let data: String = curves.iter().map(|points| format!("C{}", points.map(pair).join(" "))).collect();
            stroked(Path::new().set("d", format!("M{}{data}", pair(*start))).set("fill", "none").into(), stroke)
        }
        Shape::Dots { centres, diameter, colour } => {
            let data: String = centres.iter().map(|&centre| format!("M{}h.01", pair(centre))).collect();
            let path = Path::new().set("d", data).set("stroke", &**colour).set("stroke-width", round(*diameter));
            path.set("stroke-linecap", "round").into()
        }
        Shape::Texts { texts, lettering, colour } => lettered(texts, *lettering, colour),
        Shape::Cells { origin, cell, runs, colour } => {
            let transform = format!("translate({}) scale({:.5} {:.5})", pair(*origin), cell.0, -cell.1);
            let path = Path::new().set("d", strokes_of(runs)).set("stroke", &**colour).set("transform", transform);
            path.set("shape-rendering", "crispEdges").into()
        }
    }
}

fn lettered(texts: &[(Point, String)], lettering: Lettering, colour: &str) -> Element {
    let text = |(at, text): &(Point, String)| {
        let (x, y) = lettering.baseline(*at);
        let text = Text::new(legal(text)).set("x", round(x)).set("y", round(y));
        if lettering.is_upright { text.set("transform", format!("rotate(-90 {})", pair((x, y)))) } else { text }
    };
    let mut element: Element = match texts {
        [only] => text(only).into(),
        _ => texts.iter().map(text).fold(Group::new(), Group::add).into(),
    };
    let anchor = match lettering.anchor {
        Anchor::Start => "start",
        Anchor::Middle => "middle",
        Anchor::End => "end",
    };
    element.assign("font-size", round(lettering.size));
    element.assign("text-anchor", anchor);
    element.assign("fill", colour);
    element
}

/// A run is a stroke along the middle of its row, which is the shortest to write.
fn strokes_of(runs: &[Run]) -> String {
    let (mut data, mut last) = (String::new(), None::<Run>);
    for &run @ Run { row, start, end } in runs {
        let _infallible = match last.replace(run).filter(|last| last.row == row) {
            None => write!(data, "M{start} {row}.5h{}", end - start),
            Some(last) => write!(data, "m{} 0h{}", start - last.end, end - start),
        };
    }
    data
}

fn painted(element: impl Into<Element>, paint: &Paint) -> Element {
    let mut element = element.into();
    element.assign("fill", paint.fill.as_deref().unwrap_or("none"));
    paint.stroke.iter().fold(element, stroked)
}

fn stroked(mut element: Element, stroke: &Stroke) -> Element {
    element.assign("stroke", &*stroke.colour);
    if stroke.width != 1.0 {
        element.assign("stroke-width", stroke.width);
    }
    if stroke.dashed {
        element.assign("stroke-dasharray", DASHES.iter().join(" "));
    }
    element
}

fn pair((x, y): Point) -> String {
    format!("{} {}", round(x), round(y))
}

/// XML has no way to write most control characters.
fn legal(text: &str) -> String {
    text.replace(|letter: char| letter.is_control() || matches!(letter, '\u{fffe}' | '\u{ffff}'), " ")
}
