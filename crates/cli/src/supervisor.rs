//! Holds a computation to its time and memory, and passes on signals. The library has no clock; this is its clock.

use std::ffi::c_int;
use std::io::{self, IsTerminal, Write};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};
use std::{process, thread};

use bouton::{Error, ErrorKind, Limits, Result};

use crate::arguments::Options;
use crate::destination::discard_drafts;
use crate::memory::{default_memory_budget, memory_in_use};
use crate::output::{INTERRUPTED, complain, waiting_for_reader};
use crate::progress::Display;
use crate::signals::{SIGINT, Signals, die_by};
use crate::terminal;

pub const TICK: Duration = Duration::from_millis(10);
/// How long a computation has to stop by itself. A single operation on huge numbers cannot be cut short.
const GRACE: Duration = Duration::from_millis(1500);
/// Signals this close together are one request: `timeout` sends two, and so does a terminal that is closed.
const ECHO: Duration = Duration::from_millis(300);

pub struct Supervisor {
    limits: Limits,
    threads: usize,
    memory_budget: usize,
    watch: Arc<Mutex<Watch>>,
}

struct Watch {
    /// Those of the computation that is being watched.
    limits: Limits,
    /// When it began, if there is one.
    began: Option<Instant>,
    told_to_stop: Option<Instant>,
    manner: Manner,
    signals: Signals,
    /// The signal that the process is to die by, and when it came.
    signal: Option<(c_int, Instant)>,
    display: Display,
}

#[derive(PartialEq)]
enum Manner {
    /// A computation that does not stop in time is ended with its process.
    Strict,
    /// There is work to save, so the process is left to end by itself.
    Patient,
    /// Ctrl-C stops an entry and no more. Other signals end the process at once.
    Prompt,
}

fn lock(watch: &Mutex<Watch>) -> MutexGuard<'_, Watch> {
    watch.lock().unwrap_or_else(PoisonError::into_inner)
}

pub fn interruption() -> Error {
    Error::new(ErrorKind::Interrupted, "interrupted")
}

impl Supervisor {
    pub fn start(options: &Options) -> Self {
        let watch = Arc::new(Mutex::new(Watch {
            limits: Limits::default(),
            began: None,
            told_to_stop: None,
            manner: Manner::Strict,
            signals: Signals::catch(),
            signal: None,
            display: Display::default(),
        }));
        let given_memory = options.memory_limit.map(|mib| (mib.get() as usize).saturating_mul(1 << 20));
        let memory_budget = given_memory.unwrap_or_else(default_memory_budget);
        let cores = thread::available_parallelism().map_or(1, usize::from);
        let threads = options.threads.map_or(cores, |threads| cores.min(threads.get().into()));
        let mut supervisor = Self { limits: Limits::default(), threads, memory_budget, watch: watch.clone() };
        supervisor.limits = supervisor.watch_another();
        let time_limit = options.time_limit;
        thread::spawn(move || {
            loop {
                thread::sleep(TICK);
                lock(&watch).tick(time_limit);
            }
        });
        supervisor
    }

    pub fn limits(&self) -> &Limits {
        &self.limits
    }

    pub fn memory_budget(&self) -> usize {
        self.memory_budget
    }

    /// Begins to watch a computation with limits of its own. An earlier one that was told to stop stays so.
    pub fn watch_another(&self) -> Limits {
        let mut limits = Limits::default().with_threads(self.threads).with_memory(self.memory_budget, memory_in_use);
        if io::stderr().is_terminal() {
            let watch = self.watch.clone();
            limits = limits.with_progress(move |progress| lock(&watch).display.latest = Some(progress));
        }
        lock(&self.watch).limits = limits.clone();
        self.restart();
        limits
    }

    /// Starts the budgets afresh, as for each move of a player.
    pub fn restart(&self) {
        self.stand_down();
        lock(&self.watch).began = Some(Instant::now());
    }

    /// Stops watching, so that what has been found can be saved and shown.
    pub fn stand_down(&self) {
        let mut watch = lock(&self.watch);
        (watch.began, watch.told_to_stop) = (None, None);
        watch.display.clear();
        self.limits.resume();
    }

