//! Writing a function for a proof: on numbers of any size, with nothing left to the general code.
//!
//! What is constant is computed at once. A position is known by the rule and the state of each of its parts.

use std::ops::Range;
use std::rc::Rc;

use base::error::Place;
use base::shorten::shortened;
use dashu_base::BitTest;
use data::{Datum, Function, Moves, Primitive};
use engine::rules::Lab;
use logic::{Formula, Linear, Reading, Vars};
use machine::{Builder, Op, Word};

use super::Writer;
use super::shape::Shape;
use super::typed::Typed;
use crate::closure::Closure;
use crate::operation::Operation;
use crate::prove::steps::{self, RESULT_SITE};
use crate::prove::{Attempt, Unproved};
use crate::syntax::Operator;
use crate::term::Term;

const MOST_BITS: usize = 1 << 13;

/// Impartial games side by side.
#[derive(Clone, Default)]
pub(super) struct Sum {
    parts: Vec<(Function, Typed)>,
    is_misere: bool,
}

/// A position of which the numbers are in a reading.
pub(crate) struct Parts {
    pub parts: Vec<(Function, Shape)>,
    pub is_misere: bool,
}

/// What it takes to tell the user which part of a function cannot be read.
#[derive(Default)]
pub(super) struct Notes {
    /// The registers of each term, inner terms first.
    places: Vec<(Range<usize>, Place)>,
    unread: Option<Place>,
    reason: Option<String>,
}

