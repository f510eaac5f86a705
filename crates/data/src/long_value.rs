//! Games that are not short: the other surreal numbers, the games that have them as leaves, and Nim on ordinals.
//!
//! A fraction such as 1/3 stays a plain number until it is played.

use std::cmp::Ordering;
use std::fmt::{self, Display};
use std::sync::Arc;

use base::error::{Error, Result};
use base::number::Dyadic;
use dashu_base::{BitTest, UnsignedAbs};
use dashu_int::IBig;
use engine::rules::Lab;
use values::{Long, LongGame, Outcome, Player, Style, Surreal, Value};

use super::{Datum, OrdinalNim};

#[derive(PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum LongValue {
    /// It is no fraction.
    Number(Surreal),
    /// It is no number.
    Game(LongGame),
    Nim(OrdinalNim),
}

impl LongValue {
    pub fn styled(&self, style: Style) -> impl Display {
        fmt::from_fn(move |f| match self {
            Self::Number(number) => number.styled(style).fmt(f),
            Self::Game(game) => game.styled(style).fmt(f),
            Self::Nim(nim) => nim.write(style, f),
        })
    }
}

impl From<LongValue> for Datum {
    fn from(value: LongValue) -> Self {
        Self::Long(Arc::new(value))
    }
}

impl Datum {
    pub fn surreal(number: Surreal) -> Result<Self> {
        match number.as_rational() {
            Some(fraction) => Self::number(fraction),
            None => Ok(LongValue::Number(number.within_limits()?).into()),
        }
    }

    /// Any number.
    pub fn to_surreal(&self) -> Option<Surreal> {
        match self {
            Self::Long(long) if let LongValue::Number(number) = &**long => Some(number.clone()),
            _ => self.to_rational().map(Surreal::from),
        }
    }

    /// Whether it is a game, but no short or loopy one.
    #[inline]
    pub fn is_long(&self) -> bool {
        match self {
            Self::Big(number) => Dyadic::from_rational(number).is_none(),
            _ => matches!(self, Self::Long(_)),
        }
    }

    pub fn as_ordinal_nim(&self) -> Option<&OrdinalNim> {
        if let Self::Long(long) = self
            && let LongValue::Nim(nim) = &**long
        {
            Some(nim)
        } else {
            None
        }
    }

    pub fn ordinal(&self, what: &str) -> Result<Surreal> {
        self.to_surreal().filter(Surreal::is_ordinal).ok_or_else(|| {
            self.mismatch(what, "an ordinal").with_hint("ordinals are sums of powers of omega, such as 2*omega**2 + 3")
        })
    }

    /// The value of any game that ends, short or not, but for Nim on ordinals.
    pub fn long_worth(&self, lab: &Lab) -> Result<Long> {
        match self {
            Self::Long(long) if let LongValue::Game(game) = &**long => Ok(game.value),
            _ if let Some(number) = self.to_surreal() => lab.arena().shifted(&number, Value::ZERO),
            _ if let Some(nim) = self.as_ordinal_nim() => {
                lab.arena().shifted(&Surreal::ZERO, nim.short_value(self, lab)?)
            }
            _ if let Some(short) = self.sides(lab)?.as_finite() => lab.arena().shifted(&Surreal::ZERO, short),
            _ => Err(Error::input(format!(
                "{} is loopy, and cannot be played beside a number that is not short",
                self.brief()
            ))
            .with_hint("the two can be compared")),
        }
    }

    pub fn long_value(value: Long, lab: &Lab) -> Result<Self> {
        let arena = lab.arena();
        match (arena.short_beside(value, &Surreal::ZERO)?, arena.as_long_number(value)) {
            (Some(short), _) => Self::value(short, lab),
            (_, Some(number)) => Self::surreal(number.clone()),
            _ => Ok(LongValue::Game(LongGame { arena: arena.clone(), value }).into()),
        }
    }

    /// A short result has no form, since no position has such options.
    fn long_result(value: Long, lab: &Lab) -> Result<Self> {
        let result = Self::long_value(value, lab)?;
        if result.is_long() { Ok(result) } else { result.without_form(lab) }
    }

