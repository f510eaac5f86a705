//! The lost positions are rounded multiples of a quadratic irrational, as in Wythoff's game.

use base::error::Result;
use base::limits::Limits;
use dashu_base::{DivEuclid, DivRem};
use dashu_int::IBig;
use itertools::{Itertools, iproduct};

use crate::discover::formula::sum;
use crate::discover::law::{Law, linear_text, number_bits};
use crate::discover::repetition::Repeating;
use crate::discover::sample::Split;
use crate::discover::surd::Surd;

/// Fewer lost positions lie near some line whatever the game.
const LEAST_TERMS: usize = 4;
const LARGEST_STEP: i64 = 1000;

pub(super) fn fit(split: &Split, _: &Limits) -> Result<Vec<Law>> {
    Ok(match split.width() {
        Some(1) if split.is_run_of_heaps() && !looks_periodic(split) => heaps(split),
        Some(2) if split.is_sorted() => pairs(split).unwrap_or_default(),
        _ => Vec::new(),
    })
}

/// An irrational near a fraction mimics a period for a while.
fn looks_periodic(split: &Split) -> bool {
    let outcomes = split.sample.cases.iter().map(|case| case.is_lost()).collect_vec();
    Repeating::fit(0, &outcomes).first().is_some_and(|pattern| 3 * pattern.values.len() <= outcomes.len())
}

fn heaps(split: &Split) -> Vec<Law> {
    let count = split.lost().filter(|heap| heap[0] > 0).count();
    let Some(last) = split.lost().next_back().filter(|_| count >= 2 * LEAST_TERMS) else { return Vec::new() };
    let shapes = iproduct!((2..=50u64).filter(|square| square.isqrt().pow(2) != *square), 1..=4, -6..=12);
    let surds = shapes.map(|(square, over, whole)| Surd { whole, square, over });
    let through_last = |surd: &Surd| last[0] > count as u64 && surd.floor_times(&count.into()) == last[0].into();
    let law = |surd: Surd| {
        let statement = format!("the lost heaps are exactly floor(kr) for k = 0, 1, 2, …, where r = {surd}");
        let bits = 4.0 + number_bits(surd.whole) + number_bits(surd.square) + number_bits(surd.over);
        Law::new(statement, bits, move |heaps| surd.is_floor_of_multiple(&heaps[0].clone().into()))
    };
    surds.filter(through_last).map(law).collect()
}

/// Pair k is a = floor(((scale k + shift) slope + offset) / scale) and b = a + step k + gap.
#[derive(Clone, Copy)]
struct Pairs {
    slope: Surd,
    scale: i64,
    shift: i64,
    offset: i64,
    step: i64,
    gap: i64,
}

fn pairs(split: &Split) -> Option<Vec<Law>> {
    let last: [_; LEAST_TERMS] = split.lost().rev().map(|pair| (pair[0] as i64, pair[1] as i64)).next_array()?;
    let difference = last[0].1 - last[0].0;
    let step = Some(difference - (last[1].1 - last[1].0)).filter(|step| (1..=LARGEST_STEP).contains(step))?;
    // Each heap is in one pair, so 1/slope + 1/(slope + step) = 1.
    let slope = Surd::half(2 - step, (step * step + 4) as u64);
    let mut laws = Vec::new();
    for scale in (1..=4).chain([step, 2 * step]).unique() {
        for shift in -(3 * scale).min(24)..=(3 * scale).min(24) {
            let unshifted = i64::try_from(slope.floor_times(&(difference / step * scale + shift).into())).ok()?;
            for offset in (0..scale.min(16)).map(|extra| last[0].0 * scale + extra - unshifted) {
                let pairs = Pairs { slope, scale, shift, offset, step, gap: difference % step };
                if last.iter().all(|&(a, b)| pairs.contains(&a.into(), &b.into())) {
                    laws.push(pairs.law());
                }
            }
        }
    }
    Some(laws)
}

impl Pairs {
    fn contains(&self, a: &IBig, b: &IBig) -> bool {
        let (index, gap) = (b - a).div_rem(IBig::from(self.step));
        let smaller = || self.slope.floor_times(&(index * self.scale + self.shift)) + self.offset;
        gap == self.gap.into() && smaller().div_euclid(IBig::from(self.scale)) == *a
    }

    fn law(self) -> Law {
        let Self { slope, scale, shift, offset, step, gap } = self;
        let top = linear_text([(scale, "kr"), (shift, "r"), (offset, "")]);
        let statement = format!(
            "the lost pairs are exactly a = floor({}), b = {} for k = 0, 1, 2, …, where r = {slope}",
            if scale == 1 { top } else { format!("({top})/{scale}") },
            linear_text([(1, "a"), (step, "k"), (gap, "")]),
        );
        let bits = 3.0 + [scale - 1, scale - 1, shift, offset, step, gap].map(number_bits).iter().sum::<f64>();
        Law::new(statement, bits, move |pair| self.contains(&pair[0].clone().into(), &pair[1].clone().into()))
            .written(move |_| Some(self.formula()))
    }

    /// For `a` at most `b`.
    fn formula(self) -> String {
        let Self { slope: Surd { whole, square, over }, scale, shift, offset, step, gap } = self;
        let index = if step == 1 { "(b - a)".into() } else { format!("((b - a) // {step})") };
        let factor = match sum([(scale.into(), &index[..]), (shift.into(), "")]) {
            factor if factor == index => factor,
            factor => format!("({factor})"),
        };
        let root = format!("isqrt({square} * {factor} ** 2)");
        let root = if shift < 0 { format!("(if {factor} < 0 then -{root} - 1 else {root})") } else { root };
        let top = sum([(whole.into(), &factor[..]), (1.into(), &root), ((offset * over).into(), "")]);
        let smaller =
            if over * scale == 1 { format!("a == {top}") } else { format!("a == ({top}) // {}", over * scale) };
        if step == 1 { smaller } else { format!("(b - a) % {step} == {gap} and {smaller}") }
    }
}
