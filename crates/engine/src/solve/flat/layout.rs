//! A box of states, and the key of each: its numbers are the digits, and the first counts least.

use machine::{Bounds, Builder, Op, Word};
use smallvec::SmallVec;

/// The numbers of a state, and last its kind: its shape and whose turn it is. A digit that it lacks counts as 0.
#[derive(Clone, Default, PartialEq)]
pub(super) struct Extent {
    pub numbers: Vec<Bounds>,
    pub kinds: Option<Bounds>,
}

fn size([least, most]: Bounds) -> u64 {
    most.abs_diff(least).saturating_add(1)
}

impl Extent {
    #[inline]
    pub fn include(&mut self, kind: u32, numbers: &[i64]) {
        let widen = |[least, most]: &mut Bounds, number: i64| (*least, *most) = (number.min(*least), number.max(*most));
        widen(self.kinds.get_or_insert([kind.into(); 2]), kind.into());
        self.numbers.iter_mut().zip(numbers).for_each(|(bounds, &number)| widen(bounds, number));
        self.numbers.extend(numbers.iter().skip(self.numbers.len()).map(|&number| [number; 2]));
    }

    /// How many keys it has, if they are all below 2^62.
    pub fn volume(&self) -> Option<u64> {
        let sizes = self.numbers.iter().chain(&self.kinds);
        sizes.copied().try_fold(1, |volume: u64, bounds| volume.checked_mul(size(bounds)).filter(|&all| all < 1 << 62))
    }

    /// It with `old`, and with a margin wherever it has outgrown that, so that it need not grow again soon. A snug
    /// margin leaves the volume within a factor of e.
    pub fn beyond(&self, old: &Self, is_snug: bool) -> Self {
        let share = if is_snug { self.numbers.iter().filter(|[least, most]| least < most).count().max(1) } else { 1 };
        let grow = |(index, &[least, most]): (usize, &Bounds)| {
            let [old_least, old_most] = old.numbers.get(index).copied().unwrap_or([least, most]);
            let margin = (size([least, most]) - 1) / share as u64;
            // Few games go below 0.
            let lower = least.saturating_sub_unsigned(margin).max(if least >= 0 { 0 } else { i64::MIN });
            let higher = most.saturating_add_unsigned(margin);
            [if least < old_least { lower } else { old_least }, if most > old_most { higher } else { old_most }]
        };
        Self { numbers: self.numbers.iter().enumerate().map(grow).collect(), kinds: self.kinds }
    }
}

#[derive(Clone, Copy)]
struct Digit {
    least: i64,
    size: u64,
    stride: u64,
}

#[derive(Default)]
pub(super) struct Layout {
    pub extent: Extent,
    /// The last is the kind.
    digits: Vec<Digit>,
    /// How many numbers each kind has, once one of that kind has been met.
    lens: Vec<Option<usize>>,
}

impl Layout {
    /// `extent` has a volume.
    pub fn new(extent: Extent, lens: Vec<Option<usize>>) -> Self {
        let digit = |stride: &mut u64, &bounds: &Bounds| {
            let digit = Digit { least: bounds[0], size: size(bounds), stride: *stride };
            *stride *= digit.size;
            Some(digit)
        };
        Self { digits: extent.numbers.iter().chain(&extent.kinds).scan(1, digit).collect(), extent, lens }
    }

    pub fn lens_with(&self, kind: u32, len: usize) -> Vec<Option<usize>> {
        let mut lens = self.lens.clone();
        lens.resize(lens.len().max(kind as usize + 1), None);
        lens[kind as usize] = Some(len);
        lens
    }

    #[inline]
    fn kind_key(&self, kind: u32) -> Option<u64> {
        self.lens.get(kind as usize)?.and(self.digits.last()?.key(kind.into()))
    }

    /// `None` outside the box.
    #[inline]
    pub fn key(&self, kind: u32, numbers: &[i64]) -> Option<u64> {
        numbers.iter().zip(&self.digits).try_fold(self.kind_key(kind)?, |key, (&n, digit)| Some(key + digit.key(n)?))
    }

    #[inline]
    pub fn state(&self, key: u64) -> (u32, SmallVec<[i64; 8]>) {
        let last = self.digits[self.digits.len() - 1];
        let (kind, mut rest) = ((last.least as u64 + key / last.stride) as u32, key % last.stride);
        let mut numbers = SmallVec::new();
        for digit in &self.digits[..self.lens[kind as usize].expect("only a kind that was met has keys")] {
            numbers.push(digit.least.wrapping_add_unsigned(rest % digit.size));
            rest /= digit.size;
        }
        (kind, numbers)
    }

    /// Writes the key of a state. It fails outside the box. `from` is the state before the move, with its key: where
    /// few numbers differ, only those are looked at.
    pub fn write_key(&self, builder: &mut Builder, kind: u32, numbers: &[Word], from: (u32, &[Word], Word)) -> Word {
        let (Some(own), Some(before)) = (self.kind_key(kind), self.kind_key(from.0)) else {
            builder.fail();
            return from.2;
        };
        let is_kept = |index: usize| from.1.get(index) == numbers.get(index);
        let changed = (0..numbers.len().max(from.1.len())).filter(|&index| !is_kept(index)).count();
        let by_difference = 2 * changed < numbers.len();
        let mut terms = match by_difference {
            true => vec![from.2, builder.constant(own as i64 - before as i64)],
            false => vec![builder.constant(own as i64)],
        };
        for (index, digit) in self.digits.iter().enumerate().filter(|&(index, _)| !(by_difference && is_kept(index))) {
            terms.extend(numbers.get(index).map(|&number| digit.write(builder, number, 1)));
            terms.extend(from.1.get(index).filter(|_| by_difference).map(|&number| digit.write(builder, number, -1)));
        }
        builder.combine(Op::Add, terms)
    }
}

impl Digit {
    #[inline]
    fn key(self, number: i64) -> Option<u64> {
        let above = number.wrapping_sub(self.least) as u64;
        (number >= self.least && above < self.size).then(|| above * self.stride)
    }

    fn write(self, builder: &mut Builder, number: Word, sign: i64) -> Word {
        let above = builder.op_with(Op::Subtract, number, self.least);
        let above = builder.within(above, [0, self.size as i64 - 1]);
        builder.op_with(Op::Multiply, above, if self.size == 1 { 0 } else { sign * self.stride as i64 })
    }
}
