//! The grammar of what a number may be: a `quality` such as "a multiple of 4", or a `property` made of several.

use super::arithmetic::when;
use super::chart::{Meaning, Parts, Production};
use super::claim::Logic::{Not, Plain};
use super::claim::Test::{Among, Compared, Ending, Listed, Multiple, Named, Power, Remainder, Shifted, ShortOf};
use super::claim::{Property, Test};
use super::sequence::Sequence;
use super::term::Term::{self, Any, Operation};

#[rustfmt::skip]
pub const PROPERTIES: &[Production] = &[
    ("quality", "<list>", |p| among(p.terms(0))),
    ("quality", "in? [ <list> ]", |p| among(p.terms(0))),
    ("quality", "1|any of [? <list> ]?", |p| among(p.terms(0))),
    ("quality", "<equal> <list>", |p| among(p.terms(0))),
    ("quality", "empty", |_| is(Among(vec![0.into()]))),
    ("quality", "1|any? of? [? <list> <dots> ]?", |p| continued(&p.terms(0), None)),
    ("quality", "1|any? of? [? <list> <dots> ,|to? <number> ]?", |p| continued(&p.terms(0), Some(p.term(1)))),
    ("equal", "equal to", |p| p.same()),
    ("equal", "same size? as", |p| p.same()),
    ("dots", ",? …", |p| p.same()),
    ("dots", ",? …? and so on|forth", |p| p.same()),

    ("quality", "< <value>", |p| is(Compared("<", p.term(0)))),
    ("quality", "less than <value>", |p| is(Compared("<", p.term(0)))),
    ("quality", "below|under <value>", |p| is(Compared("<", p.term(0)))),
    ("quality", "> <value>", |p| is(Compared(">", p.term(0)))),
    ("quality", "more than <value>", |p| is(Compared(">", p.term(0)))),
    ("quality", "above|over <value>", |p| is(Compared(">", p.term(0)))),
    ("quality", "≤ <value>", |p| is(Compared("<=", p.term(0)))),
    ("quality", "at most <value>", |p| is(Compared("<=", p.term(0)))),
    ("quality", "less than or equal to <value>", |p| is(Compared("<=", p.term(0)))),
    ("quality", "<number> or less", |p| is(Compared("<=", p.term(0)))),
    ("quality", "≥ <value>", |p| is(Compared(">=", p.term(0)))),
    ("quality", "at least <value>", |p| is(Compared(">=", p.term(0)))),
    ("quality", "more than or equal to <value>", |p| is(Compared(">=", p.term(0)))),
    ("quality", "<number> or more", |p| is(Compared(">=", p.term(0)))),
    ("quality", "between <value> and <value>", |p| [between(p, ">=", "<="), between(p, ">", "<")].concat()),

    ("quality", "<multiple> <list>", |p| multiples(&p.terms(0))),
    ("quality", "<multiple> both? <factor> and <factor>", |p| meaning(Plain(Multiple(p.term(0))).and(Plain(Multiple(p.term(1)))))),
    ("multiple", "multiple of", |p| p.same()),
    ("multiple", "divisible|divide by", |p| p.same()),
    ("multiple", "can be divided by", |p| p.same()),
    ("quality", "every <number> th", |p| multiples(&p.terms(0))),
    ("quality", "<number> time|x table", |p| multiples(&p.terms(0))),
    ("quality", "congruent to <quality>", |p| when(is_a_kind(&p.property(0)), p.same())),
    ("quality", "<list> mod <factor>", |p| congruent(p)),
    ("quality", "<list> ( mod <factor> )", |p| congruent(p)),
    ("quality", "<leaves> <divided> <factor>", |p| is(Remainder(p.terms(0), p.term(1)))),
    ("leaves", "has|leave|give|with? a? remainder of|is? <list>", |p| p.same()),
    ("leaves", "has|leave|give <list> left? over?", |p| p.same()),
    ("leaves", "has|leave|give|with? no remainder", |_| vec![Meaning::Terms(vec![0.into()])]),
    ("quality", "end|ending in|with <list>", |p| is(Ending(p.terms(0)))),

    ("quality", "even", |_| is(Named("even", "# % 2 == 0"))),
    ("quality", "odd", |_| is(Named("odd", "# % 2 == 1"))),
    ("quality", "whole|integer", |_| is(Named("a whole number", "# == floor(#)"))),
    ("quality", "prime", |_| is(Named("a prime", "# > 1 and is_prime(#)"))),
    ("quality", "perfect? square", |_| is(SQUARE)),
    ("quality", "triangle|triangular", |_| is(Named("a triangular number", "is_square(8 * # + 1)"))),
    ("quality", "fibonacci sequence|series?", |_| is(Named("a Fibonacci number", "is_fibonacci(#)"))),
    ("quality", "power of <number>", |p| powers(&p.term(0))),

    ("quality", "<list> more than <quality>", |p| shifted(p.terms(0), "+", &p.property(1))),
    ("quality", "<list> above|after <quality>", |p| shifted(p.terms(0), "+", &p.property(1))),
    ("quality", "<list> less than <quality>", |p| shifted(p.terms(0), "-", &p.property(1))),
    ("quality", "<list> below|before <quality>", |p| shifted(p.terms(0), "-", &p.property(1))),
    ("quality", "<quality> ,? +|plus|add <number>", |p| shifted_after(p, "+")),
    ("quality", "<quality> ,? -|minus <number>", |p| shifted_after(p, "-")),
    ("quality", "<number> -|minus <quality>", |p| short_of(&p.property(1), &p.term(0))),
    ("quality", "<quality> away? from <number>", |p| short_of(&p.property(0), &p.term(1))),
    ("quality", "<quality> <under> <number>", |p| [short_of(&p.property(0), &p.term(1)), under(p)].concat()),
    ("under", "less than", |p| p.same()),
    ("under", "below|under", |p| p.same()),

    // In `b is a - 1`, the a is no article.
    ("quality", "a|an|any|all|every|in <quality>", |p| when(is_a_kind(&p.property(0)), p.same())),
    ("quality", "<quality> of? <nouns>", |p| p.same()),
    ("quality", "<quality> number", |p| p.same()),
    ("quality", "a? <nouns> of|in <quality>", |p| p.same()),

    ("property", "<quality>", |p| p.same()),
    ("property", "either|both <property>", |p| p.same()),
    ("property", "a? <nouns> that|which is? <property>", |p| p.same()),
    ("property", "not|neither <property>", |p| meaning(p.property(0).negated())),
    ("property", "<property> ,? or|nor is? <property>", |p| either(p.property(0), p.property(1))),
    ("property", "<property> ,? and|but is? <property>", |p| both(p.property(0), p.property(1))),
    ("property", "<property> ,? except for? <property>", |p| meaning(p.property(0).and(p.property(1).negated()))),
];

