//! The mean and the thermograph of any game: short, with kos, or with infinite numbers in it.

use base::error::{Error, Result};
use data::Datum;
use engine::rules::Lab;
use values::{Floor, Player, Surreal, Thermograph};

pub fn mean(game: &Datum, komaster: Option<Player>, lab: &Lab) -> Result<Surreal> {
    match game {
        _ if let Some(number) = game.to_surreal() => Ok(number),
        Datum::Position(_) | Datum::Loopy(_) => Ok(game.game()?.mean(komaster, lab)?.into()),
        _ => Ok(thermograph(game, komaster, Floor::Zero, lab)?.mean),
    }
}

pub fn thermograph(game: &Datum, komaster: Option<Player>, floor: Floor, lab: &Lab) -> Result<Thermograph<Surreal>> {
    let arena = lab.arena();
    if game.is_long() {
        return match (game.to_surreal(), floor) {
            (None, Floor::Zero) => arena.long_thermograph(game.long_worth(lab)?),
            (None, _) => Err(Error::input(format!("{} is no short game, so it has no walls below 0", game.brief()))),
            _ => Err(Error::input(format!("{} is a number, and only a short number has a temperature", game.brief()))),
        };
    }
    // A cycle that nobody would enter leaves a finite value.
    let finite = match game.plain_worth(lab)? {
        None => optional_value(game, lab)?,
        value => value,
    };
    Ok(match finite {
        Some(value) => arena.thermograph_from(floor, value)?.converted(|score| score.into(), &Surreal::ZERO),
        None => {
            let (graph, _) = game.game()?.kos(lab)?.thermograph(komaster, floor, lab)?;
            graph.converted(|score| score.clone().into(), &Surreal::ZERO)
        }
    })
}

fn optional_value(game: &Datum, lab: &Lab) -> Result<Option<values::Value>> {
    Ok(super::loopy_solution::optional(game.sides(lab))?.and_then(|sides| sides.as_finite()))
}
