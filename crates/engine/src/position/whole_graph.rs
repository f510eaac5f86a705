//! The whole graph of a position that may be loopy. The latest graphs are kept, as play goes on inside them.

use std::any::Any;
use std::collections::VecDeque;
use std::sync::{Arc, Mutex, PoisonError};

use base::digraph::{Digraph, Explorer};
use base::error::{Error, Result};
use base::shorten::shortened;
use base::words::grouped;
use smallvec::SmallVec;
use values::Player;

use super::form::{Form, Typed};
use super::{Mixed, Mode, Position};
use crate::rules::{Flow, Lab, Name, Rules, Ruleset, Stop, stopped_early};
use crate::solve::after_move;
use crate::solve::loopy::{PlayGraph, turn};

const MAX_POSITIONS: usize = 20_000_000;
/// So many graphs are kept, but past the first few only while they are small together.
const GRAPHS_KEPT: std::ops::Range<usize> = 4..32;
const POSITIONS_KEPT: usize = 1 << 21;

pub struct WholeGraph {
    pub graph: PlayGraph,
    numbers: Box<dyn Numbers>,
}

/// A position in its graph.
#[derive(Clone)]
pub struct PlaceInGraph {
    pub whole: Arc<WholeGraph>,
    pub number: u32,
}

trait Numbers: Any + Send + Sync {
    fn number_of(&self, position: &Position, lab: &Lab) -> Result<Option<u32>>;
}

/// The most recently used first.
#[derive(Default)]
struct RecentGraphs(Mutex<VecDeque<Arc<WholeGraph>>>);

impl RecentGraphs {
    fn of<'a>(lab: &Lab<'a>) -> Result<&'a Self> {
        lab.shared(&(), Self::default)
    }

    fn all(&self) -> VecDeque<Arc<WholeGraph>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    fn put_first(&self, whole: &Arc<WholeGraph>) {
        let mut graphs = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        graphs.retain(|other| !Arc::ptr_eq(other, whole));
        graphs.push_front(whole.clone());
        let mut positions = 0;
        let fits = |whole: &&Arc<WholeGraph>| {
            positions += whole.graph.positions();
            positions <= POSITIONS_KEPT
        };
        let kept = graphs.iter().take_while(fits).count();
        graphs.truncate(kept.clamp(GRAPHS_KEPT.start, GRAPHS_KEPT.end));
    }
}

impl Position {
    /// Its place in a graph that is kept, if it has one.
    pub(super) fn known_place(&self, lab: &Lab) -> Result<Option<PlaceInGraph>> {
        let (graphs, position) = (RecentGraphs::of(lab)?, self.walkable());
        for whole in graphs.all() {
            if let Some(number) = whole.numbers.number_of(&position, lab)? {
                graphs.put_first(&whole);
                return Ok(Some(PlaceInGraph { whole, number }));
            }
        }
        Ok(None)
    }

    /// Its place in a graph, which may hold more than its followers.
    pub fn place_in_graph(&self, lab: &Lab) -> Result<PlaceInGraph> {
        if let Some(place) = self.known_place(lab)? {
            return Ok(place);
        }
        let whole = Arc::new(self.walkable().whole_graph(lab)?);
        RecentGraphs::of(lab)?.put_first(&whole);
        Ok(PlaceInGraph { whole, number: 0 })
    }

    /// A game that cannot loop is walked with its type erased, so that no walk is compiled for it.
    fn walkable(&self) -> Self {
        if self.may_loop() { self.clone() } else { Self::new(Mixed::SUM, [self.in_mode(Mode::default())]) }
    }
}

/// States in normal form and in order. Of several, those without a move are left out.
type Key<R> = SmallVec<[<R as Rules>::State; 1]>;

struct Numbering<R: Ruleset> {
    rules: R,
    partizan: bool,
    explorer: Explorer<Key<R>>,
}

impl<R: Ruleset> Numbers for Numbering<R> {
    fn number_of(&self, position: &Position, lab: &Lab) -> Result<Option<u32>> {
        let typed = position.as_typed::<R>().filter(|typed| typed.rules == self.rules);
        match typed.filter(|_| position.is_partizan() == self.partizan) {
            Some(typed) => self.key(&typed.states, lab).map(|key| self.explorer.number_of(&key, self.slot(&key))),
            None => Ok(None),
        }
    }
}

impl<R: Ruleset> Numbering<R> {
    fn key(&self, states: &[R::State], lab: &Lab) -> Result<Key<R>> {
        let sum = self.rules.normal_sum(states);
        let is_alone = sum.len() == 1;
        let mut key = Key::<R>::new();
        for state in sum {
            let stop = &mut |_: Name, _: &[R::State]| Err(Stop::Enough);
            if is_alone || stopped_early(self.rules.moves_of_either(&state, lab, stop))? {
                key.push(state);
            }
        }
        Ok(key)
    }

    #[inline]
    fn slot(&self, states: &[R::State]) -> Option<usize> {
        if let [only] = states { self.rules.slot(only) } else { None }
    }

