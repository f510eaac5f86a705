//! A floor for Domineering from strips of a few rows.
//!
//! Left may promise never to cross some of the lines between rows. That can only hurt her, since Right's dominoes cross
//! none, and the board falls into strips. Those of one or two rows have few values, and she takes the cuts that give
//! the best mean. Those of three rows have many more, and come in once the search has been long enough to pay for them.
//! It is the same for Right with columns. Where the strips are too long, safe moves are counted.

use std::sync::OnceLock;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicU32, AtomicU64};

use base::error::Result;
use base::memo::Memo;
use engine::rules::board::{Cells, Grid, Layout, SmallGrid, transpose};
use engine::rules::{Floors, Lab, Technique};
use engine::solve::canonical;
use values::{Options, Player, Value};

use super::Domineering;
use super::safe_moves::spare_moves;
use crate::shared::board::Board;

const LONGEST_STRIP: usize = 16;
/// A board with a longer side is left to the count.
const MOST_LINES: usize = 32;
const LONGEST_THICK_STRIP: usize = 10;
/// For each length, the positions after which strips of three lines are used. It is about what their values cost.
const THICK_AFTER: [u64; LONGEST_THICK_STRIP + 1] =
    [0, 0, 0, 0, 0, 1 << 10, 1 << 12, 1 << 15, 1 << 17, 1 << 20, 1 << 22];
/// They come so much sooner for a player with an odd number of lines, who would otherwise lose one.
const HASTE: u64 = 8;
const THICK_BITS: u32 = 20;
const NUMBER_BITS: u32 = 20;
/// Means are counted in these parts of a move.
const UNIT: i32 = 64;

/// The rows or the columns of a board, and one more that is empty.
type Lines = [u16; MOST_LINES + 1];

pub(super) struct Strips<L> {
    grid: L,
    rows: usize,
    columns: usize,
    /// How far apart the indexes of two rows are.
    stride: usize,
    /// The values of strips as Left has them, with their means.
    means: Memo<Value, i32>,
    /// For thin strips and thick ones, by a hash. From the top: the strip, its mean, and its number in `means`.
    caches: [OnceLock<Box<[AtomicU64]>>; 2],
    /// For each player, the longest thick strips that are in use.
    thick: [AtomicU32; 2],
    positions: Positions,
}

/// It has a cache line to itself, as every thread writes it.
#[derive(Default)]
#[repr(align(128))]
struct Positions(AtomicU64);

impl<L: Grid> Strips<L> {
    pub fn on(grid: &L) -> Self {
        let indexes = grid.rows();
        let (rows, columns) = (indexes.len(), indexes.first().map_or(0, Vec::len));
        let stride = indexes.get(1).map_or(0, |row| row[0]);
        let (means, caches, thick, positions) = Default::default();
        Self { grid: grid.clone(), rows, columns, stride, means, caches, thick, positions }
    }

    /// The lines that `player` may cut between, and how many there are up to the last that is used.
    #[inline(always)]
    fn lines(&self, empty: &L::Cells, player: Player, lines: &mut Lines) -> Option<usize> {
        if let Some(cells) = self.grid.in_word(empty, 8) {
            let cells = if player == Player::Left { cells } else { transpose(cells) };
            lines.iter_mut().zip(cells.to_le_bytes()).for_each(|(line, byte)| *line = byte.into());
            return Some(8 - cells.leading_zeros() as usize / 8);
        }
        if self.rows.max(self.columns) > MOST_LINES {
            return None;
        }
        let (mut rows, in_row) = ([0; MOST_LINES], u32::MAX.unbounded_shr(32 - self.columns as u32));
        (0..self.rows).for_each(|row| rows[row] = empty.lowered(row * self.stride).low_bits() & in_row);
        let height = rows[..self.rows].iter().rposition(|&row| row != 0).map_or(0, |last| last + 1);
        let width = 32 - rows[..height].iter().fold(0, |used, row| used | row).leading_zeros() as usize;
        if player == Player::Left {
            lines.iter_mut().zip(&rows[..height]).for_each(|(line, &row)| *line = row as u16);
            return (width <= LONGEST_STRIP).then_some(height);
        }
        for (top, left) in itertools::iproduct!((0..height.min(LONGEST_STRIP)).step_by(8), (0..width).step_by(8)) {
            let block = transpose(u64::from_le_bytes(std::array::from_fn(|row| (rows[top + row] >> left) as u8)));
            lines[left..].iter_mut().zip(block.to_le_bytes()).for_each(|(line, byte)| *line |= u16::from(byte) << top);
        }
        (height <= LONGEST_STRIP).then_some(width)
    }

    /// The mean of the strip in a cell of a cache, and the number of its value. `lines` gives it if it is not there.
    #[inline(always)]
    fn look_up(&self, cell: &AtomicU64, key: u32, lines: &[u16], lab: &Lab) -> Result<(i32, u32)> {
        let entry = cell.load(Acquire);
        // An empty cell reads as the empty strip, whose value is the first.
        if (entry >> 32) as u32 == key {
            return Ok((entry as i32 >> NUMBER_BITS, entry as u32 % (1 << NUMBER_BITS)));
        }
        self.solve(cell, key, lines, lab)
    }

