//! Trying a declared split and symmetries on some states. It proves nothing, and refuses nothing that is true.

use std::cell::Cell;
use std::collections::BTreeSet;
use std::hash::BuildHasher;
use std::slice;
use std::sync::atomic::{AtomicU64, Ordering};

use base::digraph::Explorer;
use base::error::{Error, Result};
use base::words::plural;
use data::{Datum, Function};
use engine::rules::{Flow, Lab, Stop, stopped_early};
use engine::solve::after_move;
use foldhash::fast::FixedState;
use itertools::Itertools;
use values::Player;

use crate::declarations::{Declarations, blame, image};
use crate::user_state::UserState;

/// A state with more moves than this is not checked.
const MOST_MOVES: usize = 2000;
/// A thorough check takes so many states near the start, and from each of some random plays so many on the way and
/// so many at the end.
const NEAREST: usize = 24;
const PLAYS: u64 = 4;
const PER_PLAY: usize = 6;
/// The moves that are listed for one play, or for the states near the start.
const MOVES_LISTED: usize = 5000;
/// The moves that one comparison of game trees may list at least, and those of a thorough check beyond that.
const LEAST_COMPARED: usize = 1000;
const MOST_COMPARED: usize = 40_000;
/// The moves that such a comparison goes through in all its rounds.
const MOST_REFINED: usize = 1 << 22;

/// Receives the points of a move, which are `none` where there are none to win, and the states that it leaves.
pub(crate) type TakeMove<'a> = dyn FnMut(Datum, &[UserState]) -> Flow + 'a;

/// A rule as it is without its declarations.
pub(crate) trait Undeclared {
    fn function(&self) -> &Function;
    fn players(&self) -> &'static [Player];
    fn each_move(&self, from: &UserState, player: Player, lab: &Lab, visit: &mut TakeMove) -> Flow;
}

/// Fails if it finds a state for which a declaration changes the game tree.
pub(crate) fn spot_check(
    rule: &dyn Undeclared,
    declared: &Declarations,
    starts: &[UserState],
    lab: &Lab,
) -> Result<()> {
    if *declared == Declarations::default() {
        return Ok(());
    }
    // A table may start a rule a million times. Every start is tried, and ever fewer with their followers.
    let passed = lab.shared(&(rule.function().clone(), declared.clone()), AtomicU64::default)?;
    let count = passed.load(Ordering::Relaxed);
    let is_thorough = count < 8 || count.is_power_of_two();
    let check = Check { rule, declared, lab, moves_left: Cell::new(if is_thorough { MOST_COMPARED } else { 0 }) };
    let mut sample = Vec::new();
    for (index, start) in starts.iter().enumerate() {
        if is_thorough && index < 4 {
            check.add_followers(start, &mut sample)?;
        }
        sample.push(start.clone());
    }
    for state in sample.iter().filter(|state| state.other_game().is_none()).unique() {
        check.symmetries_at(state)?;
        check.split_at(state)?;
    }
    passed.fetch_add(1, Ordering::Relaxed);
    Ok(())
}

/// States side by side, in order.
type Sum = Vec<UserState>;

struct Move {
    player: Player,
    points: Datum,
    to: Sum,
}

struct Check<'a> {
    rule: &'a dyn Undeclared,
    declared: &'a Declarations,
    lab: &'a Lab<'a>,
    /// For the comparisons of game trees.
    moves_left: Cell<usize>,
}

