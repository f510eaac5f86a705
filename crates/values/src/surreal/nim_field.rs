//! The field of the ordinals below ω^ω^ω (Conway; Lenstra).
//!
//! The odd prime p in place k, from 0, brings the generators ω^(ω^k · p^n). The p-th power of each is the one before,
//! and that of the first is α(p): the least ordinal that has no p-th root among the smaller ones. Ordinary products of
//! generators, with powers below p, are their nim-products too.

use std::collections::BTreeMap;

use base::error::{Error, Result};
use base::limits::Limits;
use base::number::Count;
use base::number::nimber_field::nim_product;
use dashu_base::BitTest;
use dashu_int::UBig;
use dashu_ratio::RBig;

use super::{Surreal, Term};
use crate::thermograph::Score;

/// The highest k of ω^ω^k, and the largest multiple of it in an exponent.
const LAST_PLACE: usize = 100;
const MOST_MULTIPLE: u64 = u32::MAX as u64;
/// The largest field, by its degree, in which an α is sought.
const MAX_DEGREE: usize = 6000;

/// The exponent of a power of omega: in place k the multiple of ω^k, with no zeros at the end.
type Power = Vec<u64>;
/// The finite nimber by which each power is multiplied, which is never 0.
type Element = BTreeMap<Power, Count>;

impl Surreal {
    /// Of two ordinals.
    pub fn nim_product(&self, other: &Self, limits: &Limits) -> Result<Self> {
        let product = Field { alphas: BTreeMap::new(), limits }.times(&element(self)?, &element(other)?)?;
        let whole = |n: u64| Surreal::from(RBig::from(n));
        let term = |(power, count): (&Power, &Count)| {
            let places = (0..).zip(power).map(|(place, &multiple)| Self::monomial(multiple.into(), whole(place)));
            Self(vec![Term::counted(places.fold(Self::ZERO, |sum, term| sum.plus(&term)), count)])
        };
        product.iter().map(term).fold(Self::ZERO, |sum, term| sum.plus(&term)).within_limits()
    }
}

fn element(ordinal: &Surreal) -> Result<Element> {
    let power = |exponent: &Surreal| -> Option<Power> {
        let mut power = Power::new();
        for term in &exponent.0 {
            let place =
                usize::try_from(term.exponent.as_rational()?.numerator()).ok().filter(|&it| it <= LAST_PLACE)?;
            power.resize(power.len().max(place + 1), 0);
            power[place] = term.multiple().small().filter(|&multiple| multiple <= MOST_MULTIPLE)?;
        }
        Some(power)
    };
    let terms = ordinal.0.iter().map(|term| Some((power(&term.exponent)?, term.multiple())));
    terms.collect::<Option<_>>().ok_or_else(|| {
        Error::input(format!("{} is too large for a nim-product", base::shorten::shortened(ordinal, 60))).with_hint(
            format!(
                "they are found below omega**omega**omega, for exponents up to {MOST_MULTIPLE}*omega**{LAST_PLACE}"
            ),
        )
    })
}

fn odd_primes() -> impl Iterator<Item = u64> {
    (3u64..).filter(|&n| (2..=n.isqrt()).all(|divisor| !n.is_multiple_of(divisor)))
}

fn add(total: &mut Element, power: Power, count: &Count) {
    let sum = &total.remove(&power).unwrap_or(Count::ZERO) ^ count;
    total.extend((!sum.is_zero()).then_some((power, sum)));
}

/// The product of two powers of omega, and the places whose α it has as a factor. A carry goes to the digit below.
fn times_powers(a: &Power, b: &Power, primes: &[u64]) -> (Power, Vec<usize>) {
    let (mut product, mut carries) = (Power::new(), Vec::new());
    for (place, &prime) in primes.iter().enumerate().take(a.len().max(b.len())) {
        let [a, b] = [a, b].map(|power| power.get(place).copied().unwrap_or(0));
        let (mut multiple, mut carry) = (0, 0);
        for unit in (0..=a.max(b).max(1).ilog(prime)).rev().map(|digit| prime.pow(digit)) {
            let sum = a / unit % prime + b / unit % prime + carry;
            (multiple, carry) = (multiple + sum % prime * unit, sum / prime);
        }
        product.push(multiple);
        carries.extend((carry > 0).then_some(place));
    }
    product.truncate(product.iter().rposition(|&multiple| multiple > 0).map_or(0, |last| last + 1));
    (product, carries)
}

