//! Guesses for the outcome search.

use values::Player;

use super::Rules;

/// They change the speed of a search and never its answer, so `search` leaves them on.
pub trait Hints: Rules {
    /// How hard a part is to solve: about the number of cells, stones or lives still in play. The easier parts of a
    /// sum are replaced by their values. An impartial game that has it has it for every part, and must end.
    #[inline]
    fn hardness(&self, part: &Self::State) -> Option<u32> {
        self.inner(part)?.game.hardness()
    }

    /// How good a partizan state looks for Left. Until the search has learnt better, a player first tries the
    /// moves that gain the most.
    #[inline]
    fn left_lead(&self, state: &Self::State) -> i32 {
        self.inner(state).map_or(0, |inner| inner.game.left_lead() * i32::from(inner.player(Player::Left).sign()))
    }

    /// Whether a value is found sooner by comparing most options with a draft of it. That takes a `hardness`, a
    /// `left_lead` that often picks the best move, and values that stay small.
    #[inline]
    fn spares_followers(&self) -> bool {
        false
    }

    /// Visits a hash of the surroundings of each piece in a partizan part. The search learns what each is worth.
    #[inline]
    fn patterns(&self, _part: &Self::State, _visit: impl FnMut(u64)) {}

    /// The work of showing that every move in an impartial part fails: about 16 for each. With this and `hardness`,
    /// the search goes by proof numbers.
    #[inline]
    fn work_to_refute(&self, _part: &Self::State) -> Option<u32> {
        None
    }
}
