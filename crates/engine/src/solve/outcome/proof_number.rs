//! Whether a part has a given Grundy number, by depth-first proof-number search over couples.
//!
//! The search of [`couples`](super::couples) stays with an option until it is settled, which is ruinous where options
//! that look alike differ by orders of magnitude. This one keeps, for each couple, an estimate of the work left to prove
//! it won and to prove it lost, and always works where the question as a whole looks nearest to an answer. It keeps
//! the options of every part that is not won at a glance, so it takes far more memory for each position.
//!
//! A game opts in by calling [`has_grundy`] from the hook of that name, and must end.

use std::hash::Hash;

use base::error::{Error, ErrorKind, Result};
use base::number::Count;
use base::stack::with_stack;
use foldhash::fast::FixedState;
use indexmap::IndexMap;
use smallvec::SmallVec;
use values::Player;

use super::count_position;
use super::couples::Known;
use crate::rules::{Lab, Method, Name, Ruleset, Stop, Verdict};
use crate::solve::each_part;
use crate::solve::pool::Pool;

/// The first estimate for proving any couple won: a single option may do it.
const WORK_TO_WIN: u64 = 16;
/// The best option is left once it looks worse than the second best by one part in this many.
const PATIENCE: u64 = 16;
const NEVER: u64 = u64::MAX;
const NONE: u32 = u32::MAX;

/// Guesses the work of proving that the mover loses a part: about `WORK_TO_WIN` for each of its options.
type Guess<P> = fn(&P) -> u32;

/// Whether a part in normal form has the Grundy number `star`.
pub fn has_grundy<R: Ruleset>(
    rules: &R,
    guess: Guess<R::State>,
    part: &R::State,
    star: &Count,
    lab: &Lab,
) -> Result<Verdict<bool>> {
    // No part that can be searched has 2^31 options.
    let Some(star) = star.small().filter(|&star| star < Known::EXACT.into()) else {
        return Ok((false, Method::Search));
    };
    let graphs: &Pool<Graph<R::State>> = lab.table(rules)?;
    let lost = graphs.with(|graph| {
        Search { rules, guess, lab, graph, unseen: Vec::new(), positions: 0 }.is_lost(part, star as u32)
    })?;
    Ok((lost, Method::Search))
}

/// Estimates of the work left to prove that the mover wins, and that the mover loses. Only a proof makes one 0.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Work {
    win: u64,
    loss: u64,
}

impl Work {
    const UNBOUNDED: Self = Self { win: NEVER, loss: NEVER };
    const WON: Self = Self { win: 0, loss: NEVER };
    const LOST: Self = Self { win: NEVER, loss: 0 };

    fn settled(lost: bool) -> Self {
        if lost { Self::LOST } else { Self::WON }
    }
}

/// Shared followers are counted along every path, so estimates can outgrow any word.
fn add(work: u64, more: u64) -> u64 {
    work.saturating_add(more).min(NEVER - 1)
}

/// A part, by its index in the graph, beside a Nim heap.
#[derive(Clone, Copy)]
struct Couple {
    part: u32,
    heap: u32,
}

struct Node {
    known: Known,
    /// What the game's `Guess` says of it.
    hardness: u32,
    /// The head of its list in `Graph::tried`, or `NONE`.
    tried: u32,
    /// Where its options start in `Graph::options`, or `NONE`.
    options: u32,
}

/// A heap that a part has been searched with.
struct Tried {
    work: Work,
    heap: u32,
    next: u32,
}

struct Graph<P> {
    nodes: IndexMap<P, Node, FixedState>,
    tried: Vec<Tried>,
    /// For each opened part, the number of its options; for each of those a nimber, a number of parts, and the parts.
    options: Vec<u32>,
    /// How many bytes the graph may take before the budget is asked again.
    room: usize,
}

impl<P> Default for Graph<P> {
    fn default() -> Self {
        Self { nodes: IndexMap::default(), tried: Vec::new(), options: Vec::new(), room: 0 }
    }
}

