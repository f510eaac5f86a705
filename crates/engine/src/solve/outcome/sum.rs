//! A partizan position as its search has it: the hard parts by their keys, and the others by their values.
//!
//! A canonical form is the simplest position equal to a part, and has no dominated move. But the form of a sum can be
//! as large as the product of its terms, so only small ones are added up.

use std::mem::replace;
use std::ops::Range;

use base::error::Result;
use smallvec::SmallVec;
use values::{Arena, Player, Value};

use crate::solve::keys;

/// Two values are added if the product of their sizes is no more than this.
const SMALL_SUM: u64 = 30;
/// Each term beyond this many lets two that are sixteen times as large be added.
const FEW_TERMS: usize = 4;

#[derive(Clone, Default, PartialEq)]
pub struct Sum {
    /// Their keys, in order.
    pub hard: Vec<u64>,
    /// In the order of their handles. None is 0.
    pub values: SmallVec<[Value; 8]>,
}

impl Sum {
    #[inline]
    pub fn copy_from(&mut self, other: &Self) {
        self.hard.clear();
        other.hard.iter().for_each(|&word| self.hard.push(word));
        self.values.clear();
        other.values.iter().for_each(|&value| self.values.push(value));
    }

    /// Where each hard part is, leaving out all but one of those that are equal.
    #[inline]
    pub fn different_parts(&self, width: Option<usize>) -> impl Iterator<Item = Range<usize>> {
        let places = keys::split(&self.hard, width).scan(0, |end, part| Some(replace(end, *end + part.len())..*end));
        places.filter(|place| !self.hard[place.end..].starts_with(&self.hard[place.clone()]))
    }

    #[inline]
    pub fn different_values(&self) -> impl Iterator<Item = (usize, Value)> {
        self.values.iter().copied().enumerate().filter(|&(at, value)| self.values.get(at + 1) != Some(&value))
    }

    pub fn add_value(&mut self, mut value: Value, arena: &Arena) -> Result<()> {
        while value != Value::ZERO {
            let Some(smallest) = (0..self.values.len()).min_by_key(|&at| arena.size(self.values[at])) else {
                self.values.push(value);
                break;
            };
            let most = SMALL_SUM << (4 * self.values.len().saturating_sub(FEW_TERMS)).min(50);
            if u64::from(arena.size(self.values[smallest])) * u64::from(arena.size(value)) <= most {
                value = arena.add(value, self.values.remove(smallest))?;
                continue;
            }
            match self.values.binary_search(&arena.negative(value)?) {
                Ok(twin) => drop(self.values.remove(twin)),
                Err(_) => self.values.insert(self.values.partition_point(|&other| other < value), value),
            }
            break;
        }
        Ok(())
    }
}

/// Adds the key of a node: the mover and the count of values, the values two to a word, and the hard parts.
#[inline]
pub(super) fn pack(hard: &[u64], values: &[Value], mover: Player, words: &mut Vec<u64>) {
    let half = |at: usize| values.get(at).map_or(0, |value| u64::from(value.0));
    words.push(half(0) << 32 | (values.len() as u64) << 1 | mover as u64);
    (1..values.len()).step_by(2).for_each(|at| words.push(half(at + 1) << 32 | half(at)));
    hard.iter().for_each(|&word| words.push(word));
}

#[inline]
pub(super) fn unpack(node: &[u64]) -> (&[u64], impl Iterator<Item = Value>, Player) {
    let count = node[0] as u32 as usize >> 1;
    let values = (1..=count).map(|at| Value((node[at / 2] >> (at % 2 * 32)) as u32));
    (&node[1 + count / 2..], values, Player::BOTH[node[0] as usize & 1])
}
