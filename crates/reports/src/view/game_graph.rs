//! The picture of a game graph or a game tree. Play runs down the page, and back up where it can go round.

use std::cmp::Ordering;

use data::Datum;
use engine::position::Position;
use itertools::Itertools;
use values::{Outcome, Player};

use super::canvas::{Anchor, Canvas, GREY, INK, ORANGE, Pen, Point, WHITE, abridged, text_width};
use super::figure::Figure;
use super::layers::{spread_layers, spread_tree};
use super::network::pen_of;
use super::plain_name::plain_name;
use crate::study::game_graph::{Arrow, GameGraph, Shape};

const LAYER: f64 = 76.0;
const BOX_HEIGHT: f64 = 24.0;
/// The room for an arrow that passes through a layer.
const LANE: f64 = 12.0;
/// The room beside a box for an arrow that comes back to it.
const LOOP: f64 = 26.0;
const DRAWN: &str = "#d9d9d9";

pub(super) fn figure(graph: &GameGraph) -> Figure {
    let is_partizan = graph.positions[0].is_partizan();
    let labels: Vec<_> = (graph.positions.iter().zip(&graph.outcomes))
        .map(|(position, outcome)| match abridged(&label(position), 41) {
            label if is_partizan => format!("{label}: {outcome}"),
            label => label,
        })
        .collect();
    let boxes: Vec<_> = labels.iter().map(|label| (text_width(label, 12.0) + 10.0).max(26.0)).collect();
    let layout = Layout::of(graph, &boxes);

    let name = plain_name(&Datum::from(graph.positions[0].clone()).shortened(200));
    let of_game = name.map(|name| format!(" of {name}")).unwrap_or_default();
    let title = match graph.shape {
        Shape::Graph => format!("Game graph{of_game}, up to symmetry"),
        Shape::Tree => format!("Game tree{of_game}"),
    };
    let depth = layout.layers.iter().copied().max().unwrap_or(0);
    let mut canvas = Canvas::new(layout.width, LAYER * depth as f64, &title);
    let place = |node: usize| (layout.middles[node], LAYER * layout.layers[node] as f64);

    // Winning moves are drawn last, over the others.
    for (arrow, route) in graph.arrows.iter().zip(&layout.routes).sorted_by_key(|(arrow, _)| graph.wins(arrow)) {
        let pen = pen(arrow.player, graph.wins(arrow));
        if arrow.from == arrow.to {
            let side = if arrow.player == Some(Player::Left) { -1.0 } else { 1.0 };
            let (x, y) = place(arrow.from);
            draw_loop(&mut canvas, (x + side * boxes[arrow.from] / 2.0, y), side, pen);
            continue;
        }
        let mut points: Vec<_> = route.iter().map(|&node| place(node)).collect();
        let last = points.len() - 1;
        // Arrows meet a box on the side that they come from, so that their heads do not pile up.
        let aside = arrow.player.map_or(0.0, |player| if player == Player::Left { -3.0 } else { 3.0 });
        let has_opposite = graph.arrows.iter().any(|other| (other.to, other.from) == (arrow.from, arrow.to));
        let aside = aside
            + if !has_opposite {
                0.0
            } else if arrow.to < arrow.from {
                6.0
            } else {
                -6.0
            };
        for (end, next, node) in [(0, 1, arrow.from), (last, last - 1, arrow.to)] {
            let lean = (place(route[next]).0 - place(node).0) / 90.0;
            points[end].0 += (boxes[node] / 2.0 - if has_opposite { 11.0 } else { 5.0 }) * lean.tanh() + aside;
        }
        draw_arrow(&mut canvas, &points, pen);
    }
    for (node, label) in labels.iter().enumerate() {
        draw_box(&mut canvas, place(node), boxes[node], label, graph.outcomes[node]);
    }
    legend(&mut canvas, is_partizan, graph.outcomes.contains(&Outcome::Draw));
    canvas.finish()
}

/// The terms of a sum have a label each, since the sum's own would name their rules.
fn label(position: &Position) -> String {
    let of_term =
        |term: &Position| if term.label().contains(", ") { format!("({})", term.label()) } else { term.label() };
    match position.terms() {
        Some(terms) if !terms.is_empty() => terms.iter().map(of_term).join(" + "),
        _ => position.label(),
    }
}

/// An arrow that skips layers passes through an unseen node in each. Those nodes follow the positions.
struct Layout {
    layers: Vec<usize>,
    middles: Vec<f64>,
    width: f64,
    routes: Vec<Vec<usize>>,
}

