//! The ways in which a list such as `4, 8, 12, …` may go on.

use std::fmt;

/// Terms are shown up to so many, and those that were written are all shown.
const SHOWN: usize = 6;

#[derive(Clone, PartialEq)]
enum Growth {
    /// These differences, over and over.
    Steps(Vec<i64>),
    Ratio(i64),
    /// The term before plus the one so many places back.
    Sum(usize),
    /// Each difference is so much more than the last.
    Widening(i64),
}

#[derive(Clone, PartialEq)]
pub struct Sequence {
    /// At least two, each of which fits 32 bits.
    start: Vec<i64>,
    growth: Growth,
    last: Option<i64>,
}

impl Sequence {
    pub fn arithmetic(first: i64, step: i64) -> Self {
        Self { start: vec![first, first + step], growth: Growth::Steps(vec![step]), last: None }
    }

    /// Each simple way to go on. Three terms with one difference are taken to mean nothing else.
    pub fn continuing(start: &[i64], last: Option<i64>) -> Vec<Self> {
        let steps: Vec<_> = start.windows(2).map(|pair| pair[1] - pair[0]).collect();
        let rises = steps.iter().all(|&step| step > 0);
        if steps.is_empty() || !rises && !steps.iter().all(|&step| step < 0) {
            return Vec::new();
        }
        // A law has to be borne out by a term that it was not made from.
        let period = (1..steps.len().max(2)).find(|&period| steps.iter().zip(&steps[period..]).all(|(a, b)| a == b));
        let mut growths: Vec<_> = period.map(|period| Growth::Steps(steps[..period].into())).into_iter().collect();
        if rises && start[0] > 0 && (period != Some(1) || steps.len() == 1) {
            growths.push(Growth::Ratio(start[1] / start[0]));
            growths.extend((2..start.len()).filter(|&back| back == 2 || back + 1 < start.len()).map(Growth::Sum));
        }
        if rises && steps.len() > 2 && steps[1] > steps[0] {
            growths.push(Growth::Widening(steps[1] - steps[0]));
        }
        let all = growths.into_iter().map(|growth| Self { start: start.into(), growth, last });
        all.filter(Self::fits).collect()
    }

    fn fits(&self) -> bool {
        let begins_so = (0..self.start.len())
            .all(|known| self.after(&self.start[..known]).is_none_or(|next| next == self.start[known]));
        begins_so && self.last.is_none_or(|last| self.terms().take(10_000).any(|term| term == last))
    }

    /// The next term, if these are enough to give it.
    fn after(&self, terms: &[i64]) -> Option<i64> {
        let back = |places: usize| terms.len().checked_sub(places).map(|index| terms[index]);
        match &self.growth {
            Growth::Steps(steps) => back(1)?.checked_add(steps[(terms.len() - 1) % steps.len()]),
            Growth::Ratio(ratio) => back(1)?.checked_mul(*ratio),
            Growth::Sum(places) => back(1)?.checked_add(back(*places)?),
            Growth::Widening(more) => back(1)?.checked_add(back(1)? - back(2)? + more),
        }
    }

    fn terms(&self) -> impl Iterator<Item = i64> {
        let mut terms = self.start.clone();
        self.start.iter().copied().chain(std::iter::from_fn(move || {
            terms.push(self.after(&terms)?);
            terms.last().copied()
        }))
    }

    /// Whether the whole number `x` is a term, in the language. Where it can, it keeps to what `prove` reads.
    pub fn code(&self, x: &str) -> String {
        let (first, step) = (self.start[0], self.start[1] - self.start[0]);
        let is_term = match &self.growth {
            Growth::Steps(steps) => {
                let period = steps.iter().sum::<i64>().abs();
                let remainders: Vec<_> = self.start[..steps.len()].iter().map(|term| term.rem_euclid(period)).collect();
                format!("{x} % {period} in {remainders:?}")
            }
            Growth::Ratio(2) => format!("{x} % {first} == 0 and bit_count({x} // {first}) == 1"),
            Growth::Ratio(ratio) => format!("{x} % {first} == 0 and is_power({x} // {first}, {ratio})"),
            Growth::Sum(2) if self.is_fibonacci() => format!("is_fibonacci({x})"),
            Growth::Sum(places) => format!("is_term({x}, {:?}, {places})", self.start),
            Growth::Widening(more) => {
                let term = format!("{first} + k * {step} + k * (k - 1) // 2 * {more}");
                format!("any({x} == {term} for k in 0..isqrt(2 * ({x} - {first})) + 1)")
            }
        };
        let (onward, within) = if step > 0 { (">=", "<=") } else { ("<=", ">=") };
        let end = self.last.map(|last| format!(" and {x} {within} {last}")).unwrap_or_default();
        format!("{x} {onward} {first}{end} and {is_term}")
    }

    fn is_fibonacci(&self) -> bool {
        let pairs = std::iter::successors(Some([1, 2]), |&[a, b]| Some([b, a + b]));
        pairs.take(50).any(|pair| pair == self.start[..2])
    }
}

impl fmt::Display for Sequence {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let numeral = |number: i64| number.to_string().replace('-', "−");
        let shown = self.terms().take(SHOWN.max(self.start.len() + 1)).take_while(|&term| Some(term) != self.last);
        shown.into_iter().try_for_each(|term| write!(f, "{}, ", numeral(term)))?;
        write!(f, "…{}", self.last.map(|last| format!(", {}", numeral(last))).unwrap_or_default())?;
        match &self.growth {
            Growth::Steps(steps) => {
                let way = if steps[0] > 0 { "up" } else { "down" };
                let sizes: Vec<_> = steps.iter().map(|step| step.abs().to_string()).collect();
                let again = if steps.len() > 1 { ", and so on" } else { " each time" };
                write!(f, " (going {way} by {}{again})", sizes.join(", then "))
            }
            Growth::Ratio(ratio) => write!(f, " (each is {ratio} times the one before)"),
            Growth::Sum(2) => write!(f, " (each is the sum of the two before)"),
            Growth::Sum(places) => write!(f, " (each is the one before plus the one {places} places back)"),
            Growth::Widening(more) => write!(f, " (each gap is {more} more than the last)"),
        }
    }
}
