//! What a rule says, and the two ways to write that down: in words, and in the language.

use super::sequence::Sequence;
use super::term::{Term, codes};

/// The functions that the code of a claim may call.
///
/// The Fibonacci numbers are those whose multiple of the golden ratio has a smaller fraction than that of any earlier
/// number, or a larger one. `prove` can read that, and cannot read their recurrence.
pub const PRELUDE: &str = "\
is_power(x, base) = x > 0 and x == base ** valuation(x, base)
is_square(x) = x >= 0 and isqrt(x) ** 2 == x
is_term(x, terms, back) = x in terms or terms[-1] < x and is_term(x, terms + [terms[-1] + terms[-back]], back)
golden(x) = (x + isqrt(5 * x * x)) // 2
is_fibonacci(x) = x >= 0 and (all(golden(x) == golden(k) + golden(x - k) for k in 1..x - 1)
    or all(golden(x) > golden(k) + golden(x - k) for k in 1..x - 1))
";

#[derive(Clone, PartialEq)]
pub enum Logic<T> {
    Plain(T),
    Not(Box<Self>),
    All(Vec<Self>),
    Either(Vec<Self>),
}

use Logic::{All, Either, Not, Plain};

/// Something that a number may be.
pub type Property = Logic<Test>;
pub type Claim = Logic<(Term, Test)>;