impl Check<'_> {
    /// The moves of both players, unless they are too many.
    fn moves(&self, sum: &[UserState]) -> Result<Option<Vec<Move>>> {
        let mut moves = Vec::new();
        for ((index, state), &player) in sum.iter().enumerate().cartesian_product(self.rule.players()) {
            let is_cut = stopped_early(self.rule.each_move(state, player, self.lab, &mut |points, to| {
                self.lab.limits.check()?;
                let mut to: Sum = after_move(sum, index, to);
                to.sort_unstable();
                moves.push(Move { player, points, to });
                if moves.len() > MOST_MOVES { Err(Stop::Enough) } else { Ok(()) }
            }))?;
            if is_cut {
                return Ok(None);
            }
        }
        Ok(Some(moves))
    }

    /// The states that one move can leave, in which play has not gone on in another game.
    fn next_states(&self, state: &UserState) -> Result<Vec<UserState>> {
        let moves = self.moves(slice::from_ref(state))?.unwrap_or_default();
        Ok(moves.into_iter().flat_map(|found| found.to).filter(|state| state.other_game().is_none()).collect())
    }

    /// Late states come first, since they show a mistake most plainly.
    fn add_followers(&self, start: &UserState, sample: &mut Vec<UserState>) -> Result<()> {
        for seed in 0..PLAYS {
            let (mut play, mut listed) = (vec![start.clone()], 0);
            while listed < MOVES_LISTED {
                let mut next = self.next_states(&play[play.len() - 1])?;
                if next.is_empty() {
                    break;
                }
                // A rule's states may grow without end, so a move counts for its size too.
                listed += next.len() + next[0].value().shortened(MOVES_LISTED).len() / 16;
                let draw = FixedState::with_seed(seed).hash_one(play.len() as u64);
                play.push(next.swap_remove((draw % next.len() as u64) as usize));
            }
            sample.extend(play.iter().rev().take(PER_PLAY).cloned());
            sample.extend(play.iter().rev().step_by(play.len().div_ceil(PER_PLAY)).cloned());
        }
        let (mut explorer, mut nearest) = (Explorer::starting_at(start.clone()), Vec::new());
        while let Some(state) = explorer.next().filter(|_| nearest.len() < NEAREST) {
            if explorer.len() < NEAREST {
                for next in self.next_states(&state)? {
                    explorer.meet(next, None, self.lab.limits)?;
                }
            }
            nearest.push(state);
        }
        sample.extend(nearest.into_iter().rev());
        Ok(())
    }

    fn symmetries_at(&self, state: &UserState) -> Result<()> {
        let Some(first) = self.declared.symmetries.first() else { return Ok(()) };
        let try_on = |symmetry, other: UserState, how| match self.difference(state, slice::from_ref(&other))? {
            Some(depth) => Err(failure(symmetry, "symmetry", state, how, &other.value(), depth)),
            None => Ok(()),
        };
        for symmetry in &self.declared.symmetries {
            try_on(symmetry, image(symmetry, state, self.lab)?, "it gives")?;
        }
        // Each step of a long chain may look right, while its ends differ.
        try_on(first, self.declared.normal(state, self.lab)?, "what is declared leads, step by step, to")
    }

    fn split_at(&self, state: &UserState) -> Result<()> {
        let (Some(split), Some(parts)) = (&self.declared.split, self.declared.parts(state, self.lab)?) else {
            return Ok(());
        };
        if let Some(depth) = self.difference(state, &parts)? {
            let sum = Datum::parts(&parts.iter().map(UserState::value).collect_vec())?;
            return Err(failure(split, "split", state, "it gives", &sum, depth));
        }
        parts.iter().unique().try_for_each(|part| self.symmetries_at(part))
    }

    /// Within how many moves the game trees of a state and a sum are found to differ.
    fn difference(&self, state: &UserState, sum: &[UserState]) -> Result<Option<usize>> {
        let state = slice::from_ref(state);
        // Options that the declarations do not make equal may still be alike, so only the trees can refute them.
        if state == sum || self.reduced_moves(state)?.zip(self.reduced_moves(sum)?).is_some_and(|(a, b)| a == b) {
            return Ok(None);
        }
        let trees = self.explore([state.into(), sum.iter().cloned().sorted().collect()])?;
        trees.first_difference(self.lab)
    }

    fn reduced_moves(&self, sum: &[UserState]) -> Result<Option<BTreeSet<(Player, Datum, Sum)>>> {
        let reduced = |Move { player, points, to }| {
            let mut sum = Sum::new();
            to.iter().try_for_each(|state| self.declared.add_reduced(state, &mut sum, self.lab))?;
            sum.sort_unstable();
            Ok((player, points, sum))
        };
        self.moves(sum)?.map(|moves| moves.into_iter().map(reduced).collect()).transpose()
    }

    fn explore(&self, [first, second]: [Sum; 2]) -> Result<Trees> {
        let most = (self.moves_left.get() / 2).max(LEAST_COMPARED);
        let (mut explorer, mut listed) = (Explorer::starting_at(first), 0);
        explorer.meet(second, None, self.lab.limits)?;
        let mut trees = Trees { rows: Vec::new(), positions: 0, depth: None };
        let (mut depth, mut end_of_level) = (0, explorer.len());
        while let Some(sum) = explorer.next() {
            if trees.rows.len() == end_of_level {
                (depth, end_of_level) = (depth + 1, explorer.len());
            }
            let Some(moves) = (if listed < most || depth == 0 { self.moves(&sum)? } else { None }) else {
                trees.depth = Some(depth);
                break;
            };
            listed +=
                moves.len() + Datum::parts(&sum.iter().map(UserState::value).collect_vec())?.shortened(most).len() / 16;
            let arrow = |Move { player, points, to }| {
                Ok((FixedState::default().hash_one((player, points)), explorer.meet(to, None, self.lab.limits)?))
            };
            trees.rows.push(moves.into_iter().map(arrow).collect::<Result<_>>()?);
        }
        self.moves_left.set(self.moves_left.get().saturating_sub(listed));
        Ok(Trees { positions: explorer.len(), ..trees })
    }
}

/// The followers of two positions, which have the numbers 0 and 1, nearest first.
struct Trees {
    /// For each move, a hash of its player and points, and the number of what it leaves. The farthest have no row.
    rows: Vec<Vec<(u64, u32)>>,
    positions: usize,
    /// For how many moves all plays are known, unless they are known to their ends.
    depth: Option<usize>,
}

impl Trees {
    /// After each round, positions have equal hashes if their trees agree for one move more.
    fn first_difference(&self, lab: &Lab) -> Result<Option<usize>> {
        let size = self.positions + self.rows.iter().map(Vec::len).sum::<usize>();
        let (mut hashes, mut kinds) = (vec![0u64; self.positions], 1);
        for round in 1..=self.depth.unwrap_or(usize::MAX).min(MOST_REFINED / size) {
            lab.limits.check()?;
            let hash = |row: &Vec<(u64, u32)>| {
                let options: BTreeSet<_> = row.iter().map(|&(label, to)| (label, hashes[to as usize])).collect();
                FixedState::default().hash_one(options)
            };
            hashes = self.rows.iter().map(hash).pad_using(self.positions, |_| 0).collect();
            if hashes[0] != hashes[1] {
                return Ok(Some(round));
            }
            let before = std::mem::replace(&mut kinds, hashes.iter().unique().count());
            if kinds == before && self.depth.is_none() {
                break;
            }
        }
        Ok(None)
    }
}

fn failure(function: &Function, what: &str, state: &UserState, how: &str, other: &Datum, depth: usize) -> Error {
    let (other, moves) = (other.shortened(200), plural(depth, "move"));
    let hint = format!("{how} {other}, and the two game trees differ within {moves}; equal values are not enough");
    blame(function, state, Error::input(format!("the declared {what} does not hold")).with_hint(hint))
}
