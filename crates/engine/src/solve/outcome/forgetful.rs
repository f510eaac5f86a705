//! A transposition table that grows while the memory budget allows, and then forgets what took the least work.

use std::hash::{BuildHasher, Hash};
use std::hint::black_box;

use base::limits::Limits;
use base::memo::prefetch;
use foldhash::fast::FixedState;

const SLOTS_IN_A_BUCKET: usize = 8;
/// On average, before the table makes room.
const MOST_IN_A_BUCKET: usize = 5;
const EACH_BYTE: u64 = u64::MAX / 255;
const TOP_BITS: u64 = EACH_BYTE << 7;

/// Keys are compared in full. It is not a library's table because it can look many keys up at once.
pub(super) struct Forgetful<K, V> {
    index: Index,
    /// In the order in which they came, so that the recent ones, which are asked for most, lie together.
    entries: Vec<Entry<K, V>>,
}

struct Entry<K, V> {
    key: K,
    value: V,
    /// The logarithm of the count of positions that it took.
    work: u8,
}

struct Index {
    /// For each bucket, a byte for each slot: 0, or a set top bit above 7 bits of the hash. A full bucket spills into
    /// the next.
    tags: Vec<u64>,
    /// For each slot, the number of its entry.
    numbers: Vec<u32>,
}

impl<K, V> Default for Forgetful<K, V> {
    fn default() -> Self {
        Self { index: Index::with_buckets(4), entries: Vec::new() }
    }
}

impl Index {
    fn with_buckets(buckets: usize) -> Self {
        Self { tags: vec![0; buckets], numbers: vec![0; buckets * SLOTS_IN_A_BUCKET] }
    }

    #[inline(always)]
    fn bucket(&self, hash: u64) -> usize {
        hash as usize & (self.tags.len() - 1)
    }

    /// The number of the entry with this hash that `is_wanted`.
    #[inline(always)]
    fn find(&self, hash: u64, is_wanted: impl Fn(usize) -> bool) -> Option<usize> {
        let mut bucket = self.bucket(hash);
        loop {
            let mut candidates = matching(self.tags[bucket], hash);
            while candidates != 0 {
                let number = self.numbers[first_slot(bucket, candidates)] as usize;
                if is_wanted(number) {
                    return Some(number);
                }
                candidates &= candidates - 1;
            }
            if !is_full(self.tags[bucket]) {
                return None;
            }
            bucket = self.bucket(bucket as u64 + 1);
        }
    }

    fn add(&mut self, hash: u64, number: usize) {
        let mut bucket = self.bucket(hash);
        while is_full(self.tags[bucket]) {
            bucket = self.bucket(bucket as u64 + 1);
        }
        let slot = first_slot(bucket, !self.tags[bucket] & TOP_BITS);
        self.tags[bucket] |= tag(hash) << (slot % SLOTS_IN_A_BUCKET * 8);
        self.numbers[slot] = number as u32;
    }
}

#[inline(always)]
fn hash_of(key: &impl Hash) -> u64 {
    FixedState::default().hash_one(key)
}

#[inline(always)]
fn tag(hash: u64) -> u64 {
    hash >> 57 | 0x80
}

#[inline(always)]
fn is_full(tags: u64) -> bool {
    tags >> 63 == 1
}

/// The top bit of each byte that is the hash's tag, and perhaps of some later ones.
#[inline(always)]
fn matching(tags: u64, hash: u64) -> u64 {
    let unlike = tags ^ (tag(hash) * EACH_BYTE);
    unlike.wrapping_sub(EACH_BYTE) & !unlike & TOP_BITS
}

#[inline(always)]
fn first_slot(bucket: usize, bytes: u64) -> usize {
    bucket * SLOTS_IN_A_BUCKET + bytes.trailing_zeros() as usize / 8 % SLOTS_IN_A_BUCKET
}

impl<K: Hash + Eq, V: Copy> Forgetful<K, V> {
    #[inline(always)]
    fn number_of(&self, key: &K, hash: u64) -> Option<usize> {
        self.index.find(hash, |number| self.entries[number].key == *key)
    }

