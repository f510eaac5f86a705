//! The trait that every game implements.

use std::borrow::Cow;
use std::hash::Hash;
use std::sync::Arc;

use base::error::{Error, Result};
use base::number::Count;
use base::words::join;
use codes::break_code::BreakCode;
use codes::heap_rule::HeapRule;
use smallvec::SmallVec;
use values::{Player, Value};

use super::drawing::Drawing;
use super::{Block, Lab, Verdict};

/// Why a walk over moves ended before the last one.
#[derive(Debug)]
pub enum Stop {
    /// The visitor has seen what it needs.
    Enough,
    /// The search is moving its path from the call stack to the heap; see `solve::descent`.
    TooDeep,
    Failed(Error),
}

impl From<Error> for Stop {
    fn from(error: Error) -> Self {
        Self::Failed(error)
    }
}

pub type Flow<T = ()> = Result<T, Stop>;

/// Whether a walk ended with [`Stop::Enough`]. Any other stop passes through.
#[inline]
pub fn stopped_early(walk: Flow) -> Flow<bool> {
    match walk {
        Ok(()) => Ok(false),
        Err(Stop::Enough) => Ok(true),
        Err(stop) => Err(stop),
    }
}

impl Stop {
    /// Closes a walk that no search encloses, and tells whether it ended early.
    pub fn settle(walk: Flow) -> Result<bool> {
        match walk {
            Err(Self::Failed(error)) => Err(error),
            other => Ok(other.is_err()),
        }
    }
}

/// Names a move if it is asked to. `None` leaves that to [`Ruleset::move_name`].
pub type Name<'a> = Option<&'a dyn Fn() -> String>;

/// Receives a move and the states that it leaves side by side: none, one, or the pieces of a broken heap.
pub trait Visit<R: Ruleset>: FnMut(Name, &[R::State]) -> Flow {}
impl<R: Ruleset, F: FnMut(Name, &[R::State]) -> Flow> Visit<R> for F {}

/// How the Grundy sequence of a one-heap game is best reached.
pub enum SequenceLaw {
    /// Heap by heap, with no theorem about its period.
    Unknown,
    Engine(Arc<HeapRule>),
    /// A hexadecimal or repeating code, whose period may have a saltus.
    Breaking(Arc<BreakCode>),
    /// By a theorem, g(n + period) = g(n) + saltus from `preperiod` on, both as small as can be.
    Arithmetic {
        preperiod: usize,
        period: usize,
        saltus: u64,
        theorem: &'static str,
    },
}

/// How much a report tells of a position. Each includes those before it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Extent {
    Outcome,
    Moves,
    Value,
}

/// What a ruleset knows about whether play from a state ends. A sum has the greatest among its parts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Ending {
    Sure,
    /// Play can go round, but only by adding to the `heaps`, which can be undone. `known_value` gives the value.
    Reversible,
    /// The solvers for games that end are tried first, and notice a cycle.
    Unknown,
    /// A cycle is likely, so the graph of the game is made at once.
    Loopy,
}

