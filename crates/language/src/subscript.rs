//! Reaching into a value: items, slices and fields.

use base::error::{Error, Result};
use base::words::{join, plural};
use data::{Datum, ListBuilder};
use engine::rules::Lab;

use super::names::unknown;
use super::{builtins, idioms};

/// Where `index` points among `len` items; a negative one counts from the end.
#[inline]
pub(super) fn offset(index: &Datum, len: u64) -> Result<u64> {
    let at = match *index.plain() {
        Datum::Int(index @ 0..) => Some(index as u64),
        Datum::Int(index) => len.checked_add_signed(index),
        _ => index.to_integer().map(|_| None).ok_or_else(|| index.mismatch("an index", "a whole number"))?,
    };
    at.filter(|&at| at < len).ok_or_else(|| {
        Error::input(format!("index {} is outside a list of {}", index.brief(), plural(len, "item")))
            .with_hint("the first item is number 0, and the last is -1")
    })
}

pub(super) fn item(whole: &Datum, index: &Datum, lab: &Lab) -> Result<Datum> {
    if let Datum::Text(text) = whole {
        let at = offset(index, text.letters() as u64)? as usize;
        return Ok(text.part(at..at + 1).into());
    }
    let list = whole.list("what stands before `[`")?;
    let item = list.get(offset(index, list.len())?);
    lab.limits.check().map(|()| item.into())
}

/// As in Python: up to but not including the second end, and ends past the list stop at it.
pub(super) fn slice(whole: &Datum, ends: [Option<Datum>; 2], lab: &Lab) -> Result<Datum> {
    let bounds = |len: u64| {
        let clamp = |end: &Option<Datum>, missing| match end.as_ref().map(|end| end.plain()).as_deref() {
            None => Ok(missing),
            Some(Datum::Int(end @ 0..)) => Ok(len.min(*end as u64)),
            Some(Datum::Int(end)) => Ok(len.saturating_add_signed(*end)),
            Some(other) => Err(other.mismatch("the end of a slice", "a whole number below 2**63")),
        };
        let start = clamp(&ends[0], 0)?;
        Ok::<_, Error>((start, usize::try_from(clamp(&ends[1], len)?.saturating_sub(start)).unwrap_or(usize::MAX)))
    };
    if let Datum::Text(text) = whole {
        let (start, len) = bounds(text.letters() as u64)?;
        return Ok(text.part(start as usize..start as usize + len).into());
    }
    let list = whole.list("what stands before `[`")?;
    let (start, len) = bounds(list.len())?;
    lab.limits.ensure_room::<Datum>(len)?;
    let items = ListBuilder::collect(list.items_from(start).take(len), lab.limits);
    lab.limits.check().and(items)
}

pub(super) fn field(whole: &Datum, name: &str) -> Result<Datum> {
    let Datum::Record(record) = whole else {
        let error = Error::input(format!("{} is {} and has no field `{name}`", whole.brief(), whole.kind()));
        return Err(match builtins::find(&idioms::for_method(name)) {
            _ if whole.brief() == "game" => {
                error.with_hint("games have plain names, such as domineering; help() lists them")
            }
            Some(function) => error.with_hint(format!("the function {} does that", function.usage)),
            None => error,
        });
    };
    record.get(name).cloned().ok_or_else(|| {
        let names = || record.fields().iter().map(|(name, _)| *name);
        let error = unknown("field", name, names());
        if error.hint().is_some() { error } else { error.with_hint(format!("the fields are {}", join(names(), ", "))) }
    })
}
