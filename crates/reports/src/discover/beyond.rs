//! The positions outside the domain on which laws are tried. They are the same for every law.

use std::cell::OnceCell;
use std::ops::RangeInclusive;

use base::error::Result;
use engine::rules::Lab;
use foldhash::HashSet;
use itertools::{Either, Itertools};

use super::explorer::Played;
use super::order::Order;
use super::sample::{Case, Heaps, Sample};
use super::scope::Condition;

/// All the heaps grow to so many times the largest of the domain.
const ALL_HEAPS_GROW: u64 = 4;
/// Then one heap goes on to so many times, beside small ones. That shows a family such as the powers of 10.
const ONE_HEAP_GROWS: u64 = 16;
/// Or to here, if the domain is tiny.
const LEAST_REACH: u64 = 512;
/// Each of the two has so many positions and so many steps, and twice those of the domain as well.
const EFFORT: Effort = Effort { positions: 30_000, steps: 10_000_000 };
/// For other numbers of heaps, up to so many more than the domain's.
const MORE_HEAPS: usize = 2;
const EFFORT_ON_OTHER_WIDTHS: Effort = Effort { positions: 10_000, steps: 10_000_000 };

#[derive(Clone, Copy)]
struct Effort {
    positions: usize,
    steps: u64,
}

impl Effort {
    /// The share of one of so many numbers of heaps. A long list counts as several positions.
    fn share(self, among: usize, width: usize) -> Self {
        Self { positions: self.positions / among / width.div_ceil(8), steps: self.steps / among as u64 }
    }
}

/// Nothing is played until a law has stood its test in the domain.
pub(super) struct Beyond<'a> {
    sample: &'a Sample,
    lab: &'a Lab<'a>,
    same_widths: OnceCell<Vec<Case>>,
    other_widths: OnceCell<Vec<Case>>,
    /// The position that broke the first law to break here.
    pub counterexample: OnceCell<Heaps>,
}

impl<'a> Beyond<'a> {
    pub fn new(sample: &'a Sample, lab: &'a Lab) -> Self {
        Self {
            sample,
            lab,
            same_widths: OnceCell::new(),
            other_widths: OnceCell::new(),
            counterexample: OnceCell::new(),
        }
    }

    /// The least heap that is tried. Several heaps go below the domain, unless that is a long way.
    fn floor(&self) -> u64 {
        let Sample { widths, least, largest, .. } = self.sample;
        if *widths == [1] || *least > largest / 4 { *least } else { 0 }
    }

    /// Positions with as many heaps as those of the domain.
    pub fn same_widths(&self) -> Result<&[Case]> {
        once(&self.same_widths, |found| {
            let Sample { cases, explorer, widths, largest, .. } = self.sample;
            let effort = Effort {
                positions: EFFORT.positions + 2 * cases.len(),
                steps: explorer.steps_of(cases, self.lab)?.saturating_mul(2).saturating_add(EFFORT.steps),
            };
            for &width in widths.iter().filter(|&&width| width > 0) {
                let effort = effort.share(widths.len(), width);
                let reached = self.grow(width, self.floor()..=ALL_HEAPS_GROW * largest, u64::MAX, effort, found)?;
                let tops = reached.max(*largest) + 1..=LEAST_REACH.max(ONE_HEAP_GROWS * largest);
                self.grow(width, tops.clone(), self.small_heaps(width, &tops, effort), effort, found)?;
            }
            Ok(())
        })
    }

    pub fn other_widths(&self) -> Result<&[Case]> {
        once(&self.other_widths, |found| {
            let Sample { widths, largest, .. } = self.sample;
            let widest = widths.last().copied().unwrap_or(0);
            let others = (1..=widest + MORE_HEAPS).filter(|width| !widths.contains(width)).collect_vec();
            others.iter().try_for_each(|&width| {
                let effort = EFFORT_ON_OTHER_WIDTHS.share(others.len(), width);
                self.grow(width, self.floor()..=ALL_HEAPS_GROW * largest, u64::MAX, effort, found).map(drop)
            })
        })
    }

