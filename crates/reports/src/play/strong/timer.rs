//! The time for one answer, shared out among the ways to find it.

use std::time::Duration;

use base::error::{ErrorKind, Result};
use engine::rules::Lab;

pub struct Timer<'a> {
    pub lab: &'a Lab<'a>,
    began: Duration,
    time: Duration,
}

impl<'a> Timer<'a> {
    pub fn start(time: Duration, lab: &'a Lab<'a>) -> Self {
        Self { lab, began: lab.limits.now(), time }
    }

    /// How long it is until so many hundredths of the time have gone.
    pub fn left_until(&self, percent: u32) -> Duration {
        self.deadline(percent).saturating_sub(self.lab.limits.now())
    }

    /// What `work` gives, unless so many hundredths of the time have gone first, or it needs too much memory.
    pub fn until<T>(&self, percent: u32, work: impl FnOnce() -> Result<T>) -> Result<Option<T>> {
        let limits = self.lab.limits;
        match limits.until(self.deadline(percent), || limits.check().and_then(|()| work())) {
            // The user's own budgets still end the computation.
            Err(error) if matches!(error.kind(), ErrorKind::OutOfTime | ErrorKind::OutOfMemory) => {
                limits.check().map(|()| None)
            }
            found => found.map(Some),
        }
    }

    /// The same for a solver, which may also refuse a game that can still be played. A fault in the rules comes to
    /// light in the trial games.
    pub fn solve<T>(&self, percent: u32, work: impl FnOnce() -> Result<T>) -> Result<Option<T>> {
        match self.until(percent, work) {
            Err(error) if error.kind() == ErrorKind::Input => Ok(None),
            found => found,
        }
    }

    fn deadline(&self, percent: u32) -> Duration {
        self.began.saturating_add(self.time / 100 * percent)
    }
}
