//! A walk over the independent parts that play can reach, each after all of its options.

use std::collections::{HashMap, HashSet};
use std::slice;

use base::error::Error;
use foldhash::fast::FixedState;
use smallvec::SmallVec;
use values::Player;

use super::effort::Effort;
use crate::rules::{Flow, Lab, Name, Rules, Ruleset, Stop};
use crate::solve::parts;

/// Parts side by side, by their numbers. Parts without a move are left out.
pub(super) type Sum = SmallVec<[u32; 4]>;
pub(super) type Map<K, V> = HashMap<K, V, FixedState>;
type Parts<R> = SmallVec<[<R as Rules>::State; 3]>;

/// Walking a part that has a move costs this, and one step for each option.
pub(super) const STEPS_PER_PART: usize = 16;
/// The longest line of play that is followed.
const MAX_DEPTH: usize = 2_000_000;

pub(super) struct Followers<R: Ruleset> {
    numbers: Map<R::State, Option<u32>>,
}

impl<R: Ruleset> Default for Followers<R> {
    fn default() -> Self {
        Self { numbers: Map::default() }
    }
}

struct Visit<R: Ruleset> {
    part: R::State,
    options: Vec<Parts<R>>,
    /// The first options, whose parts all have their numbers.
    numbered: Vec<Sum>,
}

impl<R: Ruleset> Followers<R> {
    /// The parts of a position. Each new part that has a move gets its number from `number`, given its options.
    pub fn sum(
        &mut self,
        rules: &R,
        states: &[R::State],
        lab: &Lab,
        effort: &Effort,
        mut number: impl FnMut(Vec<Sum>) -> Flow<u32>,
    ) -> Flow<Sum> {
        let roots = parts(rules, states)?;
        let mut path: Vec<Visit<R>> = Vec::new();
        let mut on_path = HashSet::<R::State, FixedState>::default();
        for root in &roots {
            let mut wanted = (!self.numbers.contains_key(root)).then(|| root.clone());
            loop {
                if let Some(part) = wanted.take() {
                    let name = |part| rules.notation(slice::from_ref(part));
                    if !on_path.insert(part.clone()) {
                        let start = path.iter().position(|visit| visit.part == part).unwrap_or_default();
                        let mut cycle = path[start..].iter().map(|visit| rules.notation(slice::from_ref(&visit.part)));
                        return Err(Stop::cycle(&mut cycle));
                    }
                    if path.len() == MAX_DEPTH {
                        let message = format!("a play of {} lasts more than {MAX_DEPTH} moves", name(root));
                        return Err(Error::input(message).with_hint("misère theory is taken no deeper").into());
                    }
                    let options = options_of(rules, &part, lab, effort)?;
                    lab.limits.push(&mut path, Visit { part, options, numbered: Vec::new() })?;
                }
                let Some(visit) = path.last_mut() else { break };
                if let Some(option) = visit.options.get(visit.numbered.len()) {
                    match self.known(option) {
                        Ok(sum) => lab.limits.push(&mut visit.numbered, sum)?,
                        Err(part) => wanted = Some(part.clone()),
                    }
                } else if let Some(Visit { part, numbered, .. }) = path.pop() {
                    effort.before_insert::<R::State>(self.numbers.len(), self.numbers.capacity())?;
                    on_path.remove(&part);
                    self.numbers.insert(part, if numbered.is_empty() { None } else { Some(number(numbered)?) });
                }
            }
        }
        Ok(roots.iter().filter_map(|root| self.numbers[root]).collect())
    }

    /// The numbers of the parts, or the first part that has not been walked.
    fn known<'a>(&self, parts: &'a [R::State]) -> Result<Sum, &'a R::State> {
        parts.iter().filter_map(|part| self.numbers.get(part).copied().ok_or(part).transpose()).collect()
    }
}

fn options_of<R: Ruleset>(rules: &R, part: &R::State, lab: &Lab, effort: &Effort) -> Flow<Vec<Parts<R>>> {
    let mut options = Vec::new();
    rules.moves(part, Player::EITHER, lab, &mut |_: Name, to: &[R::State]| {
        effort.spend(if options.is_empty() { STEPS_PER_PART + 1 } else { 1 })?;
        Ok(lab.limits.push(&mut options, parts(rules, to)?)?)
    })?;
    Ok(options)
}
