//! Take-and-break games beyond the octal ones: codes with hexadecimal digits, and codes that repeat for ever.

use std::sync::Arc;

use base::error::{Error, Result};
use base::number::Count;
use base::words::join;
use codes::break_code::{BreakCode, LEAVES_NOTHING, LEAVES_ONE, LEAVES_THREE, LEAVES_TWO};
use data::{Datum, Definition, Meaning, spread};
use engine::rules::{Block, Flow, Hints, Lab, Method, Presentation, Rules, SequenceLaw, Theorems, Verdict, Visit};
use engine::solve::heap_values::break_sequence_of;
use heaps::breaking::Law;
use heaps::sequence::Period;
use itertools::Itertools;
use values::Player;

pub(super) const ENTRIES: &[Definition] = &[
    Definition {
        usage: "hexadecimal(code)(heaps…)",
        summary: "As octal, and 8 in a digit lets a take leave three heaps. Digits in brackets repeat for ever.",
        example: "hexadecimal(\"0.3F\")(9)",
        meaning: Meaning::Function(1..=1, |arguments, _| coded(arguments[0].text("a code")?)),
    },
    Definition {
        usage: "all_but(takes…)(heaps…)",
        summary: "Take from one heap any number except those listed.",
        example: "all_but(2, 4)(9, 7)",
        meaning: Meaning::Function(1..=usize::MAX, all_but),
    },
];

const MAX_EXCLUDED_TAKE: usize = 10_000;

/// The game of any code. One that turns out to be octal goes to the sequence engine.
pub(super) fn coded(text: &str) -> Result<Datum> {
    let code = BreakCode::parse(text)?;
    let written = code.to_string();
    if code.ends() && code.most_heaps() < 3 {
        return super::octal::coded(&written);
    }
    let function = if BreakCode::is_beyond_octal(&written) { "octal" } else { "hexadecimal" };
    Ok(Datum::heap_ruleset(TakeAndBreak { code: Arc::new(code), name: format!("{function}(\"{written}\")").into() }))
}

fn all_but(arguments: &[Datum], lab: &Lab) -> Result<Datum> {
    let take = |take: &Datum| {
        let small = take.positive("a take")?.index().filter(|&take| take <= MAX_EXCLUDED_TAKE);
        small.ok_or_else(|| take.mismatch("an excluded take", &format!("at most {MAX_EXCLUDED_TAKE}")))
    };
    let mut takes = spread(arguments, lab)?.iter().map(take).collect::<Result<Vec<_>>>()?;
    takes.sort_unstable();
    takes.dedup();
    if takes.is_empty() {
        return Err(Error::input("all_but needs at least one take").with_hint("with every take allowed, it is nim"));
    }
    let name = format!("all_but({})", join(&takes, ", ")).into();
    Ok(Datum::heap_ruleset(TakeAndBreak { code: Arc::new(BreakCode::all_but(&takes)), name }))
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct TakeAndBreak {
    code: Arc<BreakCode>,
    name: Arc<str>,
}

/// Which splits of a heap are tried.
trait Splits {
    /// The sizes for the smaller of two heaps that hold `total`, beside a `third` heap, which is 0 if there is none.
    fn smaller(&self, total: &Count, third: &Count) -> Result<impl Iterator<Item = Count>>;

    /// The sizes for the least of three heaps that hold `total`.
    fn least(&self, total: &Count) -> Result<impl Iterator<Item = Count>>;
}

struct EverySplit;

impl Splits for EverySplit {
    fn smaller(&self, total: &Count, third: &Count) -> Result<impl Iterator<Item = Count>> {
        Ok((third.listable()?.max(1)..=total.listable()? / 2).map(Count::from))
    }

    fn least(&self, total: &Count) -> Result<impl Iterator<Item = Count>> {
        Ok((1..=total.listable()? / 3).map(Count::from))
    }
}

struct SplitsWorth<'a> {
    target: &'a Count,
    law: &'a Law,
}

