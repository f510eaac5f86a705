//! A finite automaton reads the digits of the heaps side by side.

use std::collections::BTreeSet;
use std::iter::successors;

use automata::learn::{Label, Table, fit_digits};
use automata::{Automaton, Work};
use base::error::Result;
use base::limits::Limits;
use base::words::{join, plural};
use itertools::Itertools;
use logic::Numeration;

use super::finished;
use crate::discover::law::Law;
use crate::discover::order::Order;
use crate::discover::sample::Split;
use crate::view::automaton::Diagram;

const STEPS: u64 = 10_000_000;
const MOST_CELLS: usize = 1 << 21;
const MOST_ARROWS: usize = 200;

pub(super) fn fit(split: &Split, limits: &Limits) -> Result<Vec<Law>> {
    let (work, mut laws) = (Work::new(STEPS, limits), Vec::new());
    let Some(table) = finished(table(split, &work))?.flatten() else { return Ok(laws) };
    for numeration in Numeration::all() {
        let Some(law) = finished(fit_digits(&table, &vec![None; table.sizes.len()], numeration, &work))?.flatten()
        else {
            continue;
        };
        let Some(diagram) = Diagram::of(&law, MOST_ARROWS) else { continue };
        // With fewer heaps to a state than there are states, exceptions can hide in its cycles.
        let is_thinly_tried = law.states().pow(2) > split.fitted.len();
        if split.width() == Some(1) && (is_thinly_tried || sets_apart_late_heaps(&law, split.exception_bound().max(8)))
        {
            continue;
        }
        let arrows = diagram.states.iter().enumerate().flat_map(|(from, state)| {
            state.by_target().map(move |(to, columns)| format!("{from} goes to {to} on {}", join(columns, " or ")))
        });
        let statement = format!(
            "a position is lost exactly when its {}, read {}from the highest, take an automaton of {} from state 0 to state {}, where {}",
            diagram.digits,
            if diagram.heaps > 1 { "in columns " } else { "" },
            plural(law.states(), "state"),
            join(diagram.states.iter().positions(|state| state.is_lost), " or "),
            join(arrows, "; "),
        );
        let (states, columns) = (law.states() as f64, (numeration.radix() as f64).powi(diagram.heaps as i32));
        let bits = 8.0 + states * (1.0 + columns) + diagram.arrows() as f64 * (states + 1.0).log2();
        let own = law.clone();
        laws.push(
            Law::fallible(statement, bits, move |heaps, limits| own.accepts(heaps, limits).map(Some))
                .decided_by(move |_| Some(law.clone())),
        );
    }
    Ok(laws)
}

/// Whether it has a state that only a few heaps come to, and one of those is near the bound or beyond. Such states hold
/// exceptions, and late ones could begin a sparse family.
fn sets_apart_late_heaps(law: &Automaton, bound: u64) -> bool {
    let Some(rows) = law.rows(MOST_ARROWS) else { return true };
    let next = |states: &BTreeSet<usize>| -> BTreeSet<usize> {
        let arrows =
            states.iter().flat_map(|&from| rows[from].1.iter().map(move |(digits, to)| (from, digits[0], *to)));
        arrows.filter(|&arrow| arrow != (0, 0, 0)).map(|(.., to)| to).collect()
    };
    // The states that heaps of one digit come to, those of two, and so on.
    let digits = law.numeration().places().take_while(|place| *place <= bound.into()).count();
    let by_length: Vec<_> =
        successors(Some(next(&[0].into())), |states| Some(next(states))).take(digits + 2 * rows.len()).collect();
    let (early, late) = by_length[digits.saturating_sub(2)..].split_at(rows.len() + 1);
    early.iter().flatten().any(|state| late.iter().all(|states| !states.contains(state)))
}

/// The fitted cases, if they fill much of their box.
fn table(split: &Split, work: &Work) -> automata::Flow<Option<Table>> {
    let (Some(width @ 1..=4), side) = (split.width(), split.bound as usize + 1) else { return Ok(None) };
    let orders = if split.sample.order == Order::Irrelevant { (1..=width).product() } else { 1 };
    if side.checked_pow(width as u32).is_none_or(|cells| cells > MOST_CELLS.min(8 * orders * split.fitted.len())) {
        return Ok(None);
    }
    let mut table = Table::unknown(&vec![side; width], work)?;
    for case in split.fitted {
        for heaps in case.heaps.iter().permutations(width).take(orders) {
            let cell = table.cell(heaps.into_iter().map(|&heap| heap as usize));
            table.labels[cell] = if case.is_lost() { Label::Lost } else { Label::Won };
        }
    }
    Ok(Some(table))
}
