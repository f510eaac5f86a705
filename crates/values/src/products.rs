//! The ordinal sum, and the products of Conway and Norton.

use base::error::Result;
use base::number::Dyadic;
use base::number::nimber_field::nim_product;

use super::{Arena, Options, Player, Value};

impl Arena {
    /// A move in the base, which is given by its options, wipes out the top.
    pub fn ordinal_sum(&self, base: &[Options; 2], top: Value) -> Result<Value> {
        // On a base that is a Nim heap, a nimber makes a taller heap.
        let height = base[0].len();
        let is_heap = |side: &Options| {
            let mut stars: Vec<_> =
                side.iter().map(|&option| self.as_nimber(option).and_then(|star| star.index())).collect();
            stars.sort_unstable();
            stars.into_iter().eq((0..height).map(Some))
        };
        let on_heap = base.iter().all(is_heap);
        self.recurse(top, |top, stacked| {
            if let Some(star) = self.as_nimber(top).filter(|_| on_heap) {
                return self.nimber(star + &height.into());
            }
            let mut sides = base.clone();
            for (player, side) in Player::BOTH.into_iter().zip(&mut sides) {
                for &option in self.options(top, player)? {
                    side.push(stacked(option)?);
                }
            }
            self.make(&mut sides)
        })
    }

    /// Conway's product of the two canonical forms.
    pub fn conway_product(&self, a: Value, b: Value) -> Result<Value> {
        self.recurse((a, b), |(a, b), product| {
            let integer = |value| self.as_number(value).and_then(Dyadic::integer);
            match (self.as_number(a).zip(self.as_number(b)), integer(a), integer(b)) {
                (Some((a, b)), ..) => return self.number(a * b),
                (_, Some(times), _) => return self.multiple(b, times),
                (_, _, Some(times)) => return self.multiple(a, times),
                _ => {}
            }
            if let Some((a, b)) = self.as_nimber(a).zip(self.as_nimber(b)) {
                return self.nimber(nim_product(a, b, &self.limits)?);
            }
            let mut sides = [Options::new(), Options::new()];
            for (in_a, in_b) in itertools::iproduct!(Player::BOTH, Player::BOTH) {
                for (&x, &y) in itertools::iproduct!(self.options(a, in_a)?, self.options(b, in_b)?) {
                    let option = self.subtract(self.add(product((x, b))?, product((a, y))?)?, product((x, y))?)?;
                    sides[usize::from(in_a != in_b)].push(option);
                }
            }
            self.make(&mut sides)
        })
    }

    /// `game` copies of `unit`.
    pub fn norton_product(&self, game: Value, unit: Value) -> Result<Value> {
        let steps = self.incentives(unit, &Player::BOTH)?.into_iter().map(|incentive| self.add(unit, incentive));
        let steps = steps.collect::<Result<Vec<_>>>()?;
        self.recurse(game, |value, product| {
            if let Some(times) = self.as_number(value).and_then(Dyadic::integer) {
                return self.multiple(unit, times);
            }
            let mut sides = [Options::new(), Options::new()];
            for (player, side) in Player::BOTH.into_iter().zip(&mut sides) {
                for (&option, &step) in itertools::iproduct!(self.options(value, player)?, &steps) {
                    side.push(self.add(product(option)?, self.in_favour_of(player, step)?)?);
                }
            }
            self.make(&mut sides)
        })
    }
}
