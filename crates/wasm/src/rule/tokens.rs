//! A rule as a row of words, numbers and signs, each in one spelling.

use bouton::{Error, Result};

/// Every stretch of a rule is tried against the grammar, so a long one would be slow.
const MOST_TOKENS: usize = 120;

const UNITS: &str = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen \
                     sixteen seventeen eighteen nineteen";
const TENS: &str = "twenty thirty forty fifty sixty seventy eighty ninety";

/// What people write, and the tokens that stand for it. Of two signs that begin alike, the longer comes first.
#[rustfmt::skip]
const SIGNS: &[(&str, &str)] = &[
    ("...", "…"), ("..", "…"), ("===", "="), ("==", "="), ("!=", "not ="), ("=/=", "not ="), ("<>", "not ="),
    ("≠", "not ="), ("≢", "not ="), ("≡", "="), ("<=", "≤"), ("=<", "≤"), (">=", "≥"), ("**", "**"), ("//", "//"),
    ("&&", "and"), ("&", "and"), ("||", "or"), ("×", "*"), ("·", "*"), ("÷", "/"), ("−", "-"), ("–", "-"),
    ("⊕", "xor"), ("²", "** 2"), ("³", "** 3"), ("∈", "in"), (";", ","), ("{", "["), ("}", "]"),
];

#[rustfmt::skip]
const SYNONYMS: &[(&str, &str)] = &[
    ("the", ""), ("do", ""), ("does", ""), ("always", ""), ("are", "is"), ("isn't", "is not"),
    ("aren't", "is not"), ("doesn't", "not"), ("don't", "not"), ("can't", "not can"), ("cannot", "not can"),
    ("it's", "it is"), ("they're", "they is"), ("there's", "there is"), ("have", "has"), ("modulo", "mod"),
    ("pile", "heap"), ("piles", "heaps"), ("row", "heap"), ("rows", "heaps"), ("etc", "…"), ("fewer", "less"),
    ("smaller", "less"), ("greater", "more"), ("bigger", "more"), ("larger", "more"), ("biggest", "largest"),
    ("losing", "lost"), ("nimsum", "nim sum"), ("goes", "go"), ("1st", "first"), ("2nd", "second"), ("3rd", "third"),
    ("fourth", "4 th"), ("fifth", "5 th"), ("sixth", "6 th"), ("seventh", "7 th"), ("eighth", "8 th"),
    ("ninth", "9 th"), ("tenth", "10 th"), ("eleventh", "11 th"), ("never", "not"), ("fib", "fibonacci"),
];

pub fn tokens(rule: &str) -> Result<Vec<String>> {
    let text = rule.to_lowercase().replace('’', "'");
    let (mut rest, mut tokens) = (text.trim_start(), Vec::<String>::new());
    while !rest.is_empty() {
        let (written, after) = rest.split_at(first_length(rest));
        let usual = SIGNS.iter().chain(SYNONYMS).find(|(other, _)| *other == written).map_or(written, |pair| pair.1);
        tokens.extend(usual.split_whitespace().map(String::from));
        let is_joined = |rest: &&str| is_word(written) && is_word(rest);
        rest = after.strip_prefix('-').filter(is_joined).unwrap_or(after).trim_start();
        if tokens.len() > MOST_TOKENS {
            return Err(Error::input(format!("a rule has at most {MOST_TOKENS} words, numbers and signs")));
        }
    }
    while tokens.pop_if(|last| matches!(last.as_str(), "." | "!" | "?" | ",")).is_some() {}
    Ok(with_numerals(tokens))
}

/// Whether it begins with a word, and not with a name of one letter.
fn is_word(text: &str) -> bool {
    text.chars().take(2).filter(|letter| letter.is_alphabetic()).count() == 2
}

fn first_length(text: &str) -> usize {
    let run = |text: &str, fits: fn(char) -> bool| text.find(|letter| !fits(letter)).unwrap_or(text.len());
    let digits = |text: &str| run(text, |letter| letter.is_ascii_digit());
    let first = text.chars().next().unwrap_or_default();
    let mut fixed = SIGNS.iter().map(|pair| pair.0).chain(["1st", "2nd", "3rd"]);
    if let Some(sign) = fixed.find(|sign| text.starts_with(sign)) {
        sign.len()
    } else if first.is_ascii_digit() {
        let whole = digits(text);
        whole + text[whole..].strip_prefix('.').map(digits).filter(|&places| places > 0).map_or(0, |places| places + 1)
    } else if first.is_alphabetic() {
        run(text, |letter| letter.is_alphabetic() || matches!(letter, '\'' | '_'))
    } else {
        first.len_utf8()
    }
}

/// `twenty one` becomes 21, and `one hundred` 100.
fn with_numerals(tokens: Vec<String>) -> Vec<String> {
    let place = |list: &str, word: &str| list.split(' ').position(|known| known == word);
    let (mut tokens, mut numerals) = (tokens.into_iter().peekable(), Vec::new());
    while let Some(token) = tokens.next() {
        let number = if let Some(tens) = place(TENS, &token) {
            let units = tokens.next_if(|next| matches!(place(UNITS, next), Some(1..=9)));
            Some(10 * (tens + 2) + units.and_then(|word| place(UNITS, &word)).unwrap_or(0))
        } else if token == "hundred" || token == "one" && tokens.next_if_eq("hundred").is_some() {
            Some(100)
        } else {
            place(UNITS, &token)
        };
        numerals.push(number.map_or(token, |number| number.to_string()));
    }
    numerals
}
