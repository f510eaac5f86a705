//! The canonical form of a partizan position: the values of its options, simplified, and its parts added.
//!
//! Threads share one table and all search from the root, each trying the options in an order of its own. They soon
//! work in different corners of the game, and each finds the others' results waiting.

use std::cell::Cell;
use std::sync::atomic::{AtomicBool, Ordering};
use std::{slice, thread};

use base::error::{Error, ErrorKind, Result};
use base::limits::Limits;
use values::{Arena, Options, Player, Value};

use super::descent::Descent;
use super::each_part;
use super::grundy::grundy;
use super::state_table::StateTable;
use crate::rules::{Flow, Lab, Method, Name, Ruleset, Stop, Theorems, Verdict, by_theorem};

/// A search that has come this far takes on the other threads, and reports its progress as often.
const POSITIONS_PER_ROUND: u64 = 1 << 11;

/// Takes a move, with the index of the state that it changes.
pub type VisitInSum<'a, S> = dyn FnMut(usize, Name, &[S]) -> Flow + 'a;

pub fn value<R: Ruleset>(rules: &R, states: &[R::State], lab: &Lab) -> Result<Verdict<Value>> {
    let (values, method) = part_values(rules, states, lab)?;
    Ok((lab.arena().sum(values)?, method))
}

/// Visits the moves with which `player` wins, each with the index of its state.
pub(super) fn winning_moves<R: Ruleset>(
    rules: &R,
    states: &[R::State],
    player: Player,
    lab: &Lab,
    visit: &mut VisitInSum<R::State>,
) -> Flow {
    let arena = lab.arena();
    let values =
        states.iter().map(|state| Ok(value(rules, slice::from_ref(state), lab)?.0)).collect::<Result<Vec<_>>>()?;
    let mut sum_of_others = arena.sums_of_others(&values);
    for (index, state) in states.iter().enumerate() {
        let needed = arena.negative(sum_of_others(index)?)?;
        if arena.prefers(player.opponent(), values[index], needed)? {
            return Ok(());
        }
        rules.moves(state, player, lab, &mut |name: Name, to: &[R::State]| {
            lab.limits.check()?;
            if arena.prefers(player, value(rules, to, lab)?.0, needed)? { visit(index, name, to) } else { Ok(()) }
        })?;
    }
    Ok(())
}

pub(super) fn part_values<R: Ruleset>(rules: &R, states: &[R::State], lab: &Lab) -> Result<Verdict<Options>> {
    let (mut values, mut method) = (Options::new(), None);
    Stop::settle(each_part(rules, states, |part| {
        let (value, how) = match without_search(rules, part, lab)? {
            Some(verdict) => verdict,
            None => (search(rules, part, lab)?, Method::Search),
        };
        values.push(value);
        method = Some(method.map_or(how, |so_far: Method| so_far.and(how)));
        Ok(())
    }))?;
    Ok((values, method.unwrap_or(Method::Search)))
}

/// The value of a part that is impartial, or that a theorem covers.
#[inline]
pub(super) fn without_search<R: Ruleset>(rules: &R, part: &R::State, lab: &Lab) -> Result<Option<Verdict<Value>>> {
    if R::HAS_IMPARTIAL && !rules.is_partizan(part) {
        let (star, method) = grundy(rules, slice::from_ref(part), lab)?;
        return Ok(Some((lab.arena().nimber(star)?, method)));
    }
    by_theorem(rules, lab, |game| game.known_value(part, lab))
}

pub(super) enum Values {}
pub(super) type ValueTable<'a, R> = StateTable<'a, R, Values>;

pub(super) fn value_table<'a, R: Ruleset>(rules: &R, lab: &Lab<'a>) -> Result<ValueTable<'a, R>> {
    StateTable::open(rules, &lab.for_canonical_forms())
}

