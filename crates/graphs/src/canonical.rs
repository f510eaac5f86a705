//! One numbering for all the isomorphic copies of a graph, by McKay's individualisation and refinement.
//!
//! The result is the renumbered graph itself, so two graphs that share it are isomorphic. The converse holds too,
//! unless a graph is so regular that the search runs out of its allowance, and then a copy is merely solved again.

use petgraph::unionfind::UnionFind;

use super::Adjacency;
use super::partition::{Partition, Scratch};

/// Vertices and steps, summed over the numberings that are tried.
const ALLOWANCE: usize = 1 << 22;
const MOST_CHOICES: usize = 32;

/// A graph without loops or arrows. For each vertex: how many earlier ones it touches, and those, ascending.
pub fn canonical_code(graph: &Adjacency) -> Vec<u32> {
    let mut scratch = Scratch::new(graph.vertices());
    let partition = Partition::new(graph, &mut scratch);
    if partition.is_discrete() {
        return code(graph, &partition);
    }
    let mut search = Canoniser {
        graph,
        scratch,
        in_core: core(graph),
        choices: Vec::new(),
        leaves: Vec::new(),
        automorphisms: Vec::new(),
        leaves_left: ALLOWANCE / (graph.vertices() + graph.steps()),
    };
    search.explore(partition);
    search.leaves.pop().expect("the search ends in a leaf").code
}

fn code(graph: &Adjacency, partition: &Partition) -> Vec<u32> {
    let mut code = Vec::with_capacity(graph.vertices() + graph.steps() / 2);
    for (place, &vertex) in (0..).zip(&partition.order) {
        let start = code.len();
        code.push(0);
        code.extend(
            graph.of(vertex).iter().map(|&other| partition.place[other as usize]).filter(|&other| other < place),
        );
        code[start] = (code.len() - start - 1) as u32;
        code[start + 1..].sort_unstable();
    }
    code
}

/// Which vertices are left when leaves are plucked until there is none.
fn core(graph: &Adjacency) -> Vec<bool> {
    let vertices = 0..graph.vertices() as u32;
    let mut degrees: Vec<_> = vertices.clone().map(|vertex| graph.of(vertex).len()).collect();
    let mut leaves: Vec<_> = vertices.filter(|&vertex| degrees[vertex as usize] == 1).collect();
    while let Some(leaf) = leaves.pop() {
        for &other in graph.of(leaf) {
            degrees[other as usize] -= 1;
            if degrees[other as usize] == 1 {
                leaves.push(other);
            }
        }
    }
    degrees.into_iter().map(|degree| degree > 1).collect()
}

struct Leaf {
    code: Vec<u32>,
    order: Vec<u32>,
    choices: Vec<u32>,
}

struct Canoniser<'a> {
    graph: &'a Adjacency,
    scratch: Scratch,
    in_core: Vec<bool>,
    /// The vertices singled out on the way here, where others might have been.
    choices: Vec<u32>,
    /// The first leaf, and then the least if that is another.
    leaves: Vec<Leaf>,
    automorphisms: Vec<Vec<u32>>,
    leaves_left: usize,
}

