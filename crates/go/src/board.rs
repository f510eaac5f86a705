//! A board with its prisoners: how it is read and written, its moves, and its regions.

use std::sync::Arc;

use base::error::{Error, Result};
use base::words::join;
use engine::rules::board::Letters;
use engine::rules::drawing::go_column;
use engine::rules::{Lab, Packed, Worth};
use itertools::Itertools;
use values::Player;

use crate::points::Points;
use crate::region::{Played, Shape, Stones};
use crate::solver::Solver;

pub(crate) const MAX_SIDE: usize = 19;
/// Enough for every point of the largest board.
const WORDS: usize = (MAX_SIDE * MAX_SIDE).div_ceil(64);
/// The most points of a region that is solved, and the most of them that touch no safe stone.
const MAX_REGION: usize = 64;
const MAX_INNER: u32 = 9;

pub(crate) const EMPTY: u8 = b'.';
pub(crate) const OFF_BOARD: u8 = b'#';
/// Black's and White's.
pub(crate) const STONES: [u8; 2] = *b"xo";
pub(crate) const SAFE: [u8; 2] = *b"bw";

/// A point by its place in the rows, from the top left.
pub type Point = usize;

/// Every stone that is safe is marked so.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Board {
    pub(crate) width: usize,
    pub(crate) cells: Arc<[u8]>,
    /// Those that Black holds less those that White does.
    pub prisoners: i64,
}

impl Packed for Board {
    fn pack(&self, words: &mut Vec<u64>) -> Option<()> {
        words.extend([self.width as u64, self.prisoners.cast_unsigned()]);
        self.cells.pack(words)
    }

    fn unpack(words: &mut &[u64]) -> Self {
        Self { width: usize::unpack(words), prisoners: u64::unpack(words).cast_signed(), cells: Packed::unpack(words) }
    }
}

/// The points of a board that are in play, as the rules see them.
pub(crate) struct Layout {
    points: Vec<Point>,
    shape: Shape<WORDS>,
    stones: Stones<WORDS>,
    empty: Points<WORDS>,
}

impl Board {
    pub(crate) fn parse(text: &str) -> Result<Self> {
        let Letters(rows) = Letters::parse_any_size(text, ".xobw#")?;
        let width = rows.first().map_or(0, Vec::len);
        Self::check_size(width, rows.len())?;
        Self { width, cells: rows.concat().into_iter().map(|letter| letter as u8).collect(), prisoners: 0 }.checked()
    }

    pub(crate) fn check_size(width: usize, height: usize) -> Result<()> {
        if (1..=MAX_SIDE).contains(&width) && (1..=MAX_SIDE).contains(&height) {
            return Ok(());
        }
        Err(Error::input(format!("a Go board has 1 to {MAX_SIDE} rows and columns, not {height} and {width}")))
    }

    /// With its safe stones marked, if each other one has a liberty.
    pub(crate) fn checked(&self) -> Result<Self> {
        let layout = self.layout();
        let Layout { shape, stones, empty, points } = &layout;
        let safe = shape.safe(*stones, *empty);
        for (side, colour) in ["black", "white"].into_iter().enumerate() {
            if let Some(stone) = shape.smothered(stones[side] - safe[side], *empty).first() {
                return Err(Error::input(format!("the {colour} stone at {} has no liberty", self.name(points[stone])))
                    .with_hint("take it off the board, or write it as b or w if it cannot be captured"));
            }
        }
        Ok(self.with(&layout, &Played { stones: [0, 1].map(|side| stones[side] - safe[side]), safe, captured: 0 }, 0))
    }

    pub fn width(&self) -> usize {
        self.width
    }

    pub fn height(&self) -> usize {
        self.cells.len() / self.width
    }

    /// Its letter in the text of the board.
    pub fn letter(&self, point: Point) -> char {
        self.cells[point].into()
    }

    /// As Go players write it: `C2` is in the third column, and in the second row from the bottom.
    pub fn name(&self, point: Point) -> String {
        format!("{}{}", go_column(point % self.width), self.height() - point / self.width)
    }

    pub(crate) fn text(&self) -> String {
        join(self.cells.chunks(self.width).map(String::from_utf8_lossy), "|")
    }

    pub(crate) fn neighbours(&self, point: Point) -> impl Iterator<Item = Point> + use<> {
        let (width, column) = (self.width, point % self.width);
        let below = Some(point + width).filter(|&below| below < self.cells.len());
        let beside = [(column > 0).then(|| point - 1), (column + 1 < width).then_some(point + 1)];
        [point.checked_sub(width), below].into_iter().chain(beside).flatten()
    }

