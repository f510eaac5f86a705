//! Graphs to play on.

use std::sync::Arc;

use base::error::{Error, Result};
use data::{Datum, Definition, ListBuilder, Meaning, function};
use engine::rules::Lab;
use graphs::Graph;
use graphs::files::{self, Column};

const VERTICES: &str = "the number of vertices";

pub(super) const DEFINITIONS: &[Definition] = &[
    Definition {
        usage: "graph(text)",
        summary: "A graph from its edges (a-b), arrows (a->b) and lone vertices.",
        example: "graph(\"a-b, b->c, d\")",
        meaning: function!(|[text], _| match text {
            graph @ Datum::Graph(_) => Ok(graph.clone()),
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
            let vertex = |vertex| {
                graph.vertex_number(vertex).map_or_else(|| graph.vertex_name(vertex as usize).into(), Datum::from)
            };
            ListBuilder::collect((0..graph.vertices as u32).map(vertex), lab.limits)
        }),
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
];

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
