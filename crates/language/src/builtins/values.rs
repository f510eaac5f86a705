//! Functions on game values. Each also takes a position, and works on its value.

use std::cmp::Ordering;

use base::error::{Error, Result};
use base::number::Dyadic;
use data::{Datum, Definition, ListBuilder, Meaning, Record, function};
use engine::rules::Lab;
use values::{Player, Score, Surreal, Value};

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
        usage: "companion(game)",
        summary: "Its image under the one symmetry of the order of the games born by a day, which swaps 0 and *.",
        example: "companion(^)",
        meaning: function!(|[game], lab| Datum::value(lab.arena().companion(game.worth(lab)?)?, lab)),
    },
    Definition {
        usage: "stop_count(game)",
        summary: "The leaves of the tree of its canonical form, where numbers are leaves.",
        example: "stop_count(^)",
        meaning: function!(|[game], lab| Ok(lab.arena().stop_count(game.worth(lab)?)?.into())),
    },
    Definition {
        usage: "temper(game)",
        summary: "\"even\" or \"odd\" if every play of its canonical form takes such a number of moves to reach a \
                  number, and else \"neither\".",
        example: "temper(9/8*)",
        meaning: function!(|[game], lab| {
            let is_odd = lab.arena().is_odd_tempered(game.worth(lab)?)?;
            Ok(is_odd.map_or("neither", |is_odd| if is_odd { "odd" } else { "even" }).into())
        }),
    },
    Definition {
        usage: "birthday(game)",
        summary: "The height of the tree of its canonical form. For any number it is an ordinal.",
        example: "birthday(3/4)",
        meaning: function!(|[game], lab| match game.as_ordinal_nim() {
            Some(nim) => Datum::surreal(nim.grundy(lab)?),
            None if game.is_long() => Datum::surreal(lab.arena().long_birthday(game.long_worth(lab)?)?),
            None => Ok(lab.arena().birthday(game.worth(lab)?)?.into()),
        }),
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
        meaning: function!(|[game], lab| Ok(game.simplest(lab)?.to_surreal().is_some().into())),
    },
    Definition {
        usage: "is_integer(game)",
        summary: "Whether it is a whole number, or has one as its value.",
        example: "is_integer({0 | 2})",
        meaning: function!(|[game], lab| Ok((game.to_integer().is_some()
            || game.simplest(lab)?.to_integer().is_some())
        .into())),
    },
    Definition {
        usage: "is_nimber(game)",
        summary: "Whether its value is that of a Nim heap.",
        example: "is_nimber({0, * | 0, *})",
        meaning: function!(|[game], lab| {
            Ok((game.as_ordinal_nim().is_some() || !game.is_long() && game.sides(lab)?.is_nimber()).into())
        }),
    },
    Definition {
        usage: "is_infinitesimal(game)",
        summary: "Whether it lies between every positive fraction and its negative.",
        example: "is_infinitesimal(tiny(1))",
        meaning: function!(|[game], lab| is_infinitesimal(game, lab).map(Datum::from)),
    },
    Definition {
        usage: "is_all_small(game)",
        summary: "Whether, throughout its canonical form, both players can move or neither can.",
        example: "is_all_small(tiny(1))",
        meaning: function!(|[game], lab| {
            Ok((game.as_ordinal_nim().is_some() || !game.is_long() && game.sides(lab)?.is_all_small(lab.arena()))
                .into())
        }),
    },
    Definition {
        usage: "is_atomic(game)",
        summary: "Whether it has an atomic weight.",
        example: "is_atomic({1 | ^^ || ^})",
        meaning: function!(|[game], lab| Ok(lab.arena().atomic_weight(game.worth(lab)?)?.is_some().into())),
    },
];

fn is_infinitesimal(game: &Datum, lab: &Lab) -> Result<bool> {
    let arena = lab.arena();
    if game.as_ordinal_nim().is_some() {
        return Ok(true);
    } else if game.is_long() {
        let value = game.long_worth(lab)?;
        return Ok(Player::BOTH.into_iter().all(|player| arena.long_stop(value, player).is_infinitesimal()));
    } else if let Some(value) = game.plain_worth(lab)? {
        return Ok(arena.is_infinitesimal(value));
    }
    // A loopy game cannot tell 1/omega from the small fractions.
    let small = Surreal::whole(1).quotient(&Surreal::omega(), lab.limits)?;
    let order = |bound: Surreal| game.compare_long(&Datum::surreal(bound)?, lab);
    Ok(order(-&small)? == Some(Ordering::Greater) && order(small)? == Some(Ordering::Less))
}

fn number(number: &Dyadic) -> Result<Datum> {
    Datum::number(number.to_rational())
}

fn values(values: impl IntoIterator<Item = Value>, lab: &Lab) -> Result<Datum> {
    ListBuilder::try_collect(values.into_iter().map(|value| Datum::value(value, lab)), lab.limits)
}
