//! Tables that would pass for a list of edges, and may be something else.

use base::error::Result;
use base::table::{Row, Table, counts_from, is_summary};
use foldhash::HashSet;
use itertools::Itertools;

use super::adjacency::Square;
use super::header::{Layout, bare_heading, is_like_other_rows, known_ends};
use super::{Options, ambiguous, has_two_cells, number};

const COLUMNS: &str = "name the columns of the ends, by their headings or from 0, with an argument such as [0, 1]";
const NEIGHBOURS: &str = "for neighbours add the argument \"adjlist\"";
/// Headings of columns that hold no vertices.
const MEASURES: [&str; 9] = ["w", "weight", "cost", "length", "distance", "dist", "capacity", "count", "value"];

/// Fails if the rows are a square of numbers, or have nothing but zeros and ones after their first cells.
pub(super) fn check_not_matrix(rows: &[Row]) -> Result<()> {
    let is_unparted = |row: &Row| row.text.len() == rows.len() && row.text.trim_matches(['0', '1']).is_empty();
    if rows.len() > 2 && rows.iter().all(is_unparted) {
        let remedy = format!("for a matrix put blanks between the entries; for vertices, {COLUMNS}");
        return ambiguous(&rows[0], "a row of an adjacency matrix, or a vertex", &remedy);
    }
    let Some(top) = rows.iter().find(|row| has_two_cells(row)) else { return Ok(()) };
    let is_bit = |cell: &str| matches!(number(cell), Some(0.0 | 1.0));
    let is_bits = |row: &Row| row.filled().count() > 2 && row.filled().skip(1).all(is_bit);
    let is_named = known_ends(top, 1).is_some();
    let are_bits = !is_named && rows.len() > 2 && rows[1..].iter().all(is_bits);
    if are_bits || Square::of(rows).is_some_and(|square| square.is_likely(is_named)) {
        let remedy = format!("for a matrix add the argument \"matrix\"; for a list of edges, {COLUMNS}");
        return ambiguous(top, "a row of an adjacency matrix, or of a list of edges", &remedy);
    }
    Ok(())
}

/// Fails if the table has another reading. The caller has not named the columns.
pub(super) fn check(table: &Table, layout: &Layout, options: &Options) -> Result<()> {
    let Layout { header, body, ends, is_named } = *layout;
    let Some((top, below)) = body.split_first() else { return Ok(()) };
    let edges = body.iter().filter(|row| !row.cell(ends[1]).is_empty()).collect_vec();
    let other_sign = [',', ';', '|'].into_iter().find(|&sign| {
        let has_sign =
            |row: &Row, end| row.cell(end).contains(sign) && !row.cell(end).ends_with(')') && !row.is_quoted(end);
        !edges.is_empty() && edges.iter().all(|row| ends.iter().any(|&end| has_sign(row, end)))
    });
    let fail =
        |row, readings, remedy: &str| ambiguous(row, readings, &format!("{remedy}; for a list of edges, {COLUMNS}"));
    if header.is_none() && options.header.is_none() && is_size(top, below) {
        fail(top, "the size of the graph, or a part of it", "put # before a size, and give each lone vertex a row")
    } else if let Some(row) = list_of_neighbours(layout, &edges).filter(|_| header.is_none()) {
        fail(row, "a vertex with its neighbours, or a row of an edge list", NEIGHBOURS)
    } else if let Some(sign) = other_sign.filter(|_| header.is_none() && !table.is_stated && table.separator != b'\t') {
        let signs = format!("\"{}\" or \"{sign}\"", char::from(table.separator));
        ambiguous(top, &format!("parted by {signs}"), &format!("add the argument {signs}"))
    } else if !is_named && has_other_ends(layout, &edges) {
        fail(edges[0], "an edge between its first two cells, or between others", NEIGHBOURS)
    } else if let Some(row) = remark(layout, &edges) {
        let remedy = "put # before a remark; for a-b add the argument \"notation\"";
        fail(row, "a remark, an edge written in another way, or a name", remedy)
    } else {
        Ok(())
    }
}

/// `n`, `n m` or `n n m` above `m` edges, or METIS's `n m` above `n` lists of neighbours.
fn is_size(top: &Row, below: &[Row]) -> bool {
    let Ok(sizes) = top.filled().map(str::parse).collect::<Result<Vec<usize>, _>>() else { return false };
    let edges = below.iter().filter(|row| row.cells.len() > 1);
    let vertices = edges.clone().flat_map(|row| row.filled().take(2)).unique().count();
    let (holds_all, cells) = (vertices > 0 && vertices <= sizes[0], below.iter().map(|row| row.cells.len()));
    match sizes[..] {
        [size] => holds_all || size > 0 && size == edges.count(),
        [n, m] | [n, _, m] => holds_all && (m == below.len() || n == below.len() && cells.sum::<usize>() == 2 * m),
        _ => false,
    }
}

