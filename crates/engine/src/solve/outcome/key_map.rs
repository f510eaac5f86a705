//! A hash map of a fixed size, from keys of any number of words, which threads share without a lock.
//!
//! Keys are compared in full. It is not a library's map because it can look many keys up at once, and can forget.

use std::hint::black_box;
use std::sync::Arc;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicU32, AtomicU64};

use base::limits::Limits;
use base::memo::prefetch;
use bytemuck::zeroed_slice_box;

const SLOTS_IN_A_BUCKET: usize = 8;
/// On average, before the map is full.
const MOST_IN_A_BUCKET: usize = 5;
const EACH_BYTE: u64 = u64::MAX / 255;
const TOP_BITS: u64 = EACH_BYTE << 7;
/// Places have 32 bits.
const MOST_WORDS: usize = 1 << 31;
/// A longer key is not stored.
const LONGEST_KEY: usize = (1 << 24) - 1;

pub(super) struct KeyMap {
    /// For each bucket, a byte for each slot: 0, or a set top bit above 7 bits of the hash. A full bucket spills into
    /// the next.
    tags: Box<[AtomicU64]>,
    /// For each slot, where its key starts in `words`, or 0.
    places: Box<[AtomicU32]>,
    /// Each key after its [`Head`], in the order in which they came, so that the recent ones lie together.
    words: Box<[AtomicU64]>,
    used: Used,
}

/// The entries in the upper half, and their words in the lower. It has a cache line to itself, as every thread writes it.
#[repr(align(128))]
struct Used(AtomicU64);

/// From the top: the logarithm of the count of positions that the entry took, the length of its key, and its value.
#[derive(Clone, Copy)]
struct Head(u64);

impl Head {
    fn new(work: u32, len: usize, value: u32) -> Self {
        Self(u64::from(work) << 56 | (len as u64) << 32 | u64::from(value))
    }

    fn work(self) -> u32 {
        (self.0 >> 56) as u32
    }

    #[inline(always)]
    fn len(self) -> usize {
        (self.0 >> 32) as usize & LONGEST_KEY
    }
}

#[inline(always)]
pub(super) fn hash_of(key: &[u64]) -> u64 {
    let mix = |a: u64, b: u64| {
        let product = u128::from(a ^ 0x243f_6a88_85a3_08d3) * u128::from(b ^ 0x9e37_79b9_7f4a_7c15);
        product as u64 ^ (product >> 64) as u64
    };
    let (pairs, last) = key.as_chunks();
    mix(pairs.iter().fold(0, |hash, &[a, b]| mix(hash ^ a, b)) ^ last.first().unwrap_or(&0), 0)
}

#[inline(always)]
fn tag(hash: u64) -> u64 {
    hash >> 57 | 0x80
}

#[inline(always)]
fn is_full(tags: u64) -> bool {
    tags >> 63 == 1
}

/// The top bit of each byte that is the hash's tag, and perhaps of some later ones that are in use.
#[inline(always)]
fn matching(tags: u64, hash: u64) -> u64 {
    let unlike = tags ^ (tag(hash) * EACH_BYTE);
    unlike.wrapping_sub(EACH_BYTE) & !unlike & TOP_BITS
}

#[inline(always)]
fn first_slot(bucket: usize, bytes: u64) -> usize {
    bucket * SLOTS_IN_A_BUCKET + bytes.trailing_zeros() as usize / 8 % SLOTS_IN_A_BUCKET
}

/// Changes a word and gives what it was. A locked instruction waits for memory, so one thread alone does without.
#[inline(always)]
fn update<const IS_SHARED: bool>(word: &AtomicU64, change: impl Fn(u64) -> Option<u64>) -> Option<u64> {
    if IS_SHARED {
        return word.fetch_update(Relaxed, Relaxed, change).ok();
    }
    let before = word.load(Relaxed);
    word.store(change(before)?, Relaxed);
    Some(before)
}

impl Default for KeyMap {
    fn default() -> Self {
        Self::new(1, 0)
    }
}

impl KeyMap {
    fn new(buckets: usize, words: usize) -> Self {
        let (tags, places) = (zeroed_slice_box(buckets), zeroed_slice_box(buckets * SLOTS_IN_A_BUCKET));
        Self { tags, places, words: zeroed_slice_box(words), used: Used(0.into()) }
    }

    #[inline(always)]
    fn bucket(&self, hash: u64) -> usize {
        hash as usize & (self.tags.len() - 1)
    }

