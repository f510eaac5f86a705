//! A pupil's rule for the lost positions, in every way that it can be read.
//!
//! Nothing is guessed. The grammar gives all the meanings of a rule, and those that say the same of every position
//! count as one.

mod arithmetic;
mod chart;
mod claim;
mod properties;
mod sentences;
mod sequence;
mod term;
mod tokens;

use bouton::{Error, ErrorKind, Format, Result, Session};
use reports::check::rule::{Reading, RuleQuestion};

use chart::{Chart, Grammar, Meaning, is_form_of};
use claim::{Claim, PRELUDE};
use term::Term;

const FUNCTIONS: [&str; 9] = ["abs", "bit_count", "ceil", "floor", "gcd", "isqrt", "max", "min", "xor"];
/// What a single heap may be called in any game.
const NOUNS: [&str; 6] = ["amount", "heap", "number", "position", "size", "value"];
/// More than this are no help to choose from.
const MOST_READINGS: usize = 6;

/// At least one reading, and no two that agree.
pub fn readings(question: &RuleQuestion, session: &mut Session) -> Result<Vec<Reading>> {
    let names: &[_] = match question.meanings.len() {
        1 => &["n"],
        2 => &["a", "b"],
        3 => &["a", "b", "c"],
        _ => return Err(Error::input("a rule is about one, two or three numbers")),
    };
    let mut read = |words: String, code: &str, uses_third: bool| {
        // A rule that says nothing of the third heap is about two.
        let heaps = if uses_third { names.len() } else { names.len().min(2) };
        let program = format!("{PRELUDE}rule({}) = ({code}\n)\n", names.join(", "));
        let says = verdicts(&program, heaps, &question.positions, session)?;
        Ok::<_, Error>(Reading { words, program, heaps, says })
    };
    let claims = match claims(question, names) {
        Ok(claims) => claims,
        // What is not in the grammar may be an expression of the language. Its errors could give answers away.
        Err(error) => {
            let uses_third = question.text.split(|letter: char| !letter.is_alphanumeric()).any(|word| word == "c");
            let reading = read(question.text.trim().into(), &question.text, uses_third);
            return reading
                .map(|reading| vec![reading])
                .map_err(|other| if other.is_refusal() { error } else { other });
        }
    };
    let mut readings: Vec<Reading> = Vec::new();
    for claim in claims {
        let reading = read(claim.words(), &claim.code(), claim.mentions(&Term::Heap("c"))).map_err(|error| {
            if error.kind() == ErrorKind::Input {
                error.during(format!("when I read it as “{}”", claim.words()))
            } else {
                error
            }
        })?;
        if readings.iter().all(|earlier| earlier.says != reading.says) {
            readings.push(reading);
        }
    }
    if readings.len() > MOST_READINGS { Err(too_many()) } else { Ok(readings) }
}

fn too_many() -> Error {
    Error::input("that rule can be read in too many ways").with_hint("put brackets around what belongs together")
}

/// What the rule says of each position, unless that has more heaps than the rule is about.
fn verdicts(program: &str, heaps: usize, positions: &[Vec<u32>], session: &mut Session) -> Result<Vec<Option<bool>>> {
    let is_covered = |position: &Vec<u32>| position.iter().skip(heaps).all(|&size| size == 0);
    let covered: Vec<_> = positions.iter().filter(|position| is_covered(position)).collect();
    let arguments: Vec<_> = (0..positions.first().map_or(0, Vec::len)).map(|index| format!("p[{index}]")).collect();
    let answer = session.eval(&format!("{program}[rule({}) for p in {covered:?}]", arguments.join(", ")))?;
    let json = answer.map(|answer| answer.render(Format::Json, session.limits())).transpose()?.unwrap_or_default();
    let mut truths = serde_json::from_str::<Vec<bool>>(&json).map_err(|_| no_claim())?.into_iter();
    Ok(positions.iter().map(|position| if is_covered(position) { truths.next() } else { None }).collect())
}

