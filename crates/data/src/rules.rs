//! A ruleset as a value in the language: called, it gives a position.

use std::any::Any;
use std::cmp::Ordering;
use std::ops::Deref;
use std::sync::Arc;

use base::error::Result;
use base::number::Count;
use base::words::join;
use codes::break_code::{LEAVES_NOTHING, LEAVES_ONE};
use codes::heap_rule::HeapRule;
use engine::position::Position;
use engine::rules::{Lab, Ruleset, SequenceLaw};
use itertools::Itertools;

use super::{Datum, Function, counts};

/// Makes the position that a ruleset's arguments describe.
pub type Start<R> = fn(&R, &[Datum], &Lab) -> Result<Position>;

/// The moves of an impartial ruleset as a rule in the language, from which a proof can read them.
pub enum Moves {
    /// The function of `impartial`. The ruleset's arguments are its state.
    Rule(Function),
    /// The text of such a function, and of one from the list of the arguments to its states, which are added.
    Text { rule: String, states: &'static str },
    /// Those of another ruleset, which takes the same arguments.
    Like(Datum),
}

impl Moves {
    /// The arguments are one state.
    pub fn on_list(rule: String) -> Option<Self> {
        Some(Self::Text { rule, states: "h -> [h]" })
    }

    /// Each argument is a state.
    pub fn on_each_heap(rule: String) -> Option<Self> {
        Some(Self::Text { rule, states: "h -> h" })
    }

    fn of_sequence(law: SequenceLaw) -> Option<Self> {
        let SequenceLaw::Engine(rule) = law else { return None };
        let takes = |digits: &[u8], bit: u8| join(digits.iter().positions(|digit| digit & bit != 0), ", ");
        Self::on_each_heap(match &*rule {
            HeapRule::Subtraction(takes) => format!("n -> [n - k for k in [{}] if k <= n]", join(takes, ", ")),
            HeapRule::Octal(code) if !rule.splits() => format!(
                "n -> [0 for k in [{}] if k == n] + [n - k for k in [{}] if k < n]",
                takes(code.digits(), LEAVES_NOTHING),
                takes(code.digits(), LEAVES_ONE)
            ),
            _ => return None,
        })
    }
}

/// Gives the moves for so many arguments.
pub type MovesOf<R> = fn(&R, usize) -> Option<Moves>;

pub trait AnyRules: Any + Send + Sync {
    fn name(&self) -> String;
    fn position(&self, arguments: &[Datum], lab: &Lab) -> Result<Position>;
    /// Whether its arguments are heaps that are played as a sum, so that their order cannot matter.
    fn adds_heaps(&self) -> bool;
    fn sequence_law(&self) -> SequenceLaw;
    /// Its moves when it is called with so many heaps, if they can be written as a rule.
    fn moves(&self, heaps: usize, lab: &Lab) -> Result<Option<Moves>>;
    fn nesting(&self) -> usize;
    fn compare(&self, other: &Rules) -> Ordering;
}

#[derive(Clone)]
pub struct Rules(Arc<dyn AnyRules>);

impl Rules {
    pub fn new(rules: impl AnyRules) -> Self {
        Self(Arc::new(rules))
    }

    /// The ruleset itself, if it is of this type.
    pub fn of<R: Ruleset>(&self) -> Option<&R> {
        (&*self.0 as &dyn Any).downcast_ref::<Typed<R>>().map(|typed| &typed.rules)
    }
}

struct Typed<R> {
    rules: R,
    start: Start<R>,
    moves: MovesOf<R>,
    adds_heaps: bool,
}

impl Datum {
    pub fn ruleset<R: Ruleset>(rules: R, start: Start<R>) -> Self {
        Self::provable_ruleset(rules, start, |_, _| None)
    }

    pub fn provable_ruleset<R: Ruleset>(rules: R, start: Start<R>, moves: MovesOf<R>) -> Self {
        Self::Rules(Rules::new(Typed { rules, start, moves, adds_heaps: false }))
    }

    /// A ruleset that is called with its heaps.
    pub fn heap_ruleset<R: Ruleset<State = Count>>(rules: R) -> Self {
        Self::provable_heap_ruleset(rules, |rules, _| Moves::of_sequence(rules.sequence_law()))
    }

    pub fn provable_heap_ruleset<R: Ruleset<State = Count>>(rules: R, moves: MovesOf<R>) -> Self {
        let start: Start<R> = |rules, arguments, lab| match arguments {
            [heap @ Datum::Int(_)] => Ok(Position::new(rules.clone(), [heap.count("a heap")?])),
            _ => Ok(Position::new(rules.clone(), counts(arguments, "a heap", lab)?)),
        };
        Self::Rules(Rules::new(Typed { rules, start, moves, adds_heaps: true }))
    }
}

impl Deref for Rules {
    type Target = dyn AnyRules;

    fn deref(&self) -> &Self::Target {
        &*self.0
    }
}

impl<R: Ruleset> AnyRules for Typed<R> {
    fn name(&self) -> String {
        self.rules.name()
    }

    fn position(&self, arguments: &[Datum], lab: &Lab) -> Result<Position> {
        (self.start)(&self.rules, arguments, lab)
    }

    fn adds_heaps(&self) -> bool {
        self.adds_heaps
    }

    fn sequence_law(&self) -> SequenceLaw {
        self.rules.sequence_law()
    }

    fn moves(&self, heaps: usize, _lab: &Lab) -> Result<Option<Moves>> {
        Ok((self.moves)(&self.rules, heaps))
    }

    fn nesting(&self) -> usize {
        self.rules.own_nesting()
    }

    fn compare(&self, other: &Rules) -> Ordering {
        let other: &dyn Any = &*other.0;
        match other.downcast_ref::<Self>() {
            Some(other) => self.rules.cmp(&other.rules),
            None => Any::type_id(self).cmp(&other.type_id()),
        }
    }
}