impl Canoniser<'_> {
    /// Gives how many of the choices made so far are worth going on with.
    fn explore(&mut self, mut partition: Partition) -> usize {
        let mut from = 0;
        while let Some(cell) = partition.open_cell(from, |vertex| self.in_core[vertex as usize]) {
            from = cell;
            if self.are_twins(partition.members(cell)) {
                while let [_, .., last] = *partition.members(cell) {
                    partition.single_out(last, self.graph, &mut self.scratch);
                }
            } else if self.choices.len() < MOST_CHOICES && self.leaves_left > 0 {
                return self.choose(&partition, cell);
            } else {
                partition.single_out(partition.members(cell)[0], self.graph, &mut self.scratch);
            }
        }
        // What is left are trees, and in those the vertices of a cell are alike.
        from = 0;
        while let Some(cell) = partition.open_cell(from, |_| true) {
            from = cell;
            partition.single_out(partition.members(cell)[0], self.graph, &mut self.scratch);
        }
        self.reach_leaf(partition)
    }

    /// Whether the vertices of a cell have the same neighbours, apart from one another. Any order of them is as good.
    fn are_twins(&self, members: &[u32]) -> bool {
        let mut near: smallvec::SmallVec<[u32; 8]> =
            self.graph.of(members[0]).iter().copied().chain([members[0]]).collect();
        near.sort_unstable();
        members[1..].iter().flat_map(|&member| self.graph.of(member)).all(|other| near.binary_search(other).is_ok())
    }

    fn choose(&mut self, partition: &Partition, cell: u32) -> usize {
        let depth = self.choices.len();
        let (mut orbits, mut used, mut tried) = (UnionFind::<u32>::new(self.graph.vertices()), 0, Vec::new());
        for &vertex in partition.members(cell) {
            let keeps_cells =
                |map: &&Vec<u32>| map.iter().map(|&to| partition.cell[to as usize]).eq(partition.cell.iter().copied());
            for map in self.automorphisms[used..].iter().filter(keeps_cells) {
                for &member in partition.members(cell) {
                    orbits.union(member, map[member as usize]);
                }
            }
            used = self.automorphisms.len();
            if tried.iter().any(|&earlier| orbits.equiv(earlier, vertex)) {
                continue;
            }
            tried.push(vertex);
            let mut finer = partition.clone();
            finer.single_out(vertex, self.graph, &mut self.scratch);
            self.choices.push(vertex);
            let worthwhile = self.explore(finer);
            self.choices.pop();
            if worthwhile < depth || self.leaves_left == 0 {
                return worthwhile;
            }
        }
        depth
    }

    /// A leaf like an earlier one shows that all is alike since their ways parted.
    fn reach_leaf(&mut self, partition: Partition) -> usize {
        self.leaves_left = self.leaves_left.saturating_sub(1);
        let code = code(self.graph, &partition);
        if let Some(earlier) = self.leaves.iter().find(|leaf| leaf.code == code) {
            self.automorphisms.push(partition.place.iter().map(|&place| earlier.order[place as usize]).collect());
            return self.choices.iter().zip(&earlier.choices).take_while(|(a, b)| a == b).count();
        }
        if self.leaves.last().is_none_or(|least| code < least.code) {
            self.leaves.truncate(1);
            self.leaves.push(Leaf { code, order: partition.order, choices: self.choices.clone() });
        }
        self.choices.len()
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    fn code_of(vertices: usize, edges: impl Iterator<Item = (u32, u32)>) -> Vec<u32> {
        canonical_code(&Adjacency::of_steps(vertices, &edges.flat_map(|(a, b)| [(a, b), (b, a)]).collect::<Vec<_>>()))
    }

    fn pairs(vertices: u32) -> impl Iterator<Item = (u32, u32)> {
        (0..vertices).flat_map(|a| (0..a).map(move |b| (a, b)))
    }

    #[test]
    fn the_graphs_on_six_vertices_have_156_codes() {
        let chosen = |set: u32| pairs(6).zip(0..).filter(move |(_, bit)| set >> bit & 1 == 1).map(|(edge, _)| edge);
        assert_eq!((0..1 << 15).map(|set| code_of(6, chosen(set))).collect::<HashSet<_>>().len(), 156);
    }

    #[test]
    fn regular_graphs_and_trees_keep_their_codes_when_renumbered() {
        let mut random = fastrand::Rng::with_seed(1981);
        let by_rule =
            |n, rule: &dyn Fn(u32, u32) -> bool| (n, pairs(n).filter(|&(a, b)| rule(a, b)).collect::<Vec<_>>());
        let step = |a: u32, b: u32| ((a / 4 + 4 - b / 4) % 4, (a + 4 - b % 4) % 4);
        let mut graphs = vec![
            // The rook's graph and Shrikhande's, which refinement cannot tell apart.
            by_rule(16, &|a, b| a / 4 == b / 4 || a % 4 == b % 4),
            by_rule(16, &|a, b| [(0, 1), (0, 3), (1, 0), (3, 0), (1, 1), (3, 3)].contains(&step(a, b))),
            by_rule(64, &|a, b| (a ^ b).is_power_of_two()),
            by_rule(29, &|a, b| (1..29).any(|root| root * root % 29 == a - b)),
            by_rule(255, &|a, b| (a - 1) / 2 == b),
            by_rule(41, &|a, b| b == 0 || a == b + 1 && b % 2 == 1),
            by_rule(40, &|a, b| a / 4 != b / 4),
        ];
        // Unions of cycles are regular, and their vertices are not alike.
        for _ in 0..40 {
            let mut next: Vec<u32> = (0..18).collect();
            random.shuffle(&mut next);
            graphs.push(by_rule(19, &|a, b| a == 18 || next[a as usize] == b || next[b as usize] == a));
        }
        let codes = graphs.iter().map(|(vertices, edges)| {
            let mut renumbered = (0..5).map(|_| {
                let mut new: Vec<u32> = (0..*vertices).collect();
                random.shuffle(&mut new);
                code_of(new.len(), edges.iter().map(|&(a, b)| (new[a as usize], new[b as usize])))
            });
            let first = renumbered.next().unwrap();
            assert!(renumbered.all(|code| code == first), "{edges:?}");
            first
        });
        let codes: Vec<_> = codes.collect();
        assert_ne!(codes[0], codes[1]);
    }
}
