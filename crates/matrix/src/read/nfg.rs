//! Gambit's format for strategic games, in its payoff version and its outcome version.

use base::error::{Error, Result};
use dashu_ratio::RBig;

use super::number::{LIMITS, Numeral};
use super::{File, quoted};
use crate::{Game, Names, check_size};

pub(super) fn read(text: &str, file: File) -> Result<(Game, Names)> {
    let mut reader = Reader { text, at: 0, token: 0, file };
    reader.keyword(&["NFG"], "`NFG`, with which a .nfg file begins")?;
    reader.keyword(&["1"], "the version, 1")?;
    reader.keyword(&["R", "D"], "`R` or `D`")?;
    let title = reader.label()?.ok_or_else(|| reader.expected("the title, in quotes"))?;
    let players = reader.players()?;

    reader.expect('{', "`{` before the strategies")?;
    let (strategies, size) = if reader.comes('{') {
        let strategies = [reader.labels("a strategy's name")?, reader.labels("a strategy's name")?];
        let size = strategies.each_ref().map(|names| names.len() as u64);
        (strategies, size)
    } else {
        (Default::default(), [reader.count("the number of rows")?, reader.count("the number of columns")?])
    };
    check_size(size[0], size[1]).map_err(|error| reader.error(error))?;
    reader.expect('}', "`}` after the strategies of the two players")?;
    let _comment = reader.label()?;

    let [rows, columns] = size.map(|count| count as usize);
    let outcomes = if reader.takes('{') { Some(reader.outcomes()?) } else { None };
    let mut cells = Vec::new();
    while cells.len() < rows * columns {
        if reader.is_at_end() {
            let found = cells.len();
            return Err(reader.error(format!("the file ends after {found} of the {rows} × {columns} cells")));
        }
        let cell = match &outcomes {
            Some(outcomes) => reader.outcome(outcomes)?,
            None => reader.payoffs(false)?,
        };
        file.limits.push(&mut cells, cell)?;
    }
    if !reader.is_at_end() {
        return Err(reader.expected(&format!("the end of the file after the {rows} × {columns} cells")));
    }
    // In the file the row changes fastest.
    file.limits.ensure_room::<[RBig; 2]>(cells.len())?;
    let [first, second]: [Vec<_>; 2] = [0, 1].map(|player| {
        (0..rows * columns).map(|at| std::mem::take(&mut cells[at % columns * rows + at / columns][player])).collect()
    });
    Ok((Game::new(columns, [&first, &second], file.limits)?, Names::new(title, players, strategies, [rows, columns])))
}

struct Reader<'a> {
    text: &'a str,
    /// In bytes: how far it has read, and where the latest token begins.
    at: usize,
    token: usize,
    file: File<'a>,
}

