//! The driver that stays with an option until it is settled, and takes the cheapest first.
//!
//! Its path is on the heap, so a play may be of any length. Threads all take a node's first option, which usually
//! wins; after that, one puts off an option that another is in (Weill's ABDADA).

mod effort;
mod order;
mod restarts;
mod trail;

use std::ops::Range;

use base::limits::STEPS_PER_POSITION;

use super::key_map::hash_of;
use super::options::{Listing, Options};
use super::table::{Address, Busy, Known};
use super::{Driver, Question};
use crate::rules::{Flow, Lab, Stop};
use crate::solve::descent::{MAX_DEPTH, cycle_start, too_deep};
use effort::Effort;
use order::cost;
use restarts::restart_after;
use trail::Trail;

const POSITIONS_BETWEEN_LOOKS: u32 = 400;
/// A tree that has no order for its moves lists so many open ones at first, and past this depth one.
const FEW: usize = 4;
const DEEP: usize = 1 << 12;
/// So many nodes from the start of the path are looked up again in each round.
const LOOKED_BACK: usize = 256;
/// In place of a number that is asked about: whichever the node has.
const ANY: u32 = u32::MAX;
const NO_MORE: u32 = u32::MAX;

/// A part of an option, whose number is not known.
#[derive(Clone)]
struct Open {
    key: Range<u32>,
    hardness: u32,
    option: u32,
    /// What the open parts of its option have to add up to, for the option to win.
    wanted: u32,
    /// A guess at the work of showing that its option wins; negative once the option is begun.
    cost: f32,
    is_optional: bool,
}

/// A node on the path.
struct Frame {
    key: Range<u32>,
    hardness: u32,
    wanted: u32,
    /// The number that its options are being searched for: `wanted`, and if none has that, each lower one.
    star: u32,
    known: Known,
    /// Where its plan starts in `open`, and the keys of that in `words`.
    first_open: u32,
    first_word: u32,
    /// The numbers of the parts of the option in hand that are done.
    beside: u32,
    /// The first move that is not yet listed.
    next_move: u32,
    /// How many options have been listed for `star`.
    options: u32,
    /// Positions, modulo 2^32: when it was entered, when `star` was begun, and how long after that to look ahead.
    entered: u32,
    begun: u32,
    next_look: u32,
    /// How many options it may still put off; none before its first has failed.
    patience: Option<u8>,
}

/// What comes of a look at a node.
enum Glance {
    /// Whether it has the number.
    Settled(bool),
    /// Its plan has been added to `open`. This is the first move that it does not cover.
    Planned(u32),
}

pub(super) struct DepthFirst<'a> {
    question: Question<'a>,
    lab: &'a Lab<'a>,
    options: Options<'a>,
    busy: Option<&'a Busy>,
    is_helper: bool,
    effort: Effort,
    positions: u64,
    next_restart: u64,
    /// See `Busy::starts`.
    starts: u64,
    trail: Option<Trail<'a>>,
    /// The positions of earlier runs, and whether it is still on its way to where they ended.
    earlier: u64,
    is_resuming: bool,
    /// How much of the path is on the trail.
    marked: usize,
    path: Vec<Frame>,
    /// The plans of all the nodes on the path, each with its first part last.
    open: Vec<Open>,
    words: Vec<u64>,
    /// The cost of each of `options`.
    costs: Vec<f32>,
}

