//! The Grundy sequence of a ruleset as the language sees it: a list of values, and a period.

use std::sync::Arc;

use base::error::{Error, Result};
use base::limits::Limits;
use base::number::Count;
use base::words::grouped;
use codes::heap_rule::HeapRule;
use dashu_ratio::RBig;
use data::{Datum, ListBuilder, Record, Rules};
use engine::rules::{Lab, SequenceLaw};
use engine::solve::heap_values::{break_sequence_of, sequence_of};
use heaps::observed::{observed_period, repeating_end};
use heaps::sequence::Period;

/// How far `period` looks, one after another, for a ruleset that no theorem covers.
const OBSERVED_HEAPS: [usize; 3] = [2000, 4000, 8000];
/// The same for the outcomes of a partizan ruleset, which cost far more.
const OBSERVED_OUTCOMES: usize = 500;
/// How many values a sequence that was cut short hands over. More would keep the user waiting past the limit.
const MOST_FINISHED: usize = 1_000_000;

pub fn heap_value(rules: &Rules, heap: usize, lab: &Lab) -> Result<Count> {
    lab.limits.check()?;
    rules.position(&[heap.into()], lab)?.grundy_number(lab)
}

pub fn values(rules: &Rules, heaps: usize, lab: &Lab) -> Result<Datum> {
    if let (SequenceLaw::Engine(rule), true) = (rules.sequence_law(), lab.shortcuts) {
        lab.limits.ensure_room::<[u8; 5]>(heaps)?;
        let mut sequence = sequence_of(&rule, lab)?;
        if let Err(error) = sequence.extend_to(heaps, lab.limits) {
            return Err(cut_short(error, sequence.values().map(Datum::from), sequence.len().min(heaps), heaps));
        }
        return Ok(Datum::Lazy(Arc::new(sequence.values().take(heaps).collect::<Vec<u32>>())));
    }
    lab.limits.ensure_room::<Datum>(heaps)?;
    let mut values = Vec::new();
    if let Err(error) = (0..heaps).try_for_each(|heap| heap_value(rules, heap, lab).map(|value| values.push(value))) {
        return Err(cut_short(error, values.iter().cloned().map(Datum::from), values.len(), heaps));
    }
    match values.iter().map(|value| u32::try_from(value.small()?).ok()).collect::<Option<Vec<_>>>() {
        Some(words) => Ok(Datum::Lazy(Arc::new(words))),
        None => ListBuilder::collect(values.into_iter().map(Datum::from), lab.limits),
    }
}

fn cut_short(error: Error, values: impl Iterator<Item = Datum>, done: usize, heaps: usize) -> Error {
    error.after(|| {
        let summary = format!("`sequence` finished {} of {} heaps", grouped(done), grouped(heaps));
        match ListBuilder::collect(values.take(done.min(MOST_FINISHED)), &Limits::default()) {
            Ok(values) if done > 0 => (format!("{summary}: {}", values.brief()), Some(values)),
            _ => (summary, None),
        }
    })
}

/// The record of a period, or none if `bound` heaps show none. It is proved wherever the ruleset has a theorem.
pub fn period(rules: &Rules, bound: Option<usize>, lab: &Lab) -> Result<Datum> {
    match rules.sequence_law() {
        SequenceLaw::Engine(rule) if *rule != HeapRule::UnequalSplit => {
            let mut sequence = sequence_of(&rule, lab)?;
            sequence.seek_period(bound, lab.limits)?;
            match sequence.period().filter(|_| bound.is_none() || sequence.heaps_to_prove() <= bound) {
                Some(found) => period_record(found, 0, None, |heap| sequence.get(heap).into()),
                None => Ok(Datum::Nothing),
            }
        }
        SequenceLaw::Arithmetic { preperiod, period, saltus, .. } => {
            let values =
                (0..preperiod + period).map(|heap| small_value(rules, heap, lab)).collect::<Result<Vec<_>>>()?;
            period_record(Period { preperiod, period }, saltus, None, |heap| values[heap])
        }
        SequenceLaw::Breaking(code) => {
            let mut sequence = break_sequence_of(&code, lab)?;
            let heaps = bound.unwrap_or(sequence.usual_bound());
            let law = sequence.law_within(heaps, lab.limits)?;
            let values = sequence.values();
            match law {
                Some(law) => period_record(law.found, law.saltus, None, |heap| values[heap]),
                None => match observed_period(&values[..heaps]) {
                    Some((found, saltus)) => period_record(found, saltus, Some(heaps), |heap| values[heap]),
                    None => Ok(Datum::Nothing),
                },
            }
        }
        SequenceLaw::Unknown if rules.position(&[1usize.into()], lab)?.is_partizan() => {
            let outcome = |heap: usize| Ok(Datum::Outcome(rules.position(&[heap.into()], lab)?.outcome(lab)?));
            period_of_items((0..bound.unwrap_or(OBSERVED_OUTCOMES)).map(outcome), lab)
        }
        SequenceLaw::Unknown => observe(rules, bound, lab),
        SequenceLaw::Engine(_) => Err(Error::input(format!("no theorem here can prove a period of {}", rules.name()))
            .with_hint("sequence(ruleset, n) gives its first n values")),
    }
}

