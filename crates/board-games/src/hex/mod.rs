//! Hex: Left joins the top row to the bottom one, and Right the first column to the last.

mod board;
mod connections;
mod field;
mod flow;
mod proof;
#[cfg(test)]
mod tests;

use std::borrow::Cow;

use base::error::{Error, Result};
use base::memo::Memo;
use data::{Datum, Definition, Meaning};
use engine::position::Position;
use engine::rules::board::{Letters, square_name};
use engine::rules::drawing::{Cell, Drawing};
use engine::rules::{Block, Extent, Flow, Hints, Lab, Method, Presentation, Rules, Theorems, Verdict, Visit};
use values::Player;

use board::Board;
use connections::{Connections, Threat};
use field::each;
use proof::Prover;

pub(super) const ENTRIES: &[Definition] = &[Definition {
    usage: "hex(rows, columns)",
    summary: "Place a stone on a board of hexagons; whoever joins their two sides has moved last. Left has the top \
              and the bottom, and b1 touches a2. It also takes one number for equal sides, or a grid of x, o and . \
              for a game under way.",
    example: "hex(\"...|.o.|x..\")",
    meaning: Meaning::Constant(|| Datum::ruleset(Hex, |_, arguments, _| Ok(Position::new(Hex, [read(arguments)?])))),
}];

/// The columns are lettered.
const MAX_SIZE: usize = 26;
const FIELD: usize = field::Cells::BITS as usize;
/// A report searches for a value, and for moves that strategy stealing does not name, among so many empty cells.
const MOST_FOR_VALUE: usize = 10;
const MOST_FOR_MOVES: usize = 40;
const STEALING: Method = Method::Theorem("strategy stealing");
const PAIRING: Method = Method::Theorem("a pairing strategy");
const CONNECTION: Method = Method::Theorem("a virtual connection");

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Hex;

fn read(arguments: &[Datum]) -> Result<Board> {
    let side = |size: &Datum| size.size("the size of the board").map(|size| size.min(MAX_SIZE + 1));
    let letters = match arguments {
        [Datum::Text(grid)] => Letters::parse(grid, ".xo")?,
        [size] => Letters::filled(side(size)?, side(size)?, |_, _| '.')?,
        [rows, columns] => Letters::filled(side(rows)?, side(columns)?, |_, _| '.')?,
        _ => return Err(Error::input("hex takes its rows and columns, one number for both, or a grid in quotes")),
    };
    let stone = |&letter| if let Cell::Stone(owner) = Cell::of_letter(letter) { Some(owner) } else { None };
    match letters.size() {
        (1..=MAX_SIZE, columns @ 1..=MAX_SIZE) => {
            Ok(Board::new(columns as u8, letters.0.iter().flatten().map(stone).collect()))
        }
        _ => Err(Error::input(format!("a Hex board has 1 to {MAX_SIZE} rows, and 1 to {MAX_SIZE} columns"))),
    }
}

fn rows<T>(board: &Board, show: impl Fn(Option<Player>) -> T) -> Vec<Vec<T>> {
    board.cells.chunks(board.columns.into()).map(|row| row.iter().copied().map(&show).collect()).collect()
}

fn place(board: &Board, cell: usize, player: Player, visit: &mut impl Visit<Hex>) -> Flow {
    let (row, column) = board.place(cell);
    visit(Some(&|| square_name(row, column)), &[board.after(cell, player)])
}

/// How `player` is connected through the cells of most use, on a board with too many for a field; and those cells.
fn threat(board: &Board, player: Player) -> (Threat, Vec<usize>) {
    let mut cells = board.by_promise(player);
    cells.truncate(FIELD);
    (board.with_field(&cells, |field| Connections::default().between_sides(&field, player as usize)), cells)
}

impl Rules for Hex {
    type State = Board;

    const HAS_IMPARTIAL: bool = false;
    const HAS_PARTIZAN: bool = true;

    fn moves(&self, from: &Board, player: Player, _lab: &Lab, visit: &mut impl Visit<Self>) -> Flow {
        from.empty().take_while(|_| from.winner.is_none()).try_for_each(|cell| place(from, cell, player, visit))
    }

    fn normal_form<'a>(&self, board: &'a Board) -> Cow<'a, Board> {
        if board.cells.iter().le(board.cells.iter().rev()) { Cow::Borrowed(board) } else { Cow::Owned(board.turned()) }
    }

    fn swapped(&self, board: &Board) -> Option<Board> {
        Some(board.swapped())
    }
}

