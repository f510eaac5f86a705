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
    if let Datum::Map(map) = whole {
        return map.get(index).cloned().ok_or_else(|| {
            Error::input(format!("{} has no key {}", whole.brief(), index.brief()))
                .with_hint("get(map, key, default) gives a value for any key")
        });
    }
    let list = whole.indexed("what stands before `[`")?;
    let item = list.get(offset(index, list.len())?);
    lab.limits.check().map(|()| item.into())
}

/// As in Python: up to but not including the second end, and ends past the list stop at it.
pub(super) fn slice(whole: &Datum, [from, to, step]: [Option<Datum>; 3], lab: &Lab) -> Result<Datum> {
    let whole_number = |part: &Option<Datum>, what| match part.as_ref().map(|part| part.plain()).as_deref() {
        None => Ok(None),
        Some(Datum::Int(number)) => Ok(Some(i128::from(*number))),
        Some(other) => Err(other.mismatch(what, "a whole number below 2**63")),
    };
    let (from, to) = (whole_number(&from, "the end of a slice")?, whole_number(&to, "the end of a slice")?);
    let step = whole_number(&step, "the step of a slice")?.unwrap_or(1);
    if step == 0 {
        return Err(Error::input("the step of a slice cannot be 0"));
    }
    // The first index, and how many there are.
    let bounds = |len: u64| {
        let (len, before) = (i128::from(len), if step < 0 { -1 } else { 0 });
        let clamp = |end: i128| (if end < 0 { end + len } else { end }).clamp(before, len + before);
        let [first, last] = if step < 0 { [len - 1, -1] } else { [0, len] };
        let (first, last) = (from.map_or(first, clamp), to.map_or(last, clamp));
        (first, usize::try_from(((last - first + step - step.signum()) / step).max(0)).unwrap_or(usize::MAX))
    };
    let indexes = |(first, len): (i128, usize)| (0..len).map(move |count| (first + count as i128 * step) as u64);
    if let Datum::Text(text) = whole {
        return Ok(match bounds(text.letters() as u64) {
            (first, len) if step == 1 => text.part(first as usize..first as usize + len).into(),
            bounds => indexes(bounds).map(|at| text.part(at as usize..at as usize + 1)).collect::<String>().into(),
        });
    }
    let list = whole.indexed("what stands before `[`")?;
    let (first, len) = bounds(list.len());
    lab.limits.ensure_room::<Datum>(len)?;
    let items = match step {
        1 => ListBuilder::collect(list.items_from(first as u64).take(len), lab.limits),
        _ => ListBuilder::collect(indexes((first, len)).map_while(|at| list.get(at)), lab.limits),
    };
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
