//! All positions but a few small ones have the same outcome, as with one heap of Nim or Kayles.

use base::error::Result;
use base::limits::Limits;
use base::words::in_words;

use crate::discover::formula::{is_among, one_or_list};
use crate::discover::law::{Law, Reach, position_text};
use crate::discover::sample::{Case, Split};

/// A test with one outcome is weak, so the domain must go on this many times as far as the last of the few.
const QUIET_FACTOR: u64 = 16;
const LEAST_LARGEST: u64 = 4;
const MOST_LISTED: usize = 24;

pub(super) fn fit(split: &Split, _: &Limits) -> Result<Vec<Law>> {
    let Some(usual) = split.fitted.last().map(|case| case.is_lost()) else { return Ok(Vec::new()) };
    let few: Vec<_> = split.fitted.iter().filter(|case| case.is_lost() != usual).take(MOST_LISTED + 1).collect();
    let last = few.last().map_or(0, |case| case.largest());
    let too_little = split.sample.largest < LEAST_LARGEST;
    if too_little || few.len() > MOST_LISTED || last > (split.sample.largest / QUIET_FACTOR).max(1) {
        return Ok(Vec::new());
    }
    let rare = if usual { "won" } else { "lost" };
    let listed = in_words(&few.iter().map(|case| position_text(&case.heaps)).collect::<Vec<_>>());
    let statement = match few.len() {
        0 => format!("no position is {rare}"),
        1 => format!("the only {rare} position is {listed}"),
        _ => format!("the only {rare} positions are {listed}"),
    };
    let irregular = few.iter().map(|case| case.largest()).collect();
    let listed: Vec<_> = few.iter().map(|case| case.heaps.clone()).collect();
    let formula = move |names: &[String]| {
        let is_rare =
            is_among(&one_or_list(names), listed.iter().filter(|heaps| heaps.len() == names.len()).map(one_or_list));
        Some(if usual { format!("not {is_rare}") } else { is_rare })
    };
    let few: Vec<_> = few.into_iter().map(Case::big).collect();
    let law = Law::new(statement, few.len() as f64, move |heaps| usual != few.iter().any(|one| one[..] == *heaps));
    Ok(vec![law.reaching(Reach::OneSided).irregular_at(irregular).written(formula)])
}
