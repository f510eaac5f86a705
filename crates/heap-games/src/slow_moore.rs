//! Slow Moore's Nim, in which a move takes single counters. Parity settles some positions; the rest are searched.

use base::error::Result;
use base::number::Count;
use base::words::plural;
use data::{Datum, Definition, Meaning, counts};
use engine::position::Position;
use engine::rules::{Block, Flow, Hints, Lab, Method, Presentation, Rules, Theorems, Verdict, Visit};
use values::Player;

use super::shared::row::Row;
use super::shared::wide_moves::{Take, Width, move_name, non_empty};

pub(super) const ENTRIES: &[Definition] = &[Definition {
    usage: "slow_moore(k)(heaps…)",
    summary: "Slow Moore's Nim: take exactly one counter from each of 1 to k heaps.",
    example: "slow_moore(2)(3, 1, 2, 3)",
    meaning: Meaning::Function(1..=1, |arguments, _| {
        let start = |rules: &SlowMoore, heaps: &[Datum], lab: &Lab| {
            Ok(Position::new(rules.clone(), [Row::new(&counts(heaps, "a heap", lab)?)]))
        };
        Ok(Datum::provable_ruleset(SlowMoore(Width::read(&arguments[0])?), start, |rules, heaps| {
            rules.0.as_rule(heaps, Take::One)
        }))
    }),
}];

const THEOREM: Method = Method::Theorem("the number of odd heaps");

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct SlowMoore(Width);

impl SlowMoore {
    /// Whether the mover loses and why, where the number of odd heaps tells.
    fn by_parity(&self, heaps: &[Count]) -> Option<(bool, &'static str)> {
        let (odd, width) = (odd_heaps(heaps), self.0.heaps());
        Some(if width == 1 {
            (odd % 2 == 0, "Every move takes one counter, so the mover loses exactly when that number is even.")
        } else if odd == 0 {
            (true, "With every heap even the mover loses: the opponent repeats each move, and they are even again.")
        } else if odd <= width {
            (false, "One move can make every heap even, and from then on the winner repeats each move of the opponent.")
        } else if odd == width + 1 && odd == non_empty(heaps) {
            (true, "There are no others, so a move leaves an odd heap, and few enough for the reply to make all even.")
        } else {
            return None;
        })
    }
}

impl Rules for SlowMoore {
    row_states!();

    #[inline]
    fn moves(&self, from: &Row, _player: Player, lab: &Lab, visit: &mut impl Visit<Self>) -> Flow {
        self.0.moves::<Self>(from, Take::One, lab, visit)
    }
}

impl Presentation for SlowMoore {
    row_notation!();

    fn name(&self) -> String {
        format!("slow_moore({})", self.0.0)
    }

    fn move_name(&self, from: &Row, to: &[Row]) -> String {
        move_name(&from.heaps(), &to[0].heaps())
    }
}

impl Hints for SlowMoore {}

impl Theorems for SlowMoore {
    fn known_grundy(&self, row: &Row, _lab: &Lab) -> Result<Option<Verdict<Count>>> {
        let heaps = row.heaps();
        Ok(match self.by_parity(&heaps) {
            Some((true, _)) => Some((Count::ZERO, THEOREM)),
            Some((false, _)) if self.0.heaps() == 1 || non_empty(&heaps) == 1 => Some((Count::ONE, THEOREM)),
            _ => None,
        })
    }

    fn known_loss(&self, row: &Row, _lab: &Lab) -> Result<Option<Verdict<bool>>> {
        Ok(self.by_parity(&row.heaps()).map(|(lost, _)| (lost, THEOREM)))
    }

    fn known_misere_loss(&self, rows: &[Row], _lab: &Lab) -> Result<Option<Verdict<bool>>> {
        let odd = || rows.iter().map(|row| odd_heaps(&row.heaps())).sum::<usize>();
        Ok((self.0.heaps() == 1).then(|| (odd() % 2 == 1, THEOREM)))
    }

    fn candidate_moves(&self, from: &Row, target: &Count, lab: &Lab, visit: &mut impl Visit<Self>) -> Flow {
        let heaps = from.heaps();
        if !target.is_zero() || non_empty(&heaps) > self.0.heaps() {
            return self.moves(from, Player::EITHER, lab, visit);
        }
        // With at most k heaps only the even rows are lost, so one of the 2^k moves is enough to look at.
        let even: Vec<_> = heaps.iter().map(|heap| heap.distance(&heap.remainder(2).into())).collect();
        if odd_heaps(&heaps) > 0 { visit(None, &[Row::new(&even)]) } else { Ok(()) }
    }

    fn explain(&self, rows: &[Row], misere: bool, _lab: &Lab) -> Result<Vec<Block>> {
        let ([row], false) = (rows, misere) else { return Ok(Vec::new()) };
        let heaps = row.heaps();
        let Some((_, reason)) = self.by_parity(&heaps) else { return Ok(Vec::new()) };
        Ok(vec![Block::Paragraph(format!(
            "A move takes one counter each from at most {}, and the position has {}. {reason}",
            plural(&self.0.0, "heap"),
            plural(odd_heaps(&heaps), "odd heap")
        ))])
    }
}

fn odd_heaps(heaps: &[Count]) -> usize {
    heaps.iter().filter(|heap| heap.bit(0)).count()
}
