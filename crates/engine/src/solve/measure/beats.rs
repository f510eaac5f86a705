//! Play against an opponent whose every reply is known.

use base::error::Result;
use values::Player;

use super::{Sum, each_option, evaluate};
use crate::rules::{Lab, Ruleset, Stop, stopped_early};

/// Whether `player`, moving first, can win. `reply` is asked only where the opponent has a move.
pub fn beats<R: Ruleset>(
    rules: &R,
    states: &[R::State],
    player: Player,
    misere: bool,
    reply: impl Fn(&Sum<R>) -> Result<Sum<R>>,
    lab: &Lab,
) -> Result<bool> {
    let evaluated = evaluate::<R, bool>(rules, &states.into(), lab, |sum, wins_from| {
        let mut stuck = true;
        let found_a_win = stopped_early(each_option(rules, sum, Some(player), lab, |option| {
            stuck = false;
            let can_reply = each_option(rules, &option, Some(player.opponent()), lab, |_| Err(Stop::Enough));
            let wins = if stopped_early(can_reply)? { wins_from(&reply(&option)?)? } else { !misere };
            if wins { Err(Stop::Enough) } else { Ok(()) }
        }))?;
        Ok(if stuck { misere } else { found_a_win })
    });
    Ok(evaluated?.0)
}