    #[inline(always)]
    pub fn get(&self, key: &K) -> Option<V> {
        self.number_of(key, hash_of(key)).map(|number| self.entries[number].value)
    }

    /// Begins to fetch what a lookup of this key will read first.
    #[inline(always)]
    pub fn prefetch(&self, key: &K) {
        prefetch(&self.index.tags[self.index.bucket(hash_of(key))]);
    }

    /// Tells `found` the index and the value of each item whose key is there.
    ///
    /// Waiting for memory is much of a search's time. So the loads go in loops with no branch, where they overlap.
    #[inline(always)]
    pub fn get_each<T>(&self, items: &[T], key: impl Fn(&T) -> &K, mut found: impl FnMut(usize, V)) {
        const BATCH: usize = 16;
        for (batch, items) in items.chunks(BATCH).enumerate().filter(|_| !self.entries.is_empty()) {
            let (mut likely, mut count) = ([(0, 0); BATCH], 0);
            for (index, item) in items.iter().enumerate() {
                let hash = hash_of(key(item));
                let bucket = self.index.bucket(hash);
                prefetch(&self.index.numbers[bucket * SLOTS_IN_A_BUCKET]);
                let candidates = matching(self.index.tags[bucket], hash);
                likely[count % BATCH] = (index, first_slot(bucket, candidates));
                count += usize::from((candidates != 0) | is_full(self.index.tags[bucket]));
            }
            let entry = |slot: usize| &self.entries[self.index.numbers[slot] as usize];
            black_box(likely[..count].iter().fold(0, |all, &(_, slot)| all | entry(slot).work));
            for &(index, slot) in &likely[..count] {
                let (key, first) = (key(&items[index]), entry(slot));
                let value = if first.key == *key { Some(first.value) } else { self.get(key) };
                value.inspect(|&value| found(batch * BATCH + index, value));
            }
        }
    }

    /// Stores what `positions` of search have found.
    #[inline]
    pub fn set(&mut self, key: K, value: V, positions: u64, limits: &Limits) {
        let (hash, work) = (hash_of(&key), (positions | 1).ilog2() as u8);
        if let Some(number) = self.number_of(&key, hash) {
            let entry = &mut self.entries[number];
            (entry.value, entry.work) = (value, entry.work.max(work));
            return;
        }
        if self.entries.len() == self.index.tags.len() * MOST_IN_A_BUCKET {
            self.make_room(limits);
        }
        self.index.add(hash, self.entries.len());
        self.entries.push(Entry { key, value, work });
    }

    #[cold]
    fn make_room(&mut self, limits: &Limits) {
        let (len, mut buckets) = (self.entries.len(), self.index.tags.len());
        // The entries may be copied, and there must be room for the index and for what keys hold on the heap.
        if limits.ensure_room::<(Entry<K, V>, u64)>(2 * len).is_ok() && len < 1 << 30 {
            self.entries.reserve_exact(len);
            buckets *= 2;
        } else {
            let mut counts = [0; 64];
            self.entries.iter().for_each(|entry| counts[usize::from(entry.work)] += 1);
            let mut at_least_as_hard = 0;
            let most_forgotten = counts.iter().rposition(|count| {
                at_least_as_hard += count;
                at_least_as_hard > len / 2
            });
            self.entries.retain(|entry| Some(entry.work.into()) > most_forgotten);
        }
        self.index = Index::with_buckets(buckets);
        self.entries.iter().enumerate().for_each(|(number, entry)| self.index.add(hash_of(&entry.key), number));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_full_table_keeps_what_was_hard_to_find() {
        let limits = Limits::default().with_memory(1 << 20, || 0);
        let mut table = Forgetful::<u64, u64>::default();
        for key in 0..300_000 {
            table.set(key, key + 1, if key % 1000 == 0 { 5000 } else { key % 3 }, &limits);
        }
        assert!(table.entries.capacity() <= 1 << 16);
        assert!((0..300).all(|thousands| table.get(&(thousands * 1000)) == Some(thousands * 1000 + 1)));
    }
}
