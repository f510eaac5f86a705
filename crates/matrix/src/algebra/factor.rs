//! Irreducible factors by the method of Zassenhaus: factor modulo a prime, lift, and try the products.

use base::error::Result;
use base::limits::Limits;
use dashu_base::{BitTest, RemEuclid};
use dashu_int::IBig;
use fastrand::Rng;
use itertools::Itertools;

use super::{Univariate, charge};

/// The irreducible factors of a primitive polynomial that has each root once.
pub(super) fn factors(whole: &Univariate, limits: &Limits) -> Result<Vec<Univariate>> {
    if whole.degree() < 2 {
        return Ok(vec![whole.clone()]);
    }
    let mut fewest: Option<(Modulo, Vec<Univariate>)> = None;
    for field in good_primes(whole, usize::MAX).take(4) {
        let parts = field.factors(whole, limits)?;
        if parts.len() == 1 {
            return Ok(vec![whole.clone()]);
        }
        fewest = fewest.filter(|(_, fewest)| fewest.len() <= parts.len()).or(Some((field, parts)));
    }
    let (field, parts) = fewest.expect("a discriminant has only so many primes");
    // Mignotte's bound on a factor, times the leading coefficient.
    let greatest = whole.coefficients().iter().map(BitTest::bit_len).max().unwrap_or(0);
    let bits = greatest + whole.leading().bit_len() + 2 * whole.degree() + 2;
    let mut rings = vec![Modulo(field.0.clone())];
    while let Some(Modulo(last)) = rings.last().filter(|last| last.0.bit_len() <= bits) {
        rings.push(Modulo(last * last));
    }
    let mut parts: Vec<_> = parts.into_iter().map(|part| lifted(whole, part, &rings, limits)).try_collect()?;

    let ring = &rings[rings.len() - 1];
    let (mut found, mut rest, mut size) = (Vec::new(), whole.clone(), 1);
    'sizes: while 2 * size <= parts.len() {
        for chosen in (0..parts.len()).combinations(size) {
            charge(size * rest.degree() * rest.degree(), &ring.0, &ring.0, limits)?;
            let start = Univariate::new([rest.leading().clone()]);
            let product = chosen.iter().fold(start, |product, &at| ring.tidy(&product.times(&parts[at])));
            let factor = product.map(|each| if each << 1 > ring.0 { each - &ring.0 } else { each.clone() }).primitive();
            if let Some(quotient) = rest.divided(&factor) {
                found.push(factor);
                rest = quotient;
                chosen.iter().rev().for_each(|&at| drop(parts.remove(at)));
                continue 'sizes;
            }
        }
        size += 1;
    }
    found.push(rest);
    Ok(found)
}

/// Those of so many primes modulo which a polynomial keeps its degree and has each root once.
pub(super) fn good_primes(whole: &Univariate, tried: usize) -> impl Iterator<Item = Modulo> {
    let is_prime = |number: &u64| (2..=number.isqrt()).all(|divisor| !number.is_multiple_of(divisor));
    (101u64..).filter(is_prime).take(tried).map(|prime| Modulo(prime.into())).filter(|field| {
        let image = field.tidy(whole);
        image.degree() == whole.degree() && field.gcd(&image, &field.tidy(&image.derivative())).degree() == 0
    })
}

/// An irreducible factor modulo the first ring, as a factor modulo the last. This is Newton's method, for the factor
/// and for the inverse of its cofactor together.
fn lifted(whole: &Univariate, mut part: Univariate, rings: &[Modulo], limits: &Limits) -> Result<Univariate> {
    let field = &rings[0];
    let order = field.0.pow(part.degree());
    let mut inverse = field.power(&field.divide(whole, &part).0, &(order - 2u8), &part, limits)?;
    for ring in &rings[1..] {
        charge(8 * whole.degree() * part.degree(), &ring.0, &ring.0, limits)?;
        part = ring.tidy(&part.plus(&ring.product(&ring.divide(whole, &part).1, &inverse, &part)));
        let nearly_one = ring.product(&ring.divide(whole, &part).0, &inverse, &part);
        inverse = ring.product(&inverse, &Univariate::new([2.into()]).minus(&nearly_one), &part);
    }
    Ok(part)
}

