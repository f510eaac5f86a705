//! Ways to play two games together, other than their sum.

use std::hash::Hash;

use base::error::{Error, Result};
use base::shorten::shortened;
use base::stack::with_stack;
use data::{Datum, Definition, Meaning, function};
use engine::position::{Position, Termination, Which};
use engine::rules::Lab;
use foldhash::HashMap;
use values::{LoopyGame, Options, Player, Value};

/// The longest play of a game whose form is gone through here.
const MAX_LENGTH: usize = 10_000;

pub(super) const DEFINITIONS: &[Definition] = &[
    Definition {
        usage: "ordinal_sum(base, top)",
        summary: "Play in either; a move in the base wipes out the top. It sees the base as it was written.",
        example: "ordinal_sum({* | *}, *)",
        meaning: function!(|[base, top], lab| ordinal_sum(base, top, lab)),
    },
    Definition {
        usage: "subordinate(game, base)",
        summary: "The top whose ordinal sum with that base is the game.",
        example: "subordinate(1/8, 1)",
        meaning: function!(|[game, base], lab| subordinate(game, base, lab)),
    },
    Definition {
        usage: "ordinal_product(g, h)",
        summary: "Each blue edge of the stalk h becomes g, and each red one its negative.",
        example: "ordinal_product(1/2, 1/4)",
        meaning: function!(|[g, h], lab| ordinal_product(&ending(g, lab)?, ending(h, lab)?, lab)),
    },
    Definition {
        usage: "conjunctive_sum(g, h)",
        summary: "The value of the game in which a move is one in each of the two, as they were written.",
        example: "conjunctive_sum(*5, *6)",
        meaning: function!(|[g, h], lab| together([ending(g, lab)?, ending(h, lab)?], false, lab)),
    },
    Definition {
        usage: "selective_sum(g, h)",
        summary: "The same, where a move is in either or in both.",
        example: "selective_sum(+-1, ^^)",
        meaning: function!(|[g, h], lab| together([ending(g, lab)?, ending(h, lab)?], true, lab)),
    },
    Definition {
        usage: "conway_product(g, h)",
        summary: "Conway's product of the two canonical forms.",
        example: "conway_product(^, ^)",
        meaning: function!(
            |[g, h], lab| match g.to_surreal().zip(h.to_surreal()).filter(|_| g.is_long() || h.is_long()) {
                Some((x, y)) => Datum::surreal(x.product(&y, lab.limits)?),
                None => Datum::value(lab.arena().conway_product(g.worth(lab)?, h.worth(lab)?)?, lab),
            }
        ),
    },
    Definition {
        usage: "norton_product(game, unit)",
        summary: "Norton's product: that many copies of the unit.",
        example: "norton_product(1/2, ^)",
        meaning: function!(|[game, unit], lab| {
            Datum::value(lab.arena().norton_product(game.worth(lab)?, unit.worth(lab)?)?, lab)
        }),
    },
    Definition {
        usage: "up_sum(x, base)",
        summary: "The sum of the powers of up as far as the x-th, for a number or a stopper x from 0. Another base may \
                  be given.",
        example: "up_sum(7/4)",
        meaning: Meaning::Function(1..=2, |arguments, lab| {
            power_sum(&base_of_power(arguments, lab)?, &arguments[0], lab)
        }),
    },
    Definition {
        usage: "up_power(x, base)",
        summary: "The x-th power of up, for x from 1, or that of another base {0 | h}: {0 | h - up_sum(x - 1)}.",
        example: "up_power(3)",
        meaning: Meaning::Function(1..=2, up_power),
    },
];

fn options(game: &Position, player: Player, lab: &Lab) -> Result<Vec<Position>> {
    game.list_moves(Which::All(player), lab, |_, option| Ok(option))
}

fn option_values(base: &Datum, lab: &Lab) -> Result<[Vec<LoopyGame>; 2]> {
    let base = base.game()?;
    Player::try_both(|player| base.list_moves(Which::All(player), lab, |_, option| option.sides(lab)))
}

fn ordinal_sum(base: &Datum, top: &Datum, lab: &Lab) -> Result<Datum> {
    let (base, top) = (option_values(base, lab)?, top.sides(lab)?);
    match (
        base.each_ref().map(|side| side.iter().map(LoopyGame::as_finite).collect::<Option<Options>>()),
        top.as_finite(),
    ) {
        ([Some(left), Some(right)], Some(top)) => Datum::value(lab.arena().ordinal_sum(&[left, right], top)?, lab),
        _ => Datum::any_value(top.on_top_of(&base, lab.arena())?, lab),
    }
}

fn subordinate(game: &Datum, base: &Datum, lab: &Lab) -> Result<Datum> {
    let none = || Error::input(format!("{} is no ordinal sum with the base {}", game.brief(), base.brief()));
    Datum::any_value(game.sides(lab)?.subordinate(&option_values(base, lab)?, lab.arena())?.ok_or_else(none)?, lab)
}

