//! A Go board, with what a move gains written on each region that is still open, and the count on each settled one.

use base::error::Result;
use base::limits::Limits;
use dashu_base::Abs;
use data::Datum;
use engine::position::Position;
use engine::rules::drawing::go_column;
use engine::rules::{Lab, Store};
use go::{Board, Point};

use super::canvas::{Anchor, BLUE, Canvas, INK, RED, WHITE, text_width};
use super::figure::Figure;
use super::records::go_endgame::points;
use crate::study::go_endgame::{Endgame, Kind, board_of};
use crate::study::loopy_solution::optional;

const STEP: f64 = 36.0;
const CORNER: (f64, f64) = (64.0, 80.0);
const WOOD: &str = "#ecd29a";

/// The Go position that a value is, or that a report is about.
pub(super) fn subject(value: &Datum) -> Option<&Position> {
    match value {
        Datum::Position(game) => board_of(game).map(|_| game),
        Datum::Record(record) => subject(record.get("position")?),
        _ => None,
    }
}

pub(super) fn figure(game: &Position, limits: &Limits) -> Result<Figure> {
    let (board, _) = board_of(game).expect("it is a Go position");
    let (right, bottom) = centre(board, board.width() * board.height() - 1);
    let mut canvas = Canvas::new(right + CORNER.0, bottom + CORNER.1, "Go");
    paint_board(&mut canvas, board);
    // A board that is too open to solve still has a picture.
    if let Some(endgame) = optional(Endgame::of(game, &Lab::new(limits, &Store::default(), true)))?.flatten() {
        paint_figures(&mut canvas, &endgame);
        explain(&mut canvas, &endgame);
    }
    Ok(canvas.finish())
}

fn centre(board: &Board, point: Point) -> (f64, f64) {
    (CORNER.0 + STEP * (point % board.width()) as f64, CORNER.1 + STEP * (point / board.width()) as f64)
}

fn paint_board(canvas: &mut Canvas, board: &Board) {
    let (columns, rows) = (board.width(), board.height());
    let (right, bottom) = centre(board, columns * rows - 1);
    let edge = 0.6 * STEP;
    canvas.rectangle(
        (CORNER.0 - edge, CORNER.1 - edge),
        (right - CORNER.0 + 2.0 * edge, bottom - CORNER.1 + 2.0 * edge),
        WOOD,
    );
    for column in 0..columns {
        let x = centre(board, column).0;
        canvas.line((x, CORNER.1), (x, bottom), INK, 1.0);
        canvas.text((x, CORNER.1 - edge - 11.0), &go_column(column).to_string(), 12.0, Anchor::Middle, INK);
    }
    for row in 0..rows {
        let y = centre(board, row * columns).1;
        canvas.line((CORNER.0, y), (right, y), INK, 1.0);
        canvas.text((CORNER.0 - edge - 7.0, y), &(rows - row).to_string(), 12.0, Anchor::End, INK);
    }
    for point in 0..columns * rows {
        let ((x, y), letter) = (centre(board, point), board.letter(point));
        let (fill, mark) = if matches!(letter, 'b' | 'x') { (INK, WHITE) } else { (WHITE, INK) };
        match letter {
            '#' => canvas.rectangle((x - STEP / 2.0, y - STEP / 2.0), (STEP, STEP), WOOD),
            '.' => {}
            _ => canvas.disc((x, y), STEP / 2.0 - 1.5, fill, INK),
        }
        if matches!(letter, 'x' | 'o') {
            triangle(canvas, (x, y), fill, mark);
        }
    }
}

fn triangle(canvas: &mut Canvas, (x, y): (f64, f64), fill: &str, border: &str) {
    canvas.polygon(&[(x, y - 8.0), (x + 7.0, y + 5.0), (x - 7.0, y + 5.0)], fill, border);
}

fn paint_figures(canvas: &mut Canvas, endgame: &Endgame) {
    let board = &endgame.board;
    for region in &endgame.regions {
        let is_settled = matches!(region.kind, Kind::Settled | Kind::Neutral);
        let empty = region.points.iter().copied().find(|&point| board.letter(point) == '.');
        let Some(point) = region.moves.into_iter().flatten().next().or(empty) else { continue };
        let figure = if is_settled { region.count.clone().abs() } else { region.gain.clone() }.to_string();
        let ((x, y), colour) = (centre(board, point), if is_settled { BLUE } else { RED });
        let size = (31.0 / text_width(&figure, 1.0)).min(14.0);
        canvas.frame((x - 17.0, y - 11.0), (34.0, 22.0), 5.0, WHITE, colour);
        canvas.text((x, y), &figure, size, Anchor::Middle, colour);
    }
}

fn explain(canvas: &mut Canvas, endgame: &Endgame) {
    for (name, colour) in [("what a move gains", RED), ("settled points", BLUE)] {
        canvas.key(name, |canvas| canvas.frame((-12.0, -7.0), (24.0, 14.0), 4.0, WHITE, colour));
    }
    canvas.key("a stone that is not yet safe", |canvas| triangle(canvas, (0.0, 1.0), WHITE, INK));
    for (finish, colour) in endgame.finishes.iter().zip(["Black", "White"]) {
        let start = finish.line.first().map_or(String::new(), |&point| format!(" at {}", endgame.board.name(point)));
        canvas.note(&format!("If {colour} starts{start}: {}.", finish.result()));
    }
    for region in endgame.regions.iter().filter(|region| !matches!(region.kind, Kind::Settled | Kind::Neutral)) {
        let (name, count, gain) = (endgame.name(region), points(&region.count), points(&region.gain));
        canvas.note(&format!("{name}: {}; counts {count} for Black, and a move gains {gain}.", region.kind.words()));
    }
}
