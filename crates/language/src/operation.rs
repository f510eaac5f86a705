//! What a term can do with the values of its operands.

use base::error::Result;
use data::Datum;
use engine::rules::Lab;
use values::Simple;

use super::syntax::{Operator, Test};
use super::{arithmetic, compare, subscript};

#[derive(Clone)]
pub(super) enum Operation {
    Binary(Operator),
    Test(Test),
    /// The first operand is called with the others.
    Call,
    Index,
    /// Which of its start, end and step are given.
    Slice([bool; 3]),
    Field(String),
    Negate,
    Not,
    Star,
    AddStar,
    Simple(Box<Simple>),
    /// So many of the operands are Left's.
    Braces(usize),
    Switch,
    /// The sum of operands with these signs, and whether it is one of games even if they are all numbers.
    Sum(Vec<Operator>, bool),
    /// A product, and the sum of a list, where a game is wanted.
    Copies,
    SumAsGames,
}

impl Operation {
    pub fn apply(&self, operands: &[Datum], lab: &Lab) -> Result<Datum> {
        match self {
            Self::Binary(operator) => arithmetic::apply(*operator, operands[0].clone(), &operands[1], lab),
            Self::Test(test) => compare::holds(*test, &operands[0], &operands[1], lab).map(Datum::from),
            Self::Call => operands[0].call(&operands[1..], lab),
            Self::Index => subscript::item(&operands[0], &operands[1], lab),
            Self::Slice(given) => {
                let mut ends = operands[1..].iter().cloned();
                subscript::slice(&operands[0], given.map(|is_given| is_given.then(|| ends.next())?), lab)
            }
            Self::Field(name) => subscript::field(&operands[0], name),
            Self::Negate => arithmetic::negate(&operands[0], lab),
            Self::Not => Ok((!operands[0].truth("what follows `not`")?).into()),
            Self::Star => Datum::value(lab.arena().nimber(operands[0].count("the size of a nimber")?)?, lab),
            Self::AddStar => operands[0].with_star(lab),
            Self::Simple(simple) => Datum::value(lab.arena().simple(Simple::clone(simple))?, lab),
            Self::Braces(left) => {
                Datum::braces([&options(&operands[..*left], lab)?, &options(&operands[*left..], lab)?], lab)
            }
            Self::Switch => Datum::switch(&options(operands, lab)?, lab),
            Self::Sum(signs, wants_game) => {
                let terms: Vec<_> = signs.iter().copied().zip(operands.iter().cloned()).collect();
                arithmetic::sum(terms, *wants_game, lab)
            }
            Self::Copies => arithmetic::copies(operands[0].clone(), operands[1].clone(), lab),
            Self::SumAsGames => {
                arithmetic::sum_as_games(operands[0].list("the argument of sum")?.to_vec(lab.limits)?, lab)
            }
        }
    }
}

/// One side of a pair of braces. A list there gives its items.
fn options(side: &[Datum], lab: &Lab) -> Result<Vec<Datum>> {
    let mut options = Vec::new();
    for option in side.chunks(1) {
        options.extend_from_slice(&data::spread(option, lab)?);
    }
    Ok(options)
}
