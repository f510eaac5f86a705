//! Sets and maps against those of Rust's library.

use std::collections::{BTreeMap, BTreeSet};

use bouton::{Format, Limits, Session};
use fastrand::Rng;

use super::eval;

fn numbers(random: &mut Rng) -> Vec<i64> {
    (0..random.usize(..12)).map(|_| random.i64(-3..9)).collect()
}

fn set<'a>(items: impl IntoIterator<Item = &'a i64>) -> String {
    format!("set({:?})", Vec::from_iter(items))
}

fn map(map: &BTreeMap<i64, i64>) -> String {
    format!("dict({:?})", Vec::from_iter(map.iter().map(|(key, value)| [key, value])))
}

#[test]
fn operations_agree_with_the_library() {
    let (mut random, session) = (Rng::with_seed(16), &mut Session::default());
    for _ in 0..300 {
        let [xs, ys, zs] = [(); 3].map(|()| numbers(&mut random));
        let [a, b] = [&xs, &ys].map(|items| BTreeSet::from_iter(items.iter().copied()));
        let [m, n] = [&xs, &ys].map(|keys| BTreeMap::from_iter(keys.iter().copied().zip(zs.iter().copied())));
        let k = random.i64(-3..9);
        eval(session, &format!("xs = {xs:?}; ys = {ys:?}; zs = {zs:?}; k = {k}; a = set(xs); b = set(ys)"));
        eval(session, "m = dict(zip(xs, zs)); n = dict(zip(ys, zs))");
        for (program, expected) in [
            ("a + b", set(a.union(&b))),
            ("union(xs, b)", set(a.union(&b))),
            ("a - b", set(a.difference(&b))),
            ("intersection([a, ys])", set(a.intersection(&b))),
            ("[x for x in a]", format!("{:?}", Vec::from_iter(&a))),
            ("[k in a, k in m]", format!("{:?}", [a.contains(&k), m.contains_key(&k)])),
            ("[a == b, a <= b, a >= b]", format!("{:?}", [a == b, a.is_subset(&b), a.is_superset(&b)])),
            ("a == set(reverse(xs))", true.to_string()),
            ("[len(a), len(m)]", format!("{:?}", [a.len(), m.len()])),
            ("m", map(&m)),
            ("m == n", (m == n).to_string()),
            ("get(m, k, 99)", m.get(&k).unwrap_or(&99).to_string()),
            ("m + n", map(&m.clone().into_iter().chain(n.clone()).collect())),
            ("m - b", map(&m.clone().into_iter().filter(|(key, _)| !b.contains(key)).collect())),
            ("replace(m, k, 77)", map(&m.clone().into_iter().chain([(k, 77)]).collect())),
        ] {
            assert_eq!(eval(session, program), expected, "{program} with {xs:?}, {ys:?}, {zs:?} and {k}");
        }
    }
}

#[test]
fn they_print_the_same_whatever_was_made_first_and_read_back() {
    let items = ["^", "*3", "{2|1}", "nim(2)", "kayles(2)", "[1, *]", "[1, v]", "\"a\"", "1/2", "set([^, *])", "over"];
    let (mut random, mut printed) = (Rng::with_seed(3), BTreeSet::new());
    for _ in 0..10 {
        let (mut items, session) = (items, &mut Session::default());
        random.shuffle(&mut items);
        let text = eval(session, &format!("s = set([{}]); m = dict([[x, [x]] for x in s]); [s, m]", items.join(", ")));
        assert_eq!(eval(session, &format!("{text} == [s, m]")), "true");
        printed.insert(text);
    }
    assert_eq!(printed.len(), 1, "{printed:?}");
}

#[test]
fn they_have_json_and_latex() {
    let render = |program, format| {
        Session::default().eval(program).unwrap().unwrap().render(format, &Limits::default()).unwrap()
    };
    let program = "[set([2, 1/2]), dict([['b', 1], ['a', set()]]), dict([[1, 2]])]";
    assert_eq!(render(program, Format::Json), r#"[["1/2",2],{"a":[],"b":1},[[1,2]]]"#);
    let latex = render(program, Format::Latex);
    assert!(latex.contains(r"\{\frac{1}{2}, 2\}") && latex.contains(r"\{1 \mapsto 2\}"), "{latex}");
}
