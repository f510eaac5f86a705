//! Grundy values, stored in the narrowest integers that hold them.

use std::ops::{BitXor, Range};

use base::error::Result;
use base::limits::Limits;

/// An integer type that stores one Grundy value.
pub(super) trait Cell: bytemuck::Pod + Default + Ord + BitXor<Output = Self> + Send + Sync + 'static {
    /// The largest value that fits.
    const MAX: usize;

    /// Keeps the low bits of `value`.
    fn new(value: usize) -> Self;
    fn get(self) -> usize;
}

macro_rules! cell {
    ($($integer:ty),*) => {$(
        impl Cell for $integer {
            const MAX: usize = <$integer>::MAX as usize;

            #[inline(always)]
            fn new(value: usize) -> Self {
                value as Self
            }

            #[inline(always)]
            fn get(self) -> usize {
                self as usize
            }
        }
    )*};
}
cell!(u8, u16, u32);

/// The values of heaps 0, 1, 2 and so on.
#[derive(Clone, Debug)]
pub(super) enum Values {
    U8(Vec<u8>),
    U16(Vec<u16>),
    U32(Vec<u32>),
}

/// Runs `$body` with `$cells` bound to the vector inside `$values`, whatever its width.
macro_rules! with_cells {
    ($values:expr, $cells:ident => $body:expr) => {
        match $values {
            Values::U8($cells) => $body,
            Values::U16($cells) => $body,
            Values::U32($cells) => $body,
        }
    };
}
pub(super) use with_cells;

impl Default for Values {
    fn default() -> Self {
        Self::U8(Vec::new())
    }
}

impl Values {
    pub fn len(&self) -> usize {
        with_cells!(self, cells => cells.len())
    }

    #[inline]
    pub fn get(&self, heap: usize) -> usize {
        with_cells!(self, cells => cells[heap].get())
    }

    pub fn truncate(&mut self, heaps: usize) {
        with_cells!(self, cells => cells.truncate(heaps));
    }

    /// Returns how many that were.
    pub fn remove(&mut self, places: Range<usize>) -> usize {
        with_cells!(self, cells => cells.drain(places).len())
    }

    /// Appends `value`, widening the storage if it does not fit.
    #[inline]
    pub fn push(&mut self, value: usize, limits: &Limits) -> Result<()> {
        self.widen_for(value, limits)?;
        with_cells!(self, cells => {
            reserve(cells, 1, limits)?;
            cells.push(Cell::new(value));
        });
        Ok(())
    }

    /// Makes the cells wide enough for `value`.
    #[inline]
    pub fn widen_for(&mut self, value: usize, limits: &Limits) -> Result<()> {
        match self {
            Self::U8(cells) if value > u16::MAX.into() => *self = Self::U32(widened(cells, limits)?),
            Self::U8(cells) if value > u8::MAX.into() => *self = Self::U16(widened(cells, limits)?),
            Self::U16(cells) if value > u16::MAX.into() => *self = Self::U32(widened(cells, limits)?),
            _ => {}
        }
        Ok(())
    }

    /// The same values after so many zeros.
    pub fn after_zeros(&self, zeros: usize, limits: &Limits) -> Result<Self> {
        fn padded<T: Cell>(cells: &[T], zeros: usize, limits: &Limits) -> Result<Vec<T>> {
            limits.ensure_room::<T>(zeros + cells.len())?;
            Ok([&vec![T::default(); zeros], cells].concat())
        }
        Ok(match self {
            Self::U8(cells) => Self::U8(padded(cells, zeros, limits)?),
            Self::U16(cells) => Self::U16(padded(cells, zeros, limits)?),
            Self::U32(cells) => Self::U32(padded(cells, zeros, limits)?),
        })
    }

    /// Repeats the last `period` values until there are `heaps`.
    pub fn repeat_until(&mut self, period: usize, heaps: usize, limits: &Limits) -> Result<()> {
        with_cells!(self, cells => {
            let start = cells.len() - period;
            reserve(cells, heaps.saturating_sub(cells.len()), limits)?;
            while cells.len() < heaps {
                // What has been copied is a whole number of periods, so each copy can double it.
                cells.extend_from_within(start..start + (cells.len() - start).min(heaps - cells.len()));
            }
        });
        Ok(())
    }
}

/// The largest value, or 0 if there is none.
#[inline]
pub(super) fn largest_of<T: Cell>(cells: &[T]) -> usize {
    cells.iter().copied().fold(T::default(), T::max).get()
}

/// Makes room for `more` cells. Growing by an eighth keeps the spare room within the memory budget of a heap.
#[inline]
pub(super) fn reserve<T>(cells: &mut Vec<T>, more: usize, limits: &Limits) -> Result<()> {
    if cells.capacity() - cells.len() < more {
        let more = more.max(cells.len() / 8 + 256);
        limits.ensure_room::<T>(more)?;
        cells.reserve_exact(more);
    }
    Ok(())
}

#[cold]
fn widened<Narrow: Cell, Wide: Cell>(cells: &[Narrow], limits: &Limits) -> Result<Vec<Wide>> {
    limits.ensure_room::<Wide>(cells.len())?;
    Ok(cells.iter().map(|cell| Wide::new(cell.get())).collect())
}
