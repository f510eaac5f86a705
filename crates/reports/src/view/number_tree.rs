//! The tree of numbers, with the path from 0 to one of them.

use base::error::Result;
use base::limits::Limits;
use values::Surreal;

use super::canvas::{Anchor, Canvas, GREY, INK, ORANGE, Pen, Point, WHITE, abridged, text_width};
use super::figure::Figure;

/// The whole tree is drawn to this day, and the path alone to the next one.
const FULL_DAYS: usize = 4;
const PATH_DAYS: usize = 9;
const WIDTH: f64 = 860.0;
const LEFT: f64 = 90.0;
const TOP: f64 = 64.0;
const DAY: f64 = 52.0;
const PATH: Pen = Pen::solid(ORANGE, 2.5);

/// A number of the tree, between the nearest of its ancestors.
#[derive(Clone)]
struct Node {
    number: Surreal,
    ends: [Option<Surreal>; 2],
    day: usize,
    x: f64,
}

impl Node {
    fn child(&self, is_greater: bool, limits: &Limits) -> Result<Self> {
        let mut ends = self.ends.clone();
        ends[usize::from(!is_greater)] = Some(self.number.clone());
        let [low, high] = ends.each_ref().map(|end| end.as_ref().map(|end| (end, false)));
        let step = WIDTH / f64::from(4 << self.day.min(FULL_DAYS));
        let x = self.x + if is_greater { step } else { -step };
        Ok(Self { number: Surreal::simplest_between(low, high, limits)?, ends, day: self.day + 1, x })
    }

    fn at(&self) -> Point {
        (self.x, TOP + DAY * self.day as f64)
    }
}

pub(super) fn figure(target: &Surreal, limits: &Limits) -> Result<Figure> {
    let root = Node { number: Surreal::ZERO, ends: [None, None], day: 0, x: LEFT + WIDTH / 2.0 };
    let mut path = vec![root.clone()];
    while let Some(last) = path.last().filter(|last| last.number != *target && last.day < PATH_DAYS) {
        path.push(last.child(*target > last.number, limits)?);
    }
    let last = &path[path.len() - 1];
    let (name, signs) = (abridged(&target.to_string(), 50), target.signs(limits)?);
    let rows = if last.number == *target { last.day.max(FULL_DAYS) } else { PATH_DAYS + 2 };
    let foot = TOP + DAY * rows as f64;
    let mut canvas =
        Canvas::new(WIDTH + 2.0 * LEFT + 60.0, foot + 62.0, &format!("The path to {name} in the tree of numbers"));

    let mut nodes = vec![root];
    for parent in 0..(1 << FULL_DAYS) - 1 {
        for is_greater in [false, true] {
            let child = nodes[parent].child(is_greater, limits)?;
            canvas.line(nodes[parent].at(), child.at(), GREY, 1.0);
            nodes.push(child);
        }
    }
    canvas.polyline(&path.iter().map(Node::at).collect::<Vec<_>>(), PATH);
    for day in 0..=last.day.max(FULL_DAYS) {
        canvas.text((16.0, TOP + DAY * day as f64), &format!("day {day}"), 12.0, Anchor::Start, GREY);
    }
    if last.number != *target {
        let end = (last.x, foot);
        canvas.stroke(last.at(), end, Pen { dashed: true, ..PATH });
        let day = format!("day {}", abridged(&signs.length().to_string(), 40));
        canvas.text((16.0, foot - 24.0), &day, 12.0, Anchor::Start, GREY);
        let half = text_width(&name, 13.0) / 2.0;
        label(&mut canvas, (end.0.clamp(half + 24.0, WIDTH + 2.0 * LEFT + 36.0 - half), foot), &name, ORANGE);
    }
    nodes.iter().for_each(|node| label(&mut canvas, node.at(), &node.number.to_string(), GREY));
    path.iter().for_each(|node| label(&mut canvas, node.at(), &node.number.to_string(), ORANGE));
    if let Some(text) = signs.text().ok().filter(|_| !target.is_zero()) {
        canvas.note(&format!("Signs: {}", abridged(&text, 120)));
    }
    Ok(canvas.finish())
}

fn label(canvas: &mut Canvas, (x, y): Point, text: &str, border: &str) {
    let width = text_width(text, 13.0) + 12.0;
    canvas.frame((x - width / 2.0, y - 11.0), (width, 22.0), 11.0, WHITE, border);
    canvas.text((x, y), text, 13.0, Anchor::Middle, INK);
}
