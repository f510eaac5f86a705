//! Values of games in which play can go round.
//!
//! Such a game is known by two sides: its onside, where endless play counts as a win for Left, and its offside, where
//! it counts as one for Right. Nearly always each side equals a stopper, a game that cannot go on for ever if the
//! players alternate, and a stopper has a canonical form. A side for which no stopper is found is kept as a graph.

mod names;
mod operators;
mod order;
mod pool;
mod side;
mod sidling;
mod simplify;

use std::cmp::Ordering;
use std::sync::Arc;

use base::digraph::Fate;
use base::error::{Error, Result};
use base::limits::Limits;
use itertools::Itertools;

use super::{Arena, Game, Outcome, Player, Value};
use order::Claim;
use pool::{Link, Pool};
use side::Side;

pub use pool::{Row, To};

/// Any value, the finite ones included. `Eq` and `Ord` go by form, which for stoppers is by value.
#[derive(Clone)]
pub struct LoopyGame {
    arena: Arc<Arena>,
    /// The onside and the offside: each under the player who wins its endless play.
    sides: [Side; 2],
}

impl From<Game> for LoopyGame {
    fn from(game: Game) -> Self {
        Self::stopper(&game.arena, Side::finite(game.value))
    }
}

impl LoopyGame {
    /// A value with a finite option that is born later than this is not played out move by move.
    pub const LATEST_PLAYED_OUT: usize = 256;
    pub const NAMES: [&str; 6] = ["on", "off", "dud", "over", "under", "upon"];

    /// One of [`Self::NAMES`].
    pub fn named(name: &str) -> Self {
        let (pass, zero, star) = (Link::Node(0), Link::Finite(Value::ZERO), Link::Finite(Value::STAR));
        let sides = Player::BOTH.map(|side| match name {
            "dud" => Side::best_for(side),
            "on" => Side::best_for(Player::Left),
            "off" => Side::best_for(Player::Right),
            "over" => Side::one_node([vec![zero], vec![pass]]),
            "under" => Side::one_node([vec![pass], vec![zero]]),
            "upon" => Side::one_node([vec![pass], vec![star]]),
            _ => unreachable!("{name} is no loopy game"),
        });
        // Their only finite options are 0 and *, which are the same in every arena.
        Self { arena: Arc::new(Arena::new(Limits::default())), sides }
    }

    fn stopper(arena: &Arc<Arena>, side: Side) -> Self {
        Self { arena: arena.clone(), sides: [side.clone(), side] }
    }

    /// The games whose onsides and offsides are what `find` gives in a pool for that side.
    fn by_sides(arena: &Arc<Arena>, find: impl Fn(&mut Pool) -> Result<Vec<Link>>) -> Result<Vec<Self>> {
        let sides = |favoured| -> Result<Vec<Side>> {
            let mut pool = Pool::new(arena, favoured);
            find(&mut pool)?.into_iter().map(|root| pool.export(root)).collect()
        };
        let pairs = sides(Player::Left)?.into_iter().zip(sides(Player::Right)?);
        Ok(pairs.map(|sides| Self { arena: arena.clone(), sides: sides.into() }).collect())
    }

    /// The value of the first of some positions, whose options are given games or one another.
    pub fn of_rows(arena: &Arc<Arena>, rows: &[Row<Self>]) -> Result<Self> {
        Ok(Self::of_each_row(arena, rows, 1)?.remove(0))
    }

    /// The same for the first `count`.
    pub fn of_each_row(arena: &Arc<Arena>, rows: &[Row<Self>], count: usize) -> Result<Vec<Self>> {
        Self::by_sides(arena, |pool| {
            let mut linked = Vec::with_capacity(rows.len());
            for row in rows {
                let mut link = |to: &To<Self>| match to {
                    To::Known(game) => game.import(pool).map(To::Known),
                    To::Open(index) => Ok(To::Open(*index)),
                };
                linked.push(Player::try_both(|player| {
                    row[player as usize].iter().map(&mut link).collect::<Result<_>>()
                })?);
            }
            Ok(pool.sides_of(&linked)?[..count].to_vec())
        })
    }

    /// The game with the onside of `onside` and the offside of `offside`.
    pub fn with_sides(arena: &Arc<Arena>, onside: &Self, offside: &Self) -> Result<Self> {
        let game = Self { arena: arena.clone(), sides: [onside.sides[0].clone(), offside.sides[1].clone()] };
        if let [Some(upper), Some(lower)] = Player::BOTH.map(|side| game.side(side))
            && !lower.at_most(&upper, arena)?
        {
            return Err(Error::input(format!("no game has the onside {upper} and the offside {lower}"))
                .with_hint("the onside is never less than the offside, nor confused with it"));
        }
        Ok(game)
    }

    fn import(&self, pool: &mut Pool) -> Result<Link> {
        pool.import(&self.sides[pool.favoured as usize])
    }

