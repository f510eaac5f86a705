//! The mex and the outcome, for as long as one layout holds every state that they meet.

use std::cell::Cell;
use std::sync::atomic::{AtomicU64, Ordering};

use base::error::ErrorKind;
use base::stack::with_stack;
use machine::{Exit, Host, Memory};
use smallvec::SmallVec;

use super::Play;
use super::kernel::{GRUNDY_SITE, LOOP_SITE, OPEN_SITE};
use super::table::{Entry, Table};
use crate::rules::flat::{Flat, FlatRules};
use crate::rules::{Flow, Lab, Stop, stopped_early};
use crate::solve::descent::Descent;

/// So many open options are put off at first, in the hope that a later one is known to be lost.
const FEW: usize = 4;
const FEWEST_MARKS: usize = 64;
/// A loop may end early, so it counts for at most so many steps as it begins, and so many more at each poll.
const LONG_LOOP: i64 = 1 << 14;
/// The progress is reported after so many states.
const ROUND: u64 = 1 << 14;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Question {
    Outcome,
    Grundy,
}

/// Why a search stopped as `Spent`.
#[derive(Default)]
pub(super) enum Need {
    /// A layout that holds this kind with these numbers.
    Layout(u32, SmallVec<[i64; 8]>),
    #[default]
    AnotherSolver,
}

pub(super) struct Search<'a> {
    pub rules: &'a dyn FlatRules,
    pub play: Play,
    pub table: &'a Table,
    pub lab: &'a Lab<'a>,
    pub need: Cell<Need>,
    pub reports: bool,
    /// Tells threads that wait for the table that it is being worked on.
    pub heartbeat: &'a AtomicU64,
    descent: Descent<'a, (u64, Question)>,
    /// A guess at how many marks a mex needs.
    marks: Cell<usize>,
}

/// What the options of one state have shown so far.
struct Listing<'a> {
    search: &'a Search<'a>,
    question: Question,
    /// For a mex, those from 1 on are the numbers seen. For an outcome, the first tells that there is a move.
    marks: &'a [Cell<u8>],
    open: SmallVec<[u64; FEW]>,
    patience: usize,
    /// Why the solver made a kernel fail.
    stop: Option<Stop>,
}

impl<'a> Search<'a> {
    pub fn new(
        rules: &'a dyn FlatRules,
        play: Play,
        table: &'a Table,
        lab: &'a Lab<'a>,
        reports: bool,
        heartbeat: &'a AtomicU64,
    ) -> Self {
        let (need, descent, marks) = (Cell::default(), Descent::new(lab.limits), Cell::new(FEWEST_MARKS));
        Self { rules, play, table, lab, need, reports, heartbeat, descent, marks }
    }

    pub fn answer(&self, kind: u32, numbers: &[i64], question: Question) -> Flow<Entry> {
        let notation = |&(key, _): &(u64, Question)| self.rules.notation(&self.state(key).1, self.lab);
        self.descent.run(&(self.key(kind, numbers)?, question), |&(key, question)| self.solve(key, question), notation)
    }

    #[inline]
    fn key(&self, kind: u32, numbers: &[i64]) -> Flow<u64> {
        self.table.layout.key(kind, numbers).ok_or_else(|| self.needs(Need::Layout(kind, numbers.into())))
    }

    fn needs(&self, need: Need) -> Stop {
        self.need.set(need);
        Stop::Spent
    }

    #[inline]
    fn state(&self, key: u64) -> (u32, Flat) {
        let (kind, numbers) = self.table.layout.state(key);
        (kind, Flat { shape: self.play.shape_and_player(kind).0, numbers })
    }

    #[inline]
    fn solve(&self, key: u64, question: Question) -> Flow<Entry> {
        match self.table.get(key) {
            Entry::UNKNOWN => self.compute(key, question),
            Entry::WON | Entry::LOST if question == Question::Grundy => self.compute(key, question),
            known => Ok(known),
        }
    }

    #[inline]
    fn grundy(&self, key: u64) -> Flow<u32> {
        Ok(self.solve(key, Question::Grundy)?.grundy().expect("that was the question"))
    }

    #[inline(never)]
    fn compute(&self, key: u64, question: Question) -> Flow<Entry> {
        self.descent.step(&(key, question), || {
            let (kind, state) = self.state(key);
            self.table.met.borrow_mut().include(kind, &state.numbers);
            // The native code of a large rule has a large frame.
            let entry = with_stack(|| match question {
                Question::Outcome => self.outcome(key, kind, &state),
                Question::Grundy => self.mex(key, kind, &state),
            })?;
            // The general search can forget, and so go on in less memory.
            self.table.set(key, entry, self.lab.limits).map_err(|error| match error.kind() {
                ErrorKind::OutOfMemory if question == Question::Outcome => self.needs(Need::AnotherSolver),
                _ => error.into(),
            })?;
            let stored = self.table.stored.get();
            self.heartbeat.store(stored, Ordering::Relaxed);
            if stored.is_multiple_of(ROUND) && self.reports {
                self.lab.limits.report("positions", stored, None);
            }
            if stored.is_multiple_of((stored.next_power_of_two() / 8).max(64))
                && self.table.is_ready_for_array(self.lab.limits)
            {
                return Err(self.needs(Need::Layout(kind, state.numbers)));
            }
            Ok(entry)
        })
    }

