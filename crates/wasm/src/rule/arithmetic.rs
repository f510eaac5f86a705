//! The grammar of numbers, from the tightest kind of phrase to the loosest.
//!
//! A `number`, a `letter`, a `function` and a `noun` such as "flags" are single tokens, which `Vocabulary` knows.

use super::chart::{Meaning, Parts, Production};
use super::term::Term::{self, Bracketed, Call, Operation};

#[rustfmt::skip]
pub const ARITHMETIC: &[Production] = &[
    // What may follow a number with no sign between, as in 2n.
    ("symbol", "<letter>", |p| p.same()),
    ("symbol", "( <value> )", |p| one(Bracketed(p.term(0).into()))),
    ("atom", "<symbol>", |p| p.same()),
    ("atom", "<number>", |p| p.same()),
    ("atom", "| <value> |", |p| one(Call("abs", p.terms(0)))),
    ("atom", "<function> ( <list> )", |p| call(&p.term(0), p.terms(1))),
    ("atom", "<named>", |p| p.same()),

    ("power", "<atom>", |p| p.same()),
    ("power", "- <number>", |p| one(Term::Number(format!("-{}", p.term(0))))),
    ("power", "<atom> ** <power>", |p| joined(p, "**")),
    ("power", "<atom> to power of? <power>", |p| joined(p, "**")),
    // Programmers write ^ for xor, and nobody raises one heap to the power of another.
    ("power", "<atom> ^ <power>", |p| joined(p, if p.term(0).is_constant() || p.term(1).is_constant() { "**" } else { "xor" })),
    ("power", "<atom> squared", |p| one(p.term(0).with("**", 2))),

    ("factor", "<power>", |p| p.same()),
    ("factor", "<number> <symbol>", |p| joined(p, "*")),
    ("factor", "<number> <symbol> **|^ <number>", |p| one(p.term(0).with("*", p.term(1).with("**", p.term(2))))),
    ("factor", "twice|double <power>", |p| one(Term::from(2).with("*", p.term(0)))),
    ("factor", "half of? <power>", |p| one(p.term(0).with("/", 2))),

    ("product", "<factor>", |p| p.same()),
    ("product", "<product> *|x|times <factor>", |p| joined(p, "*")),
    ("product", "<product> / <factor>", |p| joined(p, "/")),
    ("product", "<product> divided by <factor>", |p| joined(p, "/")),
    ("product", "<product> // <factor>", |p| joined(p, "//")),
    ("product", "<product> % <factor>", |p| joined(p, "%")),
    // `0 mod 4` is no sum to work out, but the end of a congruence.
    ("product", "<product> mod <factor>", |p| when(!(p.term(0).is_constant() && p.term(1).is_constant()), joined(p, "%"))),
    ("product", "<product> xor <factor>", |p| joined(p, "xor")),

    ("sum", "<product>", |p| p.same()),
    ("sum", "<sum> +|plus|add <product>", |p| joined(p, "+")),
    ("sum", "<sum> -|minus <product>", |p| joined(p, "-")),
    ("sum", "<sum> take away <product>", |p| joined(p, "-")),

    // People do not agree whether mod and xor come before a plus or after it, so both are read.
    ("value", "<sum>", |p| p.same()),
    ("value", "<value> mod|% <factor>", |p| when(takes_one_mod(&p.term(0)), joined(p, "%"))),
    ("value", "<value> xor <sum>", |p| joined(p, "xor")),
    ("value", "remainder of|when <sum> <divided> <factor>", |p| joined(p, "%")),
    ("value", "remainder <divided> <factor>", |p| only_heap(p).into_iter().flat_map(|n| one(n.with("%", p.term(0)))).collect()),
    ("value", "last digit", |p| only_heap(p).into_iter().flat_map(|n| one(n.with("%", 10))).collect()),
    ("value", "last digit of <atom>", |p| one(p.term(0).with("%", 10))),
    ("value", "total|sum of <group>", |p| one(Term::total(p.terms(0)))),
    ("value", "nim sum of <group>", |p| one(Call("xor", p.terms(0)))),
    ("value", "xor of <group>", |p| one(Call("xor", p.terms(0)))),
    ("value", "difference of|between <group>", |p| difference(&p.terms(0))),

    ("divided", "/", |p| p.same()),
    ("divided", "when|on|after|if? it|you|n? is? divided|dividing|divide|division it|n? by", |p| p.same()),

    ("nouns", "<noun>", |p| p.same()),
    ("nouns", "<nouns> of|at|in? <noun>", |p| p.same()),
    ("named", "<nouns>", |p| only_heap(p).into_iter().flat_map(one).collect()),
    ("named", "it", |p| only_heap(p).into_iter().flat_map(one).collect()),
    ("named", "first heap", |p| nth_heap(p, 0)),
    ("named", "second heap", |p| nth_heap(p, 1)),
    ("named", "third heap", |p| nth_heap(p, 2)),
    ("named", "heap <letter>", |p| p.same()),
    ("named", "total|sum", |p| of_all(p, Term::total)),
    ("named", "nim sum", |p| of_all(p, |heaps| Call("xor", heaps))),
    ("named", "xor", |p| of_all(p, |heaps| Call("xor", heaps))),
    ("named", "largest heap", |p| of_all(p, |heaps| Call("max", heaps))),
    ("named", "smallest heap", |p| of_all(p, |heaps| Call("min", heaps))),
    ("named", "difference", |p| p.heaps.get(..2).map(difference).unwrap_or_default()),

    // Some of the heaps, to speak of at once. With three, "the heaps" may be the two in the chart.
    ("group", "<pair>", |p| p.same()),
    ("group", "both heap?", |p| first_heaps(p, &[2])),
    ("group", "2 heap", |p| when(p.heaps.len() == 2, first_heaps(p, &[2]))),
    ("group", "all? 3 heap", |p| first_heaps(p, &[3])),
    ("group", "all 3", |p| first_heaps(p, &[3])),
    ("group", "all|each|every? of? heap|number|they|them", |p| first_heaps(p, &[2, 3])),
    ("pair", "<atom> and <atom>", |p| heaps_only([p.terms(0), p.terms(1)].concat())),
    ("pair", "<atom> ,|and <atom> ,? and? <atom>", |p| heaps_only([p.terms(0), p.terms(1), p.terms(2)].concat())),

    ("list", "<value>", |p| p.same()),
    ("list", "<list> , <value>", |p| longer(p)),
    ("list", "<list> ,? or|nor <value>", |p| longer(p)),
    ("list", "<list> ,? and? <number>", |p| when(p.terms(0).iter().all(Term::is_constant), longer(p))),
];

