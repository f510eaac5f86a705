//! Each heap has a value, and the nim-sum of the values decides.

use base::error::Result;
use base::limits::Limits;
use base::words::{in_words, join};
use dashu_int::UBig;
use itertools::{Itertools, iproduct};

use crate::discover::law::{Law, linear_text, number_bits};
use crate::discover::repetition::Repeating;
use crate::discover::sample::Split;

pub(super) fn fit(split: &Split, limits: &Limits) -> Result<Vec<Law>> {
    let widest = split.sample.widths.last().copied().unwrap_or(0);
    if widest < 2 {
        return Ok(Vec::new());
    }
    let mut laws = iproduct!(0..=4, 1..=6, 0..=3).map(|(shift, by, target)| shifted(shift, by, target)).collect_vec();
    laws.push(mating());
    let pairs = split.width() == Some(2);
    let values = match split.bound - split.sample.least {
        // With more sizes than positions, some heap was never seen.
        span if span >= split.fitted.len() as u64 => None,
        _ if pairs => Some(classes(split)),
        _ => values(split, limits)?,
    };
    if let Some(values) = values {
        let continued = Values::fit(split.sample.least, &values).into_iter();
        laws.extend(continued.map(|values| values.law(pairs)));
    }
    Ok(laws)
}

fn shifted(shift: u8, divisor: u8, target: u8) -> Law {
    let sum = linear_text([(1, "h"), (shift.into(), "")]);
    let value = match (shift, divisor) {
        (_, 1) => sum,
        (0, _) => format!("floor(h/{divisor})"),
        _ => format!("floor(({sum})/{divisor})"),
    };
    let over = if value == "h" { "its heaps".into() } else { format!("{value} over its heaps h") };
    let statement = format!("a position is lost exactly when the nim-sum of {over} is {target}");
    let bits = 3.0 + number_bits(shift) + 2.0 * number_bits(divisor - 1) + number_bits(target);
    Law::new(statement, bits, move |heaps| {
        heaps.iter().fold(UBig::ZERO, |sum, heap| sum ^ ((heap + shift) / divisor)) == target.into()
    })
    .written_for_any_order(move |names| {
        let term = |name: &String| match (shift, divisor) {
            (0, 1) => name.clone(),
            (0, _) => format!("{name} // {divisor}"),
            (_, 1) => format!("{name} + {shift}"),
            _ => format!("({name} + {shift}) // {divisor}"),
        };
        Some(format!("xor({}) == {target}", join(names.iter().map(term), ", ")))
    })
}

/// Welter's function, which corrects the nim-sum for each pair of different heaps.
fn mating() -> Law {
    let statement = "a position of different heaps is lost exactly when the nim-sum of the heaps, and of d ⊕ (d - 1) \
                     for the nim-sum d of each pair, is 0";
    Law::fallible(statement.into(), 7.0, |heaps, limits| {
        let mut sum = heaps.iter().fold(UBig::ZERO, |sum, heap| sum ^ heap);
        for (index, a) in heaps.iter().enumerate() {
            limits.check()?;
            for b in &heaps[..index] {
                let Some(zeros) = (a ^ b).trailing_zeros() else { return Ok(None) };
                sum ^= UBig::ones(zeros + 1);
            }
        }
        Ok(Some(sum.is_zero()))
    })
}

/// Pairs show only which heaps have equal values, so the classes are numbered as they appear.
fn classes(split: &Split) -> Vec<u64> {
    let least = split.sample.least;
    let mut partners: Vec<_> = (0..=(split.bound - least) as usize).collect();
    for pair in split.lost() {
        let (low, high) = ((pair[0].min(pair[1]) - least) as usize, (pair[0].max(pair[1]) - least) as usize);
        partners[high] = partners[high].min(low);
    }
    let (mut classes, mut count) = (Vec::new(), 0);
    for (heap, partner) in partners.into_iter().enumerate() {
        classes.push(if partner < heap { classes[partner] } else { count });
        count += u64::from(partner == heap);
    }
    classes
}

