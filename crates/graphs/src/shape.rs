//! A connected graph up to isomorphism.

use std::sync::Arc;

use smallvec::SmallVec;

use super::canonical::canonical_code;
use super::{Adjacency, Edge, Graph, Names};

const ABSENT: u32 = u32::MAX;

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Shape {
    /// Of one vertex or more.
    Path(u32),
    /// Of three or more.
    Cycle(u32),
    /// The canonical code, with seven bits of a number to a byte.
    Other(Arc<[u8]>),
}

impl Shape {
    /// Of a graph that is connected.
    pub fn of(graph: &Adjacency) -> Self {
        let vertices = graph.vertices() as u32;
        if (0..vertices).all(|vertex| graph.of(vertex).len() <= 2) {
            return if graph.steps() < 2 * graph.vertices() { Self::Path(vertices) } else { Self::Cycle(vertices) };
        }
        let mut bytes = SmallVec::<[u8; 256]>::new();
        for mut number in canonical_code(graph) {
            while number >= 0x80 {
                bytes.push(number as u8 | 0x80);
                number >>= 7;
            }
            bytes.push(number as u8);
        }
        Self::Other(bytes[..].into())
    }

    pub fn vertices(&self) -> u32 {
        let mut numbers = match self {
            Self::Path(vertices) | Self::Cycle(vertices) => return *vertices,
            Self::Other(bytes) => numbers(bytes),
        };
        std::iter::from_fn(|| numbers.next().map(|count| numbers.by_ref().take(count as usize).count())).count() as u32
    }

    /// The number of vertices, and each edge once.
    pub fn edges(&self) -> (u32, Vec<(u32, u32)>) {
        let bytes = match *self {
            Self::Path(n) => return (n, (1..n).map(|to| (to - 1, to)).collect()),
            Self::Cycle(n) => return (n, (0..n).map(|from| (from, (from + 1) % n)).collect()),
            Self::Other(ref bytes) => bytes,
        };
        let mut numbers = numbers(bytes);
        let (mut vertex, mut edges) = (0, Vec::with_capacity(bytes.len()));
        while let Some(count) = numbers.next() {
            edges.extend(numbers.by_ref().take(count as usize).map(|earlier| (earlier, vertex)));
            vertex += 1;
        }
        (vertex, edges)
    }

    pub fn graph(&self) -> Graph {
        let (vertices, edges) = self.edges();
        let edges = edges.into_iter().map(|(from, to)| Edge { from, to, directed: false });
        Graph::new(None, vertices as usize, Names::Indexes, edges.collect())
    }

    pub fn adjacency(&self) -> Adjacency {
        let (vertices, edges) = self.edges();
        let steps: Vec<_> = edges.iter().flat_map(|&(a, b)| [(a, b), (b, a)]).collect();
        Adjacency::of_steps(vertices as usize, &steps)
    }
}

/// Those of a code: for each vertex, how many earlier neighbours it has, and which.
fn numbers(bytes: &[u8]) -> impl Iterator<Item = u32> {
    let number = |bytes: &[u8]| bytes.iter().rfold(0, |high, byte| high << 7 | u32::from(byte & 0x7f));
    bytes.split_inclusive(|&byte| byte < 0x80).map(number)
}

/// The connected pieces of a graph from which some vertices are gone.
pub struct Pieces {
    /// The vertices, piece by piece.
    order: Vec<u32>,
    ends: Vec<usize>,
    /// The index of each vertex within its piece.
    index: Vec<u32>,
}

impl Pieces {
    pub fn of(graph: &Adjacency, gone: impl Iterator<Item = u32>) -> Self {
        const UNSEEN: u32 = ABSENT - 1;
        let (mut order, mut ends) = (Vec::with_capacity(graph.vertices()), Vec::new());
        let mut index = vec![UNSEEN; graph.vertices()];
        gone.for_each(|vertex| index[vertex as usize] = ABSENT);
        for root in 0..graph.vertices() {
            if index[root] != UNSEEN {
                continue;
            }
            let (start, mut done) = (order.len(), order.len());
            index[root] = 0;
            order.push(root as u32);
            while let Some(&vertex) = order.get(done) {
                for &other in graph.of(vertex) {
                    if index[other as usize] == UNSEEN {
                        index[other as usize] = (order.len() - start) as u32;
                        order.push(other);
                    }
                }
                done += 1;
            }
            ends.push(done);
        }
        Self { order, ends, index }
    }

    pub fn iter(&self) -> impl Iterator<Item = &[u32]> {
        std::iter::once(&0).chain(&self.ends).zip(&self.ends).map(|(&start, &end)| &self.order[start..end])
    }

    pub fn shapes(&self, graph: &Adjacency) -> impl Iterator<Item = Shape> {
        let number = |vertex: u32| Some(self.index[vertex as usize]).filter(|&index| index != ABSENT);
        self.iter().map(move |piece| match piece.len() {
            few @ ..=2 => Shape::Path(few as u32),
            _ => Shape::of(&graph.induced(piece, number)),
        })
    }
}