pub fn when(holds: bool, meanings: Vec<Meaning>) -> Vec<Meaning> {
    if holds { meanings } else { Vec::new() }
}

pub fn only_heap(parts: &Parts) -> Option<Term> {
    if let [heap] = parts.heaps { Some(heap.clone()) } else { None }
}

fn one(term: Term) -> Vec<Meaning> {
    vec![Meaning::Terms(vec![term])]
}

fn joined(parts: &Parts, sign: &'static str) -> Vec<Meaning> {
    one(parts.term(0).with(sign, parts.term(1)))
}

fn longer(parts: &Parts) -> Vec<Meaning> {
    vec![Meaning::Terms([parts.terms(0), parts.terms(1)].concat())]
}

fn call(function: &Term, arguments: Vec<Term>) -> Vec<Meaning> {
    if let Call(name, _) = function { one(Call(name, arguments)) } else { Vec::new() }
}

/// In `a mod 2 + b mod 2`, the last mod is not of the whole.
fn takes_one_mod(term: &Term) -> bool {
    matches!(term, Operation(..) | Call("xor", _)) && !term.has_mod() && !term.is_constant()
}

fn difference(terms: &[Term]) -> Vec<Meaning> {
    if let [a, b] = terms { one(Call("abs", vec![a.clone().with("-", b.clone())])) } else { Vec::new() }
}

fn nth_heap(parts: &Parts, index: usize) -> Vec<Meaning> {
    when(parts.heaps.len() > 1, parts.heaps.get(index).cloned().map(one).unwrap_or_default())
}

fn of_all(parts: &Parts, combine: fn(Vec<Term>) -> Term) -> Vec<Meaning> {
    when(parts.heaps.len() > 1, one(combine(parts.heaps.into())))
}

fn first_heaps(parts: &Parts, counts: &[usize]) -> Vec<Meaning> {
    counts.iter().filter_map(|&count| parts.heaps.get(..count)).map(|heaps| Meaning::Terms(heaps.into())).collect()
}

fn heaps_only(terms: Vec<Term>) -> Vec<Meaning> {
    when(!terms.iter().any(Term::is_constant), vec![Meaning::Terms(terms)])
}
