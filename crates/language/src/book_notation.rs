//! Values as CGSuite and the books print them. Nothing is multiplied here: what stands side by side is added.

use base::error::{Error, Result};
use base::stack::with_stack;
use dashu_int::{IBig, UBig};
use dashu_ratio::RBig;
use data::Datum;
use engine::rules::Lab;
use values::{LoopyGame, Player, Value};

use super::book_loops::{Loops, Parsed};
use super::parser_notation::{Barred, split_at_main_bar};

const MAX_DEPTH: usize = 200;

/// Each sign of the books, and its plain spelling.
const SIGNS: [(char, &str); 13] = [
    ('↑', "^"),
    ('↓', "v"),
    ('⇑', "^^"),
    ('⇓', "vv"),
    ('∗', "*"),
    ('±', "+-"),
    ('−', "-"),
    ('–', "-"),
    ('∣', "|"),
    ('‖', "||"),
    ('⧾', "tiny"),
    ('⧿', "miny"),
    ('⁄', "/"),
];

pub(super) fn read(text: &str, lab: &Lab) -> Result<Datum> {
    let plain = plain_spelling(text);
    let mut reader = Reader { rest: &plain, depth: 0, loops: Loops::default(), lab };
    let mut options = reader.contents()?;
    match options.pop() {
        Some(game) if options.is_empty() && reader.rest.is_empty() => game.closed(),
        _ => Err(reader.expected("one game")),
    }
}

fn plain_spelling(text: &str) -> String {
    let raised = |letter: char| {
        ["⁰¹²³⁴⁵⁶⁷⁸⁹", "₀₁₂₃₄₅₆₇₈₉"].iter().find_map(|digits| digits.chars().position(|digit| digit == letter))
    };
    let (mut plain, mut in_power) = (String::new(), false);
    for letter in text.chars().chain([' ']) {
        if std::mem::replace(&mut in_power, raised(letter).is_some()) != in_power {
            plain.push(if in_power { '<' } else { '>' });
        }
        match (raised(letter), SIGNS.iter().find(|(sign, _)| *sign == letter)) {
            (Some(digit), _) => plain += &digit.to_string(),
            (_, Some((_, spelling))) => plain += spelling,
            _ => plain.push(letter.to_ascii_lowercase()),
        }
    }
    plain
}

struct Reader<'a> {
    rest: &'a str,
    depth: usize,
    loops: Loops,
    lab: &'a Lab<'a>,
}

