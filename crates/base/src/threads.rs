//! The one place where worker threads are started.
//!
//! A pool lasts as long as its job. One that outlasted it would make a caller wait for another's search, and would
//! not survive a `fork` in Python.

use std::thread;

use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::limits::Limits;

/// So many workers, under the limits that govern this thread; `None` if the system gives no threads. The same answers
/// then come from one, only later.
pub fn pool(workers: usize) -> Option<ThreadPool> {
    let start = |worker: rayon::ThreadBuilder| {
        thread::Builder::new().stack_size(8 << 20).spawn(Limits::inherited(|| worker.run())).map(drop)
    };
    (workers > 0).then(|| ThreadPoolBuilder::new().num_threads(workers).spawn_handler(start).build().ok())?
}

/// Runs `lead` on this thread, and `help` on each of the others, which are numbered from 1. It waits for them all.
pub fn with_helpers<T>(threads: usize, help: &(dyn Fn(usize) + Sync), lead: impl FnOnce() -> T) -> T {
    let Some(pool) = pool(threads - 1) else { return lead() };
    pool.in_place_scope(|scope| {
        scope.spawn_broadcast(|_, worker| help(worker.index() + 1));
        lead()
    })
}
