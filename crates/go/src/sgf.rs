//! The position at a move of the main line of an SGF record.

use base::error::{Error, Result};
use base::words::plural;
use dashu_ratio::RBig;
use sgf_parse::SgfProp;
use sgf_parse::go::{self, Move, Prop};
use values::Player;

use crate::board::{Board, EMPTY, MAX_SIDE, OFF_BOARD, Point, SAFE, STONES};

/// The parser recurses on the nodes, and a long game has some hundreds.
const MAX_NODES: usize = 100_000;
/// Those on which the position depends. Programs write all sorts of things in the others.
const NEEDED: [&str; 10] = ["SZ", "KM", "B", "W", "AB", "AW", "AE", "SQ", "TB", "TW"];

pub struct Record {
    pub board: Board,
    pub komi: RBig,
}

/// After so many moves, or at its end. Marks count where they stand at that position.
pub fn read(text: &str, moves: Option<usize>) -> Result<Record> {
    let nodes = text.matches(';').count();
    if nodes > MAX_NODES {
        return Err(Error::input(format!("an SGF record may have at most {MAX_NODES} nodes")));
    }
    // Mail headers and the like may stand before the record.
    let start = text.match_indices('(').map(|(at, _)| &text[at..]).find(|rest| rest[1..].trim_start().starts_with(';'));
    let text = start.ok_or_else(|| Error::input("this is no SGF record: it has no `(;`"))?;
    let text = &text[..text.rfind(')').map_or(text.len(), |end| end + 1)];
    stacker::maybe_grow(nodes << 10, (nodes << 10) + (1 << 20), || {
        match &go::parse(text).map_err(|error| Error::input(format!("the SGF record is damaged: {error}")))?[..] {
            [root] => replay(root, moves),
            games => Err(Error::input(format!("the SGF file holds {}, and not one", plural(games.len(), "game")))),
        }
    })
}

fn replay(root: &sgf_parse::SgfNode<Prop>, moves: Option<usize>) -> Result<Record> {
    let (width, height) = match root.get_property("SZ") {
        Some(Prop::SZ((width, height))) => (usize::from(*width), usize::from(*height)),
        _ => (MAX_SIDE, MAX_SIDE),
    };
    Board::check_size(width, height)?;
    let mut game =
        Replay { board: Board { width, cells: vec![EMPTY; width * height].into(), prisoners: 0 }, played: 0 };
    let (mut komi, mut marks) = (RBig::ZERO, Vec::new());
    for node in root.main_variation() {
        if node.get_move().is_some() {
            if moves == Some(game.played) {
                break;
            }
            marks.clear();
        }
        for property in node.properties() {
            match property {
                // Some programs write an empty komi where there is none.
                Prop::Invalid(name, values) if name == "KM" && values.iter().all(|value| value.trim().is_empty()) => {}
                Prop::Invalid(name, values) if NEEDED.contains(&&**name) => {
                    return Err(game.fault(&format!("{name}[{}] cannot be read", values.join("]["))));
                }
                Prop::KM(points) => komi = read_komi(*points)?,
                Prop::AB(points) => game.put(points, STONES[0])?,
                Prop::AW(points) => game.put(points, STONES[1])?,
                Prop::AE(points) => game.put(points, EMPTY)?,
                Prop::B(played) => game.play(*played, Player::Left)?,
                Prop::W(played) => game.play(*played, Player::Right)?,
                Prop::SQ(_) | Prop::TB(_) | Prop::TW(_) => marks.push(property),
                _ => {}
            }
        }
    }
    if let Some(moves) = moves.filter(|&moves| moves > game.played) {
        return Err(Error::input(format!("the record has {}, not {moves}", plural(game.played, "move"))));
    }
    marks.sort_by_key(|mark| mark.identifier() == "SQ");
    marks.into_iter().try_for_each(|mark| game.mark(mark))?;
    Ok(Record { board: game.board.checked()?, komi })
}

