//! The type of every value in the language.

use std::borrow::Cow;
use std::cmp::Ordering;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use base::error::{Error, Result};
use base::number::Count;
use dashu_base::BitTest;
use dashu_int::{IBig, UBig};
use dashu_ratio::RBig;
use engine::position::Position;
use engine::solve::misere::genus::Genus;
use graphs::Graph;
use values::{Outcome, Player};

use super::{Function, GameValue, Keyed, LazyList, List, LongValue, LoopyValue, Record, Rules, ShortList, Text};

/// The most bits in a numerator or a denominator: about five million digits.
pub const MAX_BITS: usize = 1 << 24;
/// How deep lists, functions and positions may lie in one another. Printing, comparing and freeing them recurse.
const MAX_NESTING: usize = 250;

/// A value in the language. Its `Eq`, `Ord` and `Hash` go by form; the language's own tests are in `language::compare`.
#[derive(Clone)]
pub enum Datum {
    Int(i64),
    Bool(bool),
    /// A field that has no value, such as the first counterexample to a true claim.
    Nothing,
    Outcome(Outcome),
    /// `None` is `nobody`.
    Player(Option<Player>),
    /// The words of a [`ShortList`], which itself would make every value align to 16 bytes.
    Short([u64; 2]),
    /// The first integer and how many there are.
    Range(i64, u64),
    /// A list and its nesting.
    Items(u16, Arc<Vec<Datum>>),
    Lazy(Arc<dyn LazyList>),
    /// States side by side, as an option in a user's rule, and their nesting.
    Parts(u16, Arc<[Datum]>),
    /// A number that is no `Int`.
    Big(Arc<RBig>),
    Text(Text),
    Record(Arc<Record>),
    Function(Function),
    Rules(Rules),
    Position(Position),
    /// A game value, which may be a number.
    Value(Arc<GameValue>),
    Loopy(Arc<LoopyValue>),
    Long(Arc<LongValue>),
    Graph(Arc<Graph>),
    Genus(Arc<Genus>),
    Set(Arc<Keyed>),
    Map(Arc<Keyed>),
}

const _: () = assert!(size_of::<Datum>() <= 24, "every slot of a frame and every item of a list is one");

pub fn check_nesting(nesting: usize) -> Result<u16> {
    if nesting > MAX_NESTING {
        return Err(Error::input(format!("values may lie at most {MAX_NESTING} deep in one another")));
    }
    Ok(nesting as u16)
}

impl Datum {
    pub fn number(number: RBig) -> Result<Self> {
        if number.numerator().bit_len().max(number.denominator().bit_len()) > MAX_BITS {
            return Err(Self::too_many_bits());
        }
        Ok(match i64::try_from(number.numerator()) {
            Ok(small) if number.denominator().is_one() => Self::Int(small),
            _ => Self::Big(Arc::new(number)),
        })
    }

    /// Sums among the states are opened.
    pub fn parts(states: &[Self]) -> Result<Self> {
        let opened = states
            .iter()
            .flat_map(|state| if let Self::Parts(_, inner) = state { inner } else { std::slice::from_ref(state) });
        let nesting = check_nesting(1 + opened.clone().map(Self::nesting).max().unwrap_or(0))?;
        let flat = states.iter().all(|state| !matches!(state, Self::Parts(..)));
        Ok(Self::Parts(nesting, if flat { states.into() } else { opened.cloned().collect() }))
    }

    pub fn too_many_bits() -> Error {
        Error::input(format!("the result is too large: a number has at most {MAX_BITS} bits"))
    }

    pub fn to_rational(&self) -> Option<RBig> {
        match self {
            Self::Int(n) => Some(RBig::from(*n)),
            Self::Big(n) => Some(RBig::clone(n)),
            Self::Value(value) => value.game.as_number().map(|number| number.to_rational()),
            _ => None,
        }
    }

    pub fn to_integer(&self) -> Option<IBig> {
        match self {
            Self::Int(n) => Some(IBig::from(*n)),
            Self::Big(n) if n.denominator().is_one() => Some(n.numerator().clone()),
            Self::Value(value) => value.game.as_number()?.integer().cloned(),
            _ => None,
        }
    }