struct Field<'a> {
    alphas: BTreeMap<usize, Element>,
    limits: &'a Limits,
}

type Factor<'a> = (&'a Power, &'a Count);

impl Field<'_> {
    fn times(&mut self, a: &Element, b: &Element) -> Result<Element> {
        self.sum_of_products(&mut itertools::iproduct!(a, b))
    }

    /// The mixed terms cancel.
    fn squared(&mut self, a: &Element) -> Result<Element> {
        self.sum_of_products(&mut a.iter().zip(a))
    }

    fn sum_of_products(&mut self, pairs: &mut dyn Iterator<Item = (Factor, Factor)>) -> Result<Element> {
        static PRIMES: std::sync::LazyLock<Vec<u64>> =
            std::sync::LazyLock::new(|| odd_primes().take(LAST_PLACE + 1).collect());
        let mut by_carries = BTreeMap::<Vec<usize>, Element>::new();
        for ((a, x), (b, y)) in pairs {
            self.limits.check()?;
            let (power, carries) = times_powers(a, b, &PRIMES);
            add(by_carries.entry(carries).or_default(), power, &nim_product(x, y, self.limits)?);
        }
        let mut total = by_carries.remove(&Vec::new()).unwrap_or_default();
        for (carries, mut part) in by_carries {
            for place in carries {
                let alpha = self.alpha(place, PRIMES[place])?;
                part = self.times(&part, &alpha)?;
            }
            part.into_iter().for_each(|(power, count)| add(&mut total, power, &count));
        }
        Ok(total)
    }

    /// Only a field whose degree is a multiple of the order of 2 modulo p has elements with no p-th root.
    fn alpha(&mut self, place: usize, prime: u64) -> Result<Element> {
        if let Some(alpha) = self.alphas.get(&place) {
            return Ok(alpha.clone());
        }
        let order =
            1 + std::iter::successors(Some(2), |power| Some(power * 2 % prime)).take_while(|&it| it != 1).count();
        let mut candidate = self.least_of_degree(order as u64)?;
        loop {
            let degree = self.degree(&candidate)?;
            if degree % order == 0 && !self.has_root(&candidate, degree, prime)? {
                self.alphas.insert(place, candidate.clone());
                return Ok(candidate);
            }
            let finite = candidate.entry(Power::new()).or_insert(Count::ZERO);
            *finite = &*finite + &Count::ONE;
        }
    }

    fn has_root(&mut self, element: &Element, degree: usize, prime: u64) -> Result<bool> {
        let (exponent, one) =
            (((UBig::ONE << degree) - 1u8) / UBig::from(prime), Element::from([(Power::new(), Count::ONE)]));
        let power = (0..exponent.bit_len()).rev().try_fold(one.clone(), |power, place| {
            let squared = self.squared(&power)?;
            if exponent.bit(place) { self.times(&squared, element) } else { Ok(squared) }
        })?;
        Ok(power == one)
    }

    /// The least ordinal whose degree is a multiple of this, which is more than 1.
    fn least_of_degree(&mut self, degree: u64) -> Result<Element> {
        let primes = std::iter::once(2).chain(odd_primes());
        let (place, prime) =
            primes.enumerate().find(|(_, prime)| degree.is_multiple_of(*prime)).expect("it has a factor");
        let power = std::iter::successors(Some(prime), |power| Some(power * prime));
        let power = power.take_while(|power| degree.is_multiple_of(*power)).last().unwrap_or(prime);
        let mut least = if power == degree { Element::new() } else { self.least_of_degree(degree / power)? };
        if !(self.degree(&least)? as u64).is_multiple_of(power) {
            match place {
                0 => add(&mut least, Power::new(), &(UBig::ONE << (power / 2) as usize).into()),
                _ => add(&mut least, (1..place).map(|_| 0).chain([power / prime]).collect(), &Count::ONE),
            }
        }
        Ok(least)
    }

    /// How often it has to be squared to come back.
    fn degree(&mut self, element: &Element) -> Result<usize> {
        let mut power = element.clone();
        for degree in 1..=MAX_DEGREE {
            power = self.squared(&power)?;
            if power == *element {
                return Ok(degree);
            }
        }
        Err(Error::input(format!("this nim-product needs a field of more than 2**{MAX_DEGREE} elements")))
    }
}
