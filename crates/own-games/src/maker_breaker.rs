//! Maker–Breaker games. Play stops when a set is whole or every set is spoilt, so the last to move is the winner.

use std::cmp::Reverse;
use std::sync::Arc;

use base::error::{Error, Result};
use base::words::join;
use data::{Datum, Definition, Meaning};
use engine::position::Position;
use engine::rules::board::Cells;
use engine::rules::drawing::{Cell, Drawing};
use engine::rules::{Extent, Flow, Hints, Lab, Method, Presentation, Rules, Theorems, Verdict, Visit};
use itertools::Itertools;
use values::Player;

pub(super) const ENTRIES: &[Definition] = &[Definition {
    usage: "maker_breaker(sets)",
    summary: "Claim items in turn. Left wins by owning a whole set, and Right by owning an item of each. Two more lists \
              give the items that Left and Right have.",
    example: "maker_breaker([[1, 2], [2, 3, 4], [1, 4]])",
    meaning: Meaning::Function(1..=3, start),
}];

const MOST_ITEMS: usize = 128;
/// `solve` gives the value of a game with so many free items, and otherwise only who wins and how.
const MOST_FOR_VALUE: u32 = 9;

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct MakerBreaker {
    /// Ascending.
    items: Arc<[Datum]>,
    sets: Arc<[u128]>,
}

/// The items of Left and of Right.
type Claims = [u128; 2];

fn start(arguments: &[Datum], lab: &Lab) -> Result<Datum> {
    let list = |list: &Datum, what| list.list(what)?.to_vec(lab.limits);
    let sets: Vec<_> = list(&arguments[0], "the sets")?.iter().map(|set| list(set, "each set")).try_collect()?;
    if let Some(item) = sets
        .iter()
        .flatten()
        .find(|item| item.source().is_none() || item.as_list().is_some_and(|list| list.len() > 1000))
    {
        return Err(item.mismatch("an item", "a number, text or a short list of those"));
    }
    let items: Arc<[Datum]> = sets.iter().flatten().cloned().sorted().dedup().collect();
    if items.len() > MOST_ITEMS {
        return Err(Error::input(format!("a Maker–Breaker game has at most {MOST_ITEMS} items")));
    }
    let bits = |set: &Vec<Datum>| -> Result<u128> {
        let index = |item: &Datum| {
            items.binary_search(item).map_err(|_| Error::input(format!("{} is in no set", item.brief())))
        };
        set.iter().try_fold(0, |bits, item| Ok(bits | 1 << index(item)?))
    };
    let owned = |side: usize| arguments.get(1 + side).map_or(Ok(0), |items| bits(&list(items, "a player's items")?));
    let claims = [owned(0)?, owned(1)?];
    if let Some(both) = claims[0].and(&claims[1]).indexes().next() {
        return Err(Error::input(format!("both players have {}", items[both].brief())));
    }
    let rules = MakerBreaker { sets: sets.iter().map(bits).try_collect()?, items };
    // With nothing claimed there has been no last move, so a game that is over gives its winner one.
    Ok(match rules.winner(&claims).filter(|_| claims == [0, 0]) {
        Some(winner) => Position::number(i128::from(winner.sign()).into()).into(),
        None => Position::new(rules, [claims]).into(),
    })
}

impl MakerBreaker {
    /// What Left still needs of each set that is not spoilt.
    fn needs(&self, &[left, right]: &Claims) -> impl Iterator<Item = u128> + Clone {
        self.sets.iter().filter(move |&set| set & right == 0).map(move |set| set & !left)
    }

    fn winner(&self, claims: &Claims) -> Option<Player> {
        self.needs(claims).min().map_or(Some(Player::Right), |least| (least == 0).then_some(Player::Left))
    }

    fn free(&self, claims: &Claims) -> u128 {
        u128::MAX.unbounded_shr(128 - self.items.len() as u32) & !(claims[0] | claims[1])
    }

    fn claim(&self, claims: &Claims, item: usize, player: Player, visit: &mut impl Visit<Self>) -> Flow {
        let mut after = *claims;
        after[player as usize] |= 1 << item;
        visit(Some(&|| format!("claim {}", self.items[item].brief())), &[after])
    }

