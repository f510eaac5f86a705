//! The nodes that a proof-number search has met, with their options and its estimates. Proofs go to the table too.

use foldhash::fast::FixedState;
use indexmap::IndexMap;
use smallvec::SmallVec;

use super::table::Known;

/// The first estimate for proving any couple won: a single option may do it.
const WORK_TO_WIN: u64 = 16;
pub(super) const NEVER: u64 = u64::MAX;
pub(super) const NONE: u32 = u32::MAX;

/// Estimates of the work left to prove that the mover wins, and that the mover loses. Only a proof makes one 0.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Work {
    pub win: u64,
    pub loss: u64,
}

impl Work {
    pub const UNBOUNDED: Self = Self { win: NEVER, loss: NEVER };
    pub const WON: Self = Self { win: 0, loss: NEVER };
    pub const LOST: Self = Self { win: NEVER, loss: 0 };

    pub fn settled(lost: bool) -> Self {
        if lost { Self::LOST } else { Self::WON }
    }
}

/// Shared followers are counted along every path, so estimates can outgrow any word.
pub(super) fn add(work: u64, more: u64) -> u64 {
    work.saturating_add(more).min(NEVER - 1)
}

/// A part, by its index in the graph, beside a Nim heap.
#[derive(Clone, Copy)]
pub(super) struct Couple {
    pub part: u32,
    pub heap: u32,
}

pub(super) struct Node {
    pub known: Known,
    /// See `Hints::work_to_refute`.
    hardness: u32,
    /// The head of its list in `Graph::tried`, or `NONE`.
    tried: u32,
    /// Where its options start in `Graph::options`, or `NONE`.
    pub options: u32,
}

/// A heap that a part has been searched with.
struct Tried {
    work: Work,
    heap: u32,
    next: u32,
}

pub(super) type Key = SmallVec<[u64; 5]>;

#[derive(Default)]
pub(super) struct Graph {
    pub nodes: IndexMap<Key, Node, FixedState>,
    tried: Vec<Tried>,
    /// For each opened part, the number of its options; for each of those a nimber, a number of parts, and the parts.
    pub options: Vec<u32>,
}

/// A move from a couple, which leaves a heap and the parts at `Graph::options[parts..]`.
#[derive(Clone, Copy)]
pub(super) struct Move {
    heap: u32,
    /// `NONE` for a move in the heap, which leaves the part as it is.
    parts: u32,
}

/// What a move leaves, as far as is known.
#[derive(Clone, Copy)]
pub(super) struct Prospect {
    pub work: Work,
    /// What to search next.
    pub next: Couple,
    /// Whether that is only to find the Grundy number of one of several parts.
    pub is_aside: bool,
}

impl Graph {
    pub fn bytes(&self) -> usize {
        self.nodes.len() * size_of::<(Key, Node, [usize; 3])>()
            + size_of_val(&*self.tried)
            + size_of_val(&*self.options)
    }

    #[inline]
    pub fn node(&self, part: u32) -> &Node {
        &self.nodes[part as usize]
    }

    /// The index of a node, which is added if it is new.
    pub fn index_of(&mut self, key: &[u64], first_look: impl FnOnce() -> (Known, u32)) -> u32 {
        let new = || {
            let (known, hardness) = first_look();
            Node { known, hardness, tried: NONE, options: NONE }
        };
        self.nodes.get_index_of(key).unwrap_or_else(|| self.nodes.insert_full(key.into(), new()).0) as u32
    }

    fn tried(&self, node: &Node, heap: u32) -> Option<usize> {
        let mut at = node.tried as usize;
        while self.tried.get(at)?.heap != heap {
            at = self.tried[at].next as usize;
        }
        Some(at)
    }

    #[inline]
    pub fn work(&self, couple: Couple) -> Work {
        let node = self.node(couple.part);
        if let Some(lost) = node.known.is(couple.heap) {
            return Work::settled(lost);
        }
        self.tried(node, couple.heap).map_or_else(|| node.first_estimate(), |at| self.tried[at].work)
    }