impl<'a> Driver<'a> for DepthFirst<'a> {
    fn join(&mut self, thread: usize, busy: &'a Busy) {
        (self.busy, self.is_helper) = (Some(busy), thread > 0);
    }

    fn refuted(&self) -> Vec<(usize, usize)> {
        let ends = self.path.iter().skip(1).map(|frame| frame.first_open as usize);
        let counts = self.path.iter().zip(ends).take(LOOKED_BACK).map(|(frame, end)| {
            let left = self.open[frame.first_open as usize..end].chunk_by(|a, b| a.option == b.option).count();
            // What the table refutes at a glance does not show that the node is lost.
            let is_begun = frame.patience.is_some() || frame.options as usize > 2 * left + 2;
            (if is_begun { (frame.options as usize).saturating_sub(left + 1) } else { 0 }, frame.options as usize)
        });
        counts.collect()
    }

    fn go_on(&mut self, positions: u64) -> Flow<Option<bool>> {
        // On a long play it would only hold a copy of the first thread's path.
        if self.is_helper && self.path.len() > DEEP {
            self.leave_from(0);
            return Err(Stop::Spent);
        }
        let end = self.positions + positions;
        self.mark_trail();
        if self.is_time_to_restart() && !self.path.is_empty() {
            self.leave_from(0);
        }
        let mut finished = if self.path.is_empty() {
            self.options.recall(self.question.root);
            self.words.clear();
            self.words.extend(self.question.root);
            self.enter(0..self.words.len() as u32, u32::MAX, self.question.star)?
        } else {
            self.leave_what_others_have_settled()
        };
        while self.positions < end || finished.is_some() {
            finished = match (finished, self.path.last_mut()) {
                (None, _) => self.next_option()?,
                (Some((number, wanted)), None) => return Ok(Some(number == wanted)),
                (Some((number, ANY)), Some(frame)) => {
                    frame.beside ^= number;
                    None
                }
                (Some((number, wanted)), Some(_)) if number == wanted => self.conclude(true)?,
                (Some(_), Some(frame)) => {
                    frame.beside = 0;
                    frame.patience.get_or_insert(u8::MAX);
                    None
                }
            };
        }
        Ok(None)
    }
}

/// A node's number, or `ANY` if it is only known not to be the one that was wanted; and that one.
type Finished = Option<(u32, u32)>;

impl<'a> DepthFirst<'a> {
    pub fn new(question: Question<'a>, options: Options<'a>, lab: &'a Lab<'a>) -> Self {
        let (busy, is_helper, effort, positions, starts, path, open, words, costs) = Default::default();
        let mut trail = Trail::open(question.tree, lab);
        let earlier = trail.as_mut().and_then(|trail| trail.last_visit(question.root));
        let (is_resuming, earlier, marked) = (earlier.is_some(), earlier.unwrap_or(0), 0);
        let next_restart = if question.tree.has_features() { restart_after(earlier) } else { u64::MAX };
        Self {
            question,
            lab,
            options,
            busy,
            is_helper,
            effort,
            positions,
            next_restart,
            starts,
            trail,
            earlier,
            is_resuming,
            marked,
            path,
            open,
            words,
            costs,
        }
    }

    fn frame(&mut self) -> &mut Frame {
        self.path.last_mut().expect("a node is on the path")
    }

    /// Begins on whether a node has the number `wanted`.
    fn enter(&mut self, key: Range<u32>, hardness: u32, wanted: u32) -> Flow<Finished> {
        let address = address(&self.words, &key, &self.question, self.lab);
        let known = self.options.table.get(address);
        if let Some(finished) = finished(known, wanted) {
            return Ok(Some(finished));
        }
        let is_shared = self.busy.is_some_and(|busy| busy.has(address.hash));
        self.busy.inspect(|busy| busy.mark(address.hash, true));
        self.check_path(&key)?;
        let (first_open, first_word, begun) = (self.open.len() as u32, self.words.len() as u32, self.positions as u32);
        // The work on the root goes back to before any restart.
        let entered = if self.path.is_empty() { 0 } else { begun };
        let (star, beside, next_move, options, next_look, patience) = (0, 0, 0, 0, 0, None);
        let frame = Frame {
            key,
            hardness,
            wanted,
            star,
            known,
            first_open,
            first_word,
            beside,
            next_move,
            options,
            entered,
            begun,
            next_look,
            patience,
        };
        self.lab.limits.push(&mut self.path, frame)?;
        // The moves in the Nim heap come last: they leave the node as hard as it is.
        let finished = self.begin(if wanted == ANY { 0 } else { wanted })?;
        if finished.is_none() && (is_shared || self.is_resuming) {
            self.follow(first_open as usize);
        }
        Ok(finished)
    }

