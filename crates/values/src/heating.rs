//! Cooling, and the operators that undo it.

use std::cell::RefCell;

use base::error::{Error, Result};
use base::number::Dyadic;
use foldhash::HashMap;

use super::{Arena, Floor, Player, Value};

impl Arena {
    /// Taxes each move by `tax`, until the game is a number.
    pub fn cool(&self, game: Value, tax: &Dyadic) -> Result<Value> {
        if *tax <= (-1).into() {
            return Err(Error::input(format!("a game is cooled by more than -1, not by {tax}")));
        }
        let known = RefCell::new(HashMap::default());
        self.thermographs(game, Floor::Zero, |value, graph| {
            drop(known.borrow_mut().insert(value, (graph.temperature.clone(), graph.mean.clone())))
        })?;
        let (known, bonus) = (known.into_inner(), self.number(-tax)?);
        self.recurse(game, |value, cooled| {
            let (temperature, mean) = match known.get(&value) {
                Some(pair) => pair.clone(),
                None => (self.simple_temperature(value), self.stop(value, Player::Left).clone()),
            };
            match () {
                _ if *tax > temperature => self.number(mean),
                _ if tax.is_zero() => Ok(value),
                _ => self.with_bonus(value, bonus, cooled),
            }
        })
    }

    /// Cools a game by its own temperature, if it is hot.
    pub fn freeze(&self, game: Value) -> Result<Value> {
        self.cool(game, &self.thermograph(game)?.temperature.max(Dyadic::ZERO))
    }

    /// Adds `bonus` to each move that is not in a number.
    pub fn heat(&self, game: Value, bonus: Value) -> Result<Value> {
        self.recurse(
            game,
            |value, heated| if self.is_number(value) { Ok(value) } else { self.with_bonus(value, bonus, heated) },
        )
    }

    /// Adds `bonus` to each move that is not in an integer, and makes each integer that multiple of `unit`.
    pub fn overheat(&self, game: Value, unit: Value, bonus: Value) -> Result<Value> {
        self.recurse(game, |value, heated| match self.as_number(value).and_then(Dyadic::integer) {
            Some(integer) => self.multiple(unit, integer),
            None => self.with_bonus(value, bonus, heated),
        })
    }

    fn with_bonus(&self, value: Value, bonus: Value, changed: &mut dyn FnMut(Value) -> Result<Value>) -> Result<Value> {
        self.map_options(value, |player, option| self.add(changed(option)?, self.in_favour_of(player, bonus)?))
    }
}
