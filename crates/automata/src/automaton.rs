//! Automata that read one digit of one number at a time, so that many numbers make no large alphabet.

use std::hash::Hash;

use foldhash::fast::RandomState;
use indexmap::IndexSet;
use itertools::Itertools;
use logic::{Numeration, Var};
use smallvec::SmallVec;

use crate::{Flow, Halt, Work};

/// From here nothing is accepted.
pub(crate) const DEAD: u32 = u32::MAX;
const MOST_NODES: usize = 1 << 22;

/// It reads the highest digit of each track in turn, then the next of each, and so on. It accepts only the digits of
/// numbers, with any number of zeros before them. Each is the smallest for its language, and so equal to no other.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Automaton {
    pub(crate) numeration: Numeration,
    /// Ascending.
    pub(crate) tracks: Vec<Var>,
    /// For each track, the node of the next layer for each node and digit. After the last layer comes the first.
    pub(crate) layers: Vec<Vec<u32>>,
    /// For each node of the first layer. These are its states, and it starts in state 0.
    pub(crate) accepts: Vec<bool>,
}

impl Automaton {
    pub fn constant(numeration: Numeration, truth: bool) -> Self {
        Self { numeration, tracks: Vec::new(), layers: Vec::new(), accepts: vec![truth] }
    }

    pub fn numeration(&self) -> Numeration {
        self.numeration
    }

    pub fn heaps(&self) -> usize {
        self.tracks.len()
    }

    pub fn states(&self) -> usize {
        self.accepts.len()
    }

    pub fn is_empty(&self) -> bool {
        !self.accepts.contains(&true)
    }

    #[inline(always)]
    pub(crate) fn next(&self, layer: usize, node: u32, digit: usize) -> u32 {
        if node == DEAD { DEAD } else { self.layers[layer][node as usize * self.numeration.radix() + digit] }
    }

    #[inline(always)]
    pub(crate) fn is_accepting(&self, state: u32) -> bool {
        state != DEAD && self.accepts[state as usize]
    }

    /// The automaton whose nodes are what `step` makes of `start`, given a layer and a digit. It is not yet minimal.
    pub(crate) fn explore<S: Eq + Hash>(
        (numeration, tracks): (Numeration, Vec<Var>),
        start: S,
        mut step: impl FnMut(&S, usize, usize) -> Flow<Option<S>>,
        accepts: impl Fn(&S) -> bool,
        work: &Work,
    ) -> Flow<Self> {
        let (radix, width) = (numeration.radix(), tracks.len());
        let mut nodes: Vec<IndexSet<S, RandomState>> = (0..width.max(1)).map(|_| IndexSet::default()).collect();
        let mut layers = vec![Vec::new(); width];
        nodes[0].insert(start);
        while width > 0 && layers[0].len() < radix * nodes[0].len() {
            for (layer, row) in layers.iter_mut().enumerate() {
                while row.len() < radix * nodes[layer].len() {
                    work.spend(3 * radix)?;
                    if nodes[layer].len() * width > MOST_NODES {
                        return Err(Halt::Spent);
                    }
                    let node = row.len() / radix;
                    for digit in 0..radix {
                        let next = step(&nodes[layer][node], layer, digit)?;
                        row.push(next.map_or(DEAD, |next| nodes[(layer + 1) % width].insert_full(next).0 as u32));
                    }
                }
            }
        }
        Ok(Self { numeration, tracks, layers, accepts: nodes[0].iter().map(accepts).collect() })
    }

    /// All the values of these tracks.
    pub(crate) fn everything(numeration: Numeration, tracks: Vec<Var>, work: &Work) -> Flow<Self> {
        let step = |&states: &u64, layer: usize, digit| {
            let next = numeration.after(states >> layer & 1 == 1, digit);
            Ok(next.map(|is_restricted| states & !(1 << layer) | u64::from(is_restricted) << layer))
        };
        if tracks.len() > 60 {
            return Err(Halt::Spent);
        }
        Self::explore((numeration, tracks), 0, step, |&states| numeration.may_end(states != 0), work)
    }

    /// Without the words that are the digits of no numbers.
    pub(crate) fn on_numbers(self, work: &Work) -> Flow<Self> {
        let minimal = self.minimal(work)?;
        if minimal.numeration.recurrence()[1] == 0 {
            return Ok(minimal);
        }
        minimal.and(&Self::everything(minimal.numeration, minimal.tracks.clone(), work)?, work)
    }

