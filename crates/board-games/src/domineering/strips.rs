//! A floor for Domineering from strips of two rows.
//!
//! Left may promise never to cross some of the lines between rows. That can only hurt her, since Right's dominoes cross
//! none, and the board falls into strips. Those of one or two rows have few values, and she takes the cuts that give
//! the best mean. It is the same for Right with columns. Where the strips are too long, safe moves are counted.

use std::sync::OnceLock;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::{Acquire, Release};

use base::error::Result;
use base::memo::Memo;
use engine::rules::board::{Cells, Grid, SmallGrid, transpose};
use engine::rules::{Floors, Lab};
use engine::solve::canonical;
use values::{Options, Player, Value};

use super::Domineering;
use super::safe_moves::spare_moves;
use crate::shared::board::Board;

const LONGEST_STRIP: usize = 16;
/// A board with a longer side is left to the count.
const MOST_LINES: usize = 32;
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
    /// By a hash of a strip. From the top: the strip, its mean, and the number of its entry in `means`.
    cache: OnceLock<Box<[AtomicU64]>>,
}

impl<L: Grid> Strips<L> {
    pub fn on(grid: &L) -> Self {
        let indexes = grid.rows();
        let (rows, columns) = (indexes.len(), indexes.first().map_or(0, Vec::len));
        let stride = indexes.get(1).map_or(0, |row| row[0]);
        Self { grid: grid.clone(), rows, columns, stride, means: Memo::default(), cache: OnceLock::new() }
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

    /// The mean of a strip, and the number of its value.
    #[inline(always)]
    fn look_up(&self, cache: &[AtomicU64], strip: u32, lab: &Lab) -> Result<(i32, u32)> {
        // Strips of up to eight columns never share a cell.
        let beyond = (strip & 0xff00_ff00).wrapping_mul(0x9e37_79b1) >> 16;
        let cell = &cache[usize::from((strip ^ strip >> 8 ^ beyond) as u16)];
        let entry = cell.load(Acquire);
        // An empty cell reads as the empty strip, whose value is the first.
        if (entry >> 32) as u32 == strip {
            return Ok((entry as i32 >> NUMBER_BITS, entry as u32 % (1 << NUMBER_BITS)));
        }
        self.solve(strip, cell, lab)
    }

    #[cold]
    fn solve(&self, strip: u32, cell: &AtomicU64, lab: &Lab) -> Result<(i32, u32)> {
        let rules = Board::<Domineering, _, 1>::on(SmallGrid::new(2, LONGEST_STRIP).expect("it fits in a word"));
        let (value, _) = canonical::value(&rules, &[[strip.into()]], &lab.nested().within_positions(u64::MAX))?;
        self.means.intern(Value::ZERO, 0, lab.limits)?;
        let number = match self.means.number_of(&value) {
            Some(number) => number,
            None => {
                let mean = i32::try_from(lab.arena().thermograph(value)?.mean.floor_at(UNIT.ilog2() as usize));
                self.means.intern(value, mean.expect("a strip has few moves"), lab.limits)?
            }
        };
        let mean = self.means.entry(number).1;
        if number < 1 << NUMBER_BITS {
            cell.store(u64::from(strip) << 32 | u64::from((mean << NUMBER_BITS) as u32 | number), Release);
        }
        Ok((mean, number))
    }

    /// The best mean of any cuts. `chosen` is told, from the last line back, how many lines its strip has if it begins
    /// one, and the number of that strip's value.
    #[inline(always)]
    fn best_cuts(&self, lines: &[u16], lab: &Lab, mut chosen: impl FnMut(usize, (usize, u32))) -> Result<i32> {
        let cache = self.cache.get_or_init(|| bytemuck::zeroed_slice_box(1 << u16::BITS));
        let (mut from_next, mut from_second) = (0, 0);
        for (at, pair) in lines.windows(2).enumerate().rev() {
            let one = self.look_up(cache, pair[0].into(), lab)?;
            let two = self.look_up(cache, u32::from(pair[0]) | u32::from(pair[1]) << LONGEST_STRIP, lab)?;
            let (by_one, by_two) = (one.0 + from_next, two.0 + from_second);
            chosen(at, if by_two >= by_one { (2, two.1) } else { (1, one.1) });
            (from_next, from_second) = (by_one.max(by_two), from_next);
        }
        Ok(from_next)
    }
}

impl<L: Grid> Floors<[L::Cells; 1]> for Strips<L> {
    fn mean(&self, [empty]: &[L::Cells; 1], player: Player, lab: &Lab) -> Result<Option<f32>> {
        let lines = &mut [0; _];
        Ok(Some(match self.lines(empty, player, lines) {
            Some(count) => self.best_cuts(&lines[..=count], lab, |_, _| {})? as f32 / UNIT as f32,
            None => spare_moves(&self.grid, empty, player) as f32,
        }))
    }

    fn add_floor(&self, [empty]: &[L::Cells; 1], player: Player, lab: &Lab, terms: &mut Options) -> Result<()> {
        let (arena, lines, mut strips) = (lab.arena(), &mut [0; _], [(0, 0); MOST_LINES]);
        let Some(count) = self.lines(empty, player, lines) else {
            terms.push(arena.integer(spare_moves(&self.grid, empty, player) * i64::from(player.sign()))?);
            return Ok(());
        };
        self.best_cuts(&lines[..=count], lab, |at, strip| strips[at] = strip)?;
        let mut at = 0;
        while let Some(&(height, number)) = strips[..count].get(at) {
            if number != 0 {
                terms.push(arena.in_favour_of(player, self.means.entry(number).0)?);
            }
            at += height;
        }
        Ok(())
    }
}