    pub(super) fn long_braces(sides: [&[Self]; 2], lab: &Lab) -> Result<Self> {
        let [left, right] = sides.map(|side| side.iter().map(|option| option.long_worth(lab)).collect::<Result<_>>());
        Self::long_result(lab.arena().make_long([left?, right?])?, lab)
    }

    pub(super) fn long_sum(terms: &[&Self], lab: &Lab) -> Result<Self> {
        if let Some(sum) = OrdinalNim::sum(terms)? {
            return Ok(sum);
        }
        let zero = Self::Int(0).long_worth(lab)?;
        let total = terms.iter().try_fold(zero, |total, term| lab.arena().add_long(total, term.long_worth(lab)?))?;
        Self::long_result(total, lab)
    }

    pub(super) fn long_negative(&self, lab: &Lab) -> Result<Self> {
        match self.as_ordinal_nim() {
            Some(_) => Ok(self.clone()),
            None => Self::long_value(lab.arena().negative_long(self.long_worth(lab)?)?, lab),
        }
    }

    pub(super) fn long_multiple(&self, times: &IBig, lab: &Lab) -> Result<Self> {
        let (one, times) =
            (if *times < IBig::ZERO { self.long_negative(lab)? } else { self.clone() }, times.unsigned_abs());
        (0..times.bit_len()).rev().try_fold(Self::Int(0), |total, place| {
            lab.limits.check()?;
            Self::long_sum(&[&total, &total, &one][..2 + usize::from(times.bit(place))], lab)
        })
    }

    pub(super) fn long_outcome(&self, lab: &Lab) -> Result<Outcome> {
        match self.as_ordinal_nim() {
            Some(nim) => Ok(Outcome::impartial(nim.grundy(lab)?.is_zero())),
            None => Ok(lab.arena().long_outcome(self.long_worth(lab)?)),
        }
    }

    /// The order of two games, of which one is long. `None` if they are confused.
    pub fn compare_long(&self, other: &Self, lab: &Lab) -> Result<Option<Ordering>> {
        let is_loopy = |game: &Self| Ok::<_, Error>(!game.is_long() && game.plain_worth(lab)?.is_none());
        match (self.as_ordinal_nim(), other.as_ordinal_nim()) {
            (None, Some(_)) => Ok(other.compare_long(self, lab)?.map(Ordering::reverse)),
            (Some(nim), _) => nim.compare(other, lab),
            _ if is_loopy(self)? => self.sides(lab)?.compare_with_long(other.long_worth(lab)?, lab.arena()),
            _ if is_loopy(other)? => Ok(other.compare_long(self, lab)?.map(Ordering::reverse)),
            _ => lab.arena().compare_long(self.long_worth(lab)?, other.long_worth(lab)?),
        }
    }

    /// The options of a long game that has finitely many.
    pub fn long_options(&self, player: Player, lab: &Lab) -> Result<Vec<Self>> {
        if self.to_surreal().is_some() || self.as_ordinal_nim().is_some() {
            return Err(Error::input(format!("{} has infinitely many options", self.brief())));
        }
        let options = lab.arena().long_options(self.long_worth(lab)?, player)?;
        options.into_iter().map(|option| Self::long_value(option, lab)).collect()
    }

    /// Some moves that win a long game, each by its name and with what it leaves. Unless it is a number, they are all.
    pub fn long_winning_moves(&self, player: Player, lab: &Lab) -> Result<Vec<(String, Self)>> {
        if let Some(nim) = self.as_ordinal_nim() {
            return nim.winning_moves(lab);
        }
        // Every other number has 0 among its options.
        let options = if self.to_surreal().is_some() { vec![Self::Int(0)] } else { self.long_options(player, lab)? };
        let mut moves = Vec::new();
        for option in options {
            if self.winner(player, lab)? == Some(player) && option.winner(player.opponent(), lab)? == Some(player) {
                moves.push((format!("to {}", option.shortened(200)), option));
            }
        }
        Ok(moves)
    }

    pub(super) fn not_short(&self) -> Error {
        Error::input(format!("{} is no short game, and this takes one", self.brief()))
            .with_hint("a short game has finitely many positions, and its numbers are fractions over a power of two")
    }
}
