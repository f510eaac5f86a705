//! One or two small summaries of a position decide it: residues, counts, differences and digits.

use std::collections::BTreeMap;

use automata::Automaton;
use base::error::Result;
use base::limits::Limits;
use dashu_base::{BitTest, DivRemAssign};
use dashu_int::{IBig, UBig};
use itertools::{Itertools, iproduct};
use smallvec::SmallVec;

use super::small_automaton;
use crate::discover::formula::{is_among, one_or_list};
use crate::discover::law::{Law, alternatives, number_bits, position_text};
use crate::discover::sample::Split;
use crate::discover::surd::Surd;

/// A larger table is a list of outcomes, and no law.
const LARGEST_TABLE: usize = 256;
const LARGEST_MODULUS: u64 = 16;

type Key = SmallVec<[u64; 8]>;

#[derive(Clone, Copy)]
enum Statistic {
    Total { modulus: u64 },
    Smallest { modulus: u64 },
    Largest { modulus: u64 },
    Spread { modulus: u64 },
    Residues { modulus: u64, sorted: bool },
    OddHeaps,
    OddHeapsModulo { modulus: u64 },
    OddDifferences,
    SmallSpread { cap: u64 },
    SmallestCount { modulus: u64 },
    LargestCount { modulus: u64 },
    EmptyHeaps,
    TrailingZeros { base: u64, modulus: u64 },
    DigitSum { base: u64, modulus: u64 },
    Digits { base: u64, modulus: u64 },
    Ratio(Surd),
}

use Statistic::*;

impl Statistic {
    fn measure(self, heaps: &[UBig], key: &mut Key, limits: &Limits) -> Result<()> {
        let zero = UBig::ZERO;
        let (smallest, largest) = (heaps.iter().min().unwrap_or(&zero), heaps.iter().max().unwrap_or(&zero));
        let odd = || heaps.iter().filter(|heap| heap.bit(0)).count() as u64;
        let count = |size: &UBig| heaps.iter().filter(|heap| *heap == size).count() as u64;
        let value = match self {
            Total { modulus } => heaps.iter().sum::<UBig>() % modulus,
            Smallest { modulus } => smallest % modulus,
            Largest { modulus } => largest % modulus,
            Spread { modulus } => (largest - smallest) % modulus,
            Residues { modulus, sorted } => {
                let start = key.len();
                key.extend(heaps.iter().map(|heap| heap % modulus));
                if sorted {
                    key[start..].sort_unstable();
                }
                return Ok(());
            }
            OddHeaps => odd(),
            OddHeapsModulo { modulus } => odd() % modulus,
            OddDifferences => heaps.windows(2).filter(|pair| pair[0].bit(0) != pair[1].bit(0)).count() as u64,
            SmallSpread { cap } => u64::try_from(largest - smallest).map_or(cap, |spread| spread.min(cap)),
            SmallestCount { modulus } => count(smallest) % modulus,
            LargestCount { modulus } => count(largest) % modulus,
            EmptyHeaps => count(&zero),
            TrailingZeros { base, modulus } => {
                digits(largest, base, limits)?.iter().take_while(|&&digit| digit == 0).count() as u64 % modulus
            }
            DigitSum { base, modulus } => {
                digits(largest, base, limits)?.iter().map(|&d| u64::from(d)).sum::<u64>() % modulus
            }
            Digits { base, modulus } => digits(largest, base, limits)?.len() as u64 % modulus,
            Ratio(_) if smallest.is_zero() => 0,
            Ratio(_) if smallest == largest => 1,
            Ratio(ratio) => 2 + u64::from(IBig::from(largest.clone()) > ratio.floor_times(&smallest.clone().into())),
        };
        key.push(value);
        Ok(())
    }

    /// The expressions for its numbers, of the list `h`.
    fn expressions(self, h: &str, width: usize) -> Option<Vec<String>> {
        let odd = format!("sum([x % 2 for x in {h}])");
        Some(vec![match self {
            Total { modulus } => format!("sum({h}) % {modulus}"),
            Smallest { modulus } => format!("min({h}) % {modulus}"),
            Largest { modulus } => format!("max({h}) % {modulus}"),
            Spread { modulus } => format!("(max({h}) - min({h})) % {modulus}"),
            Residues { modulus, sorted } => {
                let residues = format!("{}([x % {modulus} for x in {h}])", if sorted { "sort" } else { "" });
                return Some((0..width).map(|index| format!("{residues}[{index}]")).collect());
            }
            OddHeaps => odd,
            OddHeapsModulo { modulus } => format!("{odd} % {modulus}"),
            OddDifferences => format!("sum([(x + y) % 2 for x, y in zip({h}, {h}[1:])])"),
            SmallSpread { cap } => format!("min(max({h}) - min({h}), {cap})"),
            SmallestCount { modulus } => format!("count({h}, min({h})) % {modulus}"),
            LargestCount { modulus } => format!("count({h}, max({h})) % {modulus}"),
            EmptyHeaps => format!("count({h}, 0)"),
            TrailingZeros { .. } | DigitSum { .. } | Digits { .. } | Ratio(_) => return None,
        }])
    }

