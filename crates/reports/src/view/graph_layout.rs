//! Places the vertices of a graph so that their distances in the picture follow their distances along its edges.

use std::collections::VecDeque;
use std::f64::consts::{PI, TAU};

use engine::rules::drawing::Edge;
use itertools::Itertools;

use super::canvas::Point;
use super::network::{MARGIN, SPACING};

const ROUNDS: usize = 80;
/// No two vertices are closer than this, in lengths of an edge.
const LEAST_GAP: f64 = 0.8;

/// The steps between any two vertices of one component.
type Steps = [Vec<f64>];

/// Where each vertex goes, and the size of the picture. The components stand side by side.
pub(super) fn places(vertices: usize, edges: &[Edge]) -> (Vec<Point>, Point) {
    let mut neighbours = vec![Vec::new(); vertices];
    for edge in edges {
        neighbours[edge.from].push(edge.to);
        neighbours[edge.to].push(edge.from);
    }
    let steps = (0..vertices).map(|from| steps_from(from, &neighbours)).collect_vec();
    let components = steps.iter().map(|row| row.iter().positions(|steps| steps.is_finite()).collect_vec());
    let components = components.unique().collect_vec();
    let within = |own: &Vec<usize>| own.iter().map(|&a| own.iter().map(|&b| steps[a][b]).collect()).collect_vec();
    let shapes = components.iter().map(|component| shape(&within(component))).collect_vec();
    let sizes = shapes.iter().map(|shape| extent(shape)).map(|(x, y)| (SPACING * (x + 1.0), SPACING * (y + 1.0)));
    let (centres, size) = super::regions::rows(sizes, 0.0);
    let (mut places, border) = (vec![(0.0, 0.0); vertices], MARGIN - SPACING / 2.0);
    for ((component, shape), centre) in components.iter().zip(&shapes).zip(centres) {
        for (&vertex, (x, y)) in component.iter().zip(centred(shape)) {
            places[vertex] = (border + centre.0 + SPACING * x, border + centre.1 + SPACING * y);
        }
    }
    (places, (size.0 + 2.0 * border, size.1 + 2.0 * border))
}

fn steps_from(start: usize, neighbours: &[Vec<usize>]) -> Vec<f64> {
    let (mut steps, mut queue) = (vec![f64::INFINITY; neighbours.len()], VecDeque::from([start]));
    steps[start] = 0.0;
    while let Some(vertex) = queue.pop_front() {
        for &next in &neighbours[vertex] {
            if steps[next].is_infinite() {
                steps[next] = steps[vertex] + 1.0;
                queue.push_back(next);
            }
        }
    }
    steps
}

/// One component, with edges of about length 1. A dense one has no shape to show, and is clearest as a ring.
fn shape(steps: &Steps) -> Vec<Point> {
    let (vertices, edges) = (steps.len(), steps.iter().flatten().filter(|&&step| step == 1.0).count() / 2);
    if vertices == 1 || steps.iter().flatten().all(|&step| step <= 2.0) && edges >= 2 * vertices - 3 && vertices > 5 {
        return ring(vertices);
    }
    let relaxed = [by_landmarks(steps), ring(vertices)].map(|start| relaxed(start, steps));
    let best = relaxed.into_iter().min_by(|a, b| stress(a, steps).total_cmp(&stress(b, steps))).unwrap_or_default();
    let places = upright(&best);
    let gap = places.iter().array_combinations().map(|[&a, &b]| distance(a, b)).fold(LEAST_GAP, f64::min);
    match on_lattice(&places, steps) {
        Some(lattice) => lattice,
        None if gap < LEAST_GAP / 4.0 => ring(vertices),
        None => places.iter().map(|(x, y)| (x * LEAST_GAP / gap, y * LEAST_GAP / gap)).collect(),
    }
}

fn ring(vertices: usize) -> Vec<Point> {
    let radius = if vertices < 2 { 0.0 } else { 0.6 / (PI / vertices as f64).sin() };
    let angles = (0..vertices).map(|vertex| TAU * vertex as f64 / vertices as f64);
    angles.map(|angle| (radius * angle.sin(), -radius * angle.cos())).collect()
}

/// A start without folds: each axis tells which of two far vertices is nearer. A little of a ring parts twins.
fn by_landmarks(steps: &Steps) -> Vec<Point> {
    let farthest =
        |far: &dyn Fn(usize) -> f64| (0..steps.len()).max_by(|&a, &b| far(a).total_cmp(&far(b))).unwrap_or(0);
    let a = farthest(&|vertex| steps[0][vertex]);
    let b = farthest(&|vertex| steps[a][vertex]);
    let central = farthest(&|vertex| steps[a][vertex].min(steps[b][vertex]));
    let c = farthest(&|vertex| steps[central][vertex] + steps[a][vertex].min(steps[b][vertex]));
    let d = farthest(&|vertex| steps[c][vertex] + steps[a][vertex].min(steps[b][vertex]));
    let place = |(row, (x, y)): (&Vec<f64>, Point)| (row[a] - row[b] + 0.01 * x, row[c] - row[d] + 0.01 * y);
    steps.iter().zip(ring(steps.len())).map(place).collect()
}

