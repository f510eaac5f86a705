//! The Grundy sequences of many codes, a row each. `docs/sequences.md` describes them.

mod pattern;
#[cfg(test)]
mod tests;

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::mpsc;
use std::time::{Duration, Instant};

use base::error::{Error, ErrorKind, Result};
use base::limits::Limits;
use base::threads::{messages, pool};
use codes::heap_rule::OctalCode;
use indexmap::IndexMap;

use super::sequence_run::check_heaps;
use super::{Answer, SequenceRun, Session};

/// A game looks at the clock each time its heaps have grown by one part in this many.
const SLICES: u64 = 32;
const LEAST_SLICE: u64 = 256;
/// Finished groups that may wait for a slow taker of rows.
const BACKLOG: usize = 256;

/// A family of codes. Those that are the same game up to a shift, the cousins, are computed once.
///
/// ```
/// use bouton::{Format, Limits, Sweep};
///
/// let (sweep, limits) = (Sweep::new(["0.?0", ".137"])?, Limits::default());
/// let sweep = sweep.with_time_per_game(std::time::Duration::from_secs(60), std::time::Instant::now);
/// assert!(sweep.groups().any(|group| group == ["0.137", "0.40"]));
/// let mut rows = vec![String::new(); sweep.codes().len()];
/// sweep.run(Some(1000), &limits, |index, row| {
///     rows[index] = row.render(Format::Json, &limits)?;
///     Ok(())
/// })?;
/// assert!(rows[4].starts_with(r#"{"code":"0.40","game":"octal(\"0.4\")","heaps":1000,"period":34,"#));
/// assert_eq!(sweep.without_shortcuts().groups().len(), 9);
/// # Ok::<(), bouton::Error>(())
/// ```
pub struct Sweep {
    codes: Vec<String>,
    /// Each begins with the member that is computed, which has the least shift.
    groups: Vec<Vec<Member>>,
    time_per_game: Option<(Duration, fn() -> Instant)>,
    shortcuts: bool,
}

#[derive(Clone, Copy)]
struct Member {
    /// Its place among the codes.
    index: usize,
    /// How far its values lag behind those of the standard form.
    shift: usize,
}

impl Sweep {
    /// Reads codes and patterns. `?` is any octal digit, or before the point 0 or 4. A repeated code counts once.
    pub fn new(patterns: impl IntoIterator<Item = impl AsRef<str>>) -> Result<Self> {
        let codes: Vec<_> = pattern::codes(patterns)?.into_iter().collect();
        let mut groups = IndexMap::<_, Vec<_>>::new();
        for (index, code) in codes.iter().enumerate() {
            // A hexadecimal or repeating code is a group of its own.
            let (key, shift) = match OctalCode::parse(code).map(|code| code.standard_form()) {
                Ok((standard, shift)) => (Ok(standard), shift),
                Err(_) => (Err(index), 0),
            };
            groups.entry(key).or_default().push(Member { index, shift });
        }
        groups.values_mut().for_each(|group| group.sort_by_key(|member| member.shift));
        Ok(Self { codes, groups: groups.into_values().collect(), time_per_game: None, shortcuts: true })
    }

    /// Gives up a game after about this long, by a clock such as [`Instant::now`]. Its row covers the heaps reached.
    #[must_use]
    pub fn with_time_per_game(self, time: Duration, clock: fn() -> Instant) -> Self {
        Self { time_per_game: Some((time, clock)), ..self }
    }

    /// Computes every code by itself, and as [`Session::without_shortcuts`] does.
    #[must_use]
    pub fn without_shortcuts(self) -> Self {
        let groups = (0..self.codes.len()).map(|index| vec![Member { index, shift: 0 }]).collect();
        Self { groups, shortcuts: false, ..self }
    }

    /// The codes in the order given, as their rows name them: with a digit before the point, and any trailing zeros.
    pub fn codes(&self) -> &[String] {
        &self.codes
    }

    /// The codes, with cousins together. To share a sweep among processes, make a sweep of some groups in each.
    pub fn groups(&self) -> impl ExactSizeIterator<Item = Vec<&str>> {
        self.groups.iter().map(|group| group.iter().map(|member| &*self.codes[member.index]).collect())
    }

