//! Games whose states are a few whole numbers.
//!
//! A state is packed into one key, and the keys index an array where they fill a box. A rule that has run for a while
//! is compiled for that box, together with its looks into the array. The box grows as play leaves it. Where no key
//! holds the states, the general solvers take over.

mod kernel;
mod layout;
mod search;
mod table;

use std::cell::Cell;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, MutexGuard, TryLockError};
use std::time::Duration;

use base::error::{ErrorKind, Result};
use values::Player;

use crate::rules::flat::{Flat, FlatRules};
use crate::rules::{Flow, Lab, Ruleset, Stop};
use search::{Need, Question, Search};
use table::{Entry, Table};

/// A ruleset numbers its shapes below this.
pub const MOST_SHAPES: usize = 256;
const MOST_KINDS: usize = 2 * MOST_SHAPES;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Play {
    Normal,
    Misere,
    Partizan { is_misere: bool },
}

impl Play {
    fn is_misere(self) -> bool {
        matches!(self, Self::Misere | Self::Partizan { is_misere: true })
    }

    fn kind(self, shape: u32, mover: Player) -> u32 {
        if let Self::Partizan { .. } = self { 2 * shape + u32::from(mover == Player::Right) } else { shape }
    }

    fn shape_and_player(self, kind: u32) -> (u32, Player) {
        match self {
            Self::Partizan { .. } => (kind / 2, if kind % 2 == 1 { Player::Right } else { Player::Left }),
            _ => (kind, Player::EITHER),
        }
    }
}

/// One for each way to play. A table is `None` once its game has been left to the general solvers.
struct Tables([(Mutex<Option<Table>>, AtomicU64); 4]);

impl Default for Tables {
    fn default() -> Self {
        Self(std::array::from_fn(|_| (Mutex::new(Some(Table::default())), AtomicU64::new(0))))
    }
}

thread_local! {
    /// Whether this thread holds a table. A rule may itself ask about a game, even its own.
    static IS_SEARCHING: Cell<bool> = const { Cell::new(false) };
}

/// The Grundy number of an impartial state, if it is flat.
#[inline]
pub fn grundy<R: Ruleset>(rules: &R, state: &R::State, lab: &Lab) -> Flow<Option<u32>> {
    let Some((flat_rules, state)) = rules.flat(state) else { return Ok(None) };
    let asked = (Play::Normal, Player::EITHER, Question::Grundy);
    Ok(answer(flat_rules, lab.table(rules)?, &state, asked, lab)?.and_then(Entry::grundy))
}

/// Whether the mover loses a state that is played alone, if it is flat. In a partizan game, `mover` tells who that is.
#[inline]
pub fn loses<R: Ruleset>(
    rules: &R,
    state: &R::State,
    mover: Option<Player>,
    is_misere: bool,
    lab: &Lab,
) -> Flow<Option<bool>> {
    let Some((flat_rules, state)) = rules.flat(state) else { return Ok(None) };
    let impartial = if is_misere { Play::Misere } else { Play::Normal };
    let asked = mover.map_or((impartial, Player::EITHER), |mover| (Play::Partizan { is_misere }, mover));
    let entry = answer(flat_rules, lab.table(rules)?, &state, (asked.0, asked.1, Question::Outcome), lab)?;
    Ok(entry.map(Entry::is_lost))
}

fn answer(
    rules: &dyn FlatRules,
    tables: &Tables,
    state: &Flat,
    (play, mover, question): (Play, Player, Question),
    lab: &Lab,
) -> Flow<Option<Entry>> {
    struct Restore(bool);
    impl Drop for Restore {
        fn drop(&mut self) {
            IS_SEARCHING.set(self.0);
        }
    }
    // Its keys change as the box grows, so a journal could not keep them.
    if lab.journal().is_some() {
        return Ok(None);
    }
    let is_partizan = matches!(play, Play::Partizan { .. });
    let (table, heartbeat) = &tables.0[2 * usize::from(is_partizan) + usize::from(play.is_misere())];
    let Some(mut held) = hold(table, heartbeat, lab)? else { return Ok(None) };
    let (_restore, inner) = (Restore(IS_SEARCHING.replace(true)), &lab.nested());
    while let Some(table) = held.as_mut() {
        let search = Search::new(rules, play, table, inner, !lab.is_nested, heartbeat);
        let need = match search.answer(play.kind(state.shape, mover), &state.numbers, question) {
            Err(Stop::Spent) => search.need.into_inner(),
            answer => return answer.map(Some),
        };
        let goes_on = match need {
            // Counted steps may depend on no earlier question, as the numbers of shapes and letters do.
            Need::Layout(kind, _)
                if lab.limits.is_counted()
                    && (!rules.is_of_numbers(state) || play.shape_and_player(kind).0 != state.shape) =>
            {
                Ok(false)
            }
            Need::Layout(kind, numbers) => table.lay_out(kind, &numbers, lab.limits),
            Need::AnotherSolver => Ok(false),
        };
        match goes_on {
            Ok(true) => {}
            Err(error) if error.kind() != ErrorKind::OutOfMemory => return Err(error.into()),
            _ => *held = None,
        }
    }
    Ok(None)
}

/// Waits for the table while another thread gets on with it. That thread may be waiting for this one, so not for ever.
fn hold<'a, T>(table: &'a Mutex<T>, heartbeat: &AtomicU64, lab: &Lab) -> Result<Option<MutexGuard<'a, T>>> {
    const SPINS: u32 = 2_000;
    const NAPS: u32 = 2_000;
    let (mut last_beat, mut idle) = (0, 0);
    for tries in 0u64.. {
        match table.try_lock() {
            Ok(held) => return Ok(Some(held)),
            Err(TryLockError::WouldBlock) if !IS_SEARCHING.get() && idle < NAPS => lab.limits.check()?,
            Err(_) => break,
        }
        if tries < SPINS.into() {
            std::thread::yield_now();
        } else {
            std::thread::sleep(Duration::from_micros(500));
            let beat = heartbeat.load(Relaxed);
            (last_beat, idle) = (beat, if beat == last_beat { idle + 1 } else { 0 });
        }
    }
    Ok(None)
}
