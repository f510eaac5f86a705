//! The questions that any position answers, each handed to a solver compiled for its ruleset.

use std::any::{Any, TypeId};
use std::cmp::Ordering;
use std::hash::BuildHasher;
use std::sync::Arc;

use base::error::{Error, Result};
use base::number::Count;
use foldhash::fast::FixedState;
use smallvec::SmallVec;
use values::{Outcome, Player, Value};

use super::Position;
use super::chart::{Chart, chart};
use crate::rules::drawing::Drawing;
use crate::rules::{Block, Ending, Extent, Flow, Lab, Method, Name, Rules, Ruleset, Theorems, Verdict};
use crate::solve::{after_move, canonical, grundy, measure, misere, outcome, winning};

/// How a position is to be played and answered.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Mode {
    pub misere: bool,
    pub search: bool,
}

/// A choice among the moves of a position.
#[derive(Clone, Copy)]
pub enum Which<'a> {
    All(Player),
    /// The moves that win an impartial game.
    Winning,
    WinningFor(Player),
    /// Those of `Theorems::moves_to_try`, in a game that ends.
    ToTry(Player),
    ToGrundy(&'a Count),
}

/// Receives a way to name a move, and the position that it leads to.
pub type MoveVisitor<'a> = dyn FnMut(&dyn Fn() -> String, Position) -> Flow + 'a;

pub trait Form: Any + Send + Sync {
    fn mode(&self) -> Mode;
    fn copy_in_mode(&self, mode: Mode) -> Position;
    /// The call that makes the position, without its mode.
    fn notation(&self) -> String;
    fn is_partizan(&self) -> bool;
    fn may_loop(&self) -> bool;
    fn ending(&self) -> Ending;
    /// The graph of a position whose ruleset may loop.
    fn chart(&self, lab: &Lab) -> Result<Chart>;
    fn nesting(&self) -> usize;
    fn heaps(&self) -> Option<Vec<Count>>;
    /// Its size, if it is one Nim heap.
    fn nim_heap(&self) -> Option<Count>;
    /// Its longest play, if it is one part and a theorem gives that.
    fn known_length(&self, lab: &Lab) -> Option<Count>;
    fn compare(&self, other: &Position) -> Ordering;
    fn fingerprint(&self) -> u64;
    /// All the terms as one position of this ruleset, if they are of it and in its mode.
    fn merged(&self, terms: &[Position]) -> Option<Position>;
    /// The independent parts, in the order written.
    fn parts(&self) -> Vec<Position>;
    fn normal_form(&self) -> Position;
    fn each_move(&self, which: Which, lab: &Lab, visit: &mut MoveVisitor) -> Flow;
    fn grundy(&self, lab: &Lab) -> Result<Verdict<Count>>;
    fn value(&self, lab: &Lab) -> Result<Verdict<Value>>;
    fn verdict(&self, lab: &Lab) -> Result<Verdict<Outcome>>;
    /// The same ruleset's position with the players' roles swapped, if it has one.
    fn swapped(&self) -> Option<Position>;
    /// Whether the mover loses an impartial game.
    fn loses(&self, lab: &Lab) -> Result<Verdict<bool>>;
    /// Whether an impartial game in normal play has this Grundy number.
    fn has_grundy(&self, star: &Count, lab: &Lab) -> Result<Verdict<bool>>;
    /// The ruleset's hooks of these names, added over the states.
    fn hardness(&self) -> Option<u32>;
    fn left_lead(&self) -> i32;
    fn spare_moves(&self, player: Player, lab: &Lab) -> Option<i64>;
    /// Whether `mover` wins, if it is one partizan part and a theorem tells.
    fn known_win(&self, mover: Player, lab: &Lab) -> Result<Option<Verdict<bool>>>;
    /// Whether this is one state, whose outcome has a closed form and whose Grundy number has none.
    fn has_theorem_for_outcome_only(&self, lab: &Lab) -> Result<bool>;
    /// What its ruleset says can be told of it, if it is one state.
    fn affordable(&self, lab: &Lab) -> Result<Option<Extent>>;
    fn explain(&self, lab: &Lab) -> Result<Vec<Block>>;
    /// Each state as a position of its own.
    fn pieces(&self) -> Vec<Position>;
    /// The notation without the ruleset's name.
    fn label(&self) -> String;
    /// The picture of each state that has one.
    fn drawings(&self) -> Vec<Option<Drawing>>;
    fn each_option_of_either(&self, lab: &Lab, visit: &mut dyn FnMut(Position) -> Flow) -> Flow;
}