impl Reader<'_> {
    /// What stands between two brackets: a list of games, or with bars among them one game.
    fn contents(&mut self) -> Result<Vec<Parsed>> {
        let (mut groups, mut bars) = (Vec::new(), Vec::new());
        loop {
            let mut group = Vec::new();
            while !self.ahead().is_empty()
                && !self.rest.starts_with(['|', '}', ')'])
                && (group.is_empty() || self.eat(","))
            {
                group.push(self.nested(Self::sided)?);
            }
            groups.push(group);
            match self.run_of('|') {
                0 => return self.grouped((groups, &bars)),
                width => bars.push(width),
            }
        }
    }

    fn grouped(&mut self, (mut groups, bars): Barred<Parsed>) -> Result<Vec<Parsed>> {
        if bars.is_empty() {
            return Ok(groups.remove(0));
        }
        let [left, right] = split_at_main_bar((groups, bars))?;
        let (left, right) = (self.nested(|reader| reader.grouped(left))?, self.nested(|reader| reader.grouped(right))?);
        Ok(vec![self.loops.braces([left, right], self.lab)?])
    }

    /// A game, or `onside & offside`.
    fn sided(&mut self) -> Result<Parsed> {
        let first = self.sum()?;
        if !self.eat("&") {
            return Ok(first);
        }
        let (onside, offside) = (first.closed()?.sides(self.lab)?, self.sum()?.closed()?.sides(self.lab)?);
        Datum::any_value(LoopyGame::with_sides(self.lab.arena(), &onside, &offside)?, self.lab).map(Parsed::Game)
    }

    fn sum(&mut self) -> Result<Parsed> {
        let first = self.term()?;
        if !self.ahead().starts_with(['+', '-']) && !matches!(first, Parsed::Game(_)) {
            return Ok(first);
        }
        let mut terms = vec![first.closed()?];
        loop {
            terms.push(match () {
                _ if self.ahead().starts_with("+-") || self.eat("+") => self.term()?.closed()?,
                _ if self.eat("-") => self.term()?.closed()?.negative_game(self.lab)?,
                _ => return Datum::sum_of_games(&terms, self.lab).map(Parsed::Game),
            });
        }
    }

    /// Pieces side by side, as in `-1v*`, which is -1 plus down plus star.
    fn term(&mut self) -> Result<Parsed> {
        if self.eat("+-") {
            let options =
                if self.ahead().starts_with(['{', '(']) { self.bracketed()? } else { vec![self.nested(Self::term)?] };
            let switch =
                Datum::switch(&options.into_iter().map(Parsed::closed).collect::<Result<Vec<_>>>()?, self.lab)?;
            return self.with_named_games(Some(Parsed::Game(switch)));
        }
        let negative = self.eat("-");
        let first = match self.ahead().chars().next() {
            Some('0'..='9') => Some(Parsed::Game(self.number()?)),
            Some('{' | '(') => Some(self.only_game()?),
            _ => self.label()?,
        };
        let lab = self.lab;
        let negated = |game: Parsed| game.closed()?.negative_game(lab).map(Parsed::Game);
        match (first, negative) {
            (Some(first), true) => self.with_named_games(Some(negated(first)?)),
            (None, true) => negated(self.with_named_games(None)?),
            (first, false) => self.with_named_games(first),
        }
    }

    /// `pass`, the label of a game that is being read, or a new label with its braces.
    fn label(&mut self) -> Result<Option<Parsed>> {
        let (word, rest) = self.rest.split_at(self.rest.bytes().take_while(u8::is_ascii_alphanumeric).count());
        if rest.starts_with('{') && !word.ends_with("tiny") && !word.ends_with("miny") {
            self.rest = rest;
            self.loops.open(word);
            let body = self.only_game()?;
            return self.loops.close(body, self.lab).map(Some);
        }
        Ok(self.loops.reference(word).inspect(|_| self.rest = rest))
    }

    fn with_named_games(&mut self, first: Option<Parsed>) -> Result<Parsed> {
        let mut terms = Vec::new();
        while let Some(next) = self.named_game()? {
            terms.push(next);
        }
        match first {
            Some(first) if terms.is_empty() => Ok(first),
            None if terms.is_empty() => Err(self.expected("a game")),
            _ => {
                terms.extend(first.map(Parsed::closed).transpose()?);
                Datum::sum_of_games(&terms, self.lab)?.simplest(self.lab).map(Parsed::Game)
            }
        }
    }

    fn named_game(&mut self) -> Result<Option<Datum>> {
        let (lab, arena) = (self.lab, self.lab.arena());
        if self.eat("*") {
            return Datum::value(arena.nimber(self.digits().unwrap_or(UBig::ONE).into())?, lab).map(Some);
        }
        if let Some(name) = LoopyGame::NAMES.into_iter().find(|name| self.eat(name)) {
            return Ok(Some(Datum::named_loopy(name)));
        }
        for (player, arrow, word) in [(Player::Left, '^', "tiny"), (Player::Right, 'v', "miny")] {
            let game = match self.run_of(arrow) {
                0 if self.eat(word) => self.subscript()?.tiny(lab)?,
                0 => continue,
                1 if self.eat("[on]") => Datum::named_loopy("upon"),
                1 if self.eat("<on>") => {
                    let sum = Datum::sum_of_games(&[Datum::named_loopy("upon"), Datum::value(Value::STAR, lab)?], lab)?;
                    Datum::braces([&[Datum::Int(0)], &[sum.negative_game(lab)?]], lab)?
                }
                1 if self.eat("[") => Datum::value(arena.up_sum(self.power("]")?)?, lab)?,
                1 if self.eat("<") => Datum::value(arena.up_power(self.power(">")?)?, lab)?,
                1 => Datum::value(arena.ups(self.digits().unwrap_or(UBig::ONE))?, lab)?,
                arrows => Datum::value(arena.ups(arrows)?, lab)?,
            };
            return if player == Player::Left { Ok(Some(game)) } else { game.negative_game(lab).map(Some) };
        }
        Ok(None)
    }

    /// The size of a tiny: `(2)`, or set low.
    fn subscript(&mut self) -> Result<Datum> {
        if self.eat("<") { Ok(self.power(">")?.into()) } else { self.only_game()?.closed() }
    }

    fn power(&mut self, closer: &str) -> Result<usize> {
        let power = self.digits().and_then(|digits| usize::try_from(digits).ok()).filter(|&power| power > 0);
        power.filter(|_| self.eat(closer)).ok_or_else(|| self.expected(&format!("a positive number and `{closer}`")))
    }

    fn only_game(&mut self) -> Result<Parsed> {
        let mut games = self.bracketed()?;
        games
            .pop()
            .filter(|_| games.is_empty())
            .ok_or_else(|| self.expected("a bar between Left's options and Right's"))
    }

    fn bracketed(&mut self) -> Result<Vec<Parsed>> {
        let closer = match () {
            _ if self.eat("{") => "}",
            _ if self.eat("(") => ")",
            _ => return Err(self.expected("a bracket")),
        };
        let contents = self.contents()?;
        if self.eat(closer) { Ok(contents) } else { Err(self.expected(&format!("`{closer}`"))) }
    }

    fn number(&mut self) -> Result<Datum> {
        let numerator = IBig::from(self.digits().unwrap_or_default());
        if self.rest.starts_with('.') {
            return Err(self
                .expected("a fraction")
                .with_hint("in the books 0.12 is an uptimal, so write 1/4, or ^ + ^<2>"));
        }
        let denominator =
            if self.eat("/") { self.digits().filter(|digits| !digits.is_zero()) } else { Some(UBig::ONE) };
        Datum::number(RBig::from_parts(numerator, denominator.ok_or_else(|| self.expected("a denominator"))?))
    }

    fn digits(&mut self) -> Option<UBig> {
        let (digits, rest) = self.rest.split_at(self.rest.bytes().take_while(u8::is_ascii_digit).count());
        self.rest = rest;
        digits.parse().ok()
    }

    fn run_of(&mut self, letter: char) -> usize {
        let before = self.ahead().len();
        self.rest = self.rest.trim_start_matches(letter);
        before - self.rest.len()
    }

    fn ahead(&mut self) -> &str {
        self.rest = self.rest.trim_start();
        self.rest
    }

    fn eat(&mut self, text: &str) -> bool {
        let found = self.ahead().starts_with(text);
        self.rest = &self.rest[if found { text.len() } else { 0 }..];
        found
    }

    fn nested<T>(&mut self, read: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        if self.depth == MAX_DEPTH {
            return Err(Error::input(format!("a game may nest at most {MAX_DEPTH} deep")));
        }
        self.depth += 1;
        let result = with_stack(|| read(self));
        self.depth -= 1;
        result
    }

    fn expected(&self, wanted: &str) -> Error {
        Error::input(match self.rest.trim() {
            "" => format!("expected {wanted} at the end of the text"),
            rest => format!("expected {wanted} at `{}`", base::shorten::shortened(&rest, 20)),
        })
    }
}
