//! A second compilation of arithmetic, for machine integers alone.
//!
//! Rules spend their time on expressions like `n - k*k`. Compiled here, such an expression passes its numbers in
//! registers. On overflow, or on anything that is no integer, it gives up, and the general code runs instead; the
//! language is pure, so trying twice is harmless.

use std::sync::Arc;

use data::{Datum, ShortList};

use super::arithmetic::on_integers;
use super::code::Code;
use super::syntax::{Operator, Test};

pub(super) type Quick<T> = Arc<dyn Fn(&[Datum]) -> Option<T> + Send + Sync>;

enum Operand {
    Constant(i64),
    Local(usize),
    Computed(Quick<i64>),
}

impl Operand {
    fn of(code: &Code) -> Option<Self> {
        match code {
            Code::Constant(Datum::Int(n)) => Some(Self::Constant(*n)),
            Code::Local(slot) => Some(Self::Local(*slot)),
            Code::Int(quick, _) => Some(Self::Computed(quick.clone())),
            _ => None,
        }
    }

    #[inline(always)]
    fn get(&self, frame: &[Datum]) -> Option<i64> {
        match self {
            Self::Constant(n) => Some(*n),
            Self::Local(slot) if let Some(Datum::Int(n)) = frame.get(*slot) => Some(*n),
            Self::Local(_) => None,
            Self::Computed(quick) => quick(frame),
        }
    }
}

fn binary<T>(a: Operand, b: Operand, combine: impl Fn(i64, i64) -> Option<T> + Send + Sync + 'static) -> Quick<T> {
    Arc::new(move |frame| combine(a.get(frame)?, b.get(frame)?))
}

pub(super) fn arithmetic(operator: Operator, a: &Code, b: &Code) -> Option<Quick<i64>> {
    let (a, b) = (Operand::of(a)?, Operand::of(b)?);
    // A closure of its own for each common operator, so that none chooses among them as it runs.
    Some(match operator {
        Operator::Add => binary(a, b, |a, b| on_integers(Operator::Add, a, b)),
        Operator::Subtract => binary(a, b, |a, b| on_integers(Operator::Subtract, a, b)),
        Operator::Multiply => binary(a, b, |a, b| on_integers(Operator::Multiply, a, b)),
        Operator::Range => return None,
        _ => binary(a, b, move |a, b| on_integers(operator, a, b)),
    })
}

/// Terms with their signs. The first is added.
pub(super) fn sum(terms: &[(Operator, Code)]) -> Option<Quick<i64>> {
    let terms = terms.iter().map(|(sign, term)| Some((*sign == Operator::Add, Operand::of(term)?)));
    let terms = terms.collect::<Option<Vec<_>>>()?;
    Some(Arc::new(move |frame| {
        terms.iter().try_fold(0, |total: i64, (adds, term)| {
            if *adds { total.checked_add(term.get(frame)?) } else { total.checked_sub(term.get(frame)?) }
        })
    }))
}

pub(super) fn comparison(test: Test, a: &Code, b: &Code) -> Option<Quick<bool>> {
    let (a, b) = (Operand::of(a)?, Operand::of(b)?);
    Some(match test {
        Test::Equal => binary(a, b, |a, b| Some(a == b)),
        Test::Unequal => binary(a, b, |a, b| Some(a != b)),
        Test::Less => binary(a, b, |a, b| Some(a < b)),
        Test::AtMost => binary(a, b, |a, b| Some(a <= b)),
        Test::Greater => binary(b, a, |b, a| Some(b < a)),
        Test::AtLeast => binary(b, a, |b, a| Some(b <= a)),
        Test::Confused | Test::In | Test::NotIn => return None,
    })
}

fn test_of(code: &Code) -> Option<Quick<bool>> {
    if let Code::Test(quick, _) = code { Some(quick.clone()) } else { None }
}

