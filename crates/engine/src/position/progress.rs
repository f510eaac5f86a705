//! Winning moves where play can go round. To keep a win is not to get it, so they come in an order: whoever always
//! takes the first one finishes the game.

use base::error::{Error, ErrorKind, Result};
use base::number::Count;
use base::shorten::shortened;
use values::Player;

use super::loopy::{Parts, Smith, together};
use super::planner::unless_cycle;
use super::whole_graph::PlaceInGraph;
use super::winning::MoveVisitor;
use super::written::Term;
use super::{Mixed, Position, Which};
use crate::rules::{Ending, Flow, Lab, Stop, stopped_early};
use crate::solve::after_move;

/// How near a winning move brings the end, best first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Progress {
    /// It is in a part that ends, or breaks up a loopy one. There are only so many such moves.
    Lasting,
    /// The total of the Smith values, if they are used, and of the rounds that it leaves.
    Round(u64, u64),
    /// It is in a value that is too large to play out.
    Unknown,
    /// It adds counters that can be taken off again.
    Reversible,
}

impl Position {
    /// Visits the moves. Winning moves of a loopy game come in an order in which the first makes progress.
    pub fn each_move(&self, which: Which, lab: &Lab, visit: &mut MoveVisitor) -> Flow {
        let mover = match which {
            Which::WinningFor(player) => player,
            Which::Winning if !self.is_partizan() => Player::EITHER,
            _ => return self.each_move_if_finite(which, lab, visit),
        };
        match self.parts_that_need_care(which, lab)? {
            Some(parts) => ProgressSearch { game: self, parts, mover, lab }.run(visit),
            None => self.each_move_if_finite(which, lab, visit),
        }
    }

    /// Its parts, unless the solvers for games that end can list the winning moves.
    fn parts_that_need_care(&self, which: Which, lab: &Lab) -> Result<Option<Parts>> {
        let parts = match self.ending_in(lab) {
            Ending::Sure => return Ok(None),
            Ending::Unknown if self.is_known_to_end(lab) => return Ok(None),
            Ending::Unknown => {
                // A search that stops at a win may miss the cycles. They matter only if there is a choice of wins.
                let mut found = 0;
                let several = unless_cycle(stopped_early(self.each_move_if_finite(which, lab, &mut |_, _| {
                    found += 1;
                    if found < 2 { Ok(()) } else { Err(Stop::Enough) }
                })))?;
                if several == Some(false) {
                    return Ok(None);
                }
                match Parts::of(self, lab) {
                    // What that search never came to need not make sense, or end.
                    Err(error) if several.is_some() && error.kind() == ErrorKind::Input => return Ok(None),
                    parts => parts?,
                }
            }
            _ => Parts::of(self, lab)?,
        };
        Ok((!parts.loopy.is_empty() || parts.has_known_worth || parts.reversible().next().is_some()).then_some(parts))
    }
}

impl Parts {
    fn reversible(&self) -> impl Iterator<Item = &Position> {
        self.finite.iter().filter(|part| part.ending() == Ending::Reversible)
    }

    fn reversible_counters(&self) -> Count {
        self.reversible().flat_map(|part| part.heaps()).flatten().fold(Count::ZERO, |total, heap| &total + &heap)
    }
}

struct ProgressSearch<'a> {
    game: &'a Position,
    parts: Parts,
    mover: Player,
    lab: &'a Lab<'a>,
}