    pub fn record(&mut self, Couple { part, heap }: Couple, work: Work) {
        let at = self.tried(self.node(part), heap);
        let node = &mut self.nodes[part as usize];
        match work {
            Work::LOST => node.known = Known::exactly(heap),
            Work::WON if node.known.exact().is_none() => node.known = node.known.without(heap),
            _ => {}
        }
        match at {
            _ if node.known.is(heap).is_some() => {}
            Some(at) => self.tried[at].work = work,
            None => {
                let next = std::mem::replace(&mut node.tried, self.tried.len() as u32);
                self.tried.push(Tried { work, heap, next });
            }
        }
    }

    /// The moves from a couple whose part has been opened, unless its heap is more than the part can be worth.
    pub fn moves(&self, Couple { part, heap }: Couple) -> Option<Vec<Move>> {
        let mut at = self.node(part).options as usize;
        let count = self.options[at];
        let in_heap = (0..heap).map(|heap| Move { heap, parts: NONE });
        let in_part = (0..count).map(|_| {
            let found = Move { heap: heap ^ self.options[at + 1], parts: at as u32 + 2 };
            at += 2 + self.options[at + 2] as usize;
            found
        });
        (heap <= count).then(|| in_heap.chain(in_part).collect())
    }

    #[inline]
    pub fn prospect(&self, from: &u32, Move { mut heap, parts }: Move) -> Prospect {
        let parts = match self.options.get(parts as usize..) {
            Some([count, rest @ ..]) => &rest[..*count as usize],
            _ => std::slice::from_ref(from),
        };
        let mut open = SmallVec::<[u32; 4]>::new();
        for &part in parts {
            match self.node(part).known.exact() {
                Some(grundy) => heap ^= grundy,
                // Twins cancel.
                None if open.last() == Some(&part) => drop(open.pop()),
                None => open.push(part),
            }
        }
        match open[..] {
            [] => Prospect { work: Work::settled(heap == 0), next: Couple { part: NONE, heap }, is_aside: false },
            [part] => Prospect { work: self.work(Couple { part, heap }), next: Couple { part, heap }, is_aside: false },
            _ => self.prospect_of_several(&mut open),
        }
    }

    /// All but the hardest part need their Grundy numbers, the easiest first.
    fn prospect_of_several(&self, parts: &mut [u32]) -> Prospect {
        parts.sort_unstable_by_key(|&part| self.node(part).hardness);
        let (&hardest, others) = parts.split_last().expect("there are several");
        let steps = others.iter().map(|&part| self.work(self.least_candidate(part)));
        let aside = steps.map(|work| work.win.min(work.loss)).fold(0, add);
        let Work { win, loss } = self.node(hardest).first_estimate();
        let work = Work { win: add(aside, win), loss: add(aside, loss) };
        Prospect { work, next: self.least_candidate(others[0]), is_aside: true }
    }

    /// The part beside the least heap that may yet be its Grundy number.
    fn least_candidate(&self, part: u32) -> Couple {
        let mut couple = Couple { part, heap: 0 };
        while self.work(couple) == Work::WON {
            couple.heap += 1;
        }
        couple
    }

    /// Drops all lists of options, and the nodes that were never searched. Proofs and estimates stay.
    pub fn forget_options(&mut self) {
        self.options.clear();
        self.nodes.retain(|_, node| {
            node.options = NONE;
            node.known.exact().is_some() || node.known.ruled_out() > 0 || node.tried != NONE
        });
    }
}

impl Node {
    /// A part that has been searched with other heaps has fewer numbers left to be, and much of its tree is known.
    fn first_estimate(&self) -> Work {
        Work { win: WORK_TO_WIN, loss: (self.hardness / (1 + self.known.ruled_out())).max(1).into() }
    }
}
