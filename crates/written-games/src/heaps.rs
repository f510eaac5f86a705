//! Games on a heap or two.

use std::collections::BTreeSet;

use base::error::{Error, Result};
use data::{Datum, Definition, ListBuilder, Meaning, function, spread};
use engine::rules::Lab;
use engine::rules::drawing::Drawing;

use crate::look::Look;
use crate::read;
use crate::written::Kind;

pub(super) const ENTRIES: &[Definition] = &[
    Definition {
        usage: "partizan_subtraction(left_takes, right_takes)(heaps…)",
        summary: "Take from one heap any of the numbers in your own list.",
        example: "partizan_subtraction([1, 3], [2, 3])(6)",
        meaning: function!(|[left, right], lab| {
            let (left, right) = (takes(left, lab)?, takes(right, lab)?);
            Ok(HEAPS.member(
                format!("partizan_subtraction({left}, {right})"),
                "partizan((n, p) -> [n - k for k in (if p == left then lefts else rights) if k <= n])",
                vec![("lefts", left), ("rights", right)],
            ))
        }),
    },
    Definition {
        usage: "partizan_euclid(p, q)",
        summary: "Unless q divides p, Left goes to (q, p % q) and Right to (q, q - p % q).",
        example: "partizan_euclid(13, 8)",
        meaning: Meaning::Constant(|| {
            POSITIVE_PAIR.game(
                "partizan_euclid",
                "partizan((p, q, mover) -> if p % q == 0 then [] else [[q, if mover == left then p % q else q - p % q]])",
            )
        }),
    },
    Definition {
        usage: "r_wythoff(r)(a, b)",
        summary: "Take any number of counters from one of two heaps, or from both amounts that differ by less than r.",
        example: "r_wythoff(2)(5, 8)",
        meaning: function!(|[r], _| {
            let r = read::number(r, "r", 1)?;
            Ok(PAIR.on_two_heaps(
                format!("r_wythoff({r})"),
                "impartial((a, b) -> [[a - i, b - j] for i in 0..a
                    for j in (if i == 0 then 1..b else [0] + (max(1, i - r + 1)..min(b, i + r - 1)))])",
                vec![("r", r)],
            ))
        }),
    },
    Definition {
        usage: "mem(heap, last)",
        summary: "Take at least as many counters as were last taken. With no last take, the first may be any.",
        example: "mem(10, 1)",
        meaning: Meaning::Constant(|| {
            HEAP_AND_TAKE.on_two_heaps(
                "mem".into(),
                "impartial((n, last) -> [[n - k, k] for k in max(last, 1)..n])",
                Vec::new(),
            )
        }),
    },
];

pub(super) const HEAPS: Kind = Kind { read: read::heaps, look: Look::Own, prelude: "" };
const PAIR: Kind = Kind { read: |game, heaps, lab| read::pair(game, heaps, "a heap", 0, lab), ..HEAPS };
const POSITIVE_PAIR: Kind = Kind { read: |game, heaps, lab| read::pair(game, heaps, "a heap", 1, lab), ..HEAPS };
const HEAP_AND_TAKE: Kind = Kind {
    read: |game, arguments, lab| match &spread(arguments, lab)?[..] {
        [heap] => Ok(vec![read::number(heap, "a heap", 0)?, Datum::Int(0)]),
        [heap, last] => Ok(vec![read::number(heap, "a heap", 0)?, read::number(last, "the last take", 0)?]),
        _ => Err(Error::input(format!("{game} takes a heap, and perhaps the last take"))),
    },
    look: Look::Drawn(|arguments| Some(Drawing::Heaps(vec![arguments.first()?.count("").ok()?]))),
    prelude: "",
};

/// The name of a game holds its takes.
const MOST_TAKES: u64 = 10_000;

/// Ascending, and each once.
fn takes(given: &Datum, lab: &Lab) -> Result<Datum> {
    let list = given.list("a player's takes")?;
    if list.len() > MOST_TAKES {
        return Err(Error::input(format!("a player has at most {MOST_TAKES} takes")));
    }
    let takes = list.iter().map(|take| read::number(&take, "a take", 1));
    ListBuilder::collect(takes.collect::<Result<BTreeSet<_>>>()?, lab.limits)
}
