//! Memoised recursion of any depth on a call stack of fixed size.
//!
//! A solver recurses as its definition does. When it is `STACK_DEPTH` calls deep it unwinds, leaving its path on
//! the heap; the positions on that path are then solved from the far end back, each finding the work below it in
//! the solver's table. A cycle shows as a path that repeats, so games that end pay nothing for its detection.

use std::cell::{Cell, RefCell};

use base::error::Error;
use base::limits::{Limits, STEPS_PER_POSITION};

use crate::rules::{Flow, Stop};

const STACK_DEPTH: u32 = 96;
/// The longest line of play that a search follows.
pub(super) const MAX_DEPTH: usize = 20_000_000;

pub(super) fn too_deep(game: &str) -> Error {
    Error::input(format!("a play of {game} lasts more than {MAX_DEPTH} moves"))
        .with_hint("a search goes no deeper; does the game end?")
}

/// Where a path has been at its next position before. Brent's test: an endless path meets the position at its last
/// power of two again, so only that one is compared.
#[inline]
pub(super) fn cycle_start<T>(path: &[T], is_next: impl Fn(&T) -> bool) -> Option<usize> {
    is_next(&path[(1 << path.len().checked_ilog2()?) - 1]).then(|| path.iter().rposition(is_next))?
}

pub struct Descent<'a, K> {
    limits: &'a Limits,
    depth: Cell<u32>,
    /// The path that was being unwound, deepest first.
    unwound: RefCell<Vec<K>>,
}

impl<'a, K: Clone + Eq> Descent<'a, K> {
    pub fn new(limits: &'a Limits) -> Self {
        Self { limits, depth: Cell::new(0), unwound: RefCell::default() }
    }

    /// Runs `compute`, which works out the value of `key` from those of its options and stores it.
    #[inline]
    pub fn step<V>(&self, key: &K, compute: impl FnOnce() -> Flow<V>) -> Flow<V> {
        self.limits.spend(STEPS_PER_POSITION)?;
        let depth = self.depth.get();
        let result = if depth == STACK_DEPTH {
            Err(Stop::TooDeep)
        } else {
            self.depth.set(depth + 1);
            let result = compute();
            self.depth.set(depth);
            result
        };
        if let Err(Stop::TooDeep) = result {
            self.unwound.borrow_mut().push(key.clone());
        }
        result
    }

    /// The value of `root`. `solve` looks a key up, or else computes it in a `step`; `describe` names one in an error.
    pub fn run<V>(&self, root: &K, solve: impl Fn(&K) -> Flow<V>, describe: impl Fn(&K) -> String) -> Flow<V> {
        let mut value = None;
        self.drive(root, &mut |key| solve(key).map(|solved| value = Some(solved)), &describe)?;
        Ok(value.expect("the root is solved last"))
    }

    // Compiled once for each type of key, whatever the solver.
    #[inline(never)]
    fn drive(&self, root: &K, solve: &mut dyn FnMut(&K) -> Flow, describe: &dyn Fn(&K) -> String) -> Flow {
        let mut path: Vec<K> = Vec::new();
        loop {
            match solve(path.last().unwrap_or(root)) {
                Ok(()) if path.is_empty() => return Ok(()),
                Ok(()) => drop(path.pop()),
                // The shallowest key unwound is the one that was asked for, and is on the path already.
                Err(Stop::TooDeep) => {
                    for key in self.unwound.borrow_mut().drain(..).rev().skip(1) {
                        if let Some(start) = cycle_start(&path, |earlier| *earlier == key) {
                            return Err(Stop::cycle(&mut path[start..].iter().map(describe)));
                        }
                        self.limits.push(&mut path, key)?;
                    }
                    if path.len() > MAX_DEPTH {
                        return Err(too_deep(&describe(root)).into());
                    }
                }
                Err(stop) => return Err(stop),
            }
        }
    }
}
