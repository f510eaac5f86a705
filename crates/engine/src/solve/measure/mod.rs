//! Measures of a whole game tree. They do not add over a sum, so the sum is walked as one position.

mod beats;
mod census;
mod strategy;
mod three_player;

use base::error::Result;
use base::memo::Memo;
use smallvec::SmallVec;
use values::Player;

use super::after_move;
use super::descent::Descent;
use crate::rules::{Flow, Lab, Name, Rules, Ruleset};

pub use beats::beats;
pub use census::{Census, Chains, census};
pub use strategy::{Strategy, strategy};
pub use three_player::{ThreePlayer, three_player};

type Sum<R> = SmallVec<[<R as Rules>::State; 3]>;

/// Visits the position after each move of `player`, or of either player for `None`.
#[inline]
fn each_option<R: Ruleset>(
    rules: &R,
    states: &[R::State],
    player: Option<Player>,
    lab: &Lab,
    mut visit: impl FnMut(Sum<R>) -> Flow,
) -> Flow {
    states.iter().enumerate().try_for_each(|(index, state)| {
        let visit = &mut |_: Name, to: &[R::State]| {
            lab.limits.check()?;
            visit(after_move(states, index, to))
        };
        match player {
            Some(player) => rules.moves(state, player, lab, visit),
            None => rules.moves_of_either(state, lab, visit),
        }
    })
}

/// The value of a position further on.
type Recurse<'a, R, V> = &'a dyn Fn(&Sum<R>) -> Flow<V>;

/// The value of `root` under a recursive definition, and the number of positions that it took.
fn evaluate<R: Ruleset, V: Clone>(
    rules: &R,
    root: &Sum<R>,
    lab: &Lab,
    definition: impl Fn(&Sum<R>, Recurse<R, V>) -> Flow<V>,
) -> Result<(V, usize)> {
    let walk = Walk::<R, V, _> { lab, table: Memo::default(), descent: Descent::new(lab.limits), definition };
    let value = walk.descent.run(root, |sum| walk.value(sum), |sum| rules.notation(sum))?;
    Ok((value, walk.table.len()))
}

struct Walk<'a, R: Ruleset, V, F> {
    lab: &'a Lab<'a>,
    table: Memo<Sum<R>, V>,
    descent: Descent<'a, Sum<R>>,
    definition: F,
}

impl<R: Ruleset, V: Clone, F: Fn(&Sum<R>, Recurse<R, V>) -> Flow<V>> Walk<'_, R, V, F> {
    fn value(&self, sum: &Sum<R>) -> Flow<V> {
        if let Some(value) = self.table.get(sum) {
            return Ok(value.clone());
        }
        self.descent.step(sum, || {
            let value = (self.definition)(sum, &|option| self.value(option))?;
            Ok(self.table.insert(sum.clone(), value, self.lab.limits)?.clone())
        })
    }
}
