//! Plambeck and Siegel's verification, for sums of any number of parts: no move joins two positions that the monoid
//! calls lost, and every other position but the empty one has a move to one of them.
//!
//! For the second, a position is summed up by its element and its gaps: the elements beside which it is called won,
//! though it has no winning move of its own. It is a failure if the identity is a gap. The gaps of a sum follow from
//! those of its terms, and of two positions with one element only that with more gaps matters, so a finite search
//! covers all sums.

use std::collections::VecDeque;

use fixedbitset::FixedBitSet;

use super::monoid::{Element, IDENTITY, Monoid};
use crate::rules::Flow;
use crate::solve::misere::effort::Effort;

type Gaps = FixedBitSet;

pub(super) struct Verifier {
    /// For each element, the largest sets of gaps among the sums of the parts admitted so far.
    worst: Vec<Vec<Gaps>>,
}

impl Verifier {
    pub fn new(monoid: &Monoid) -> Self {
        let mut worst = vec![Vec::new(); monoid.order()];
        worst[IDENTITY as usize].push(elements_where(monoid, |x| !monoid.is_losing(x)));
        Self { worst }
    }

    /// Admits a part that has options with these elements, as the first of `candidates` that keeps every sum right.
    pub fn admit(
        &mut self,
        monoid: &Monoid,
        options: &[Element],
        candidates: impl Iterator<Item = Element>,
        effort: &Effort,
    ) -> Flow<Option<Element>> {
        effort.spend(options.len() * monoid.order() / 16)?;
        let has_win = |beside| options.iter().any(|&option| monoid.is_losing(monoid.times(option, beside)));
        let wins = elements_where(monoid, has_win);
        for element in candidates {
            effort.spend(1 + monoid.order() / 64)?;
            let called_lost = |beside| monoid.is_losing(monoid.times(element, beside));
            if wins.ones().any(|beside| called_lost(beside as Element)) {
                continue;
            }
            let gaps = elements_where(monoid, |beside| !called_lost(beside) && !wins.contains(beside as usize));
            if self.extend(monoid, element, &gaps, effort)? {
                return Ok(Some(element));
            }
        }
        Ok(None)
    }

    /// Takes in the sums with copies of a new part, unless one of them is a failure.
    fn extend(&mut self, monoid: &Monoid, part: Element, part_gaps: &Gaps, effort: &Effort) -> Flow<bool> {
        if self.covers(part, part_gaps) && !part_gaps.contains(IDENTITY as usize) {
            return Ok(true);
        }
        let sums = || monoid.elements().flat_map(|x| self.worst[x as usize].iter().map(move |gaps| (x, gaps)));
        let fails = |x: Element, gaps: &Gaps| gaps.contains(part as usize) && part_gaps.contains(x as usize);
        // Most wrong elements fail with one copy, which is seen without building anything.
        effort.spend(1 + sums().count() / 16)?;
        if sums().any(|(x, gaps)| fails(x, gaps)) {
            return Ok(false);
        }
        effort.limits.ensure_room::<u8>(2 * sums().count() * (size_of::<Gaps>() + monoid.order() / 8))?;
        let mut pending: VecDeque<(Element, Gaps)> = sums().map(|(x, gaps)| (x, gaps.clone())).collect();
        let mut extended = Self { worst: self.worst.clone() };
        while let Some((x, gaps)) = pending.pop_front() {
            if fails(x, &gaps) {
                return Ok(false);
            }
            let (with_part, with_rest) = (monoid.multiples(part), monoid.multiples(x));
            let sum_gaps = elements_where(monoid, |beside| {
                gaps.contains(with_part[beside as usize] as usize)
                    & part_gaps.contains(with_rest[beside as usize] as usize)
            });
            let sum = monoid.times(x, part);
            effort.spend(1 + (monoid.order() + extended.worst[sum as usize].len()) / 16)?;
            if !extended.covers(sum, &sum_gaps) {
                let rivals = &mut extended.worst[sum as usize];
                rivals.retain(|rival| !rival.is_subset(&sum_gaps));
                rivals.push(sum_gaps.clone());
                pending.push_back((sum, sum_gaps));
            }
        }
        *self = extended;
        Ok(true)
    }

    fn covers(&self, element: Element, gaps: &Gaps) -> bool {
        gaps.is_clear() || self.worst[element as usize].iter().any(|rival| gaps.is_subset(rival))
    }
}

#[inline]
fn elements_where(monoid: &Monoid, holds: impl Fn(Element) -> bool) -> FixedBitSet {
    let end = monoid.elements().end;
    let block = |first: Element| {
        (first..end.min(first + usize::BITS)).fold(0, |bits, x| bits | usize::from(holds(x)) << (x - first))
    };
    FixedBitSet::with_capacity_and_blocks(monoid.order(), (0..end).step_by(usize::BITS as usize).map(block))
}