    /// For a statistic of the digits of one heap, the automaton of the heaps at which it has one of these values. Its
    /// state is 0 before the first digit, and then the value so far plus 1.
    fn automaton(self, lost: &[u64]) -> Option<Automaton> {
        let (TrailingZeros { base, modulus } | DigitSum { base, modulus } | Digits { base, modulus }) = self else {
            return None;
        };
        let after = |state: usize, digit: usize| {
            let value = match (self, state.saturating_sub(1)) {
                _ if state == 0 && digit == 0 => return Some(0),
                (TrailingZeros { .. }, _) if digit > 0 => 0,
                (DigitSum { .. }, so_far) => so_far + digit,
                (_, so_far) => so_far + 1,
            };
            Some(1 + value % modulus as usize)
        };
        small_automaton(base, 1, after, |state| lost.contains(&(state.saturating_sub(1) as u64)))
    }

    /// Its name, and the bits that it takes to choose it.
    fn description(self) -> (String, f64) {
        let modulo =
            |name: &str, modulus, bits: f64| (format!("{name} mod {modulus}"), bits + number_bits(modulus - 2));
        let in_base = |name: &str, base: u64, modulus: u64| {
            let bits = 4.0 + number_bits(base - 2) + number_bits(modulus - 2);
            (format!("{name} of the heap in base {base}, taken mod {modulus},"), bits)
        };
        match self {
            Total { modulus } => modulo("the total", modulus, 1.0),
            Smallest { modulus } => modulo("the smallest heap", modulus, 3.0),
            Largest { modulus } => modulo("the largest heap", modulus, 3.0),
            Spread { modulus } => modulo("the difference of the largest and smallest heaps", modulus, 3.0),
            Residues { modulus, sorted: true } => modulo("the multiset of the heaps", modulus, 3.0),
            Residues { modulus, sorted: false } => modulo("the list of the heaps", modulus, 4.0),
            OddHeaps => ("the number of odd heaps".into(), 1.0),
            OddHeapsModulo { modulus } => modulo("the number of odd heaps", modulus, 2.0),
            OddDifferences => ("the number of odd differences between neighbouring heaps".into(), 4.0),
            SmallSpread { cap } => {
                let name = format!("the difference of the largest and smallest heaps, capped at {cap},");
                (name, 3.0 + number_bits(cap))
            }
            SmallestCount { modulus } => modulo("the number of smallest heaps", modulus, 4.0),
            LargestCount { modulus } => modulo("the number of largest heaps", modulus, 4.0),
            EmptyHeaps => ("the number of empty heaps".into(), 4.0),
            TrailingZeros { base, modulus } => in_base("the number of trailing zeros", base, modulus),
            DigitSum { base, modulus } => in_base("the sum of the digits", base, modulus),
            Digits { base, modulus } => in_base("the number of digits", base, modulus),
            Ratio(ratio) => (format!("a is the smaller heap, b the larger and r = {ratio}"), 8.0),
        }
    }
}

/// From the lowest up. Zero has none.
fn digits(number: &UBig, base: u64, limits: &Limits) -> Result<Vec<u8>> {
    let (mut rest, mut digits) = (number.clone(), Vec::new());
    while !rest.is_zero() {
        limits.check()?;
        digits.push(rest.div_rem_assign(base) as u8);
    }
    Ok(digits)
}

