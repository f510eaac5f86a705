//! Lasker's Nim: a move of Nim, or a split of one heap in two.

use base::error::Result;
use base::number::Count;
use dashu_base::BitTest;
use dashu_int::UBig;
use data::{Datum, Definition, Meaning};
use engine::rules::{Flow, Hints, Lab, Method, Presentation, Rules, SequenceLaw, Theorems, Verdict, Visit};
use itertools::Itertools;
use values::Player;

pub(super) const ENTRIES: &[Definition] = &[Definition {
    usage: "lasker(heaps…)",
    summary: "Lasker's Nim: take any number of counters from one heap, or split a heap in two.",
    example: "lasker(3, 4)",
    meaning: Meaning::Constant(|| Datum::heap_ruleset(Lasker)),
}];

const THEOREM: &str = "Sprague: as in Nim, with 4k + 3 and 4k + 4 swapped";

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Lasker;

/// The value of a heap, and equally the heap of a value.
fn swapped(n: &Count) -> Count {
    match n.remainder(4) {
        0 => n.minus(&Count::ONE).unwrap_or(Count::ZERO),
        3 => n + &Count::ONE,
        _ => n.clone(),
    }
}

/// Ascending, the heaps `a` that are `residue` modulo 4 and whose value, with that of `heap - a`, gives `target`.
///
/// The residue fixes the sum of the two values. Their sum and their nim-sum fix the bits that they share, and the
/// bits of the nim-sum may go to either of them.
fn good_pieces(heap: &Count, residue: u64, target: &Count) -> impl Iterator<Item = Count> + use<> {
    let value_plus_one = |residue: u64| [0u8, 1, 1, 2][residue as usize % 4];
    let sum_plus_two = heap.big() + value_plus_one(residue) + value_plus_one(heap.remainder(4) + 4 - residue);
    let target = target.big();
    let low_bits = UBig::from([3u8, 1, 2, 0][residue as usize]);
    let least = (sum_plus_two >= &target + 2u8).then(|| sum_plus_two - 2u8 - &target).and_then(|twice_shared| {
        let shared = &twice_shared >> 1;
        let least = &shared | (&low_bits & &target);
        (!twice_shared.bit(0) && (&shared & &target).is_zero() && &least & UBig::from(3u8) == low_bits).then_some(least)
    });
    let free = target >> 2 << 2;
    // Adding this carries across the bits that are not free, and so counts through the subsets of those that are.
    let step = (UBig::ONE << free.bit_len()) - &free;
    least.into_iter().flat_map(move |least| {
        let (free, step) = (free.clone(), step.clone());
        std::iter::successors(Some(UBig::ZERO), move |subset| Some((subset + &step) & &free).filter(|s| !s.is_zero()))
            .map(move |subset| swapped(&(subset | &least).into()))
    })
}

impl Rules for Lasker {
    heap_states!();

    fn moves(&self, from: &Count, _player: Player, _lab: &Lab, visit: &mut impl Visit<Self>) -> Flow {
        let heap = from.listable()?;
        (0..heap).try_for_each(|rest| visit(None, &[rest.into()]))?;
        (1..=heap / 2).try_for_each(|small| visit(None, &[small.into(), (heap - small).into()]))
    }

    fn sequence_law(&self) -> SequenceLaw {
        SequenceLaw::Arithmetic { preperiod: 1, period: 4, saltus: 4, theorem: THEOREM }
    }
}

impl Presentation for Lasker {
    heap_notation!();

    fn name(&self) -> String {
        "lasker".into()
    }
}

impl Hints for Lasker {}

impl Theorems for Lasker {
    fn known_grundy(&self, heap: &Count, _lab: &Lab) -> Result<Option<Verdict<Count>>> {
        Ok(Some((swapped(heap), Method::Theorem(THEOREM))))
    }

    fn candidate_moves(&self, from: &Count, target: &Count, _lab: &Lab, visit: &mut impl Visit<Self>) -> Flow {
        let rest = swapped(target);
        if rest < *from {
            visit(None, &[rest])?;
        }
        let pieces = (0..4).map(|residue| good_pieces(from, residue, target)).kmerge().filter(|small| !small.is_zero());
        let splits = pieces.map_while(|small| from.minus(&small).map(|large| [small, large]));
        splits.take_while(|[small, large]| small <= large).try_for_each(|split| visit(None, &split))
    }
}
