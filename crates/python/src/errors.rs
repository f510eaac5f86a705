//! The library's errors as exceptions, and exceptions on their way through the library.

use bouton::{Error, ErrorKind};
use pyo3::exceptions::{PyException, PyKeyboardInterrupt};
use pyo3::prelude::*;

use crate::budget::take_signalled;

/// An error of either side.
pub struct Failure(pub Error);

pub type Result<T> = std::result::Result<T, Failure>;

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self(error)
    }
}

impl From<PyErr> for Failure {
    fn from(exception: PyErr) -> Self {
        // Such as KeyboardInterrupt and SystemExit.
        let stops = Python::attach(|py| !exception.is_instance_of::<PyException>(py));
        Self(Error::from_host(exception).stopping(stops))
    }
}

impl Failure {
    pub fn into_exception(self, py: Python<'_>) -> PyErr {
        let Self(error) = self;
        if error.kind() == ErrorKind::OutOfMemory {
            py.detach(crate::memory::forget);
        }
        if let Some(raised) = take_signalled() {
            return raised;
        }
        if let Some(exception) = error.host_failure().and_then(|failure| failure.downcast_ref::<PyErr>()) {
            return exception.clone_ref(py);
        }
        let (class, usual_hint) = match error.kind() {
            ErrorKind::Interrupted => return PyKeyboardInterrupt::new_err(()),
            ErrorKind::Refuted => ("Refuted", None),
            ErrorKind::OutOfTime => ("OutOfTime", None),
            ErrorKind::OutOfMemory => ("OutOfMemory", Some("bouton.budget(memory_mib=…) sets that limit")),
            _ => ("InputError", None),
        };
        let message = match error.hint().or(usual_hint) {
            _ if error.has_place() && class != "OutOfMemory" => error.render(false).replacen("error: ", "", 1),
            Some(hint) => format!("{error}\nhelp: {hint}"),
            None => error.to_string(),
        };
        let exception = py.import("bouton._errors").and_then(|errors| errors.call_method1(class, (message,)));
        exception.map_or_else(|failure| failure, PyErr::from_value)
    }
}
