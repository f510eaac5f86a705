//! A small number for each state of a ruleset: in an array where the ruleset numbers its states, else hashed.

use std::cell::Cell;
use std::marker::PhantomData;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU32, AtomicUsize, Ordering};

use base::error::Result;
use base::limits::Limits;
use base::memo::Memo;

use crate::rules::{Lab, Ruleset};

const FIRST_SLOTS: usize = 256;
const GENERATIONS: usize = 21;
/// The array grows only while it has at most this many slots for each state stored.
const MOST_SLOTS_PER_STATE: usize = 256;
const UNKNOWN: u32 = u32::MAX;

/// One solver's way into the session's table. `Of` is a marker that keeps the tables of different solvers apart.
pub(super) struct StateTable<'a, R: Ruleset, Of> {
    shared: &'a Shared<R, Of>,
    /// The array as it was last seen, so that a hit costs one load.
    array: Cell<&'a [AtomicU32]>,
}

struct Shared<R: Ruleset, Of> {
    slots: Slots,
    hashed: Memo<R::State, u32>,
    of: PhantomData<Of>,
}

impl<R: Ruleset, Of> Default for Shared<R, Of> {
    fn default() -> Self {
        Self { slots: Slots::default(), hashed: Memo::default(), of: PhantomData }
    }
}

impl<'a, R: Ruleset, Of: Send + Sync + 'static> StateTable<'a, R, Of> {
    pub fn open(rules: &R, lab: &Lab<'a>) -> Result<Self> {
        let shared: &Shared<R, Of> = lab.table(rules)?;
        Ok(Self { shared, array: Cell::new(shared.slots.current()) })
    }

    #[inline(always)]
    pub fn get(&self, rules: &R, state: &R::State) -> Option<u32> {
        let Some(slot) = rules.slot(state) else { return self.shared.hashed.get(state).copied() };
        read(self.array.get(), slot).or_else(|| self.get_elsewhere(slot, state))
    }

    /// Says that this state will soon be looked up.
    #[inline(always)]
    pub fn prefetch(&self, state: &R::State) {
        self.shared.hashed.prefetch(state);
    }

    /// The entry of an option that is one state, if it is at hand in the array.
    #[inline(always)]
    pub fn at_hand(&self, rules: &R, state: &R::State) -> Option<u32> {
        read(self.array.get(), rules.slot(state)?)
    }

    #[inline(never)]
    fn get_elsewhere(&self, slot: usize, state: &R::State) -> Option<u32> {
        self.array.set(self.shared.slots.current());
        read(self.array.get(), slot).or_else(|| {
            let value = *self.shared.hashed.get(state)?;
            self.array.get().get(slot).inspect(|cell| cell.store(value, Ordering::Relaxed));
            Some(value)
        })
    }

    pub fn set(&self, rules: &R, state: &R::State, value: u32, limits: &Limits) -> Result<()> {
        match rules.slot(state).and_then(|slot| self.shared.slots.cell(slot, limits)) {
            Some(cell) => cell.store(value, Ordering::Relaxed),
            None => drop(self.shared.hashed.insert(state.clone(), value, limits)?),
        }
        Ok(())
    }

    /// About how many states are stored, as a measure of progress.
    pub fn len(&self) -> usize {
        self.shared.hashed.len().max(self.shared.slots.stored.load(Ordering::Relaxed))
    }
}

#[inline(always)]
pub(super) fn read(array: &[AtomicU32], slot: usize) -> Option<u32> {
    Some(array.get(slot)?.load(Ordering::Relaxed)).filter(|&value| value != UNKNOWN)
}

/// An array that doubles. An outgrown one stays for its readers; what is written to it meanwhile is worked out again.
#[derive(Default)]
pub(super) struct Slots {
    generations: [OnceLock<Box<[AtomicU32]>>; GENERATIONS],
    generation: AtomicUsize,
    stored: AtomicUsize,
}

impl Slots {
    #[inline]
    pub fn current(&self) -> &[AtomicU32] {
        self.generations[self.generation.load(Ordering::Acquire)].get().map_or(&[], |array| array)
    }

    /// The cell for a new state, unless the array would have to be too sparse or too large.
    pub fn cell(&self, slot: usize, limits: &Limits) -> Option<&AtomicU32> {
        let stored = self.stored.load(Ordering::Relaxed) + 1;
        self.stored.store(stored, Ordering::Relaxed);
        let old = self.current();
        old.get(slot).or_else(|| {
            let slots = slot.checked_add(1)?.max(FIRST_SLOTS).checked_next_power_of_two()?;
            let generation = (slots / FIRST_SLOTS).ilog2() as usize;
            let affordable = slots / MOST_SLOTS_PER_STATE <= stored && limits.ensure_room::<[u32; 2]>(slots).is_ok();
            let copy = |slot| AtomicU32::new(read(old, slot).unwrap_or(UNKNOWN));
            let larger =
                self.generations.get(generation).filter(|_| affordable)?.get_or_init(|| (0..slots).map(copy).collect());
            self.generation.fetch_max(generation, Ordering::Release);
            larger.get(slot)
        })
    }
}
