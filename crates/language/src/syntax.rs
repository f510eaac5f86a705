//! The tree of a parsed program.

use std::ops::Range;

use data::Datum;
use values::Simple;

use super::pattern::Pattern;

pub(super) type Span = Range<usize>;

/// `a, b = …`, `name = …`, and `name(…) = …` with a function on its right.
pub(super) type Binding = (Pattern<String>, Expr);

pub(super) enum Statement {
    Bind(Binding),
    Assert(Expr),
    Show(Expr),
}

pub(super) struct Expr {
    pub node: Node,
    pub span: Span,
}

/// Runs of operators are flat, so that a sum of many terms is no deep tree.
pub(super) enum Node {
    Literal(Datum),
    /// Ups and stars.
    Simple(Simple),
    Name(String),
    Braces([Vec<Expr>; 2]),
    /// `+-` with Left's options.
    Switch(Vec<Expr>),
    Unary(Unary, Box<Expr>),
    Arithmetic(Box<Expr>, Vec<(Operator, Expr)>),
    /// `a < b <= c` holds when each neighbouring pair does.
    Comparison(Box<Expr>, Vec<(Test, Expr)>),
    And(Vec<Expr>),
    Or(Vec<Expr>),
    If(Box<[Expr; 3]>),
    List(Vec<Expr>),
    Comprehension(Box<Expr>, Vec<Clause>),
    Function(Box<Lambda>),
    /// Local names, and the value in which they hold.
    Block(Vec<Binding>, Box<Expr>),
    Call(Box<Expr>, Vec<Expr>),
    Index(Box<[Expr; 2]>),
    Slice(Box<Expr>, [Option<Box<Expr>>; 3]),
    Field(Box<Expr>, String),
}

pub(super) struct Lambda {
    /// The name in `name(…) = …`, which is how such a function prints.
    pub name: Option<String>,
    pub parameters: Vec<Pattern<String>>,
    pub body: Expr,
}

pub(super) enum Clause {
    For(Pattern<String>, Expr),
    If(Expr),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Unary {
    Negate,
    Not,
    Star,
    AddStar,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    FloorDivide,
    Remainder,
    Power,
    Range,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Test {
    Equal,
    Unequal,
    Less,
    AtMost,
    Greater,
    AtLeast,
    Confused,
    In,
    NotIn,
}

/// The operators of one precedence, with their signs.
pub(super) type Level = &'static [(&'static str, Operator)];

pub(super) const RANGE: Level = &[("..", Operator::Range)];
pub(super) const SUM: Level = &[("+", Operator::Add), ("-", Operator::Subtract)];
pub(super) const PRODUCT: Level =
    &[("*", Operator::Multiply), ("/", Operator::Divide), ("//", Operator::FloorDivide), ("%", Operator::Remainder)];

pub(super) fn operators() -> impl Iterator<Item = &'static (&'static str, Operator)> {
    [SUM, PRODUCT, RANGE, &[("**", Operator::Power)]].into_iter().flatten()
}

pub(super) const TESTS: [(&str, Test); 8] = [
    ("==", Test::Equal),
    ("!=", Test::Unequal),
    ("<", Test::Less),
    ("<=", Test::AtMost),
    (">", Test::Greater),
    (">=", Test::AtLeast),
    ("<>", Test::Confused),
    ("in", Test::In),
];

impl Operator {
    pub fn adds(self) -> bool {
        matches!(self, Self::Add | Self::Subtract)
    }

    pub fn sign(self) -> &'static str {
        operators().find(|(_, operator)| *operator == self).map_or("", |(sign, _)| sign)
    }
}
