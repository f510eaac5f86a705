//! Grundy's game: split a heap into two of different sizes.

use std::sync::Arc;

use base::error::Result;
use base::number::Count;
use codes::heap_rule::HeapRule;
use data::{Datum, Definition, Meaning};
use engine::rules::{Flow, Hints, Lab, Presentation, Rules, SequenceLaw, Theorems, Verdict, Visit};
use engine::solve::heap_values::heap_grundy;
use values::Player;

pub(super) const ENTRIES: &[Definition] = &[Definition {
    usage: "grundys_game(heaps…)",
    summary: "Split a heap into two heaps of different sizes.",
    example: "grundys_game(11)",
    meaning: Meaning::Constant(|| Datum::heap_ruleset(GrundysGame(Arc::new(HeapRule::UnequalSplit)))),
}];

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct GrundysGame(Arc<HeapRule>);

impl Rules for GrundysGame {
    heap_states!();

    fn moves(&self, from: &Count, _player: Player, _lab: &Lab, visit: &mut impl Visit<Self>) -> Flow {
        let heap = from.listable()?;
        (1..heap.div_ceil(2)).try_for_each(|small| visit(None, &[small.into(), (heap - small).into()]))
    }

    fn sequence_law(&self) -> SequenceLaw {
        SequenceLaw::Engine(self.0.clone())
    }
}

impl Presentation for GrundysGame {
    heap_notation!();

    fn name(&self) -> String {
        "grundys_game".into()
    }
}

impl Hints for GrundysGame {}

impl Theorems for GrundysGame {
    fn known_grundy(&self, heap: &Count, lab: &Lab) -> Result<Option<Verdict<Count>>> {
        heap_grundy(&self.0, heap, lab).map(Some)
    }
}
