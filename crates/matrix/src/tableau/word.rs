//! Integers of a fixed width, and the pivot on them.

use dashu_int::IBig;
use ethnum::I256;

const TWO_TO_64: f64 = (1u128 << 64) as f64;

/// A signed integer whose arithmetic wraps.
pub(super) trait Word: Copy + Ord {
    const BITS: u32;
    const ZERO: Self;
    const TWO: Self;

    fn times(self, other: Self) -> Self;
    fn minus(self, other: Self) -> Self;
    fn halved(self, times: u32) -> Self;
    fn twos(self) -> u32;
    /// With the right sign, and right to 50 bits.
    fn near(self) -> f64;
    fn big(self) -> IBig;
}

macro_rules! word {
    ($word:ty, $zero:expr, $two:expr, $near:expr, $big:expr) => {
        impl Word for $word {
            const BITS: u32 = <$word>::BITS;
            const ZERO: Self = $zero;
            const TWO: Self = $two;

            #[inline(always)]
            fn times(self, other: Self) -> Self {
                self.wrapping_mul(other)
            }

            #[inline(always)]
            fn minus(self, other: Self) -> Self {
                self.wrapping_sub(other)
            }

            #[inline(always)]
            fn halved(self, times: u32) -> Self {
                self >> times
            }

            fn twos(self) -> u32 {
                self.trailing_zeros()
            }

            #[inline(always)]
            fn near(self) -> f64 {
                $near(self)
            }

            fn big(self) -> IBig {
                $big(self)
            }
        }
    };
}

// The lower half is read as signed, so that the halves of a small negative number do not cancel.
word!(i64, 0, 2, |n| n as f64, IBig::from);
word!(
    i128,
    0,
    2,
    |n: i128| ((n >> 64) as i64 + i64::from((n as i64) < 0)) as f64 * TWO_TO_64 + n as i64 as f64,
    IBig::from
);
word!(
    I256,
    I256::ZERO,
    I256::new(2),
    |n: I256| (*n.high() + i128::from(*n.low() < 0)).near() * (TWO_TO_64 * TWO_TO_64) + n.low().near(),
    |n: I256| IBig::from_le_bytes(&n.to_le_bytes())
);

/// The inverse of an odd number modulo 2^BITS, by Newton's method. The number is its own inverse to three bits.
fn inverse<W: Word>(odd: W) -> W {
    (0..W::BITS.ilog2() - 1).fold(odd, |inverse, _| inverse.times(W::TWO.minus(odd.times(inverse))))
}

/// Pivots, unless a result might not fit: none is greater than `bound`. `near` follows the cells, and the
/// greatest size among them is returned.
///
/// The division by the denominator is exact, so it is a product with the inverse of its odd part and a shift. Only the
/// quotient has to fit in a word, and the products may wrap.
pub(super) fn pivot<W: Word>(
    (cells, denominator): (&mut [W], &mut W),
    near: &mut [f64],
    height: usize,
    (row, column): (usize, usize),
    bound: f64,
) -> Option<f64> {
    let twos = denominator.twos();
    // The room is 2^(BITS - 2 - twos), written as a float's exponent.
    if bound >= f64::from_bits(u64::from(1023 + W::BITS - 2 - twos) << 52) {
        return None;
    }
    let negative = cells[column * height + row] < W::ZERO;
    let signed = |word: W| if negative { W::ZERO.minus(word) } else { word };
    let size = signed(cells[column * height + row]);
    let inverse = inverse(denominator.halved(twos));
    let stretch = size.times(inverse);

    // The bits of floats without their signs are in the order of their sizes.
    let mut greatest = 0;
    let mut note = |near: f64| {
        greatest = greatest.max(near.to_bits() << 1);
        near
    };
    let (before, rest) = cells.split_at_mut(column * height);
    let (entering, after) = rest.split_at_mut(height);
    let (near_before, rest) = near.split_at_mut(column * height);
    let (near_entering, near_after) = rest.split_at_mut(height);
    for (cells, near) in [(before, near_before), (after, near_after)] {
        for (cells, near) in cells.chunks_exact_mut(height).zip(near.chunks_exact_mut(height)) {
            let crossing = signed(cells[row]);
            let share = crossing.times(inverse);
            for ((cell, near), entering) in cells.iter_mut().zip(&mut *near).zip(&*entering) {
                *cell = cell.times(stretch).minus(entering.times(share)).halved(twos);
                *near = note(cell.near());
            }
            cells[row] = W::ZERO.minus(crossing);
            near[row] = note(cells[row].near());
        }
    }
    entering[row] = *denominator;
    for (cell, near) in entering.iter_mut().zip(near_entering) {
        *cell = signed(*cell);
        *near = note(cell.near());
    }
    *denominator = size;
    Some(f64::from_bits(greatest >> 1))
}
