//! All that is compiled for each ruleset: its hooks, and the ways into the solvers. The planner chooses among them.

use std::any::{Any, TypeId};
use std::cmp::Ordering;
use std::hash::BuildHasher;
use std::slice;
use std::sync::Arc;

use base::error::Result;
use base::number::Count;
use foldhash::fast::FixedState;
use itertools::Itertools;
use smallvec::SmallVec;
use values::{Options, Player, Value};

use super::Position;
use super::alias::{self, Alias};
use super::whole_graph::{WholeGraph, whole_graph};
use crate::rules::drawing::Drawing;
use crate::rules::{
    Block, Ending, Extent, Flow, Inner, Lab, Method, Name, Rules, Ruleset, Stop, Theorems, Verdict, Visit, VisitInSum,
    Worth, by_theorem,
};
use crate::solve::misere::shortcut::may_use_theory;
use crate::solve::numbered::{Numbered, Numbers};
use crate::solve::outcome::partizan_parts::{Parts, PartsOf, Split};
use crate::solve::{canonical, flat, grundy, keys, outcome};

/// How a position is to be played and answered.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Mode {
    pub misere: bool,
    pub search: bool,
}

/// A choice among the moves of a position that takes no solver.
#[derive(Clone, Copy)]
pub enum Among<'a> {
    All(Player),
    /// Those of both players, and one that is open to both only once.
    OfEither,
    /// These four are what the theorems of the same names leave. The second is in the state of this index.
    ToTry(Player),
    Candidates(usize, &'a Count),
    MisereCandidates,
    ToHeaps(&'a [Count]),
}

/// A move, of which only what is asked for is made.
pub trait Move {
    /// That of the state that it changes.
    fn index(&self) -> usize;
    fn name(&self) -> String;
    /// The whole position after it.
    fn to(&self) -> Position;
    /// What it leaves of that state.
    fn leaves(&self) -> Position;
    /// Whether that has this Grundy number, in an impartial game.
    fn leaves_grundy(&self, star: &Count, lab: &Lab) -> Flow<bool>;
}

pub trait Form: Any + Send + Sync {
    fn mode(&self) -> Mode;
    fn copy_in_mode(&self, mode: Mode) -> Position;
    /// The same game under another name, which its followers keep.
    fn known_as(&self, alias: Arc<dyn Alias>) -> Position;
    /// The call that makes the position, without its mode.
    fn notation(&self) -> String;
    fn is_partizan(&self) -> bool;
    fn may_loop(&self) -> bool;
    fn ending(&self) -> Ending;
    /// Whether it is one state, and a theorem tells that play from it ends.
    fn is_known_to_end(&self, lab: &Lab) -> bool;
    /// The graph of a position whose ruleset may loop.
    fn whole_graph(&self, lab: &Lab) -> Result<WholeGraph>;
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
    /// The same, each in the form that the solvers give it.
    fn parts_in_normal_form(&self) -> Vec<Position>;
    /// The index of the one state that has parts, if there is just one.
    fn only_state_in_play(&self) -> Option<usize>;
    fn normal_form(&self) -> Position;
    fn each_move_among(&self, among: Among, lab: &Lab, visit: &mut dyn FnMut(&dyn Move) -> Flow) -> Flow;
    /// The same ruleset's position with the players' roles swapped, if it has one.
    fn swapped(&self) -> Option<Position>;
    /// Adds its ruleset's name and its states; see [`Position::key`].
    fn pack_states(&self, words: &mut Vec<u64>) -> Option<()>;
    /// What it wraps, if it is one state and nothing but that.
    fn inner(&self) -> Option<Inner<'_>>;

    // The solvers, each for its kind of game in normal play.
    fn solve_grundy(&self, lab: &Lab) -> Flow<Verdict<Count>>;
    fn solve_grundy_of_each_state(&self, lab: &Lab) -> Flow<Vec<Count>>;
    fn solve_has_grundy(&self, star: &Count, lab: &Lab) -> Flow<Verdict<bool>>;
    fn solve_value(&self, lab: &Lab) -> Flow<Verdict<Value>>;
    fn with_split(&self, lab: &Lab, solve: &mut dyn FnMut(&dyn Parts, Split) -> Flow) -> Flow;
    /// Whether the mover loses, in its own mode, if it is one flat state. `mover` is given for a partizan game.
    fn solve_flat(&self, mover: Option<Player>, lab: &Lab) -> Flow<Option<bool>>;
    /// Its parts for the solvers of misère play, and whether they may use more than a search.
    fn numbered<'a>(&self, lab: &Lab<'a>) -> Result<(&'a Numbered, Numbers, bool)>;
    fn known_misere_loss(&self, lab: &Lab) -> Result<Option<Verdict<bool>>>;

    /// The ruleset's hooks of these names, added over the states.
    fn hardness(&self) -> Option<u32>;
    fn left_lead(&self) -> i32;
    fn mean_of_floor(&self, player: Player, lab: &Lab) -> Result<Option<f32>>;
    /// For a position that has such a mean.
    fn add_floor(&self, player: Player, lab: &Lab, terms: &mut Options) -> Result<()>;
    /// What the theorems of these names tell, if it is one part in normal form.
    fn known_grundy(&self, lab: &Lab) -> Result<Option<Verdict<Count>>>;
    fn known_loss(&self, lab: &Lab) -> Result<Option<Verdict<bool>>>;
    fn known_value(&self, lab: &Lab) -> Result<Option<Verdict<Value>>>;
    fn known_worth(&self, lab: &Lab) -> Result<Option<Worth>>;
    fn parts_by_value(&self, lab: &Lab) -> Option<Vec<Position>>;
    /// Whether `mover` wins, if it is one partizan part and a theorem tells.
    fn known_win(&self, mover: Player, lab: &Lab) -> Result<Option<Verdict<bool>>>;
    /// What its ruleset says can be told of it, if it is one state.
    fn affordable(&self, lab: &Lab) -> Result<Option<Extent>>;
    fn explain_by_theorem(&self, lab: &Lab) -> Result<Vec<Block>>;
    /// Each state as a position of its own.
    fn pieces(&self) -> Vec<Position>;
    /// The notation without the ruleset's name.
    fn label(&self) -> String;
    /// The picture of each state that has one.
    fn drawings(&self) -> Vec<Option<Drawing>>;
    /// What its ruleset's hooks of these names give. Among several states, a text begins with `part N:`.
    fn for_play(&self) -> Option<Position>;
    fn read_move(&self, text: &str) -> Result<Option<(String, Position)>>;
}

type States<R> = SmallVec<[<R as Rules>::State; 3]>;

pub(super) struct Typed<R: Ruleset> {
    pub rules: R,
    pub states: States<R>,
    pub mode: Mode,
    pub alias: Option<Arc<dyn Alias>>,
}

impl<R: Ruleset> Typed<R> {
    #[inline(never)]
    fn copy(&self, states: States<R>, mode: Mode, alias: Option<Arc<dyn Alias>>) -> Position {
        Position(Arc::new(Self { rules: self.rules.clone(), states, mode, alias }))
    }

    fn alias_name(&self) -> Option<&str> {
        self.alias.as_ref().map(|alias| alias.name())
    }

    fn arguments(&self, state: &R::State) -> String {
        self.alias.iter().fold(self.rules.arguments(state), |own, alias| alias.arguments(own))
    }

    fn drawing(&self, state: &R::State) -> Option<Drawing> {
        self.alias.iter().fold(self.rules.drawing(state), |own, alias| alias.drawing(&self.arguments(state), own))
    }

    #[inline(never)]
    fn with_states(&self, runs: &[&[R::State]]) -> Position {
        let mut states = States::<R>::with_capacity(runs.iter().map(|run| run.len()).sum());
        runs.iter().for_each(|run| states.extend(run.iter().cloned()));
        self.copy(states, self.mode, self.alias.clone())
    }

    #[inline(never)]
    fn split(&self, state: &R::State, mut visit: &mut dyn FnMut(&R::State) -> Flow) -> Flow {
        self.rules.split(state, &mut visit)
    }

    fn lab<'a>(&self, lab: &Lab<'a>) -> Lab<'a> {
        if self.mode.search { lab.without_shortcuts() } else { *lab }
    }

    /// The theorems, the state and the setting, if it is one state and they are switched on.
    fn alone<'a>(&self, lab: &Lab<'a>) -> Option<(&R::Proved, &R::State, Lab<'a>)> {
        let ([state], lab) = (&self.states[..], self.lab(lab)) else { return None };
        Some((self.rules.theorems(&lab)?, state, lab))
    }
}

