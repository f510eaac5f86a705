//! One side of any game graph, approached through stoppers that are too good for the favoured player.
//!
//! On the onside, each position starts as `on` and is replaced by the value of its options. Stoppers that are at
//! least the onsides, and that solve these equations, are the onsides (the sidling theorem). Where that would go on
//! for ever, as 1, 1/2, 1/4, … does towards `over`, only the cycles that alternate are cut, and the others are kept.

use std::collections::VecDeque;

use base::digraph::Digraph;
use base::error::Result;
use foldhash::fast::FixedState;
use indexmap::IndexSet;
use itertools::iproduct;

use super::pool::{Kind, Link, Pool, Row, To, map_row};
use crate::Player;

/// How many alternating moves round a cycle are followed, in one attempt after another.
const RUNS: [u32; 8] = [1, 2, 3, 4, 6, 8, 12, 16];
/// An attempt is left out if it would make more positions than this.
const MOST_UNRAVELLED: usize = 4_000;
/// How often a position is valued again, on average, before the next attempt.
const SWEEPS: usize = 4;
/// The same at first, where no option is loopy: the values are then cheap, and mostly come to rest.
const FIRST_SWEEPS: usize = 16;

/// Tells the moves that lie on a cycle in which the players alternate.
struct Alternation(Vec<u32>);

impl Alternation {
    fn of(rows: &[Row<Link>], pool: &Pool) -> Result<Self> {
        let replies = |(row, mover): (&Row<Link>, Player)| -> Vec<u32> {
            row[mover as usize].iter().filter_map(To::open).map(|to| 2 * to + mover.opponent() as u32).collect()
        };
        let limits = &pool.arena.limits;
        Digraph::of(iproduct!(rows, Player::BOTH).map(replies), limits)?.component_numbers(limits).map(Self)
    }

    fn recurs(&self, from: u32, mover: Player, to: u32) -> bool {
        self.0[(2 * from + mover as u32) as usize] == self.0[(2 * to + mover.opponent() as u32) as usize]
    }

    fn has_cycle(&self) -> bool {
        self.0.iter().max().is_some_and(|&last| last as usize + 1 < self.0.len())
    }
}

