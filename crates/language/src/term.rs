//! The one form of a program once its names are resolved. A local name is a numbered slot of the call's frame.
//!
//! `evaluate` runs it on any values. `specialise` gives it the types of one shape of state, for the machine.

use std::sync::Arc;

use base::error::{Place, Result};
use data::Datum;

use super::closure::Template;
use super::names::Cell;
use super::operation::Operation;
use super::pattern::Pattern;
use super::syntax::{Operator, Test};

#[repr(u8)]
pub(super) enum Term {
    Constant(Datum),
    Local(usize),
    LateBound(Box<LateBound>),
    Block(Vec<Binding>, Box<Term>),
    If(Box<(Condition, Term, Term)>),
    /// The operands are tried in turn until one comes out as this: true for `or`, and false for `and`.
    Connective(Vec<Condition>, bool),
    /// Operators from left to right.
    Arithmetic(Box<Term>, Vec<(Operator, Term, Place)>),
    /// Terms with their signs. They are added all at once, so that their order does not change the game that they make.
    Sum(Vec<(Operator, Term)>, Place),
    Comparison(Box<Term>, Vec<(Test, Term)>, Place),
    /// Its items can be handed over as they are made.
    List(Box<Items>, Place),
    /// A function that captures local names.
    Function(Arc<Template>),
    Call(Box<Term>, Vec<Term>, Place),
    Index(Box<[Term; 2]>, Place),
    Apply(Operation, Vec<Term>, Place),
}

/// A name that is bound after the function that uses it.
pub(super) struct LateBound {
    pub cell: Cell,
    /// What it means for good if it is used first.
    pub otherwise: Result<Datum>,
}

pub(super) type Binding = (Pattern<usize>, Term, Place);

pub(super) struct Condition(pub Term, pub Place);

/// What makes the items of a list.
pub(super) enum Items {
    These(Vec<Term>),
    /// The items of each of these lists in turn.
    Lists(Vec<Term>),
    If(Condition, Box<Items>),
    For {
        slots: Pattern<usize>,
        list: Term,
        place: Place,
        body: Box<Items>,
    },
}

impl Term {
    pub fn place(&self) -> Option<&Place> {
        match self {
            Self::Arithmetic(_, rest) => rest.last().map(|(.., place)| place),
            Self::Sum(_, place) | Self::Comparison(.., place) | Self::List(_, place) => Some(place),
            Self::Call(.., place) | Self::Index(_, place) | Self::Apply(.., place) => Some(place),
            Self::If(choice) => Some(&choice.0.1),
            _ => None,
        }
    }

    /// Whether the result is a list whatever the frame holds.
    pub fn is_list(&self) -> bool {
        match self {
            Self::List(..) => true,
            Self::Block(_, value) => value.is_list(),
            Self::If(choice) => choice.1.is_list() && choice.2.is_list(),
            _ => false,
        }
    }
}
