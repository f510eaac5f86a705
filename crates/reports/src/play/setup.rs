//! What is settled before the first move.

use std::fmt;
use std::str::FromStr;

use base::error::{Error, Result};
use base::words::join;
use serde::{Deserialize, Serialize};

/// Who chooses the moves of one side.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Contestant {
    /// Someone whose moves come as text.
    Human,
    /// Wins whenever it can, and otherwise leaves the most room for a mistake.
    Perfect,
    /// Like `Perfect` where it can solve the position in its time, and otherwise as good as it can be.
    Strong,
    /// Like `Strong`, but errs on about one turn in four.
    Fallible,
    /// Any move.
    Random,
    /// The marble machine. It plays one heap, from which a move takes 1, 2 or 3.
    DrNim,
}

const NAMES: [(Contestant, &str); 6] = [
    (Contestant::Human, "human"),
    (Contestant::Perfect, "perfect"),
    (Contestant::Strong, "strong"),
    (Contestant::Fallible, "fallible"),
    (Contestant::Random, "random"),
    (Contestant::DrNim, "dr_nim"),
];

impl FromStr for Contestant {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let text = text.replace('-', "_");
        let found = NAMES.iter().find(|(_, name)| name.eq_ignore_ascii_case(&text));
        let refusal = || Error::input(format!("expected one of {}", join(NAMES.map(|(_, name)| name), ", ")));
        found.map(|(contestant, _)| *contestant).ok_or_else(refusal)
    }
}

impl fmt::Display for Contestant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        NAMES.iter().filter(|(contestant, _)| contestant == self).try_for_each(|(_, name)| f.write_str(name))
    }
}

/// A game and who plays it. The same setup and the same human moves give the same game, as long as the computer is sure
/// of its moves.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Setup {
    /// A program that ends with the first position.
    pub game: String,
    /// Whether the player who cannot move wins.
    #[serde(default)]
    pub misere: bool,
    /// Who moves first.
    pub first: Contestant,
    /// Who moves second.
    pub second: Contestant,
    /// Whether the first player of a partizan game is Right.
    #[serde(default)]
    pub right_starts: bool,
    /// Whether Dr. Nim makes one deliberate mistake.
    #[serde(default)]
    pub equalizer: bool,
    /// Settles every choice that is left to chance.
    #[serde(default)]
    pub seed: u64,
}

impl Setup {
    /// Normal play, with a human moving first against the perfect opponent.
    pub fn new(game: impl Into<String>) -> Self {
        Self {
            game: game.into(),
            misere: false,
            first: Contestant::Human,
            second: Contestant::Perfect,
            right_starts: false,
            equalizer: false,
            seed: 0,
        }
    }
}
