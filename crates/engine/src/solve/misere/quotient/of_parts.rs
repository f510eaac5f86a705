//! The quotient of just the parts that one sum can come to, where that is cheaper than a search of the sum.

use std::sync::Arc;

use base::error::Result;
use base::memo::Memo;
use itertools::Itertools;

use super::growth::Growth;
use super::monoid::{Element, Monoid};
use crate::rules::Lab;
use crate::solve::misere::effort::Effort;
use crate::solve::misere::followers::Followers;
use crate::solve::numbered::Numbered;

/// A sum of fewer parts is searched.
const FEWEST_PARTS: usize = 4;
/// The steps for counting the followers, and the least and the most for the quotient.
const COUNTING_STEPS: u64 = 200_000;
const STEPS: std::ops::RangeInclusive<u64> = 1 << 17..=1 << 24;

/// With the monoid goes the element of each of the different parts.
type Known = Option<(Arc<Monoid>, Vec<Element>)>;

/// A monoid and the element of the sum in it. Whether there is one depends on the position alone.
pub(in crate::solve::misere) fn of_parts(
    rules: &Numbered,
    parts: &[u32],
    lab: &Lab,
) -> Result<Option<(Arc<Monoid>, Element)>> {
    if parts.len() < FEWEST_PARTS {
        return Ok(None);
    }
    let key = (parts.iter().copied().unique().collect_vec(), parts.len());
    let table: &Memo<_, Known> = lab.table(rules)?;
    let known = match table.get(&key) {
        Some(known) => known,
        None => table.insert(key.clone(), find(rules, &key.0, parts.len(), lab)?, lab.limits)?,
    };
    Ok(known.as_ref().map(|(monoid, elements)| {
        let of_part: foldhash::HashMap<_, _> = key.0.iter().zip(elements).collect();
        (monoid.clone(), monoid.product(parts.iter().map(|part| *of_part[part])))
    }))
}

fn find(rules: &Numbered, parts: &[u32], copies: usize, lab: &Lab) -> Result<Known> {
    let mut followers = 0;
    let counted = Effort::of(COUNTING_STEPS, lab.limits)
        .attempt(|effort| Followers::default().sum(rules, parts, lab, effort, |_| Ok((followers, followers += 1).0)))?;
    // A search may meet every choice of so many parts among the followers.
    let sums = (1..=copies).fold(1.0, |sums, chosen| sums * (f64::from(followers) + chosen as f64) / chosen as f64);
    if counted.is_none() || sums < *STEPS.start() as f64 {
        return Ok(None);
    }
    Effort::of((sums as u64).min(*STEPS.end()), lab.limits).attempt(|effort| {
        let (mut followers, mut growth) = (Followers::default(), Growth::default());
        let mut sum_of = |part| followers.sum(rules, &[part], lab, effort, |options| growth.add(options, effort));
        let sums: Vec<_> = parts.iter().map(|&part| sum_of(part)).try_collect()?;
        Ok((growth.monoid().clone(), sums.iter().map(|sum| growth.element(sum)).collect()))
    })
}
