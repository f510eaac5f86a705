//! What is claimed of a game beyond its moves.

use base::error::Result;
use base::number::Count;
use values::{Arena, Options, Player, Value};

use super::{Block, Flow, Lab, Rules, Stop, Verdict, Visit, VisitInSum};

/// How much a report tells of a position. Each includes those before it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Extent {
    Outcome,
    Moves,
    Value,
}

/// A floor is a sum of values that is no better for a player than a state is.
pub trait Floors<S>: Sync {
    /// The mean of the floor as `player` counts it, or a little less, if the state has a floor.
    fn mean(&self, state: &S, player: Player, lab: &Lab) -> Result<Option<f32>>;

    /// Adds the terms of the floor, for a state that has one.
    fn add_floor(&self, state: &S, player: Player, lab: &Lab, terms: &mut Options) -> Result<()>;

    /// Tells that one more position is being searched. A long search can pay for better floors, though only under
    /// `Technique::Database`: without it a floor depends on nothing but the state.
    fn count_position(&self) {}
}

/// What each player is sure of in a game that may go round, whoever gains by that.
#[derive(Clone, Copy)]
pub struct Worth {
    /// Left's value and Right's.
    pub floors: [Value; 2],
    /// Whether neither can be bettered, so that they are the offside and the onside.
    pub is_final: bool,
}

impl Worth {
    /// Its value, unless that hangs on a cycle.
    pub fn value(&self) -> Option<Value> {
        (self.floors[0] == self.floors[1]).then_some(self.floors[0])
    }

    pub fn plus(&self, other: &Self, arena: &Arena) -> Result<Self> {
        let floors = Player::try_both(|side| arena.add(self.floors[side as usize], other.floors[side as usize]))?;
        Ok(Self { floors, is_final: self.is_final && other.is_final })
    }
}

/// Shortcuts, which the conformance test holds against the moves. Solvers get them from `Ruleset::theorems`.
pub trait Theorems: Rules {
    /// Whether these only hand each question to a game inside, whose own theorems `search` then switches off.
    const ONLY_FORWARDS: bool = false;

    fn known_grundy(&self, _state: &Self::State, _lab: &Lab) -> Result<Option<Verdict<Count>>> {
        Ok(None)
    }

    /// Whether a part has the Grundy number `star`, by a search that leans on what is proved of the game.
    #[inline]
    fn known_to_have_grundy(&self, _part: &Self::State, _star: &Count, _lab: &Lab) -> Result<Option<Verdict<bool>>> {
        Ok(None)
    }

    /// The value of a partizan part.
    fn known_value(&self, _part: &Self::State, _lab: &Lab) -> Result<Option<Verdict<Value>>> {
        Ok(None)
    }

    /// States whose values add up to that of a partizan state, though their game trees need not. Each has a
    /// `known_worth`.
    fn parts_by_value(&self, _state: &Self::State, _lab: &Lab) -> Option<Vec<Self::State>> {
        None
    }

    /// The worth of a partizan part whose graph is too large to walk, or has no end. The `moves_to_try` of such a
    /// part have to be enough in any sum.
    fn known_worth(&self, part: &Self::State, lab: &Lab) -> Result<Option<Worth>> {
        let Some(inner) = self.inner(part) else { return Ok(None) };
        let Some(worth) = inner.game.known_worth(lab)? else { return Ok(None) };
        let floor = |side: Player| {
            let floor = worth.floors[inner.player(side) as usize];
            if inner.is_negated { lab.arena().negative(floor) } else { Ok(floor) }
        };
        Ok(Some(Worth { floors: Player::try_both(floor)?, ..worth }))
    }

    /// A simpler partizan state and a whole number, whose values add up to the value of this state.
    #[inline]
    fn without_free_moves(&self, _state: &Self::State) -> Option<(Self::State, i64)> {
        None
    }

    /// Whether the mover loses, for a theorem that gives no Grundy number.
    fn known_loss(&self, _state: &Self::State, _lab: &Lab) -> Result<Option<Verdict<bool>>> {
        Ok(None)
    }

    /// Bounds on the values of partizan states.
    #[inline]
    fn floors<'a>(&'a self, _lab: &Lab<'a>) -> Result<Option<&'a dyn Floors<Self::State>>> {
        Ok(None)
    }

    /// Whether `mover` wins a partizan part that is played alone.
    #[inline]
    fn known_win(&self, part: &Self::State, mover: Player, lab: &Lab) -> Result<Option<Verdict<bool>>> {
        self.inner(part).map_or(Ok(None), |inner| inner.game.known_win(inner.player(mover), lab))
    }

    /// Visits, best first, moves in a partizan part that is played alone. If any move wins, one of these does.
    #[inline]
    fn moves_to_try(&self, part: &Self::State, mover: Player, lab: &Lab, visit: &mut impl Visit<Self>) -> Flow {
        self.moves(part, mover, lab, visit)
    }

    /// Whether the mover loses the whole position in misère play.
    fn known_misere_loss(&self, _states: &[Self::State], _lab: &Lab) -> Result<Option<Verdict<bool>>> {
        Ok(None)
    }

    /// Whether play from a state whose `ending` is unknown is proved to end.
    fn is_known_to_end(&self, _state: &Self::State, _lab: &Lab) -> bool {
        false
    }

    /// The number of moves in the longest play of a part.
    fn known_length(&self, part: &Self::State, lab: &Lab) -> Option<Count> {
        self.inner(part).map_or_else(|| self.nim_heap(part), |inner| inner.game.known_length(lab))
    }

    /// Visits, in their usual order, at least the moves that leave the Grundy number `target`.
    fn candidate_moves(&self, from: &Self::State, _target: &Count, lab: &Lab, visit: &mut impl Visit<Self>) -> Flow {
        self.moves(from, Player::EITHER, lab, visit)
    }

    /// Visits, in their usual order, at least the moves that win in misère play, each with the index of its state.
    fn candidate_misere_moves(&self, states: &[Self::State], lab: &Lab, visit: &mut VisitInSum<Self>) -> Flow {
        self.moves_in_sum(states, Player::EITHER, lab, visit)
    }

    /// Visits the move that leaves these heaps, if there is one, where moves are too many to go through. It stops as
    /// `Spent` if it cannot tell.
    fn move_to_heaps(
        &self,
        _from: &Self::State,
        _heaps: &[Count],
        _lab: &Lab,
        _visit: &mut dyn FnMut(Self::State) -> Flow,
    ) -> Flow {
        Err(Stop::Spent)
    }

    /// How much can be told of a part that is played alone, without a search that is out of reach. It is less than
    /// `Moves` only where a theorem gives the outcome.
    fn affordable(&self, part: &Self::State, lab: &Lab) -> Result<Option<Extent>> {
        self.inner(part).map_or(Ok(None), |inner| inner.game.affordable(lab))
    }

    /// The reason for the outcome in the terms of the game's own theorem. Empty if it has none.
    fn explain(&self, _states: &[Self::State], _misere: bool, _lab: &Lab) -> Result<Vec<Block>> {
        Ok(Vec::new())
    }
}
