//! The picture of a position: a panel for each term of the sum, side by side.

use base::error::{Error, Result};
use base::limits::Limits;
use base::number::Count;
use base::words::grouped;
use data::Datum;
use engine::position::Position;
use engine::rules::drawing::{Cell, Drawing};
use values::Player;

use super::canvas::{Anchor, BLUE, Canvas, GREY, INK, Point, RED, WHITE, abridged, text_width};
use super::figure::Figure;
use super::plain_name::plain_name;
use super::{hexagons, network};

const MAX_PANELS: usize = 24;
const MAX_SQUARES: usize = 10_000;
/// Of more heaps or counters than these, the middle ones are left out.
const MOST_HEAPS: usize = 24;
const MOST_COUNTERS: u64 = 16;
const COUNTER: f64 = 20.0;
const SQUARE: f64 = 36.0;
const GAP: f64 = 48.0;
pub(super) const GOLD: &str = "#f2c14e";

/// Paints with its top left corner at a point.
type Paint = Box<dyn Fn(&mut Canvas, Point)>;

pub(super) struct Panel {
    pub size: Point,
    pub paint: Paint,
}

pub(super) fn figure(game: &Position, limits: &Limits) -> Result<Figure> {
    let name = Datum::from(game.clone());
    let mut drawings = Vec::new();
    for term in game.terms().unwrap_or(std::slice::from_ref(game)) {
        limits.check()?;
        match &term.drawings()[..] {
            [only] => drawings.push((term.clone(), only.clone())),
            several => drawings.extend(term.pieces().into_iter().zip(several.iter().cloned())),
        }
    }
    if drawings.iter().all(|(_, drawing)| drawing.is_none()) {
        return Err(Error::input(format!("{} has no picture", name.brief()))
            .with_hint("game_graph(g) and game_tree(g) can be drawn for any small game"));
    }
    if drawings.len() > MAX_PANELS {
        return Err(Error::input(format!("a picture shows at most {MAX_PANELS} terms of a sum")));
    }
    let is_sum = drawings.len() > 1;
    let mut panels = Vec::new();
    for (term, drawing) in drawings {
        let caption =
            if is_sum { abridged(&plain_name(&term.notation()).unwrap_or_default(), 27) } else { String::new() };
        let panel = drawing.map_or_else(|| Ok(unknown()), panel)?;
        panels.push((panel.size.0.max(text_width(&caption, 12.0)), panel, caption));
    }

    let title = name.shortened(200);
    let content = panels.iter().map(|(width, ..)| width + GAP).sum::<f64>() - GAP;
    let width = content.max(text_width(&title, 15.0).min(560.0)) + 48.0;
    let height = panels.iter().map(|(_, panel, _)| panel.size.1).fold(0.0, f64::max);
    let lowest = panels.iter().map(|(_, panel, _)| panel.size.1).fold(height, f64::min);
    let base = 52.0 + height;
    let mut canvas = Canvas::new(width, base + if is_sum { 40.0 } else { 20.0 }, &title);
    let mut x = (width - content) / 2.0;
    for (index, (width, panel, caption)) in panels.iter().enumerate() {
        (panel.paint)(&mut canvas, (x + (width - panel.size.0) / 2.0, base - panel.size.1));
        if is_sum {
            canvas.text((x + width / 2.0, base + 18.0), caption, 12.0, Anchor::Middle, INK);
        }
        if index > 0 {
            canvas.text((x - GAP / 2.0, base - lowest / 2.0), "+", 24.0, Anchor::Middle, INK);
        }
        x += width + GAP;
    }
    Ok(canvas.finish())
}

pub(super) fn panel(drawing: Drawing) -> Result<Panel> {
    match drawing {
        Drawing::Heaps(sizes) => Ok(heaps(&sizes)),
        Drawing::Row { cells, first_number } => board(vec![cells], first_number),
        Drawing::Grid(rows) | Drawing::Goban(rows) => board(rows, None),
        Drawing::Hexagons(rows) => Ok(hexagons::panel(rows)),
        Drawing::Regions(regions) => Ok(super::regions::panel(regions)),
        Drawing::Sheet(_) => Ok(unknown()),
        Drawing::Graph { vertices, edges, ground } => network::panel(vertices, edges, ground),
    }
}

/// An empty card, for a term that only its caption can show.
fn unknown() -> Panel {
    let size = (SQUARE, SQUARE);
    Panel { size, paint: Box::new(move |canvas, corner| canvas.frame(corner, size, 8.0, WHITE, GREY)) }
}

struct Stack {
    counters: u64,
    is_cut: bool,
    label: String,
}