impl ProgressSearch<'_> {
    fn run(&self, visit: &mut MoveVisitor) -> Flow {
        if self.game.judge(self.lab)?.0.winner(self.mover) != Some(self.mover) {
            return Ok(());
        }
        let together = self.parts.share_one_graph(self.game)?;
        let (mut held, mut any_lasting) = (Vec::new(), false);
        self.candidates(&mut |name, to| match if together { self.by_round(&to)? } else { self.by_parts(&to)? } {
            Some(Progress::Lasting) => {
                any_lasting = true;
                visit(name, to)
            }
            Some(progress) => Ok(self.lab.limits.push(&mut held, (progress, name(), to))?),
            None => Ok(()),
        })?;
        held.sort_by_key(|&(progress, ..)| progress);
        if let ([(Progress::Unknown, ..), (Progress::Unknown, ..), ..], false) = (&held[..], any_lasting) {
            let game = shortened(self.game, 200);
            return Err(Error::input(format!("{game} is too large to tell which winning moves make progress"))
                .with_hint("the outcome of each option tells which moves keep the win")
                .into());
        }
        held.into_iter().try_for_each(|(_, name, to)| visit(&|| name.clone(), to))
    }

    /// Visits at least the winning moves. In an impartial sum, a term that ends is asked only for the value needed.
    fn candidates(&self, visit: &mut MoveVisitor) -> Flow {
        let (game, lab) = (self.game, self.lab);
        let Some(terms) = game.terms().filter(|_| !game.is_partizan() && !game.mode().misere) else {
            return game.each_move(Which::All(self.mover), lab, visit);
        };
        let (total, lab) = (self.parts.smith(lab)?, &game.setting(lab));
        for (index, term) in terms.iter().enumerate() {
            let needed = match &total {
                _ if term.is_loopy(lab)? => None,
                Smith::Finite(total) => Some(total ^ &term.grundy(lab)?.0),
                Smith::Infinite(_) => continue,
            };
            term.each_move(needed.as_ref().map_or(Which::All(self.mover), Which::ToGrundy), lab, &mut |name, to| {
                let name = || if terms.len() == 1 { name() } else { format!("part {}: {}", index + 1, name()) };
                visit(
                    &name,
                    Position::new(Mixed::SUM, after_move::<_, Vec<_>>(terms, index, &[to])).in_mode(game.mode()),
                )
            })?;
        }
        Ok(())
    }

    fn by_round(&self, option: &Position) -> Result<Option<Progress>> {
        let PlaceInGraph { whole, number } = option.place_in_one_graph(self.lab)?;
        let (results, next) = (whole.graph.results(option.mode().misere, self.lab.limits)?, self.mover.opponent());
        let round = results.round(number, next).filter(|_| results.outcome(number).winner(next) == Some(self.mover));
        Ok(round.map(|round| Progress::Round(0, round.into())))
    }

    fn by_parts(&self, option: &Position) -> Result<Option<Progress>> {
        let (lab, next) = (self.lab, self.mover.opponent());
        let after = Parts::of(option, lab)?;
        let (outcome, _) = after.judge(option, lab)?;
        Ok(Some(match () {
            _ if outcome.winner(next) != Some(self.mover) => return Ok(None),
            _ if after.reversible_counters() > self.parts.reversible_counters() => Progress::Reversible,
            _ if after.finite != self.parts.finite || after.loopy.len() != self.parts.loopy.len() => Progress::Lasting,
            _ if !option.is_partizan() => smith_progress(&after.loopy, lab)?,
            _ if self.parts.have_graphs()? => {
                let PlaceInGraph { whole, number } = together(&after.loopy)?.place_in_graph(lab)?;
                let round = whole.graph.results_beside(after.finite_value(lab)?, lab)?.round(number, next);
                Progress::Round(0, round.map_or(u64::MAX, u64::from))
            }
            // Play in one stopper comes to an end by itself, and a pair of braces is never seen again.
            _ => match self.parts.loopy.iter().map(Position::term).collect::<Vec<_>>()[..] {
                [Some(Term::Loopy(game))] if game.is_stopper() => Progress::Round(0, 0),
                [Some(Term::Braces(_))] => Progress::Lasting,
                _ => Progress::Unknown,
            },
        }))
    }
}

/// A move that raises a Smith value is answered by one that restores it in an earlier round, and a move that lowers
/// one by another that does. Either way this pair falls (Fraenkel and Yesha's counter).
fn smith_progress(parts: &[Position], lab: &Lab) -> Result<Progress> {
    let (mut values, mut rounds) = (0, 0);
    for part in parts {
        let PlaceInGraph { whole, number } = part.place_in_graph(lab)?;
        let smith = whole.graph.smith(lab.limits)?;
        values += smith.value(number).map_or(0, u64::from);
        rounds += u64::from(smith.round(number));
    }
    Ok(Progress::Round(values, rounds))
}
