//! The picture of a position in play: a panel for each term, from the rulesets' own drawings.

use base::number::Count;
use engine::position::Position;
use engine::rules::drawing::Drawing;

/// A larger position is shown by its notation.
const MOST_PANELS: usize = 12;
const MOST_HEAPS: usize = 40;
const MOST_CELLS: usize = 900;
const MOST_EDGES: usize = 300;
/// A larger heap is shown by its size alone.
pub const MOST_COUNTERS: usize = 120;

pub struct Panel {
    pub term: Position,
    pub drawing: Option<Drawing>,
}

pub fn panels(position: &Position) -> Vec<Panel> {
    let whole = || vec![Panel { term: position.clone(), drawing: None }];
    let terms = position.terms().unwrap_or(std::slice::from_ref(position));
    if terms.len() > MOST_PANELS {
        return whole();
    }
    let mut panels = Vec::new();
    for term in terms {
        let panel = |term: Position, drawing: Option<Drawing>| Panel { term, drawing: drawing.filter(is_small) };
        match (&term.drawings()[..], term.heaps()) {
            ([only], _) => panels.push(panel(term.clone(), only.clone())),
            (_, Some(heaps)) => panels.push(panel(term.clone(), Some(Drawing::Heaps(heaps)))),
            (several, None) => panels.extend(term.pieces().into_iter().zip(several).map(|(t, d)| panel(t, d.clone()))),
        }
    }
    if panels.len() > MOST_PANELS { whole() } else { panels }
}

fn is_small(drawing: &Drawing) -> bool {
    match drawing {
        Drawing::Heaps(heaps) => heaps.len() <= MOST_HEAPS,
        Drawing::Graph { vertices, edges, .. } => vertices.len() <= MOST_COUNTERS && edges.len() <= MOST_EDGES,
        Drawing::Regions(regions) => regions.iter().flatten().flatten().count() <= MOST_COUNTERS,
        _ => drawing.rows().iter().map(|row| row.len()).sum::<usize>() <= MOST_CELLS,
    }
}

/// The sizes of heaps whose counters can all be shown.
pub fn sizes(heaps: &[Count]) -> Option<Vec<usize>> {
    heaps.iter().map(|heap| heap.index().filter(|&size| size <= MOST_COUNTERS)).collect()
}
