//! The full answer about a position in which play can go round: who wins or draws, by which moves, and a cycle.

use base::error::{ErrorKind, Result};
use engine::position::{Position, Smith, Termination};
use engine::rules::{Extent, Lab, Method};
use values::{LoopyGame, Outcome};

use super::move_list::MoveList;
use super::solution::{Analysis, Solution};

/// The sides of a larger game are left to `value`. It is a count, so a report is the same on every machine.
const MOST_POSITIONS_VALUED: usize = 3_000;

pub struct LoopyAnalysis {
    pub smith: Option<Smith>,
    pub sides: Option<LoopyGame>,
    pub cycle: Vec<Position>,
    pub parts: Vec<LoopyPart>,
}

pub struct LoopyPart {
    pub position: Position,
    pub smith: Option<Smith>,
    pub outcome: Outcome,
}

pub(super) fn solve(game: &Position, lab: &Lab) -> Result<Solution> {
    let (outcome, method) = game.judge(lab)?;
    let misere = game.mode().misere;
    let smith = (!misere && !game.is_partizan()).then(|| game.smith(lab)).transpose()?;
    let sides = match &smith {
        Some(Smith::Finite(value)) => Some(lab.game(lab.arena().nimber(value.clone())?).into()),
        _ if !misere && game.loopy_size(lab)? <= MOST_POSITIONS_VALUED => optional(game.sides(lab))?,
        _ => None,
    };
    let moves = MoveList::of_each_player(game, outcome, Extent::Moves, lab)?;
    let cycle = match optional(game.termination(lab))? {
        Some(Termination::Cycle(cycle)) => cycle,
        _ => Vec::new(),
    };
    let part = |position: Position| {
        let smith = (method == Method::Smith).then(|| position.smith(lab)).transpose()?;
        Ok(LoopyPart { smith, outcome: position.outcome(lab)?, position })
    };
    let parts = if misere { Vec::new() } else { game.summands().into_iter().map(part).collect::<Result<_>>()? };
    let analysis = Analysis::Loopy(LoopyAnalysis { smith, sides, cycle, parts });
    Ok(Solution { game: game.clone(), outcome, method, moves, analysis, explanation: Vec::new() })
}

/// What a report can do without if it is past a stated limit.
pub(crate) fn optional<T>(result: Result<T>) -> Result<Option<T>> {
    match result {
        Err(error) if error.kind() == ErrorKind::Input => Ok(None),
        other => other.map(Some),
    }
}