#[derive(Clone, PartialEq)]
pub enum Test {
    Among(Vec<Term>),
    /// With the language's sign.
    Compared(&'static str, Term),
    Multiple(Term),
    Remainder(Vec<Term>, Term),
    /// Its last digits are those of one of these.
    Ending(Vec<Term>),
    Power(i64),
    /// Its words, and its code with `#` for the number.
    Named(&'static str, &'static str),
    /// One of these amounts more (`+`) or less (`-`) than a number that passes the test.
    Shifted(Vec<Term>, &'static str, Box<Test>),
    /// Less than this by a number that passes the test.
    ShortOf(Term, Box<Test>),
    Listed(Sequence),
}

impl<T> Logic<T> {
    pub fn negated(self) -> Self {
        if let Not(inner) = self { *inner } else { Not(self.into()) }
    }

    /// Runs of one connective are flat, so that `x and y and z` has one meaning.
    pub fn and(self, other: Self) -> Self {
        let parts = |logic| if let All(parts) = logic { parts } else { vec![logic] };
        All([self, other].into_iter().flat_map(parts).collect())
    }

    pub fn or(self, other: Self) -> Self {
        let parts = |logic| if let Either(parts) = logic { parts } else { vec![logic] };
        Either([self, other].into_iter().flat_map(parts).collect())
    }

    pub fn map<U>(&self, change: &impl Fn(&T) -> U) -> Logic<U> {
        match self {
            Plain(plain) => Plain(change(plain)),
            Not(inner) => Not(inner.map(change).into()),
            All(parts) => All(parts.iter().map(|part| part.map(change)).collect()),
            Either(parts) => Either(parts.iter().map(|part| part.map(change)).collect()),
        }
    }

    /// From left to right. There is at least one.
    pub fn leaves(&self) -> Vec<&T> {
        match self {
            Plain(plain) => vec![plain],
            Not(inner) => inner.leaves(),
            All(parts) | Either(parts) => parts.iter().flat_map(Self::leaves).collect(),
        }
    }
}

impl Property {
    pub fn of(&self, subject: &Term) -> Claim {
        self.map(&|test| (subject.clone(), test.clone()))
    }
}

impl Claim {
    pub fn mentions(&self, term: &Term) -> bool {
        self.leaves().iter().any(|(subject, test)| test.parts_with(subject).contains(&term))
    }

    pub fn code(&self) -> String {
        let joined =
            |parts: &[Self], word| format!("({})", parts.iter().map(Self::code).collect::<Vec<_>>().join(word));
        match self {
            Plain((subject, test)) => {
                // What divides by an empty heap is false there, and no error.
                let guards = test.parts_with(subject).into_iter().filter_map(|part| match part {
                    Term::Operation(_, "/" | "//" | "%", by) if !by.is_constant() => {
                        Some(format!("{} != 0 and ", by.code()))
                    }
                    _ => None,
                });
                format!("({}{})", guards.collect::<String>(), test.code(subject))
            }
            Not(inner) => format!("(not {})", inner.code()),
            All(parts) => joined(parts, " and "),
            Either(parts) => joined(parts, " or "),
        }
    }

    pub fn words(&self) -> String {
        let part = |part: &Self| match part {
            Plain(_) => part.words(),
            Not(inner) if matches!(**inner, Plain(_)) => part.words(),
            _ => format!("({})", part.words()),
        };
        let joined = |parts: &[Self], word| parts.iter().map(part).collect::<Vec<_>>().join(word);
        match self {
            Plain((subject, test)) => format!("{subject} is {}", test.words()),
            Not(inner) => match &**inner {
                Plain((subject, test @ Test::Among(terms))) if terms.len() > 1 => {
                    format!("{subject} is neither {}", test.words().replace(" or ", " nor "))
                }
                Plain((subject, test)) => format!("{subject} is not {}", test.words()),
                Either(parts) => parts
                    .iter()
                    .cloned()
                    .map(Self::negated)
                    .reduce(Self::and)
                    .map_or_else(String::new, |all| all.words()),
                _ => format!("it is false that {}", part(inner)),
            },
            All(parts) => joined(parts, " and "),
            Either(parts) => joined(parts, " or "),
        }
    }
}

impl Test {
    fn parts_with<'a>(&'a self, subject: &'a Term) -> Vec<&'a Term> {
        let (terms, mut parts): (Vec<_>, _) = match self {
            Self::Among(terms) | Self::Ending(terms) => (terms.iter().collect(), subject.parts()),
            Self::Compared(_, term) | Self::Multiple(term) => (vec![term], subject.parts()),
            Self::Remainder(terms, by) => (terms.iter().chain([by]).collect(), subject.parts()),
            Self::Shifted(terms, _, test) => (terms.iter().collect(), test.parts_with(subject)),
            Self::ShortOf(goal, test) => (vec![goal], test.parts_with(subject)),
            Self::Power(_) | Self::Named(..) | Self::Listed(_) => (Vec::new(), subject.parts()),
        };
        parts.extend(terms.into_iter().flat_map(Term::parts));
        parts
    }

    fn code(&self, subject: &Term) -> String {
        let x = subject.code();
        let of_whole = |code| if subject.may_be_fraction() { format!("is_integer({x}) and {code}") } else { code };
        match self {
            Self::Among(terms) => format!("{x} in [{}]", codes(terms)),
            Self::Compared(sign, term) => format!("{x} {sign} {}", term.code()),
            Self::Multiple(of) if of.integer().is_some_and(|of| of != 0) => format!("{x} % {} == 0", of.code()),
            Self::Multiple(of) => format!("(if {of} == 0 then {x} else {x} % {of}) == 0", of = of.code()),
            Self::Remainder(terms, by) => format!("{by} != 0 and {x} % {by} in [{}]", codes(terms), by = by.code()),
            Self::Ending(ends) => {
                let cases = ends.iter().map(|end| format!("{x} % 10 ** len(text({end})) == {end}", end = end.code()));
                format!("({})", cases.collect::<Vec<_>>().join(" or "))
            }
            Self::Power(2) => of_whole(format!("{x} > 0 and bit_count({x}) == 1")),
            Self::Power(base) => of_whole(format!("is_power({x}, {base})")),
            Self::Named(_, code) => of_whole(code.replace('#', &x)),
            Self::ShortOf(goal, test) => test.code(&goal.clone().with("-", subject.clone())),
            Self::Listed(sequence) => of_whole(sequence.code(&x)),
            Self::Shifted(amounts, sign, test) => {
                let back = if *sign == "+" { "-" } else { "+" };
                let cases = amounts.iter().map(|amount| test.code(&subject.clone().with(back, amount.clone())));
                format!("({})", cases.collect::<Vec<_>>().join(" or "))
            }
        }
    }

    fn words(&self) -> String {
        match self {
            Self::Among(terms) if terms.iter().all(Term::is_constant) => alternatives(terms),
            Self::Among(terms) => format!("equal to {}", alternatives(terms)),
            Self::Compared("<", term) => format!("less than {term}"),
            Self::Compared(">", term) => format!("more than {term}"),
            Self::Compared("<=", term) => format!("at most {term}"),
            Self::Compared(_, term) => format!("at least {term}"),
            Self::Multiple(of @ Term::Operation(..)) => format!("a multiple of ({of})"),
            Self::Multiple(of) => format!("a multiple of {of}"),
            Self::Remainder(terms, by) => {
                format!("a number that leaves {} over when divided by {by}", alternatives(terms))
            }
            Self::Ending(ends) => format!("a number that ends in {}", alternatives(ends)),
            Self::Power(base) => format!("a power of {base}"),
            Self::Named(words, _) => (*words).into(),
            Self::ShortOf(goal, test) => format!("{goal} minus {}", test.words()),
            Self::Listed(sequence) => format!("one of {sequence}"),
            Self::Shifted(amounts, sign, test) => {
                let than = if let Self::Among(terms) = &**test { alternatives(terms) } else { test.words() };
                format!("{} {} than {than}", alternatives(amounts), if *sign == "+" { "more" } else { "less" })
            }
        }
    }
}

/// `1, 2 or 3`.
fn alternatives(terms: &[Term]) -> String {
    match &terms.iter().map(Term::to_string).collect::<Vec<_>>()[..] {
        [most @ .., last] if !most.is_empty() => format!("{} or {last}", most.join(", ")),
        few => few.concat(),
    }
}
