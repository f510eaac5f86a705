//! Games on a cake that is scored into rows and columns. Left works along the columns, and Right along the rows.

use data::{Datum, Definition, Meaning};
use engine::rules::drawing::{Cell, Drawing};

use crate::look::Look;
use crate::read;
use crate::written::Kind;

pub(super) const ENTRIES: &[Definition] = &[
    Definition {
        usage: "cutcake(rows, columns)",
        summary: "Left cuts a cake in two between columns, and Right between rows.",
        example: "cutcake(3, 4)",
        meaning: Meaning::Constant(|| CAKE.game("cutcake", "cake(n -> [[a, n - a] for a in 1..n // 2])")),
    },
    Definition {
        usage: "maundy_cake(rows, columns)",
        summary: "Left cuts a cake between columns into any number of equal pieces, and Right between rows.",
        example: "maundy_cake(2, 6)",
        meaning: Meaning::Constant(|| {
            CAKE.game("maundy_cake", "cake(n -> [[n // k] * k for k in divisors(n) if k > 1])")
        }),
    },
    Definition {
        usage: "eatcake(rows, columns)",
        summary: "Left eats a whole column of a cake, and Right a whole row, which may leave two cakes.",
        example: "eatcake(3, 4)",
        meaning: Meaning::Constant(|| CAKE.game("eatcake", "cake(n -> [[a, n - 1 - a] for a in 0..(n - 1) // 2])")),
    },
];

/// `cuts` gives the lists of lengths that a move can make of a side.
const CAKE: Kind = Kind {
    read: |game, sides, lab| read::pair(game, sides, "a side of the cake", 1, lab),
    look: Look::Drawn(squares),
    prelude: "cake(cuts) = partizan((rows, columns, p) -> if p == left
        then [parts([[rows, n] for n in cut if n > 0]) for cut in cuts(columns)]
        else [parts([[n, columns] for n in cut if n > 0]) for cut in cuts(rows)])",
};

const MOST_SQUARES_DRAWN: usize = 10_000;

fn squares(sides: &[Datum]) -> Option<Drawing> {
    let [rows, columns] = sides else { return None };
    let (rows, columns) = (rows.size("").ok()?, columns.size("").ok()?);
    (rows.checked_mul(columns)? <= MOST_SQUARES_DRAWN).then(|| Drawing::Grid(vec![vec![Cell::Counter; columns]; rows]))
}
