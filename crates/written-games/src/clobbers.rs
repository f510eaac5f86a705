//! The kin of Clobber. Their rules are the same for both colours and in every direction.

use base::error::{Error, Result};
use data::{Datum, Definition, Meaning};
use engine::rules::Lab;
use engine::rules::board::Letters;

use crate::look::Look;
use crate::read;
use crate::written::Kind;

pub(super) const ENTRIES: &[Definition] = &[
    Definition {
        usage: "cannibal_clobber(rows, columns)",
        summary: "As Clobber, but a stone may also take one of its own colour. It also takes a grid of x, o and .",
        example: "cannibal_clobber(\"xxo|.oo\")",
        meaning: Meaning::Constant(|| {
            STONES.game("cannibal_clobber", "stones((a, b) -> [straight(a, 0, b), straight(a, 0, a)])")
        }),
    },
    Definition {
        usage: "diagonal_clobber(grid)",
        summary: "As Clobber, but a stone takes only diagonally.",
        example: "diagonal_clobber(\"xxx|ooo\")",
        meaning: Meaning::Constant(|| STONES.game("diagonal_clobber", "stones((a, b) -> diagonal(a, 0, b))")),
    },
    Definition {
        usage: "kings(rows, columns)",
        summary: "As Clobber, but a stone takes like a king in chess. It also takes a grid of x, o and .",
        example: "kings(\"xox|ox.\")",
        meaning: Meaning::Constant(|| STONES.game("kings", "stones((a, b) -> [straight(a, 0, b), diagonal(a, 0, b)])")),
    },
    Definition {
        usage: "rooks(rows, columns)",
        summary: "As Clobber, but a stone takes like a rook, across any empty squares. It also takes a grid of x, o and .",
        example: "rooks(\"xox|ox.\")",
        meaning: Meaning::Constant(|| {
            FAR_STONES.game("rooks", "board -> stones((a, b) -> [straight(a, n, b) for n in gaps(board, max)])(board)")
        }),
    },
    Definition {
        usage: "queens(rows, columns)",
        summary: "As Clobber, but a stone takes like a queen, across any empty squares. It also takes a grid of x, o and .",
        example: "queens(\"xox|ox.\")",
        meaning: Meaning::Constant(|| {
            FAR_STONES.game(
                "queens",
                "board -> stones((a, b) -> [straight(a, n, b) for n in gaps(board, max)]
                    + [diagonal(a, n, b) for n in gaps(board, min)])(board)",
            )
        }),
    },
    Definition {
        usage: "anti_clobber(grid)",
        summary: "Move a stone to an empty neighbouring square, and leave one of the opponent's where it stood.",
        example: "anti_clobber(\"xo..|o..x\")",
        meaning: Meaning::Constant(|| STONES.game("anti_clobber", r#"stones((a, b) -> a + ". -> " + b + a)"#)),
    },
];

/// `stones` takes a function from the mover's letter and the opponent's to the mover's rules.
const STONES: Kind = Kind {
    read: |game, arguments, _| Ok(vec![read::text(&board(game, arguments)?)]),
    look: Look::Board,
    prelude: r#"
        stones(rules) = board_game(orientations(rules("x", "o")), orientations(rules("o", "x")))
        capture(a, gap, b) = [a + "." * gap + b, "." * (gap + 1) + a]
        slanted(row) = join(["?" * i + row[i] + "?" * (len(row) - 1 - i) for i in 0..len(row) - 1], "|")
        straight(a, gap, b) = join(capture(a, gap, b), " -> ")
        diagonal(a, gap, b) = join([slanted(row) for row in capture(a, gap, b)], " -> ")
        gaps(board, side) = (rows = split(board, "|"); 0..side(len(rows), len(rows[0])) - 2)
    "#,
};

/// These have a rule for each distance, so the board has to be small.
const FAR_STONES: Kind = Kind { read: small_board, ..STONES };
const LONGEST_SIDE: usize = 32;

/// A grid, or the size of a chequered one.
fn board(game: &str, arguments: &[Datum]) -> Result<Letters> {
    match arguments {
        [_] => read::board(game, arguments, "xo.#"),
        [rows, columns] => {
            let (rows, columns) = (rows.size("the number of rows")?, columns.size("the number of columns")?);
            Letters::filled(rows, columns, |row, column| ['x', 'o'][(row + column) % 2])
        }
        _ => Err(Error::input(format!("{game} takes a grid in quotes, or its rows and columns"))),
    }
}

fn small_board(game: &str, arguments: &[Datum], _lab: &Lab) -> Result<Vec<Datum>> {
    let board = board(game, arguments)?;
    match board.size() {
        (..=LONGEST_SIDE, ..=LONGEST_SIDE) => Ok(vec![read::text(&board)]),
        _ => Err(Error::input(format!("a board of {game} has at most {LONGEST_SIDE} rows and columns"))),
    }
}
