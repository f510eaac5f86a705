//! Multisets, tuples and subsets, made one at a time in order of their total and then lexicographically.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::sync::Arc;

use base::error::{Error, Result};
use base::limits::Limits;
use dashu_ratio::RBig;
use data::{Datum, LazyList, List, ListBuilder, Recipe};

/// The most numbers in one element.
const MAX_WIDTH: usize = 10_000;
/// A domain with no more numbers than this in all is stored, so that any element is at hand at once.
const MOST_STORED: u64 = 1 << 16;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Shape {
    Multisets,
    Tuples,
    Subsets,
}

/// An element is walked as `width` ranks from 0 to `top`. For subsets, place i stands for number rank + i, which
/// makes their ranks a multiset.
struct Domain {
    shape: Shape,
    width: usize,
    top: u64,
    len: u64,
    /// A list of distinct numbers, ascending.
    numbers: Datum,
    /// Whether they are evenly spaced, so that the total of the ranks orders the elements as their own total does.
    even: bool,
    limits: Limits,
}

pub fn domain(shape: Shape, width: usize, numbers: &Datum, limits: &Limits) -> Result<Datum> {
    if width > MAX_WIDTH {
        return Err(Error::input(format!("an element of a domain has at most {MAX_WIDTH} numbers")));
    }
    let (numbers, even) = ascending(numbers, limits)?;
    let choices = numbers.list("the numbers")?.len();
    let ranks = if shape == Shape::Subsets { (choices + 1).saturating_sub(width as u64) } else { choices };
    let len = (1..=width as u128).try_fold(1u128, |len, place| {
        let longer = if shape == Shape::Tuples {
            len * u128::from(ranks)
        } else {
            len * (u128::from(ranks) + place - 1) / place
        };
        (longer <= i64::MAX as u128).then_some(longer)
    });
    let len = len.ok_or_else(|| Error::input("a domain has fewer than 2**63 elements"))? as u64;
    let domain = Domain { shape, width, top: ranks.saturating_sub(1), len, numbers, even, limits: limits.clone() };
    if len.saturating_mul(width as u64) <= MOST_STORED {
        return ListBuilder::collect(domain.items_from(0), limits);
    }
    Ok(Datum::Lazy(Arc::new(domain)))
}

fn ascending(numbers: &Datum, limits: &Limits) -> Result<(Datum, bool)> {
    let list = numbers.list("the numbers to choose from")?;
    if matches!(list, List::Range(..)) {
        return Ok((numbers.clone(), true));
    }
    let mut items = list.to_vec(limits)?;
    items.sort_unstable();
    items.dedup();
    let number = |item: &Datum| item.to_rational().ok_or_else(|| item.mismatch("each choice", "a number"));
    let values = items.iter().map(number).collect::<Result<Vec<_>>>()?;
    let even = values.windows(3).all(|run| &run[1] - &run[0] == &run[2] - &run[1]);
    Ok((ListBuilder::collect(items, limits)?, even))
}

