//! Measures of a position's game tree. They walk it with its type erased, so that they are compiled once for all games.

use std::slice;

use base::error::{Error, Result};
use base::number::Count;
use dashu_int::{IBig, UBig};
use values::Player;

use super::written::Term;
use super::{Mixed, Position};
use crate::rules::Lab;
use crate::solve::measure::{self, Census, Chains, Strategy, ThreePlayer};

impl Position {
    pub fn followers(&self, lab: &Lab) -> Result<Vec<Self>> {
        Ok(measure::followers(&Mixed::SUM, slice::from_ref(self), lab)?.into_iter().flatten().collect())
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
        let reach = |game: &Self| {
            let mut chains = Chains::default();
            let goes_on = &mut |sum: &[Self]| as_integer(sum).inspect(|integer| chains.meet(integer)).is_none();
            let reached = measure::reach(&Mixed::SUM, slice::from_ref(game), usize::MAX, goes_on, lab)?;
            Ok::<_, Error>((chains.count_with(reached.len()), reached))
        };
        if let Some(terms) = self.terms() {
            return terms.iter().map(|term| term.count_followers(lab)).product();
        }
        // States that never break or vanish keep their places, so their followers combine freely.
        let (pieces, mut product) = (self.pieces(), UBig::ONE);
        for piece in &pieces {
            let (count, reached) = reach(piece)?;
            if pieces.len() > 1 && reached.iter().flatten().any(|follower| follower.pieces().len() != 1) {
                return Ok(reach(self)?.0);
            }
            product *= count;
        }
        Ok(product)
    }

    pub fn strategy(&self, lab: &Lab) -> Result<Strategy> {
        measure::strategy(&Mixed::SUM, slice::from_ref(self), self.mode().misere, lab)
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
