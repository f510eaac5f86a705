//! A ruleset as a value in the language: called, it gives a position.

use std::any::Any;
use std::cmp::Ordering;
use std::ops::Deref;
use std::sync::Arc;

use base::error::Result;
use base::number::Count;
use engine::position::Position;
use engine::rules::{Lab, Ruleset, SequenceLaw};

use super::{Datum, counts};

/// Makes the position that a ruleset's arguments describe.
pub type Start<R> = fn(&R, &[Datum], &Lab) -> Result<Position>;

pub trait AnyRules: Any + Send + Sync {
    fn name(&self) -> String;
    fn position(&self, arguments: &[Datum], lab: &Lab) -> Result<Position>;
    /// Whether its arguments are heaps that are played as a sum, so that their order cannot matter.
    fn adds_heaps(&self) -> bool;
    fn sequence_law(&self) -> SequenceLaw;
    fn nesting(&self) -> usize;
    fn compare(&self, other: &Rules) -> Ordering;
}

#[derive(Clone)]
pub struct Rules(Arc<dyn AnyRules>);

impl Rules {
    pub fn new(rules: impl AnyRules) -> Self {
        Self(Arc::new(rules))
    }
}

impl Datum {
    pub fn ruleset<R: Ruleset>(rules: R, start: Start<R>) -> Self {
        Self::Rules(Rules(Arc::new((rules, start, false))))
    }

    /// A ruleset that is called with its heaps.
    pub fn heap_ruleset<R: Ruleset<State = Count>>(rules: R) -> Self {
        let start: Start<R> = |rules, arguments, lab| match arguments {
            [heap @ Datum::Int(_)] => Ok(Position::new(rules.clone(), [heap.count("a heap")?])),
            _ => Ok(Position::new(rules.clone(), counts(arguments, "a heap", lab)?)),
        };
        Self::Rules(Rules(Arc::new((rules, start, true))))
    }
}

impl Rules {
    /// The ruleset itself, if it is of this type.
    pub fn of<R: Ruleset>(&self) -> Option<&R> {
        (&*self.0 as &dyn Any).downcast_ref::<(R, Start<R>, bool)>().map(|(rules, ..)| rules)
    }
}

impl Deref for Rules {
    type Target = dyn AnyRules;

    fn deref(&self) -> &Self::Target {
        &*self.0
    }
}

impl<R: Ruleset> AnyRules for (R, Start<R>, bool) {
    fn name(&self) -> String {
        self.0.name()
    }

    fn position(&self, arguments: &[Datum], lab: &Lab) -> Result<Position> {
        self.1(&self.0, arguments, lab)
    }

    fn adds_heaps(&self) -> bool {
        self.2
    }

    fn sequence_law(&self) -> SequenceLaw {
        self.0.sequence_law()
    }

    fn nesting(&self) -> usize {
        self.0.own_nesting()
    }

    fn compare(&self, other: &Rules) -> Ordering {
        let other: &dyn Any = &*other.0;
        match other.downcast_ref::<Self>() {
            Some(other) => self.0.cmp(&other.0),
            None => Any::type_id(self).cmp(&other.type_id()),
        }
    }
}