impl Splits for SplitsWorth<'_> {
    fn smaller(&self, total: &Count, third: &Count) -> Result<impl Iterator<Item = Count>> {
        Ok(self.law.smaller_heaps(total, &(self.target ^ &self.law.value(third))))
    }

    fn least(&self, total: &Count) -> Result<impl Iterator<Item = Count>> {
        Ok(self.law.least_heaps(total, self.target))
    }
}

impl TakeAndBreak {
    fn digit(&self, take: &Count) -> u8 {
        let start = self.code.cycle_start();
        match take.minus(&start.into()) {
            Some(later) => self.code.digit(start + later.remainder(self.code.cycle_len() as u64) as usize),
            None => take.index().map_or(0, |take| self.code.digit(take)),
        }
    }

    fn moves_taking(
        &self,
        from: &Count,
        take: &Count,
        splits: &impl Splits,
        lab: &Lab,
        visit: &mut impl Visit<Self>,
    ) -> Flow {
        lab.limits.check()?;
        let (digit, Some(rest)) = (self.digit(take), from.minus(take)) else { return Ok(()) };
        if rest.is_zero() && digit & LEAVES_NOTHING != 0 {
            visit(None, &[])?;
        }
        if !rest.is_zero() && digit & LEAVES_ONE != 0 {
            visit(None, std::slice::from_ref(&rest))?;
        }
        if digit & LEAVES_TWO != 0 {
            splits
                .smaller(&rest, &Count::ZERO)?
                .try_for_each(|small| visit(None, &[small.clone(), rest.distance(&small)]))?;
        }
        if digit & LEAVES_THREE != 0 {
            for least in splits.least(&rest)? {
                let others = rest.distance(&least);
                lab.limits.check()?;
                for middle in splits.smaller(&others, &least)? {
                    lab.limits.check()?;
                    if middle >= least {
                        visit(None, &[least.clone(), middle.clone(), others.distance(&middle)])?;
                    }
                }
            }
        }
        Ok(())
    }

    /// With no saltus, a take of the cycle that leaves one heap worth `target` comes round again and again.
    fn recurring_takes(&self, from: &Count, target: &Count, law: &Law) -> impl Iterator<Item = Count> {
        let (start, round) = (self.code.cycle_start(), law.found.period * self.code.cycle_len());
        let is_good = |&take: &usize| {
            self.code.digit(take) & LEAVES_ONE != 0
                && from.minus(&take.into()).is_some_and(|rest| law.value(&rest) == *target)
        };
        let good: Vec<usize> = (start..start + round).take_while(|_| law.saltus == 0).filter(is_good).collect();
        let count = good.len() as u64;
        let takes = (0u64..).zip(good.into_iter().cycle());
        let takes = takes.map(move |(index, take)| Count::from(take as u64 + index / count * round as u64));
        takes.take_while(move |take| take <= from)
    }

    /// The law, if the heap is so large that every split leaves a part that obeys it.
    fn law_for_moves(&self, heap: &Count, lab: &Lab) -> Result<Option<Arc<Law>>> {
        let law = break_sequence_of(&self.code, lab)?.reach(heap, lab.limits)?;
        let is_large = |law: &Arc<Law>| *heap > Count::from(3 * law.proved_by + self.code.cycle_start());
        Ok(law.filter(|law| is_large(law) && !self.code.splits_for_ever()))
    }
}

impl Rules for TakeAndBreak {
    heap_states!();

    fn moves(&self, from: &Count, _player: Player, lab: &Lab, visit: &mut impl Visit<Self>) -> Flow {
        let most = if self.code.ends() { self.code.cycle_start() as u64 } else { from.listable()? };
        (0..=most).try_for_each(|take| self.moves_taking(from, &take.into(), &EverySplit, lab, visit))
    }

    fn sequence_law(&self) -> SequenceLaw {
        SequenceLaw::Breaking(self.code.clone())
    }
}