/// Some servers write 375 for 3.75, and that is not guessed at.
fn read_komi(points: f64) -> Result<RBig> {
    let komi = RBig::try_from(points).ok().filter(|_| points.abs() <= 361.0 && (points * 4.0).fract() == 0.0);
    komi.ok_or_else(|| Error::input(format!("the komi KM[{points}] is no likely number of points, halves or quarters")))
}

struct Replay {
    /// No stone is marked safe until the end, since in a real game even a living group can be thrown away.
    board: Board,
    played: usize,
}

impl Replay {
    fn fault(&self, what: &str) -> Error {
        Error::input(format!("the SGF record is damaged after {}: {what}", plural(self.played, "move")))
    }

    fn point(&self, go::Point { x, y }: go::Point) -> Result<Point> {
        let (column, row) = (usize::from(x), usize::from(y));
        if column >= self.board.width || row >= self.board.height() {
            return Err(self.fault(&format!(
                "the point in column {} and row {} is off the board",
                column + 1,
                row + 1
            )));
        }
        Ok(row * self.board.width + column)
    }

    fn set(&mut self, point: Point, cell: u8) {
        std::sync::Arc::make_mut(&mut self.board.cells)[point] = cell;
    }

    fn points<'a>(&self, points: impl IntoIterator<Item = &'a go::Point>) -> Result<Vec<Point>> {
        let mut points: Vec<_> = points.into_iter().collect();
        points.sort_by_key(|point| (point.y, point.x));
        points.into_iter().map(|&point| self.point(point)).collect()
    }

    fn put<'a>(&mut self, points: impl IntoIterator<Item = &'a go::Point>, cell: u8) -> Result<()> {
        self.points(points).map(|points| points.into_iter().for_each(|point| self.set(point, cell)))
    }

    fn play(&mut self, played: Move, mover: Player) -> Result<()> {
        // Before FF[4], `tt` was the way to write a pass.
        if let Move::Move(at) = played
            && (at.x, at.y) != (19, 19)
        {
            let point = self.point(at)?;
            if self.board.cells[point] != EMPTY {
                return Err(self.fault(&format!("a stone is played on another at {}", self.board.name(point))));
            }
            self.set(point, STONES[mover as usize]);
            // The format carries out a suicide too, which some rules allow.
            for loser in [mover.opponent(), mover] {
                for stone in self.board.without_liberty(loser) {
                    self.set(stone, EMPTY);
                    self.board.prisoners -= i64::from(loser.sign());
                }
            }
        }
        self.played += 1;
        Ok(())
    }

    /// A square makes a stone safe. Territory is counted, with the dead stones in it, and its walls are safe.
    fn mark(&mut self, mark: &Prop) -> Result<()> {
        let (points, owner) = match mark {
            Prop::TB(points) => (points, Some(Player::Left)),
            Prop::TW(points) => (points, Some(Player::Right)),
            Prop::SQ(points) => (points, None),
            _ => return Ok(()),
        };
        for point in self.points(points)? {
            let Some(owner) = owner else {
                self.make_safe(point, &Player::BOTH);
                continue;
            };
            let worth = match self.board.cells[point] {
                EMPTY => 1,
                dead if dead == STONES[owner.opponent() as usize] => 2,
                // Counting by area marks the owner's stones too.
                _ => {
                    self.make_safe(point, &[owner]);
                    continue;
                }
            };
            self.board.prisoners += worth * i64::from(owner.sign());
            self.set(point, OFF_BOARD);
            self.board.neighbours(point).for_each(|beside| self.make_safe(beside, &[owner]));
        }
        Ok(())
    }

    fn make_safe(&mut self, point: Point, owners: &[Player]) {
        if let Some(&owner) = owners.iter().find(|&&owner| self.board.cells[point] == STONES[owner as usize]) {
            self.set(point, SAFE[owner as usize]);
        }
    }
}
