//! Octal games: take counters from a heap and leave up to two heaps, as the digits of a code allow.

use std::sync::Arc;

use base::error::Result;
use base::number::Count;
use codes::break_code::{BreakCode, LEAVES_NOTHING, LEAVES_ONE, LEAVES_TWO};
use codes::heap_rule::{HeapRule, OctalCode};
use data::{Datum, Definition, Meaning};
use engine::rules::{Flow, Hints, Lab, Name, Presentation, Rules, SequenceLaw, Theorems, Verdict, Visit, VisitInSum};
use engine::solve::heap_values::{Reach, fold, heap_grundy, reach, sequence_of};
use engine::solve::misere::shortcut;
use heaps::sequence::Period;
use values::Player;

pub(super) const ENTRIES: &[Definition] = &[
    Definition {
        usage: "octal(code)(heaps…)",
        summary: "Digit k of the code says what a take of k may leave: 1 nothing, 2 one heap, 4 two heaps, or a sum \
                  of these. A code may be hexadecimal, as 0.3F is, or repeat, as 0.[3] does.",
        example: "octal(\"0.137\")(9)",
        meaning: Meaning::Function(1..=1, |arguments, _| coded(arguments[0].text("a code")?)),
    },
    Definition {
        usage: "kayles(heaps…)",
        summary: "Knock down one pin of a row, or two neighbours (0.77).",
        example: "kayles(7)",
        meaning: Meaning::Constant(|| named("kayles", "0.77")),
    },
    Definition {
        usage: "dawson(heaps…)",
        summary: "Dawson's chess: take a counter from a row, with its neighbours (0.137).",
        example: "dawson(9)",
        meaning: Meaning::Constant(|| named("dawson", "0.137")),
    },
    Definition {
        usage: "dawsons_kayles(heaps…)",
        summary: "Knock down two neighbouring pins of a row (0.07).",
        example: "dawsons_kayles(10)",
        meaning: Meaning::Constant(|| named("dawsons_kayles", "0.07")),
    },
    Definition {
        usage: "officers(heaps…)",
        summary: "Take one counter from a heap, and leave the rest in one or two heaps (0.6).",
        example: "officers(8)",
        meaning: Meaning::Constant(|| named("officers", "0.6")),
    },
    Definition {
        usage: "treblecross(heaps…)",
        summary: "Take three neighbouring counters from a row (0.007).",
        example: "treblecross(12)",
        meaning: Meaning::Constant(|| named("treblecross", "0.007")),
    },
];

pub(super) fn coded(text: &str) -> Result<Datum> {
    if BreakCode::is_beyond_octal(text) {
        return super::take_and_break::coded(text);
    }
    Ok(ruleset(OctalCode::parse(text)?, None))
}

fn named(name: &'static str, code: &str) -> Datum {
    ruleset(OctalCode::parse(code).expect("the catalogue's codes are octal"), Some(name))
}

