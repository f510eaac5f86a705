//! Properties of the tree of a canonical form: its leaves, its temper and its companion.

use std::cmp::Ordering;

use base::error::Result;
use base::number::Count;
use dashu_int::UBig;

use super::{Arena, Options, Player, Simple, Value};

impl Arena {
    /// The leaves of its tree, where numbers are leaves.
    pub fn stop_count(&self, value: Value) -> Result<UBig> {
        self.recurse(value, |value, count| match self.is_number(value) {
            true => Ok(UBig::ONE),
            false => self.all_options(value)?.map(count).sum(),
        })
    }

    /// Whether every play takes an odd number of moves to reach a number, if all take an odd or all an even number.
    pub fn is_odd_tempered(&self, value: Value) -> Result<Option<bool>> {
        self.recurse(value, |value, is_odd| {
            if let Some(simple) = self.as_simple(value) {
                return Ok((simple.ups.is_zero() && simple.star <= Count::ONE).then_some(simple.star == Count::ONE));
            }
            let tempers = self.all_options(value)?.map(is_odd).collect::<Result<Vec<Option<bool>>>>()?;
            Ok(tempers[0].filter(|_| tempers.iter().all(|temper| *temper == tempers[0])).map(|is_odd| !is_odd))
        })
    }

    /// Its image under the automorphism of the games born by a day that swaps 0 and * (Siegel).
    pub fn companion(&self, value: Value) -> Result<Value> {
        self.recurse(value, |value, companion| {
            if let Some(simple) = self.as_simple(value) {
                let is_swapped = simple.number.is_zero() && simple.star <= Count::ONE;
                return self.simple(Simple { star: &simple.star ^ &u64::from(is_swapped).into(), ..simple.clone() });
            }
            let order = self.compare(value, Value::ZERO)?;
            self.make(&mut Player::try_both(|player| {
                let ahead = if player == Player::Left { Ordering::Greater } else { Ordering::Less };
                let zero = (order == Some(ahead)).then_some(Ok(Value::ZERO));
                self.options(value, player)?.iter().map(|&it| companion(it)).chain(zero).collect::<Result<Options>>()
            })?)
        })
    }
}
