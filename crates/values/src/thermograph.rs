//! Thermographs, from temperature 0 upward, and so the mean and the temperature.

use std::rc::Rc;

use base::error::Result;
use base::number::Dyadic;
use dashu_int::IBig;
use itertools::Itertools;

use super::{Arena, Player, Value};

/// The points `(temperature, score)` at which a wall bends, from temperature 0. The score is counted for the wall's
/// own player, so that both walls fall, with slope 0 or −1. After its last point a wall is level.
#[derive(Clone, Debug, PartialEq)]
struct Wall(Vec<(Dyadic, Dyadic)>);

impl Wall {
    fn at(&self, temperature: &Dyadic) -> Dyadic {
        let after = self.0.partition_point(|(bend, _)| bend <= temperature);
        let (bend, score) = &self.0[after - 1];
        match self.0.get(after) {
            Some((_, next)) if next != score => score - &(temperature - bend),
            _ => score.clone(),
        }
    }

    /// The temperatures at which either bends.
    fn bends<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = &'a Dyadic> {
        self.0.iter().map(|(bend, _)| bend).merge(other.0.iter().map(|(bend, _)| bend)).dedup()
    }

    /// Adds a point, and drops the one before if the wall does not bend there.
    fn push(&mut self, temperature: Dyadic, score: Dyadic) {
        if let [.., (_, before), (_, last)] = &self.0[..]
            && (before == last) == (*last == score)
        {
            self.0.pop();
        }
        self.0.push((temperature, score));
    }

    fn lower(&self, other: &Self) -> Self {
        let mut wall = Self(Vec::new());
        let mut previous: Option<(&Dyadic, Dyadic)> = None;
        for bend in self.bends(other) {
            let (own, others) = (self.at(bend), other.at(bend));
            let gap = &own - &others;
            // Between two bends one wall is level and the other falls, so they cross once the gap is used up.
            if let Some((start, earlier)) = &previous
                && (earlier * &gap) < Dyadic::ZERO
            {
                let crossing = *start + &earlier.clone().max(-earlier);
                wall.push(crossing.clone(), self.at(&crossing));
            }
            wall.push(bend.clone(), own.min(others));
            previous = Some((bend, gap));
        }
        wall
    }

    /// What moving to this wall of the opponent's scores after the tax.
    fn scaffold_at(&self, temperature: &Dyadic) -> Dyadic {
        &-&self.at(temperature) - temperature
    }
}

#[derive(Clone, Debug)]
pub struct Thermograph {
    pub mean: Dyadic,
    pub temperature: Dyadic,
    walls: [Wall; 2],
}

impl Thermograph {
    fn mast(mean: &Dyadic, temperature: Dyadic) -> Self {
        let walls = [mean.clone(), -mean].map(|score| Wall(vec![(Dyadic::ZERO, score)]));
        Self { mean: mean.clone(), temperature, walls }
    }

    /// From each player's best option at each temperature, given as the opponent's wall in it.
    fn from_options(best: [Wall; 2]) -> Self {
        let gap = |temperature: &Dyadic| &best[0].scaffold_at(temperature) + &best[1].scaffold_at(temperature);
        let open = best[0].bends(&best[1]).take_while(|bend| gap(bend) > Dyadic::ZERO).last();
        let temperature = open.map_or(Dyadic::ZERO, |start| {
            // Up to the next bend the gap closes at the rate 1 or 2.
            let halfway = start + &(&gap(start) * &Dyadic::new(IBig::ONE, 1));
            if gap(&halfway) > Dyadic::ZERO { start + &gap(start) } else { halfway }
        });
        let walls = best.each_ref().map(|best| {
            let mut wall = Wall(Vec::new());
            let bends = best.0.iter().map(|(bend, _)| bend);
            for bend in bends.take_while(|bend| **bend < temperature).chain([&temperature]) {
                wall.push(bend.clone(), best.scaffold_at(bend));
            }
            wall
        });
        Self { mean: best[0].scaffold_at(&temperature), temperature, walls }
    }

    /// The points `(temperature, stop)` of a wall, from temperature 0 to the foot of the mast.
    pub fn wall(&self, player: Player) -> impl Iterator<Item = (Dyadic, Dyadic)> {
        let signed = move |score: &Dyadic| if player == Player::Left { score.clone() } else { -score };
        self.walls[player as usize].0.iter().map(move |(bend, score)| (bend.clone(), signed(score)))
    }
}

impl Arena {
    pub fn thermograph(&self, value: Value) -> Result<Thermograph> {
        self.thermographs(value, |_, _| {})
    }

    /// The thermograph of `value`. On the way, `note` sees that of each follower down to the simple ones.
    pub(super) fn thermographs(&self, value: Value, note: impl Fn(Value, &Thermograph)) -> Result<Thermograph> {
        let graph = self.recurse(value, |value, of: &mut dyn FnMut(Value) -> Result<Rc<Thermograph>>| {
            let graph = match self.as_simple(value) {
                Some(simple) => Thermograph::mast(&simple.number, self.simple_temperature(value)),
                None => Thermograph::from_options(Player::try_both(|player| -> Result<Wall> {
                    let mut best: Option<Wall> = None;
                    for &option in self.options(value, player)? {
                        let reply = &of(option)?.walls[player.opponent() as usize];
                        best = Some(best.map_or_else(|| reply.clone(), |best| best.lower(reply)));
                    }
                    Ok(best.expect("both players can move in a game that is no number"))
                })?),
            };
            note(value, &graph);
            Ok(Rc::new(graph))
        })?;
        Ok(Rc::unwrap_or_clone(graph))
    }

    pub(super) fn simple_temperature(&self, value: Value) -> Dyadic {
        self.as_number(value).map_or(Dyadic::ZERO, |number| Dyadic::new(IBig::NEG_ONE, number.exponent()))
    }
}
