//! Files of lines as `graph(…)` takes them.

use base::error::Result;
use base::limits::Limits;
use base::table::comment_mark;
use itertools::Itertools;

use super::ambiguous_at;
use crate::{Graph, GraphBuilder};

pub(super) fn read(text: &str, directed: bool, limits: &Limits) -> Result<Graph> {
    let mut graph = GraphBuilder::default();
    for (number, line) in lines(text) {
        limits.check()?;
        graph.add_written(line).map_err(|error| error.on_line(number))?;
    }
    graph.edges.iter_mut().for_each(|edge| edge.directed |= directed);
    Ok(graph.finish())
}

fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let bare = text.lines().map(|line| {
        let mut in_quotes = false;
        let comment = line.find(|letter| {
            in_quotes ^= matches!(letter, '\'' | '"');
            letter == '#' && !in_quotes
        });
        line[..comment.filter(|&at| line[..at].ends_with([' ', '\t'])).unwrap_or(line.len())].trim()
    });
    (1..).zip(bare).filter(|(_, line)| !line.is_empty() && comment_mark(line).is_none())
}

/// Whether a text is such lines. In a table, as in `web-1,db-1`, the dashes belong to the names.
pub(super) fn recognises(text: &str) -> Result<bool> {
    let has_edge = |line: &str| {
        let mut graph = GraphBuilder::default();
        graph.add_written(line).is_ok() && !graph.edges.is_empty()
    };
    let (numbers, sample): (Vec<_>, Vec<_>) = lines(text).take(100).unzip();
    let worded = sample.iter().filter(|line| !line.chars().all(char::is_alphanumeric)).collect_vec();
    if worded.is_empty() || 2 * worded.iter().filter(|line| has_edge(line)).count() < worded.len() {
        return Ok(false);
    }
    let rows =
        worded.iter().map(|line| line.split([',', ';']).map(str::trim).filter(|cell| !cell.is_empty()).collect_vec());
    let rows = rows.filter(|cells| cells.len() > 1).collect_vec();
    let is_regular = sample.len() > 1 && 2 * rows.len() >= worded.len() && rows.iter().map(Vec::len).all_equal();
    let (line, top) = (numbers[0], sample[0]);
    if is_regular && !rows.iter().all(|cells| cells[0].contains("->")) {
        let names_recur = !rows.iter().flat_map(|cells| &cells[..2]).filter(|cell| cell.contains('-')).all_unique();
        if names_recur || !rows[0].iter().any(|cell| cell.contains('-')) {
            return Ok(false);
        }
        let remedy = "add the argument \"notation\" for edges, or \"csv\" for names";
        ambiguous_at(line, top, "edges, or names with dashes", remedy)
    } else if top.len() > 3 && top.chars().all(char::is_alphabetic) && text.matches(top).nth(1).is_none() {
        let remedy = "put # before a title; for a vertex add the argument \"notation\"";
        ambiguous_at(line, top, "a title or a vertex", remedy)
    } else {
        Ok(true)
    }
}
