//! Directed graphs in two flat arrays, and the labelling of wins, losses and draws on them.

mod explorer;
mod retrograde;

pub use explorer::Explorer;
pub use retrograde::{Fate, Labels};

use crate::error::{Error, Result};
use crate::limits::Limits;

/// Vertices are numbered from 0. The graph is built one vertex at a time: `push` its arrows, then `close` it.
pub struct Digraph {
    /// Where the arrows of each vertex begin in `targets`, and where the last ones end.
    starts: Vec<u32>,
    targets: Vec<u32>,
}

impl Default for Digraph {
    fn default() -> Self {
        Self { starts: vec![0], targets: Vec::new() }
    }
}

impl Digraph {
    /// The graph whose vertices have these targets.
    pub fn of<T: IntoIterator<Item = u32>>(vertices: impl IntoIterator<Item = T>, limits: &Limits) -> Result<Self> {
        let mut graph = Self::default();
        for targets in vertices {
            targets.into_iter().try_for_each(|target| graph.push(target, limits))?;
            graph.close(limits)?;
        }
        Ok(graph)
    }

    #[inline]
    pub fn push(&mut self, target: u32, limits: &Limits) -> Result<()> {
        limits.push(&mut self.targets, target)
    }

    #[inline]
    pub fn close(&mut self, limits: &Limits) -> Result<()> {
        limits.check()?;
        let too_many = |_| Error::input("a game graph has fewer than 2**32 moves");
        limits.push(&mut self.starts, self.targets.len().try_into().map_err(too_many)?)
    }

    pub fn len(&self) -> usize {
        self.starts.len() - 1
    }

    pub fn vertices(&self) -> std::ops::Range<u32> {
        0..self.len() as u32
    }

    #[inline]
    pub fn targets(&self, vertex: u32) -> &[u32] {
        &self.targets[self.starts[vertex as usize] as usize..self.starts[vertex as usize + 1] as usize]
    }

    /// The same graph with every arrow turned round.
    pub fn reversed(&self, limits: &Limits) -> Result<Self> {
        limits.ensure_room::<u32>(self.starts.len() + self.targets.len())?;
        let mut starts = vec![0u32; self.starts.len()];
        self.targets.iter().for_each(|&target| starts[target as usize] += 1);
        let mut total = 0;
        for start in &mut starts {
            total += *start;
            *start = total;
        }
        // Each entry is now an end, and moves down to its start as the arrows are filled in.
        let mut targets = vec![0; self.targets.len()];
        for source in self.vertices() {
            limits.check()?;
            for &target in self.targets(source) {
                starts[target as usize] -= 1;
                targets[starts[target as usize] as usize] = source;
            }
        }
        Ok(Self { starts, targets })
    }

    /// The strongly connected components, each after all that it leads to.
    pub fn components(&self, limits: &Limits) -> Result<Vec<Vec<u32>>> {
        limits.ensure_room::<[u32; 4]>(4 * self.len() + self.targets.len())?;
        let mut graph = petgraph::graph::DiGraph::<(), ()>::with_capacity(self.len(), self.targets.len());
        let nodes: Vec<_> = self.vertices().map(|_| graph.add_node(())).collect();
        for source in self.vertices() {
            for &target in self.targets(source) {
                graph.add_edge(nodes[source as usize], nodes[target as usize], ());
            }
        }
        let components = petgraph::algo::kosaraju_scc(&graph).into_iter();
        Ok(components.map(|component| component.into_iter().map(|node| node.index() as u32).collect()).collect())
    }

    /// For each vertex, the number of its component. An arrow is on a cycle exactly when its ends agree in it.
    pub fn component_numbers(&self, limits: &Limits) -> Result<Vec<u32>> {
        let mut numbers = vec![0; self.len()];
        for (number, component) in (0..).zip(self.components(limits)?) {
            component.into_iter().for_each(|vertex| numbers[vertex as usize] = number);
        }
        Ok(numbers)
    }
}
