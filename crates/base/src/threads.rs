//! The one place where worker threads are started.
//!
//! A pool lasts as long as its job. One that outlasted it would make a caller wait for another's search, and would
//! not survive a `fork` in Python.

use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::Duration;
use std::{iter, thread};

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

/// What workers send, until they have all dropped their senders.
///
/// This is how to wait for them: it goes on checking `limits`, since Python sees Ctrl-C only on the calling thread.
pub fn messages<T>(receiver: Receiver<T>, limits: &Limits) -> impl Iterator<Item = T> {
    iter::from_fn(move || {
        loop {
            match receiver.recv_timeout(Duration::from_millis(10)) {
                // The workers see a stop for themselves.
                Err(RecvTimeoutError::Timeout) => drop(limits.check()),
                message => return message.ok(),
            }
        }
    })
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicBool, Ordering};
    use std::sync::{Barrier, Mutex, mpsc};

    use super::*;

    #[test]
    fn helpers_run_beside_the_lead_and_under_its_limits() {
        let (limits, of_each_caller) = (Limits::default(), Limits::of_each_caller());
        limits.interrupt();
        for threads in 1..4 {
            let (all_here, stopped) = (Barrier::new(threads), Mutex::new(Vec::new()));
            let work = |number| {
                all_here.wait();
                stopped.lock().unwrap().extend(of_each_caller.check().is_err().then_some(number));
            };
            limits.govern(|| with_helpers(threads, &work, || work(0)));
            let mut stopped = stopped.into_inner().unwrap();
            stopped.sort_unstable();
            assert_eq!(stopped, Vec::from_iter(0..threads));
        }
    }

    #[test]
    fn a_thread_that_waits_for_messages_calls_the_attendant() {
        static ATTENDED: AtomicBool = AtomicBool::new(false);
        let limits = &Limits::default().with_attendant(|_| !ATTENDED.swap(true, Ordering::Relaxed));
        limits.nudge();
        let (sender, receiver) = mpsc::channel();
        let received = pool(2).unwrap().in_place_scope(|scope| {
            scope.spawn_broadcast(move |_, _| {
                while !ATTENDED.load(Ordering::Relaxed) {
                    thread::yield_now();
                }
                sender.send(()).unwrap();
            });
            messages(receiver, limits).count()
        });
        assert_eq!(received, 2);
    }
}
