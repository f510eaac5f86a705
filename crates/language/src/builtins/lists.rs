//! Functions on lists.

use std::cmp::Ordering;

use base::error::{Error, Result};
use data::{Datum, Definition, Function, List, ListBuilder, Meaning, Primitive, function, spread};
use engine::rules::Lab;
use foldhash::HashSet;
use itertools::process_results;

use super::sets;
use crate::arithmetic::{self, apply};
use crate::compare::order;
use crate::subscript::offset;
use crate::syntax::Operator;

pub(super) const DEFINITIONS: &[Definition] = &[
    Definition {
        usage: "len(list)",
        summary: "The number of items in a list or a set, of keys in a map, or of letters in text.",
        example: "len(1..9)",
        meaning: Meaning::Primitive(
            Primitive::Len,
            &function!(|[list], _| match list {
                Datum::Text(text) => Ok(text.letters().into()),
                Datum::Set(keyed) | Datum::Map(keyed) => Ok(keyed.len().into()),
                other => Ok(other.list("the argument of len")?.len().into()),
            }),
        ),
    },
    Definition {
        usage: "sum(list)",
        summary: "The sum of a list of numbers, of games or of lists; 0 if it is empty.",
        example: "sum(1..100)",
        meaning: Meaning::Primitive(Primitive::Sum, &Meaning::Function(1..=1, sum)),
    },
    Definition {
        usage: "product(list)",
        summary: "The product of a list of numbers; 1 if it is empty.",
        example: "product(1..5)",
        meaning: Meaning::Primitive(
            Primitive::Product,
            &function!(|[list], lab| {
                let mut items = list.list("the argument of product")?.checked(lab.limits);
                items.try_fold(Datum::Int(1), |total, item| match item? {
                    item if item.to_surreal().is_some() => apply(Operator::Multiply, total, &item.plain(), lab),
                    other => Err(other.mismatch("each factor", "a number")),
                })
            }),
        ),
    },
    Definition {
        usage: "min(items…)",
        summary: "The least of the arguments, or of a list.",
        example: "min(3, 1/2, 2)",
        meaning: Meaning::Primitive(
            Primitive::Min,
            &Meaning::Function(1..=usize::MAX, |arguments, lab| extreme(arguments, Ordering::Less, lab)),
        ),
    },
    Definition {
        usage: "max(items…)",
        summary: "The greatest of the arguments, or of a list.",
        example: "max([[1, 9], [2, 1]])",
        meaning: Meaning::Primitive(
            Primitive::Max,
            &Meaning::Function(1..=usize::MAX, |arguments, lab| extreme(arguments, Ordering::Greater, lab)),
        ),
    },
    Definition {
        usage: "sort(list, key)",
        summary: "The list in ascending order, of its items or of what the function key makes of them. Lists go \
                  lexicographically.",
        example: "sort([3, 1, 2])",
        meaning: Meaning::Primitive(Primitive::Sort, &Meaning::Function(1..=2, sort)),
    },
    Definition {
        usage: "reverse(list)",
        summary: "The list from its last item to its first.",
        example: "reverse(1..4)",
        meaning: Meaning::Primitive(
            Primitive::Reverse,
            &function!(|[list], lab| {
                let items = list.list("the argument of reverse")?.to_vec(lab.limits)?;
                ListBuilder::collect(items.into_iter().rev(), lab.limits)
            }),
        ),
    },
    Definition {
        usage: "unique(list)",
        summary: "The list without its repeats. Positions are told apart by form, and values by value.",
        example: "unique([3, 1, 3, 2, 1])",
        meaning: Meaning::Function(1..=1, unique),
    },
    Definition {
        usage: "replace(list, index, item)",
        summary: "The list, or the text, with another item at one index; or the map with a value for one key.",
        example: "replace([3, 4, 5], 0, 1)",
        meaning: Meaning::Primitive(
            Primitive::Replace,
            &function!(|[list, index, item], lab| {
                if let Datum::Text(text) = list {
                    let (at, len) = (offset(index, text.letters() as u64)? as usize, text.letters());
                    let letters = [text.part(0..at), item.text("what is put into text")?, text.part(at + 1..len)];
                    lab.limits.ensure_room::<u8>(text.len() + letters[1].len())?;
                    return Ok(letters.concat().into());
                }
                if let Datum::Map(map) = list {
                    return sets::updated(map, [(index, item)].into_iter(), lab);
                }
                let at = offset(index, list.indexed("the first argument of replace")?.len())?;
                ListBuilder::replacing(list, at, item, lab.limits)
            }),
        ),
    },
    Definition {
        usage: "zip(lists…)",
        summary: "The first items of the lists, then their second items, and so on until the shortest ends.",
        example: "zip(1..3, [4, 5, 6])",
        meaning: Meaning::Primitive(Primitive::Zip, &Meaning::Function(1..=usize::MAX, zip)),
    },
    Definition {
        usage: "count(list, item)",
        summary: "How often the item is in the list.",
        example: "count([1, 0, 1], 1)",
        meaning: Meaning::Primitive(
            Primitive::Count,
            &function!(|[list, item], lab| {
                let items = list.list("the first argument of count")?.checked(lab.limits);
                process_results(items, |items| items.filter(|other| other == item).count().into())
            }),
        ),
    },
    Definition {
        usage: "index(list, item)",
        summary: "The first place of the item in the list, from 0; none if it is not there.",
        example: "index([3, 4, 5], 5)",
        meaning: function!(|[list, item], lab| {
            let items = list.list("the first argument of index")?.checked(lab.limits);
            process_results(items, |mut items| items.position(|other| other == *item).into())
        }),
    },
    Definition {
        usage: "all(list)",
        summary: "Whether every item is true.",
        example: "all([n < 9 for n in 1..8])",
        meaning: Meaning::Primitive(Primitive::All, &function!(|[list], lab| Ok((!has(false, list, lab)?).into()))),
    },
    Definition {
        usage: "any(list)",
        summary: "Whether some item is true.",
        example: "any([n > 7 for n in 1..8])",
        meaning: Meaning::Primitive(Primitive::Any, &function!(|[list], lab| Ok(has(true, list, lab)?.into()))),
    },
];

