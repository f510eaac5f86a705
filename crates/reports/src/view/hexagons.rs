//! The picture of a board of hexagons, with each side in its owner's pen.

use std::collections::{HashMap, VecDeque};
use std::f64::consts::TAU;
use std::iter::successors;

use engine::rules::drawing::Cell;
use itertools::Itertools;
use values::Player;

use super::canvas::{Anchor, BLUE, Canvas, GREY, INK, Pen, Point, RED, WHITE};
use super::network::pen_of;
use super::position::{GOLD, Panel, piece};

/// From the centre of a hexagon to a corner.
const RADIUS: f64 = 22.0;
const WIDTH: f64 = RADIUS * 1.732;
const MARGIN: f64 = 48.0;

pub(super) fn panel(rows: Vec<Vec<Cell>>) -> Panel {
    let (height, width) = (rows.len(), rows.first().map_or(0, Vec::len));
    let (last_row, last_column) = (height as f64 - 1.0, width as f64 - 1.0);
    let size =
        (2.0 * MARGIN + WIDTH * (1.0 + last_column + last_row / 2.0), 2.0 * MARGIN + RADIUS * (1.0 + 1.5 * last_row));
    let paint = move |canvas: &mut Canvas, (left, top): Point| {
        let centre = |row: f64, column: f64| {
            (left + MARGIN + WIDTH * (0.5 + column + row / 2.0), top + MARGIN + RADIUS * (0.5 + 1.5 * row))
        };
        // Corners are numbered clockwise from the top.
        let corner = |row: usize, column: usize, number: u8| {
            let ((x, y), angle) = (centre(row as f64, column as f64), TAU * f64::from(number) / 6.0);
            (x + RADIUS * angle.sin(), y - RADIUS * angle.cos())
        };
        for (row, column) in (0..height).cartesian_product(0..width) {
            canvas.polygon(&[0, 1, 2, 3, 4, 5].map(|number| corner(row, column, number)), WHITE, GREY);
        }
        let chain = chain(&rows).into_iter().map(|(row, column)| centre(row as f64, column as f64)).collect_vec();
        if !chain.is_empty() {
            canvas.polyline(&chain, Pen::solid(GOLD, 12.0));
        }
        for (row, column) in (0..height).cartesian_product(0..width) {
            piece(canvas, rows[row][column], centre(row as f64, column as f64));
        }
        for (row, numbers) in [(0, [5, 0, 1]), (height - 1, [4, 3, 2])] {
            let side = (0..width).flat_map(|column| numbers.map(|number| corner(row, column, number)));
            canvas.polyline(&side.collect::<Vec<_>>(), pen_of(Player::Left, 4.0));
        }
        for (column, numbers) in [(0, [5, 4]), (width - 1, [1, 2])] {
            let side = (0..height).flat_map(|row| numbers.map(|number| corner(row, column, number)));
            canvas.polyline(&side.collect::<Vec<_>>(), pen_of(Player::Right, 4.0));
        }
        let letters =
            ('a'..).take(width).zip(0..).map(|(letter, column)| (centre(-1.0, f64::from(column) + 0.5), letter.into()));
        let numbers = (0..height).map(|row| (centre(row as f64, -0.95), (row + 1).to_string()));
        canvas.labels(letters.chain(numbers), 12.0, INK);
        canvas.text(centre(last_row + 1.1, last_column / 2.0 - 0.55), "Left", 13.0, Anchor::Middle, BLUE);
        canvas.text(centre(last_row / 2.0, last_column + 0.85), "Right", 13.0, Anchor::Start, RED);
    };
    Panel { size, paint: Box::new(paint) }
}

/// The rows and columns of a shortest chain of stones between their owner's two sides. It is empty until there is one.
pub(super) fn chain(rows: &[Vec<Cell>]) -> Vec<(usize, usize)> {
    let size = (rows.len(), rows.first().map_or(0, Vec::len));
    let of_player = |player: Player| {
        let depth = |(row, column): (usize, usize)| if player == Player::Left { row } else { column };
        let is_own = |&(row, column): &(usize, usize)| {
            rows.get(row).and_then(|cells| cells.get(column)) == Some(&Cell::Stone(player))
        };
        let cells = (0..size.0).cartesian_product(0..size.1);
        let mut queue: VecDeque<_> = cells.filter(|&cell| depth(cell) == 0).filter(is_own).collect();
        let mut came_from: HashMap<_, _> = queue.iter().map(|&cell| (cell, None)).collect();
        while let Some(cell) = queue.pop_front() {
            if depth(cell) + 1 == depth(size) {
                return Some(successors(Some(cell), |cell| came_from[cell]).collect());
            }
            for (down, across) in [(1, 0), (1, -1), (0, 1), (0, -1), (-1, 1), (-1, 0)] {
                let next = (cell.0.wrapping_add_signed(down), cell.1.wrapping_add_signed(across));
                if is_own(&next) && !came_from.contains_key(&next) {
                    came_from.insert(next, Some(cell));
                    queue.push_back(next);
                }
            }
        }
        None
    };
    Player::BOTH.into_iter().find_map(of_player).unwrap_or_default()
}
