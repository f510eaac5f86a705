//! Compiled expressions, and how they run. Local names have become numbered slots of the call's frame.

use std::borrow::Cow;

use base::error::{Place, Result};
use data::{Datum, List, ListBuilder, ShortList, Sink};
use engine::rules::{Flow, Lab, stopped_early};

use super::names::Cell;
use super::pattern::Pattern;
use super::quick::Quick;

pub(super) type Run = Box<dyn Fn(&mut [Datum], &Lab) -> Result<Datum> + Send + Sync>;

pub(super) enum Code {
    Constant(Datum),
    Local(usize),
    /// A name that is bound after the function that uses it. If it is used first, it has this meaning for good.
    LateBound(Cell, Result<Datum>),
    Block(Vec<(Pattern<usize>, Code, Place)>, Box<Code>),
    Run(Run),
    /// Machine arithmetic, and the general way for when that gives up.
    Int(Quick<i64>, Run),
    Test(Quick<bool>, Run),
    Short(Quick<ShortList>, Run),
    If(Box<(Condition, Code, Code)>),
    /// A list that is written out, a comprehension, or a sum of such: its items can be handed over as they are made.
    List(Box<Steps>, Place),
}

pub(super) struct Condition(pub Code, pub Place);

/// What makes the items of a list.
pub(super) enum Steps {
    Item(Code),
    Items(Vec<Code>),
    /// The items of each of these lists in turn.
    Lists(Vec<Code>),
    If(Condition, Box<Steps>),
    For {
        slots: Pattern<usize>,
        list: Code,
        place: Place,
        body: Box<Steps>,
    },
}

impl Code {
    pub fn run(run: impl Fn(&mut [Datum], &Lab) -> Result<Datum> + Send + Sync + 'static) -> Self {
        Self::Run(Box::new(run))
    }

    #[inline(always)]
    pub fn eval(&self, frame: &mut [Datum], lab: &Lab) -> Result<Datum> {
        match self {
            Self::Local(slot) if let Datum::Int(n) = frame[*slot] => Ok(Datum::Int(n)),
            Self::Int(quick, _) if let Some(n) = quick(frame) => Ok(Datum::Int(n)),
            Self::Short(quick, _) if let Some(list) = quick(frame) => Ok(list.into()),
            Self::Run(run) => run(frame, lab),
            _ => self.eval_in_general(frame, lab),
        }
    }

    fn eval_in_general(&self, frame: &mut [Datum], lab: &Lab) -> Result<Datum> {
        match self {
            Self::Constant(value) => Ok(value.clone()),
            Self::Local(slot) => Ok(frame[*slot].clone()),
            Self::LateBound(..) => self.borrow(frame, lab).map(Cow::into_owned),
            Self::Test(quick, _) if let Some(truth) = quick(frame) => Ok(Datum::Bool(truth)),
            Self::Run(run) | Self::Int(_, run) | Self::Test(_, run) | Self::Short(_, run) => run(frame, lab),
            Self::If(choice) => if choice.0.holds(frame, lab)? { &choice.1 } else { &choice.2 }.eval(frame, lab),
            Self::Block(names, value) => bind(names, frame, lab).and_then(|()| value.eval(frame, lab)),
            Self::List(steps, place) => steps.collect(frame, lab).map_err(|error| error.at(place)),
        }
    }

    /// Like `eval`, but with no copy of a value that is already at hand.
    #[inline]
    pub fn borrow<'a>(&'a self, frame: &'a mut [Datum], lab: &Lab) -> Result<Cow<'a, Datum>> {
        match self {
            Self::Constant(value) => Ok(Cow::Borrowed(value)),
            Self::Local(slot) => Ok(Cow::Borrowed(&frame[*slot])),
            Self::LateBound(cell, _) if let Some(value) = cell.get() => Ok(Cow::Borrowed(value)),
            Self::LateBound(cell, otherwise) => {
                otherwise.clone().map(|value| Cow::Borrowed(cell.get_or_init(|| value)))
            }
            _ => self.eval(frame, lab).map(Cow::Owned),
        }
    }