    #[inline]
    pub fn as_list(&self) -> Option<List<'_>> {
        match self {
            Self::Short(words) => Some(List::Short(ShortList::from_words(*words))),
            Self::Range(first, len) => Some(List::Range(*first, *len)),
            Self::Items(_, items) => Some(List::Items(items)),
            Self::Lazy(list) => Some(List::Lazy(&**list)),
            _ => None,
        }
    }

    /// A number without the form in which it was written; anything else as it is.
    pub fn plain(&self) -> Cow<'_, Self> {
        let number = if let Self::Value(_) = self { self.to_rational() } else { None };
        number.and_then(|number| Self::number(number).ok()).map_or(Cow::Borrowed(self), Cow::Owned)
    }

    pub fn is_game(&self) -> bool {
        matches!(self, Self::Position(_) | Self::Value(_) | Self::Loopy(_))
            || matches!(self, Self::Long(long) if !matches!(**long, LongValue::Number(_)))
    }

    #[inline]
    pub fn nesting(&self) -> usize {
        match self {
            Self::Short(..) | Self::Range(..) => 1,
            Self::Items(nesting, _) | Self::Parts(nesting, _) => usize::from(*nesting),
            Self::Lazy(list) => list.nesting(),
            Self::Record(record) => record.nesting(),
            Self::Set(keyed) | Self::Map(keyed) => keyed.nesting(),
            Self::Function(function) => function.nesting(),
            Self::Rules(rules) => rules.nesting(),
            Self::Position(position) => position.nesting(),
            Self::Value(value) => value.form.nesting(),
            Self::Loopy(value) => value.form.nesting(),
            _ => 0,
        }
    }

    /// What sort of thing this is, for messages. Values of one kind have the same words, and no others do.
    pub fn kind(&self) -> &'static str {
        match self {
            Self::Int(_) | Self::Big(_) => "a number",
            Self::Bool(_) => "a truth value",
            Self::Nothing => "none",
            Self::Outcome(_) => "an outcome",
            Self::Player(_) => "a player",
            Self::Short(..) | Self::Range(..) | Self::Items(..) | Self::Lazy(_) => "a list",
            Self::Parts(..) => "a sum of states",
            Self::Text(_) => "text",
            Self::Record(_) => "a record",
            Self::Function(_) => "a function",
            Self::Rules(_) => "a ruleset",
            Self::Position(_) => "a position",
            Self::Value(value) if value.game.as_number().is_some() => "a number",
            Self::Genus(_) => "a genus",
            Self::Value(_) => "a game value",
            Self::Loopy(_) => "a loopy value",
            Self::Long(long) if matches!(**long, LongValue::Number(_)) => "a number",
            Self::Long(_) => "a game that is not short",
            Self::Graph(_) => "a graph",
            Self::Set(_) => "a set",
            Self::Map(_) => "a map",
        }
    }
}

impl Ord for Datum {
    fn cmp(&self, other: &Self) -> Ordering {
        match (self, other) {
            (Self::Int(a), Self::Int(b)) => a.cmp(b),
            (Self::Int(_) | Self::Big(_), Self::Int(_) | Self::Big(_)) => self.to_rational().cmp(&other.to_rational()),
            (Self::Bool(a), Self::Bool(b)) => a.cmp(b),
            (Self::Outcome(a), Self::Outcome(b)) => a.cmp(b),
            (Self::Player(a), Self::Player(b)) => a.cmp(b),
            (Self::Genus(a), Self::Genus(b)) => a.cmp(b),
            (Self::Text(a), Self::Text(b)) => str::cmp(a, b),
            (Self::Parts(_, a), Self::Parts(_, b)) => a.cmp(b),
            (Self::Record(a), Self::Record(b)) => a.fields().cmp(b.fields()),
            (Self::Function(a), Self::Function(b)) => a.cmp(b),
            (Self::Rules(a), Self::Rules(b)) => a.compare(b),
            (Self::Position(a), Self::Position(b)) => a.cmp(b),
            (Self::Value(_), _) if let Cow::Owned(number) = self.plain() => number.cmp(other),
            (_, Self::Value(_)) if let Cow::Owned(number) = other.plain() => self.cmp(&number),
            (Self::Value(a), Self::Value(b)) => a.game.cmp(&b.game),
            (Self::Loopy(a), Self::Loopy(b)) => a.game.cmp(&b.game),
            (Self::Long(_), _) | (_, Self::Long(_))
                if let (Some(a), Some(b)) = (self.to_surreal(), other.to_surreal()) =>
            {
                a.cmp(&b)
            }
            (Self::Long(a), Self::Long(b)) if self.is_game() && other.is_game() => a.cmp(b),
            (Self::Graph(a), Self::Graph(b)) => a.cmp(b),
            (Self::Set(a), Self::Set(b)) | (Self::Map(a), Self::Map(b)) => a.cmp(b),
            (Self::Range(a, m @ 1..), Self::Range(b, n @ 1..)) => (a, m).cmp(&(b, n)),
            (Self::Items(_, a), Self::Items(_, b)) if Arc::ptr_eq(a, b) => Ordering::Equal,
            (Self::Items(_, a), Self::Items(_, b)) => {
                let same = |pair: &(&Self, &Self)| matches!(pair, (Self::Int(a), Self::Int(b)) if a == b);
                let from = a.iter().zip(b.iter()).take_while(same).count();
                a[from..].cmp(&b[from..])
            }
            // A domain can be too long to go through, and nothing here would see the budget end.
            (Self::Lazy(a), Self::Lazy(b))
                if a.len() == b.len() && a.len() > 1 << 16 && a.recipe().is_some_and(|own| b.recipe() == Some(own)) =>
            {
                Ordering::Equal
            }
            _ => match (self.as_list(), other.as_list()) {
                (Some(a), Some(b)) => a.iter().cmp(b.iter()),
                _ => self.kind().cmp(other.kind()),
            },
        }
    }
}