impl<'a> Reader<'a> {
    /// What is left from the next token on.
    fn rest(&mut self) -> &'a str {
        let rest = self.text[self.at..].trim_start();
        self.at = self.text.len() - rest.len();
        self.token = self.at;
        rest
    }

    fn is_at_end(&mut self) -> bool {
        self.rest().is_empty()
    }

    fn comes(&mut self, mark: char) -> bool {
        self.rest().starts_with(mark)
    }

    fn takes(&mut self, mark: char) -> bool {
        let comes = self.comes(mark);
        self.at += usize::from(comes);
        comes
    }

    fn expect(&mut self, mark: char, what: &str) -> Result<()> {
        if self.takes(mark) { Ok(()) } else { Err(self.expected(what)) }
    }

    fn word(&mut self) -> &'a str {
        let word = first_word(self.rest());
        self.at += word.len();
        word
    }

    fn keyword(&mut self, allowed: &[&str], what: &str) -> Result<()> {
        let word = self.word();
        if allowed.iter().any(|allowed| word.eq_ignore_ascii_case(allowed)) { Ok(()) } else { Err(self.expected(what)) }
    }

    fn count(&mut self, what: &str) -> Result<u64> {
        self.word().parse().map_err(|_| self.expected(what))
    }

    /// Text in quotes, if that comes next. A backslash takes a quote or another backslash literally, and is otherwise
    /// itself.
    fn label(&mut self) -> Result<Option<String>> {
        if !self.takes('"') {
            return Ok(None);
        }
        let mut label = String::new();
        let mut letters = self.text[self.at..].char_indices().peekable();
        while let Some((at, letter)) = letters.next() {
            match letter {
                '"' => {
                    self.at += at + 1;
                    return Ok(Some(label));
                }
                '\\' => {
                    label.push(letters.next_if(|(_, next)| matches!(next, '"' | '\\')).map_or('\\', |(_, next)| next))
                }
                _ => label.push(letter),
            }
        }
        Err(self.error("this quote is never closed"))
    }

    fn labels(&mut self, what: &str) -> Result<Vec<String>> {
        self.expect('{', &format!("`{{` before {what}"))?;
        let mut labels = Vec::new();
        while let Some(label) = self.label()? {
            self.file.limits.check()?;
            self.file.limits.push(&mut labels, label)?;
        }
        self.expect('}', &format!("{what} in quotes, or `}}`")).map(|()| labels)
    }

    fn players(&mut self) -> Result<[String; 2]> {
        self.rest();
        let start = self.token;
        self.labels("a player's name")?.try_into().map_err(|players: Vec<_>| {
            self.token = start;
            let count = match players.len() {
                0 => "no players".into(),
                1 => "one player".into(),
                3 => "three players".into(),
                count => format!("{count} players"),
            };
            self.error(format!("the game has {count}; only two-player games are solved"))
        })
    }

    /// A payoff for each player. In an outcome each may be followed by a comma.
    fn payoffs(&mut self, commas: bool) -> Result<[RBig; 2]> {
        self.file.limits.check()?;
        let mut payoff = |what| {
            let numeral = Numeral::of(self.word(), '.', &[]).ok_or_else(|| self.expected(what))?;
            let value = numeral.value().ok_or_else(|| self.error(LIMITS));
            if commas {
                self.takes(',');
            }
            value
        };
        Ok([payoff("the first player's payoff")?, payoff("the second player's payoff")?])
    }

    /// The payoffs of the outcomes by number. Number 0 is the null outcome.
    fn outcomes(&mut self) -> Result<Vec<[RBig; 2]>> {
        let mut outcomes = vec![[RBig::ZERO; 2]];
        while self.takes('{') {
            self.label()?.ok_or_else(|| self.expected("the outcome's name, in quotes"))?;
            let payoffs = self.payoffs(true)?;
            self.file.limits.push(&mut outcomes, payoffs)?;
            self.expect('}', "`}` after the outcome's two payoffs")?;
        }
        self.expect('}', "an outcome in braces, or `}`").map(|()| outcomes)
    }

    fn outcome(&mut self, outcomes: &[[RBig; 2]]) -> Result<[RBig; 2]> {
        self.file.limits.check()?;
        let what = || format!("the number of an outcome, from 0 to {}", outcomes.len() - 1);
        let outcome = self.word().parse().ok().and_then(|number: usize| outcomes.get(number));
        outcome.cloned().ok_or_else(|| self.expected(&what()))
    }

    fn expected(&self, what: &str) -> Error {
        let rest = &self.text[self.token..];
        let found = match (rest.chars().next(), first_word(rest)) {
            (None, _) => "the end of the file".into(),
            (Some(mark), "") => format!("`{mark}`"),
            (_, word) => quoted(word),
        };
        self.error(format!("expected {what}, and found {found}"))
    }

    fn error(&self, message: impl std::fmt::Display) -> Error {
        let before = &self.text[..self.token];
        let column = before.chars().rev().take_while(|&letter| letter != '\n').count() + 1;
        self.file.error_at(before.matches('\n').count() + 1, column, message)
    }
}

fn first_word(text: &str) -> &str {
    text.split(|letter: char| letter.is_whitespace() || "{},\"".contains(letter)).next().unwrap_or("")
}