type States<R> = SmallVec<[<R as Rules>::State; 3]>;

pub(super) struct Typed<R: Ruleset> {
    pub rules: R,
    pub states: States<R>,
    pub mode: Mode,
}

impl<R: Ruleset> Typed<R> {
    fn with_states(&self, states: States<R>) -> Position {
        Position(Arc::new(Self { rules: self.rules.clone(), states, mode: self.mode }))
    }

    fn lab<'a>(&self, lab: &Lab<'a>) -> Lab<'a> {
        if self.mode.search { lab.without_shortcuts() } else { *lab }
    }

    /// The theorems, the state and the setting, if it is one state and they are switched on.
    fn alone<'a>(&self, lab: &Lab<'a>) -> Option<(&R::Proved, &R::State, Lab<'a>)> {
        let ([state], lab) = (&self.states[..], self.lab(lab)) else { return None };
        Some((self.rules.theorems(&lab)?, state, lab))
    }

    fn require_normal_play(&self) -> Result<()> {
        if self.mode.misere {
            return Err(Error::input("a misère game has no value, temperature or Grundy number: games that are equal in normal play differ in misère sums")
                .with_hint("ask for its outcome or its winning_moves"));
        }
        Ok(())
    }

    fn partizan_error(&self, consequence: &str) -> Error {
        Error::input(format!("{} is partizan, so {consequence}", base::shorten::shortened(&self.notation(), 60)))
    }

    fn move_name(&self, index: usize, name: Name, to: &[R::State]) -> String {
        let name = name.map_or_else(|| self.rules.move_name(&self.states[index], to), |name| name());
        match self.states.len() {
            1 => name,
            _ => format!("{} {}: {name}", if R::HEAPS { "heap" } else { "part" }, index + 1),
        }
    }
}

impl<R: Ruleset> Form for Typed<R> {
    fn mode(&self) -> Mode {
        self.mode
    }

    fn copy_in_mode(&self, mode: Mode) -> Position {
        Position(Arc::new(Self { rules: self.rules.clone(), states: self.states.clone(), mode }))
    }

    fn notation(&self) -> String {
        self.rules.notation(&self.states)
    }

    fn is_partizan(&self) -> bool {
        self.states.iter().any(|state| self.rules.is_partizan(state))
    }

    fn may_loop(&self) -> bool {
        R::MAY_LOOP
    }

    fn ending(&self) -> Ending {
        match self.states.iter().map(|state| self.rules.ending(state)).max() {
            Some(Ending::Reversible) if self.mode != Mode::default() => Ending::Loopy,
            ending => ending.unwrap_or(Ending::Sure),
        }
    }

    fn chart(&self, lab: &Lab) -> Result<Chart> {
        if R::MAY_LOOP { chart(self, self.is_partizan(), lab) } else { unreachable!("it is charted inside a sum") }
    }

    fn nesting(&self) -> usize {
        1 + self.states.iter().map(|state| self.rules.nesting(state)).fold(self.rules.own_nesting(), usize::max)
    }

    fn heaps(&self) -> Option<Vec<Count>> {
        Some(self.states.iter().map(|state| self.rules.heaps(state)).collect::<Option<Vec<_>>>()?.concat())
    }

    fn nim_heap(&self) -> Option<Count> {
        if let [state] = &self.states[..] { self.rules.nim_heap(state) } else { None }
    }

    fn known_length(&self, lab: &Lab) -> Option<Count> {
        self.alone(lab).and_then(|(game, state, lab)| game.known_length(state, &lab))
    }