    /// Begins on whether an option of the last node has the number `star`, or the next one that is not ruled out.
    fn begin(&mut self, mut star: u32) -> Flow<Finished> {
        loop {
            let begun = self.positions as u32;
            let frame = self.frame();
            (frame.star, frame.begun, frame.beside, frame.patience) = (star, begun, 0, None);
            let Frame { ref key, wanted, known, hardness, first_open, .. } = *frame;
            let key = key.clone();
            if known.is(star).is_none() {
                let glance = self.glance(&key, star, known, 0)?;
                self.frame().known = self.options.known;
                if let Glance::Planned(next_move) = glance {
                    let looks_ahead = self.question.tree.has_hardness()
                        && self.effort.is_worth(hardness, self.open.len() - first_open as usize);
                    self.sort_plan(first_open as usize);
                    let later = if self.question.tree.has_features() { POSITIONS_BETWEEN_LOOKS / 4 } else { u32::MAX };
                    let options = self.options.stars().len() as u32;
                    let frame = self.frame();
                    (frame.next_move, frame.options) = (next_move, options);
                    frame.next_look = if looks_ahead { 0 } else { later };
                    return Ok(None);
                }
            }
            if let Some(number) = self.frame().known.exact() {
                return self.leave(Some(number));
            }
            if star == wanted {
                return self.leave(None);
            }
            star += 1;
            if star == wanted {
                return self.leave(Some(star));
            }
        }
    }

    /// The plan of the last node has ended, with an option that has the number `star` or with none.
    fn conclude(&mut self, is_refuted: bool) -> Flow<Finished> {
        let Frame { star, wanted, hardness, begun, first_open, first_word, .. } = *self.frame();
        self.open.truncate(first_open as usize);
        self.words.truncate(first_word as usize);
        if self.question.tree.has_hardness() {
            self.effort.record(hardness, (self.positions as u32).wrapping_sub(begun).into());
        }
        if is_refuted {
            self.frame().known = self.frame().known.without(star);
        }
        match (is_refuted, star == wanted) {
            (true, true) => self.leave(None),
            (true, false) if star + 1 == wanted => self.leave(Some(wanted)),
            (true, false) => self.begin(star + 1),
            (false, true) if star > 0 => self.begin(0),
            (false, _) => self.leave(Some(star)),
        }
    }

    /// Stores what is known of the last node, and takes it off the path.
    fn leave(&mut self, number: Option<u32>) -> Flow<Finished> {
        let Frame { key, wanted, known, entered, .. } = self.path.pop().expect("a node is on the path");
        let address = address(&self.words, &key, &self.question, self.lab);
        let positions = (self.positions as u32).wrapping_sub(entered).into();
        self.marked = self.marked.min(self.path.len());
        self.options.store(address, number.map_or(known, Known::exactly), positions);
        self.options.learn(address.key, number == Some(wanted), positions)?;
        self.busy.inspect(|busy| busy.mark(address.hash, false));
        Ok(Some((number.unwrap_or(ANY), wanted)))
    }

    /// Goes back to the first node on the path that another thread has settled.
    fn leave_what_others_have_settled(&mut self) -> Finished {
        self.options.table.refresh();
        let known = |frame: &Frame| self.options.table.get(address(&self.words, &frame.key, &self.question, self.lab));
        let is_settled = |(depth, frame): (_, &Frame)| Some((depth, finished(known(frame), frame.wanted)?));
        let (depth, finished) =
            self.busy.and_then(|_| self.path.iter().take(LOOKED_BACK).enumerate().find_map(is_settled))?;
        self.leave_from(depth);
        Some(finished)
    }

    fn leave_from(&mut self, depth: usize) {
        let Frame { first_open, first_word, .. } = self.path[depth];
        (self.marked, self.is_resuming) = (self.marked.min(depth), false);
        for frame in self.path.drain(depth..) {
            self.busy.inspect(|busy| busy.mark(hash_of(slice(&self.words, &frame.key)), false));
        }
        self.open.truncate(first_open as usize);
        self.words.truncate(first_word as usize);
    }

