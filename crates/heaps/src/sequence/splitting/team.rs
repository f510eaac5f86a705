//! Work on the threads of the current pool, which has two or more. A thread that slept would take longer to wake than
//! most tasks take, so one that has to wait looks for a share in the others' parallel loops.

use std::sync::Mutex;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::mpsc::{TryRecvError, channel};

use base::error::Result;

/// Runs each job on a thread of its own. With `join`, one that waits might be given the other, and so wait for itself.
pub(super) fn run<const JOBS: usize>(jobs: [&mut (dyn FnMut() + Send); JOBS]) {
    let (jobs, running) = (jobs.map(Mutex::new), AtomicUsize::new(JOBS));
    rayon::broadcast(|thread| {
        if let Some(job) = jobs.get(thread.index()) {
            let _ended = OnDrop(|| _ = running.fetch_sub(1, Relaxed));
            job.lock().expect("one thread has it")();
        }
        while running.load(Relaxed) > 0 {
            help();
        }
    });
}

pub(super) enum Supply<T> {
    Item(T),
    /// Not before more have been used.
    Later,
    Done,
}

/// One thread makes items and another uses them, until all are used or using one gives something.
pub(super) fn pipeline<T: Send, Found: Send>(
    mut make: impl FnMut() -> Result<Supply<T>> + Send,
    mut use_up: impl FnMut(T) -> Result<Option<Found>> + Send,
) -> Result<Option<Found>> {
    let ((sender, receiver), is_over) = (channel(), &AtomicBool::new(false));
    let (mut sender, mut made, mut found) = (Some(sender), Ok(()), Ok(None));
    let mut maker = || {
        let sender = sender.take().expect("it runs once");
        while !is_over.load(Relaxed) {
            match make() {
                Ok(Supply::Item(item)) => drop(sender.send(item)),
                Ok(Supply::Later) => help(),
                last => return made = last.map(drop),
            }
        }
    };
    let result = &mut found;
    let mut user = move || {
        let _ended = OnDrop(|| is_over.store(true, Relaxed));
        while let Ok(None) = result {
            match receiver.try_recv() {
                Ok(item) => *result = use_up(item),
                Err(TryRecvError::Empty) => help(),
                Err(TryRecvError::Disconnected) => break,
            }
        }
    };
    run([&mut maker, &mut user]);
    made.and(found)
}

fn help() {
    if rayon::yield_now() != Some(rayon::Yield::Executed) {
        std::thread::yield_now();
    }
}

/// So that a panic leaves no thread waiting.
struct OnDrop<F: Fn()>(F);

impl<F: Fn()> Drop for OnDrop<F> {
    fn drop(&mut self) {
        self.0();
    }
}
