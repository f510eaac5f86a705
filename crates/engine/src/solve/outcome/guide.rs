//! What one thread learns of a game as it searches: which nodes are likely to be lost, and what it takes to show that.
//!
//! Each is a linear function of a node's features, fitted to every node that is finished. Most of those are small, but
//! the same patterns make up the large ones.

use super::key_map::hash_of;

const PATTERN_BITS: u32 = 12;
const CLASS_BITS: u32 = 13;
/// A node has many patterns, so each counts for less than a class.
const PATTERN_SHARE: f32 = 0.5;
/// How much of an error one lesson mends.
const RATE: f32 = 0.02;
/// The power of the chance in a cost. It is below 1 since a move that fails leaves much in the table.
const CAUTION: f32 = 0.7;
const MOST_SIGHTINGS: usize = 1 << 18;
/// Tiny searches make no tables.
const FIRST_LESSON: u32 = 32;

/// How a [`Tree`](super::Tree) describes a node.
#[derive(Default)]
pub struct Features {
    /// The first guess at the logarithm of the positions that it takes to show that the mover loses.
    pub size: f32,
    /// Nodes that differ in this share nothing.
    salt: u64,
    patterns: Vec<u16>,
    amounts: Vec<(u16, f32)>,
}

impl Features {
    pub fn begin(&mut self, kind_of_node: u64) {
        (self.size, self.salt) = (0.0, kind_of_node.wrapping_mul(0xd6e8_feb8_6659_fd93));
        self.patterns.clear();
        self.amounts.clear();
    }

    #[inline(always)]
    pub fn pattern(&mut self, hash: u64) {
        self.patterns.push(((hash ^ self.salt) >> (64 - PATTERN_BITS)) as u16);
    }

    /// Says that the node is in one class of some kind.
    #[inline]
    pub fn class(&mut self, kind: u8, which: i64) {
        self.add(kind, which, 1.0);
    }

    #[inline]
    pub fn amount(&mut self, kind: u8, amount: f32) {
        self.add(kind, i64::MIN, amount.clamp(-3.0, 3.0));
    }

    #[inline]
    fn add(&mut self, kind: u8, which: i64, amount: f32) {
        let hash = hash_of(&[self.salt ^ u64::from(kind), which as u64]);
        self.amounts.push(((1 << PATTERN_BITS) + (hash >> (64 - CLASS_BITS)) as u16, amount));
    }
}

#[derive(Clone, Copy)]
pub(super) struct Guess {
    /// The logarithms of the odds that the node is lost, and of the positions that it takes to show it.
    odds: f32,
    work: f32,
}

impl Guess {
    /// About the logistic function. A root is quicker than a power, and the same on every machine.
    pub fn chance(self) -> f32 {
        (1.0 + self.odds / (self.odds * self.odds + 3.0).sqrt()) / 2.0
    }

    /// About the work, divided by a power of the chance that it pays.
    pub fn cost(self) -> f32 {
        let doubt = ((self.odds * self.odds + 2.0).sqrt() - self.odds) / 2.0;
        power((self.work + CAUTION * doubt).clamp(-40.0, 60.0))
    }
}

/// About e to this power and its inverse, by the bits of a float.
fn power(exponent: f32) -> f32 {
    f32::from_bits((exponent * 12_102_203.0 + 1_065_353_216.0) as u32)
}

pub(super) fn logarithm(number: f32) -> f32 {
    (number.to_bits() as f32 - 1_065_353_216.0) / 12_102_203.0
}

#[derive(Default)]
pub(super) struct Guide {
    pub features: Features,
    weights: Vec<[f32; 2]>,
    lessons: u32,
    /// By the hash of a part: the upper half of that, and how often it has come up since another took its place.
    sightings: Vec<[u32; 2]>,
    sighted: u32,
}

impl Guide {
    /// Of the node in `features`.
    pub fn guess(&self) -> Guess {
        let Features { size, patterns, amounts, .. } = &self.features;
        if self.weights.is_empty() {
            return Guess { odds: 0.0, work: *size };
        }
        let plus = |sum: [f32; 2], &(at, amount): &(u16, f32)| {
            let weight = self.weights[usize::from(at)];
            [sum[0] + weight[0] * amount, sum[1] + weight[1] * amount]
        };
        let of_patterns = patterns.iter().fold([0.0; 2], |sum, &at| plus(sum, &(at, 1.0)));
        let [odds, work] = amounts.iter().fold(of_patterns.map(|sum| sum * PATTERN_SHARE), plus);
        Guess { odds, work: work + size }
    }

    /// Takes a step towards what the node in `features` turned out to be.
    pub fn learn(&mut self, is_lost: bool, positions: u64) {
        if self.lessons < FIRST_LESSON {
            self.lessons += 1;
            return;
        }
        self.weights.resize((1 << PATTERN_BITS) + (1 << CLASS_BITS), [0.0; 2]);
        let (guess, Features { patterns, amounts, .. }) = (self.guess(), &self.features);
        // On a large board one pattern comes many times, and a full step would overshoot.
        let rate = RATE * (24.0 / patterns.len() as f32).powi(2).min(1.0);
        let of_work = if is_lost { logarithm(positions.max(1) as f32) - guess.work } else { 0.0 };
        let step = [f32::from(u8::from(is_lost)) - guess.chance(), of_work.clamp(-4.0, 4.0) / 2.0];
        for (at, amount) in patterns.iter().map(|&at| (at, PATTERN_SHARE)).chain(amounts.iter().copied()) {
            let weight = &mut self.weights[usize::from(at)];
            *weight = [weight[0] + rate * amount * step[0], weight[1] + rate * amount * step[1]];
        }
    }

    /// Counts that a part has come up, and tells how often it has lately.
    pub fn sight(&mut self, part: &[u64]) -> u32 {
        self.sighted = self.sighted.saturating_add(1);
        // The table grows with the search, and starts afresh when it does.
        if self.sighted as usize > 4 * self.sightings.len() && self.sightings.len() < MOST_SIGHTINGS {
            self.sightings = vec![[0; 2]; (8 * self.sightings.len()).max(512)];
        }
        let (hash, cells) = (hash_of(part), self.sightings.len());
        let (cell, tag) = (&mut self.sightings[hash as usize & (cells - 1)], (hash >> 32) as u32);
        *cell = [tag, if cell[0] == tag { cell[1].saturating_add(1) } else { 1 }];
        cell[1]
    }
}