struct TypedMove<'a, R: Ruleset> {
    from: &'a Typed<R>,
    index: usize,
    name: Name<'a>,
    to: &'a [R::State],
}

impl<R: Ruleset> Move for TypedMove<'_, R> {
    fn index(&self) -> usize {
        self.index
    }

    fn name(&self) -> String {
        let Self { from: Typed { rules, states, alias, .. }, index, name, to } = *self;
        let name = match (name, alias) {
            (Some(name), _) => name(),
            (None, Some(alias)) => format!("to {}", alias::notation(rules, Some(&**alias), to)),
            (None, None) => rules.move_name(&states[index], to),
        };
        match states.len() {
            1 => name,
            _ => format!("{} {}: {name}", if R::HEAPS { "heap" } else { "part" }, index + 1),
        }
    }

    fn to(&self) -> Position {
        let (states, index) = (&self.from.states, self.index);
        self.from.with_states(&[&states[..index], self.to, &states[index + 1..]])
    }

    fn leaves(&self) -> Position {
        self.from.with_states(&[self.to])
    }

    fn leaves_grundy(&self, star: &Count, lab: &Lab) -> Flow<bool> {
        Ok(R::HAS_IMPARTIAL && outcome::impartial::has_grundy(&self.from.rules, self.to, star, &self.from.lab(lab))?.0)
    }
}