/// `or` when `decisive` is true, `and` when it is false.
pub(super) fn connective<'a>(operands: impl Iterator<Item = &'a Code>, decisive: bool) -> Option<Quick<bool>> {
    let tests = operands.map(test_of).collect::<Option<Vec<_>>>()?;
    Some(Arc::new(move |frame| {
        tests.iter().map(|test| test(frame)).find(|&truth| truth != Some(!decisive)).unwrap_or(Some(!decisive))
    }))
}

pub(super) fn negation(operand: &Code) -> Option<Quick<bool>> {
    let test = test_of(operand)?;
    Some(Arc::new(move |frame| test(frame).map(|truth| !truth)))
}

pub(super) fn choice(condition: &Code, then: &Code, otherwise: &Code) -> Option<Quick<i64>> {
    let (test, then, otherwise) = (test_of(condition)?, Operand::of(then)?, Operand::of(otherwise)?);
    Some(Arc::new(move |frame| if test(frame)? { &then } else { &otherwise }.get(frame)))
}

pub(super) fn item(list: &Code, index: &Code) -> Option<Quick<i64>> {
    let (&Code::Local(slot), index) = (list, Operand::of(index)?) else { return None };
    Some(Arc::new(move |frame| {
        let index = usize::try_from(index.get(frame)?).ok()?;
        match frame.get(slot)? {
            Datum::Short(words) if index < ShortList::from_words(*words).len() => {
                Some(ShortList::from_words(*words).get(index).into())
            }
            Datum::Items(_, items) if let Datum::Int(n) = items.get(index)? => Some(*n),
            _ => None,
        }
    }))
}

/// A list that is written out.
pub(super) fn list(items: &[Code]) -> Option<Quick<ShortList>> {
    let items =
        items.iter().map(Operand::of).collect::<Option<Vec<_>>>().filter(|items| items.len() <= ShortList::CAPACITY)?;
    Some(match <[Operand; 2]>::try_from(items) {
        Ok([a, b]) => binary(a, b, |a, b| ShortList::default().pushed(a)?.pushed(b)),
        Err(items) => Arc::new(move |frame| {
            items.iter().try_fold(ShortList::default(), |list, item| list.pushed(item.get(frame)?))
        }),
    })
}

fn list_operand(code: &Code) -> Option<impl Fn(&[Datum]) -> Option<ShortList> + Send + Sync + use<>> {
    let (slot, computed) = match code {
        Code::Local(slot) => (*slot, None),
        Code::Short(quick, _) => (0, Some(quick.clone())),
        _ => return None,
    };
    Some(move |frame: &[Datum]| match &computed {
        Some(quick) => quick(frame),
        None if let Some(Datum::Short(words)) = frame.get(slot) => Some(ShortList::from_words(*words)),
        None => None,
    })
}

pub(super) fn list_call(callee: &Code, arguments: &[Code]) -> Option<Quick<ShortList>> {
    let list = list_operand(arguments.first()?)?;
    match (&*callee.built_in_name()?, arguments) {
        ("sort", [_]) => Some(Arc::new(move |frame| Some(list(frame)?.sorted()))),
        ("replace", [_, index, item]) => {
            let (index, item) = (Operand::of(index)?, Operand::of(item)?);
            Some(Arc::new(move |frame| list(frame)?.replaced(index.get(frame)?, item.get(frame)?)))
        }
        _ => None,
    }
}

pub(super) fn number_call(callee: &Code, arguments: &[Code]) -> Option<Quick<i64>> {
    let [a, b] = arguments else { return None };
    let (a, b) = (Operand::of(a)?, Operand::of(b)?);
    match &*callee.built_in_name()? {
        "min" => Some(binary(a, b, |a, b| Some(a.min(b)))),
        "max" => Some(binary(a, b, |a, b| Some(a.max(b)))),
        "xor" => Some(binary(a, b, |a, b| (a | b >= 0).then_some(a ^ b))),
        _ => None,
    }
}