    /// Covers `heaps` heaps of each game, or with `None` as many as prove its period, on the threads of `limits`.
    ///
    /// As each row is finished, the calling thread passes it to `take` with its index in [`Self::codes`]. A row has the
    /// field `code` and then those of [`SequenceRun::report`]. An error of `take` or of `limits` ends the sweep; the
    /// games under way then give no row.
    pub fn run(
        &self,
        heaps: Option<u64>,
        limits: &Limits,
        mut take: impl FnMut(usize, Answer) -> Result<()>,
    ) -> Result<()> {
        check_heaps(heaps)?;
        let workers = limits.threads().min(self.groups.len()).max(1);
        let job = Job {
            sweep: self,
            heaps,
            limits: limits.clone().with_threads(limits.threads() / workers).with_progress(|_| ()),
            next_group: AtomicUsize::new(0),
            abandoned: AtomicBool::new(false),
        };
        let (mut done, total) = (0, Some(self.codes.len() as u64));
        limits.report("codes", done, total);
        let mut deliver = |rows: Rows| {
            done += rows.len() as u64;
            rows.into_iter().try_for_each(|(index, row)| take(index, row))?;
            limits.report("codes", done, total);
            Ok(())
        };
        let Some(pool) = (workers > 1).then(|| pool(workers)).flatten() else {
            return self.groups.iter().try_for_each(|group| deliver(job.rows(group)?));
        };
        pool.in_place_scope(|scope| {
            // The receiver goes before the scope waits for the workers, since they may be waiting to send.
            let (job, (sender, finished)) = (&job, mpsc::sync_channel(BACKLOG));
            scope.spawn_broadcast(move |_, _| job.work(&sender));
            let mut outcome = Ok(());
            for rows in messages(finished, limits) {
                match rows {
                    Ok(rows) => deliver(rows).map_err(|error| job.abandon(error))?,
                    // The rows that other workers have finished are still taken.
                    Err(error) => outcome = outcome.and(Err(job.abandon(error))),
                }
            }
            outcome
        })
    }
}

type Rows = Vec<(usize, Answer)>;

/// One run of a sweep.
struct Job<'a> {
    sweep: &'a Sweep,
    heaps: Option<u64>,
    /// Those of one game.
    limits: Limits,
    next_group: AtomicUsize,
    /// Stops the other games after an error, and leaves the caller's limits as they are.
    abandoned: AtomicBool,
}

impl Job<'_> {
    /// Takes on groups until there are no more, one fails, or nobody wants their rows.
    fn work(&self, finished: &mpsc::SyncSender<Result<Rows>>) {
        while let Some(group) = self.sweep.groups.get(self.next_group.fetch_add(1, Ordering::Relaxed)) {
            let rows = self.rows(group);
            let failed = rows.is_err();
            if finished.send(rows).is_err() || failed {
                break;
            }
        }
    }

    fn abandon(&self, cause: Error) -> Error {
        self.abandoned.store(true, Ordering::Relaxed);
        cause
    }

    fn rows(&self, group: &[Member]) -> Result<Rows> {
        let (first, code) = (group[0], |member: Member| &*self.sweep.codes[member.index]);
        let mut session = self.session();
        let mut computed = session.sequence(code(first))?;
        let heaps = self.advance(&mut computed)?;
        let mut rows = vec![(first.index, computed.row(code(first))?)];
        for &member in &group[1..] {
            let mut session = self.session();
            let mut cousin = session.sequence(code(member))?;
            cousin.follow(&computed, member.shift - first.shift)?;
            cousin.advance(heaps)?;
            rows.push((member.index, cousin.row(code(member))?));
        }
        Ok(rows)
    }

    /// Advances as far as the budget allows, and gives the bound that the cousins are to share.
    fn advance(&self, run: &mut SequenceRun) -> Result<Option<u64>> {
        let timer = self.sweep.time_per_game.map(|(time, clock)| (time, clock, clock()));
        loop {
            self.limits.check()?;
            if self.abandoned.load(Ordering::Relaxed) {
                return Err(Error::new(ErrorKind::Interrupted, "interrupted"));
            }
            let slice_end = run.heaps() + LEAST_SLICE.max(run.heaps() / SLICES);
            run.advance(Some(slice_end.min(self.heaps.unwrap_or(u64::MAX))))?;
            if run.period().is_some() || Some(run.heaps()) == self.heaps {
                return run.advance(self.heaps).map(|()| self.heaps);
            }
            if timer.is_some_and(|(time, clock, began)| clock().duration_since(began) >= time) {
                return Ok(Some(run.heaps()));
            }
        }
    }

    fn session(&self) -> Session {
        let session = Session::new(self.limits.clone());
        if self.sweep.shortcuts { session } else { session.without_shortcuts() }
    }
}
