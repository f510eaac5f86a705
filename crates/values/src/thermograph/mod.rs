//! Thermographs, and so the mean and the temperature.

mod ko;
#[cfg(test)]
mod tests;
mod wall;

use std::rc::Rc;

use base::error::Result;
use base::number::Dyadic;
use dashu_int::IBig;

use super::{Arena, Player, Simple, Value};
pub use ko::{KoMove, KoRow, KoThermograph, Tangle};
pub use wall::Score;
pub(crate) use wall::Wall;

/// The temperature at which walls start.
#[derive(Clone, Copy, PartialEq)]
pub enum Floor {
    Zero = 0,
    /// That of the integers, so that other numbers have walls too.
    MinusOne = -1,
}

#[derive(Clone, Debug)]
pub struct Thermograph<N = Dyadic> {
    pub mean: N,
    pub temperature: N,
    pub(crate) walls: [Wall<N>; 2],
}

impl<N: Score> Thermograph<N> {
    fn mast(mean: &N, temperature: N, floor: Floor) -> Self {
        let walls = [1, -1].map(|sign| Wall::level(N::whole(floor as i64), mean.times(sign)));
        Self { mean: mean.clone(), temperature, walls }
    }

    /// The temperature is that of the last bend.
    fn of_walls(walls: [Wall<N>; 2]) -> Self {
        let temperature = walls.iter().flat_map(Wall::bends).max().expect("a wall has a piece").clone();
        Self { mean: walls[0].at(&temperature), temperature, walls }
    }

    /// From the thermographs of the options of a game in which both players have some.
    pub(crate) fn of_options(options: [Vec<Rc<Self>>; 2]) -> Self {
        let scaffolds = Player::BOTH.map(|player| {
            let moves = options[player as usize].iter();
            let moves = moves.map(|option| option.walls[player.opponent() as usize].before_move(&N::whole(0)));
            moves.reduce(|best, next| best.max(&next)).expect("both players can move in a game that is no integer")
        });
        Self::of_walls(Wall::from_scaffolds(&scaffolds))
    }

    /// That of the game plus the number `shift`, in other units.
    pub fn converted<M: Score>(&self, convert: impl Fn(&N) -> M, shift: &M) -> Thermograph<M> {
        let wall = |player: Player| self.walls[player as usize].converted(&convert, &shift.times(player.sign().into()));
        Thermograph {
            mean: convert(&self.mean).plus(shift),
            temperature: convert(&self.temperature),
            walls: Player::BOTH.map(wall),
        }
    }

    /// The stop when `player` starts, at a temperature that the walls reach down to.
    pub fn stop(&self, player: Player, temperature: &N) -> N {
        self.walls[player as usize].at(temperature).times(player.sign().into())
    }

    /// The points `(temperature, stop)` of a wall, from its floor to the foot of the mast.
    pub fn wall(&self, player: Player) -> impl Iterator<Item = (N, N)> {
        let bends = self.walls[player as usize].bends();
        let top = self.walls[player as usize].bends().all(|bend| *bend < self.temperature).then_some(&self.temperature);
        bends.chain(top).map(move |bend| (bend.clone(), self.stop(player, bend)))
    }
}

impl Arena {
    pub fn thermograph(&self, value: Value) -> Result<Thermograph> {
        self.thermographs(value, Floor::Zero, |_, _| {})
    }

    pub fn thermograph_from(&self, floor: Floor, value: Value) -> Result<Thermograph> {
        self.thermographs(value, floor, |_, _| {})
    }

    /// The thermograph of `value`. On the way, `note` sees that of each follower down to the simple ones.
    pub(super) fn thermographs(
        &self,
        value: Value,
        floor: Floor,
        note: impl Fn(Value, &Thermograph),
    ) -> Result<Thermograph> {
        let graph = self.recurse(value, |value, of: &mut dyn FnMut(Value) -> Result<Rc<Thermograph>>| {
            let graph = match self.as_simple(value) {
                Some(simple) if floor == Floor::Zero || simple.is_number() && simple.number.integer().is_some() => {
                    Thermograph::mast(&simple.number, self.simple_temperature(value), floor)
                }
                // More ups than three, or a larger nimber, change no wall.
                Some(simple) if simple.size() > 3 => {
                    let ups = simple.ups.clone().clamp((-3).into(), 3.into());
                    let star = simple.star.clone().min(3u64.into());
                    return of(self.simple(Simple { number: simple.number.clone(), ups, star })?);
                }
                _ => Thermograph::of_options(Player::try_both(|player| {
                    self.options(value, player)?.iter().map(|&option| of(option)).collect()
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
