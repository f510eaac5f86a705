//! Loopy values in the language, and the operators on values where one of them takes part.

use std::sync::Arc;

use base::error::Result;
use dashu_base::BitTest;
use dashu_int::UBig;
use engine::position::Position;
use engine::rules::Lab;
use values::{LoopyGame, Row, To, Value};

use super::Datum;
use super::game_value::Form;

/// A value that is not finite.
pub struct LoopyValue {
    pub game: LoopyGame,
    pub(super) form: Form,
}

impl Datum {
    /// One of [`LoopyGame::NAMES`].
    pub fn named_loopy(name: &str) -> Self {
        Self::new_loopy(LoopyGame::named(name), Form::Canonical)
    }

    pub(super) fn new_loopy(game: LoopyGame, form: Form) -> Self {
        Self::Loopy(Arc::new(LoopyValue { game, form }))
    }

    /// A value in canonical form, finite or not.
    pub fn any_value(game: LoopyGame, lab: &Lab) -> Result<Self> {
        match game.as_finite() {
            Some(value) => Self::value(value, lab),
            None => Ok(Self::new_loopy(game, Form::Canonical)),
        }
    }

    /// A value that was written as `form`, if that is at hand.
    pub fn any_with_form(game: LoopyGame, form: Option<Position>, lab: &Lab) -> Self {
        match game.as_finite() {
            Some(value) => Self::with_form(value, form, lab),
            None => Self::new_loopy(game, Form::of(form)),
        }
    }

    /// The value of any game, in canonical form.
    pub fn simplest(&self, lab: &Lab) -> Result<Self> {
        if self.is_long() {
            return self.as_ordinal_nim().map_or_else(|| Ok(self.clone()), |nim| nim.value(lab));
        }
        match self.plain_worth(lab)? {
            Some(value) => Self::value(value, lab),
            None => Self::any_value(self.sides(lab)?, lab),
        }
    }

    /// The onside and offside of any game.
    pub fn sides(&self, lab: &Lab) -> Result<LoopyGame> {
        match self {
            Self::Loopy(value) => Ok(value.game.clone()),
            Self::Position(position) => position.sides(lab),
            _ => Ok(lab.game(self.worth(lab)?).into()),
        }
    }

    /// `{0 || 0 | -self}`.
    pub fn tiny(&self, lab: &Lab) -> Result<Self> {
        if self.is_long() {
            let threat = Self::braces([&[Self::Int(0)], &[self.negative_game(lab)?]], lab)?;
            return Self::braces([&[Self::Int(0)], &[threat]], lab);
        } else if let Some(size) = self.plain_worth(lab)? {
            return Self::value(lab.arena().tiny(size)?, lab);
        }
        let zero = || vec![To::Known(lab.game(Value::ZERO).into())];
        let rows = [[zero(), vec![To::Open(1)]], [zero(), vec![To::Known(self.sides(lab)?.negative()?)]]];
        Self::any_value(LoopyGame::of_rows(lab.arena(), &rows)?, lab)
    }

    /// The value of a game that the solvers for loopy games have to be asked about, if it is finite.
    pub(super) fn worth_of_loopy(&self, lab: &Lab) -> Result<Value> {
        if let Some(value) = self.sides(lab)?.as_finite() {
            return Ok(value);
        }
        Err(self.equal_position()?.lacks("finite value", "its outcome, its value, its onside or its offside", lab))
    }

    pub(super) fn loopy_braces(sides: [&[Self]; 2], lab: &Lab) -> Result<Self> {
        let [left, right] = sides.map(|side| side.iter().map(|option| option.sides(lab)).collect::<Result<Vec<_>>>());
        let values = [left?, right?];
        let row: Row<_> = values.clone().map(|side| side.into_iter().map(To::Known).collect());
        let game = LoopyGame::of_rows(lab.arena(), &[row])?;
        if sides.into_iter().flatten().all(Self::is_canonical) && game.has_options(&values, lab.arena())? {
            return Self::any_value(game, lab);
        }
        let form = Self::forms(sides).map(|sides| Position::loopy_braces(sides, game.clone())).transpose()?;
        Ok(Self::any_with_form(game, form, lab))
    }

    /// The sum of values, one of which is loopy.
    pub(super) fn loopy_sum(terms: &[&Self], lab: &Lab) -> Result<LoopyGame> {
        let zero = LoopyGame::from(lab.game(Value::ZERO));
        terms.iter().try_fold(zero, |total, term| total.plus(&term.sides(lab)?, lab.arena()))
    }

    pub(super) fn loopy_multiple(&self, times: &UBig, lab: &Lab) -> Result<LoopyGame> {
        let (one, mut total) = (self.sides(lab)?, LoopyGame::from(lab.game(Value::ZERO)));
        for place in (0..times.bit_len()).rev() {
            total = total.plus(&total, lab.arena())?;
            if times.bit(place) {
                total = total.plus(&one, lab.arena())?;
            }
        }
        Ok(total)
    }
}