fn base_of_power(arguments: &[Datum], lab: &Lab) -> Result<Datum> {
    arguments.get(1).map_or_else(|| Datum::value(lab.arena().ups(1)?, lab), |base| base.simplest(lab))
}

fn power_sum(base: &Datum, exponent: &Datum, lab: &Lab) -> Result<Datum> {
    match exponent.simplest(lab)? {
        zero if zero == Datum::Int(0) => Ok(zero),
        exponent => ordinal_sum(base, &subordinate(&exponent, &Datum::Int(1), lab)?, lab),
    }
    .map_err(|error| error.during(format!("for the sum of powers as far as {}", exponent.brief())))
}

fn up_power(arguments: &[Datum], lab: &Lab) -> Result<Datum> {
    let base = base_of_power(arguments, lab)?;
    let [left, right] = option_values(&base, lab)?;
    let ([zero], [reply]) = (&left[..], &right[..]) else { return Err(base.mismatch("the base", "a game {0 | h}")) };
    if zero.as_finite() != Some(Value::ZERO) {
        return Err(base.mismatch("the base", "a game {0 | h}"));
    }
    let lower = power_sum(&base, &Datum::sum_of_games(&[arguments[0].clone(), Datum::Int(-1)], lab)?, lab)?;
    let right = Datum::sum_of_games(&[Datum::any_value(reply.clone(), lab)?, lower.negative_game(lab)?], lab)?;
    Datum::braces([&[Datum::Int(0)], &[right.simplest(lab)?]], lab)?.simplest(lab)
}

/// The game as it was written, if it is in normal play and ends soon enough.
fn ending(game: &Datum, lab: &Lab) -> Result<Position> {
    let position = game.game()?;
    match position.termination(lab)? {
        _ if position.mode().misere => Err(game.mismatch("this", "a game in normal play")),
        Termination::Longest(length) if length <= MAX_LENGTH.into() => Ok(position),
        Termination::Longest(_) => {
            Err(Error::input(format!("{} can last more than {MAX_LENGTH} moves", shortened(&position, 60))))
        }
        Termination::Cycle(_) => Err(position.lacks("end", "a sum or an ordinal sum with it", lab)),
    }
}

/// Computes a function that is defined by recursion on options, once for each argument.
fn remembered<K: Clone + Eq + Hash, T: Clone>(
    key: K,
    known: &mut HashMap<K, T>,
    lab: &Lab,
    define: &impl Fn(&K, &mut dyn FnMut(K) -> Result<T>) -> Result<T>,
) -> Result<T> {
    if let Some(result) = known.get(&key) {
        return Ok(result.clone());
    }
    lab.limits.check().and_then(|()| lab.limits.ensure_room::<[(K, T); 2]>(known.len()))?;
    let result = with_stack(|| define(&key, &mut |next| remembered(next, known, lab, define)))?;
    Ok(known.entry(key).or_insert(result).clone())
}

fn together(games: [Position; 2], may_move_in_one: bool, lab: &Lab) -> Result<Datum> {
    let value = remembered(games, &mut HashMap::default(), lab, &|games: &[Position; 2], value| {
        lab.arena().make(&mut Player::try_both(|player| -> Result<Options> {
            let [mut first, mut second] = [options(&games[0], player, lab)?, options(&games[1], player, lab)?];
            if may_move_in_one {
                first.push(games[0].clone());
                second.push(games[1].clone());
            }
            let pairs = itertools::iproduct!(first, second).map(<[_; 2]>::from);
            pairs.filter(|pair| pair != games).map(&mut *value).collect()
        })?)
    })?;
    Datum::value(value, lab)
}

/// An ordinal sum sees only the values of the options of its base, so those are all that is kept of each product.
fn ordinal_product(g: &Position, h: Position, lab: &Lab) -> Result<Datum> {
    let values = |game: &Position| {
        Player::try_both(|player| {
            options(game, player, lab)?.iter().map(|it| Ok(it.value(lab)?.0)).collect::<Result<Vec<_>>>()
        })
    };
    let tops = [values(g)?, values(&g.negative()?)?];
    let mut sides = remembered(h, &mut HashMap::default(), lab, &|h: &Position, product| {
        let mut sides = [Options::new(), Options::new()];
        for (edge, tops) in Player::BOTH.into_iter().zip(&tops) {
            for option in options(h, edge, lab)? {
                let base: [Options; 2] = product(option)?;
                for (side, &top) in (0..2).flat_map(|side| tops[side].iter().map(move |top| (side, top))) {
                    sides[side].push(lab.arena().ordinal_sum(&base, top)?);
                }
            }
        }
        Ok(sides)
    })?;
    Datum::value(lab.arena().make(&mut sides)?, lab)
}
