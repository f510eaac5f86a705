//! The value of a region, from the rules.
//!
//! Play can go round, so each position has a floor for each player: a value that is sure whoever wins the kos. It starts
//! as "the opponent gets every point", and is raised from the floors of the options until the two meet or stop moving.
//! A move that makes a stone safe cannot be undone, so what it leaves is solved first, on its own.

use std::sync::{Mutex, PoisonError};

use base::error::{Error, Result};
use base::stack::with_stack;
use base::words::grouped;
use engine::rules::{Lab, Worth};
use foldhash::HashMap;
use foldhash::fast::FixedState;
use indexmap::IndexSet;
use itertools::iproduct;
use smallvec::SmallVec;
use values::{Arena, Options, Player, Value};

use crate::points::Points;
use crate::region::{Played, Shape, Stones};

/// The most new positions for one question.
const MAX_POSITIONS: usize = 1_000_000;
/// How often the positions of one shape are gone through before their floors are left as they are.
const MOST_ROUNDS: usize = 12;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Position {
    shape: u32,
    stones: Stones<1>,
}

struct Entry {
    worth: Worth,
    /// The last round that has come to it, or `DONE`.
    round: u64,
}

const DONE: u64 = u64::MAX;

struct Move {
    point: usize,
    /// Black's prisoners less White's, and the territory that it closes.
    gain: i64,
    parts: SmallVec<[Position; 2]>,
    is_lasting: bool,
}

/// One pass through the positions of a shape.
struct Round {
    number: u64,
    seen: Vec<Position>,
    has_changed: bool,
}

/// The shapes and their parts, with each part's points.
type Parts = SmallVec<[(u32, Points<1>); 2]>;

#[derive(Default)]
struct Tables {
    shapes: IndexSet<Shape<1>, FixedState>,
    /// What is left of a shape when some stones become safe.
    parts: HashMap<(u32, Stones<1>), Parts>,
    entries: HashMap<Position, Entry>,
    rounds: u64,
}

pub struct Solver<'a> {
    tables: &'a mut Tables,
    arena: &'a Arena,
    most_entries: usize,
}

