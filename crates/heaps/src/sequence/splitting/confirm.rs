//! Confirming guesses: a guess is right when every rare value below it is an option.

use std::sync::Mutex;

use base::error::Result;
use rayon::prelude::*;

use super::colouring::Colouring;
use super::probes::{Plan, Probes, Tile};
use super::tile::{TILE, TileSet};
use super::{Context, scan};
use crate::sequence::values::{Cell, largest_of};

/// How far back the bitmaps reach. In a sparse space, most witnesses have a part far smaller than this.
pub(super) const REACH: usize = 1 << 15;

/// Fewer targets are not worth handing to another thread.
const TARGETS_PER_TASK: usize = 8;

/// A heap whose guess was too large, with its true value.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct RareHeap {
    pub heap: usize,
    pub value: usize,
}

/// The first wrong guess among `cells[from..]`. The bitmaps forget that heap and all after it.
pub(super) fn first_wrong<T: Cell>(
    context: Context,
    colouring: Colouring,
    probes: &mut Probes,
    cells: &[T],
    from: usize,
) -> Result<Option<RareHeap>> {
    if from == cells.len() {
        return Ok(None);
    }
    let depth = context.depth.unwrap_or(usize::MAX);
    for start in (from - from % TILE..cells.len()).step_by(TILE) {
        context.limits.check()?;
        let heaps = from.max(start)..cells.len().min(start + TILE);
        let largest = largest_of(&cells[heaps.clone()]);
        probes.prepare(cells, start, largest, REACH, context.limits)?;
        let (bitmaps, directory) = (probes.bitmaps.window(start), &probes.directory);
        let tile = Tile { start, cells, bitmaps, directory, moves: context.moves, plans: probes.plans.len(), depth };
        let guessed = TileSet::range(heaps.start - start..heaps.end - start);
        let plans = &mut probes.plans[..largest];
        let wrong = first_wrong_in_tile(context, colouring, &tile, plans, guessed);
        if let Some(wrong) = wrong {
            probes.bitmaps.truncate(cells, wrong.heap);
            return Ok(Some(wrong));
        }
    }
    Ok(None)
}

fn first_wrong_in_tile<T: Cell>(
    context: Context,
    colouring: Colouring,
    tile: &Tile<T>,
    plans: &mut [Plan],
    guessed: TileSet,
) -> Option<RareHeap> {
    let mut needs = Vec::with_capacity(plans.len());
    // The heaps whose guess exceeds the target.
    let mut above = guessed;
    for (target, plan) in plans.iter_mut().enumerate() {
        above = above.without(tile.bitmaps.heaps_with(target, 0).expect("the tile is covered"));
        let rare_for = match (colouring.is_common(0, target), colouring.is_common(1, target)) {
            (true, true) => continue,
            (true, false) => &TileSet::ODD,
            (false, true) => &TileSet::EVEN,
            (false, false) => &TileSet::ALL,
        };
        let in_need = above.without(TileSet::ALL.without(*rare_for));
        if !in_need.is_empty() {
            needs.push((target, plan, rare_for, in_need));
        }
    }
    // The first heap that lacks any target follows only right values, and the least target it lacks is its mex.
    let first_wrong = Mutex::new(None);
    let confirm = |(target, plan, rare_for, in_need): &mut (usize, &mut Plan, &TileSet, TileSet)| {
        plan.review(tile, *target, rare_for, context.limits);
        context.isa.run(
            #[inline(always)]
            || confirm_target(context, tile, *target, plan, *in_need, &first_wrong),
        );
    };
    if context.parallel && needs.len() >= 2 * TARGETS_PER_TASK {
        needs.par_iter_mut().with_min_len(TARGETS_PER_TASK).with_max_len(TARGETS_PER_TASK).for_each(confirm);
    } else {
        needs.iter_mut().for_each(confirm);
    }
    first_wrong.into_inner().expect("no thread has panicked")
}

/// Lowers `first_wrong` to the first heap `in_need` that lacks the option `target`.
#[inline(always)]
fn confirm_target<T: Cell>(
    context: Context,
    tile: &Tile<T>,
    target: usize,
    plan: &mut Plan,
    in_need: TileSet,
    first_wrong: &Mutex<Option<RareHeap>>,
) {
    let mut open = plan.unsettled(tile, target, in_need);
    if open.is_empty() {
        return;
    }
    let lock = || first_wrong.lock().expect("no thread has panicked");
    let known_wrong = *lock();
    while let Some(place) = open.pop_first() {
        let suspect = RareHeap { heap: tile.start + place, value: target };
        if known_wrong.is_some_and(|wrong| wrong < suspect) {
            return;
        }
        let Some(witness) = scan::find(context.isa, context.moves, tile.cells, suspect.heap, target, tile.depth) else {
            let mut first_wrong = lock();
            *first_wrong = Some(first_wrong.map_or(suspect, |wrong| wrong.min(suspect)));
            return;
        };
        open = plan.learn(tile, target, suspect.heap, witness, open);
    }
}