/// Arithmetic modulo a prime or its power. Every divisor is monic.
pub(super) struct Modulo(IBig);

impl Modulo {
    fn tidy(&self, given: &Univariate) -> Univariate {
        given.map(|each| each.rem_euclid(&self.0).into())
    }

    /// The quotient and the remainder.
    fn divide(&self, given: &Univariate, divisor: &Univariate) -> (Univariate, Univariate) {
        let mut rest = given.coefficients().to_vec();
        let mut quotient = vec![IBig::ZERO; rest.len().saturating_sub(divisor.degree())];
        for (power, share) in quotient.iter_mut().enumerate().rev() {
            *share = (&rest[power + divisor.degree()]).rem_euclid(&self.0).into();
            rest[power..].iter_mut().zip(divisor.coefficients()).for_each(|(rest, each)| *rest -= each * &*share);
        }
        (Univariate::new(quotient), self.tidy(&Univariate::new(rest)))
    }

    fn product(&self, first: &Univariate, second: &Univariate, divisor: &Univariate) -> Univariate {
        self.divide(&first.times(second), divisor).1
    }

    fn power(&self, base: &Univariate, exponent: &IBig, divisor: &Univariate, limits: &Limits) -> Result<Univariate> {
        let mut power = Univariate::new([IBig::ONE]);
        for bit in (0..exponent.bit_len()).rev() {
            limits.spend(divisor.degree().pow(2) as u64 + 1)?;
            power = self.product(&power, &power, divisor);
            if exponent.bit(bit) {
                power = self.product(&power, base, divisor);
            }
        }
        Ok(power)
    }

    fn monic(&self, given: &Univariate) -> Univariate {
        let [prime, leading] = [&self.0, given.leading()].map(|number| u64::try_from(number).expect("it is small"));
        let inverse = (1..prime).find(|inverse| inverse * leading % prime == 1).unwrap_or(1);
        self.tidy(&given.map(|each| each * inverse))
    }

    fn gcd(&self, first: &Univariate, second: &Univariate) -> Univariate {
        let (mut common, mut rest) = (self.monic(first), self.monic(second));
        while !rest.is_zero() {
            (rest, common) = (self.monic(&self.divide(&common, &rest).1), rest);
        }
        common
    }

    /// The monic irreducible factors, by the method of Cantor and Zassenhaus.
    fn factors(&self, whole: &Univariate, limits: &Limits) -> Result<Vec<Univariate>> {
        let (x, one) = (Univariate::new([IBig::ZERO, IBig::ONE]), Univariate::new([IBig::ONE]));
        let (mut rest, mut frobenius, mut random) = (self.monic(&self.tidy(whole)), x.clone(), Rng::with_seed(0));
        let mut found = Vec::new();
        for degree in 1.. {
            if 2 * degree > rest.degree() {
                break;
            }
            frobenius = self.power(&frobenius, &self.0, &rest, limits)?;
            let of_degree = self.gcd(&rest, &self.tidy(&frobenius.minus(&x)));
            rest = self.divide(&rest, &of_degree).0;
            let mut waiting = vec![of_degree];
            while let Some(part) = waiting.pop() {
                if part.degree() == degree {
                    found.push(part);
                } else if part.degree() > 0 {
                    let trial = self.tidy(&Univariate::new((0..part.degree()).map(|_| random.u32(..).into())));
                    let sign = self.power(&trial, &(self.0.pow(degree) >> 1), &part, limits)?;
                    let half = self.gcd(&part, &self.tidy(&sign.minus(&one)));
                    waiting.extend([self.divide(&part, &half).0, half]);
                }
            }
        }
        found.extend((rest.degree() > 0).then_some(rest));
        Ok(found)
    }
}
