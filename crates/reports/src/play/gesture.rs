//! What to click to make a move, worked out from the drawings before and after it. No game is known here.

use std::fmt;

use engine::position::Position;
use engine::rules::drawing::{Cell, Corner, Drawing, Edge, Sheet, Vertex};
use itertools::Itertools;

use super::heap_rows::{self, Change};
use super::panel::{Panel, panels, sizes};
use super::turn::Move;
use super::typed::words;

/// Something to click on, within one panel.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Place {
    Counter { heap: usize, counter: usize },
    Cell { row: usize, column: usize },
    Vertex(usize),
    Edge(usize),
}

/// A place and the number of its panel.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Spot(pub usize, pub Place);

impl fmt::Display for Spot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.1 {
            Place::Counter { heap, counter } => write!(f, "{}h{heap}.{counter}", self.0),
            Place::Cell { row, column } => write!(f, "{}c{row}.{column}", self.0),
            Place::Vertex(vertex) => write!(f, "{}v{vertex}", self.0),
            Place::Edge(edge) => write!(f, "{}e{edge}", self.0),
        }
    }
}

#[derive(Default)]
pub struct Gesture {
    pub panel: usize,
    pub clicks: Vec<Place>,
    /// Whether the order counts, as it does when a piece is moved.
    pub ordered: bool,
    /// All that the move changes.
    pub covers: Vec<Place>,
}

/// The ways to make a move by clicks. One that changes nothing in the picture, as a pass, has none.
pub fn of(from: &Position, option: &Move, in_runs: &[bool]) -> Vec<Gesture> {
    let (before, after) = (panels(from), panels(&option.to));
    // Only if each part has one panel does the number of a part name a panel.
    if let Some(gesture) = among_regions(&before, &option.name).filter(|_| from.pieces().len() == before.len()) {
        return vec![gesture];
    }
    let changed = (0..).zip(before.iter().zip(&after)).filter(|(_, (before, after))| before.drawing != after.drawing);
    let (Ok((panel, (before, after))), true) = (changed.exactly_one(), before.len() == after.len()) else {
        return Vec::new();
    };
    let name = without_part(&option.name);
    let gestures = match (&before.drawing, &after.drawing) {
        (Some(Drawing::Heaps(before)), Some(Drawing::Heaps(after))) => {
            let in_runs = in_runs.get(panel) == Some(&true);
            let changes = sizes(before).zip(sizes(after)).map(|(a, b)| heap_rows::changes(&a, &b, name, in_runs));
            changes.iter().flatten().map(|change| among_heaps(change, in_runs)).collect()
        }
        (
            Some(Drawing::Graph { vertices, edges, ground }),
            Some(Drawing::Graph { vertices: left, edges: standing, .. }),
        ) => on_graph((vertices, edges), (left, standing), *ground, name),
        (_, Some(Drawing::Sheet(sheet))) => on_sheet(sheet),
        (Some(before), Some(after)) => vec![on_board(before, after, name)],
        _ => Vec::new(),
    };
    gestures.into_iter().filter(|gesture| !gesture.clicks.is_empty()).map(|way| Gesture { panel, ..way }).collect()
}

/// Regions are drawn afresh after each move, so only its name tells which one or two spots it joins.
fn among_regions(panels: &[Panel], name: &str) -> Option<Gesture> {
    let part = name.strip_prefix("part ").and_then(|rest| rest.split_once(':')?.0.parse::<usize>().ok());
    let panel = part.map_or(Some(0), |part| part.checked_sub(1))?;
    let Some(Drawing::Regions(regions)) = &panels.get(panel)?.drawing else { return None };
    let spots = regions.iter().flatten().flatten().map(|spot| &spot.name).collect_vec();
    let index = |word: &String| spots.iter().position(|name| *name == word);
    let own = words(without_part(name));
    let named = own.iter().skip_while(|word| index(word).is_none()).filter(|word| *word != "and").map_while(index);
    let clicks = named.map(Place::Vertex).collect_vec();
    (spots.iter().all_unique() && !clicks.is_empty()).then(|| Gesture {
        panel,
        covers: clicks.clone(),
        clicks,
        ordered: false,
    })
}

/// What stands for a corner: its arm of a cross, or its whole spot.
pub fn target(sheet: &Sheet, Corner { spot, side }: Corner) -> Place {
    let arm = ('a'..='d').position(|arm| Some(arm) == side).unwrap_or(0);
    Place::Vertex(if sheet.has_crosses { 4 * (spot - 1) + arm } else { spot - 1 })
}

/// The last line is drawn from either end. What it encloses is then still to be said.
fn on_sheet(sheet: &Sheet) -> Vec<Gesture> {
    let ends = sheet.lines.last().into_iter().flat_map(|line| [[line.from, line.to], [line.to, line.from]]).dedup();
    let clicks = ends.map(|ends| ends.map(|end| target(sheet, end)).to_vec());
    clicks.map(|clicks| Gesture { covers: clicks.clone(), clicks, ordered: true, ..Gesture::default() }).collect()
}

/// The name that a move has in its own term of a sum.
pub(super) fn without_part(name: &str) -> &str {
    name.strip_prefix("part ").and_then(|rest| rest.split_once(": ")).map_or(name, |(_, own)| own)
}

