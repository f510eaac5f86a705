//! The misère theory of one position, and of the heaps of a ruleset side by side.

use std::slice;

use base::error::{Error, Result};
use base::words::join;
use data::{Datum, ListBuilder, Record, Rules, latex};
use engine::position::{Mixed, Mode, Position};
use engine::rules::{Lab, Table};
use engine::solve::misere::forms::{self, Character};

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

pub fn canonical_form(game: &Position, lab: &Lab) -> Result<String> {
    let term = impartial_term(game)?;
    forms::canonical_text(&Mixed::SUM, term.terms().unwrap_or(slice::from_ref(&term)), lab)
}

pub fn table(rules: &Rules, largest: usize, lab: &Lab) -> Result<Datum> {
    let (mut symbols, mut wild, mut rows) = (ListBuilder::default(), ListBuilder::default(), Vec::new());
    let mut formulas = Vec::new();
    for heap in 0..=largest {
        lab.limits.check()?;
        lab.limits.report("heaps", heap as u64, Some(largest as u64));
        let Character { genus, is_tame, plays_as } = character(&rules.position(&[heap.into()], lab)?, lab)?;
        let kind = match plays_as {
            Some(tame) => format!("tame, as nim({})", join(tame.nim_heaps(), ", ")),
            None => if is_tame { "tame, with no Nim position proved" } else { "wild" }.into(),
        };
        lab.limits.push(&mut rows, vec![heap.to_string(), genus.to_string(), kind])?;
        lab.limits.push(&mut formulas, Some(latex::genus(&genus)))?;
        symbols.push(Datum::Genus(genus.into()), lab.limits)?;
        if !is_tame {
            wild.push(heap.into(), lab.limits)?;
        }
    }
    let table = Table { header: ["heap", "genus", "kind"].map(String::from).into(), rows, footer: Vec::new() };
    Record::shown_as(
        [("genus", symbols.finish()?), ("wild", wild.finish()?)],
        vec![table.with_formulas_in(1, formulas)],
    )
}
