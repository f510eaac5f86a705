//! The driver for games in which options that look alike differ by orders of magnitude: depth-first proof-number search.
//!
//! It keeps, for each couple of a node and a Nim heap, an estimate of the work left to prove it won and to prove it
//! lost, and always works where the question as a whole looks nearest to an answer. It keeps the options of every node
//! that is not won at a glance, so it takes far more memory for each position. The game has to end.

use base::limits::STEPS_PER_POSITION;

use super::options::{Listing, Options};
use super::proof_graph::{Couple, Graph, Move, NEVER, NONE, Prospect, Work, add};
use super::table::{Address, Busy, Known};
use super::{Driver, Question};
use crate::rules::{Flow, Lab};

/// The best option is left once it looks worse than the second best by one part in this many.
const PATIENCE: u64 = 16;

/// A couple that is worked on until it is settled, or one of its estimates reaches its bound.
struct Frame {
    couple: Couple,
    bound: Work,
    /// Those that are not yet known to fail.
    moves: Vec<Move>,
    options: usize,
    positions_before: u64,
}

pub(super) struct ProofNumber<'a> {
    question: Question<'a>,
    lab: &'a Lab<'a>,
    options: Options<'a>,
    graph: Graph,
    path: Vec<Frame>,
    positions: u64,
    thread: usize,
    /// How many bytes the graph may take before the budget is asked again, and how many it kept when it last forgot.
    room: usize,
    kept: usize,
}

impl<'a> Driver<'a> for ProofNumber<'a> {
    fn join(&mut self, thread: usize, _busy: &'a Busy) {
        self.thread = thread;
    }

    fn refuted(&self) -> Vec<(usize, usize)> {
        self.path.iter().map(|frame| (frame.options - frame.moves.len(), frame.options)).collect()
    }

    fn go_on(&mut self, positions: u64) -> Flow<Option<bool>> {
        self.options.table.refresh();
        self.make_room()?;
        let end = self.positions + positions;
        // Steps that open no node count too, or one thread could go on long after another has finished.
        for _ in 0..64 * positions {
            self.lab.limits.check()?;
            if self.positions >= end {
                break;
            } else if !self.path.is_empty() {
                self.step()?;
                continue;
            }
            let Question { root, star, .. } = self.question;
            self.options.recall(root);
            let root = Couple { part: self.graph.index_of(root, || (Known::default(), 1)), heap: star };
            match self.graph.work(root) {
                work @ (Work::WON | Work::LOST) => return Ok(Some(work == Work::LOST)),
                _ => self.enter(root, Work::UNBOUNDED)?,
            }
        }
        Ok(None)
    }
}

impl<'a> ProofNumber<'a> {
    pub fn new(question: Question<'a>, options: Options<'a>, lab: &'a Lab<'a>) -> Self {
        let (graph, path, positions, thread, room, kept) = Default::default();
        Self { question, lab, options, graph, path, positions, thread, room, kept }
    }

    fn enter(&mut self, couple: Couple, bound: Work) -> Flow {
        let (key, node) =
            self.graph.nodes.get_index_mut(couple.part as usize).expect("a couple's part is in the graph");
        node.known = node.known.and(self.options.table.get(Address::new(key, None)));
        if matches!(self.graph.work(couple), Work::WON | Work::LOST) {
            return Ok(());
        }
        let positions_before = self.positions;
        let settled = if self.graph.node(couple.part).options == NONE { self.open(couple)? } else { None };
        match settled.map_or_else(|| self.graph.moves(couple).ok_or(false), Err) {
            Ok(moves) => self.path.push(Frame { couple, bound, options: moves.len(), moves, positions_before }),
            Err(is_lost) => self.record(couple, Work::settled(is_lost), 1),
        }
        Ok(())
    }

