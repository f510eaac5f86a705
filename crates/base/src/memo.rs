//! A table that threads fill together and read without locking.

use std::hash::{BuildHasher, Hash};
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering};
use std::sync::{Mutex, OnceLock, PoisonError};

use foldhash::fast::FixedState;

use crate::error::{Error, ErrorKind, Result};
use crate::limits::Limits;

const FIRST_INDEX_BITS: usize = 5;
const GENERATIONS: usize = 27;

/// An insert-only hash map. Keys are compared in full.
///
/// A search reads a table once for each move and writes it once for each position, so reads take no lock: entries
/// never move, and an index that is outgrown stays in place for whoever is still reading it.
pub struct Memo<K, V> {
    entries: boxcar::Vec<(K, V)>,
    index: Index,
}

#[derive(Default)]
struct Index {
    /// Open addressing. A cell is 0, or 32 bits of the hash above the entry's number plus one.
    generations: [OnceLock<Box<[AtomicU64]>>; GENERATIONS],
    generation: AtomicUsize,
    writer: Mutex<()>,
}

impl<K, V> Default for Memo<K, V> {
    #[inline(never)]
    fn default() -> Self {
        Self { entries: boxcar::Vec::new(), index: Index::default() }
    }
}

impl<K: Hash + Eq, V> Memo<K, V> {
    pub fn len(&self) -> usize {
        self.entries.count()
    }

    #[inline]
    pub fn get(&self, key: &K) -> Option<&V> {
        self.find(FixedState::default().hash_one(key), key).map(|(_, value)| value)
    }

    /// Begins to fetch what a lookup of this key will read first.
    #[inline]
    pub fn prefetch(&self, key: &K) {
        // A smaller index is in the cache.
        if let Some(index) = self.index.current().filter(|index| index.len() >= 1 << 16) {
            prefetch(&index[(FixedState::default().hash_one(key) >> 32) as usize & (index.len() - 1)]);
        }
    }

    /// Entries are numbered from 0 as they come.
    #[inline]
    pub fn number_of(&self, key: &K) -> Option<u32> {
        self.find(FixedState::default().hash_one(key), key).map(|(number, _)| number)
    }

    #[inline(always)]
    pub fn entry(&self, number: u32) -> &(K, V) {
        &self.entries[number as usize]
    }

    /// Stores `value` unless the key has one already, and gives the one that stands.
    pub fn insert(&self, key: K, value: V, limits: &Limits) -> Result<&V> {
        Ok(&self.entry(self.intern(key, value, limits)?).1)
    }

    /// Like `insert`, but gives the number of the entry.
    #[inline(never)]
    pub fn intern(&self, key: K, value: V, limits: &Limits) -> Result<u32> {
        let hash = FixedState::default().hash_one(&key);
        let _writing = self.index.writer.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((standing, _)) = self.find(hash, &key) {
            return Ok(standing);
        }
        let index = self.index.with_room(self.len(), size_of::<(K, V)>(), limits)?;
        let entry = self.entries.push((key, value));
        place(index, hash >> 32 << 32 | (entry as u64 + 1));
        Ok(entry as u32)
    }

    #[inline]
    fn find(&self, hash: u64, wanted: &K) -> Option<(u32, &V)> {
        let index = self.index.current()?;
        let mut at = (hash >> 32) as usize;
        loop {
            let cell = index[at & (index.len() - 1)].load(Ordering::Acquire);
            if cell == 0 {
                return None;
            }
            if cell >> 32 == hash >> 32 {
                let (key, value) = self.entry(cell as u32 - 1);
                if key == wanted {
                    return Some((cell as u32 - 1, value));
                }
            }
            at = at.wrapping_add(1);
        }
    }
}

impl Index {
    #[inline]
    fn current(&self) -> Option<&[AtomicU64]> {
        self.generations[self.generation.load(Ordering::Acquire)].get().map(|cells| &**cells)
    }

    /// The cells, with room for one more than these entries.
    fn with_room(&self, entries: usize, entry_bytes: usize, limits: &Limits) -> Result<&[AtomicU64]> {
        let empty = |cells: usize| (0..cells).map(|_| AtomicU64::new(0)).collect::<Box<[_]>>();
        let generation = self.generation.load(Ordering::Relaxed);
        let index = self.generations[generation].get_or_init(|| empty(1 << FIRST_INDEX_BITS));
        if entries < index.len() / 8 * 5 {
            return Ok(index);
        }
        let next = self.generations.get(generation + 1);
        let next = next.ok_or_else(|| Error::new(ErrorKind::OutOfMemory, "a table of positions is full"))?;
        limits.ensure_room::<u8>(entries.saturating_mul(size_of::<[u64; 4]>() + entry_bytes))?;
        let larger = next.get_or_init(|| empty(index.len() * 2));
        index.iter().map(|cell| cell.load(Ordering::Relaxed)).filter(|&cell| cell != 0).for_each(|c| place(larger, c));
        self.generation.store(generation + 1, Ordering::Release);
        Ok(larger)
    }
}

/// Asks for the memory of `item`, without waiting for it.
#[inline(always)]
#[allow(unsafe_code, reason = "stable Rust has no portable prefetch")]
pub fn prefetch<T>(item: &T) {
    // SAFETY: every x86-64 processor has the instruction, which changes nothing that a program can see.
    #[cfg(target_arch = "x86_64")]
    unsafe {
        std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(std::ptr::from_ref(item).cast());
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = item;
}

fn place(index: &[AtomicU64], cell: u64) {
    let mut at = (cell >> 32) as usize & (index.len() - 1);
    while index[at].load(Ordering::Relaxed) != 0 {
        at = (at + 1) & (index.len() - 1);
    }
    index[at].store(cell, Ordering::Release);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn threads_agree_on_the_first_value_stored() {
        let memo = Memo::<u64, (u64, u64)>::default();
        let limits = Limits::default();
        let fill = |thread| (0..20_000).map(|key| *memo.insert(key, (key, thread), &limits).unwrap()).collect();
        let (first, second): (Vec<_>, Vec<_>) = std::thread::scope(|scope| {
            let other = scope.spawn(|| fill(1));
            (fill(0), other.join().unwrap())
        });
        assert_eq!(first, second);
        assert_eq!(memo.len(), 20_000);
        assert!((0..20_000).all(|key| memo.get(&key).unwrap().0 == key));
        assert_eq!(memo.get(&20_000), None);
    }
}
