//! The kin of Toads and Frogs. Left's toads go to the right, and Right's frogs are their mirror image.

use base::error::Error;
use data::{Definition, Meaning, function};

use crate::look::Look;
use crate::read;
use crate::written::Kind;

pub(super) const ENTRIES: &[Definition] = &[
    Definition {
        usage: "elephants_and_rhinos(row)",
        summary: "Left's pieces (t) step right and Right's (f) left, into an empty place: Toads and Frogs with no hops.",
        example: "elephants_and_rhinos(\"t.t..f.f\")",
        meaning: Meaning::Constant(|| ROW.game("elephants_and_rhinos", r#"toads([forward("")])"#)),
    },
    Definition {
        usage: "long_jump_toads_and_frogs(row)",
        summary: "As Toads and Frogs, but a hop may clear one or two of the other kind.",
        example: "long_jump_toads_and_frogs(\"tt..ff.\")",
        meaning: Meaning::Constant(|| {
            ROW.game("long_jump_toads_and_frogs", r#"toads([forward("f" * n) for n in 0..2])"#)
        }),
    },
    Definition {
        usage: "backsliding_toads_and_frogs(row)",
        summary: "As Toads and Frogs, but a piece may also step one place backwards, so that play can go round.",
        example: "backsliding_toads_and_frogs(\"tt.ff\")",
        meaning: Meaning::Constant(|| {
            ROW.game("backsliding_toads_and_frogs", r#"toads([forward(""), forward("f"), [".t", "t."]])"#)
        }),
    },
    Definition {
        usage: "general_toads_and_frogs(slide, jump, over_own)(row)",
        summary: "A piece slides forward by up to `slide` empty places, or hops over up to `jump` pieces. They have \
                  to be of the other kind, unless `over_own` is true.",
        example: "general_toads_and_frogs(2, 1, true)(\"tt...ff\")",
        meaning: function!(|[slide, jump, over_own], _| {
            let (slide, jump) = (read::at_most(slide, "a slide", 100)?, read::at_most(jump, "a jump", 8)?);
            let over_own = over_own.truth("over_own")?;
            Ok(ROW.member(
                format!("general_toads_and_frogs({slide}, {jump}, {over_own})"),
                r#"runs(n) = if n == 0 then [""] else [run + a for run in runs(n - 1) for a in split(cleared, "")]
                toads([forward("." * n) for n in 0..slide - 1] + [forward(run) for n in 1..jump for run in runs(n)])"#,
                vec![("slide", slide), ("jump", jump), ("cleared", if over_own { "ft" } else { "f" }.into())],
            ))
        }),
    },
];

/// `toads` takes Left's moves, each as the places before and after it.
const ROW: Kind = Kind {
    read: |game, arguments, _| match read::board(game, arguments, "tf.#")? {
        row if row.size().0 <= 1 => Ok(vec![read::text(&row)]),
        rows => Err(Error::input(format!("{game} is played on one row, not {}", rows.size().0))),
    },
    look: Look::Board,
    prelude: r#"
        forward(between) = ["t" + between + ".", "." + between + "t"]
        mirrored(row) = join([if a == "t" then "f" else if a == "f" then "t" else a for a in split(row[::-1], "")])
        toads(steps) = board_game([a + " -> " + b for a, b in steps], [mirrored(a) + " -> " + mirrored(b) for a, b in steps])
    "#,
};