    /// Takes the next step in the plan of the last node.
    fn next_option(&mut self) -> Flow<Finished> {
        let Frame {
            ref key, star, known, first_open, first_word, beside, next_move, begun, next_look, patience, ..
        } = *self.frame();
        let (key, base) = (key.clone(), first_open as usize);
        let Some(last) = self.open[base..].last().cloned() else {
            if next_move == NO_MORE {
                return self.conclude(false);
            }
            self.words.truncate(first_word as usize);
            return match self.glance(&key, star, known, next_move)? {
                Glance::Settled(has_it) => self.conclude(!has_it),
                Glance::Planned(next_move) => {
                    self.sort_plan(base);
                    self.frame().next_move = next_move;
                    Ok(None)
                }
            };
        };
        let parts = self.open[base..].iter().rev().take_while(|open| open.option == last.option).count();
        // Only an option that has not been begun may change its place.
        let is_fresh = last.cost.is_sign_positive();
        let spent = (self.positions as u32).wrapping_sub(begun);
        if is_fresh && spent >= next_look && next_look != u32::MAX {
            // An option that failed has left much in the table, which changes what the others cost.
            if self.question.tree.has_features() { self.guess_costs(base) } else { self.look_ahead(base) }?;
            self.sort_plan(base);
            let spent = (self.positions as u32).wrapping_sub(begun);
            self.frame().next_look = spent.saturating_add(POSITIONS_BETWEEN_LOOKS);
            return Ok(None);
        }
        if let (Some(busy), Some(patience @ 1..), true) =
            (self.busy, patience, is_fresh && self.open.len() - base > parts)
            && busy.has(hash_of(slice(&self.words, &last.key)))
        {
            self.open[base..].rotate_right(parts);
            self.frame().patience = Some(patience - 1);
            return Ok(None);
        }
        self.open.pop();
        if parts == 1 {
            return self.enter(last.key, last.hardness, last.wanted ^ beside);
        }
        self.open.last_mut().expect("the option has another part").cost = -1.0;
        self.enter(last.key, last.hardness, ANY)
    }

    /// Settles a node if the table knows enough of its options. Otherwise it adds its plan to `open`.
    fn glance(&mut self, key: &Range<u32>, star: u32, known: Known, first_move: u32) -> Flow<Glance> {
        self.positions += 1;
        self.lab.limits.spend(STEPS_PER_POSITION)?;
        let Self { options, words, open, costs, lab, .. } = self;
        let enough = (first_move as usize).max(if self.path.len() < DEEP { FEW } else { 1 });
        let next_move = match options.list((slice(words, key), star, known), first_move, enough)? {
            Listing::Settled(has_it) => return Ok(Glance::Settled(has_it)),
            Listing::Open(next_move) => next_move.unwrap_or(NO_MORE),
        };
        let more_words = options.words.len();
        if open.len() + options.parts.len() > open.capacity() || words.len() + more_words > words.capacity() {
            u32::try_from(2 * (words.len() + more_words)).map_err(|_| super::too_large())?;
            lab.limits.ensure_room::<u64>(words.len() + more_words + 3 * (open.len() + options.parts.len()))?;
        }
        let base = open.len();
        costs.clear();
        costs.resize(options.stars().len(), 0.0);
        for part in &options.parts {
            // A part that has been searched before finds much of its tree in the table.
            costs[part.option as usize] += cost(part.hardness) * if part.known == Known::default() { 1.0 } else { 0.5 };
        }
        for part in &options.parts {
            let (start, option) = (words.len() as u32, part.option);
            options.key(part).iter().for_each(|&word| words.push(word));
            let (key, cost) = (start..words.len() as u32, costs[option as usize]);
            let (hardness, is_optional) = (part.hardness, part.is_optional);
            open.push(Open { key, hardness, option, wanted: options.wanted(part), cost, is_optional });
        }
        if self.question.tree.has_features()
            && self.open[base..].iter().enumerate().any(|(at, open)| at > 0 || open.is_optional)
        {
            self.guess_costs(base)?;
        }
        Ok(Glance::Planned(next_move))
    }

    /// Stops if the path would come round with this node, or is too long.
    fn check_path(&self, key: &Range<u32>) -> Flow {
        let name = |frame: &Frame| self.question.tree.name(slice(&self.words, &frame.key), self.lab);
        let is_same = |frame: &Frame| slice(&self.words, &frame.key).iter().eq(slice(&self.words, key));
        if let Some(start) = cycle_start(&self.path, is_same) {
            return Err(Stop::cycle(&mut self.path[start..].iter().map(name)));
        }
        if self.path.len() > MAX_DEPTH { Err(too_deep(&name(&self.path[0])).into()) } else { Ok(()) }
    }
}

#[inline(always)]
fn slice<'w>(words: &'w [u64], key: &Range<u32>) -> &'w [u64] {
    &words[key.start as usize..key.end as usize]
}

#[inline(always)]
fn address<'w>(words: &'w [u64], key: &Range<u32>, question: &Question, lab: &Lab) -> Address<'w> {
    Address::new(slice(words, key), question.tree.slot(slice(words, key), lab))
}

fn finished(known: Known, wanted: u32) -> Finished {
    known.exact().or(known.is(wanted).map(|_| ANY)).map(|number| (number, wanted))
}
