//! Fractions whose denominator is a power of two: the numbers that are short games.

use std::cmp::Ordering;
use std::fmt;
use std::ops::{Add, Mul, Neg, Sub};

use dashu_base::{BitTest, PowerOfTwo, UnsignedAbs};
use dashu_int::{IBig, UBig};
use dashu_ratio::RBig;

/// `numerator / 2^exponent`, in lowest terms.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Dyadic {
    numerator: IBig,
    exponent: usize,
}

/// One end of an interval, and whether it belongs to it. `None` is no end.
pub type Bound<'a> = Option<(&'a Dyadic, bool)>;

impl Dyadic {
    pub const ZERO: Self = Self { numerator: IBig::ZERO, exponent: 0 };

    pub fn new(numerator: IBig, exponent: usize) -> Self {
        let common = numerator.trailing_zeros().map_or(exponent, |zeros| zeros.min(exponent));
        Self { numerator: numerator >> common, exponent: exponent - common }
    }

    pub fn from_rational(number: &RBig) -> Option<Self> {
        let denominator = number.denominator();
        denominator
            .is_power_of_two()
            .then(|| Self { numerator: number.numerator().clone(), exponent: denominator.bit_len() - 1 })
    }

    pub fn to_rational(&self) -> RBig {
        RBig::from_parts(self.numerator.clone(), self.denominator())
    }

    pub fn numerator(&self) -> &IBig {
        &self.numerator
    }

    pub fn denominator(&self) -> UBig {
        UBig::ONE << self.exponent
    }

    pub fn exponent(&self) -> usize {
        self.exponent
    }

    pub fn is_zero(&self) -> bool {
        self.numerator.is_zero()
    }

    pub fn integer(&self) -> Option<&IBig> {
        (self.exponent == 0).then_some(&self.numerator)
    }

    /// The whole part, rounded down, of this times `2^places`.
    pub fn floor_at(&self, places: usize) -> IBig {
        match places.checked_sub(self.exponent) {
            Some(more) => &self.numerator << more,
            None => &self.numerator >> (self.exponent - places),
        }
    }

    /// The option of its canonical form that is below it, or with `above` the one that is above.
    pub fn option(&self, above: bool) -> Option<Self> {
        let towards_zero = if above { self.numerator < IBig::ZERO } else { self.numerator > IBig::ZERO };
        (self.exponent > 0 || towards_zero)
            .then(|| Self::new(&self.numerator + if above { 1 } else { -1 }, self.exponent))
    }

    /// The length of its sign expansion.
    pub fn birthday(&self) -> UBig {
        ((&self.numerator).unsigned_abs() >> self.exponent) + self.exponent + usize::from(self.exponent > 0)
    }

    /// The simplest number in an interval that is not empty.
    pub fn simplest_between(low: Bound, high: Bound) -> Self {
        let below = |x: &Self| high.is_none_or(|(end, included)| x < end || included && x == end);
        if !below(&Self::ZERO) {
            let (low, high) =
                (low.map(|(end, included)| (-end, included)), high.map(|(end, included)| (-end, included)));
            let [low, high] = [&low, &high].map(|bound| bound.as_ref().map(|(end, included)| (end, *included)));
            return -&Self::simplest_between(high, low);
        }
        let Some((end, included)) = low.filter(|(end, _)| end.numerator >= IBig::ZERO) else { return Self::ZERO };
        let first_at = |places| Self::new(end.floor_at(places) + u8::from(!included || places < end.exponent), places);
        // Once some number of places gives a number that fits, more places do too.
        let (mut too_few, mut enough) = (0, end.exponent.max(high.map_or(0, |(end, _)| end.exponent)) + 1);
        while too_few < enough {
            let places = too_few.midpoint(enough);
            if below(&first_at(places)) { enough = places } else { too_few = places + 1 }
        }
        first_at(enough)
    }
}

impl<T: Into<IBig>> From<T> for Dyadic {
    fn from(integer: T) -> Self {
        Self { numerator: integer.into(), exponent: 0 }
    }
}

impl Ord for Dyadic {
    fn cmp(&self, other: &Self) -> Ordering {
        let places = self.exponent.max(other.exponent);
        self.floor_at(places).cmp(&other.floor_at(places))
    }
}

impl PartialOrd for Dyadic {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Add for &Dyadic {
    type Output = Dyadic;

    fn add(self, other: Self) -> Dyadic {
        let places = self.exponent.max(other.exponent);
        Dyadic::new(self.floor_at(places) + other.floor_at(places), places)
    }
}

impl Sub for &Dyadic {
    type Output = Dyadic;

    fn sub(self, other: Self) -> Dyadic {
        self.add(&other.neg())
    }
}

impl Mul for &Dyadic {
    type Output = Dyadic;

    fn mul(self, other: Self) -> Dyadic {
        Dyadic::new(&self.numerator * &other.numerator, self.exponent.add(other.exponent))
    }
}

impl Neg for &Dyadic {
    type Output = Dyadic;

    fn neg(self) -> Dyadic {
        Dyadic { numerator: -&self.numerator, exponent: self.exponent }
    }
}

impl fmt::Display for Dyadic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.exponent == 0 { self.numerator.fmt(f) } else { write!(f, "{}/{}", self.numerator, self.denominator()) }
    }
}
