//! Sets and maps.

use base::error::{Error, Result};
use data::{Datum, Definition, Keyed, List, ListBuilder, Meaning, function};
use engine::rules::Lab;

pub(super) const DEFINITIONS: &[Definition] = &[
    Definition {
        usage: "set(list)",
        summary: "The items of a list, without order or repeats. They are told apart as by unique.",
        example: "set([3, 1, 3, 2])",
        meaning: Meaning::Function(0..=1, |arguments, lab| match arguments {
            [] => Datum::set(Vec::new(), lab.limits),
            [items, ..] => set(items, "the argument of set", lab),
        }),
    },
    Definition {
        usage: "union(sets…)",
        summary: "The set of what is in any of the sets or lists. a + b is the union of two sets.",
        example: "union(set([1, 2]), [2, 3])",
        meaning: Meaning::Function(0..=usize::MAX, |arguments, lab| union(&several(arguments, lab)?, lab)),
    },
    Definition {
        usage: "intersection(sets…)",
        summary: "The set of what is in all of the sets or lists.",
        example: "intersection(set([1, 2]), [2, 3])",
        meaning: Meaning::Function(1..=usize::MAX, intersection),
    },
    Definition {
        usage: "difference(whole, items)",
        summary: "A set without some items, or a map without some keys. So is whole - set(items).",
        example: "difference(set([1, 2]), [2, 3])",
        meaning: function!(|[whole, items], lab| difference(whole, items, lab)),
    },
    Definition {
        usage: "dict(pairs)",
        summary: "The map with these pairs of a key and its value, which m[key] looks up. Of equal keys the last counts.",
        example: "dict([[\"b\", 2], [\"a\", 1]])",
        meaning: Meaning::Function(0..=1, dict),
    },
    Definition {
        usage: "get(map, key, default)",
        summary: "The value of a key, or else the default, which is none if it is left out.",
        example: "get(dict([[1, 10]]), 2, 0)",
        meaning: Meaning::Function(2..=3, |arguments, _| {
            let found = map(&arguments[0], "the first argument of get")?.get(&arguments[1]);
            Ok(found.or(arguments.get(2)).cloned().into())
        }),
    },
    Definition {
        usage: "keys(map)",
        summary: "The list of the keys of a map, in the order in which it prints.",
        example: "keys(dict([[2, 20], [1, 10]]))",
        meaning: function!(|[given], lab| list(map(given, "the argument of keys")?.keys(), lab)),
    },
    Definition {
        usage: "values(map)",
        summary: "The list of its values, in the same order.",
        example: "values(dict([[2, 20], [1, 10]]))",
        meaning: function!(|[given], lab| list(map(given, "the argument of values")?.values(), lab)),
    },
    Definition {
        usage: "items(map)",
        summary: "The list of its pairs of a key and its value, in the same order.",
        example: "items(dict([[2, 20], [1, 10]]))",
        meaning: function!(|[given], lab| {
            let pairs = map(given, "the argument of items")?.pairs();
            ListBuilder::try_collect(pairs.map(|(key, value)| list(&[key.clone(), value.clone()], lab)), lab.limits)
        }),
    },
];

fn list(items: &[Datum], lab: &Lab) -> Result<Datum> {
    ListBuilder::try_collect(List::Items(items).checked(lab.limits), lab.limits)
}

fn map<'a>(value: &'a Datum, what: &str) -> Result<&'a Keyed> {
    if let Datum::Map(map) = value { Ok(map) } else { Err(value.mismatch(what, "a map, such as dict([[1, 10]])")) }
}

fn set(items: &Datum, what: &str, lab: &Lab) -> Result<Datum> {
    match items {
        Datum::Set(_) => Ok(items.clone()),
        _ => Datum::set(items.list(what)?.to_vec(lab.limits)?, lab.limits),
    }
}

/// The arguments, or the items of a single one. So `union(sets)` is never a guess between two readings.
fn several(arguments: &[Datum], lab: &Lab) -> Result<Vec<Datum>> {
    match arguments {
        [only] => only.list("a lone argument")?.to_vec(lab.limits),
        _ => Ok(arguments.into()),
    }
}

pub(crate) fn union(sets: &[Datum], lab: &Lab) -> Result<Datum> {
    let mut all = Vec::new();
    for set in sets {
        let items = set.list("each term of a union")?;
        lab.limits.ensure_room::<Datum>(items.size())?;
        items.checked(lab.limits).try_for_each(|item| lab.limits.push(&mut all, item?))?;
    }
    Datum::set(all, lab.limits)
}

fn intersection(arguments: &[Datum], lab: &Lab) -> Result<Datum> {
    let sets = several(arguments, lab)?;
    let mut sets = sets.iter().map(|items| set(items, "each term of an intersection", lab));
    let first = sets.next().ok_or_else(|| Error::input("an intersection takes at least one set"))??;
    sets.try_fold(first, |common, other| {
        let other = other?;
        common.keeping(|item| has(&other, item), lab.limits)
    })
}

pub(crate) fn difference(whole: &Datum, items: &Datum, lab: &Lab) -> Result<Datum> {
    let whole = if let Datum::Map(_) = whole { whole } else { &set(whole, "the first argument of difference", lab)? };
    let gone = set(items, "what is taken away", lab)?;
    whole.keeping(|item| !has(&gone, item), lab.limits)
}

fn has(set: &Datum, item: &Datum) -> bool {
    set.as_keyed().is_some_and(|set| set.contains(item))
}

fn dict(arguments: &[Datum], lab: &Lab) -> Result<Datum> {
    let given = match arguments {
        [] => List::Items(&[]),
        [map @ Datum::Map(_)] => return Ok(map.clone()),
        [pairs, ..] => pairs.list("the argument of dict")?,
    };
    lab.limits.ensure_room::<[Datum; 2]>(given.size())?;
    let pair = |item: Datum| {
        let pair = item.as_list().filter(|pair| pair.len() == 2).and_then(|pair| pair.get(0).zip(pair.get(1)));
        pair.ok_or_else(|| item.mismatch("each item", "a pair [key, value]"))
    };
    Datum::map(given.checked(lab.limits).map(|item| pair(item?)).collect::<Result<_>>()?, lab.limits)
}

/// A map with more pairs, whose values take the place of its own.
pub(crate) fn updated<'a>(
    map: &'a Keyed,
    more: impl Iterator<Item = (&'a Datum, &'a Datum)>,
    lab: &Lab,
) -> Result<Datum> {
    let mut pairs = Vec::new();
    map.pairs().chain(more).try_for_each(|(key, value)| lab.limits.push(&mut pairs, (key.clone(), value.clone())))?;
    Datum::map(pairs, lab.limits)
}
