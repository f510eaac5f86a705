//! A walk over moves, and how it ends.

use base::error::{Error, Result};

use super::Rules;

/// Why a walk over moves ended before the last one.
#[derive(Debug)]
pub enum Stop {
    /// The visitor has seen what it needs.
    Enough,
    /// The search is moving its path from the call stack to the heap; see `solve::descent`.
    TooDeep,
    Failed(Error),
}

impl From<Error> for Stop {
    fn from(error: Error) -> Self {
        Self::Failed(error)
    }
}

pub type Flow<T = ()> = Result<T, Stop>;

/// Whether a walk ended with [`Stop::Enough`]. Any other stop passes through.
#[inline]
pub fn stopped_early(walk: Flow) -> Flow<bool> {
    match walk {
        Ok(()) => Ok(false),
        Err(Stop::Enough) => Ok(true),
        Err(stop) => Err(stop),
    }
}

impl Stop {
    /// Closes a walk that no search encloses, and tells whether it ended early.
    pub fn settle(walk: Flow) -> Result<bool> {
        match walk {
            Err(Self::Failed(error)) => Err(error),
            other => Ok(other.is_err()),
        }
    }
}

/// Names a move if it is asked to. `None` leaves that to `Presentation::move_name`.
pub type Name<'a> = Option<&'a dyn Fn() -> String>;

/// Receives a move and the states that it leaves side by side: none, one, or the pieces of a broken heap.
pub trait Visit<R: Rules>: FnMut(Name, &[R::State]) -> Flow {}
impl<R: Rules, F: FnMut(Name, &[R::State]) -> Flow> Visit<R> for F {}