    fn listed(&self, set: u128) -> String {
        format!("[{}]", join(set.indexes().map(|item| &self.items[item]), ", "))
    }
}

/// The chance that random play completes a set, in units of 2^-64 and rounded up.
fn danger(need: u128) -> u128 {
    (1u128 << 64).unbounded_shr(need.len()).max(1)
}

impl Rules for MakerBreaker {
    type State = Claims;

    const HAS_IMPARTIAL: bool = false;
    const HAS_PARTIZAN: bool = true;

    fn moves(&self, from: &Claims, player: Player, lab: &Lab, visit: &mut impl Visit<Self>) -> Flow {
        lab.limits.spend(self.sets.len() as u64)?;
        let free = if self.winner(from).is_none() { self.free(from) } else { 0 };
        free.indexes().try_for_each(|item| self.claim(from, item, player, visit))
    }
}

impl Presentation for MakerBreaker {
    fn name(&self) -> String {
        "maker_breaker".into()
    }

    fn portable_name(&self, _claims: &[Claims]) -> Option<String> {
        Some(self.notation(&[[0, 0]]))
    }

    fn arguments(&self, claims: &Claims) -> String {
        let sets = format!("[{}]", join(self.sets.iter().map(|&set| self.listed(set)), ", "));
        if *claims == [0, 0] { sets } else { format!("{sets}, {}, {}", self.listed(claims[0]), self.listed(claims[1])) }
    }

    /// Items that are the numbers from some number on make a row.
    fn drawing(&self, claims: &Claims) -> Option<Drawing> {
        let first = self.items.first()?.size("").ok()?;
        let owner = |item| Player::BOTH.into_iter().find(|&player| claims[player as usize].has(item));
        let cells = (0..self.items.len()).map(|item| owner(item).map_or(Cell::Empty, Cell::Stone)).collect();
        let is_a_run =
            (0..).zip(&*self.items).all(|(at, item): (usize, _)| item.size("").ok() == first.checked_add(at));
        is_a_run.then_some(Drawing::Row { cells, first_number: Some(first) })
    }
}

impl Hints for MakerBreaker {
    // A value needs every way to share the items, and who wins needs few.
    fn hardness(&self, claims: &Claims) -> Option<u32> {
        Some(100 + self.free(claims).len())
    }
}

impl Theorems for MakerBreaker {
    fn known_win(&self, claims: &Claims, mover: Player, _lab: &Lab) -> Result<Option<Verdict<bool>>> {
        if self.winner(claims).is_some() {
            return Ok(Some((false, Method::Search)));
        }
        // Erdős and Selfridge: Right wins if it is his move and the chances add up to less than 1. A move of Left's at
        // most doubles them.
        let total = self.needs(claims).map(danger).sum::<u128>() << u32::from(mover == Player::Left);
        Ok((total < 1 << 64).then_some((mover == Player::Right, Method::Theorem("the Erdős–Selfridge criterion"))))
    }

    /// An item never hurts its owner, so one in no open set is as bad as any. One that completes a set has to be taken.
    fn moves_to_try(&self, claims: &Claims, mover: Player, _lab: &Lab, visit: &mut impl Visit<Self>) -> Flow {
        let needs = self.needs(claims).filter(|_| self.winner(claims).is_none()).collect_vec();
        let of_use = needs.iter().copied().find(|need| need.len() == 1).unwrap_or_else(|| Cells::union(&needs));
        let weight =
            |&item: &usize| Reverse(needs.iter().filter(|need| need.has(item)).map(|&need| danger(need)).sum::<u128>());
        of_use.indexes().sorted_by_cached_key(weight).try_for_each(|item| self.claim(claims, item, mover, visit))
    }

    fn affordable(&self, claims: &Claims, _lab: &Lab) -> Result<Option<Extent>> {
        Ok(Some(if self.free(claims).len() <= MOST_FOR_VALUE { Extent::Value } else { Extent::Moves }))
    }
}
