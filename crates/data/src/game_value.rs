//! A game value in the language: a canonical form that remembers how it was written.
//!
//! There are two ways to look at one. [`Datum::game`] gives the game as it was written, and is the only way to get a
//! position. [`Datum::worth`] gives its value, which has no moves that could be taken for the game's.

use std::sync::Arc;

use base::error::Result;
use base::number::{Count, Dyadic};
use dashu_base::UnsignedAbs;
use dashu_int::IBig;
use engine::position::{MAX_FORM, Position, Smith};
use engine::rules::Lab;
use values::{Game, Options, Outcome, Player, Value};

use super::Datum;

pub struct GameValue {
    pub game: Game,
    pub(super) form: Form,
    /// Whether it is a number that JSON, Python and a user's rule get as a plain one.
    pub is_plain: bool,
}

#[derive(Clone)]
pub(super) enum Form {
    Canonical,
    Written(Position),
    /// A follower of a written form.
    Reached(Position),
    NotKept,
}

impl Form {
    pub fn of(written: Option<Position>) -> Self {
        let small =
            |form: &Position| form.nesting() <= MAX_FORM && form.terms().is_none_or(|terms| terms.len() <= MAX_FORM);
        written.filter(small).map_or(Self::NotKept, Self::Written)
    }

    fn position(&self) -> Option<&Position> {
        if let Self::Written(position) | Self::Reached(position) = self { Some(position) } else { None }
    }

    pub fn nesting(&self) -> usize {
        self.position().map_or(0, |position| position.nesting())
    }
}

impl Datum {
    /// A value in canonical form. A number stays a game, so that its sums keep their form.
    pub fn value(value: Value, lab: &Lab) -> Result<Self> {
        if let Some(number) = lab.arena().as_number(value) {
            Self::number(number.to_rational())?;
        }
        Ok(Self::new_value(lab.game(value), Form::Canonical, true))
    }

    /// A value that is text in JSON even if it is a number.
    pub fn game_value(game: Game) -> Self {
        Self::new_value(game, Form::Canonical, false)
    }

    pub(super) fn with_form(value: Value, form: Option<Position>, lab: &Lab) -> Self {
        Self::new_value(lab.game(value), Form::of(form), false)
    }

    fn new_value(game: Game, form: Form, may_be_plain: bool) -> Self {
        Self::Value(Arc::new(GameValue { is_plain: may_be_plain && game.as_number().is_some(), game, form }))
    }

    /// `{left | right}`.
    pub fn braces(sides: [&[Self]; 2], lab: &Lab) -> Result<Self> {
        if sides.into_iter().flatten().any(Self::is_long) {
            return Self::long_braces(sides, lab);
        }
        let values =
            |side: &[Self]| side.iter().map(|option| option.plain_worth(lab)).collect::<Result<Option<Options>>>();
        let (Some(left), Some(right)) = (values(sides[0])?, values(sides[1])?) else {
            return Self::loopy_braces(sides, lab);
        };
        let written = [left, right];
        let value = lab.arena().make(&mut written.clone())?;
        let as_canonical = Player::BOTH.into_iter().all(|player| {
            let (written, canonical) =
                (&written[player as usize], lab.arena().options(value, player).unwrap_or_default());
            written.len() == canonical.len() && canonical.iter().all(|option| written.contains(option))
        });
        if as_canonical && sides.into_iter().flatten().all(Self::is_canonical) {
            return Self::value(value, lab);
        }
        let form = Self::forms(sides).map(|sides| Position::braces(sides, lab.game(value)));
        Ok(Self::with_form(value, form, lab))
    }

    /// The options as they were written, if each has kept its form.
    pub(super) fn forms(sides: [&[Self]; 2]) -> Option<[Vec<Position>; 2]> {
        let [left, right] = sides.map(|side| side.iter().map(|option| option.game().ok()).collect::<Option<_>>());
        Some([left?, right?])
    }

    /// `+-{left}`: Right's options are the negatives of Left's.
    pub fn switch(left: &[Self], lab: &Lab) -> Result<Self> {
        let right = left.iter().map(|option| option.negative_game(lab)).collect::<Result<Vec<_>>>()?;
        Self::braces([left, &right], lab)
    }

    /// `g*`. After a number or ups, the star is part of the name of a canonical form; after anything else it is a term.
    pub fn with_star(&self, lab: &Lab) -> Result<Self> {
        if self.is_canonical()
            && !self.is_long()
            && let Some(value) = self.plain_worth(lab)?
            && lab.arena().as_simple(value).is_some_and(|simple| simple.star.is_zero())
        {
            return Self::value(lab.arena().add(value, Value::STAR)?, lab);
        }
        Self::sum_of_games(&[self.clone(), Self::value(Value::STAR, lab)?], lab)
    }

