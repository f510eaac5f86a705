//! Go as a game of the catalogue.

use base::error::{Error, Result};
use base::number::Dyadic;
use base::words::quoted;
use dashu_ratio::RBig;
use data::{Datum, Definition, Meaning, function};
use engine::position::Position;
use engine::rules::drawing::{Cell, Drawing};
use engine::rules::{Ending, Flow, Hints, Lab, Method, Presentation, Rules, Theorems, Verdict, Visit, Worth};
use values::{Player, Value};

use crate::board::{Board, OFF_BOARD};
use crate::sgf::{self, Record};

pub(super) const ENTRIES: &[Definition] = &[
    Definition {
        usage: "go(board, komi, prisoners)",
        summary: "A Go endgame, as text or as the name of an SGF file. Left is Black: x and o are stones, and b and w are \
                  stones that cannot be captured. Komi, and Black's prisoners less White's, may be left out.",
        example: "go(\"bbbbb|b...w|bbbbb\")",
        meaning: Meaning::Constant(|| Datum::ruleset(Go, |_, arguments, lab| start(arguments, lab))),
    },
    Definition {
        usage: "go_record(file, moves)",
        summary: "The Go position after so many moves of an SGF record.",
        example: "go_record(\"(;SZ[4:3]AB[aa:da][ab][ac:dc]SQ[aa];W[db];B[bb])\", 0)",
        meaning: function!(|[file, moves], lab| {
            let record = read_record(file.text("the SGF file")?, Some(moves.size("the number of moves")?), lab)?;
            position(record).map(Datum::from)
        }),
    },
];

const MAX_PRISONERS: i64 = 1_000_000;

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Go;

fn read_record(text: &str, moves: Option<usize>, lab: &Lab) -> Result<Record> {
    if text.contains('(') && text.contains(';') {
        return sgf::read(text, moves);
    }
    sgf::read(&lab.read_import(text)?, moves).map_err(|error| error.in_file(text))
}

fn start(arguments: &[Datum], lab: &Lab) -> Result<Position> {
    let ([board] | [board, _] | [board, _, _]) = arguments else {
        return Err(Error::input("go takes a board, and then the komi and the prisoners if there are any")
            .with_hint("for example go(\"bbbb|bo.w|bbbb\", 13/2, -2)"));
    };
    let text = board.text("a Go board")?;
    let mut record = match text.to_ascii_lowercase().trim_end().ends_with(".sgf") || text.contains(';') {
        true => read_record(text, None, lab)?,
        false => Record { board: Board::parse(text)?, komi: RBig::ZERO },
    };
    if let Some(komi) = arguments.get(1) {
        record.komi = komi.to_rational().ok_or_else(|| komi.mismatch("the komi", "a number, such as 13/2"))?;
    }
    if let Some(given) = arguments.get(2) {
        let count = given.to_integer().and_then(|count| i64::try_from(count).ok());
        let count = count.filter(|count| (-MAX_PRISONERS..=MAX_PRISONERS).contains(count));
        record.board.prisoners +=
            count.ok_or_else(|| given.mismatch("the prisoners", "a whole number up to a million"))?;
    }
    position(record)
}

/// The komi is a number beside the board.
fn position(Record { board, komi }: Record) -> Result<Position> {
    let board = Position::new(Go, [board]);
    match Dyadic::from_rational(&-&komi) {
        Some(komi) if komi.is_zero() => Ok(board),
        Some(komi) => Position::sum(&[board, Position::number(komi)]),
        None => Err(Error::input(format!("the komi must be in whole points, halves or quarters, not {komi}"))),
    }
}

impl Rules for Go {
    type State = Board;

    const HAS_IMPARTIAL: bool = false;
    const HAS_PARTIZAN: bool = true;
    const MAY_LOOP: bool = true;

    fn moves(&self, from: &Board, player: Player, _lab: &Lab, visit: &mut impl Visit<Self>) -> Flow {
        from.moves(player).try_for_each(|(point, to)| visit(Some(&|| from.name(point)), &[to]))?;
        let sign = i64::from(player.sign());
        if from.prisoners * sign > 0 {
            visit(Some(&|| "return a prisoner".into()), &[Board { prisoners: from.prisoners - sign, ..from.clone() }])?;
        }
        Ok(())
    }

    // Prisoners cancel, so regions do not split the game tree. The solvers for loopy games take `parts_by_value`.
    fn ending(&self, _board: &Board) -> Ending {
        Ending::Loopy
    }
}

impl Presentation for Go {
    fn name(&self) -> String {
        "go".into()
    }

    fn arguments(&self, board: &Board) -> String {
        let text = board.text();
        if board.prisoners == 0 {
            quoted(&text).to_string()
        } else {
            format!("{}, 0, {}", quoted(&text), board.prisoners)
        }
    }

    fn drawing(&self, board: &Board) -> Option<Drawing> {
        let cell = |&letter: &u8| match letter {
            b'x' | b'b' => Cell::Piece(Player::Left, letter.into()),
            b'o' | b'w' => Cell::Piece(Player::Right, letter.into()),
            _ => Cell::of_letter(letter.into()),
        };
        Some(Drawing::Goban(board.cells.chunks(board.width).map(|row| row.iter().map(cell).collect()).collect()))
    }
}

impl Hints for Go {}

fn worth(board: &Board, lab: &Lab) -> Result<Worth> {
    let mut total = Worth { floors: [lab.arena().integer(board.prisoners)?; 2], is_final: true };
    for region in board.regions() {
        total = total.plus(&board.worth(&region, lab)?, lab.arena())?;
    }
    Ok(total)
}

impl Theorems for Go {
    fn known_value(&self, board: &Board, lab: &Lab) -> Result<Option<Verdict<Value>>> {
        Ok(worth(board, lab)?.value().map(|value| (value, Method::Search)))
    }

    fn parts_by_value(&self, board: &Board, _lab: &Lab) -> Option<Vec<Board>> {
        let prisoners = Board { width: 1, cells: [OFF_BOARD].into(), prisoners: board.prisoners };
        Some(board.regions().iter().map(|region| board.cut_out(region)).chain([prisoners]).collect())
    }

    fn moves_to_try(&self, board: &Board, mover: Player, lab: &Lab, visit: &mut impl Visit<Self>) -> Flow {
        let ([region], 0) = (&board.regions()[..], board.prisoners) else {
            return self.moves(board, mover, lab, visit);
        };
        let useful = &board.useful_moves(region, lab)?[mover as usize];
        let mut moves = board.moves(mover).filter(|(point, _)| useful.iter().any(|(useful, _)| useful == point));
        moves.try_for_each(|(point, to)| visit(Some(&|| board.name(point)), &[to]))
    }

    fn known_worth(&self, board: &Board, lab: &Lab) -> Result<Option<Worth>> {
        worth(board, lab).map(Some)
    }
}
