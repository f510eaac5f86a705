//! The table of the outcome search. Threads fill it together and read it without a lock. It grows while the memory
//! budget allows, and then forgets what took the least work.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU32, AtomicU64};
use std::sync::{Arc, Mutex, PoisonError};

use base::limits::Limits;

use super::guide::Guide;
use super::key_map::{KeyMap, hash_of};
use super::options::Part;
use crate::solve::pool::Pool;
use crate::solve::state_table::{Slots, read};

/// A node's Grundy number, or else a bit for each small number that it is not. A node that is lost has the number 0.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct Known(pub u32);

impl Known {
    pub const EXACT: u32 = 1 << 31;

    pub fn exactly(star: u32) -> Self {
        Self(Self::EXACT | star)
    }

    pub fn exact(self) -> Option<u32> {
        self.0.checked_sub(Self::EXACT)
    }

    pub fn is(self, star: u32) -> Option<bool> {
        match self.exact() {
            Some(exact) => Some(exact == star),
            None => (self.0.unbounded_shr(star) & 1 == 1).then_some(false),
        }
    }

    /// The number must not be known yet.
    pub fn without(self, star: u32) -> Self {
        Self(self.0 | 1u32.unbounded_shl(star) & !Self::EXACT)
    }

    /// What follows from both.
    pub fn and(self, other: Self) -> Self {
        if self.exact().or(other.exact()).is_some() { Self(self.0.max(other.0)) } else { Self(self.0 | other.0) }
    }

    /// How many numbers are ruled out, if the node's own is not known.
    pub fn ruled_out(self) -> u32 {
        self.0.count_ones()
    }
}

/// The nodes whose number is known are few and are looked up most, so they have a map that can stay in the cache.
#[derive(Clone, Copy)]
pub(super) enum Half {
    Exact,
    RuledOut,
}

#[derive(Default)]
pub struct Table {
    /// A map that is full is replaced. Whoever is still reading it finds less, and nothing wrong.
    maps: Mutex<[Arc<KeyMap>; 2]>,
    /// For the nodes that the game numbers.
    slots: Slots,
    pub(super) guides: Pool<Box<Guide>>,
}

impl Table {
    pub(super) fn is_lost_in_slot(&self, slot: usize) -> Option<bool> {
        Known(read(self.slots.current(), slot)?).is(0)
    }
}

/// A node, as the table finds it.
#[derive(Clone, Copy)]
pub(super) struct Address<'k> {
    pub key: &'k [u64],
    pub hash: u64,
    pub slot: Option<usize>,
}

impl<'k> Address<'k> {
    #[inline]
    pub fn new(key: &'k [u64], slot: Option<usize>) -> Self {
        Self { key, hash: hash_of(key), slot }
    }
}

/// One thread's way into a table.
pub(super) struct View<'a> {
    pub table: &'a Table,
    maps: [Arc<KeyMap>; 2],
    slots: &'a [AtomicU32],
}

impl<'a> View<'a> {
    pub fn of(table: &'a Table) -> Self {
        let maps = table.maps.lock().unwrap_or_else(PoisonError::into_inner).clone();
        Self { table, maps, slots: table.slots.current() }
    }

    /// Lets go of the maps that have been replaced.
    pub fn refresh(&mut self) {
        *self = Self::of(self.table);
    }

    #[inline(always)]
    pub fn map(&self, half: Half) -> &KeyMap {
        &self.maps[half as usize]
    }

    #[inline(always)]
    pub fn in_slot(&self, slot: usize) -> Option<Known> {
        read(self.slots, slot).map(Known)
    }

    #[inline(always)]
    pub fn in_half(&self, half: Half, Address { key, hash, .. }: Address) -> Known {
        self.map(half).get(key, hash).map_or_else(Known::default, Known)
    }

    pub fn get(&self, address: Address) -> Known {
        address.slot.and_then(|slot| self.in_slot(slot)).unwrap_or_else(|| match self.in_half(Half::Exact, address) {
            Known(0) => self.in_half(Half::RuledOut, address),
            exact => exact,
        })
    }

    /// Gives each part what one half of the table has for it, if anything.
    #[inline(always)]
    pub fn look_up<'k>(&self, half: Half, parts: &mut [Part], key: impl Fn(&Part) -> &'k [u64]) {
        self.map(half).get_each(parts, |part| part.hash, key, |part, value| part.known = Known(value));
    }

    /// Stores what a search of so many positions has found.
    pub fn set(&mut self, Address { key, hash, slot }: Address, known: Known, positions: u64, limits: &Limits) {
        if let Some(cell) = slot.and_then(|slot| self.table.slots.cell(slot, limits)) {
            cell.store(known.0, Relaxed);
            self.slots = self.table.slots.current();
            return;
        }
        let half = if known.exact().is_some() { Half::Exact } else { Half::RuledOut } as usize;
        if !self.maps[half].set(key, hash, known.0, positions) {
            let mut maps = self.table.maps.lock().unwrap_or_else(PoisonError::into_inner);
            let was_current = Arc::ptr_eq(&maps[half], &std::mem::take(&mut self.maps[half]));
            if was_current {
                KeyMap::make_room(&mut maps[half], key.len(), limits);
            }
            self.maps = maps.clone();
            self.maps[half].set(key, hash, known.0, positions);
        }
    }
}

/// The nodes that threads are in, so that they can keep out of one another's way. A clash only changes an order.
pub(super) struct Busy {
    nodes: Box<[AtomicU64]>,
    /// How often the first thread has started afresh. The marks of earlier starts do not count.
    pub starts: AtomicU64,
}

impl Default for Busy {
    fn default() -> Self {
        Self { nodes: bytemuck::zeroed_slice_box(1 << 14), starts: AtomicU64::new(0) }
    }
}

impl Busy {
    fn cell(&self, hash: u64) -> &AtomicU64 {
        &self.nodes[(hash >> 32) as usize % self.nodes.len()]
    }

    pub fn has(&self, hash: u64) -> bool {
        self.cell(hash).load(Relaxed) == hash ^ self.starts.load(Relaxed)
    }

    pub fn mark(&self, hash: u64, is_busy: bool) {
        if is_busy || self.has(hash) {
            self.cell(hash).store(if is_busy { hash ^ self.starts.load(Relaxed) } else { 0 }, Relaxed);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn key(number: u64) -> Vec<u64> {
        vec![number; 1 + number as usize % 3]
    }

    #[test]
    fn a_full_table_keeps_what_was_hard_to_find_and_gives_nothing_wrong() {
        let limits = Limits::default().with_memory(1 << 20, || 0);
        for threads in [1, 3] {
            let table = Table::default();
            let fill = |_| {
                let mut view = View::of(&table);
                for number in 0..300_000 {
                    let work = if number % 1000 == 0 { 5000 } else { number % 3 };
                    view.set(Address::new(&key(number), None), Known::exactly(number as u32), work, &limits);
                    let earlier = view.get(Address::new(&key(number / 2), None));
                    assert!(earlier == Known::default() || earlier.exact() == Some(number as u32 / 2));
                }
            };
            base::threads::with_helpers(threads, &fill, || fill(0));
            let has = |number: &u64| View::of(&table).get(Address::new(&key(*number), None)).exact().is_some();
            assert!((0..300_000).filter(has).count() < 50_000);
            // What one thread adds while another replaces the map may be lost.
            assert!((0..300_000).step_by(1000).filter(has).count() >= if threads == 1 { 300 } else { 290 });
        }
    }
}
