//! Text to tokens.

use std::ops::Range;
use std::sync::Arc;

use base::error::{Error, Place, Result, Source};
use dashu_int::UBig;
use dashu_ratio::RBig;
use data::{Datum, MAX_BITS};
use values::Simple;

pub(super) const KEYWORDS: [&str; 11] =
    ["and", "or", "not", "if", "then", "else", "for", "in", "assert", "true", "false"];
/// Longer ones first.
const SIGNS: [&str; 28] = [
    "**", "//", "==", "!=", "<=", ">=", "<>", "->", "..", "+-", "+", "-", "*", "/", "%", "<", ">", "=", "(", ")", "[",
    "]", "{", "}", ",", ";", ":", ".",
];
/// A line that begins with one of these goes on from the line before.
const CONTINUING: [&str; 4] = ["and", "or", "then", "else"];

#[derive(Clone)]
pub(super) enum Kind {
    /// A number or text.
    Literal(Datum),
    Name,
    /// `^`, `^^`, `^3`, with any star that is glued on.
    Ups(Simple),
    /// One or more of `|`.
    Bars,
    /// A keyword, a sign or the end of a line.
    Fixed(&'static str),
    End,
}

#[derive(Clone)]
pub(super) struct Token {
    pub kind: Kind,
    pub span: Range<usize>,
}

impl Token {
    pub fn is(&self, fixed: &str) -> bool {
        matches!(self.kind, Kind::Fixed(own) if own == fixed)
    }

    /// How it changes the number of open brackets.
    pub fn brackets_opened(&self) -> isize {
        match self.kind {
            Kind::Fixed("(" | "[" | "{") => 1,
            Kind::Fixed(")" | "]" | "}") => -1,
            _ => 0,
        }
    }
}

/// The tokens of a program, the last of them [`Kind::End`].
pub(super) fn tokenize(source: &Arc<Source>) -> Result<Vec<Token>> {
    let mut lexer = Lexer { source, at: 0 };
    let mut tokens: Vec<Token> = Vec::new();
    let mut open_brackets = 0usize;
    loop {
        lexer.skip_blanks();
        let start = lexer.at;
        let token = Token { kind: lexer.token()?, span: start..lexer.at };
        open_brackets = open_brackets.saturating_add_signed(token.brackets_opened());
        match token.kind {
            Kind::Fixed("\n") if open_brackets > 0 || tokens.last().is_none_or(|last| last.is("\n")) => continue,
            Kind::Fixed(word) if CONTINUING.contains(&word) => drop(tokens.pop_if(|last| last.is("\n"))),
            Kind::End => {
                tokens.pop_if(|last| last.is("\n"));
                let end = tokens.last().map_or(0, |last| last.span.end);
                tokens.push(Token { kind: Kind::End, span: end..end });
                return Ok(tokens);
            }
            _ => {}
        }
        tokens.push(token);
    }
}

struct Lexer<'a> {
    source: &'a Arc<Source>,
    at: usize,
}

