//! Adjacency matrices, lists of neighbours and DIMACS files. Each may give an edge from both of its ends.

use base::error::Result;
use base::limits::Limits;
use base::table::{Row, counts_from, mistake};
use foldhash::HashSet;
use itertools::Itertools;

use super::{Options, edge_list, excerpt, number};
use crate::{Graph, GraphBuilder, check_size};

/// Takes each edge once.
#[derive(Default)]
struct SimpleGraph {
    builder: GraphBuilder,
    seen: HashSet<([u32; 2], bool)>,
}

impl SimpleGraph {
    fn edge(&mut self, from: u32, to: u32, directed: bool) -> Result<()> {
        let ends = if directed || from < to { [from, to] } else { [to, from] };
        if self.seen.insert((ends, directed)) { self.builder.edge(from, to, directed) } else { Ok(()) }
    }
}

/// Each row is a vertex, perhaps with a colon, and then its neighbours.
pub(super) fn lists(text: &str, options: &Options, limits: &Limits) -> Result<Graph> {
    let mut graph = SimpleGraph::default();
    for row in edge_list::table(text, options, limits)?.rows {
        limits.check()?;
        let (vertex, next) = row.cell(0).split_once(": ").unwrap_or((row.cell(0).trim_end_matches(':'), ""));
        let from = graph.builder.vertex(vertex)?;
        let names = row.filled().skip(1).chain([next]).map(|name| name.trim_end_matches(','));
        for name in names.filter(|name| !matches!(*name, "" | ":")) {
            if name.starts_with(['{', '[']) {
                return Err(mistake(row.line, format!("{} is no vertex", excerpt(name))));
            }
            let to = graph.builder.vertex(name)?;
            graph.edge(from, to, options.directed)?;
        }
    }
    Ok(graph.builder.finish())
}

/// As many columns of numbers as rows, with or without names above and beside them.
pub(super) struct Square<'a> {
    rows: &'a [Row<'a>],
    left: usize,
    names: Vec<&'a str>,
    /// Whether the rows and the columns have the same names.
    is_labelled: bool,
}

fn entry(cell: &str) -> Option<f64> {
    number(cell).or_else(|| match &*cell.to_lowercase() {
        "" | "false" => Some(0.0),
        "true" => Some(1.0),
        _ => None,
    })
}

impl<'a> Square<'a> {
    pub fn of(rows: &'a [Row<'a>]) -> Option<Self> {
        let rows = &rows[rows.iter().position(|row| row.cells.len() > 1)?..];
        [(1, 1), (0, 0), (1, 0), (0, 1)].into_iter().find_map(|(top, left)| {
            let (heading, rows) = (&rows[0], &rows[top..]);
            let fits = |row: &Row| {
                // Only between labels may zeros be left empty at the end.
                (row.cells.len()..=if top + left == 2 { row.written } else { row.cells.len() })
                    .contains(&(left + rows.len()))
                    && row.cells[left..].iter().all(|cell| entry(cell).is_some())
            };
            let corner = heading.cells.len().checked_sub(rows.len()).filter(|&corner| corner <= left);
            if rows.is_empty()
                || !rows.iter().all(fits)
                || top == 1 && (corner? == 1 && number(heading.cell(0)).is_some())
            {
                return None;
            }
            let headings = &heading.cells[corner.filter(|_| top == 1).unwrap_or(heading.cells.len())..];
            let above = headings.iter().map(|cell| &**cell).collect_vec();
            let beside = rows.iter().take(left * rows.len()).map(|row| row.cell(0)).collect_vec();
            let is_labelled = top + left == 2 && above == beside;
            let is_numbered = (0..2).any(|first| counts_from(first, beside.iter().copied()));
            let names = if top == 1 { above } else { beside };
            (top + left < 2 || is_labelled || is_numbered).then_some(Self { rows, left, names, is_labelled })
        })
    }

    fn entries(&self) -> impl Iterator<Item = (usize, usize, f64, f64)> {
        let at = |row: usize, column: usize| entry(self.rows[row].cell(self.left + column)).unwrap_or(0.0);
        (0..self.rows.len()).cartesian_product(0..self.rows.len()).map(move |(a, b)| (a, b, at(a, b), at(b, a)))
    }

    /// Three edges with their weights are a square too, and so may be a table whose header names the ends.
    pub fn is_likely(&self, has_named_ends: bool) -> bool {
        let is_hollow = || self.entries().all(|(a, b, entry, _)| a != b || entry == 0.0);
        let is_symmetric = || self.entries().all(|(_, _, there, back)| there == back);
        let size = self.rows.len();
        let is_like_one =
            if has_named_ends { is_hollow() && is_symmetric() } else { size > 3 || is_hollow() || is_symmetric() };
        self.is_labelled || size > 2 && is_like_one
    }
}