impl Layout {
    fn of(graph: &GameGraph, boxes: &[f64]) -> Self {
        let (mut layers, mut children) = (vec![0; boxes.len()], vec![Vec::new(); boxes.len()]);
        // An arrow that closes a cycle is laid out as if it pointed down.
        let ends = |arrow: &Arrow| (arrow.from.min(arrow.to), arrow.from.max(arrow.to));
        for (upper, lower) in graph.arrows.iter().map(ends).filter(|(a, b)| a != b).sorted_by_key(|&(upper, _)| upper) {
            layers[lower] = layers[lower].max(layers[upper] + 1);
            children[upper].push(lower);
        }
        let gap = if graph.shape == Shape::Tree { 10.0 } else { 28.0 };
        let mut widths: Vec<_> = boxes.iter().map(|width| width + gap).collect();
        let mut routes: Vec<Vec<usize>> = Vec::new();
        for arrow in &graph.arrows {
            let (first_unseen, (upper, lower)) = (layers.len(), ends(arrow));
            layers.extend(layers[upper] + 1..layers[lower]);
            let mut route: Vec<_> =
                [upper].into_iter().chain(first_unseen..layers.len()).chain([lower]).dedup().collect();
            match arrow.from.cmp(&arrow.to) {
                Ordering::Less => {}
                Ordering::Equal => widths[upper] = boxes[upper] + gap + 2.0 * LOOP,
                Ordering::Greater => route.reverse(),
            }
            routes.push(route);
        }
        widths.resize(layers.len(), LANE);
        let links: Vec<_> = routes.iter().flat_map(|route| route.iter().copied().tuple_windows()).collect();
        let (middles, width) = match graph.shape {
            Shape::Tree => spread_tree(&children, &widths, 0),
            Shape::Graph => spread_layers(&layers, &widths, &links),
        };
        Self { layers, middles, width, routes }
    }
}

fn pen(player: Option<Player>, wins: bool) -> Pen {
    let width = if wins { 3.0 } else { 1.0 };
    player.map_or(Pen::solid(if wins { ORANGE } else { GREY }, width), |player| pen_of(player, width))
}

/// An arrow through the middles of layers. It runs straight up or down within each, where the boxes are.
fn draw_arrow(canvas: &mut Canvas, points: &[Point], pen: Pen) {
    let down = (points[1].1 - points[0].1).signum();
    let (half, head) = (down * BOX_HEIGHT / 2.0, 6.0 + pen.width);
    let mut curves = Vec::new();
    for (index, (upper, lower)) in points.iter().tuple_windows().enumerate() {
        let is_last = index + 2 == points.len();
        let end = (lower.0, if is_last { lower.1 - half - down * (head - 2.0) } else { lower.1 - half / 2.0 });
        let between = (upper.1 + half + end.1) / 2.0;
        curves.push([(upper.0, between), (lower.0, between), end]);
        if is_last {
            canvas.arrowhead(end, (lower.0, lower.1 - half), head, pen.colour);
        } else {
            curves.push([end, end, (lower.0, lower.1 + half / 2.0)]);
        }
    }
    canvas.curve((points[0].0, points[0].1 + half), &curves, pen);
}

/// An arrow from the edge of a box back to it. `side` is 1 on the right and -1 on the left.
fn draw_loop(canvas: &mut Canvas, (x, y): Point, side: f64, pen: Pen) {
    let head = 6.0 + pen.width;
    let (far, end) = (x + side * (LOOP + 4.0), (x + side * (head - 2.0), y + 6.0));
    canvas.curve((x, y - 6.0), &[[(far, y - 14.0), (far, y + 10.0), end]], pen);
    canvas.arrowhead(end, (x, y + 6.0), head, pen.colour);
}

fn draw_box(canvas: &mut Canvas, (x, y): Point, width: f64, label: &str, outcome: Outcome) {
    let (fill, ink) = match outcome {
        Outcome::Previous => (INK, WHITE),
        Outcome::Draw => (DRAWN, INK),
        _ => (WHITE, INK),
    };
    canvas.frame((x - width / 2.0, y - BOX_HEIGHT / 2.0), (width, BOX_HEIGHT), 6.0, fill, INK);
    canvas.text((x, y), label, 12.0, Anchor::Middle, ink);
}

fn legend(canvas: &mut Canvas, is_partizan: bool, has_draws: bool) {
    let draw = has_draws.then_some(("draw", Outcome::Draw));
    let won = (!is_partizan).then_some(("mover wins", Outcome::Next));
    for (name, outcome) in [("mover loses", Outcome::Previous)].into_iter().chain(draw).chain(won) {
        canvas.key(name, |canvas| draw_box(canvas, (0.0, 0.0), 26.0, &outcome.to_string(), outcome));
    }
    let lines: &[_] = if is_partizan {
        &[
            ("Left's move", pen(Some(Player::Left), false)),
            ("Right's move", pen(Some(Player::Right), false)),
            ("Left wins by it", pen(Some(Player::Left), true)),
            ("Right wins by it", pen(Some(Player::Right), true)),
        ]
    } else {
        &[("winning move", pen(None, true)), ("other move", pen(None, false))]
    };
    lines.iter().for_each(|&(name, pen)| canvas.key_for_line(name, pen));
}