    pub fn as_finite(&self) -> Option<Value> {
        if let (Link::Finite(value), true) = (self.sides[0].root, self.is_stopper()) { Some(value) } else { None }
    }

    pub fn is_stopper(&self) -> bool {
        self.sides[0].is_stopper && self.sides[0] == self.sides[1]
    }

    fn has_stopper_sides(&self) -> bool {
        self.sides.iter().all(|side| side.is_stopper)
    }

    pub fn is_nimber(&self) -> bool {
        self.as_finite().is_some_and(|value| self.arena.as_nimber(value).is_some())
    }

    pub fn is_dud(&self) -> bool {
        self.sides == Player::BOTH.map(Side::best_for)
    }

    /// The side on which endless play is a win for `favoured`, if it is a stopper.
    pub fn side(&self, favoured: Player) -> Option<Self> {
        let side = &self.sides[favoured as usize];
        side.is_stopper.then(|| Self::stopper(&self.arena, side.clone()))
    }

    /// Whether it has options, and few enough followers to go through.
    pub fn can_be_played_out(&self) -> Result<bool> {
        for value in self.sides.iter().flat_map(Side::finite_options) {
            if self.arena.birthday(value)? > Self::LATEST_PLAYED_OUT.into() {
                return Ok(false);
            }
        }
        Ok(self.has_stopper_sides())
    }

    pub fn negative(&self) -> Result<Self> {
        let [onside, offside] = &self.sides;
        Ok(Self { arena: self.arena.clone(), sides: [offside.negative(&self.arena)?, onside.negative(&self.arena)?] })
    }

    pub fn plus(&self, other: &Self, arena: &Arc<Arena>) -> Result<Self> {
        let mut sums = Self::by_sides(arena, |pool| {
            let (a, b) = (self.import(pool)?, other.import(pool)?);
            Ok(vec![pool.add(a, b)?])
        })?;
        Ok(sums.remove(0))
    }

    /// Whether each side is at most that of `other`.
    pub fn at_most(&self, other: &Self, arena: &Arc<Arena>) -> Result<bool> {
        for favoured in Player::BOTH {
            let pool = &mut Pool::new(arena, favoured);
            let (low, high) = (self.import(pool)?, other.import(pool)?);
            if !pool.at_most(low, high)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// `None` for games that are confused.
    pub fn compare(&self, other: &Self, arena: &Arc<Arena>) -> Result<Option<Ordering>> {
        Ok(match (self.at_most(other, arena)?, other.at_most(self, arena)?) {
            (true, true) => Some(Ordering::Equal),
            (true, false) => Some(Ordering::Less),
            (false, true) => Some(Ordering::Greater),
            (false, false) => None,
        })
    }

    /// The outcome of its sum with a finite value.
    pub fn outcome_beside(&self, value: Value, arena: &Arc<Arena>) -> Result<Outcome> {
        let low = Link::Finite(arena.negative(value)?);
        // Left survives the game when she survives its onside, and wins it when she survives its offside too.
        let mut fates = [Fate::Loss; 2];
        for (favoured, fate) in [(Player::Left, Fate::Draw), (Player::Right, Fate::Win)] {
            let pool = &mut Pool::new(arena, favoured);
            let high = self.import(pool)?;
            for mover in Player::BOTH {
                if pool.holds(Claim { low, high, mover })? {
                    fates[mover as usize] = fate;
                }
            }
        }
        Ok(Outcome::of_fates([fates[0], fates[1].opposite()]))
    }

    /// Whether these are all its options and no others.
    pub fn has_options(&self, options: &[Vec<Self>; 2], arena: &Arc<Arena>) -> Result<bool> {
        Player::BOTH.into_iter().try_fold(self.has_stopper_sides(), |so_far, player| {
            let given = options[player as usize].iter().sorted().dedup();
            Ok(so_far && given.eq(self.options(player, arena)?.iter().sorted().dedup()))
        })
    }

    /// The canonical options of a stopper. With the sides S and T they are `{S^L & off, T^L | S^R, on & T^R}`, a game
    /// with those sides.
    pub fn options(&self, player: Player, arena: &Arc<Arena>) -> Result<Vec<Self>> {
        if !self.has_stopper_sides() {
            let game = base::shorten::shortened(self, 60);
            return Err(Error::input(format!(
                "{game} has no options: it is a value whose sides are not both stoppers"
            )));
        }
        let plain = self.sides[player.opponent() as usize].options(player, arena)?;
        let plain = plain.into_iter().map(|option| Self::stopper(arena, option));
        if self.is_stopper() {
            return Ok(plain.collect());
        }
        let hopeful = self.sides[player as usize].options(player, arena)?.into_iter().map(|option| {
            let mut sides = [option, Side::best_for(player.opponent())];
            sides.rotate_left(player as usize);
            Self { arena: arena.clone(), sides }
        });
        Ok(hopeful.chain(plain).unique().collect())
    }
}

base::compare_by_key!(LoopyGame, |game| &game.sides);
