//! Running a term on values of any kind.

use std::borrow::Cow;

use base::error::{Place, Result};
use data::{Datum, List, ListBuilder, Sink};
use engine::rules::{Flow, Lab, stopped_early};
use smallvec::SmallVec;

use super::closure::Closure;
use super::pattern::Pattern;
use super::syntax::{Operator, Test};
use super::term::{Binding, Condition, Items, LateBound, Term};
use super::{arithmetic, compare, subscript};

type Operands = SmallVec<[Datum; 4]>;

impl Term {
    #[inline(always)]
    pub fn eval(&self, frame: &mut [Datum], lab: &Lab) -> Result<Datum> {
        match self.at_hand(frame) {
            Some(&Datum::Int(number)) => Ok(Datum::Int(number)),
            _ => self.compute(frame, lab),
        }
    }

    #[inline(always)]
    fn at_hand<'a>(&'a self, frame: &'a [Datum]) -> Option<&'a Datum> {
        match self {
            Self::Constant(value) => Some(value),
            Self::Local(slot) => frame.get(*slot),
            _ => None,
        }
    }

    /// Each kind of term has a function of its own, so that this one takes little of the stack.
    fn compute(&self, frame: &mut [Datum], lab: &Lab) -> Result<Datum> {
        match self {
            Self::Constant(value) => Ok(value.clone()),
            Self::Local(slot) => Ok(frame[*slot].clone()),
            Self::LateBound(name) => name.value().cloned(),
            Self::Block(names, value) => bind(names, frame, lab).and_then(|()| value.eval(frame, lab)),
            Self::If(choice) => if choice.0.holds(frame, lab)? { &choice.1 } else { &choice.2 }.eval(frame, lab),
            Self::Connective(operands, decisive) => connective(operands, *decisive, frame, lab).map(Datum::Bool),
            Self::Arithmetic(first, rest) => operators(first, rest, frame, lab),
            Self::Sum(terms, place) => at(place, sum(terms, frame, lab)),
            Self::Comparison(first, rest, place) => at(place, comparison(first, rest, frame, lab)).map(Datum::Bool),
            Self::List(items, place) => at(place, items.collect(frame, lab)),
            Self::Function(template) => at(&template.place, Closure::function(template, frame)),
            Self::Call(callee, arguments, place) => at(place, call(callee, arguments, frame, lab)),
            Self::Index(parts, place) => at(place, index(parts, frame, lab)),
            Self::Apply(operation, operands, place) => {
                at(place, with_values(operands, frame, lab, |operands, _| operation.apply(operands, lab)))
            }
        }
    }

    /// Like `eval`, but with no copy of a value that is already at hand.
    #[inline(always)]
    fn borrow<'a>(&'a self, frame: &'a mut [Datum], lab: &Lab) -> Result<Cow<'a, Datum>> {
        match self {
            Self::Constant(value) => Ok(Cow::Borrowed(value)),
            Self::Local(slot) => Ok(Cow::Borrowed(&frame[*slot])),
            Self::LateBound(name) => name.value().map(Cow::Borrowed),
            _ => self.compute(frame, lab).map(Cow::Owned),
        }
    }

    /// Passes the items of the result to `sink`. A result that is no list is given back.
    pub fn stream(&self, frame: &mut [Datum], lab: &Lab, sink: &mut dyn Sink) -> Flow<Option<Datum>> {
        match self {
            Self::List(items, _) => items.run(frame, lab, sink).map(|()| None),
            Self::If(choice) => {
                if choice.0.holds(frame, lab)? { &choice.1 } else { &choice.2 }.stream(frame, lab, sink)
            }
            Self::Block(names, value) => {
                bind(names, frame, lab)?;
                value.stream(frame, lab, sink)
            }
            _ => self.eval(frame, lab)?.stream(lab, sink),
        }
    }
}

/// An error points at `place`, unless it has a nearer one.
#[inline(always)]
fn at<T>(place: &Place, result: Result<T>) -> Result<T> {
    result.map_err(|error| error.at(place))
}

impl LateBound {
    pub fn value(&self) -> Result<&Datum> {
        self.cell.get().map_or_else(|| self.otherwise.clone().map(|value| self.cell.get_or_init(|| value)), Ok)
    }
}

#[inline(never)]
fn bind(names: &[Binding], frame: &mut [Datum], lab: &Lab) -> Result<()> {
    let deal =
        |(slots, value, place): &Binding| at(place, slots.fill(value.eval(frame, lab)?, "what follows `=`", frame));
    names.iter().try_for_each(deal)
}

#[inline(never)]
fn connective(operands: &[Condition], decisive: bool, frame: &mut [Datum], lab: &Lab) -> Result<bool> {
    for operand in operands {
        if operand.holds(frame, lab)? == decisive {
            return Ok(decisive);
        }
    }
    Ok(!decisive)
}

