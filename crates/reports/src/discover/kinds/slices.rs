//! With the first heaps held fixed, the lost positions become periodic in the last heap, or in the last two together.
//!
//! Each slice is a conjecture of its own, fitted and tested like any other. The law is the slices up to the first that
//! fails, and says nothing about the rest.

use std::collections::BTreeMap;

use base::error::Result;
use base::limits::Limits;
use base::words::join;
use dashu_int::UBig;
use itertools::Itertools;

use super::periodic;
use crate::discover::law::{Law, Reach, alternatives, number_bits, position_text};
use crate::discover::repetition::Repeating;
use crate::discover::sample::{Case, Split};

const LEAST_LENGTH: usize = 8;

enum Slice {
    /// The outcome for each last heap.
    Row(Repeating<bool>),
    /// For each last heap but one, by how much the last exceeds it in the lost positions.
    Band(Repeating<Vec<u64>>),
}

pub(super) fn fit(split: &Split, limits: &Limits) -> Result<Vec<Law>> {
    let Some(width @ 2..) = split.width() else { return Ok(Vec::new()) };
    let mut laws = Vec::new();
    for free in 1..=1 + usize::from(split.is_sorted()) {
        let fixed = width - free;
        let mut groups: BTreeMap<&[u64], Vec<&Case>> = BTreeMap::new();
        for case in &split.sample.cases {
            limits.check()?;
            limits.push(groups.entry(&case.heaps[..fixed]).or_default(), case)?;
        }
        let mut slices = Vec::new();
        for (heaps, cases) in groups {
            limits.check()?;
            let (fitted, held_out) = cases.split_at(cases.partition_point(|case| case.largest() <= split.bound));
            let slice = if free == 1 { Slice::row(fitted) } else { Slice::band(fitted, split.bound) };
            let right =
                |slice: &Slice| cases.iter().all(|case| slice.lost(&case.big()[fixed..]) == Some(case.is_lost()));
            match slice.filter(|slice| !held_out.iter().map(|case| case.is_lost()).all_equal() && right(slice)) {
                Some(slice) => slices.push((heaps, slice)),
                None => break,
            }
        }
        if !slices.is_empty() {
            laws.push(law(slices, fixed, split));
        }
    }
    Ok(laws)
}

/// A period that the values hold twice over and through their later half.
fn settled<T: Clone + Eq>(first: u64, values: &[T]) -> Option<Repeating<T>> {
    let pattern = Repeating::fit(first, values).into_iter().next()?;
    let repeating = values.len() - pattern.lead();
    (repeating >= LEAST_LENGTH.max(2 * pattern.period).max(pattern.lead())).then_some(pattern)
}

impl Slice {
    fn row(cases: &[&Case]) -> Option<Self> {
        let row = cases.iter().filter_map(|case| Some((*case.heaps.last()?, case.is_lost()))).sorted().collect_vec();
        let (first, last) = (row.first()?.0, row.last()?.0);
        let outcomes = row.iter().map(|(_, lost)| *lost).collect_vec();
        settled(first, &outcomes).filter(|_| last - first + 1 == row.len() as u64).map(Self::Row)
    }

    fn band(cases: &[&Case], bound: u64) -> Option<Self> {
        let pairs = cases.iter().filter_map(|case| Some((*case.heaps.last_chunk::<2>()?, case.is_lost())));
        let first = pairs.clone().map(|([b, _], _)| b).min()?;
        let lost = pairs.filter(|(_, lost)| *lost).map(|([b, c], _)| (b, c - b)).collect_vec();
        // Nearer to the bound, a lost position could lie beyond it.
        let len = (bound - lost.iter().map(|(_, excess)| excess).max()? + 1).checked_sub(first)?;
        let mut excesses = vec![Vec::new(); usize::try_from(len).ok().filter(|&len| len <= cases.len())?];
        for (heap, excess) in lost.into_iter().filter(|(heap, _)| heap - first < len) {
            excesses[(heap - first) as usize].push(excess);
        }
        settled(first, &excesses).map(Self::Band)
    }

    fn lost(&self, free: &[UBig]) -> Option<bool> {
        match self {
            Self::Row(outcomes) => outcomes.get(&free[0]).copied(),
            Self::Band(excesses) => Some(excesses.get(&free[0])?.iter().any(|&excess| &free[0] + excess == free[1])),
        }
    }

    fn bits(&self) -> f64 {
        match self {
            Self::Row(outcomes) => periodic::bits(outcomes),
            Self::Band(excesses) => {
                let each = excesses.values.iter().flatten().map(|&excess| number_bits(excess));
                number_bits(excesses.period) + excesses.values.len() as f64 + each.sum::<f64>()
            }
        }
    }

    fn irregular(&self) -> Vec<u64> {
        match self {
            Self::Row(outcomes) => outcomes.irregular(),
            Self::Band(excesses) => excesses.irregular(),
        }
    }

    fn statement(&self, fixed: &[u64]) -> String {
        let heaps: String = fixed.iter().map(|heap| format!("{heap}, ")).collect();
        match self {
            Self::Row(outcomes) => format!("({heaps}n) is lost exactly when {}", periodic::condition(outcomes, "n")),
            Self::Band(excesses) => {
                let pairs = (excesses.first..).zip(&excesses.values);
                let pairs = pairs.flat_map(|(b, excesses)| excesses.iter().map(move |excess| [b, b + excess]));
                let (once, repeated): (Vec<_>, Vec<_>) = pairs.partition(|[b, _]| *b < excesses.start());
                let spelt = |pairs: &[[u64; 2]]| alternatives(&pairs.iter().map(|p| position_text(p)).collect_vec());
                format!(
                    "({heaps}b, c) is lost exactly when (b, c) is {}{} plus a non-negative multiple of {}",
                    if once.is_empty() { String::new() } else { format!("{}, or is ", spelt(&once)) },
                    spelt(&repeated),
                    position_text(&[excesses.period as u64; 2]),
                )
            }
        }
    }
}

fn law(slices: Vec<(&[u64], Slice)>, fixed: usize, split: &Split) -> Law {
    let statement = format!(
        "{}{}{}",
        if split.is_sorted() { "taken in ascending order, " } else { "" },
        join(slices.iter().map(|(heaps, slice)| slice.statement(heaps)), "; "),
        if fixed == 0 { "" } else { "; nothing is claimed of other slices" },
    );
    let bits = 6.0 + slices.iter().map(|(_, slice)| slice.bits()).sum::<f64>();
    let irregular = slices.iter().flat_map(|(_, slice)| slice.irregular()).collect();
    let big = |heaps: &[u64]| heaps.iter().map(|&heap| UBig::from(heap)).collect_vec();
    let slices: BTreeMap<_, _> = slices.into_iter().map(|(heaps, slice)| (big(heaps), slice)).collect();
    let law = Law::fallible(statement, bits, move |heaps, _| {
        Ok(slices.get(&heaps[..fixed]).and_then(|slice| slice.lost(&heaps[fixed..])))
    });
    law.reaching(if fixed == 0 { Reach::SameWidth } else { Reach::Partial }).irregular_at(irregular)
}