fn observe(rules: &Rules, bound: Option<usize>, lab: &Lab) -> Result<Datum> {
    let mut values = Vec::new();
    for heaps in bound.map_or(OBSERVED_HEAPS.to_vec(), |bound| vec![bound]) {
        for heap in values.len()..heaps {
            lab.limits.report("heaps", heap as u64, Some(heaps as u64));
            lab.limits.push(&mut values, small_value(rules, heap, lab)?)?;
        }
        if let Some((found, saltus)) = observed_period(&values) {
            return period_record(found, saltus, Some(heaps), |heap| values[heap]);
        }
    }
    Ok(Datum::Nothing)
}

/// The period that some items show, or none. If they are all numbers, it may have a saltus.
pub fn period_of_items(items: impl Iterator<Item = Result<Datum>>, lab: &Lab) -> Result<Datum> {
    let mut list = Vec::new();
    items.into_iter().try_for_each(|item| lab.limits.push(&mut list, item?))?;
    lab.limits.ensure_room::<[Datum; 6]>(list.len())?;
    let numbers: Option<Vec<RBig>> = list.iter().map(Datum::to_rational).collect();
    // Numbers climb by one saltus in each period exactly when their differences repeat.
    let found = match &numbers {
        Some(numbers) => repeating_end(&numbers.windows(2).map(|pair| &pair[1] - &pair[0]).collect::<Vec<_>>()),
        None => repeating_end(&list),
    };
    let Some(Period { preperiod, period }) = found else { return Ok(Datum::Nothing) };
    let saltus = numbers.as_ref().map_or(RBig::ZERO, |numbers| &numbers[preperiod + period] - &numbers[preperiod]);
    let differs = |&at: &usize| {
        let laps = (preperiod - at).div_ceil(period);
        match &numbers {
            Some(numbers) => &numbers[at] + &saltus * RBig::from(laps) != numbers[at + laps * period],
            None => list[at] != list[at + laps * period],
        }
    };
    let exceptions = (0..preperiod).filter(differs).collect();
    record(Period { preperiod, period }, Datum::number(saltus)?, exceptions, Some(list.len()))
}

pub fn small_value(rules: &Rules, heap: usize, lab: &Lab) -> Result<u64> {
    let value = heap_value(rules, heap, lab)?;
    value.small().ok_or_else(|| Error::input(format!("the value {value} of heap {heap} is too large for a sequence")))
}

fn period_record(
    Period { preperiod, period }: Period,
    saltus: u64,
    observed_in: Option<usize>,
    value: impl Fn(usize) -> u64,
) -> Result<Datum> {
    let differs = |&heap: &usize| {
        let laps = (preperiod - heap).div_ceil(period);
        value(heap) + laps as u64 * saltus != value(heap + laps * period)
    };
    record(Period { preperiod, period }, saltus.into(), (0..preperiod).filter(differs).collect(), observed_in)
}

fn record(
    Period { preperiod, period }: Period,
    saltus: Datum,
    exceptions: Vec<usize>,
    observed_in: Option<usize>,
) -> Result<Datum> {
    Record::of(
        [
            ("preperiod", preperiod.into()),
            ("period", period.into()),
            ("saltus", saltus),
            ("exceptions", Datum::Lazy(Arc::new(exceptions))),
            ("status", if observed_in.is_some() { "observed" } else { "proved" }.into()),
        ]
        .into_iter()
        .chain(observed_in.map(|heaps| ("heaps", heaps.into()))),
    )
}