impl Writer<'_> {
    pub(super) fn note(&mut self, term: &Term, first_word: usize, is_written: bool) {
        match term.place().filter(|_| self.builder.is_exact()) {
            Some(place) if is_written => self.notes.places.push((first_word..self.builder.words(), place.clone())),
            Some(place) => drop(self.notes.unread.get_or_insert_with(|| place.clone())),
            None => {}
        }
    }

    fn refuse<T>(&mut self, reason: impl Into<String>) -> Option<T> {
        self.notes.reason.get_or_insert(reason.into());
        None
    }

    /// A whole number that no register holds, as a sum of products.
    pub(super) fn huge(&mut self, value: &Datum) -> Option<Word> {
        let number = value.to_integer().filter(|number| self.builder.is_exact() && number.bit_len() <= MOST_BITS)?;
        let (sign, size) = number.into_parts();
        let zero = self.builder.constant(0);
        Some(size.to_be_bytes().iter().fold(zero, |high, &byte| {
            let shifted = self.builder.op_with(Op::Multiply, high, 256);
            self.builder.op_with(Op::Add, shifted, sign * i64::from(byte))
        }))
    }

    fn as_constant(&mut self, value: &Typed) -> Option<Datum> {
        if let Typed::Function(template, captured) = value {
            return Closure::capturing(
                template,
                captured.iter().map(|value| self.as_constant(value)).collect::<Option<_>>()?,
            )
            .ok();
        }
        let mut words = Vec::new();
        let shape = match value {
            Typed::Fraction(top, bottom) => {
                return self.in_proof_constant(
                    &Operation::Binary(Operator::Divide),
                    &[Typed::Number(*top), Typed::Number(*bottom)],
                );
            }
            _ => self.shape(value, &mut words)?,
        };
        let numbers: Vec<_> = words.into_iter().map(|word| self.builder.known(word)).collect::<Option<_>>()?;
        self.general
            .sites
            .is_empty()
            .then(|| shape.build(&mut &numbers[..], &self.general.alphabet, &[], self.lab.limits).ok())?
    }

    fn in_proof_constant(&mut self, operation: &Operation, operands: &[Typed]) -> Option<Datum> {
        let operands: Vec<_> = operands.iter().map(|operand| self.as_constant(operand)).collect::<Option<_>>()?;
        operation.apply(&operands, &self.lab.inside_call()).ok()
    }

    /// What [`Writer::in_general`] comes to.
    pub(super) fn in_proof(&mut self, operation: &Operation, operands: &[Typed]) -> Option<Typed> {
        let is_game = |value: &Typed| matches!(value, Typed::Game(_));
        match (operation, operands) {
            (Operation::Call, [Typed::Known(Datum::Rules(_)), ..]) => self.position(&operands[0], &operands[1..]),
            (Operation::Call, [Typed::Known(Datum::Function(function)), Typed::Game(sum)]) => {
                match function.primitive()? {
                    Primitive::Misere => Some(Typed::Game(Rc::new(Sum { is_misere: true, ..Sum::clone(sum) }))),
                    Primitive::Search => Some(operands[1].clone()),
                    _ => None,
                }
            }
            (Operation::Call, [Typed::Known(Datum::Function(function)), Typed::List(terms)])
                if function.primitive() == Some(Primitive::Sum) && terms.iter().any(is_game) =>
            {
                self.added(terms)
            }
            (Operation::SumAsGames, [Typed::List(terms)]) => self.added(terms),
            // An impartial game is its own negative.
            (Operation::Binary(Operator::Add | Operator::Subtract) | Operation::Sum(..), _)
                if operands.iter().any(is_game) =>
            {
                self.added(operands)
            }
            _ => self.in_proof_constant(operation, operands).map(|value| self.constant(value)),
        }
    }

    fn added(&mut self, terms: &[Typed]) -> Option<Typed> {
        let mut parts = Vec::new();
        for term in terms {
            match term {
                Typed::Game(sum) if !sum.is_misere => parts.extend_from_slice(&sum.parts),
                _ => return None,
            }
        }
        Some(Typed::Game(Rc::new(Sum { parts, is_misere: false })))
    }

    fn position(&mut self, rules: &Typed, arguments: &[Typed]) -> Option<Typed> {
        let Typed::Known(Datum::Rules(ruleset)) = rules else { return None };
        let given = if let [only] = arguments { self.opened(only) } else { Typed::List(arguments.into()) };
        let heaps = if let Typed::List(heaps) = &given { heaps.clone() } else { Rc::from([given.clone()]) };
        let (rule, states) = match ruleset.moves(heaps.len(), self.lab).ok()? {
            Some(Moves::Like(other)) => return self.position(&Typed::Known(other), arguments),
            Some(Moves::Rule(rule)) => {
                (rule, if let Typed::Parts(parts) = given { parts.to_vec() } else { vec![given] })
            }
            Some(Moves::Text { rule, states }) => {
                // The ruleset takes no negative heap.
                for heap in heaps.iter() {
                    let heap = self.number(heap);
                    self.builder.within(heap, [0, i64::MAX]);
                }
                let [rule, states] = [&rule[..], states]
                    .map(|text| crate::value_of(text, &[], self.lab).ok()?.function("").ok().cloned());
                let (mut all, states) = (Vec::new(), states?);
                self.each_item(Closure::of(&states)?, vec![Typed::List(heaps)], &mut |_, state| {
                    all.push(state);
                    Some(())
                })?;
                (rule?, all)
            }
            None => {
                return self.refuse(format!(
                    "{} is no impartial game whose moves are linear in its heaps",
                    shortened(&ruleset.name(), 60)
                ));
            }
        };
        Some(Typed::Game(Rc::new(Sum {
            parts: states.into_iter().map(|state| (rule.clone(), state)).collect(),
            is_misere: false,
        })))
    }

    /// What a ruleset or a function gives for an element.
    fn applied(&mut self, function: &Datum, element: Typed) -> Option<Typed> {
        let Datum::Function(function) = function else {
            return self.position(&Typed::Known(function.clone()), &[element]);
        };
        let Some(closure) = Closure::of(function) else {
            return self.refuse(format!("{} is not written in the language", function.text()));
        };
        let arguments = Self::arguments_for(closure, element, 0);
        let (template, captured) = self.parts_of(closure);
        if template.parameters != arguments.len() || template.itself.is_some() {
            return self.refuse("it calls itself, or takes another number of heaps");
        }
        let frame = self.frame(template, captured, arguments)?;
        self.value(&template.body, &frame)
    }

    /// Adds the words of a state that is made of whole numbers alone.
    fn heaps_of(&mut self, state: &Typed, words: &mut Vec<Word>) -> Option<Shape> {
        fn is_plain(shape: &Shape) -> bool {
            matches!(shape, Shape::Number | Shape::Row(_))
                || matches!(shape, Shape::List(items) if items.iter().all(is_plain))
        }
        self.shape_of_state(state, words)
            .filter(is_plain)
            .or_else(|| self.refuse("a state has to be a whole number, or a list of them"))
    }
}

