//! The arithmetic in a rule.

use std::fmt;

#[derive(Clone, PartialEq)]
pub enum Term {
    /// As it was written, so that it may have any size, or a decimal point.
    Number(String),
    Heap(&'static str),
    /// A letter that stands for any whole number, as in `4k + 1`.
    Any,
    /// The brackets that were written. They settle how the rule is read, and are not kept in print.
    Bracketed(Box<Term>),
    /// With the sign that the language has for it.
    Operation(Box<Term>, &'static str, Box<Term>),
    Call(&'static str, Vec<Term>),
}

use Term::{Any, Bracketed, Call, Heap, Number, Operation};

impl From<i64> for Term {
    fn from(number: i64) -> Self {
        Number(number.to_string())
    }
}

impl Term {
    pub fn with(self, sign: &'static str, other: impl Into<Self>) -> Self {
        match (self, sign, other.into()) {
            (left, "xor", right) => {
                let operands = |term| if let Call("xor", operands) = term { operands } else { vec![term] };
                Call("xor", [operands(left), operands(right)].concat())
            }
            (left, _, right) => Operation(left.into(), sign, right.into()),
        }
    }

    pub fn total(terms: Vec<Self>) -> Self {
        terms.into_iter().reduce(|sum, term| sum.with("+", term)).unwrap_or(0.into())
    }

    /// It and all that lies in it, the inner ones first.
    pub fn parts(&self) -> Vec<&Self> {
        let mut parts = match self {
            Bracketed(inner) => inner.parts(),
            Operation(left, _, right) => [left.parts(), right.parts()].concat(),
            Call(_, arguments) => arguments.iter().flat_map(Self::parts).collect(),
            Number(_) | Heap(_) | Any => Vec::new(),
        };
        parts.push(self);
        parts
    }

    pub fn is_constant(&self) -> bool {
        !self.parts().iter().any(|part| matches!(part, Heap(_) | Any))
    }

    /// A number as it was written, if it is small enough to reckon with.
    pub fn integer(&self) -> Option<i64> {
        if let Number(digits) = self { digits.parse::<i32>().ok().map(i64::from) } else { None }
    }

    pub fn may_be_fraction(&self) -> bool {
        self.parts().iter().any(|part| match part {
            Number(digits) => digits.contains('.'),
            Operation(_, "**", exponent) => !matches!(**exponent, Number(_) | Heap(_)),
            other => matches!(other, Operation(_, "/", _)),
        })
    }

    /// Whether it takes a remainder outside all brackets.
    pub fn has_mod(&self) -> bool {
        matches!(self, Operation(left, sign, right) if *sign == "%" || left.has_mod() || right.has_mod())
    }

    /// `[a, b]` if it is a times the letter plus b.
    pub fn linear(&self, letter: &Self) -> Option<[i64; 2]> {
        match self {
            _ if self == letter => Some([1, 0]),
            Bracketed(inner) => inner.linear(letter),
            Operation(left, sign, right) => match (left.linear(letter)?, *sign, right.linear(letter)?) {
                ([a, b], "+", [c, d]) => Some([a + c, b + d]),
                ([a, b], "-", [c, d]) => Some([a - c, b - d]),
                ([0, times], "*", [a, b]) | ([a, b], "*", [0, times]) => Some([a * times, b * times]),
                _ => None,
            }
            .filter(|line| line.iter().all(|&number| i32::try_from(number).is_ok())),
            _ => Some([0, self.integer()?]),
        }
    }

    /// In the language, in brackets unless it can stand anywhere.
    pub fn code(&self) -> String {
        match self {
            Number(digits) if digits.starts_with('-') => format!("({digits})"),
            Bracketed(inner) => inner.code(),
            Operation(left, sign, right) => format!("({} {sign} {})", left.code(), right.code()),
            Call(name, arguments) => format!("{name}({})", codes(arguments)),
            Number(_) | Heap(_) | Any => self.to_string(),
        }
    }

    fn sign(&self) -> Option<&'static str> {
        match self {
            Bracketed(inner) => inner.sign(),
            Operation(_, sign, _) => Some(sign),
            Call("xor", _) => Some("xor"),
            _ => None,
        }
    }

    /// In brackets, unless everybody knows that it is worked out before the `outer` sign.
    fn operand(&self, outer: &str, is_left: bool) -> String {
        match (self.sign(), outer) {
            (None, _) | (Some("*" | "/"), "+" | "-") => self.to_string(),
            (Some("+" | "-"), "+" | "-") | (Some("*"), "*") if is_left => self.to_string(),
            _ => format!("({self})"),
        }
    }
}

pub fn codes(terms: &[Term]) -> String {
    terms.iter().map(Term::code).collect::<Vec<_>>().join(", ")
}

/// As a pupil reads it.
impl fmt::Display for Term {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Number(digits) => f.write_str(&digits.replace('-', "−")),
            Heap(name) => f.write_str(name),
            Any => f.write_str("k"),
            Bracketed(inner) => inner.fmt(f),
            Operation(left, sign, right) => {
                let shown = [("-", "−"), ("*", "×"), ("/", "÷"), ("%", "mod"), ("**", "to the power")];
                let shown = shown.iter().find(|pair| pair.0 == *sign).map_or(*sign, |pair| pair.1);
                write!(f, "{} {shown} {}", left.operand(sign, true), right.operand(sign, false))
            }
            Call("xor", terms) => {
                f.write_str(&terms.iter().map(|term| term.operand("xor", true)).collect::<Vec<_>>().join(" xor "))
            }
            Call("abs", terms) if terms.len() == 1 => write!(f, "|{}|", terms[0]),
            Call(name, terms) => {
                write!(f, "{name}({})", terms.iter().map(Self::to_string).collect::<Vec<_>>().join(", "))
            }
        }
    }
}
