//! Writing a term: its value, or each of its items with no list built. Calls of the user's functions are written out.

use std::cell::RefCell;
use std::sync::Arc;

use base::stack::with_stack;
use data::Datum;
use machine::{Scope, Word};

use super::Writer;
use super::typed::Typed;
use crate::closure::{Closure, Template};
use crate::operation::Operation;
use crate::pattern::Pattern;
use crate::syntax::{Operator, Test};
use crate::term::{Binding, Condition, Term};

/// Calls that lie deeper in one another are left to the general code.
const MOST_CALLS: usize = 24;

pub(super) type Frame = [RefCell<Typed>];

/// What a call comes to.
pub(super) enum Called {
    /// The body of this function, in this frame.
    Body(Arc<Template>, Box<Frame>),
    Value(Typed),
}

impl Writer<'_> {
    /// `None`, here and below, means that the rule cannot be compiled.
    pub fn value(&mut self, term: &Term, frame: &Frame) -> Option<Typed> {
        self.spend()?;
        let first_word = self.builder.words();
        let value = with_stack(|| self.value_on_stack(term, frame));
        self.note(term, first_word, value.is_some());
        value
    }

    fn value_on_stack(&mut self, term: &Term, frame: &Frame) -> Option<Typed> {
        match term {
            Term::Constant(value) => Some(self.constant(value.clone())),
            Term::Local(slot) => Some(frame[*slot].borrow().clone()),
            Term::LateBound(name) => {
                Some(match if self.builder.is_exact() { name.value().ok() } else { name.cell.get() } {
                    Some(value) => self.constant(value.clone()),
                    None => Typed::Number(self.failure()),
                })
            }
            Term::Block(names, value) => self.bind(names, frame).and_then(|()| self.value(value, frame)),
            Term::If(choice) => {
                let condition = self.condition(&choice.0, frame)?;
                self.choose(condition, &mut |this, holds| this.value(if holds { &choice.1 } else { &choice.2 }, frame))
            }
            Term::Connective(operands, decisive) => self.connective(operands, *decisive, frame),
            Term::Arithmetic(first, rest) => {
                let first = self.value(first, frame)?;
                rest.iter().try_fold(first, |a, (operator, b, _)| {
                    let b = self.value(b, frame)?;
                    self.binary(*operator, &a, &b)
                })
            }
            Term::Sum(terms, _) => {
                let values = self.values(terms.iter().map(|(_, term)| term), frame)?;
                self.sum(terms.iter().map(|(sign, _)| *sign).collect(), &values)
            }
            Term::Comparison(first, rest, _) => {
                let first = self.value(first, frame)?;
                self.comparison(&first, rest, frame)
            }
            Term::List(..) => self.list(term, frame),
            Term::Function(template) => {
                let captured = template.captures.iter().map(|capture| frame[capture.outer_slot].borrow().clone());
                Some(Typed::Function(template.clone(), captured.collect()))
            }
            Term::Call(callee, arguments, _) => match self.call(callee, arguments, frame)? {
                Called::Body(template, frame) => self.inside_call(|this| this.value(&template.body, &frame)),
                Called::Value(value) => Some(value),
            },
            Term::Index(parts, _) => {
                let [list, index] = [self.value(&parts[0], frame)?, self.value(&parts[1], frame)?];
                self.index(&list, &index)
            }
            Term::Apply(operation, operands, _) => match (operation, &self.values(operands, frame)?[..]) {
                (Operation::Not, [operand]) => {
                    let truth = self.truth(operand);
                    Some(Typed::Truth(self.builder.not(truth)))
                }
                (Operation::Negate, [number @ Typed::Number(_)]) => {
                    let zero = self.constant(Datum::Int(0));
                    self.binary(Operator::Subtract, &zero, number)
                }
                (Operation::Slice(given), operands) => self.slice(*given, operands),
                (_, operands) => self.in_general(operation.clone(), operands),
            },
        }
    }

    pub fn values<'t>(&mut self, terms: impl IntoIterator<Item = &'t Term>, frame: &Frame) -> Option<Vec<Typed>> {
        terms.into_iter().map(|term| self.value(term, frame)).collect()
    }

    pub fn condition(&mut self, condition: &Condition, frame: &Frame) -> Option<Word> {
        self.value(&condition.0, frame).map(|value| self.truth(&value))
    }

    fn connective(&mut self, operands: &[Condition], decisive: bool, frame: &Frame) -> Option<Typed> {
        let first = self.condition(&operands[0], frame)?;
        operands[1..].iter().try_fold(Typed::Truth(first), |so_far, operand| {
            let so_far = self.truth(&so_far);
            self.choose(so_far, &mut |this, holds| match holds == decisive {
                true => Some(this.known_truth(decisive)),
                false => this.condition(operand, frame).map(Typed::Truth),
            })
        })
    }

    fn comparison(&mut self, a: &Typed, rest: &[(Test, Term)], frame: &Frame) -> Option<Typed> {
        let [(test, b), rest @ ..] = rest else { return Some(self.known_truth(true)) };
        let b = self.value(b, frame)?;
        let holds = self.test(*test, a, &b)?;
        self.choose(holds, &mut |this, holds| match holds {
            true => with_stack(|| this.comparison(&b, rest, frame)),
            false => Some(this.known_truth(false)),
        })
    }

    /// The value of the branch that the condition picks.
    pub fn choose(
        &mut self,
        condition: Word,
        branch: &mut dyn FnMut(&mut Self, bool) -> Option<Typed>,
    ) -> Option<Typed> {
        if let Some(known) = self.builder.known(condition) {
            return branch(self, known != 0);
        }
        let mut write = |holds| {
            self.builder.enter(Scope::default());
            let value = branch(self, holds).map(|value| self.guess_number(value));
            Some((value?, self.builder.leave()))
        };
        let ((a, then), (b, otherwise), mut pairs) = (write(true)?, write(false)?, Vec::new());
        if let Some(pattern) = self.pair_up(&a, &b, &mut pairs) {
            let words = self.builder.branch(condition, [then, otherwise], &pairs);
            return Some(pattern.with_words(&mut &words[..]));
        }
        let slot = self.new_slot();
        let mut keep = |scope, value| {
            self.builder.enter(scope);
            self.keep(value, slot).map(|()| self.builder.leave())
        };
        let scopes = [keep(then, &a)?, keep(otherwise, &b)?];
        self.builder.branch(condition, scopes, &[]);
        Some(Typed::Held { slot, is_likely_number: [a, b].iter().any(|value| matches!(value, Typed::Number(_))) })
    }

    /// A quotient that is used as it stands is nearly always whole.
    fn guess_number(&mut self, value: Typed) -> Typed {
        if let Typed::Fraction(..) = value { Typed::Number(self.number(&value)) } else { value }
    }

    /// If two values have one type, this gives the first and adds the pairs of their words.
    pub fn pair_up(&mut self, a: &Typed, b: &Typed, pairs: &mut Vec<[Word; 2]>) -> Option<Typed> {
        self.fuel = self.fuel.checked_sub(1)?;
        match (a, b) {
            (&Typed::Range(first, last), &Typed::Range(c, d)) => pairs.extend([[first, c], [last, d]]),
            (Typed::Known(x), Typed::Known(y)) if super::shape::is_symbol(x) && x == y => {}
            _ => {
                let (a, b) = (self.opened(a), self.opened(b));
                match (&a, &b) {
                    (&Typed::Number(x), &Typed::Number(y)) | (&Typed::Truth(x), &Typed::Truth(y)) => pairs.push([x, y]),
                    (Typed::Text(x), Typed::Text(y)) if x.len() == y.len() => {
                        pairs.extend(x.iter().zip(y.iter()).map(|(&x, &y)| [x, y]));
                    }
                    (Typed::List(x), Typed::List(y)) if x.len() == y.len() => {
                        let items = x.iter().zip(y.iter()).map(|(x, y)| self.pair_up(x, y, pairs));
                        return items.collect::<Option<_>>().map(Typed::List);
                    }
                    _ => return None,
                }
                return Some(a);
            }
        }
        Some(a.clone())
    }

    pub fn bind(&mut self, names: &[Binding], frame: &Frame) -> Option<()> {
        names
            .iter()
            .try_for_each(|(slots, term, _)| self.value(term, frame).and_then(|value| self.deal(slots, value, frame)))
    }

    pub fn deal(&mut self, slots: &Pattern<usize>, value: Typed, frame: &Frame) -> Option<()> {
        let names = match slots {
            Pattern::Whole(slot) => {
                frame[*slot].replace(value);
                return Some(());
            }
            Pattern::List(names) => names,
        };
        let items = self.exactly(&value, names.len())?;
        names.iter().zip(items).try_for_each(|(name, item)| self.deal(name, item, frame))
    }

    pub fn call(&mut self, callee: &Term, arguments: &[Term], frame: &Frame) -> Option<Called> {
        let callee = self.value(callee, frame)?;
        if let Typed::Known(Datum::Function(function)) = &callee
            && let Some(primitive) = function.primitive()
        {
            return self.primitive(primitive, &callee, arguments, frame).map(Called::Value);
        }
        let arguments = self.values(arguments, frame)?;
        let written_out = match &callee {
            Typed::Function(template, captured) if template.itself.is_none() => Some((template, captured.to_vec())),
            Typed::Known(Datum::Function(function)) => {
                Closure::of(function).filter(|closure| !closure.is_recursive()).map(|closure| self.parts_of(closure))
            }
            _ => None,
        };
        match written_out.filter(|(template, _)| template.parameters == arguments.len() && self.calls < MOST_CALLS) {
            Some((template, captured)) => {
                Some(Called::Body(template.clone(), self.frame(template, captured, arguments)?))
            }
            None => self.in_general(Operation::Call, &[&[callee], &arguments[..]].concat()).map(Called::Value),
        }
    }

    pub fn parts_of<'c>(&mut self, closure: &'c Closure) -> (&'c Arc<Template>, Vec<Typed>) {
        (&closure.template, closure.captured.iter().map(|value| self.constant(value.clone())).collect())
    }

    pub fn frame(&mut self, template: &Template, captured: Vec<Typed>, mut slots: Vec<Typed>) -> Option<Box<Frame>> {
        slots.resize(template.slots, Typed::Known(Datum::Nothing));
        template.captures.iter().zip(captured).for_each(|(capture, value)| slots[capture.slot] = value);
        let frame: Box<Frame> = slots.into_iter().map(RefCell::new).collect();
        for (slot, pattern) in &template.patterns {
            let argument = frame[*slot].borrow().clone();
            self.deal(pattern, argument, &frame)?;
        }
        Some(frame)
    }

    pub fn inside_call<T>(&mut self, write: impl FnOnce(&mut Self) -> T) -> T {
        self.calls += 1;
        let result = write(self);
        self.calls -= 1;
        result
    }
}

impl Typed {
    /// The same type, with the first of these words, which are taken off. See `Writer::pair_up`.
    pub fn with_words(&self, words: &mut &[Word]) -> Self {
        let mut take = |count: usize| words.split_off(..count).expect("there is a word for each pair");
        match self {
            Self::Number(_) => Self::Number(take(1)[0]),
            Self::Truth(_) => Self::Truth(take(1)[0]),
            Self::Range(..) => Self::Range(take(1)[0], take(1)[0]),
            Self::Text(letters) => Self::Text(take(letters.len()).into()),
            Self::List(items) => Self::List(items.iter().map(|item| item.with_words(words)).collect()),
            other => other.clone(),
        }
    }
}