    // `search(g)` is the same position as `g`, only asked about in another way.
    fn compare(&self, other: &Position) -> Ordering {
        match other.as_typed::<R>() {
            Some(other) => {
                (&self.states, &self.rules, self.mode.misere).cmp(&(&other.states, &other.rules, other.mode.misere))
            }
            None => TypeId::of::<Self>().cmp(&(&*other.0 as &dyn Any).type_id()),
        }
    }

    fn fingerprint(&self) -> u64 {
        FixedState::default().hash_one((TypeId::of::<R>(), &self.rules, &self.states))
    }

    fn merged(&self, terms: &[Position]) -> Option<Position> {
        let mut states = States::<R>::new();
        for term in terms {
            let term = term.as_typed::<R>().filter(|term| term.rules == self.rules && term.mode == self.mode)?;
            states.extend(term.states.iter().cloned());
        }
        Some(self.with_states(states))
    }

    fn parts(&self) -> Vec<Position> {
        let mut parts = Vec::new();
        for state in &self.states {
            let walk = self.rules.split(state, &mut |part| {
                parts.push(self.with_states([part.clone()].into_iter().collect()));
                Ok(())
            });
            assert!(walk.is_ok(), "only its visitor stops a split");
        }
        parts
    }

    fn normal_form(&self) -> Position {
        let mut states: States<R> =
            self.states.iter().map(|state| self.rules.normal_form(state).into_owned()).collect();
        states.sort_unstable();
        self.with_states(states)
    }

    fn each_move(&self, which: Which, lab: &Lab, visit: &mut MoveVisitor) -> Flow {
        let (rules, states, lab) = (&self.rules, &self.states[..], &self.lab(lab));
        let visit = &mut |index, name: Name, to: &[R::State]| {
            lab.limits.check()?;
            visit(&|| self.move_name(index, name, to), self.with_states(after_move(states, index, to)))
        };
        if R::HAS_PARTIZAN
            && let (Which::ToTry(player), Some((game, state, _))) = (which, self.alone(lab))
        {
            return game.moves_to_try(state, player, lab, &mut |name: Name, to: &[R::State]| visit(0, name, to));
        }
        if let Which::All(player) | Which::ToTry(player) = which {
            return rules.moves_in_sum(states, player, lab, visit);
        }
        if R::HAS_IMPARTIAL && !self.is_partizan() {
            return match which {
                Which::ToGrundy(target) => winning::moves_to_grundy(rules, states, target, lab, visit),
                _ if self.mode.misere => winning::misere_winning_moves(rules, states, lab, visit),
                _ => winning::moves_to_grundy(rules, states, &Count::ZERO, lab, visit),
            };
        }
        if R::HAS_PARTIZAN
            && let Which::WinningFor(player) = which
        {
            if !self.mode.misere {
                return outcome::partizan::winning_moves(rules, states, player, lab, visit);
            }
            return rules.moves_in_sum(states, player, lab, &mut |index, name: Name, to: &[R::State]| {
                let option: Vec<_> = after_move(states, index, to);
                let wins = misere::search::loses(rules, &option, Some(player.opponent()), lab)?;
                if wins { visit(index, name, to) } else { Ok(()) }
            });
        }
        Err(self.partizan_error("each player has other moves").into())
    }

    fn grundy(&self, lab: &Lab) -> Result<Verdict<Count>> {
        self.require_normal_play()?;
        if !R::HAS_IMPARTIAL || self.is_partizan() {
            return Err(self.partizan_error("it has no Grundy number").with_hint("ask for its value"));
        }
        grundy::grundy(&self.rules, &self.states, &self.lab(lab))
    }

    fn value(&self, lab: &Lab) -> Result<Verdict<Value>> {
        self.require_normal_play()?;
        if !R::HAS_PARTIZAN || !self.is_partizan() {
            let (star, method) = self.grundy(lab)?;
            return Ok((lab.arena().nimber(star)?, method));
        }
        canonical::value(&self.rules, &self.states, &self.lab(lab))
    }

