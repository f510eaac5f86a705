//! Graphs in the files of other programs. A mistake is reported with its line.

mod adjacency;
mod ambiguity;
mod comments;
mod dot;
mod dot_tokens;
mod edge_list;
mod graph6;
mod header;
mod written;

use base::error::{Error, Result};
use base::limits::Limits;
use base::table::{Row, is_prose, mistake, plain_lines};
use itertools::Itertools;

use super::Graph;

#[derive(Clone, Copy, PartialEq)]
enum Format {
    Edges,
    Notation,
    Neighbours,
    Matrix,
    Dimacs,
    Dot,
    Graph6,
}

/// By an option, or by the ending of a file's name.
fn format_named(word: &str) -> Option<Format> {
    Some(match &*word.to_lowercase() {
        "edges" | "csv" | "tsv" => Format::Edges,
        "notation" => Format::Notation,
        "adjlist" => Format::Neighbours,
        "matrix" => Format::Matrix,
        "dimacs" => Format::Dimacs,
        "dot" | "gv" => Format::Dot,
        "graph6" | "g6" | "s6" | "d6" => Format::Graph6,
        _ => return None,
    })
}

/// Formats that could pass for edge lists: their endings, and how they begin, in lower case and without blanks.
const FOREIGN: [(&str, &[&str], &[&str]); 7] = [
    ("XML, such as GraphML", &["graphml", "gexf"], &["<?", "<!", "<graph", "<gexf"]),
    ("JSON, or a list of Python", &["json"], &["{", "[[", "[{", "[("]),
    ("GML", &["gml"], &["graph[", "creator\""]),
    ("Pajek's format", &["paj"], &["*vertices", "*network", "*edges", "*arcs"]),
    ("Matrix Market", &["mtx"], &["%%matrixmarket"]),
    ("a listing by nauty's showg or listg", &[], &["graph1,order"]),
    ("in a format that is not read", &["tgf", "lgl", "metis", "gdf", "tsp"], &["nodedef>", "dln=", "leda.graph"]),
];

pub enum Column {
    Headed(String),
    /// From 0.
    Numbered(usize),
}

impl Column {
    fn in_header(&self, header: &Row) -> Option<usize> {
        match self {
            Self::Headed(name) => {
                header.cells.iter().positions(|cell| cell.eq_ignore_ascii_case(name)).exactly_one().ok()
            }
            Self::Numbered(number) => Some(*number),
        }
    }
}

/// What the caller says about a file.
#[derive(Default)]
pub struct Options {
    format: Option<Format>,
    directed: bool,
    header: Option<bool>,
    separator: Option<u8>,
    pub columns: Option<[Column; 2]>,
}

impl Options {
    pub fn add(&mut self, word: &str) -> Result<()> {
        let is_repeated = match word {
            "directed" => std::mem::replace(&mut self.directed, true),
            "header" | "no header" => self.header.replace(word == "header").is_some(),
            "," | ";" | "\t" | "|" | ":" | " " => self.separator.replace(word.as_bytes()[0]).is_some(),
            _ if let Some(format) = format_named(word) => self.format.replace(format).is_some(),
            _ => {
                let error = Error::input(format!("{} is no option for a file", excerpt(word)));
                return Err(
                    error.with_hint("help(read_graph) lists them; columns go in a list, as in [\"from\", \"to\"]")
                );
            }
        };
        if is_repeated { Err(Error::input(format!("{word:?} is the second option of its kind"))) } else { Ok(()) }
    }
}

/// The graphs in the text of a file.
pub fn read(name: &str, text: &str, options: &Options, limits: &Limits) -> Result<Vec<Graph>> {
    let text = &plain_lines(text);
    let is_table = options.columns.is_some() || options.header.is_some();
    let format = match options.format.or(is_table.then_some(Format::Edges)) {
        Some(format) => format,
        None => format_of(name, text, options)?,
    };
    if is_table && format != Format::Edges {
        return Err(Error::input("only an edge list has columns and a header to be named"));
    } else if options.directed && matches!(format, Format::Dot | Format::Graph6 | Format::Dimacs) {
        return Err(Error::input(format!("{name} says for itself which edges are arrows"))
            .with_hint("\"directed\" is for edge lists"));
    }
    let one = |graph| vec![graph];
    match format {
        Format::Edges => edge_list::read(text, options, limits).map(one),
        Format::Notation => written::read(text, options.directed, limits).map(one),
        Format::Neighbours => adjacency::lists(text, options, limits).map(one),
        Format::Matrix => adjacency::matrix(text, options, limits).map(one),
        Format::Dimacs => adjacency::dimacs(text, limits).map(one),
        Format::Dot => dot::read(text, limits),
        Format::Graph6 => graph6::read(text, limits),
    }
    .map_err(|error| error.in_file(name))
}

/// A pipe has no name to go by, but most formats open with words of their own.
fn format_of(name: &str, text: &str, options: &Options) -> Result<Format> {
    let ending = name.rsplit_once('.').map_or(String::new(), |(_, ending)| ending.to_lowercase());
    let lines = text.lines().filter(|line| !is_prose(line) || line.starts_with("%%M"));
    let start =
        lines.flat_map(str::chars).filter(|letter| !letter.is_whitespace()).take(20).collect::<String>().to_lowercase();
    let foreign = FOREIGN
        .iter()
        .find(|(_, endings, signs)| endings.contains(&&*ending) || signs.iter().any(|sign| start.starts_with(sign)));
    Ok(match format_named(&ending) {
        _ if dot::recognises(text) => Format::Dot,
        _ if adjacency::recognises_dimacs(text) => Format::Dimacs,
        None if graph6::recognises(text) => Format::Graph6,
        None | Some(Format::Edges) if let Some((format, ..)) = foreign => {
            return Err(Error::input(format!("{name} is {format}")).with_hint(
                "save it as DOT, graph6 or an edge list; if it is an edge list, add the argument \"edges\"",
            ));
        }
        Some(format) => format,
        None if options.separator.is_none() && written::recognises(text).map_err(|error| error.in_file(name))? => {
            Format::Notation
        }
        None => Format::Edges,
    })
}

/// Whether a row has two filled cells, as an edge does.
fn has_two_cells(row: &Row) -> bool {
    row.filled().nth(1).is_some()
}

/// A piece of a file, short enough for a message.
fn excerpt(text: &str) -> String {
    format!("{:?}", base::shorten::shortened(&text, 40))
}

/// The error for a row that can be read in two ways.
fn ambiguous<T>(row: &Row, readings: &str, remedy: &str) -> Result<T> {
    ambiguous_at(row.line, row.text, readings, remedy)
}

fn ambiguous_at<T>(line: usize, text: &str, readings: &str, remedy: &str) -> Result<T> {
    Err(mistake(line, format!("{} may be {readings}", excerpt(text))).with_hint(remedy))
}

/// The value of `2`, `0,5` or `1.0e+00`.
fn number(cell: &str) -> Option<f64> {
    cell.contains(|letter: char| letter.is_ascii_digit()).then(|| cell.replacen(',', ".", 1).parse().ok())?
}
