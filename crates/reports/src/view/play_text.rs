//! A game in play, drawn with letters.

use base::number::Count;
use base::shorten::shortened;
use base::words::join;
use engine::rules::drawing::{Cell, Drawing, Edge, Vertex};
use itertools::Itertools;
use values::Player;

use crate::play::panel::{Panel, panels};
use crate::play::{Contestant, Match, Seat};

/// A larger heap is shown by its size alone.
const MOST_COUNTERS: usize = 50;

/// The position after so many moves.
pub fn picture(game: &Match, plies: usize) -> String {
    let panels = panels(game.position(plies));
    let mut lines = Vec::new();
    for (number, Panel { term, drawing }) in (1..).zip(&panels) {
        let notation = || shortened(&term.notation(), 400);
        if panels.len() > 1 {
            lines.push(format!("part {number}: {}", notation()));
        }
        match drawing {
            Some(Drawing::Heaps(sizes)) => {
                lines.extend(heaps(sizes));
                // The heaps may not be all there is to know: a limit, a reserve, a pass.
                let says_more = !sizes.is_empty() && term.label().contains(',') && term.label() != join(sizes, ", ");
                lines.extend((says_more && panels.len() == 1).then(notation));
            }
            Some(Drawing::Graph { vertices, edges, ground }) => lines.extend(graph(vertices, edges, *ground)),
            Some(Drawing::Regions(regions)) => {
                lines.extend(regions.iter().map(|region| format!("region: {}", super::regions::line(region))));
            }
            Some(Drawing::Sheet(sheet)) => lines.extend(super::regions::of_sheet(sheet)),
            Some(drawing) => lines.extend(board(drawing)),
            None => lines.extend((panels.len() == 1).then(notation)),
        }
    }
    lines.extend(game.machine(plies).map(|machine| format!("flip-flops: {}", machine.describe())));
    lines.iter().map(|line| format!("  {line}").trim_end().to_string()).join("\n")
}

/// Who made a move, from 0, and what it was.
pub fn narration(game: &Match, ply: usize) -> String {
    let (seat, played) = (Seat::after(ply), &game.plies[ply]);
    let mut text = format!("{}. {}: {}", ply + 1, game.name(seat), game.spoken(game.position(ply), &played.name));
    for (number, marble) in (1..).zip(&played.marbles) {
        text += &format!("\n   marble {number} {}", marble.describe(game.contestant(seat) == Contestant::DrNim));
    }
    text.extend(game.doubt(ply).map(|doubt| format!("\n   {doubt} of its move: it had no time to solve the game.")));
    text
}

fn heaps(sizes: &[Count]) -> Vec<String> {
    if sizes.is_empty() {
        return vec!["nothing is left".into()];
    }
    let width = sizes.iter().map(|size| size.to_string().len()).max().unwrap_or(0).min(60);
    let digits = sizes.len().to_string().len();
    let line = |(number, size): (usize, &Count)| {
        let counters = size.index().filter(|&size| size <= MOST_COUNTERS).unwrap_or(0);
        let fives = (0..counters).step_by(5).map(|first| "●".repeat((counters - first).min(5))).join(" ");
        let name = if sizes.len() > 1 { format!("heap {number:<digits$}  ") } else { String::new() };
        format!("{name}{:>width$}  {fives}", shortened(size, 60))
    };
    (1..).zip(sizes).map(line).collect()
}

fn letter(cell: Cell) -> char {
    match cell {
        Cell::Empty => '.',
        Cell::Blocked => '#',
        Cell::Counter => '●',
        Cell::Heads => 'H',
        Cell::Tails => 'T',
        Cell::Stone(Player::Left) => 'L',
        Cell::Stone(Player::Right) => 'R',
        Cell::Letter(letter) | Cell::Piece(_, letter) => letter,
    }
}

fn board(drawing: &Drawing) -> Vec<String> {
    let rows = drawing.rows();
    let columns = rows.iter().map(Vec::len).max().unwrap_or(0);
    if columns == 0 {
        return vec!["nothing is left".into()];
    }
    let (last_above, last_beside) = drawing.headings(rows.len() - 1, columns - 1);
    let (width, margin) = (last_above.len() + 1, last_beside.len());
    let above = (0..columns).map(|column| format!("{:>width$}", drawing.headings(0, column).0));
    let mut lines = vec![format!("{:margin$}{}", "", join(above, ""))];
    for (row, cells) in rows.iter().enumerate() {
        let slant = if let Drawing::Hexagons(_) = drawing { row * width / 2 } else { 0 };
        let cells = join(cells.iter().map(|&cell| format!("{:>width$}", letter(cell))), "");
        lines.push(format!("{:slant$}{:>margin$}{cells}", "", drawing.headings(row, 0).1));
    }
    if let Drawing::Hexagons(_) = drawing {
        lines.push("L joins the top to the bottom, and R the left to the right".into());
    }
    lines
}

fn graph(vertices: &[Vertex], edges: &[Edge], ground: Option<usize>) -> Vec<String> {
    let written = |edge: &Edge| {
        format!("{}{}{}", vertices[edge.from].name, if edge.directed { "->" } else { "-" }, vertices[edge.to].name)
    };
    let mut lines = Vec::new();
    let shared = if ground.is_some() { "either's edges" } else { "edges" };
    for (owner, heading) in
        [(Some(Player::Left), "Left's edges"), (Some(Player::Right), "Right's edges"), (None, shared)]
    {
        let owned = join(edges.iter().filter(|edge| edge.owner == owner).map(written), ", ");
        lines.extend((!owned.is_empty()).then(|| format!("{heading}: {owned}")));
    }
    let holding = |vertex: &Vertex| match vertex.holds {
        Cell::Empty => vertex.name.clone(),
        cell => format!("{} [{}]", vertex.name, letter(cell)),
    };
    lines.push(match ground {
        Some(_) if edges.is_empty() => "nothing is left".into(),
        Some(ground) => format!("the ground is {}", vertices[ground].name),
        None => format!("vertices: {}", join(vertices.iter().map(holding), ", ")),
    });
    lines
}
