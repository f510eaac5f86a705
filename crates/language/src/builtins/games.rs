//! The questions that can be put to any game.

use base::error::{Error, Result};
use data::{Datum, Definition, ListBuilder, Meaning, OrdinalNim, Primitive, Record, function};
use engine::position::Which;
use engine::rules::Lab;
use reports::view::records::report;
use values::Player;

pub(super) const DEFINITIONS: &[Definition] = &[
    Definition {
        usage: "solve(game)",
        summary: "The report of `bouton solve`: who wins, the value, the winning moves and the reason.",
        example: "solve(nim(3, 4, 5))",
        meaning: function!(OfForm, |[game], lab| report(game, lab)),
    },
    Definition {
        usage: "outcome(game)",
        summary: "Who wins with best play: N the next player, P the previous one, L Left, R Right or D a draw.",
        example: "outcome(nim(3, 5, 6))",
        meaning: function!(|[game], lab| Ok(Datum::Outcome(game.outcome(lab)?))),
    },
    Definition {
        usage: "winner(game, player)",
        summary: "Who wins when that player starts.",
        example: "winner(nim(3, 5, 6), left)",
        meaning: function!(|[game, player], lab| Ok(Datum::Player(game.winner(player.player()?, lab)?))),
    },
    Definition {
        usage: "value(game)",
        summary: "The simplest game that equals it.",
        example: "value(nim(3, 4, 5))",
        meaning: function!(|[game], lab| game.simplest(lab)),
    },
    Definition {
        usage: "grundy(game)",
        summary: "The Grundy number: the size of the Nim heap that equals it.",
        example: "grundy(kayles(5) + nim(3))",
        meaning: function!(|[game], lab| match game.as_ordinal_nim() {
            Some(nim) => Datum::surreal(nim.grundy(lab)?),
            None => Ok(game.grundy(lab)?.into()),
        }),
    },
    Definition {
        usage: "options(game, player)",
        summary: "The positions that one move can leave. Here and below, an impartial game needs no player.",
        example: "options(kayles(3))",
        meaning: Meaning::OfForm(1..=2, |arguments, lab| {
            if arguments[0].is_long() {
                return ListBuilder::collect(arguments[0].long_options(mover(arguments)?, lab)?, lab.limits);
            }
            let which = Which::All(mover(arguments)?);
            let options = arguments[0].game()?.list_moves(which, lab, |_, to| arguments[0].follower(to, lab))?;
            ListBuilder::collect(options, lab.limits)
        }),
    },
    Definition {
        usage: "moves(game, player)",
        summary: "Every move, with its .name and the position that it leads .to.",
        example: "moves(nim(2))",
        meaning: Meaning::OfForm(1..=2, |arguments, lab| moves(&arguments[0], Which::All(mover(arguments)?), lab)),
    },
    Definition {
        usage: "winning_moves(game, player)",
        summary: "The moves that win, each with its .name and the position that it leads .to. In a loopy game the first \
                  makes progress.",
        example: "winning_moves(nim(1, 2, 4))",
        meaning: Meaning::OfForm(1..=2, |arguments, lab| {
            moves(&arguments[0], Which::WinningFor(mover(arguments)?), lab)
        }),
    },
    Definition {
        usage: "heaps(game)",
        summary: "The heap sizes of a position, in the order given.",
        example: "heaps(nim(3, 0, 5))",
        meaning: function!(|[game], lab| {
            if let Some(heaps) = game.as_ordinal_nim().and_then(OrdinalNim::only_heaps) {
                return ListBuilder::try_collect(heaps.iter().cloned().map(Datum::surreal), lab.limits);
            }
            let heaps = game.game()?.heaps();
            let heaps = heaps.ok_or_else(|| Error::input(format!("{} is not made of heaps", game.brief())))?;
            ListBuilder::collect(heaps.into_iter().map(Datum::from), lab.limits)
        }),
    },
    Definition {
        usage: "misere(game)",
        summary: "The same game where the player who cannot move wins.",
        example: "outcome(misere(nim(1, 3, 5, 7)))",
        meaning: Meaning::Primitive(
            Primitive::Misere,
            &function!(OfForm, |[game], _| Ok(game.game()?.misere().into())),
        ),
    },
    Definition {
        usage: "search(game)",
        summary: "The same game, to be answered from its moves with no closed form.",
        example: "grundy(search(lasker(7)))",
        meaning: Meaning::Primitive(
            Primitive::Search,
            &function!(OfForm, |[game], _| Ok(game.game()?.search().into())),
        ),
    },
];

fn mover(arguments: &[Datum]) -> Result<Player> {
    match arguments.get(1) {
        Some(player) => player.player(),
        None if arguments[0].as_ordinal_nim().is_some() => Ok(Player::EITHER),
        None if !arguments[0].is_long() && !arguments[0].game()?.is_partizan() => Ok(Player::EITHER),
        None => Err(Error::input(format!("{} is partizan, so say whose moves you mean", arguments[0].brief()))
            .with_hint("give left or right as the second argument")),
    }
}

fn moves(game: &Datum, which: Which, lab: &Lab) -> Result<Datum> {
    let record = |name: String, to| Record::of([("name", name.into()), ("to", to)]);
    let moves = match which {
        Which::WinningFor(player) if game.is_long() => {
            game.long_winning_moves(player, lab)?.into_iter().map(|(name, to)| record(name, to)).collect()
        }
        Which::All(player) if game.is_long() => game
            .long_options(player, lab)?
            .into_iter()
            .map(|to| record(format!("to {}", to.shortened(200)), to))
            .collect(),
        _ => game.game()?.list_moves(which, lab, |name, to| record(name(), game.follower(to, lab)?)),
    };
    ListBuilder::collect(moves?, lab.limits)
}
