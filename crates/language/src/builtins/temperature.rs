//! Stops, means and temperatures, and the operators that cool and heat.

use base::error::{Error, Result};
use data::{Datum, Definition, Meaning, function};
use engine::rules::Lab;
use reports::study::temperature::{mean, thermograph};
use reports::view::records::thermograph::thermographs;
use values::{Floor, Player, Surreal};

pub(super) const DEFINITIONS: &[Definition] = &[
    Definition {
        usage: "left_stop(game)",
        summary: "The number at which play stops when Left starts. For a stopper it may be on, off, or a number plus \
                  over or under.",
        example: "left_stop({3 || 2 | -4})",
        meaning: function!(|[game], lab| stop(game, Player::Left, lab)),
    },
    Definition {
        usage: "right_stop(game)",
        summary: "The same when Right starts.",
        example: "right_stop({3 || 2 | -4})",
        meaning: function!(|[game], lab| stop(game, Player::Right, lab)),
    },
    Definition {
        usage: "mean(game, komaster)",
        summary: "What each of many copies of the game is worth. Here and below, left or right may be named as the \
                  komaster, who wins the kos.",
        example: "mean({4 | 1})",
        meaning: Meaning::Function(1..=2, |arguments, lab| {
            Datum::surreal(mean(&arguments[0], komaster(arguments)?, lab)?)
        }),
    },
    Definition {
        usage: "temperature(game, komaster)",
        summary: "The tax on moves at which the game becomes its mean; -1/d for a number with denominator d.",
        example: "temperature({4 | 1})",
        meaning: Meaning::Function(1..=2, |arguments, lab| {
            Datum::surreal(thermograph(&arguments[0], komaster(arguments)?, Floor::Zero, lab)?.temperature)
        }),
    },
    Definition {
        usage: "thermograph(games…)",
        summary: "The .mean, the .temperature, and the points [temperature, stop] of the .left and .right walls from \
                  temperature 0. Several games give a list, which draws as one plot. A komaster may come last.",
        example: "thermograph({4 | 1}).left",
        meaning: Meaning::Function(1..=usize::MAX, |arguments, lab| thermographs(arguments, Floor::Zero, lab)),
    },
    Definition {
        usage: "whole_thermograph(games…)",
        summary: "The same from temperature -1, where the integers freeze.",
        example: "whole_thermograph(25/16).left",
        meaning: Meaning::Function(1..=usize::MAX, |arguments, lab| thermographs(arguments, Floor::MinusOne, lab)),
    },
    Definition {
        usage: "cool(game, t)",
        summary: "The game with a tax of t on each move, for t > -1.",
        example: "cool({6 | -6}, 2)",
        meaning: function!(|[game, t], lab| cool(game, t, lab)),
    },
    Definition {
        usage: "chill(game)",
        summary: "The game cooled by 1, which turns a one-point Go endgame into an infinitesimal.",
        example: "chill({2 | 0})",
        meaning: function!(|[game], lab| cool(game, &Datum::Int(1), lab)),
    },
    Definition {
        usage: "freeze(game)",
        summary: "A hot game cooled by its own temperature.",
        example: "freeze({2 | -1})",
        meaning: function!(|[game], lab| match game.is_long() {
            true if game.to_surreal().is_some() => Ok(game.clone()),
            true => cool(game, &Datum::surreal(thermograph(game, None, Floor::Zero, lab)?.temperature)?, lab),
            false => Datum::value(lab.arena().freeze(game.worth(lab)?)?, lab),
        }),
    },
    Definition {
        usage: "heat(game, t)",
        summary: "The game with a bonus of t, which may be any game, for each move that is not in a number.",
        example: "heat(^, 2)",
        meaning: function!(|[game, t], lab| Datum::value(lab.arena().heat(game.worth(lab)?, t.worth(lab)?)?, lab)),
    },
    Definition {
        usage: "overheat(game, s, t)",
        summary: "Overheating from s to t: an integer n becomes n copies of s, and every other move gains t.",
        example: "overheat(1/2, 1*, 1)",
        meaning: function!(|[game, s, t], lab| {
            Datum::value(lab.arena().overheat(game.worth(lab)?, s.worth(lab)?, t.worth(lab)?)?, lab)
        }),
    },
];

fn komaster(arguments: &[Datum]) -> Result<Option<Player>> {
    match arguments.get(1) {
        None => Ok(None),
        Some(Datum::Player(player)) => Ok(*player),
        Some(other) => Err(other.mismatch("the komaster", "left, right or nobody")),
    }
}

fn stop(game: &Datum, player: Player, lab: &Lab) -> Result<Datum> {
    if game.is_long() {
        return Datum::surreal(lab.arena().long_stop(game.long_worth(lab)?, player).clone());
    }
    let stop = match game.plain_worth(lab)? {
        Some(value) => return Datum::number(lab.arena().stop(value, player).to_rational()),
        None => Datum::any_value(game.sides(lab)?.stop(player, lab.arena())?, lab)?,
    };
    Ok(stop.plain().into_owned())
}

fn cool(game: &Datum, tax: &Datum, lab: &Lab) -> Result<Datum> {
    let amount = tax.to_surreal().ok_or_else(|| tax.mismatch("this", "a number"))?;
    if let Some(tax) = amount.as_dyadic().filter(|_| !game.is_long()) {
        return Datum::value(lab.arena().cool(game.worth(lab)?, &tax)?, lab);
    }
    if amount < Surreal::ZERO {
        return Err(Error::input(format!(
            "beyond the short games, a game is cooled by 0 or more, not by {}",
            tax.brief()
        )));
    }
    Datum::long_value(lab.arena().cool_long(game.long_worth(lab)?, &amount)?, lab)
}
