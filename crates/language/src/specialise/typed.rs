//! What is known of a value while a rule is compiled, and the ways between that and the general code.

use std::rc::Rc;
use std::sync::Arc;

use data::{Datum, List};
use engine::rules::flat::FIRST_SITE_OF_RULE;
use machine::{Bounds, Word};

use super::Writer;
use super::exact::Sum;
use super::shape::{MOST_NUMBERS, Numbers, Shape, is_symbol};
use super::sites::Site;
use crate::closure::Template;
use crate::operation::Operation;

pub(super) const ANY_NUMBER: Bounds = [i64::MIN, i64::MAX];
/// A longer list that is constant stays whole.
const MOST_OPENED: u64 = 1 << 12;

#[derive(Clone)]
pub(super) enum Typed {
    Number(Word),
    Truth(Word),
    /// The codes of its letters.
    Text(Rc<[Word]>),
    List(Rc<[Typed]>),
    /// The first and the last, which are less than 2^63 - 1 apart.
    Range(Word, Word),
    Parts(Rc<[Typed]>),
    /// The quotient of two numbers, of which the second is positive.
    Fraction(Word, Word),
    /// A constant of any other kind.
    Known(Datum),
    /// With the values that it captures.
    Function(Arc<Template>, Rc<[Typed]>),
    /// Only in a proof.
    Game(Rc<Sum>),
    /// A value of the general code, in its slot. Beside a number, a likely one is taken for a number.
    Held {
        slot: usize,
        is_likely_number: bool,
    },
}

