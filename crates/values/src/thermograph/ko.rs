//! Thermographs of games with kos (Berlekamp; Müller; Spight).
//!
//! The game lies beside a stack of coupons that fall slowly to -1. Nobody may undo the move just made, until a coupon
//! or another move has come between. A komaster may, but after any move in a ko has to answer a coupon by a move.
//!
//! The walls of each position are worked out again and again from its options': once from walls that are too good for
//! Left, and once from walls that are too good for Right. The true ones lie between, so they are known when both meet.

use std::collections::VecDeque;

use base::digraph::Digraph;
use base::error::Result;
use base::number::Dyadic;
use dashu_base::Abs;
use dashu_int::IBig;
use dashu_ratio::RBig;
use foldhash::HashMap;
use itertools::iproduct;

use super::{Floor, Score, Thermograph, Wall};
use crate::{Arena, Player, To, Value};

/// How often the positions of a cycle are gone through. Walls that meet at all do so in a few rounds.
const MOST_ROUNDS: usize = 32;

#[derive(Clone)]
pub struct KoMove {
    pub to: To<Value>,
    /// The free moves that Left has beside that, or Right if it is negative.
    pub gain: IBig,
}

/// Left's moves and Right's, in a list of positions.
pub type KoRow = [Vec<KoMove>; 2];

pub struct KoThermograph {
    pub graph: Thermograph<RBig>,
    /// The place in its row of each player's best move, at the temperature of the game.
    pub best: [Option<usize>; 2],
}

/// The rows of a cycle on which the walls depend.
pub struct Tangle(pub Vec<u32>);

/// A bound on one position, for Left to move and for Right.
#[derive(Clone, PartialEq)]
struct Bound {
    /// What each move scores.
    moves: [Vec<Wall<RBig>>; 2],
    walls: [Wall<RBig>; 2],
}

struct Solver<'a> {
    rows: &'a [KoRow],
    komaster: Option<Player>,
    leaves: HashMap<Value, [Wall<RBig>; 2]>,
    /// Worse than any score.
    hopeless: Wall<RBig>,
}

impl Arena {
    /// That of the first row.
    pub fn ko_thermograph(
        &self,
        rows: &[KoRow],
        komaster: Option<Player>,
        floor: Floor,
    ) -> Result<Result<KoThermograph, Tangle>> {
        let solver = Solver::new(rows, komaster, self)?;
        let targets = rows.iter().map(|row| row.iter().flatten().filter_map(|option| option.to.open()));
        let graph = Digraph::of(targets, &self.limits)?;
        let floor = RBig::from(floor as i8);
        let mut bounds = Player::BOTH.map(|favoured| solver.first_bounds(favoured));
        let walls = |bounds: &[Bound], row: u32| bounds[row as usize].walls.each_ref().map(|wall| wall.above(&floor));
        let mut unsettled = None;
        for component in graph.components(&self.limits)? {
            let is_cycle = component.len() > 1 || graph.targets(component[0]).contains(&component[0]);
            for _ in 0..if is_cycle { MOST_ROUNDS } else { 1 } {
                let mut has_changed = false;
                for (side, &row) in iproduct!(0..2, &component) {
                    self.limits.check()?;
                    let next = solver.improved(&bounds[side], row);
                    has_changed |= next != std::mem::replace(&mut bounds[side][row as usize], next.clone());
                }
                if !has_changed || component.iter().all(|&row| bounds[0][row as usize] == bounds[1][row as usize]) {
                    break;
                }
            }
            let open = component.iter().find(|&&row| is_cycle && walls(&bounds[0], row) != walls(&bounds[1], row));
            unsettled = open.copied().or(unsettled);
        }
        if walls(&bounds[0], 0) != walls(&bounds[1], 0) {
            return Ok(Err(Tangle(unsettled.map_or(vec![0], |row| cycle_through(&graph, row)))));
        }
        let graph = Thermograph::of_walls(walls(&bounds[0], 0));
        let best = Player::BOTH.map(|player| {
            let moves = &bounds[player.opponent() as usize][0].moves[player as usize];
            (0..moves.len()).rev().max_by_key(|&place| (moves[place].at(&graph.temperature), moves[place].at(&floor)))
        });
        Ok(Ok(KoThermograph { graph, best }))
    }
}

