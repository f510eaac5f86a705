//! The misère theory of one position, and of the heaps of a ruleset side by side.

use std::slice;

use base::error::{Error, Result};
use data::Rules;
use engine::position::{Mixed, Mode, Position};
use engine::rules::Lab;
use engine::solve::misere::forms::{self, Character, Class};

/// The game as a term of a sum, whichever ending rule it came with.
pub fn impartial_term(game: &Position) -> Result<Position> {
    if game.is_partizan() {
        return Err(Error::input(format!("{game} is partizan, and this part of misère theory is for impartial games"))
            .with_hint("outcome(misere(g)) answers for any game"));
    }
    Ok(game.in_mode(Mode { misere: false, ..game.mode() }))
}

pub fn character(game: &Position, lab: &Lab) -> Result<Character> {
    let lab = if game.mode().search { lab.without_shortcuts() } else { *lab };
    let term = impartial_term(game)?;
    forms::character(&Mixed::SUM, term.terms().unwrap_or(slice::from_ref(&term)), &lab)
}

pub fn class(game: &Position, lab: &Lab) -> Result<Class> {
    let term = impartial_term(game)?;
    forms::class(&Mixed::SUM, term.terms().unwrap_or(slice::from_ref(&term)), lab)
}

pub fn canonical_form(game: &Position, of_mate: bool, lab: &Lab) -> Result<String> {
    let term = impartial_term(game)?;
    forms::canonical_text(&Mixed::SUM, term.terms().unwrap_or(slice::from_ref(&term)), of_mate, lab)
}

/// Of each heap from 0 to `largest`.
pub fn characters(rules: &Rules, largest: usize, lab: &Lab) -> Result<Vec<Character>> {
    let mut characters = Vec::new();
    for heap in 0..=largest {
        lab.limits.check()?;
        lab.limits.report("heaps", heap as u64, Some(largest as u64));
        lab.limits.push(&mut characters, character(&rules.position(&[heap.into()], lab)?, lab)?)?;
    }
    Ok(characters)
}