/// A row that has a colon or a length of its own, or one for a vertex that stood in a third cell.
fn list_of_neighbours<'a>(layout: &Layout<'a>, edges: &[&Row]) -> Option<&'a Row<'a>> {
    let ([from, to], top) = (layout.ends, edges.first()?);
    let further: HashSet<_> = edges.iter().flat_map(|row| row.filled().skip(2)).collect();
    let have_colons = layout.body.iter().all(|row| row.cell(from).ends_with(':') || row.cell(from).contains(": "));
    layout.body.iter().find(|row| match row.cell(to) {
        _ if have_colons => true,
        "" => further.contains(row.cell(from)),
        _ => row.cells.len() != top.cells.len() && row.written != top.written,
    })
}

/// Whether the ends could be in other columns than the first two.
fn has_other_ends(layout: &Layout, edges: &[&Row]) -> bool {
    let (Some(top), [from, to]) = (edges.first(), layout.ends) else { return false };
    let is_measure = |at| layout.header.is_some_and(|header| MEASURES.contains(&&*bare_heading(header.cell(at))));
    if top.cells.len() <= to + 1 || top.cells.len() == to + 2 && is_measure(to + 1) {
        return false;
    }
    let cells = |column| edges.iter().map(move |row| row.cell(column));
    let [first, second, third]: [HashSet<_>; 3] = [from, to, to + 1].map(|column| cells(column).collect());
    // The two columns of the ends share vertices.
    let [as_given, moved] = [&first, &third].map(|other| second.intersection(other).count());
    let is_word = |cell: &str| number(cell).is_none();
    let may_be_moved = if counts_from(0, cells(from)) || counts_from(1, cells(from)) {
        // The numbers of the rows, unless the edges are a path or a cycle in its order.
        as_given + 1 < edges.len() || as_given <= moved || cells(from).zip(cells(to)).any(|(a, b)| a == b)
    } else {
        as_given <= moved && layout.header.is_some() || as_given == 0 && (moved > 0 || is_word(top.cell(to)))
    };
    let are_vertices = |row: &&Row| row.filled().all_unique() && row.filled().all(|cell| first.contains(cell));
    let lists_each_vertex = first.len() == edges.len() && edges.iter().all(are_vertices);
    let kind = |at| {
        top.cell(at).starts_with(|first: char| first.is_ascii_digit()).then(|| top.cell(at).contains(['.', ',', '-']))
    };
    let mut further = edges.iter().flat_map(|row| (to + 1..row.cells.len()).map(|at| row.cell(at)));
    further.any(|cell| is_word(cell) && (first.contains(cell) || second.contains(cell)))
        || is_word(top.cell(from)) != is_word(top.cell(to))
        || is_measure(from)
        || lists_each_vertex
        || kind(to) == kind(to + 1) && may_be_moved
}

/// A title, a note, a total or an edge written in another way, each of which would become vertices.
fn remark<'a>(layout: &Layout<'a>, edges: &[&Row]) -> Option<&'a Row<'a>> {
    let Layout { header, body, ends, .. } = *layout;
    let is_sign = |letter: &char| !letter.is_alphanumeric() && *letter != '_';
    let usual: HashSet<_> =
        edges.iter().flat_map(|row| ends.map(|end| row.cell(end))).flat_map(str::chars).filter(is_sign).collect();
    // `a-b 3` or `(1, 2) 3`.
    let is_weighted = |row: &&Row| {
        row.cell(ends[0]).trim_start_matches('-').contains(['-', ')']) && number(row.cell(ends[1])).is_some()
    };
    let is_remark = |&(at, row): &(usize, &Row)| {
        let (name, is_lone) = (row.cell(ends[0]), !has_two_cells(row));
        // Under a header, `Le Mans,` is a vertex whose second cell is empty.
        let is_padded = header.is_some() && row.written > 1 && !row.after_gap && !name.contains(':');
        let is_title = at == 0 && header.is_none() && is_lone && name.matches(char::is_alphabetic).count() > 3;
        let is_note = at > 0 && at + 1 == body.len() && (row.after_gap && !body[at - 1].after_gap || is_summary(name));
        is_lone && !is_padded && name.chars().filter(is_sign).any(|sign| !usual.contains(&sign))
            || (is_title || is_note && (row.text.contains([' ', ':']) || is_summary(name)))
                && !edges.is_empty()
                && !is_like_other_rows(row, ends, body)
    };
    let all_weighted = header.is_none() && !edges.is_empty() && edges.iter().all(is_weighted);
    body.iter().enumerate().find(|row| all_weighted || is_remark(row)).map(|(_, row)| row)
}
