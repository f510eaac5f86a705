//! Geography without arrows, which maximum matchings decide (Fraenkel, Scheinerman and Ullman).

use base::error::Result;
use base::limits::Limits;
use petgraph::algo::maximum_matching;
use petgraph::graph::{NodeIndex, UnGraph};

use super::Walk;

/// The library recurses once for each vertex of a path. How much a call takes depends on the build, so this is ample.
const STACK_PER_VERTEX: usize = 512;

/// The vertices that the token can reach, numbered afresh, and the edges between them, each once.
pub(super) struct Field {
    vertices: usize,
    token: u32,
    edges: Vec<[u32; 2]>,
}

pub(super) struct Matching {
    pub pairs: usize,
    covers_token: bool,
}

impl Field {
    /// `None` if a step among them can be taken in one direction only. The token never returns, so its own may be.
    pub fn of(walk: &Walk, limits: &Limits) -> Result<Option<Self>> {
        let (graph, closed) = (&walk.graph, walk.closed());
        let open_steps = |from: u32| graph.successors(from).iter().copied().filter(|&to| !closed[to as usize]);
        let (mut met, mut reached, mut steps) = (closed.clone(), vec![walk.token], 0);
        let mut done = 0;
        while let Some(&from) = reached.get(done) {
            limits.check()?;
            for to in open_steps(from) {
                if from != walk.token && graph.successors(to).binary_search(&from).is_err() {
                    return Ok(None);
                }
                if !met.put(to as usize) {
                    reached.push(to);
                }
                steps += 1;
            }
            done += 1;
        }
        limits.ensure_room::<[u32; 8]>(steps + 2 * reached.len())?;
        reached.sort_unstable();
        let number = |vertex: u32| reached.partition_point(|&other| other < vertex) as u32;
        let mut edges = Vec::with_capacity(steps / 2);
        for (own, &from) in (0..).zip(&reached) {
            edges.extend(open_steps(from).filter(|&to| from < to || from == walk.token).map(|to| [own, number(to)]));
        }
        Ok(Some(Self { vertices: reached.len(), token: number(walk.token), edges }))
    }

    pub fn always_covers_token(&self, limits: &Limits) -> Result<bool> {
        let whole = self.matching(true, limits)?;
        Ok(whole.covers_token
            && (2 * whole.pairs == self.vertices || self.matching(false, limits)?.pairs < whole.pairs))
    }

    /// A maximum matching, with the token's vertex or without it.
    pub fn matching(&self, with_token: bool, limits: &Limits) -> Result<Matching> {
        let mut graph = UnGraph::<(), ()>::with_capacity(self.vertices, self.edges.len());
        for _ in 0..self.vertices {
            graph.add_node(());
        }
        graph.extend_with_edges(
            self.edges.iter().filter(|ends| with_token || !ends.contains(&self.token)).map(|&[a, b]| (a, b)),
        );
        limits.check()?;
        let (matched, degrees) = match_leaves(&graph);
        let token = NodeIndex::new(self.token as usize);
        let in_core = |vertex: NodeIndex| !matched[vertex.index()] && degrees[vertex.index()] > 0;
        let core = graph.filter_map(|vertex, ()| in_core(vertex).then_some(vertex == token), |_, ()| Some(()));
        drop(graph);
        limits.check()?;
        let stack = (1 << 16) + core.node_count() * STACK_PER_VERTEX;
        let rest = stacker::maybe_grow(stack, stack, || maximum_matching(&core));
        Ok(Matching {
            pairs: matched.iter().filter(|&&matched| matched).count() / 2 + rest.len(),
            covers_token: matched[token.index()]
                || core.node_indices().any(|vertex| core[vertex] && rest.contains_node(vertex)),
        })
    }
}

/// Pairs each leaf with its neighbour, as some maximum matching does, until there is none. The library spends linear
/// time on every vertex that stays single, and trees have many. Gives who is paired, and the degrees among the others.
fn match_leaves(graph: &UnGraph<(), ()>) -> (Vec<bool>, Vec<u32>) {
    let mut matched = vec![false; graph.node_count()];
    let mut degrees: Vec<_> = graph.node_indices().map(|vertex| graph.neighbors(vertex).count() as u32).collect();
    let mut leaves: Vec<_> = graph.node_indices().filter(|vertex| degrees[vertex.index()] == 1).collect();
    while let Some(leaf) = leaves.pop() {
        let partner = graph.neighbors(leaf).find(|other| !matched[other.index()]);
        let Some(partner) = partner.filter(|_| !matched[leaf.index()]) else { continue };
        (matched[leaf.index()], matched[partner.index()]) = (true, true);
        for other in graph.neighbors(partner) {
            degrees[other.index()] -= 1;
            if degrees[other.index()] == 1 {
                leaves.push(other);
            }
        }
    }
    (matched, degrees)
}
