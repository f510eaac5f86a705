//! Laws as expressions in the language, which a proof can read and a user can run.

use automata::learn::{Atom, Fold, Periodic, Pieces, Test};
use base::words::join;
use dashu_int::IBig;
use itertools::Itertools;
use logic::{Linear, Var};

/// `n` for one heap, and otherwise `a`, `b`, `c` and so on.
pub fn names(heaps: usize) -> Vec<String> {
    if heaps == 1 { vec!["n".into()] } else { ('a'..='z').take(heaps).map(String::from).collect() }
}

pub fn function(heaps: usize, expression: &str) -> String {
    let names = join(names(heaps), ", ");
    if heaps == 1 { format!("{names} -> {expression}") } else { format!("({names}) -> {expression}") }
}

/// The expression, of the heaps from the smallest up.
pub(super) fn on_sorted(names: &[String], expression: &str) -> String {
    format!("({0} = sort([{0}]); {expression})", join(names, ", "))
}

/// The expression that [`on_sorted`] was given.
pub fn inside_sorted<'a>(names: &[String], expression: &'a str) -> Option<&'a str> {
    expression.strip_prefix(on_sorted(names, "").strip_suffix(')')?)?.strip_suffix(')')
}

/// An expression for math mode, if it has only numbers, names and the usual signs.
pub fn latex(expression: &str) -> Option<String> {
    const SIGNS: [(&str, &str); 10] = [
        ("->", "\\mapsto "),
        ("** 2", "^2"),
        ("==", "="),
        ("!=", "\\ne "),
        ("<=", "\\le "),
        (">=", "\\ge "),
        ("//", "\\mathbin{\\mathrm{div}}"),
        ("* ", "\\cdot "),
        ("%", "\\bmod "),
        ("in ", "\\in "),
    ];
    let (mut rest, mut math) = (expression, String::new());
    while let Some(first) = rest.chars().next() {
        let word = rest.split(|letter: char| !letter.is_ascii_alphanumeric()).next()?;
        let (read, written) = match SIGNS.iter().find(|(sign, _)| rest.starts_with(sign)) {
            Some(&(sign, written)) => (sign, written.into()),
            None if "()[],;+-<>= ".contains(first) => (&rest[..1], first.into()),
            None if word.is_empty() => return None,
            None if word.len() == 1 || first.is_ascii_digit() => (word, word.into()),
            None if rest[word.len()..].starts_with('(') => (word, format!("\\mathop{{\\mathrm{{{word}}}}}")),
            None => (word, format!("\\;\\mathrm{{{word}}}\\;")),
        };
        math += &written;
        rest = &rest[read.len()..];
    }
    Some(math)
}

/// One item as it is, and any other number of them as a list.
pub(super) fn one_or_list(items: impl IntoIterator<Item: std::fmt::Display>) -> String {
    match &items.into_iter().map(|item| item.to_string()).collect_vec()[..] {
        [only] => only.clone(),
        several => format!("[{}]", several.join(", ")),
    }
}

/// `x == 1`, or `x in [1, 2]`.
pub(super) fn is_among(subject: &str, values: impl IntoIterator<Item: std::fmt::Display>) -> String {
    match &values.into_iter().map(|value| value.to_string()).collect_vec()[..] {
        [] => "false".into(),
        [only] => format!("{subject} == {only}"),
        several => format!("{subject} in [{}]", several.join(", ")),
    }
}

/// `2 * a - b + 1`, with the terms that are added first. A constant has an empty name.
pub(super) fn sum<S: AsRef<str>>(terms: impl IntoIterator<Item = (IBig, S)>) -> String {
    let mut text = String::new();
    for (times, name) in
        terms.into_iter().filter(|(times, _)| !times.is_zero()).sorted_by_key(|(times, _)| *times < IBig::ZERO)
    {
        let (is_negative, size) = (times < IBig::ZERO, times.into_parts().1);
        text += [[" + ", " - "], ["", "-"]][usize::from(text.is_empty())][usize::from(is_negative)];
        text += &match name.as_ref() {
            "" => size.to_string(),
            name if size.is_one() => name.into(),
            name => format!("{size} * {name}"),
        };
    }
    if text.is_empty() { "0".into() } else { text }
}

pub fn of_sums(sums: &[Linear], heaps: usize) -> String {
    let terms = |linear: &Linear| {
        let times = (0..heaps).map(|index| linear.terms.get(&Var::heap(index)).cloned().unwrap_or_default());
        sum(times.zip(names(heaps)).chain([(linear.constant.clone(), String::new())]))
    };
    one_or_list(sums.iter().map(terms))
}

/// The least heap that is like this one.
fn class(Fold { start, period }: Fold, name: &str) -> String {
    match (start, period) {
        (0, _) => format!("{name} % {period}"),
        (_, 1) => format!("min({name}, {start})"),
        _ => format!("min({name}, {start} + ({name} - {start}) % {period})"),
    }
}

pub fn of_periodic(law: &Periodic) -> String {
    let names = names(law.folds.len());
    if let [Fold { start: start @ 1.., period }] = law.folds[..] {
        let (early, late): (Vec<_>, Vec<_>) = law.lost.iter().map(|classes| classes[0]).partition(|&heap| heap < start);
        let early = is_among("n", early);
        return match late.len() {
            0 => early,
            _ if period == 1 && early == "false" => format!("n >= {start}"),
            _ if period == 1 => format!("{early} or n >= {start}"),
            _ => format!(
                "if n < {start} then {early} else {}",
                is_among(&format!("n % {period}"), late.iter().map(|heap| heap % period).sorted())
            ),
        };
    }
    // A heap that is always of one class does not matter.
    let telling = law.folds.iter().positions(|fold| fold.start + fold.period > 1).collect_vec();
    if telling.is_empty() {
        return (!law.lost.is_empty()).to_string();
    }
    let subject = one_or_list(telling.iter().map(|&index| class(law.folds[index], &names[index])));
    is_among(&subject, law.lost.iter().map(|classes| one_or_list(telling.iter().map(|&index| classes[index]))))
}

pub(super) fn of_piece(piece: &[Atom]) -> String {
    let atom = |Atom { test, weights, constant }: &Atom| {
        let terms = |sign: i64, constant: i64| {
            let own = weights.iter().map(|weight| (sign * weight).max(0).into()).zip(names(weights.len()));
            sum(own.chain([(constant.into(), String::new())]))
        };
        match test {
            Test::Equal => format!("{} == {}", terms(1, 0), terms(-1, *constant)),
            Test::AtMost if weights.iter().all(|&weight| weight <= 0) => format!("{} >= {}", terms(-1, 0), -constant),
            Test::AtMost if *constant == -1 => format!("{} < {}", terms(1, 0), terms(-1, 0)),
            Test::AtMost => format!("{} <= {}", terms(1, 0), terms(-1, *constant)),
            Test::Modulo(modulus) => match sum(weights.iter().map(|&weight| weight.into()).zip(names(weights.len()))) {
                total if total.contains(' ') => format!("({total}) % {modulus} == {constant}"),
                heap => format!("{heap} % {modulus} == {constant}"),
            },
        }
    };
    if piece.is_empty() { "true".into() } else { piece.iter().map(atom).join(" and ") }
}

pub fn of_pieces(law: &Pieces) -> String {
    let pieces = law.orbits.iter().flatten().collect_vec();
    let bracketed = |piece: &&Vec<Atom>| {
        if piece.len() > 1 && pieces.len() > 1 { format!("({})", of_piece(piece)) } else { of_piece(piece) }
    };
    if pieces.is_empty() { "false".into() } else { pieces.iter().map(bracketed).join(" or ") }
}