    /// It also has these tracks, and takes any number on them.
    pub fn with_tracks(&self, tracks: &[Var], work: &Work) -> Flow<Self> {
        let missing = tracks.iter().copied().filter(|track| !self.tracks.contains(track)).sorted().collect_vec();
        if missing.is_empty() {
            Ok(self.clone())
        } else {
            self.and(&Self::everything(self.numeration, missing, work)?, work)
        }
    }

    /// The same with other variables on its tracks, which ascend too.
    pub(crate) fn renamed(&self, tracks: &[Var]) -> Self {
        assert!(tracks.len() == self.tracks.len() && tracks.is_sorted(), "the tracks keep their order");
        Self { tracks: tracks.into(), ..self.clone() }
    }

    pub fn and(&self, other: &Self, work: &Work) -> Flow<Self> {
        self.product(other, |a, b| a && b, work)
    }

    pub fn or(&self, other: &Self, work: &Work) -> Flow<Self> {
        self.on_same_tracks(other, |a, b| a || b, work)
    }

    pub fn differing(&self, other: &Self, work: &Work) -> Flow<Self> {
        self.on_same_tracks(other, |a, b| a != b, work)
    }

    pub fn complement(&self, work: &Work) -> Flow<Self> {
        Self::everything(self.numeration, self.tracks.clone(), work)?.product(self, |a, b| a && !b, work)
    }

    fn on_same_tracks(&self, other: &Self, join: fn(bool, bool) -> bool, work: &Work) -> Flow<Self> {
        self.with_tracks(&other.tracks, work)?.product(&other.with_tracks(&self.tracks, work)?, join, work)
    }

    /// `join` is false of two falsehoods.
    fn product(&self, other: &Self, join: fn(bool, bool) -> bool, work: &Work) -> Flow<Self> {
        assert_eq!(self.numeration, other.numeration, "one proof has one numeration");
        let tracks = self.tracks.iter().merge(&other.tracks).dedup().copied().collect_vec();
        let layers =
            tracks.iter().map(|track| [self, other].map(|one| one.tracks.binary_search(track).ok())).collect_vec();
        let lives_without = [join(false, true), join(true, false)];
        let step = |&[a, b]: &[u32; 2], layer: usize, digit| {
            let a = layers[layer][0].map_or(a, |layer| self.next(layer, a, digit));
            let b = layers[layer][1].map_or(b, |layer| other.next(layer, b, digit));
            let is_alive = (a != DEAD || lives_without[0]) && (b != DEAD || lives_without[1]) && a & b != DEAD;
            Ok(is_alive.then_some([a, b]))
        };
        let accepts = |&[a, b]: &[u32; 2]| join(self.is_accepting(a), other.is_accepting(b));
        Self::explore((self.numeration, tracks), [0, 0], step, accepts, work)?.minimal(work)
    }

    /// The values of the other tracks for which this one has some value.
    pub fn exists(&self, track: Var, work: &Work) -> Flow<Self> {
        type Nodes = SmallVec<[u32; 6]>;
        let Ok(gone) = self.tracks.binary_search(&track) else { return Ok(self.clone()) };
        let tracks = self.tracks.iter().copied().filter(|&other| other != track).collect_vec();
        let (radix, width) = (self.numeration.radix(), tracks.len());
        if width == 0 {
            return Ok(Self::constant(self.numeration, !self.is_empty()));
        }
        let all_after = |nodes: &Nodes| -> Nodes {
            let row = |&node: &u32| &self.layers[gone][node as usize * radix..][..radix];
            nodes.iter().flat_map(row).copied().filter(|&next| next != DEAD).collect()
        };
        let step = |nodes: &Nodes, layer: usize, digit: usize| -> Flow<Option<Nodes>> {
            let mut next = if layer == gone { all_after(nodes) } else { nodes.clone() };
            next.retain(|node| {
                *node = self.next(layer + usize::from(layer >= gone), *node, digit);
                *node != DEAD
            });
            if layer + 1 == width && gone == width {
                next = all_after(&next);
            }
            work.spend(1 + next.len())?;
            next.sort_unstable();
            next.dedup();
            Ok((!next.is_empty()).then_some(next))
        };
        // The number that goes may have more digits than the others.
        let mut start = Nodes::from_slice(&[0]);
        loop {
            let after_zeros = (0..width)
                .try_fold(start.clone(), |nodes, layer| step(&nodes, layer, 0).map(Option::unwrap_or_default))?;
            let wider: Nodes = start.iter().merge(&after_zeros).dedup().copied().collect();
            if std::mem::replace(&mut start, wider) == start {
                break;
            }
        }
        let accepts = |states: &Nodes| states.iter().any(|&state| self.is_accepting(state));
        Self::explore((self.numeration, tracks), start, &step, accepts, work)?.minimal(work)
    }
}
