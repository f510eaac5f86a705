//! Subtraction games: take from one heap a number that is in a fixed set.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use base::error::{Error, Result};
use base::number::Count;
use base::words::join;
use codes::heap_rule::HeapRule;
use data::{Datum, Definition, Meaning, spread};
use engine::rules::{Flow, Hints, Lab, Presentation, Rules, SequenceLaw, Theorems, Verdict, Visit};
use engine::solve::heap_values::heap_grundy;
use values::Player;

pub(super) const ENTRIES: &[Definition] = &[Definition {
    usage: "subtraction(takes…)(heaps…)",
    summary: "Take from one heap any of the numbers listed.",
    example: "subtraction(1, 3, 4)(10, 12)",
    meaning: Meaning::Function(1..=usize::MAX, ruleset),
}];

fn ruleset(arguments: &[Datum], lab: &Lab) -> Result<Datum> {
    let take = |take: &Datum| take.positive("a take")?.small().ok_or_else(|| take.mismatch("a take", "below 2**64"));
    let mut takes = spread(arguments, lab)?.iter().map(take).collect::<Result<Vec<_>>>()?;
    takes.sort_unstable();
    takes.dedup();
    if takes.is_empty() {
        return Err(Error::input("a subtraction game needs at least one take"));
    }
    Ok(Datum::heap_ruleset(Subtraction(Arc::new(HeapRule::Subtraction(takes)))))
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Subtraction(Arc<HeapRule>);

/// Every question hashes the ruleset, and a long list of takes is told from others well enough by a sample.
impl Hash for Subtraction {
    fn hash<H: Hasher>(&self, state: &mut H) {
        let takes = self.takes();
        match takes {
            [first, .., last] if takes.len() > 32 => (takes.len(), first, takes[takes.len() / 2], last).hash(state),
            _ => takes.hash(state),
        }
    }
}

impl Subtraction {
    fn takes(&self) -> &[u64] {
        match &*self.0 {
            HeapRule::Subtraction(takes) => takes,
            _ => unreachable!("a subtraction game is made from its takes"),
        }
    }
}

impl Rules for Subtraction {
    heap_states!();

    #[inline]
    fn moves(&self, from: &Count, _player: Player, _lab: &Lab, visit: &mut impl Visit<Self>) -> Flow {
        let mut takes = self.takes().iter();
        match from.small() {
            Some(heap) => {
                for &take in takes.take_while(|&&take| take <= heap) {
                    visit(None, &[(heap - take).into()])?;
                }
                Ok(())
            }
            None => takes.try_for_each(|&take| visit(None, &[from.distance(&take.into())])),
        }
    }

    fn sequence_law(&self) -> SequenceLaw {
        SequenceLaw::Engine(self.0.clone())
    }
}

impl Presentation for Subtraction {
    heap_notation!();

    fn name(&self) -> String {
        format!("subtraction({})", join(self.takes(), ", "))
    }
}

impl Hints for Subtraction {}

impl Theorems for Subtraction {
    fn known_grundy(&self, heap: &Count, lab: &Lab) -> Result<Option<Verdict<Count>>> {
        // With only large takes, a large heap has few followers, and a search beats a walk through every smaller heap.
        let least = self.takes()[0];
        if least > 1 << 20 && heap.small().is_some_and(|heap| heap / least < 1 << 10) {
            return Ok(None);
        }
        heap_grundy(&self.0, heap, lab).map(Some)
    }
}
