//! The hypotheses of the two theorems that prove a period. `docs/sequences.md` states them, with their proofs.

use base::error::Result;
use base::limits::Limits;
use codes::break_code::{BreakCode, LEAVES_NOTHING, LEAVES_ONE, LEAVES_THREE, LEAVES_TWO};
use dashu_base::Gcd;

use super::Law;

// These bound the work. Past them a true law stays unproved; none can let a false one through.
const MAX_MODULUS: u64 = 1 << 10;
/// For moves that leave up to one, two and three heaps, how many sizes of each are gone through.
const MAX_HEAPS: [usize; 3] = [1 << 20, 1 << 13, 1 << 10];
/// How many counters beyond the code's length a witness may take or put in its smaller heaps.
const MAX_SPARE: usize = 256;

pub(super) fn holds_for_ever(code: &BreakCode, law: &Law, limits: &Limits) -> Result<bool> {
    if law.saltus == 0 {
        let (shift, heaps) = (lcm(law.found.period as u64, code.cycle_len() as u64), code.most_heaps() as u64);
        let needed = code.cycle_start() as u64 + shift + heaps * (law.start() as u64 + shift);
        return Ok(needed <= law.proved_by as u64);
    }
    let most_modulus = if code.most_heaps() == 1 { 1 } else { MAX_MODULUS };
    let for_some_shift = |holds: fn(&Shift) -> Result<bool>| {
        let shifts = (0..=most_modulus.ilog2()).map_while(|log| Shift::new(code, law, 1 << log, limits));
        shifts.map(|shift| holds(&shift)).find(|verdict| !matches!(verdict, Ok(false))).unwrap_or(Ok(false))
    };
    Ok(for_some_shift(|shift| shift.value_is_never_an_option())?
        && for_some_shift(|shift| shift.smaller_values_are_options())?)
}

fn lcm(a: u64, b: u64) -> u64 {
    a / a.gcd(b) * b
}

/// A whole number of periods, over which the values climb by a multiple of a power of two.
struct Shift<'a> {
    code: &'a BreakCode,
    law: &'a Law,
    limits: &'a Limits,
    modulus: u64,
    climb: u64,
    heaps: usize,
}

/// How a value is an option of a heap.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Witness {
    None,
    Once,
    /// Of every larger heap of the same residue too: the take's digit repeats, or two equal heaps can grow together.
    Lasting,
}

impl<'a> Shift<'a> {
    fn new(code: &'a BreakCode, law: &'a Law, modulus: u64, limits: &'a Limits) -> Option<Self> {
        let climb = lcm(law.saltus, modulus);
        let heaps = law.found.period.checked_mul((climb / law.saltus) as usize)?;
        (heaps <= MAX_HEAPS[code.most_heaps() - 1].checked_sub(law.start())?).then_some(Self {
            code,
            law,
            limits,
            modulus,
            climb,
            heaps,
        })
    }

    /// For each value below `end`, its heaps.
    fn heaps_by_value(&self, end: u64) -> Result<Vec<Vec<usize>>> {
        let last = self.law.start() + self.law.found.period * (end / self.law.saltus + 1) as usize;
        self.limits.ensure_room::<[usize; 8]>(last.max(end as usize))?;
        let mut heaps = vec![Vec::new(); end as usize];
        (0..last).filter(|&heap| self.law.at(heap) < end).for_each(|heap| heaps[self.law.at(heap) as usize].push(heap));
        Ok(heaps)
    }

    /// The most by which the ordinary sum of the values that a move leaves can exceed the value of the heap.
    fn greatest_excess(&self) -> u64 {
        let (law, period) = (self.law, self.law.found.period as i64);
        let above_line = |heap: usize| period * law.at(heap) as i64 - law.saltus as i64 * heap as i64;
        let (lowest, highest) = (0..law.start() + law.found.period)
            .map(above_line)
            .fold((0, 0), |(lowest, highest), height| (height.min(lowest), height.max(highest)));
        ((self.code.most_heaps() as i64 * highest - lowest) / period) as u64
    }

