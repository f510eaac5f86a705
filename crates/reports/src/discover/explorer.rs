//! Plays positions that the user did not ask for, where the rules may fail or never finish.

use std::cell::OnceCell;

use base::error::{Error, ErrorKind, Result};
use base::limits::Limits;
use data::{Datum, ListBuilder};
use engine::rules::{Lab, Store};
use values::Outcome;

use super::sample::Case;

/// Its work is counted in steps, on one thread and with tables of its own. So how far it gets depends on no clock, no
/// number of threads and no earlier question.
pub(super) struct Explorer {
    game: Datum,
    /// Whether one heap is given as a number, and not as a list.
    has_bare_heaps: bool,
    limits: Limits,
    tables: Store,
    steps_of_domain: OnceCell<u64>,
}

pub(super) enum Played {
    Ended(Outcome),
    /// The rules gave an error, so this is no position of theirs.
    Refused,
    OutOfSteps,
}

impl Explorer {
    pub fn new(game: &Datum, has_bare_heaps: bool, lab: &Lab) -> Self {
        let (limits, tables) = (lab.limits.counted(), Store::default());
        Self { game: game.clone(), has_bare_heaps, limits, tables, steps_of_domain: OnceCell::new() }
    }

    /// Whether the heaps are the parts of a sum, whose order cannot matter.
    pub fn adds_heaps(&self) -> bool {
        matches!(&self.game, Datum::Rules(rules) if rules.adds_heaps())
    }

    /// The steps that the domain takes. Larger positions rest on it, so it is solved here too, once.
    pub fn steps_of(&self, domain: &[Case], lab: &Lab) -> Result<u64> {
        if let Some(&steps) = self.steps_of_domain.get() {
            return Ok(steps);
        }
        self.allow(u64::MAX);
        domain.iter().try_for_each(|case| self.play(&case.heaps, lab).map(drop))?;
        Ok(*self.steps_of_domain.get_or_init(|| u64::MAX - self.limits.steps_left()))
    }

    pub fn allow(&self, steps: u64) {
        self.limits.set_steps_left(steps);
    }

    pub fn play(&self, heaps: &[u64], lab: &Lab) -> Result<Played> {
        let element = match heaps {
            &[heap] if self.has_bare_heaps => heap.into(),
            _ => ListBuilder::collect(heaps.iter().copied().map(Datum::from), lab.limits)?,
        };
        let outcome = outcome_of(&self.game, &element, &lab.aside(&self.limits, &self.tables));
        lab.limits.check()?;
        match outcome {
            _ if self.limits.steps_left() == 0 => Ok(Played::OutOfSteps),
            Err(error) if error.is_refusal() => Ok(Played::Refused),
            outcome => outcome.map(Played::Ended),
        }
    }
}

/// What a ruleset or a function gives for an element.
pub fn position_of(game: &Datum, element: &Datum, lab: &Lab) -> Result<Datum> {
    asked_of(game, element, Ok, lab)
}

/// Truth counts as outcome P.
pub(super) fn outcome_of(game: &Datum, element: &Datum, lab: &Lab) -> Result<Outcome> {
    asked_of(
        game,
        element,
        |given| if let Datum::Bool(truth) = given { Ok(Outcome::impartial(truth)) } else { given.outcome(lab) },
        lab,
    )
}

fn asked_of<T>(game: &Datum, element: &Datum, ask: impl FnOnce(Datum) -> Result<T>, lab: &Lab) -> Result<T> {
    let given = || format!("for the element {}", element.shortened(200));
    match game {
        Datum::Function(function) => {
            let position = function.call(&function.arguments_for(element.clone(), 0), lab);
            position.and_then(ask).map_err(|error| function.blame(error, given()))
        }
        Datum::Rules(_) => {
            game.call(std::slice::from_ref(element), lab).and_then(ask).map_err(|error| match error.kind() {
                ErrorKind::Input => error.during(given()),
                _ => error,
            })
        }
        _ => Err(no_rules(game)),
    }
}

pub(super) fn no_rules(given: &Datum) -> Error {
    let error = given.mismatch("the rules", "a ruleset, or a function from an element to a position");
    error.with_hint("for example kayles, or h -> misere(nim(h))")
}
