//! The winning moves of a game that ends. A ruleset may narrow the candidates, but each one is checked here.

use base::number::Count;
use values::Player;

use super::Position;
use super::form::{Among, Move};
use crate::rules::{Flow, Lab};
use crate::solve::outcome::partizan;

/// A choice among the moves of a position.
#[derive(Clone, Copy)]
pub enum Which<'a> {
    All(Player),
    /// The moves that win an impartial game.
    Winning,
    WinningFor(Player),
    /// Those of `Theorems::moves_to_try`, in a game that ends.
    ToTry(Player),
    ToGrundy(&'a Count),
    /// That of `Theorems::move_to_heaps`.
    ToHeaps(&'a [Count]),
}

/// Receives a way to name a move, and the position that it leads to.
pub type MoveVisitor<'a> = dyn FnMut(&dyn Fn() -> String, Position) -> Flow + 'a;

impl Position {
    /// Visits the moves, in the order of the rules. A search for the winning ones stops at a cycle.
    pub fn each_move_if_finite(&self, which: Which, lab: &Lab, visit: &mut MoveVisitor) -> Flow {
        let visit = &mut |found: &dyn Move| visit(&|| found.name(), found.to());
        let mover = match which {
            Which::All(player) => return self.each_move_among(Among::All(player), lab, visit),
            Which::ToTry(player) => return self.each_move_among(Among::ToTry(player), lab, visit),
            Which::ToHeaps(heaps) => return self.each_move_among(Among::ToHeaps(heaps), lab, visit),
            Which::WinningFor(player) if self.is_partizan() => player,
            _ if self.is_partizan() => return Err(self.partizan_error("each player has other moves").into()),
            Which::ToGrundy(target) => return self.moves_to_grundy(target, lab, visit),
            _ if !self.mode().misere => return self.moves_to_grundy(&Count::ZERO, lab, visit),
            _ => Player::EITHER,
        };
        if !self.wins(mover, lab)?.0 {
            return Ok(());
        }
        if !self.mode().misere && self.has_values(lab)? {
            return self.moves_by_values(mover, lab, visit);
        }
        let among = if self.is_partizan() { Among::All(mover) } else { Among::MisereCandidates };
        self.each_move_among(among, lab, &mut |found| {
            if found.to().wins(mover.opponent(), lab)?.0 { Ok(()) } else { visit(found) }
        })
    }

    pub fn each_option_of_either(&self, lab: &Lab, visit: &mut dyn FnMut(Self) -> Flow) -> Flow {
        self.each_move_among(Among::OfEither, lab, &mut |found| visit(found.to()))
    }

    fn moves_to_grundy(&self, target: &Count, lab: &Lab, visit: &mut dyn FnMut(&dyn Move) -> Flow) -> Flow {
        let mut to_grundy = |index, needed: &Count| {
            self.each_move_among(Among::Candidates(index, needed), lab, &mut |found| {
                if found.leaves_grundy(needed, lab)? { visit(found) } else { Ok(()) }
            })
        };
        // Beside empty heaps one part is still one part, and needs no Grundy number.
        if let Some(index) = target.is_zero().then(|| self.only_state_in_play()).flatten() {
            return if self.solve_has_grundy(target, lab)?.0 { Ok(()) } else { to_grundy(index, target) };
        }
        let values = self.solve_grundy_of_each_state(lab)?;
        let change = &Count::nim_sum(&values) ^ target;
        let mut states = values.iter().enumerate().filter(|_| !change.is_zero());
        states.try_for_each(|(index, value)| to_grundy(index, &(value ^ &change)))
    }

    fn has_values(&self, lab: &Lab) -> Flow<bool> {
        let (lab, mut has_values) = (&self.setting(lab), false);
        self.with_split(lab, &mut |parts, split| {
            has_values = partizan::has_values(parts, &split, lab);
            Ok(())
        })?;
        Ok(has_values)
    }

    fn moves_by_values(&self, player: Player, lab: &Lab, visit: &mut dyn FnMut(&dyn Move) -> Flow) -> Flow {
        let arena = lab.arena();
        let values = self.pieces().iter().map(|piece| Ok(piece.value(lab)?.0)).collect::<Flow<Vec<_>>>()?;
        let (mut sum_of_others, mut needed) = (arena.sums_of_others(&values), None);
        self.each_move_among(Among::All(player), lab, &mut |found| {
            let index = found.index();
            let (_, least) = match needed.filter(|&(at, _)| at == index) {
                Some(known) => known,
                None => *needed.insert((index, arena.negative(sum_of_others(index)?)?)),
            };
            if arena.prefers(player, found.leaves().value(lab)?.0, least)? { visit(found) } else { Ok(()) }
        })
    }
}
