//! The effort that a proof may take. It is counted in steps, so what is proved depends on no clock.

use std::cell::Cell;

use base::error::Error;
use base::limits::Limits;

#[derive(Debug)]
pub enum Halt {
    /// The steps ran out, or an automaton grew too large.
    Spent,
    Failed(Error),
}

impl From<Error> for Halt {
    fn from(error: Error) -> Self {
        Self::Failed(error)
    }
}

pub type Flow<T = ()> = Result<T, Halt>;

/// A step is some twenty nanoseconds.
pub struct Work<'a> {
    pub limits: &'a Limits,
    done: Cell<u64>,
    most: Cell<u64>,
}

impl<'a> Work<'a> {
    pub fn new(steps: u64, limits: &'a Limits) -> Self {
        Self { limits, done: Cell::new(0), most: Cell::new(steps) }
    }

    pub fn done(&self) -> u64 {
        self.done.get()
    }

    #[inline]
    pub fn spend(&self, steps: usize) -> Flow {
        self.done.set(self.done.get() + steps as u64);
        self.limits.spend(steps as u64)?;
        if self.done.get() > self.most.get() { Err(Halt::Spent) } else { Ok(()) }
    }

    /// The result of `attempt`, unless that takes more than so many of the steps.
    pub fn within<T>(&self, steps: u64, attempt: impl FnOnce() -> Flow<T>) -> Flow<Option<T>> {
        let most = self.most.replace(self.most.get().min(self.done.get().saturating_add(steps)));
        let result = attempt();
        self.most.set(most);
        match result {
            Err(Halt::Spent) => self.spend(0).map(|()| None),
            result => result.map(Some),
        }
    }
}
