//! A rule as steps of the machine, for one shape of its arguments.
//!
//! Numbers, truths and letters go into registers, and so does every item of a list whose length is known. Lists that
//! are only gone through are never built. Whatever else the rule does, the steps have the general code do. They fail
//! where a number overflows or is not what it was taken for, and the general code then runs the whole call.

pub(crate) mod exact;
mod listing;
mod loops;
mod operators;
mod primitives;
mod shape;
mod sites;
mod states;
mod terms;
mod typed;

use std::sync::{Arc, Mutex, PoisonError};

use engine::rules::Lab;
use engine::solve::flat::MOST_SHAPES;
use machine::Builder;

use crate::closure::Closure;
use loops::Consumer;
pub(crate) use shape::Shape;
use shape::{Alphabet, Numbers};
use sites::General;
use typed::Typed;

/// A rule that takes more steps to write, more terms to go through, or more loops and branches in one another, is not compiled.
const MOST_STEPS: usize = 1 << 16;
const FUEL: usize = 1 << 20;
const DEEPEST: usize = 64;

/// What has been compiled of one function.
#[derive(Default)]
pub(super) struct Specialisations {
    alphabet: Arc<Alphabet>,
    states: Shapes<()>,
    listings: listing::Listings,
}

/// Shapes by number, each with something of its own.
#[derive(Default)]
struct Shapes<T> {
    known: boxcar::Vec<(Shape, T)>,
    adding: Mutex<()>,
}

impl<T: Default> Shapes<T> {
    /// The number of a shape, unless there are too many.
    fn number(&self, shape: Shape) -> Option<usize> {
        let _adding = self.adding.lock().unwrap_or_else(PoisonError::into_inner);
        let known = self.known.iter().find(|(_, (known, _))| *known == shape).map(|(number, _)| number);
        known.or_else(|| (self.known.count() < MOST_SHAPES).then(|| self.known.push((shape, T::default()))))
    }

    /// The number of the shape for which `read` succeeds, with what it read. `new` is the shape if none does.
    #[inline]
    fn find(
        &self,
        read: impl Fn(&Shape, &mut Numbers) -> Option<()>,
        new: impl FnOnce() -> Option<Shape>,
    ) -> Option<(usize, Numbers)> {
        let mut numbers = Numbers::new();
        for (number, (shape, _)) in &self.known {
            if read(shape, &mut numbers).is_some() {
                return Some((number, numbers));
            }
            numbers.clear();
        }
        let number = self.number(new()?)?;
        read(&self.known[number].0, &mut numbers).map(|()| (number, numbers))
    }
}

struct Writer<'a> {
    builder: &'a mut Builder,
    general: General,
    lab: &'a Lab<'a>,
    fuel: usize,
    /// How many calls are being written out, and how often unrolling repeats what is being written.
    calls: usize,
    copies: u64,
    /// Whether items are wanted as values, and not as options.
    is_gathering: bool,
    notes: exact::Notes,
}

impl<'a> Writer<'a> {
    fn new(alphabet: Arc<Alphabet>, builder: &'a mut Builder, lab: &'a Lab<'a>) -> Self {
        let general = General { sites: Vec::new(), slots: 0, lists: 0, alphabet };
        Self {
            builder,
            general,
            lab,
            fuel: FUEL,
            calls: 0,
            copies: 1,
            is_gathering: false,
            notes: exact::Notes::default(),
        }
    }

    /// Writes a call of `rule`, with `take` for each item of its result.
    fn each_item(&mut self, rule: &Closure, arguments: Vec<Typed>, take: &mut Consumer<'_, 'a>) -> Option<()> {
        let (template, captured) = self.parts_of(rule);
        (template.parameters == arguments.len() && template.itself.is_none()).then_some(())?;
        let frame = self.frame(template, captured, arguments)?;
        self.each(&template.body, &frame, take)?;
        self.spend()
    }

    /// As in `Function::arguments_for`, with `more` to follow.
    fn arguments_for(rule: &Closure, state: Typed, more: usize) -> Vec<Typed> {
        match state {
            Typed::List(items) if items.len() > 1 && items.len() + more == rule.template.parameters => items.to_vec(),
            state => vec![state],
        }
    }

    fn spend(&mut self) -> Option<()> {
        self.fuel = self
            .fuel
            .checked_sub(1)
            .filter(|_| self.builder.size() <= MOST_STEPS && self.builder.depth() <= DEEPEST)?;
        Some(())
    }
}