    /// The head of the entry in a slot, if it has this key.
    #[inline(always)]
    fn head_in(&self, slot: usize, key: &[u64]) -> Option<&AtomicU64> {
        let place = self.places[slot].load(Acquire) as usize;
        let (head, stored) = self.words.get(place.wrapping_sub(1)..place + key.len())?.split_first()?;
        let is_same = |(word, stored): (&u64, &AtomicU64)| *word == stored.load(Relaxed);
        (Head(head.load(Relaxed)).len() == key.len() && key.iter().zip(stored).all(is_same)).then_some(head)
    }

    #[inline(always)]
    fn find(&self, key: &[u64], hash: u64) -> Option<&AtomicU64> {
        let mut bucket = self.bucket(hash);
        prefetch(&self.places[bucket * SLOTS_IN_A_BUCKET]);
        loop {
            let tags = self.tags[bucket].load(Relaxed);
            let mut candidates = matching(tags, hash);
            while candidates != 0 {
                if let Some(head) = self.head_in(first_slot(bucket, candidates), key) {
                    return Some(head);
                }
                candidates &= candidates - 1;
            }
            if !is_full(tags) {
                return None;
            }
            bucket = self.bucket(bucket as u64 + 1);
        }
    }

    #[inline(always)]
    pub fn get(&self, key: &[u64], hash: u64) -> Option<u32> {
        self.find(key, hash).map(|head| head.load(Relaxed) as u32)
    }

    #[inline(never)]
    fn get_apart(&self, key: &[u64], hash: u64) -> Option<u32> {
        self.get(key, hash)
    }

    /// Begins to fetch what a lookup will read first.
    #[inline(always)]
    pub fn prefetch(&self, hash: u64) {
        prefetch(&self.tags[self.bucket(hash)]);
    }

