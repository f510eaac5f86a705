//! One view of the several ways in which a list is held, and the builder that picks among them.

use std::any::Any;
use std::ops::Range;
use std::slice;
use std::sync::Arc;

use base::error::Result;
use base::limits::Limits;

use super::{Datum, Recipe, ShortList, check_nesting};

/// A list whose items are made when they are asked for.
pub trait LazyList: Any + Send + Sync {
    fn len(&self) -> u64;

    /// The items from `start` on. If the budget ends on the way to `start` there are none, so check it afterwards.
    fn items_from(&self, start: u64) -> Box<dyn Iterator<Item = Datum> + Send + '_>;

    fn nesting(&self) -> usize {
        1
    }

    /// A recipe that is shorter than its items.
    fn recipe(&self) -> Option<Recipe> {
        None
    }
}

/// Machine numbers stay as they are, at a third of the size or less.
impl<T: Copy + Into<Datum> + Send + Sync + 'static> LazyList for Vec<T> {
    fn len(&self) -> u64 {
        Vec::len(self) as u64
    }

    fn items_from(&self, start: u64) -> Box<dyn Iterator<Item = Datum> + Send + '_> {
        Box::new(self[start as usize..].iter().map(|&item| item.into()))
    }
}

#[derive(Clone, Copy)]
pub enum List<'a> {
    Short(ShortList),
    Range(i64, u64),
    Items(&'a [Datum]),
    Lazy(&'a dyn LazyList),
}

impl<'a> List<'a> {
    #[inline]
    pub fn len(self) -> u64 {
        match self {
            Self::Short(list) => list.len() as u64,
            Self::Range(_, len) => len,
            Self::Items(items) => items.len() as u64,
            Self::Lazy(list) => list.len(),
        }
    }

    /// The length as a count of things in memory, or more than any memory holds.
    pub fn size(self) -> usize {
        usize::try_from(self.len()).unwrap_or(usize::MAX)
    }

    #[inline]
    pub fn get(self, index: u64) -> Option<Datum> {
        if index < self.len() { self.items_from(index).next() } else { None }
    }

    #[inline]
    pub fn iter(self) -> Items<'a> {
        self.items_from(0)
    }

    /// The items from `start` on, which is at most the length.
    #[inline]
    pub fn items_from(self, start: u64) -> Items<'a> {
        match self {
            Self::Short(list) => Items::Short(list, start as usize..list.len()),
            Self::Range(first, len) => Items::Range(first, start..len),
            Self::Items(items) => Items::Stored(items[start as usize..].iter()),
            Self::Lazy(list) => Items::Lazy(list.items_from(start)),
        }
    }

    /// The items, for a loop that has to stop when the budget ends.
    #[inline]
    pub fn checked(self, limits: &'a Limits) -> impl Iterator<Item = Result<Datum>> {
        self.iter().map(|item| limits.check().map(|()| item))
    }

    pub fn to_vec(self, limits: &Limits) -> Result<Vec<Datum>> {
        limits.ensure_room::<Datum>(self.size())?;
        let mut items = Vec::with_capacity(self.size());
        for item in self.checked(limits) {
            items.push(item?);
        }
        Ok(items)
    }
}

pub enum Items<'a> {
    Short(ShortList, Range<usize>),
    Range(i64, Range<u64>),
    Stored(slice::Iter<'a, Datum>),
    Lazy(Box<dyn Iterator<Item = Datum> + Send + 'a>),
}

impl Iterator for Items<'_> {
    type Item = Datum;

    #[inline]
    fn next(&mut self) -> Option<Datum> {
        match self {
            Self::Short(list, indexes) => indexes.next().map(|index| Datum::Int(list.get(index).into())),
            Self::Range(first, steps) => steps.next().map(|step| Datum::Int(first.wrapping_add_unsigned(step))),
            Self::Stored(items) => items.next().cloned(),
            Self::Lazy(items) => items.next(),
        }
    }
}

