//! A candidate law, and the measures of length by which laws are compared.

use std::fmt::Display;

use automata::Automaton;
use base::error::Result;
use base::limits::Limits;
use base::words::{in_words, join};
use dashu_int::UBig;

use super::Statement;

/// Whether the heaps are lost, or `None` where the law says nothing.
type Verdict = dyn Fn(&[UBig], &Limits) -> Result<Option<bool>> + Send + Sync;

/// The law for heaps with these names.
type Formal = dyn Fn(&[String]) -> Option<Statement> + Send + Sync;

pub(super) struct Law {
    /// A sentence without its capital and its full stop. It calls outcome P "lost", and any other "won".
    pub statement: String,
    /// About how many bits it takes to write down, parameters and tables included.
    pub bits: f64,
    pub verdict: Box<Verdict>,
    pub reach: Reach,
    /// The heaps at which it lists a departure from its own pattern.
    pub irregular: Vec<u64>,
    pub formal: Option<Box<Formal>>,
    /// Whether its formula needs no sorting of the heaps.
    pub takes_any_order: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Reach {
    /// Positions with as many heaps as the domain's.
    SameWidth,
    AnyWidth,
    /// Only some of the positions.
    Partial,
    /// It gives one outcome to all large positions, so its test cannot hold both.
    OneSided,
}

impl Law {
    pub fn new(statement: String, bits: f64, lost: impl Fn(&[UBig]) -> bool + Send + Sync + 'static) -> Self {
        Self::fallible(statement, bits, move |heaps, _| Ok(Some(lost(heaps))))
    }

    /// A law that may say nothing, or take long enough to need the budget.
    pub fn fallible(
        statement: String,
        bits: f64,
        verdict: impl Fn(&[UBig], &Limits) -> Result<Option<bool>> + Send + Sync + 'static,
    ) -> Self {
        Self {
            statement,
            bits,
            verdict: Box::new(verdict),
            reach: Reach::SameWidth,
            irregular: Vec::new(),
            formal: None,
            takes_any_order: false,
        }
    }

    /// With the expression that says the same of heaps with these names.
    pub fn written(self, formula: impl Fn(&[String]) -> Option<String> + Send + Sync + 'static) -> Self {
        Self { formal: Some(Box::new(move |names| formula(names).map(Statement::Formula))), ..self }
    }

    pub fn written_for_any_order(self, formula: impl Fn(&[String]) -> Option<String> + Send + Sync + 'static) -> Self {
        Self { takes_any_order: true, ..self.written(formula) }
    }

    /// With the automaton that says the same of so many heaps.
    pub fn decided_by(self, automaton: impl Fn(usize) -> Option<Automaton> + Send + Sync + 'static) -> Self {
        Self {
            formal: Some(Box::new(move |names| Some(Statement::Automaton(automaton(names.len())?, "false".into())))),
            ..self
        }
    }

    pub fn reaching(self, reach: Reach) -> Self {
        Self { reach, ..self }
    }

    pub fn irregular_at(self, irregular: Vec<u64>) -> Self {
        Self { irregular, ..self }
    }
}

/// The length of an integer in a code that favours small ones.
pub(super) fn number_bits(number: impl TryInto<i64>) -> f64 {
    let size = number.try_into().map_or(u64::MAX, i64::unsigned_abs);
    1.5 * (size as f64 + 1.0).log2()
}

/// The bits that it takes to say which `chosen` of `all` things are meant.
pub(super) fn choice_bits(all: usize, chosen: usize) -> f64 {
    (0..chosen.min(all - chosen)).map(|index| ((all - index) as f64 / (index + 1) as f64).log2()).sum()
}

/// `1, 2 or 3`.
pub(super) fn alternatives<T: Display>(items: &[T]) -> String {
    match items {
        [most @ .., last] if !most.is_empty() => format!("{} or {last}", join(most, ", ")),
        _ => in_words(items),
    }
}

/// `5` or `(1, 2)`.
pub fn position_text<T: Display>(heaps: &[T]) -> String {
    if let [heap] = heaps { heap.to_string() } else { format!("({})", join(heaps, ", ")) }
}

/// `2x - y + 1` from the coefficients and names; a constant has an empty name.
pub(super) fn linear_text<S: AsRef<str>>(terms: impl IntoIterator<Item = (i64, S)>) -> String {
    let mut text = String::new();
    for (coefficient, name) in terms.into_iter().filter(|(coefficient, _)| *coefficient != 0) {
        text += match (text.is_empty(), coefficient < 0) {
            (true, false) => "",
            (true, true) => "-",
            (false, false) => " + ",
            (false, true) => " - ",
        };
        if coefficient.abs() != 1 || name.as_ref().is_empty() {
            text += &coefficient.abs().to_string();
        }
        text += name.as_ref();
    }
    if text.is_empty() { "0".into() } else { text }
}