    pub(crate) fn layout(&self) -> Layout {
        let points: Vec<_> = self.cells.iter().positions(|cell| *cell == EMPTY || STONES.contains(cell)).collect();
        let those = |test: &dyn Fn(Point) -> bool| points.iter().positions(|&point| test(point)).collect();
        let neighbours =
            |&point: &Point| self.neighbours(point).filter_map(|it| points.binary_search(&it).ok()).collect();
        let walled = SAFE.map(|safe| those(&|point| self.neighbours(point).any(|beside| self.cells[beside] == safe)));
        let [black, white, empty] = [STONES[0], STONES[1], EMPTY].map(|cell| those(&|point| self.cells[point] == cell));
        Layout {
            shape: Shape { neighbours: points.iter().map(neighbours).collect(), walled },
            stones: [black, white],
            empty,
            points,
        }
    }

    fn with(&self, layout: &Layout, played: &Played<WORDS>, gain: i64) -> Self {
        let mut cells = self.cells.to_vec();
        layout.points.iter().for_each(|&point| cells[point] = EMPTY);
        for (stones, cell) in played.stones.iter().zip(STONES).chain(played.safe.iter().zip(SAFE)) {
            stones.iter().for_each(|stone| cells[layout.points[stone]] = cell);
        }
        Self { cells: cells.into(), prisoners: self.prisoners + gain, ..*self }
    }

    /// Each point where `mover` may play, with the board after it.
    pub fn moves(&self, mover: Player) -> impl Iterator<Item = (Point, Self)> {
        let layout = self.layout();
        layout.empty.iter().filter_map(move |place| {
            let played = layout.shape.play(layout.stones, layout.empty, place, mover)?;
            Some((
                layout.points[place],
                self.with(&layout, &played, i64::from(played.captured) * i64::from(mover.sign())),
            ))
        })
    }

    /// A player's stones that have no liberty, on a board with no safe ones.
    pub(crate) fn without_liberty(&self, owner: Player) -> Vec<Point> {
        let Layout { shape, stones, empty, points } = self.layout();
        shape.smothered(stones[owner as usize], empty).iter().map(|place| points[place]).collect()
    }

    /// The points of each region, which safe stones part from the others.
    pub fn regions(&self) -> Vec<Vec<Point>> {
        let Layout { shape, points, .. } = self.layout();
        shape.components(shape.all()).map(|region| region.iter().map(|place| points[place]).collect()).collect()
    }

    /// A region on a board of its own, with the stones around it.
    pub fn cut_out(&self, region: &[Point]) -> Self {
        let kept: Vec<_> =
            region.iter().flat_map(|&point| self.neighbours(point).chain([point])).sorted().dedup().collect();
        let span = |of: &dyn Fn(Point) -> usize| {
            kept.iter().map(|&point| of(point)).minmax().into_option().map_or(0..0, |(first, last)| first..last + 1)
        };
        let (rows, columns) = (span(&|point| point / self.width), span(&|point| point % self.width));
        let cell = |(row, column)| {
            let point = row * self.width + column;
            if kept.binary_search(&point).is_ok() { self.cells[point] } else { OFF_BOARD }
        };
        Self { width: columns.len(), cells: rows.cartesian_product(columns).map(cell).collect(), prisoners: 0 }
    }

    /// The worth of a region, without the prisoners.
    pub fn worth(&self, region: &[Point], lab: &Lab) -> Result<Worth> {
        self.solve(region, lab, |solver, shape, stones| solver.worth(shape, stones))
    }

    /// The moves in a region among which the best are, for Black and for White, with the worth of what each leaves of it.
    pub fn useful_moves(&self, region: &[Point], lab: &Lab) -> Result<[Vec<(Point, Worth)>; 2]> {
        let moves = self.solve(region, lab, |solver, shape, stones| solver.useful_moves(shape, stones))?;
        Ok(moves.map(|moves| moves.into_iter().map(|(place, worth)| (region[place], worth)).collect()))
    }

    fn solve<T>(
        &self,
        region: &[Point],
        lab: &Lab,
        ask: fn(&mut Solver, Shape<1>, Stones<1>) -> Result<T>,
    ) -> Result<T> {
        let Layout { shape, stones, .. } = self.cut_out(region).layout();
        let (all, none) = (shape.all(), [Points::NONE; 2]);
        let inner = (all - shape.walled[0] - shape.walled[1]).len();
        let answer = match () {
            _ if region.len() > MAX_REGION => Err(Error::input(format!("it has more than {MAX_REGION} points"))),
            _ if inner > MAX_INNER => Err(Error::input(format!("more than {MAX_INNER} of them touch no safe stone"))),
            _ => Solver::with(lab, |solver| ask(solver, shape.part(all, none), stones.map(|own| own.within(all)))),
        };
        answer.map_err(|error| match error.kind() {
            base::error::ErrorKind::Input => {
                Error::input(format!("a region of {} points is too open to solve: {error}", region.len()))
                    .with_hint("mark the stones that cannot be captured: as b and w, or in an SGF file by squares")
            }
            _ => error,
        })
    }
}
