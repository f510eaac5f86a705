//! The whole graph of a position that may be loopy. The latest graphs are kept, as play goes on inside them.

use std::any::Any;
use std::collections::VecDeque;
use std::sync::{Arc, Mutex, PoisonError};

use base::digraph::Digraph;
use base::error::{Error, Result};
use base::shorten::shortened;
use base::words::grouped;
use foldhash::HashMap;
use smallvec::SmallVec;
use values::Player;

use super::form::Typed;
use super::{Mixed, Mode, Position};
use crate::rules::{Flow, Lab, Name, Rules, Ruleset, Stop};
use crate::solve::after_move;
use crate::solve::loopy::{PlayGraph, turn};

const MAX_POSITIONS: usize = 20_000_000;
/// So many charts are kept, but past the first few only while they are small together.
const CHARTS_KEPT: std::ops::Range<usize> = 4..32;
const POSITIONS_KEPT: usize = 1 << 21;
/// The array of numbers grows only while it has at most this many slots for each position.
const MOST_SLOTS_PER_POSITION: usize = 64;
const UNNUMBERED: u32 = u32::MAX;

pub struct Chart {
    pub graph: PlayGraph,
    numbers: Box<dyn Numbers>,
}

/// A position in its chart.
#[derive(Clone)]
pub struct Spot {
    pub chart: Arc<Chart>,
    pub number: u32,
}

trait Numbers: Any + Send + Sync {
    fn number_of(&self, position: &Position, lab: &Lab) -> Result<Option<u32>>;
}

/// The most recently used first.
#[derive(Default)]
struct Charts(Mutex<VecDeque<Arc<Chart>>>);

impl Charts {
    fn of<'a>(lab: &Lab<'a>) -> Result<&'a Self> {
        lab.shared(&(), Self::default)
    }

    fn all(&self) -> VecDeque<Arc<Chart>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    fn put_first(&self, chart: &Arc<Chart>) {
        let mut charts = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        charts.retain(|other| !Arc::ptr_eq(other, chart));
        charts.push_front(chart.clone());
        let mut positions = 0;
        let fits = |chart: &&Arc<Chart>| {
            positions += chart.graph.positions();
            positions <= POSITIONS_KEPT
        };
        let kept = charts.iter().take_while(fits).count();
        charts.truncate(kept.clamp(CHARTS_KEPT.start, CHARTS_KEPT.end));
    }
}

impl Position {
    /// Its place in a chart that is kept, if it has one.
    pub(super) fn known_spot(&self, lab: &Lab) -> Result<Option<Spot>> {
        let (charts, position) = (Charts::of(lab)?, self.chartable());
        for chart in charts.all() {
            if let Some(number) = chart.numbers.number_of(&position, lab)? {
                charts.put_first(&chart);
                return Ok(Some(Spot { chart, number }));
            }
        }
        Ok(None)
    }

    /// Its place in a chart, which may hold more than its followers.
    pub fn spot(&self, lab: &Lab) -> Result<Spot> {
        if let Some(spot) = self.known_spot(lab)? {
            return Ok(spot);
        }
        let chart = Arc::new(self.chartable().chart(lab)?);
        Charts::of(lab)?.put_first(&chart);
        Ok(Spot { chart, number: 0 })
    }

    /// A game that cannot loop is walked with its type erased, so that no walk is compiled for it.
    fn chartable(&self) -> Self {
        if self.may_loop() { self.clone() } else { Self::new(Mixed::SUM, [self.in_mode(Mode::default())]) }
    }
}

/// States in normal form and in order. Of several, those without a move are left out.
type Key<R> = SmallVec<[<R as Rules>::State; 1]>;

struct Numbering<R: Ruleset> {
    rules: R,
    partizan: bool,
    count: usize,
    by_slot: Vec<u32>,
    hashed: HashMap<Key<R>, u32>,
}

impl<R: Ruleset> Numbers for Numbering<R> {
    fn number_of(&self, position: &Position, lab: &Lab) -> Result<Option<u32>> {
        let typed = position.as_typed::<R>().filter(|typed| typed.rules == self.rules);
        match typed.filter(|_| position.is_partizan() == self.partizan) {
            Some(typed) => Ok(self.get(&self.key(&typed.states, lab)?)),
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
            if is_alone || Stop::settle(self.rules.moves_of_either(&state, lab, stop))? {
                key.push(state);
            }
        }
        Ok(key)
    }

    #[inline]
    fn at_hand(&self, states: &[R::State]) -> Option<u32> {
        let [only] = states else { return None };
        self.by_slot.get(self.rules.slot(only)?).copied().filter(|&number| number != UNNUMBERED)
    }