impl Presentation for Hex {
    fn name(&self) -> String {
        "hex".into()
    }

    fn arguments(&self, board: &Board) -> String {
        if board.cells.iter().all(Option::is_none) {
            let [rows, columns] = board.size();
            return if rows == columns { rows.to_string() } else { format!("{rows}, {columns}") };
        }
        Letters(rows(board, |stone| stone.map_or('.', |owner| ['x', 'o'][owner as usize]))).to_string()
    }

    fn drawing(&self, board: &Board) -> Option<Drawing> {
        Some(Drawing::Hexagons(rows(board, |stone| stone.map_or(Cell::Empty, Cell::Stone))))
    }
}

impl Hints for Hex {
    // A value needs every way to fill the board, and who wins needs very few.
    fn hardness(&self, board: &Board) -> Option<u32> {
        Some(100 + board.empty().count() as u32)
    }
}

impl Theorems for Hex {
    fn known_win(&self, board: &Board, mover: Player, lab: &Lab) -> Result<Option<Verdict<bool>>> {
        if board.winner.is_some() {
            return Ok(Some((false, Method::Search)));
        }
        if board.mirrors_opponent(mover) {
            return Ok(Some((true, STEALING)));
        }
        if let Some(winner) = board.wins_by_pairing(mover) {
            return Ok(Some((winner == mover, PAIRING)));
        }
        let empty: Vec<_> = board.empty().collect();
        if empty.len() > FIELD {
            return Ok(match (threat(board, mover).0, threat(board, mover.opponent()).0) {
                (_, Threat::Full(_)) => Some((false, CONNECTION)),
                (Threat::Semi(carriers), _) if carriers.is_empty() => None,
                _ => Some((true, CONNECTION)),
            });
        }
        let key = if mover == Player::Left { board.clone() } else { board.swapped() };
        let (key, known) = (self.normal_form(&key).into_owned(), lab.shared(self, Memo::<Board, bool>::default)?);
        if let Some(&wins) = known.get(&key) {
            return Ok(Some((wins, Method::Search)));
        }
        let winner = board.with_field(&empty, |field| Prover::new(lab.limits).winner(field, mover as usize))?;
        Ok(Some((*known.insert(key, winner == mover as usize, lab.limits)?, Method::Search)))
    }

    /// The cells that lie in the way of all the opponent's threats.
    fn moves_to_try(&self, board: &Board, mover: Player, _lab: &Lab, visit: &mut impl Visit<Self>) -> Flow {
        let ((Threat::Semi(carriers), field), None) = (threat(board, mover.opponent()), board.winner) else {
            return Ok(());
        };
        let must_play = carriers.into_iter().reduce(|common, carrier| common & carrier);
        let is_in_the_way = |cell: &usize| must_play.is_none_or(|cells| each(cells).any(|index| field[index] == *cell));
        board.by_promise(mover).into_iter().filter(is_in_the_way).try_for_each(|cell| place(board, cell, mover, visit))
    }

    fn affordable(&self, board: &Board, _lab: &Lab) -> Result<Option<Extent>> {
        Ok(Some(match board.empty().count() {
            empty if empty <= MOST_FOR_VALUE || board.winner.is_some() => Extent::Value,
            empty if empty > MOST_FOR_MOVES && Player::BOTH.iter().all(|&player| board.mirrors_opponent(player)) => {
                Extent::Outcome
            }
            _ => Extent::Moves,
        }))
    }

    fn explain(&self, boards: &[Board], misere: bool, _lab: &Lab) -> Result<Vec<Block>> {
        let ([board], false) = (boards, misere) else { return Ok(Vec::new()) };
        if let [Some(winner), Some(_)] = Player::BOTH.map(|mover| board.wins_by_pairing(mover)) {
            return Ok(vec![Block::Paragraph(format!(
                "{winner}'s sides are nearer to each other. Between them lie two triangles of cells, each the mirror \
                 image of the other. {winner} answers a stone in one by its image in the other, and so cuts every way \
                 across (Shannon)."
            ))]);
        }
        let is_fair = board.winner.is_none() && Player::BOTH.iter().all(|&player| board.mirrors_opponent(player));
        let argument = "The board is the same for both players, a full one always has a winner, and an extra stone \
                        never hurts. So if the second player had a winning strategy, the first could place any stone \
                        and then steal it (Nash). The argument names no move.";
        Ok(is_fair.then(|| Block::Paragraph(argument.into())).into_iter().collect())
    }
}
