//! A walk over moves, and how it ends.

use base::error::{Error, Result};
use base::shorten::shortened;
use base::words::join;

use super::Rules;

/// Why a walk over moves, or a solver, ended early. All but the last are results, which a caller has asked to be told.
#[derive(Debug)]
pub enum Stop {
    /// The visitor has seen what it needs.
    Enough,
    /// The search is moving its path from the call stack to the heap; see `solve::descent`.
    TooDeep,
    /// The attempt has taken the work that it was allowed.
    Spent,
    /// A solver for games that end has met a cycle. With it goes what to say if nothing else can answer.
    Cycle(Error),
    Failed(Error),
}

impl From<Error> for Stop {
    fn from(error: Error) -> Self {
        Self::Failed(error)
    }
}

/// For a question that has no other solver to turn to.
impl From<Stop> for Error {
    fn from(stop: Stop) -> Self {
        match stop {
            Stop::Cycle(error) | Stop::Failed(error) => error,
            _ => unreachable!("whoever asks for {stop:?} is there to take it"),
        }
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
    /// Each position of `cycle` leads to the next, and the last to the first.
    #[cold]
    pub fn cycle(cycle: &mut dyn ExactSizeIterator<Item = String>) -> Self {
        const MOST_SHOWN: usize = 1000;
        let length = cycle.len();
        let mut names: Vec<String> = cycle.take(MOST_SHOWN).collect();
        let first = names.first().cloned();
        // The call of a user's ruleset is long, and is written only once.
        let rules = first.as_ref().and_then(|first| Some(first[..=first.rfind(")(")?].to_string())).unwrap_or_default();
        names.extend((length > MOST_SHOWN).then(|| format!("… ({length} moves in all)")).into_iter().chain(first));
        for name in names.iter_mut().skip(1).filter(|name| name.starts_with(&rules)) {
            name.drain(..rules.len());
        }
        let names = join(names.iter().map(|name| shortened(name, 300)), " → ");
        Self::Cycle(Error::input(format!("play can go on for ever: {names}")))
    }
}

/// Names a move if it is asked to. `None` leaves that to `Presentation::move_name`.
pub type Name<'a> = Option<&'a dyn Fn() -> String>;

/// Receives a move and the states that it leaves side by side: none, one, or the pieces of a broken heap.
pub trait Visit<R: Rules>: FnMut(Name, &[R::State]) -> Flow {}
impl<R: Rules, F: FnMut(Name, &[R::State]) -> Flow> Visit<R> for F {}

/// Receives a move in a sum, after the index of the state that it changes.
pub type VisitInSum<'a, R> = dyn FnMut(usize, Name, &[<R as Rules>::State]) -> Flow + 'a;
