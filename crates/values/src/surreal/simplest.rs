//! The simplest number in an interval.
//!
//! The first terms of a number are simpler than it, and so is its first power of omega. That leaves few candidates at
//! each term, and the one that is born first is the answer.

use base::error::Result;
use base::limits::Limits;
use base::number::Dyadic;
use base::stack::with_stack;
use dashu_base::BitTest;
use dashu_int::IBig;
use dashu_ratio::RBig;

use super::Surreal;

/// One end of an interval, and whether it belongs to it. `None` is no end.
pub type End<'a> = Option<(&'a Surreal, bool)>;

impl Surreal {
    /// The interval is not empty.
    pub fn simplest_between(low: End, high: End, limits: &Limits) -> Result<Self> {
        let owned = |end: End| end.map(|(end, included)| (end.clone(), included));
        Interval { low: owned(low), high: owned(high), below: None }.simplest(limits)
    }
}

struct Interval {
    low: Option<(Surreal, bool)>,
    high: Option<(Surreal, bool)>,
    /// Where an end is missing, every exponent is less than this.
    below: Option<Surreal>,
}

impl Interval {
    fn holds(&self, number: &Surreal) -> bool {
        self.low.as_ref().is_none_or(|(end, included)| end < number || *included && end == number)
            && self.high.as_ref().is_none_or(|(end, included)| number < end || *included && end == number)
    }

    fn simplest(&self, limits: &Limits) -> Result<Surreal> {
        limits.check()?;
        if self.holds(&Surreal::ZERO) {
            return Ok(Surreal::ZERO);
        }
        let Some((low, _)) = self.low.as_ref().filter(|(low, _)| !low.is_negative()) else {
            let negative = |end: &Option<(Surreal, bool)>| end.as_ref().map(|(end, included)| (-end, *included));
            let mirrored = Self { low: negative(&self.high), high: negative(&self.low), below: self.below.clone() };
            return Ok(-&mirrored.simplest(limits)?);
        };
        let firsts = [low.0.first(), self.high.as_ref().map(|(high, _)| &high.0[0])];
        let [least, most] = firsts.map(|term| term.map(|term| (&term.exponent, true)));
        let exponent = Surreal::simplest_between(least, most.or(self.below.as_ref().map(|it| (it, false))), limits)?;
        let [least, most] =
            firsts.map(|term| term.filter(|term| term.exponent == exponent).map(|term| &term.coefficient));

        let mut candidates = Vec::new();
        if least.is_none() || least != most {
            let coefficient = simplest_fraction(least.unwrap_or(&RBig::ZERO), most);
            candidates.push(Surreal::monomial(coefficient, exponent.clone()));
        }
        for coefficient in least.into_iter().chain(most.filter(|_| least != most)) {
            let start = Surreal::monomial(coefficient.clone(), exponent.clone());
            let rest = |end: &Option<(Surreal, bool)>| {
                end.as_ref()
                    .filter(|(end, _)| end.0.first() == start.0.first())
                    .map(|(end, included)| (end.rest(), *included))
            };
            let rests = Self { low: rest(&self.low), high: rest(&self.high), below: Some(exponent.clone()) };
            candidates.push(&start + &with_stack(|| rests.simplest(limits))?);
        }
        if let [only] = &candidates[..] {
            return Ok(only.clone());
        }
        let days = candidates.iter().map(|candidate| candidate.birthday(limits)).collect::<Result<Vec<_>>>()?;
        Ok(days.into_iter().zip(candidates).min().expect("the interval is not empty").1)
    }
}

/// The simplest number strictly between two fractions.
fn simplest_fraction(low: &RBig, high: Option<&RBig>) -> RBig {
    // It has no more places than these, so the ends may be rounded inward to them.
    let places = low.denominator().bit_len() + high.map_or(0, |high| high.denominator().bit_len()) + 1;
    let scale = RBig::from(IBig::ONE << places);
    let low = Dyadic::new((low * &scale).floor() + 1u8, places);
    let high = high.map(|high| Dyadic::new((high * &scale).ceil() - 1u8, places));
    Dyadic::simplest_between(Some((&low, true)), high.as_ref().map(|high| (high, true))).to_rational()
}
