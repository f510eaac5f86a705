//! Exact numbers from text: integers, fractions, and decimals with or without an exponent.

use dashu_int::{IBig, UBig};
use dashu_ratio::RBig;

/// The most digits in a number, and the largest exponent.
const MAX_DIGITS: usize = 1000;

pub(super) const LIMITS: &str = "a number has at most 1,000 digits, an exponent of at most 1,000, and no denominator 0";

/// A number as it is written.
pub(super) struct Numeral<'a> {
    negative: bool,
    whole: &'a str,
    decimals: &'a str,
    exponent: &'a str,
    denominator: &'a str,
}

impl<'a> Numeral<'a> {
    /// `mark` is the decimal mark. Any of `groupers` may part the thousands.
    pub fn of(text: &'a str, mark: char, groupers: &[char]) -> Option<Self> {
        let are_digits = |text: &str| text.bytes().all(|byte| byte.is_ascii_digit());
        let is_integer = |text: &str| !text.is_empty() && are_digits(text);
        let unsigned = text.strip_prefix(['-', '−', '–']);
        let negative = unsigned.is_some();
        let text = unsigned.or(text.strip_prefix('+')).unwrap_or(text);
        if let Some((whole, denominator)) = text.split_once('/') {
            let numeral = Self {
                negative,
                whole: whole.trim_end(),
                decimals: "",
                exponent: "0",
                denominator: denominator.trim_start(),
            };
            return (is_integer(numeral.whole) && is_integer(numeral.denominator)).then_some(numeral);
        }
        let (digits, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
        let (whole, decimals) = digits.split_once(mark).unwrap_or((digits, ""));
        let is_grouped = || {
            let mut groups = whole.split(groupers);
            groups.next().is_some_and(|first| is_integer(first) && first.len() <= 3 && !first.starts_with('0'))
                && groups.all(|group| group.len() == 3 && are_digits(group))
        };
        let is_number = (are_digits(whole) || is_grouped())
            && are_digits(decimals)
            && whole.len() + decimals.len() > 0
            && is_integer(exponent.strip_prefix(['+', '-']).unwrap_or(exponent));
        is_number.then_some(Self { negative, whole, decimals, exponent, denominator: "1" })
    }

    /// `None` if it is beyond the [`LIMITS`].
    pub fn value(&self) -> Option<RBig> {
        let digits: String = self.whole.chars().filter(char::is_ascii_digit).chain(self.decimals.chars()).collect();
        let exponent: isize = self.exponent.parse().ok()?;
        if digits.len().max(self.denominator.len()).max(exponent.unsigned_abs()) > MAX_DIGITS {
            return None;
        }
        let (numerator, denominator): (IBig, UBig) = (digits.parse().ok()?, self.denominator.parse().ok()?);
        let exponent = exponent - self.decimals.len() as isize;
        let power = |exponent: isize| UBig::from(10u8).pow(exponent.max(0) as usize);
        let numerator = if self.negative { -numerator } else { numerator } * power(exponent);
        (!denominator.is_zero()).then(|| RBig::from_parts(numerator, denominator * power(-exponent)))
    }
}