/// A move from a couple, which leaves a heap and the parts at `Graph::options[parts..]`.
#[derive(Clone, Copy)]
struct Move {
    heap: u32,
    /// `NONE` for a move in the heap, which leaves the part as it is.
    parts: u32,
}

/// What a move leaves, as far as is known.
#[derive(Clone, Copy)]
struct Prospect {
    work: Work,
    /// What to search next.
    next: Couple,
    /// Whether that is only to find the Grundy number of one of several parts.
    is_aside: bool,
}

impl<P: Eq + Hash> Graph<P> {
    fn bytes(&self) -> usize {
        self.nodes.len() * size_of::<(P, Node, [usize; 3])>() + size_of_val(&*self.tried) + size_of_val(&*self.options)
    }

    #[inline]
    fn node(&self, part: u32) -> &Node {
        &self.nodes[part as usize]
    }

    fn tried(&self, node: &Node, heap: u32) -> Option<usize> {
        let mut at = node.tried as usize;
        while self.tried.get(at)?.heap != heap {
            at = self.tried[at].next as usize;
        }
        Some(at)
    }

    #[inline]
    fn work(&self, couple: Couple) -> Work {
        let node = self.node(couple.part);
        if let Some(lost) = node.known.is(couple.heap) {
            return Work::settled(lost);
        }
        self.tried(node, couple.heap).map_or_else(|| node.first_estimate(), |at| self.tried[at].work)
    }