impl<R: Ruleset> Form for Typed<R> {
    fn mode(&self) -> Mode {
        self.mode
    }

    fn copy_in_mode(&self, mode: Mode) -> Position {
        self.copy(self.states.clone(), mode, self.alias.clone())
    }

    fn known_as(&self, alias: Arc<dyn Alias>) -> Position {
        self.copy(self.states.clone(), self.mode, Some(alias))
    }

    fn notation(&self) -> String {
        alias::notation(&self.rules, self.alias.as_deref(), &self.states)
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

    fn is_known_to_end(&self, lab: &Lab) -> bool {
        self.alone(lab).is_some_and(|(game, state, lab)| game.is_known_to_end(state, &lab))
    }

    fn whole_graph(&self, lab: &Lab) -> Result<WholeGraph> {
        if R::MAY_LOOP { whole_graph(self, self.is_partizan(), lab) } else { unreachable!("it is walked inside a sum") }
    }

    fn nesting(&self) -> usize {
        1 + self.states.iter().map(|state| self.rules.nesting(state)).fold(self.rules.own_nesting(), usize::max)
    }

    fn heaps(&self) -> Option<Vec<Count>> {
        if self.alias.as_ref().is_some_and(|alias| !alias.has_heaps()) {
            return None;
        }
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
                let [own, others] =
                    [self, other].map(|game| (&game.states, &game.rules, game.mode.misere, game.alias_name()));
                own.cmp(&others)
            }
            None => TypeId::of::<Self>().cmp(&(&*other.0 as &dyn Any).type_id()),
        }
    }

    fn fingerprint(&self) -> u64 {
        FixedState::default().hash_one((TypeId::of::<R>(), &self.rules, &self.states))
    }

    fn merged(&self, terms: &[Position]) -> Option<Position> {
        let mut runs = Vec::new();
        for term in terms {
            let term = term.as_typed::<R>().filter(|term| term.rules == self.rules && term.mode == self.mode)?;
            runs.push((term.alias_name() == self.alias_name()).then_some(&term.states[..])?);
        }
        Some(self.with_states(&runs))
    }

    fn parts(&self) -> Vec<Position> {
        let mut parts = Vec::new();
        for state in &self.states {
            let walk = self.split(state, &mut |part| {
                parts.push(self.with_states(&[slice::from_ref(part)]));
                Ok(())
            });
            assert!(walk.is_ok(), "only its visitor stops a split");
        }
        parts
    }

    fn parts_in_normal_form(&self) -> Vec<Position> {
        let parts = crate::solve::parts(&self.rules, &self.states)
            .unwrap_or_else(|_| unreachable!("only its visitor stops a split"));
        parts.chunks(1).map(|part| self.with_states(&[part])).collect()
    }

    fn only_state_in_play(&self) -> Option<usize> {
        self.states.iter().positions(|state| self.split(state, &mut |_| Err(Stop::Enough)).is_err()).exactly_one().ok()
    }

    fn normal_form(&self) -> Position {
        let mut states = Vec::with_capacity(self.states.len());
        self.states.iter().for_each(|state| states.push(self.rules.normal_form(state).into_owned()));
        crate::rules::sort(&mut states);
        self.with_states(&[&states])
    }

    fn each_move_among(&self, among: Among, lab: &Lab, visit: &mut dyn FnMut(&dyn Move) -> Flow) -> Flow {
        let (rules, states, lab) = (&self.rules, &self.states[..], &self.lab(lab));
        let visit: &mut VisitInSum<R> = &mut |index, name, to| {
            lab.limits.check()?;
            visit(&TypedMove { from: self, index, name, to })
        };
        let theorems = rules.theorems(lab);
        let indexes = match (among, theorems) {
            (Among::MisereCandidates, Some(game)) if R::HAS_IMPARTIAL => {
                return game.candidate_misere_moves(states, lab, visit);
            }
            (Among::ToHeaps(heaps), Some(game)) if let [only] = states => {
                return game.move_to_heaps(only, heaps, lab, &mut |to| visit(0, None, &[to]));
            }
            (Among::ToHeaps(_), _) => return Err(Stop::Spent),
            (Among::Candidates(index, _), _) => index..index + 1,
            _ => 0..states.len(),
        };
        for index in indexes {
            let (state, mut visit): (_, &mut dyn Visit<R>) =
                (&states[index], &mut |name: Name, to: &[R::State]| visit(index, name, to));
            match (among, theorems) {
                (Among::ToTry(player), Some(game)) if R::HAS_PARTIZAN && states.len() == 1 => {
                    game.moves_to_try(state, player, lab, &mut visit)
                }
                (Among::Candidates(_, target), Some(game)) if R::HAS_IMPARTIAL => {
                    game.candidate_moves(state, target, lab, &mut visit)
                }
                (Among::All(player) | Among::ToTry(player), _) => rules.moves(state, player, lab, &mut visit),
                _ => rules.moves_of_either(state, lab, &mut visit),
            }?;
        }
        Ok(())
    }

    fn swapped(&self) -> Option<Position> {
        let mut states = Vec::new();
        for state in &self.states {
            states.push(self.rules.swapped(state)?);
        }
        Some(self.with_states(&[&states]))
    }

    fn pack_states(&self, words: &mut Vec<u64>) -> Option<()> {
        keys::portable(&self.rules, self.alias_name().unwrap_or_default(), &self.states, words)
    }

    fn inner(&self) -> Option<Inner<'_>> {
        if let [state] = &self.states[..] { self.rules.inner(state) } else { None }
    }

    fn solve_grundy(&self, lab: &Lab) -> Flow<Verdict<Count>> {
        // A sum of no partizan states is impartial too.
        if R::HAS_IMPARTIAL {
            grundy::grundy(&self.rules, &self.states, &self.lab(lab))
        } else {
            Ok((Count::ZERO, Method::Search))
        }
    }

    fn solve_grundy_of_each_state(&self, lab: &Lab) -> Flow<Vec<Count>> {
        let mut numbers = Vec::with_capacity(self.states.len());
        if R::HAS_IMPARTIAL {
            for state in self.states.chunks(1) {
                numbers.push(grundy::grundy(&self.rules, state, &self.lab(lab))?.0);
            }
        }
        Ok(numbers)
    }

    fn solve_has_grundy(&self, star: &Count, lab: &Lab) -> Flow<Verdict<bool>> {
        if !R::HAS_IMPARTIAL {
            return Ok((star.is_zero(), Method::Search));
        }
        outcome::impartial::has_grundy(&self.rules, &self.states, star, &self.lab(lab))
    }

    fn solve_value(&self, lab: &Lab) -> Flow<Verdict<Value>> {
        if R::HAS_PARTIZAN {
            canonical::value(&self.rules, &self.states, &self.lab(lab)).map_err(|stop| match stop {
                // The solver has written the cycle in the ruleset's own notation.
                Stop::Cycle(_) if self.alias.is_some() => alias::endless(&self.notation()),
                stop => stop,
            })
        } else {
            unreachable!("it is impartial")
        }
    }

    fn with_split(&self, lab: &Lab, solve: &mut dyn FnMut(&dyn Parts, Split) -> Flow) -> Flow {
        if !R::HAS_PARTIZAN {
            unreachable!("it is impartial")
        } else {
            let parts = PartsOf::new(&self.rules, lab)?;
            solve(&parts, parts.split(&self.states, lab)?)
        }
    }

    fn solve_flat(&self, mover: Option<Player>, lab: &Lab) -> Flow<Option<bool>> {
        let [state] = &self.states[..] else { return Ok(None) };
        flat::loses(&self.rules, state, mover, self.mode.misere, &self.lab(lab))
    }

    fn numbered<'a>(&self, lab: &Lab<'a>) -> Result<(&'a Numbered, Numbers, bool)> {
        let (rules, parts) = Numbered::of(&self.rules, self.alias.as_ref(), &self.states, lab)?;
        Ok((rules, parts, may_use_theory(&self.rules, &self.states, lab)))
    }

    fn known_misere_loss(&self, lab: &Lab) -> Result<Option<Verdict<bool>>> {
        by_theorem(&self.rules, lab, |game| game.known_misere_loss(&self.states, lab))
    }

    fn hardness(&self) -> Option<u32> {
        self.states.iter().try_fold(0, |total: u32, state| Some(total.saturating_add(self.rules.hardness(state)?)))
    }

    fn left_lead(&self) -> i32 {
        self.states.iter().map(|state| self.rules.left_lead(state)).sum()
    }

    fn mean_of_floor(&self, player: Player, lab: &Lab) -> Result<Option<f32>> {
        let lab = &self.lab(lab);
        let Some(floors) = by_theorem(&self.rules, lab, |game| game.floors(lab))? else { return Ok(None) };
        self.states.iter().map(|state| floors.mean(state, player, lab)).sum()
    }

    fn add_floor(&self, player: Player, lab: &Lab, terms: &mut Options) -> Result<()> {
        let floors = by_theorem(&self.rules, lab, |game| game.floors(lab))?.expect("it has a floor");
        self.states.iter().try_for_each(|state| floors.add_floor(state, player, lab, terms))
    }

    fn known_grundy(&self, lab: &Lab) -> Result<Option<Verdict<Count>>> {
        self.alone(lab).map_or(Ok(None), |(game, state, lab)| game.known_grundy(state, &lab))
    }

    fn known_loss(&self, lab: &Lab) -> Result<Option<Verdict<bool>>> {
        self.alone(lab).map_or(Ok(None), |(game, state, lab)| game.known_loss(state, &lab))
    }

    fn known_value(&self, lab: &Lab) -> Result<Option<Verdict<Value>>> {
        self.alone(lab).map_or(Ok(None), |(game, state, lab)| game.known_value(state, &lab))
    }

    fn known_worth(&self, lab: &Lab) -> Result<Option<Worth>> {
        self.alone(lab).filter(|_| R::MAY_LOOP).map_or(Ok(None), |(game, state, lab)| game.known_worth(state, &lab))
    }

    fn parts_by_value(&self, lab: &Lab) -> Option<Vec<Position>> {
        let (game, state, lab) = self.alone(lab).filter(|_| R::MAY_LOOP)?;
        Some(game.parts_by_value(state, &lab)?.chunks(1).map(|part| self.with_states(&[part])).collect())
    }

    fn known_win(&self, mover: Player, lab: &Lab) -> Result<Option<Verdict<bool>>> {
        self.alone(lab).map_or(Ok(None), |(game, state, lab)| game.known_win(state, mover, &lab))
    }

    fn affordable(&self, lab: &Lab) -> Result<Option<Extent>> {
        self.alone(lab).map_or(Ok(None), |(game, state, lab)| game.affordable(state, &lab))
    }

    fn explain_by_theorem(&self, lab: &Lab) -> Result<Vec<Block>> {
        self.rules.theorems(lab).map_or(Ok(Vec::new()), |game| game.explain(&self.states, self.mode.misere, lab))
    }

    fn pieces(&self) -> Vec<Position> {
        self.states.iter().map(|state| self.with_states(&[slice::from_ref(state)])).collect()
    }

    fn label(&self) -> String {
        let arguments: Vec<_> = self.states.iter().map(|state| self.arguments(state)).collect();
        if arguments.is_empty() { "0".into() } else { arguments.join(if R::HEAPS { ", " } else { " + " }) }
    }

    fn drawings(&self) -> Vec<Option<Drawing>> {
        match self.heaps() {
            Some(heaps) if R::HEAPS && self.states.len() != 1 => vec![Some(Drawing::Heaps(heaps))],
            _ => self.states.iter().map(|state| self.drawing(state)).collect(),
        }
    }

    fn for_play(&self) -> Option<Position> {
        self.rules.for_play(&self.states).map(|game| game.in_mode(self.mode))
    }

    fn read_move(&self, text: &str) -> Result<Option<(String, Position)>> {
        let Some((index, text)) = in_part(text, self.states.len()) else { return Ok(None) };
        Ok(self.rules.read_move(&self.states[index], text)?.map(|(name, to)| {
            let found = TypedMove { from: self, index, name: Some(&|| name.clone()), to: &[to] };
            (found.name(), found.to())
        }))
    }
}

/// The index of the state that the text of a move is about, and the rest of the text.
fn in_part(text: &str, states: usize) -> Option<(usize, &str)> {
    if states == 1 {
        return Some((0, text));
    }
    let (number, rest) = text.strip_prefix("part ")?.split_once(':')?;
    Some((number.parse::<usize>().ok()?.checked_sub(1).filter(|&index| index < states)?, rest))
}
