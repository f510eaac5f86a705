//! Deadlines, for work that has something else to try when its time is up.
//!
//! The page has no second thread to be a timer, so the work itself looks at the clock. The deadline belongs to the
//! thread and not to the limits: the values of a session keep a clone of those, and other threads may share them.

use std::cell::Cell;
use std::sync::atomic::Ordering;
use std::sync::{LazyLock, PoisonError};
use std::time::{Duration, Instant};

use super::{Limits, NUDGED, RUNNING, TIMED};

/// A check can be a few nanoseconds of work, or a millisecond.
const CHECKS_PER_LOOK: u8 = 16;

thread_local! {
    static DEADLINE: Cell<Option<Duration>> = const { Cell::new(None) };
    static CHECKS_LEFT: Cell<u8> = const { Cell::new(0) };
}

impl Limits {
    /// Has `clock` tell the time since any fixed moment, for a host where [`Instant`] does not work.
    #[must_use]
    pub fn with_clock(self, clock: fn() -> Duration) -> Self {
        Self { clock, ..self }
    }

    #[doc(hidden)]
    pub fn now(&self) -> Duration {
        (self.clock)()
    }

    /// Runs `work`, in which these limits and their clones are out of time once [`Limits::now`] reaches `deadline`.
    /// Afterwards they run on.
    #[doc(hidden)]
    pub fn until<T>(&self, deadline: Duration, work: impl FnOnce() -> T) -> T {
        struct Restore<'a>(&'a Limits, Option<Duration>);
        impl Drop for Restore<'_> {
            fn drop(&mut self) {
                DEADLINE.set(self.1);
                self.0.count_deadline(-1);
            }
        }
        let outer = DEADLINE.get();
        DEADLINE.set(Some(outer.map_or(deadline, |outer| outer.min(deadline))));
        CHECKS_LEFT.set(0);
        self.count_deadline(1);
        let _restore = Restore(self, outer);
        work()
    }

    fn count_deadline(&self, change: isize) {
        let mut deadlines = self.stop.deadlines.lock().unwrap_or_else(PoisonError::into_inner);
        *deadlines = deadlines.saturating_add_signed(change);
        let next = if *deadlines == 0 { RUNNING } else { TIMED };
        let unless_stopped = |state| matches!(state, RUNNING | NUDGED | TIMED).then_some(next);
        let _ = self.stop.state.fetch_update(Ordering::Relaxed, Ordering::Relaxed, unless_stopped);
    }
}

pub(super) fn system_clock() -> Duration {
    static START: LazyLock<Instant> = LazyLock::new(Instant::now);
    START.elapsed()
}

/// Once it is true, it stays so.
pub(super) fn has_passed(clock: fn() -> Duration) -> bool {
    if let Some(left) = CHECKS_LEFT.get().checked_sub(1) {
        CHECKS_LEFT.set(left);
        return false;
    }
    let has_passed = DEADLINE.get().is_some_and(|deadline| clock() >= deadline);
    CHECKS_LEFT.set(if has_passed { 0 } else { CHECKS_PER_LOOK - 1 });
    has_passed
}

/// `work`, for a new thread to do by the deadline of this one.
pub(super) fn inherited<T>(work: impl FnOnce() -> T) -> impl FnOnce() -> T {
    let deadline = DEADLINE.get();
    move || {
        DEADLINE.set(deadline);
        work()
    }
}

#[cfg(test)]
mod tests {
    use std::thread;

    use super::*;
    use crate::error::ErrorKind;

    const NOW: Duration = Duration::from_secs(5);

    #[test]
    fn a_deadline_stops_its_own_work_and_no_other() {
        let limits = Limits::default().with_clock(|| NOW);
        let is_stopped = || (0..=CHECKS_PER_LOOK).any(|_| limits.clone().check().is_err());
        assert!(!limits.until(2 * NOW, is_stopped));
        limits.until(NOW, || {
            assert!(is_stopped() && limits.until(2 * NOW, is_stopped) && is_stopped());
            thread::scope(|scope| {
                assert!(scope.spawn(Limits::inherited(is_stopped)).join().unwrap());
                assert!(!scope.spawn(is_stopped).join().unwrap());
            });
        });
        assert!(!is_stopped());
    }

    #[test]
    fn a_stop_from_outside_outlasts_the_deadline() {
        for (stop, kind) in
            [(Limits::interrupt as fn(&_), ErrorKind::Interrupted), (Limits::time_out, ErrorKind::OutOfTime)]
        {
            let limits = Limits::default().with_clock(|| NOW);
            limits.until(NOW, || stop(&limits));
            assert_eq!(limits.check().unwrap_err().kind(), kind);
        }
    }
}
