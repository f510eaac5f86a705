//! The codes of take-and-break games, which may have hexadecimal digits and may repeat for ever.

use std::fmt;

use base::error::{Error, Result};

use super::heap_rule::MAX_CODE_DIGITS;

pub const LEAVES_NOTHING: u8 = 1;
pub const LEAVES_ONE: u8 = 2;
pub const LEAVES_TWO: u8 = 4;
pub const LEAVES_THREE: u8 = 8;

/// Bit `j` of digit `k` allows a move that takes `k` counters and leaves `j` non-empty heaps.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct BreakCode {
    /// From the digit before the point, and as few as can be.
    prefix: Vec<u8>,
    /// The digits that repeat after those, as few as can be: a single 0 if the code ends.
    cycle: Vec<u8>,
}

impl BreakCode {
    /// Whether a code has a letter or a bracket, and so cannot be an octal code with a slip in it.
    pub fn is_beyond_octal(text: &str) -> bool {
        text.contains(|sign| matches!(sign, 'A'..='F' | 'a'..='f' | '[' | ']'))
    }

    pub fn parse(text: &str) -> Result<Self> {
        let bad = |why: String| {
            Error::input(format!("{text:?} is not a code: {why}")).with_hint(
                "a code is an optional 0, 4, 8 or C, a point and digits from 0 to F; those in brackets at its end \
                 repeat for ever, as in 0.3F or 0.0[3]",
            )
        };
        let (whole, fraction) = text.trim().split_once(['.', '·']).ok_or_else(|| bad("it has no point".into()))?;
        let digits = |text: &str| -> Result<Vec<u8>> {
            let digit = |sign: char| sign.to_digit(16).ok_or_else(|| bad(format!("{sign} is not a digit")));
            text.chars().map(|sign| Ok(digit(sign)? as u8)).collect()
        };
        let first = match digits(whole).as_deref() {
            Ok([]) => 0,
            Ok(&[digit]) if digit & (LEAVES_NOTHING | LEAVES_ONE) == 0 => digit,
            _ => return Err(bad(format!("{whole} cannot stand before the point"))),
        };
        let (prefix, cycle) = match fraction.split_once('[') {
            None if fraction.is_empty() => return Err(bad("no digit follows the point".into())),
            None => (digits(fraction)?, Vec::new()),
            Some((prefix, rest)) => match rest.strip_suffix(']') {
                Some("") => return Err(bad("the brackets are empty".into())),
                Some(cycle) => (digits(prefix)?, digits(cycle)?),
                None => return Err(bad("it does not end with the closing bracket".into())),
            },
        };
        if prefix.len() + cycle.len() > MAX_CODE_DIGITS {
            return Err(Error::input(format!("a code has at most {MAX_CODE_DIGITS} digits")));
        }
        Ok(Self::new([vec![first], prefix].concat(), if cycle.is_empty() { vec![0] } else { cycle }))
    }

    /// The subtraction game that allows every take but these, which are positive.
    pub fn all_but(takes: &[usize]) -> Self {
        let any_take = LEAVES_NOTHING | LEAVES_ONE;
        let mut prefix = vec![any_take; takes.iter().max().map_or(1, |largest| largest + 1)];
        takes.iter().chain(&[0]).for_each(|&take| prefix[take] = 0);
        Self::new(prefix, vec![any_take])
    }

    fn new(mut prefix: Vec<u8>, mut cycle: Vec<u8>) -> Self {
        let repeats = |&len: &usize| cycle.chunks(len).all(|chunk| *chunk == cycle[..len]);
        let least = (1..cycle.len()).find(repeats).unwrap_or(cycle.len());
        cycle.truncate(least);
        while prefix.len() > 1 && prefix.last() == cycle.last() {
            prefix.pop();
            cycle.rotate_right(1);
        }
        Self { prefix, cycle }
    }

    #[inline]
    pub fn digit(&self, take: usize) -> u8 {
        match take.checked_sub(self.prefix.len()) {
            None => self.prefix[take],
            Some(later) => self.cycle[later % self.cycle.len()],
        }
    }

    /// The first take whose digit repeats.
    pub fn cycle_start(&self) -> usize {
        self.prefix.len()
    }

    pub fn cycle_len(&self) -> usize {
        self.cycle.len()
    }

    /// Whether there is a largest take.
    pub fn ends(&self) -> bool {
        self.cycle == [0]
    }

    /// Whether takes that split a heap can be of any size.
    pub fn splits_for_ever(&self) -> bool {
        self.cycle.iter().any(|&digit| digit >= LEAVES_TWO)
    }

    /// The most heaps that a move leaves, and at least 1.
    pub fn most_heaps(&self) -> usize {
        self.prefix.iter().chain(&self.cycle).fold(LEAVES_ONE, |all, digit| all | digit).ilog2() as usize
    }
}

impl fmt::Display for BreakCode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let written = |digits: &[u8]| digits.iter().map(|digit| format!("{digit:X}")).collect::<String>();
        let (whole, fraction) = (written(&self.prefix[..1]), written(&self.prefix[1..]));
        match (self.ends(), fraction.is_empty()) {
            (true, true) => write!(f, "{whole}.0"),
            (true, false) => write!(f, "{whole}.{fraction}"),
            (false, _) => write!(f, "{whole}.{fraction}[{}]", written(&self.cycle)),
        }
    }
}
