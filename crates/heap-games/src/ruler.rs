//! The Ruler game, whose heads are worth 1, 2, 1, 4, 1, 2, 1, 8, … like the marks on a ruler.

use std::slice;

use data::{Definition, Meaning};
use engine::rules::Flow;

use super::shared::coins::{CoinRow, Turning, VisitTurn};

pub(super) const ENTRIES: &[Definition] = &[Definition {
    usage: "ruler(coins)",
    summary: "Turn a run of neighbouring coins; the rightmost goes from heads to tails.",
    example: "ruler(\"TTTHTH\")",
    meaning: Meaning::Constant(|| CoinRow(Ruler).value()),
}];

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Ruler;

impl Turning for Ruler {
    const NAME: &str = "ruler";
    const THEOREM: &str = "a head is worth the largest power of two that divides its place";
    const RULE: &str =
        "A head at coin n, counting from 1 at the left, is worth the largest power of two that divides n.";

    fn value(coin: usize) -> u64 {
        1 << (coin + 1).trailing_zeros()
    }

    fn turns(head: usize, visit: &mut impl VisitTurn) -> Flow {
        (0..=head).try_for_each(|first| visit(slice::from_ref(&(first..head + 1))))
    }

    // The first n coins together are worth the Gray code of n, so decoding gives the one start of such a run.
    fn turns_worth(head: usize, others: u64, visit: &mut impl VisitTurn) -> Flow {
        let before_run = (head ^ head >> 1) as u64 ^ others;
        let first = [1, 2, 4, 8, 16, 32].iter().fold(before_run, |code, shift| code ^ code >> shift);
        if first <= head as u64 { visit(slice::from_ref(&(first as usize..head + 1))) } else { Ok(()) }
    }
}