    fn get(&self, key: &Key<R>) -> Option<u32> {
        self.at_hand(key).or_else(|| self.hashed.get(key).copied())
    }

    /// The number of a position. A new one joins the `queue`.
    fn number(&mut self, key: Key<R>, queue: &mut VecDeque<Key<R>>, lab: &Lab) -> Result<u32> {
        let known = self.get(&key);
        let number = known.unwrap_or(self.count as u32);
        let slot = if let [only] = &key[..] { self.rules.slot(only) } else { None };
        if let Some(slot) = slot.filter(|slot| slot / MOST_SLOTS_PER_POSITION <= self.count) {
            if slot >= self.by_slot.len() {
                lab.limits.ensure_room::<[u32; 2]>(slot)?;
                self.by_slot.resize((slot + 1).next_power_of_two(), UNNUMBERED);
            }
            self.by_slot[slot] = number;
        } else if known.is_none() {
            if self.hashed.len() == self.hashed.capacity() {
                lab.limits.ensure_room::<[(Key<R>, u64); 2]>(self.hashed.len())?;
            }
            self.hashed.insert(key.clone(), number);
        }
        if known.is_none() {
            if queue.len() == queue.capacity() {
                lab.limits.ensure_room::<Key<R>>(queue.len())?;
            }
            self.count += 1;
            queue.push_back(key);
        }
        Ok(number)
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

/// The chart in which `position` has the number 0.
pub(super) fn chart<R: Ruleset>(position: &Typed<R>, partizan: bool, lab: &Lab) -> Result<Chart> {
    // Where pieces are all there is, one walk does. Otherwise the first shows that the second will end.
    let mut walk = Walk::of(position, partizan, Unit::Piece, lab)?;
    if !walk.breaks.is_empty() && breaks_on_a_cycle(&walk.moves, &walk.breaks, partizan, lab)? {
        return Err(too_large(&position.rules.notation(&position.states), "it can break into ever more parts"));
    }
    if !walk.breaks.is_empty() || walk.numbering.key(&position.states, lab)?.len() != 1 {
        walk = Walk::of(position, partizan, Unit::Whole, lab)?;
    }
    Ok(Chart { graph: PlayGraph::new(walk.moves, partizan, lab.limits)?, numbers: Box::new(walk.numbering) })
}

impl<R: Ruleset> Walk<R> {
    fn of(position: &Typed<R>, partizan: bool, unit: Unit, lab: &Lab) -> Result<Self> {
        let rules = &position.rules;
        let (by_slot, hashed, mut moves, mut breaks) = <(_, _, Digraph, Vec<_>)>::default();
        let mut numbering = Numbering { rules: rules.clone(), partizan, count: 0, by_slot, hashed };
        let mut queue = VecDeque::new();
        let alone = |state| Key::<R>::from_buf([state]);
        let root = numbering.key(&position.states, lab)?;
        let roots = match unit {
            Unit::Piece => root.into_iter().chain(rules.all_states()).map(alone).collect(),
            Unit::Whole => vec![root],
        };
        roots.into_iter().try_for_each(|root| numbering.number(root, &mut queue, lab).map(drop))?;

        let mut done = 0u32;
        while let Some(from) = queue.pop_front() {
            for &mover in &Player::BOTH[..1 + usize::from(partizan)] {
                let mut arrow = |to| moves.push(if partizan { turn(to, mover.opponent()) } else { to }, lab.limits);
                Stop::settle(rules.moves_in_sum(&from, mover, lab, &mut |index, _: Name, to: &[R::State]| -> Flow {
                    if let (1, Some(number)) = (from.len(), numbering.at_hand(to)) {
                        return Ok(arrow(number)?);
                    }
                    lab.limits.check()?;
                    let key = numbering.key(&after_move::<_, Key<R>>(&from, index, to), lab)?;
                    if unit == Unit::Piece && key.len() > 1 {
                        for piece in key {
                            let number = numbering.number(alone(piece), &mut queue, lab)?;
                            lab.limits.push(&mut breaks, (done, number))?;
                            arrow(number)?;
                        }
                    } else {
                        arrow(numbering.number(key, &mut queue, lab)?)?;
                    }
                    if numbering.count > MAX_POSITIONS {
                        let cause = format!("it has more than {} positions", grouped(MAX_POSITIONS));
                        return Err(too_large(&rules.notation(&position.states), &cause).into());
                    }
                    Ok(())
                }))?;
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
