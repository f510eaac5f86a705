//! The budget that passes through every solver.

mod deadline;

use std::cell::Cell;
use std::sync::atomic::{AtomicU8, AtomicU64, Ordering};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use crate::error::{Error, ErrorKind, Result};

const MIB: usize = 1 << 20;
const RUNNING: u8 = 0;
const OUT_OF_TIME: u8 = 1;
const OUT_OF_MEMORY: u8 = 2;
const INTERRUPTED: u8 = 3;
/// Running, and the host wants a word.
const NUDGED: u8 = 4;
/// See [`Limits::of_each_caller`].
const OF_EACH_CALLER: u8 = 5;
/// See [`Limits::counted`].
const COUNTED: u8 = 6;
/// Running, and some thread has a deadline; see [`Limits::until`].
const TIMED: u8 = 7;

/// What a position that is searched counts for, where an item of a list is one step.
pub const STEPS_PER_POSITION: u64 = 32;

thread_local! {
    /// The limits of the call that this thread is working on, in a session that threads share.
    static CALLER: Cell<Option<Limits>> = const { Cell::new(None) };
}

#[derive(Default)]
struct Signal {
    state: AtomicU8,
    attend: Option<fn(&Limits) -> bool>,
    /// The limits that counted ones lie within.
    outer: Option<Limits>,
    steps_left: AtomicU64,
    /// How many calls of [`Limits::until`] are under way.
    deadlines: Mutex<usize>,
}

/// How far a long computation has come.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Progress {
    /// What is being counted, in the plural: `heaps`, `positions`.
    pub unit: &'static str,
    /// How many are done.
    pub done: u64,
    /// How many there are, when that is known.
    pub total: Option<u64>,
    /// In a search for who wins, about what share of the proof is done, from 0 to 1. It falls when a move fails.
    pub share: Option<f32>,
}

/// Threads, memory, cancellation and progress for a computation. Clones share their stop signal.
///
/// Whoever wants a time limit calls [`Limits::time_out`] from a timer. Only a player that thinks reads a clock.
#[derive(Clone)]
pub struct Limits {
    stop: Arc<Signal>,
    threads: usize,
    memory: usize,
    memory_in_use: fn() -> usize,
    clock: fn() -> Duration,
    on_progress: Option<Arc<dyn Fn(Progress) + Send + Sync>>,
}

impl Default for Limits {
    /// One thread, and no single table or list above 2 GiB.
    fn default() -> Self {
        let clock = deadline::system_clock;
        Self { stop: Arc::default(), threads: 1, memory: 2047 * MIB, memory_in_use: || 0, clock, on_progress: None }
    }
}

impl Limits {
    /// Allows up to `threads` threads. Results never depend on their number.
    #[must_use]
    pub fn with_threads(self, threads: usize) -> Self {
        Self { threads: threads.max(1), ..self }
    }

    /// Allows `bytes` of memory, of which `in_use` tells how many are taken.
    #[must_use]
    pub fn with_memory(self, bytes: usize, in_use: fn() -> usize) -> Self {
        Self { memory: bytes, memory_in_use: in_use, ..self }
    }

    /// Has long computations tell `on_progress` how far they are.
    #[must_use]
    pub fn with_progress(self, on_progress: impl Fn(Progress) + Send + Sync + 'static) -> Self {
        Self { on_progress: Some(Arc::new(on_progress)), ..self }
    }

    /// Has the threads of a computation call `attend` after each [`Limits::nudge`], until it gives true in one of them.
    ///
    /// The thread that began the computation is among them, for a host that can see its signals only there. The new
    /// limits have a stop signal of their own.
    #[must_use]
    #[doc(hidden)]
    pub fn with_attendant(self, attend: fn(&Self) -> bool) -> Self {
        Self { stop: Arc::new(Signal { attend: Some(attend), ..Signal::default() }), ..self }
    }

    /// Asks the computation to call its attendant soon.
    #[doc(hidden)]
    pub fn nudge(&self) {
        self.change(RUNNING, NUDGED);
    }

    /// Ends the computation with [`ErrorKind::Interrupted`].
    pub fn interrupt(&self) {
        self.stop.state.store(INTERRUPTED, Ordering::Relaxed);
    }

    /// Ends the computation with [`ErrorKind::OutOfTime`].
    pub fn time_out(&self) {
        self.stop_once(OUT_OF_TIME);
    }

    /// Ends the computation with [`ErrorKind::OutOfMemory`] if the memory in use is over the budget.
    ///
    /// Large allocations ask beforehand; calling this from a timer also catches many small ones.
    pub fn audit_memory(&self) {
        if (self.memory_in_use)() > self.memory {
            self.stop_once(OUT_OF_MEMORY);
        }
    }

    /// Clears the stop signal, so that another computation can run.
    pub fn resume(&self) {
        self.stop.state.store(RUNNING, Ordering::Relaxed);
    }

    /// Fails if the computation has been told to stop. It costs one load.
    #[inline]
    pub fn check(&self) -> Result<()> {
        self.spend(1)
    }

    /// [`Limits::check`], for work that counts as so many steps.
    #[inline]
    #[doc(hidden)]
    pub fn spend(&self, steps: u64) -> Result<()> {
        match self.stop.state.load(Ordering::Relaxed) {
            RUNNING => Ok(()),
            state => self.heed(state, steps),
        }
    }

    /// Limits within these that also end when the steps allowed are spent. They have one thread, so that the count
    /// depends on nothing but the work.
    #[doc(hidden)]
    pub fn counted(&self) -> Self {
        let signal = Signal { state: COUNTED.into(), outer: Some(self.clone()), ..Signal::default() };
        Self { stop: Arc::new(signal), threads: 1, on_progress: None, ..*self }
    }

