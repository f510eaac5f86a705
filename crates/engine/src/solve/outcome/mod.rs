//! Who wins, where that is cheaper to learn than the value: one winning move settles a position.

pub mod couples;
mod effort;
mod forgetful;
mod losses;
pub mod partizan;
pub mod proof_number;

use base::error::Result;
use base::number::Count;
use smallvec::SmallVec;

use super::each_part;
use super::grundy::{by_own_search, grundy};
use crate::rules::{Lab, Method, Ruleset, Stop, Theorems, Verdict, by_theorem};

/// A search tells its progress after this many positions.
const POSITIONS_PER_REPORT: u64 = 1 << 14;

/// Whether the mover loses a sum of impartial states in normal play.
pub fn loses<R: Ruleset>(rules: &R, states: &[R::State], lab: &Lab) -> Result<Verdict<bool>> {
    has_grundy(rules, states, &Count::ZERO, lab)
}

/// Whether a sum of impartial states has the Grundy number `star`. That of its hardest part need not be found.
pub fn has_grundy<R: Ruleset>(rules: &R, states: &[R::State], star: &Count, lab: &Lab) -> Result<Verdict<bool>> {
    let parts = parts(rules, states)?;
    if let [part] = &parts[..] {
        return part_has_grundy(rules, part, star, lab);
    }
    let Some((_, hardest)) = (0..parts.len()).filter_map(|index| Some((rules.hardness(&parts[index])?, index))).max()
    else {
        return grundy(rules, &parts, lab).map(|(value, method)| (value == *star, method));
    };
    let mut others = parts;
    let hardest = others.remove(hardest);
    let (beside, method) = grundy(rules, &others, lab)?;
    let (answer, how) = part_has_grundy(rules, &hardest, &(&beside ^ star), lab)?;
    Ok((answer, method.and(how)))
}

fn part_has_grundy<R: Ruleset>(rules: &R, part: &R::State, star: &Count, lab: &Lab) -> Result<Verdict<bool>> {
    if star.is_zero()
        && let Some(verdict) = by_theorem(rules, lab, |game| game.known_loss(part, lab))?
    {
        return Ok(verdict);
    }
    if let Some(verdict) = by_own_search(rules, part, star, lab)? {
        return Ok(verdict);
    }
    if !star.is_zero() {
        return grundy(rules, std::slice::from_ref(part), lab).map(|(value, method)| (value == *star, method));
    }
    match losses::by_grundy(rules, part, lab)? {
        Some(verdict) => Ok(verdict),
        None => Ok((losses::search(rules, part, lab)?, Method::Search)),
    }
}

fn parts<R: Ruleset>(rules: &R, states: &[R::State]) -> Result<SmallVec<[R::State; 3]>> {
    let mut parts = SmallVec::new();
    Stop::settle(each_part(rules, states, |part| {
        parts.push(part.clone());
        Ok(())
    }))?;
    Ok(parts)
}

/// Counts a position that is about to be searched.
#[inline]
fn count_position(positions: &mut u64, lab: &Lab) -> Result<()> {
    *positions += 1;
    if positions.is_multiple_of(POSITIONS_PER_REPORT) && !lab.is_nested {
        lab.limits.report("positions", *positions, None);
    }
    lab.limits.spend(base::limits::STEPS_PER_POSITION)
}
