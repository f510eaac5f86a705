//! Functions on game values. Each also takes a position, and works on its value.

use base::error::{Error, Result};
use base::number::Dyadic;
use data::{Datum, Definition, ListBuilder, Meaning, Record, function};
use engine::position::Which;
use engine::rules::Lab;
use reports::view::records::thermograph;
use values::{Options, Player, Value};

use crate::book_notation;

pub(super) const DEFINITIONS: &[Definition] = &[
    Definition {
        usage: "game(text)",
        summary: "A value as CGSuite or a book prints it, where 3*2 is 3 plus *2.",
        example: "game(\"{2^*||1|-1}\")",
        meaning: function!(|[text], lab| book_notation::read(text.text("a game")?, lab)),
    },
    Definition {
        usage: "tiny(game)",
        summary: "{0 || 0 | -game}.",
        example: "tiny(2) < tiny(1)",
        meaning: function!(|[game], lab| game.tiny(lab)),
    },
    Definition {
        usage: "miny(game)",
        summary: "The negative of tiny(game).",
        example: "miny(1) == {1 | 0 || 0}",
        meaning: function!(|[game], lab| game.tiny(lab)?.negative_game(lab)),
    },
    Definition {
        usage: "left_stop(game)",
        summary: "The number at which play stops when Left starts.",
        example: "left_stop({3 || 2 | -4})",
        meaning: function!(|[game], lab| number(lab.arena().stop(game.worth(lab)?, Player::Left))),
    },
    Definition {
        usage: "right_stop(game)",
        summary: "The same when Right starts.",
        example: "right_stop({3 || 2 | -4})",
        meaning: function!(|[game], lab| number(lab.arena().stop(game.worth(lab)?, Player::Right))),
    },
    Definition {
        usage: "mean(game)",
        summary: "What each of many copies of the game is worth.",
        example: "mean({4 | 1})",
        meaning: function!(|[game], lab| number(&lab.arena().thermograph(game.worth(lab)?)?.mean)),
    },
    Definition {
        usage: "temperature(game)",
        summary: "The tax on moves at which the game becomes its mean; -1/d for a number with denominator d.",
        example: "temperature({4 | 1})",
        meaning: function!(|[game], lab| number(&lab.arena().thermograph(game.worth(lab)?)?.temperature)),
    },
    Definition {
        usage: "thermograph(games…)",
        summary: "The .mean, the .temperature, and the points [temperature, stop] of the .left and .right walls from \
                  temperature 0. Several games give a list, which draws as one plot.",
        example: "thermograph({4 | 1}).left",
        meaning: Meaning::Function(1..=usize::MAX, thermograph::thermographs),
    },
    Definition {
        usage: "cool(game, t)",
        summary: "The game with a tax of t on each move, for t > -1.",
        example: "cool({6 | -6}, 2)",
        meaning: function!(|[game, t], lab| {
            Datum::value(lab.arena().cool(game.worth(lab)?, &t.dyadic("a number")?)?, lab)
        }),
    },
    Definition {
        usage: "freeze(game)",
        summary: "A hot game cooled by its own temperature.",
        example: "freeze({2 | -1})",
        meaning: function!(|[game], lab| Datum::value(lab.arena().freeze(game.worth(lab)?)?, lab)),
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
    Definition {
        usage: "incentives(game, player)",
        summary: "The greatest gains that a move offers that player, or with no player either of them.",
        example: "incentives(^, left)",
        meaning: Meaning::Function(1..=2, |arguments, lab| {
            let players = arguments
                .get(1)
                .map_or(Ok(Player::BOTH.to_vec()), |player| player.player().map(|player| vec![player]))?;
            values(lab.arena().incentives(arguments[0].worth(lab)?, &players)?, lab)
        }),
    },
    Definition {
        usage: "atomic_weight(game)",
        summary: "How many ups the game is, to within a remote star; an error if it is no such multiple.",
        example: "atomic_weight({^^ | v})",
        meaning: function!(|[game], lab| {
            let none = || Error::input(format!("{} has no atomic weight: it is near no multiple of up", game.brief()));
            Datum::value(lab.arena().atomic_weight(game.worth(lab)?)?.ok_or_else(none)?, lab)
        }),
    },
    Definition {
        usage: "uptimal(game)",
        summary: "The game as a .number, a nimber .star and the .digits by which it holds the powers of up; none if it \
                  is no such sum.",
        example: "uptimal({^ | *})",
        meaning: function!(|[game], lab| {
            let Some(found) = lab.arena().uptimal(game.worth(lab)?)? else { return Ok(Datum::Nothing) };
            let digits = ListBuilder::collect(found.digits.into_iter().map(Datum::from), lab.limits)?;
            Record::of([("number", number(&found.number)?), ("star", found.star.into()), ("digits", digits)])
        }),
    },
    Definition {
        usage: "reduced(game)",
        summary: "The reduced canonical form: the simplest game that differs from it by an infinitesimal.",
        example: "reduced({{2 | 0}, 1* | *})",
        meaning: function!(|[game], lab| Datum::value(lab.arena().reduced(game.worth(lab)?)?, lab)),
    },
    Definition {
        usage: "birthday(game)",
        summary: "The height of the tree of its canonical form.",
        example: "birthday(3/4)",
        meaning: function!(|[game], lab| Ok(lab.arena().birthday(game.worth(lab)?)?.into())),
    },
    Definition {
        usage: "born_by(day)",
        summary: "Every value born by that day, up to day 3.",
        example: "born_by(1)",
        meaning: function!(|[day], lab| values(lab.arena().born_by(day.size("the day")?)?, lab)),
    },
    Definition {
        usage: "is_number(game)",
        summary: "Whether its value is a number.",
        example: "is_number({0 | 1})",
        meaning: function!(|[game], lab| Ok(lab.arena().is_number(game.worth(lab)?).into())),
    },
    Definition {
        usage: "is_integer(game)",
        summary: "Whether it is a whole number, or has one as its value.",
        example: "is_integer({0 | 2})",
        meaning: function!(|[game], lab| {
            let number = match game.to_rational() {
                None => lab.arena().as_number(game.worth(lab)?).map(Dyadic::to_rational),
                number => number,
            };
            Ok(number.is_some_and(|number| number.denominator().is_one()).into())
        }),
    },
    Definition {
        usage: "is_nimber(game)",
        summary: "Whether its value is that of a Nim heap.",
        example: "is_nimber({0, * | 0, *})",
        meaning: function!(|[game], lab| Ok(lab.arena().as_nimber(game.worth(lab)?).is_some().into())),
    },
    Definition {
        usage: "is_infinitesimal(game)",
        summary: "Whether both its stops are 0.",
        example: "is_infinitesimal(tiny(1))",
        meaning: function!(|[game], lab| Ok(lab.arena().is_infinitesimal(game.worth(lab)?).into())),
    },
    Definition {
        usage: "is_all_small(game)",
        summary: "Whether, throughout its canonical form, both players can move or neither can.",
        example: "is_all_small(tiny(1))",
        meaning: function!(|[game], lab| Ok(lab.arena().is_all_small(game.worth(lab)?).into())),
    },
    Definition {
        usage: "ordinal_sum(base, top)",
        summary: "Play in either; a move in the base wipes out the top. It sees the base as it was written.",
        example: "ordinal_sum({* | *}, *)",
        meaning: function!(|[base, top], lab| {
            let (base, top) = (base.game()?, top.worth(lab)?);
            let options = |player| {
                base.list_moves(Which::All(player), lab, |_, option| Ok(option.value(lab)?.0)).map(Options::from)
            };
            Datum::value(lab.arena().ordinal_sum(&Player::try_both(options)?, top)?, lab)
        }),
    },
    Definition {
        usage: "conway_product(g, h)",
        summary: "Conway's product of the two canonical forms.",
        example: "conway_product(^, ^)",
        meaning: function!(|[g, h], lab| Datum::value(lab.arena().conway_product(g.worth(lab)?, h.worth(lab)?)?, lab)),
    },
    Definition {
        usage: "norton_product(game, unit)",
        summary: "Norton's product: that many copies of the unit.",
        example: "norton_product(1/2, ^)",
        meaning: function!(|[game, unit], lab| {
            Datum::value(lab.arena().norton_product(game.worth(lab)?, unit.worth(lab)?)?, lab)
        }),
    },
];

fn number(number: &Dyadic) -> Result<Datum> {
    Datum::number(number.to_rational())
}

fn values(values: impl IntoIterator<Item = Value>, lab: &Lab) -> Result<Datum> {
    ListBuilder::try_collect(values.into_iter().map(|value| Datum::value(value, lab)), lab.limits)
}
