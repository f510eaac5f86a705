//! Intervals with whole ends. Nothing is rounded, so their arithmetic needs no care.

use std::cmp::Ordering;

use dashu_int::IBig;
use dashu_ratio::RBig;
use itertools::Itertools;

#[derive(Clone)]
pub(crate) struct Range {
    pub low: IBig,
    pub high: IBig,
}

impl Range {
    pub fn only(number: IBig) -> Self {
        Self { low: number.clone(), high: number }
    }

    pub fn plus(self, other: Self) -> Self {
        Self { low: self.low + other.low, high: self.high + other.high }
    }

    pub fn times(&self, other: &Self) -> Self {
        if other.low >= IBig::ZERO {
            let low = &self.low * if self.low < IBig::ZERO { &other.high } else { &other.low };
            return Self { low, high: &self.high * if self.high < IBig::ZERO { &other.low } else { &other.high } };
        }
        let ends = [&self.low, &self.high].into_iter().cartesian_product([&other.low, &other.high]);
        let (low, high) = ends.map(|(mine, theirs)| mine * theirs).minmax().into_option().expect("there are four");
        Self { low, high }
    }

    /// The sign that all its members have, if they have one.
    pub fn sign(&self) -> Option<Ordering> {
        let [low, high] = [&self.low, &self.high].map(|end| end.cmp(&IBig::ZERO));
        (low == high).then_some(low)
    }

    /// Bounds on a quotient, times 2 to the power `bits`, if the divisor is surely positive.
    pub fn over(&self, divisor: &Self, bits: usize) -> Option<Self> {
        (divisor.low > IBig::ZERO).then(|| {
            let quotients = |end: &IBig| [&divisor.low, &divisor.high].map(|divisor| (end << bits) / divisor);
            let ([a, b], [c, d]) = (quotients(&self.low), quotients(&self.high));
            Self { low: a.min(b) - IBig::ONE, high: c.max(d) + IBig::ONE }
        })
    }

    /// A fraction between the ends, each over 2 to the power `bits`, that is too simple to lie there by chance.
    pub fn simple_fraction(&self, bits: usize) -> Option<RBig> {
        let [low, high] = [&self.low - IBig::ONE, &self.high + IBig::ONE];
        let (width, unit) = (&high - &low, IBig::ONE << bits);
        // The convergents of the lower end.
        let (mut rest, mut earlier, mut later) =
            ((low.clone(), unit.clone()), [0, 1].map(IBig::from), [1, 0].map(IBig::from));
        while !rest.1.is_zero() {
            let (whole, left) = dashu_base::DivRemEuclid::div_rem_euclid(rest.0, &rest.1);
            rest = (rest.1, left.into());
            let next = [0, 1].map(|at| &whole * &later[at] + &earlier[at]);
            earlier = std::mem::replace(&mut later, next);
            let [above, below] = &later;
            if (below * below * &width) << 24 > unit {
                break;
            } else if (&low * below..=&high * below).contains(&(above << bits)) {
                return Some(RBig::from_parts_signed(above.clone(), below.clone()));
            }
        }
        None
    }
}