    /// Plays the new positions with each largest heap in turn, and no other heap above `others`, while the effort
    /// lasts. Gives the last largest heap that it began.
    fn grow(
        &self,
        width: usize,
        tops: RangeInclusive<u64>,
        others: u64,
        effort: Effort,
        found: &mut Vec<Case>,
    ) -> Result<u64> {
        let Sample { cases, explorer, order, .. } = self.sample;
        let known: HashSet<_> = cases.iter().map(|case| &case.heaps).collect();
        let (mut random, mut positions_left) = (fastrand::Rng::with_seed(0), effort.positions);
        explorer.allow(effort.steps);
        for top in tops.clone() {
            for heaps in self.layer(width, top, others).filter(|heaps| !known.contains(heaps)) {
                let Some(left) = positions_left.checked_sub(1) else { return Ok(top) };
                positions_left = left;
                // That the order does not matter is a part of the law, and may break like any other.
                let reordered = (*order == Order::Irrelevant).then(|| another_order(&heaps, &mut random)).flatten();
                for heaps in [heaps].into_iter().chain(reordered) {
                    match explorer.play(&heaps, self.lab)? {
                        Played::Ended(outcome) => self.lab.limits.push(found, Case { heaps, outcome })?,
                        Played::Refused => {}
                        Played::OutOfSteps => return Ok(top),
                    }
                }
            }
        }
        Ok(*tops.end())
    }

    /// The positions whose largest heap is `top`, with no other above `others`. They ascend if laws see them so.
    fn layer(&self, width: usize, top: u64, others: u64) -> impl Iterator<Item = Heaps> {
        let (floor, end) = (self.floor(), top.min(others) + 1);
        if self.sample.order != Order::AsGiven {
            let smaller = (floor..end).combinations_with_replacement(width - 1);
            return Either::Left(smaller.map(move |heaps| heaps.into_iter().chain([top]).collect()));
        }
        Either::Right((0..width).flat_map(move |first_top| {
            let choices = (0..width).map(move |place| match place.cmp(&first_top) {
                std::cmp::Ordering::Less => floor..end.min(top),
                std::cmp::Ordering::Equal => top..top + 1,
                std::cmp::Ordering::Greater => floor..end,
            });
            choices.multi_cartesian_product().map(Heaps::from)
        }))
    }

    /// How large the other heaps may be, if one heap is to go through all of `tops`.
    fn small_heaps(&self, width: usize, tops: &RangeInclusive<u64>, effort: Effort) -> u64 {
        let needs_room = self.sample.conditions.contains(&Condition::Different);
        let least = self.floor() + if needs_room { width as u64 } else { 1 };
        let each = (effort.positions as u64 / (tops.end().saturating_sub(*tops.start()) + 1)) as usize;
        let fits = |&others: &u64| width > 1 && self.layer(width, *tops.end(), others).nth(each).is_none();
        (least..=self.sample.largest).take_while(fits).last().unwrap_or(least)
    }
}

fn once(cell: &OnceCell<Vec<Case>>, fill: impl FnOnce(&mut Vec<Case>) -> Result<()>) -> Result<&[Case]> {
    let mut found = Vec::new();
    if cell.get().is_none() {
        fill(&mut found)?;
    }
    Ok(cell.get_or_init(|| found))
}

fn another_order(sorted: &Heaps, random: &mut fastrand::Rng) -> Option<Heaps> {
    let mut heaps = sorted.clone();
    while !sorted.iter().all_equal() {
        // In 32 bits, so that every machine draws the same.
        (1..heaps.len()).for_each(|place| heaps.swap(place, random.u32(..=place as u32) as usize));
        if heaps != *sorted {
            return Some(heaps);
        }
    }
    None
}
