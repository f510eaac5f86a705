//! One session for all the threads of a host.

use std::sync::{PoisonError, RwLock};

use base::error::{Error, ErrorKind, Result};
use base::limits::Limits;
use base::stack::with_stack;
use data::{Datum, Function, ListBuilder};
use engine::position::Which;
use engine::rules::{Lab, Store};
use itertools::Itertools;
use language::names::Globals;
use values::Player;

use super::Object;
use crate::catalogue::CATALOGUE;
use crate::session::{Answer, Format};

/// The tables of all that has been solved. Unlike a [`Session`](crate::Session) it keeps no names, and any number of
/// calls may be under way at once, each within limits of its own.
pub struct SharedSession(RwLock<Store>);

impl Default for SharedSession {
    fn default() -> Self {
        Self(RwLock::new(Store::shared()))
    }
}

impl SharedSession {
    /// As [`Session::with_files`](crate::Session::with_files).
    #[must_use]
    pub fn with_files(mut self, read: impl Fn(&str) -> Result<String> + Send + Sync + 'static) -> Self {
        self.0.get_mut().unwrap_or_else(PoisonError::into_inner).reader = Some(Box::new(read));
        self
    }

    /// The value of a program's last expression, or `none`, where the names stand for these objects.
    pub fn eval(&self, program: &str, names: &[(String, Object)], limits: &Limits) -> Result<Object> {
        let mut globals = Globals::new(CATALOGUE);
        names.iter().for_each(|(name, object)| globals.bind(name, object.0.clone()));
        self.work(limits, |lab| language::eval(program, &mut globals, lab)).map(Object)
    }

    /// Calls a function or a ruleset.
    pub fn call(&self, callee: &Object, arguments: Vec<Object>, limits: &Limits) -> Result<Object> {
        self.work(limits, |lab| callee.0.call(&data(arguments), lab)).map(Object)
    }

    /// Applies an operator or a test, such as `+` or `<=`, to two operands, or `-` to one.
    pub fn operate(&self, sign: &str, operands: Vec<Object>, limits: &Limits) -> Result<Object> {
        self.work(limits, |lab| language::operate(sign, &data(operands), lab)).map(Object)
    }

    /// The same list with its items at hand.
    pub fn stored(&self, list: &Object, limits: &Limits) -> Result<Object> {
        self.work(limits, |_| ListBuilder::collect(list.0.list("this")?.to_vec(limits)?, limits)).map(Object)
    }

    /// As [`Answer::render`].
    pub fn render(&self, object: &Object, format: Format, limits: &Limits) -> Result<String> {
        self.work(limits, |_| Answer::from(object.clone()).render(format, limits))
    }

    /// As [`Answer::figure`].
    pub fn figure(&self, object: &Object, limits: &Limits) -> Result<crate::Figure> {
        self.work(limits, |_| Answer::from(object.clone()).figure(limits))
    }

    /// A program and its names from which [`Self::eval`] makes the object again, in any session. A game keeps the form
    /// in which it was written. There is none for a record, a list with no short description, a function of the host
    /// or a law that was discovered.
    #[expect(clippy::type_complexity, reason = "these are the arguments of `eval`")]
    pub fn recipe(&self, object: &Object, limits: &Limits) -> Result<Option<(String, Vec<(String, Object)>)>> {
        let recipe = self.work(limits, |_| match &object.0 {
            Datum::Function(function) => Ok(function.recipe()),
            Datum::Range(first, len) => {
                Ok(Some((format!("{first}..{}", i128::from(*first) + i128::from(*len) - 1), Vec::new())))
            }
            Datum::Lazy(list) => Ok(list.recipe()),
            Datum::Short(_) | Datum::Items(..) | Datum::Record(_) | Datum::Genus(_) => Ok(None),
            other if let Some(written) = other.written() => Function::named_in(|| Ok(written.as_operand())).map(Some),
            // Its name may be that of a plain number, or of a sum.
            value @ (Datum::Value(_) | Datum::Loopy(_)) => {
                Ok(Some((format!("value({})", value.printed(limits)?), Vec::new())))
            }
            other => Function::named_in(|| other.printed(limits)).map(Some),
        })?;
        let objects = |names: Vec<_>| names.into_iter().map(|(name, value)| (name, Object(value))).collect();
        Ok(recipe.map(|(program, names)| (program, objects(names))))
    }

    pub fn is_partizan(&self, game: &Object) -> Result<bool> {
        Ok(game.0.game()?.is_partizan())
    }

    /// The numbers of the moves of Left, or of Right, with one for each option that symmetry makes of several.
    pub fn different_moves(&self, game: &Object, is_right: bool, limits: &Limits) -> Result<Vec<usize>> {
        let which = Which::All(Player::BOTH[usize::from(is_right)]);
        let options = self.work(limits, |lab| game.0.game()?.list_moves(which, lab, |_, to| Ok(to.normal_pieces())))?;
        Ok((0..options.len()).unique_by(|&number| &options[number]).collect())
    }

    /// Frees the tables, unless a call is under way. Says whether it did.
    pub fn forget(&self) -> bool {
        self.0.try_write().map(|mut store| store.clear()).is_ok()
    }

    pub(super) fn work<T>(&self, limits: &Limits, work: impl FnOnce(&Lab) -> Result<T>) -> Result<T> {
        // No writer ever waits, so a call from within a call cannot be kept out.
        let store = self.0.read().unwrap_or_else(PoisonError::into_inner);
        let result = limits.govern(|| with_stack(|| work(&Lab::new(limits, &store, true))));
        drop(store);
        // A lazy list ends early when the budget does.
        result.and_then(|answer| limits.check().map(|()| answer)).inspect_err(|error: &Error| {
            if error.kind() == ErrorKind::OutOfMemory {
                self.forget();
            }
        })
    }
}

fn data(objects: Vec<Object>) -> Vec<Datum> {
    objects.into_iter().map(|object| object.0).collect()
}
