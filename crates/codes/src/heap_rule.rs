//! The heap games that the sequence engine computes, described as data.

use std::fmt;

use base::error::{Error, Result};

use super::break_code::{BreakCode, LEAVES_NOTHING, LEAVES_ONE, LEAVES_TWO};

/// The most digits in a code.
pub(super) const MAX_CODE_DIGITS: usize = 1000;

/// How one heap may be taken from and broken.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum HeapRule {
    Octal(OctalCode),
    /// The takes allowed: positive, ascending, without repeats, and at least one.
    Subtraction(Vec<u64>),
    /// Grundy's game: split a heap into two of different sizes.
    UnequalSplit,
}

impl HeapRule {
    /// Whether some move leaves two heaps.
    pub fn splits(&self) -> bool {
        match self {
            Self::Octal(code) => code.digits.iter().any(|digit| digit & LEAVES_TWO != 0),
            Self::Subtraction(_) => false,
            Self::UnequalSplit => true,
        }
    }
}

/// An octal code. Bit `j` of digit `k` allows a move that takes `k` counters and leaves `j` non-empty heaps.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct OctalCode {
    /// Digit 0 stands before the point and is 0 or 4. Trailing zeros after the point are dropped.
    digits: Vec<u8>,
}

impl OctalCode {
    pub fn parse(text: &str) -> Result<Self> {
        let bad = |why: String| {
            Error::input(format!("{text:?} is not an octal code: {why}")).with_hint(match BreakCode::parse(text) {
                Ok(code) => format!("for the game whose moves may leave three heaps, write hexadecimal(\"{code}\")"),
                Err(_) => "a code is an optional 0 or 4, a point and digits from 0 to 7, such as 0.137 or 4.7".into(),
            })
        };
        // The books print the point raised.
        let (whole, fraction) = text.trim().split_once(['.', '·']).ok_or_else(|| bad("it has no point".into()))?;
        let mut digits = match whole {
            "" | "0" => vec![0],
            "4" => vec![4],
            _ => return Err(bad(format!("{whole} cannot stand before the point"))),
        };
        if fraction.is_empty() {
            return Err(bad("no digit follows the point".into()));
        }
        if fraction.len() > MAX_CODE_DIGITS {
            return Err(Error::input(format!("a code has at most {MAX_CODE_DIGITS} digits")));
        }
        for digit in fraction.chars() {
            digits.push(digit.to_digit(8).ok_or_else(|| bad(format!("{digit} is not an octal digit")))? as u8);
        }
        Ok(Self::trimmed(digits))
    }

    /// The digit for each take, from 0 up to the largest.
    pub fn digits(&self) -> &[u8] {
        &self.digits
    }

    /// The cousin in which a heap of 1 has a move, and a shift: a heap of n there is a heap of n + shift here.
    ///
    /// While a heap of 1 has no move it is as good as none, so each heap can be counted one short. A part of 1 then
    /// becomes empty, and a move takes one counter more for each heap that it adds.
    pub fn standard_form(&self) -> (Self, usize) {
        let (mut digits, mut shift) = (self.digits.clone(), 0);
        while digits != [0] && digits.get(1).is_none_or(|digit| digit & LEAVES_NOTHING == 0) {
            let mut cousin = vec![0; digits.len() + 1];
            for (take, digit) in digits.iter().enumerate() {
                for (heaps_left, bit) in [LEAVES_NOTHING, LEAVES_ONE, LEAVES_TWO].into_iter().enumerate() {
                    if digit & bit != 0 {
                        cousin[take + heaps_left - 1] |= 2 * bit - 1;
                    }
                }
            }
            (digits, shift) = (Self::trimmed(cousin).digits, shift + 1);
        }
        (Self { digits }, shift)
    }

    fn trimmed(mut digits: Vec<u8>) -> Self {
        while digits.len() > 1 && digits.last() == Some(&0) {
            digits.pop();
        }
        Self { digits }
    }
}

impl fmt::Display for OctalCode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.", self.digits[0])?;
        if self.digits.len() == 1 {
            return f.write_str("0");
        }
        self.digits[1..].iter().try_for_each(|digit| write!(f, "{digit}"))
    }
}