    fn record(&mut self, Couple { part, heap }: Couple, work: Work) {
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
    fn moves(&self, Couple { part, heap }: Couple) -> Option<Vec<Move>> {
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
    fn prospect(&self, from: &u32, Move { mut heap, parts }: Move) -> Prospect {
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

    /// Drops all lists of options, and the parts that were never searched. Proofs and estimates stay.
    fn forget_options(&mut self) {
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

struct Search<'a, R: Ruleset> {
    rules: &'a R,
    guess: Guess<R::State>,
    lab: &'a Lab<'a>,
    graph: &'a mut Graph<R::State>,
    /// The parts in the options being listed that are not in the graph, each with its place in `Graph::options`.
    unseen: Vec<(R::State, u32)>,
    positions: u64,
}

impl<R: Ruleset> Search<'_, R> {
    fn is_lost(&mut self, part: &R::State, heap: u32) -> Result<bool> {
        let mut kept = 0;
        loop {
            let root = Couple { part: self.index_of(part.clone()), heap };
            match self.search(root, Work::UNBOUNDED) {
                Ok(()) => return Ok(self.graph.work(root) == Work::LOST),
                Err(error) if error.kind() == ErrorKind::OutOfMemory && self.lab.limits.check().is_ok() => {
                    self.graph.forget_options();
                    // With little learnt or little room left, the time would go into opening the same parts again.
                    let before = std::mem::replace(&mut kept, self.graph.bytes());
                    if kept <= before + before / 64 || kept >= self.graph.room / 8 * 7 {
                        return Err(error);
                    }
                }
                Err(error) => return Err(error),
            }
        }
    }

    fn index_of(&mut self, part: R::State) -> u32 {
        let entry = self.graph.nodes.entry(part);
        let index = entry.index() as u32;
        entry.or_insert_with_key(|part| Node {
            known: Known::default(),
            hardness: (self.guess)(part),
            tried: NONE,
            options: NONE,
        });
        index
    }

    /// Works on a couple until it is settled, or one of its estimates reaches its bound.
    fn search(&mut self, couple: Couple, bound: Work) -> Result<()> {
        if matches!(self.graph.work(couple), Work::WON | Work::LOST) {
            return Ok(());
        }
        let is_open = self.graph.node(couple.part).options != NONE || self.open(couple)?;
        let work = match is_open.then(|| self.graph.moves(couple)).flatten() {
            Some(moves) => with_stack(|| self.try_moves(couple.part, moves, bound))?,
            None => Work::WON,
        };
        self.graph.record(couple, work);
        Ok(())
    }

    fn try_moves(&mut self, from: u32, mut moves: Vec<Move>, bound: Work) -> Result<Work> {
        loop {
            self.lab.limits.check()?;
            // To win takes one move that leaves a loss; to lose, every move must leave a win.
            let (mut win, mut loss, mut best, mut second_best) = (NEVER, 0, None, NEVER);
            moves.retain(|&candidate| {
                let prospect = self.graph.prospect(&from, candidate);
                loss = add(loss, prospect.work.win);
                second_best = second_best.min(win.max(prospect.work.loss));
                if prospect.work.loss < win {
                    (win, best) = (prospect.work.loss, Some(prospect));
                }
                prospect.work != Work::WON
            });
            let Some(Prospect { next, is_aside, .. }) = best else { return Ok(Work::LOST) };
            if win == 0 {
                return Ok(Work::WON);
            }
            if win >= bound.win || loss >= bound.loss {
                return Ok(Work { win, loss });
            }
            let rival = second_best.saturating_add(second_best / PATIENCE + 1);
            let slack = [bound.loss - loss, bound.win.min(rival) - win];
            let [to_win, to_lose] = if is_aside { [slack[0].min(slack[1]); 2] } else { slack };
            let now = self.graph.work(next);
            self.search(next, Work { win: now.win.saturating_add(to_win), loss: now.loss.saturating_add(to_lose) })?;
        }
    }

    /// Lists the options of a couple's part, unless one of them is already known to win. Tells whether it did.
    #[inline(never)]
    fn open(&mut self, Couple { part, heap }: Couple) -> Result<bool> {
        count_position(&mut self.positions, self.lab)?;
        let Self { rules, lab, graph: Graph { nodes, options, .. }, unseen, .. } = self;
        let (state, node) = nodes.get_index(part as usize).expect("a couple's part is in the graph");
        let (start, mut known) = (options.len(), node.known);
        unseen.clear();
        options.push(0);
        let is_won = Stop::settle(rules.moves(state, Player::EITHER, lab, &mut |_: Name, to: &[R::State]| {
            let option = options.len();
            options[start] += 1;
            options.extend([0, 0]);
            each_part(*rules, to, |part| {
                match nodes.get_full(part) {
                    Some((.., node)) if let Some(grundy) = node.known.exact() => options[option] ^= grundy,
                    Some((index, ..)) => options.push(index as u32),
                    None => {
                        lab.limits.push(unseen, (part.clone(), options.len() as u32))?;
                        options.push(NONE);
                    }
                }
                Ok(())
            })?;
            options[option + 1] = (options.len() - option - 2) as u32;
            let [star, 0] = options[option..] else { return Ok(()) };
            known = known.without(star);
            if star == heap { Err(Stop::Enough) } else { Ok(()) }
        }))?;
        nodes[part as usize].known = known;
        if is_won {
            options.truncate(start);
            return Ok(false);
        }
        self.make_room(self.unseen.len())?;
        while let Some((unseen, place)) = self.unseen.pop() {
            self.graph.options[place as usize] = self.index_of(unseen);
        }
        self.graph.nodes[part as usize].options = start as u32;
        Ok(true)
    }

    fn make_room(&mut self, nodes: usize) -> Result<()> {
        let needed = self.graph.bytes().saturating_add(nodes.saturating_mul(size_of::<(R::State, Node)>()));
        if needed > self.graph.room {
            // The lists are numbered by 32 bits, and have at least 4 bytes for each entry.
            if u32::try_from(needed / 2).is_err() {
                return Err(Error::new(
                    ErrorKind::OutOfMemory,
                    "this search needs more than the 8 GiB that it can use",
                ));
            }
            // An eighth is for growth, and the rest for an index that doubles.
            self.lab.limits.ensure_room::<u8>(needed - self.graph.room + needed / 3)?;
            self.graph.room = needed + needed / 8;
        }
        Ok(())
    }
}
