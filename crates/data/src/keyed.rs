//! Sets and maps: keys in order, found by halving.

use std::cmp::Ordering;
use std::hash::{Hash, Hasher};
use std::sync::{Arc, OnceLock};

use base::error::Result;
use base::limits::Limits;

use super::{Datum, List, check_nesting};

/// So many items of a key are looked at, or letters of it printed, to give it a place in the listing.
const MOST_SEEN: usize = 1 << 12;

/// The items of a set, or the keys of a map with their values. Keys are told apart as by `unique`.
pub struct Keyed {
    /// By the order of `Datum`, in which games and functions go by what was made first.
    sorted: Entries,
    /// The order for output, if it is another. It is the same in every run.
    listed: OnceLock<Option<Box<Entries>>>,
    nesting: u16,
}

#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Entries {
    keys: Vec<Datum>,
    /// A set has none.
    values: Vec<Datum>,
}

impl Entries {
    /// Those at these places, in this order.
    fn at(&self, places: &[usize]) -> Self {
        let picked = |all: &[Datum]| places.iter().filter_map(|&place| all.get(place).cloned()).collect();
        Self { keys: picked(&self.keys), values: picked(&self.values) }
    }
}

impl Datum {
    /// The set of these items. Of equal ones it keeps the first.
    pub fn set(mut keys: Vec<Self>, limits: &Limits) -> Result<Self> {
        limits.ensure_room::<Self>(keys.len())?;
        // This sort merges runs, so that a union takes linear time.
        keys.sort();
        keys.dedup();
        limits.check()?;
        Keyed::of(Entries { keys, values: Vec::new() }).map(Self::Set)
    }

    /// The map of these keys and values. A key that comes again has its last value.
    pub fn map(mut pairs: Vec<(Self, Self)>, limits: &Limits) -> Result<Self> {
        limits.ensure_room::<[Self; 2]>(pairs.len())?;
        pairs.sort_by(|(a, _), (b, _)| a.cmp(b));
        pairs.dedup_by(|(later, value), (key, kept)| (later == key).then(|| std::mem::swap(value, kept)).is_some());
        limits.check()?;
        let (keys, values) = pairs.into_iter().unzip();
        Keyed::of(Entries { keys, values }).map(Self::Map)
    }

    pub fn as_keyed(&self) -> Option<&Keyed> {
        if let Self::Set(keyed) | Self::Map(keyed) = self { Some(keyed) } else { None }
    }

    /// The items of a list or of a set.
    #[inline]
    pub fn as_items(&self) -> Option<List<'_>> {
        if let Self::Set(set) = self { Some(List::Items(set.keys())) } else { self.as_list() }
    }

    /// A set or a map with only the keys that pass a test. Anything else stays as it is.
    pub fn keeping(&self, keep: impl Fn(&Self) -> bool, limits: &Limits) -> Result<Self> {
        let Some(Keyed { sorted, .. }) = self.as_keyed() else { return Ok(self.clone()) };
        limits.ensure_room::<[Self; 3]>(sorted.keys.len())?;
        let places: Vec<_> = (0..sorted.keys.len()).filter(|&place| keep(&sorted.keys[place])).collect();
        limits.check()?;
        Keyed::of(sorted.at(&places)).map(if matches!(self, Self::Set(_)) { Self::Set } else { Self::Map })
    }

    /// A set or a map with each key and value changed, if any is and the result nests no deeper than it may.
    pub fn with_entries(&self, change: impl Fn(&Self) -> Option<Self>) -> Option<Self> {
        let Entries { keys, values } = &self.as_keyed()?.sorted;
        let changed: Vec<_> = keys.iter().chain(values).map(change).collect();
        changed.iter().any(Option::is_some).then_some(())?;
        let olds = keys.iter().chain(values);
        let mut new: Vec<_> =
            changed.into_iter().zip(olds).map(|(new, old)| new.unwrap_or_else(|| old.clone())).collect();
        // It is as large as one that there was room for.
        let (values, limits) = (new.split_off(keys.len()), &Limits::default().with_memory(usize::MAX, || 0));
        match self {
            Self::Set(_) => Self::set(new, limits).ok(),
            _ => Self::map(new.into_iter().zip(values).collect(), limits).ok(),
        }
    }
}

impl Keyed {
    fn of(sorted: Entries) -> Result<Arc<Self>> {
        let nesting =
            check_nesting(1 + sorted.keys.iter().chain(&sorted.values).map(Datum::nesting).max().unwrap_or(0))?;
        Ok(Arc::new(Self { sorted, listed: OnceLock::new(), nesting }))
    }

    pub fn len(&self) -> usize {
        self.sorted.keys.len()
    }

    pub fn nesting(&self) -> usize {
        self.nesting.into()
    }

    pub fn contains(&self, key: &Datum) -> bool {
        self.sorted.keys.binary_search(key).is_ok()
    }

    /// The value of a key in a map.
    pub fn get(&self, key: &Datum) -> Option<&Datum> {
        self.sorted.values.get(self.sorted.keys.binary_search(key).ok()?)
    }

    /// In the order in which they print.
    pub fn keys(&self) -> &[Datum] {
        &self.listed().keys
    }

    /// In the order of their keys.
    pub fn values(&self) -> &[Datum] {
        &self.listed().values
    }

    pub fn pairs(&self) -> impl Iterator<Item = (&Datum, &Datum)> {
        self.keys().iter().zip(self.values())
    }

    /// All the keys and values, in an order that no output may depend on.
    pub fn contents(&self) -> impl Iterator<Item = &Datum> {
        self.sorted.keys.iter().chain(&self.sorted.values)
    }

    fn listed(&self) -> &Entries {
        let other_order = || {
            let keys = &self.sorted.keys;
            let text = |key: &Datum| (!has_steady_order(key, &mut { MOST_SEEN })).then(|| key.shortened(MOST_SEEN));
            if keys.len() < 2 || keys.iter().all(|key| has_steady_order(key, &mut { MOST_SEEN })) {
                return None;
            }
            let mut places: Vec<_> = (0..keys.len()).collect();
            places.sort_by_cached_key(|&place| text(&keys[place]));
            Some(Box::new(self.sorted.at(&places)))
        };
        self.listed.get_or_init(other_order).as_deref().unwrap_or(&self.sorted)
    }
}

/// Whether its place among other such values is the same in every run, as far as `items_left` of it show.
fn has_steady_order(value: &Datum, items_left: &mut usize) -> bool {
    let Some(rest) = items_left.checked_sub(1) else { return true };
    *items_left = rest;
    let mut all =
        |items: &mut dyn Iterator<Item = &Datum>| items.take(rest).all(|item| has_steady_order(item, items_left));
    match value {
        Datum::Items(_, items) => all(&mut items.iter()),
        Datum::Parts(_, parts) => all(&mut parts.iter()),
        Datum::Set(keyed) | Datum::Map(keyed) => all(&mut keyed.contents()),
        Datum::Record(record) => all(&mut record.fields().iter().map(|(_, value)| value)),
        Datum::Value(value) => value.game.as_number().is_some(),
        Datum::Position(_) | Datum::Loopy(_) | Datum::Function(_) | Datum::Rules(_) => false,
        _ => true,
    }
}

/// The smaller comes first, so that a subset does.
impl Ord for Keyed {
    fn cmp(&self, other: &Self) -> Ordering {
        if std::ptr::eq(self, other) {
            return Ordering::Equal;
        }
        (self.len(), &self.sorted).cmp(&(other.len(), &other.sorted))
    }
}

base::compare_by_ord!(Keyed);

impl Hash for Keyed {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.sorted.hash(state);
    }
}
