//! Tables, game graphs and game trees, which `bouton draw` turns into pictures.

use data::{Definition, Meaning, function};
use reports::study::game_graph::{Shape, game_graph};
use reports::study::table::table;

pub(super) const DEFINITIONS: &[Definition] = &[
    Definition {
        usage: "table(f, rows, columns, question)",
        summary: "The .cells f(row, column) of a ruleset or a function, over two lists. A position is shown by its \
                  Grundy number, in misère play by its outcome, or by the optional question, such as outcome.",
        example: "table(nim, 0..7, 0..7)",
        meaning: Meaning::Function(3..=4, |arguments, lab| {
            table(&arguments[0], &arguments[1], &arguments[2], arguments.get(3), lab)
        }),
    },
    Definition {
        usage: "game_graph(game)",
        summary: "A small game's .positions up to symmetry, their .outcomes, and the .moves between them.",
        example: "game_graph(nim(1, 2))",
        meaning: function!(OfForm, |[game], lab| game_graph(&game.game()?, Shape::Graph, lab)?.record(lab.limits)),
    },
    Definition {
        usage: "game_tree(game)",
        summary: "The same for the game tree, where a position stands once for each way to reach it.",
        example: "game_tree(nim(1, 2))",
        meaning: function!(OfForm, |[game], lab| game_graph(&game.game()?, Shape::Tree, lab)?.record(lab.limits)),
    },
];
