//! The full answer about a position: who wins, what it is worth, by which moves, and why.

use base::error::Result;
use base::number::Count;
use data::Datum;
use engine::position::Position;
use engine::rules::{Block, Extent, Flow, Lab, Method, Store, Verdict};
use values::{Game, Outcome, Thermograph};

use super::loopy_solution::{self, LoopyAnalysis};
use super::move_list::MoveList;
use super::reach::extent;

pub struct Solution {
    pub game: Position,
    pub outcome: Outcome,
    pub method: Method,
    /// One list for each player, or one for both in an impartial game.
    pub moves: Vec<MoveList>,
    pub analysis: Analysis,
    /// The reason that the game's own theorem gives, if it has one.
    pub explanation: Vec<Block>,
}

pub enum Analysis {
    /// In misère play there is no value, and in normal play the search for it may be too large.
    NoValue,
    Impartial {
        value: Game,
        grundy: Count,
        parts: Vec<Part<Count>>,
    },
    Partizan {
        value: Game,
        thermograph: Box<Thermograph>,
        parts: Vec<Part<Game>>,
    },
    Loopy(LoopyAnalysis),
}

/// An independent part of a position.
pub struct Part<T> {
    pub position: Position,
    pub value: T,
    pub method: Method,
}

/// The position that a report on `game` is about. The report names it, so that of `1000*^` can be its value.
pub fn subject(game: &Datum, lab: &Lab) -> Result<Position> {
    if game.has_lost_form() { game.simplest(lab)?.game() } else { game.game() }
}

pub fn solve(game: &Position, lab: &Lab) -> Result<Solution> {
    let solve_finite = || if game.is_partizan() { solve_partizan(game, lab) } else { solve_impartial(game, lab) };
    match game.unless_loopy(lab, solve_finite)? {
        Some(solution) => Ok(solution),
        None if game.is_loopy(lab)? => loopy_solution::solve(game, lab),
        None => Ok(solve_finite()?),
    }
}

fn solve_impartial(game: &Position, lab: &Lab) -> Flow<Solution> {
    let (lost, method) = game.loses(lab)?;
    let extent = extent(game, lab)?;
    let analysis = if extent < Extent::Value {
        Analysis::NoValue
    } else {
        let parts = parts(game, |part| part.grundy(lab))?;
        let grundy = Count::nim_sum(parts.iter().map(|part| &part.value));
        Analysis::Impartial { value: lab.game(lab.arena().nimber(grundy.clone())?), grundy, parts }
    };
    let (outcome, moves) = (Outcome::impartial(lost), vec![MoveList::winning(game, None, extent, lab)?]);
    Ok(Solution { game: game.clone(), outcome, method, moves, analysis, explanation: game.explain(lab)? })
}

fn solve_partizan(game: &Position, lab: &Lab) -> Flow<Solution> {
    let (outcome, method) = game.verdict(lab)?;
    let forms = Store::default();
    let afresh = lab.with_forms_in(&forms);
    let extent = extent(game, &afresh)?;
    let lab = if extent == Extent::Value { &afresh } else { lab };
    let analysis = if extent < Extent::Value {
        Analysis::NoValue
    } else {
        let value = game.value(lab)?.0;
        let thermograph = lab.arena().thermograph(value)?;
        let parts = parts(game, |part| part.value(lab).map(|(value, method)| (lab.game(value), method)))?;
        Analysis::Partizan { value: lab.game(value), thermograph: Box::new(thermograph), parts }
    };
    let moves = MoveList::of_each_player(game, outcome, extent, lab)?;
    let is_left_out = extent < Extent::Value && !game.mode().misere;
    let explanation = if is_left_out { game.explain(lab)? } else { Vec::new() };
    Ok(Solution { game: game.clone(), outcome, method, moves, analysis, explanation })
}

fn parts<T>(game: &Position, value: impl Fn(&Position) -> Flow<Verdict<T>>) -> Flow<Vec<Part<T>>> {
    let part = |position| value(&position).map(|(value, method)| Part { position, value, method });
    game.summands().into_iter().map(part).collect()
}
