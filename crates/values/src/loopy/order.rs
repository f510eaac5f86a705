//! Comparison, by playing the difference: `low <= high` when Left, moving second, survives `high - low`.
//!
//! Between stoppers any endless play is survival. Otherwise it must not stay for good in the one game whose endless
//! play counts against her.

use std::cell::OnceCell;
use std::collections::BTreeSet;

use base::digraph::{Digraph, Fate, Labels};
use base::error::{Error, Result};
use dashu_base::UnsignedAbs;
use dashu_int::{IBig, UBig};
use foldhash::fast::FixedState;
use indexmap::IndexSet;

use super::pool::{Kind, Link, Pool, To};
use crate::{Player, Value};

/// The most positions of differences that one operation goes through.
const MAX_CLAIMS: usize = 10_000_000;
/// More ups, or a larger nimber, than this are first held against `over` and `under`.
const FEW: u8 = 16;

/// That Left survives `high - low` when `mover` starts.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Claim {
    pub low: Link,
    pub high: Link,
    pub mover: Player,
}

/// The claims that one depends on.
#[derive(Default)]
struct Difference {
    claims: IndexSet<Claim, FixedState>,
    moves: Digraph,
    /// For each move in order, whether endlessly many of its kind let Left survive.
    saving: Vec<bool>,
    /// The best that the mover gets by a move to a claim that is settled.
    outside: Vec<Fate>,
}

