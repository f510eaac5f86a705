//! The rules of a game, and the four traits together.

use std::borrow::Cow;
use std::hash::Hash;
use std::sync::Arc;

use base::error::Result;
use base::number::Count;
use codes::break_code::BreakCode;
use codes::heap_rule::HeapRule;
use smallvec::SmallVec;
use values::Player;

use super::flat::{Flat, FlatRules};
use super::{Flow, Hints, Lab, Name, Packed, Presentation, Theorems, Visit, VisitInSum};
use crate::position::Position;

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

/// A position that stands as a state of another ruleset.
#[derive(Clone, Copy)]
pub struct Inner<'a> {
    pub game: &'a Position,
    /// Whether the players have changed places.
    pub is_negated: bool,
}

impl<'a> Inner<'a> {
    pub fn of(game: &'a Position) -> Self {
        Self { game, is_negated: false }
    }

    /// Who `player` is inside.
    pub fn player(self, player: Player) -> Player {
        if self.is_negated { player.opponent() } else { player }
    }

    /// A question goes down through all the games that wrap one another, which no fixed stack would hold.
    pub fn ask<T>(self, question: impl FnOnce(&Position) -> T) -> T {
        stacker::maybe_grow(256 << 10, 4 << 20, || question(self.game))
    }
}

/// The rules of a game: impartial, partizan or loopy. A position is a list of states, played as their sum.
///
/// A game must give its moves. All else is optional and keeps the whole game tree, so misère play and `search` use it
/// too. Equal rulesets share their tables.
pub trait Rules: Clone + Ord + Hash + Send + Sync + 'static {
    /// One heap, one board, one row of coins.
    type State: Packed + Clone + Ord + Hash + Send + Sync + 'static;

    /// Which kinds of state there are. A solver is compiled only for the rulesets that can need it.
    const HAS_IMPARTIAL: bool = true;
    const HAS_PARTIZAN: bool = false;
    /// Whether play may come back to an earlier state.
    const MAY_LOOP: bool = false;

    /// Visits each move of `player`.
    fn moves(&self, from: &Self::State, player: Player, lab: &Lab, visit: &mut impl Visit<Self>) -> Flow;

    /// The position that a state of a wrapper, such as a sum or a negative, is nothing but. The solvers, and the hints
    /// and theorems by default, then ask that position, so a wrapper has none of them to forget.
    #[inline(always)]
    fn inner<'a>(&self, _state: &'a Self::State) -> Option<Inner<'a>> {
        None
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
        super::sort(&mut sum);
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

    /// The state as a few numbers, with the same rules for such states. They neither split nor have a normal form.
    #[inline(always)]
    fn flat(&self, _state: &Self::State) -> Option<(&dyn FlatRules, Flat)> {
        None
    }

    /// The state that is one heap of this size, in a game that has such states.
    fn heap(&self, _size: &Count) -> Option<Self::State> {
        None
    }

    /// The size of the Nim heap that has the same game tree as this part.
    fn nim_heap(&self, part: &Self::State) -> Option<Count> {
        self.inner(part)?.game.nim_heap()
    }

    fn sequence_law(&self) -> SequenceLaw {
        SequenceLaw::Unknown
    }

    /// How many other values this state wraps, one inside the next.
    fn nesting(&self, _state: &Self::State) -> usize {
        0
    }

    /// The same for the ruleset itself, which may hold a function.
    fn own_nesting(&self) -> usize {
        0
    }

    /// Visits each move of a whole position with the index of its state. Games do not override it.
    fn moves_in_sum(&self, states: &[Self::State], player: Player, lab: &Lab, visit: &mut VisitInSum<Self>) -> Flow {
        for (index, state) in states.iter().enumerate() {
            // Through `dyn`, so that the game's moves are not compiled once more.
            let mut visit: &mut dyn Visit<Self> = &mut |name: Name, to: &[Self::State]| visit(index, name, to);
            self.moves(state, player, lab, &mut visit)?;
        }
        Ok(())
    }
}

/// Asks one of a game's theorems, which has no answer if they are switched off.
#[inline(always)]
pub fn by_theorem<'a, R: Ruleset, T>(
    rules: &'a R,
    lab: &Lab,
    ask: impl FnOnce(&'a R::Proved) -> Result<Option<T>>,
) -> Result<Option<T>> {
    rules.theorems(lab).map_or(Ok(None), ask)
}

/// A whole game, as the solvers see it. [`Theorems`] is left out of its bounds, so that they cannot pass by the switch.
pub trait Ruleset: Presentation + Hints {
    type Proved: Theorems<State = Self::State>;

    /// The game's theorems, unless `search` has switched them off.
    fn theorems(&self, lab: &Lab) -> Option<&Self::Proved>;
}

impl<R: Presentation + Hints + Theorems> Ruleset for R {
    type Proved = Self;

    #[inline(always)]
    fn theorems(&self, lab: &Lab) -> Option<&Self> {
        (lab.shortcuts || Self::ONLY_FORWARDS).then_some(self)
    }
}