    fn verdict(&self, lab: &Lab) -> Result<Verdict<Outcome>> {
        if !R::HAS_PARTIZAN || !self.is_partizan() {
            return self.loses(lab).map(|(lost, method)| (Outcome::impartial(lost), method));
        }
        if !self.mode.misere {
            return outcome::partizan::outcome(&self.rules, &self.states, &self.lab(lab));
        }
        let loses = |starter| misere::search::loses(&self.rules, &self.states, Some(starter), &self.lab(lab));
        Ok((Outcome::partizan(loses(Player::Left)?, loses(Player::Right)?), Method::Search))
    }

    fn swapped(&self) -> Option<Position> {
        Some(self.with_states(self.states.iter().map(|state| self.rules.swapped(state)).collect::<Option<_>>()?))
    }

    fn loses(&self, lab: &Lab) -> Result<Verdict<bool>> {
        if !R::HAS_IMPARTIAL || self.is_partizan() {
            return Err(self.partizan_error("who wins depends on who starts"));
        }
        let loses = if self.mode.misere { misere::loses } else { outcome::loses };
        loses(&self.rules, &self.states, &self.lab(lab))
    }

    fn has_grundy(&self, star: &Count, lab: &Lab) -> Result<Verdict<bool>> {
        if !R::HAS_IMPARTIAL || self.is_partizan() || self.mode.misere {
            return self.grundy(lab).map(|(value, method)| (value == *star, method));
        }
        outcome::has_grundy(&self.rules, &self.states, star, &self.lab(lab))
    }

    fn hardness(&self) -> Option<u32> {
        self.states.iter().try_fold(0, |total: u32, state| Some(total.saturating_add(self.rules.hardness(state)?)))
    }

    fn left_lead(&self) -> i32 {
        self.states.iter().map(|state| self.rules.left_lead(state)).sum()
    }

    fn spare_moves(&self, player: Player, lab: &Lab) -> Option<i64> {
        let lab = &self.lab(lab);
        let game = self.rules.theorems(lab)?;
        self.states.iter().map(|state| game.spare_moves(state, player, lab)).sum()
    }

    fn known_win(&self, mover: Player, lab: &Lab) -> Result<Option<Verdict<bool>>> {
        self.alone(lab).map_or(Ok(None), |(game, state, lab)| game.known_win(state, mover, &lab))
    }

    fn has_theorem_for_outcome_only(&self, lab: &Lab) -> Result<bool> {
        let Some((game, state, lab)) = self.alone(lab) else { return Ok(false) };
        let state = self.rules.normal_form(state);
        Ok(game.known_loss(&state, &lab)?.is_some() && game.known_grundy(&state, &lab)?.is_none())
    }

    fn affordable(&self, lab: &Lab) -> Result<Option<Extent>> {
        self.alone(lab).map_or(Ok(None), |(game, state, lab)| game.affordable(state, &lab))
    }

    fn explain(&self, lab: &Lab) -> Result<Vec<Block>> {
        let lab = &self.lab(lab);
        let Some(game) = self.rules.theorems(lab) else { return Ok(Vec::new()) };
        let own = game.explain(&self.states, self.mode.misere, lab)?;
        if own.is_empty() && self.mode.misere { misere::explain(&self.rules, &self.states, lab) } else { Ok(own) }
    }

    fn pieces(&self) -> Vec<Position> {
        self.states.iter().map(|state| self.with_states([state.clone()].into_iter().collect())).collect()
    }

    fn label(&self) -> String {
        let arguments: Vec<_> = self.states.iter().map(|state| self.rules.arguments(state)).collect();
        if arguments.is_empty() { "0".into() } else { arguments.join(if R::HEAPS { ", " } else { " + " }) }
    }

    fn drawings(&self) -> Vec<Option<Drawing>> {
        match self.heaps() {
            Some(heaps) if R::HEAPS && self.states.len() != 1 => vec![Some(Drawing::Heaps(heaps))],
            _ => self.states.iter().map(|state| self.rules.drawing(state)).collect(),
        }
    }

    fn each_option_of_either(&self, lab: &Lab, visit: &mut dyn FnMut(Position) -> Flow) -> Flow {
        measure::each_option(&self.rules, &self.states, None, &self.lab(lab), |to| visit(self.with_states(to)))
    }
}
