//! Working tables that outlast a question.

use std::sync::{Mutex, PoisonError};

/// Lends a table to one user at a time. No lock is held meanwhile, since a user's rule may itself ask about games;
/// whoever finds none free gets a new one.
#[derive(Default)]
pub(super) struct Pool<T>(Mutex<Vec<T>>);

impl<T: Default> Pool<T> {
    pub fn take(&self) -> T {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).pop().unwrap_or_default()
    }

    pub fn give_back(&self, table: T) {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).push(table);
    }

    pub fn with<A>(&self, work: impl FnOnce(&mut T) -> A) -> A {
        let mut table = self.take();
        let answer = work(&mut table);
        self.give_back(table);
        answer
    }
}