    /// Passes the items of the result to `sink`. A result that is no list is given back.
    pub fn stream(&self, frame: &mut [Datum], lab: &Lab, sink: &mut dyn Sink) -> Flow<Option<Datum>> {
        match self {
            Self::List(steps, _) => steps.run(frame, lab, sink).map(|()| None),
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

    /// Passes the result to `sink` as one item.
    #[inline(always)]
    fn emit(&self, frame: &mut [Datum], lab: &Lab, sink: &mut dyn Sink) -> Flow {
        match self {
            Self::Int(quick, _) if let Some(n) = quick(frame) => sink.take_int(n),
            Self::Short(quick, _) if let Some(list) = quick(frame) => sink.take_short(list),
            Self::Local(slot) if let Datum::Int(n) = frame[*slot] => sink.take_int(n),
            _ => sink.take(self.eval_in_general(frame, lab)?),
        }
    }

    /// The name of the built-in function that this is, if it is one.
    pub fn built_in_name(&self) -> Option<String> {
        let Self::Constant(Datum::Function(function)) = self else { return None };
        function.is_built_in().then(|| function.text())
    }

    /// Whether the result is a list whatever the frame holds.
    pub fn is_list(&self) -> bool {
        match self {
            Self::List(..) | Self::Short(..) => true,
            Self::Block(_, value) => value.is_list(),
            Self::If(choice) => choice.1.is_list() && choice.2.is_list(),
            _ => false,
        }
    }
}

fn bind(names: &[(Pattern<usize>, Code, Place)], frame: &mut [Datum], lab: &Lab) -> Result<()> {
    names.iter().try_for_each(|(slots, value, place)| {
        slots.fill(value.eval(frame, lab)?, "what follows `=`", frame).map_err(|error| error.at(place))
    })
}

impl Condition {
    #[inline(always)]
    pub fn holds(&self, frame: &mut [Datum], lab: &Lab) -> Result<bool> {
        match &self.0 {
            Code::Test(quick, _) if let Some(truth) = quick(frame) => Ok(truth),
            code => code.eval(frame, lab)?.truth("a condition").map_err(|error| error.at(&self.1)),
        }
    }
}

impl Steps {
    fn collect(&self, frame: &mut [Datum], lab: &Lab) -> Result<Datum> {
        let mut list = ListBuilder::default();
        if let Self::Items(items) = self {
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
            Self::Item(item) => item.emit(frame, lab, sink),
            Self::Items(items) => items.iter().try_for_each(|item| item.emit(frame, lab, sink)),
            Self::Lists(lists) => lists.iter().try_for_each(|list| list.stream(frame, lab, sink).map(drop)),
            Self::If(condition, body) if condition.holds(frame, lab)? => body.run(frame, lab, sink),
            Self::If(..) => Ok(()),
            Self::For { slots, list, place, body } => {
                let list = list.eval(frame, lab)?;
                match (list.list("what follows `in`").map_err(|error| error.at(place))?, slots) {
                    (List::Range(first, len), &Pattern::Whole(slot)) => (0..len).try_for_each(|step| {
                        let number = first.wrapping_add_unsigned(step);
                        match &mut frame[slot] {
                            Datum::Int(held) => *held = number,
                            other => *other = Datum::Int(number),
                        }
                        body.run_in_loop(frame, lab, sink)
                    }),
                    (list, _) => list.iter().try_for_each(|item| {
                        slots.fill(item, "each item", frame).map_err(|error| error.at(place))?;
                        body.run_in_loop(frame, lab, sink)
                    }),
                }
            }
        }
    }

    /// `run`, with the usual bodies of a loop written into it.
    #[inline(always)]
    fn run_in_loop(&self, frame: &mut [Datum], lab: &Lab, sink: &mut dyn Sink) -> Flow {
        lab.limits.check()?;
        let body = match self {
            Self::If(condition, body) if condition.holds(frame, lab)? => body,
            Self::If(..) => return Ok(()),
            _ => self,
        };
        match body {
            Self::Item(item) => item.emit(frame, lab, sink),
            _ => body.run(frame, lab, sink),
        }
    }
}