impl Domain {
    fn numbers_of<'a>(&'a self, ranks: &'a [u64]) -> impl Iterator<Item = Datum> {
        let shift = u64::from(self.shape == Shape::Subsets);
        (0..).zip(ranks).filter_map(move |(place, rank)| self.numbers.as_list()?.get(rank + place * shift))
    }

    /// Fills `ranks` with the lexicographically first that have this total, none of them below `least`.
    fn fill(&self, ranks: &mut [u64], total: u128, least: u64) {
        let mut spare = total - u128::from(least) * ranks.len() as u128;
        for rank in ranks.iter_mut().rev() {
            let extra = spare.min((self.top - least).into());
            *rank = least + extra as u64;
            spare -= extra;
        }
    }

    /// Steps to the next element of an evenly spaced domain, which must have one.
    fn advance(&self, ranks: &mut [u64]) {
        let mut after = 0;
        for place in (0..ranks.len()).rev() {
            let raised = ranks[place] + 1;
            let least = if self.shape == Shape::Tuples { 0 } else { raised };
            if raised <= self.top && after > u128::from(least) * (ranks.len() - place - 1) as u128 {
                ranks[place] = raised;
                return self.fill(&mut ranks[place + 1..], after - 1, least);
            }
            after += u128::from(ranks[place]);
        }
        self.fill(ranks, after + 1, 0);
    }

    /// Steps to the next element of any domain. Each element has one parent, with its first rank above 0 lowered,
    /// and a larger total than that parent; so the next is always among the children of those gone by.
    fn advance_by_queue(&self, ranks: &mut Vec<u64>, waiting: &mut BinaryHeap<Reverse<(RBig, Vec<u64>)>>) {
        let zeros = ranks.iter().take_while(|&&rank| rank == 0).count();
        for place in 0..ranks.len().min(zeros + 1) {
            let ceiling = ranks.get(place + 1).filter(|_| self.shape != Shape::Tuples).unwrap_or(&self.top);
            if ranks[place] < *ceiling {
                let mut child = ranks.clone();
                child[place] += 1;
                let total = self.numbers_of(&child).filter_map(|n| n.to_rational()).fold(RBig::ZERO, |sum, n| sum + n);
                waiting.push(Reverse((total, child)));
            }
        }
        if let Some(Reverse((_, next))) = waiting.pop() {
            *ranks = next;
        }
    }
}

impl LazyList for Domain {
    fn len(&self) -> u64 {
        self.len
    }

    fn items_from(&self, start: u64) -> Box<dyn Iterator<Item = Datum> + Send + '_> {
        let (mut ranks, mut waiting) = (vec![0; self.width], BinaryHeap::new());
        let going_on = move |&index: &u64| index >= start || self.limits.check().is_ok();
        Box::new((0..self.len).take_while(going_on).filter_map(move |index| {
            match index {
                0 => {}
                _ if self.even => self.advance(&mut ranks),
                _ => self.advance_by_queue(&mut ranks, &mut waiting),
            }
            (index >= start).then(|| match self.numbers {
                Datum::Range(first, _) if self.shape != Shape::Subsets => {
                    ListBuilder::of_integers(ranks.iter().map(|&rank| first.wrapping_add_unsigned(rank)))
                }
                _ => ListBuilder::of_numbers(self.numbers_of(&ranks)),
            })
        }))
    }

    fn nesting(&self) -> usize {
        2
    }

    fn recipe(&self) -> Option<Recipe> {
        let shape = match self.shape {
            Shape::Multisets => "multisets",
            Shape::Tuples => "tuples",
            Shape::Subsets => "subsets",
        };
        Some((format!("{shape}({}, numbers)", self.width), vec![("numbers".into(), self.numbers.clone())]))
    }
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use super::*;

    #[test]
    fn each_shape_is_all_its_lists_sorted_by_total() {
        let (mut random, limits) = (fastrand::Rng::with_seed(3), Limits::default());
        let list = |numbers: &[i64]| ListBuilder::of_numbers(numbers.iter().map(|&n| Datum::Int(n)));
        for _ in 0..300 {
            let numbers: Vec<i64> = match random.bool() {
                true => (0..random.i64(0..6)).map(|step| 3 * step - 2).collect(),
                false => (0..random.u8(..7)).map(|_| random.i64(-4..12)).collect(),
            };
            let width = random.usize(..5);
            let distinct = numbers.iter().copied().unique().collect_vec();
            for shape in [Shape::Multisets, Shape::Tuples, Shape::Subsets] {
                let fits = |tuple: &Vec<i64>| match shape {
                    Shape::Multisets => tuple.is_sorted(),
                    Shape::Tuples => true,
                    Shape::Subsets => tuple.is_sorted_by(|a, b| a < b),
                };
                let tuples = (0..width).map(|_| distinct.clone()).multi_cartesian_product().filter(fits);
                let expected =
                    tuples.sorted_by_key(|tuple| (tuple.iter().sum::<i64>(), tuple.clone())).map(|tuple| list(&tuple));
                let expected = ListBuilder::collect(expected, &limits).unwrap();
                assert_eq!(domain(shape, width, &list(&numbers), &limits).unwrap().to_string(), expected.to_string());
            }
        }
    }
}