/// The most general values that give each lost position a nim-sum of 0. Each heap comes in with a bit of its own, and
/// each equation that is not yet true removes the newest bit in it.
fn values(split: &Split, limits: &Limits) -> Result<Option<Vec<u64>>> {
    let least = split.sample.least;
    // With an even number of heaps, a constant added to all values would go unseen.
    let mut values = if split.sample.widths.iter().all(|width| width % 2 == 0) { vec![0] } else { Vec::new() };
    let mut bits = 0;
    for cases in split.fitted.chunk_by(|a, b| a.largest() == b.largest()) {
        while least + values.len() as u64 <= cases[0].largest() {
            if bits == 32 {
                return Ok(None);
            }
            values.push(1u64 << bits);
            bits += 1;
        }
        for case in cases.iter().filter(|case| case.is_lost()) {
            limits.check()?;
            let sum = case.heaps.iter().fold(0, |sum, heap| sum ^ values[(heap - least) as usize]);
            let Some(newest) = sum.checked_ilog2() else { continue };
            for value in &mut values {
                let without = if *value >> newest & 1 == 1 { *value ^ sum } else { *value };
                *value = (without >> (newest + 1) << newest) | (without & ((1 << newest) - 1));
            }
            bits -= 1;
        }
    }
    Ok((!values.is_empty()).then_some(values))
}

/// Values that repeat, and gain the saltus with each period.
struct Values {
    pattern: Repeating<u64>,
    saltus: u64,
}

impl Values {
    fn fit(first: u64, values: &[u64]) -> Vec<Self> {
        let mut found =
            Repeating::fit(first, values).into_iter().map(|pattern| Self { pattern, saltus: 0 }).collect_vec();
        let steps = values.iter().tuple_windows().map(|(&a, &b)| b as i64 - a as i64).collect_vec();
        for Repeating { values: steps, period, .. } in Repeating::fit(first, &steps) {
            if let Ok(saltus @ 1..) = u64::try_from(steps[steps.len() - period..].iter().sum::<i64>()) {
                found.push(Self {
                    pattern: Repeating { first, values: values[..steps.len()].to_vec(), period },
                    saltus,
                });
            }
        }
        found
    }

    fn get(&self, heap: &UBig) -> Option<UBig> {
        let start = UBig::from(self.pattern.start());
        let laps = if *heap < start { UBig::ZERO } else { (heap - start) / self.pattern.period };
        Some(laps * self.saltus + *self.pattern.get(heap)?)
    }

    fn law(self, pairs: bool) -> Law {
        let Self { pattern, saltus } = &self;
        let condition = match pairs {
            true => "(a, b) is lost exactly when g(a) = g(b)",
            false => "a position is lost exactly when the nim-sum of g(h) over its heaps h is 0",
        };
        let (first, period) = (pattern.first, pattern.period);
        let mut listed = pattern.values.len();
        let definition = if *saltus == 0 {
            let exceptions = pattern.exceptions().map(|(heap, value)| format!("g({heap}) = {value}")).collect_vec();
            listed = period + 2 * exceptions.len();
            let from_zero = pattern.cycle().iter().cycle().skip(period - pattern.start() as usize % period);
            let except = if exceptions.is_empty() { "" } else { ", except that " };
            let cycle = join(from_zero.take(period), ", ");
            format!("g repeats {cycle} with period {period} from heap 0{except}{}", in_words(&exceptions))
        } else {
            let (values, start) = (join(&pattern.values, ", "), pattern.start());
            format!("g begins {values} from heap {first}, and g(h + {period}) = g(h) + {saltus} from h = {start} on")
        };
        let each = (pattern.values.iter().max().map_or(0.0, |&most| most as f64) + 2.0).log2();
        let bits = 4.0 + number_bits(period) + number_bits(*saltus) + each * listed as f64;
        let irregular = if *saltus == 0 { pattern.irregular() } else { (first..pattern.start()).collect() };
        let (start, values, saltus) = (pattern.start(), join(&pattern.values, ", "), *saltus);
        let formula = move |names: &[String]| {
            let index = format!("max(min(h, {start} + (h - {start}) % {period}) - {first}, 0)");
            let laps =
                if saltus == 0 { String::new() } else { format!(" + {saltus} * (max(h - {start}, 0) // {period})") };
            Some(format!("xor([[{values}][{index}]{laps} for h in [{}]]) == 0", names.join(", ")))
        };
        Law::fallible(format!("{condition}, where {definition}"), bits, move |heaps, _| {
            Ok(heaps.iter().try_fold(UBig::ZERO, |sum, heap| Some(sum ^ self.get(heap)?)).map(|sum| sum.is_zero()))
        })
        .irregular_at(irregular)
        .written_for_any_order(formula)
    }
}
