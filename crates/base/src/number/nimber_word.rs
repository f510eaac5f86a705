//! Nim-products of machine words.
//!
//! The nimbers below 2^64 are a field of 2^64 elements, and so are the polynomials over GF(2) modulo
//! x^64 + x^4 + x^3 + x + 1. The isomorphism is linear, so a product is two changes of basis by tables, one carry-less
//! multiplication, and a change back.

use std::array;
use std::sync::LazyLock;

static FIELD: LazyLock<Isomorphism> = LazyLock::new(Isomorphism::new);

/// The product of two nimbers: the multiplication that, with xor as addition, makes the natural numbers a field.
///
/// The first call builds 32 KiB of tables.
#[inline]
pub fn nim_product(a: u64, b: u64) -> u64 {
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("pclmulqdq") {
        #[allow(unsafe_code)]
        // SAFETY: the processor has the one feature that the kernel is compiled for.
        return unsafe { product_by_pclmul(a, b) };
    }
    portable_product(a, b)
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "pclmulqdq")]
fn product_by_pclmul(a: u64, b: u64) -> u64 {
    use std::arch::x86_64::{_mm_clmulepi64_si128, _mm_cvtsi64_si128, _mm_cvtsi128_si64, _mm_xor_si128};

    let field = &*FIELD;
    let [a, b, tail] = [field.to_polynomial.of(a), field.to_polynomial.of(b), MODULUS_TAIL];
    let tail = _mm_cvtsi64_si128(tail as i64);
    let product = _mm_clmulepi64_si128::<0>(_mm_cvtsi64_si128(a as i64), _mm_cvtsi64_si128(b as i64));
    let folded = _mm_clmulepi64_si128::<1>(product, tail);
    let folded_again = _mm_clmulepi64_si128::<1>(folded, tail);
    field.to_nimber.of(_mm_cvtsi128_si64(_mm_xor_si128(_mm_xor_si128(product, folded), folded_again)) as u64)
}

fn portable_product(a: u64, b: u64) -> u64 {
    let field = &*FIELD;
    field.to_nimber.of(polynomial_product(field.to_polynomial.of(a), field.to_polynomial.of(b)))
}

/// What x^64 is equal to.
const MODULUS_TAIL: u64 = 0b11011;

fn polynomial_product(a: u64, b: u64) -> u64 {
    let multiples: [u128; 16] = array::from_fn(|digit| carryless_by_digit(a, digit as u64));
    let product = (0..16).fold(0, |sum, place| sum ^ multiples[(b >> (4 * place) & 15) as usize] << (4 * place));
    let fold = |wide: u128| wide as u64 as u128 ^ carryless_by_digit((wide >> 64) as u64, MODULUS_TAIL);
    fold(fold(product)) as u64
}

/// The carry-less product with a `digit` of up to five bits.
#[inline]
fn carryless_by_digit(a: u64, digit: u64) -> u128 {
    (0..5).fold(0, |sum, place| sum ^ u128::from(a * (digit >> place & 1)) << place)
}

struct Isomorphism {
    to_polynomial: LinearMap,
    to_nimber: LinearMap,
}

impl Isomorphism {
    /// The Fermat power 2^(2^k) is a root of y² + y = 2^(2^k − 1), and multiplies smaller nimbers as a number does.
    /// So the images of the powers of two below it fix its own, and then those up to its square.
    fn new() -> Self {
        let square_plus_self = array::from_fn(|place| polynomial_product(1 << place, 1 << place) ^ 1 << place);
        let roots = Preimages::under(&square_plus_self);
        let mut images = [1; 64];
        for width in [1, 2, 4, 8, 16, 32] {
            let fermat_power = roots.of(images[width - 1]);
            for place in 0..width {
                images[width + place] = polynomial_product(fermat_power, images[place]);
            }
        }
        let nimbers = Preimages::under(&images);
        Self {
            to_polynomial: LinearMap::new(&images),
            to_nimber: LinearMap::new(&array::from_fn(|place| nimbers.of(1 << place))),
        }
    }
}

/// A linear map of words over GF(2), as the image of each byte in each place.
struct LinearMap([[u64; 256]; 8]);

impl LinearMap {
    fn new(images_of_bits: &[u64; 64]) -> Self {
        let mut tables = [[0; 256]; 8];
        for (table, images) in tables.iter_mut().zip(images_of_bits.chunks(8)) {
            for byte in 1..256 {
                table[byte] = table[byte & (byte - 1)] ^ images[byte.trailing_zeros() as usize];
            }
        }
        Self(tables)
    }

    #[inline(always)]
    fn of(&self, word: u64) -> u64 {
        self.0.iter().zip(word.to_le_bytes()).fold(0, |image, (table, byte)| image ^ table[usize::from(byte)])
    }
}

/// A linear map in echelon form: for each leading bit, an image that has it and the word that it comes from.
struct Preimages([(u64, u64); 64]);

impl Preimages {
    fn under(images_of_bits: &[u64; 64]) -> Self {
        let mut echelon = Self([(0, 0); 64]);
        for (place, &image) in images_of_bits.iter().enumerate() {
            let (rest, source) = echelon.eliminate(image);
            if rest != 0 {
                echelon.0[rest.ilog2() as usize] = (rest, source ^ 1 << place);
            }
        }
        echelon
    }

    /// A word with this image, which must have one.
    fn of(&self, image: u64) -> u64 {
        self.eliminate(image).1
    }

    fn eliminate(&self, image: u64) -> (u64, u64) {
        (0..64).rev().fold((image, 0), |(rest, source), place| {
            let (row, row_source) = self.0[place];
            if rest >> place & 1 == 1 { (rest ^ row, source ^ row_source) } else { (rest, source) }
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Conway's rules for Fermat powers, down to single bits.
    fn by_halves(a: u64, b: u64, bits: u32) -> u64 {
        if a < 2 || b < 2 {
            return a * b;
        }
        let half = bits / 2;
        let [(a1, a0), (b1, b0)] = [a, b].map(|n| (n >> half, n & ((1 << half) - 1)));
        let high = by_halves(a1, b1, half);
        (high ^ by_halves(a1, b0, half) ^ by_halves(a0, b1, half)) << half
            ^ by_halves(a0, b0, half)
            ^ by_halves(high, 1 << (half - 1), half)
    }

    #[test]
    fn both_kernels_follow_conways_rules() {
        let mut random = fastrand::Rng::with_seed(1976);
        for _ in 0..500 {
            let [a, b] = [(); 2].map(|()| random.u64(..) >> (random.u32(..64) * random.u32(..2)));
            assert_eq!([nim_product(a, b), portable_product(a, b)], [by_halves(a, b, 64); 2], "{a} and {b}");
        }
    }
}