fn distance(a: Point, b: Point) -> f64 {
    ((a.0 - b.0) * (a.0 - b.0) + (a.1 - b.1) * (a.1 - b.1)).sqrt()
}

fn stress(places: &[Point], steps: &Steps) -> f64 {
    (0..places.len())
        .array_combinations()
        .map(|[a, b]| (distance(places[a], places[b]) / steps[a][b] - 1.0).powi(2))
        .sum()
}

/// Stress majorization, one vertex at a time.
fn relaxed(mut places: Vec<Point>, steps: &Steps) -> Vec<Point> {
    for (_, own) in (0..ROUNDS).cartesian_product(0..steps.len()) {
        let (place, mut pull, mut weights) = (places[own], (0.0, 0.0), 0.0);
        for (&other, &step) in places.iter().zip(&steps[own]).filter(|&(_, &step)| step > 0.0) {
            let (stretch, weight) = (step / distance(place, other).max(1e-9), 1.0 / (step * step));
            pull.0 += weight * (other.0 + (place.0 - other.0) * stretch);
            pull.1 += weight * (other.1 + (place.1 - other.1) * stretch);
            weights += weight;
        }
        places[own] = (pull.0 / weights, pull.1 / weights);
    }
    places
}

/// The least and the greatest of each coordinate.
fn bounds(places: &[Point]) -> [Point; 2] {
    let fold = |pick: fn(f64, f64) -> f64| places.iter().fold(places[0], |a, b| (pick(a.0, b.0), pick(a.1, b.1)));
    [fold(f64::min), fold(f64::max)]
}

fn extent(places: &[Point]) -> Point {
    let [least, most] = bounds(places);
    (most.0 - least.0, most.1 - least.1)
}

fn centred(places: &[Point]) -> Vec<Point> {
    let [least, most] = bounds(places);
    places.iter().map(|(x, y)| (x - (least.0 + most.0) / 2.0, y - (least.1 + most.1) / 2.0)).collect()
}

/// Turned to be as low as it can be, with the first vertex towards the top left.
fn upright(places: &[Point]) -> Vec<Point> {
    let turned = |degrees: u8| {
        let (sin, cos) = f64::from(degrees).to_radians().sin_cos();
        centred(&places.iter().map(|(x, y)| (x * cos - y * sin, x * sin + y * cos)).collect_vec())
    };
    let lowest = (0..180).map(turned).min_by(|a, b| extent(a).1.total_cmp(&extent(b).1)).unwrap_or_default();
    let first = lowest[0];
    lowest.iter().map(|(x, y)| (-x * first.0.signum(), -y * first.1.signum())).collect()
}

/// The same picture on squared paper, if every edge all but follows its lines. That straightens a grid.
fn on_lattice(places: &[Point], steps: &Steps) -> Option<Vec<Point>> {
    let mut lattice = vec![None; places.len()];
    lattice[0] = Some((0, 0));
    for from in (0..places.len()).sorted_by(|&a, &b| steps[0][a].total_cmp(&steps[0][b])) {
        for to in steps[from].iter().positions(|&step| step == 1.0) {
            let (length, (x, y)) = (distance(places[from], places[to]), lattice[from]?);
            let along = |difference: f64| if difference.abs() > 0.9 * length { difference.signum() as i32 } else { 0 };
            let there = (x + along(places[to].0 - places[from].0), y + along(places[to].1 - places[from].1));
            if *lattice[to].get_or_insert(there) != there {
                return None;
            }
        }
    }
    // The first two vertices share a row, however tall that makes it.
    let is_turned = lattice[1] == Some((0, 1));
    let place = |&(x, y): &(i32, i32)| if is_turned { (y.into(), x.into()) } else { (x.into(), y.into()) };
    lattice.iter().all_unique().then(|| lattice.iter().flatten().map(place).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn edge((from, to): (usize, usize)) -> Edge {
        Edge { from, to, owner: None, directed: false }
    }

    #[test]
    fn a_grid_has_its_rows_and_columns() {
        for (rows, columns) in (1..=7).cartesian_product(2..=8) {
            let all = 0..rows * columns;
            let across = all.clone().filter(|vertex| vertex % columns > 0).map(|vertex| (vertex - 1, vertex));
            let down = all.clone().skip(columns).map(|vertex| (vertex - columns, vertex));
            let places = places(all.len(), &across.chain(down).map(edge).collect_vec()).0;
            let at = |steps: usize| MARGIN + SPACING * steps as f64;
            assert_eq!(places, all.map(|vertex| (at(vertex % columns), at(vertex / columns))).collect_vec());
        }
    }

    #[test]
    fn no_two_vertices_of_a_random_graph_overlap() {
        let mut random = fastrand::Rng::with_seed(7);
        for vertices in (1..20).cycle().take(80) {
            let edges = (0..random.usize(..3 * vertices)).map(|_| (random.usize(..vertices), random.usize(..vertices)));
            let places = places(vertices, &edges.map(edge).collect_vec()).0;
            assert!(places.iter().array_combinations().all(|[&a, &b]| distance(a, b) > 0.79 * SPACING), "{places:?}");
        }
    }
}
