//! The positions that play can reach, told apart by form.

use base::error::{Error, Result};
use base::words::grouped;
use foldhash::fast::FixedState;
use indexmap::IndexSet;

use super::{Sum, each_option};
use crate::rules::{Lab, Ruleset, Stop};

/// The most positions that are put in one list.
const MAX_LISTED: usize = 4_000_000;

type Reached<R> = IndexSet<Sum<R>, FixedState>;

/// Every follower, nearest first. The game need not end.
pub fn followers<R: Ruleset>(rules: &R, states: &[R::State], lab: &Lab) -> Result<Reached<R>> {
    reach(rules, states, MAX_LISTED, &mut |_| true, lab)
}

/// The same, up to any number, and with no moves from a position that `goes_on` turns down.
pub fn reach<R: Ruleset>(
    rules: &R,
    states: &[R::State],
    most: usize,
    goes_on: &mut dyn FnMut(&[R::State]) -> bool,
    lab: &Lab,
) -> Result<Reached<R>> {
    let mut reached = Reached::<R>::default();
    reached.insert(states.into());
    let mut next = 0;
    while let Some(from) = reached.get_index(next).cloned() {
        lab.limits.check()?;
        next += 1;
        if !goes_on(&from) {
            continue;
        }
        Stop::settle(each_option(rules, &from, None, lab, |option| {
            if reached.len() == reached.capacity() {
                lab.limits.ensure_room::<(Sum<R>, [usize; 3])>(reached.len())?;
            }
            if reached.insert(option) && reached.len() > most {
                let message = format!("{} has more than {} followers to list", rules.notation(states), grouped(most));
                return Err(Error::input(message).with_hint("census(g).positions counts them").into());
            }
            Ok(())
        }))?;
    }
    Ok(reached)
}