    #[cold]
    fn solve(&self, cell: &AtomicU64, key: u32, lines: &[u16], lab: &Lab) -> Result<(i32, u32)> {
        let grid = SmallGrid::filling(LONGEST_STRIP as u32);
        let (rules, within) = (Board::<Domineering, _, 1>::on(grid), lab.nested().within_positions(u64::MAX));
        let strip = lines.iter().rfold(0, |strip, &line| strip << LONGEST_STRIP | u64::from(line));
        let (arena, mut total, mut mean) = (lab.arena(), Value::ZERO, 0);
        let number_of = |value, mean: &dyn Fn() -> Result<i32>| {
            self.means.number_of(&value).map_or_else(|| self.means.intern(value, mean()?, lab.limits), Ok)
        };
        number_of(total, &|| Ok(0))?;
        // Means add, and a thermograph takes long.
        grid.components(&(strip & grid.neighbours(&strip)), false, |piece| {
            let (value, _) = canonical::value(&rules, &[[piece]], &within)?;
            let in_units = || Ok(arena.thermograph(value)?.mean.floor_at(UNIT.ilog2() as usize));
            let number = number_of(value, &|| in_units().map(|mean| mean.try_into().expect("a strip has few moves")))?;
            (total, mean) = (arena.add(total, value)?, mean + self.means.entry(number).1);
            Ok(())
        })?;
        let number = number_of(total, &|| Ok(mean))?;
        if number < 1 << NUMBER_BITS {
            cell.store(u64::from(key) << 32 | u64::from((mean << NUMBER_BITS) as u32 | number), Release);
        }
        Ok((mean, number))
    }

    /// The best mean of any cuts. `chosen` is told, from the last line back, how many lines its strip has if it begins
    /// one, and the number of that strip's value.
    #[inline(always)]
    fn best_cuts(
        &self,
        lines: &[u16],
        player: Player,
        lab: &Lab,
        mut chosen: impl FnMut(usize, (usize, u32)),
    ) -> Result<i32> {
        let cache =
            |kind: usize, bits: u32| &self.caches[kind].get_or_init(|| bytemuck::zeroed_slice_box(1 << bits))[..];
        let is_thick = lab.uses(Technique::Database)
            && lines.iter().fold(0, |used, line| used | line) >> self.thick[player as usize].load(Relaxed) == 0;
        let (thin, thick) = (cache(0, u16::BITS), is_thick.then(|| cache(1, THICK_BITS)));
        let thin = |key: u32, lines| {
            // Strips of up to eight columns never share a cell.
            let beyond = (key & 0xff00_ff00).wrapping_mul(0x9e37_79b1) >> 16;
            self.look_up(&thin[usize::from((key ^ key >> 8 ^ beyond) as u16)], key, lines, lab)
        };
        // The best means from each of the next three lines on.
        let mut onward = [0; 3];
        for (at, pair) in lines.windows(2).enumerate().rev() {
            let [first, second] = [u32::from(pair[0]), u32::from(pair[1])];
            let (one, two) = (thin(first, &pair[..1])?, thin(first | second << LONGEST_STRIP, pair)?);
            let mut best = if two.0 + onward[1] >= one.0 + onward[0] {
                (two.0 + onward[1], 2, two.1)
            } else {
                (one.0 + onward[0], 1, one.1)
            };
            if let (Some(cache), Some(three @ &[.., third])) = (thick, lines.get(at..at + 3))
                && first & second != 0
                && second & u32::from(third) != 0
            {
                let key = (u32::from(third) << LONGEST_THICK_STRIP | second) << LONGEST_THICK_STRIP | first;
                let cell = &cache[(key.wrapping_mul(0x9e37_79b1) >> (32 - THICK_BITS)) as usize];
                let (mean, number) = self.look_up(cell, key, three, lab)?;
                best = best.max((mean + onward[2], 3, number));
            }
            chosen(at, (best.1, best.2));
            onward = [best.0, onward[0], onward[1]];
        }
        Ok(onward[0])
    }
}

impl<L: Grid> Floors<[L::Cells; 1]> for Strips<L> {
    fn mean(&self, [empty]: &[L::Cells; 1], player: Player, lab: &Lab) -> Result<Option<f32>> {
        let lines = &mut [0; _];
        Ok(Some(match self.lines(empty, player, lines) {
            Some(count) => self.best_cuts(&lines[..=count], player, lab, |_, _| {})? as f32 / UNIT as f32,
            None => spare_moves(&self.grid, empty, player) as f32,
        }))
    }

    fn add_floor(&self, [empty]: &[L::Cells; 1], player: Player, lab: &Lab, terms: &mut Options) -> Result<()> {
        let (arena, lines, mut strips) = (lab.arena(), &mut [0; _], [(0, 0); MOST_LINES]);
        let Some(count) = self.lines(empty, player, lines) else {
            terms.push(arena.integer(spare_moves(&self.grid, empty, player) * i64::from(player.sign()))?);
            return Ok(());
        };
        self.best_cuts(&lines[..=count], player, lab, |at, strip| strips[at] = strip)?;
        let mut at = 0;
        while let Some(&(height, number)) = strips[..count].get(at) {
            if number != 0 {
                terms.push(arena.in_favour_of(player, self.means.entry(number).0)?);
            }
            at += height;
        }
        Ok(())
    }

    fn count_position(&self) {
        let positions = self.positions.0.fetch_add(1, Relaxed) + 1;
        for (thick, lines) in self.thick.iter().zip([self.rows, self.columns]).filter(|_| positions.is_power_of_two()) {
            let paid = positions * if lines % 2 == 1 { HASTE } else { 1 };
            thick.store(THICK_AFTER.partition_point(|&after| after <= paid) as u32 - 1, Relaxed);
        }
    }
}