impl Presentation for TakeAndBreak {
    heap_notation!();

    fn name(&self) -> String {
        self.name.to_string()
    }
}

impl Hints for TakeAndBreak {}

impl Theorems for TakeAndBreak {
    fn known_grundy(&self, heap: &Count, lab: &Lab) -> Result<Option<Verdict<Count>>> {
        let mut sequence = break_sequence_of(&self.code, lab)?;
        Ok(Some(match sequence.reach(heap, lab.limits)? {
            Some(law) => (law.value(heap), Method::Period { preperiod: law.found.preperiod, period: law.found.period }),
            None => (sequence.values()[heap.listable()? as usize].into(), Method::Search),
        }))
    }

    fn candidate_moves(&self, from: &Count, target: &Count, lab: &Lab, visit: &mut impl Visit<Self>) -> Flow {
        let Some(law) = self.law_for_moves(from, lab)? else { return self.moves(from, Player::EITHER, lab, visit) };
        let to_one_heap = law.heaps_worth(target).into_iter().rev().filter_map(|rest| from.minus(&rest));
        let before_cycle = (0..self.code.cycle_start()).map(Count::from);
        let mut takes = before_cycle.merge(to_one_heap).merge(self.recurring_takes(from, target, &law)).dedup();
        let splits = SplitsWorth { target, law: &law };
        takes.try_for_each(|take| self.moves_taking(from, &take, &splits, lab, visit))
    }

    fn explain(&self, heaps: &[Count], misere: bool, lab: &Lab) -> Result<Vec<Block>> {
        let ([heap], false) = (heaps, misere) else { return Ok(Vec::new()) };
        let Some(law) = break_sequence_of(&self.code, lab)?.reach(heap, lab.limits)? else { return Ok(Vec::new()) };
        let Period { preperiod, period } = law.found;
        let climb = if law.saltus == 0 { String::new() } else { format!(" + {}", law.saltus) };
        Ok(vec![Block::Paragraph(format!(
            "The Grundy values have a proved period: g(n + {period}) = g(n){climb} from heap {preperiod} on. So this \
             heap is worth {}. The mover loses exactly when that is 0, and a winning move makes it 0.",
            law.value(heap)
        ))])
    }
}

#[cfg(test)]
mod tests {
    use base::limits::Limits;
    use engine::rules::{Name, Store};

    use super::*;

    #[test]
    fn a_law_finds_every_move_to_a_value() {
        let (limits, store) = (Limits::default(), Store::default());
        let lab = Lab::new(&limits, &store, true);
        for code in ["0.3F", "0.B", "0.8", "0.3[03]", "0.[2030]", "0.[1]", "0.F[3]"] {
            let rules = TakeAndBreak { code: Arc::new(BreakCode::parse(code).unwrap()), name: code.into() };
            for heap in [200u64, 203].map(Count::from) {
                let law = rules.law_for_moves(&heap, &lab).unwrap().expect(code);
                let worth = |to: &[Count]| to.iter().fold(Count::ZERO, |sum, part| &sum ^ &law.value(part));
                let mut all = Vec::new();
                let mut note = |_: Name, to: &[Count]| {
                    all.push((worth(to), to.to_vec()));
                    Ok(())
                };
                rules.moves(&heap, Player::EITHER, &lab, &mut note).unwrap();
                for target in [0u64, 1, 2, 7, 38, 63, 95, 98, 99, 101, 190].map(Count::from) {
                    let mut found = Vec::new();
                    let mut note = |_: Name, to: &[Count]| {
                        found.extend((worth(to) == target).then(|| to.to_vec()));
                        Ok(())
                    };
                    rules.candidate_moves(&heap, &target, &lab, &mut note).unwrap();
                    let expected = all.iter().filter(|(value, _)| *value == target).map(|(_, to)| to);
                    assert!(found.iter().eq(expected), "{code}: {heap} to {target}");
                }
            }
        }
    }
}
