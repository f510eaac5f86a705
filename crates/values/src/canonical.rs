//! From options to the canonical form: remove dominated options, bypass reversible ones, and know the simple values.

use std::cmp::Ordering;

use base::error::Result;
use base::number::Dyadic;
use base::stack::with_stack;
use foldhash::HashMap;
use smallvec::{Array, SmallVec};

use super::order::{Cut, at_most_by_cuts};
use super::{Arena, Options, Player, Simple, Value};

/// With more options than these, the mex rule is tried before any are compared.
const MANY: usize = 6;

impl Arena {
    /// The value of the game with these options for Left and for Right, which are used as scratch space.
    pub fn make(&self, sides: &mut [Options; 2]) -> Result<Value> {
        self.step()?;
        let cuts = match self.cuts_of_options([&sides[0], &sides[1]]) {
            [Some(left), Some(right)] if self.compare_cuts(left, right) != Ordering::Less => [left, right],
            cuts => return self.number_between(cuts),
        };
        if sides.iter().any(|side| side.len() > MANY) {
            for side in sides.iter_mut() {
                side.sort_unstable();
                side.dedup();
            }
            if let Some(mex) = self.by_mex(sides) {
                return self.simple(mex);
            }
        }
        for (player, side) in Player::BOTH.into_iter().zip(&mut *sides).filter(|(_, side)| side.len() > 1) {
            self.keep_best(side, player)?;
            side.sort_unstable();
        }
        let Some(key) = short_form(sides) else { return self.without_reversible(sides, cuts) };
        match self.short_forms.get(&key) {
            Some(&value) => Ok(value),
            None => self.short_forms.insert(key, self.without_reversible(sides, cuts)?, &self.limits).copied(),
        }
    }

    /// The value of a game that is no number, from options that are ascending, with none dominated.
    #[inline(never)]
    fn without_reversible(&self, sides: &[Options; 2], cuts: [Cut; 2]) -> Result<Value> {
        if let Some(mex) = self.by_mex(sides) {
            return self.simple(mex);
        }
        let nimber_bound = sides.iter().flatten().map(|&option| self.facts(option).nimber_bound).max().unwrap_or(1);
        let mut draft = Draft { arena: self, sides, cuts, nimber_bound, known: None };
        let bypassed = Player::try_both(|player| draft.bypass(player))?;
        let [left, right] = [0, 1].map(|side| &bypassed[side].as_ref().unwrap_or(&sides[side])[..]);
        match self.recognise([left, right]) {
            Some(simple) => self.simple(simple),
            None => self.braces([left, right]),
        }
    }

    fn number_between(&self, [low, high]: [Option<Cut>; 2]) -> Result<Value> {
        let key = [low, high].map(|cut| cut.map(|cut| (cut.stop, cut.above)));
        if let Some(&number) = self.between.get(&key) {
            return Ok(number);
        }
        let low = low.map(|cut| (self.number_at(cut), !cut.above));
        let high = high.map(|cut| (self.number_at(cut), cut.above));
        self.between.insert(key, self.number(Dyadic::simplest_between(low, high))?, &self.limits).copied()
    }

    /// Drops each option that `player` likes no better than another, and keeps the order of the rest.
    pub(super) fn keep_best(&self, options: &mut Options, player: Player) -> Result<()> {
        keep_best_by(options, |a, b| self.prefers(player, a, b))
    }

    /// When both players have the same options, each one number plus a nimber, the mex rule gives the value.
    fn by_mex(&self, [left, right]: &[Options; 2]) -> Option<Simple> {
        let first = self.as_simple(*left.first().filter(|_| left == right)?)?;
        let star =
            |&option| self.as_simple(option).filter(|it| it.ups.is_zero() && it.number == first.number)?.star.small();
        let mut stars = left.iter().map(star).collect::<Option<SmallVec<[u64; 8]>>>()?;
        stars.sort_unstable();
        Some(first.with_only_star((0..).zip(stars).take_while(|(wanted, star)| wanted == star).count() as u64))
    }

    /// The simple value that has this canonical form, if one has. The form is no number's.
    fn recognise(&self, sides: [&[Value]; 2]) -> Option<Simple> {
        if sides[0] == sides[1] {
            return self.by_mex(&sides.map(Options::from_slice)).filter(|mex| mex.star == sides[0].len().into());
        }
        Player::BOTH.into_iter().find_map(|leader| {
            let (own, &[reply]) = (sides[leader as usize], sides[leader.opponent() as usize]) else { return None };
            if own.len() > 2 || !own.contains(&self.cut(reply, leader).stop) {
                return None;
            }
            let candidate =
                self.as_simple(reply).filter(|reply| reply.leader() != Some(leader.opponent()))?.plus_up_star(leader);
            let options = candidate.options(leader);
            let same = |option: &Simple| own.iter().any(|&value| self.as_simple(value) == Some(option));
            (options.len() == own.len() && options.iter().all(same)).then_some(candidate)
        })
    }
}

