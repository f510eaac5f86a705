//! Winning moves. A ruleset may narrow the candidates, but each one is checked here before it is passed on.

use std::slice;

use base::error::Result;
use base::number::Count;
use itertools::Itertools;
use values::Player;

use super::grundy::grundy;
use super::{after_move, misere, outcome};
use crate::rules::{Flow, Lab, Name, Ruleset, Stop, Theorems, Visit};

/// Visits the moves that leave the whole sum with the Grundy number `target`, each with the index of its state.
pub fn moves_to_grundy<R: Ruleset>(
    rules: &R,
    states: &[R::State],
    target: &Count,
    lab: &Lab,
    visit: &mut impl FnMut(usize, Name, &[R::State]) -> Flow,
) -> Flow {
    // Beside empty heaps one part is still one part, and needs no Grundy number.
    let has_parts = |(_, state): &(usize, &R::State)| rules.split(state, &mut |_| Err(Stop::Enough)).is_err();
    if let Ok((index, state)) = states.iter().enumerate().filter(has_parts).exactly_one()
        && target.is_zero()
    {
        if outcome::loses(rules, states, lab)?.0 {
            return Ok(());
        }
        return candidates(rules, state, target, lab, &mut |name: Name, to: &[R::State]| {
            if outcome::loses(rules, to, lab)?.0 { visit(index, name, to) } else { Ok(()) }
        });
    }
    let values = states.iter().map(|state| Ok(grundy(rules, slice::from_ref(state), lab)?.0));
    let values = values.collect::<Result<Vec<_>>>()?;
    let change = &Count::nim_sum(&values) ^ target;
    if change.is_zero() {
        return Ok(());
    }
    for (index, (state, value)) in states.iter().zip(&values).enumerate() {
        let needed = value ^ &change;
        candidates(rules, state, &needed, lab, &mut |name: Name, to: &[R::State]| {
            // The options of a part that is easy are in the table by now.
            let wins = match rules.hardness(state) {
                Some(_) => outcome::has_grundy(rules, to, &needed, lab)?.0,
                None => grundy(rules, to, lab)?.0 == needed,
            };
            if wins { visit(index, name, to) } else { Ok(()) }
        })?;
    }
    Ok(())
}

fn candidates<R: Ruleset>(rules: &R, from: &R::State, target: &Count, lab: &Lab, visit: &mut impl Visit<R>) -> Flow {
    let mut checked = |name: Name, to: &[R::State]| {
        lab.limits.check()?;
        visit(name, to)
    };
    match rules.theorems(lab) {
        Some(game) => game.candidate_moves(from, target, lab, &mut checked),
        None => rules.moves(from, Player::EITHER, lab, &mut checked),
    }
}

/// Visits the moves that win in misère play, each with the index of its state.
pub fn misere_winning_moves<R: Ruleset>(
    rules: &R,
    states: &[R::State],
    lab: &Lab,
    visit: &mut impl FnMut(usize, Name, &[R::State]) -> Flow,
) -> Flow {
    if misere::loses(rules, states, lab)?.0 {
        return Ok(());
    }
    let mut checked = |index, name: Name, to: &[R::State]| {
        lab.limits.check()?;
        let option: Vec<_> = after_move(states, index, to);
        if misere::loses(rules, &option, lab)?.0 { visit(index, name, to) } else { Ok(()) }
    };
    match rules.theorems(lab) {
        Some(game) => game.candidate_misere_moves(states, lab, &mut checked),
        None => rules.moves_in_sum(states, Player::EITHER, lab, &mut checked),
    }
}
