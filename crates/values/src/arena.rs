//! The store of canonical forms, and what is kept beside each.

use std::cmp::Ordering;
use std::hash::{BuildHasher, Hash, Hasher};
use std::sync::atomic::AtomicU32;
use std::sync::{Arc, OnceLock};

use base::error::{Error, ErrorKind, Result};
use base::limits::Limits;
use base::memo::Memo;
use base::number::{Count, Dyadic};
use base::stack::with_stack;
use dashu_int::IBig;
use foldhash::HashMap;
use foldhash::quality::FixedState;
use smallvec::SmallVec;

use super::order::{Comparisons, Cut};
use super::surreal::LongForms;
use super::{Player, Simple};

/// How many levels of braces a canonical form may have.
const MAX_DEPTH: u32 = 10_000;
/// The largest nimber whose options are listed.
const MAX_LISTED_NIMBER: u64 = 1 << 20;
/// Two handles and an answer share one word of the table of comparisons.
pub(super) const HANDLE_BITS: u32 = 31;

/// A canonical form in some arena. The derived order is for sorting keys only.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Value(pub u32);

impl Value {
    pub const ZERO: Self = Self(0);
    pub const STAR: Self = Self(1);
    /// Stands for a value that is not known yet.
    pub(super) const NONE: Self = Self(u32::MAX);
}

/// One player's options while a value is being made.
pub type Options = SmallVec<[Value; 16]>;

#[derive(PartialEq, Eq, Hash)]
pub(super) enum Shape {
    Simple(Box<Simple>),
    /// How many options are Left's, and the options: Left's and then Right's, each ascending by handle.
    Braces(u32, SmallVec<[Value; 4]>),
}

pub(super) struct Facts {
    /// Left's stop and Right's. A number's are `Value::NONE`, for itself.
    pub cuts: [Cut; 2],
    /// Levels of braces above simple values.
    pub depth: u32,
    /// An odd bound on the nimbers in its followers; a larger nimber is remote from it.
    pub nimber_bound: u32,
    /// The greatest [`Simple::size`] of the simple values in its braces.
    pub largest_leaf: u32,
    /// The positions in its game tree, down to the simple values. It stops at `u32::MAX`.
    pub size: u32,
    /// Whether in every follower both players can move or neither can.
    pub is_all_small: bool,
    pub negative: AtomicU32,
    /// What the calculus of atomic weights gives.
    pub weight: AtomicU32,
    /// A hash of the form that does not depend on any handle.
    pub fingerprint: u64,
    /// The options of a simple value, once they are asked for.
    options: OnceLock<Box<[Vec<Value>; 2]>>,
}

pub struct Arena {
    nodes: Memo<Shape, Facts>,
    pub(super) comparisons: Comparisons,
    pub(super) sums: Memo<(Value, Value), Value>,
    /// The values of games with few options, none of them dominated. A search meets the same ones again and again.
    pub(super) short_forms: Memo<[u64; 2], Value>,
    /// The simplest number between two cuts, each given by its stop and its side.
    pub(super) between: Memo<[Option<(Value, bool)>; 2], Value>,
    /// The integers near 0, which a search asks for at every position.
    integers: [OnceLock<Value>; 64],
    long_forms: OnceLock<Box<LongForms>>,
    pub limits: Limits,
}

impl Arena {
    pub fn new(limits: Limits) -> Self {
        let arena = Self {
            nodes: Memo::default(),
            comparisons: Comparisons::default(),
            sums: Memo::default(),
            short_forms: Memo::default(),
            between: Memo::default(),
            integers: [const { OnceLock::new() }; 64],
            long_forms: OnceLock::new(),
            limits,
        };
        let first = [0u64, 1].map(|star| arena.nimber(star.into()).ok());
        assert_eq!(first, [Some(Value::ZERO), Some(Value::STAR)]);
        arena
    }

    pub(super) fn long_forms(&self) -> &LongForms {
        self.long_forms.get_or_init(Box::default)
    }

    pub fn number(&self, number: impl Into<Dyadic>) -> Result<Value> {
        self.simple(Simple { number: number.into(), ..Simple::ZERO })
    }

    #[inline]
    pub fn integer(&self, integer: i64) -> Result<Value> {
        let cell = usize::try_from(integer.saturating_add(32)).ok().and_then(|index| self.integers.get(index));
        if let Some(&value) = cell.and_then(OnceLock::get) {
            return Ok(value);
        }
        let value = self.number(IBig::from(integer))?;
        Ok(cell.map_or(value, |cell| *cell.get_or_init(|| value)))
    }

    pub fn nimber(&self, star: Count) -> Result<Value> {
        self.simple(Simple { star, ..Simple::ZERO })
    }

    pub fn ups(&self, ups: impl Into<IBig>) -> Result<Value> {
        self.simple(Simple { ups: ups.into(), ..Simple::ZERO })
    }

