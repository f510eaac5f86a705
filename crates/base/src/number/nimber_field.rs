//! The field of nimbers, on numbers of any size.
//!
//! A Fermat power F = 2^w, with w a power of two, multiplies smaller nimbers as a number does, and F ⊗ F = F + F/2.
//! Each operation splits its arguments at such a power, down to machine words.

use super::{Count, nimber_word};
use crate::error::{Error, Result};
use crate::limits::Limits;

pub fn nim_product(a: &Count, b: &Count, limits: &Limits) -> Result<Count> {
    if let (Count::Small(a), Count::Small(b)) = (a, b) {
        return Ok(nimber_word::nim_product(*a, *b).into());
    }
    if a.is_zero() || b.is_zero() {
        return Ok(Count::ZERO);
    }
    limits.check()?;
    let width = half_width(a.max(b));
    let ((a_high, a_low), (b_high, b_low)) = (halves(a, width), halves(b, width));
    let low = nim_product(&a_low, &b_low, limits)?;
    let high = nim_product(&a_high, &b_high, limits)?;
    let crossed = nim_product(&(&a_high ^ &a_low), &(&b_high ^ &b_low), limits)?;
    Ok(joined(&(&crossed ^ &low), &(&low ^ &times_top_bit(&high, width, limits)?), width))
}

/// The conjugate divided by the norm, which lies in the field of half the width.
pub fn nim_inverse(a: &Count, limits: &Limits) -> Result<Count> {
    match a {
        Count::Small(0) => return Err(Error::input("0 has no inverse among the nimbers")),
        Count::Small(1) => return Ok(Count::ONE),
        _ => {}
    }
    let width = half_width(a);
    let (high, low) = halves(a, width);
    let conjugate = joined(&high, &(&high ^ &low), width);
    let norm = nim_product(a, &conjugate, limits)?;
    nim_product(&conjugate, &nim_inverse(&norm, limits)?, limits)
}

/// `a` ⊗ 2^(width − 1), for `a` below the Fermat power 2^width.
fn times_top_bit(a: &Count, width: usize, limits: &Limits) -> Result<Count> {
    match a {
        Count::Small(0) => return Ok(Count::ZERO),
        Count::Small(a) if width <= 64 => return Ok(nimber_word::nim_product(*a, 1 << (width - 1)).into()),
        _ => limits.check()?,
    }
    let width = width / 2;
    let (high, low) = halves(a, width);
    let times = |a: &Count| times_top_bit(a, width, limits);
    Ok(joined(&times(&(&high ^ &low))?, &times(&times(&high)?)?, width))
}

/// The exponent of the largest Fermat power that is at most `a`.
fn half_width(a: &Count) -> usize {
    a.bit_len().next_power_of_two() / 2
}

fn halves(a: &Count, width: usize) -> (Count, Count) {
    let (low, high) = a.big().split_bits(width);
    (high.into(), low.into())
}

fn joined(high: &Count, low: &Count, width: usize) -> Count {
    ((high.big() << width) | low.big()).into()
}

#[cfg(test)]
mod tests {
    use dashu_int::UBig;

    use super::*;

    #[test]
    fn large_nimbers_form_a_field() {
        let limits = Limits::default();
        let times = |a: &Count, b: &Count| nim_product(a, b, &limits).unwrap();
        let mut random = fastrand::Rng::with_seed(1977);
        for _ in 0..100 {
            let [a, b, c] = [(); 3].map(|()| {
                let bytes: Vec<u8> = (0..random.usize(1..70)).map(|_| random.u8(1..)).collect();
                Count::from(UBig::from_le_bytes(&bytes))
            });
            assert_eq!(times(&times(&a, &b), &c), times(&a, &times(&c, &b)));
            assert_eq!(times(&a, &(&b ^ &c)), &times(&a, &b) ^ &times(&a, &c));
            assert_eq!(times(&a, &nim_inverse(&a, &limits).unwrap()), Count::ONE);
        }
    }

    #[test]
    fn fermat_powers_follow_conways_rules() {
        for width in (0..12).map(|log| 1usize << log) {
            let power = UBig::ONE << width;
            let times = |other: &UBig| nim_product(&power.clone().into(), &other.clone().into(), &Limits::default());
            assert_eq!(times(&power).unwrap().big(), &power + (&power >> 1));
            assert_eq!(times(&(&power - 1u8)).unwrap().big(), &power * (&power - 1u8));
        }
    }
}
