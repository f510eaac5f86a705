//! Impartial games by their options, as CGSuite and the books on misère play write them: `*[[2], 0]`, or `*[2#0]`.

use base::error::{Error, Result};
use base::shorten::shortened;
use data::Datum;
use engine::position::MAX_FORM;
use engine::rules::Lab;

pub(super) fn read(text: &str, lab: &Lab) -> Result<Datum> {
    // With no commas, each digit is an option. In bouton's own braces a star stands before each number.
    let has_numbers = text.contains([',', '{']) || !text.contains(['[', '(', '#']);
    let plain: String = text.chars().filter(|letter| !letter.is_whitespace()).collect();
    let rest = plain.strip_prefix('*').filter(|rest| rest.starts_with(['[', '('])).unwrap_or(&plain);
    let mut reader = Reader { rest, has_numbers, lab };
    let (game, _) = reader.item(0)?;
    if reader.rest.is_empty() { Ok(game) } else { Err(reader.expected("one game")) }
}

struct Reader<'a> {
    rest: &'a str,
    has_numbers: bool,
    lab: &'a Lab<'a>,
}

impl Reader<'_> {
    /// A game, and whether it ends in a sign.
    fn item(&mut self, depth: usize) -> Result<(Datum, bool)> {
        let (mut game, mut has_sign) = (self.bare_item(depth)?, false);
        loop {
            game = match () {
                _ if self.eat('#') => self.with_options(&[game])?,
                _ if self.eat('_') => Datum::sum_of_games(&[game, self.heap(false)?], self.lab)?,
                _ => return Ok((game, has_sign)),
            };
            has_sign = true;
        }
    }

    fn bare_item(&mut self, depth: usize) -> Result<Datum> {
        let Some((_, closer)) = [('[', ']'), ('(', ')'), ('{', '}')].into_iter().find(|&(opener, _)| self.eat(opener))
        else {
            let is_starred = self.eat('*');
            return self.heap(is_starred);
        };
        if depth == MAX_FORM {
            return Err(Error::input(format!("a game may nest at most {MAX_FORM} deep")));
        }
        let mut items = Vec::new();
        while !self.eat(closer) {
            self.lab.limits.check()?;
            items.push(self.item(depth + 1)?);
            self.eat(',');
        }
        match &items[..] {
            // As CGSuite prints them, the outer brackets around one such item are no game of their own.
            [(only, true)] if depth == 0 && !self.has_numbers => Ok(only.clone()),
            _ => self.with_options(&items.into_iter().map(|(game, _)| game).collect::<Vec<_>>()),
        }
    }

    fn heap(&mut self, is_starred: bool) -> Result<Datum> {
        let digits = self.rest.bytes().take_while(u8::is_ascii_digit).count();
        let (digits, rest) = self.rest.split_at(if self.has_numbers { digits } else { digits.min(1) });
        let size = digits.parse::<u64>().ok().or((is_starred && digits.is_empty()).then_some(1));
        let size = size.ok_or_else(|| self.expected("a Nim heap or a bracket"))?;
        self.rest = rest;
        Datum::value(self.lab.arena().nimber(size.into())?, self.lab)
    }

    fn with_options(&self, options: &[Datum]) -> Result<Datum> {
        Datum::braces([options, options], self.lab)
    }

    fn eat(&mut self, letter: char) -> bool {
        self.rest.strip_prefix(letter).inspect(|rest| self.rest = rest).is_some()
    }

    fn expected(&self, wanted: &str) -> Error {
        Error::input(match self.rest {
            "" => format!("expected {wanted} at the end of the text"),
            rest => format!("expected {wanted} at `{}`", shortened(&rest, 20)),
        })
    }
}