    fn value_is_never_an_option(&self) -> Result<bool> {
        let most_heaps = self.code.most_heaps();
        if most_heaps > 1 && self.greatest_excess() >= 2 * self.modulus {
            return Ok(false);
        }
        let values: Vec<u64> = (0..self.law.start() + self.heaps).map(|heap| self.law.at(heap)).collect();
        let heaps_by_value = self.heaps_by_value(values.iter().max().unwrap_or(&0) * most_heaps as u64 + 1)?;
        let low = self.modulus - 1;
        let add = |x: u64, y: u64| (x & !low) + (y & !low) + ((x ^ y) & low);
        let is_option = |total: usize, value: u64, leaves: u8| {
            let mut takes = heaps_by_value[value as usize].iter().filter_map(|heap| heap.checked_sub(total));
            takes.any(|take| self.code.digit(take) & leaves != 0)
        };
        if is_option(0, 0, LEAVES_NOTHING) {
            return Ok(false);
        }
        for (a, &x) in values.iter().enumerate().skip(1) {
            self.limits.check()?;
            if is_option(a, x, LEAVES_ONE) {
                return Ok(false);
            }
            for b in (1..=a).take_while(|_| most_heaps >= 2) {
                let both = add(x, values[b]);
                let in_three = || (1..=b).any(|c| is_option(a + b + c, add(both, values[c]), LEAVES_THREE));
                if is_option(a + b, both, LEAVES_TWO) || most_heaps == 3 && in_three() {
                    return Ok(false);
                }
            }
        }
        Ok(true)
    }

    fn smaller_values_are_options(&self) -> Result<bool> {
        let (code, law) = (self.code, self.law);
        // From here on, a value belongs to the periodic part alone, and its witnesses have to shift with it.
        let shifting = 1 + (0..law.start() + law.found.period).map(|heap| law.at(heap)).max().unwrap_or(0);
        let heaps_by_value = self.heaps_by_value((shifting + self.climb).next_multiple_of(self.modulus))?;
        let residues = lcm(2, code.cycle_len() as u64) as usize;
        let beside = self.witnesses_beside_one_heap(code.cycle_start() + 2 * residues + MAX_SPARE)?;

        let witness = |heap: usize, value: u64| {
            let least_kept = if value < shifting { 1 } else { law.start() };
            let ways = (0..self.modulus).flat_map(|others| {
                let kept = heaps_by_value[(value ^ others) as usize].iter().filter(move |&&kept| kept >= least_kept);
                kept.map(move |&kept| (kept, others as usize))
            });
            let witnesses = ways.filter_map(|(kept, others)| Some(beside.get(heap.checked_sub(kept)?)?[others]));
            witnesses.chain((value == 0).then(|| self.witness_of_zero(heap))).max().unwrap_or(Witness::None)
        };
        let mut first_above = 0;
        for value in 0..shifting + self.climb {
            while law.at(first_above) <= value {
                first_above += 1;
            }
            // Witnesses reach only so far, so each of these walks ends.
            for first in first_above..first_above + residues {
                for heap in (first..).step_by(residues) {
                    self.limits.check()?;
                    let computed = value < shifting && heap < law.proved_by;
                    match witness(heap, value) {
                        Witness::Lasting => break,
                        Witness::None if law.at(heap) > value && !computed => return Ok(false),
                        _ => {}
                    }
                }
            }
        }
        Ok(true)
    }

    /// A lasting way to leave nothing, or two equal heaps.
    fn witness_of_zero(&self, heap: usize) -> Witness {
        let code = self.code;
        let takes = 0..heap.min(code.cycle_start() + 2 * code.cycle_len());
        let halves =
            takes.into_iter().any(|take| code.digit(take) & LEAVES_TWO != 0 && (heap - take).is_multiple_of(2));
        let empties = heap >= code.cycle_start() && code.digit(heap) & LEAVES_NOTHING != 0;
        if halves || empties { Witness::Lasting } else { Witness::None }
    }

    /// For each number of counters below `end`, and each value below the modulus: how a move can leave one heap, take
    /// some of those counters, and leave the others in heaps with that nim-sum.
    fn witnesses_beside_one_heap(&self, end: usize) -> Result<Vec<Vec<Witness>>> {
        let (code, law) = (self.code, self.law);
        let mut table = vec![vec![Witness::None; self.modulus as usize]; end];
        for take in 0..end {
            self.limits.check()?;
            let digit = code.digit(take);
            let mut note = |counters: usize, value: u64, equal_heaps: bool| {
                if value < self.modulus {
                    let lasts = equal_heaps || take >= code.cycle_start();
                    let known = &mut table[take + counters][value as usize];
                    *known = if lasts { Witness::Lasting } else { Witness::Once.max(*known) };
                }
            };
            if digit & LEAVES_ONE != 0 {
                note(0, 0, false);
            }
            for counters in 1..(end - take).min(MAX_SPARE) {
                if digit & LEAVES_TWO != 0 {
                    note(counters, law.at(counters), false);
                }
                if digit & LEAVES_THREE != 0 {
                    (1..=counters / 2)
                        .for_each(|b| note(counters, law.at(b) ^ law.at(counters - b), 2 * b == counters));
                }
            }
        }
        Ok(table)
    }
}
