//! Moore's Nim, with his theorem for normal play and its patch for misère play.

use base::error::Result;
use base::number::Count;
use base::words::plural;
use dashu_int::UBig;
use data::{Datum, Definition, Meaning, counts};
use engine::position::Position;
use engine::rules::{Block, Flow, Hints, Lab, Method, Presentation, Rules, Theorems, Verdict, Visit, VisitInSum};
use values::Player;

use super::shared::balancing::each_balancing;
use super::shared::binary_columns::{binary_columns, column_counts};
use super::shared::row::Row;
use super::shared::wide_moves::{Take, Width, move_name, non_empty};

pub(super) const ENTRIES: &[Definition] = &[Definition {
    usage: "moore(k)(heaps…)",
    summary: "Moore's Nim: take any number of counters from each of 1 to k heaps.",
    example: "moore(2)(3, 1, 4, 2)",
    meaning: Meaning::Function(1..=1, |arguments, _| {
        let start = |rules: &Moore, heaps: &[Datum], lab: &Lab| {
            Ok(Position::new(rules.clone(), [Row::new(&counts(heaps, "a heap", lab)?)]))
        };
        Ok(Datum::provable_ruleset(Moore(Width::read(&arguments[0])?), start, |rules, heaps| {
            rules.0.as_rule(heaps, Take::Any)
        }))
    }),
}];

const THEOREM: Method = Method::Theorem("Moore: the binary columns modulo k + 1");
/// With more moves than this, they cannot all be listed, and the winning ones need keep no order.
const MOST_ORDERED: u64 = 1 << 22;

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Moore(Width);

impl Moore {
    fn modulus(&self) -> usize {
        self.0.heaps() + 1
    }