    #[inline]
    #[doc(hidden)]
    pub fn is_counted(&self) -> bool {
        self.stop.outer.is_some()
    }

    #[doc(hidden)]
    pub fn set_steps_left(&self, steps: u64) {
        self.stop.steps_left.store(steps, Ordering::Relaxed);
    }

    #[doc(hidden)]
    pub fn steps_left(&self) -> u64 {
        self.stop.steps_left.load(Ordering::Relaxed)
    }

    /// The limits for what outlasts a call in a shared session, such as its values. In each thread they stand for
    /// those that [`Limits::govern`] it.
    #[doc(hidden)]
    pub fn of_each_caller() -> Self {
        let limits = Self::default();
        limits.change(RUNNING, OF_EACH_CALLER);
        limits
    }

    #[doc(hidden)]
    pub fn govern<T>(&self, work: impl FnOnce() -> T) -> T {
        struct Restore(Option<Limits>);
        impl Drop for Restore {
            fn drop(&mut self) {
                CALLER.set(self.0.take());
            }
        }
        let _outer = Restore(CALLER.replace(Some(self.clone())));
        work()
    }

    /// `work`, for another thread to do under the limits that govern this one, and by its deadline.
    pub(crate) fn inherited<T>(work: impl FnOnce() -> T) -> impl FnOnce() -> T {
        let (limits, work) = (Self::with_caller(Self::clone), deadline::inherited(work));
        move || match limits {
            Some(limits) => limits.govern(work),
            None => work(),
        }
    }

    #[doc(hidden)]
    pub fn threads(&self) -> usize {
        self.threads
    }

    /// Fails unless `count` more items of `T` fit in the budget. Call it before any allocation that input can make large.
    #[inline]
    #[doc(hidden)]
    pub fn ensure_room<T>(&self, count: usize) -> Result<()> {
        let bytes = count.saturating_mul(size_of::<T>());
        // Measuring costs a system call, so small requests are left to `audit_memory`.
        if bytes >= MIB { self.ensure_bytes(bytes) } else { Ok(()) }
    }

    /// Pushes `item`, asking for room when the vector has to grow.
    #[inline]
    #[doc(hidden)]
    pub fn push<T>(&self, items: &mut Vec<T>, item: T) -> Result<()> {
        if items.len() == items.capacity() {
            self.ensure_room::<T>(items.len())?;
        }
        items.push(item);
        Ok(())
    }

    #[doc(hidden)]
    pub fn report(&self, unit: &'static str, done: u64, total: Option<u64>) {
        self.on_progress.iter().for_each(|tell| tell(Progress { unit, done, total, share: None }));
    }

    #[doc(hidden)]
    pub fn report_proof(&self, positions: u64, share: f32) {
        let progress = Progress { unit: "positions", done: positions, total: None, share: Some(share) };
        self.on_progress.iter().for_each(|tell| tell(progress));
    }

    fn ensure_bytes(&self, bytes: usize) -> Result<()> {
        if self.stop.state.load(Ordering::Relaxed) == OF_EACH_CALLER
            && let Some(verdict) = Self::with_caller(|limits| limits.ensure_bytes(bytes))
        {
            return verdict;
        }
        if let Some(outer) = &self.stop.outer {
            // What the steps could never fill is too costly on any machine, whatever its memory.
            if bytes.saturating_sub(64 * MIB) as u64 / 4 > self.steps_left() {
                self.set_steps_left(0);
            }
            return self.check().and_then(|()| outer.ensure_bytes(bytes));
        }
        if bytes > self.memory.saturating_sub((self.memory_in_use)()) {
            return Err(self.stopped(OUT_OF_MEMORY));
        }
        Ok(())
    }

    // They are taken out meanwhile, since an attendant may begin a call of its own.
    fn with_caller<T>(ask: impl FnOnce(&Self) -> T) -> Option<T> {
        CALLER.with(|caller| {
            let limits = caller.take()?;
            let answer = ask(&limits);
            caller.set(Some(limits));
            Some(answer)
        })
    }

    fn stop_once(&self, reason: u8) {
        let stop = |state| matches!(state, RUNNING | NUDGED | TIMED).then_some(reason);
        let _ = self.stop.state.fetch_update(Ordering::Relaxed, Ordering::Relaxed, stop);
    }

    fn change(&self, from: u8, to: u8) {
        let _ = self.stop.state.compare_exchange(from, to, Ordering::Relaxed, Ordering::Relaxed);
    }

    #[cold]
    fn heed(&self, state: u8, steps: u64) -> Result<()> {
        match state {
            COUNTED if let Some(outer) = &self.stop.outer => {
                outer.spend(steps)?;
                let left = self.steps_left().saturating_sub(steps);
                self.set_steps_left(left);
                if left == 0 { Err(self.stopped(OUT_OF_TIME)) } else { Ok(()) }
            }
            OF_EACH_CALLER => Self::with_caller(Self::check).unwrap_or(Ok(())),
            NUDGED if self.stop.attend.is_none_or(|attend| attend(self)) => {
                self.change(NUDGED, RUNNING);
                self.check()
            }
            NUDGED => Ok(()),
            TIMED if deadline::has_passed(self.clock) => Err(self.stopped(OUT_OF_TIME)),
            TIMED => Ok(()),
            reason => Err(self.stopped(reason)),
        }
    }

    #[cold]
    fn stopped(&self, reason: u8) -> Error {
        match reason {
            OUT_OF_TIME => Error::new(ErrorKind::OutOfTime, "the time limit ran out"),
            OUT_OF_MEMORY => Error::new(
                ErrorKind::OutOfMemory,
                format!("this needs more than the memory limit of {} MiB", self.memory / MIB),
            ),
            _ => Error::new(ErrorKind::Interrupted, "interrupted"),
        }
    }
}