/// Collects a list, as a [`ShortList`] for as long as that fits.
#[derive(Default)]
pub struct ListBuilder {
    short: ShortList,
    /// Empty while `short` holds the items.
    items: Vec<Datum>,
    nesting: usize,
}

impl ListBuilder {
    pub fn collect(items: impl IntoIterator<Item = Datum>, limits: &Limits) -> Result<Datum> {
        Self::try_collect(items.into_iter().map(Ok), limits)
    }

    pub fn try_collect(items: impl IntoIterator<Item = Result<Datum>>, limits: &Limits) -> Result<Datum> {
        let mut list = Self::default();
        items.into_iter().try_for_each(|item| list.push(item?, limits))?;
        list.finish()
    }

    /// `list` with `item` in place of the one at `at`, which is below its length.
    pub fn replacing(list: &Datum, at: u64, item: &Datum, limits: &Limits) -> Result<Datum> {
        if let (Datum::Items(1, items), Datum::Int(_)) = (list, item)
            && items.len() > ShortList::CAPACITY
        {
            limits.check()?;
            limits.ensure_room::<Datum>(items.len())?;
            let copy = |item: &Datum| if let Datum::Int(n) = item { Datum::Int(*n) } else { item.clone() };
            let mut items: Vec<_> = items.iter().map(copy).collect();
            items[at as usize] = item.clone();
            return Ok(Datum::Items(1, Arc::new(items)));
        }
        let items = (0..).zip(list.list("this")?.iter());
        Self::collect(items.map(|(index, old)| if index == at { item.clone() } else { old }), limits)
    }

    /// A list of numbers that is known to be short enough for any budget.
    #[inline]
    pub fn of_numbers(mut numbers: impl Iterator<Item = Datum>) -> Datum {
        let mut short = ShortList::default();
        while let Some(item) = numbers.next() {
            if let Datum::Int(number) = item
                && let Some(longer) = short.pushed(number)
            {
                short = longer;
            } else {
                return Datum::Items(1, Arc::new(List::Short(short).iter().chain([item]).chain(numbers).collect()));
            }
        }
        short.into()
    }

    /// The same for machine integers.
    #[inline]
    pub fn of_integers(numbers: impl DoubleEndedIterator<Item = i64> + ExactSizeIterator + Clone) -> Datum {
        ShortList::of(numbers.clone())
            .map_or_else(|| Datum::Items(1, Arc::new(numbers.map(Datum::Int).collect())), Datum::from)
    }

    /// Goes on from `list`, in place if nothing else holds it.
    pub fn extending(list: Datum, limits: &Limits) -> Result<Self> {
        let mut builder = Self::default();
        match list {
            Datum::Short(words) => builder.short = ShortList::from_words(words),
            Datum::Items(nesting, items) => {
                limits.ensure_room::<Datum>(items.len())?;
                builder.items = Arc::unwrap_or_clone(items);
                builder.nesting = usize::from(nesting) - 1;
            }
            other => builder.extend(other.list("this")?, limits)?,
        }
        Ok(builder)
    }

    #[inline]
    pub fn push(&mut self, item: Datum, limits: &Limits) -> Result<()> {
        if let Datum::Int(number) = item
            && self.items.is_empty()
            && let Some(longer) = self.short.pushed(number)
        {
            self.short = longer;
            return Ok(());
        }
        self.push_unpacked(item, limits)
    }

    fn push_unpacked(&mut self, item: Datum, limits: &Limits) -> Result<()> {
        limits.check()?;
        if self.items.is_empty() {
            self.items.extend(List::Short(self.short).iter());
        }
        self.nesting = self.nesting.max(item.nesting());
        limits.push(&mut self.items, item)
    }

    pub fn extend(&mut self, list: List, limits: &Limits) -> Result<()> {
        limits.ensure_room::<Datum>(list.size())?;
        list.iter().try_for_each(|item| self.push(item, limits))
    }

    #[inline]
    pub fn finish(self) -> Result<Datum> {
        if self.items.is_empty() {
            return Ok(self.short.into());
        }
        Ok(Datum::Items(check_nesting(self.nesting + 1)?, Arc::new(self.items)))
    }
}
