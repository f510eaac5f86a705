//! The canonical form of a partizan position: the values of its options, simplified, and its parts added.
//!
//! Threads share one table and all search from the root, each trying the options in an order of its own. They soon
//! work in different corners of the game, and each finds the others' results waiting.

use std::cell::Cell;
use std::slice;
use std::sync::atomic::{AtomicBool, Ordering};

use base::error::Result;
use base::limits::Limits;
use base::threads::with_helpers;
use values::{Arena, Options, Player, Value};

use super::descent::Descent;
use super::grundy::grundy;
use super::journal::{Shelf, Worth};
use super::outcome::partizan_parts::EASY;
use super::state_table::StateTable;
use super::{each_part, keys, parts};
use crate::rules::{Flow, Lab, Method, Name, Ruleset, Stop, Theorems, Verdict, by_theorem};

/// A search that has come this far takes on the other threads, and reports its progress as often.
const POSITIONS_PER_ROUND: u64 = 1 << 11;

pub fn value<R: Ruleset>(rules: &R, states: &[R::State], lab: &Lab) -> Flow<Verdict<Value>> {
    let (mut values, mut method) = (Options::new(), None);
    for part in &parts(rules, states)? {
        let (value, how) = match without_search(rules, part, lab)? {
            Some(verdict) => verdict,
            None => (search(rules, part, lab)?, Method::Search),
        };
        values.push(value);
        method = Some(how.after(method));
    }
    Ok((lab.arena().sum(values)?, method.unwrap_or(Method::Search)))
}

/// The value of a part that is impartial, or that a theorem covers.
#[inline]
pub(super) fn without_search<R: Ruleset>(rules: &R, part: &R::State, lab: &Lab) -> Flow<Option<Verdict<Value>>> {
    if let Some(inner) = rules.inner(part) {
        let (value, method) = inner.ask(|game| game.value(lab))?;
        return Ok(Some((if inner.is_negated { lab.arena().negative(value)? } else { value }, method)));
    }
    if R::HAS_IMPARTIAL && !rules.is_partizan(part) {
        let (star, method) = grundy(rules, slice::from_ref(part), lab)?;
        return Ok(Some((lab.arena().nimber(star)?, method)));
    }
    Ok(by_theorem(rules, lab, |game| game.known_value(part, lab))?)
}

pub(super) enum Values {}
pub(super) type ValueTable<'a, R> = StateTable<'a, R, Values>;

pub(super) fn value_table<'a, R: Ruleset>(rules: &R, lab: &Lab<'a>) -> Result<ValueTable<'a, R>> {
    StateTable::open(rules, &lab.for_canonical_forms())
}

/// The value of a part in normal form. It stops as `Spent` after `lab.most_positions` new ones, which stay in the table.
pub(super) fn search<R: Ruleset>(rules: &R, part: &R::State, lab: &Lab) -> Flow<Value> {
    if let Some(value) = value_table(rules, lab)?.get(rules, part) {
        return Ok(Value(value));
    }
    on_all_threads(lab, &|worker| {
        let (table, descent) = (value_table(rules, lab)?, Descent::new(lab.limits));
        let search = FormSearch { rules, lab: &lab.nested(), arena: lab.arena(), table, descent, worker };
        search.descent.run(part, |part| search.part(part), |part| rules.notation(slice::from_ref(part)))
    })
}

/// The journal has the values of hard parts, for a search that is not meant to start from nothing.
#[inline]
fn shelf_for<'a, R: Ruleset>(rules: &R, part: &R::State, lab: &Lab<'a>) -> Option<Shelf<'a>> {
    let is_kept = lab.journal().is_some() && !lab.has_own_forms() && rules.hardness(part).is_none_or(|it| it > EASY);
    is_kept.then(|| Shelf::of(rules, Worth::Value, lab))?
}

/// The value of a part from an earlier run.
#[inline(never)]
pub(super) fn recalled<R: Ruleset>(rules: &R, part: &R::State, lab: &Lab) -> Option<Value> {
    shelf_for(rules, part, lab)?.get_value(&mut |spelling| keys::spell_state(rules, part, spelling, lab), lab)
}

#[cold]
fn keep<R: Ruleset>(rules: &R, part: &R::State, value: Value, lab: &Lab) {
    if let Some(mut shelf) = shelf_for(rules, part, lab) {
        shelf.put_value(value, &mut |spelling| keys::spell_state(rules, part, spelling, lab), lab);
    }
}

/// One thread's share in a search.
struct Worker<'a> {
    thread: usize,
    threads: usize,
    has_ended: &'a AtomicBool,
    positions_left: Cell<u64>,
    /// Where progress is to be told.
    limits: Option<&'a Limits>,
}

