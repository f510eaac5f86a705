//! The day on which a value is born, and the values born by a day.

use base::error::{Error, Result};
use base::number::Count;
use dashu_base::UnsignedAbs;
use dashu_int::UBig;

use super::{Arena, Options, Value};

const LAST_LISTED_DAY: usize = 3;

impl Arena {
    pub fn birthday(&self, value: Value) -> Result<UBig> {
        self.recurse(value, |value, birthday| {
            let Some(simple) = self.as_simple(value) else {
                let mut options = self.all_options(value)?;
                return options.try_fold(UBig::ZERO, |latest, option| Ok(latest.max(birthday(option)? + 1u8)));
            };
            // Each up takes a day and adds a star; the last one stands on a nimber that is not 0.
            let ups: UBig = (&simple.ups).unsigned_abs();
            let foot = (&simple.star ^ &Count::from(&ups % 2u64)).big();
            Ok(simple.number.birthday() + if ups.is_zero() { foot } else { ups + foot.max(UBig::ONE) })
        })
    }

    /// The values born by `day`, in order of birth.
    pub fn born_by(&self, day: usize) -> Result<Vec<Value>> {
        if day > LAST_LISTED_DAY {
            return Err(Error::input(format!("only the values born by day {LAST_LISTED_DAY} can be listed"))
                .with_hint("more than 10**28 are born by day 4"));
        }
        let mut born = vec![Value::ZERO];
        for _ in 0..day {
            let choices = self.antichains(&born)?;
            let pairs = itertools::iproduct!(&choices, &choices);
            let mut new =
                pairs.map(|(left, right)| self.make(&mut [left.clone(), right.clone()])).collect::<Result<Vec<_>>>()?;
            new.sort_unstable_by(|&a, &b| self.listing_order(a, b));
            new.dedup();
            new.retain(|value| !born.contains(value));
            born.extend(new);
        }
        Ok(born)
    }

    /// The sets of these values in which none dominates another.
    fn antichains(&self, values: &[Value]) -> Result<Vec<Options>> {
        let mut antichains = vec![Options::new()];
        for &value in values {
            for index in 0..antichains.len() {
                let orders = antichains[index].iter().map(|&other| self.compare(value, other));
                if orders.collect::<Result<Vec<_>>>()?.iter().all(Option::is_none) {
                    antichains.push(antichains[index].iter().copied().chain([value]).collect());
                }
            }
        }
        Ok(antichains)
    }
}
