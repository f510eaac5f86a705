//! Whether the order of the heaps matters.

use std::collections::BTreeMap;

use base::error::Result;
use base::limits::STEPS_PER_POSITION;
use engine::rules::Lab;
use foldhash::HashSet;
use itertools::Itertools;

use super::explorer::{Explorer, Played};
use super::sample::{Case, Heaps};

/// The most orders that are played: enough for the default domains of up to eight heaps.
const MOST_ORDERS: u64 = 1 << 22;
/// Where they are too many, so many are still played, to look for one that matters.
const ORDERS_GLANCED_AT: u64 = 10_000;
const LEAST_STEPS: u64 = 10_000_000;
const TIMES_THE_DOMAIN: u64 = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Order {
    /// Every order of every position has the same outcome, so laws see the heaps sorted.
    Irrelevant,
    /// It may matter, and the domain has ascending lists only.
    AscendingOnly,
    AsGiven,
}

/// How laws are to see the heaps, and whether an order was found to matter. No sample of the orders can show that none
/// does, so each that the domain lacks is played.
pub(super) fn order_of(cases: &[Case], explorer: &Explorer, lab: &Lab) -> Result<(Order, bool)> {
    if explorer.adds_heaps() || cases.iter().all(|case| case.heaps.len() < 2) {
        return Ok((Order::Irrelevant, false));
    }
    let ordered = if cases.iter().all(|case| case.heaps.is_sorted()) { Order::AscendingOnly } else { Order::AsGiven };
    let mut outcomes = BTreeMap::new();
    for case in cases {
        lab.limits.check()?;
        let sorted: Heaps = case.heaps.iter().copied().sorted().collect();
        if *outcomes.entry((case.largest(), sorted)).or_insert(case.outcome) != case.outcome {
            return Ok((ordered, true));
        }
    }
    let orders = outcomes.keys().map(|(_, sorted)| count_orders(sorted)).fold(0, u64::saturating_add);
    let missing = orders - cases.len() as u64;
    if missing == 0 {
        return Ok((Order::Irrelevant, false));
    }

    let mut plays_left = if missing <= MOST_ORDERS { missing } else { ORDERS_GLANCED_AT };
    let like_the_domain = explorer.steps_of(cases, lab)?.saturating_mul(TIMES_THE_DOMAIN);
    explorer.allow(like_the_domain.saturating_add(LEAST_STEPS + plays_left * 4 * STEPS_PER_POSITION));
    let known: HashSet<_> = cases.iter().map(|case| &case.heaps).collect();
    for ((_, mut heaps), outcome) in outcomes {
        loop {
            if !known.contains(&heaps) {
                let Some(left) = plays_left.checked_sub(1) else { return Ok((ordered, false)) };
                plays_left = left;
                match explorer.play(&heaps, lab)? {
                    Played::Ended(reordered) if reordered == outcome => {}
                    Played::OutOfSteps => return Ok((ordered, false)),
                    _ => return Ok((ordered, true)),
                }
            }
            if !step_to_next_order(&mut heaps) {
                break;
            }
        }
    }
    Ok((Order::Irrelevant, false))
}

/// The multinomial coefficient, or the largest number if that is less.
fn count_orders(sorted: &[u64]) -> u64 {
    let places_in_runs = sorted.chunk_by(|a, b| a == b).flat_map(|run| 1..=run.len() as u64);
    let count = (1..).zip(places_in_runs).try_fold(1u64, |count, (all, equal)| Some(count.checked_mul(all)? / equal));
    count.unwrap_or(u64::MAX)
}

/// The lexicographic successor, if there is one. Unlike `Itertools::permutations`, it swaps no equal heaps.
fn step_to_next_order(heaps: &mut [u64]) -> bool {
    let Some(pivot) = heaps.windows(2).rposition(|pair| pair[0] < pair[1]) else { return false };
    heaps[pivot + 1..].reverse();
    let larger = pivot + 1 + heaps[pivot + 1..].partition_point(|&heap| heap <= heaps[pivot]);
    heaps.swap(pivot, larger);
    true
}
