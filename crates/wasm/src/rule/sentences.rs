//! The grammar of a `claim`, which is true or false of a position, and of a whole `rule`.

use super::arithmetic::{only_heap, when};
use super::chart::{Meaning, Parts, Production};
use super::claim::Logic::Plain;
use super::claim::Test::{Among, Compared, Multiple, Remainder, Shifted};
use super::claim::{Claim, Property};
use super::properties::form;
use super::term::Term::{self, Call};

#[rustfmt::skip]
pub const SENTENCES: &[Production] = &[
    ("is", "is|=|equal|in", |p| p.same()),
    ("is", "must|should be", |p| p.same()),
    ("is", "has to be", |p| p.same()),
    ("same", "all? equal|same|identical size|number|amount?", |p| p.same()),
    ("same", "equal|same number|amount of counter|matches|pin", |p| p.same()),

    ("claim", "<value> <is> <property>", |p| said(p.property(1).of(&p.term(0)))),
    ("claim", "<value> not =|equal|in <quality>", |p| said(p.property(1).negated().of(&p.term(0)))),
    ("claim", "<value> <property>", |p| when(needs_no_verb(p), said(p.property(1).of(&p.term(0))))),
    ("claim", "nim sum <number>", |p| when(p.heaps.len() > 1, said(Plain((Call("xor", p.heaps.into()), Among(p.terms(0))))))),
    ("claim", "<value> = <value> = <value>", |p| said(all_equal(&[p.term(0), p.term(1), p.term(2)]))),
    ("claim", "<value> <order> <order>", |p| chained(p)),
    ("order", "< <value>", |p| vec![Meaning::Property(Plain(Compared("<", p.term(0))))]),
    ("order", "> <value>", |p| vec![Meaning::Property(Plain(Compared(">", p.term(0))))]),
    ("order", "≤ <value>", |p| vec![Meaning::Property(Plain(Compared("<=", p.term(0))))]),
    ("order", "≥ <value>", |p| vec![Meaning::Property(Plain(Compared(">=", p.term(0))))]),
    ("claim", "<value> divide <value>", |p| said(Plain((p.term(1), Multiple(p.term(0)))))),
    ("claim", "<number> | <value>", |p| said(Plain((p.term(1), Multiple(p.term(0)))))),
    ("claim", "<value> go into <value>", |p| said(Plain((p.term(1), Multiple(p.term(0)))))),
    ("claim", "<value> is a factor|divisor of <value>", |p| said(Plain((p.term(1), Multiple(p.term(0)))))),
    ("claim", "<value> <divided> <factor> <leaves>", |p| said(Plain((p.term(0), Remainder(p.terms(2), p.term(1)))))),
    ("claim", "there is <property>", |p| when(p.heaps.len() == 1, unattached(p, &p.property(0)))),

    ("claim", "both? <group> <is> both|all|each? <property>", |p| each(&p.terms(0), &p.property(1), Claim::and)),
    ("claim", "<group> is|has? <same>", |p| said(all_equal(&p.terms(0)))),
    ("claim", "<same> in <group>", |p| said(all_equal(&p.terms(0)))),
    ("claim", "<same> heap", |p| (2..=p.heaps.len()).flat_map(|count| said(all_equal(&p.heaps[..count]))).collect()),
    ("claim", "<group> is not <same>", |p| said(all_equal(&p.terms(0)).negated())),
    ("claim", "<group> is all? different", |p| said(some_two_equal(&p.terms(0)).negated())),
    ("claim", "<group> add up? to <property>", |p| said(p.property(1).of(&Term::total(p.terms(0))))),
    ("claim", "<group> differ by <property>", |p| differ(&p.terms(0), &p.property(1))),
    ("claim", "<letter> or <letter> <is> <property>", |p| each(&[p.term(0), p.term(1)], &p.property(2), Claim::or)),
    ("claim", "neither <letter> nor <letter> <is> <property>", |p| each(&[p.term(0), p.term(1)], &p.property(2).negated(), Claim::and)),
    ("claim", "a|1|some|any of? heap <is> <property>", |p| of_the_heaps(p, &p.property(0), Claim::or)),
    ("claim", "no heap <is> <property>", |p| of_the_heaps(p, &p.property(0).negated(), Claim::and)),
    ("claim", "there? is? 2 <same> heap", |p| two_equal(p)),
    ("claim", "2 of? heap is? <same>", |p| two_equal(p)),
    ("claim", "every|each|all binary? column has an even number of 1|one", |p| when(p.heaps.len() > 1, said(Plain((Call("xor", p.heaps.into()), Among(vec![0.into()])))))),

    // People do not agree whether `and` comes before `or`, so both orders are read.
    ("claim", "( <claim> )", |p| p.same()),
    ("claim", "either <claim>", |p| p.same()),
    ("claim", "not <claim>", |p| said(p.claim(0).negated())),
    ("claim", "<claim> ,? or when|if? <claim>", |p| said(p.claim(0).or(p.claim(1)))),
    ("claim", "<claim> ,? and|but <claim>", |p| said(p.claim(0).and(p.claim(1)))),
    ("claim", "<claim> ,? except|unless when|if|for? <claim>", |p| said(p.claim(0).and(p.claim(1).negated()))),
    ("claim", "if <claim> ,? then <claim> ,? else|otherwise <claim>", |p| said(p.claim(0).and(p.claim(1)).or(p.claim(0).negated().and(p.claim(2))))),

    ("rule", "<claim>", |p| p.same()),
    ("rule", "<claim> ,? for some|any|a whole? number|integer? <letter>", |p| when(p.term(1) == Term::Any, p.same())),
    ("rule", "is|=? <property>", |p| unattached(p, &p.property(0))),
    ("rule", "<value>", |p| nth_term(p)),
    ("rule", "n =|is <value>", |p| when(!p.term(0).is_constant(), nth_term(p))),
    ("rule", "<property> is <nouns>", |p| unattached(p, &p.property(0))),
    // "Even numbers and powers of 3" are two lists to put together.
    ("rule", "<property> ,? and <property>", |p| unattached(p, &p.property(0).or(p.property(1)))),
    ("rule", "<property> ,? or <claim>", |p| mixed(p, Claim::or)),
    ("rule", "<property> ,? and|but <claim>", |p| mixed(p, Claim::and)),
    ("rule", "when|if <rule>", |p| p.same()),
    ("rule", "a? position|it? is? lost exactly? when|if <rule>", |p| p.same()),
    ("rule", "you lose when|if|on <rule>", |p| p.same()),
    ("rule", "lost position|number|heap is <rule>", |p| p.same()),
    ("rule", "<rule> is lost", |p| p.same()),
];

