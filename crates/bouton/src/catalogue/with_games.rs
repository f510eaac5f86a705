//! The functions that need a particular game, and so cannot be the language's own.

use base::error::Error;
use data::{Datum, Definition, function};
use reports::study::genus::character;
use reports::study::retrograde::retrograde;

pub(super) const MISERE: &[Definition] = &[Definition {
    usage: "tame_nim(game)",
    summary: "The Nim position that can replace a tame game in any misère sum of tame games.",
    example: "tame_nim(kayles(8))",
    meaning: function!(OfForm, |[game], lab| {
        let found = character(&game.game()?, lab)?;
        let Some(tame) = found.plays_as else {
            let why = if found.is_tame { "owes its genus to wild options" } else { "is wild" };
            return Err(Error::input(format!("{} {why}, so no Nim position is known to replace it", game.brief())));
        };
        let heaps: Vec<Datum> = tame.nim_heaps().into_iter().map(Datum::from).collect();
        super::find("nim").expect("Nim is in the catalogue").value().call(&heaps, lab)
    }),
}];

pub(super) const LOOPY: &[Definition] = &[Definition {
    usage: "retrograde(game)",
    summary: "The followers of a game, or the vertices of a graph, labelled backwards from the ends: their \
                  .positions, .outcomes and .rounds, which are none for a draw.",
    example: "retrograde(graph(\"a-b, b->c, d-e\")).rounds",
    meaning: function!(OfForm, |[game], lab| match game {
        Datum::Graph(graph) => retrograde(graph_games::tokens_on(graph), lab)?.record(game, lab),
        game => retrograde(game.game()?.followers(lab)?, lab)?.record(game, lab),
    }),
}];
