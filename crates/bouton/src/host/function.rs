//! Functions of the host, as functions of the language.

use std::any::Any;

use base::error::Result;
use base::limits::Limits;
use data::{self, Callable, Datum};
use engine::rules::Lab;
use smallvec::SmallVec;

use super::Object;

/// A function of the host, which can be a rule, a claim, a policy or a strategy.
pub trait Function: Any + Send + Sync {
    /// Calls it, on any thread that `limits` allows. It may use the session that calls it.
    fn call(&self, arguments: &[Object], limits: &Limits) -> Result<Object>;

    /// The function as it prints.
    fn name(&self) -> String;

    /// How many parameters it has, if that is fixed. One of several is dealt the items of a state that is a list.
    fn parameters(&self) -> Option<usize>;
}

struct Hosted(Box<dyn Function>);

impl Callable for Hosted {
    fn call(&self, arguments: &[Datum], lab: &Lab) -> Result<Datum> {
        lab.limits.check()?;
        let arguments: SmallVec<[_; 4]> = arguments.iter().cloned().map(Object).collect();
        Ok(self.0.call(&arguments, lab.limits)?.0)
    }

    fn text(&self) -> String {
        self.0.name()
    }

    fn parameters(&self) -> Option<usize> {
        self.0.parameters()
    }
}

impl Object {
    /// A function of the host as a value. It is equal only to its own clones.
    pub fn function(function: impl Function) -> Self {
        Self(Datum::Function(data::Function::new(Hosted(Box::new(function)))))
    }

    /// What was given to [`Object::function`].
    pub fn as_function<F: Function>(&self) -> Option<&F> {
        let Datum::Function(function) = &self.0 else { return None };
        let Hosted(function) = (&**function as &dyn Any).downcast_ref()?;
        (&**function as &dyn Any).downcast_ref()
    }
}
