//! Euclid's game, in Grossman's form: it follows Euclid's algorithm, and ends when the heaps are equal.

use std::collections::BTreeSet;

use base::error::{Error, Result};
use base::number::Count;
use base::words::join;
use data::{Datum, Definition, Meaning, counts, exactly};
use engine::position::Position;
use engine::rules::{Flow, Hints, Lab, Method, Presentation, Rules, Theorems, Verdict, Visit};
use values::Player;

pub(super) const ENTRIES: &[Definition] = &[Definition {
    usage: "euclid(a, b)",
    summary: "Take a multiple of the smaller heap from the larger, and leave at least one counter in it.",
    example: "euclid(7, 38)",
    meaning: Meaning::Constant(|| Datum::ruleset(Euclid, Euclid::start)),
}];

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Euclid;

impl Euclid {
    fn start(&self, arguments: &[Datum], lab: &Lab) -> Result<Position> {
        let heaps = counts(arguments, "a heap", lab)?;
        match exactly(&heaps, "euclid(a, b)")?.each_ref().map(Count::small) {
            [Some(a @ 1..), Some(b @ 1..)] => Ok(Position::new(Self, [[a, b]])),
            _ => Err(Error::input("a heap in euclid has from 1 to 2**64 - 1 counters")),
        }
    }
}

fn count_moves([a, b]: [u64; 2]) -> u64 {
    (a.max(b) - 1) / a.min(b)
}

fn take([a, b]: [u64; 2], times: u64, visit: &mut impl Visit<Euclid>) -> Flow {
    let taken = times * a.min(b);
    visit(Some(&|| format!("take {taken}")), &[if a > b { [a - taken, b] } else { [a, b - taken] }])
}

impl Rules for Euclid {
    type State = [u64; 2];

    fn moves(&self, &from: &[u64; 2], _player: Player, _lab: &Lab, visit: &mut impl Visit<Self>) -> Flow {
        (1..=Count::from(count_moves(from)).listable()?).try_for_each(|times| take(from, times, visit))
    }
}

impl Presentation for Euclid {
    fn name(&self) -> String {
        "euclid".into()
    }

    fn arguments(&self, heaps: &[u64; 2]) -> String {
        join(heaps, ", ")
    }

    fn heaps(&self, heaps: &[u64; 2]) -> Option<Vec<Count>> {
        Some(heaps.map(Count::from).into())
    }
}

impl Hints for Euclid {}

impl Theorems for Euclid {
    fn known_grundy(&self, heaps: &[u64; 2], _lab: &Lab) -> Result<Option<Verdict<Count>>> {
        let [a, b] = heaps.map(u128::from);
        let grundy = ((a * a).abs_diff(b * b) / (a * b)) as u64;
        Ok(Some((grundy.into(), Method::Theorem("Nivasch: the Grundy number is the whole part of |a/b − b/a|"))))
    }

    // Unless the heaps change order, a move after which n such moves are left has the Grundy number n − 1 or n.
    fn candidate_moves(&self, &from: &[u64; 2], target: &Count, _lab: &Lab, visit: &mut impl Visit<Self>) -> Flow {
        let Some(target) = target.small() else { return Ok(()) };
        let left = [0, target, target.saturating_add(1)];
        let times: BTreeSet<_> = left.into_iter().map(|left| count_moves(from).saturating_sub(left)).collect();
        times.range(1..).try_for_each(|&times| take(from, times, visit))
    }
}
