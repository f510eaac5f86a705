//! Any ruleset with its parts known by number. A solver that runs on this is compiled once for all games, at the price
//! of a look-up for each option.

use std::sync::Arc;

use base::error::Result;
use base::memo::Memo;
use base::number::Count;
use smallvec::SmallVec;
use values::Player;

use super::journal::Spelling;
use super::{each_part, keys};
use crate::position::alias::{self, Alias};
use crate::rules::{Flow, Hints, Lab, Name, Presentation, Rules, Ruleset, SequenceLaw, Theorems, Visit, stopped_early};

/// Independent parts in normal form. Their numbers depend on what was asked before, so no output goes by them.
pub type Numbers = SmallVec<[u32; 4]>;

#[derive(Clone)]
pub struct Numbered(Arc<dyn Numbering>);

impl Numbered {
    /// The session's numbering of a ruleset, and the parts of a position in it.
    pub fn of<'a, R: Ruleset>(
        rules: &R,
        alias: Option<&Arc<dyn Alias>>,
        states: &[R::State],
        lab: &Lab<'a>,
    ) -> Result<(&'a Self, Numbers)> {
        let (numbered, parts) = lab.shared(&(rules.clone(), alias.map(|alias| alias.name().to_string())), || {
            let parts = Arc::new(Parts { rules: rules.clone(), alias: alias.cloned(), numbers: Memo::default() });
            (Self(parts.clone()), parts)
        })?;
        Ok((numbered, parts.of_position(states, lab)?))
    }

    /// The size of the heap that a part is, if it is one.
    pub fn heap_size(&self, part: u32) -> Option<Count> {
        self.0.heap_size(part)
    }

    pub fn parts_of_heap(&self, size: &Count, lab: &Lab) -> Result<Option<Numbers>> {
        self.0.parts_of_heap(size, lab)
    }

    /// Whether a part is a Nim heap of 1.
    pub fn is_single_move(&self, part: u32) -> bool {
        self.0.is_single_move(part)
    }

    /// That of the ruleset itself, to go with [`Numbered::spell`].
    pub fn portable_name_of_rules(&self) -> Option<String> {
        self.0.portable_name()
    }

    pub fn spell(&self, part: u32, spelling: &mut Spelling, lab: &Lab) -> Option<()> {
        self.0.spell(part, spelling, lab)
    }

    /// The ruleset's `HEAPS`.
    pub fn is_of_heaps(&self) -> bool {
        self.0.is_of_heaps()
    }
}

trait Numbering: Send + Sync {
    fn moves(&self, from: u32, player: Player, lab: &Lab, visit: &mut dyn FnMut(&[u32]) -> Flow) -> Flow;
    fn notation(&self, parts: &[u32]) -> String;
    fn portable_name(&self) -> Option<String>;
    fn spell(&self, part: u32, spelling: &mut Spelling, lab: &Lab) -> Option<()>;
    fn nim_heap(&self, part: u32) -> Option<Count>;
    fn is_single_move(&self, part: u32) -> bool;
    fn work_to_refute(&self, part: u32) -> Option<u32>;
    fn heap_size(&self, part: u32) -> Option<Count>;
    fn parts_of_heap(&self, size: &Count, lab: &Lab) -> Result<Option<Numbers>>;
    fn is_of_heaps(&self) -> bool;
    fn sequence_law(&self) -> SequenceLaw;
}

struct Parts<R: Ruleset> {
    rules: R,
    alias: Option<Arc<dyn Alias>>,
    /// With 1 for a single move. In this type the table's code is the one that `StateTable` has anyway.
    numbers: Memo<R::State, u32>,
}

impl<R: Ruleset> Parts<R> {
    fn part(&self, number: u32) -> &R::State {
        &self.numbers.entry(number).0
    }

    #[inline(never)]
    fn of_position(&self, states: &[R::State], lab: &Lab) -> Result<Numbers> {
        let mut numbers = Numbers::new();
        stopped_early(each_part(&self.rules, states, |part| {
            numbers.push(match self.numbers.number_of(part) {
                Some(number) => number,
                None => self.numbers.intern(
                    part.clone(),
                    (self.rules.nim_heap(part) == Some(Count::ONE)).into(),
                    lab.limits,
                )?,
            });
            Ok(())
        }))?;
        Ok(numbers)
    }
}

impl<R: Ruleset> Numbering for Parts<R> {
    fn moves(&self, from: u32, player: Player, lab: &Lab, visit: &mut dyn FnMut(&[u32]) -> Flow) -> Flow {
        let visit: &mut dyn Visit<R> = &mut |_: Name, to: &[R::State]| visit(&self.of_position(to, lab)?);
        self.rules.moves(self.part(from), player, lab, &mut &mut *visit)
    }

    fn notation(&self, parts: &[u32]) -> String {
        let mut states = Vec::new();
        for &part in parts {
            states.push(self.part(part).clone());
        }
        crate::rules::sort(&mut states);
        alias::notation(&self.rules, self.alias.as_deref(), &states)
    }

    fn portable_name(&self) -> Option<String> {
        self.rules.portable_name(&[])
    }

    fn spell(&self, part: u32, spelling: &mut Spelling, lab: &Lab) -> Option<()> {
        keys::spell_state(&self.rules, self.part(part), spelling, lab)
    }

    fn nim_heap(&self, part: u32) -> Option<Count> {
        self.rules.nim_heap(self.part(part))
    }

    fn is_single_move(&self, part: u32) -> bool {
        self.numbers.entry(part).1 == 1
    }

    fn work_to_refute(&self, part: u32) -> Option<u32> {
        self.rules.work_to_refute(self.part(part))
    }

    fn heap_size(&self, part: u32) -> Option<Count> {
        let size = self.rules.heaps(self.part(part))?.pop()?;
        (self.rules.heap(&size)? == *self.part(part)).then_some(size)
    }

    fn parts_of_heap(&self, size: &Count, lab: &Lab) -> Result<Option<Numbers>> {
        self.rules.heap(size).map(|heap| self.of_position(&[heap], lab)).transpose()
    }

    fn is_of_heaps(&self) -> bool {
        R::HEAPS
    }

    fn sequence_law(&self) -> SequenceLaw {
        self.rules.sequence_law()
    }
}

impl Rules for Numbered {
    type State = u32;

    fn moves(&self, from: &u32, player: Player, lab: &Lab, visit: &mut impl Visit<Self>) -> Flow {
        self.0.moves(*from, player, lab, &mut |to| visit(None, to))
    }

    fn nim_heap(&self, part: &u32) -> Option<Count> {
        self.0.nim_heap(*part)
    }

    fn sequence_law(&self) -> SequenceLaw {
        self.0.sequence_law()
    }
}

impl Presentation for Numbered {
    fn name(&self) -> String {
        self.notation(&[])
    }

    // The numbers mean nothing in another run.
    fn portable_name(&self, _parts: &[u32]) -> Option<String> {
        None
    }

    fn arguments(&self, part: &u32) -> String {
        self.notation(&[*part])
    }

    fn notation(&self, parts: &[u32]) -> String {
        self.0.notation(parts)
    }
}

impl Hints for Numbered {
    fn work_to_refute(&self, part: &u32) -> Option<u32> {
        self.0.work_to_refute(*part)
    }
}

impl Theorems for Numbered {}

base::compare_by_key!(Numbered, |numbered| Arc::as_ptr(&numbered.0).addr());
