//! Work on values that is given up when it proves costly. Forms do not show beforehand what their sum will take.

use std::cell::Cell;

use base::error::{Error, ErrorKind, Result};

use super::Arena;

thread_local! {
    static STEPS_LEFT: Cell<u64> = const { Cell::new(u64::MAX) };
}

impl Arena {
    /// `None` if `work` takes this thread more than so many new sums, forms and comparisons. Those that it has finished
    /// are remembered, so a later attempt gets further.
    pub fn attempt<T>(steps: u64, work: impl FnOnce() -> T) -> Option<T> {
        let outer = STEPS_LEFT.get();
        let steps = steps.min(outer);
        STEPS_LEFT.set(steps);
        let result = work();
        let left = STEPS_LEFT.get();
        STEPS_LEFT.set(outer - (steps - left));
        (left > 0).then_some(result)
    }

    #[inline]
    pub(super) fn step(&self) -> Result<()> {
        let left = STEPS_LEFT.get().checked_sub(1).ok_or_else(spent)?;
        STEPS_LEFT.set(left);
        self.limits.check()
    }
}

#[cold]
fn spent() -> Error {
    Error::new(ErrorKind::OutOfTime, "the attempt has taken its steps")
}