    /// Values add to a value, which keeps the sum as its form. A sum with a position in it stays a sum of positions.
    pub fn sum_of_games(terms: &[Self], lab: &Lab) -> Result<Self> {
        let is_empty = |term: &Self| term.is_canonical() && *term == Self::Int(0);
        let terms: Vec<_> = terms.iter().filter(|term| !is_empty(term)).collect();
        match terms[..] {
            [] => return Self::value(Value::ZERO, lab),
            [only] if only.is_game() => return Ok(only.clone()),
            _ if terms.iter().any(|term| term.is_long()) => return Self::long_sum(&terms, lab),
            [number] => return Self::value(number.worth(lab)?, lab),
            _ if terms.iter().any(|term| matches!(term, Self::Position(_))) => {
                let as_term = |term: &&Self| match term {
                    Self::Value(value) if term.has_lost_form() => Ok(Position::without_form(value.game.clone())),
                    _ => term.game(),
                };
                return Ok(Position::sum(&terms.iter().map(as_term).collect::<Result<Vec<_>>>()?)?.into());
            }
            _ => {}
        }
        let forms = || terms.iter().map(|term| term.game()).collect::<Result<Vec<_>>>();
        let form = (terms.len() <= MAX_FORM).then(|| forms().and_then(|forms| Position::sum(&forms)).ok()).flatten();
        if terms.iter().any(|term| matches!(term, Self::Loopy(_))) {
            return Ok(Self::any_with_form(Self::loopy_sum(&terms, lab)?, form, lab));
        }
        let values = terms.iter().map(|term| term.worth(lab)).collect::<Result<Options>>()?;
        let total = lab.game(lab.arena().sum(values)?);
        Ok(Self::new_value(total, Form::of(form), terms.iter().all(|term| term.is_plain_number())))
    }

    pub fn negative_game(&self, lab: &Lab) -> Result<Self> {
        if let Self::Position(position) = self {
            return Ok(position.negative()?.into());
        } else if self.is_long() {
            return self.long_negative(lab);
        }
        let form = match self.is_canonical() {
            true => Form::Canonical,
            false => Form::of(self.game().and_then(|form| form.negative()).ok()),
        };
        if let Self::Loopy(value) = self {
            return Ok(Self::new_loopy(value.game.negative()?, form));
        }
        Ok(Self::new_value(lab.game(lab.arena().negative(self.worth(lab)?)?), form, self.is_plain_number()))
    }

    pub fn multiple_of_game(&self, times: &IBig, lab: &Lab) -> Result<Self> {
        if self.is_long() {
            return self.long_multiple(times, lab);
        }
        let term = if *times < IBig::ZERO { self.negative_game(lab)? } else { self.clone() };
        let copies = usize::try_from(times.unsigned_abs()).unwrap_or(usize::MAX);
        if copies < 2 || matches!(term, Self::Position(_)) || term.is_canonical() && term == Self::Int(0) {
            let copies = if term.is_canonical() { copies.min(1) } else { copies };
            lab.limits.ensure_room::<[Self; 3]>(copies)?;
            return Self::sum_of_games(&vec![term; copies], lab);
        }
        let form = (copies <= MAX_FORM).then(|| Position::sum(&vec![term.game().ok()?; copies]).ok()).flatten();
        if let Self::Loopy(_) = term {
            return Ok(Self::any_with_form(term.loopy_multiple(&times.unsigned_abs(), lab)?, form, lab));
        }
        let multiple = lab.game(lab.arena().multiple(self.worth(lab)?, times)?);
        Ok(Self::new_value(multiple, Form::of(form), self.is_plain_number()))
    }

    /// The value of a number, a value or a position, which has to be finite.
    pub fn worth(&self, lab: &Lab) -> Result<Value> {
        self.plain_worth(lab)?.map_or_else(|| self.worth_of_loopy(lab), Ok)
    }

    /// The same, unless that takes the solvers for loopy games.
    pub fn plain_worth(&self, lab: &Lab) -> Result<Option<Value>> {
        match self {
            Self::Value(value) => Ok(Some(value.game.value)),
            Self::Loopy(_) => Ok(None),
            Self::Position(position) => position.plain_value(lab),
            _ if let Some(nim) = self.as_ordinal_nim() => nim.short_value(self, lab).map(Some),
            _ => lab.arena().number(self.dyadic("a game")?).map(Some),
        }
    }

