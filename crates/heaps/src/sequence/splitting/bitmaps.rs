//! For each value, a bitmap of the recent heaps that have it.

use base::error::Result;
use base::limits::Limits;

use super::tile::{TILE, TileSet};
use crate::sequence::values::{Cell, largest_of};

/// The memory for all bitmaps together, in bits.
const BUDGET: usize = 12 << 23;
/// Keeps rows from falling into the same cache sets, and lets a load run past a row's last tile.
const ROW_PADDING: usize = 64;
/// The bytes that hold a tile at any shift.
const LOAD: usize = TILE / 8 + 1;
/// The bitmaps in a [`Batch`].
pub(super) const BATCH: usize = 8;

#[derive(Default)]
pub(super) struct Bitmaps {
    bytes: Vec<u8>,
    rows: usize,
    row_bytes: usize,
    /// The heap of each row's first bit, a multiple of `TILE`.
    first: usize,
    /// The heaps from here on have no bit set.
    filled: usize,
    /// The first heap that the rows have no room for.
    end: usize,
    reach: usize,
    wanted_reach: usize,
}

impl Bitmaps {
    /// Records `cells` up to the end of the tile that starts at `tile`, with `reach` heaps before it if they fit.
    pub fn cover<T: Cell>(&mut self, cells: &[T], tile: usize, reach: usize, limits: &Limits) -> Result<()> {
        let cells = &cells[..cells.len().min(tile + TILE)];
        let outgrown =
            tile + TILE > self.end || reach != self.wanted_reach || largest_of(&cells[self.filled..]) >= self.rows;
        if outgrown {
            self.start_afresh(cells, tile, reach, limits)?;
        }
        let (bytes, row_bytes) = (self.bytes.as_mut_slice(), self.row_bytes);
        for tile in (self.filled..cells.len()).step_by(TILE) {
            let cells = &cells[tile..cells.len().min(tile + TILE)];
            // Neighbours often share a byte, and the second would wait for the store of the first.
            for skipped in 0..8.min(cells.len()) {
                let bit = tile - self.first + skipped;
                for (byte, eight) in (bit / 8..).zip(cells[skipped..].chunks(8)) {
                    bytes[eight[0].get() * row_bytes + byte] |= 1 << (bit % 8);
                }
            }
        }
        self.filled = cells.len();
        Ok(())
    }

    fn start_afresh<T: Cell>(&mut self, cells: &[T], tile: usize, reach: usize, limits: &Limits) -> Result<()> {
        assert!(reach.is_multiple_of(TILE));
        let largest = largest_of(&cells[tile.saturating_sub(reach)..]);
        let rows = if largest < self.rows { self.rows } else { largest + largest / 8 + 2 };
        let room = (BUDGET / rows).min(2 * (tile + TILE)).min(reach.saturating_mul(8)).next_multiple_of(4 * TILE);
        let row_bytes = room / 8 + ROW_PADDING;
        let length = rows * row_bytes + LOAD;
        limits.ensure_room::<u8>(length.saturating_sub(self.bytes.capacity()))?;
        self.bytes.clear();
        self.bytes.reserve_exact(length);
        self.bytes.resize(length, 0);
        (self.reach, self.wanted_reach) = (reach.min(room / 4 * 3), reach);
        self.first = tile.saturating_sub(self.reach) / TILE * TILE;
        (self.rows, self.row_bytes, self.filled, self.end) = (rows, row_bytes, self.first, self.first + room);
        Ok(())
    }

    /// Forgets all heaps.
    pub fn forget(&mut self) {
        self.end = 0;
    }

    /// Forgets the heaps from `heap` on, which lies in the tile covered last.
    pub fn truncate<T: Cell>(&mut self, cells: &[T], heap: usize) {
        for (bit, cell) in (heap - self.first..).zip(&cells[heap..self.filled]) {
            self.bytes[cell.get() * self.row_bytes + bit / 8] &= !(1 << (bit % 8));
        }
        self.filled = heap;
    }

    /// How many heaps before a tile are recorded, at least, once there are so many.
    pub fn reach(&self) -> usize {
        self.reach
    }

    /// A [`Batch`] is good for as long as this stays the same.
    pub fn layout(&self) -> [usize; 3] {
        [self.rows, self.row_bytes, self.reach]
    }

    /// The view from the tile covered last, which starts at `tile`.
    pub fn window(&self, tile: usize) -> Window<'_> {
        Window {
            bytes: &self.bytes,
            row_bytes: self.row_bytes,
            tile_bit: tile - self.first,
            reach: self.reach.min(tile),
        }
    }
}

/// The bitmaps as seen from one tile.
#[derive(Clone, Copy)]
pub(super) struct Window<'a> {
    bytes: &'a [u8],
    row_bytes: usize,
    tile_bit: usize,
    reach: usize,
}

/// Several bitmaps at offsets that are equal modulo 8. Their bytes can be joined first, and shifted once.
pub(super) struct Batch {
    /// In bytes, from the tile's place in the first row.
    starts: [i32; BATCH],
    shift: u8,
}

impl Window<'_> {
    /// The heaps n of the tile for which heap n − `offset` has `value`, if the bitmaps reach back so far.
    #[inline(always)]
    pub fn heaps_with(self, value: usize, offset: usize) -> Option<TileSet> {
        if !self.reaches(offset) {
            return None;
        }
        let bit = self.tile_bit - offset;
        // A value with no row has not occurred lately. It reads the empty bytes at the end.
        let start = (value as u64 * self.row_bytes as u64 + bit as u64 / 8).min((self.bytes.len() - LOAD) as u64);
        Some(TileSet::from_bits(self.bytes[start as usize..].first_chunk()?, bit % 8))
    }

    #[inline(always)]
    pub fn reaches(self, offset: usize) -> bool {
        offset <= self.reach
    }

    /// The view from so many tiles earlier, if that reaches as far back.
    pub fn earlier(self, tiles: usize) -> Option<Self> {
        let tile_bit = self.tile_bit.checked_sub(tiles * TILE).filter(|&bit| bit >= self.reach)?;
        Some(Self { tile_bit, ..self })
    }

    /// The batch of up to `BATCH` pairs of a value and an offset within reach. The offsets are equal modulo 8.
    pub fn batch(self, pairs: &[(usize, usize)]) -> Batch {
        let start = |(value, offset): (usize, usize)| (value * self.row_bytes) as i32 - offset.div_ceil(8) as i32;
        Batch {
            starts: std::array::from_fn(|index| start(pairs[index.min(pairs.len() - 1)])),
            shift: (pairs[0].1.wrapping_neg() % 8) as u8,
        }
    }

    /// The union of [`Self::heaps_with`] over a batch.
    #[inline(always)]
    pub fn any_of(self, batch: &Batch) -> TileSet {
        let last_start = self.bytes.len().checked_sub(LOAD).expect("the tile is covered");
        let (mut union, mut last) = (TileSet::default(), 0);
        for start in batch.starts {
            let start = (self.tile_bit / 8).wrapping_add_signed(start as isize);
            assert!(start <= last_start, "a batch stays within the bitmaps");
            let bytes: &[u8; LOAD] = self.bytes[start..].first_chunk().expect("the length has just been checked");
            union = union.with(TileSet::from_bytes(bytes));
            last |= bytes[LOAD - 1];
        }
        union.shifted(last, batch.shift.into())
    }
}