/// A run is clicked counter by counter. At the end of a heap, one click takes a counter and all after it.
fn among_heaps(change: &Change, in_runs: bool) -> Gesture {
    let counters = |heap, run: std::ops::Range<usize>| run.map(move |counter| Place::Counter { heap, counter });
    let (clicks, covers) = match change {
        Change::Resized(heaps) => (
            heaps
                .iter()
                .map(|&(heap, from, to)| Place::Counter { heap, counter: to - usize::from(to > from) })
                .collect(),
            heaps.iter().flat_map(|&(heap, from, to)| counters(heap, from.min(to)..from.max(to))).collect(),
        ),
        Change::Cut { heap, taken, .. } => {
            let clicked = if in_runs { taken.len().max(1) } else { 1 };
            (counters(*heap, taken.start..taken.start + clicked).collect(), counters(*heap, taken.clone()).collect())
        }
    };
    Gesture { clicks, covers, ..Gesture::default() }
}

/// The cells that the move's name gives, or else those that it changes.
fn on_board(before: &Drawing, after: &Drawing, name: &str) -> Gesture {
    let holds = |board: &Drawing, (row, column): (usize, usize)| {
        board.rows().get(row).and_then(|cells| cells.get(column).copied()).unwrap_or(Cell::Empty)
    };
    let cells = || (0..).zip(before.rows()).flat_map(|(row, cells)| (0..cells.len()).map(move |column| (row, column)));
    let named = |word: &String| {
        cells().find(|&(row, column)| before.cell_name(row, column).is_some_and(|name| name.eq_ignore_ascii_case(word)))
    };
    let named = words(name).iter().filter_map(named).collect_vec();
    let mut changed = cells().filter(|&cell| holds(before, cell) != holds(after, cell)).collect_vec();
    // A row may have lost its beginning, so that the rest has moved up.
    if let ([whole], [rest], [(_, last)]) = (before.rows(), after.rows(), &named[..])
        && whole[last + 1..] == rest[..]
    {
        changed = (0..=*last).map(|column| (0, column)).collect();
    }
    let is_gone = |&(row, column): &(usize, usize)| after.rows().get(row).is_none_or(|cells| cells.len() <= column);
    let ordered = named.len() > 1 && holds(before, named[0]) != Cell::Empty;
    let clicks = match () {
        () if named.iter().any(|cell| changed.contains(cell)) => named,
        // A bite is made at its corner.
        () if changed.iter().all(is_gone) => changed.iter().copied().take(1).collect(),
        () => changed.clone(),
    };
    let places = |cells: Vec<_>| cells.into_iter().map(|(row, column)| Place::Cell { row, column }).collect();
    Gesture { clicks: places(clicks), ordered, covers: places(changed), ..Gesture::default() }
}

type Graph<'a> = (&'a [Vertex], &'a [Edge]);

/// An edge in a form that outlasts the renumbering of the vertices.
pub fn edge_key<'a>(vertices: &'a [Vertex], edge: &Edge) -> (&'a str, &'a str, Option<values::Player>) {
    (&vertices[edge.from].name, &vertices[edge.to].name, edge.owner)
}

/// The indexes of the edges of `before` that `after`, which keeps their order, lacks.
pub fn lost_edges((vertices, edges): Graph, (left, standing): Graph) -> Vec<usize> {
    let mut standing = standing.iter().map(|edge| edge_key(left, edge)).peekable();
    (0..edges.len()).filter(|&edge| standing.next_if_eq(&edge_key(vertices, &edges[edge])).is_none()).collect()
}

fn on_graph(before: Graph, after: Graph, ground: Option<usize>, name: &str) -> Vec<Gesture> {
    let (vertices, edges) = before;
    let later = |vertex: usize| after.0.iter().find(|other| other.name == vertices[vertex].name);
    let lost = lost_edges(before, after);
    let changed = (0..vertices.len()).filter(|&vertex| later(vertex) != Some(&vertices[vertex])).collect_vec();
    let covers = || lost.iter().copied().map(Place::Edge).chain(changed.iter().copied().map(Place::Vertex)).collect();
    let by = |clicks| Gesture { clicks, covers: covers(), ..Gesture::default() };
    if ground.is_some() {
        // The edge that was cut has an end that still stands. Those that fell with it have none.
        let is_cut = |edge: &&Edge| [edge.from, edge.to].iter().any(|&end| later(end).is_some());
        let Some(cut) = lost.iter().map(|&edge| &edges[edge]).find(is_cut) else { return Vec::new() };
        let twins = (0..edges.len()).filter(|&edge| edges[edge] == *cut);
        return twins.map(|edge| Gesture { clicks: vec![Place::Edge(edge)], ..by(Vec::new()) }).collect();
    }
    let is_named = |vertex: &&usize| {
        let before = name.strip_suffix(vertices[**vertex].name.trim_matches('"'));
        name.trim_matches('"') == vertices[**vertex].name || before.is_some_and(|before| before.ends_with(' '))
    };
    match changed.iter().find(is_named) {
        Some(&vertex) => vec![by(vec![Place::Vertex(vertex)])],
        None if changed.is_empty() => vec![by(lost.iter().copied().map(Place::Edge).collect())],
        None => vec![by(changed.iter().copied().map(Place::Vertex).collect())],
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_move_of_go_is_one_click_on_its_point_whatever_it_captures() {
        let goban = |row: &str| {
            Drawing::Goban(Drawing::of_text(&format!("bbbbbbbbbb|{row}|bbbbbbbbbb|bbbbbbbbbb")).rows().to_vec())
        };
        let (before, after) = (goban("bbbbbbbo.b"), goban("bbbbbbb.xb"));
        let gesture = on_board(&before, &after, "J3");
        assert_eq!((gesture.clicks, gesture.covers.len()), (vec![Place::Cell { row: 1, column: 8 }], 2));
    }
}