impl Writer<'_> {
    pub fn constant(&mut self, value: Datum) -> Typed {
        match value {
            Datum::Int(number) => Typed::Number(self.builder.constant(number)),
            Datum::Bool(truth) => self.known_truth(truth),
            Datum::Big(_) if let Some(number) = self.huge(&value) => Typed::Number(number),
            other => Typed::Known(other),
        }
    }

    pub fn known_truth(&mut self, truth: bool) -> Typed {
        Typed::Truth(self.builder.constant(truth.into()))
    }

    /// A state or an argument, from the first of `words`, which are taken off.
    pub fn of_shape(shape: &Shape, words: &mut &[Word]) -> Typed {
        let mut take = |count: usize| words.split_off(..count).expect("a shape is given its numbers");
        match shape {
            Shape::Number => Typed::Number(take(1)[0]),
            Shape::Truth => Typed::Truth(take(1)[0]),
            Shape::Text(len) => Typed::Text(take(*len).into()),
            Shape::Row(len) => Typed::List(take(*len).iter().copied().map(Typed::Number).collect()),
            Shape::List(shapes) => Typed::List(shapes.iter().map(|shape| Self::of_shape(shape, words)).collect()),
            Shape::Fixed(value) => Typed::Known(value.clone()),
            Shape::Range | Shape::Parts(_) | Shape::Held(_) => unreachable!("no state has this shape"),
        }
    }

    /// A constant list, range or text as its items, unless it is long. Anything else stays as it is.
    pub fn opened(&mut self, value: &Typed) -> Typed {
        let known = match value {
            Typed::Known(known) => known.clone(),
            &Typed::Range(first, last) if let Some(range) = self.known_range(first, last) => range,
            _ => return value.clone(),
        };
        match (&known, known.as_list()) {
            (Datum::Text(text), _) if text.letters() <= MOST_NUMBERS => {
                let mut codes = Numbers::new();
                self.general.alphabet.add_codes(text, &mut codes);
                Typed::Text(codes.into_iter().map(|code| self.builder.constant(code)).collect())
            }
            (_, Some(list)) if list.len() <= MOST_OPENED && !matches!(list, List::Lazy(_) if list.len() > 256) => {
                self.fuel = self.fuel.saturating_sub(list.len() as usize / 4);
                Typed::List(list.iter().map(|item| self.constant(item)).collect())
            }
            _ => value.clone(),
        }
    }

    pub fn known_range(&self, first: Word, last: Word) -> Option<Datum> {
        let (first, last) = (self.builder.known(first)?, self.builder.known(last)?);
        Some(Datum::Range(first, if last < first { 0 } else { last.abs_diff(first).checked_add(1)? }))
    }

    /// The program fails where it is no whole number.
    pub fn number(&mut self, value: &Typed) -> Word {
        match *value {
            Typed::Number(word) => word,
            Typed::Fraction(top, bottom) => self.whole_quotient(top, bottom),
            Typed::Held { slot, .. } => self.ask(Site::Number(slot), &[], ANY_NUMBER),
            _ => self.failure(),
        }
    }

    pub fn truth(&mut self, value: &Typed) -> Word {
        match *value {
            Typed::Truth(word) => word,
            Typed::Held { slot, .. } => self.ask(Site::Truth(slot), &[], [0, 1]),
            _ => self.failure(),
        }
    }

    /// Leaves the whole call to the general code, if the program comes this way.
    pub fn failure(&mut self) -> Word {
        self.builder.fail();
        self.builder.constant(0)
    }

    pub fn ask(&mut self, site: Site, words: &[Word], bounds: Bounds) -> Word {
        self.general.sites.push(site);
        self.builder.call(FIRST_SITE_OF_RULE + self.general.sites.len() as u32 - 1, words, bounds)
    }

    pub fn new_slot(&mut self) -> usize {
        self.general.slots += 1;
        self.general.slots - 1
    }

    /// Has the general code apply an operation.
    pub fn in_general(&mut self, operation: Operation, operands: &[Typed]) -> Option<Typed> {
        if self.builder.is_exact() {
            return self.in_proof(&operation, operands);
        }
        let is_likely_number = matches!(operation, Operation::Call | Operation::Index | Operation::Field(_));
        let mut words = Vec::new();
        let shapes = operands.iter().map(|operand| self.shape(operand, &mut words)).collect::<Option<_>>()?;
        let slot = self.new_slot();
        self.ask(Site::Apply(operation, shapes, slot), &words, ANY_NUMBER);
        Some(Typed::Held { slot, is_likely_number })
    }

    pub fn keep(&mut self, value: &Typed, slot: usize) -> Option<()> {
        let mut words = Vec::new();
        let shape = self.shape(value, &mut words)?;
        self.ask(Site::Keep(shape, slot), &words, ANY_NUMBER);
        Some(())
    }

    /// How the general code builds a value from the words that are added. A function that is made anew would not
    /// equal itself, so that has none.
    pub fn shape(&mut self, value: &Typed, words: &mut Vec<Word>) -> Option<Shape> {
        self.fuel = self.fuel.checked_sub(1)?;
        let mut with = |shape, own: &[Word]| (words.extend(own), shape).1;
        Some(match value {
            Typed::Number(word) => with(Shape::Number, &[*word]),
            Typed::Truth(word) => with(Shape::Truth, &[*word]),
            Typed::Text(letters) => with(Shape::Text(letters.len()), letters),
            Typed::Range(first, last) => with(Shape::Range, &[*first, *last]),
            Typed::List(items) => Shape::list(items.iter().map(|item| self.shape(item, words)).collect::<Option<_>>()?),
            Typed::Parts(parts) => {
                Shape::Parts(parts.iter().map(|part| self.shape(part, words)).collect::<Option<_>>()?)
            }
            Typed::Fraction(top, bottom) => {
                let quotient = self.quotient_in_general(*top, *bottom)?;
                self.shape(&quotient, words)?
            }
            Typed::Known(value) => Shape::Fixed(value.clone()),
            Typed::Held { slot, .. } => Shape::Held(*slot),
            Typed::Function(..) | Typed::Game(_) => return None,
        })
    }

    /// The same for a state. What the general code holds is taken for a number.
    pub fn shape_of_state(&mut self, value: &Typed, words: &mut Vec<Word>) -> Option<Shape> {
        self.fuel = self.fuel.checked_sub(1)?;
        match self.opened(value) {
            Typed::List(items) => {
                let shapes = items.iter().map(|item| self.shape_of_state(item, words));
                shapes.collect::<Option<_>>().map(Shape::list)
            }
            Typed::Known(symbol) if is_symbol(&symbol) => Some(Shape::Fixed(symbol)),
            plain @ (Typed::Number(_) | Typed::Truth(_) | Typed::Text(_)) => self.shape(&plain, words),
            unsure @ (Typed::Held { .. } | Typed::Fraction(..)) => {
                words.push(self.number(&unsure));
                Some(Shape::Number)
            }
            _ => None,
        }
    }
}
