//! End-Nim: Left takes from the leftmost heap, and Right from the rightmost.

use base::number::Count;
use base::words::join;
use data::{Datum, Definition, Meaning, counts};
use engine::position::Position;
use engine::rules::{Flow, Hints, Lab, Presentation, Rules, Theorems, Visit};
use smallvec::SmallVec;
use values::Player;

pub(super) const ENTRIES: &[Definition] = &[Definition {
    usage: "end_nim(heaps…)",
    summary: "Left takes any number of counters from the leftmost heap, Right from the rightmost.",
    example: "end_nim(2, 3, 1)",
    meaning: Meaning::Constant(|| {
        Datum::ruleset(EndNim, |_, arguments, lab| {
            let heaps = counts(arguments, "a heap", lab)?.iter().map(Count::listable).collect::<Result<Row, _>>()?;
            Ok(Position::new(EndNim, [heaps.into_iter().filter(|&heap| heap > 0).collect()]))
        })
    }),
}];

/// No heap in it is empty.
type Row = SmallVec<[u64; 6]>;

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct EndNim;

impl Rules for EndNim {
    type State = Row;

    const HAS_PARTIZAN: bool = true;

    fn moves(&self, row: &Row, player: Player, _lab: &Lab, visit: &mut impl Visit<Self>) -> Flow {
        let end = if player == Player::Left { 0 } else { row.len().saturating_sub(1) };
        (0..row.get(end).copied().unwrap_or(0)).try_for_each(|rest| {
            let mut after = Row::from_slice(row);
            after[end] = rest;
            after.retain(|heap| *heap > 0);
            visit(Some(&|| format!("take {}", row[end] - rest)), &[after])
        })
    }

    fn is_partizan(&self, row: &Row) -> bool {
        row.len() > 1
    }

    fn swapped(&self, row: &Row) -> Option<Row> {
        Some(row.iter().rev().copied().collect())
    }
}

impl Presentation for EndNim {
    fn name(&self) -> String {
        "end_nim".into()
    }

    fn arguments(&self, row: &Row) -> String {
        join(row, ", ")
    }

    fn heaps(&self, row: &Row) -> Option<Vec<Count>> {
        Some(row.iter().map(|&heap| heap.into()).collect())
    }
}

impl Hints for EndNim {}

impl Theorems for EndNim {}