impl Solver<'_> {
    pub fn with<T>(lab: &Lab, work: impl FnOnce(&mut Solver) -> Result<T>) -> Result<T> {
        let tables: &Mutex<Tables> = lab.shared(&(), Mutex::default)?;
        let tables = &mut *tables.lock().unwrap_or_else(PoisonError::into_inner);
        work(&mut Solver { most_entries: tables.entries.len() + MAX_POSITIONS, tables, arena: lab.arena() })
    }

    pub fn worth(&mut self, shape: Shape<1>, stones: Stones<1>) -> Result<Worth> {
        let shape = self.tables.shapes.insert_full(shape).0 as u32;
        self.solved(Position { shape, stones })
    }

    /// The moves that the floors were made from, each with the worth of what it leaves. No other move is better.
    pub fn useful_moves(&mut self, shape: Shape<1>, stones: Stones<1>) -> Result<[Vec<(usize, Worth)>; 2]> {
        let position = Position { shape: self.tables.shapes.insert_full(shape).0 as u32, stones };
        self.solved(position)?;
        Ok(self.draft(position, &mut |solver, part| solver.solved(part))?.1)
    }

    fn shape(&self, position: Position) -> &Shape<1> {
        &self.tables.shapes[position.shape as usize]
    }

    /// A player's score if all the points become that player's. The opponent can hold it to that by never moving.
    fn everything(&self, position: Position, player: Player) -> i64 {
        let [own, other] = [player, player.opponent()].map(|side| i64::from(position.stones[side as usize].len()));
        (self.shape(position).neighbours.len() as i64 - own + other) * i64::from(player.sign())
    }

    /// Where every point touches one player's safe stones and none the other's, each move costs the mover a point.
    fn territory(&self, position: Position) -> Option<i64> {
        let Shape { neighbours, walled } = self.shape(position);
        let owns = |player: &Player| {
            walled[player.opponent() as usize].is_empty() && walled[*player as usize].len() as usize == neighbours.len()
        };
        Player::BOTH.into_iter().find(owns).map(|owner| self.everything(position, owner))
    }

    fn exactly(&self, score: i64) -> Result<Worth> {
        Ok(Worth { floors: [self.arena.integer(score)?; 2], is_final: true })
    }

    fn solved(&mut self, position: Position) -> Result<Worth> {
        if let Some(Entry { worth, round: DONE }) = self.tables.entries.get(&position) {
            return Ok(*worth);
        } else if let Some(score) = self.territory(position) {
            return self.exactly(score);
        }
        for rounds_left in (0..MOST_ROUNDS).rev() {
            self.tables.rounds += 1;
            let mut round = Round { number: self.tables.rounds, seen: Vec::new(), has_changed: false };
            if self.visit(position, &mut round)?.value().is_some() {
                break;
            } else if !round.has_changed || rounds_left == 0 {
                let is_final =
                    !round.has_changed && round.seen.iter().all(|seen| self.tables.entries[seen].worth.is_final);
                for seen in &round.seen {
                    let entry = self.tables.entries.get_mut(seen).expect("it was seen");
                    (entry.round, entry.worth.is_final) = (DONE, is_final || entry.round == DONE);
                }
                break;
            }
        }
        Ok(self.tables.entries[&position].worth)
    }

    /// Raises the floors of a position, once in a round.
    fn visit(&mut self, position: Position, round: &mut Round) -> Result<Worth> {
        let before = match self.tables.entries.get(&position) {
            Some(entry) if entry.round == DONE || entry.round == round.number => return Ok(entry.worth),
            Some(entry) => entry.worth,
            None => self.first_worth(position)?,
        };
        self.arena.limits.check()?;
        self.tables.entries.insert(position, Entry { worth: before, round: round.number });
        round.seen.push(position);
        let of_part = &mut |solver: &mut Solver, part: Position| match part.shape == position.shape {
            true => solver.visit(part, round),
            false => solver.solved(part),
        };
        let (worth, _) = with_stack(|| self.draft(position, of_part))?;
        round.has_changed |= worth.floors != before.floors;
        let entry = Entry { worth, round: if worth.value().is_some() { DONE } else { round.number } };
        self.tables.entries.insert(position, entry);
        Ok(worth)
    }

    fn first_worth(&self, position: Position) -> Result<Worth> {
        let entries = &self.tables.entries;
        if entries.len() >= self.most_entries {
            return Err(Error::input(format!("it takes more than {} positions", grouped(MAX_POSITIONS))));
        } else if entries.len() == entries.capacity() {
            self.arena.limits.ensure_room::<[(Position, Entry); 3]>(entries.len())?;
        }
        let floors = Player::try_both(|player| self.arena.integer(self.everything(position, player.opponent())))?;
        Ok(Worth { floors, is_final: true })
    }

    /// Lasting moves come first, by how little they leave to solve; then those that are near the mover's stones.
    fn moves(&mut self, from: Position, shape: &Shape<1>, mover: Player, only_lasting: bool) -> Vec<Move> {
        let (own, empty) = (mover as usize, shape.all() - from.stones[0] - from.stones[1]);
        let near = shape.walled[own] | shape.beside(from.stones[own]);
        let points = if only_lasting { empty & shape.walled[own] } else { empty };
        let played = points.iter().filter_map(|point| Some((point, shape.play(from.stones, empty, point, mover)?)));
        let mut moves: Vec<_> = played.map(|(point, played)| self.move_for(from, point, played, mover)).collect();
        moves.sort_by_cached_key(|option| {
            let size = option.parts.iter().map(|&part| self.shape(part).neighbours.len()).max();
            let room = (shape.neighbours[option.point] & empty).len();
            (size, -option.gain * i64::from(mover.sign()), !near.has(option.point), std::cmp::Reverse(room))
        });
        moves
    }

    fn move_for(
        &mut self,
        from: Position,
        point: usize,
        Played { stones, safe, captured }: Played<1>,
        mover: Player,
    ) -> Move {
        let mut gain = i64::from(captured) * i64::from(mover.sign());
        if safe == [Points::NONE; 2] {
            return Move { point, gain, parts: [Position { stones, ..from }].into_iter().collect(), is_lasting: false };
        }
        let Tables { shapes, parts, .. } = &mut *self.tables;
        let parts = parts.entry((from.shape, safe)).or_insert_with(|| {
            let whole = shapes[from.shape as usize].clone();
            let part = |points| (shapes.insert_full(whole.part(points, safe)).0 as u32, points);
            whole.components(whole.all() - safe[0] - safe[1]).map(part).collect()
        });
        let part =
            |&(shape, points): &(u32, Points<1>)| Position { shape, stones: stones.map(|own| own.within(points)) };
        let mut parts: SmallVec<[_; 2]> = parts.iter().map(part).collect();
        parts.retain(|part| self.territory(*part).map(|score| gain += score).is_none());
        Move { point, gain, parts, is_lasting: true }
    }

    fn after(&mut self, option: &Move, of_part: &mut OfPart) -> Result<Worth> {
        let (arena, gain) = (self.arena, self.exactly(option.gain)?);
        option.parts.iter().try_fold(gain, |total, &part| total.plus(&of_part(self, part)?, arena))
    }

    /// The floors that the options give. A move is left out, with all that follows it, if it is seen to change nothing.
    fn draft(&mut self, from: Position, of_part: &mut OfPart) -> Result<(Worth, [Kept; 2])> {
        let shape = self.shape(from).clone();
        let mut waiting = Player::BOTH.map(|mover| self.moves(from, &shape, mover, false));
        let mut kept: [Kept; 2] = Default::default();
        let mut next = Player::BOTH.map(|mover| waiting[mover as usize].iter().filter(|it| it.is_lasting).count());
        loop {
            for mover in Player::BOTH {
                let (side, best) = (mover as usize, self.everything(from, mover) - i64::from(mover.sign()));
                for option in waiting[side].drain(..std::mem::take(&mut next[side])).collect::<Vec<_>>() {
                    let worth = self.after(&option, of_part)?;
                    kept[side].push((option.point, worth));
                    // No move can do better than to keep all the other points.
                    if worth.floors[side] == self.arena.integer(best)? {
                        waiting[side].clear();
                        break;
                    }
                }
            }
            let floor = |side: Player| {
                let floors =
                    |kept: &Vec<(usize, Worth)>| kept.iter().map(|it| it.1.floors[side as usize]).collect::<Options>();
                self.arena.make(&mut kept.each_ref().map(floors))
            };
            let floors = Player::try_both(floor)?;
            let mut needed = None;
            for (mover, place) in iproduct!(Player::BOTH, 0..shape.neighbours.len()) {
                if let (None, Some(option)) = (needed, waiting[mover as usize].get(place))
                    && !self.is_refuted(option, &shape, mover, floors[mover as usize])?
                {
                    needed = Some((mover as usize, place));
                }
            }
            let Some((side, place)) = needed else {
                let is_final = floors[0] == floors[1] || kept.iter().flatten().all(|(_, worth)| worth.is_final);
                return Ok((Worth { floors, is_final }, kept));
            };
            waiting[side][..=place].rotate_right(1);
            next[side] = 1;
        }
    }

    /// Whether a lasting reply is sure to leave the opponent of `mover` at least `hope`, the most that the game may be
    /// worth to that player without this move. By the gift-horse principle the move then changes nothing.
    fn is_refuted(&mut self, option: &Move, shape: &Shape<1>, mover: Player, hope: Value) -> Result<bool> {
        let replier = mover.opponent();
        for mut reply in self.moves(option.parts[0], shape, replier, true) {
            reply.gain += option.gain;
            let worth = self.after(&reply, &mut |solver, part| solver.solved(part))?;
            if self.arena.prefers(replier, worth.floors[replier as usize], hope)? {
                return Ok(true);
            }
        }
        Ok(false)
    }
}

/// The points of a player's moves that count, each with what it leads to.
type Kept = Vec<(usize, Worth)>;

/// Gives the worth of a part of an option.
type OfPart<'a> = dyn FnMut(&mut Solver, Position) -> Result<Worth> + 'a;
