//! A parallelogram of hexagons with its stones. Cells are numbered row by row.

use std::collections::VecDeque;

use smallvec::SmallVec;
use values::Player;

use super::field::{Cells, Field};

const STEPS: [(isize, isize); 6] = [(-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0)];
const FAR: u16 = u16::MAX / 4;

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Board {
    pub cells: SmallVec<[Option<Player>; 32]>,
    pub columns: u8,
    /// Who has joined their sides, which ends the game.
    pub winner: Option<Player>,
}

engine::packed_by_fields!(Board: cells, columns, winner);

impl Board {
    pub fn new(columns: u8, cells: SmallVec<[Option<Player>; 32]>) -> Self {
        let mut board = Self { cells, columns, winner: None };
        board.winner =
            board.groups().iter().find_map(|(owner, group)| board.joins_sides(group, *owner).then_some(*owner));
        board
    }

    pub fn after(&self, cell: usize, player: Player) -> Self {
        let mut board = self.clone();
        board.cells[cell] = Some(player);
        board.winner = self.joins_sides(&board.group(cell), player).then_some(player);
        board
    }

    pub fn empty(&self) -> impl Iterator<Item = usize> {
        (0..self.cells.len()).filter(|&cell| self.cells[cell].is_none())
    }

    /// Rows and columns: the length of the way that Left has to go, and of Right's.
    pub fn size(&self) -> [usize; 2] {
        [self.cells.len() / usize::from(self.columns), self.columns.into()]
    }

    /// The row and the column.
    pub fn place(&self, cell: usize) -> (usize, usize) {
        (cell / usize::from(self.columns), cell % usize::from(self.columns))
    }

    /// The board after a half turn.
    pub fn turned(&self) -> Self {
        Self { cells: self.cells.iter().rev().copied().collect(), ..*self }
    }

    /// The board with rows for columns, and the colours exchanged.
    pub fn swapped(&self) -> Self {
        let [rows, columns] = self.size();
        let mirror = |cell: usize| self.cells[cell % rows * columns + cell / rows].map(Player::opponent);
        Self {
            cells: (0..self.cells.len()).map(mirror).collect(),
            columns: rows as u8,
            winner: self.winner.map(Player::opponent),
        }
    }

    /// Whether the sides are equal and `player` has the mirror image of each of the opponent's stones, and so is at
    /// least as well placed.
    pub fn mirrors_opponent(&self, player: Player) -> bool {
        let swapped = self.swapped();
        let is_covered = |image: &Self| image.cells.iter().zip(&self.cells).all(|(&a, &b)| a != Some(player) || a == b);
        swapped.columns == self.columns && (is_covered(&swapped) || is_covered(&swapped.turned()))
    }

    /// The player whose sides are nearer, if that player can still answer every stone of the opponent's by its partner.
    pub fn wins_by_pairing(&self, mover: Player) -> Option<Player> {
        let size = self.size();
        let nearer = Player::BOTH.into_iter().find(|&player| size[player as usize] < size[1 - player as usize])?;
        let unanswered = self.cells.iter().filter(|&&stone| stone == Some(nearer.opponent())).count();
        (self.winner.is_none() && unanswered <= usize::from(mover == nearer)).then_some(nearer)
    }

    fn neighbours(&self, cell: usize) -> impl Iterator<Item = usize> {
        let ((row, column), [rows, columns]) = (self.place(cell), self.size());
        let within = |line: usize, step, end| line.checked_add_signed(step).filter(|&line| line < end);
        STEPS
            .into_iter()
            .filter_map(move |(down, right)| Some(within(row, down, rows)? * columns + within(column, right, columns)?))
    }

    fn is_on_side(&self, cell: usize, player: Player, side: usize) -> bool {
        let (row, column) = self.place(cell);
        (if player == Player::Left { row } else { column }) == side * (self.size()[player as usize] - 1)
    }

    fn touches_side(&self, group: &[usize], player: Player, side: usize) -> bool {
        group.iter().any(|&cell| self.is_on_side(cell, player, side))
    }

    fn joins_sides(&self, group: &[usize], player: Player) -> bool {
        (0..2).all(|side| self.touches_side(group, player, side))
    }

    /// The stones that are joined to one.
    fn group(&self, stone: usize) -> SmallVec<[usize; 16]> {
        let (mut group, mut done) = (SmallVec::from_slice(&[stone]), 0);
        while let Some(&cell) = group.get(done) {
            for other in self.neighbours(cell) {
                if self.cells[other] == self.cells[stone] && !group.contains(&other) {
                    group.push(other);
                }
            }
            done += 1;
        }
        group
    }

    fn groups(&self) -> Vec<(Player, SmallVec<[usize; 16]>)> {
        let (mut seen, mut groups) = (vec![false; self.cells.len()], Vec::new());
        for (cell, &stone) in self.cells.iter().enumerate() {
            if let Some(owner) = stone.filter(|_| !seen[cell]) {
                let group = self.group(cell);
                group.iter().for_each(|&member| seen[member] = true);
                groups.push((owner, group));
            }
        }
        groups
    }

    /// The empty cells, by how few more stones join the sides of `player` through each.
    pub fn by_promise(&self, player: Player) -> Vec<usize> {
        let [first, second] = [0, 1].map(|side| self.distances(player, side));
        let mut cells: Vec<_> = self.empty().collect();
        cells.sort_by_key(|&cell| first[cell] + second[cell]);
        cells
    }

    fn distances(&self, player: Player, side: usize) -> Vec<u16> {
        let mut distances = vec![FAR; self.cells.len()];
        let mut waiting: VecDeque<_> =
            (0..self.cells.len()).filter(|&cell| self.is_on_side(cell, player, side)).map(|cell| (cell, 0)).collect();
        while let Some((cell, before)) = waiting.pop_front() {
            let distance = before + u16::from(self.cells[cell].is_none());
            if self.cells[cell] != Some(player.opponent()) && distance < distances[cell] {
                distances[cell] = distance;
                waiting.extend(self.neighbours(cell).map(|other| (other, distance)));
            }
        }
        distances
    }

    /// Hands `work` the field of at most 64 empty cells. Any others are closed to both players.
    pub fn with_field<T>(&self, cells: &[usize], work: impl FnOnce(Field) -> T) -> T {
        let mut bits: Vec<Cells> = vec![0; self.cells.len()];
        cells.iter().enumerate().for_each(|(index, &cell)| bits[cell] = 1 << index);
        let beside = |cell: usize| self.neighbours(cell).fold(0, |set, other| set | bits[other]);
        let near = std::array::from_fn(|index| cells.get(index).map_or(0, |&cell| beside(cell)));
        let side = |player, side| {
            cells.iter().filter(|&&cell| self.is_on_side(cell, player, side)).map(|&cell| bits[cell]).sum()
        };
        let mut groups =
            Player::BOTH.map(|player| SmallVec::<[Cells; 8]>::from_slice(&[side(player, 0), side(player, 1)]));
        for (owner, group) in self.groups() {
            let around: Cells = group.iter().fold(0, |set, &cell| set | beside(cell));
            match (0..2).find(|&side| self.touches_side(&group, owner, side)) {
                Some(side) => groups[owner as usize][side] |= around,
                None if around.count_ones() > 1 => groups[owner as usize].push(around),
                None => {}
            }
        }
        work(Field { near: &near, empty: bits.iter().sum(), stones: [0; 2], groups, winner: None })
    }
}
