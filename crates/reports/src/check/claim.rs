//! A claim, tested on every element of a domain.

use std::iter;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, PoisonError, mpsc};

use base::error::{Error, Result};
use base::threads::{messages, pool};
use base::words::grouped;
use data::{Datum, List, Record};
use engine::rules::Lab;

/// A smaller domain is not worth starting a thread for.
const LEAST_FOR_THREADS: u64 = 32;
const LARGEST_BATCH: u64 = 512;

/// The result of a check. It is the same on any number of threads.
#[derive(Default)]
pub struct Tally {
    pub tested: u64,
    pub failed: u64,
    /// The first counterexample, with its place in the domain.
    pub first: Option<(u64, Datum)>,
}

impl Tally {
    pub fn count(&mut self, index: u64, element: Datum, holds: bool) {
        self.tested += 1;
        if !holds {
            self.failed += 1;
            self.first.get_or_insert((index, element));
        }
    }

    pub fn record(self) -> Result<Datum> {
        let first = self.first.map(|(_, element)| element);
        Record::of([("tested", self.tested.into()), ("failed", self.failed.into()), ("first", first.into())])
    }

    /// The error that ended a check of so many `cases`, with this tally as what was finished.
    pub fn cut_short(self, error: Error, cases: u64) -> Error {
        error.after(|| {
            let failures = match &self.first {
                Some((_, element)) => format!("{} failed, among them {}", grouped(self.failed), element.shortened(200)),
                None => "none failed".into(),
            };
            let summary = format!("`check` finished {} of {} cases", grouped(self.tested), grouped(cases));
            if self.tested == 0 { (summary, None) } else { (format!("{summary}, and {failures}"), self.record().ok()) }
        })
    }

    fn merge(self, other: Self) -> Self {
        let first = self.first.into_iter().chain(other.first).min_by_key(|(index, _)| *index);
        Self { tested: self.tested + other.tested, failed: self.failed + other.failed, first }
    }
}

/// Tests `claim` on each element. If it fails to give an answer, the error is that of the first such element.
pub fn check(domain: List, lab: &Lab, claim: impl Fn(&Datum, &Lab) -> Result<bool> + Sync) -> Result<Tally> {
    let (tally, ending) = check_until_error(domain, lab, claim);
    ending.map(|()| tally)
}

/// The same, with the tally of what was tested even if there is an error.
pub fn check_until_error(
    domain: List,
    lab: &Lab,
    claim: impl Fn(&Datum, &Lab) -> Result<bool> + Sync,
) -> (Tally, Result<()>) {
    let len = domain.len();
    let threads = if lab.is_nested || len < LEAST_FOR_THREADS { 1 } else { lab.limits.threads() };
    let batch_len = (len / (threads as u64 * 64)).clamp(1, LARGEST_BATCH) as usize;
    let elements = Mutex::new((0u64..).zip(domain.iter()));
    // Elements after one that met an error need no test. Those before it do, as one of them may meet one too.
    let first_error = AtomicU64::new(u64::MAX);
    let inner = lab.nested();

    let work = || -> (Tally, Option<(u64, Error)>) {
        let (mut tally, mut batch) = (Tally::default(), Vec::with_capacity(batch_len));
        loop {
            batch.extend(elements.lock().unwrap_or_else(PoisonError::into_inner).by_ref().take(batch_len));
            match batch.first() {
                Some((index, _)) if !lab.is_nested => lab.limits.report("cases", *index, Some(len)),
                Some(_) => {}
                None => return (tally, None),
            }
            for (index, element) in batch.drain(..) {
                if index > first_error.load(Ordering::Relaxed) {
                    return (tally, None);
                }
                match lab.limits.check().and_then(|()| claim(&element, &inner)) {
                    Ok(holds) => tally.count(index, element, holds),
                    Err(error) => {
                        first_error.fetch_min(index, Ordering::Relaxed);
                        return (tally, Some((index, error)));
                    }
                }
            }
        }
    };
    let (tallies, errors): (Vec<_>, Vec<_>) = match pool(threads - 1) {
        None => iter::once(work()).unzip(),
        Some(helpers) => helpers.in_place_scope(|scope| {
            let (sender, results) = mpsc::channel();
            scope.spawn_broadcast(move |_, _| drop(sender.send(work())));
            iter::once(work()).chain(messages(results, lab.limits)).unzip()
        }),
    };
    let first_error = errors.into_iter().flatten().min_by_key(|(index, _)| *index);
    (tallies.into_iter().fold(Tally::default(), Tally::merge), first_error.map_or(Ok(()), |(_, error)| Err(error)))
}
