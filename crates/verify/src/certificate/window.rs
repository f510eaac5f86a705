//! A period that is too long to list: the later values are computed, and only the latest are kept.
//!
//! If no heap from `depth` on is unusual, a value follows from the first `depth` heaps and as many of the latest, as long
//! as their splits give every smaller value. So once such a window has come back, it does so for ever.

use base::error::Result;
use base::limits::Limits;

use super::{Checker, Rules, refuted};

pub(super) fn check(
    rules: &Rules,
    mut values: Vec<u32>,
    depth: usize,
    (preperiod, period): (u64, u64),
    limits: &Limits,
) -> Result<()> {
    let listed = values.len();
    let width = rules.leaving.iter().flatten().fold(depth, |width, &take| width.max(depth.saturating_add(take)));
    if rules.is_subtraction || depth == 0 || depth.saturating_add(width) > listed {
        return Err(refuted(format!("the depth {depth} does not fit the game and the {listed} values listed")));
    }
    let mut checker = Checker::new(rules, &values, limits)?;
    let mut repeats = Repeats::new(preperiod, period, (preperiod + width as u64).max(listed as u64), limits)?;
    for heap in 0..listed {
        limits.check()?;
        if !checker.accepts(&values[..=heap], limits)? {
            return Err(refuted(format!(
                "heap {heap} has the value {}, not the number listed",
                checker.mex(&values[..heap])
            )));
        }
        repeats.note(heap as u64, values[heap])?;
    }
    if let Some(heap) = checker.unusual_heaps.last().filter(|&&heap| heap >= depth) {
        return Err(refuted(format!("heap {heap} is rare, and lies past the depth {depth}")));
    }
    let heaps = repeats.end + period;
    for heap in listed as u64..heaps {
        limits.check()?;
        if heap % (1 << 14) == 0 {
            limits.report("heaps", heap, Some(heaps));
        }
        if values.len() >= 2 * listed {
            // An even number go, so that each heap keeps its parity.
            values.drain(depth..depth + listed / 2 * 2);
            checker.seen_by.fill(0);
        }
        let too_shallow = || refuted(format!("splits within the depth {depth} do not give heap {heap} its value"));
        let value = checker.next_usual(&values, depth).ok_or_else(too_shallow)?;
        limits.push(&mut values, value)?;
        repeats.note(heap, value)?;
    }
    match (repeats.shorter.first(), repeats.before) {
        (Some(shorter), _) => Err(refuted(format!("the period {period} is not the least: {shorter} is one too"))),
        (_, Some(_)) => {
            Err(refuted(format!("the preperiod is not the least: the period holds at heap {}", preperiod - 1)))
        }
        _ => Ok(()),
    }
}

impl Checker<'_> {
    /// The value of the heap after `earlier`, if it is usual and the splits with a part below `depth` show it.
    fn next_usual(&mut self, earlier: &[u32], depth: usize) -> Option<u32> {
        let heap = earlier.len();
        self.mark_usual_options(earlier);
        let is_free = |&value: &usize| self.seen_by[value] != heap + 1 && self.colouring.is_usual(heap, value);
        let claim = (0..self.seen_by.len()).find(is_free).filter(|&claim| self.has_all_below(earlier, claim, depth))?;
        self.seen_by.resize(self.seen_by.len().max(2 * (claim + 1).next_power_of_two()), 0);
        Some(claim as u32)
    }
}

/// Holds the values, as they come, against those from the preperiod to `end`.
struct Repeats {
    preperiod: u64,
    period: u64,
    end: u64,
    /// The value before the preperiod, unless it has been seen not to repeat.
    before: Option<u32>,
    saved: Vec<u32>,
    /// The largest divisors of the period that nothing has broken yet. Any shorter period divides one of them.
    shorter: Vec<u64>,
}

impl Repeats {
    fn new(preperiod: u64, period: u64, end: u64, limits: &Limits) -> Result<Self> {
        let (mut shorter, mut rest, mut factor) = (Vec::new(), period, 2);
        while rest > 1 {
            limits.check()?;
            factor = if factor * factor > rest { rest } else { factor };
            shorter.extend(rest.is_multiple_of(factor).then_some(period / factor));
            while rest.is_multiple_of(factor) {
                rest /= factor;
            }
            factor += 1;
        }
        Ok(Self { preperiod, period, end, before: None, saved: Vec::new(), shorter })
    }

    fn note(&mut self, heap: u64, value: u32) -> Result<()> {
        let Self { preperiod, period, end, before, saved, shorter } = self;
        if heap + 1 == *preperiod {
            *before = Some(value);
        } else if heap + 1 == *preperiod + *period {
            before.take_if(|before| *before != value);
        }
        saved.extend((*preperiod..*end).contains(&heap).then_some(value));
        let breaks = |shift: u64| {
            let place = heap.checked_sub(*preperiod + shift).and_then(|place| usize::try_from(place).ok());
            place.and_then(|place| saved.get(place)).is_some_and(|&earlier| earlier != value)
        };
        shorter.retain(|&shift| !breaks(shift));
        if breaks(*period) { Err(refuted(format!("heap {heap} breaks that period"))) } else { Ok(()) }
    }
}
