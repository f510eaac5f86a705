//! The formats of nauty: graph6, sparse6 and digraph6, with one graph a line.

use base::error::{Error, Result};
use base::limits::Limits;

use crate::{Graph, GraphBuilder, check_size};

const HEADERS: [&str; 3] = [">>graph6<<", ">>sparse6<<", ">>digraph6<<"];
/// Each letter from this one to `~` stands for six bits.
const ZERO: u8 = b'?';

/// The numbered lines that hold graphs. Those that begin with `>A` or `>Z` are what geng tells of its run.
fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let bare = text
        .lines()
        .map(str::trim)
        .map(|line| HEADERS.iter().fold(line, |line, header| line.trim_start_matches(header)));
    (1..).zip(bare).filter(|(_, line)| !line.is_empty() && !["#", ">A", ">Z"].iter().any(|sign| line.starts_with(sign)))
}

/// Whether a text is meant as one of these formats.
pub(super) fn recognises(text: &str) -> bool {
    let is_code = |(_, line): (usize, &str)| sextets(line.trim_start_matches([':', '&', ';'])).is_ok();
    // `a|b` is made of the same letters, and has the wrong length.
    let is_edge = |(_, line): (usize, &str)| line.contains('|') && graph(line).is_err();
    HEADERS.iter().any(|header| text.trim_start().starts_with(header))
        || lines(text).next().is_some_and(|first| !is_edge(first)) && lines(text).all(is_code)
}

pub(super) fn read(text: &str, limits: &Limits) -> Result<Vec<Graph>> {
    lines(text)
        .map(|(number, line)| limits.check().and_then(|()| graph(line)).map_err(|error| error.on_line(number)))
        .collect()
}

fn sextets(code: &str) -> Result<Vec<u8>> {
    let sextet = |letter: char| match letter {
        '?'..='~' => Ok(letter as u8 - ZERO),
        _ => Err(Error::input(format!("{letter:?} has no meaning in graph6"))),
    };
    code.chars().map(sextet).collect()
}

fn graph(line: &str) -> Result<Graph> {
    if line.starts_with(';') {
        return Err(Error::input("incremental sparse6 is not read").with_hint("nauty's copyg -s writes plain sparse6"));
    }
    let sextets = sextets(line.strip_prefix([':', '&']).unwrap_or(line))?;
    let (size, data) = match &sextets[..] {
        [63, 63, rest @ ..] => rest.split_at_checked(6),
        [63, rest @ ..] => rest.split_at_checked(3),
        all => all.split_at_checked(1),
    }
    .ok_or_else(|| Error::input("the number of vertices is cut short"))?;
    let vertices = size.iter().fold(0, |high, &low| high << 6 | u64::from(low));
    check_size(vertices.try_into().unwrap_or(usize::MAX))?;
    let (is_sparse, directed) = (line.starts_with(':'), line.starts_with('&'));
    let letters = if directed { vertices * vertices } else { vertices * vertices.saturating_sub(1) / 2 }.div_ceil(6);
    if !is_sparse && letters != data.len() as u64 {
        let (format, found) = (if directed { "digraph6" } else { "graph6" }, data.len());
        return Err(Error::input(format!(
            "in {format} the edges of {vertices} vertices take {letters} letters, and here are {found}"
        )));
    }

    let (mut graph, vertices) = (GraphBuilder::default(), vertices as u32);
    (0..vertices).try_for_each(|vertex| graph.vertex(&vertex.to_string()).map(drop))?;
    let bits = data.iter().flat_map(|sextet| (0..6).rev().map(move |place| sextet >> place & 1 == 1));
    if is_sparse {
        sparse_edges(bits, vertices, &mut graph)?;
    } else {
        // The whole matrix row by row, or its upper triangle column by column.
        let cells = (0..vertices).flat_map(|a| (0..if directed { vertices } else { a }).map(move |b| (a, b)));
        for ((a, b), _) in cells.zip(bits).filter(|&(_, is_set)| is_set) {
            if directed { graph.edge(a, b, true) } else { graph.edge(b, a, false) }?;
        }
    }
    Ok(graph.finish())
}

/// Each entry is a bit that moves on to the next vertex, and a number: one to skip to, or an earlier neighbour.
fn sparse_edges(mut bits: impl Iterator<Item = bool>, vertices: u32, graph: &mut GraphBuilder) -> Result<()> {
    let width = u32::BITS - vertices.saturating_sub(1).leading_zeros();
    let mut vertex = 0;
    while let Some(moves_on) = bits.next() {
        let Some(other) = (0..width).try_fold(0, |high, _| Some(high << 1 | u32::from(bits.next()?))) else { break };
        vertex += u32::from(moves_on);
        if vertex >= vertices {
            break;
        } else if other > vertex {
            vertex = other;
        } else {
            graph.edge(other, vertex, false)?;
        }
    }
    Ok(())
}