    fn number(&mut self, key: Key<R>, lab: &Lab) -> Result<u32> {
        let slot = self.slot(&key);
        self.explorer.meet(key, slot, lab.limits)
    }
}

/// What a position of a walk is.
#[derive(Clone, Copy, PartialEq)]
enum Unit {
    /// One piece. A move that leaves several has an arrow to each.
    Piece,
    Whole,
}

struct Walk<R: Ruleset> {
    numbering: Numbering<R>,
    moves: Digraph,
    /// The arrows of the moves that leave several pieces.
    breaks: Vec<(u32, u32)>,
}

/// The graph in which `position` has the number 0.
pub(super) fn whole_graph<R: Ruleset>(position: &Typed<R>, partizan: bool, lab: &Lab) -> Result<WholeGraph> {
    // Where pieces are all there is, one walk does. Otherwise the first shows that the second will end.
    let mut walk = Walk::of(position, partizan, Unit::Piece, lab)?;
    if !walk.breaks.is_empty() && breaks_on_a_cycle(&walk.moves, &walk.breaks, partizan, lab)? {
        return Err(too_large(&position.notation(), "it can break into ever more parts"));
    }
    if !walk.breaks.is_empty() || walk.numbering.key(&position.states, lab)?.len() != 1 {
        walk = Walk::of(position, partizan, Unit::Whole, lab)?;
    }
    Ok(WholeGraph { graph: PlayGraph::new(walk.moves, partizan, lab.limits)?, numbers: Box::new(walk.numbering) })
}

impl<R: Ruleset> Walk<R> {
    fn of(position: &Typed<R>, partizan: bool, unit: Unit, lab: &Lab) -> Result<Self> {
        let rules = &position.rules;
        let (explorer, mut moves, mut breaks) = <(_, Digraph, Vec<_>)>::default();
        let mut numbering = Numbering { rules: rules.clone(), partizan, explorer };
        let alone = |state| Key::<R>::from_buf([state]);
        let root = numbering.key(&position.states, lab)?;
        let roots = match unit {
            Unit::Piece => root.into_iter().chain(rules.all_states()).map(alone).collect(),
            Unit::Whole => vec![root],
        };
        roots.into_iter().try_for_each(|root| numbering.number(root, lab).map(drop))?;

        let mut done = 0u32;
        while let Some(from) = numbering.explorer.next() {
            for &mover in &Player::BOTH[..1 + usize::from(partizan)] {
                let mut arrow = |to| moves.push(if partizan { turn(to, mover.opponent()) } else { to }, lab.limits);
                let mut visit = |index, to: &[R::State]| -> Flow {
                    let slot = numbering.slot(to).filter(|_| from.len() == 1);
                    if let Some(number) = slot.and_then(|slot| numbering.explorer.in_slot(slot)) {
                        return Ok(arrow(number)?);
                    }
                    lab.limits.check()?;
                    let key = numbering.key(&after_move::<_, Key<R>>(&from, index, to), lab)?;
                    if unit == Unit::Piece && key.len() > 1 {
                        for piece in key {
                            let number = numbering.number(alone(piece), lab)?;
                            lab.limits.push(&mut breaks, (done, number))?;
                            arrow(number)?;
                        }
                    } else {
                        arrow(numbering.number(key, lab)?)?;
                    }
                    if numbering.explorer.len() > MAX_POSITIONS {
                        let cause = format!("it has more than {} positions", grouped(MAX_POSITIONS));
                        return Err(too_large(&position.notation(), &cause).into());
                    }
                    Ok(())
                };
                for (index, state) in from.iter().enumerate() {
                    rules.moves(state, mover, lab, &mut |_: Name, to: &[R::State]| visit(index, to))?;
                }
                moves.close(lab.limits)?;
            }
            done += 1;
            if done.is_multiple_of(1 << 16) && !lab.is_nested {
                lab.limits.report("positions", done.into(), None);
            }
        }
        Ok(Self { numbering, moves, breaks })
    }
}

/// Whether a piece can come back with another beside it, and so again and again.
fn breaks_on_a_cycle(moves: &Digraph, breaks: &[(u32, u32)], partizan: bool, lab: &Lab) -> Result<bool> {
    let shift = u32::from(partizan);
    let options = |piece: u32| {
        (piece << shift..(piece + 1) << shift).flat_map(|vertex| moves.targets(vertex)).map(|to| to >> shift)
    };
    let pieces = Digraph::of((0..moves.len() as u32 >> shift).map(options), lab.limits)?;
    let component = pieces.component_numbers(lab.limits)?;
    Ok(breaks.iter().any(|&(from, to)| component[from as usize] == component[to as usize]))
}

fn too_large(game: &str, cause: &str) -> Error {
    Error::input(format!("{} cannot be labelled backwards: {cause}", shortened(&game, 200)))
        .with_hint("a game in which play can go round is solved on the graph of all its positions")
}
