//! The language's tests. Games are compared by value, and may be confused with one another.

use std::cmp::Ordering;

use base::error::{Error, Result};
use data::{Datum, Keyed, List};
use engine::rules::Lab;

use super::syntax::Test;

#[inline]
pub(super) fn holds(test: Test, a: &Datum, b: &Datum, lab: &Lab) -> Result<bool> {
    let (&Datum::Int(x), &Datum::Int(y)) = (a, b) else { return holds_in_general(test, a, b, lab) };
    Ok(match test {
        Test::Equal => x == y,
        Test::Unequal => x != y,
        Test::Less => x < y,
        Test::AtMost => x <= y,
        Test::Greater => x > y,
        Test::AtLeast => x >= y,
        _ => holds_in_general(test, a, b, lab)?,
    })
}

fn holds_in_general(test: Test, a: &Datum, b: &Datum, lab: &Lab) -> Result<bool> {
    Ok(match test {
        Test::Equal | Test::Unequal => equal(a, b, lab)? == (test == Test::Equal),
        Test::In | Test::NotIn => contains(b, a, lab)? == (test == Test::In),
        Test::Less => order(a, b, lab)?.is_some_and(Ordering::is_lt),
        Test::AtMost => order(a, b, lab)?.is_some_and(Ordering::is_le),
        Test::Greater => order(a, b, lab)?.is_some_and(Ordering::is_gt),
        Test::AtLeast => order(a, b, lab)?.is_some_and(Ordering::is_ge),
        Test::Confused => order(a, b, lab)?.is_none(),
    })
}

/// Whether the two are to be compared as games.
fn are_games(a: &Datum, b: &Datum) -> bool {
    let is_game = |value: &Datum| value.is_game() || matches!(value, Datum::Long(_));
    let playable = |value: &Datum| is_game(value) || matches!(value, Datum::Int(_) | Datum::Big(_));
    (is_game(a) || is_game(b)) && playable(a) && playable(b)
}

fn equal(a: &Datum, b: &Datum, lab: &Lab) -> Result<bool> {
    match (a, b) {
        (Datum::Short(a), Datum::Short(b)) => return Ok(a == b),
        (Datum::Range(..), Datum::Range(..)) => return Ok(a == b),
        (Datum::Map(a), Datum::Map(b)) => return equal_maps(a, b, lab),
        _ if are_games(a, b) => return Ok(order_of_games(a, b, lab)? == Some(Ordering::Equal)),
        _ => {}
    }
    let (Some(a), Some(b)) = (a.as_list(), b.as_list()) else { return Ok(a == b) };
    if a.len() != b.len() {
        return Ok(false);
    }
    for (a, b) in a.checked(lab.limits).zip(b.iter()) {
        if !equal(&a?, &b, lab)? {
            return Ok(false);
        }
    }
    Ok(true)
}

/// Their keys go by form, and their values are compared as the items of lists are.
fn equal_maps(a: &Keyed, b: &Keyed, lab: &Lab) -> Result<bool> {
    a.pairs().try_fold(a.len() == b.len(), |so_far, (key, value)| {
        lab.limits.check()?;
        b.get(key).filter(|_| so_far).map_or(Ok(false), |other| equal(value, other, lab))
    })
}

/// `None` for games that are confused, and for sets of which neither holds the other.
pub(super) fn order(a: &Datum, b: &Datum, lab: &Lab) -> Result<Option<Ordering>> {
    match (a, b) {
        (Datum::Int(_) | Datum::Big(_), Datum::Int(_) | Datum::Big(_))
        | (Datum::Text(_), Datum::Text(_))
        | (Datum::Bool(_), Datum::Bool(_))
        | (Datum::Range(..), Datum::Range(..)) => Ok(Some(a.cmp(b))),
        (Datum::Set(a), Datum::Set(b)) => {
            let (fewer, more) = if a.len() <= b.len() { (a, b) } else { (b, a) };
            lab.limits.check()?;
            Ok(fewer.contents().all(|item| more.contains(item)).then(|| a.len().cmp(&b.len())))
        }
        _ if are_games(a, b) => order_of_games(a, b, lab),
        _ if let (Some(a), Some(b)) = (a.as_list(), b.as_list()) => {
            for (a, b) in a.checked(lab.limits).zip(b.iter()) {
                let a = a?;
                if a != b
                    && let first_difference = order(&a, &b, lab)?
                    && first_difference != Some(Ordering::Equal)
                {
                    return Ok(first_difference);
                }
            }
            Ok(Some(a.len().cmp(&b.len())))
        }
        _ => Err(Error::input(format!("{} and {} have no order between them", a.brief(), b.brief()))),
    }
}

fn order_of_games(a: &Datum, b: &Datum, lab: &Lab) -> Result<Option<Ordering>> {
    match (a.to_rational(), b.to_rational()) {
        (Some(a), Some(b)) => Ok(Some(a.cmp(&b))),
        _ if a.is_long() || b.is_long() => a.compare_long(b, lab),
        _ if let (Some(a), Some(b)) = (a.plain_worth(lab)?, b.plain_worth(lab)?) => lab.arena().compare(a, b),
        _ => a.sides(lab)?.compare(&b.sides(lab)?, lab.arena()),
    }
}

/// Positions are told apart by form here, as in `unique`.
fn contains(whole: &Datum, item: &Datum, lab: &Lab) -> Result<bool> {
    if let (Datum::Text(whole), Datum::Text(part)) = (whole, item) {
        return Ok(whole.contains(&**part));
    }
    if let Some(keyed) = whole.as_keyed() {
        return Ok(keyed.contains(item));
    }
    match (whole.list("what follows `in`")?, &*item.plain()) {
        (List::Range(first, len), Datum::Int(n)) => Ok(*n >= first && n.abs_diff(first) < len),
        (List::Range(..), _) => Ok(false),
        (list, _) => {
            itertools::process_results(list.checked(lab.limits), |mut items| items.any(|other| other == *item))
        }
    }
}
