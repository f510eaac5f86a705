//! The shape of a value: all of it but its whole numbers, truths and letters, which go into registers.

use std::sync::{PoisonError, RwLock};

use base::error::{Error, Result};
use base::limits::Limits;
use data::{Datum, List, ListBuilder};
use machine::Bounds;
use smallvec::SmallVec;

/// A state with more numbers and letters than this is not taken apart.
pub(super) const MOST_NUMBERS: usize = 256;

pub(super) type Numbers = SmallVec<[i64; 8]>;

#[derive(Clone, PartialEq)]
pub(crate) enum Shape {
    Number,
    Truth,
    /// So many letters.
    Text(usize),
    /// A list of so many numbers. It is never written as `List`.
    Row(usize),
    List(Vec<Shape>),
    Fixed(Datum),
    /// No state has these three. A range takes its first and its last number.
    Range,
    Parts(Vec<Shape>),
    Held(usize),
}

/// Numbers letters from 0 as they come, so that text fills a small box.
#[derive(Default)]
pub(crate) struct Alphabet(RwLock<Vec<char>>);

impl Alphabet {
    pub fn add_codes(&self, text: &str, codes: &mut Numbers) {
        let code = |known: &[char], letter| known.iter().position(|&known| known == letter).map(|code| code as i64);
        let (start, known) = (codes.len(), self.0.read().unwrap_or_else(PoisonError::into_inner));
        if text.chars().try_for_each(|letter| code(&known, letter).map(|code| codes.push(code))).is_some() {
            return;
        }
        drop(known);
        let mut known = self.0.write().unwrap_or_else(PoisonError::into_inner);
        codes.truncate(start);
        for letter in text.chars() {
            codes.push(code(&known, letter).unwrap_or_else(|| (known.len() as i64, known.push(letter)).0));
        }
    }

    fn text(&self, codes: &[i64]) -> String {
        let known = self.0.read().unwrap_or_else(PoisonError::into_inner);
        codes.iter().map(|&code| known[code as usize]).collect()
    }
}

/// Whether it is one of the few values that are part of a state's shape.
pub(super) fn is_symbol(value: &Datum) -> bool {
    matches!(value, Datum::Nothing | Datum::Outcome(_) | Datum::Player(_))
}

impl Shape {
    pub fn list(items: Vec<Self>) -> Self {
        if items.iter().all(|item| *item == Self::Number) { Self::Row(items.len()) } else { Self::List(items) }
    }

    /// That of a state, if it has one.
    pub fn of(value: &Datum) -> Option<Self> {
        Self::within(value, &mut { MOST_NUMBERS })
    }

    fn within(value: &Datum, room: &mut usize) -> Option<Self> {
        *room = room.checked_sub(if let Datum::Text(text) = value { 1 + text.letters() } else { 1 })?;
        Some(match value {
            Datum::Int(_) => Self::Number,
            Datum::Bool(_) => Self::Truth,
            Datum::Text(text) => Self::Text(text.letters()),
            _ if is_symbol(value) => Self::Fixed(value.clone()),
            _ => Self::list(value.as_list()?.iter().map(|item| Self::within(&item, room)).collect::<Option<_>>()?),
        })
    }

    /// Adds the bounds of each word of a state, given those of its numbers.
    pub fn add_bounds(&self, of_numbers: Bounds, all: &mut Vec<Bounds>) {
        match self {
            Self::Number => all.push(of_numbers),
            Self::Truth => all.push([0, 1]),
            Self::Text(len) => all.extend(vec![[0, char::MAX as i64]; *len]),
            Self::Row(len) => all.extend(vec![of_numbers; *len]),
            Self::List(shapes) => shapes.iter().for_each(|shape| shape.add_bounds(of_numbers, all)),
            _ => {}
        }
    }

    /// Adds the numbers of a value, and some of them if it has another shape.
    #[inline]
    pub fn read(&self, value: &Datum, alphabet: &Alphabet, numbers: &mut Numbers) -> Option<()> {
        let list = |len: usize| value.as_list().filter(|list| list.len() == len as u64);
        match (self, value) {
            (Self::Number, &Datum::Int(number)) => numbers.push(number),
            (Self::Truth, &Datum::Bool(truth)) => numbers.push(truth.into()),
            (Self::Text(len), Datum::Text(text)) if text.letters() == *len => alphabet.add_codes(text, numbers),
            (Self::Row(len), _) if let Some(List::Short(row)) = list(*len) => numbers.extend(row.iter().map(i64::from)),
            (Self::Row(len), _) => {
                for item in list(*len)?.iter() {
                    let Datum::Int(number) = item else { return None };
                    numbers.push(number);
                }
            }
            (Self::List(shapes), _) => {
                for (shape, item) in shapes.iter().zip(list(shapes.len())?.iter()) {
                    shape.read(&item, alphabet, numbers)?;
                }
            }
            (Self::Fixed(symbol), _) if is_symbol(value) && symbol == value => {}
            _ => return None,
        }
        Some(())
    }

    /// The value, from the first of `numbers`, which are taken off.
    pub fn build(&self, numbers: &mut &[i64], alphabet: &Alphabet, held: &[Datum], limits: &Limits) -> Result<Datum> {
        let mut take = |count: usize| numbers.split_off(..count).expect("a shape is given its numbers");
        Ok(match self {
            Self::Number => Datum::Int(take(1)[0]),
            Self::Truth => Datum::Bool(take(1)[0] != 0),
            Self::Text(len) => alphabet.text(take(*len)).into(),
            Self::Row(len) => ListBuilder::of_integers(take(*len).iter().copied()),
            Self::Fixed(value) => value.clone(),
            Self::Held(slot) => held[*slot].clone(),
            Self::Range => {
                let &[first, last] = take(2) else { unreachable!("two were taken") };
                let len = if last < first { Some(0) } else { last.abs_diff(first).checked_add(1) };
                Datum::Range(first, len.ok_or_else(|| Error::input("a range has fewer than 2**63 items"))?)
            }
            Self::List(shapes) => ListBuilder::try_collect(
                shapes.iter().map(|shape| shape.build(numbers, alphabet, held, limits)),
                limits,
            )?,
            Self::Parts(shapes) => {
                let parts = shapes.iter().map(|shape| shape.build(numbers, alphabet, held, limits));
                Datum::parts(&parts.collect::<Result<SmallVec<[_; 4]>>>()?)?
            }
        })
    }
}
