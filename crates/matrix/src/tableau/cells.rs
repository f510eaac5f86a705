//! A tableau's integers, in the narrowest words that have held them.

use base::error::Result;
use base::limits::Limits;
use dashu_base::{BitTest, Sign, UnsignedAbs};
use dashu_int::IBig;
use ethnum::I256;

use super::word::{self, Word};

/// Estimates of big cells stay within this many doublings of 1, so that a product of two neither overflows nor
/// vanishes.
const RANGE: isize = 400;

/// The cells, column by column, and their common denominator, which is positive.
#[derive(Clone)]
enum Exact {
    Single(Vec<i64>, i64),
    Double(Vec<i128>, i128),
    Quadruple(Vec<I256>, I256),
    Big(Vec<IBig>, IBig),
}

macro_rules! by_width {
    ($exact:expr, |$cells:pat_param, $denominator:pat_param| $words:expr, $big:expr) => {
        match $exact {
            Exact::Single($cells, $denominator) => $words,
            Exact::Double($cells, $denominator) => $words,
            Exact::Quadruple($cells, $denominator) => $words,
            Exact::Big($cells, $denominator) => $big,
        }
    };
}

#[derive(Clone)]
pub(super) struct Cells {
    exact: Exact,
    /// Each cell as a float with the right sign. Big cells are all scaled by one power of two.
    pub near: Vec<f64>,
    pub near_denominator: f64,
    /// About the size of the greatest cell, or more. It is kept only for cells of a fixed width.
    greatest: f64,
    /// Whether the floats are right to 50 bits. They are unless big cells differ too much in size.
    pub precise: bool,
}

impl Cells {
    /// Cells over the denominator 1.
    pub fn new(cells: Vec<IBig>) -> Self {
        let bits = cells.iter().map(BitTest::bit_len).max().unwrap_or(0);
        let words = || cells.iter().map(|cell| i128::try_from(cell).expect("the bits are counted"));
        let exact = match bits {
            0..62 => Exact::Single(words().map(|word| word as i64).collect(), 1),
            62..126 => Exact::Double(words().collect(), 1),
            _ => Exact::Big(cells, IBig::ONE),
        };
        let mut cells = Self { exact, near: Vec::new(), near_denominator: 1.0, greatest: 0.0, precise: true };
        cells.estimate();
        cells.greatest = greatest(&cells.near);
        cells
    }

    pub fn get(&self, at: usize) -> IBig {
        by_width!(&self.exact, |cells, _| cells[at].big(), cells[at].clone())
    }

    pub fn denominator(&self) -> IBig {
        by_width!(&self.exact, |_, denominator| denominator.big(), denominator.clone())
    }

    /// Whether floats that are below 2^50 are the cells themselves.
    pub fn is_unscaled(&self) -> bool {
        !matches!(self.exact, Exact::Big(..))
    }

    /// About how many bytes a copy takes.
    pub fn bytes(&self) -> usize {
        let each = by_width!(&self.exact, |_, one| size_of_val(one), size_of_val(one) + one.bit_len() / 8);
        self.near.len().saturating_mul(each + size_of::<f64>())
    }

    /// Puts the last column in the place of another.
    pub fn remove_column(&mut self, column: usize, height: usize) {
        fn remove<T>(cells: &mut Vec<T>, column: usize, height: usize) {
            (column * height..(column + 1) * height).rev().for_each(|at| drop(cells.swap_remove(at)));
        }
        remove(&mut self.near, column, height);
        by_width!(&mut self.exact, |cells, _| remove(cells, column, height), remove(cells, column, height));
    }

    pub fn keep_rows(&mut self, kept: &[bool]) {
        fn keep<T>(cells: &mut Vec<T>, kept: &[bool]) {
            let mut kept = kept.iter().cycle();
            cells.retain(|_| kept.next() == Some(&true));
        }
        keep(&mut self.near, kept);
        by_width!(&mut self.exact, |cells, _| keep(cells, kept), keep(cells, kept));
    }

