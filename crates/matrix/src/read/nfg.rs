//! Gambit's format for strategic games, in its payoff version and its outcome version.

use base::error::{Error, Result};
use base::words::plural;
use dashu_ratio::RBig;
use itertools::Itertools;

use super::number::{LIMITS, Numeral};
use super::{File, quoted};
use crate::players::{self, Game};
use crate::{AnyGame, Names, check_size};

pub(super) fn read(text: &str, file: File) -> Result<(AnyGame, Names)> {
    let mut reader = Reader { text, at: 0, token: 0, file };
    reader.keyword(&["NFG"], "`NFG`, with which a .nfg file begins")?;
    reader.keyword(&["1"], "the version, 1")?;
    reader.keyword(&["R", "D"], "`R` or `D`")?;
    let title = reader.label()?.ok_or_else(|| reader.expected("the title, in quotes"))?;
    let players = reader.labels("a player's name")?;
    let count = players.len();
    players::check_players(count as u64).map_err(|error| reader.error(error))?;

    reader.expect('{', "`{` before the strategies")?;
    let (strategies, sizes): (Vec<_>, Vec<_>) = if reader.comes('{') {
        let strategies: Vec<_> = (0..count).map(|_| reader.labels("a strategy's name")).try_collect()?;
        let sizes = strategies.iter().map(|names| names.len() as u64).collect();
        (strategies, sizes)
    } else {
        let size = |player| reader.count(&format!("the number of strategies of player {player}"));
        (Vec::new(), (1..=count).map(size).try_collect()?)
    };
    if let [rows, columns] = sizes[..] {
        check_size(rows, columns).map_err(|error| reader.error(error))?;
    }
    let profiles = players::check_size(&sizes).map_err(|error| reader.error(error))?;
    reader.expect('}', &format!("`}}` after the strategies of {}", plural(count, "player")))?;
    let _comment = reader.label()?;

    let outcomes = if reader.takes('{') { Some(reader.outcomes(count)?) } else { None };
    let (mut given, shape) = (Vec::new(), sizes.iter().join(" × "));
    for found in 0..profiles {
        if reader.is_at_end() {
            return Err(reader.error(format!("the file ends after {found} of the {shape} cells")));
        }
        match &outcomes {
            Some(outcomes) => reader.outcome(outcomes, count, &mut given)?,
            None => reader.payoffs(count, false, &mut given)?,
        }
    }
    if !reader.is_at_end() {
        return Err(reader.expected(&format!("the end of the file after the {shape} cells")));
    }
    // In the file the first player's strategy changes fastest.
    let sizes = sizes.into_iter().map(|size| size as usize).collect_vec();
    file.limits.ensure_room::<RBig>(given.len())?;
    let place = |mut rest: usize| {
        sizes.iter().rev().fold(0, |place, size| {
            let strategy = rest % size;
            rest /= size;
            place * size + strategy
        })
    };
    let places = (0..profiles).map(place).flat_map(|place| place * count..(place + 1) * count);
    let cells = places.map(|at| std::mem::take(&mut given[at])).collect_vec();
    let names = Names::new(title, &players, &strategies, &sizes);
    Ok((Game::new(sizes, &cells, file.limits)?.into(), names))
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

    /// Adds a payoff for each player. In an outcome each may be followed by a comma.
    fn payoffs(&mut self, players: usize, commas: bool, into: &mut Vec<RBig>) -> Result<()> {
        self.file.limits.check()?;
        for player in 1..=players {
            let numeral = Numeral::of(self.word(), '.', &[]);
            let numeral = numeral.ok_or_else(|| self.expected(&format!("the payoff of player {player}")))?;
            self.file.limits.push(into, numeral.value().ok_or_else(|| self.error(LIMITS))?)?;
            if commas {
                self.takes(',');
            }
        }
        Ok(())
    }

    /// The payoffs of one outcome after another. Number 0 is the null outcome.
    fn outcomes(&mut self, players: usize) -> Result<Vec<RBig>> {
        let (mut outcomes, end) =
            (vec![RBig::ZERO; players], format!("`}}` after the outcome's {}", plural(players, "payoff")));
        while self.takes('{') {
            self.label()?.ok_or_else(|| self.expected("the outcome's name, in quotes"))?;
            self.payoffs(players, true, &mut outcomes)?;
            self.expect('}', &end)?;
        }
        self.expect('}', "an outcome in braces, or `}`").map(|()| outcomes)
    }

    fn outcome(&mut self, outcomes: &[RBig], players: usize, into: &mut Vec<RBig>) -> Result<()> {
        self.file.limits.check()?;
        let what = || format!("the number of an outcome, from 0 to {}", outcomes.len() / players - 1);
        let outcome = self.word().parse().ok().and_then(|number| outcomes.chunks(players).nth(number));
        let outcome = outcome.ok_or_else(|| self.expected(&what()))?;
        outcome.iter().try_for_each(|payoff| self.file.limits.push(into, payoff.clone()))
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
