//! The kernel for games with no sparse space, or not yet.
//!
//! Probes settle most values below a heap's mex. Each value that they leave open is looked for by a vector scan of
//! the splits, and the first that a scan does not find is the heap's value.

use base::error::Result;
use rayon::prelude::*;

use super::Context;
use super::probes::{Plan, Probes, Tile};
use super::scan::{self, Witness};
use super::tile::{TILE, TileSet};
use crate::sequence::values::{Cell, Values, largest_of, reserve, with_cells};

/// How many heaps the threads scan side by side.
const BATCH: usize = 64;
/// How far back the bitmaps reach, if they fit.
const REACH: usize = 1 << 18;

/// Extends `values` to the end of their tile.
pub(super) fn finish_tile(context: Context, probes: &mut Probes, values: &mut Values) -> Result<()> {
    let end = (values.len() + 1).next_multiple_of(TILE);
    while values.len() < end {
        if let Some(too_wide) = with_cells!(values, cells => extend(context, probes, cells, end))? {
            values.push(too_wide, context.limits)?;
        }
    }
    Ok(())
}

/// Extends `cells` up to `end`, or returns the next value if it does not fit them.
fn extend<T: Cell>(context: Context, probes: &mut Probes, cells: &mut Vec<T>, end: usize) -> Result<Option<usize>> {
    let Context { isa, moves, limits, .. } = context;
    let start = end - TILE;
    reserve(cells, TILE, limits)?;
    let largest = largest_of(&cells[start - TILE..]);
    probes.prepare(cells, start, largest + 1, end.next_power_of_two().clamp(super::confirm::REACH, REACH), limits)?;
    let Probes { bitmaps, directory, plans, .. } = probes;
    let (bitmaps, sharing) = (bitmaps.window(start), plans.len());
    let plans = &mut plans[..=largest];
    let tile = Tile { start, cells, bitmaps, directory, moves, plans: sharing, depth: usize::MAX };
    let unsettled = |(target, plan): (usize, &mut Plan)| {
        isa.run(
            #[inline(always)]
            || plan.unsettled(&tile, target, TileSet::ALL),
        )
    };
    let open = if context.parallel {
        plans.par_iter_mut().enumerate().with_max_len(4).map(unsettled).collect()
    } else {
        plans.iter_mut().enumerate().map(unsettled).collect()
    };
    let mut search = Search { context, start, open };

    let mut found = Vec::new();
    while cells.len() < end {
        limits.check()?;
        let known = cells.len();
        let too_wide = if context.parallel {
            search.extend_side_by_side(cells, end.min(known + BATCH), &mut found)
        } else {
            push(cells, search.least_missing(cells, known, 0, &mut found))
        };
        if too_wide.is_some() {
            return Ok(too_wide);
        }
        let tile = Tile { start, cells, bitmaps, directory, moves, plans: sharing, depth: usize::MAX };
        // What is open in the heaps that are done tells nothing about a probe's worth.
        let done = TileSet::range(0..cells.len() - start);
        for Found { heap, target, witness } in found.drain(..) {
            if let Some((plan, open)) = plans.get_mut(target).zip(search.open.get_mut(target)) {
                isa.run(
                    #[inline(always)]
                    || *open = plan.learn(&tile, target, heap, witness, open.without(done)),
                );
            }
        }
    }
    probes.count_dense_tile(largest + 1);
    Ok(None)
}

/// Appends `value`, or returns it if it does not fit.
fn push<T: Cell>(cells: &mut Vec<T>, value: usize) -> Option<usize> {
    if value > T::MAX {
        return Some(value);
    }
    cells.push(T::new(value));
    None
}

/// A witness that a scan has found, to be learnt from.
struct Found {
    heap: usize,
    target: usize,
    witness: Witness,
}

struct Search<'a> {
    context: Context<'a>,
    start: usize,
    /// For each value, the heaps of the tile that are not known to have it as an option.
    open: Vec<TileSet>,
}

impl Search<'_> {
    /// The least value from `target` on to which `heap` has no move that stays within `cells`.
    fn least_missing<T: Cell>(&self, cells: &[T], heap: usize, mut target: usize, found: &mut Vec<Found>) -> usize {
        let place = (heap - self.start) % TILE;
        loop {
            target += self.open.iter().skip(target).take_while(|open| !open.contains(place)).count();
            let Some(witness) = scan::find(self.context.isa, self.context.moves, cells, heap, target, heap) else {
                return target;
            };
            found.push(Found { heap, target, witness });
            target += 1;
        }
    }

    /// Each heap up to `end` first gets its mex over the moves that leave known heaps, in parallel.
    /// The few other moves seldom change it.
    fn extend_side_by_side<T: Cell>(&self, cells: &mut Vec<T>, end: usize, found: &mut Vec<Found>) -> Option<usize> {
        let known = cells.len();
        let lower_bounds: Vec<_> = (known..end)
            .into_par_iter()
            .with_max_len(2)
            .map(|heap| {
                let mut found = Vec::new();
                (self.least_missing(cells, heap, 0, &mut found), found)
            })
            .collect();
        for (heap, (mut value, found_early)) in (known..).zip(lower_bounds) {
            found.extend(found_early);
            if scan::find(self.context.isa, self.context.moves, cells, heap, value, BATCH + 1).is_some() {
                value = self.least_missing(cells, heap, value + 1, found);
            }
            if let Some(too_wide) = push(cells, value) {
                return Some(too_wide);
            }
        }
        None
    }
}