impl Pool<'_> {
    /// This side of each row.
    pub fn sides_of(&mut self, rows: &[Row<Link>]) -> Result<Vec<Link>> {
        self.by_components(rows, Self::sidle)
    }

    fn sidle(&mut self, rows: &[Row<Link>]) -> Result<Vec<Link>> {
        let mut has_non_stopper = false;
        let mut bound = |to: To<Link>| match to {
            To::Known(link) if let Some(Kind::NonStopper(bound)) = self.kind(link) => {
                has_non_stopper = true;
                To::Known(bound)
            }
            _ => to,
        };
        let bounded: Vec<_> = rows.iter().map(|row| map_row(row, &mut bound)).collect();
        let (bounds, exact) = self.approach(&bounded)?;
        if exact && !has_non_stopper {
            return Ok(bounds);
        }
        // Some of the bounds may be exact all the same, and the other positions are then tried again.
        let first = self.push(rows, |index| Kind::NonStopper(bounds[index]))?;
        let nodes: Vec<_> = (first..self.nodes.len() as u32).map(Link::Node).collect();
        let reached = nodes.iter().zip(&bounds).map(|(&node, &bound)| self.prefers(self.favoured, node, bound));
        let reached = reached.collect::<Result<Vec<bool>>>()?;
        if !reached.contains(&true) {
            for (node, player) in iproduct!(first..self.nodes.len() as u32, Player::BOTH) {
                self.drop_dominated(node, player)?;
            }
            return Ok(nodes);
        }
        let settle =
            |to: To<Link>| to.open().filter(|&at| reached[at as usize]).map_or(to, |at| To::Known(bounds[at as usize]));
        let rest =
            rows.iter().zip(&reached).map(|(row, &done)| if done { Row::default() } else { map_row(row, settle) });
        let rest = self.sides_of(&rest.collect::<Vec<_>>())?;
        Ok((0..rows.len()).map(|index| if reached[index] { bounds[index] } else { rest[index] }).collect())
    }

    /// Stoppers that are at least as good for the favoured player, and whether they are known to be exact.
    fn approach(&mut self, rows: &[Row<Link>]) -> Result<(Vec<Link>, bool)> {
        let is_open = rows.iter().flatten().flatten().any(|to| to.open().is_some());
        let alternation = is_open.then(|| Alternation::of(rows, self)).transpose()?;
        let Some(alternation) = alternation.filter(Alternation::has_cycle) else {
            return Ok((self.simplify(rows)?, true));
        };
        let limits = &self.arena.limits;
        let options = rows.iter().map(|row| row.iter().flatten().filter_map(To::open));
        let sources = Digraph::of(options, limits)?.reversed(limits)?;
        let mut bounds = vec![Self::best_for(self.favoured); rows.len()];
        let is_cheap = rows.iter().flatten().flatten().all(|to| !matches!(to, To::Known(Link::Node(_))));
        let mut sweeps = if is_cheap { FIRST_SWEEPS } else { SWEEPS };
        let most_claims = self.claims.len().saturating_add(self.patience);
        for run in RUNS {
            let is_exact =
                self.sweep(rows, &sources, &mut bounds, std::mem::replace(&mut sweeps, SWEEPS), most_claims)?;
            if is_exact || self.claims.len() >= most_claims {
                return Ok((bounds, is_exact));
            }
            if rows.len() * (2 * run as usize + 1) <= MOST_UNRAVELLED {
                let unravelled = unravel(rows, &alternation, &bounds, run);
                bounds = self.by_components(&unravelled, Self::simplify)?;
                bounds.truncate(rows.len());
            }
        }
        let exact = self.sweep(rows, &sources, &mut bounds, SWEEPS, most_claims)?;
        Ok((bounds, exact))
    }

    /// Replaces bounds by the values of their options for a while, and tells whether they came to rest.
    fn sweep(
        &mut self,
        rows: &[Row<Link>],
        sources: &Digraph,
        bounds: &mut [Link],
        sweeps: usize,
        most_claims: usize,
    ) -> Result<bool> {
        let mut queue: VecDeque<u32> = sources.vertices().collect();
        let mut is_queued = vec![true; rows.len()];
        for _ in 0..sweeps * rows.len() {
            self.arena.limits.check()?;
            let Some(index) = queue.pop_front_if(|_| self.claims.len() < most_claims) else { break };
            is_queued[index as usize] = false;
            let value =
                self.make(map_row(&rows[index as usize], |to| to.known_or(|option| bounds[option as usize])))?;
            if std::mem::replace(&mut bounds[index as usize], value) != value {
                let waiting = |source: &&u32| !std::mem::replace(&mut is_queued[**source as usize], true);
                queue.extend(sources.targets(index).iter().filter(waiting));
            }
        }
        Ok(queue.is_empty())
    }
}

/// A stopper that plays as the rows do, until more than `longest` moves in a row have alternated round a cycle. It
/// then goes on as in `bounds`. Its first positions are those of the rows.
fn unravel(rows: &[Row<Link>], alternation: &Alternation, bounds: &[Link], longest: u32) -> Vec<Row<Link>> {
    // A position, with who moved last and how many moves have alternated.
    type Place = (u32, Option<(Player, u32)>);
    let mut places: IndexSet<Place, FixedState> = (0..rows.len() as u32).map(|index| (index, None)).collect();
    let mut unravelled = Vec::new();
    while let Some(&(from, run)) = places.get_index(unravelled.len()) {
        unravelled.push(Player::BOTH.map(|mover| {
            let length = 1 + run.filter(|&(last, _)| last != mover).map_or(0, |(_, length)| length);
            let follow = |&to: &To<Link>| match to {
                To::Open(to) if alternation.recurs(from, mover, to) => match length > longest {
                    true => To::Known(bounds[to as usize]),
                    false => To::Open(places.insert_full((to, Some((mover, length)))).0 as u32),
                },
                _ => to,
            };
            rows[from as usize][mover as usize].iter().map(follow).collect()
        }));
    }
    unravelled
}
