//! Guesses for the outcome solvers.

use base::error::Result;
use base::number::Count;

use super::{Lab, Rules, Verdict};

/// They change the speed of a search and never its answer, so `search` leaves them on.
pub trait Hints: Rules {
    /// How hard a part is to solve: about the number of cells, stones or lives still in play. The easier parts of a
    /// sum are replaced by their values.
    #[inline]
    fn hardness(&self, _part: &Self::State) -> Option<u32> {
        None
    }

    /// How good a partizan state looks for Left. Each player first tries the moves that gain the most.
    #[inline]
    fn left_lead(&self, _state: &Self::State) -> i32 {
        0
    }

    /// Whether a part has the Grundy number `star`, by the search of its moves that suits the game, such as that of
    /// `solve::outcome::couples`. With `None` the number is found as the mex of all options.
    #[inline]
    fn has_grundy(&self, _part: &Self::State, _star: &Count, _lab: &Lab) -> Result<Option<Verdict<bool>>> {
        Ok(None)
    }
}
