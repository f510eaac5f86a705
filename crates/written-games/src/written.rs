//! A ruleset that has a name of its own, and runs its program when it is first asked for a position.

use std::any::Any;
use std::cmp::Ordering;
use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, OnceLock, PoisonError, Weak};

use base::error::{Result, Source};
use base::limits::Limits;
use data::{AnyRules, Datum, Moves, Rules};
use engine::position::{Alias, Position};
use engine::rules::drawing::Drawing;
use engine::rules::{Lab, SequenceLaw, Store};
use language::names::Globals;

use crate::look::Look;

/// What games that are set up alike have in common.
pub(crate) struct Kind {
    /// Checks what the game of this name is called with, and gives what its program's value is to be called with.
    /// Nothing that it lets through may make the program fail.
    pub read: fn(&str, &[Datum], &Lab) -> Result<Vec<Datum>>,
    pub look: Look,
    /// Definitions that the programs may use.
    pub prelude: &'static str,
}

impl Kind {
    /// The program's value is a ruleset, or a function that gives a position.
    pub fn game(&'static self, name: &str, program: &'static str) -> Datum {
        self.member(name.into(), program, Vec::new())
    }

    /// One game of a family. The program knows the parameters by their names, and `name` has to show them all.
    pub fn member(&'static self, name: String, program: &'static str, parameters: Vec<(&'static str, Datum)>) -> Datum {
        Datum::Rules(Rules::new(Written { name, kind: self, program, parameters, is_on_two_heaps: false }))
    }

    /// The same for a game that hands any two heaps to its program as they are, so that a proof can read that.
    pub fn on_two_heaps(
        &'static self,
        name: String,
        program: &'static str,
        parameters: Vec<(&'static str, Datum)>,
    ) -> Datum {
        Datum::Rules(Rules::new(Written { name, kind: self, program, parameters, is_on_two_heaps: true }))
    }
}

struct Written {
    name: String,
    kind: &'static Kind,
    program: &'static str,
    parameters: Vec<(&'static str, Datum)>,
    is_on_two_heaps: bool,
}

struct Compiled {
    name: String,
    look: Look,
    start: Datum,
}

/// A function is equal only to itself. So that positions which print alike are equal and share their tables, a name
/// has one compiled program for as long as any session or position holds it.
static IN_USE: Mutex<BTreeMap<String, Weak<Compiled>>> = Mutex::new(BTreeMap::new());

impl Written {
    fn compiled<'a>(&self, lab: &Lab<'a>) -> Result<&'a Arc<Compiled>> {
        let held = lab.shared(&self.name, OnceLock::new)?;
        if let Some(compiled) = held.get() {
            return Ok(compiled);
        }
        let mut in_use = IN_USE.lock().unwrap_or_else(PoisonError::into_inner);
        let compiled = match in_use.get(&self.name).and_then(Weak::upgrade) {
            Some(compiled) => compiled,
            None => Arc::new(Compiled { name: self.name.clone(), look: self.kind.look, start: self.run()? }),
        };
        if in_use.insert(self.name.clone(), Arc::downgrade(&compiled)).is_none() && in_use.len().is_power_of_two() {
            in_use.retain(|_, compiled| compiled.strong_count() > 0);
        }
        Ok(held.get_or_init(|| compiled))
    }

    /// In a session of its own, since it outlasts the caller's and must not count against that one's budget.
    fn run(&self) -> Result<Datum> {
        let mut globals = Globals::new(&[own_games::games, own_games::functions]);
        self.parameters.iter().for_each(|(name, value)| globals.bind(name, value.clone()));
        let source = Source { name: Source::BUILT_IN.into(), text: [self.kind.prelude, self.program].join("\n") };
        let mut last = Datum::Nothing;
        language::run(source, &mut globals, &Lab::new(&Limits::default(), &Store::default(), true), |value| {
            last = value;
            Ok(())
        })?;
        Ok(last)
    }
}

impl AnyRules for Written {
    fn name(&self) -> String {
        self.name.clone()
    }

    fn position(&self, arguments: &[Datum], lab: &Lab) -> Result<Position> {
        let (arguments, compiled) = ((self.kind.read)(&self.name, arguments, lab)?, self.compiled(lab)?);
        Ok(compiled.start.call(&arguments, lab)?.game()?.known_as(compiled.clone()))
    }

    fn adds_heaps(&self) -> bool {
        false
    }

    fn sequence_law(&self) -> SequenceLaw {
        SequenceLaw::Unknown
    }

    fn moves(&self, heaps: usize, lab: &Lab) -> Result<Option<Moves>> {
        (self.is_on_two_heaps && heaps == 2).then(|| Ok(Moves::Like(self.compiled(lab)?.start.clone()))).transpose()
    }

    fn nesting(&self) -> usize {
        0
    }

    fn compare(&self, other: &Rules) -> Ordering {
        let other: &dyn Any = &**other;
        match other.downcast_ref::<Self>() {
            Some(other) => self.name.cmp(&other.name),
            None => Any::type_id(self).cmp(&other.type_id()),
        }
    }
}

impl Alias for Compiled {
    fn name(&self) -> &str {
        &self.name
    }

    fn arguments(&self, own: String) -> String {
        self.look.arguments(own)
    }

    fn drawing(&self, arguments: &str, own: Option<Drawing>) -> Option<Drawing> {
        self.look.drawing(arguments, own)
    }

    fn has_heaps(&self) -> bool {
        matches!(self.look, Look::Own)
    }
}
