//! Ways to write a number in digits, in each of which a finite automaton can add.

use dashu_base::DivRem;
use dashu_int::UBig;
use serde::{Deserialize, Serialize};

/// Each place is worth `a` times the last plus `b` times the one before. A number takes the largest places first.
///
/// With `b` = 0 that is base `a`. With `b` = 1 it is Zeckendorf's system or Ostrowski's, and with -1 it covers the other
/// quadratic ratios.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "[i64; 2]", into = "[i64; 2]")]
pub struct Numeration {
    a: i64,
    b: i64,
}

impl TryFrom<[i64; 2]> for Numeration {
    type Error = &'static str;

    /// Within these bounds the ratio of the places is a Pisot number.
    fn try_from([a, b]: [i64; 2]) -> Result<Self, Self::Error> {
        let least = match b {
            -1 => 3,
            0 => 2,
            1.. => b,
            _ => i64::MAX,
        };
        if (least..=64).contains(&a) { Ok(Self { a, b }) } else { Err("there is no such numeration") }
    }
}

impl From<Numeration> for [i64; 2] {
    fn from(Numeration { a, b }: Numeration) -> Self {
        [a, b]
    }
}

impl Numeration {
    pub const BINARY: Self = Self { a: 2, b: 0 };

    /// Those in which laws are sought, in that order.
    pub fn all() -> impl Iterator<Item = Self> {
        let first = [[2, 0], [1, 1], [3, 0], [2, 1], [5, 0], [3, 1], [2, 2], [4, -1], [6, 0], [4, 1], [3, 2], [3, 3]];
        let later = [[7, 0], [5, 1], [5, -1], [4, 2], [4, 3], [4, 4], [6, 1], [10, 0], [11, 0], [12, 0]];
        first.into_iter().chain(later).map(|[a, b]| Self { a, b })
    }

    pub fn recurrence(self) -> [i64; 2] {
        self.into()
    }

    /// The digits are below this.
    pub fn radix(self) -> usize {
        (self.a + i64::from(self.b > 0)) as usize
    }

    /// What the second place is worth. The first is worth 1.
    pub fn second_place(self) -> i64 {
        self.a + i64::from(self.b > 1 || self.a == 1)
    }

    pub fn places(self) -> impl Iterator<Item = UBig> {
        let next = move |[low, high]: &[UBig; 2]| {
            let (most, rest) = (high * self.a as u64, low * self.b.unsigned_abs());
            Some([high.clone(), if self.b < 0 { most - rest } else { most + rest }])
        };
        std::iter::successors(Some([UBig::ONE, (self.second_place() as u64).into()]), next).map(|[place, _]| place)
    }

    /// From the highest place down. 0 has none. `check` is called at each place.
    pub fn digits<E>(self, number: &UBig, check: impl Fn() -> Result<(), E>) -> Result<Vec<u8>, E> {
        // The places are gone through up and then down again, since a list of them all would take too much memory.
        let (mut places, mut count) = (self.places(), 0);
        let mut next = || places.next().expect("the places have no end");
        let [mut low, mut high] = [next(), next()];
        while low <= *number {
            check()?;
            (low, high, count) = (high, next(), count + 1);
        }
        let mut rest = number.clone();
        let digit = |_| {
            let lower = match self.b {
                0 => &low / self.a as u64,
                -1 => &low * self.a as u64 - &high,
                b => (&high - &low * self.a as u64) / b as u64,
            };
            high = std::mem::replace(&mut low, lower);
            let digit;
            (digit, rest) = (&rest).div_rem(&low);
            check().map(|()| u8::try_from(digit).expect("a digit is below the radix"))
        };
        (0..count).map(digit).collect()
    }

    pub fn value(self, digits: &[u8]) -> UBig {
        digits.iter().rev().zip(self.places()).map(|(&digit, place)| place * digit).sum()
    }

    /// Reads the digits of a number from the highest. The state tells whether the next digit is restricted, and is
    /// `None` for digits that no number has.
    #[inline]
    pub fn after(self, is_restricted: bool, digit: usize) -> Option<bool> {
        let digit = digit as i64;
        match (self.b, is_restricted) {
            (0, _) => Some(false),
            (-1, false) => Some(digit == self.a - 1),
            (-1, true) => (digit <= self.a - 2).then_some(digit == self.a - 2),
            (_, false) => Some(digit == self.a),
            (b, true) => (digit < b).then_some(false),
        }
    }

    pub fn may_end(self, is_restricted: bool) -> bool {
        !is_restricted || self.b < 0 || self.second_place() > self.a
    }

    /// What its digits are called, with its first places unless it is a base.
    pub fn digits_name(self) -> String {
        let places = self.places().take(5).map(|place| format!("{place}, ")).collect::<String>();
        match self.recurrence() {
            [base, 0] => format!("digits in base {base}"),
            [1, 1] => format!("Zeckendorf digits (places {places}…)"),
            [_, 1] => format!("Ostrowski digits (places {places}…)"),
            _ => format!("greedy digits (places {places}…)"),
        }
    }
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use super::*;

    #[test]
    fn the_words_that_may_be_read_are_the_digits_of_each_number_in_turn() {
        for numeration in Numeration::all() {
            let is_word = |digits: &Vec<u8>| {
                let state = digits.iter().try_fold(false, |state, &digit| numeration.after(state, digit.into()));
                state.is_some_and(|state| numeration.may_end(state))
            };
            let words = vec![0..numeration.radix() as u8; 4].into_iter().multi_cartesian_product().filter(is_word);
            let mut count = UBig::ZERO;
            for word in words {
                assert_eq!(numeration.value(&word), count, "{numeration:?}");
                assert_eq!(
                    numeration.digits(&count, || Ok::<_, ()>(())),
                    Ok(word.into_iter().skip_while(|&digit| digit == 0).collect_vec())
                );
                count += 1u8;
            }
            assert_eq!(Some(count), numeration.places().nth(4));
        }
    }
}
