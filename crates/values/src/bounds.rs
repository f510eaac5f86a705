//! Who wins a sum of values, where that shows without the sum itself, whose form may be huge.

use base::error::Result;

use super::order::STOP_PLACES;
use super::{Arena, Player, Value};

impl Arena {
    /// Whether `mover` wins the sum, moving first.
    pub fn wins(&self, values: &[Value], mover: Player) -> Result<bool> {
        if let Some(wins) = self.wins_by_bounds(values, mover)? {
            return Ok(wins);
        }
        let (&last, others) = values.split_last().unwrap_or((&Value::ZERO, &[]));
        Ok(self.outcome_of_sum(self.sum(others.iter().copied())?, last)?.winner(mover) == Some(mover))
    }

    /// The same, if its stops or its atomic weight tell, or it has two terms at most.
    pub fn wins_by_bounds(&self, values: &[Value], mover: Player) -> Result<Option<bool>> {
        let (opponent, zero) = (mover.opponent(), Value::ZERO);
        match *values {
            [] => Ok(Some(false)),
            [only] => Ok(Some(!self.prefers(opponent, only, zero)?)),
            _ if let Some(wins) = self.wins_by_stops(values, mover) => Ok(Some(wins)),
            [a, b] => Ok(Some(!self.prefers(opponent, a, self.negative(b)?)?)),
            _ if values.iter().all(|&value| self.has_weight(value)) => {
                // The two-ahead rule.
                let weight =
                    values.iter().try_fold(zero, |sum, &value| self.add(sum, self.weight_by_calculus(value)?))?;
                let two_ahead = self.integer(2 * i64::from(opponent.sign()))?;
                if self.prefers(opponent, weight, two_ahead)? {
                    return Ok(Some(false));
                }
                Ok((!self.prefers(opponent, weight, zero)?).then_some(true))
            }
            _ => Ok(None),
        }
    }

    /// The mover can start in the term that gains most and answer in each; and so can the opponent answer in each.
    fn wins_by_stops(&self, values: &[Value], mover: Player) -> Option<bool> {
        let (mut at_least, mut gain, mut at_most) = (0, i64::MIN / 2, 0);
        for &value in values {
            let [first, second] = [mover, mover.opponent()].map(|starter| self.stop_between(value, starter, mover));
            let (first, second) = (first?, second?);
            (at_least, gain, at_most) = (at_least + second[0], gain.max(first[0] - second[0]), at_most + first[1]);
        }
        if at_most < 0 { Some(false) } else { (at_least + gain > 0).then_some(true) }
    }

    fn has_weight(&self, value: Value) -> bool {
        let facts = self.facts(value);
        facts.is_all_small && facts.nimber_bound < u32::MAX
    }

    /// About how far Left is ahead: in moves, or in an all-small game in ups.
    #[inline]
    pub fn left_lead(&self, value: Value) -> Result<f32> {
        let value = if self.has_weight(value) { self.weight_by_calculus(value)? } else { value };
        Ok(Player::BOTH.into_iter().map(|starter| self.rough_stop(value, starter)).sum::<f32>() / 2.0)
    }

    /// [`Arena::stop`], rounded.
    #[inline]
    pub fn rough_stop(&self, value: Value, starter: Player) -> f32 {
        self.facts(value).cuts[starter as usize].key as f32 / (4 << STOP_PLACES) as f32
    }

    /// The stop as `player` counts it, rounded down and up, unless it is huge.
    #[inline]
    fn stop_between(&self, value: Value, starter: Player, player: Player) -> Option<[i64; 2]> {
        let key = Some(self.facts(value).cuts[starter as usize].key).filter(|key| key.unsigned_abs() <= 1 << 30)?;
        let [down, up] = [1, 2].map(|more| i64::from((key + more) >> 2));
        Some(if player == Player::Left { [down, up] } else { [-up, -down] })
    }
}
