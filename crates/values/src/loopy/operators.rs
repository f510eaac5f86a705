//! What the books ask of a loopy value: its stops, its degree and variety, ordinal sums, and its place among numbers.

use std::cmp::Ordering;
use std::sync::Arc;

use base::digraph::Explorer;
use base::error::{Error, Result};
use base::shorten::shortened;
use dashu_base::Abs;
use dashu_int::IBig;
use foldhash::HashMap;

use super::pool::MAX_SUM;
use super::{LoopyGame, Row, Side, To};
use crate::{Arena, Game, Long, Player, Value};

/// The rows of the positions that can be reached from `start`, where `row` gives those of one.
fn explore<K: Clone + Eq + std::hash::Hash, G>(
    start: K,
    arena: &Arena,
    mut options: impl FnMut(&K, Player) -> Result<(Vec<G>, Vec<K>)>,
) -> Result<Vec<Row<G>>> {
    let (mut explorer, mut rows) = (Explorer::starting_at(start), Vec::new());
    while let Some(from) = explorer.next() {
        arena.limits.check()?;
        if explorer.len() > MAX_SUM {
            return Err(Error::input(format!("an ordinal sum is worked out for at most {MAX_SUM} positions")));
        }
        rows.push(Player::try_both(|player| {
            let (known, open) = options(&from, player)?;
            let open = open.into_iter().map(|to| explorer.meet(to, None, &arena.limits).map(To::Open));
            known.into_iter().map(|game| Ok(To::Known(game))).chain(open).collect::<Result<_>>()
        })?);
    }
    Ok(rows)
}

impl LoopyGame {
    fn require_stopper(&self, what: &str) -> Result<()> {
        let error = || Error::input(format!("only a stopper has {what}, and {} is none", shortened(self, 60)));
        if self.is_stopper() { Ok(()) } else { Err(error().with_hint("ask for that of its onside or its offside")) }
    }

    /// A move in the base, which is given by its options, wipes out this game.
    pub fn on_top_of(&self, base: &[Vec<Self>; 2], arena: &Arc<Arena>) -> Result<Self> {
        let mut sums = Self::by_sides(arena, |pool| {
            let base = Player::try_both(|player| {
                base[player as usize].iter().map(|option| option.import(pool)).collect::<Result<Vec<_>>>()
            })?;
            let top = self.import(pool)?;
            let rows =
                explore(top, arena, |&top, player| Ok((base[player as usize].clone(), pool.options(top, player)?)))?;
            Ok(vec![pool.sides_of(&rows)?[0]])
        })?;
        Ok(sums.remove(0))
    }

    /// The top whose ordinal sum with this base is the game, if there is one.
    pub fn subordinate(&self, base: &[Vec<Self>; 2], arena: &Arc<Arena>) -> Result<Option<Self>> {
        self.require_stopper("a subordinate")?;
        let rows = explore(self.clone(), arena, |game, player| {
            let mut options = game.options(player, arena)?;
            options.retain(|option| !base[player as usize].contains(option));
            Ok((Vec::new(), options))
        })?;
        let top = Self::of_rows(arena, &rows)?;
        Ok((top.on_top_of(base, arena)?.compare(self, arena)? == Some(Ordering::Equal)).then_some(top))
    }

    /// The side of the sum on which `favoured` wins endless play: the upsum for Left, and the downsum for Right.
    fn sum_for(&self, favoured: Player, other: &Self, arena: &Arc<Arena>) -> Result<Self> {
        let sum = self.plus(other, arena)?.side(favoured);
        sum.ok_or_else(|| Error::input("no stopper was found that equals a side of this sum"))
    }

    /// How loopy a stopper is: the onside of the game less itself.
    pub fn degree(&self, arena: &Arc<Arena>) -> Result<Self> {
        self.require_stopper("a degree")?;
        self.sum_for(Player::Left, &self.negative()?, arena)
    }

