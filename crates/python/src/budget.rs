//! Each Python thread's budget, and the watcher that holds its calls to it. The library has no clock; this is its clock.

use std::cell::{Cell, RefCell};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, LazyLock};
use std::thread;
use std::time::{Duration, Instant};

use bouton::{Error, Limits, Result};
use pyo3::prelude::*;

const MIB: f64 = (1 << 20) as f64;
const TICK: Duration = Duration::from_millis(10);
/// Looking for signals takes the GIL, which a busy Python thread gives up only after 5 ms.
const TICKS_PER_NUDGE: u32 = 5;

/// In `Terms::state`: whether a watcher runs, and the unit in which the calls under way are counted.
const WATCHED: usize = 1;
const CALL: usize = 2;

static USUAL_MEMORY: LazyLock<usize> = LazyLock::new(bouton_cli::default_memory_budget);
static CORES: LazyLock<usize> = LazyLock::new(|| thread::available_parallelism().map_or(1, usize::from));

thread_local! {
    /// The usual terms, and then those of each open `with` block. Empty in the library's own threads.
    static IN_FORCE: RefCell<Vec<Arc<Terms>>> = const { RefCell::new(Vec::new()) };
    /// What a signal handler raised, until the call that it stopped has returned.
    static SIGNALLED: Cell<Option<PyErr>> = const { Cell::new(None) };
}

struct Terms {
    deadline: Option<Instant>,
    /// None if no budget has set it.
    memory: Option<usize>,
    threads: usize,
    expired: AtomicBool,
    limits: Limits,
    /// The same limits on one thread.
    alone: Limits,
    state: AtomicUsize,
}

impl Terms {
    fn new(deadline: Option<Instant>, memory: Option<usize>, threads: usize) -> Arc<Self> {
        let bytes = memory.unwrap_or(*USUAL_MEMORY);
        let alone = Limits::default().with_memory(bytes, bouton_cli::memory_in_use).with_attendant(handle_signals);
        let limits = alone.clone().with_threads(threads);
        Arc::new(Self { deadline, memory, threads, expired: false.into(), limits, alone, state: 0.into() })
    }

    fn current() -> Arc<Self> {
        IN_FORCE.with_borrow_mut(|terms| {
            if terms.is_empty() {
                terms.push(Self::new(None, None, *CORES));
            }
            terms[terms.len() - 1].clone()
        })
    }

    fn mind_the_time(&self) {
        if self.expired.load(Ordering::Relaxed) || self.deadline.is_some_and(|deadline| Instant::now() >= deadline) {
            self.limits.time_out();
        }
    }

    /// Returns at the first tick that finds no call under way, so an idle process has no thread of ours.
    fn watch(&self) {
        for tick in (1..=TICKS_PER_NUDGE).cycle() {
            thread::sleep(TICK);
            if self.state.compare_exchange(WATCHED, 0, Ordering::Relaxed, Ordering::Relaxed).is_ok() {
                return;
            }
            self.mind_the_time();
            self.limits.audit_memory();
            if tick == TICKS_PER_NUDGE {
                self.limits.nudge();
            }
        }
    }
}

/// Python runs its signal handlers only when asked, and only in the thread that called us.
fn handle_signals(limits: &Limits) -> bool {
    let is_caller = IN_FORCE.with_borrow(|terms| !terms.is_empty());
    if is_caller && let Some(Err(raised)) = Python::try_attach(|py| py.check_signals()) {
        SIGNALLED.set(Some(raised));
        limits.interrupt();
    }
    is_caller
}

pub fn take_signalled() -> Option<PyErr> {
    SIGNALLED.take()
}

/// A call that is under way, and watched for as long as this lives.
pub struct Watched(Arc<Terms>);

impl Watched {
    pub fn begin() -> Result<Self> {
        let call = Self(Terms::current());
        let state = call.0.state.fetch_add(CALL, Ordering::Relaxed);
        if state < CALL {
            call.0.limits.resume();
        }
        if state & WATCHED == 0 {
            let terms = call.0.clone();
            thread::Builder::new().spawn(move || terms.watch()).map_err(Error::no_thread)?;
            call.0.state.fetch_or(WATCHED, Ordering::Relaxed);
        }
        call.0.mind_the_time();
        Ok(call)
    }

    /// The limits on all the threads allowed, and on one.
    pub fn limits(&self) -> [&Limits; 2] {
        [&self.0.limits, &self.0.alone]
    }
}

impl Drop for Watched {
    fn drop(&mut self) {
        self.0.state.fetch_sub(CALL, Ordering::Relaxed);
    }
}

/// Terms for the calls that this thread makes in a `with` block. What is not given stays as it is outside.
#[pyclass(frozen, module = "bouton._native")]
pub struct Budget(Arc<Terms>);

#[pymethods]
impl Budget {
    #[new]
    fn new(seconds: Option<f64>, memory_mib: Option<f64>, threads: Option<usize>) -> Self {
        let outer = Terms::current();
        let deadline =
            seconds.and_then(|seconds| Instant::now().checked_add(Duration::try_from_secs_f64(seconds).ok()?));
        Self(Terms::new(
            deadline.into_iter().chain(outer.deadline).min(),
            memory_mib.map(|mib| (mib * MIB) as usize).or(outer.memory),
            threads.map_or(outer.threads, |threads| threads.min(*CORES)),
        ))
    }

    fn enter(&self) {
        IN_FORCE.with_borrow_mut(|terms| terms.push(self.0.clone()));
    }

    /// Generators and coroutines may leave their blocks in any order.
    fn leave(&self) {
        IN_FORCE.with_borrow_mut(|terms| terms.retain(|terms| !Arc::ptr_eq(terms, &self.0)));
    }

    /// Ends the time now. Any thread may call it.
    fn expire(&self) {
        self.0.expired.store(true, Ordering::Relaxed);
    }
}

#[pyfunction]
pub fn seconds_left() -> Option<f64> {
    Terms::current().deadline.map(|deadline| deadline.saturating_duration_since(Instant::now()).as_secs_f64())
}

/// The memory that this thread's budgets have set, if any has.
#[pyfunction]
pub fn memory_mib() -> Option<f64> {
    Terms::current().memory.map(|bytes| bytes as f64 / MIB)
}

/// What holds in this process where none has.
#[pyfunction]
pub fn usual_memory_mib() -> f64 {
    *USUAL_MEMORY as f64 / MIB
}

/// A forked process has none of its parent's threads: no watcher, and none of those that a table keeps.
#[pyfunction]
pub fn after_fork() {
    IN_FORCE.with_borrow(|terms| terms.iter().for_each(|terms| _ = terms.state.fetch_and(!WATCHED, Ordering::Relaxed)));
    crate::SESSION.forget();
}
