//! Other games on a board.

use base::error::{Error, Result};
use base::words::plural;
use data::{Datum, Definition, ListBuilder, Meaning, spread};
use engine::rules::Lab;
use engine::rules::board::Letters;
use engine::rules::drawing::{Cell, Drawing};

use crate::look::Look;
use crate::read;
use crate::written::Kind;

pub(super) const ENTRIES: &[Definition] = &[
    Definition {
        usage: "fission(grid)",
        summary: "Replace a stone (x) by two on the empty squares beside it: Left above and below, Right to its left \
                  and right.",
        example: "fission(\"....|.x..|..x.|....\")",
        meaning: Meaning::Constant(|| ATOMS.game("fission", r#"board_game(".|x|. -> x|.|x", ".x. -> x.x")"#)),
    },
    Definition {
        usage: "fox_and_geese(grid)",
        summary: "Left's geese (x) step diagonally towards row 1, and Right's fox (o) in any diagonal direction. With \
                  an empty row behind the geese, a fox that has passed them is worth off.",
        example: "fox_and_geese(\"o...|.x.x|....\")",
        meaning: Meaning::Constant(|| FOX.game("fox_and_geese", "board_game(geese, orientations(step))")),
    },
    Definition {
        usage: "ceylonese_fox_and_geese(grid)",
        summary: "As Fox and Geese, but the fox may also go two steps in a line.",
        example: "ceylonese_fox_and_geese(\"o...|...x|..x.\")",
        meaning: Meaning::Constant(|| {
            FOX.game(
                "ceylonese_fox_and_geese",
                r#"board_game(geese, orientations([step, "o??|?.?|??. -> .??|?.?|??o"]))"#,
            )
        }),
    },
    Definition {
        usage: "king_dirt(grid, left_reserve, right_reserve, must_place)",
        summary: "Place a king (x or o) from your reserve, or move one a step and block the square that it left. If \
                  `must_place` is true, no king moves while its owner has a reserve. The grid alone means no reserves.",
        example: "king_dirt(\"x..|..o\", 1, 0, false)",
        meaning: Meaning::Constant(|| KINGS.game("king_dirt", KING_DIRT)),
    },
    Definition {
        usage: "battle_sheep(rows…)",
        summary: "Slide part of a herd as far as it goes in a line, and leave at least one sheep behind. Left's herds \
                  are positive numbers, Right's negative, and 0 is empty. The cells are hexagons, as in Hex.",
        example: "battle_sheep([3, 0, 0], [0, 0, -3])",
        meaning: Meaning::Constant(|| HERDS.game("battle_sheep", BATTLE_SHEEP)),
    },
];

const ATOMS: Kind = Kind {
    read: |game, arguments, _| Ok(vec![read::text(&read::board(game, arguments, "x.#")?)]),
    look: Look::Board,
    prelude: "",
};

const FOX: Kind = Kind {
    read: |game, arguments, _| Ok(vec![read::text(&read::board(game, arguments, "xo.#")?)]),
    look: Look::Board,
    prelude: r#"geese = [".?|?x -> x?|?.", "?.|x? -> ?x|.?"]; step = "o?|?. -> .?|?o""#,
};

const KINGS: Kind = Kind { read: kings, look: Look::Drawn(board_of_kings), prelude: "" };

// The `|` that ends a row also keeps a king from stepping round into the next.
const KING_DIRT: &str = r##"partizan((board, lefts, rights, must_place, p) -> (
    own, reserve = if p == left then ["x", lefts] else ["o", rights];
    reserves = if p == left then [lefts - 1, rights] else [lefts, rights - 1];
    width = len(split(board, "|")[0]) + 1;
    empty = [i for i in 0..len(board) - 1 if board[i] == "."];
    placed = [[replace(board, i, own)] + reserves + [must_place] for i in empty if reserve > 0];
    steps = [[i, i + down * width + across] for i in 0..len(board) - 1 if board[i] == own for down in -1..1 for across in -1..1];
    moved = [[replace(replace(board, i, "#"), j, own), lefts, rights, must_place] for i, j in steps if j in empty];
    if must_place and reserve > 0 then placed else placed + moved))"##;

