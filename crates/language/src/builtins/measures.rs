//! Measures of a game: its positions, its tree and its strategies.

use base::error::{Error, Result};
use data::{Datum, Definition, ListBuilder, Meaning, Record, function};
use engine::position::Position;
use engine::rules::Lab;
use values::Player;

pub(super) const DEFINITIONS: &[Definition] = &[
    Definition {
        usage: "followers(game)",
        summary: "Every position that play can reach, nearest first, beginning with the game itself.",
        example: "followers(nim(1, 2))",
        meaning: function!(OfForm, |[game], lab| list(game, game.game()?.followers(lab)?, lab)),
    },
    Definition {
        usage: "summands(game)",
        summary: "The independent parts of a position. Empty heaps are left out.",
        example: "summands(nim(3, 4) + kayles(5))",
        meaning: function!(OfForm, |[game], lab| list(game, game.game()?.summands(), lab)),
    },
    Definition {
        usage: "census(game)",
        summary: "How many .positions play can reach, and how many .up_to_symmetry; the .nodes, .plays and .depth of \
                  the game tree.",
        example: "census(nim(3, 4, 5))",
        meaning: function!(OfForm, |[game], lab| {
            let census = game.game()?.census(lab)?;
            Record::of([
                ("positions", census.positions.into()),
                ("up_to_symmetry", census.up_to_symmetry.into()),
                ("nodes", census.tree.nodes.into()),
                ("plays", census.tree.plays.into()),
                ("depth", census.tree.depth.into()),
            ])
        }),
    },
    Definition {
        usage: "strategy(game)",
        summary: "The size of a winning strategy as a tree: its .nodes when the winner takes the first winning move \
                  listed, and its .least_nodes.",
        example: "strategy(nim(3, 4, 5))",
        meaning: function!(OfForm, |[game], lab| {
            let strategy = impartial(game, "strategy")?.strategy(lab)?;
            Record::of([("nodes", strategy.nodes.into()), ("least_nodes", strategy.least_nodes.into())])
        }),
    },
    Definition {
        usage: "beats(game, policy, player)",
        summary: "Whether the mover can win when the opponent always goes to policy(position). Only a partizan game \
                  needs the player who moves first.",
        example: "beats(nim(2, 2), g -> options(g)[0])",
        meaning: Meaning::OfForm(2..=3, beats),
    },
    Definition {
        usage: "three_player(game)",
        summary: "Which of three players moves last, the mover being 1: when those who cannot win .prefer_next or \
                  .prefer_previous, and who has a .forced win against the other two, or 0.",
        example: "three_player(nim(1, 2))",
        meaning: function!(OfForm, |[game], lab| {
            let winners = impartial(game, "three_player")?.three_player(lab)?;
            Record::of([
                ("prefer_next", winners.prefer_next.into()),
                ("prefer_previous", winners.prefer_previous.into()),
                ("forced", winners.forced.into()),
            ])
        }),
    },
];

fn list(source: &Datum, games: Vec<Position>, lab: &Lab) -> Result<Datum> {
    ListBuilder::try_collect(games.into_iter().map(|game| source.follower(game, lab)), lab.limits)
}

fn impartial(argument: &Datum, function: &str) -> Result<Position> {
    let game = argument.game()?;
    if game.is_partizan() {
        return Err(Error::input(format!("{function} is for impartial games, and {} is partizan", argument.brief())));
    }
    Ok(game)
}

fn beats(arguments: &[Datum], lab: &Lab) -> Result<Datum> {
    let (game, policy) = (arguments[0].game()?, arguments[1].function("a policy")?);
    let player = match arguments.get(2) {
        Some(player) => player.player()?,
        None if game.is_partizan() => {
            return Err(Error::input(format!("{} is partizan, so say who moves first", arguments[0].brief()))
                .with_hint("write beats(game, policy, left) or beats(game, policy, right)"));
        }
        None => Player::EITHER,
    };
    let reply = |from: &Position| {
        let from = [Datum::from(from.clone())];
        let chosen = policy.call(&from, lab).and_then(|chosen| {
            chosen.game().map_err(|_| chosen.mismatch("the reply of a policy", "a position, such as a move's .to"))
        });
        chosen.map_err(|error| policy.blame(error, format!("for the position {}", from[0].shortened(200))))
    };
    Ok(game.beats(player, &reply, lab)?.into())
}
