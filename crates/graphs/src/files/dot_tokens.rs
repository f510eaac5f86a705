//! The tokens of Graphviz's DOT language.

use std::borrow::Cow;
use std::fmt;

use base::error::Result;

use super::{excerpt, mistake};

const KEYWORDS: [&str; 6] = ["strict", "graph", "digraph", "subgraph", "node", "edge"];
const SIGNS: [&str; 10] = ["--", "->", "{", "}", "[", "]", ";", ",", ":", "="];

#[derive(PartialEq)]
pub(super) enum Token<'a> {
    Name(Cow<'a, str>),
    /// A keyword or a sign.
    Fixed(&'static str),
    End,
}

impl fmt::Display for Token<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Name(name) => f.write_str(&excerpt(name)),
            Self::Fixed(fixed) => write!(f, "`{fixed}`"),
            Self::End => f.write_str("the end of the file"),
        }
    }
}

pub(super) struct Tokens<'a> {
    rest: &'a str,
    /// The line on which `rest` begins.
    line: usize,
}

impl<'a> Tokens<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { rest: text.trim_end(), line: 1 }
    }

    /// The next token, and its line.
    pub fn next(&mut self) -> Result<(Token<'a>, usize)> {
        self.skip_blanks()?;
        let (rest, line) = (self.rest, self.line);
        let token = match rest.chars().next() {
            None => Token::End,
            Some('"') => Token::Name(self.joined_strings()?.into()),
            Some('<') => Token::Name(self.html()?.into()),
            _ if let Some(sign) = SIGNS.into_iter().find(|sign| rest.starts_with(sign)) => {
                self.take(sign.len());
                Token::Fixed(sign)
            }
            Some(first) => {
                let word = self.word(first)?;
                let keyword = KEYWORDS.into_iter().find(|keyword| keyword.eq_ignore_ascii_case(word));
                keyword.map_or(Token::Name(word.into()), Token::Fixed)
            }
        };
        Ok((token, line))
    }

    fn take(&mut self, bytes: usize) -> &'a str {
        let taken;
        (taken, self.rest) = self.rest.split_at(bytes);
        self.line += taken.bytes().filter(|&byte| byte == b'\n').count();
        taken
    }

    fn skip_blanks(&mut self) -> Result<()> {
        loop {
            self.take(self.rest.len() - self.rest.trim_start().len());
            if self.rest.starts_with("//") || self.rest.starts_with('#') {
                self.take(self.rest.find('\n').unwrap_or(self.rest.len()));
            } else if let Some(comment) = self.rest.strip_prefix("/*") {
                self.take(comment.find("*/").ok_or_else(|| mistake(self.line, "this comment is never closed"))? + 4);
            } else {
                return Ok(());
            }
        }
    }

    /// A name or a numeral.
    fn word(&mut self, first: char) -> Result<&'a str> {
        let is_letter = |letter: char| {
            letter.is_ascii_alphanumeric() || letter == '_' || !letter.is_ascii() && !letter.is_whitespace()
        };
        if !is_letter(first) && !matches!(first, '-' | '.') {
            return Err(mistake(self.line, format!("{first:?} has no meaning here"))
                .with_hint("a name that is not one word goes in double quotes"));
        }
        let sign = usize::from(first == '-');
        let length = self.rest[sign..].find(|letter| !is_letter(letter) && letter != '.');
        let word = self.take(length.map_or(self.rest.len(), |length| sign + length));
        let digits = word[sign..].replacen('.', "", 1);
        let is_numeral = !digits.is_empty() && digits.bytes().all(|digit| digit.is_ascii_digit());
        if is_numeral || !first.is_ascii_digit() && word.chars().all(is_letter) {
            return Ok(word);
        }
        Err(mistake(self.line, format!("{} is no name or number", excerpt(word)))
            .with_hint("edges are written a -- b or a -> b, and a name that is not one word goes in double quotes"))
    }

    /// A string in quotes, and those that `+` joins to it.
    fn joined_strings(&mut self) -> Result<String> {
        let mut text = String::new();
        loop {
            self.string(&mut text)?;
            self.skip_blanks()?;
            if !self.rest.starts_with('+') {
                return Ok(text);
            }
            self.take(1);
            self.skip_blanks()?;
            if !self.rest.starts_with('"') {
                return Err(mistake(self.line, "`+` joins only strings in quotes"));
            }
        }
    }

    fn string(&mut self, text: &mut String) -> Result<()> {
        let mut letters = self.rest.char_indices().skip(1);
        while let Some((at, letter)) = letters.next() {
            match letter {
                '"' => {
                    self.take(at + 1);
                    return Ok(());
                }
                '\\' => match letters.next() {
                    Some((_, '"')) => text.push('"'),
                    Some((_, '\n')) | None => {}
                    Some((_, other)) => text.extend(['\\', other]),
                },
                _ => text.push(letter),
            }
        }
        Err(mistake(self.line, "this quote is never closed"))
    }

    fn html(&mut self) -> Result<&'a str> {
        let mut open = 0;
        let closes = |letter: char| {
            open += i64::from(letter == '<') - i64::from(letter == '>');
            open == 0
        };
        let end = self.rest.find(closes).ok_or_else(|| mistake(self.line, "this `<` is never closed"))?;
        Ok(&self.take(end + 1)[1..end])
    }
}