    pub fn simple(&self, simple: Simple) -> Result<Value> {
        let shape = Shape::Simple(Box::new(simple));
        if let Some(known) = self.nodes.number_of(&shape) {
            return Ok(Value(known));
        }
        let Shape::Simple(simple) = &shape else { unreachable!("it was made above") };
        let stop = if simple.is_number() { Value::NONE } else { self.number(simple.number.clone())? };
        let number = Simple { number: simple.number.clone(), ..Simple::ZERO };
        // A player's cut lies above the stop if Left wins `simple - number` when that player starts.
        let cuts = [!simple.at_most(&number), number.at_most(simple)];
        let cuts = cuts.map(|above| Cut::new(stop, &simple.number, above));
        let nimber_bound = simple.star.small().and_then(|star| u32::try_from(star).ok()).unwrap_or(u32::MAX) | 1;
        let (size, fingerprint) = (simple.size(), FixedState::default().hash_one(simple));
        self.insert(shape, cuts, [0, nimber_bound, size], fingerprint)
    }

    /// About how many steps a comparison with this value takes. What it really takes depends on what the arena
    /// remembers, so it cannot be counted where a count has to be the same every time.
    pub fn steps_to_compare(&self, value: Value) -> u64 {
        u64::from(self.facts(value).depth).pow(2)
    }

    /// About how many positions its game tree has. The work of a sum grows with the product of these.
    #[inline]
    pub fn size(&self, value: Value) -> u32 {
        self.facts(value).size
    }

    /// Stores a canonical form that is not simple. Each side is in ascending order.
    pub(super) fn braces(&self, [left, right]: [&[Value]; 2]) -> Result<Value> {
        let shape = Shape::Braces(left.len() as u32, left.iter().chain(right).copied().collect());
        if let Some(known) = self.nodes.number_of(&shape) {
            return Ok(Value(known));
        }
        let facts = || left.iter().chain(right).map(|&option| self.facts(option));
        let depth = 1 + facts().map(|facts| facts.depth).max().unwrap_or(0);
        if depth > MAX_DEPTH {
            return Err(too_deep());
        }
        let [Some(left_cut), Some(right_cut)] = self.cuts_of_options([left, right]) else {
            unreachable!("a game in which a player has no option is a number")
        };
        let fingerprints = [left, right]
            .map(|side| side.iter().fold(0u64, |sum, &option| sum.wrapping_add(self.facts(option).fingerprint)));
        let nimber_bound = facts().map(|facts| facts.nimber_bound).max().unwrap_or(1);
        let largest_leaf = facts().map(|facts| facts.largest_leaf).max().unwrap_or(0);
        let fingerprint = FixedState::default().hash_one(fingerprints);
        self.insert(shape, [left_cut, right_cut], [depth, nimber_bound, largest_leaf], fingerprint)
    }

    fn insert(
        &self,
        shape: Shape,
        cuts: [Cut; 2],
        [depth, nimber_bound, largest_leaf]: [u32; 3],
        fingerprint: u64,
    ) -> Result<Value> {
        let (size, is_all_small) = match &shape {
            Shape::Simple(simple) => (1 + simple.size() / 4, simple.number.is_zero()),
            Shape::Braces(_, options) => {
                options.iter().map(|&option| self.facts(option)).fold((1u32, true), |(size, is_all_small), facts| {
                    (size.saturating_add(facts.size), is_all_small && facts.is_all_small)
                })
            }
        };
        let ([negative, weight], options) = ([Value::NONE.0; 2].map(AtomicU32::new), OnceLock::new());
        let facts = Facts {
            cuts,
            depth,
            nimber_bound,
            largest_leaf,
            size,
            is_all_small,
            negative,
            weight,
            fingerprint,
            options,
        };
        let handle = self.nodes.intern(shape, facts, &self.limits)?;
        if handle >> HANDLE_BITS != 0 {
            return Err(Error::new(ErrorKind::OutOfMemory, "the table of values is full"));
        }
        self.comparisons.count_value(handle as usize, &self.limits);
        Ok(Value(handle))
    }

    #[inline(always)]
    pub(super) fn node(&self, value: Value) -> &(Shape, Facts) {
        self.nodes.entry(value.0)
    }

    #[inline(always)]
    pub(super) fn facts(&self, value: Value) -> &Facts {
        &self.node(value).1
    }

    #[inline]
    pub fn as_simple(&self, value: Value) -> Option<&Simple> {
        if let Shape::Simple(simple) = &self.node(value).0 { Some(simple) } else { None }
    }

    #[inline]
    pub fn is_number(&self, value: Value) -> bool {
        self.facts(value).cuts[0].stop == Value::NONE
    }

