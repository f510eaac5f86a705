//! Measures of a position's game tree. They walk it with its type erased, so that they are compiled once for all games.

use std::slice;

use base::digraph::Explorer;
use base::error::{Error, Result};
use base::number::Count;
use base::words::grouped;
use dashu_int::{IBig, UBig};
use values::Player;

use super::written::Term;
use super::{Mixed, Position};
use crate::rules::Lab;
use crate::solve::measure::{self, Census, Chains, Strategy, ThreePlayer};

/// The most positions that are put in one list.
const MAX_LISTED: usize = 4_000_000;

impl Position {
    /// Every follower, told apart by form, nearest first. The game need not end.
    pub fn followers(&self, lab: &Lab) -> Result<Vec<Self>> {
        let mut followers = Vec::new();
        self.explore(MAX_LISTED, lab, &mut |follower| {
            lab.limits.push(&mut followers, follower.clone()).map(|()| true)
        })?;
        Ok(followers)
    }

    /// Counts the followers, with no moves from one that `goes_on` turns down.
    fn explore(&self, most: usize, lab: &Lab, goes_on: &mut dyn FnMut(&Self) -> Result<bool>) -> Result<usize> {
        let mut explorer = Explorer::starting_at(self.clone());
        while let Some(from) = explorer.next() {
            if !lab.limits.check().and_then(|()| goes_on(&from))? {
                continue;
            }
            from.each_option_of_either(lab, &mut |option| {
                if explorer.meet(option, None, lab.limits)? as usize >= most {
                    let message = format!("{self} has more than {} followers to list", grouped(most));
                    return Err(Error::input(message).with_hint("census(g).positions counts them").into());
                }
                Ok(())
            })?;
        }
        Ok(explorer.len())
    }

    pub fn census(&self, lab: &Lab) -> Result<Census> {
        measure::census(
            &Mixed::SUM,
            slice::from_ref(self),
            as_integer,
            || self.count_followers(lab).map(Count::from),
            lab,
        )
    }

    fn count_followers(&self, lab: &Lab) -> Result<UBig> {
        // With the count goes whether every follower is one state.
        let reach = |game: &Self, asks_if_whole: bool| {
            let (mut chains, mut is_whole) = (Chains::default(), true);
            let reached = game.explore(usize::MAX, lab, &mut |follower| {
                is_whole &= !asks_if_whole || follower.pieces().len() == 1;
                Ok(as_integer(slice::from_ref(follower)).inspect(|integer| chains.meet(integer)).is_none())
            });
            reached.map(|reached| (chains.count_with(reached), is_whole))
        };
        if let Some(terms) = self.terms() {
            return terms.iter().map(|term| term.count_followers(lab)).product();
        }
        // States that never break or vanish keep their places, so their followers combine freely.
        let (pieces, mut product) = (self.pieces(), UBig::ONE);
        for piece in &pieces {
            let (count, is_whole) = reach(piece, pieces.len() > 1)?;
            if !is_whole {
                return Ok(reach(self, false)?.0);
            }
            product *= count;
        }
        Ok(product)
    }

    pub fn strategy(&self, lab: &Lab) -> Result<Strategy> {
        measure::strategy(self, lab)
    }

    pub fn three_player(&self, lab: &Lab) -> Result<ThreePlayer> {
        measure::three_player(&Mixed::SUM, slice::from_ref(self), self.mode().misere, lab)
    }

    /// Whether `player`, moving first, can win when the opponent always goes to `policy(position)`.
    pub fn beats(&self, player: Player, policy: &dyn Fn(&Self) -> Result<Self>, lab: &Lab) -> Result<bool> {
        let reply = |from: &smallvec::SmallVec<[Self; 3]>| {
            from.iter().map(|from| from.option_like(&policy(from)?, player.opponent(), lab)).collect()
        };
        measure::beats(&Mixed::SUM, slice::from_ref(self), player, self.mode().misere, reply, lab)
    }
}

fn as_integer(sum: &[Position]) -> Option<&IBig> {
    let [only] = sum else { return None };
    if let Term::Number(number) = only.term()? { number.integer() } else { None }
}