/// An entry other than 0 is an edge, or an arrow if the matrix is not symmetric.
pub(super) fn matrix(text: &str, options: &Options, limits: &Limits) -> Result<Graph> {
    let table = edge_list::table(text, options, limits)?;
    let square = Square::of(&table.rows).filter(|square| square.names.iter().all_unique()).ok_or_else(|| {
        mistake(table.rows[0].line, "this is no square of numbers, with the same names for its rows and its columns")
    })?;
    let directed = options.directed || square.entries().any(|(_, _, there, back)| there != back);
    let mut graph = SimpleGraph::default();
    for vertex in 0..square.rows.len() {
        graph.builder.vertex(square.names.get(vertex).copied().unwrap_or(&vertex.to_string()))?;
    }
    for (from, to, ..) in square.entries().filter(|&(_, _, entry, _)| entry != 0.0) {
        limits.check()?;
        graph.edge(from as u32, to as u32, directed)?;
    }
    Ok(graph.builder.finish())
}

/// The numbered lines that are no comments, in words.
fn dimacs_lines(text: &str) -> impl Iterator<Item = (usize, Vec<&str>)> {
    let words = text.lines().map(|line| line.split_whitespace().take(5).collect_vec());
    (1..).zip(words).filter(|(_, words)| !matches!(words[..], [] | ["c" | "#" | "%", ..]))
}

/// The numbers of vertices and edges in `p edge 4 3`.
fn problem_line(words: &[&str]) -> Option<(usize, usize)> {
    let ["p", kind, vertices, edges] = words else { return None };
    Some((vertices.parse().ok()?, edges.parse().ok()?)).filter(|_| kind.len() > 1 && number(kind).is_none())
}

pub(super) fn recognises_dimacs(text: &str) -> bool {
    dimacs_lines(text).next().is_some_and(|(_, words)| problem_line(&words).is_some())
}

pub(super) fn dimacs(text: &str, limits: &Limits) -> Result<Graph> {
    let (mut lines, mut graph, mut listed) = (dimacs_lines(text), SimpleGraph::default(), 0);
    let (top, words) = lines.next().unwrap_or((1, Vec::new()));
    let (vertices, edges) = problem_line(&words).ok_or_else(|| mistake(top, "expected a line such as `p edge 4 3`"))?;
    check_size(vertices).map_err(|error| error.on_line(top))?;
    (1..=vertices).try_for_each(|vertex| graph.builder.vertex(&vertex.to_string()).map(drop))?;
    let vertex = |word: &str| word.parse::<u32>().ok()?.checked_sub(1).filter(|&vertex| (vertex as usize) < vertices);
    for (line, words) in lines.filter(|(_, words)| words[0] != "n") {
        limits.check()?;
        let (&["e" | "a", from, to, ..] | &[from, to]) = &words[..] else {
            return Err(mistake(line, "expected an edge such as `e 1 2`"));
        };
        let ends =
            vertex(from).zip(vertex(to)).ok_or_else(|| mistake(line, format!("the vertices are 1 to {vertices}")))?;
        graph.edge(ends.0, ends.1, words[0] == "a").map_err(|error| error.on_line(line))?;
        listed += 1;
    }
    // Some files count each edge from both ends.
    if ![listed, 2 * listed, graph.seen.len()].contains(&edges) {
        return Err(mistake(top, format!("the file announces {edges} edges, and has {listed}")));
    }
    Ok(graph.builder.finish())
}
