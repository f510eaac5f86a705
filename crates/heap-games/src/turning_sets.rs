//! Games on a row of coins whose heads have no closed form here: the worth of each is found from those before it.

use std::borrow::Cow;

use base::error::Result;
use base::memo::Memo;
use base::number::Count;
use base::words::in_words;
use data::{Datum, Definition, Meaning};
use engine::position::Position;
use engine::rules::drawing::Drawing;
use engine::rules::{Block, Flow, Hints, Lab, Method, Presentation, Rules, Theorems, Verdict, Visit};
use itertools::Itertools;
use values::Player;

use super::shared::coins::{Coins, coin, explain_heads};

pub(super) const ENTRIES: &[Definition] = &[
    Definition {
        usage: "moidores(coins)",
        summary: "Turn from one to nine coins of a row; the rightmost goes from heads to tails.",
        example: "moidores(\"THTTH\")",
        meaning: Meaning::Constant(|| TurningSets::Moidores.value()),
    },
    Definition {
        usage: "turnips(coins)",
        summary: "Turn three equally spaced coins of a row; the rightmost goes from heads to tails.",
        example: "turnips(\"TTHTTHHT\")",
        meaning: Meaning::Constant(|| TurningSets::Turnips.value()),
    },
    Definition {
        usage: "sym(coins)",
        summary: "Turn any set of coins that is its own mirror image; the rightmost goes from heads to tails.",
        example: "sym(\"THTTHH\")",
        meaning: Meaning::Constant(|| TurningSets::Sym.value()),
    },
];

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum TurningSets {
    Moidores,
    Turnips,
    Sym,
}

impl TurningSets {
    fn value(self) -> Datum {
        Datum::ruleset(self, |rules, arguments, _| Ok(Position::new(*rules, [Coins::read(arguments, &rules.name())?])))
    }

    /// The sets of coins that may be turned with a head, all to its left.
    fn companions(self, head: usize) -> Box<dyn Iterator<Item = Vec<usize>>> {
        match self {
            Self::Moidores => Box::new((0..9).flat_map(move |count| (0..head).combinations(count))),
            Self::Turnips => Box::new((1..=head / 2).map(move |gap| vec![head - 2 * gap, head - gap])),
            Self::Sym => {
                let from = move |first: usize| {
                    (first + 1..=(first + head) / 2).powerset().map(move |half| {
                        let pairs = half.into_iter().flat_map(|inner| [inner, first + head - inner]);
                        [first].into_iter().chain(pairs.dedup()).collect()
                    })
                };
                Box::new([Vec::new()].into_iter().chain((0..head).flat_map(from)))
            }
        }
    }

    /// What a head is worth alone, for each coin up to the last head of a row.
    fn head_values(self, row: &Coins, lab: &Lab) -> Result<Vec<u64>> {
        let (known, mut values) = (lab.shared(&self, Memo::<usize, u64>::default)?, Vec::new());
        for head in 0..row.heads().last().map_or(0, |last| last + 1) {
            values.push(match known.get(&head) {
                Some(&value) => value,
                None => *known.insert(head, self.next_value(&values, lab)?, lab.limits)?,
            });
        }
        Ok(values)
    }

    fn next_value(self, earlier: &[u64], lab: &Lab) -> Result<u64> {
        // No nim-sum of earlier values reaches this.
        let bound = (earlier.iter().max().unwrap_or(&0) + 1).next_power_of_two() as usize;
        lab.limits.ensure_room::<bool>(bound)?;
        let mut is_option = vec![false; bound];
        for others in self.companions(earlier.len()) {
            lab.limits.check()?;
            is_option[others.iter().fold(0, |total, &other| total ^ earlier[other]) as usize] = true;
        }
        Ok(is_option.iter().position(|&is_option| !is_option).unwrap_or(bound) as u64)
    }
}

impl Rules for TurningSets {
    type State = Coins;

    fn moves(&self, from: &Coins, _player: Player, lab: &Lab, visit: &mut impl Visit<Self>) -> Flow {
        for head in from.heads() {
            for others in self.companions(head) {
                lab.limits.check()?;
                visit(None, &[from.turned(&others.into_iter().chain([head]).map(coin).collect_vec())])?;
            }
        }
        Ok(())
    }

    fn normal_form<'a>(&self, row: &'a Coins) -> Cow<'a, Coins> {
        Cow::Owned(row.up_to_last_head())
    }
}

impl Presentation for TurningSets {
    fn name(&self) -> String {
        match self {
            Self::Moidores => "moidores",
            Self::Turnips => "turnips",
            Self::Sym => "sym",
        }
        .into()
    }

    fn arguments(&self, row: &Coins) -> String {
        row.quoted()
    }

    fn drawing(&self, row: &Coins) -> Option<Drawing> {
        Some(row.drawing())
    }

    // A run is spelt out, since "1 to 5" and "1 and 5" are read alike when they are typed.
    fn move_name(&self, from: &Coins, to: &[Coins]) -> String {
        let turned = from.differences(&to[0]).iter().map(|coin| coin + 1).collect_vec();
        format!("turn {} {}", if turned.len() == 1 { "coin" } else { "coins" }, in_words(&turned))
    }
}

impl Hints for TurningSets {}

impl Theorems for TurningSets {
    fn known_grundy(&self, row: &Coins, lab: &Lab) -> Result<Option<Verdict<Count>>> {
        let values = self.head_values(row, lab)?;
        let worth = row.worth(|head| values[head], lab.limits)?;
        Ok(Some((worth.into(), Method::Theorem("a row is worth the nim-sum of its heads"))))
    }

    fn explain(&self, rows: &[Coins], misere: bool, lab: &Lab) -> Result<Vec<Block>> {
        let ([row], false) = (rows, misere) else { return Ok(Vec::new()) };
        let values = self.head_values(row, lab)?;
        let rule = "A head is worth the least number that is not the nim-sum of coins that may be turned with it.";
        Ok(explain_heads(rule, row.heads().map(|head| (format!("coin {}", head + 1), values[head]))))
    }
}