impl Stack {
    fn of(size: &Count) -> Self {
        let whole = size.small().filter(|&size| size <= MOST_COUNTERS);
        let digits = size.to_string();
        let label = match digits.len() {
            ..=4 => digits,
            5..=12 => grouped(digits),
            len => format!("{} ({} digits)", abridged(&digits, 7), grouped(len)),
        };
        Self { counters: whole.unwrap_or(MOST_COUNTERS + 2), is_cut: whole.is_none(), label }
    }

    fn width(&self) -> f64 {
        text_width(&self.label, 14.0).max(COUNTER) + 18.0
    }
}

fn heaps(sizes: &[Count]) -> Panel {
    let stacks: Vec<_> = match sizes {
        [] => vec![Stack::of(&Count::ZERO)],
        [.., last] if sizes.len() > MOST_HEAPS => {
            let label = format!("… {} more …", grouped(sizes.len() - MOST_HEAPS + 1));
            let rest = [Stack { counters: 0, is_cut: true, label }, Stack::of(last)];
            sizes[..MOST_HEAPS - 2].iter().map(Stack::of).chain(rest).collect()
        }
        _ => sizes.iter().map(Stack::of).collect(),
    };
    let tallest = stacks.iter().map(|stack| stack.counters).max().unwrap_or(0) as f64 * COUNTER;
    let size = (stacks.iter().map(Stack::width).sum(), tallest + 26.0);
    let paint = move |canvas: &mut Canvas, (mut left, top): Point| {
        let floor = top + tallest;
        for stack in &stacks {
            let x = left + stack.width() / 2.0;
            for level in 0..stack.counters {
                let centre = (x, floor - COUNTER * (level as f64 + 0.5));
                if stack.is_cut && (12..15).contains(&level) {
                    canvas.circle(centre, 2.0, INK);
                } else {
                    canvas.disc(centre, COUNTER / 2.0 - 1.5, GOLD, INK);
                }
            }
            if stack.counters > 0 || !stack.is_cut {
                canvas.line((x - 14.0, floor + 2.0), (x + 14.0, floor + 2.0), INK, 2.0);
            }
            canvas.text((x, floor + 17.0), &stack.label, 14.0, Anchor::Middle, INK);
            left += stack.width();
        }
    };
    Panel { size, paint: Box::new(paint) }
}

fn board(rows: Vec<Vec<Cell>>, first_number: Option<usize>) -> Result<Panel> {
    let columns = rows.iter().map(Vec::len).max().unwrap_or(0);
    if rows.len().saturating_mul(columns.max(1)) > MAX_SQUARES {
        return Err(Error::input(format!("a picture shows at most {} squares", grouped(MAX_SQUARES))));
    }
    let depth = SQUARE * rows.len() as f64;
    let size = (SQUARE * columns as f64, depth + if first_number.is_some() { 22.0 } else { 0.0 });
    let paint = move |canvas: &mut Canvas, (left, top): Point| {
        for (row, cells) in rows.iter().enumerate() {
            for (column, &cell) in cells.iter().enumerate() {
                let (x, y) = (left + SQUARE * column as f64, top + SQUARE * row as f64);
                canvas.frame(
                    (x, y),
                    (SQUARE, SQUARE),
                    0.0,
                    if cell == Cell::Blocked { "#52606d" } else { WHITE },
                    GREY,
                );
                piece(canvas, cell, (x + SQUARE / 2.0, y + SQUARE / 2.0));
            }
        }
        for (column, number) in first_number.into_iter().flat_map(|first| (0..columns).zip(first..)) {
            let below = (left + SQUARE * (column as f64 + 0.5), top + depth + 13.0);
            canvas.text(below, &number.to_string(), 12.0, Anchor::Middle, INK);
        }
    };
    Ok(Panel { size, paint: Box::new(paint) })
}

/// Pieces of different kinds differ in their letters too, for those who cannot tell the colours apart.
pub(super) fn piece(canvas: &mut Canvas, cell: Cell, centre: Point) {
    let (fill, letter, ink) = match cell {
        Cell::Empty | Cell::Blocked => return,
        Cell::Letter(letter) => return canvas.text(centre, &letter.to_string(), 20.0, Anchor::Middle, INK),
        Cell::Counter => (GOLD, None, INK),
        Cell::Heads => (GOLD, Some('H'), INK),
        Cell::Tails => (WHITE, Some('T'), INK),
        Cell::Stone(Player::Left) => (BLUE, Some('L'), WHITE),
        Cell::Stone(Player::Right) => (RED, Some('R'), WHITE),
        Cell::Piece(Player::Left, letter) => (BLUE, Some(letter), WHITE),
        Cell::Piece(Player::Right, letter) => (RED, Some(letter), WHITE),
    };
    canvas.disc(centre, 14.0, fill, INK);
    canvas.text(centre, &String::from_iter(letter), 14.0, Anchor::Middle, ink);
}
