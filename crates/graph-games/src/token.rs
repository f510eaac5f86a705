//! A token on a graph. It may come back to a vertex, so the game can be drawn.

use std::sync::Arc;

use data::{Definition, Meaning};
use engine::position::Position;
use engine::rules::drawing::{Cell, Drawing};
use engine::rules::{Ending, Flow, Hints, Lab, Presentation, Rules, Theorems, Visit};
use graphs::Graph;
use itertools::Itertools;
use values::Player;

pub(super) const ENTRIES: &[Definition] = &[Definition {
    usage: "token(graph, start)",
    summary: "Move the token along an edge or an arrow, to any next vertex. Play that never ends is a draw.",
    example: "token(graph(\"a-b, b->c, a->d, d->e, e->f, f->d, f->g, g->c, h->a, h->e, h->h\"), \"h\")",
    meaning: Meaning::Function(2..=2, |arguments, _| {
        let graph = arguments[0].graph()?;
        Ok(Position::new(Token(graph.clone()), [arguments[1].vertex(graph)?]).into())
    }),
}];

/// The position with the token on each vertex in turn.
pub fn tokens_on(graph: &Arc<Graph>) -> Vec<Position> {
    let rules = Token(graph.clone());
    rules.all_states().into_iter().map(|vertex| Position::new(rules.clone(), [vertex])).collect()
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Token(Arc<Graph>);

impl Rules for Token {
    type State = u32;

    const MAY_LOOP: bool = true;

    fn moves(&self, &from: &u32, _player: Player, _lab: &Lab, visit: &mut impl Visit<Self>) -> Flow {
        self.0.successors(from).iter().try_for_each(|&to| visit(None, &[to]))
    }

    fn slot(&self, &vertex: &u32) -> Option<usize> {
        Some(vertex as usize)
    }

    fn ending(&self, _vertex: &u32) -> Ending {
        Ending::Loopy
    }

    fn all_states(&self) -> Vec<u32> {
        (0..self.0.vertices as u32).collect()
    }
}

impl Presentation for Token {
    fn name(&self) -> String {
        "token".into()
    }

    fn portable_name(&self, _vertices: &[u32]) -> Option<String> {
        Some(format!("token({})", self.0))
    }

    fn arguments(&self, &vertex: &u32) -> String {
        self.0.vertex_name(vertex as usize)
    }

    fn notation(&self, vertices: &[u32]) -> String {
        let call = |&vertex: &u32| format!("token({}, {})", self.0, self.0.vertex_argument(vertex));
        if vertices.is_empty() { "0".into() } else { vertices.iter().map(call).join(" + ") }
    }

    fn move_name(&self, _from: &u32, to: &[u32]) -> String {
        format!("to {}", self.arguments(&to[0]))
    }

    fn drawing(&self, &at: &u32) -> Option<Drawing> {
        Some(Drawing::of_graph(&self.0, |vertex| if vertex == at { Cell::Counter } else { Cell::Empty }))
    }
}

impl Hints for Token {}

impl Theorems for Token {}
