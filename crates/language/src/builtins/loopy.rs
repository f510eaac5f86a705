//! Games in which play can go round, and proofs that it cannot.

use std::cmp::Ordering;

use base::error::{Error, Result};
use data::{Datum, Definition, ListBuilder, Meaning, Record, function};
use engine::position::{Position, Smith, Termination};
use engine::rules::{Lab, stopped_early};
use foldhash::HashMap;
use reports::check::claim::Tally;
use values::{Outcome, Player};

use super::basics::constant;
use crate::compare::order;

pub(super) const DEFINITIONS: &[Definition] = &[
    Definition {
        usage: "smith(game)",
        summary: "Smith's value of an impartial game: its .grundy number if it has one, or else none and its .exits, \
                  the Grundy numbers that a move can leave.",
        example: "smith(token(graph(\"a->a, a->b\"), \"a\") + nim(4))",
        meaning: function!(|[game], lab| {
            let (grundy, exits) = match game.smith(lab)? {
                Smith::Finite(value) => (Some(value), None),
                Smith::Infinite(exits) => {
                    (None, Some(ListBuilder::collect(exits.into_iter().map(Datum::from), lab.limits)?))
                }
            };
            Record::of([("grundy", grundy.into()), ("exits", exits.into())])
        }),
    },
    Definition {
        usage: "onside(game)",
        summary: "The stopper that equals the game when Left wins all endless play.",
        example: "onside(over + under)",
        meaning: function!(|[game], lab| side(game, Player::Left, lab)),
    },
    Definition {
        usage: "offside(game)",
        summary: "The same when Right does.",
        example: "offside(dud)",
        meaning: function!(|[game], lab| side(game, Player::Right, lab)),
    },
    Definition {
        usage: "degree(game)",
        summary: "How loopy a stopper is: the onside of the game less itself.",
        example: "degree(+-over)",
        meaning: function!(|[game], lab| Datum::any_value(game.sides(lab)?.degree(lab.arena())?, lab)),
    },
    Definition {
        usage: "variety(game)",
        summary: "For a stable stopper, what its upsum and downsum varieties at its degree both are.",
        example: "variety(3/2 + under)",
        meaning: function!(|[game], lab| Datum::any_value(game.sides(lab)?.variety(lab.arena())?, lab)),
    },
    Definition {
        usage: "termination(game)",
        summary: "Whether every play .ends, whoever moves at each step; then the .longest, and otherwise a .cycle.",
        example: "termination(kayles(9))",
        meaning: function!(OfForm, |[game], lab| {
            let (longest, cycle) = match game.game()?.termination(lab)? {
                Termination::Longest(longest) => (Some(longest), None),
                Termination::Cycle(cycle) => {
                    let cycle = cycle.into_iter().map(|position| game.follower(position, lab));
                    (None, Some(ListBuilder::try_collect(cycle, lab.limits)?))
                }
            };
            Record::of([("ends", cycle.is_none().into()), ("longest", longest.into()), ("cycle", cycle.into())])
        }),
    },
    Definition {
        usage: "lowers(measure, game)",
        summary: "Checks that measure(position), a number or a list, falls with every move of every follower. The \
                  .first move that fails has its .from, .to, .before and .after.",
        example: "lowers(g -> sum(heaps(g)), kayles(6))",
        meaning: Meaning::Function(2..=2, lowers),
    },
    constant("on", "{on | }: Left can pass for ever.", || Datum::named_loopy("on")),
    constant("off", "{ | off}: Right can.", || Datum::named_loopy("off")),
    constant("dud", "{dud | dud}: both can, so every sum with it is drawn.", || Datum::named_loopy("dud")),
    constant("over", "{0 | over}: above every finite infinitesimal, and below every positive number.", || {
        Datum::named_loopy("over")
    }),
    constant("under", "{under | 0}, the negative of over.", || Datum::named_loopy("under")),
    constant("upon", "{upon | *}, the sum of all the powers of up.", || Datum::named_loopy("upon")),
    constant("LD", "The outcome in which Left wins if she starts, and it is a draw if Right does.", || {
        Datum::Outcome(Outcome::LeftFirst)
    }),
    constant("DL", "The outcome in which it is a draw if Left starts, and she wins if Right does.", || {
        Datum::Outcome(Outcome::LeftSecond)
    }),
    constant("RD", "The outcome in which Right wins if Left starts, and it is a draw if he does.", || {
        Datum::Outcome(Outcome::RightSecond)
    }),
    constant("DR", "The outcome in which it is a draw if Left starts, and Right wins if he does.", || {
        Datum::Outcome(Outcome::RightFirst)
    }),
];

fn side(game: &Datum, favoured: Player, lab: &Lab) -> Result<Datum> {
    let Some(side) = game.sides(lab)?.side(favoured) else {
        let name = if favoured == Player::Left { "onside" } else { "offside" };
        return Err(Error::input(format!("no stopper was found that equals the {name} of {}", game.brief()))
            .with_hint("some games have none; value(g) writes its sides with their cycles"));
    };
    Datum::any_value(side, lab)
}

fn lowers(arguments: &[Datum], lab: &Lab) -> Result<Datum> {
    let (measure, game) = (arguments[0].function("a measure")?, &arguments[1]);
    let measured = |position: &Position| {
        let follower = [game.follower(position.clone(), lab)?];
        let size = measure.call(&follower, lab).and_then(|size| match is_measure(&size) {
            true => Ok(size),
            false => Err(size.mismatch("a measure", "a number or a list of numbers")),
        });
        size.map_err(|error| measure.blame(error, format!("for the position {}", follower[0].shortened(200))))
    };
    let followers = game.game()?.followers(lab)?;
    let sizes: HashMap<_, _> = followers.iter().map(|from| Ok((from, measured(from)?))).collect::<Result<_>>()?;
    let mut tally = Tally::default();
    for from in &followers {
        stopped_early(from.each_option_of_either(lab, &mut |to| {
            let (before, after) = (&sizes[from], &sizes[&to]);
            let falls = order(after, before, lab)? == Some(Ordering::Less);
            let witness = match falls || tally.failed > 0 {
                true => Datum::Nothing,
                false => Record::of([
                    ("from", game.follower(from.clone(), lab)?),
                    ("to", game.follower(to.clone(), lab)?),
                    ("before", before.clone()),
                    ("after", after.clone()),
                ])?,
            };
            tally.count(tally.tested, witness, falls);
            Ok(())
        }))?;
    }
    tally.record()
}

fn is_measure(size: &Datum) -> bool {
    match size {
        Datum::Short(_) | Datum::Range(..) | Datum::Lazy(_) => true,
        Datum::Items(_, items) => items.iter().all(is_measure),
        _ => size.to_rational().is_some(),
    }
}