    pub fn as_number(&self, value: Value) -> Option<&Dyadic> {
        self.as_simple(value).filter(|simple| simple.is_number()).map(|simple| &simple.number)
    }

    pub fn as_nimber(&self, value: Value) -> Option<&Count> {
        self.as_simple(value)
            .filter(|simple| simple.number.is_zero() && simple.ups.is_zero())
            .map(|simple| &simple.star)
    }

    /// The options of the canonical form, in no fixed order.
    #[inline]
    pub fn options(&self, value: Value, player: Player) -> Result<&[Value]> {
        match self.node(value) {
            (Shape::Braces(lefts, options), _) => {
                let (left, right) = options.split_at(*lefts as usize);
                Ok(if player == Player::Left { left } else { right })
            }
            (Shape::Simple(simple), facts) => match facts.options.get() {
                Some(options) => Ok(&options[player as usize]),
                None => Ok(&self.expand(simple, facts)?[player as usize]),
            },
        }
    }

    /// Left's options and then Right's.
    pub(super) fn all_options(&self, value: Value) -> Result<impl Iterator<Item = Value>> {
        Ok(Player::try_both(|player| self.options(value, player))?.into_iter().flatten().copied())
    }

    #[cold]
    fn expand<'a>(&self, simple: &Simple, facts: &'a Facts) -> Result<&'a [Vec<Value>; 2]> {
        if simple.ups.is_zero() && simple.star > MAX_LISTED_NIMBER.into() {
            return Err(Error::input(format!(
                "*{} has too many options: those up to *{MAX_LISTED_NIMBER} are listed",
                simple.star
            )));
        }
        let options =
            Player::try_both(|player| simple.options(player).into_iter().map(|it| self.simple(it)).collect())?;
        Ok(facts.options.get_or_init(|| Box::new(options)))
    }

    /// The options in the order in which they print.
    pub fn ordered_options(&self, value: Value, player: Player) -> Result<Vec<Value>> {
        let mut options = self.options(value, player)?.to_vec();
        options.sort_unstable_by(|&a, &b| self.listing_order(a, b));
        Ok(options)
    }

    /// An order of all values, simple ones first, that depends on their forms alone.
    pub(super) fn listing_order(&self, a: Value, b: Value) -> Ordering {
        let key = |value| {
            let facts = self.facts(value);
            let simple = self.as_simple(value).map(|simple| (&simple.number, !simple.ups.is_zero(), simple));
            (facts.depth, simple, facts.cuts.map(|cut| cut.key), facts.fingerprint, value)
        };
        key(a).cmp(&key(b))
    }

    /// The value whose options are what `map` makes of the options of `value`.
    pub(super) fn map_options(
        &self,
        value: Value,
        mut map: impl FnMut(Player, Value) -> Result<Value>,
    ) -> Result<Value> {
        let side = |player| self.options(value, player)?.iter().map(|&option| map(player, option)).collect();
        self.make(&mut Player::try_both(side)?)
    }

    /// Computes a function that is defined by recursion on options, once for each argument.
    pub(super) fn recurse<K: Copy + Eq + Hash, T: Clone>(
        &self,
        root: K,
        define: impl Fn(K, &mut dyn FnMut(K) -> Result<T>) -> Result<T>,
    ) -> Result<T> {
        self.recurse_from(root, &define, &mut HashMap::default(), 0)
    }

    fn recurse_from<K: Copy + Eq + Hash, T: Clone>(
        &self,
        key: K,
        define: &impl Fn(K, &mut dyn FnMut(K) -> Result<T>) -> Result<T>,
        known: &mut HashMap<K, T>,
        depth: u32,
    ) -> Result<T> {
        if let Some(result) = known.get(&key) {
            return Ok(result.clone());
        }
        self.limits.check()?;
        if depth > 2 * MAX_DEPTH {
            return Err(too_deep());
        }
        let result = with_stack(|| define(key, &mut |next| self.recurse_from(next, define, known, depth + 1)))?;
        known.insert(key, result.clone());
        Ok(result)
    }
}

fn too_deep() -> Error {
    Error::input(format!("this needs a canonical form more than {MAX_DEPTH} levels deep"))
}

/// A value together with its arena, so that it can be printed and compared on its own.
#[derive(Clone)]
pub struct Game {
    pub arena: Arc<Arena>,
    pub value: Value,
}

impl Game {
    pub fn as_number(&self) -> Option<&Dyadic> {
        self.arena.as_number(self.value)
    }
}

impl Ord for Game {
    fn cmp(&self, other: &Self) -> Ordering {
        if self == other { Ordering::Equal } else { self.arena.listing_order(self.value, other.value) }
    }
}

impl PartialOrd for Game {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Game {
    fn eq(&self, other: &Self) -> bool {
        self.value == other.value
    }
}

impl Eq for Game {}

impl Hash for Game {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.value.hash(state);
    }
}