/// The reading of what `write` writes, for an element or a state of this shape and with these numbers.
fn read<T>(
    what: &str,
    (shape, numbers): (&Shape, &[Linear]),
    vars: &mut Vars,
    lab: &Lab,
    write: impl FnOnce(&mut Writer, Typed) -> Option<T>,
) -> Attempt<(Reading, T)> {
    let (mut builder, inputs) = Builder::exact(numbers.len());
    let mut writer = Writer::new(Default::default(), &mut builder, lab);
    let result = write(&mut writer, Writer::of_shape(shape, &mut &inputs[..]));
    let notes = writer.notes;
    lab.limits.check()?;
    let unread = |place: Option<&Place>, reason: Option<&str>| {
        let text =
            place.map(|place| place.source.text[place.span.clone()].split_whitespace().collect::<Vec<_>>().join(" "));
        let part = text.map_or(what.into(), |text| format!("`{}` in {what}", shortened(&text, 120)));
        Unproved::Open(format!(
            "{part} cannot be read: {}",
            reason.unwrap_or("a proof takes only linear arithmetic and the bit operations")
        ))
    };
    let Some(result) = result else { return Err(unread(notes.unread.as_ref(), notes.reason.as_deref())) };
    match steps::read(&builder.finish(), numbers, what, vars, lab.limits) {
        Ok(reading) => Ok((reading, result)),
        Err(steps::Unread::Word(word, reason)) => Err(unread(
            notes.places.iter().find(|(words, _)| words.contains(&word.index())).map(|(_, place)| place),
            Some(reason),
        )),
        Err(steps::Unread::Failed(error)) => Err(error.into()),
    }
}

fn has_negative(heaps: &[Linear]) -> Formula {
    Formula::any(heaps.iter().map(|heap| Formula::less(heap, 0)))
}

/// An element is a number if it has one heap, and otherwise a list.
fn element(heaps: &[Linear]) -> Shape {
    if heaps.len() == 1 { Shape::Number } else { Shape::Row(heaps.len()) }
}

/// The options of a state, each as the numbers of a state of the same shape.
pub(crate) fn moves(rule: &Closure, shape: &Shape, heaps: &[Linear], vars: &mut Vars, lab: &Lab) -> Attempt<Reading> {
    let (mut reading, ()) = read("the rule", (shape, heaps), vars, lab, |writer, state| {
        writer.each_item(rule, Writer::arguments_for(rule, state, 0), &mut |writer, option| {
            let mut words = Vec::new();
            if matches!(option, Typed::Parts(_)) || writer.heaps_of(&option, &mut words)? != *shape {
                return writer.refuse("each option has to be one state with as many heaps as before");
            }
            writer.builder.tell(RESULT_SITE, &words);
            Some(())
        })
    })?;
    reading.troubles.push((reading.with(has_negative), "a move leads to a negative number".into()));
    Ok(reading)
}

/// The numbers of all the parts of the position for an element.
pub(crate) fn position(rules: &Datum, heaps: usize, vars: &mut Vars, lab: &Lab) -> Attempt<(Reading, Parts)> {
    let heaps = Linear::heaps(heaps);
    let (mut reading, parts) = read("the rules", (&element(&heaps), &heaps), vars, lab, |writer, element| {
        let Typed::Game(sum) = writer.applied(rules, element)? else {
            return writer.refuse("they have to give a sum of impartial rulesets' positions");
        };
        let mut words = Vec::new();
        let parts = sum
            .parts
            .iter()
            .map(|(rule, state)| Some((rule.clone(), writer.heaps_of(state, &mut words)?)))
            .collect::<Option<_>>()?;
        writer.builder.tell(RESULT_SITE, &words);
        Some(Parts { parts, is_misere: sum.is_misere })
    })?;
    reading.troubles.push((reading.with(has_negative), "the position has a negative number".into()));
    Ok((reading, parts))
}

/// It has a case where the claim is true.
pub(crate) fn claim(claim: &Function, heaps: usize, vars: &mut Vars, lab: &Lab) -> Attempt<Reading> {
    let heaps = Linear::heaps(heaps);
    let written = read("the claim", (&element(&heaps), &heaps), vars, lab, |writer, element| {
        let holds = writer.applied(&Datum::Function(claim.clone()), element).map(|holds| writer.truth(&holds))?;
        writer.either(holds, &mut |writer, holds| {
            if holds {
                writer.builder.tell(RESULT_SITE, &[]);
            }
            Some(())
        })
    });
    Ok(written?.0)
}

pub(crate) fn measure(measure: &Function, heaps: &[Linear], vars: &mut Vars, lab: &Lab) -> Attempt<Reading> {
    let written = read("the measure", (&element(heaps), heaps), vars, lab, |writer, element| {
        let (value, mut words) = (writer.applied(&Datum::Function(measure.clone()), element)?, Vec::new());
        writer.heaps_of(&value, &mut words)?;
        writer.builder.tell(RESULT_SITE, &words);
        Some(())
    });
    Ok(written?.0)
}
