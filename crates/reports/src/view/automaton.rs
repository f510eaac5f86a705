//! The picture of a law's automaton, and how it is read.

use automata::{Automaton, Row};
use base::error::{Error, Result};
use base::words::{in_words, join, plural};
use itertools::Itertools;

use super::canvas::{Anchor, Canvas, GREY, INK, Pen, Point, WHITE, text_width};
use super::figure::Figure;
use super::figure::shape::along;
use crate::discover::formula;

const MOST_STATES: usize = 60;
const RADIUS: f64 = 15.0;
const TOP: f64 = 130.0;
/// From state to state, across and down.
const SPACING: Point = (190.0, 120.0);
const LABEL: f64 = 11.0;
const MOST_COLUMNS_SHOWN: usize = 8;

pub struct Diagram {
    /// What the digits are called.
    pub digits: String,
    pub heaps: usize,
    pub states: Vec<State>,
}

pub struct State {
    pub is_lost: bool,
    pub arrows: Row,
}

impl State {
    /// Each state that it leads to, with the columns that do.
    pub fn by_target(&self) -> impl Iterator<Item = (usize, Vec<String>)> {
        let column = |digits: &Vec<u8>| join(digits, if digits.iter().any(|&digit| digit > 9) { "," } else { "" });
        self.arrows.iter().map(|(digits, to)| (*to, column(digits))).into_group_map().into_iter().sorted()
    }
}

impl Diagram {
    /// `None` if it has more than so many arrows.
    pub fn of(law: &Automaton, most: usize) -> Option<Self> {
        let states = law.rows(most)?.into_iter().map(|(is_lost, arrows)| State { is_lost, arrows }).collect();
        Some(Self { digits: law.numeration().digits_name(), heaps: law.heaps(), states })
    }

    pub fn arrows(&self) -> usize {
        self.states.iter().map(|state| state.arrows.len()).sum()
    }

    pub fn reading(&self) -> String {
        let (heaps, column) = (in_words(&formula::names(self.heaps)), if self.heaps == 1 { "digit" } else { "column" });
        format!(
            "Write {heaps} with {}{}. Start in state 0, and follow each {column} from the highest. The position is lost if that ends \
             in a lost state, and won if it ends elsewhere or a {column} leads nowhere.",
            self.digits,
            if self.heaps == 1 { "" } else { ", one above the other" },
        )
    }
}

/// Each state stands as far to the right as the shortest word that leads to it is long.
pub(super) fn figure(diagram: &Diagram) -> Result<Figure> {
    let states = &diagram.states;
    if states.len() > MOST_STATES {
        return Err(Error::input(format!(
            "a picture shows at most {MOST_STATES} states, and this automaton has {}",
            states.len()
        )));
    }
    let mut depths = vec![0; states.len()];
    for (from, state) in states.iter().enumerate() {
        for &(_, to) in state.arrows.iter().filter(|&&(_, to)| to > from) {
            depths[to] = if depths[to] == 0 { depths[from] + 1 } else { depths[to] };
        }
    }
    let counts = depths.iter().counts();
    let (rows, columns) =
        (counts.values().copied().max().unwrap_or(1) as f64, depths.iter().max().map_or(1, |last| last + 1) as f64);
    let place = |state: usize| {
        let rank = depths[..state].iter().filter(|&&depth| depth == depths[state]).count() as f64;
        // Neighbouring columns are staggered, so that a long arrow passes between states.
        let down = rank + (rows - counts[&depths[state]] as f64) / 2.0 + (depths[state] % 2) as f64 * 0.3;
        (90.0 + SPACING.0 * depths[state] as f64, TOP + 40.0 + SPACING.1 * down)
    };
    let names = join(formula::names(diagram.heaps), ", ");
    let title = format!("The lost positions: an automaton of {}", plural(states.len(), "state"));
    let mut canvas = Canvas::new(SPACING.0 * columns, TOP + SPACING.1 * rows, &title);
    canvas.note(&format!("An arrow reads one digit each of {names}: {}, from the highest.", diagram.digits));
    canvas.note("A position is lost if it ends in a filled state, and won if it finds no arrow.");

    let mut labels = Vec::new();
    for (from, state) in states.iter().enumerate() {
        for (to, columns) in state.by_target() {
            let more = if columns.len() > MOST_COLUMNS_SHOWN { " …" } else { "" };
            labels.push((
                arrow(&mut canvas, place(from), place(to)),
                join(columns.iter().take(MOST_COLUMNS_SHOWN), " ") + more,
            ));
        }
    }
    for ((x, y), label) in labels {
        let width = text_width(&label, LABEL) + 4.0;
        canvas.rectangle((x - width / 2.0, y - 7.0), (width, 14.0), WHITE);
        canvas.text((x, y), &label, LABEL, Anchor::Middle, INK);
    }
    let (x, y) = place(0);
    canvas.stroke((x - 50.0, y), (x - RADIUS - 6.0, y), Pen::solid(INK, 1.5));
    canvas.arrowhead((x - 50.0, y), (x - RADIUS, y), 8.0, INK);
    for (number, state) in states.iter().enumerate() {
        let (fill, ink) = if state.is_lost { (INK, WHITE) } else { (WHITE, INK) };
        canvas.disc(place(number), RADIUS, fill, INK);
        canvas.text(place(number), &number.to_string(), 12.0, Anchor::Middle, ink);
    }
    Ok(canvas.finish())
}

/// It bows to its left, so that the arrow back takes another way. This gives the place for its label.
fn arrow(canvas: &mut Canvas, from: Point, to: Point) -> Point {
    let (dx, dy) = (to.0 - from.0, to.1 - from.1);
    let [first, second] = match from == to {
        true => [-1.0, 1.0].map(|side| (from.0 + 34.0 * side, from.1 - 58.0)),
        false => [0.3, 0.7].map(|along| (from.0 + dx * along + dy * 0.16, from.1 + dy * along - dx * 0.16)),
    };
    let back = RADIUS / (second.0 - to.0).hypot(second.1 - to.1);
    canvas.curve(from, &[[first, second, to]], Pen::solid(GREY, 1.2));
    canvas.arrowhead(second, (to.0 + (second.0 - to.0) * back, to.1 + (second.1 - to.1) * back), 8.0, GREY);
    along([from, first, second, to], if from == to { 0.5 } else { 0.36 })
}