fn ruleset(code: OctalCode, name: Option<&'static str>) -> Datum {
    Datum::heap_ruleset(Octal { rule: Arc::new(HeapRule::Octal(code)), name })
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Octal {
    rule: Arc<HeapRule>,
    name: Option<&'static str>,
}

impl Octal {
    fn code(&self) -> &OctalCode {
        match &*self.rule {
            HeapRule::Octal(code) => code,
            _ => unreachable!("an octal game is made from its code"),
        }
    }

    /// Visits the moves take by take, leaving it to `split` to go through the ways to part the rest in two.
    fn moves_with<V: Visit<Self>>(&self, from: &Count, visit: &mut V, split: impl Fn(&Count, &mut V) -> Flow) -> Flow {
        for (take, digit) in self.code().digits().iter().enumerate() {
            let Some(rest) = from.minus(&take.into()) else { break };
            if rest.is_zero() && digit & LEAVES_NOTHING != 0 {
                visit(None, &[])?;
            }
            if !rest.is_zero() && digit & LEAVES_ONE != 0 {
                visit(None, std::slice::from_ref(&rest))?;
            }
            if digit & LEAVES_TWO != 0 {
                split(&rest, visit)?;
            }
        }
        Ok(())
    }

    /// Whether the larger heap of every split of `from` is past the preperiod.
    fn splits_repeat(&self, from: &Count, found: Period) -> bool {
        Count::from(2 * (found.preperiod + found.period + self.code().digits().len())) < *from
    }

    /// Visits the splits of `total` worth `target`.
    fn periodic_splits(
        &self,
        total: &Count,
        target: &Count,
        found: Period,
        lab: &Lab,
        visit: &mut impl Visit<Self>,
    ) -> Flow {
        let sequence = sequence_of(&self.rule, lab)?;
        let worth = |small: usize| sequence.get(small) ^ sequence.get(fold(found, &total.distance(&small.into())));
        let good: Vec<usize> = first_splits(found).filter(|&small| Count::from(worth(small)) == *target).collect();
        drop(sequence);
        Self::repeat_splits(total, &good, found, visit)
    }

    /// Visits the splits of `total` whose smaller heap is in `good`, or whole periods beyond one that is.
    fn repeat_splits(total: &Count, good: &[usize], found: Period, visit: &mut impl Visit<Self>) -> Flow {
        let (start, period) = (found.preperiod.max(1), found.period);
        let repeating = &good[good.partition_point(|&small| small < start)..];
        let laps = (1u64..).take_while(|_| !repeating.is_empty());
        let later = laps.flat_map(|lap| repeating.iter().map(move |&small| small as u64 + lap * period as u64));
        let smaller_heaps = good.iter().map(|&small| small as u64).chain(later).map(Count::from);
        let splits = smaller_heaps.map_while(|small| total.minus(&small).map(|large| [small, large]));
        splits.take_while(|[small, large]| small <= large).try_for_each(|split| visit(None, &split))
    }
}

/// The smaller heaps to try in the splits of a large heap. The larger is always past the preperiod, so once the smaller
/// is too, the good splits repeat; a search of the first period finds them all, or shows that there are no more.
fn first_splits(found: Period) -> std::ops::Range<usize> {
    1..found.preperiod.max(1) + found.period
}

impl Rules for Octal {
    heap_states!();

    fn moves(&self, from: &Count, _player: Player, _lab: &Lab, visit: &mut impl Visit<Self>) -> Flow {
        self.moves_with(from, visit, |total, visit| {
            let total = total.listable().map_err(|_| from.too_many_moves())?;
            (1..=total / 2).try_for_each(|small| visit(None, &[small.into(), (total - small).into()]))
        })
    }

    fn sequence_law(&self) -> SequenceLaw {
        SequenceLaw::Engine(self.rule.clone())
    }
}

impl Presentation for Octal {
    heap_notation!();

    fn name(&self) -> String {
        self.name.map_or_else(|| format!("octal(\"{}\")", self.code()), String::from)
    }
}

impl Hints for Octal {}

impl Theorems for Octal {
    fn known_grundy(&self, heap: &Count, lab: &Lab) -> Result<Option<Verdict<Count>>> {
        heap_grundy(&self.rule, heap, lab).map(Some)
    }

    fn candidate_moves(&self, from: &Count, target: &Count, lab: &Lab, visit: &mut impl Visit<Self>) -> Flow {
        let reach = reach(&mut *sequence_of(&self.rule, lab)?, from, lab)?;
        match reach {
            Reach::Periodic(found) if self.splits_repeat(from, found) => {
                self.moves_with(from, visit, |total, visit| self.periodic_splits(total, target, found, lab, visit))
            }
            _ => self.moves(from, Player::EITHER, lab, visit),
        }
    }

    fn candidate_misere_moves(&self, heaps: &[Count], lab: &Lab, visit: &mut VisitInSum<Self>) -> Flow {
        let shortcut = shortcut::find(self, heaps, lab)?;
        let Some((quotient, found)) = shortcut.as_ref().and_then(|shortcut| shortcut.periodic()) else {
            return self.moves_in_sum(heaps, Player::EITHER, lab, visit);
        };
        for (index, from) in heaps.iter().enumerate() {
            let visit = &mut |name: Name, to: &[Count]| visit(index, name, to);
            if !self.splits_repeat(from, found) {
                self.moves(from, Player::EITHER, lab, visit)?;
                continue;
            }
            lab.limits.check()?;
            let others = quotient.sum(heaps[..index].iter().chain(&heaps[index + 1..]));
            self.moves_with(from, visit, |total, visit| {
                let wins = |&small: &usize| {
                    let split = quotient.sum(&[small.into(), total.distance(&small.into())]);
                    quotient.monoid.is_losing(quotient.monoid.times(others, split))
                };
                Self::repeat_splits(total, &first_splits(found).filter(wins).collect::<Vec<_>>(), found, visit)
            })?;
        }
        Ok(())
    }
}
