//! Mock Turtles, whose heads are worth the odious numbers: those with an odd count of binary ones.

use data::{Definition, Meaning};
use engine::rules::Flow;

use super::shared::coins::{CoinRow, Turning, VisitTurn, coin};

pub(super) const ENTRIES: &[Definition] = &[Definition {
    usage: "mock_turtles(coins)",
    summary: "Turn one, two or three coins of a row; the rightmost goes from heads to tails.",
    example: "mock_turtles(\"THTHTH\")",
    meaning: Meaning::Constant(|| CoinRow(MockTurtles).value()),
}];

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct MockTurtles;

/// The coin of this value, if there is one left of `end`.
fn coin_worth(value: u64, end: usize) -> Option<usize> {
    (value.count_ones() % 2 == 1 && value / 2 < end as u64).then_some((value / 2) as usize)
}

impl Turning for MockTurtles {
    const NAME: &str = "mock_turtles";
    const THEOREM: &str = "the heads are worth the odious numbers";
    const RULE: &str = "From the left, the coins are worth the numbers with an odd count of ones in binary: 1, 2, 4, \
                        7, 8, 11, 13, 14, …";

    fn value(coin: usize) -> u64 {
        2 * coin as u64 + u64::from(coin.count_ones().is_multiple_of(2))
    }

    fn turns(head: usize, visit: &mut impl VisitTurn) -> Flow {
        visit(&[coin(head)])?;
        (0..head).try_for_each(|other| visit(&[coin(other), coin(head)]))?;
        (0..head).try_for_each(|middle| (0..middle).try_for_each(|first| visit(&[first, middle, head].map(coin))))
    }

    fn turns_worth(head: usize, others: u64, visit: &mut impl VisitTurn) -> Flow {
        if others == 0 {
            return visit(&[coin(head)]);
        }
        if others.count_ones() % 2 == 1 {
            return coin_worth(others, head).map_or(Ok(()), |other| visit(&[coin(other), coin(head)]));
        }
        // The larger of two values has the leading bit of their nim-sum.
        let least = usize::try_from((1u64 << others.ilog2()) / 2).unwrap_or(head);
        (least..head).try_for_each(|middle| match coin_worth(others ^ Self::value(middle), middle) {
            Some(first) => visit(&[first, middle, head].map(coin)),
            None => Ok(()),
        })
    }
}
