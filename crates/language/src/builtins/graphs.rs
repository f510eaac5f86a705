//! Graphs to play on.

use std::sync::Arc;

use base::error::{Error, Result};
use base::shorten::shortened;
use data::{Datum, Definition, List, ListBuilder, Meaning, function};
use engine::rules::Lab;
use graphs::files::{self, Column};
use graphs::{Graph, GraphBuilder};
use itertools::Itertools;

const VERTICES: &str = "the number of vertices";

pub(super) const DEFINITIONS: &[Definition] = &[
    Definition {
        usage: "graph(text)",
        summary: "A graph from its edges (a-b), arrows (a->b) and lone vertices; or from a list of pairs, in which a \
                  list of one is a lone vertex.",
        example: "graph(\"a-b, b->c, d\")",
        meaning: function!(|[given], lab| match given {
            Datum::Graph(_) => Ok(given.clone()),
            _ if let Some(pairs) = given.as_items() => value(of_pairs(pairs, lab)),
            text => value(Graph::parse(text.text("a graph")?)),
        }),
    },
    Definition {
        usage: "read_graph(file)",
        summary: "The graph in a file. Further arguments, in any order, are a format (\"edges\", \"notation\", \
                  \"adjlist\", \"matrix\", \"dimacs\", \"dot\" or \"graph6\"), the two columns of the ends as a list, \
                  \"header\" or \"no header\", a separator, and \"directed\".",
        example: "read_graph(\"game.dot\")",
        meaning: Meaning::Function(1..=6, |arguments, lab| match <[_; 1]>::try_from(held_or_read(arguments, lab)?) {
            Ok([graph]) => value(Ok(graph)),
            Err(graphs) => {
                Err(Error::input(format!("{} holds {} graphs", arguments[0].text("the file")?, graphs.len()))
                    .with_hint("read_graphs(…) gives the list of them"))
            }
        }),
    },
    Definition {
        usage: "read_graphs(file)",
        summary: "The list of all the graphs in a file, such as nauty's geng writes.",
        example: "read_graphs(\"game.dot\")",
        meaning: Meaning::Function(1..=6, |arguments, lab| {
            ListBuilder::try_collect(held_or_read(arguments, lab)?.into_iter().map(Ok).map(value), lab.limits)
        }),
    },
    Definition {
        usage: "vertices(graph)",
        summary: "The names of its vertices. One that is a whole number is given as that number.",
        example: "vertices(graph(\"a-b, b-3\"))",
        meaning: function!(|[graph], lab| {
            let graph = graph.graph()?;
            names(graph, 0..graph.vertices as u32, lab)
        }),
    },
    Definition {
        usage: "edges(graph)",
        summary: "Its edges and arrows, each as the pair of its ends.",
        example: "edges(path(3))",
        meaning: function!(|[graph], lab| {
            let graph = graph.graph()?;
            ListBuilder::try_collect(graph.edges.iter().map(|edge| names(graph, [edge.from, edge.to], lab)), lab.limits)
        }),
    },
    Definition {
        usage: "neighbours(graph, vertex)",
        summary: "The vertices that one step along an edge or an arrow leads to.",
        example: "neighbours(grid(3, 3), 4)",
        meaning: function!(|[graph, vertex], lab| {
            let graph = graph.graph()?;
            names(graph, graph.successors(vertex.vertex(graph)?).iter().copied(), lab)
        }),
    },
    Definition {
        usage: "components(graph)",
        summary: "Its connected pieces. An arrow joins its ends.",
        example: "components(graph(\"a-b, c\"))",
        meaning: function!(|[graph], lab| {
            lab.limits.ensure_room::<Graph>(2 * graph.graph()?.vertices)?;
            ListBuilder::try_collect(graph.graph()?.components().into_iter().map(Ok).map(value), lab.limits)
        }),
    },
    Definition {
        usage: "without_vertices(graph, vertices)",
        summary: "The graph without these vertices and their edges. The others keep their names.",
        example: "without_vertices(path(4), [1])",
        meaning: function!(|[graph, gone], lab| {
            let graph = graph.graph()?;
            value(Ok(graph.without_vertices(&gone.vertices(graph, "the vertices", lab)?)))
        }),
    },
    Definition {
        usage: "without_edges(graph, edges)",
        summary: "The graph with one edge or arrow less for each pair.",
        example: "without_edges(cycle(3), [[1, 0]])",
        meaning: function!(|[graph, gone], lab| without_edges(graph.graph()?, gone, lab)),
    },
    Definition {
        usage: "complement(graph)",
        summary: "The same vertices, joined just where they were not.",
        example: "complement(path(4))",
        meaning: function!(|[graph], _| value(graph.graph()?.complement())),
    },
    Definition {
        usage: "cartesian_product(g, h)",
        summary: "A copy of h for each vertex of g, joined as in g. The vertices are numbered from 0, copy by copy.",
        example: "cartesian_product(path(2), cycle(3))",
        meaning: function!(|[g, h], _| value(g.graph()?.cartesian_product(h.graph()?))),
    },
    Definition {
        usage: "path(n)",
        summary: "The vertices 0 to n - 1 in a line.",
        example: "path(5)",
        meaning: function!(|[n], _| value(Graph::path(n.size(VERTICES)?))),
    },
    Definition {
        usage: "cycle(n)",
        summary: "The same in a ring.",
        example: "cycle(5)",
        meaning: function!(|[n], _| value(Graph::cycle(n.size(VERTICES)?))),
    },
    Definition {
        usage: "complete(n)",
        summary: "The same with every two joined.",
        example: "complete(4)",
        meaning: function!(|[n], _| value(Graph::complete(n.size(VERTICES)?))),
    },
    Definition {
        usage: "grid(rows, columns)",
        summary: "A lattice, with its vertices numbered from 0 row by row.",
        example: "grid(3, 3)",
        meaning: function!(|[rows, columns], _| {
            value(Graph::grid(rows.size("the number of rows")?, columns.size("the number of columns")?))
        }),
    },
    Definition {
        usage: "complete_bipartite(a, b)",
        summary: "Each of the first a vertices joined to each of the next b. With a = 1 it is a star.",
        example: "complete_bipartite(2, 3)",
        meaning: function!(|[a, b], _| value(Graph::complete_bipartite(a.size(VERTICES)?, b.size(VERTICES)?))),
    },
    Definition {
        usage: "hypercube(n)",
        summary: "The numbers below 2**n, joined where they differ in one bit.",
        example: "hypercube(3)",
        meaning: function!(|[n], _| value(Graph::hypercube(n.size("the dimension")?))),
    },
];

