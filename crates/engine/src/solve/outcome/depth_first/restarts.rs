//! Starting afresh within a run, and leaving a trail for the next run.
//!
//! Where the order of moves is learnt, the first choices are made when least is known. So the search starts afresh now
//! and then, with all that the table has.

use std::sync::atomic::Ordering::Relaxed;

use super::{DepthFirst, Frame, LOOKED_BACK, slice};

/// Each later restart comes after three times as many positions.
const FIRST_RESTART: u64 = 256;
/// The trail gets the nodes that have taken so many positions.
const ON_TRAIL: u32 = 1 << 10;

impl DepthFirst<'_> {
    pub(super) fn mark_trail(&mut self) {
        let Some(trail) = self.trail.as_mut().filter(|_| !self.is_helper) else { return };
        let is_long = |frame: &&Frame| (self.positions as u32).wrapping_sub(frame.entered) >= ON_TRAIL;
        let long = self.path.iter().take(LOOKED_BACK).take_while(is_long).count();
        if long > self.marked {
            // The root has the time for the whole question.
            for frame in self.path[..1].iter().chain(&self.path[self.marked.max(1)..long]) {
                trail.mark(slice(&self.words, &frame.key), self.earlier + self.positions);
            }
            self.marked = long;
        }
    }

    pub(super) fn is_time_to_restart(&mut self) -> bool {
        if let Some(busy) = self.busy.filter(|_| self.is_helper) {
            let starts = busy.starts.load(Relaxed);
            return std::mem::replace(&mut self.starts, starts) != starts;
        }
        let is_time = self.earlier + self.positions >= self.next_restart;
        if is_time {
            self.next_restart = restart_after(self.earlier + self.positions);
            self.busy.inspect(|busy| _ = busy.starts.fetch_add(1, Relaxed));
        }
        is_time
    }
}

pub(super) fn restart_after(positions: u64) -> u64 {
    FIRST_RESTART * 3u64.pow((positions / FIRST_RESTART).checked_ilog(3).map_or(0, |power| power + 1))
}