fn on_all_threads(lab: &Lab, search: &(dyn Fn(Worker) -> Flow<Value> + Sync)) -> Flow<Value> {
    let (threads, has_ended) = (if lab.is_nested { 1 } else { lab.limits.threads() }, &AtomicBool::new(false));
    let run = |thread, positions: u64| {
        let limits = Some(lab.limits).filter(|_| thread == 0 && !lab.is_nested && lab.most_positions == u64::MAX);
        search(Worker { thread, threads, has_ended, positions_left: positions.into(), limits })
    };
    let alone = if threads == 1 { lab.most_positions } else { lab.most_positions.min(POSITIONS_PER_ROUND) };
    match run(0, alone) {
        // Only the first thread's result counts, so an error is the same on any number of them.
        Err(Stop::Spent) if alone < lab.most_positions => {
            let lead = || (run(0, lab.most_positions), has_ended.store(true, Ordering::Relaxed)).0;
            with_helpers(threads, &|thread| drop(run(thread, lab.most_positions)), lead)
        }
        value => value,
    }
}

struct FormSearch<'a, R: Ruleset> {
    rules: &'a R,
    lab: &'a Lab<'a>,
    arena: &'a Arena,
    table: ValueTable<'a, R>,
    descent: Descent<'a, R::State>,
    worker: Worker<'a>,
}

impl<R: Ruleset> FormSearch<'_, R> {
    #[inline(always)]
    fn part(&self, part: &R::State) -> Flow<Value> {
        match self.table.get(self.rules, part) {
            Some(value) => Ok(Value(value)),
            None => self.compute(part),
        }
    }

    #[inline(never)]
    fn compute(&self, part: &R::State) -> Flow<Value> {
        let Worker { has_ended, positions_left, limits, .. } = &self.worker;
        let left = positions_left.get().checked_sub(1).filter(|_| !has_ended.load(Ordering::Relaxed));
        positions_left.set(left.ok_or(Stop::Spent)?);
        if let Some(limits) = limits.filter(|_| positions_left.get().is_multiple_of(POSITIONS_PER_ROUND)) {
            limits.report("positions", self.table.len() as u64, None);
        }
        self.descent.step(part, || {
            let swapped = self
                .rules
                .swapped(part)
                .and_then(|swapped| self.table.get(self.rules, &self.rules.part_form(&swapped)));
            let value = match swapped {
                Some(value) => self.arena.negative(Value(value))?,
                None if let Some((value, _)) = without_search(self.rules, part, self.lab)? => value,
                None if let Some(value) = recalled(self.rules, part, self.lab) => value,
                None => self.by_options(part)?,
            };
            if self.lab.journal().is_some() {
                keep(self.rules, part, value, self.lab);
            }
            self.table.set(self.rules, part, value.0, self.lab.limits)?;
            Ok(value)
        })
    }

    fn by_options(&self, part: &R::State) -> Flow<Value> {
        let mut sides = [Options::new(), Options::new()];
        // Each part of each option, with the player and the number of the option.
        let mut parts = Vec::with_capacity(32);
        for player in Player::BOTH {
            let side = &mut sides[player as usize];
            self.rules.moves(part, player, self.lab, &mut |_: Name, option: &[R::State]| {
                let number = side.len() as u32;
                let simpler = match option {
                    [only] => self.rules.theorems(self.lab).and_then(|game| game.without_free_moves(only)),
                    _ => None,
                };
                side.push(simpler.as_ref().map_or(Ok(Value::ZERO), |(_, moves)| self.arena.integer(*moves))?);
                let option = simpler.as_ref().map_or(option, |(rest, _)| slice::from_ref(rest));
                each_part(self.rules, option, |part| {
                    self.table.prefetch(part);
                    Ok(self.lab.limits.push(&mut parts, (player, number, part.clone()))?)
                })
            })?;
        }
        let turn = parts.len() * (self.worker.thread / 2) / self.worker.threads.div_ceil(2);
        parts.rotate_left(turn);
        if self.worker.thread % 2 == 1 {
            parts.reverse();
        }
        for (player, number, part) in &parts {
            let option = &mut sides[*player as usize][*number as usize];
            *option = self.arena.add(*option, self.part(part)?)?;
        }
        let options = (sides[0].len() + sides[1].len()) as u64;
        let value = self.arena.make(&mut sides)?;
        self.lab.limits.spend(options * self.arena.steps_to_compare(value))?;
        Ok(value)
    }
}