    /// Tells `found` the value of each item whose key is there.
    ///
    /// Waiting for memory is much of a search's time. So the loads go in loops with no branch, where they overlap.
    #[inline(always)]
    pub fn get_each<'k, T>(
        &self,
        items: &mut [T],
        hash: impl Fn(&T) -> u64,
        key: impl Fn(&T) -> &'k [u64],
        found: impl Fn(&mut T, u32),
    ) {
        const BATCH: usize = 16;
        let (tags, places, words) = (&*self.tags, &*self.places, &*self.words);
        for items in items.chunks_mut(BATCH).filter(|_| !words.is_empty() && !tags.is_empty()) {
            let (mut likely, mut len) = ([(0, 0); BATCH], 0);
            for (index, hash) in items.iter().map(&hash).enumerate() {
                let bucket = hash as usize & (tags.len() - 1);
                let (tags, slots) = (tags[bucket].load(Relaxed), bucket * SLOTS_IN_A_BUCKET);
                prefetch(&places[slots]);
                let candidates = matching(tags, hash);
                likely[len % BATCH] = (index as u32, first_slot(bucket, candidates) as u32);
                len += usize::from((candidates != 0) | is_full(tags));
            }
            let first_word = |slot: u32| words[places[slot as usize].load(Relaxed) as usize].load(Relaxed);
            black_box(likely[..len].iter().fold(0, |all, &(_, slot)| all | first_word(slot)));
            for &(index, slot) in &likely[..len] {
                let item = &mut items[index as usize];
                let value = match self.head_in(slot as usize, key(item)) {
                    Some(head) => Some(head.load(Relaxed) as u32),
                    None => self.get_apart(key(item), hash(item)),
                };
                value.inspect(|&value| found(item, value));
            }
        }
    }

    /// Stores what so many positions of search have found, unless the map is full. The key is not empty.
    #[inline]
    pub fn set(&self, key: &[u64], hash: u64, value: u32, positions: u64) -> bool {
        let work = (positions | 1).ilog2();
        match self.find(key, hash) {
            Some(head) => head.store(Head::new(work.max(Head(head.load(Relaxed)).work()), key.len(), value).0, Relaxed),
            None if key.len() <= LONGEST_KEY => return self.add::<true>(key, hash, Head::new(work, key.len(), value)),
            None => {}
        }
        true
    }

    /// Two threads may add the same key, and a reader may miss one that is being added. Neither gives a wrong answer.
    #[inline(always)]
    fn add<const IS_SHARED: bool>(&self, key: &[u64], hash: u64, head: Head) -> bool {
        let has_room = |used: u64| {
            let (entries, words) = ((used >> 32) as usize, used as u32 as usize);
            entries < self.tags.len() * MOST_IN_A_BUCKET && words + key.len() < self.words.len()
        };
        let more = |used| has_room(used).then(|| used + (1 << 32) + 1 + key.len() as u64);
        let Some(start) = update::<IS_SHARED>(&self.used.0, more).map(|used| used as u32) else { return false };
        let free = |tags: u64| !tags & TOP_BITS;
        let tagged = |tags| (!is_full(tags)).then(|| tags | tag(hash) << (free(tags).trailing_zeros() - 7));
        let mut bucket = self.bucket(hash);
        let slot = loop {
            match update::<IS_SHARED>(&self.tags[bucket], tagged) {
                Some(tags) => break first_slot(bucket, free(tags)),
                None => bucket = self.bucket(bucket as u64 + 1),
            }
        };
        let entry = &self.words[start as usize..][..=key.len()];
        entry[1..].iter().zip(key).for_each(|(cell, &word)| cell.store(word, Relaxed));
        entry[0].store(head.0, Release);
        self.places[slot].store(start + 1, Release);
        true
    }

    /// The head and the key of each entry in the first so many words. It waits for one that is being written.
    fn entries(&self, words: usize) -> impl Iterator<Item = (Head, &[AtomicU64])> {
        let mut rest = &self.words[..words];
        std::iter::from_fn(move || {
            let head = loop {
                match rest.first()?.load(Acquire) {
                    0 => std::thread::yield_now(),
                    head => break Head(head),
                }
            };
            Some((head, &rest.split_off(..=head.len())?[1..]))
        })
    }

    /// Replaces a full map by a larger one, or else by one without the half that took the least work.
    #[cold]
    pub fn make_room(map: &mut Arc<Self>, key_len: usize, limits: &Limits) {
        let used = map.used.0.load(Relaxed);
        let (len, used) = ((used >> 32) as usize, used as u32 as usize);
        let buckets = (2 * len).div_ceil(MOST_IN_A_BUCKET).next_power_of_two().max(16);
        let words = (used + 1 + key_len).div_ceil(len + 1).saturating_mul(buckets * MOST_IN_A_BUCKET);
        let words = words.min(used.saturating_add(1 + key_len).saturating_mul(4)).max(used + 1 + key_len);
        let index = |buckets: usize| buckets * (1 + SLOTS_IN_A_BUCKET / 2);
        let has_room = |words: usize| limits.ensure_room::<u64>(words).is_ok();
        let (target, least_work) = if words < MOST_WORDS && has_room(words + index(buckets)) {
            (Arc::new(Self::new(buckets, words)), 0)
        } else if let Some(Self { tags, places, used: count, .. }) = Arc::get_mut(map) {
            tags.fill_with(Default::default);
            places.fill_with(Default::default);
            *count = Used(0.into());
            (map.clone(), map.least_work_of_the_hardest(used / 2, used))
        } else {
            // Other threads are reading it, so what is kept has to fit beside it.
            let kept = (1..8).map(|halvings| used >> halvings).find(|kept| has_room(kept + index(map.tags.len())));
            let copy = Self::new(map.tags.len(), map.words.len());
            (Arc::new(copy), map.least_work_of_the_hardest(kept.unwrap_or(0), used))
        };
        let mut key = Vec::new();
        for (head, stored) in map.entries(used).filter(|(head, _)| head.work() >= least_work) {
            key.clear();
            key.extend(stored.iter().map(|word| word.load(Relaxed)));
            target.add::<false>(&key, hash_of(&key), head);
        }
        if Arc::ptr_eq(map, &target) {
            // A head of 0 tells that an entry is still being written.
            map.words[map.used.0.load(Relaxed) as u32 as usize..].iter().for_each(|word| word.store(0, Relaxed));
        }
        *map = target;
    }

    /// The least work that leaves at most `kept` of the `used` words, and half of the entries.
    fn least_work_of_the_hardest(&self, kept: usize, used: usize) -> u32 {
        let mut sizes = [(0, 0); 64];
        for (head, key) in self.entries(used) {
            let (entries, words) = &mut sizes[head.work() as usize];
            (*entries, *words) = (*entries + 1, *words + 1 + key.len());
        }
        let (mut entries, mut words) = (0, 0);
        let is_too_much = |size: &(usize, usize)| {
            (entries, words) = (entries + size.0, words + size.1);
            words > kept || entries > self.tags.len() * MOST_IN_A_BUCKET / 2
        };
        sizes.iter().rposition(is_too_much).map_or(0, |work| work as u32 + 1)
    }
}