    /// Who wins. Like the three below, it is the same for equal games, and so needs no form.
    pub fn outcome(&self, lab: &Lab) -> Result<Outcome> {
        if self.is_long() { self.long_outcome(lab) } else { self.equal_position()?.outcome(lab) }
    }

    pub fn winner(&self, starter: Player, lab: &Lab) -> Result<Option<Player>> {
        if self.is_long() {
            Ok(self.outcome(lab)?.winner(starter))
        } else {
            self.equal_position()?.winner(starter, lab)
        }
    }

    pub fn grundy(&self, lab: &Lab) -> Result<Count> {
        self.equal_position()?.grundy_number(lab)
    }

    pub fn smith(&self, lab: &Lab) -> Result<Smith> {
        self.equal_position()?.smith(lab)
    }

    /// A position that was reached from this game. Those that come from a value are values, and keep their form.
    pub fn follower(&self, position: Position, lab: &Lab) -> Result<Self> {
        let follower = Self::from(position.clone());
        if matches!(self, Self::Position(_)) {
            return Ok(follower);
        }
        let value = follower.simplest(lab)?;
        Ok(match value {
            _ if position.is_canonical() => value,
            Self::Loopy(loopy) => Self::new_loopy(loopy.game.clone(), Form::Reached(position)),
            _ => Self::new_value(lab.game(value.worth(lab)?), Form::Reached(position), false),
        })
    }

    /// A position, or a number or value as the position with the options that were written.
    pub fn game(&self) -> Result<Position> {
        match self.form() {
            Some(Form::Written(position) | Form::Reached(position)) => Ok(position.clone()),
            Some(Form::NotKept) => Err(Position::lost_form()),
            _ => self.equal_position(),
        }
    }

    /// The position of a value that is not in canonical form, which prints as it was written.
    pub fn written(&self) -> Option<&Position> {
        self.form()?.position()
    }

    /// What a user's rule takes this for as a state, if not for itself. A value that the rule has `computed` is its
    /// value alone, so that play ends where the values repeat. Any other keeps its moves, as a position.
    pub fn as_state(&self, computed: bool) -> Option<Self> {
        match (self, self.form()?) {
            _ if self.is_plain_number() => Some(self.plain().into_owned()),
            (_, Form::Canonical) => None,
            (_, Form::Reached(position)) => Some(position.clone().into()),
            (_, Form::Written(position)) if !computed => Some(position.clone().into()),
            (Self::Value(value), Form::NotKept) if !computed => Some(Position::without_form(value.game.clone()).into()),
            (Self::Value(value), _) => Some(Self::game_value(value.game.clone()).plain().into_owned()),
            (Self::Loopy(value), _) => Some(Self::new_loopy(value.game.clone(), Form::Canonical)),
            _ => None,
        }
    }

    /// A number or a value that serves as itself in all but one way: to ask for its moves is an error.
    pub fn without_form(&self, lab: &Lab) -> Result<Self> {
        Ok(Self::new_value(lab.game(self.worth(lab)?), Form::NotKept, true))
    }

    /// Whether only its value is known.
    pub fn has_lost_form(&self) -> bool {
        matches!(self.form(), Some(Form::NotKept))
    }

    /// A position of the same value. Its moves may not be the game's, so it stays in this module.
    pub(super) fn equal_position(&self) -> Result<Position> {
        match self {
            Self::Position(position) => Ok(position.clone()),
            Self::Value(value) => Ok(Position::canonical(value.game.clone())),
            Self::Loopy(value) => Ok(Position::loopy(value.game.clone())),
            _ => self.dyadic("a game").map(Position::number),
        }
    }

    pub(super) fn form(&self) -> Option<&Form> {
        match self {
            Self::Value(value) => Some(&value.form),
            Self::Loopy(value) => Some(&value.form),
            _ => None,
        }
    }

    pub fn dyadic(&self, expected: &str) -> Result<Dyadic> {
        let number = self.to_rational().as_ref().and_then(Dyadic::from_rational);
        number.ok_or_else(|| if self.is_long() { self.not_short() } else { self.mismatch("this", expected) })
    }

    /// Whether it is a game, or a number that is a short one.
    pub fn is_playable(&self) -> bool {
        match self {
            Self::Int(_) => true,
            Self::Big(number) => Dyadic::from_rational(number).is_some(),
            _ => self.is_game(),
        }
    }

    pub fn is_plain_number(&self) -> bool {
        matches!(self, Self::Int(_) | Self::Big(_)) || matches!(self, Self::Value(value) if value.is_plain)
    }

    pub fn is_canonical(&self) -> bool {
        self.form().map_or(!matches!(self, Self::Position(_)), |form| matches!(form, Form::Canonical))
    }
}
