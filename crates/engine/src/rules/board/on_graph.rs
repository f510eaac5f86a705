//! A graph as a board, with a cell for each vertex.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use base::error::{Error, Result};
use dashu_int::UBig;
use graphs::Graph;

use super::letters::MAX_CELLS;
use super::{Cells, Flow, Layout, Letters, components_by_cell};
use crate::rules::drawing::{Cell, Drawing};

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct OnGraph {
    pub graph: Arc<Graph>,
    touching: Arc<Vec<Vec<usize>>>,
}

impl OnGraph {
    pub fn new(graph: Arc<Graph>) -> Result<Self> {
        if graph.vertices > MAX_CELLS {
            return Err(Error::input(format!("a board has at most {MAX_CELLS} vertices")));
        }
        let mut touching = vec![Vec::new(); graph.vertices];
        for edge in &graph.edges {
            touching[edge.from as usize].push(edge.to as usize);
            touching[edge.to as usize].push(edge.from as usize);
        }
        Ok(Self { graph, touching: Arc::new(touching) })
    }
}

impl Hash for OnGraph {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.graph.hash(state);
    }
}

impl Layout for OnGraph {
    type Cells = UBig;

    const IS_GRID: bool = false;

    fn neighbours(&self, cells: &UBig) -> UBig {
        UBig::from_indexes(cells.indexes().flat_map(|vertex| self.touching[vertex].iter().copied()))
    }

    fn components(&self, cells: &UBig, _diagonal: bool, visit: impl FnMut(UBig) -> Flow) -> Flow {
        components_by_cell(cells, |vertex| self.touching[vertex].iter().copied(), visit)
    }

    fn least_image<const N: usize>(&self, board: &[UBig; N], _movable: bool, _turns: bool) -> [UBig; N] {
        board.clone()
    }

    fn rows(&self) -> Vec<Vec<usize>> {
        vec![(0..self.graph.vertices).collect()]
    }

    fn arguments(&self, letters: &Letters) -> String {
        if letters.0.iter().flatten().all(|&letter| letter == '.') {
            self.graph.to_string()
        } else {
            format!("{}, {letters}", self.graph)
        }
    }

    fn drawing(&self, letters: &Letters) -> Drawing {
        let letters = letters.0.concat();
        Drawing::of_graph(&self.graph, |vertex| Cell::of_letter(letters[vertex as usize]))
    }

    fn cell_name(&self, index: usize) -> String {
        self.graph.vertex_name(index)
    }
}
