//! Grundy's game: split a heap into two of different sizes.

use std::sync::Arc;

use base::error::Result;
use base::number::Count;
use codes::heap_rule::HeapRule;
use data::{Definition, Meaning, Rules};
use engine::rules::{Flow, Lab, Ruleset, SequenceLaw, Verdict, Visit};
use engine::solve::heap_values::heap_grundy;
use values::Player;

pub(super) const ENTRIES: &[Definition] = &[Definition {
    usage: "grundys_game(heaps…)",
    summary: "Split a heap into two heaps of different sizes.",
    example: "grundys_game(11)",
    meaning: Meaning::Constant(|| Rules::of_heaps(GrundysGame(Arc::new(HeapRule::UnequalSplit)))),
}];

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct GrundysGame(Arc<HeapRule>);

impl Ruleset for GrundysGame {
    heap_states!();

    fn name(&self) -> String {
        "grundys_game".into()
    }

    fn moves(&self, from: &Count, _player: Player, _lab: &Lab, visit: &mut impl Visit<Self>) -> Flow {
        let heap = from.listable()?;
        (1..heap.div_ceil(2)).try_for_each(|small| visit(None, &[small.into(), (heap - small).into()]))
    }

    fn known_grundy(&self, heap: &Count, lab: &Lab) -> Result<Option<Verdict<Count>>> {
        heap_grundy(&self.0, heap, lab).map(Some)
    }

    fn sequence_law(&self) -> SequenceLaw {
        SequenceLaw::Engine(self.0.clone())
    }
}
