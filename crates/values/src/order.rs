//! The partial order of values. Stops settle most comparisons, and a table that may forget keeps the rest.

use std::cmp::Ordering;
use std::sync::OnceLock;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicU64, AtomicUsize};

use base::error::Result;
use base::limits::Limits;
use base::number::Dyadic;
use base::stack::with_stack;
use dashu_int::IBig;

use super::arena::{HANDLE_BITS, Shape};
use super::{Arena, Outcome, Player, Simple, Value};

/// The binary places of a stop that its key has.
pub(super) const STOP_PLACES: usize = 14;

/// A stop, and on which side of that number the game's cut through the numbers falls. Left's cut has above it the
/// numbers that are at least the game, and Right's has below it those that are at most the game.
#[derive(Clone, Copy)]
pub(super) struct Cut {
    /// The cut, rounded so that a smaller key means a smaller cut. Equal keys need not mean equal cuts.
    pub key: i32,
    pub stop: Value,
    pub above: bool,
}

impl Cut {
    pub fn new(stop: Value, number: &Dyadic, above: bool) -> Self {
        let floor = number.floor_at(STOP_PLACES);
        let key = match i32::try_from(&floor).ok().filter(|floor| floor.unsigned_abs() < 1 << 28) {
            Some(floor) if number.exponent() > STOP_PLACES => 4 * floor + 2,
            Some(floor) => 4 * floor + if above { 1 } else { -1 },
            None if floor > IBig::ZERO => i32::MAX,
            None => i32::MIN,
        };
        Self { key, stop, above }
    }

    /// Whether no other cut has its key.
    fn is_exact(self) -> bool {
        self.key % 2 != 0 && self.key != i32::MAX
    }
}

/// Whether the game with the cuts `low` is at most the one with the cuts `high`, where the cuts tell.
#[inline(always)]
pub(super) fn at_most_by_cuts(low: &[Cut; 2], high: &[Cut; 2]) -> Option<bool> {
    if (low[0].key > high[0].key) | (low[1].key > high[1].key) {
        return Some(false);
    }
    // Then a number lies between them.
    (low[0].key < high[1].key).then_some(true)
}

impl Arena {
    #[inline(always)]
    pub fn at_most(&self, a: Value, b: Value) -> Result<bool> {
        match at_most_by_cuts(&self.facts(a).cuts, &self.facts(b).cuts) {
            Some(answer) => Ok(answer),
            None if a == b => Ok(true),
            None => self.at_most_by_table(a, b),
        }
    }

    /// Whether `a` is at least as good for `player` as `b`.
    #[inline(always)]
    pub fn prefers(&self, player: Player, a: Value, b: Value) -> Result<bool> {
        let (low, high) = if player == Player::Left { (b, a) } else { (a, b) };
        self.at_most(low, high)
    }

    /// `None` if they are confused.
    pub fn compare(&self, a: Value, b: Value) -> Result<Option<Ordering>> {
        Ok(match () {
            _ if a == b => Some(Ordering::Equal),
            _ if self.at_most(a, b)? => Some(Ordering::Less),
            _ => self.at_most(b, a)?.then_some(Ordering::Greater),
        })
    }

    /// The outcome of `a + b`, which is found with no need for that sum.
    pub fn outcome_of_sum(&self, a: Value, b: Value) -> Result<Outcome> {
        Ok(match self.compare(a, self.negative(b)?)? {
            Some(Ordering::Greater) => Outcome::Left,
            Some(Ordering::Less) => Outcome::Right,
            Some(Ordering::Equal) => Outcome::Previous,
            None => Outcome::Next,
        })
    }

    #[inline(never)]
    fn at_most_by_table(&self, a: Value, b: Value) -> Result<bool> {
        let (cell, key) = self.comparisons.cell(a, b);
        let held = cell.load(Relaxed);
        if held >> 1 == key {
            return Ok(held & 1 == 1);
        }
        self.comparisons.count_miss(&self.limits);
        let answer = self.at_most_by_options(a, b)?;
        cell.store(key << 1 | u64::from(answer), Relaxed);
        Ok(answer)
    }

    fn at_most_by_options(&self, a: Value, b: Value) -> Result<bool> {
        let (a, b) = match (self.node(a), self.node(b)) {
            ((Shape::Simple(a), _), (Shape::Simple(b), _)) => return Ok(a.at_most(b)),
            ((_, of_a), (_, of_b)) => {
                (self.nearest_remote(a, of_b.nimber_bound)?, self.nearest_remote(b, of_a.nimber_bound)?)
            }
        };
        self.step()?;
        with_stack(|| {
            for &option in self.options_unless_number(a, Player::Left)? {
                if self.at_most(b, option)? {
                    return Ok(false);
                }
            }
            for &option in self.options_unless_number(b, Player::Right)? {
                if self.at_most(option, a)? {
                    return Ok(false);
                }
            }
            Ok(true)
        })
    }

    /// Beside a game that is no number, nobody needs to move in a number.
    #[inline]
    pub(super) fn options_unless_number(&self, value: Value, player: Player) -> Result<&[Value]> {
        if self.is_number(value) { Ok(&[]) } else { self.options(value, player) }
    }

