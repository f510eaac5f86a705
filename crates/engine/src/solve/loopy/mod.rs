//! Solvers for games in which play can go round. They work on a plain graph, and so are compiled once.

mod beside;
mod smith;

use std::sync::{Arc, OnceLock};

use base::digraph::{Digraph, Fate, Labels};
use base::error::Result;
use base::limits::Limits;
use values::{Outcome, Player, Value};

use crate::rules::Lab;
use beside::Layers;

pub use smith::SmithValues;

/// The moves between numbered positions, with what has been worked out about them.
///
/// A vertex is a position with a player to move. In an impartial game it has the number of its position.
pub struct PlayGraph {
    partizan: bool,
    moves: Digraph,
    reversed: Digraph,
    ends: OnceLock<Vec<bool>>,
    /// For normal and for misère play.
    labels: [OnceLock<Arc<Labels>>; 2],
    smith: OnceLock<SmithValues>,
    layers: OnceLock<Layers>,
}

/// The vertex of a position in a partizan graph.
pub fn turn(position: u32, mover: Player) -> u32 {
    2 * position + mover as u32
}

/// The labels of a graph, to be read by position and player.
pub struct Results {
    labels: Arc<Labels>,
    partizan: bool,
}

impl Results {
    fn vertex(&self, position: u32, mover: Player) -> u32 {
        if self.partizan { turn(position, mover) } else { position }
    }

    pub fn outcome(&self, position: u32) -> Outcome {
        Outcome::of_fates(Player::BOTH.map(|mover| self.labels.fate(self.vertex(position, mover))))
    }

    /// `None` for a draw.
    pub fn round(&self, position: u32, mover: Player) -> Option<u32> {
        self.labels.round(self.vertex(position, mover))
    }
}

impl PlayGraph {
    pub fn new(moves: Digraph, partizan: bool, limits: &Limits) -> Result<Self> {
        let reversed = moves.reversed(limits)?;
        let (ends, labels, smith, layers) = Default::default();
        Ok(Self { partizan, moves, reversed, ends, labels, smith, layers })
    }

    pub fn positions(&self) -> usize {
        self.moves.len() >> u32::from(self.partizan)
    }

    pub fn options(&self, position: u32, mover: Player) -> impl Iterator<Item = u32> {
        let vertex = if self.partizan { turn(position, mover) } else { position };
        self.moves.targets(vertex).iter().map(|target| target >> u32::from(self.partizan))
    }

    /// Who wins each position when it is played alone.
    pub fn results(&self, misere: bool, limits: &Limits) -> Result<Results> {
        let outside = |vertex| if misere && self.moves.targets(vertex).is_empty() { Fate::Win } else { Fate::Loss };
        let label = || Labels::of(&self.moves, &self.reversed, &outside, limits).map(Arc::new);
        Ok(Results { labels: once(&self.labels[usize::from(misere)], label)?.clone(), partizan: self.partizan })
    }

    /// Who wins each position with a game of this value beside it. The rounds count only moves in the graph.
    pub fn results_beside(&self, value: Value, lab: &Lab) -> Result<Results> {
        let layers = once(&self.layers, || Layers::of(self, lab.limits))?;
        Ok(Results { labels: layers.labels(value, lab)?, partizan: true })
    }

    /// The graph has to be impartial.
    pub fn smith(&self, limits: &Limits) -> Result<&SmithValues> {
        once(&self.smith, || SmithValues::of(&self.moves, &self.reversed, &self.ending(limits)?, limits))
    }

    /// Whether no cycle can be reached from a position, whoever moves at each step.
    pub fn ends(&self, position: u32, limits: &Limits) -> Result<bool> {
        let ends = once(&self.ends, || {
            let mut ends = vec![false; self.positions()];
            self.ending(limits)?.into_iter().for_each(|position| ends[position as usize] = true);
            Ok(ends)
        })?;
        Ok(ends[position as usize])
    }

    /// The positions that reach no cycle, each after its options.
    fn ending(&self, limits: &Limits) -> Result<Vec<u32>> {
        limits.ensure_room::<[u32; 2]>(self.positions())?;
        let shift = u32::from(self.partizan);
        let vertices = |position: u32| position << shift..(position + 1) << shift;
        let positions = 0..self.positions() as u32;
        let count = |position| vertices(position).map(|vertex| self.moves.targets(vertex).len() as u32).sum();
        let mut waiting: Vec<u32> = positions.clone().map(count).collect();
        let mut order: Vec<u32> = positions.filter(|&position| waiting[position as usize] == 0).collect();
        let mut done = 0;
        while let Some(&position) = order.get(done) {
            limits.check()?;
            for source in vertices(position).flat_map(|vertex| self.reversed.targets(vertex)) {
                let source = source >> shift;
                waiting[source as usize] -= 1;
                order.extend((waiting[source as usize] == 0).then_some(source));
            }
            done += 1;
        }
        Ok(order)
    }
}

fn once<T>(cell: &OnceLock<T>, make: impl FnOnce() -> Result<T>) -> Result<&T> {
    match cell.get() {
        Some(made) => Ok(made),
        None => make().map(|made| cell.get_or_init(|| made)),
    }
}
