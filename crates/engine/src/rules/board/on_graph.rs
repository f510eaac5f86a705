//! A graph as a board, with a cell for each vertex.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use base::error::{Error, Result};
use dashu_int::UBig;
use graphs::Graph;

use super::letters::MAX_CELLS;
use super::{Cells, Flow, Layout, Letters, components_by_cell, components_by_flood};
use crate::rules::drawing::{Cell, Drawing};

/// A set of vertices, and how a board holds what touches one vertex.
pub trait Vertices: Cells {
    type Touching: Clone + Default + Ord + Send + Sync;

    fn join(touching: &mut Self::Touching, vertex: usize);
    fn neighbours(&self, touching: &[Self::Touching]) -> Self;
    fn components(&self, touching: &[Self::Touching], visit: impl FnMut(Self) -> Flow) -> Flow;
}

impl Vertices for u128 {
    type Touching = Self;

    fn join(touching: &mut Self, vertex: usize) {
        *touching |= 1 << vertex;
    }

    #[inline]
    fn neighbours(&self, touching: &[Self]) -> Self {
        self.indexes().fold(0, |all, vertex| all | touching[vertex])
    }

    #[inline]
    fn components(&self, touching: &[Self], visit: impl FnMut(Self) -> Flow) -> Flow {
        components_by_flood(self, |piece| piece | piece.neighbours(touching), visit)
    }
}

// A set for each vertex would take quadratic memory.
impl Vertices for UBig {
    type Touching = Vec<usize>;

    fn join(touching: &mut Vec<usize>, vertex: usize) {
        touching.push(vertex);
    }

    fn neighbours(&self, touching: &[Vec<usize>]) -> Self {
        Self::from_indexes(self.indexes().flat_map(|vertex| touching[vertex].iter().copied()))
    }

    fn components(&self, touching: &[Vec<usize>], mut visit: impl FnMut(Self) -> Flow) -> Flow {
        // It is apart so that it is compiled once.
        fn pieces(vertices: &UBig, touching: &[Vec<usize>], visit: &mut dyn FnMut(UBig) -> Flow) -> Flow {
            components_by_cell(vertices, |vertex| touching[vertex].iter().copied(), visit)
        }
        pieces(self, touching, &mut visit)
    }
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct OnGraph<C: Vertices> {
    graph: Arc<Graph>,
    touching: Arc<[C::Touching]>,
}

impl<C: Vertices> OnGraph<C> {
    /// `C` has to hold all the vertices.
    pub fn new(graph: Arc<Graph>) -> Result<Self> {
        if graph.vertices > MAX_CELLS {
            return Err(Error::input(format!("a board has at most {MAX_CELLS} vertices")));
        }
        let mut touching = vec![C::Touching::default(); graph.vertices];
        for edge in &graph.edges {
            C::join(&mut touching[edge.from as usize], edge.to as usize);
            C::join(&mut touching[edge.to as usize], edge.from as usize);
        }
        Ok(Self { graph, touching: touching.into() })
    }
}

impl<C: Vertices> Hash for OnGraph<C> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.graph.hash(state);
    }
}

impl<C: Vertices> Layout for OnGraph<C> {
    type Cells = C;

    const IS_GRID: bool = false;

    #[inline]
    fn neighbours(&self, cells: &C) -> C {
        cells.neighbours(&self.touching)
    }

    #[inline]
    fn components(&self, cells: &C, _diagonal: bool, visit: impl FnMut(C) -> Flow) -> Flow {
        cells.components(&self.touching, visit)
    }

    fn least_image<const N: usize>(&self, board: &[C; N], _movable: bool, _turns: bool) -> [C; N] {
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
