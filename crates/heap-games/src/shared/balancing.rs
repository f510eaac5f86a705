//! The ways to lower at most k heaps so that k + 1 divides the number of ones in every binary column.
//!
//! The columns are settled from the highest. A heap that has lost a 1 is lower whatever its later digits are, so
//! those are free. By Moore's argument every start can be finished, and no work is spent on dead ends.

use base::number::Count;
use dashu_base::BitTest;
use dashu_int::UBig;
use engine::rules::{Flow, Lab};
use itertools::Itertools;

/// One way to settle a column.
#[derive(Default)]
struct Choice {
    /// The heaps that lose their first 1 here.
    lowered: Vec<usize>,
    /// The heaps, lowered in a higher column, that get a 1 here.
    ones: Vec<usize>,
}

struct Column {
    choice: Choice,
    others: Box<dyn Iterator<Item = Choice>>,
    /// Whether every higher column is left without a 1.
    blank_above: bool,
}

/// Visits each such lowering once. In misère play, one that leaves only single counters leaves one over instead.
pub(crate) fn each_balancing(
    heaps: &[Count],
    width: usize,
    misere: bool,
    lab: &Lab,
    mut visit: impl FnMut(&[Count]) -> Flow,
) -> Flow {
    let bits = heaps.iter().map(Count::bit_len).max().unwrap_or(0);
    let mut option: Vec<UBig> = heaps.iter().map(Count::big).collect();
    let mut is_free = vec![false; heaps.len()];
    let mut columns: Vec<Column> = Vec::new();
    loop {
        lab.limits.check()?;
        if let Some(place) = (bits - columns.len()).checked_sub(1) {
            let blank_above =
                columns.last().is_none_or(|above| above.blank_above && !option.iter().any(|heap| heap.bit(place + 1)));
            let free = (0..heaps.len()).filter(|&at| is_free[at]).collect_vec();
            let held = (0..heaps.len()).filter(|&at| !is_free[at] && heaps[at].bit(place)).collect_vec();
            free.iter().for_each(|&at| option[at].clear_bit(place));
            held.iter().for_each(|&at| option[at].set_bit(place));
            let over = usize::from(misere && place == 0 && blank_above);
            let others = Box::new(choices(free, held, width, over));
            lab.limits.push(&mut columns, Column { choice: Choice::default(), others, blank_above })?;
        } else if is_free.contains(&true) {
            visit(&option.iter().cloned().map(Count::from).collect_vec())?;
        }

        // Take the next choice in the lowest column that has one left.
        loop {
            let place = bits - columns.len();
            let Some(column) = columns.last_mut() else { return Ok(()) };
            for &at in &column.choice.lowered {
                is_free[at] = false;
                option[at].set_bit(place);
            }
            column.choice.ones.iter().for_each(|&at| option[at].clear_bit(place));
            if let Some(choice) = column.others.next() {
                for &at in &choice.lowered {
                    is_free[at] = true;
                    option[at].clear_bit(place);
                }
                choice.ones.iter().for_each(|&at| option[at].set_bit(place));
                column.choice = choice;
                break;
            }
            columns.pop();
        }
    }
}

/// The ways to leave `over` ones in a column, modulo `width + 1`. `held` are the untouched heaps with a 1 in it.
fn choices(free: Vec<usize>, held: Vec<usize>, width: usize, over: usize) -> impl Iterator<Item = Choice> {
    let (modulus, free_heaps, held_heaps) = (width + 1, free.len(), held.len());
    (0..=held_heaps.min(width - free_heaps))
        .map(move |lowered| (lowered, (modulus + over - (held_heaps - lowered) % modulus) % modulus))
        .filter(move |&(_, ones)| ones <= free_heaps)
        .flat_map(move |(lowered, ones)| {
            held.clone()
                .into_iter()
                .combinations(lowered)
                .cartesian_product(free.clone().into_iter().combinations(ones))
        })
        .map(|(lowered, ones)| Choice { lowered, ones })
}