    /// Integer pivoting: every cell stays a minor of the first tableau, so no fraction arises.
    pub fn pivot(&mut self, height: usize, (row, column): (usize, usize), limits: &Limits) -> Result<()> {
        let size = self.near[column * height + row].abs();
        let in_row = greatest(self.near[row..].iter().step_by(height));
        let in_column = greatest(&self.near[column * height..][..height]);
        let bound = (self.greatest * size + in_row * in_column) / self.near_denominator;
        loop {
            let done = by_width!(
                &mut self.exact,
                |cells, denominator| word::pivot((cells, denominator), &mut self.near, height, (row, column), bound),
                {
                    pivot_big((cells, denominator), height, (row, column), limits)?;
                    self.estimate();
                    return Ok(());
                }
            );
            if let Some(greatest) = done {
                (self.greatest, self.near_denominator) = (greatest, size);
                return Ok(());
            }
            limits.ensure_room::<[u8; 2]>(self.bytes())?;
            self.widen();
        }
    }

    fn widen(&mut self) {
        fn each<A: Copy, B>(cells: &[A], widened: impl Fn(A) -> B) -> Vec<B> {
            cells.iter().copied().map(widened).collect()
        }
        self.exact = match &self.exact {
            Exact::Single(cells, denominator) => Exact::Double(each(cells, i128::from), (*denominator).into()),
            Exact::Double(cells, denominator) => Exact::Quadruple(each(cells, I256::new), I256::new(*denominator)),
            Exact::Quadruple(cells, denominator) => Exact::Big(each(cells, Word::big), denominator.big()),
            Exact::Big(..) => return,
        };
    }

    fn estimate(&mut self) {
        self.near.clear();
        by_width!(
            &self.exact,
            |cells, denominator| {
                self.near.extend(cells.iter().map(|cell| cell.near()));
                self.near_denominator = denominator.near();
            },
            {
                let scale = denominator.bit_len() as isize;
                self.precise = true;
                let mut estimate = |cell: &IBig| {
                    let (fraction, bits) = leading(cell);
                    self.precise &= cell.is_zero() || (bits - scale).abs() <= RANGE;
                    fraction * f64::from_bits(((1023 + (bits - scale).clamp(-RANGE, RANGE)) as u64) << 52)
                };
                self.near.extend(cells.iter().map(&mut estimate));
                self.near_denominator = estimate(denominator);
            }
        );
    }
}

/// A number as `fraction × 2^bits`, where the fraction is at most 1 in size.
fn leading(number: &IBig) -> (f64, isize) {
    const WORD: usize = dashu_int::Word::BITS as usize;
    let (sign, words) = number.as_sign_words();
    let base = (1u128 << WORD) as f64;
    let top = &words[words.len().saturating_sub(1 + 64 / WORD)..];
    let fraction = top.iter().fold(0.0, |lower, &word| (lower + word as f64) / base);
    (if sign == Sign::Negative { -fraction } else { fraction }, (words.len() * WORD) as isize)
}

fn greatest<'a>(numbers: impl IntoIterator<Item = &'a f64>) -> f64 {
    f64::from_bits(numbers.into_iter().map(|number| number.abs().to_bits()).max().unwrap_or(0))
}

fn pivot_big(
    (cells, denominator): (&mut [IBig], &mut IBig),
    height: usize,
    (row, column): (usize, usize),
    limits: &Limits,
) -> Result<()> {
    let entering = cells[column * height..][..height].to_vec();
    let (sign, size) = (entering[row].sign(), IBig::from((&entering[row]).unsigned_abs()));
    limits.ensure_room::<u8>(cells.len().saturating_mul(size.bit_len().saturating_sub(denominator.bit_len()) / 8))?;
    for (at, cells) in cells.chunks_exact_mut(height).enumerate() {
        if at == column {
            cells[row] = denominator.clone();
            cells.iter_mut().for_each(|cell| *cell *= sign);
            continue;
        }
        let crossing = cells[row].clone() * sign;
        for (cell, entering) in cells.iter_mut().zip(&entering) {
            limits.spend(4 + size.bit_len() as u64 / 64)?;
            *cell = (&*cell * &size - entering * &crossing) / &*denominator;
        }
        cells[row] = -crossing;
    }
    *denominator = size;
    Ok(())
}
