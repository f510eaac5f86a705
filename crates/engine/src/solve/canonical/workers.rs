//! Threads share the tables and all search from the root, each trying the options in an order of its own. They soon
//! work in different corners of the game, and each finds the others' results waiting.

use std::cell::Cell;
use std::sync::atomic::{AtomicBool, Ordering};

use base::limits::Limits;
use base::threads::with_helpers;
use values::Value;

use crate::rules::{Flow, Lab, Stop};

/// A search that has come this far takes on the other threads, and reports its progress as often.
const POSITIONS_PER_ROUND: u64 = 1 << 11;

/// One thread's share in a search.
pub(super) struct Worker<'a> {
    thread: usize,
    threads: usize,
    has_ended: &'a AtomicBool,
    positions_left: Cell<u64>,
    /// Where progress is to be told.
    limits: Option<&'a Limits>,
}

impl Worker<'_> {
    /// Stops as `Spent` if no more are allowed or wanted. `stored` is the progress.
    #[inline]
    pub fn count_position(&self, stored: impl FnOnce() -> usize) -> Flow {
        let left = self.positions_left.get().checked_sub(1).filter(|_| !self.has_ended.load(Ordering::Relaxed));
        self.positions_left.set(left.ok_or(Stop::Spent)?);
        if let Some(limits) = self.limits.filter(|_| self.positions_left.get().is_multiple_of(POSITIONS_PER_ROUND)) {
            limits.report("positions", stored() as u64, None);
        }
        Ok(())
    }

    /// Puts work that all has to be done in this thread's order.
    #[inline]
    pub fn reorder<T>(&self, work: &mut [T]) {
        if self.thread > 1 {
            work.rotate_left(work.len() * (self.thread / 2) / self.threads.div_ceil(2));
        }
        if self.thread % 2 == 1 {
            work.reverse();
        }
    }
}

pub(super) fn on_all_threads(lab: &Lab, search: &(dyn Fn(Worker) -> Flow<Value> + Sync)) -> Flow<Value> {
    let (threads, has_ended) = (if lab.is_nested { 1 } else { lab.limits.threads() }, &AtomicBool::new(false));
    let run = |thread, positions: u64| {
        let limits = Some(lab.limits).filter(|_| thread == 0 && !lab.is_nested && lab.most_positions == u64::MAX);
        search(Worker { thread, threads, has_ended, positions_left: positions.into(), limits })
    };
    let alone = if threads == 1 { lab.most_positions } else { lab.most_positions.min(POSITIONS_PER_ROUND) };
    match run(0, alone) {
        // Only the first thread's result counts, so an error is the same on any number of them.
        Err(Stop::Spent) if alone < lab.most_positions => {
            let lead = || (run(0, lab.most_positions), has_ended.store(true, Ordering::Relaxed)).0;
            with_helpers(threads, &|thread| drop(run(thread, lab.most_positions)), lead)
        }
        value => value,
    }
}
