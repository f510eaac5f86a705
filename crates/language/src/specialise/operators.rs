//! The operators, tests and subscripts, on what is in registers. All else is left to the general code.

use std::rc::Rc;

use data::Datum;
use machine::{Op, Word};

use super::Writer;
use super::loops::all_numbers;
use super::shape::{MOST_NUMBERS, is_symbol};
use super::typed::Typed;
use crate::operation::Operation;
use crate::subscript;
use crate::syntax::{Operator, Test};

/// A range whose ends are within these bounds has a length that is a machine integer.
const RANGE_ENDS: [i64; 2] = [-(1 << 61), 1 << 61];

impl Writer<'_> {
    /// The words of values that are all numbers, or of which one is and the others are likely to be.
    pub fn numbers(&mut self, values: &[Typed]) -> Option<Vec<Word>> {
        let is_sure = |value: &Typed| matches!(value, Typed::Number(_) | Typed::Fraction(..));
        let is_likely = |value: &Typed| is_sure(value) || matches!(value, Typed::Held { is_likely_number: true, .. });
        let are_numbers = values.iter().any(is_sure) && values.iter().all(is_likely);
        are_numbers.then(|| values.iter().map(|value| self.number(value)).collect())
    }

    pub fn binary(&mut self, operator: Operator, a: &Typed, b: &Typed) -> Option<Typed> {
        let operands = [a.clone(), b.clone()];
        if let Some(&[a, b]) = self.numbers(&operands).as_deref() {
            let op = match operator {
                Operator::Add => Op::Add,
                Operator::Subtract => Op::Subtract,
                Operator::Multiply => Op::Multiply,
                Operator::FloorDivide => Op::Divide,
                Operator::Remainder => Op::Remainder,
                Operator::Power => Op::Power,
                Operator::Divide => return Some(Typed::Fraction(a, self.builder.within(b, [1, i64::MAX]))),
                Operator::Range => {
                    return Some(Typed::Range(self.builder.within(a, RANGE_ENDS), self.builder.within(b, RANGE_ENDS)));
                }
            };
            return Some(Typed::Number(self.builder.op(op, a, b)));
        }
        let copies = |this: &Self, times, len: usize| {
            let times = usize::try_from(this.builder.known(times)?.max(0)).ok()?;
            (times.checked_mul(len.max(1))? <= MOST_NUMBERS).then_some(times * len)
        };
        Some(match (operator, self.opened(a), self.opened(b)) {
            (Operator::Add, Typed::List(a), Typed::List(b)) => Typed::List(self.joined(&a, &b)?),
            (Operator::Add, Typed::Text(a), Typed::Text(b)) => Typed::Text(self.joined(&a, &b)?),
            (Operator::Multiply, Typed::List(items), Typed::Number(times))
            | (Operator::Multiply, Typed::Number(times), Typed::List(items))
                if let Some(len) = copies(self, times, items.len()) =>
            {
                Typed::List(items.iter().cycle().take(len).cloned().collect())
            }
            (Operator::Multiply, Typed::Text(letters), Typed::Number(times))
            | (Operator::Multiply, Typed::Number(times), Typed::Text(letters))
                if let Some(len) = copies(self, times, letters.len()) =>
            {
                Typed::Text(letters.iter().cycle().take(len).copied().collect())
            }
            _ => self.in_general(Operation::Binary(operator), &operands)?,
        })
    }

    fn joined<T: Clone>(&mut self, a: &[T], b: &[T]) -> Option<Rc<[T]>> {
        self.fuel = self.fuel.checked_sub((a.len() + b.len()) / 4)?;
        Some(a.iter().chain(b).cloned().collect())
    }

    pub fn whole_quotient(&mut self, top: Word, bottom: Word) -> Word {
        let remainder = self.builder.op(Op::Remainder, top, bottom);
        let is_whole = self.builder.op_with(Op::Equal, remainder, 0);
        self.builder.require(is_whole);
        self.builder.op(Op::Divide, top, bottom)
    }

    pub fn quotient_in_general(&mut self, top: Word, bottom: Word) -> Option<Typed> {
        self.in_general(Operation::Binary(Operator::Divide), &[Typed::Number(top), Typed::Number(bottom)])
    }

    /// The first sign is `+`.
    pub fn sum(&mut self, signs: Vec<Operator>, terms: &[Typed]) -> Option<Typed> {
        if let Some(words) = self.numbers(terms) {
            let with_sign =
                |wanted| signs.iter().zip(&words).filter(move |(sign, _)| **sign == wanted).map(|(_, word)| *word);
            let [added, taken] = [Operator::Add, Operator::Subtract].map(|sign| {
                let zero = self.builder.constant(0);
                self.builder.combine(Op::Add, with_sign(sign).chain([zero]).collect())
            });
            return Some(Typed::Number(self.builder.op(Op::Subtract, added, taken)));
        }
        // Only games and numbers have to be added all at once.
        if !matches!(self.opened(&terms[0]), Typed::List(_) | Typed::Text(_)) {
            return self.in_general(Operation::Sum(signs, false), terms);
        }
        signs[1..].iter().zip(&terms[1..]).try_fold(terms[0].clone(), |a, (sign, b)| self.binary(*sign, &a, b))
    }

    pub fn test(&mut self, test: Test, a: &Typed, b: &Typed) -> Option<Word> {
        let written = match test {
            Test::Equal | Test::Unequal => self.equal(a, b),
            Test::In | Test::NotIn => self.contains(b, a),
            Test::Less | Test::AtLeast => self.less(a, b),
            Test::Greater | Test::AtMost => self.less(b, a),
            Test::Confused => None,
        };
        let is_opposite = matches!(test, Test::Unequal | Test::NotIn | Test::AtLeast | Test::AtMost);
        match written {
            Some(holds) => Some(if is_opposite { self.builder.not(holds) } else { holds }),
            None => self.in_general(Operation::Test(test), &[a.clone(), b.clone()]).map(|holds| self.truth(&holds)),
        }
    }

    /// Two numbers, each times the other's denominator.
    fn comparable(&mut self, a: &Typed, b: &Typed) -> Option<[Word; 2]> {
        let one = self.builder.constant(1);
        let [(a, under_a), (b, under_b)] = [a, b].map(|value| match *value {
            Typed::Fraction(top, bottom) => (Typed::Number(top), bottom),
            _ => (value.clone(), one),
        });
        let tops = self.numbers(&[a, b])?;
        Some([self.builder.op(Op::Multiply, tops[0], under_b), self.builder.op(Op::Multiply, tops[1], under_a)])
    }

    /// Here and in the next two, `None` leaves the test to the general code.
    pub fn equal(&mut self, a: &Typed, b: &Typed) -> Option<Word> {
        if let Some([a, b]) = self.comparable(a, b) {
            return Some(self.builder.op(Op::Equal, a, b));
        }
        self.fuel = self.fuel.checked_sub(1)?;
        let is_plain = |value: &Typed| match value {
            Typed::Known(known) => is_symbol(known),
            _ => matches!(value, Typed::Number(_) | Typed::Truth(_) | Typed::Text(_) | Typed::List(_)),
        };
        let each = match (self.opened(a), self.opened(b)) {
            (Typed::Truth(a), Typed::Truth(b)) => vec![self.builder.op(Op::Equal, a, b)],
            (Typed::Text(a), Typed::Text(b)) if a.len() == b.len() => {
                a.iter().zip(b.iter()).map(|(&a, &b)| self.builder.op(Op::Equal, a, b)).collect()
            }
            (Typed::List(a), Typed::List(b)) if a.len() == b.len() => {
                a.iter().zip(b.iter()).map(|(a, b)| self.equal(a, b)).collect::<Option<_>>()?
            }
            (Typed::Known(a), Typed::Known(b)) if is_symbol(&a) && a == b => Vec::new(),
            (a, b) if is_plain(&a) && is_plain(&b) => vec![self.builder.constant(0)],
            _ => return None,
        };
        Some(self.fold(Op::And, 1, each))
    }

    pub fn less(&mut self, a: &Typed, b: &Typed) -> Option<Word> {
        if let Some([a, b]) = self.comparable(a, b) {
            return Some(self.builder.op(Op::Less, a, b));
        }
        let (Typed::List(a), Typed::List(b)) = (self.opened(a), self.opened(b)) else { return None };
        let is_shorter = self.builder.constant((a.len() < b.len()).into());
        a.iter().zip(b.iter()).rev().try_fold(is_shorter, |later, (a, b)| {
            let (are_equal, is_less) = (self.equal(a, b)?, self.less(a, b)?);
            Some(self.builder.select(are_equal, later, is_less))
        })
    }

    fn contains(&mut self, whole: &Typed, item: &Typed) -> Option<Word> {
        if let (&Typed::Range(first, last), &Typed::Number(number)) = (whole, item) {
            let sides = [(first, number), (number, last)].map(|(a, b)| self.builder.op(Op::AtMost, a, b));
            return Some(self.fold(Op::And, 1, sides.into()));
        }
        let places = match (self.opened(whole), self.opened(item)) {
            (Typed::List(items), _) if items.len() <= MOST_NUMBERS => items.to_vec(),
            (Typed::Text(text), Typed::Text(part)) if !part.is_empty() => {
                text.windows(part.len()).map(|window| Typed::Text(window.into())).collect()
            }
            _ => return None,
        };
        let each = places.iter().map(|other| self.equal(other, item)).collect::<Option<_>>()?;
        Some(self.fold(Op::Or, 0, each))
    }

    pub fn fold(&mut self, op: Op, start: i64, mut words: Vec<Word>) -> Word {
        words.push(self.builder.constant(start));
        self.builder.combine(op, words)
    }

    /// Where an index points among `len` items. The program fails where it is outside them.
    pub fn offset(&mut self, index: &Typed, len: usize) -> Word {
        let index = self.number(index);
        let (is_negative, from_end) =
            (self.builder.op_with(Op::Less, index, 0), self.builder.op_with(Op::Add, index, len as i64));
        let offset = self.builder.select(is_negative, from_end, index);
        match self.builder.known(offset) {
            Some(known) if !(0..len as i64).contains(&known) => self.failure(),
            _ if len == 0 => self.failure(),
            _ => self.builder.within(offset, [0, len as i64 - 1]),
        }
    }

    pub fn index(&mut self, whole: &Typed, index: &Typed) -> Option<Typed> {
        let known = if let Typed::Known(known) = whole { known.as_list() } else { None };
        if let (Some(list), &Typed::Number(index)) = (known, index)
            && let Some(index) = self.builder.known(index)
            && let Ok(offset) = subscript::offset(&Datum::Int(index), list.len())
        {
            return Some(self.constant(list.get(offset)?));
        }
        if let Some(numbers) = known.filter(|list| list.len() > 4).and_then(all_numbers) {
            self.fuel = self.fuel.checked_sub(numbers.len() / 16)?;
            let offset = self.offset(index, numbers.len());
            return Some(Typed::Number(self.builder.item(&numbers, offset)));
        }
        let items: Vec<_> = match self.opened(whole) {
            Typed::List(items) => items.to_vec(),
            Typed::Text(letters) => letters.chunks(1).map(|letter| Typed::Text(letter.into())).collect(),
            _ => Vec::new(),
        };
        if (1..=MOST_NUMBERS).contains(&items.len()) {
            let offset = self.offset(index, items.len());
            let [least, most] = self.builder.bounds(offset);
            let picked = (least + 1..=most).try_fold(items[least as usize].clone(), |others, place| {
                let is_here = self.builder.op_with(Op::Equal, offset, place);
                self.select(is_here, &items[place as usize], &others)
            });
            if picked.is_some() {
                return picked;
            }
        }
        self.in_general(Operation::Index, &[whole.clone(), index.clone()])
    }

    /// One of two values, if they have one type.
    pub fn select(&mut self, condition: Word, then: &Typed, otherwise: &Typed) -> Option<Typed> {
        if let Some(known) = self.builder.known(condition) {
            return Some(if known != 0 { then } else { otherwise }.clone());
        }
        let mut pairs = Vec::new();
        let pattern = self.pair_up(then, otherwise, &mut pairs)?;
        let words: Vec<_> = pairs.into_iter().map(|[a, b]| self.builder.select(condition, a, b)).collect();
        Some(pattern.with_words(&mut &words[..]))
    }

    pub fn slice(&mut self, given: [bool; 3], operands: &[Typed]) -> Option<Typed> {
        let known = |end: &Typed| if let &Typed::Number(end) = end { self.builder.known(end) } else { None };
        let ends: Option<Vec<_>> = operands[1..].iter().map(|end| known(end).map(Datum::Int)).collect();
        // The same slice of the indexes tells which items are taken.
        let indexes = |this: &Self, len: usize| -> Option<Vec<usize>> {
            let operands = [&[Datum::Range(0, len as u64)], &ends.as_ref()?[..]].concat();
            let taken = Operation::Slice(given).apply(&operands, this.lab).ok()?;
            Some(all_numbers(taken.as_list()?)?.iter().map(|&index| index as usize).collect())
        };
        Some(match self.opened(&operands[0]) {
            Typed::List(items) if let Some(indexes) = indexes(self, items.len()) => {
                Typed::List(indexes.into_iter().map(|index| items[index].clone()).collect())
            }
            Typed::Text(letters) if let Some(indexes) = indexes(self, letters.len()) => {
                Typed::Text(indexes.into_iter().map(|index| letters[index]).collect())
            }
            _ => self.in_general(Operation::Slice(given), operands)?,
        })
    }

    /// The items of a list of this length. The program fails where it is anything else.
    pub fn exactly(&mut self, value: &Typed, len: usize) -> Option<Vec<Typed>> {
        match self.opened(value) {
            Typed::List(items) if items.len() == len => Some(items.to_vec()),
            other => {
                let (list, actual) = self.held_list(&other)?;
                let fits = self.builder.op_with(Op::Equal, actual, len as i64);
                self.builder.require(fits);
                let item = |index| {
                    let index = self.constant(Datum::Int(index as i64));
                    self.in_general(Operation::Index, &[list.clone(), index])
                };
                (0..len).map(item).collect()
            }
        }
    }
}
