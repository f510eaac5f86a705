//! Quadratic irrationals, whose multiples are rounded exactly.

use std::fmt;

use dashu_base::{DivEuclid, Sign, SquareRoot};
use dashu_int::IBig;

use super::law::linear_text;

/// (whole + √square) / over, where `square` is no perfect square and `over` is positive.
#[derive(Clone, Copy)]
pub(super) struct Surd {
    pub whole: i64,
    pub square: u64,
    pub over: i64,
}

impl Surd {
    /// (whole + √square) / 2, in lower terms if it has them.
    pub fn half(whole: i64, square: u64) -> Self {
        if whole % 2 == 0 && square.is_multiple_of(4) {
            Self { whole: whole / 2, square: square / 4, over: 1 }
        } else {
            Self { whole, square, over: 2 }
        }
    }

    /// The floor of `factor` times this.
    pub fn floor_times(self, factor: &IBig) -> IBig {
        let root = IBig::from((factor.sqr() * self.square).sqrt());
        let rounded = if factor.sign() == Sign::Negative { -root - 1 } else { root };
        (factor * self.whole + rounded).div_euclid(IBig::from(self.over))
    }

    /// Whether `number` is the floor of a multiple of this, which must exceed 1.
    pub fn is_floor_of_multiple(self, number: &IBig) -> bool {
        // Dividing by a fraction that is close enough finds the factor to within one.
        let scale = IBig::from(4) * (number + 1);
        let factor: IBig = number * &scale / self.floor_times(&scale);
        (0..=1).any(|more| self.floor_times(&(&factor + more)) == *number)
    }
}

impl fmt::Display for Surd {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let top = linear_text([(self.whole, String::new()), (1, format!("sqrt({})", self.square))]);
        match (self.over, self.whole) {
            (1, _) => f.write_str(&top),
            (over, 0) => write!(f, "{top}/{over}"),
            (over, _) => write!(f, "({top})/{over}"),
        }
    }
}
