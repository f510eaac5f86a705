//! The results of a function that calls itself.

use std::sync::{Mutex, MutexGuard, PoisonError};

use base::error::Result;
use dashu_base::BitTest;
use data::Datum;
use engine::rules::Lab;
use foldhash::HashMap;
use smallvec::SmallVec;

/// The budget is first asked at this many bytes, and then at each doubling.
const FIRST_ROOM: usize = 1 << 20;
/// Past this many bytes, results that nobody asks for again are dropped.
const MOST_IDLE: usize = 1 << 25;
/// Larger arguments would take longer to look up than most calls take.
const LARGEST_ARGUMENTS: usize = 1 << 14;

/// With the arguments goes whether shortcuts are on.
type Call = (SmallVec<[Datum; 2]>, bool);

#[derive(Default)]
pub(super) struct Remembered(Mutex<Results>);

#[derive(Default)]
struct Results {
    /// They last as long as the tables of the solvers, so that work which is counted with empty tables finds none.
    tables: u64,
    known: HashMap<Call, Datum>,
    bytes: usize,
    room: usize,
    /// Whether any was asked for since `room` last grew.
    is_of_use: bool,
}

impl Remembered {
    /// Its frame is on the stack once for each call under way, so the work is done in others.
    #[inline(always)]
    pub fn call(&self, arguments: &[Datum], lab: &Lab, compute: impl FnOnce() -> Result<Datum>) -> Result<Datum> {
        let Some(size) = plain_size(arguments) else { return compute() };
        match self.get(arguments, lab) {
            Some(result) => Ok(result),
            None => compute().inspect(|result| self.set(arguments, size, result, lab)),
        }
    }

    #[inline(never)]
    fn get(&self, arguments: &[Datum], lab: &Lab) -> Option<Datum> {
        let mut results = self.results(lab);
        let result = results.known.get(&(arguments.into(), lab.inside_call().shortcuts)).cloned();
        results.is_of_use |= result.is_some();
        result
    }

    #[inline(never)]
    fn set(&self, arguments: &[Datum], size: usize, result: &Datum, lab: &Lab) {
        let mut results = self.results(lab);
        results.bytes += 2 * size_of::<(Call, Datum)>() + size + bytes_of(result);
        if results.bytes > results.room.max(FIRST_ROOM) {
            results.room = 2 * results.bytes;
            // It starts again before it takes much of the budget, since everything else needs that more.
            let is_idle = !std::mem::take(&mut results.is_of_use) && results.bytes > MOST_IDLE;
            if is_idle || lab.limits.ensure_room::<u8>(8 * results.bytes).is_err() {
                *results = Results { tables: results.tables, ..Results::default() };
            }
        }
        results.known.insert((arguments.into(), lab.inside_call().shortcuts), result.clone());
    }

    fn results(&self, lab: &Lab) -> MutexGuard<'_, Results> {
        let mut results = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if results.tables != lab.tables_id() {
            *results = Results { tables: lab.tables_id(), ..Results::default() };
        }
        results
    }
}

#[inline(never)]
fn plain_size(arguments: &[Datum]) -> Option<usize> {
    let mut room = LARGEST_ARGUMENTS;
    arguments.iter().all(|argument| is_plain(argument, &mut room)).then_some(LARGEST_ARGUMENTS - room)
}

/// Whether it fits in `room`, and no function can tell it from a value that equals it. Games are equal by value, and
/// may yet have other moves.
fn is_plain(value: &Datum, room: &mut usize) -> bool {
    let Some(rest) = room.checked_sub(bytes_of(value)) else { return false };
    *room = rest;
    match value {
        Datum::Items(_, items) => items.iter().all(|item| is_plain(item, room)),
        Datum::Set(keyed) | Datum::Map(keyed) => keyed.contents().all(|item| is_plain(item, room)),
        Datum::Range(_, len) => *len < 64,
        Datum::Value(_) => value.is_canonical() && value.to_rational().is_none(),
        Datum::Position(game) => !game.mode().search,
        Datum::Lazy(_) | Datum::Loopy(_) | Datum::Long(_) | Datum::Record(_) | Datum::Parts(..) => false,
        _ => true,
    }
}

/// About what it holds on the heap, not counting what its items do.
fn bytes_of(value: &Datum) -> usize {
    match value {
        Datum::Items(_, items) => size_of_val(&items[..]),
        Datum::Set(set) => 128 + set.len() * size_of::<Datum>(),
        Datum::Map(map) => 128 + map.len() * size_of::<[Datum; 2]>(),
        Datum::Text(text) => text.len(),
        Datum::Big(number) => 64 + (number.numerator().bit_len() + number.denominator().bit_len()) / 8,
        Datum::Graph(graph) => 16 * (graph.vertices + graph.edges.len()),
        _ => 0,
    }
}
