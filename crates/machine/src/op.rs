//! The operations, on numbers and on their bounds.

/// The least and the greatest that a number can be.
pub type Bounds = [i64; 2];

pub(crate) const UNBOUNDED: Bounds = [i64::MIN, i64::MAX];

/// A truth is 0 or 1. An operation on one number is given it twice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Op {
    Add,
    Subtract,
    Multiply,
    /// Rounded down. The divisor has to be positive, and so for the remainder.
    Divide,
    Remainder,
    Power,
    Min,
    Max,
    And,
    Or,
    Xor,
    Equal,
    Unequal,
    Less,
    AtMost,
    /// Whether `0 <= a < b`, for a positive `b`.
    Below,
    /// These four take no negative number.
    Gcd,
    SquareRoot,
    BitCount,
    BitLength,
}

impl Op {
    /// `None` where the result is not defined, or is no `i64`.
    #[inline(always)]
    pub fn apply(self, a: i64, b: i64) -> Option<i64> {
        Some(match self {
            Self::Add => a.checked_add(b)?,
            Self::Subtract => a.checked_sub(b)?,
            Self::Multiply => a.checked_mul(b)?,
            Self::Divide if b > 0 => a.div_euclid(b),
            Self::Remainder if b > 0 => a.rem_euclid(b),
            Self::Power => a.checked_pow(u32::try_from(b).ok()?)?,
            Self::Min => a.min(b),
            Self::Max => a.max(b),
            Self::And => a & b,
            Self::Or => a | b,
            Self::Xor => a ^ b,
            Self::Equal => (a == b).into(),
            Self::Unequal => (a != b).into(),
            Self::Less => (a < b).into(),
            Self::AtMost => (a <= b).into(),
            Self::Below => ((a as u64) < b as u64).into(),
            Self::Gcd if a | b >= 0 => gcd(a, b),
            Self::SquareRoot => a.checked_isqrt()?,
            Self::BitCount if a >= 0 => a.count_ones().into(),
            Self::BitLength if a >= 0 => (i64::BITS - a.leading_zeros()).into(),
            _ => return None,
        })
    }

    pub(crate) fn commutes(self) -> bool {
        use Op::*;
        matches!(self, Add | Multiply | Min | Max | And | Or | Xor | Equal | Unequal | Gcd)
    }

    pub(crate) fn is_test(self) -> bool {
        matches!(self, Self::Equal | Self::Unequal | Self::Less | Self::AtMost | Self::Below)
    }

    /// The bounds of the result where there is one, and whether there may be none.
    pub(crate) fn bounds(self, [a, most_a]: Bounds, [b, most_b]: Bounds) -> (Bounds, bool) {
        let truth = |always: bool, never: bool| ([always.into(), (!never).into()], false);
        let corners = |combine: fn(i128, i128) -> i128, least_b: i64| {
            let all = [(a, least_b), (a, most_b), (most_a, least_b), (most_a, most_b)];
            let all = all.map(|(a, b)| combine(a.into(), b.into()));
            let wide = [all.iter().fold(i128::MAX, |x, &y| x.min(y)), all.iter().fold(i128::MIN, |x, &y| x.max(y))];
            let fitting = wide.map(|end| end.clamp(i64::MIN.into(), i64::MAX.into()) as i64);
            (fitting, fitting.map(i128::from) != wide)
        };
        let are_apart = most_a < b || most_b < a;
        let are_same = most_a <= b && most_b <= a;
        match self {
            Self::Add => corners(|a, b| a + b, b),
            Self::Subtract => corners(|a, b| a - b, b),
            Self::Multiply => corners(|a, b| a * b, b),
            Self::Divide if most_b > 0 => (corners(i128::div_euclid, b.max(1)).0, b <= 0),
            Self::Remainder if most_b > 0 => ([0, if a >= 0 { most_a.min(most_b - 1) } else { most_b - 1 }], b <= 0),
            Self::Power if a >= 1 && b >= 0 => {
                let most = self.apply(most_a, most_b);
                ([1, most.unwrap_or(i64::MAX)], most.is_none())
            }
            Self::Divide | Self::Remainder | Self::Power => (UNBOUNDED, true),
            Self::Min => ([a.min(b), most_a.min(most_b)], false),
            Self::Max => ([a.max(b), most_a.max(most_b)], false),
            Self::And if a >= 0 && b >= 0 => ([0, most_a.min(most_b)], false),
            Self::And if a >= 0 || b >= 0 => ([0, if a >= 0 { most_a } else { most_b }], false),
            Self::Or | Self::Xor if a >= 0 && b >= 0 => {
                ([0, u64::MAX.checked_shr((most_a | most_b).leading_zeros()).unwrap_or(0) as i64], false)
            }
            Self::And | Self::Or | Self::Xor => (UNBOUNDED, false),
            Self::Equal => truth(are_same, are_apart),
            Self::Unequal => truth(are_apart, are_same),
            Self::Less => truth(most_a < b, a >= most_b),
            Self::AtMost => truth(most_a <= b, a > most_b),
            Self::Below => truth(a >= 0 && most_a < b, b >= 0 && (most_a < 0 || a >= most_b)),
            Self::Gcd => ([0, most_a.max(most_b).max(0)], a < 0 || b < 0),
            Self::SquareRoot => ([0, most_a.max(0).isqrt()], a < 0),
            Self::BitCount | Self::BitLength => ([0, (i64::BITS - most_a.max(0).leading_zeros()).into()], a < 0),
        }
    }
}

fn gcd(mut a: i64, mut b: i64) -> i64 {
    while b != 0 {
        (a, b) = (b, a % b);
    }
    a
}