base::compare_by_ord!(Datum);

impl Hash for Datum {
    fn hash<H: Hasher>(&self, state: &mut H) {
        /// A lazy list may be too long to go through.
        const HASHED_ITEMS: usize = 1 << 12;
        match self {
            Self::Int(n) => n.hash(state),
            Self::Big(n) => n.hash(state),
            Self::Bool(truth) => truth.hash(state),
            Self::Nothing => {}
            Self::Outcome(outcome) => outcome.hash(state),
            Self::Player(player) => player.hash(state),
            Self::Parts(_, parts) => parts.hash(state),
            Self::Genus(genus) => genus.hash(state),
            Self::Text(text) => str::hash(text, state),
            Self::Record(record) => record.fields().hash(state),
            Self::Function(function) => function.hash(state),
            Self::Rules(rules) => rules.name().hash(state),
            Self::Position(position) => position.hash(state),
            Self::Value(_) if let Cow::Owned(number) = self.plain() => number.hash(state),
            Self::Value(value) => value.game.hash(state),
            Self::Loopy(value) => value.game.hash(state),
            Self::Long(long) => long.hash(state),
            Self::Graph(graph) => graph.hash(state),
            Self::Set(keyed) | Self::Map(keyed) => keyed.hash(state),
            // The same hash as for any other list, with no call and no copy for a number.
            Self::Items(_, items) => {
                (items.len() as u64).hash(state);
                for item in items.iter().take(HASHED_ITEMS) {
                    if let Self::Int(n) = item { n.hash(state) } else { item.hash(state) }
                }
            }
            Self::Short(..) | Self::Range(..) | Self::Lazy(_) => {
                let Some(list) = self.as_list() else { return };
                list.len().hash(state);
                list.iter().take(HASHED_ITEMS).for_each(|item| item.hash(state));
            }
        }
    }
}

impl From<IBig> for Datum {
    fn from(n: IBig) -> Self {
        i64::try_from(&n).map_or_else(|_| Self::Big(Arc::new(n.into())), Self::Int)
    }
}

impl From<UBig> for Datum {
    fn from(n: UBig) -> Self {
        IBig::from(n).into()
    }
}

impl From<u64> for Datum {
    #[inline]
    fn from(n: u64) -> Self {
        i64::try_from(n).map_or_else(|_| IBig::from(n).into(), Self::Int)
    }
}

impl From<usize> for Datum {
    fn from(n: usize) -> Self {
        (n as u64).into()
    }
}

impl From<u32> for Datum {
    fn from(n: u32) -> Self {
        Self::Int(n.into())
    }
}

impl From<Count> for Datum {
    fn from(n: Count) -> Self {
        n.small().map_or_else(|| n.big().into(), Self::from)
    }
}

impl<T: Into<Datum>> From<Option<T>> for Datum {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Nothing, T::into)
    }
}

impl From<bool> for Datum {
    fn from(truth: bool) -> Self {
        Self::Bool(truth)
    }
}

impl From<String> for Datum {
    fn from(text: String) -> Self {
        text.as_str().into()
    }
}

impl From<&str> for Datum {
    fn from(text: &str) -> Self {
        Self::Text(text.into())
    }
}

impl From<Position> for Datum {
    fn from(position: Position) -> Self {
        Self::Position(position)
    }
}
