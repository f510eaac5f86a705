//! The key of a state in a search. Where keys differ in length, each begins with a word that tells its own.

use base::error::Result;
use base::memo::Memo;

use super::journal::Spelling;
use crate::rules::{Lab, Packed, Presentation, Rules};

/// A state that cannot be packed is known by its number, in the upper half of that first word.
fn numbers<'a, R: Rules>(lab: &Lab<'a>) -> Result<&'a Memo<R::State, u32>> {
    lab.shared(&(), Memo::default)
}

#[inline(always)]
pub(super) fn pack<R: Rules>(state: &R::State, words: &mut Vec<u64>, lab: &Lab) -> Result<()> {
    if R::State::WORDS.is_some() {
        state.pack(words);
        return Ok(());
    }
    let start = words.len();
    words.push(0);
    words[start] = if state.pack(words).is_some() {
        (words.len() - start - 1) as u64
    } else {
        words.truncate(start + 1);
        let numbers = numbers::<R>(lab)?;
        let number = numbers.number_of(state).map_or_else(|| numbers.intern(state.clone(), 0, lab.limits), Ok)?;
        (u64::from(number) + 1) << 32
    };
    Ok(())
}

#[inline(always)]
pub fn unpack<R: Rules>(mut key: &[u64], lab: &Lab) -> R::State {
    let number = if R::State::WORDS.is_some() { 0 } else { u64::unpack(&mut key) >> 32 };
    match number.checked_sub(1) {
        None => R::State::unpack(&mut key),
        Some(number) => numbers::<R>(lab).expect("it was numbered there").entry(number as u32).0.clone(),
    }
}

/// The keys that stand side by side in `words`. `width` is the states' `Packed::WORDS`.
#[inline(always)]
pub fn split(mut words: &[u64], width: Option<usize>) -> impl Iterator<Item = &[u64]> + Clone {
    std::iter::from_fn(move || words.split_off(..width.unwrap_or(1 + *words.first()? as u32 as usize)))
}

/// Adds a state's key to some that are in order, and keeps them so.
#[inline(always)]
pub(super) fn insert<R: Rules>(state: &R::State, words: &mut Vec<u64>, lab: &Lab) -> Result<()> {
    let end = words.len();
    pack::<R>(state, words, lab)?;
    let (others, key) = words.split_at(end);
    let lower = split(others, R::State::WORDS).take_while(|other| other.iter().le(key)).map(<[_]>::len).sum::<usize>();
    if lower < end {
        words[lower..].rotate_left(end - lower);
    }
    Ok(())
}

/// Takes a state's key from among some, and tells whether it was there.
#[inline]
pub(super) fn remove<R: Rules>(state: &R::State, words: &mut Vec<u64>, lab: &Lab) -> Result<bool> {
    let end = words.len();
    pack::<R>(state, words, lab)?;
    let (others, key) = words.split_at(end);
    let (start, len) =
        (split(others, R::State::WORDS).take_while(|&other| other != key).map(<[_]>::len).sum::<usize>(), key.len());
    words.truncate(end);
    if start < end {
        words.drain(start..start + len);
    }
    Ok(start < end)
}

/// Adds words for a ruleset and some of its states that mean the same on every machine and in every run.
#[inline(never)]
pub fn portable<R: Presentation>(rules: &R, alias: &str, states: &[R::State], words: &mut Vec<u64>) -> Option<()> {
    u8::pack_all((rules.portable_name(states)? + alias).as_bytes(), words)?;
    words.push(states.len() as u64);
    for state in states {
        // A word tells in which of three ways the state follows.
        let start = words.len();
        words.push(0);
        if let Some(inner) = rules.inner(state) {
            words[start] = 1;
            inner.game.pack_states(words)?;
        } else if state.pack(words).is_none() {
            words.truncate(start);
            words.push(2);
            u8::pack_all(rules.arguments(state).as_bytes(), words)?;
        }
    }
    Some(())
}

/// Adds a key for the journal. The number of a state means nothing in another run, so the state goes by its text.
#[inline(never)]
pub(super) fn spell<R: Presentation>(rules: &R, key: &[u64], spelling: &mut Spelling, lab: &Lab) -> Option<()> {
    if R::State::WORDS.is_some() || key[0] >> 32 == 0 {
        spelling.words.extend_from_slice(key);
        return Some(());
    }
    let mut words = Vec::new();
    portable(rules, "", &[unpack::<R>(key, lab)], &mut words)?;
    let name = spelling.state(words, lab)?;
    spelling.words.push((name + 1) << 32);
    Some(())
}

#[inline(never)]
pub(super) fn spell_state<R: Presentation>(
    rules: &R,
    state: &R::State,
    spelling: &mut Spelling,
    lab: &Lab,
) -> Option<()> {
    let mut key = Vec::new();
    pack::<R>(state, &mut key, lab).ok()?;
    spell(rules, &key, spelling, lab)
}