type Connective = fn(Claim, Claim) -> Claim;

fn said(claim: Claim) -> Vec<Meaning> {
    vec![Meaning::Claim(claim)]
}

/// `n even` and `n > 3` are claims, but `n - 1` is not "n is -1".
fn needs_no_verb(parts: &Parts) -> bool {
    let property = parts.property(1);
    let first = property.leaves()[0];
    !matches!(first, Among(_) | Shifted(..)) && (matches!(first, Compared(..)) || !parts.term(0).is_constant())
}

fn chained(parts: &Parts) -> Vec<Meaning> {
    let Plain(Compared(_, middle)) = parts.property(1) else { return Vec::new() };
    said(parts.property(1).of(&parts.term(0)).and(parts.property(2).of(&middle)))
}

fn each(terms: &[Term], property: &Property, join: Connective) -> Vec<Meaning> {
    terms.iter().map(|term| property.of(term)).reduce(join).map(said).unwrap_or_default()
}

fn of_the_heaps(parts: &Parts, property: &Property, join: Connective) -> Vec<Meaning> {
    (2..=parts.heaps.len()).flat_map(|count| each(&parts.heaps[..count], property, join)).collect()
}

fn equal(a: &Term, b: &Term) -> Claim {
    Plain((a.clone(), Among(vec![b.clone()])))
}

/// There are at least two terms, here and below.
fn all_equal(terms: &[Term]) -> Claim {
    terms[1..].windows(2).fold(equal(&terms[0], &terms[1]), |all, pair| all.and(equal(&pair[0], &pair[1])))
}

fn some_two_equal(terms: &[Term]) -> Claim {
    let pairs = (2..terms.len()).flat_map(|later| (0..later).map(move |earlier| (earlier, later)));
    pairs.fold(equal(&terms[0], &terms[1]), |some, (a, b)| some.or(equal(&terms[a], &terms[b])))
}

fn two_equal(parts: &Parts) -> Vec<Meaning> {
    (2..=parts.heaps.len()).flat_map(|count| said(some_two_equal(&parts.heaps[..count]))).collect()
}

fn differ(terms: &[Term], by: &Property) -> Vec<Meaning> {
    let [a, b] = terms else { return Vec::new() };
    said(by.of(&Call("abs", vec![a.clone().with("-", b.clone())])))
}

/// A property with no subject is about the heap. Of several, it may be about their total or about each.
fn unattached(parts: &Parts, property: &Property) -> Vec<Meaning> {
    if parts.heaps.iter().any(|heap| property.of(&0.into()).mentions(heap)) {
        return Vec::new();
    }
    [said(property.of(&Term::total(parts.heaps.into()))), of_the_heaps(parts, property, Claim::and)].concat()
}

fn mixed(parts: &Parts, join: Connective) -> Vec<Meaning> {
    match &unattached(parts, &parts.property(0))[..] {
        [Meaning::Claim(first)] => said(join(first.clone(), parts.claim(1))),
        _ => Vec::new(),
    }
}

/// `4n + 1` as a sequence is written at school, where n may start from 0 or from 1. `n + 1` is no such thing.
fn nth_term(parts: &Parts) -> Vec<Meaning> {
    let (term, Some(n)) = (parts.term(0), only_heap(parts)) else { return Vec::new() };
    let is_sequence = term.linear(&n).is_none_or(|[step, _]| step.abs() > 1);
    let tests = (0..=1).filter_map(|first| form(&term, &n, first));
    when(is_sequence, tests.flat_map(|test| said(Plain((n.clone(), test)))).collect())
}