    /// From now on only a second signal ends the process before the computation has stopped.
    pub fn be_patient(&self) {
        lock(&self.watch).manner = Manner::Patient;
    }

    pub fn attend_prompt(&self) {
        lock(&self.watch).manner = Manner::Prompt;
    }

    /// Waits for input until a signal comes. The wait counts against no budget.
    pub fn wait_for<T: Send + 'static>(&self, read: impl FnOnce() -> T + Send + 'static) -> Result<T> {
        let heed = || if lock(&self.watch).heed().is_some() { Err(interruption()) } else { Ok(()) };
        self.stand_down();
        heed()?;
        // On a thread of its own, since a read cannot be interrupted.
        let (sender, receiver) = mpsc::channel();
        thread::spawn(move || drop(sender.send(read())));
        loop {
            let input = receiver.recv_timeout(TICK);
            heed().inspect_err(|_| terminal::restore())?;
            if !matches!(input, Err(RecvTimeoutError::Timeout)) {
                self.restart();
                return Ok(input.expect("reading does not panic"));
            }
        }
    }

    /// Gives the exit status back, unless the process was told to stop: then it dies by that signal.
    pub fn finish(&self, status: u8) -> u8 {
        let mut watch = lock(&self.watch);
        match watch.heed().or((status == INTERRUPTED).then_some(SIGINT)) {
            Some(signal) => watch.die_by(signal),
            None => status,
        }
    }

    pub fn show_total(&self, total: Option<u64>) {
        lock(&self.watch).display.whole = Some(total);
    }

    pub fn clear_progress(&self) {
        lock(&self.watch).display.clear();
    }

    /// Takes the bar off the screen while something is printed, and puts it back below.
    pub fn without_progress<T>(&self, print: impl FnOnce() -> T) -> T {
        lock(&self.watch).display.suspend(print)
    }
}

impl Watch {
    fn tick(&mut self, time_limit: Option<Duration>) {
        let signal = self.heed();
        // Files are saved first, so a reader that takes no more output is not waited for.
        if let Some((signal, came)) = self.signal
            && came.elapsed().min(waiting_for_reader()) > GRACE
        {
            self.die_by(signal);
        }
        let Some(elapsed) = self.began.map(|began| began.elapsed()) else { return };
        if signal.is_some() {
            self.limits.interrupt();
        }
        if time_limit.is_some_and(|limit| elapsed >= limit) {
            self.limits.time_out();
        }
        self.limits.audit_memory();
        match self.limits.check() {
            Ok(()) => self.display.draw(elapsed),
            Err(reason) => {
                if self.told_to_stop.get_or_insert_with(Instant::now).elapsed() > GRACE && self.manner == Manner::Strict
                {
                    self.tidy_up();
                    let status = complain(&reason);
                    signal.map_or_else(|| process::exit(status.into()), die_by)
                }
            }
        }
    }

    /// Takes in any new signal, and gives the one that the process is to die by.
    fn heed(&mut self) -> Option<c_int> {
        if let Some(signal) = self.signals.take() {
            // What comes next is written over the `^C` that the terminal has echoed.
            if signal == SIGINT && self.began.is_some() && io::stderr().is_terminal() {
                let _ = io::stderr().write_all(b"\r");
            }
            match (&self.manner, self.signal) {
                (Manner::Prompt, _) if signal == SIGINT => self.limits.interrupt(),
                (Manner::Prompt, _) => self.die_by(signal),
                (_, Some((_, came))) if came.elapsed() > ECHO => self.die_by(signal),
                (_, Some(_)) => {}
                (_, None) => self.signal = Some((signal, Instant::now())),
            }
        }
        self.signal.map(|(signal, _)| signal)
    }

    fn die_by(&mut self, signal: c_int) -> ! {
        self.tidy_up();
        die_by(signal)
    }

    fn tidy_up(&mut self) {
        self.display.clear();
        terminal::restore();
        discard_drafts();
    }
}
