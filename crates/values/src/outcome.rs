//! The two players and the classes of result.

use std::fmt;

use base::digraph::Fate;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Player {
    Left,
    Right,
}

impl Player {
    /// Who is passed to an impartial ruleset, which ignores it.
    pub const EITHER: Self = Self::Left;
    pub const BOTH: [Self; 2] = [Self::Left, Self::Right];

    /// What `find` gives for Left and then for Right.
    #[inline(always)]
    pub fn try_both<T, E>(mut find: impl FnMut(Self) -> Result<T, E>) -> Result<[T; 2], E> {
        Ok([find(Self::Left)?, find(Self::Right)?])
    }

    /// Left likes large values.
    pub fn sign(self) -> i8 {
        if self == Self::Left { 1 } else { -1 }
    }

    pub fn opponent(self) -> Self {
        match self {
            Self::Left => Self::Right,
            Self::Right => Self::Left,
        }
    }
}

impl fmt::Display for Player {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if *self == Self::Left { "Left" } else { "Right" })
    }
}

/// Who wins with best play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Outcome {
    Next,
    Previous,
    Left,
    Right,
    Draw,
    /// That player wins when moving first, or second, and otherwise it is a draw.
    LeftFirst,
    LeftSecond,
    RightFirst,
    RightSecond,
}

impl Outcome {
    pub fn impartial(mover_loses: bool) -> Self {
        if mover_loses { Self::Previous } else { Self::Next }
    }

    /// From whether each player loses when moving first.
    pub fn partizan(left_loses: bool, right_loses: bool) -> Self {
        match (left_loses, right_loses) {
            (false, true) => Self::Left,
            (true, false) => Self::Right,
            (lost, _) => Self::impartial(lost),
        }
    }

    /// From how each player fares when moving first.
    pub fn of_fates(fates: [Fate; 2]) -> Self {
        match fates {
            [Fate::Draw, Fate::Draw] => Self::Draw,
            [Fate::Win, Fate::Draw] => Self::LeftFirst,
            [Fate::Draw, Fate::Loss] => Self::LeftSecond,
            [Fate::Draw, Fate::Win] => Self::RightFirst,
            [Fate::Loss, Fate::Draw] => Self::RightSecond,
            [left, right] => Self::partizan(left == Fate::Loss, right == Fate::Loss),
        }
    }

    pub fn in_words(self) -> &'static str {
        match self {
            Self::Next => "whoever moves first wins",
            Self::Previous => "whoever moves first loses",
            Self::Left => "Left wins, whoever starts",
            Self::Right => "Right wins, whoever starts",
            Self::Draw => "it is a draw",
            Self::LeftFirst => "Left wins if she starts, and otherwise it is a draw",
            Self::LeftSecond => "Left wins if Right starts, and otherwise it is a draw",
            Self::RightFirst => "Right wins if he starts, and otherwise it is a draw",
            Self::RightSecond => "Right wins if Left starts, and otherwise it is a draw",
        }
    }

    pub fn winner(self, starter: Player) -> Option<Player> {
        match self {
            Self::Next => Some(starter),
            Self::Previous => Some(starter.opponent()),
            Self::Left => Some(Player::Left),
            Self::Right => Some(Player::Right),
            Self::Draw => None,
            Self::LeftFirst => (starter == Player::Left).then_some(Player::Left),
            Self::LeftSecond => (starter == Player::Right).then_some(Player::Left),
            Self::RightFirst => (starter == Player::Right).then_some(Player::Right),
            Self::RightSecond => (starter == Player::Left).then_some(Player::Right),
        }
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Next => "N",
            Self::Previous => "P",
            Self::Left => "L",
            Self::Right => "R",
            Self::Draw => "D",
            // The result when Left starts, then when Right does.
            Self::LeftFirst => "LD",
            Self::LeftSecond => "DL",
            Self::RightFirst => "DR",
            Self::RightSecond => "RD",
        })
    }
}
