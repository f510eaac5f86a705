//! Grundy numbers: the mex of the options, and the nim-sum of the parts.

use std::slice;

use base::error::Result;
use base::number::Count;
use values::Player;

use super::descent::Descent;
use super::journal::{Shelf, Spelling, Worth};
use super::outcome::Known;
use super::outcome::impartial::part_has_grundy;
use super::state_table::StateTable;
use super::{each_part, flat, keys};
use crate::rules::{Flow, Lab, Method, Name, Ruleset, Theorems, Verdict, by_theorem};

/// A closed form that gives more than this inside a search is passed over, to keep the mex's bit set small.
const MAX_SEARCHED: u64 = 1 << 28;

/// The Grundy number of a sum of impartial states.
pub fn grundy<R: Ruleset>(rules: &R, states: &[R::State], lab: &Lab) -> Flow<Verdict<Count>> {
    let mut total = Count::ZERO;
    let mut method = None;
    each_part(rules, states, |part| {
        let (value, how) = known_grundy(rules, part, lab)?.map_or_else(|| search(rules, part, lab), Ok)?;
        (total, method) = (&total ^ &value, Some(how.after(method)));
        Ok(())
    })?;
    Ok((total, method.unwrap_or(Method::Search)))
}

#[inline]
pub(super) fn known_grundy<R: Ruleset>(rules: &R, part: &R::State, lab: &Lab) -> Flow<Option<Verdict<Count>>> {
    match rules.inner(part) {
        Some(inner) => inner.ask(|game| game.grundy(lab)).map(Some),
        None => Ok(by_theorem(rules, lab, |game| game.known_grundy(part, lab))?),
    }
}

/// A game that tells the hardness of its parts is asked for each number in turn, which needs far fewer positions.
fn search<R: Ruleset>(rules: &R, part: &R::State, lab: &Lab) -> Flow<Verdict<Count>> {
    if let Some(number) = flat::grundy(rules, part, lab)? {
        return Ok((number.into(), Method::Search));
    }
    if rules.hardness(part).is_none() {
        return Ok((GrundySearch::new(rules, lab)?.solve(part)?.into(), Method::Search));
    }
    let mut star = Count::ZERO;
    loop {
        lab.limits.check()?;
        match part_has_grundy(rules, part, &star, lab)? {
            (true, method) => return Ok((star, method)),
            (false, _) => star = &star + &Count::ONE,
        }
    }
}

enum GrundyNumbers {}

pub(super) struct GrundySearch<'a, R: Ruleset> {
    rules: &'a R,
    lab: &'a Lab<'a>,
    table: StateTable<'a, R, GrundyNumbers>,
    descent: Descent<'a, R::State>,
}

impl<'a, R: Ruleset> GrundySearch<'a, R> {
    pub fn new(rules: &'a R, lab: &'a Lab<'a>) -> Result<Self> {
        Ok(Self { rules, lab, table: StateTable::open(rules, lab)?, descent: Descent::new(lab.limits) })
    }

    /// The Grundy number of one part in normal form.
    #[inline]
    pub fn solve(&self, part: &R::State) -> Flow<u32> {
        match self.table.get(self.rules, part) {
            Some(value) => Ok(value),
            None => self.descent.run(part, |part| self.part(part), |part| self.rules.notation(slice::from_ref(part))),
        }
    }

    #[inline(always)]
    fn part(&self, part: &R::State) -> Flow<u32> {
        match self.table.get(self.rules, part) {
            Some(value) => Ok(value),
            None => self.compute(part),
        }
    }

    #[inline(never)]
    fn compute(&self, part: &R::State) -> Flow<u32> {
        self.descent.step(part, || {
            let value = match self.closed_form(part)? {
                Some(value) => value,
                None if self.lab.journal().is_some() => self.mex_with_journal(part)?,
                None => self.mex_of_options(part)?,
            };
            self.table.set(self.rules, part, value, self.lab.limits)?;
            Ok(value)
        })
    }

    /// Every number is kept, since a later run needs them all.
    #[cold]
    fn mex_with_journal(&self, part: &R::State) -> Flow<u32> {
        let spell = &mut |spelling: &mut Spelling| keys::spell_state(self.rules, part, spelling, self.lab);
        let mut shelf = Shelf::of(self.rules, Worth::Grundy, self.lab);
        if let Some(number) = shelf.as_mut().and_then(|shelf| Known(shelf.get(spell)?).exact()) {
            return Ok(number);
        }
        let number = self.mex_of_options(part)?;
        shelf.iter_mut().for_each(|shelf| shelf.put(Known::exactly(number).0, spell));
        Ok(number)
    }

    fn closed_form(&self, part: &R::State) -> Flow<Option<u32>> {
        let known = known_grundy(self.rules, part, self.lab)?;
        Ok(known.and_then(|(value, _)| value.small()).filter(|&value| value < MAX_SEARCHED).map(|value| value as u32))
    }

    // The state comes by value so that, where the array has it, the caller never has to put it in memory.
    #[inline(never)]
    fn single(&self, state: R::State) -> Flow<u32> {
        self.sum(slice::from_ref(&state))
    }

    #[inline(never)]
    fn sum(&self, states: &[R::State]) -> Flow<u32> {
        let mut value = 0;
        each_part(self.rules, states, |part| self.part(part).map(|of_part| value ^= of_part))?;
        Ok(value)
    }

    #[inline(never)]
    fn mex_of_options(&self, part: &R::State) -> Flow<u32> {
        let mut seen = ValueSet::default();
        self.rules.moves(
            part,
            Player::EITHER,
            self.lab,
            &mut std::convert::identity(
                #[inline(always)]
                |_: Name, option: &[R::State]| {
                    seen.insert(match option {
                        [only] if let Some(value) = self.table.at_hand(self.rules, only) => value,
                        [only] => self.single(only.clone())?,
                        _ => self.sum(option)?,
                    });
                    Ok(())
                },
            ),
        )?;
        Ok(seen.mex())
    }
}

/// A byte for each value: setting a bit would have to wait for the move before, which usually set one in that word.
struct ValueSet {
    small: [u8; Self::SMALL],
    /// A bit for each of the other values.
    large: Vec<u64>,
}

impl Default for ValueSet {
    fn default() -> Self {
        Self { small: [0; Self::SMALL], large: Vec::new() }
    }
}

impl ValueSet {
    const SMALL: usize = 1024;

    #[inline(always)]
    fn insert(&mut self, value: u32) {
        match self.small.get_mut(value as usize) {
            Some(seen) => *seen = u8::MAX,
            None => self.insert_large(value as usize - Self::SMALL),
        }
    }

    #[inline(never)]
    fn insert_large(&mut self, above: usize) {
        if above / 64 >= self.large.len() {
            self.large.resize((above / 64 + 1).next_power_of_two(), 0);
        }
        self.large[above / 64] |= 1 << (above % 64);
    }

    #[inline]
    fn mex(&self) -> u32 {
        let small = ones_from_the_start(self.small.as_chunks().0.iter().map(|&bytes| u64::from_le_bytes(bytes))) / 8;
        if small < Self::SMALL as u32 { small } else { small + ones_from_the_start(self.large.iter().copied()) }
    }
}

fn ones_from_the_start(words: impl Iterator<Item = u64>) -> u32 {
    let mut ones = 0;
    for word in words {
        ones += word.trailing_ones();
        if word != u64::MAX {
            break;
        }
    }
    ones
}
