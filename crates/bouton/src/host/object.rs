//! A value of the language, as a host holds it.

use std::collections::BTreeSet;
use std::sync::{Mutex, PoisonError};

use base::error::{Error, Result};
use dashu_int::{IBig, UBig};
use dashu_ratio::RBig;
use data::{Datum, Record};

use crate::session::Answer;

/// Any value of the language. It belongs to the [`SharedSession`](super::SharedSession) that made it, and means
/// nothing in another. A clone is cheap. Positions compare and hash by form, and values by value.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Object(pub(super) Datum);

/// What an [`Object`] is.
#[derive(Debug)]
#[non_exhaustive]
pub enum Kind<'a> {
    /// `none`.
    Nothing,
    /// `true` or `false`.
    Truth(bool),
    /// A whole number that fits a word.
    Integer(i64),
    /// Any other number: its numerator and denominator, in hexadecimal.
    Number(String, String),
    /// Text.
    Text(&'a str),
    /// An outcome, with a small number that tells it from the others.
    Outcome(usize),
    /// `left`, `right` or `nobody`, as 0, 1 or 2.
    Player(usize),
    /// A list of this length, whose items are at hand.
    List(u64),
    /// A list of this length, whose items are made when they are asked for.
    LazyList(u64),
    /// A record; see [`Object::fields`].
    Record,
    /// A function.
    Function,
    /// A ruleset.
    Ruleset,
    /// A position in normal play.
    Position,
    /// A position in misère play, which has no value.
    MiserePosition,
    /// A finite game value. Most that are numbers are of the two kinds above.
    Value,
    /// A game value that is not finite.
    LoopyValue,
    /// A game that is neither short nor loopy: a number with omega in it, a game with such leaves, or Nim on ordinals.
    LongValue,
    /// A graph.
    Graph,
    /// A genus.
    Genus,
    /// A sum of states, from `parts`.
    Parts,
    /// A set; see [`Object::items`].
    Set,
    /// A map; see [`Object::pairs`].
    Map,
}

impl Object {
    /// `none`.
    pub const NOTHING: Self = Self(Datum::Nothing);

    /// The number with this numerator and denominator, in hexadecimal.
    pub fn number(numerator: &str, denominator: &str) -> Result<Self> {
        match (IBig::from_str_radix(numerator, 16), UBig::from_str_radix(denominator, 16)) {
            (Ok(numerator), Ok(denominator)) if !denominator.is_zero() => {
                Datum::number(RBig::from_parts(numerator, denominator)).map(Self)
            }
            _ => Err(Error::input("a number is a whole number over a positive one")),
        }
    }

    /// The record of these fields. Their names are kept for good, each once.
    pub fn record(fields: Vec<(String, Self)>) -> Result<Self> {
        static NAMES: Mutex<BTreeSet<&str>> = Mutex::new(BTreeSet::new());
        let mut names = NAMES.lock().unwrap_or_else(PoisonError::into_inner);
        let field = |(name, value): (String, Self)| {
            let name = names.get(&*name).copied().unwrap_or_else(|| name.leak());
            names.insert(name);
            (name, value.0)
        };
        Record::of(fields.into_iter().map(field)).map(Self)
    }

    /// What it is.
    #[inline]
    pub fn kind(&self) -> Kind<'_> {
        let number = |n: &RBig| Kind::Number(format!("{:x}", n.numerator()), format!("{:x}", n.denominator()));
        match &self.0 {
            Datum::Nothing => Kind::Nothing,
            Datum::Bool(truth) => Kind::Truth(*truth),
            Datum::Int(n) => Kind::Integer(*n),
            Datum::Big(n) => number(n),
            Datum::Text(text) => Kind::Text(text),
            Datum::Outcome(outcome) => Kind::Outcome(*outcome as usize),
            Datum::Player(player) => Kind::Player(player.map_or(2, |player| player as usize)),
            Datum::Short(_) | Datum::Items(..) => Kind::List(self.0.as_list().map_or(0, |list| list.len())),
            Datum::Range(_, len) => Kind::LazyList(*len),
            Datum::Lazy(list) => Kind::LazyList(list.len()),
            Datum::Record(_) => Kind::Record,
            Datum::Function(_) => Kind::Function,
            Datum::Rules(_) => Kind::Ruleset,
            Datum::Position(position) if position.mode().misere => Kind::MiserePosition,
            Datum::Position(_) => Kind::Position,
            Datum::Value(value) if value.is_plain => match &*self.0.plain() {
                Datum::Int(n) => Kind::Integer(*n),
                Datum::Big(n) => number(n),
                _ => Kind::Value,
            },
            Datum::Value(_) => Kind::Value,
            Datum::Loopy(_) => Kind::LoopyValue,
            Datum::Long(_) => Kind::LongValue,
            Datum::Graph(_) => Kind::Graph,
            Datum::Genus(_) => Kind::Genus,
            Datum::Parts(..) => Kind::Parts,
            Datum::Set(_) => Kind::Set,
            Datum::Map(_) => Kind::Map,
        }
    }

    /// Whether it is a number that is the value of a game, and so adds as a game.
    pub fn is_number_of_game(&self) -> bool {
        self.0.is_game() && self.0.is_plain_number()
    }

    /// The fields of a record; none for anything else.
    pub fn fields(&self) -> impl Iterator<Item = (&'static str, Self)> {
        let fields = if let Datum::Record(record) = &self.0 { record.fields() } else { &[] };
        fields.iter().map(|(name, value)| (*name, Self(value.clone())))
    }

    /// Whether it is a record with a layout for people, which its [`Answer`] shows.
    pub fn is_report(&self) -> bool {
        matches!(&self.0, Datum::Record(record) if !record.shown.is_empty())
    }
}

impl From<i64> for Object {
    #[inline]
    fn from(n: i64) -> Self {
        Self(Datum::Int(n))
    }
}

impl From<bool> for Object {
    fn from(truth: bool) -> Self {
        Self(truth.into())
    }
}

impl From<&str> for Object {
    fn from(text: &str) -> Self {
        Self(text.into())
    }
}

/// To be printed or drawn.
impl From<Object> for Answer {
    fn from(object: Object) -> Self {
        object.0.into()
    }
}