fn names(graph: &Graph, vertices: impl IntoIterator<Item = u32>, lab: &Lab) -> Result<Datum> {
    let name =
        |vertex| graph.vertex_number(vertex).map_or_else(|| graph.vertex_name(vertex as usize).into(), Datum::from);
    ListBuilder::collect(vertices.into_iter().map(name), lab.limits)
}

fn of_pairs(pairs: List, lab: &Lab) -> Result<Graph> {
    let mut graph = GraphBuilder::default();
    for pair in pairs.checked(lab.limits) {
        let pair = pair?;
        let ends = pair.as_list().filter(|ends| (1..=2).contains(&ends.len()));
        let ends = ends.ok_or_else(|| pair.mismatch("each edge", "a pair of vertices"))?.iter();
        if let [from, to] = ends.map(|end| graph.vertex(&end.vertex_name()?)).collect::<Result<Vec<_>>>()?[..] {
            graph.edge(from, to, false)?;
        }
    }
    Ok(graph.finish())
}

fn without_edges(graph: &Graph, gone: &Datum, lab: &Lab) -> Result<Datum> {
    let ends = |pair: Datum| match pair.as_list().and_then(|ends| ends.iter().collect_array()) {
        Some([from, to]) => Ok([from.vertex(graph)?, to.vertex(graph)?]),
        None => Err(pair.mismatch("each edge", "a pair of vertices")),
    };
    let pairs = gone.list("the edges")?.checked(lab.limits).take(graph.edges.len() + 1).map(|pair| ends(pair?));
    value(graph.without_edges(&pairs.collect::<Result<Vec<_>>>()?).map_err(|missing| {
        let [from, to] = missing.map(|vertex| graph.vertex_argument(vertex));
        Error::input(format!("{} has no edge, or none left, from {from} to {to}", shortened(graph, 60)))
    }))
}

fn held_or_read(arguments: &[Datum], lab: &Lab) -> Result<Vec<Graph>> {
    let Some(held) = lab.held_graphs() else { return read(arguments, lab) };
    let printed = arguments.iter().map(|argument| argument.printed(lab.limits)).collect::<Result<Vec<_>>>()?;
    held.get(printed.join(", "), || read(arguments, lab))
}

fn read(arguments: &[Datum], lab: &Lab) -> Result<Vec<Graph>> {
    let name = arguments[0].text("the name of the file")?;
    let mut options = files::Options::default();
    for argument in &arguments[1..] {
        let Some(columns) = argument.as_list() else {
            options.add(argument.text("an option that is no list of columns")?)?;
            continue;
        };
        let column = |column: &Datum| match column {
            Datum::Text(heading) => Ok(Column::Headed(heading.to_string())),
            number => number.size("a column that is no heading").map(Column::Numbered),
        };
        let columns = columns.checked(lab.limits).take(3).map(|item| column(&item?)).collect::<Result<Vec<_>>>()?;
        options.columns = Some(columns.try_into().map_err(|_| argument.mismatch("the columns", "a list of two"))?);
    }
    files::read(name, &lab.read_file(name)?, &options, lab.limits)
}

fn value(graph: Result<Graph>) -> Result<Datum> {
    Ok(Datum::Graph(Arc::new(graph?)))
}
