//! A budget counted in steps, so that whether an attempt succeeds depends on no clock.

use std::cell::Cell;

use base::error::{ErrorKind, Result};
use base::limits::Limits;

use crate::rules::{Flow, Stop};

pub(super) struct Effort<'a> {
    pub limits: &'a Limits,
    steps_left: Cell<u64>,
}

impl<'a> Effort<'a> {
    pub fn of(steps: u64, limits: &'a Limits) -> Self {
        Self { limits, steps_left: Cell::new(steps) }
    }

    /// Runs `work` within the session's limits alone.
    pub fn unbounded<T>(limits: &'a Limits, work: impl FnOnce(&Self) -> Flow<T>) -> Result<T> {
        Ok(work(&Self::of(u64::MAX, limits))?)
    }

    /// Runs `work`, and gives up if it runs out of steps or meets something wrong with the game. The search that
    /// follows reports that, if it gets there.
    pub fn attempt<T>(&self, work: impl FnOnce(&Self) -> Flow<T>) -> Result<Option<T>> {
        match work(self) {
            Ok(done) => Ok(Some(done)),
            Err(Stop::Failed(error)) if error.kind() != ErrorKind::Input => Err(error),
            Err(_) => Ok(None),
        }
    }

    pub fn steps_left(&self) -> u64 {
        self.steps_left.get()
    }

    /// Stops with [`Stop::Spent`] when the steps are used up. A step is about one look-up in a table.
    #[inline]
    pub fn spend(&self, steps: usize) -> Flow {
        self.limits.check()?;
        self.steps_left.set(self.steps_left.get().checked_sub(steps as u64).ok_or(Stop::Spent)?);
        Ok(())
    }

    /// Asks for room if a hash table of `T` is about to double.
    #[inline]
    pub fn before_insert<T>(&self, len: usize, capacity: usize) -> Flow {
        if len == capacity {
            self.limits.ensure_room::<(T, u64)>(2 * len)?;
        }
        Ok(())
    }
}

/// Runs one level of a recursion whose depth the input decides.
#[inline]
pub(super) fn deeper<T>(level: impl FnOnce() -> T) -> T {
    stacker::maybe_grow(64 << 10, 1 << 20, level)
}
