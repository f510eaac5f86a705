//! Sums across rulesets, and negatives: a ruleset whose states are whole positions.

use std::borrow::Cow;

use base::error::Result;
use base::number::Count;
use base::words::join;
use smallvec::SmallVec;
use values::{Options, Player};

use super::{Position, Which};
use crate::rules::{Ending, Floors, Flow, Hints, Inner, Lab, Name, Presentation, Rules, Theorems, Visit, VisitInSum};
use crate::solve::misere::shortcut;

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Mixed {
    /// Whether the players have changed places.
    pub negated: bool,
}

impl Mixed {
    pub const SUM: Self = Self { negated: false };
}

impl Rules for Mixed {
    type State = Position;

    const HAS_PARTIZAN: bool = true;
    const MAY_LOOP: bool = true;

    fn moves(&self, from: &Position, player: Player, lab: &Lab, visit: &mut impl Visit<Self>) -> Flow {
        let player = if self.negated { player.opponent() } else { player };
        from.each_move(Which::All(player), lab, &mut |name, to| visit(Some(name), &[to]))
    }

    fn inner<'a>(&self, term: &'a Position) -> Option<Inner<'a>> {
        Some(Inner { game: term, is_negated: self.negated })
    }

    fn is_partizan(&self, term: &Position) -> bool {
        term.is_partizan()
    }

    fn ending(&self, term: &Position) -> Ending {
        term.ending()
    }

    fn nesting(&self, term: &Position) -> usize {
        term.nesting()
    }

    fn split(&self, term: &Position, visit: &mut impl FnMut(&Position) -> Flow) -> Flow {
        term.parts().iter().try_for_each(visit)
    }

    fn normal_form<'a>(&self, term: &'a Position) -> Cow<'a, Position> {
        Cow::Owned(term.normal_form())
    }

    fn swapped(&self, term: &Position) -> Option<Position> {
        Some(match term.inner() {
            Some(Inner { game, is_negated: true }) => game.clone(),
            _ => Position::new(Self { negated: true }, [term.clone()]),
        })
    }

    // Heaps of one game may change places across the terms too.
    fn normal_sum(&self, terms: &[Position]) -> SmallVec<[Position; 3]> {
        let mut sum: SmallVec<_> = terms.iter().flat_map(Position::normal_pieces).collect();
        sum.sort_unstable();
        sum
    }

    fn moves_of_either(&self, from: &Position, lab: &Lab, visit: &mut impl Visit<Self>) -> Flow {
        from.each_option_of_either(lab, &mut |to| visit(None, &[to]))
    }
}

impl Presentation for Mixed {
    fn name(&self) -> String {
        if self.negated { "negative" } else { "sum" }.into()
    }

    fn arguments(&self, term: &Position) -> String {
        let sign = if self.negated { "-" } else { "" };
        let text = term.to_string();
        if self.negated && text.contains(" + ") { format!("{sign}({text})") } else { format!("{sign}{text}") }
    }

    fn notation(&self, terms: &[Position]) -> String {
        if terms.is_empty() { "0".into() } else { join(terms.iter().map(|term| self.arguments(term)), " + ") }
    }

    fn heaps(&self, term: &Position) -> Option<Vec<Count>> {
        term.heaps()
    }

    fn for_play(&self, terms: &[Position]) -> Option<Position> {
        Some(Position::new(self.clone(), terms.iter().map(|term| term.for_play().unwrap_or_else(|| term.clone()))))
    }

    fn read_move(&self, term: &Position, text: &str) -> Result<Option<(String, Position)>> {
        term.read_move(text)
    }
}

impl Hints for Mixed {}

impl Floors<Position> for Mixed {
    fn mean(&self, term: &Position, player: Player, lab: &Lab) -> Result<Option<f32>> {
        term.mean_of_floor(if self.negated { player.opponent() } else { player }, lab)
    }

    fn add_floor(&self, term: &Position, player: Player, lab: &Lab, terms: &mut Options) -> Result<()> {
        if !self.negated {
            return term.add_floor(player, lab, terms);
        }
        let start = terms.len();
        term.add_floor(player.opponent(), lab, terms)?;
        terms[start..].iter_mut().try_for_each(|value| lab.arena().negative(*value).map(|negative| *value = negative))
    }
}

impl Theorems for Mixed {
    const ONLY_FORWARDS: bool = true;

    fn floors<'a>(&'a self, _lab: &Lab<'a>) -> Result<Option<&'a dyn Floors<Position>>> {
        Ok(Some(self))
    }

    fn parts_by_value(&self, term: &Position, lab: &Lab) -> Option<Vec<Position>> {
        term.parts_by_value(lab)
    }

    fn moves_to_try(&self, term: &Position, mover: Player, lab: &Lab, visit: &mut impl Visit<Self>) -> Flow {
        let mover = if self.negated { mover.opponent() } else { mover };
        term.each_move(Which::ToTry(mover), lab, &mut |name, to| visit(Some(name), &[to]))
    }

    // A Nim heap may be huge. A move in it leaves a tame sum tame, and so lost only if its Grundy number is 0 or 1.
    fn candidate_misere_moves(&self, terms: &[Position], lab: &Lab, visit: &mut VisitInSum<Self>) -> Flow {
        let total = shortcut::find(self, terms, lab)?.and_then(|shortcut| shortcut.tame_grundy());
        for (index, term) in terms.iter().enumerate() {
            let heaps: Option<Vec<Count>> = term.parts().iter().map(|part| part.nim_heap()).collect();
            let (Some(total), Some(heaps)) = (&total, heaps) else {
                self.moves(term, Player::EITHER, lab, &mut |name: Name, to: &[Position]| visit(index, name, to))?;
                continue;
            };
            let others = total ^ &Count::nim_sum(&heaps);
            let mut moves = Vec::new();
            for target in [&others ^ &Count::ONE, others] {
                moves.extend(term.list_moves(Which::ToGrundy(&target), lab, |name, to| Ok((to.heaps(), name(), to)))?);
            }
            moves.sort_by(|(heaps, ..), (other_heaps, ..)| heaps.cmp(other_heaps));
            moves.into_iter().try_for_each(|(_, name, to)| visit(index, Some(&|| name.clone()), &[to]))?;
        }
        Ok(())
    }

    fn candidate_moves(&self, from: &Position, target: &Count, lab: &Lab, visit: &mut impl Visit<Self>) -> Flow {
        from.each_move(Which::ToGrundy(target), lab, &mut |name, to| visit(Some(name), &[to]))
    }
}
