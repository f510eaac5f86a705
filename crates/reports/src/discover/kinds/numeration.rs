//! A heap with a limit on the take is lost when the limit is below the heap's least summand in some base.

use base::error::Result;
use base::limits::Limits;
use dashu_base::BitTest;
use dashu_int::IBig;

use super::recurrence::Recurrence;
use crate::discover::law::Law;
use crate::discover::sample::Split;

pub(super) fn fit(split: &Split, limits: &Limits) -> Result<Vec<Law>> {
    let mut laws = Vec::new();
    if split.width() != Some(2) || split.is_sorted() {
        return Ok(laws);
    }
    for (heap, limit, pair) in [(0, 1, "(n, t)"), (1, 0, "(t, n)")] {
        // The base is the heaps that are won only by taking all. Every base has 1, which a domain may not show.
        let whole = split.lost().filter(|pair| pair[heap] > 1 && pair[heap] == pair[limit] + 1);
        let base: Vec<_> = [1].into_iter().chain(whole.map(|pair| pair[heap] as i64)).collect();
        for base in Recurrence::fit(&base, limits)? {
            let statement = format!(
                "{pair} is lost exactly when t is less than every summand of n, where n is written greedily as a sum \
                 of terms of {base}"
            );
            laws.push(Law::fallible(statement, 5.0 + base.bits(), move |pair, limits| {
                exceeds_limit(&base, pair[heap].clone().into(), &pair[limit].clone().into(), limits)
            }));
        }
    }
    Ok(laws)
}

/// Whether every summand of `heap` does.
fn exceeds_limit(base: &Recurrence, mut heap: IBig, limit: &IBig, limits: &Limits) -> Result<Option<bool>> {
    let mut terms = Vec::new();
    let ascends = base.each_term(&heap, limits, |term| {
        if terms.len().is_power_of_two() {
            limits.ensure_room::<u8>(terms.len().saturating_mul(term.bit_len() / 4))?;
        }
        if term > limit { limits.push(&mut terms, term.clone()) } else { Ok(()) }
    })?;
    for term in terms.iter().rev() {
        limits.check()?;
        if heap >= *term {
            heap %= term;
        }
    }
    Ok(ascends.then_some(heap.is_zero()))
}
