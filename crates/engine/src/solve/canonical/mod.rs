//! The canonical form of a partizan position: the values of its options, simplified, and its parts added.

mod gift_horses;
mod workers;

use std::slice;

use base::error::Result;
use smallvec::SmallVec;
use values::{Arena, Options, Player, Value};

use super::descent::Descent;
use super::grundy::grundy;
use super::journal::{Shelf, Worth};
use super::outcome::partizan_parts::EASY;
use super::state_table::StateTable;
use super::{each_part, keys, parts};
use crate::rules::{Flow, Lab, Method, Name, Ruleset, Theorems, Verdict, by_theorem};
use gift_horses::AnswerTable;
use workers::{Worker, on_all_threads};

pub fn value<R: Ruleset>(rules: &R, states: &[R::State], lab: &Lab) -> Flow<Verdict<Value>> {
    let (mut values, mut method) = (Options::new(), None);
    for part in &parts(rules, states)? {
        let (value, how) = match without_search(rules, part, lab)? {
            Some(verdict) => verdict,
            None => (search(rules, part, Followers::Needed, lab)?, Method::Search),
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

/// Which of the followers of a part get their values too.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Followers {
    /// As a database wants.
    All,
    Needed,
}

/// The value of a part in normal form. It stops as `Spent` after `lab.most_positions` new ones, which stay in the table.
pub(super) fn search<R: Ruleset>(rules: &R, part: &R::State, followers: Followers, lab: &Lab) -> Flow<Value> {
    if let Some(value) = value_table(rules, lab)?.get(rules, part) {
        return Ok(Value(value));
    }
    on_all_threads(lab, &|worker| {
        let (table, descent) = (value_table(rules, lab)?, Descent::new(lab.limits));
        let spares = followers == Followers::Needed && rules.spares_followers();
        let compared = spares.then(|| lab.for_canonical_forms().table(rules)).transpose()?;
        let search = FormSearch { rules, lab: &lab.nested(), arena: lab.arena(), table, compared, descent, worker };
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

struct FormSearch<'a, R: Ruleset> {
    rules: &'a R,
    lab: &'a Lab<'a>,
    arena: &'a Arena,
    table: ValueTable<'a, R>,
    /// Only if some followers may go without a value.
    compared: Option<&'a AnswerTable<R::State>>,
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
        self.worker.count_position(|| self.table.len())?;
        self.descent.step(part, || {
            let value = match self.without_options(part)? {
                Some(value) => value,
                None if self.has_gift_horses(part) => self.by_best_options(part)?,
                None => self.by_options(part)?,
            };
            if self.lab.journal().is_some() {
                keep(self.rules, part, value, self.lab);
            }
            self.table.set(self.rules, part, value.0, self.lab.limits)?;
            Ok(value)
        })
    }

    /// From its negative, a theorem or an earlier run.
    #[inline(never)]
    fn without_options(&self, part: &R::State) -> Flow<Option<Value>> {
        let (rules, lab) = (self.rules, self.lab);
        if let Some(value) = rules.swapped(part).and_then(|swapped| self.table.get(rules, &rules.part_form(&swapped))) {
            return Ok(Some(self.arena.negative(Value(value))?));
        }
        Ok(without_search(rules, part, lab)?.map(|(value, _)| value).or_else(|| recalled(rules, part, lab)))
    }

    fn by_options(&self, part: &R::State) -> Flow<Value> {
        let mut sides = [Options::new(), Options::new()];
        // Each part of each option, with the player and the number of the option.
        let mut parts = SmallVec::<[_; 12]>::new();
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
                    if parts.len() == parts.capacity() {
                        self.lab.limits.ensure_room::<(u64, R::State)>(parts.len())?;
                    }
                    parts.push((player, number, part.clone()));
                    Ok(())
                })
            })?;
        }
        self.worker.reorder(&mut parts);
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