impl<'a> Solver<'a> {
    fn new(rows: &'a [KoRow], komaster: Option<Player>, arena: &Arena) -> Result<Self> {
        let (mut leaves, mut largest) = (HashMap::default(), RBig::ONE);
        for option in rows.iter().flatten().flatten() {
            largest = largest.max(option.gain.clone().abs().into());
            if let To::Known(value) = option.to
                && !leaves.contains_key(&value)
            {
                let graph = arena.thermograph_from(Floor::MinusOne, value)?.converted(Dyadic::to_rational, &RBig::ZERO);
                largest = graph.walls.iter().map(|wall| wall.at(&RBig::NEG_ONE).abs()).fold(largest, RBig::max);
                leaves.insert(value, graph.walls);
            }
        }
        arena.limits.ensure_room::<[Wall<RBig>; 2]>(rows.iter().flatten().map(|side| side.len() + 1).sum())?;
        Ok(Self { rows, komaster, leaves, hopeless: Wall::level(RBig::NEG_ONE, largest.times(-1 << 32)) })
    }

    fn first_bounds(&self, favoured: Player) -> Vec<Bound> {
        let walls =
            Player::BOTH.map(|mover| if mover == favoured { self.hopeless.negative() } else { self.hopeless.clone() });
        let moves = |row: &KoRow| [0, 1].map(|side| vec![walls[side].clone(); row[side].len()]);
        self.rows.iter().map(|row| Bound { moves: moves(row), walls: walls.clone() }).collect()
    }

    fn improved(&self, bounds: &[Bound], from: u32) -> Bound {
        let moves = Player::BOTH.map(|mover| {
            let score = |option: &KoMove| {
                let gain = RBig::from(&option.gain * mover.sign());
                match option.to {
                    To::Known(value) => self.leaves[&value][mover.opponent() as usize].before_move(&gain),
                    To::Open(to) => self.after(bounds, (from, mover), (to, &option.gain)).before_move(&gain),
                }
            };
            self.rows[from as usize][mover as usize].iter().map(score).collect::<Vec<_>>()
        });
        Bound { walls: Wall::from_scaffolds(&moves.each_ref().map(|moves| self.best(moves))), moves }
    }

    fn best(&self, moves: &[Wall<RBig>]) -> Wall<RBig> {
        moves.iter().cloned().reduce(|best, next| best.max(&next)).unwrap_or_else(|| self.hopeless.clone())
    }

    /// The opponent's wall just after a move.
    fn after(&self, bounds: &[Bound], (from, mover): (u32, Player), (to, gain): (u32, &IBig)) -> Wall<RBig> {
        let (next, Bound { moves, walls }) = (mover.opponent() as usize, &bounds[to as usize]);
        let retakes = |option: &KoMove| option.to.open() == Some(from) && option.gain == -gain;
        let replies = &self.rows[to as usize][next];
        if from == to || self.komaster == Some(mover.opponent()) || !replies.iter().any(retakes) {
            return walls[next].clone();
        }
        let after_coupon = match self.komaster {
            Some(_) => self.best(&moves[mover as usize]),
            None => walls[mover as usize].clone(),
        };
        let allowed = replies.iter().zip(&moves[next]).filter(|(option, _)| !retakes(option));
        allowed.fold(after_coupon.negative(), |best, (_, score)| best.max(score))
    }
}

/// A short cycle through a row that lies on one. A ko is shown only if there is no longer cycle.
fn cycle_through(graph: &Digraph, start: u32) -> Vec<u32> {
    let (mut before, mut waiting) = (HashMap::<u32, u32>::default(), VecDeque::from([start]));
    let mut cycle = vec![start];
    while let Some(row) = waiting.pop_front().filter(|_| cycle.len() <= 2) {
        for &next in graph.targets(row) {
            if next == start {
                cycle = std::iter::successors(Some(row), |row| before.get(row).copied()).collect();
            } else if let std::collections::hash_map::Entry::Vacant(place) = before.entry(next) {
                place.insert(row);
                waiting.push_back(next);
            }
        }
    }
    cycle.reverse();
    cycle
}