impl<'a> Lexer<'a> {
    fn rest(&self) -> &'a str {
        &self.source.text[self.at..]
    }

    fn take_while(&mut self, keep: impl Fn(char) -> bool) -> &'a str {
        let rest = self.rest();
        let taken = &rest[..rest.find(|letter| !keep(letter)).unwrap_or(rest.len())];
        self.at += taken.len();
        taken
    }

    fn next_letter(&mut self) -> Option<char> {
        self.rest().chars().next().inspect(|letter| self.at += letter.len_utf8())
    }

    fn error(&self, start: usize, message: impl Into<String>) -> Error {
        Error::input(message).at(&Place { source: self.source.clone(), span: start..self.at })
    }

    fn skip_blanks(&mut self) {
        self.take_while(|letter| !is_line_end(letter) && (letter.is_whitespace() || letter == '\u{feff}'));
        if self.rest().starts_with('#') {
            self.take_while(|letter| !is_line_end(letter));
        }
    }

    fn token(&mut self) -> Result<Kind> {
        let (start, rest) = (self.at, self.rest());
        let Some(first) = rest.chars().next() else { return Ok(Kind::End) };
        if first.is_ascii_digit() || self.at_decimals() {
            return self.number().map(Kind::Literal);
        }
        if first.is_alphabetic() || first == '_' {
            let word = self.take_while(is_name_letter);
            return Ok(KEYWORDS.into_iter().find(|&keyword| keyword == word).map_or(Kind::Name, Kind::Fixed));
        }
        if first == '^' {
            return Ok(Kind::Ups(self.ups()));
        }
        if !self.take_while(|letter| letter == '|').is_empty() {
            return Ok(Kind::Bars);
        }
        if let Some(sign) = SIGNS.into_iter().find(|sign| rest.starts_with(sign)) {
            self.at += sign.len();
            return Ok(Kind::Fixed(sign));
        }
        self.next_letter();
        if is_line_end(first) {
            return Ok(Kind::Fixed("\n"));
        }
        if matches!(first, '"' | '\'') {
            return self.text(start, first).map(Kind::Literal);
        }
        let error = self.error(start, format!("the character {first:?} has no meaning here"));
        Err(match first {
            '“' | '”' | '‘' | '’' => error.with_hint("text goes in straight quotes: \"…\""),
            '−' | '–' => error.with_hint("a minus sign is written -"),
            '↑' | '↓' | '⇑' | '⇓' | '∗' | '±' => error.with_hint("game(\"…\") reads the books' signs"),
            '&' => error.with_hint("tests are joined with the word and; game(\"1 & 0\") reads a loopy value"),
            '!' => error.with_hint("tests are joined with the words and, or, not"),
            _ => error,
        })
    }

    fn ups(&mut self) -> Simple {
        let arrows = self.take_while(|letter| letter == '^').len();
        let ups = if arrows == 1 { self.digits_or_one() } else { arrows.into() };
        let starred = self.rest().starts_with('*');
        self.at += usize::from(starred);
        Simple { ups: ups.into(), star: if starred { self.digits_or_one() } else { UBig::ZERO }.into(), ..Simple::ZERO }
    }

    fn digits_or_one(&mut self) -> UBig {
        self.take_while(|letter| letter.is_ascii_digit()).parse().unwrap_or(UBig::ONE)
    }

    fn at_decimals(&self) -> bool {
        self.rest().strip_prefix('.').is_some_and(|after| after.starts_with(|letter: char| letter.is_ascii_digit()))
    }

    fn number(&mut self) -> Result<Datum> {
        let start = self.at;
        let is_digit = |letter: char| letter.is_ascii_digit() || letter == '_';
        let mut digits = self.take_while(is_digit).replace('_', "");
        let whole_digits = digits.len();
        if self.at_decimals() {
            self.at += 1;
            digits.push_str(&self.take_while(is_digit).replace('_', ""));
        }
        if !self.take_while(is_name_letter).is_empty() {
            return Err(self
                .error(start, format!("{} is no number", &self.source.text[start..self.at]))
                .with_hint("a product is written 2*x, and a power of ten 10**6"));
        }
        let too_long = || self.error(start, Datum::too_many_bits().to_string());
        if digits.len() > MAX_BITS / 3 {
            return Err(too_long());
        }
        let numerator: UBig = digits.parse().expect("only digits were taken");
        Datum::number(RBig::from_parts(numerator.into(), UBig::from(10u8).pow(digits.len() - whole_digits)))
            .map_err(|_| too_long())
    }

    fn text(&mut self, start: usize, quote: char) -> Result<Datum> {
        let mut text = String::new();
        loop {
            match self.next_letter() {
                Some(letter) if letter == quote => return Ok(text.into()),
                Some('\\') => text.push(self.escape()?),
                Some('\r') if self.rest().starts_with('\n') => {}
                Some(letter) => text.push(letter),
                None => {
                    self.at = start + 1;
                    return Err(self.error(start, "this quote is never closed"));
                }
            }
        }
    }

    fn escape(&mut self) -> Result<char> {
        let start = self.at - 1;
        let letter = match self.next_letter() {
            Some('n') => Some('\n'),
            Some('r') => Some('\r'),
            Some('t') => Some('\t'),
            Some('u') if self.next_letter() == Some('{') => {
                let code = u32::from_str_radix(self.take_while(|letter| letter.is_ascii_hexdigit()), 16);
                code.ok().and_then(char::from_u32).filter(|_| self.next_letter() == Some('}'))
            }
            other => other.filter(|letter| matches!(letter, '\\' | '"' | '\'')),
        };
        letter.ok_or_else(|| self.error(start, "this escape is unknown").with_hint("a backslash is written \\\\"))
    }
}

fn is_name_letter(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_'
}

fn is_line_end(letter: char) -> bool {
    matches!(letter, '\n' | '\r')
}
