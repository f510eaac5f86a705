//! Sums across rulesets, and negatives: a ruleset whose states are whole positions.

use std::borrow::Cow;

use base::error::Result;
use base::number::Count;
use base::words::join;
use smallvec::SmallVec;
use values::{Player, Value};

use super::{Position, Which};
use crate::rules::{Block, Ending, Extent, Flow, Hints, Lab, Name, Presentation, Rules, Theorems, Verdict, Visit};
use crate::solve::misere::shortcut;

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Mixed {
    /// Whether the players have changed places.
    pub negated: bool,
}

impl Mixed {
    pub const SUM: Self = Self { negated: false };

    /// Who `player` is in the terms.
    fn inside(&self, player: Player) -> Player {
        if self.negated { player.opponent() } else { player }
    }
}

impl Rules for Mixed {
    type State = Position;

    const HAS_PARTIZAN: bool = true;
    const MAY_LOOP: bool = true;

    fn moves(&self, from: &Position, player: Player, lab: &Lab, visit: &mut impl Visit<Self>) -> Flow {
        from.each_move(Which::All(self.inside(player)), lab, &mut |name, to| visit(Some(name), &[to]))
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

    // Heaps of one game may change places across the terms too.
    fn normal_sum(&self, terms: &[Position]) -> SmallVec<[Position; 3]> {
        let mut sum: SmallVec<_> = terms.iter().flat_map(Position::normal_pieces).collect();
        sum.sort_unstable();
        sum
    }

    fn moves_of_either(&self, from: &Position, lab: &Lab, visit: &mut impl Visit<Self>) -> Flow {
        from.each_option_of_either(lab, &mut |to| visit(None, &[to]))
    }

    fn nim_heap(&self, part: &Position) -> Option<Count> {
        part.nim_heap()
    }
}

impl Presentation for Mixed {
    fn name(&self) -> String {
        "sum".into()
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
}

// A hook that is forgotten here would be silently lost to every sum and negative.
#[deny(clippy::missing_trait_methods)]
impl Hints for Mixed {
    fn has_grundy(&self, term: &Position, star: &Count, lab: &Lab) -> Result<Option<Verdict<bool>>> {
        term.has_grundy(star, lab).map(Some)
    }

    fn hardness(&self, term: &Position) -> Option<u32> {
        term.hardness()
    }

    fn left_lead(&self, term: &Position) -> i32 {
        term.left_lead() * i32::from(self.inside(Player::Left).sign())
    }
}

#[deny(clippy::missing_trait_methods)]
impl Theorems for Mixed {
    // The hooks below only hand the question to a term, which decides for itself whether to search.
    const ONLY_FORWARDS: bool = true;

    fn known_grundy(&self, term: &Position, lab: &Lab) -> Result<Option<Verdict<Count>>> {
        term.grundy(lab).map(Some)
    }

    fn known_value(&self, term: &Position, lab: &Lab) -> Result<Option<Verdict<Value>>> {
        let (value, method) = term.value(lab)?;
        Ok(Some((if self.negated { lab.arena().negative(value)? } else { value }, method)))
    }

    fn known_loss(&self, term: &Position, lab: &Lab) -> Result<Option<Verdict<bool>>> {
        term.loses(lab).map(Some)
    }

    fn spare_moves(&self, term: &Position, player: Player, lab: &Lab) -> Option<i64> {
        term.spare_moves(self.inside(player), lab)
    }

    // The term's own is reached through `has_grundy`.
    fn known_to_have_grundy(&self, _term: &Position, _star: &Count, _lab: &Lab) -> Result<Option<Verdict<bool>>> {
        Ok(None)
    }

    // The value of a term is found by its own solver, which does this itself.
    fn without_free_moves(&self, _term: &Position) -> Option<(Position, i64)> {
        None
    }

    fn known_win(&self, term: &Position, mover: Player, lab: &Lab) -> Result<Option<Verdict<bool>>> {
        term.known_win(self.inside(mover), lab)
    }

    fn moves_to_try(&self, term: &Position, mover: Player, lab: &Lab, visit: &mut impl Visit<Self>) -> Flow {
        term.each_move(Which::ToTry(self.inside(mover)), lab, &mut |name, to| visit(Some(name), &[to]))
    }

    // `Position::misere` has already put terms of one ruleset together, where its theorem sees them.
    fn known_misere_loss(&self, _terms: &[Position], _lab: &Lab) -> Result<Option<Verdict<bool>>> {
        Ok(None)
    }

    fn known_length(&self, term: &Position, lab: &Lab) -> Option<Count> {
        term.known_length(lab)
    }

    fn affordable(&self, term: &Position, lab: &Lab) -> Result<Option<Extent>> {
        term.affordable(lab)
    }

    // A term's reason is about that term alone, and names its players.
    fn explain(&self, _terms: &[Position], _misere: bool, _lab: &Lab) -> Result<Vec<Block>> {
        Ok(Vec::new())
    }

    fn is_searched(&self, term: &Position) -> bool {
        term.mode().search
    }

    // A Nim heap may be huge. A move in it leaves a tame sum tame, and so lost only if its Grundy number is 0 or 1.
    fn candidate_misere_moves(
        &self,
        terms: &[Position],
        lab: &Lab,
        visit: &mut impl FnMut(usize, Name, &[Position]) -> Flow,
    ) -> Flow {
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
