//! A number plus a multiple of up plus a nimber. These add and compare with no look at their options.

use base::number::{Count, Dyadic};
use dashu_base::UnsignedAbs;
use dashu_int::IBig;

use super::Player;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Simple {
    pub number: Dyadic,
    pub ups: IBig,
    pub star: Count,
}

impl Simple {
    pub const ZERO: Self = Self { number: Dyadic::ZERO, ups: IBig::ZERO, star: Count::ZERO };

    pub fn is_number(&self) -> bool {
        self.ups.is_zero() && self.star.is_zero()
    }

    /// The ups or the nimber, whichever is more.
    pub fn size(&self) -> u32 {
        let star = self.star.small().and_then(|star| u32::try_from(star).ok());
        star.zip(u32::try_from((&self.ups).unsigned_abs()).ok()).map_or(u32::MAX, |(star, ups)| star.max(ups))
    }

    pub fn plus(&self, other: &Self) -> Self {
        Self { number: &self.number + &other.number, ups: &self.ups + &other.ups, star: &self.star ^ &other.star }
    }

    pub fn times(&self, factor: &IBig) -> Self {
        let star = if factor.trailing_zeros() == Some(0) { self.star.clone() } else { Count::ZERO };
        Self { number: &self.number * &factor.clone().into(), ups: &self.ups * factor, star }
    }

    pub fn at_most(&self, other: &Self) -> bool {
        if self.number != other.number {
            return self.number < other.number;
        }
        let (ups, star) = (&other.ups - &self.ups, &self.star ^ &other.star);
        // Up exceeds every nimber but star, and two ups exceed them all.
        ups > IBig::ONE || ups.is_one() && star != Count::ONE || ups.is_zero() && star.is_zero()
    }

    /// The player whom the ups favour.
    pub(super) fn leader(&self) -> Option<Player> {
        (!self.ups.is_zero()).then(|| if self.ups > IBig::ZERO { Player::Left } else { Player::Right })
    }

    /// With one more up for `player`, and one more star. `n↑*m` is `{0 | (n-1)↑*m + *}`.
    pub(super) fn plus_up_star(&self, player: Player) -> Self {
        Self { number: self.number.clone(), ups: &self.ups + player.sign(), star: &self.star ^ &Count::ONE }
    }

    pub(super) fn with_only_star(&self, star: u64) -> Self {
        Self { number: self.number.clone(), ups: IBig::ZERO, star: star.into() }
    }

    /// The options of the canonical form. The caller sees to it that a bare nimber is small enough.
    pub fn options(&self, player: Player) -> Vec<Self> {
        if self.is_number() {
            let option = self.number.option(player == Player::Right);
            return Vec::from_iter(option.map(|number| Self { number, ..Self::ZERO }));
        }
        let Some(leader) = self.leader() else {
            return (0..self.star.small().unwrap_or(0)).map(|star| self.with_only_star(star)).collect();
        };
        let reply = self.plus_up_star(leader.opponent());
        match (player == leader, reply.is_number()) {
            (true, true) => vec![self.with_only_star(0), self.with_only_star(1)],
            (true, false) => vec![self.with_only_star(0)],
            (false, _) => vec![reply],
        }
    }
}