    /// What its upsum and downsum varieties at its degree agree on, if it is stable.
    pub fn variety(&self, arena: &Arc<Arena>) -> Result<Self> {
        self.require_stopper("a variety")?;
        let (degree, negative) = (self.degree(arena)?, self.negative()?);
        let none = |why: String| Err(Error::input(format!("{} has no variety: {why}", shortened(self, 60))));
        if degree.plus(&degree, arena)? != degree {
            return none(format!("its degree {} is not idempotent", shortened(&degree, 60)));
        }
        let up = self.sum_for(Player::Left, &negative.sum_for(Player::Right, &degree.negative()?, arena)?, arena)?;
        let down = self.sum_for(Player::Right, &negative.sum_for(Player::Left, &degree, arena)?, arena)?;
        if up == down { Ok(up) } else { none("it is not stable".into()) }
    }

    /// Where play stops when `player` starts: a number, `on`, `off`, or a number plus `over` or `under`.
    #[allow(clippy::mutable_key_type, reason = "the arena takes no part in the hash")]
    pub fn stop(&self, player: Player, arena: &Arc<Arena>) -> Result<Self> {
        let [Some(onside), Some(offside)] = Player::BOTH.map(|side| self.side(side)) else {
            return self.require_stopper("stops").map(|()| self.clone());
        };
        let known = &mut HashMap::default();
        let stop = onside.stop_of_stopper(player, arena, known)?;
        if stop != offside.stop_of_stopper(player, arena, known)? {
            self.require_stopper("stops")?;
        }
        Ok(stop)
    }

    #[allow(clippy::mutable_key_type, reason = "the arena takes no part in the hash")]
    fn stop_of_stopper(
        &self,
        player: Player,
        arena: &Arc<Arena>,
        known: &mut HashMap<(Self, Player), Self>,
    ) -> Result<Self> {
        if let Some(value) = self.as_finite() {
            return Ok(Game { arena: arena.clone(), value: arena.number(arena.stop(value, player).clone())? }.into());
        }
        let (options, key) = (Player::try_both(|player| self.options(player, arena))?, (self.clone(), player));
        let is_number = |option: &Self| option.as_finite().is_some_and(|value| arena.is_number(value));
        if options.iter().flatten().all(|option| option == self || is_number(option))
            && options.iter().all(|side| side.len() < 2)
        {
            return Ok(self.clone());
        }
        if let Some(stop) = known.get(&key) {
            return Ok(stop.clone());
        }
        arena.limits.check()?;
        let mut best = Self::stopper(arena, Side::best_for(player.opponent()));
        for option in &options[player as usize] {
            let stop = base::stack::with_stack(|| option.stop_of_stopper(player.opponent(), arena, known))?;
            if best.at_most(&stop, arena)? == (player == Player::Left) {
                best = stop;
            }
        }
        known.insert(key, best.clone());
        Ok(best)
    }

    /// Whether throughout both sides both players can move or neither can.
    pub fn is_all_small(&self, arena: &Arena) -> bool {
        self.sides.iter().all(|side| {
            side.nodes.iter().all(|[left, right]| left.is_empty() == right.is_empty())
                && side.finite_options().all(|value| arena.is_all_small(value))
        })
    }

    /// `None` if they are confused.
    pub fn compare_with_long(&self, other: Long, arena: &Arc<Arena>) -> Result<Option<Ordering>> {
        let (mut places, mut reach) = (0, IBig::ZERO);
        let mut leaves = Explorer::default();
        for value in self.sides.iter().flat_map(Side::finite_options) {
            leaves.meet(value, None, &arena.limits)?;
        }
        while let Some(value) = leaves.next() {
            arena.limits.check()?;
            match arena.as_simple(value) {
                Some(simple) => {
                    (places, reach) =
                        (places.max(simple.number.exponent()), reach.max(simple.number.floor_at(0).abs()));
                }
                None => arena.all_options(value)?.try_for_each(|it| leaves.meet(it, None, &arena.limits).map(drop))?,
            }
        }
        // Each node can make a number that is born one day later.
        let more = self.sides.iter().map(|side| side.nodes.len()).max().unwrap_or(0) + 2;
        let value: Value = arena.stand_in(other, places + more, &(reach + more))?;
        self.compare(&Game { arena: arena.clone(), value }.into(), arena)
    }
}
