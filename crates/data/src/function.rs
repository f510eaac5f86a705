//! Things that can be called, and the documented names that the language starts with.

use std::any::Any;
use std::cell::RefCell;
use std::ops::{Deref, RangeInclusive};
use std::sync::Arc;

use base::error::{Error, ErrorKind, Place, Result};
use base::words::plural;
use engine::rules::{Flow, Lab};
use smallvec::SmallVec;

use super::{Compiled, Datum, OrdinalNim, Primitive, ShortList};

/// Receives the items of a list one at a time. The two usual kinds of item can come in registers.
pub trait Sink {
    fn take(&mut self, item: Datum) -> Flow;

    fn take_int(&mut self, item: i64) -> Flow {
        self.take(Datum::Int(item))
    }

    fn take_short(&mut self, item: ShortList) -> Flow {
        self.take(item.into())
    }
}

impl<F: FnMut(Datum) -> Flow> Sink for F {
    fn take(&mut self, item: Datum) -> Flow {
        self(item)
    }
}

/// A program whose last expression makes a value again, and what the names in it have to stand for.
pub type Recipe = (String, Vec<(String, Datum)>);

thread_local! {
    /// The functions met so far by [`Function::named_in`].
    static NAMED: RefCell<Option<Vec<Function>>> = const { RefCell::new(None) };
}

pub trait Callable: Any + Send + Sync {
    fn call(&self, arguments: &[Datum], lab: &Lab) -> Result<Datum>;

    /// Passes the items of the result to `sink`, if it can without building the list. A result that is no list is
    /// given back.
    fn stream(&self, arguments: &[Datum], lab: &Lab, sink: &mut dyn Sink) -> Flow<Option<Datum>> {
        self.call(arguments, lab)?.stream(lab, sink)
    }

    /// The function as it prints.
    fn text(&self) -> String;

    /// The number of its parameters, if that is fixed.
    fn parameters(&self) -> Option<usize> {
        None
    }

    /// Whether it is the function of the catalogue that has its text as a name.
    fn is_built_in(&self) -> bool {
        false
    }

    /// See [`Meaning::OfForm`].
    fn reads_form(&self) -> bool {
        false
    }

    fn primitive(&self) -> Option<Primitive> {
        None
    }

    /// The function as a rule that can be compiled, if it is written in the language.
    fn compiled(&self) -> Option<&dyn Compiled> {
        None
    }

    fn recipe(&self) -> Option<Recipe> {
        self.is_built_in().then(|| (self.text(), Vec::new()))
    }

    /// Where the user wrote it.
    fn place(&self) -> Option<&Place> {
        None
    }

    fn nesting(&self) -> usize {
        0
    }
}

impl Datum {
    /// Passes the items of a list to `sink`. Anything else is given back.
    pub fn stream(self, lab: &Lab, sink: &mut dyn Sink) -> Flow<Option<Datum>> {
        let Some(list) = self.as_items() else { return Ok(Some(self)) };
        list.checked(lab.limits).try_for_each(|item| sink.take(item?)).map(|()| None)
    }

    #[inline]
    pub fn call(&self, arguments: &[Datum], lab: &Lab) -> Result<Datum> {
        match self {
            Self::Function(function) => function.call(arguments, lab),
            Self::Rules(rules) => match rules.position(arguments, lab) {
                Ok(position) => Ok(Self::Position(position)),
                Err(error) => OrdinalNim::of(rules, arguments, lab).unwrap_or(Err(error)),
            },
            _ => Err(Error::input(format!("{} is {} and cannot be called", self.brief(), self.kind()))),
        }
    }
}

/// A function, equal only to itself.
#[derive(Clone)]
pub struct Function(Arc<dyn Callable>);

impl Function {
    pub fn new(callable: impl Callable + 'static) -> Self {
        Self(Arc::new(callable))
    }

    /// The function as it prints.
    pub fn text(&self) -> String {
        let place = NAMED.with_borrow_mut(|named| {
            let named = named.as_mut()?;
            Some(named.iter().position(|known| known == self).unwrap_or_else(|| {
                named.push(self.clone());
                named.len() - 1
            }))
        });
        place.map_or_else(|| self.0.text(), |place| format!("function{place}"))
    }

    /// What `print` gives when each function prints as a new name, since its own text may mean nothing elsewhere.
    pub fn named_in(print: impl FnOnce() -> Result<String>) -> Result<Recipe> {
        let outer = NAMED.replace(Some(Vec::new()));
        let text = print();
        let functions = NAMED.replace(outer).into_iter().flatten().map(Datum::Function);
        Ok((text?, functions.enumerate().map(|(place, function)| (format!("function{place}"), function)).collect()))
    }