fn summaries(split: &Split) -> Vec<Vec<Statistic>> {
    let moduli = || 2..=LARGEST_MODULUS;
    if split.width() == Some(1) {
        let by_digits = iproduct!(2..=10, 2..=4).flat_map(|(base, modulus)| {
            [TrailingZeros { base, modulus }, DigitSum { base, modulus }, Digits { base, modulus }]
        });
        let by_digits = by_digits.filter(|one| !matches!(one, DigitSum { base, modulus } if base % modulus == 1));
        // On a run of heaps, residues are a period, and so were the digit sums just left out.
        let residues = moduli().filter(|_| !split.is_run_of_heaps()).map(|modulus| Total { modulus });
        return by_digits.chain(residues).map(|one| vec![one]).collect();
    }
    let residues = |modulus| [Total { modulus }, Smallest { modulus }, Largest { modulus }, Spread { modulus }];
    let counts = [OddHeaps, OddDifferences, EmptyHeaps, SmallestCount { modulus: 2 }, LargestCount { modulus: 2 }];
    let paired = (2..=4).flat_map(residues).chain(counts).chain((1..=4).map(|cap| SmallSpread { cap })).collect_vec();
    let lists = iproduct!(moduli(), [true, false]).map(|(modulus, sorted)| Residues { modulus, sorted });
    let odd_counts = (3..=8).map(|modulus| OddHeapsModulo { modulus });
    let ratios = (1..=4).filter(|_| split.width() == Some(2)).map(|t| Ratio(Surd::half(t, (t * t + 4) as u64)));
    let alone = paired.iter().copied().chain((5..=LARGEST_MODULUS).flat_map(residues)).chain(lists).chain(odd_counts);
    alone.chain(ratios).map(|one| vec![one]).chain(paired.iter().copied().combinations(2)).collect()
}

pub(super) fn fit(split: &Split, limits: &Limits) -> Result<Vec<Law>> {
    let mut laws = Vec::new();
    for summary in summaries(split) {
        if let Some(table) = tabulate(&summary, split, limits)? {
            laws.push(law(summary, table, split));
        }
    }
    Ok(laws)
}

fn key_of(summary: &[Statistic], heaps: &[UBig], limits: &Limits) -> Result<Key> {
    let mut key = Key::new();
    summary.iter().try_for_each(|statistic| statistic.measure(heaps, &mut key, limits))?;
    Ok(key)
}

/// The outcome for each value of the summary, if it has one. The smallest positions come last and may disagree.
fn tabulate(summary: &[Statistic], split: &Split, limits: &Limits) -> Result<Option<BTreeMap<Key, bool>>> {
    let small = split.fitted.partition_point(|case| case.largest() <= split.exception_bound());
    let mut table = BTreeMap::new();
    for index in (small..split.fitted.len()).chain((0..small).rev()) {
        limits.check()?;
        let case = &split.fitted[index];
        let lost = *table.entry(key_of(summary, &case.big(), limits)?).or_insert(case.is_lost());
        if lost != case.is_lost() && index >= small || table.len() > LARGEST_TABLE {
            return Ok(None);
        }
    }
    Ok((!table.values().all_equal()).then_some(table))
}

fn law(summary: Vec<Statistic>, table: BTreeMap<Key, bool>, split: &Split) -> Law {
    let (names, bits): (Vec<_>, Vec<_>) = summary.iter().map(|statistic| statistic.description()).unzip();
    let lost = table.iter().filter(|(_, lost)| **lost).map(|(key, _)| key);
    let spelt = || alternatives(&lost.clone().map(|key| position_text(key)).collect_vec());
    let condition = match summary[..] {
        [Ratio(_)] => {
            let regions = lost.map(|key| ["a = 0", "0 < a = b", "a < b < ra", "0 < ra < b"][key[0] as usize]);
            format!("{}, where {}", alternatives(&regions.collect_vec()), names[0])
        }
        [Residues { sorted: false, .. }] if split.is_sorted() => {
            format!("{}, from the smallest heap up, is {}", names[0], spelt())
        }
        [_] => format!("{} is {}", names[0], spelt()),
        _ => format!("the pair of {} is {}", names.join(" and "), spelt()),
    };
    let bits = 2.0 + bits.iter().sum::<f64>() + table.len() as f64;
    let (own, keys) =
        (summary.clone(), table.iter().filter(|(_, lost)| **lost).map(|(key, _)| one_or_list(key)).collect_vec());
    let formula = move |names: &[String]| {
        let each = own.iter().map(|statistic| statistic.expressions(&format!("[{}]", names.join(", ")), names.len()));
        Some(is_among(&one_or_list(each.collect::<Option<Vec<_>>>()?.concat()), &keys))
    };
    let (first, values) = (summary[0], table.iter().filter(|(_, lost)| **lost).map(|(key, _)| key[0]).collect_vec());
    let law = Law::fallible(format!("a position is lost exactly when {condition}"), bits, move |heaps, limits| {
        Ok(table.get(&key_of(&summary, heaps, limits)?).copied())
    });
    if first.expressions("", 1).is_some() {
        law.written(formula)
    } else {
        law.decided_by(move |_| first.automaton(&values))
    }
}
