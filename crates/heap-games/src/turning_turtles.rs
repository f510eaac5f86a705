//! Turning Turtles: Nim, with a head for each heap.

use data::{Definition, Meaning};
use engine::rules::Flow;

use super::shared::coins::{CoinRow, Turning, VisitTurn, coin};

pub(super) const ENTRIES: &[Definition] = &[Definition {
    usage: "turning_turtles(coins)",
    summary: "Turn one or two coins of a row; the rightmost goes from heads to tails.",
    example: "turning_turtles(\"THTTHH\")",
    meaning: Meaning::Constant(|| CoinRow(TurningTurtles).value()),
}];

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct TurningTurtles;

impl Turning for TurningTurtles {
    const NAME: &str = "turning_turtles";
    const THEOREM: &str = "a head is a Nim heap as large as its place";
    const RULE: &str = "A head at coin n, counting from 1 at the left, is a Nim heap of n.";

    fn value(coin: usize) -> u64 {
        coin as u64 + 1
    }

    fn turns(head: usize, visit: &mut impl VisitTurn) -> Flow {
        (0..=head as u64).try_for_each(|other| Self::turns_worth(head, other, visit))
    }

    fn turns_worth(head: usize, other: u64, visit: &mut impl VisitTurn) -> Flow {
        match other {
            0 => visit(&[coin(head)]),
            _ if other <= head as u64 => visit(&[coin(other as usize - 1), coin(head)]),
            _ => Ok(()),
        }
    }
}
