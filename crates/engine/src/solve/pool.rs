//! Working tables that outlast a question.

use std::sync::{Mutex, PoisonError};

/// Lends a table to one user at a time. No lock is held meanwhile, since a user's rule may itself ask about games;
/// whoever finds none free gets a new one.
#[derive(Default)]
pub(super) struct Pool<T>(Mutex<Vec<T>>);

impl<T: Default> Pool<T> {
    pub fn with<A>(&self, work: impl FnOnce(&mut T) -> A) -> A {
        let free = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let mut table = free().pop().unwrap_or_default();
        let answer = work(&mut table);
        free().push(table);
        answer
    }
}
