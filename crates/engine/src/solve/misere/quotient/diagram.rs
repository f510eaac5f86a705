//! Infinite sets of positions, held exactly.
//!
//! A position is a count of each of the parts 1 to n. A set at level n is the sequence of its slices, which are sets
//! at level n − 1: slice k holds the positions that have k copies of part n. The sequence repeats from some point
//! on, and equal sets are stored once, so that they are equal as numbers.

use base::error::{Error, ErrorKind};
use foldhash::fast::FixedState;
use indexmap::IndexSet;
use smallvec::{SmallVec, smallvec};

use crate::rules::Flow;
use crate::solve::misere::effort::{Effort, deeper};
use crate::solve::misere::followers::Map;

pub(super) type Set = u32;
pub(super) type Slices = SmallVec<[Set; 6]>;

/// The empty set, at every level.
pub(super) const EMPTY: Set = 0;
/// The other set at level 0, which holds the position with no parts.
pub(super) const POINT: Set = 1;

#[derive(Clone, PartialEq, Eq, Hash)]
struct Node {
    level: u32,
    /// The slice that follows the last.
    repeat_from: u32,
    slices: Slices,
}

pub(super) struct Diagram {
    nodes: IndexSet<Node, FixedState>,
    unions: Map<(Set, Set), Set>,
    shifts: Map<(Set, u32), Set>,
}

impl Default for Diagram {
    fn default() -> Self {
        let leaves = [EMPTY, POINT].map(|leaf| Node { level: 0, repeat_from: 0, slices: smallvec![leaf] });
        Self { nodes: leaves.into_iter().collect(), unions: Map::default(), shifts: Map::default() }
    }
}

impl Diagram {
    /// The set whose slices are these, and then those from `repeat_from` on, again and again.
    pub fn set(&mut self, level: u32, mut slices: Slices, mut repeat_from: usize, effort: &Effort) -> Flow<Set> {
        effort.spend(slices.len())?;
        let cycle = &slices[repeat_from..];
        let repeats =
            |&period: &usize| cycle.len().is_multiple_of(period) && cycle[period..] == cycle[..cycle.len() - period];
        slices.truncate(repeat_from + (1..=cycle.len() / 2).find(repeats).unwrap_or(cycle.len()));
        while repeat_from > 0 && slices.last() == Some(&slices[repeat_from - 1]) {
            slices.pop();
            repeat_from -= 1;
        }
        if slices[..] == [EMPTY] {
            return Ok(EMPTY);
        }
        effort.before_insert::<Node>(self.nodes.len(), self.nodes.capacity())?;
        let (index, _) = self.nodes.insert_full(Node { level, repeat_from: repeat_from as u32, slices });
        Ok(Set::try_from(index).map_err(|_| Error::new(ErrorKind::OutOfMemory, "a table of positions is full"))?)
    }

    /// How many slices come before the repeating ones, and how many repeat.
    pub fn shape(&self, set: Set) -> (usize, usize) {
        let node = &self.nodes[set as usize];
        (node.repeat_from as usize, node.slices.len() - node.repeat_from as usize)
    }

    #[inline]
    pub fn slice(&self, set: Set, copies: usize) -> Set {
        let Node { repeat_from, slices, .. } = &self.nodes[set as usize];
        let start = *repeat_from as usize;
        slices.get(copies).copied().unwrap_or_else(|| slices[start + (copies - start) % (slices.len() - start)])
    }

    /// Whether the set holds the position with no parts.
    pub fn holds_origin(&self, mut set: Set) -> bool {
        while set > POINT {
            set = self.slice(set, 0);
        }
        set == POINT
    }

    pub fn union(&mut self, a: Set, b: Set, effort: &Effort) -> Flow<Set> {
        let (a, b) = (a.min(b), a.max(b));
        if a == EMPTY || a == b {
            return Ok(b);
        }
        if let Some(&known) = self.unions.get(&(a, b)) {
            return Ok(known);
        }
        let ((a_start, a_period), (b_start, b_period)) = (self.shape(a), self.shape(b));
        let start = a_start.max(b_start);
        let laps = (1..b_period).find(|laps| laps * a_period % b_period == 0).unwrap_or(b_period);
        effort.limits.ensure_room::<Set>(start + laps * a_period)?;
        let mut slices = Slices::new();
        for copies in 0..start + laps * a_period {
            slices.push(deeper(|| self.union(self.slice(a, copies), self.slice(b, copies), effort))?);
        }
        let union = self.set(self.nodes[a as usize].level, slices, start, effort)?;
        effort.before_insert::<[Set; 3]>(self.unions.len(), self.unions.capacity())?;
        self.unions.insert((a, b), union);
        Ok(union)
    }

    /// The positions that are in `set` once the part of level `part` is added to them.
    pub fn shift(&mut self, set: Set, part: u32, effort: &Effort) -> Flow<Set> {
        if set == EMPTY {
            return Ok(EMPTY);
        }
        effort.spend(1)?;
        if let Some(&known) = self.shifts.get(&(set, part)) {
            return Ok(known);
        }
        let Node { level, repeat_from, mut slices } = self.nodes[set as usize].clone();
        for (copies, slice) in slices.iter_mut().enumerate() {
            *slice =
                if level == part { self.slice(set, copies + 1) } else { deeper(|| self.shift(*slice, part, effort))? };
        }
        let shifted = self.set(level, slices, repeat_from as usize, effort)?;
        effort.before_insert::<[Set; 3]>(self.shifts.len(), self.shifts.capacity())?;
        self.shifts.insert((set, part), shifted);
        Ok(shifted)
    }
}
