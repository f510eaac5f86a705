//! Linear equations, inequalities and congruences among the heaps, up to the symmetries that the positions show.

use automata::Work;
use automata::learn::{Atom, Pieces, Point};
use base::error::Result;
use base::limits::Limits;
use base::words::join;
use itertools::Itertools;

use super::finished;
use crate::discover::formula;
use crate::discover::law::{Law, position_text};
use crate::discover::sample::Split;

const STEPS: u64 = 30_000_000;
const MOST_POINTS: usize = 40_000;

pub(super) fn fit(split: &Split, limits: &Limits) -> Result<Vec<Law>> {
    let Some(width @ 2..) = split.width() else { return Ok(Vec::new()) };
    // Whole layers, so that a symmetry is not cut short.
    let end = split.fitted.get(MOST_POINTS).map_or(u64::MAX, |case| case.largest());
    let cases = split.fitted.iter().take_while(|case| case.largest() < end);
    let points: Vec<Point> =
        cases.map(|case| (case.heaps.iter().map(|&heap| heap as i64).collect(), case.is_lost())).collect();
    let pieces = finished(Pieces::fit(&points, width, &Work::new(STEPS, limits)))?.flatten();
    Ok(pieces
        .filter(|pieces| !pieces.orbits.is_empty())
        .map(|pieces| law(pieces, width, split.is_sorted()))
        .into_iter()
        .collect())
}

fn law(pieces: Pieces, width: usize, is_sorted: bool) -> Law {
    let (names, firsts) = (formula::names(width), pieces.orbits.iter().map(|orbit| &orbit[0]).collect_vec());
    let mut statement = format!(
        "{}{} is lost exactly when {}",
        position_text(&names),
        if is_sorted { ", from the smallest heap up," } else { "" },
        join(firsts.iter().map(|piece| formula::of_piece(piece)), ", or ")
    );
    if pieces.orbits.iter().any(|orbit| orbit.len() > 1) {
        statement += &format!(", or that holds {}", in_other_orders(&pieces.symmetries, &names));
    }
    let bits = 3.0 + firsts.iter().map(|piece| 1.0 + piece.iter().map(Atom::bits).sum::<f64>()).sum::<f64>();
    let expression = formula::of_pieces(&pieces);
    Law::new(statement, bits, move |heaps| pieces.holds(heaps)).written(move |_| Some(expression.clone()))
}

fn in_other_orders(symmetries: &[Vec<usize>], names: &[String]) -> String {
    let width = names.len();
    let is_of_ring = |order: &Vec<usize>| {
        order.iter().circular_tuple_windows().all(|(a, b)| (a + 1) % width == *b || (b + 1) % width == *a)
    };
    match symmetries.len() {
        all if all == (1..=width).product::<usize>() => "in some other order of the heaps".into(),
        all if all == 2 * width && symmetries.iter().all(is_of_ring) => {
            "after the ring of heaps is turned or reflected".into()
        }
        _ => {
            let orders = symmetries[1..]
                .iter()
                .map(|order| position_text(&order.iter().map(|&index| &names[index]).collect_vec()));
            format!("of {}", join(orders, " or "))
        }
    }
}