    /// Goes on to the most promising option of the last couple, or leaves that couple.
    fn step(&mut self) -> Flow {
        let Frame { couple, bound, ref mut moves, positions_before, .. } =
            *self.path.last_mut().expect("it has a path");
        // To win takes one move that leaves a loss; to lose, every move must leave a win.
        let (mut win, mut loss, mut best, mut second_best) = (NEVER, 0, None, NEVER);
        moves.retain(|&candidate| {
            let prospect = self.graph.prospect(&couple.part, candidate);
            loss = add(loss, prospect.work.win);
            second_best = second_best.min(win.max(prospect.work.loss));
            if prospect.work.loss < win {
                (win, best) = (prospect.work.loss, Some(prospect));
            }
            prospect.work != Work::WON
        });
        let work = match best {
            None => Work::LOST,
            Some(_) if win == 0 => Work::WON,
            Some(_) if win >= bound.win || loss >= bound.loss => Work { win, loss },
            Some(Prospect { next, is_aside, .. }) => {
                let rival = second_best.saturating_add(second_best / PATIENCE + 1);
                let slack = [bound.loss - loss, bound.win.min(rival) - win];
                let [to_win, to_lose] = if is_aside { [slack[0].min(slack[1]); 2] } else { slack };
                let now = self.graph.work(next);
                return self
                    .enter(next, Work { win: now.win.saturating_add(to_win), loss: now.loss.saturating_add(to_lose) });
            }
        };
        self.path.pop();
        self.record(couple, work, self.positions - positions_before);
        Ok(())
    }

    fn record(&mut self, couple: Couple, work: Work, positions: u64) {
        self.graph.record(couple, work);
        if matches!(work, Work::WON | Work::LOST) {
            let (key, node) = self.graph.nodes.get_index(couple.part as usize).expect("it has been recorded");
            self.options.store(Address::new(key, None), node.known, positions);
            // It comes back to a node many times, so the last visit does not tell the work. What is lost is the proof.
            if work == Work::LOST || self.path.is_empty() {
                self.options.keep(key, node.known);
            }
        }
    }

    /// Adds the options of a couple's part to the graph, unless the table tells enough of them to say whether it is lost.
    fn open(&mut self, Couple { part, heap }: Couple) -> Flow<Option<bool>> {
        self.positions += 1;
        self.lab.limits.spend(STEPS_PER_POSITION)?;
        let Self { question: Question { tree, .. }, options, graph, lab, thread, .. } = self;
        let (key, node) = graph.nodes.get_index_mut(part as usize).expect("a couple's part is in the graph");
        let listing = options.list_whole((key, heap, node.known))?;
        node.known = options.known;
        if let Listing::Settled(is_lost) = listing {
            return Ok(Some(is_lost));
        }
        node.options = u32::try_from(2 * graph.options.len()).map_err(|_| super::too_large())? / 2;
        graph.options.push(options.stars().len() as u32);
        let mut open = options.parts.iter().filter(|part| part.known.exact().is_none()).peekable();
        for (option, star) in (0..).zip(options.stars()) {
            graph.options.extend([star, 0]);
            let start = graph.options.len();
            while let Some(part) = open.next_if(|part| part.option == option) {
                let key = options.key(part);
                // Each thread sees the guesses a little otherwise, so that they go different ways.
                let slant = if *thread == 0 { 1.0 } else { 0.75 + (part.hash >> (*thread % 48) & 15) as f32 / 30.0 };
                let guess = || (tree.work_to_refute(key, lab).unwrap_or(1) as f32 * slant) as u32;
                let index =
                    graph.index_of(key, || (options.table.get(Address { key, hash: part.hash, slot: None }), guess()));
                graph.options.push(index);
            }
            graph.options[start - 1] = (graph.options.len() - start) as u32;
        }
        Ok(None)
    }

    /// Forgets the options when the budget allows no more of them.
    fn make_room(&mut self) -> Flow {
        let needed = self.graph.bytes();
        if needed <= self.room {
            return Ok(());
        }
        // An eighth is for growth, and the rest for an index that doubles.
        let Err(refusal) = self.lab.limits.ensure_room::<u8>(needed - self.room + needed / 3) else {
            self.room = needed + needed / 8;
            return Ok(());
        };
        self.path.clear();
        self.graph.forget_options();
        // With little learnt or little room left, the time would go into opening the same nodes again.
        let before = std::mem::replace(&mut self.kept, self.graph.bytes());
        if self.kept <= before + before / 64 || self.kept >= self.room / 8 * 7 { Err(refusal.into()) } else { Ok(()) }
    }
}