fn no_claim() -> Error {
    Error::input("a rule has to be true or false of each position")
}

fn claims(question: &RuleQuestion, names: &'static [&'static str]) -> Result<Vec<Claim>> {
    let tokens = tokens::tokens(&question.text)?;
    let grammar = Grammar::new(&[arithmetic::ARITHMETIC, properties::PROPERTIES, sentences::SENTENCES]);
    let heaps: Vec<_> = names.iter().copied().map(Term::Heap).collect();
    let vocabulary = Vocabulary::new(question, names, &tokens)?;
    let mut chart = Chart::new(&grammar, &tokens, &heaps, |token| vocabulary.kind_of(token));
    let meanings = chart.whole("rule");
    let claims = meanings.iter().filter_map(|meaning| match meaning {
        Meaning::Claim(claim) if !claim.mentions(&Term::Any) => Some(claim.clone()),
        _ => None,
    });
    let claims: Vec<_> = claims.collect();
    let unknown = tokens.iter().find(|token| !grammar.knows(token) && vocabulary.kind_of(token).is_none());
    let unread = |reason: &str| Error::input(format!("I could not read that rule{reason}"));
    let advice = "try to write it like one of the examples";
    Err(match unknown {
        _ if chart.has_too_many => too_many(),
        _ if !claims.is_empty() => return Ok(claims),
        Some(token) => unread(&format!(", because I do not know “{token}”")).with_hint(advice),
        None if !chart.whole("value").is_empty() => no_claim().with_hint("say what that number has to be"),
        None if tokens.iter().any(|token| token == "…") => {
            unread(", because I cannot tell how the list goes on").with_hint("give more of it, or say it in words")
        }
        None => unread("").with_hint(advice),
    })
}

/// The tokens that mean something by themselves in one game.
struct Vocabulary {
    names: &'static [&'static str],
    /// The game's own words for its one number. So "left" is known of flags, and not in a race, where it is not n.
    nouns: Vec<String>,
    x_is_the_heap: bool,
}

impl Vocabulary {
    fn new(question: &RuleQuestion, names: &'static [&'static str], tokens: &[String]) -> Result<Self> {
        let mut nouns = Vec::new();
        if let [meaning] = &question.meanings[..] {
            nouns = tokens::tokens(meaning)?;
            nouns.retain(|word| !matches!(word.as_str(), "of" | "at"));
            let kin = [("left", "remaining"), ("start", "starting")];
            let kin = kin.into_iter().filter(|(word, _)| meaning.contains(word)).map(|(_, other)| other);
            nouns.extend(NOUNS.into_iter().chain(kin).map(String::from));
        }
        Ok(Self { names, nouns, x_is_the_heap: names.len() == 1 && tokens.iter().all(|token| token != "n") })
    }

    fn kind_of(&self, token: &str) -> Option<(&'static str, Meaning)> {
        let (kind, term) = if let Some(name) = self.names.iter().find(|name| **name == token) {
            ("letter", Term::Heap(name))
        } else if let Some(name) = FUNCTIONS.into_iter().find(|name| *name == token) {
            ("function", Term::Call(name, Vec::new()))
        } else if token == "x" && self.x_is_the_heap {
            ("letter", Term::Heap("n"))
        } else if matches!(token, "k" | "m" | "x") {
            ("letter", Term::Any)
        } else if token.starts_with(|first: char| first.is_ascii_digit()) {
            // The end of 1,000 is no number.
            let is_plain = !token.starts_with('0') || token == "0" || token.starts_with("0.");
            ("number", is_plain.then(|| Term::Number(token.into()))?)
        } else {
            let is_noun = self.nouns.iter().any(|noun| is_form_of(token, noun) || is_form_of(noun, token));
            return is_noun.then_some(("noun", Meaning::Nothing));
        };
        Some((kind, Meaning::Terms(vec![term])))
    }
}
