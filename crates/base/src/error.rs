//! The one error type of the library.

use std::any::Any;
use std::fmt;
use std::ops::Range;
use std::sync::Arc;

/// The result of anything that can meet bad input or run out of budget.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a computation gave no answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The input makes no sense, or is past a stated limit.
    Input,
    /// An `assert` or a certificate does not hold.
    Refuted,
    /// The time budget ran out.
    OutOfTime,
    /// The memory budget ran out.
    OutOfMemory,
    /// The user asked to stop.
    Interrupted,
    /// A function of the host failed; see [`Error::from_host`].
    #[doc(hidden)]
    Host,
}

/// A named program text, kept alive by the functions that were defined in it.
#[derive(Debug)]
pub struct Source {
    pub name: String,
    pub text: String,
}

impl Source {
    /// The name of a program that is part of the library. No error points into it.
    pub const BUILT_IN: &str = "<built in>";
}

/// A stretch of a program, in bytes.
#[derive(Clone, Debug)]
pub struct Place {
    pub source: Arc<Source>,
    pub span: Range<usize>,
}

/// An error with its cause and, when it arose in a program, its place.
// Boxed so that a `Result` stays small in the solvers' inner loops.
#[derive(Clone, Debug, thiserror::Error)]
pub struct Error(Box<Details>);

#[derive(Clone, Debug)]
struct Details {
    kind: ErrorKind,
    message: String,
    context: Option<String>,
    hint: Option<String>,
    place: Option<Place>,
    /// Whether the host failed because it was told to stop.
    host_stops: bool,
    from_host: Option<Arc<dyn std::error::Error + Send + Sync>>,
    finished: Option<Finished>,
}

/// The part of a long job that was done when a budget or the user ended it.
#[derive(Clone, Debug)]
struct Finished {
    summary: String,
    /// A value of the language, which lies below this module.
    value: Option<Arc<dyn Any + Send + Sync>>,
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.message)?;
        self.0.context.iter().try_for_each(|context| write!(f, ", {context}"))?;
        self.0.finished.iter().try_for_each(|finished| write!(f, "; {}", finished.summary))
    }
}

impl Error {
    /// An error of the given kind.
    #[cold]
    pub fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        Self(Box::new(Details {
            kind,
            message: message.into(),
            context: None,
            hint: None,
            place: None,
            host_stops: false,
            from_host: None,
            finished: None,
        }))
    }

    /// An error in what the user supplied.
    #[cold]
    pub fn input(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Input, message)
    }

    /// The failure of a function of the host, which ends the computation that called it.
    #[cold]
    #[doc(hidden)]
    pub fn from_host(failure: impl std::error::Error + Send + Sync + 'static) -> Self {
        let mut error = Self::new(ErrorKind::Host, "a function of the host failed");
        error.0.from_host = Some(Arc::new(failure));
        error
    }

    /// Says whether the host's failure is a request to stop, which not even a trial of its function may pass over.
    #[must_use]
    #[doc(hidden)]
    pub fn stopping(mut self, stops: bool) -> Self {
        self.0.host_stops = stops;
        self
    }

    /// Whether a program or its input is at fault, and not a budget or a request to stop.
    #[doc(hidden)]
    pub fn is_refusal(&self) -> bool {
        matches!(self.kind(), ErrorKind::Input | ErrorKind::Refuted | ErrorKind::Host) && !self.0.host_stops
    }

    /// What was given to [`Error::from_host`].
    #[doc(hidden)]
    pub fn host_failure(&self) -> Option<&(dyn std::error::Error + Send + Sync + 'static)> {
        self.0.from_host.as_deref()
    }

    /// Whether it arose at a place in a program, which [`Error::render`] shows.
    #[doc(hidden)]
    pub fn has_place(&self) -> bool {
        self.0.place.is_some()
    }

    /// Adds advice on what to do about it.
    #[must_use]
    pub fn with_hint(mut self, hint: impl Into<String>) -> Self {
        self.0.hint = Some(hint.into());
        self
    }

    /// Why there is no answer.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// Advice on what to do about it, if there is any.
    pub fn hint(&self) -> Option<&str> {
        self.0.hint.as_deref()
    }

    /// Places the error, unless something nearer to its cause already has.
    #[cold]
    #[doc(hidden)]
    pub fn at(mut self, place: &Place) -> Self {
        if place.source.name != Source::BUILT_IN {
            self.0.place.get_or_insert_with(|| place.clone());
        }
        self
    }

    /// Adds what was being worked on, unless something nearer to the cause already has.
    #[doc(hidden)]
    pub fn during(mut self, context: String) -> Self {
        self.0.context.get_or_insert(context);
        self
    }

    /// If this is the end of a budget or an interruption, adds what a job had finished: in words for the message, and
    /// as a value if there is any. A job takes the place of those inside it.
    #[cold]
    #[doc(hidden)]
    pub fn after<T: Any + Send + Sync>(mut self, finished: impl FnOnce() -> (String, Option<T>)) -> Self {
        if matches!(self.kind(), ErrorKind::OutOfTime | ErrorKind::OutOfMemory | ErrorKind::Interrupted) {
            let (summary, value) = finished();
            self.0.finished = Some(Finished { summary, value: value.map(|value| Arc::new(value) as _) });
        }
        self
    }

    /// The system has refused another thread.
    #[doc(hidden)]
    pub fn no_thread(cause: std::io::Error) -> Self {
        Self::new(ErrorKind::OutOfMemory, format!("cannot start a thread: {cause}"))
    }

    /// Puts the line before a mistake in a file.
    #[doc(hidden)]
    #[must_use]
    pub fn on_line(self, line: usize) -> Self {
        self.prefixed(&format!("line {line}: "))
    }

    /// Puts the file's name before a mistake that has its line.
    #[doc(hidden)]
    #[must_use]
    pub fn in_file(self, name: &str) -> Self {
        self.prefixed(&format!("{name}, "))
    }

    fn prefixed(mut self, prefix: &str) -> Self {
        if self.0.kind == ErrorKind::Input {
            self.0.message.insert_str(0, prefix);
        }
        self
    }

    #[doc(hidden)]
    pub fn finished_value<T: Any>(&self) -> Option<&T> {
        self.0.finished.as_ref()?.value.as_ref()?.downcast_ref()
    }

    #[doc(hidden)]
    pub fn place(&self) -> Option<&Place> {
        self.0.place.as_ref()
    }
}