const SQUARE: Test = Named("a square", "is_square(#)");

fn meaning(property: Property) -> Vec<Meaning> {
    vec![Meaning::Property(property)]
}

fn is(test: Test) -> Vec<Meaning> {
    meaning(Plain(test))
}

fn any_of(tests: impl IntoIterator<Item = Test>) -> Vec<Meaning> {
    tests.into_iter().map(Plain).reduce(Property::or).map(meaning).unwrap_or_default()
}

/// Whether it names a kind of number, and does not only compare with one.
fn is_a_kind(property: &Property) -> bool {
    !matches!(property.leaves()[0], Among(_) | Compared(..))
}

fn among(terms: Vec<Term>) -> Vec<Meaning> {
    if !terms.iter().any(|term| term.parts().contains(&&Any)) {
        return is(Among(terms));
    }
    terms.iter().map(|term| form(term, &Any, 0)).collect::<Option<Vec<_>>>().map(any_of).unwrap_or_default()
}

/// The values of `4k + 1` or `2^k`, as the letter counts up from `first`.
pub fn form(term: &Term, letter: &Term, first: i64) -> Option<Test> {
    match (term, term.linear(letter)) {
        (Operation(base, "**", exponent), _) if **exponent == *letter => {
            base.integer().filter(|&base| base > 1).map(Power)
        }
        (_, Some([0, constant])) => Some(Among(vec![constant.into()])),
        (_, Some([step, constant])) => Some(Listed(Sequence::arithmetic(constant + first * step, step))),
        (Operation(base, "**", exponent), _) if **base == *letter && exponent.integer() == Some(2) => Some(SQUARE),
        (Operation(left, sign @ ("+" | "-"), right), _) if right.is_constant() => {
            Some(Shifted(vec![(**right).clone()], sign, form(left, letter, first)?.into()))
        }
        _ => None,
    }
}