    /// The arguments for a call on one value, with `more` to follow. A function of several parameters is dealt the
    /// items of a list, so that `(a, b) -> …` works on pairs.
    #[inline]
    pub fn arguments_for(&self, value: Datum, more: usize) -> SmallVec<[Datum; 4]> {
        match value.as_list() {
            Some(list)
                if list.len() > 1 && self.parameters().map(|all| all as u64) == Some(list.len() + more as u64) =>
            {
                list.iter().collect()
            }
            _ => [value].into_iter().collect(),
        }
    }

    /// An error of this function's making: it points at the function unless it has a nearer place, and says what
    /// the function was given. A budget that ran out is nobody's fault.
    #[cold]
    pub fn blame(&self, error: Error, given: String) -> Error {
        match (error.kind(), self.place()) {
            (ErrorKind::Input, Some(place)) => error.at(place).during(given),
            (ErrorKind::Input, None) => error.during(given),
            _ => error,
        }
    }
}

impl Deref for Function {
    type Target = dyn Callable;

    fn deref(&self) -> &Self::Target {
        &*self.0
    }
}

base::compare_by_key!(Function, |function| Arc::as_ptr(&function.0).addr());

/// A built-in name. Help, completion, the catalogue and the manual are all made from these.
pub struct Definition {
    /// How it is called, beginning with its name: `nim(heaps…)`.
    pub usage: &'static str,
    pub summary: &'static str,
    /// An expression that uses it. For a game, a small position.
    pub example: &'static str,
    pub meaning: Meaning,
}

type Run = fn(&[Datum], &Lab) -> Result<Datum>;

pub enum Meaning {
    Constant(fn() -> Datum),
    /// How many arguments it takes, and what it does with them.
    Function(RangeInclusive<usize>, Run),
    /// A function that looks at the moves of its first argument. A sum written there is one of games, even if all its
    /// terms are numbers.
    OfForm(RangeInclusive<usize>, Run),
    /// A function that a compiled rule does in registers.
    Primitive(Primitive, &'static Meaning),
}

impl Meaning {
    /// For a function, how many arguments it takes and what it does with them.
    #[inline]
    pub fn function(&self) -> Option<(&RangeInclusive<usize>, Run)> {
        match self {
            Self::Constant(_) => None,
            Self::Function(arity, run) | Self::OfForm(arity, run) => Some((arity, *run)),
            Self::Primitive(_, meaning) => meaning.function(),
        }
    }
}

/// The [`Meaning`] of a function with a fixed number of arguments, which it names: `function!(|[a, b], lab| …)`, or
/// `function!(OfForm, |[game], lab| …)`.
#[macro_export]
macro_rules! function {
    (|$($closure:tt)*) => {
        $crate::function!(Function, |$($closure)*)
    };
    ($kind:ident, |[$($argument:ident),+], $lab:pat_param| $body:expr) => {{
        const COUNT: usize = [$(stringify!($argument)),+].len();
        $crate::Meaning::$kind(COUNT..=COUNT, |arguments, $lab| {
            let [$($argument),+] = arguments else { unreachable!("the arguments are counted before the call") };
            $body
        })
    }};
}

impl Definition {
    pub fn name(&self) -> &'static str {
        self.usage.split('(').next().unwrap_or(self.usage)
    }

    pub fn value(&'static self) -> Datum {
        match self.meaning {
            Meaning::Constant(make) => make(),
            _ => Datum::Function(Function::new(self)),
        }
    }
}

impl Callable for &'static Definition {
    fn call(&self, arguments: &[Datum], lab: &Lab) -> Result<Datum> {
        match self.meaning.function() {
            Some((arity, run)) if arity.contains(&arguments.len()) => run(arguments, lab),
            _ => Err(Error::input(format!("{} cannot take {}", self.name(), plural(arguments.len(), "argument")))
                .with_hint(format!("it is called as {}, for example {}", self.usage, self.example))),
        }
    }

    fn text(&self) -> String {
        self.name().into()
    }

    fn is_built_in(&self) -> bool {
        true
    }

    fn reads_form(&self) -> bool {
        matches!(self.meaning, Meaning::OfForm(..) | Meaning::Primitive(_, Meaning::OfForm(..)))
    }

    fn primitive(&self) -> Option<Primitive> {
        if let Meaning::Primitive(primitive, _) = self.meaning { Some(primitive) } else { None }
    }
}
