//! What a picture calls a game: `Nim (3, 4, 5)`, and never the program that makes it.

use itertools::Itertools;

/// The rulesets that hold the user's own rules, and so have no name.
const OWN_RULES: [&str; 7] =
    ["impartial", "partizan", "board_game", "graph_game", "impartial_variant", "maker_breaker", "scoring"];
/// A name of the language has no apostrophe.
const POSSESSIVES: [&str; 2] = ["grundys", "dawsons"];
const SMALL_WORDS: [&str; 4] = ["and", "but", "of", "with"];
const LONGEST_NUMBERS: usize = 30;

/// From the notation of a position, a ruleset, a graph or a value, which may be cut short. A function has no name.
pub(super) fn plain_name(notation: &str) -> Option<String> {
    let names: Option<Vec<_>> = terms(notation).into_iter().map(of_term).collect();
    names.map(|names| names.join(" + "))
}

/// `toads_and_frogs` as `Toads and Frogs`. One letter stays as it is.
pub(super) fn capitalised(name: &str) -> String {
    let word = |(index, word): (usize, &str)| {
        let mut letters = word.chars();
        let is_small = name.len() == 1 || index > 0 && SMALL_WORDS.contains(&word);
        let capital: String = letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect();
        match capital.strip_suffix('s') {
            _ if is_small => word.into(),
            Some(owner) if POSSESSIVES.contains(&word) => format!("{owner}’s"),
            _ => capital,
        }
    };
    name.split('_').enumerate().map(word).join(" ")
}

fn of_term(term: &str) -> Option<String> {
    let (sign, unsigned) = term.split_at(usize::from(term.starts_with('-')));
    let (name, rest) =
        unsigned.split_at(unsigned.find(|it: char| !it.is_alphanumeric() && it != '_').unwrap_or(unsigned.len()));
    if !name.starts_with(char::is_alphabetic) || !(rest.is_empty() || rest.starts_with('(')) {
        // A value is mathematics, unless it holds a position.
        let is_code =
            term.contains("->") || term.contains(['"', '_']) || term.matches(char::is_alphabetic).any(|it| it != "v");
        return (!is_code).then(|| term.into());
    }
    let inner = || plain_name(rest.strip_prefix('(').map(|inner| inner.strip_suffix(')').unwrap_or(inner))?);
    let plain = match name {
        _ if OWN_RULES.contains(&name) => return None,
        "search" => inner()?,
        "misere" => format!("Misère {}", inner()?),
        "with_pass" => format!("{} with a pass", inner()?),
        _ => [capitalised(name)].into_iter().chain(rest.split_inclusive(')').map_while(numbers)).join(" "),
    };
    Some(format!("{sign}{plain}"))
}

/// Arguments in brackets, if they are a few numbers or an octal code.
fn numbers(group: &str) -> Option<String> {
    let inside = group.strip_prefix('(')?.strip_suffix(')')?.trim_matches('"');
    let is_plain = inside.chars().all(|letter| letter.is_ascii_digit() || ", .".contains(letter));
    (is_plain && inside.contains(|letter: char| letter.is_ascii_digit()) && inside.len() <= LONGEST_NUMBERS)
        .then(|| format!("({inside})"))
}

/// The terms of a sum: the text, split at each ` + ` that is outside brackets and quotes.
fn terms(text: &str) -> Vec<&str> {
    let (mut terms, mut start, mut depth, mut is_quoted) = (Vec::new(), 0, 0, false);
    for (at, letter) in text.char_indices() {
        match letter {
            '"' => is_quoted = !is_quoted,
            _ if is_quoted => {}
            '(' | '[' | '{' => depth += 1,
            ')' | ']' | '}' => depth -= 1,
            ' ' if depth == 0 && at >= start && text[at..].starts_with(" + ") => {
                terms.push(&text[start..at]);
                start = at + " + ".len();
            }
            _ => {}
        }
    }
    terms.push(&text[start..]);
    terms
}

#[cfg(test)]
mod tests {
    use super::plain_name;

    #[test]
    fn a_name_keeps_its_numbers_and_drops_its_code() {
        for (notation, name) in [
            ("nim(3, 4, 5)", Some("Nim (3, 4, 5)")),
            ("octal(\"0.77\")(12)", Some("Octal (0.77) (12)")),
            ("toads_and_frogs(\"T.F\") + -snort(path(3)) + {4|1}", Some("Toads and Frogs + -Snort + {4|1}")),
            ("search(misere(grundys_game(7) + *2))", Some("Misère Grundy’s Game (7) + *2")),
            ("with_pass(nim(2))", Some("Nim (2) with a pass")),
            ("v*", Some("v*")),
            ("clobber(\"xo + (…", Some("Clobber")),
            ("nim(1) + impartial(f)(3)", None),
            ("{nim(1)|0}", None),
            ("(a, b) -> nim(a + b)", None),
            ("n -> n + 1", None),
        ] {
            assert_eq!(plain_name(notation).as_deref(), name, "{notation}");
        }
    }
}
