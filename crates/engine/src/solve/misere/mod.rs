//! Misère play, in which the player who cannot move wins.

mod effort;
mod followers;
pub mod forms;
pub mod genus;
pub mod quotient;
pub mod search;
pub mod shortcut;
pub mod tame;
mod tame_parts;

use base::error::Result;

use crate::rules::{Block, Lab, Method, Ruleset, Theorems, Verdict, by_theorem};

/// Whether the mover loses a sum of impartial states.
pub fn loses<R: Ruleset>(rules: &R, states: &[R::State], lab: &Lab) -> Result<Verdict<bool>> {
    if let Some(verdict) = by_theorem(rules, lab, |game| game.known_misere_loss(states, lab))? {
        return Ok(verdict);
    }
    if let Some(shortcut) = shortcut::find(rules, states, lab)? {
        return Ok(shortcut.verdict());
    }
    Ok((search::loses(rules, states, None, lab)?, Method::Search))
}

/// The reason for the outcome, if it was found by a quotient or by tameness.
pub fn explain<R: Ruleset>(rules: &R, states: &[R::State], lab: &Lab) -> Result<Vec<Block>> {
    let known = by_theorem(rules, lab, |game| game.known_misere_loss(states, lab))?;
    if known.is_some() { Ok(Vec::new()) } else { shortcut::explain(rules, states, lab) }
}
