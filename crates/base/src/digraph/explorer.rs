//! The walk over all the positions that play can reach.

use std::collections::VecDeque;
use std::hash::Hash;

use foldhash::HashMap;

use crate::error::Result;
use crate::limits::Limits;

/// The array of numbers grows only while it has at most this many slots for each position.
const MOST_SLOTS_PER_POSITION: usize = 64;
const UNNUMBERED: u32 = u32::MAX;

/// Numbers positions from 0 as they are met, and as an iterator hands each out once, in that order: nearest first.
///
/// A position may have a slot, a small number of its own, by which it is found without hashing.
pub struct Explorer<K> {
    len: usize,
    by_slot: Vec<u32>,
    hashed: HashMap<K, u32>,
    waiting: VecDeque<K>,
}

impl<K> Default for Explorer<K> {
    fn default() -> Self {
        Self { len: 0, by_slot: Vec::new(), hashed: HashMap::default(), waiting: VecDeque::new() }
    }
}

impl<K: Clone + Eq + Hash> Explorer<K> {
    pub fn starting_at(start: K) -> Self {
        Self { len: 1, by_slot: Vec::new(), hashed: HashMap::from_iter([(start.clone(), 0)]), waiting: [start].into() }
    }

    /// How many positions it has met.
    pub fn len(&self) -> usize {
        self.len
    }

    #[inline]
    pub fn in_slot(&self, slot: usize) -> Option<u32> {
        self.by_slot.get(slot).copied().filter(|&number| number != UNNUMBERED)
    }

    pub fn number_of(&self, key: &K, slot: Option<usize>) -> Option<u32> {
        slot.and_then(|slot| self.in_slot(slot)).or_else(|| self.hashed.get(key).copied())
    }

    /// The number of a position, which is handed out later if it is new.
    pub fn meet(&mut self, key: K, slot: Option<usize>, limits: &Limits) -> Result<u32> {
        let known = self.number_of(&key, slot);
        let number = known.unwrap_or(self.len as u32);
        if let Some(slot) = slot.filter(|slot| slot / MOST_SLOTS_PER_POSITION <= self.len) {
            if slot >= self.by_slot.len() {
                limits.ensure_room::<[u32; 2]>(slot)?;
                self.by_slot.resize((slot + 1).next_power_of_two(), UNNUMBERED);
            }
            self.by_slot[slot] = number;
        } else if known.is_none() {
            if self.hashed.len() == self.hashed.capacity() {
                limits.ensure_room::<[(K, u64); 2]>(self.hashed.len())?;
            }
            self.hashed.insert(key.clone(), number);
        }
        if known.is_none() {
            if self.waiting.len() == self.waiting.capacity() {
                limits.ensure_room::<K>(self.waiting.len())?;
            }
            self.len += 1;
            self.waiting.push_back(key);
        }
        Ok(number)
    }
}

impl<K> Iterator for Explorer<K> {
    type Item = K;

    fn next(&mut self) -> Option<K> {
        let next = self.waiting.pop_front();
        if next.is_none() {
            // The numbers may be kept long after the walk.
            self.waiting.shrink_to_fit();
        }
        next
    }
}