    /// All nimbers above those in a game's followers compare with it alike, so the least of them can stand in.
    #[inline]
    pub(super) fn nearest_remote(&self, value: Value, nimber_bound: u32) -> Result<Value> {
        if self.facts(value).nimber_bound.saturating_sub(2) <= nimber_bound {
            return Ok(value);
        }
        match self.as_simple(value) {
            Some(simple) => self.simple(Simple { star: (nimber_bound + 1).into(), ..simple.clone() }),
            None => Ok(value),
        }
    }

    /// The number at which play stops when `player` starts.
    pub fn stop(&self, value: Value, player: Player) -> &Dyadic {
        self.number_at(self.cut(value, player))
    }

    #[inline]
    pub(super) fn cut(&self, value: Value, player: Player) -> Cut {
        let cut = self.facts(value).cuts[player as usize];
        if cut.stop == Value::NONE { Cut { stop: value, ..cut } } else { cut }
    }

    pub(super) fn number_at(&self, cut: Cut) -> &Dyadic {
        &self.as_simple(cut.stop).expect("a stop is a number").number
    }

    #[inline]
    pub(super) fn compare_cuts(&self, a: Cut, b: Cut) -> Ordering {
        let by_stop = || if a.stop == b.stop { Ordering::Equal } else { self.number_at(a).cmp(self.number_at(b)) };
        a.key.cmp(&b.key).then_with(by_stop).then(a.above.cmp(&b.above))
    }

    /// Each player's best cut among the options. They are the game's own cuts unless it is a number.
    #[inline]
    pub(super) fn cuts_of_options(&self, [left, right]: [&[Value]; 2]) -> [Option<Cut>; 2] {
        [self.best_cut(left, Player::Left), self.best_cut(right, Player::Right)]
    }

    #[inline(always)]
    fn best_cut(&self, options: &[Value], player: Player) -> Option<Cut> {
        let (next, sign) = (player.opponent(), i64::from(player.sign()));
        // The keys go first, with no branch to mispredict. They decide unless the best is rounded.
        let mut ranked = i64::MIN;
        for &option in options {
            ranked =
                ranked.max((sign * i64::from(self.facts(option).cuts[next as usize].key)) << 31 | i64::from(option.0));
        }
        let best = options.first().map(|_| self.cut(Value(ranked as u32 & u32::MAX >> 1), next))?;
        if best.is_exact() {
            return Some(best);
        }
        let cuts = options.iter().map(|&option| self.cut(option, next));
        cuts.max_by(|&a, &b| if player == Player::Left { self.compare_cuts(a, b) } else { self.compare_cuts(b, a) })
    }
}

/// Recent answers of `at_most`. A cell holds both handles in full, so a hit is never a guess.
pub(super) struct Comparisons {
    tables: [OnceLock<Box<[AtomicU64]>>; Self::SIZES],
    current: AtomicUsize,
    /// Since the last new value.
    misses: AtomicUsize,
}

impl Default for Comparisons {
    fn default() -> Self {
        let comparisons =
            Self { tables: Default::default(), current: AtomicUsize::new(0), misses: AtomicUsize::new(0) };
        comparisons.tables[0].get_or_init(|| Self::empty(0));
        comparisons
    }
}

impl Comparisons {
    const SIZES: usize = 9;
    const CELLS_FOR_EACH_VALUE: usize = 4;
    /// Misses alone bring a table up to this size, 8 MiB.
    const LARGEST_FOR_MISSES: usize = 5;

    fn cells(size: usize) -> usize {
        1 << (10 + 2 * size)
    }

    // A cell of zeros reads as a comparison of 0 with itself, which is never looked up.
    fn empty(size: usize) -> Box<[AtomicU64]> {
        (0..Self::cells(size)).map(|_| AtomicU64::new(0)).collect()
    }

    #[inline(always)]
    fn cell(&self, a: Value, b: Value) -> (&AtomicU64, u64) {
        let table = self.tables[self.current.load(Acquire)].get().expect("a table is made before it is named");
        let key = u64::from(a.0) << HANDLE_BITS | u64::from(b.0);
        let hash = (key ^ key >> 29).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 36;
        (&table[hash as usize & (table.len() - 1)], key)
    }

    /// Moves to a larger table as the values multiply.
    pub fn count_value(&self, values: usize, limits: &Limits) {
        self.misses.store(0, Relaxed);
        let size = self.current.load(Relaxed);
        if values * Self::CELLS_FOR_EACH_VALUE == Self::cells(size) {
            self.grow_to(size + 1, limits);
        }
    }

    /// A few deep values have many pairs of followers, and forgetting those makes a comparison exponential. So the
    /// work on one value may fill only a quarter of the table. Misses that are spread over many new values are mostly
    /// new pairs, for which a larger table is only slower.
    #[inline]
    fn count_miss(&self, limits: &Limits) {
        let size = self.current.load(Relaxed);
        if size < Self::LARGEST_FOR_MISSES {
            // A count that threads lose a little of is good enough, and costs no locked instruction.
            let misses = self.misses.load(Relaxed) + 1;
            let is_due = misses >= Self::cells(size) / 4;
            self.misses.store(if is_due { 0 } else { misses }, Relaxed);
            if is_due {
                self.grow_to(size + 1, limits);
            }
        }
    }

    /// Does nothing if there is no room.
    fn grow_to(&self, size: usize, limits: &Limits) {
        if size < Self::SIZES && limits.ensure_room::<[u64; 2]>(Self::cells(size)).is_ok() {
            self.tables[size].get_or_init(|| Self::empty(size));
            self.current.fetch_max(size, Release);
        }
    }
}
