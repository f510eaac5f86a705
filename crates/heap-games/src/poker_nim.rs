//! Poker Nim: Nim in which a player may also put counters on a heap, from a reserve.

use std::borrow::Cow;

use base::error::Result;
use base::number::Count;
use base::words::join;
use data::{Datum, Definition, Meaning, counts};
use engine::position::Position;
use engine::rules::{Ending, Flow, Hints, Lab, Method, Presentation, Rules, Theorems, Verdict, Visit};
use smallvec::SmallVec;
use values::{Player, Value};

pub(super) const ENTRIES: &[Definition] = &[
    Definition {
        usage: "poker_nim(left, right)(heaps…)",
        summary: "Nim, or put counters on a heap from your reserve. The two numbers are Left's reserve and Right's.",
        example: "poker_nim(2, 1)(1, 3)",
        meaning: Meaning::Function(2..=2, |arguments, _| ruleset(arguments, false)),
    },
    Definition {
        usage: "loopy_poker_nim(left, right)(heaps…)",
        summary: "The same, and what you take joins your reserve, so that play can go round.",
        example: "loopy_poker_nim(1, 0)(1, 2)",
        meaning: Meaning::Function(2..=2, |arguments, _| ruleset(arguments, true)),
    },
];

const THEOREM: Method = Method::Theorem("counters that are put on can be taken off, so Poker Nim is Nim");

fn ruleset(reserves: &[Datum], keeps_takes: bool) -> Result<Datum> {
    let reserves = [reserves[0].count("a reserve")?, reserves[1].count("a reserve")?];
    Ok(Datum::ruleset(PokerNim { keeps_takes, first_reserves: Some(reserves) }, |rules, arguments, lab| {
        let heaps = counts(arguments, "a heap", lab)?.into_iter().collect();
        let reserves = rules.first_reserves.clone().unwrap_or([Count::ZERO; 2]);
        Ok(Position::new(PokerNim { first_reserves: None, ..*rules }, [Table { heaps, reserves }]))
    }))
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct PokerNim {
    keeps_takes: bool,
    /// What the ruleset was made with. A position has its reserves in its state instead.
    first_reserves: Option<[Count; 2]>,
}

/// The heaps share the reserves, so they are no sum. An empty heap can still be added to.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Table {
    heaps: SmallVec<[Count; 3]>,
    reserves: [Count; 2],
}

engine::packed_by_fields!(Table: heaps, reserves);

impl PokerNim {
    fn with_reserves(&self, [left, right]: &[Count; 2]) -> String {
        format!("{}poker_nim({left}, {right})", if self.keeps_takes { "loopy_" } else { "" })
    }
}

impl Rules for PokerNim {
    type State = Table;

    const HAS_IMPARTIAL: bool = false;
    const HAS_PARTIZAN: bool = true;
    const MAY_LOOP: bool = true;

    fn moves(&self, from: &Table, player: Player, _lab: &Lab, visit: &mut impl Visit<Self>) -> Flow {
        let reserve = &from.reserves[player as usize];
        let mut leave = |index: usize, heap: Count, reserve: Count, action: &str, count: u64| {
            let mut to = from.clone();
            (to.heaps[index], to.reserves[player as usize]) = (heap, reserve);
            let place = || if from.heaps.len() == 1 { String::new() } else { format!("heap {}: ", index + 1) };
            visit(Some(&|| format!("{}{action} {count}", place())), &[to])
        };
        for (index, heap) in from.heaps.iter().enumerate() {
            let size = heap.listable()?;
            for rest in 0..size {
                let kept = Count::from(if self.keeps_takes { size - rest } else { 0 });
                leave(index, rest.into(), reserve + &kept, "take", size - rest)?;
            }
        }
        for (index, heap) in from.heaps.iter().enumerate() {
            let size = reserve.listable()?;
            (1..=size).try_for_each(|put| leave(index, heap + &put.into(), (size - put).into(), "put", put))?;
        }
        Ok(())
    }

    fn normal_form<'a>(&self, table: &'a Table) -> Cow<'a, Table> {
        let mut sorted = Cow::Borrowed(table);
        if !table.heaps.is_sorted() {
            sorted.to_mut().heaps.sort_unstable();
        }
        sorted
    }

    fn swapped(&self, table: &Table) -> Option<Table> {
        let [left, right] = table.reserves.clone();
        Some(Table { heaps: table.heaps.clone(), reserves: [right, left] })
    }

    fn ending(&self, _table: &Table) -> Ending {
        if self.keeps_takes { Ending::Reversible } else { Ending::Sure }
    }
}

impl Presentation for PokerNim {
    fn name(&self) -> String {
        self.with_reserves(self.first_reserves.as_ref().unwrap_or(&[Count::ZERO; 2]))
    }

    fn arguments(&self, table: &Table) -> String {
        format!("({})({})", join(&table.reserves, ", "), join(&table.heaps, ", "))
    }

    fn notation(&self, tables: &[Table]) -> String {
        let call = |table: &Table| format!("{}({})", self.with_reserves(&table.reserves), join(&table.heaps, ", "));
        if tables.is_empty() { "0".into() } else { join(tables.iter().map(call), " + ") }
    }

    fn heaps(&self, table: &Table) -> Option<Vec<Count>> {
        Some(table.heaps.to_vec())
    }
}

impl Hints for PokerNim {}

impl Theorems for PokerNim {
    fn known_value(&self, table: &Table, lab: &Lab) -> Result<Option<Verdict<Value>>> {
        Ok(Some((lab.arena().nimber(Count::nim_sum(&table.heaps))?, THEOREM)))
    }
}
