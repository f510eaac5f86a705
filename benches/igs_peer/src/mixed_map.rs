//! The standard hash map, with igs's own bit mixer in place of SipHash, which is slow on a key of one word.

use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hasher};

use igs::dbs::{NimbersProvider, NimbersStorer};
use igs::transposition_table::bit_mixer::stafford13;

#[derive(Default)]
struct Mixer(u64);

impl Hasher for Mixer {
    fn write(&mut self, _: &[u8]) {
        unreachable!("a position is one word");
    }

    fn write_u64(&mut self, position: u64) {
        self.0 = stafford13(position, u64::MAX);
    }

    fn finish(&self) -> u64 {
        self.0
    }
}

pub struct MixedMap(HashMap<u64, u8, BuildHasherDefault<Mixer>>);

impl MixedMap {
    pub fn with_capacity(positions: usize) -> Self {
        Self(HashMap::with_capacity_and_hasher(positions, BuildHasherDefault::default()))
    }
}

impl NimbersProvider<u64> for MixedMap {
    fn get_nimber(&self, position: &u64) -> Option<u8> {
        self.0.get(position).copied()
    }
}

impl NimbersStorer<u64> for MixedMap {
    fn store_nimber(&mut self, position: u64, nimber: u8) {
        self.0.insert(position, nimber);
    }
}