fn kings(game: &str, arguments: &[Datum], _lab: &Lab) -> Result<Vec<Datum>> {
    let none = &Datum::Int(0);
    let (board, left, right, must_place) = match arguments {
        [board] => (board, none, none, false),
        [board, left, right] => (board, left, right, false),
        [board, left, right, must_place] => (board, left, right, must_place.truth("must_place")?),
        _ => {
            return Err(Error::input(format!(
                "{game} takes a grid, perhaps two reserves, and then perhaps must_place"
            )));
        }
    };
    let board = read::text(&Letters::parse(board.text("the board")?, "xo.#")?);
    Ok(vec![board, read::number(left, "a reserve", 0)?, read::number(right, "a reserve", 0)?, must_place.into()])
}

fn board_of_kings(arguments: &[Datum]) -> Option<Drawing> {
    let rows = arguments.first()?.text("").ok()?.split('|');
    Some(Drawing::Grid(rows.map(|row| row.chars().map(Cell::of_letter).collect()).collect()))
}

const HERDS: Kind = Kind { read: herds, look: Look::Drawn(|_| None), prelude: "" };

const BATTLE_SHEEP: &str = "
    is_free(board, r, c) = 0 <= r < len(board) and 0 <= c < len(board[0]) and board[r][c] == 0
    slid(board, r, c, down, across) =
        if is_free(board, r + down, c + across) then slid(board, r + down, c + across, down, across) else [r, c]
    added(board, r, c, sheep) = replace(board, r, replace(board[r], c, board[r][c] + sheep))
    partizan((board, p) -> [added(added(board, r, c, -sign * n), far_r, far_c, sign * n)
        for sign in [if p == left then 1 else -1]
        for r in 0..len(board) - 1 for c in 0..len(board[0]) - 1 if sign * board[r][c] > 1
        for down, across in [[-1, 0], [-1, 1], [0, -1], [0, 1], [1, -1], [1, 0]] if is_free(board, r + down, c + across)
        for far_r, far_c in [slid(board, r, c, down, across)] for n in 1..sign * board[r][c] - 1])
";

const MOST_PASTURES: u64 = 4096;
const LARGEST_HERD: u64 = 1_000_000;

/// The rows, as arguments or in one list.
fn herds(game: &str, arguments: &[Datum], lab: &Lab) -> Result<Vec<Datum>> {
    let is_row =
        |given: &Datum| given.as_list().and_then(|list| list.get(0)).is_some_and(|first| first.as_list().is_none());
    let rows = if arguments.iter().all(is_row) { arguments.into() } else { spread(arguments, lab)? };
    let rows = rows.iter().map(|row| row.list("a row of herds")).collect::<Result<Vec<_>>>()?;
    let columns = rows.first().map_or(0, |row| row.len());
    if !(1..=MOST_PASTURES).contains(&columns.saturating_mul(rows.len() as u64)) {
        return Err(Error::input(format!("a board of {game} has from 1 to {MOST_PASTURES} cells")));
    }
    let herd = |given: Datum| match *given.plain() {
        Datum::Int(sheep) if sheep.unsigned_abs() <= LARGEST_HERD => Ok(Datum::Int(sheep)),
        _ => Err(given.mismatch("a herd", &format!("a whole number from -{LARGEST_HERD} to {LARGEST_HERD}"))),
    };
    let checked = (1..).zip(rows).map(|(number, row)| {
        if row.len() != columns {
            return Err(Error::input(format!(
                "row {number} has {}, and row 1 has {columns}",
                plural(row.len(), "cell")
            )));
        }
        ListBuilder::try_collect(row.iter().map(herd), lab.limits)
    });
    Ok(vec![ListBuilder::try_collect(checked, lab.limits)?])
}
