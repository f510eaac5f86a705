//! How the computer chooses a move. Every function here needs a turn that has one.

use base::error::Result;
use base::number::Count;
use engine::position::{Position, Which};
use engine::rules::{Lab, Stop, stopped_early};
use fastrand::Rng;

use super::strong::{self, Advice, Timer};
use super::turn::{Move, Standing, Turn, winning_move};

/// The fallible opponent errs on one turn in so many.
const TURNS_PER_ERROR: u32 = 4;
/// The replies that are weighed on one turn, after which the best move so far is played.
const MOST_REPLIES: usize = 20_000;

pub(super) fn random(turn: &Turn, chance: &mut Rng) -> Move {
    // `usize` would give other numbers on wasm.
    turn.moves[chance.u64(..turn.moves.len() as u64) as usize].clone()
}

pub fn fallible(turn: &Turn, chance: &mut Rng, timer: &Timer) -> Result<Advice> {
    if chance.u32(..TURNS_PER_ERROR) == 0 {
        match timer.solve(strong::SOLVER, || mistake(turn, chance, timer.lab))? {
            Some(Some((best, standing))) => {
                return Ok(Advice { best, standing: Some(standing), is_sure: true, share: None });
            }
            Some(None) => {}
            None => return Ok(Advice { best: random(turn, chance), standing: None, is_sure: false, share: None }),
        }
    }
    strong::advise(turn, chance, timer)
}

/// A move that gives something away, and the standing before it.
fn mistake(turn: &Turn, chance: &mut Rng, lab: &Lab) -> Result<Option<(Move, Standing)>> {
    let standing = turn.standing(lab)?;
    for option in shuffled(turn, chance) {
        if Standing::after(&option.to, turn.mover, lab)? < standing {
            return Ok(Some((option.clone(), standing)));
        }
    }
    Ok(None)
}

pub fn perfect(turn: &Turn, chance: &mut Rng, lab: &Lab) -> Result<Move> {
    if let Some(winning) = winning_move(&turn.position, turn.mover, lab)? {
        return Ok(winning);
    }
    let standing = turn.standing(lab)?;
    if standing == Standing::Lost && !turn.is_whole {
        // Among thousands of replies, any move leaves room enough.
        return Ok(random(turn, chance));
    }
    let (mut best, mut weighed) = (None::<(Room, Count, &Move)>, 0);
    for option in shuffled(turn, chance) {
        if weighed >= MOST_REPLIES {
            break;
        }
        if standing == Standing::Drawn && Standing::after(&option.to, turn.mover, lab)? < standing {
            continue;
        }
        let room = Room::after(turn, &option.to, standing, best.as_ref().map(|(room, ..)| room), lab)?;
        weighed += room.replies;
        // Between equals, the smallest change leaves the most turns in which to go wrong.
        let change = change(&turn.position, &option.to);
        let is_better = |(other, other_change, _): &(Room, Count, _)| {
            room.compare(other).then_with(|| other_change.cmp(&change)).then(room.replies.cmp(&other.replies)).is_gt()
        };
        if best.as_ref().is_none_or(is_better) {
            best = Some((room, change, option));
        }
    }
    match best {
        Some((.., option)) => Ok(option.clone()),
        None => unlisted_draw(turn, lab),
    }
}

/// Room for a mistake: how many of the opponent's replies give something away.
struct Room {
    mistakes: usize,
    replies: usize,
}

impl Room {
    /// The count stops as soon as it is sure to fall short of `rival`.
    fn after(turn: &Turn, position: &Position, standing: Standing, rival: Option<&Self>, lab: &Lab) -> Result<Self> {
        let (all, mut replies) = (Which::All(turn.mover.opponent()), 0);
        stopped_early(position.each_move(all, lab, &mut |_, _| {
            replies += 1;
            if replies < MOST_REPLIES { Ok(()) } else { Err(Stop::Enough) }
        }))?;
        let mut room = Self { mistakes: replies, replies };
        let candidates = if standing == Standing::Lost { Which::WinningFor(turn.mover.opponent()) } else { all };
        stopped_early(position.each_move(candidates, lab, &mut |_, reply| {
            if standing == Standing::Lost || Standing::of(&reply, turn.mover, lab)? == standing {
                room.mistakes -= 1;
            }
            let is_settled = room.mistakes == 0 || rival.is_some_and(|rival| room.compare(rival).is_lt());
            if is_settled { Err(Stop::Enough) } else { Ok(()) }
        }))?;
        Ok(room)
    }

    /// By the share of the replies that are mistakes.
    fn compare(&self, other: &Self) -> std::cmp::Ordering {
        (self.mistakes * other.replies.max(1)).cmp(&(other.mistakes * self.replies.max(1)))
    }
}

/// By how many counters two positions differ, if they are made of heaps.
pub(super) fn change(from: &Position, to: &Position) -> Count {
    let total = |game: &Position| game.heaps().iter().flatten().fold(Count::ZERO, |total, heap| &total + heap);
    total(from).distance(&total(to))
}

fn shuffled<'a>(turn: &'a Turn, chance: &mut Rng) -> Vec<&'a Move> {
    let mut moves: Vec<_> = turn.moves.iter().collect();
    moves.sort_by_cached_key(|_| chance.u64(..));
    moves
}

fn unlisted_draw(turn: &Turn, lab: &Lab) -> Result<Move> {
    let mut chosen = turn.moves[0].clone();
    stopped_early(turn.position.each_move(Which::All(turn.mover), lab, &mut |name, to| {
        if Standing::after(&to, turn.mover, lab)? == Standing::Lost {
            return Ok(());
        }
        chosen = Move { name: name(), to };
        Err(Stop::Enough)
    }))?;
    Ok(chosen)
}
