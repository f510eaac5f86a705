//! Results to standard output, and errors to standard error.

use std::io::{self, IsTerminal, Write};
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use bouton::{Answer, Error, ErrorKind, Format, Limits, Result};

use crate::destination::Destination;
use crate::supervisor::Supervisor;

/// The letters of a value that are shown on a terminal: about two screens.
const MOST_ON_TERMINAL: usize = 5000;
pub const INTERRUPTED: u8 = 130;

#[derive(Clone, Copy)]
pub struct Output<'a> {
    format: Format,
    supervisor: &'a Supervisor,
    to_stderr: bool,
}

impl<'a> Output<'a> {
    pub fn new(format: Format, supervisor: &'a Supervisor) -> Self {
        Self { format, supervisor, to_stderr: false }
    }

    /// If one of a command's files is `-`, its report makes way for that, and goes to standard error.
    pub fn beside<'b>(self, files: impl IntoIterator<Item = &'b Destination>) -> Self {
        Self { to_stderr: files.into_iter().any(Destination::is_dash), ..self }
    }

    pub fn format(&self) -> Format {
        self.format
    }

    pub fn show(&self, answer: &Answer) -> Result<()> {
        self.print(&text_of(answer, self.format, self.supervisor.limits())?)
    }

    /// Shows what a computation had finished when this error ended it, so that it cannot be taken for a whole result.
    pub fn show_finished(&self, error: &Error) {
        self.supervisor.stand_down();
        // The message has the gist, so what cannot be written in this format is left out.
        let Some(Ok(text)) = Answer::so_far(error).map(|part| text_of(&part, self.format, &Limits::default())) else {
            return;
        };
        let _ = self.print(&match self.format {
            Format::Json => format!("{{\"unfinished\":{text}}}"),
            // Only a table gets here, and that ends in `?`.
            Format::Csv => text,
            _ => format!("Unfinished. So far:\n{text}"),
        });
    }

    pub fn print(&self, text: &str) -> Result<()> {
        self.supervisor.clear_progress();
        if self.to_stderr {
            note(text);
            return Ok(());
        }
        writeln!(Stream(io::stdout()), "{text}").map_err(|error| write_failed("the result", error))
    }
}

pub fn text_of(answer: &Answer, format: Format, limits: &Limits) -> Result<String> {
    let for_terminal = format == Format::Text && io::stdout().is_terminal();
    match for_terminal.then(|| answer.cut_short(MOST_ON_TERMINAL)).flatten() {
        Some(start) => Ok(format!("{start}\n(Cut short for the terminal. A pipe, a file or --json gets all of it.)")),
        None => answer.render(format, limits),
    }
}

/// A pipe or a device, whose reader can keep a write waiting for ever.
pub struct Stream<W>(pub W);

static WAITING_SINCE: Mutex<Option<Instant>> = Mutex::new(None);

/// How long the write that is under way has taken.
pub fn waiting_for_reader() -> Duration {
    WAITING_SINCE.lock().unwrap_or_else(PoisonError::into_inner).map_or(Duration::ZERO, |since| since.elapsed())
}

impl Stream<()> {
    pub fn wait<T>(write: impl FnOnce() -> T) -> T {
        let set = |since| *WAITING_SINCE.lock().unwrap_or_else(PoisonError::into_inner) = since;
        set(Some(Instant::now()));
        let written = write();
        set(None);
        written
    }
}

impl<W: Write> Write for Stream<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        Stream::wait(|| self.0.write(bytes))
    }

    fn flush(&mut self) -> io::Result<()> {
        Stream::wait(|| self.0.flush())
    }
}

pub fn write_failed(what: &str, error: io::Error) -> Error {
    match error.kind() {
        io::ErrorKind::BrokenPipe => Error::from_host(error),
        _ => Error::input(format!("cannot write {what}: {error}")),
    }
}

/// Whether the reader has seen all it wants, as `head` has. The command then saves its work and ends quietly.
pub fn is_closed_pipe(error: &Error) -> bool {
    error.kind() == ErrorKind::Host
}

/// The outcome of steps that were all tried. The first failure is given back, and any others are shown now.
pub fn first_failure(steps: impl IntoIterator<Item = Result<()>>) -> Result<()> {
    let mut failures = steps.into_iter().filter_map(Result::err).filter(|error| !is_closed_pipe(error));
    let first = failures.next();
    failures.for_each(|other| _ = complain(&other));
    first.map_or(Ok(()), Err)
}

/// A remark on standard error. If that is closed, there is no one to tell.
pub fn note(text: &str) {
    let _ = writeln!(Stream(anstream::stderr()), "{text}");
}

/// Shows an error and gives its exit status.
pub fn complain(error: &Error) -> u8 {
    if is_closed_pipe(error) {
        return 0;
    }
    // `anstream` takes the colours out again where they are not wanted.
    note(&error.render(true));
    match error.kind() {
        ErrorKind::Refuted => 1,
        ErrorKind::OutOfTime | ErrorKind::OutOfMemory => 3,
        ErrorKind::Interrupted => INTERRUPTED,
        _ => 2,
    }
}
