//! Values as they print: the books' short names, in a spelling that the language reads, or in LaTeX.

use std::fmt::{self, Display, Formatter};

use base::number::{Count, Dyadic};
use base::stack::with_stack;
use dashu_base::UnsignedAbs;
use dashu_int::{IBig, UBig};

use super::{Arena, Game, Player, Simple, Value};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Style {
    Plain,
    Latex,
}

impl Style {
    pub(super) fn pick(self, plain: &'static str, latex: &'static str) -> &'static str {
        if self == Self::Plain { plain } else { latex }
    }
}

impl Display for Game {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        self.styled(Style::Plain).fmt(f)
    }
}

impl Game {
    pub fn styled(&self, style: Style) -> impl Display {
        fmt::from_fn(move |f| Printer { arena: &self.arena, style }.value(self.value, f))
    }

    /// How it prints, cut off after so many letters.
    pub fn shortened(&self, letters: usize) -> String {
        base::shorten::shortened(self, letters)
    }
}

impl Arena {
    /// Whether it prints as a sum, and so needs brackets after a sign.
    fn prints_as_sum(&self, value: Value) -> bool {
        match (self.as_simple(value), self.as_tiny(value)) {
            (Some(simple), _) => !simple.number.is_zero() && (!simple.ups.is_zero() || simple.star > Count::ONE),
            (_, tiny) => tiny.is_some_and(|(_, number, _)| !number.is_zero()),
        }
    }

    fn sides(&self, value: Value) -> Option<[&[Value]; 2]> {
        self.as_simple(value)
            .is_none()
            .then(|| Player::BOTH.map(|player| self.options(value, player).unwrap_or_default()))
    }

    /// For `{x || x | x - size}` or its mirror image: whom it favours, `x` and the size.
    fn as_tiny(&self, value: Value) -> Option<(Player, &Dyadic, Dyadic)> {
        Player::BOTH.into_iter().find_map(|player| {
            let only = |value, player: Player| {
                if let [only] = self.sides(value)?[player as usize] { Some(*only) } else { None }
            };
            let (base, threat) = (only(value, player)?, only(value, player.opponent())?);
            let (number, end) = (self.as_number(base)?, self.as_number(only(threat, player.opponent())?)?);
            (only(threat, player)? == base)
                .then(|| (player, number, if player == Player::Left { number - end } else { end - number }))
        })
    }
}

struct Printer<'a> {
    arena: &'a Arena,
    style: Style,
}

impl Printer<'_> {
    fn value(&self, value: Value, f: &mut Formatter) -> fmt::Result {
        if let Some(simple) = self.arena.as_simple(value) {
            return self.simple(simple, f);
        }
        if let Some((player, number, size)) = self.arena.as_tiny(value) {
            if !number.is_zero() {
                self.number(number, f)?;
                f.write_str("+")?;
            }
            let [tiny, miny] =
                [self.style.pick("tiny(", "{\\mathbf{+}}_{"), self.style.pick("miny(", "{\\mathbf{-}}_{")];
            f.write_str(if player == Player::Left { tiny } else { miny })?;
            self.number(&size, f)?;
            return f.write_str(self.style.pick(")", "}"));
        }
        let [left, right] = Player::BOTH.map(|player| self.arena.ordered_options(value, player).unwrap_or_default());
        let (open, close) = (self.style.pick("{", "\\{"), self.style.pick("}", "\\}"));
        let cuts = self.arena.facts(value).cuts;
        let is_switch = left.len() == right.len()
            && cuts[0].key.saturating_add(cuts[1].key).unsigned_abs() <= 4
            && self.arena.negative(value).is_ok_and(|negative| negative == value);
        if !is_switch {
            f.write_str(open)?;
            self.list(&left, f)?;
            f.write_str(self.style.pick("|", " \\mid "))?;
            self.list(&right, f)?;
            return f.write_str(close);
        }
        f.write_str(self.style.pick("+-", "{\\pm}"))?;
        let (open, close) = match left[..] {
            [only] if self.arena.prints_as_sum(only) => ("(", ")"),
            [_] => ("", ""),
            _ => (open, close),
        };
        f.write_str(open)?;
        self.list(&left, f)?;
        f.write_str(close)
    }

    fn list(&self, values: &[Value], f: &mut Formatter) -> fmt::Result {
        values.iter().enumerate().try_for_each(|(index, &value)| {
            f.write_str(if index == 0 { "" } else { ", " })?;
            with_stack(|| self.value(value, f))
        })
    }

    fn simple(&self, simple: &Simple, f: &mut Formatter) -> fmt::Result {
        let Simple { number, ups, star } = simple;
        if !number.is_zero() || simple.is_number() {
            self.number(number, f)?;
            if !ups.is_zero() || *star > Count::ONE {
                f.write_str(self.style.pick("+", ""))?;
            }
        }
        let (one, two) = match *ups > IBig::ZERO {
            true => (self.style.pick("^", "{\\uparrow}"), self.style.pick("^^", "{\\Uparrow}")),
            false => (self.style.pick("v", "{\\downarrow}"), self.style.pick("vv", "{\\Downarrow}")),
        };
        let ups: UBig = ups.unsigned_abs();
        match u8::try_from(&ups) {
            Ok(0) => {}
            Ok(1) => f.write_str(one)?,
            Ok(2) => f.write_str(two)?,
            _ => write!(f, "{one}{ups}")?,
        }
        match star {
            Count::Small(0) => Ok(()),
            Count::Small(1) => f.write_str(self.style.pick("*", "{\\ast}")),
            _ => write!(f, "{}{star}", self.style.pick("*", "{\\ast}")),
        }
    }

    fn number(&self, number: &Dyadic, f: &mut Formatter) -> fmt::Result {
        if self.style == Style::Plain || number.integer().is_some() {
            return number.fmt(f);
        }
        let sign = if *number < Dyadic::ZERO { "-" } else { "" };
        write!(f, "{sign}\\frac{{{}}}{{{}}}", number.numerator().unsigned_abs(), number.denominator())
    }
}