/// What `find` gives, if no canonical form that it asks for takes more than so many new positions. They stay in the table.
pub fn value_within<T>(positions: u64, lab: &Lab, find: impl FnOnce(&Lab) -> Result<T>) -> Result<Option<T>> {
    match find(&lab.within_positions(positions)) {
        Err(error) if error.kind() == ErrorKind::Interrupted => lab.limits.check().map(|()| None),
        value => value.map(Some),
    }
}

/// The value of a part in normal form.
pub(super) fn search<R: Ruleset>(rules: &R, part: &R::State, lab: &Lab) -> Result<Value> {
    let table = value_table(rules, lab)?;
    if let Some(value) = table.get(rules, part) {
        return Ok(Value(value));
    }
    let threads = if lab.is_nested { 1 } else { lab.limits.threads() };
    let (inner, finished) = (&lab.nested(), &AtomicBool::new(false));
    let run = |thread, each_round: &dyn Fn(u64)| {
        let search = Search {
            rules,
            lab: inner,
            arena: lab.arena(),
            table: value_table(rules, lab)?,
            descent: Descent::new(lab.limits),
            thread,
            threads,
            finished,
            positions: Cell::new(0),
            each_round,
        };
        search.descent.run(part, |part| search.part(part), |part| rules.notation(slice::from_ref(part)))
    };
    with_helpers(&run, threads, finished, &|| {
        if !lab.is_nested && lab.most_positions == u64::MAX {
            lab.limits.report("positions", table.len() as u64, None);
        }
    })
}

/// A search by the thread of this number, which tells how far it is at the end of each round.
type Run<'a> = dyn Fn(usize, &dyn Fn(u64)) -> Result<Value> + Sync + 'a;

fn with_helpers(run: &Run, threads: usize, finished: &AtomicBool, report: &dyn Fn()) -> Result<Value> {
    thread::scope(|scope| {
        // Only the first thread's result counts, so an error is the same on any number of them.
        let value = run(0, &|positions| {
            report();
            for thread in (1..threads).filter(|_| positions == POSITIONS_PER_ROUND) {
                let help = Limits::inherited(move || drop(run(thread, &|_| {})));
                drop(thread::Builder::new().stack_size(8 << 20).spawn_scoped(scope, help));
            }
        });
        finished.store(true, Ordering::Relaxed);
        value
    })
}

struct Search<'a, R: Ruleset> {
    rules: &'a R,
    lab: &'a Lab<'a>,
    arena: &'a Arena,
    table: ValueTable<'a, R>,
    descent: Descent<'a, R::State>,
    thread: usize,
    threads: usize,
    finished: &'a AtomicBool,
    positions: Cell<u64>,
    each_round: &'a dyn Fn(u64),
}

impl<R: Ruleset> Search<'_, R> {
    #[inline(always)]
    fn part(&self, part: &R::State) -> Flow<Value> {
        match self.table.get(self.rules, part) {
            Some(value) => Ok(Value(value)),
            None => self.compute(part),
        }
    }

    #[inline(never)]
    fn compute(&self, part: &R::State) -> Flow<Value> {
        self.positions.update(|positions| positions + 1);
        if self.finished.load(Ordering::Relaxed) || self.positions.get() > self.lab.most_positions {
            return Err(Error::new(ErrorKind::Interrupted, "this thread's answer is no longer wanted").into());
        }
        if self.positions.get().is_multiple_of(POSITIONS_PER_ROUND) {
            (self.each_round)(self.positions.get());
        }
        self.descent.step(part, || {
            let swapped = self
                .rules
                .swapped(part)
                .and_then(|swapped| self.table.get(self.rules, &self.rules.part_form(&swapped)));
            let value = match swapped {
                Some(value) => self.arena.negative(Value(value))?,
                None if let Some((value, _)) = without_search(self.rules, part, self.lab)? => value,
                None => self.by_options(part)?,
            };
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
        let turn = parts.len() * (self.thread / 2) / self.threads.div_ceil(2);
        parts.rotate_left(turn);
        if self.thread % 2 == 1 {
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