/// Each player's options in one number, if they are one or two.
#[inline]
fn short_form([left, right]: &[Options; 2]) -> Option<[u64; 2]> {
    let pair = |side: &[Value]| match side {
        [first @ last] | [first, last] => Some(u64::from(first.0) << 32 | u64::from(last.0)),
        _ => None,
    };
    Some([pair(left)?, pair(right)?])
}

/// [`Arena::keep_best`] for any order.
#[inline]
pub(super) fn keep_best_by<A: Array<Item: Copy>>(
    options: &mut SmallVec<A>,
    mut prefers: impl FnMut(A::Item, A::Item) -> Result<bool>,
) -> Result<()> {
    let slots = &mut options[..];
    let mut kept = 0;
    'options: for next in 0..slots.len() {
        let (option, mut still) = (slots[next], 0);
        for index in 0..kept {
            let rival = slots[index];
            // The kept options are pairwise confused, so one that is above `option` means that none is below it.
            if index == still && prefers(rival, option)? {
                continue 'options;
            }
            if !prefers(option, rival)? {
                slots[still] = rival;
                still += 1;
            }
        }
        slots[still] = option;
        kept = still + 1;
    }
    options.truncate(kept);
    Ok(())
}

/// A game that is no number, and is not yet in the arena.
struct Draft<'a> {
    arena: &'a Arena,
    sides: &'a [Options; 2],
    cuts: [Cut; 2],
    nimber_bound: u32,
    known: Option<HashMap<(Player, Value), bool>>,
}

impl Draft<'_> {
    /// Few comparisons go deeper than this, and those that do are remembered.
    const UNREMEMBERED_DEPTH: u32 = 3;

    /// The options of `player` with none reversible, or `None` if they are so already.
    fn bypass(&mut self, player: Player) -> Result<Option<Options>> {
        let own = &self.sides[player as usize];
        let mut pending = Options::new();
        let mut kept = Options::new();
        for &option in own {
            self.sort_out(option, player, &mut kept, &mut pending)?;
        }
        if kept.len() == own.len() {
            return Ok(None);
        }
        let mut seen = own.clone();
        while let Some(option) = pending.pop() {
            if !seen.contains(&option) {
                self.arena.limits.check()?;
                seen.push(option);
                self.sort_out(option, player, &mut kept, &mut pending)?;
            }
        }
        kept.sort_unstable();
        self.arena.keep_best(&mut kept, player)?;
        Ok(Some(kept))
    }

    /// Keeps an option, or else puts in `pending` those that replace it. A number that could be reversed is dominated.
    fn sort_out(&mut self, option: Value, player: Player, kept: &mut Options, pending: &mut Options) -> Result<()> {
        for &reply in self.arena.options_unless_number(option, player.opponent())? {
            if self.is_preferred(player.opponent(), reply, 0)? {
                pending.extend_from_slice(self.arena.options(reply, player)?);
                return Ok(());
            }
        }
        kept.push(option);
        Ok(())
    }

    /// Whether `other` is at least as good for `player` as this game.
    #[inline]
    fn is_preferred(&mut self, player: Player, other: Value, depth: u32) -> Result<bool> {
        let cuts = &self.arena.facts(other).cuts;
        let (low, high) = if player == Player::Left { (&self.cuts, cuts) } else { (cuts, &self.cuts) };
        match at_most_by_cuts(low, high) {
            Some(answer) => Ok(answer),
            None if depth < Self::UNREMEMBERED_DEPTH => self.is_preferred_by_options(player, other, depth),
            None => self.is_preferred_by_memory(player, other, depth),
        }
    }

    fn is_preferred_by_memory(&mut self, player: Player, other: Value, depth: u32) -> Result<bool> {
        if let Some(&answer) = self.known.get_or_insert_default().get(&(player, other)) {
            return Ok(answer);
        }
        let answer = with_stack(|| self.is_preferred_by_options(player, other, depth))?;
        self.known.get_or_insert_default().insert((player, other), answer);
        Ok(answer)
    }

    fn is_preferred_by_options(&mut self, player: Player, other: Value, depth: u32) -> Result<bool> {
        for &option in &self.sides[player as usize] {
            if self.arena.prefers(player, option, other)? {
                return Ok(false);
            }
        }
        // The game itself may be a nimber just past those of its options.
        let other = self.arena.nearest_remote(other, self.nimber_bound.saturating_add(2))?;
        for &reply in self.arena.options_unless_number(other, player.opponent())? {
            if self.is_preferred(player.opponent(), reply, depth + 1)? {
                return Ok(false);
            }
        }
        Ok(true)
    }
}
