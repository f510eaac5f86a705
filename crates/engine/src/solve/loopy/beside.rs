//! A loopy game beside one that ends. The graph is labelled once for each follower of that game's value.

use std::sync::Arc;

use base::digraph::{Digraph, Fate, Labels};
use base::error::{Error, Result};
use base::limits::Limits;
use base::memo::Memo;
use base::number::{Count, Dyadic};
use base::stack::with_stack;
use itertools::iproduct;
use values::{Player, Simple, Value};

use super::{PlayGraph, turn};
use crate::rules::Lab;

/// The longest line of play in the finite game, apart from its integers and nimbers.
const MAX_DEPTH: usize = 100_000;

pub(super) struct Layers {
    moves: Digraph,
    reversed: Digraph,
    known: Memo<Value, Arc<Labels>>,
}

impl Layers {
    pub fn of(graph: &PlayGraph, limits: &Limits) -> Result<Self> {
        let targets = |(position, mover): (u32, Player)| {
            graph.options(position, mover).map(move |option| turn(option, mover.opponent()))
        };
        let moves = Digraph::of(iproduct!(0..graph.positions() as u32, Player::BOTH).map(targets), limits)?;
        Ok(Self { reversed: moves.reversed(limits)?, moves, known: Memo::default() })
    }

    pub fn labels(&self, value: Value, lab: &Lab) -> Result<Arc<Labels>> {
        self.layer(value, 0, lab)
    }

    fn layer(&self, value: Value, depth: usize, lab: &Lab) -> Result<Arc<Labels>> {
        if let Some(labels) = self.known.get(&value) {
            return Ok(labels.clone());
        }
        if depth > MAX_DEPTH {
            return Err(Error::input(format!("beside a loopy game, a value is at most {MAX_DEPTH} moves deep")));
        }
        let arena = lab.arena();
        let Some(simple) = arena.as_simple(value).filter(|simple| simple.ups.is_zero()) else {
            return self.by_options(value, depth, lab);
        };
        let step = |count: u64| match simple.star.is_zero() {
            true if simple.number < Dyadic::ZERO => arena.number(-i128::from(count)),
            true => arena.number(count),
            false => arena.simple(Simple { star: Count::from(count), ..simple.clone() }),
        };
        if simple.is_number() && (value == Value::ZERO || simple.number.integer().is_none()) {
            return self.by_options(value, depth, lab);
        }
        // On the way up to an integer or a nimber, once two layers in a row agree, all the later ones do.
        let mut below = self.layer(step(0)?, depth + 1, lab)?;
        for count in 1.. {
            let reached = step(count)?;
            let labels = self.by_options(reached, depth, lab)?;
            let settled = reached == value || labels.fates == below.fates;
            below = labels;
            if settled {
                break;
            }
        }
        Ok(below)
    }

    fn by_options(&self, value: Value, depth: usize, lab: &Lab) -> Result<Arc<Labels>> {
        if let Some(labels) = self.known.get(&value) {
            return Ok(labels.clone());
        }
        let mut outside = vec![Fate::Loss; self.moves.len()];
        for mover in Player::BOTH {
            for &option in lab.arena().options(value, mover)? {
                let after = with_stack(|| self.layer(option, depth + 1, lab))?;
                for position in 0..(self.moves.len() / 2) as u32 {
                    let best = &mut outside[turn(position, mover) as usize];
                    *best = after.fate(turn(position, mover.opponent())).opposite().max(*best);
                }
            }
        }
        let labels = Labels::of(&self.moves, &self.reversed, &|vertex| outside[vertex as usize], lab.limits)?;
        Ok(self.known.insert(value, Arc::new(labels), lab.limits)?.clone())
    }
}