fn sum(arguments: &[Datum], lab: &Lab) -> Result<Datum> {
    let list = arguments[0].list("the argument of sum")?;
    if let List::Items(items) = list
        && items.iter().any(Datum::is_game)
    {
        return arithmetic::sum_as_games(items.iter().cloned(), lab);
    }
    let mut items = list.checked(lab.limits);
    let first = items.next().unwrap_or(Ok(Datum::Int(0)))?;
    items.try_fold(first, |total, item| apply(Operator::Add, total, &item?, lab))
}

fn total_order(a: &Datum, b: &Datum, lab: &Lab) -> Result<Ordering> {
    order(a, b, lab)?
        .ok_or_else(|| Error::input(format!("{} and {} are confused, so neither comes first", a.brief(), b.brief())))
}

fn extreme(arguments: &[Datum], wanted: Ordering, lab: &Lab) -> Result<Datum> {
    let list = if let [only] = arguments {
        only.as_keyed().map(|keyed| List::Items(keyed.keys())).or(only.as_list())
    } else {
        None
    };
    let mut items = list.unwrap_or(List::Items(arguments)).checked(lab.limits);
    let first = items.next().ok_or_else(|| Error::input("an empty list has no least or greatest item"))??;
    items.try_fold(first, |best, item| {
        let item = item?;
        Ok(if total_order(&item, &best, lab)? == wanted { item } else { best })
    })
}

fn sort(arguments: &[Datum], lab: &Lab) -> Result<Datum> {
    let mut items = match (arguments[0].list("the argument of sort")?, arguments.get(1)) {
        (list, Some(key)) => return sort_by_key(list, key.function("the key")?, lab),
        (List::Short(list), None) => return Ok(list.sorted().into()),
        (list, None) => list.to_vec(lab.limits)?,
    };
    if items.iter().any(holds_a_game) {
        merge_sort(&mut items, |item| item, lab)?;
    } else {
        // Without games, the order by form is the language's order, wherever neighbours have one at all.
        items.sort_unstable();
        items.windows(2).try_for_each(|pair| total_order(&pair[0], &pair[1], lab).map(drop))?;
    }
    ListBuilder::collect(items, lab.limits)
}

fn sort_by_key(list: List, key: &Function, lab: &Lab) -> Result<Datum> {
    let mut keyed = Vec::new();
    for item in list.checked(lab.limits) {
        let item = item?;
        lab.limits.push(&mut keyed, (key.call(&key.arguments_for(item.clone(), 0), lab)?, item))?;
    }
    merge_sort(&mut keyed, |(key, _)| key, lab)?;
    ListBuilder::collect(keyed.into_iter().map(|(_, item)| item), lab.limits)
}

fn holds_a_game(item: &Datum) -> bool {
    item.is_game() || matches!(item, Datum::Items(_, items) if items.iter().any(holds_a_game))
}

/// A stable sort by a comparison that can fail, which the standard sorts do not allow.
fn merge_sort<T>(items: &mut Vec<T>, key: fn(&T) -> &Datum, lab: &Lab) -> Result<()> {
    lab.limits.check()?;
    if items.len() < 2 {
        return Ok(());
    }
    let mut halves = [items.split_off(items.len() / 2), std::mem::take(items)];
    halves.iter_mut().try_for_each(|half| merge_sort(half, key, lab))?;
    let [mut back, mut front] = halves.map(|half| half.into_iter().peekable());
    while let (Some(a), Some(b)) = (front.peek(), back.peek()) {
        items.extend(if total_order(key(a), key(b), lab)?.is_le() { front.next() } else { back.next() });
    }
    items.extend(front.chain(back));
    Ok(())
}

#[allow(clippy::mutable_key_type, reason = "no table that a value reaches takes part in its hash")]
fn unique(arguments: &[Datum], lab: &Lab) -> Result<Datum> {
    let mut seen = HashSet::default();
    let mut kept = ListBuilder::default();
    for item in arguments[0].list("the argument of unique")?.checked(lab.limits) {
        let item = item?;
        if seen.len() == seen.capacity() {
            lab.limits.ensure_room::<[Datum; 3]>(seen.len())?;
        }
        if seen.insert(item.clone()) {
            kept.push(item, lab.limits)?;
        }
    }
    kept.finish()
}

fn zip(arguments: &[Datum], lab: &Lab) -> Result<Datum> {
    let spread = spread(arguments, lab)?;
    let arguments = if spread.iter().all(|list| list.as_list().is_some()) { &spread } else { arguments };
    let lists = arguments.iter().map(|list| list.list("each argument of zip")).collect::<Result<Vec<_>>>()?;
    let len = lists.iter().map(|list| list.len()).min().unwrap_or(0);
    let mut lists: Vec<_> = lists.into_iter().map(List::iter).collect();
    let rows = (0..len).map(|_| ListBuilder::collect(lists.iter_mut().filter_map(Iterator::next), lab.limits));
    ListBuilder::try_collect(rows, lab.limits)
}

fn has(wanted: bool, list: &Datum, lab: &Lab) -> Result<bool> {
    let truths = list.list("the argument")?.checked(lab.limits).map(|item| item?.truth("each item"));
    process_results(truths, |mut truths| truths.any(|truth| truth == wanted))
}
