//! Nim, with Bouton's theorem for normal and misère play.

use std::slice;

use base::error::Result;
use base::number::Count;
use base::words::plural;
use data::{Datum, Definition, Meaning, Moves};
use engine::rules::{
    Block, Flow, Hints, Lab, Method, Presentation, Rules, SequenceLaw, Theorems, Verdict, Visit, VisitInSum,
};
use values::Player;

use super::shared::binary_columns::binary_columns;

pub(super) const ENTRIES: &[Definition] = &[Definition {
    usage: "nim(heaps…)",
    summary: "Take any number of counters from one heap.",
    example: "nim(3, 4, 5)",
    meaning: Meaning::Constant(|| {
        Datum::provable_heap_ruleset(Nim, |_, _| Moves::on_each_heap("n -> 0..n - 1".into()))
    }),
}];

const THEOREM: &str = "Bouton: a Nim heap is worth its size";

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Nim;

impl Rules for Nim {
    heap_states!();

    // Largest take first: a search that meets the small heaps first never goes deep.
    fn moves(&self, from: &Count, _player: Player, _lab: &Lab, visit: &mut impl Visit<Self>) -> Flow {
        (0..from.listable()?).try_for_each(|rest| visit(None, &[rest.into()]))
    }

    fn nim_heap(&self, heap: &Count) -> Option<Count> {
        Some(heap.clone())
    }

    fn sequence_law(&self) -> SequenceLaw {
        SequenceLaw::Arithmetic { preperiod: 0, period: 1, saltus: 1, theorem: THEOREM }
    }
}

impl Presentation for Nim {
    heap_notation!();

    fn name(&self) -> String {
        "nim".into()
    }
}

impl Hints for Nim {}

impl Theorems for Nim {
    fn known_grundy(&self, heap: &Count, _lab: &Lab) -> Result<Option<Verdict<Count>>> {
        Ok(Some((heap.clone(), Method::Theorem(THEOREM))))
    }

    fn known_misere_loss(&self, heaps: &[Count], _lab: &Lab) -> Result<Option<Verdict<bool>>> {
        let lost = Count::nim_sum(heaps).is_zero() != only_single_counters(heaps);
        Ok(Some((lost, Method::Theorem("Bouton's rule for misère Nim"))))
    }

    fn candidate_moves(&self, from: &Count, target: &Count, _lab: &Lab, visit: &mut impl Visit<Self>) -> Flow {
        if target < from { visit(None, slice::from_ref(target)) } else { Ok(()) }
    }

    fn candidate_misere_moves(&self, heaps: &[Count], _lab: &Lab, visit: &mut VisitInSum<Self>) -> Flow {
        let total = Count::nim_sum(heaps);
        let large_heaps = heaps.iter().filter(|&heap| *heap > Count::ONE).count();
        for (index, heap) in heaps.iter().enumerate() {
            let others = &total ^ heap;
            let others_are_single = large_heaps == usize::from(*heap > Count::ONE);
            let rest = if others_are_single { &others ^ &Count::ONE } else { others };
            if rest < *heap {
                visit(index, None, &[rest])?;
            }
        }
        Ok(())
    }

    fn explain(&self, heaps: &[Count], misere: bool, _lab: &Lab) -> Result<Vec<Block>> {
        if misere && only_single_counters(heaps) {
            let left = plural(heaps.iter().filter(|heap| !heap.is_zero()).count(), "counter");
            return Ok(vec![Block::Paragraph(format!(
                "No heap has more than one counter, so every move takes one. With {left} left, the mover wins \
                 misère Nim exactly when that number is even."
            ))]);
        }
        let total = Count::nim_sum(heaps);
        let verdict = if total.is_zero() {
            "Every column is even, so the nim-sum is 0. Any move makes a column odd, and the reply evens it again."
                .into()
        } else {
            format!(
                "The nim-sum is {total}. A winning move takes from a heap with a 1 in the leftmost odd column, and \
                 leaves every column even."
            )
        };
        let mut blocks = vec![Block::Paragraph(
            "Write the heaps in binary. The mover loses exactly when every column has an even number of ones \
             (Bouton's theorem)."
                .into(),
        )];
        blocks.extend(binary_columns(heaps, 2, "odd"));
        blocks.push(Block::Paragraph(verdict));
        if misere {
            blocks.push(Block::Paragraph(
                "Misère Nim is played in the same way, until a move would leave no heap larger than 1. That move \
                 leaves an odd number of single counters instead."
                    .into(),
            ));
        }
        Ok(blocks)
    }
}

fn only_single_counters(heaps: &[Count]) -> bool {
    heaps.iter().all(|heap| *heap <= Count::ONE)
}
