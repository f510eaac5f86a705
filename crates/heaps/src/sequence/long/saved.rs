//! What a checkpoint of version 2 has beside its values: a list of numbers, and the values of the landmarks.

use codes::heap_rule::HeapRule;

use super::landmarks::{Landmark, Landmarks};
use super::window::Window;
use crate::sequence::Period;
use crate::sequence::checkpoint;
use crate::sequence::splitting::{Settled, Tuning};
use crate::sequence::values::{Values, with_cells};

fn halves(sum: u128) -> [u64; 2] {
    [sum as u64, (sum >> 64) as u64]
}

impl Window {
    pub fn to_checkpoint(&self) -> Vec<u8> {
        let mut cells = self.cells.clone();
        let dropped = cells.remove(self.unneeded());
        let Period { preperiod, period } = self.cycle.unwrap_or(Period { preperiod: 0, period: 0 });
        let mut numbers = vec![self.depth as u64, self.gap + dropped as u64, preperiod, period, self.landmarks.spacing];
        numbers.extend(halves(self.sum).into_iter().chain([self.records.len() as u64]));
        numbers.extend(self.records.iter().flat_map(|&(value, heap)| [value, heap]));
        let mut rest: Vec<u8> = numbers.into_iter().flat_map(u64::to_le_bytes).collect();
        for Landmark { heap, sum, values } in &self.landmarks.all {
            rest.extend([*heap].into_iter().chain(halves(*sum)).flat_map(u64::to_le_bytes));
            rest.extend(values.iter().flat_map(|value| value.to_le_bytes()));
        }
        checkpoint::write(&self.rule, &cells, self.end() - dropped, &rest)
    }

    /// `None` if the parts do not fit together.
    pub fn from_checkpoint(rule: HeapRule, cells: Values, mut rest: &[u8], tuning: Tuning) -> Option<Self> {
        let [depth, gap, preperiod, period, spacing, low, high, records] = numbers(&mut rest)?;
        let depth = usize::try_from(depth).ok().filter(|depth| depth.is_power_of_two() && *depth < cells.len())?;
        let settled = with_cells!(&cells, cells => Settled::of(&rule, &cells[..depth]).filter(|it| it.covers(0, &cells[depth..])))?;
        let (reach, heaps) = (settled.reach(), gap.checked_add(cells.len() as u64).filter(|&heaps| heaps < 1 << 61)?);
        let fits = cells.len() == 2 * depth + reach && gap.is_multiple_of(reach as u64) && spacing.is_power_of_two();
        let whole = |low: u64, high: u64| Some(u128::from(high) << 64 | u128::from(low)).filter(|&sum| sum < 1 << 80);
        let records = (0..records).map(|_| numbers(&mut rest).map(<(u64, u64)>::from)).collect::<Option<_>>()?;
        let mut landmarks =
            Landmarks::new(reach, Some(spacing).filter(|spacing| (reach as u64..=heaps).contains(spacing))?);
        while !rest.is_empty() {
            let ([heap, low, high], bytes) = (numbers(&mut rest)?, rest.split_off(..4 * reach)?);
            let values: Vec<_> = bytes.as_chunks().0.iter().copied().map(u16::from_le_bytes).collect();
            (heap == landmarks.next_heap(depth as u64) && settled.covers(0, &values)).then_some(())?;
            landmarks.add(Landmark { heap, sum: whole(low, high)?, values });
        }
        let has_all_landmarks = (landmarks.all.last()?.heap..landmarks.next_heap(depth as u64)).contains(&heaps);
        let cycle = (period > 0).then_some(Period { preperiod, period });
        (fits && has_all_landmarks && preperiod.checked_add(period)? <= heaps).then_some(())?;
        let sum = whole(low, high)?;
        Some(Self { rule, settled, depth, cells, gap, heaps, sum, records, landmarks, cycle, splitting: None, tuning })
    }
}

fn numbers<const COUNT: usize>(rest: &mut &[u8]) -> Option<[u64; COUNT]> {
    let bytes = rest.split_off(..8 * COUNT)?.as_chunks().0;
    Some(std::array::from_fn(|place| u64::from_le_bytes(bytes[place])))
}