#[inline(never)]
fn operators(first: &Term, rest: &[(Operator, Term, Place)], frame: &mut [Datum], lab: &Lab) -> Result<Datum> {
    if let [(operator, second, _)] = rest
        && let (Some(&Datum::Int(a)), Some(&Datum::Int(b))) = (first.at_hand(frame), second.at_hand(frame))
        && let Some(result) = arithmetic::on_integers(*operator, a, b)
    {
        return Ok(Datum::Int(result));
    }
    let mut so_far = at(&rest[0].2, first.eval(frame, lab))?;
    for (operator, operand, place) in rest {
        so_far = at(place, operand.borrow(frame, lab).and_then(|b| arithmetic::apply(*operator, so_far, &b, lab)))?;
    }
    Ok(so_far)
}

#[inline(never)]
fn sum(terms: &[(Operator, Term)], frame: &mut [Datum], lab: &Lab) -> Result<Datum> {
    let mut values = SmallVec::<[_; 4]>::new();
    for (sign, term) in terms {
        values.push((*sign, term.eval(frame, lab)?));
    }
    arithmetic::sum(values, false, lab)
}

#[inline(never)]
fn comparison(first: &Term, rest: &[(Test, Term)], frame: &mut [Datum], lab: &Lab) -> Result<bool> {
    let mut a = first.eval(frame, lab)?;
    for (index, (test, b)) in rest.iter().enumerate() {
        let b = b.borrow(frame, lab)?;
        if !compare::holds(*test, &a, &b, lab)? {
            return Ok(false);
        }
        if index + 1 < rest.len() {
            a = b.into_owned();
        }
    }
    Ok(true)
}

#[inline(never)]
fn call(callee: &Term, arguments: &[Term], frame: &mut [Datum], lab: &Lab) -> Result<Datum> {
    if let [only] = arguments {
        let argument = only.eval(frame, lab)?;
        return callee.borrow(frame, lab)?.call(std::slice::from_ref(&argument), lab);
    }
    with_values(arguments, frame, lab, |arguments, frame| callee.borrow(frame, lab)?.call(arguments, lab))
}

#[inline(never)]
fn with_values(
    terms: &[Term],
    frame: &mut [Datum],
    lab: &Lab,
    then: impl FnOnce(&[Datum], &mut [Datum]) -> Result<Datum>,
) -> Result<Datum> {
    let mut values = Operands::new();
    for term in terms {
        values.push(term.eval(frame, lab)?);
    }
    then(&values, frame)
}

#[inline(never)]
fn index([list, index]: &[Term; 2], frame: &mut [Datum], lab: &Lab) -> Result<Datum> {
    let index = index.eval(frame, lab)?;
    subscript::item(&*list.borrow(frame, lab)?, &index, lab)
}

impl Condition {
    #[inline]
    fn holds(&self, frame: &mut [Datum], lab: &Lab) -> Result<bool> {
        match &self.0 {
            Term::Comparison(first, rest, place) => at(place, comparison(first, rest, frame, lab)),
            term => at(&self.1, term.eval(frame, lab)?.truth("a condition")),
        }
    }
}

/// The start of a range that is too long to be a list. It is still longer than any loop can go on, and play needs only
/// the first few moves of huge heaps.
#[cold]
fn start_of_huge_range(range: &Term, frame: &mut [Datum], lab: &Lab) -> Option<Datum> {
    let Term::Arithmetic(first, rest) = range else { return None };
    let [(Operator::Range, last, _)] = &rest[..] else { return None };
    let [first, last] = [&**first, last].map(|end| end.eval(frame, lab).ok()?.to_integer());
    let cut = first.as_ref()? + (i64::MAX - 1);
    (cut < last?).then(|| arithmetic::apply(Operator::Range, first?.into(), &cut.into(), lab).ok())?
}

impl Items {
    #[inline(never)]
    fn collect(&self, frame: &mut [Datum], lab: &Lab) -> Result<Datum> {
        let mut list = ListBuilder::default();
        if let Self::These(items) = self {
            for item in items {
                list.push(item.eval(frame, lab)?, lab.limits)?;
            }
        } else {
            stopped_early(self.run(frame, lab, &mut |item| Ok(list.push(item, lab.limits)?)))?;
        }
        list.finish()
    }

    fn run(&self, frame: &mut [Datum], lab: &Lab, sink: &mut dyn Sink) -> Flow {
        match self {
            Self::These(items) => items.iter().try_for_each(|item| sink.take(item.eval(frame, lab)?)),
            Self::Lists(lists) => lists.iter().try_for_each(|list| list.stream(frame, lab, sink).map(drop)),
            Self::If(condition, body) if condition.holds(frame, lab)? => body.run(frame, lab, sink),
            Self::If(..) => Ok(()),
            Self::For { slots, list, place, body } => {
                let list = list.eval(frame, lab).or_else(|error| start_of_huge_range(list, frame, lab).ok_or(error))?;
                match (at(place, list.list("what follows `in`"))?, slots) {
                    (List::Range(first, len), &Pattern::Whole(slot)) => (0..len).try_for_each(|step| {
                        let number = first.wrapping_add_unsigned(step);
                        match &mut frame[slot] {
                            Datum::Int(held) => *held = number,
                            other => *other = Datum::Int(number),
                        }
                        lab.limits.check()?;
                        body.run(frame, lab, sink)
                    }),
                    (list, _) => list.iter().try_for_each(|item| {
                        at(place, slots.fill(item, "each item", frame))?;
                        lab.limits.check()?;
                        body.run(frame, lab, sink)
                    }),
                }
            }
        }
    }
}