fn continued(terms: &[Term], last: Option<Term>) -> Vec<Meaning> {
    let (Some(start), last @ (None | Some(Some(_)))) =
        (terms.iter().map(Term::integer).collect::<Option<Vec<_>>>(), last.map(|last| last.integer()))
    else {
        return Vec::new();
    };
    Sequence::continuing(&start, last.flatten()).into_iter().flat_map(|sequence| is(Listed(sequence))).collect()
}

fn between(parts: &Parts, above: &'static str, below: &'static str) -> Vec<Meaning> {
    meaning(Plain(Compared(above, parts.term(0))).and(Plain(Compared(below, parts.term(1)))))
}

/// In `a multiple of 4 plus 1`, the 4 plus 1 is not 5.
fn multiples(terms: &[Term]) -> Vec<Meaning> {
    let is_sum = |term: &Term| term.is_constant() && matches!(term, Operation(_, "+" | "-", _));
    when(!terms.iter().any(is_sum), any_of(terms.iter().cloned().map(Multiple)))
}

fn powers(base: &Term) -> Vec<Meaning> {
    any_of(base.integer().filter(|&base| base > 1).map(Power))
}

fn congruent(parts: &Parts) -> Vec<Meaning> {
    let (remainders, multiple) = (parts.terms(0), Multiple(parts.term(1)));
    match &remainders[..] {
        _ if remainders.iter().any(Term::has_mod) => Vec::new(),
        [only] if only.integer() == Some(0) => is(multiple),
        _ => is(Shifted(remainders, "+", multiple.into())),
    }
}

fn shifted(amounts: Vec<Term>, sign: &'static str, than: &Property) -> Vec<Meaning> {
    let can_shift = !than.leaves().iter().any(|test| matches!(test, Compared(..) | Shifted(..)));
    when(can_shift, meaning(than.map(&|test| Shifted(amounts.clone(), sign, test.clone().into()))))
}

/// `A multiple of 4, plus 1`. After a number or a form such as `4k`, the sign is only arithmetic.
fn shifted_after(parts: &Parts, sign: &'static str) -> Vec<Meaning> {
    let kind = parts.property(0);
    when(!matches!(kind.leaves()[0], Among(_) | Listed(_)), shifted(parts.terms(1), sign, &kind))
}

/// `100 minus a multiple of 11`.
fn short_of(gap: &Property, goal: &Term) -> Vec<Meaning> {
    when(is_a_kind(gap), meaning(gap.map(&|test| ShortOf(goal.clone(), test.clone().into()))))
}

/// `A multiple of 11 less than 100` may be 89, and it may be 99.
fn under(parts: &Parts) -> Vec<Meaning> {
    when(is_a_kind(&parts.property(0)), meaning(parts.property(0).and(Plain(Compared("<", parts.term(1))))))
}

/// Numbers on both sides of an `or` are one list: in `not 1 or 2`, and in `0 or 2 more than a multiple of 7`.
fn either(left: Property, right: Property) -> Vec<Meaning> {
    let is_list = matches!(
        (left.leaves().last(), right.leaves()[0]),
        (Some(Among(_) | Ending(_)), Among(_) | Shifted(..) | Listed(_))
    );
    when(!is_list || matches!(right, Not(_)), meaning(left.or(right)))
}

/// Nothing is both 4 and 8, so that is a list as well.
fn both(left: Property, right: Property) -> Vec<Meaning> {
    let is_list = matches!(right.leaves()[0], Among(_)) && !matches!(right, Not(_));
    when(!is_list, meaning(left.and(right)))
}
