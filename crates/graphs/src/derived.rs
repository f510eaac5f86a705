//! Graphs that are made from others. Vertices keep their names.

use base::error::Result;
use foldhash::HashSet;
use itertools::{Itertools, iproduct};
use petgraph::unionfind::UnionFind;

use super::{Edge, Graph, Names, check_size};

impl Graph {
    /// The graph on some of its vertices, which ascend, with these of its edges among them.
    fn part(&self, vertices: &[u32], edges: impl Iterator<Item = Edge>) -> Self {
        let index = |vertex| vertices.binary_search(&vertex).ok().map(|index| index as u32);
        let edges = edges.filter_map(|edge| Some(Edge { from: index(edge.from)?, to: index(edge.to)?, ..edge }));
        let names = match &self.names {
            Names::Indexes => Names::Numbers(vertices.to_vec()),
            Names::Numbers(numbers) => {
                Names::Numbers(vertices.iter().map(|&vertex| numbers[vertex as usize]).collect())
            }
            Names::Texts(texts) => {
                Names::Texts(vertices.iter().map(|&vertex| texts[vertex as usize].clone()).collect())
            }
        };
        Self::new(None, vertices.len(), names, edges.collect())
    }

    fn all_vertices(&self) -> Vec<u32> {
        (0..self.vertices as u32).collect()
    }

    /// They ascend.
    pub fn without_vertices(&self, gone: &[u32]) -> Self {
        let mut kept = self.all_vertices();
        kept.retain(|vertex| gone.binary_search(vertex).is_err());
        self.part(&kept, self.edges.iter().copied())
    }

    /// Each pair takes one edge between its ends, or one arrow from the first to the second. A pair that finds none is
    /// given back.
    pub fn without_edges(&self, pairs: &[[u32; 2]]) -> Result<Self, [u32; 2]> {
        let mut wanted = pairs.iter().copied().counts();
        let mut is_taken = |ends| wanted.get_mut(&ends).filter(|count| **count > 0).map(|count| *count -= 1).is_some();
        let mut edges = self.edges.clone();
        // An arrow can be taken only one way, so arrows are first.
        edges.retain(|edge| !(edge.directed && is_taken([edge.from, edge.to])));
        edges.retain(|edge| edge.directed || !(is_taken([edge.from, edge.to]) || is_taken([edge.to, edge.from])));
        match pairs.iter().find(|pair| wanted[*pair] > 0) {
            Some(&missing) => Err(missing),
            None => Ok(self.part(&self.all_vertices(), edges.into_iter())),
        }
    }

    /// In the order of their first vertices. An arrow joins its ends as an edge does.
    pub fn components(&self) -> Vec<Self> {
        let mut joined = UnionFind::new(self.vertices);
        for edge in &self.edges {
            joined.union(edge.from, edge.to);
        }
        let (labels, mut numbers) = (joined.into_labeling(), vec![usize::MAX; self.vertices]);
        let mut pieces: Vec<(Vec<u32>, Vec<Edge>)> = Vec::new();
        for (vertex, &label) in (0..).zip(&labels) {
            if numbers[label as usize] == usize::MAX {
                numbers[label as usize] = pieces.len();
                pieces.push(Default::default());
            }
            pieces[numbers[label as usize]].0.push(vertex);
        }
        self.edges.iter().for_each(|edge| pieces[numbers[labels[edge.from as usize] as usize]].1.push(*edge));
        pieces.into_iter().map(|(vertices, edges)| self.part(&vertices, edges.into_iter())).collect()
    }

    /// Whether it has no arrow, no loop and no two edges between the same vertices.
    pub fn is_simple(&self) -> bool {
        !self.edges.iter().any(|edge| edge.directed || edge.from == edge.to)
            && self.adjacency().steps() == 2 * self.edges.len()
    }

    /// The same shape with other names, and its vertices and edges in the opposite order.
    pub fn renumbered_backwards(&self) -> Self {
        let other = |vertex| self.vertices as u32 - 1 - vertex;
        let edges = self.edges.iter().rev().map(|edge| Edge { from: other(edge.from), to: other(edge.to), ..*edge });
        Self::new(None, self.vertices, Names::Indexes, edges.collect())
    }

    /// The vertex (a, b) is numbered a × the vertices of `other` + b, by their places.
    pub fn cartesian_product(&self, other: &Self) -> Result<Self> {
        let (count, width) = (self.vertices.saturating_mul(other.vertices), other.vertices as u32);
        check_size(count)?;
        check_size(self.edges.len() * other.vertices + other.edges.len() * self.vertices)?;
        let across = iproduct!(0..self.vertices as u32, &other.edges).map(|(a, edge)| Edge {
            from: a * width + edge.from,
            to: a * width + edge.to,
            ..*edge
        });
        let down = iproduct!(&self.edges, 0..width).map(|(edge, b)| Edge {
            from: edge.from * width + b,
            to: edge.to * width + b,
            ..*edge
        });
        Ok(Self::new(None, count, Names::Indexes, across.chain(down).collect()))
    }

    /// The simple graph with an edge just where this one has none.
    pub fn complement(&self) -> Result<Self> {
        let joined: HashSet<_> =
            self.edges.iter().map(|edge| (edge.from.min(edge.to), edge.from.max(edge.to))).collect();
        check_size((self.vertices * self.vertices.saturating_sub(1) / 2).saturating_sub(joined.len()))?;
        let pairs = (0..self.vertices as u32).array_combinations().filter(|&[a, b]| !joined.contains(&(a, b)));
        Ok(self.part(&self.all_vertices(), pairs.map(|[from, to]| Edge { from, to, directed: false })))
    }
}