    fn is_balanced(&self, heaps: &[Count], lab: &Lab) -> Result<bool> {
        for ones in column_counts(heaps) {
            lab.limits.check()?;
            if ones % self.modulus() != 0 {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn has_few_moves(&self, heaps: &[Count]) -> bool {
        // `ways[n]` counts the ways to lower exactly n of the heaps so far. A width of 23 gives too many already.
        let mut ways = vec![0u64; self.modulus().min(MOST_ORDERED.ilog2() as usize + 2)];
        ways[0] = 1;
        for heap in heaps {
            for n in (1..ways.len()).rev() {
                ways[n] = ways[n].saturating_add(ways[n - 1].saturating_mul(heap.small().unwrap_or(u64::MAX)));
            }
        }
        ways[1..].iter().fold(0, |all: u64, &ways| all.saturating_add(ways)) <= MOST_ORDERED
    }

    fn winning_options(&self, heaps: &[Count], misere: bool, lab: &Lab, mut visit: impl FnMut(Row) -> Flow) -> Flow {
        if !self.has_few_moves(heaps) {
            return each_balancing(heaps, self.0.heaps(), misere, lab, |option| visit(Row::new(option)));
        }
        let mut options = Vec::new();
        each_balancing(heaps, self.0.heaps(), misere, lab, |option| {
            Ok(lab.limits.push(&mut options, option.to_vec())?)
        })?;
        options.sort_unstable();
        options.iter().try_for_each(|option| visit(Row::new(option)))
    }
}

impl Rules for Moore {
    row_states!();

    #[inline]
    fn moves(&self, from: &Row, _player: Player, lab: &Lab, visit: &mut impl Visit<Self>) -> Flow {
        self.0.moves::<Self>(from, Take::Any, lab, visit)
    }
}

impl Presentation for Moore {
    row_notation!();

    fn name(&self) -> String {
        format!("moore({})", self.0.0)
    }

    fn move_name(&self, from: &Row, to: &[Row]) -> String {
        move_name(&from.heaps(), &to[0].heaps())
    }
}

impl Hints for Moore {}

impl Theorems for Moore {
    fn known_grundy(&self, row: &Row, lab: &Lab) -> Result<Option<Verdict<Count>>> {
        let heaps = row.heaps();
        Ok(if self.0.heaps() == 1 {
            Some((Count::nim_sum(&heaps), Method::Theorem("Bouton: with k = 1 this is Nim")))
        } else if non_empty(&heaps) <= self.0.heaps() {
            Some((total(&heaps), Method::Theorem("at most k heaps play as one Nim heap")))
        } else if non_empty(&heaps) == self.modulus() {
            Some((value_with_one_heap_more(&heaps), Method::Theorem("Jenkyns and Mayberry's formula for k + 1 heaps")))
        } else {
            self.is_balanced(&heaps, lab)?.then_some((Count::ZERO, THEOREM))
        })
    }

    fn known_loss(&self, row: &Row, lab: &Lab) -> Result<Option<Verdict<bool>>> {
        Ok(Some((self.is_balanced(&row.heaps(), lab)?, THEOREM)))
    }

    fn known_misere_loss(&self, rows: &[Row], lab: &Lab) -> Result<Option<Verdict<bool>>> {
        let [row] = rows else { return Ok(None) };
        let heaps = row.heaps();
        let lost = match single_counters(&heaps) {
            Some(counters) => counters % self.modulus() == 1,
            None => self.is_balanced(&heaps, lab)?,
        };
        Ok(Some((lost, Method::Theorem("Moore's rule for misère play"))))
    }

    fn candidate_moves(&self, from: &Row, target: &Count, lab: &Lab, visit: &mut impl Visit<Self>) -> Flow {
        let heaps = from.heaps();
        if target.is_zero() {
            self.winning_options(&heaps, false, lab, |option| visit(None, &[option]))
        } else if self.0.heaps() == 1 {
            let change = &Count::nim_sum(&heaps) ^ target;
            (0..heaps.len()).filter(|&at| &heaps[at] ^ &change < heaps[at]).try_for_each(|at| {
                let mut option = heaps.clone();
                option[at] = &heaps[at] ^ &change;
                visit(None, &[Row::new(&option)])
            })
        } else if non_empty(&heaps) <= self.0.heaps() {
            each_lowering_to_total(&heaps, target, lab, |option| visit(None, &[Row::new(option)]))
        } else {
            self.moves(from, Player::EITHER, lab, visit)
        }
    }

    fn candidate_misere_moves(&self, rows: &[Row], lab: &Lab, visit: &mut VisitInSum<Self>) -> Flow {
        match rows {
            [row] => self.winning_options(&row.heaps(), true, lab, |option| visit(0, None, &[option])),
            _ => self.moves_in_sum(rows, Player::EITHER, lab, visit),
        }
    }

    fn explain(&self, rows: &[Row], misere: bool, lab: &Lab) -> Result<Vec<Block>> {
        let [row] = rows else { return Ok(Vec::new()) };
        let (heaps, modulus, reach) = (row.heaps(), &self.0.0 + &Count::ONE, plural(&self.0.0, "heap"));
        if misere && let Some(counters) = single_counters(&heaps) {
            return Ok(vec![Block::Paragraph(format!(
                "No heap has more than one counter, so a move takes at most {}. The mover then loses misère play \
                 exactly when the number of counters is 1 more than a multiple of {modulus}. Here it is {counters}.",
                self.0.0
            ))]);
        }
        let mut blocks = vec![Block::Paragraph(format!(
            "A move takes from at most {reach}. Write the heaps in binary: the mover loses exactly when the number \
             of ones in every column is a multiple of {modulus} (Moore's theorem)."
        ))];
        blocks.extend(binary_columns(&heaps, self.modulus(), "unbalanced"));
        blocks.push(Block::Paragraph(if self.is_balanced(&heaps, lab)? {
            format!(
                "Every column is balanced in that way. A move takes a 1 from at most {reach} in the leftmost column \
                 that it changes, so it unbalances that column, and the reply balances them all again."
            )
        } else {
            let columns = column_counts(&heaps).filter(|ones| ones % self.modulus() != 0).count();
            format!(
                "That fails in {}. A winning move balances them from the left: a heap that loses a 1 may have any \
                 digits after it, and it never takes more than {reach}.",
                plural(columns, "column")
            )
        }));
        if misere {
            blocks.push(Block::Paragraph(format!(
                "Misère play is the same, until a move would leave no heap larger than 1. That move leaves 1 more \
                 than a multiple of {modulus} single counters instead."
            )));
        }
        Ok(blocks)
    }
}

fn total(heaps: &[Count]) -> Count {
    heaps.iter().fold(Count::ZERO, |total, heap| &total + heap)
}

/// How many counters there are, if no heap has two.
fn single_counters(heaps: &[Count]) -> Option<usize> {
    heaps.iter().all(|heap| *heap <= Count::ONE).then(|| non_empty(heaps))
}

/// The Grundy number of exactly k + 1 non-empty heaps, for k > 1.
fn value_with_one_heap_more(heaps: &[Count]) -> Count {
    let least = heaps.iter().filter(|heap| !heap.is_zero()).min().map_or(UBig::ZERO, Count::big);
    let total = total(heaps);
    let excess = total.big() - &least * non_empty(heaps);
    let triangle = &excess * (&excess + 1u8) / 2u8;
    if least <= triangle { total } else { ((least - &triangle - 1u8) % (excess + 1u8) + triangle).into() }
}

/// Visits, in lexicographic order, the ways to lower any of the heaps so that `target` counters are left in all.
fn each_lowering_to_total(heaps: &[Count], target: &Count, lab: &Lab, mut visit: impl FnMut(&[Count]) -> Flow) -> Flow {
    if *target >= total(heaps) {
        return Ok(());
    }
    let mut option = heaps.to_vec();
    let (mut settled, mut to_place) = (0, target.clone());
    loop {
        lab.limits.check()?;
        for at in (settled..heaps.len()).rev() {
            option[at] = heaps[at].clone().min(to_place.clone());
            to_place = to_place.distance(&option[at]);
        }
        visit(&option)?;
        // One counter goes to the last heap that has room for it and a counter after it.
        let last_counter = option.iter().rposition(|heap| !heap.is_zero()).unwrap_or(0);
        let Some(at) = (0..last_counter).rfind(|&at| option[at] < heaps[at]) else { return Ok(()) };
        option[at] = &option[at] + &Count::ONE;
        (settled, to_place) = (at + 1, total(&option[at + 1..]).distance(&Count::ONE));
    }
}