impl Pool<'_> {
    pub fn at_most(&mut self, low: Link, high: Link) -> Result<bool> {
        self.holds(Claim { low, high, mover: Player::Right })
    }

    /// Whether `a` is at least as good as `b` for `player`.
    pub fn prefers(&mut self, player: Player, a: Link, b: Link) -> Result<bool> {
        if player == Player::Left { self.at_most(b, a) } else { self.at_most(a, b) }
    }

    pub fn holds(&mut self, claim: Claim) -> Result<bool> {
        if let Some(holds) = self.settled(claim)? {
            return Ok(holds);
        }
        if let Some(holds) = self.by_bounds(claim)? {
            return Ok(holds);
        }
        let (difference, limits) = (self.explore(claim)?, &self.arena.limits);
        let Difference { claims, moves, outside, .. } = &difference;
        let labels = Labels::of(moves, &moves.reversed(limits)?, &|vertex| outside[vertex as usize], limits)?;
        let mut survives: Vec<bool> = difference.fates_of_left(&labels).map(|fate| fate != Fate::Loss).collect();
        if self.is_non_stopper(claim.low) || self.is_non_stopper(claim.high) {
            while let narrower = self.force_a_saving_move(&difference, &survives)?
                && narrower != survives
            {
                survives = narrower;
            }
        }
        limits.ensure_room::<[Claim; 3]>(claims.len())?;
        self.claims.extend(claims.iter().copied().zip(survives.iter().copied()));
        Ok(survives[0])
    }

    fn settled(&self, claim: Claim) -> Result<Option<bool>> {
        let Claim { low, high, mover } = claim;
        let [on, off] = Player::BOTH.map(Self::best_for);
        Ok(match (low, high, mover) {
            (Link::Finite(low), Link::Finite(high), Player::Right) => Some(self.arena.at_most(low, high)?),
            (Link::Finite(low), Link::Finite(high), Player::Left) => Some(!self.arena.at_most(high, low)?),
            _ if high == on || low == off || low == high && mover == Player::Right => Some(true),
            (Link::Finite(_), ..) if high == off => Some(false),
            (_, Link::Finite(_), _) if low == on => Some(false),
            _ => self.claims.get(&claim).copied(),
        })
    }

    /// A number x with many ups or a large nimber lies between x + under and x + over, which often settles a claim.
    fn by_bounds(&mut self, claim: Claim) -> Result<Option<bool>> {
        let simple = claim.low.finite().or(claim.high.finite()).and_then(|value| self.arena.as_simple(value));
        let large = simple.filter(|simple| (&simple.ups).unsigned_abs().max(simple.star.big()) > UBig::from(FEW));
        // Nothing new is interned while drafts are being simplified.
        let Some(simple) = large.filter(|_| self.drafts == 0) else { return Ok(None) };
        let (number, pass) = (To::Known(Link::Finite(self.arena.number(simple.number.clone())?)), To::Open(0));
        let [over, under] =
            [self.intern(&[[vec![number], vec![pass]]])?[0], self.intern(&[[vec![pass], vec![number]]])?[0]];
        let node_is_high = claim.low.finite().is_some();
        let node = if node_is_high { claim.high } else { claim.low };
        if self.at_most(over, node)? {
            return Ok(Some(node_is_high));
        }
        if self.at_most(node, under)? {
            return Ok(Some(!node_is_high));
        }
        let with = |bound| if node_is_high { Claim { low: bound, ..claim } } else { Claim { high: bound, ..claim } };
        let (harder, easier) = if node_is_high { (over, under) } else { (under, over) };
        Ok(if self.holds(with(harder))? { Some(true) } else { (!self.holds(with(easier))?).then_some(false) })
    }

    fn explore(&self, root: Claim) -> Result<Difference> {
        let (mut found, limits, stops) = (Difference::default(), &self.arena.limits, OnceCell::new());
        found.claims.insert(root);
        while let Some(&Claim { low, high, mover }) = found.claims.get_index(found.outside.len()) {
            if found.claims.len() + self.claims.len() > MAX_CLAIMS {
                return Err(Error::input(format!("these loopy games take over {MAX_CLAIMS} positions to compare")));
            }
            let next = mover.opponent();
            let in_high = self.useful_options(high, mover, low, &stops)?.into_iter();
            let in_low = self.useful_options(low, next, high, &stops)?.into_iter();
            let options = (in_high.map(|high| (Claim { low, high, mover: next }, self.favoured == Player::Left)))
                .chain(in_low.map(|low| (Claim { low, high, mover: next }, self.favoured == Player::Right)));
            let (mut outside, mut open) = (Fate::Loss, Vec::new());
            for (option, saving) in options {
                match self.settled(option)? {
                    Some(holds) if holds == (mover == Player::Left) => {
                        outside = Fate::Win;
                        open.clear();
                        break;
                    }
                    Some(_) => {}
                    None => open.push((option, saving)),
                }
            }
            for (option, saving) in open {
                found.moves.push(found.claims.insert_full(option).0 as u32, limits)?;
                found.saving.push(saving);
            }
            found.moves.close(limits)?;
            found.outside.push(outside);
        }
        Ok(found)
    }

    /// The options of `game` that matter beside `other`. A large integer is never counted down one by one.
    fn useful_options(
        &self,
        game: Link,
        player: Player,
        other: Link,
        stops: &OnceCell<BTreeSet<UBig>>,
    ) -> Result<Vec<Link>> {
        if self.is_avoided(game, other) {
            return Ok(Vec::new());
        }
        let integer = game.finite().and_then(|value| self.arena.as_number(value)?.integer());
        let reach = UBig::from(2 * self.drafts + 2);
        let far = integer.filter(|&integer| integer * player.sign() > IBig::from(reach.clone()));
        let (Some(integer), Some(Kind::Draft)) = (far, self.kind(other)) else { return self.options(game, player) };
        // A move in the integer matters only if the draft equals a smaller one. A draft that is a number is within
        // `reach` of 0 or of a stop of some finite option, so the integers that are not can be skipped.
        let below = integer.unsigned_abs() - 1u8;
        let stop = stops.get_or_init(|| self.sizes_of_stops()).range(..=&below + &reach).next_back();
        let size = below.min(stop.map_or(reach.clone(), |stop| stop + &reach));
        Ok(vec![Link::Finite(self.arena.number(IBig::from(size) * player.sign())?)])
    }

    fn sizes_of_stops(&self) -> BTreeSet<UBig> {
        let values = self.nodes.iter().flat_map(|node| node.options.iter().flatten()).filter_map(|link| link.finite());
        let stops = |value: Value| Player::BOTH.map(|player| self.arena.stop(value, player).floor_at(0).unsigned_abs());
        values.flat_map(stops).collect()
    }

    /// Where Left can win, or force a saving move to a place where she `survives`.
    fn force_a_saving_move(&self, difference: &Difference, survives: &[bool]) -> Result<Vec<bool>> {
        let limits = &self.arena.limits;
        let (mut moves, mut outside) = (Digraph::default(), difference.outside.clone());
        let mut saving = difference.saving.iter();
        for (vertex, claim) in (0..).zip(&difference.claims) {
            for (&target, &saving) in difference.moves.targets(vertex).iter().zip(&mut saving) {
                if !saving {
                    moves.push(target, limits)?;
                } else if survives[target as usize] == (claim.mover == Player::Left) {
                    outside[vertex as usize] = Fate::Win;
                }
            }
            moves.close(limits)?;
        }
        let labels = Labels::of(&moves, &moves.reversed(limits)?, &|vertex| outside[vertex as usize], limits)?;
        Ok(difference.fates_of_left(&labels).map(|fate| fate == Fate::Win).collect())
    }
}

impl Difference {
    fn fates_of_left(&self, labels: &Labels) -> impl Iterator<Item = Fate> {
        let for_left =
            |(claim, &fate): (&Claim, &Fate)| if claim.mover == Player::Left { fate } else { fate.opposite() };
        self.claims.iter().zip(&labels.fates).map(for_left)
    }
}
