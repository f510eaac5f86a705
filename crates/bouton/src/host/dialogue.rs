//! The session behind a prompt.

use std::sync::{Mutex, MutexGuard, PoisonError};

use base::error::{Result, Source};
use base::limits::Limits;
use language::names::Globals;

use super::SharedSession;
use crate::catalogue::CATALOGUE;
use crate::session::Answer;

/// A [`SharedSession`] that keeps the user's names.
///
/// One operation on huge numbers cannot be cut short. So a prompt runs each entry on a thread, with limits of its own,
/// and goes on without it if it does not stop when told to. Such an entry binds no more names.
pub struct Dialogue {
    session: SharedSession,
    shortcuts: bool,
    names: Mutex<Globals>,
}

impl Dialogue {
    /// One with no names bound. Without `shortcuts`, every answer comes from the moves alone.
    pub fn new(session: SharedSession, shortcuts: bool) -> Self {
        Self { session, shortcuts, names: Mutex::new(Globals::new(CATALOGUE)) }
    }

    /// As [`Session::run`](crate::Session::run).
    pub fn run(&self, program: &str, limits: &Limits, mut show: impl FnMut(Answer) -> Result<()>) -> Result<()> {
        let (source, mut names) = (Source { name: String::new(), text: program.into() }, self.names().clone());
        self.session.work(limits, |lab| {
            language::run_stepwise(source, &mut names, &lab.throughout(self.shortcuts), |value, names| {
                let mut kept = self.names();
                limits.check()?;
                kept.clone_from(names);
                drop(kept);
                value.map_or(Ok(()), |value| show(value.into()))
            })
        })
    }

    /// Every name that has a meaning, in order.
    pub fn completions(&self) -> Vec<String> {
        let names: std::collections::BTreeSet<_> = self.names().names().map(String::from).collect();
        names.into_iter().collect()
    }

    fn names(&self) -> MutexGuard<'_, Globals> {
        self.names.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
