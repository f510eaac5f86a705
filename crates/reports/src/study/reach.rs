//! Whether a value or a move that nobody asked for by name is worth the search.

use base::digraph::Explorer;
use base::error::{ErrorKind, Result};
use base::memo::Memo;
use engine::position::{Position, Which};
use engine::rules::{Extent, Flow, Lab, Stop, stopped_early};
use values::Player;

/// A search is small within both bounds. They are counts, not times, so a report is the same on every machine.
const MOST_POSITIONS: usize = 20_000;
/// Moves, each counted once for every heap that it copies.
const MOST_WORK: usize = 2_000_000;
/// A few seconds of search for a canonical form.
const MOST_POSITIONS_FOR_A_FORM: u64 = 500_000;

/// Less than the value where the outcome is far cheaper to learn than the rest.
///
/// For a partizan game, `lab` has to know no canonical forms yet: those of earlier questions would not be counted.
pub(super) fn extent(game: &Position, lab: &Lab) -> Flow<Extent> {
    if game.mode().misere {
        return Ok(Extent::Moves);
    }
    let extent = extent_by_theorems(game, lab)?;
    if extent == Extent::Value && game.is_partizan() {
        let (too_large, key): (&Memo<_, ()>, _) = (lab.table(&())?, (game.clone(), game.mode().search));
        // On one thread, so that the count does not depend on how many there are.
        let within = lab.nested().within_positions(MOST_POSITIONS_FOR_A_FORM);
        if too_large.get(&key).is_some() || is_spent(game.value(&within))? {
            too_large.insert(key, (), lab.limits)?;
            return Ok(Extent::Moves);
        }
    }
    Ok(extent)
}

fn is_spent<T>(attempt: Flow<T>) -> Flow<bool> {
    if let Err(Stop::Spent) = attempt { Ok(true) } else { attempt.map(|_| false) }
}

fn extent_by_theorems(game: &Position, lab: &Lab) -> Result<Extent> {
    // The outcome of several impartial parts comes from their values.
    let ([part], false) = (&game.parts()[..], game.mode().search) else { return Ok(Extent::Value) };
    let part = part.terms().and_then(<[_]>::first).unwrap_or(part);
    if let Some(extent) = part.affordable(lab)? {
        return Ok(extent);
    }
    let form = part.normal_form();
    let is_out_of_reach = !part.is_partizan()
        && form.known_loss(lab)?.is_some()
        && form.known_grundy(lab)?.is_none()
        && !search_is_small(part, lab)?;
    Ok(if is_out_of_reach { Extent::Moves } else { Extent::Value })
}

fn search_is_small(game: &Position, lab: &Lab) -> Result<bool> {
    let mut moves_left = MOST_WORK / game.heaps().map_or(1, |heaps| heaps.len().max(1));
    let mut explorer = Explorer::starting_at(game.normal_form());
    while let Some(position) = explorer.next() {
        let walk = position.each_move(Which::All(Player::EITHER), lab, &mut |_, option| {
            moves_left = moves_left.checked_sub(1).ok_or(Stop::Enough)?;
            let number = explorer.meet(option.normal_form(), None, lab.limits)?;
            if number as usize > MOST_POSITIONS { Err(Stop::Enough) } else { Ok(()) }
        });
        match stopped_early(walk) {
            Ok(false) => {}
            Err(Stop::Failed(error)) if error.kind() != ErrorKind::Input => return Err(error),
            // A bound was passed, or a heap has too many moves to go through.
            _ => return Ok(false),
        }
    }
    Ok(true)
}
