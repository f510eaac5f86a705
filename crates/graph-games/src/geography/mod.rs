//! Geography: move a token along an edge or an arrow, to a vertex that it has not visited.

mod matching;
#[cfg(test)]
mod tests;

use std::borrow::Cow;
use std::sync::Arc;

use base::error::{Error, Result};
use base::number::Count;
use base::words::{join, plural};
use data::{Datum, Definition, Meaning};
use engine::position::Position;
use engine::rules::drawing::{Cell, Drawing};
use engine::rules::{Block, Extent, Flow, Hints, Lab, Method, Packed, Presentation, Rules, Theorems, Verdict, Visit};
use fixedbitset::FixedBitSet;
use graphs::Graph;
use smallvec::SmallVec;
use values::Player;

use matching::Field;

pub(super) const ENTRIES: &[Definition] = &[Definition {
    usage: "geography(graph, start)",
    summary: "Move a token along an edge or an arrow to a vertex that it has not visited. A third argument lists the \
              vertices that it visited earlier.",
    example: "geography(graph(\"a-b, b-c, c-a, c-d, d->e, e-f, f-g, g-e, g->b\"), \"a\")",
    meaning: Meaning::Constant(|| {
        Datum::ruleset(Geography, |_, arguments, lab| Ok(Position::new(Geography, [read(arguments, lab)?])))
    }),
}];

const THEOREM: Method = Method::Theorem("the mover wins when every maximum matching covers the token");
/// On a graph with more edges, a report does not even estimate the search for a Grundy number.
const MOST_EDGES_FOR_VALUE: usize = 2000;

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Geography;

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Walk {
    token: u32,
    /// Where the token has been before, ascending.
    visited: SmallVec<[u32; 8]>,
    graph: Arc<Graph>,
}

// It holds its graph.
impl Packed for Walk {}

fn read(arguments: &[Datum], lab: &Lab) -> Result<Walk> {
    let (graph, token, earlier) = match arguments {
        [graph, token] => (graph.graph()?, token, None),
        [graph, token, earlier] => (graph.graph()?, token, Some(earlier)),
        _ => {
            return Err(Error::input("geography takes a graph and the vertex with the token")
                .with_hint("write geography(grid(3, 3), 0)"));
        }
    };
    let token = token.vertex(graph)?;
    let mut visited = earlier.map_or(Ok(Vec::new()), |list| list.vertices(graph, "the visited vertices", lab))?;
    visited.retain(|&vertex| vertex != token);
    Ok(Walk { token, visited: visited.into(), graph: graph.clone() })
}

impl Walk {
    /// A mark on each vertex that the token may not go to.
    fn closed(&self) -> FixedBitSet {
        let mut closed = FixedBitSet::with_capacity(self.graph.vertices);
        self.visited.iter().chain([&self.token]).for_each(|&vertex| closed.insert(vertex as usize));
        closed
    }

    /// The visited vertices that the token can still run into.
    fn obstacles(&self) -> SmallVec<[u32; 8]> {
        let levels = self.graph.levels();
        let level = |vertex: u32| levels[vertex as usize];
        let mut ahead: SmallVec<_> =
            self.visited.iter().copied().filter(|&vertex| level(vertex) <= level(self.token)).collect();
        let Some(lowest) = ahead.iter().copied().map(level).min() else { return ahead };
        let (closed, mut met) = (self.closed(), FixedBitSet::with_capacity(self.graph.vertices));
        let mut waiting = SmallVec::<[u32; 32]>::from_slice(&[self.token]);
        while let Some(vertex) = waiting.pop() {
            for &next in self.graph.successors(vertex) {
                if !met.put(next as usize) && !closed[next as usize] && level(next) >= lowest {
                    waiting.push(next);
                }
            }
        }
        ahead.retain(|vertex| met[*vertex as usize]);
        ahead
    }
}

impl Rules for Geography {
    type State = Walk;

    fn moves(&self, from: &Walk, _player: Player, _lab: &Lab, visit: &mut impl Visit<Self>) -> Flow {
        let mut option = [from.clone()];
        option[0].visited.insert(from.visited.partition_point(|&vertex| vertex < from.token), from.token);
        for &next in from.graph.successors(from.token) {
            if option[0].visited.binary_search(&next).is_err() {
                option[0].token = next;
                visit(Some(&|| from.graph.vertex_name(next as usize)), &option)?;
            }
        }
        Ok(())
    }

    /// Forgets the vertices that no longer matter. Without cycles that is all of them, and a search is linear.
    fn part_form<'a>(&self, walk: &'a Walk) -> Cow<'a, Walk> {
        Cow::Owned(Walk { token: walk.token, visited: walk.obstacles(), graph: walk.graph.clone() })
    }
}

impl Presentation for Geography {
    fn name(&self) -> String {
        "geography".into()
    }

    fn arguments(&self, Walk { token, visited, graph }: &Walk) -> String {
        let start = format!("{graph}, {}", graph.vertex_argument(*token));
        match visited.is_empty() {
            true => start,
            false => format!("{start}, [{}]", join(visited.iter().map(|&vertex| graph.vertex_argument(vertex)), ", ")),
        }
    }

    fn drawing(&self, walk: &Walk) -> Option<Drawing> {
        let closed = walk.closed();
        Some(Drawing::of_graph(&walk.graph, |vertex| match closed[vertex as usize] {
            true if vertex == walk.token => Cell::Counter,
            true => Cell::Blocked,
            false => Cell::Empty,
        }))
    }
}

impl Hints for Geography {}

impl Theorems for Geography {
    fn known_grundy(&self, walk: &Walk, lab: &Lab) -> Result<Option<Verdict<Count>>> {
        Ok(self.known_loss(walk, lab)?.filter(|&(lost, _)| lost).map(|(_, method)| (Count::ZERO, method)))
    }

    fn known_loss(&self, walk: &Walk, lab: &Lab) -> Result<Option<Verdict<bool>>> {
        let Some(field) = Field::of(walk, lab.limits)? else { return Ok(None) };
        Ok(Some((!field.always_covers_token(lab.limits)?, THEOREM)))
    }

    fn affordable(&self, walk: &Walk, lab: &Lab) -> Result<Option<Extent>> {
        if walk.graph.edges.len() <= MOST_EDGES_FOR_VALUE {
            return Ok(None);
        }
        Ok(self.known_loss(walk, lab)?.map(|(lost, _)| if lost { Extent::Value } else { Extent::Moves }))
    }

    fn explain(&self, walks: &[Walk], misere: bool, lab: &Lab) -> Result<Vec<Block>> {
        let ([walk], false) = (walks, misere) else { return Ok(Vec::new()) };
        let Some(field) = Field::of(walk, lab.limits)? else { return Ok(Vec::new()) };
        let (with, without) = (field.matching(true, lab.limits)?, field.matching(false, lab.limits)?);
        let consequence = if with.pairs > without.pairs {
            "So every maximum matching covers the token. The mover takes any one, and always moves along its edges."
        } else {
            "So some maximum matching misses the token. The opponent takes it, and always answers along its edges."
        };
        Ok(vec![Block::Paragraph(format!(
            "Among the vertices that the token can reach, a maximum matching has {}. Without the token's own vertex \
             it has {}. {consequence}",
            plural(with.pairs, "edge"),
            without.pairs
        ))])
    }
}
