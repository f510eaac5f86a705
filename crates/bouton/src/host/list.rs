//! Lists, sets and maps as a host makes and reads them. A long list may be lazy, so it is read a window at a time.

use std::any::Any;
use std::ops::Range;
use std::sync::Arc;

use base::error::Result;
use base::limits::Limits;
use data::{Datum, LazyList, ListBuilder};

use super::Object;

struct Window {
    whole: Datum,
    places: Range<u64>,
}

impl LazyList for Window {
    fn len(&self) -> u64 {
        self.places.end - self.places.start
    }

    fn items_from(&self, start: u64) -> Box<dyn Iterator<Item = Datum> + Send + '_> {
        let items = self.whole.as_list().into_iter().flat_map(move |list| list.items_from(self.places.start + start));
        Box::new((start..self.len()).zip(items).map(|(_, item)| item))
    }

    fn nesting(&self) -> usize {
        self.whole.nesting()
    }
}

impl Object {
    /// The list of these items, which end at the first error.
    pub fn list(items: impl IntoIterator<Item = Result<Self>>, limits: &Limits) -> Result<Self> {
        ListBuilder::try_collect(items.into_iter().map(|item| Ok(item?.0)), limits).map(Self)
    }

    /// The list of a set: its items in an order that does not depend on the one given.
    pub fn set(items: impl IntoIterator<Item = Result<Self>>, limits: &Limits) -> Result<Self> {
        let mut items = items.into_iter().map(|item| Ok(item?.0)).collect::<Result<Vec<_>>>()?;
        items.sort_unstable();
        ListBuilder::collect(items, limits).map(Self)
    }

    /// The language's set of these items.
    pub fn keyed_set(items: impl IntoIterator<Item = Result<Self>>, limits: &Limits) -> Result<Self> {
        Datum::set(items.into_iter().map(|item| Ok(item?.0)).collect::<Result<_>>()?, limits).map(Self)
    }

    /// The map of these keys and values.
    pub fn map(pairs: impl IntoIterator<Item = Result<(Self, Self)>>, limits: &Limits) -> Result<Self> {
        let pairs = pairs.into_iter().map(|pair| pair.map(|(key, value)| (key.0, value.0)));
        Datum::map(pairs.collect::<Result<_>>()?, limits).map(Self)
    }

    /// The keys and values of a map; none for anything else.
    pub fn pairs(&self) -> impl Iterator<Item = (Self, Self)> {
        let pairs = self.0.as_keyed().into_iter().flat_map(|keyed| keyed.pairs());
        pairs.map(|(key, value)| (Self(key.clone()), Self(value.clone())))
    }

    /// The list of these integers, which takes no memory.
    pub fn range(integers: Range<i64>) -> Self {
        Self(Datum::Range(integers.start, integers.end.max(integers.start).abs_diff(integers.start)))
    }

    /// A Grundy sequence.
    pub fn words(words: Vec<u32>) -> Self {
        Self(Datum::Lazy(Arc::new(words)))
    }

    /// The values of a Grundy sequence.
    pub fn as_words(&self) -> Option<&[u32]> {
        let Datum::Lazy(list) = &self.0 else { return None };
        (&**list as &dyn Any).downcast_ref::<Vec<u32>>().map(Vec::as_slice)
    }

    /// A copy of those values in 64 bits each.
    pub fn widened_words(&self, limits: &Limits) -> Result<Option<Vec<i64>>> {
        let Some(words) = self.as_words() else { return Ok(None) };
        limits.ensure_room::<i64>(words.len())?;
        Ok(Some(words.iter().copied().map(i64::from).collect()))
    }

    /// The items of a list or a set; none for anything else. To reach those of a lazy list may take long, and
    /// [`SharedSession::stored`](super::SharedSession::stored) does that within limits.
    pub fn items(&self) -> impl Iterator<Item = Self> {
        self.0.as_items().into_iter().flat_map(|list| list.iter()).map(Self)
    }

    /// The items of a list at those of these places that it has, as a lazy list.
    #[must_use]
    pub fn window(&self, places: Range<u64>) -> Self {
        let end = places.end.min(self.0.as_list().map_or(0, |list| list.len()));
        let places = places.start.min(end)..end;
        if let Some(words) = self.as_words() {
            return Self::words(words[places.start as usize..places.end as usize].into());
        }
        // A window on a window is one on the whole, so that they never lie deep in one another.
        if let Datum::Lazy(list) = &self.0
            && let Some(Window { whole, places: outer }) = (&**list as &dyn Any).downcast_ref()
        {
            return Self(whole.clone()).window(outer.start + places.start..outer.start + places.end);
        }
        Self(Datum::Lazy(Arc::new(Window { whole: self.0.clone(), places })))
    }
}