/// The rules of a game: impartial, partizan or loopy. A position is a list of states, played as their sum.
///
/// A game must give its moves and its notation. All else is optional, and the conformance test holds it against
/// the moves. Equal rulesets share their tables.
pub trait Ruleset: Clone + Ord + Hash + Send + Sync + 'static {
    /// One heap, one board, one row of coins.
    type State: Clone + Ord + Hash + Send + Sync + 'static;

    /// Whether a state is one heap, so that several print in one call: `nim(3, 4)`.
    const HEAPS: bool = false;

    /// Which kinds of state there are. A solver is compiled only for the rulesets that can need it.
    const HAS_IMPARTIAL: bool = true;
    const HAS_PARTIZAN: bool = false;
    /// Whether play may come back to an earlier state.
    const MAY_LOOP: bool = false;

    /// The ruleset in the language: `nim`, `subtraction(1, 3, 4)`.
    fn name(&self) -> String;

    /// What the ruleset is called with to give this state.
    fn arguments(&self, state: &Self::State) -> String;

    /// Visits each move of `player`.
    fn moves(&self, from: &Self::State, player: Player, lab: &Lab, visit: &mut impl Visit<Self>) -> Flow;

    /// A name that no other move from this state has.
    fn move_name(&self, _from: &Self::State, to: &[Self::State]) -> String {
        format!("to {}", self.notation(to))
    }

    /// Whether the players may have different moves here or later. A ruleset with both kinds of state says which is which.
    fn is_partizan(&self, _state: &Self::State) -> bool {
        Self::HAS_PARTIZAN
    }

    fn ending(&self, _state: &Self::State) -> Ending {
        if Self::MAY_LOOP { Ending::Unknown } else { Ending::Sure }
    }

    /// Every state, in a loopy game that has a short list of them. They are then all labelled at once.
    fn all_states(&self) -> Vec<Self::State> {
        Vec::new()
    }

    fn notation(&self, states: &[Self::State]) -> String {
        let name = self.name();
        let arguments = states.iter().map(|state| self.arguments(state));
        if Self::HEAPS {
            format!("{name}({})", join(arguments, ", "))
        } else if states.is_empty() {
            "0".into()
        } else {
            join(arguments.map(|arguments| format!("{name}({arguments})")), " + ")
        }
    }

    /// The heap sizes in a state, if it is made of heaps.
    fn heaps(&self, _state: &Self::State) -> Option<Vec<Count>> {
        None
    }

    /// The picture of a state, if it has one.
    fn drawing(&self, state: &Self::State) -> Option<Drawing> {
        self.heaps(state).map(Drawing::Heaps)
    }

    /// The state that is one heap of this size, in a game that has such states.
    fn heap(&self, _size: &Count) -> Option<Self::State> {
        None
    }

    /// How many other values this state wraps, one inside the next.
    fn nesting(&self, _state: &Self::State) -> usize {
        0
    }

    /// The same for the ruleset itself, which may hold a function.
    fn own_nesting(&self) -> usize {
        0
    }

    // Structure. These keep the whole game tree, so misère play and censuses use them too.

    /// Visits the independent parts of a state. Parts without moves may be left out.
    #[inline]
    fn split(&self, state: &Self::State, visit: &mut impl FnMut(&Self::State) -> Flow) -> Flow {
        visit(state)
    }

    /// One chosen state among those that a symmetry makes alike. No symmetry swaps the players.
    #[inline]
    fn normal_form<'a>(&self, state: &'a Self::State) -> Cow<'a, Self::State> {
        Cow::Borrowed(state)
    }

    /// The same for one part, which may also be moved about on its board.
    #[inline]
    fn part_form<'a>(&self, part: &'a Self::State) -> Cow<'a, Self::State> {
        self.normal_form(part)
    }

    /// The part with the players' roles swapped, if this ruleset has it.
    #[inline]
    fn swapped(&self, _part: &Self::State) -> Option<Self::State> {
        None
    }

    /// One chosen position among those that symmetries and reordering make alike. Games do not override it.
    #[inline]
    fn normal_sum(&self, states: &[Self::State]) -> SmallVec<[Self::State; 3]> {
        let mut sum: SmallVec<_> = states.iter().map(|state| self.normal_form(state).into_owned()).collect();
        sum.sort_unstable();
        sum
    }

    /// Visits the moves of both players, and one that is open to both only once.
    #[inline]
    fn moves_of_either(&self, from: &Self::State, lab: &Lab, visit: &mut impl Visit<Self>) -> Flow {
        self.moves(from, Player::Left, lab, visit)?;
        if self.is_partizan(from) { self.moves(from, Player::Right, lab, visit) } else { Ok(()) }
    }

    /// A small number that a state shares only with states of the same game tree, so that an array can stand in for a
    /// hash table. It is asked of each option first, before any split or normal form.
    #[inline]
    fn slot(&self, _state: &Self::State) -> Option<usize> {
        None
    }

    // Guesses for the outcome solver. They change its speed and never its answer.

    /// How hard a part is to solve: about the number of cells, stones or lives still in play. The easier parts of a
    /// sum are replaced by their values.
    #[inline]
    fn hardness(&self, _part: &Self::State) -> Option<u32> {
        None
    }

    /// How good a partizan state looks for Left. Each player first tries the moves that gain the most.
    #[inline]
    fn promise(&self, _state: &Self::State) -> i32 {
        0
    }

    /// Whether a part has the Grundy number `star`, by a search that suits the game, such as that of
    /// `solve::outcome::couples`. With `None` the number is found as the mex of all options.
    #[inline]
    fn has_grundy(&self, _part: &Self::State, _star: &Count, _lab: &Lab) -> Result<Option<Verdict<bool>>> {
        Ok(None)
    }

    // Shortcuts. `search` switches them off.

    /// Whether the hooks below are to be asked.
    #[inline]
    fn takes_shortcuts(&self, lab: &Lab) -> bool {
        lab.shortcuts
    }

    fn known_grundy(&self, _state: &Self::State, _lab: &Lab) -> Result<Option<Verdict<Count>>> {
        Ok(None)
    }

    /// The value of a partizan part.
    fn known_value(&self, _part: &Self::State, _lab: &Lab) -> Result<Option<Verdict<Value>>> {
        Ok(None)
    }

    /// A simpler partizan state and a whole number, whose values add up to the value of this state.
    #[inline]
    fn peeled(&self, _state: &Self::State) -> Option<(Self::State, i64)> {
        None
    }

    /// Whether the mover loses, for a theorem that gives no Grundy number.
    fn known_loss(&self, _state: &Self::State, _lab: &Lab) -> Result<Option<Verdict<bool>>> {
        Ok(None)
    }

    /// A whole number of spare moves that a partizan part is worth to `player` at least. It may be negative.
    #[inline]
    fn secured(&self, _part: &Self::State, _player: Player, _lab: &Lab) -> Option<i64> {
        None
    }

    /// Whether `mover` wins a partizan part that is played alone.
    #[inline]
    fn known_win(&self, _part: &Self::State, _mover: Player, _lab: &Lab) -> Result<Option<Verdict<bool>>> {
        Ok(None)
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

    /// The number of moves in the longest play of a part.
    fn known_length(&self, part: &Self::State) -> Option<Count> {
        self.nim_heap(part)
    }

    /// The size of the Nim heap that has the same game tree as this part.
    fn nim_heap(&self, _part: &Self::State) -> Option<Count> {
        None
    }

    /// Whether the state is a game with `search(…)` around it, which a misère sum must then honour as a whole.
    fn is_searched(&self, _state: &Self::State) -> bool {
        false
    }

    /// Visits, in their usual order, at least the moves that leave the Grundy number `target`.
    fn promising_moves(&self, from: &Self::State, _target: &Count, lab: &Lab, visit: &mut impl Visit<Self>) -> Flow {
        self.moves(from, Player::EITHER, lab, visit)
    }

    /// Visits, in their usual order, at least the moves that win in misère play, each with the index of its state.
    fn promising_misere_moves(
        &self,
        states: &[Self::State],
        lab: &Lab,
        visit: &mut impl FnMut(usize, Name, &[Self::State]) -> Flow,
    ) -> Flow {
        self.moves_in_sum(states, Player::EITHER, lab, visit)
    }

    /// How much can be told of a part that is played alone, without a search that is out of reach. It is less than
    /// `Moves` only where a theorem gives the outcome.
    fn affordable(&self, _part: &Self::State, _lab: &Lab) -> Result<Option<Extent>> {
        Ok(None)
    }

    /// The reason for the outcome in the terms of the game's own theorem. Empty if it has none.
    fn explain(&self, _states: &[Self::State], _misere: bool, _lab: &Lab) -> Result<Vec<Block>> {
        Ok(Vec::new())
    }

    fn sequence_law(&self) -> SequenceLaw {
        SequenceLaw::Unknown
    }

    /// Visits each move of a whole position with the index of its state. Games do not override it.
    fn moves_in_sum(
        &self,
        states: &[Self::State],
        player: Player,
        lab: &Lab,
        visit: &mut impl FnMut(usize, Name, &[Self::State]) -> Flow,
    ) -> Flow {
        states.iter().enumerate().try_for_each(|(index, state)| {
            self.moves(state, player, lab, &mut |name: Name, to: &[Self::State]| visit(index, name, to))
        })
    }
}
