//! Surreal numbers and the games made of them, in a spelling that the language reads, or in LaTeX.

use std::fmt::{self, Display, Formatter};

use base::stack::with_stack;
use dashu_base::{Abs, UnsignedAbs};
use dashu_ratio::RBig;

use super::game::Shape;
use super::{Long, LongGame, Surreal, Term};
use crate::thermograph::Score;
use crate::{Game, Player, Style, Value};

impl Display for Surreal {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        self.styled(Style::Plain).fmt(f)
    }
}

impl Surreal {
    pub fn styled(&self, style: Style) -> impl Display {
        fmt::from_fn(move |f| {
            if self.is_zero() {
                return f.write_str("0");
            }
            self.0.iter().enumerate().try_for_each(|(place, term)| {
                let signs = if place == 0 { ["", "-"] } else { [" + ", " - "] };
                f.write_str(signs[usize::from(term.coefficient < RBig::ZERO)])?;
                if style == Style::Plain { term.plain(f) } else { term.latex(f) }
            })
        })
    }

    /// In brackets, unless it is one word.
    pub(super) fn as_exponent(&self) -> String {
        let text = self.to_string();
        if text.bytes().all(|letter| letter.is_ascii_alphanumeric()) { text } else { format!("({text})") }
    }
}

impl Term {
    /// Without its sign, as in `3*omega/2` and `1/(2*omega**2)`.
    fn plain(&self, f: &mut Formatter) -> fmt::Result {
        let power = |exponent: &Surreal| match *exponent == Surreal::whole(1) {
            true => "omega".into(),
            false => format!("omega**{}", exponent.as_exponent()),
        };
        let (top, bottom) = (self.coefficient.numerator().unsigned_abs(), self.coefficient.denominator());
        match &self.exponent {
            exponent if exponent.is_zero() => self.coefficient.clone().abs().fmt(f),
            exponent if exponent.is_negative() && bottom.is_one() => write!(f, "{top}/{}", power(&-exponent)),
            exponent if exponent.is_negative() => write!(f, "{top}/({bottom}*{})", power(&-exponent)),
            exponent => {
                let times = if top.is_one() { String::new() } else { format!("{top}*") };
                let over = if bottom.is_one() { String::new() } else { format!("/{bottom}") };
                write!(f, "{times}{}{over}", power(exponent))
            }
        }
    }

    fn latex(&self, f: &mut Formatter) -> fmt::Result {
        let (top, bottom) = (self.coefficient.numerator().unsigned_abs(), self.coefficient.denominator());
        if !bottom.is_one() {
            write!(f, "\\frac{{{top}}}{{{bottom}}}")?;
        } else if !top.is_one() || self.exponent.is_zero() {
            top.fmt(f)?;
        }
        match &self.exponent {
            exponent if exponent.is_zero() => Ok(()),
            exponent if *exponent == Surreal::whole(1) => f.write_str("\\omega"),
            exponent => write!(f, "\\omega^{{{}}}", exponent.styled(Style::Latex)),
        }
    }
}

impl Display for LongGame {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        self.styled(Style::Plain).fmt(f)
    }
}

impl LongGame {
    pub fn styled(&self, style: Style) -> impl Display {
        fmt::from_fn(move |f| self.write(self.value, style, f))
    }

    fn write(&self, game: Long, style: Style, f: &mut Formatter) -> fmt::Result {
        let arena = &self.arena;
        let short = |value, f: &mut Formatter| Game { arena: arena.clone(), value }.styled(style).fmt(f);
        match &arena.long_node(game).0 {
            _ if let Ok(Some(value)) = arena.short_beside(game, &Surreal::ZERO) => short(value, f),
            Shape::Shifted(number, Value::ZERO) => number.styled(style).fmt(f),
            Shape::Shifted(number, small) if arena.is_infinitesimal(*small) => {
                write!(f, "{} + ", number.styled(style))?;
                short(*small, f)
            }
            _ => {
                for (player, before) in
                    Player::BOTH.into_iter().zip([style.pick("{", "\\{"), style.pick("|", " \\mid ")])
                {
                    f.write_str(before)?;
                    for (place, option) in
                        arena.long_options(game, player).map_err(|_| fmt::Error)?.into_iter().enumerate()
                    {
                        f.write_str(if place == 0 { "" } else { ", " })?;
                        with_stack(|| self.write(option, style, f))?;
                    }
                }
                f.write_str(style.pick("}", "\\}"))
            }
        }
    }
}
