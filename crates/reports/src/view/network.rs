//! The picture of a position on a graph: spread out in the plane, or growing up from the ground.

use std::collections::VecDeque;

use base::error::{Error, Result};
use engine::rules::drawing::{Cell, Edge, Vertex};
use values::Player;

use super::canvas::{Anchor, BLUE, Canvas, GREEN, GREY, INK, Pen, Point, RED, WHITE, abridged};
use super::position::{Panel, piece};

const MAX_VERTICES: usize = 200;
const MAX_EDGES: usize = 1000;
pub(super) const SPACING: f64 = 64.0;
pub(super) const MARGIN: f64 = 44.0;

/// Left's lines are solid blue and Right's dashed red, in every picture.
pub(super) fn pen_of(player: Player, width: f64) -> Pen {
    match player {
        Player::Left => Pen::solid(BLUE, width),
        Player::Right => Pen { colour: RED, width, dashed: true },
    }
}

pub(super) fn panel(vertices: Vec<Vertex>, edges: Vec<Edge>, ground: Option<usize>) -> Result<Panel> {
    if vertices.len() > MAX_VERTICES || edges.len() > MAX_EDGES {
        return Err(Error::input(format!("a picture shows at most {MAX_VERTICES} vertices and {MAX_EDGES} edges")));
    }
    let (places, size) = places(vertices.len(), &edges, ground);
    let radius = if ground.is_some() { 4.0 } else { 14.0 };
    let paint = move |canvas: &mut Canvas, (left, top): Point| {
        let place = |vertex: usize| (left + places[vertex].0, top + places[vertex].1);
        if let Some(ground) = ground {
            canvas.rectangle((left, place(ground).1), (size.0, 4.0), GREY);
        }
        for (index, edge) in edges.iter().enumerate() {
            // The ground is one vertex, but an edge meets it straight below its other end.
            let end = |own: usize, other: usize| match ground {
                Some(ground) if own == ground && other == ground => (left + 20.0, place(own).1),
                Some(ground) if own == ground => (place(other).0, place(own).1),
                _ => place(own),
            };
            let is_parallel =
                |other: &&Edge| [(other.from, other.to), (other.to, other.from)].contains(&(edge.from, edge.to));
            let (rank, all) =
                (edges[..index].iter().filter(is_parallel).count(), edges.iter().filter(is_parallel).count());
            let (from, to) = (end(edge.from, edge.to), end(edge.to, edge.from));
            let is_blocked =
                (0..vertices.len()).any(|vertex| Some(vertex) != ground && is_in_the_way(place(vertex), from, to));
            let lane = rank as f64 - (all - 1) as f64 / 2.0 - if is_blocked { 1.5 } else { 0.0 };
            let bow = lane * if edge.from < edge.to { 22.0 } else { -22.0 };
            let [first, second] = if edge.from == edge.to { noose(from, rank) } else { arc(from, to, bow) };
            let shared = if ground.is_some() { Pen::solid(GREEN, 2.0) } else { Pen::solid(INK, 1.5) };
            let pen = edge.owner.map_or(shared, |owner| pen_of(owner, 4.5));
            canvas.curve(from, &[[first, second, to]], pen);
            if edge.directed {
                let back = radius / (second.0 - to.0).hypot(second.1 - to.1);
                let tip = (to.0 + (second.0 - to.0) * back, to.1 + (second.1 - to.1) * back);
                canvas.arrowhead(second, tip, 10.0, pen.colour);
            }
        }
        for (index, vertex) in vertices.iter().enumerate().filter(|&(index, _)| Some(index) != ground) {
            let (x, y) = place(index);
            canvas.disc((x, y), radius, if vertex.holds == Cell::Blocked { GREY } else { WHITE }, INK);
            piece(canvas, vertex.holds, (x, y));
            if ground.is_none() {
                let at = if vertex.holds == Cell::Empty { (x, y) } else { (x + 20.0, y - 20.0) };
                canvas.text(at, &abridged(&vertex.name, 7), 12.0, Anchor::Middle, INK);
            }
        }
    };
    Ok(Panel { size, paint: Box::new(paint) })
}

/// Where each vertex goes, and the size of the picture.
pub(super) fn places(vertices: usize, edges: &[Edge], ground: Option<usize>) -> (Vec<Point>, Point) {
    ground.map_or_else(|| super::graph_layout::places(vertices, edges), |ground| growth(vertices, edges, ground))
}

fn is_in_the_way((x, y): Point, from: Point, to: Point) -> bool {
    let (dx, dy) = (to.0 - from.0, to.1 - from.1);
    let along = ((x - from.0) * dx + (y - from.1) * dy) / (dx * dx + dy * dy);
    (0.1..0.9).contains(&along) && ((x - from.0) * dy - (y - from.1) * dx).abs() < 14.0 * dx.hypot(dy)
}

/// The control points of an edge that bows to one side.
fn arc(from: Point, to: Point, bow: f64) -> [Point; 2] {
    let (dx, dy) = (to.0 - from.0, to.1 - from.1);
    let side = bow / dx.hypot(dy);
    [0.25, 0.75].map(|along| (from.0 + dx * along - dy * side, from.1 + dy * along + dx * side))
}

/// The control points of a loop, outside those before it.
fn noose((x, y): Point, rank: usize) -> [Point; 2] {
    let reach = 56.0 - 24.0 / (rank + 1) as f64;
    [(x - reach, y - 1.3 * reach), (x + reach, y - 1.3 * reach)]
}

/// Each vertex stands as high as it is far from the ground, over the branches that are reached through it.
fn growth(vertices: usize, edges: &[Edge], ground: usize) -> (Vec<Point>, Point) {
    let (mut level, mut children) = (vec![None; vertices], vec![Vec::new(); vertices]);
    level[ground] = Some(0u32);
    let mut queue = VecDeque::from([ground]);
    while let Some(vertex) = queue.pop_front() {
        for (near, far) in edges.iter().flat_map(|edge| [(edge.from, edge.to), (edge.to, edge.from)]) {
            if near == vertex && level[far].is_none() {
                level[far] = level[near].map(|level| level + 1);
                children[near].push(far);
                queue.push_back(far);
            }
        }
    }
    children[ground].extend((0..vertices).filter(|&vertex| level[vertex].is_none()));
    let (across, width) = super::layers::spread_tree(&children, &vec![SPACING; vertices], ground);
    let height = |vertex: usize| SPACING * f64::from(level[vertex].unwrap_or(1));
    let floor = MARGIN + (0..vertices).map(height).fold(0.0, f64::max);
    ((0..vertices).map(|vertex| (16.0 + across[vertex], floor - height(vertex))).collect(), (width + 32.0, floor + 4.0))
}
