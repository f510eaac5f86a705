//! An impartial game among three who take turns. The mover is player 1.

use base::error::Result;
use values::Player;

use super::{each_option, evaluate};
use crate::rules::{Lab, Ruleset};

/// The winner under each convention.
#[derive(Clone, Copy)]
pub struct ThreePlayer {
    pub prefer_next: u32,
    pub prefer_previous: u32,
    /// Who can win against the other two together, or 0.
    pub forced: u32,
}

impl ThreePlayer {
    /// The same winners, as they are numbered one move earlier.
    fn before_move(self) -> Self {
        let earlier = |player: u32| if player == 0 { 0 } else { player % 3 + 1 };
        Self {
            prefer_next: earlier(self.prefer_next),
            prefer_previous: earlier(self.prefer_previous),
            forced: earlier(self.forced),
        }
    }

    /// The result when the mover can choose between the two.
    fn or(self, other: Self) -> Self {
        let mover_wins_or = |a: u32, b: u32, otherwise: u32| if a == 1 || b == 1 { 1 } else { otherwise };
        let (previous, other_previous) = (self.prefer_previous, other.prefer_previous);
        Self {
            prefer_next: self.prefer_next.min(other.prefer_next),
            prefer_previous: mover_wins_or(previous, other_previous, previous.max(other_previous)),
            forced: mover_wins_or(self.forced, other.forced, if self.forced == other.forced { self.forced } else { 0 }),
        }
    }
}

/// The last mover wins, or in misère play the player who cannot move.
pub fn three_player<R: Ruleset>(rules: &R, states: &[R::State], misere: bool, lab: &Lab) -> Result<ThreePlayer> {
    let winner = if misere { 1 } else { 3 };
    let ended = ThreePlayer { prefer_next: winner, prefer_previous: winner, forced: winner };
    let evaluated = evaluate::<R, ThreePlayer>(rules, &rules.normal_sum(states), lab, |sum, winners_of| {
        let mut best: Option<ThreePlayer> = None;
        each_option(rules, sum, Some(Player::EITHER), lab, |option| {
            let winners = winners_of(&rules.normal_sum(&option))?.before_move();
            best = Some(best.map_or(winners, |best| best.or(winners)));
            Ok(())
        })?;
        Ok(best.unwrap_or(ended))
    });
    Ok(evaluated?.0)
}
