//! A tree of shortest ways down to the ground, from which the rest of a picture hangs.

use foldhash::HashMap;
use petgraph::unionfind::UnionFind;

use super::Edge;

/// Vertices are numbered afresh here, with the ground as 0.
pub(super) struct SpanningTree {
    /// The ends of each edge.
    pub ends: Vec<[usize; 2]>,
    /// The vertices that reach the ground, nearest first.
    pub order: Vec<usize>,
    /// For each vertex but the ground, its edge in the tree and the vertex at the other end of it.
    pub down: Vec<Option<(usize, usize)>>,
    pub height: Vec<usize>,
}

impl SpanningTree {
    pub fn of(edges: &[Edge]) -> Self {
        let mut numbers: HashMap<u32, usize> = HashMap::from_iter([(0, 0)]);
        let mut number = |vertex| {
            let next = numbers.len();
            *numbers.entry(vertex).or_insert(next)
        };
        let ends: Vec<_> = edges.iter().map(|edge| edge.ends.map(&mut number)).collect();
        let mut touching = vec![smallvec::SmallVec::<[(usize, usize); 4]>::new(); numbers.len()];
        for (edge, &[a, b]) in ends.iter().enumerate() {
            touching[a].push((edge, b));
            touching[b].push((edge, a));
        }
        let mut tree = Self { ends, order: vec![0], down: vec![None; touching.len()], height: vec![0; touching.len()] };
        for next in 0.. {
            let Some(&vertex) = tree.order.get(next) else { break };
            for &(edge, above) in &touching[vertex] {
                if above != 0 && tree.down[above].is_none() {
                    (tree.down[above], tree.height[above]) = (Some((edge, vertex)), tree.height[vertex] + 1);
                    tree.order.push(above);
                }
            }
        }
        tree
    }

    pub fn holds_up(&self, edge: usize) -> bool {
        self.ends[edge][0] == 0 || self.down[self.ends[edge][0]].is_some()
    }

    /// Each edge of the tree with its upper and its lower vertex, from the leaves down.
    pub fn downwards(&self) -> impl Iterator<Item = (usize, usize, usize)> {
        self.order.iter().rev().filter_map(|&upper| self.down[upper].map(|(edge, lower)| (edge, upper, lower)))
    }

    /// The ends of the edges that close cycles.
    pub fn spare_edges(&self) -> impl Iterator<Item = [usize; 2]> {
        let in_tree = |edge, end: &usize| self.down[*end].is_some_and(|(own, _)| own == edge);
        self.ends
            .iter()
            .enumerate()
            .filter(move |(edge, ends)| !ends.iter().any(|end| in_tree(*edge, end)))
            .map(|(_, ends)| *ends)
    }

    /// The edges of each piece that is connected above the ground, in the order written.
    pub fn parts(&self) -> Vec<Vec<usize>> {
        let mut pieces = UnionFind::<usize>::new(self.down.len());
        for &[a, b] in self.ends.iter().filter(|ends| !ends.contains(&0)) {
            pieces.union(a, b);
        }
        let mut parts: Vec<Vec<usize>> = Vec::new();
        let mut part_of = vec![None; self.down.len()];
        for (edge, &[a, b]) in self.ends.iter().enumerate() {
            let piece = pieces.find_mut(a.max(b));
            match part_of[piece].filter(|_| piece != 0) {
                Some(part) => Vec::push(&mut parts[part], edge),
                None => {
                    part_of[piece] = Some(parts.len());
                    parts.push(vec![edge]);
                }
            }
        }
        parts
    }
}
