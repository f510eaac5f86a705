//! Arc Kayles, in which a move removes an edge with both its ends.

use base::error::{Error, Result};
use data::{Datum, Definition, Meaning, exactly};
use engine::rules::Lab;
use engine::rules::drawing::{Cell, Drawing, Edge, Vertex};
use indexmap::IndexSet;
use values::Player;

use crate::look::Look;
use crate::written::Kind;

pub(super) const ENTRIES: &[Definition] = &[
    Definition {
        usage: "arc_kayles(graph)",
        summary: "Remove an edge with both its ends.",
        example: "arc_kayles(grid(2, 3))",
        meaning: Meaning::Constant(|| {
            GRAPH.game("arc_kayles", "graph_game(g -> [without_vertices(g, e) for e in edges(g)])")
        }),
    },
    Definition {
        usage: "partizan_arc_kayles(blue, red)",
        summary: "Left removes an edge of the blue graph with both its ends, and Right one of the red graph. Vertices \
                  of the same name are the same.",
        example: "partizan_arc_kayles(graph(\"a-b, b-c, d-e\"), graph(\"c-d, e-f\"))",
        meaning: Meaning::Constant(|| {
            TWO_GRAPHS.game(
                "partizan_arc_kayles",
                "rest(g, ends) = without_vertices(g, [v for v in ends if v in vertices(g)])
                partizan((blue, red, p) -> [[rest(blue, e), rest(red, e)] for e in edges(if p == left then blue else red)])",
            )
        }),
    },
];

const GRAPH: Kind = Kind { read: simple_graphs::<1>, look: Look::Own, prelude: "" };
const TWO_GRAPHS: Kind = Kind { read: simple_graphs::<2>, look: Look::Drawn(in_two_colours), prelude: "" };

fn simple_graphs<const N: usize>(game: &str, arguments: &[Datum], _lab: &Lab) -> Result<Vec<Datum>> {
    for graph in exactly::<_, N>(arguments, game)? {
        graph.graph()?.require_undirected(game)?;
        if !graph.graph()?.is_simple() {
            return Err(Error::input(format!("{game} is played on graphs without loops or parallel edges")));
        }
    }
    Ok(arguments.to_vec())
}

fn in_two_colours(graphs: &[Datum]) -> Option<Drawing> {
    let (mut names, mut edges) = (IndexSet::new(), Vec::new());
    for (graph, owner) in graphs.iter().zip(Player::BOTH) {
        let graph = graph.graph().ok()?;
        let places: Vec<_> = (0..graph.vertices).map(|vertex| names.insert_full(graph.vertex_name(vertex)).0).collect();
        edges.extend(graph.edges.iter().map(|edge| Edge {
            from: places[edge.from as usize],
            to: places[edge.to as usize],
            owner: Some(owner),
            directed: false,
        }));
    }
    let vertices = names.into_iter().map(|name| Vertex { name, holds: Cell::Empty }).collect();
    Some(Drawing::Graph { vertices, edges, ground: None })
}