    fn outcome(&self, key: u64, kind: u32, state: &Flat) -> Flow<Entry> {
        let has_move = [Cell::new(0)];
        let is_won = stopped_early(self.list(key, kind, state, Question::Outcome, &has_move))?;
        Ok(if is_won || self.play.is_misere() && has_move[0].get() == 0 { Entry::WON } else { Entry::LOST })
    }

    fn mex(&self, key: u64, kind: u32, state: &Flat) -> Flow<Entry> {
        let mut len = self.marks.get();
        loop {
            self.lab.limits.ensure_room::<u8>(len)?;
            let mut marks = SmallVec::<[u8; 256]>::from_elem(0, len);
            self.list(key, kind, state, Question::Grundy, Cell::from_mut(&mut marks[..]).as_slice_of_cells())?;
            // The last mark stands for all the numbers that have none of their own.
            if let Some(mex) = memchr::memchr(0, &marks[1..len - 1]) {
                let recent = self.marks.get();
                self.marks.set((recent - recent / 64).max(2 * mex + FEWEST_MARKS));
                return Ok(Entry::of_grundy(mex as u32));
            }
            len *= 4;
        }
    }

    /// Goes through the options of a state. It stops with `Enough` at one that is lost, if that is the question.
    #[inline]
    fn list(&self, key: u64, kind: u32, state: &Flat, question: Question, marks: &[Cell<u8>]) -> Flow {
        let mut listing = Listing { search: self, question, marks, open: SmallVec::new(), patience: FEW, stop: None };
        let slot = self.table.kernels.slot(kind, question);
        if let Some(kernel) = slot.kernel(|| self.write_kernel(kind, state.numbers.len(), question)) {
            let mut inputs = SmallVec::<[i64; 32]>::from_slice(&state.numbers);
            inputs.push(key as i64);
            let (memory, mut exit) = (Memory { table: &self.table.array, marks }, Exit::Failed);
            kernel.sites.serve(self.lab, &mut |rule| {
                exit = kernel.program.run(&inputs, memory, &mut Hosts { listing: &mut listing, rule });
            });
            slot.count_run(exit == Exit::Failed && listing.stop.is_none());
            match (exit, listing.stop.take()) {
                (_, Some(stop)) => return Err(stop),
                (Exit::Returned, _) => return Err(Stop::Enough),
                (Exit::Finished, _) => return listing.settle_open(),
                // It does no harm to take an option twice.
                (Exit::Failed, _) => {}
            }
        }
        let player = self.play.shape_and_player(kind).1;
        slot.count_option();
        self.rules.each_option(state, player, self.lab, &mut |parts| {
            slot.count_option();
            let key = |part: &Flat| self.key(self.play.kind(part.shape, player.opponent()), &part.numbers);
            match parts {
                [only] => listing.take(&[key(only)?]),
                _ => listing.take(&parts.iter().map(key).collect::<Flow<SmallVec<[_; 4]>>>()?),
            }
        })?;
        listing.settle_open()
    }
}

impl Listing<'_> {
    fn take(&mut self, keys: &[u64]) -> Flow {
        if let (Question::Outcome, &[only]) = (self.question, keys) {
            self.marks[0].set(1);
            return self.take_open(only);
        }
        if self.search.play != Play::Normal {
            return Err(self.search.needs(Need::AnotherSolver));
        }
        let sum = keys.iter().try_fold(0, |sum, &key| self.search.grundy(key).map(|number| sum ^ number))?;
        match self.question {
            Question::Grundy => self.marks[(sum as usize + 1).min(self.marks.len() - 1)].set(1),
            Question::Outcome if sum == 0 => return Err(Stop::Enough),
            Question::Outcome => {}
        }
        Ok(())
    }

    #[inline]
    fn take_open(&mut self, key: u64) -> Flow {
        match self.search.table.get(key) {
            known if known.is_lost() => return Err(Stop::Enough),
            Entry::UNKNOWN => self.open.push(key),
            _ => {}
        }
        if self.open.len() >= self.patience {
            self.patience *= 2;
            self.settle_open()?;
        }
        Ok(())
    }

    fn settle_open(&mut self) -> Flow {
        for key in std::mem::take(&mut self.open) {
            if self.search.solve(key, Question::Outcome)?.is_lost() {
                return Err(Stop::Enough);
            }
        }
        Ok(())
    }
}

struct Hosts<'a, 'b> {
    listing: &'a mut Listing<'b>,
    rule: &'a mut dyn Host,
}

impl Host for Hosts<'_, '_> {
    fn call(&mut self, site: u32, arguments: &[i64]) -> Option<i64> {
        let answer = match site {
            GRUNDY_SITE => self.listing.search.grundy(arguments[0] as u64).map(|number| i64::from(number) + 1),
            OPEN_SITE => self.listing.take_open(arguments[0] as u64).map(|()| 0),
            LOOP_SITE => {
                let rounds = arguments[1].saturating_sub(arguments[0]).clamp(0, LONG_LOOP);
                self.listing.search.lab.limits.spend(1 + rounds as u64).map(|()| 0).map_err(Stop::from)
            }
            _ => return self.rule.call(site, arguments),
        };
        answer.map_err(|stop| self.listing.stop = Some(stop)).ok()
    }

    fn may_go_on(&mut self) -> bool {
        self.listing.search.lab.limits.spend(LONG_LOOP as u64).is_ok()
    }
}
