//! The best move that can be found in a given time: the solver's, or else that of a Monte Carlo tree search.

mod playout;
mod timer;
mod tree;

use base::error::Result;
use engine::position::Which;
use engine::rules::{Ending, Lab};
use fastrand::Rng;

use super::opponent;
use super::turn::{MOST_LISTED, Move, Standing, Turn, first_moves};
pub use playout::Trial;
pub use timer::Timer;
use tree::Tree;

/// The solver has the time up to the first of these percentages, and the tree up to the second. In the rest the solver
/// tries the tree's best moves, which is far less work than to find a move that wins.
pub(super) const SOLVER: u32 = 50;
const TREE: u32 = 88;

#[derive(Clone)]
pub struct Advice {
    pub best: Move,
    /// That of the mover, if the solver has settled it.
    pub standing: Option<Standing>,
    /// Whether the solver has shown that no move is better.
    pub is_sure: bool,
    /// The share of the trial games with it that the mover won, if enough were played.
    pub share: Option<f32>,
}

/// It needs a turn that has a move.
pub fn advise(turn: &Turn, chance: &mut Rng, timer: &Timer) -> Result<Advice> {
    let lab = timer.lab;
    let standing = timer.solve(SOLVER, || turn.standing(lab))?;
    let shortlist = timer.solve(TREE, || moves_to_try(turn, lab))?.flatten();
    let solved = || match &shortlist {
        Some(moves) if standing == Some(Standing::Won) => first_that_wins(turn, moves, lab),
        _ => opponent::perfect(turn, chance, lab).map(Some),
    };
    if standing.is_some()
        && let Some(Some(best)) = timer.solve(SOLVER, solved)?
    {
        return Ok(Advice { best, standing, is_sure: true, share: None });
    }
    let moves = shortlist.as_ref().unwrap_or(&turn.moves);
    let ranked = ranked(turn, moves, chance, timer, TREE)?;
    let guess = |rank: usize| {
        let (index, share) = ranked[rank];
        Advice { best: moves[index].clone(), standing, is_sure: standing == Some(Standing::Lost), share }
    };
    if standing == Some(Standing::Lost) {
        return Ok(guess(0));
    }
    let mut drawing = None;
    for (rank, &(index, _)) in ranked.iter().enumerate() {
        match timer.solve(100, || Standing::after(&moves[index].to, turn.mover, lab))? {
            None => return Ok(guess(drawing.unwrap_or(rank))),
            // Where play can go round, to keep a win is not to get it.
            Some(Standing::Won) => {
                let is_sure = turn.position.ending() == Ending::Sure;
                return Ok(Advice { standing: Some(Standing::Won), is_sure, ..guess(rank) });
            }
            Some(Standing::Drawn) if standing == Some(Standing::Drawn) => {
                return Ok(Advice { is_sure: true, ..guess(rank) });
            }
            Some(Standing::Drawn) => drawing = drawing.or(Some(rank)),
            Some(Standing::Lost) => {}
        }
    }
    Ok(guess(drawing.unwrap_or(0)))
}

/// The indexes of the moves, best first, each with the share of its trial games that the mover won.
pub fn ranked(
    turn: &Turn,
    moves: &[Move],
    chance: &mut Rng,
    timer: &Timer,
    percent: u32,
) -> Result<Vec<(usize, Option<f32>)>> {
    let mut tree = Tree::new(turn, moves, chance);
    timer.until(percent, || tree.grow(timer.lab))?;
    Ok(tree.ranked())
}

/// The moves that a theorem of the game leaves in question, best first, if it has anything to say.
fn moves_to_try(turn: &Turn, lab: &Lab) -> Result<Option<Vec<Move>>> {
    let game = &turn.position;
    if !turn.is_whole || !game.is_partizan() || game.mode().misere || game.ending() != Ending::Sure {
        return Ok(None);
    }
    let moves = first_moves(game, Which::ToTry(turn.mover), MOST_LISTED, lab)?;
    let is_usual = moves.iter().map(|option| &option.name).eq(turn.moves.iter().map(|option| &option.name));
    Ok((!moves.is_empty() && !is_usual).then_some(moves))
}

fn first_that_wins(turn: &Turn, moves: &[Move], lab: &Lab) -> Result<Option<Move>> {
    for option in moves {
        if Standing::after(&option.to, turn.mover, lab)? == Standing::Won {
            return Ok(Some(option.clone()));
        }
    }
    Ok(None)
}
