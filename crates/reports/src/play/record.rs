//! The record of a game: one line of JSON, from which it can be replayed.

use std::collections::BTreeMap;

use base::error::{Error, ErrorKind, Result};
use base::header::Header;
use base::words::grouped;
use engine::rules::Lab;
use graphs::HeldGraphs;
use serde::{Deserialize, Serialize};

use super::game::{Ending, MAX_PLIES, Match, Seat};
use super::setup::Setup;

pub const HEADER: Header = Header { format: "bouton play", version: 1, what: "the record of a game" };

#[derive(Serialize, Deserialize)]
pub struct Saved {
    #[serde(flatten)]
    pub setup: Setup,
    #[serde(default, skip_serializing_if = "HeldGraphs::is_empty")]
    pub graphs: HeldGraphs,
    /// The text of each file that the program imports.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub imports: BTreeMap<String, String>,
    moves: Vec<String>,
    /// The `way` of each move, if any is not the first.
    #[serde(default, skip_serializing_if = "is_plain")]
    ways: Vec<usize>,
    /// For readers. A replay works it out again.
    #[serde(default)]
    winner: Option<String>,
}

fn is_plain(ways: &[usize]) -> bool {
    ways.iter().all(|&way| way == 0)
}

pub fn write(game: &Match, lab: &Lab) -> String {
    let winner = game.ending().map(|ending| match ending {
        Ending::Winner(Seat::First) => "first",
        Ending::Winner(Seat::Second) => "second",
        Ending::Repetition => "nobody",
    });
    HEADER.write(&Saved {
        setup: game.setup.clone(),
        graphs: lab.held_graphs().cloned().unwrap_or_default(),
        imports: lab.held_imports(),
        moves: game.plies[..game.played].iter().map(|ply| ply.name.clone()).collect(),
        ways: game.plies[..game.played].iter().map(|ply| ply.way).collect(),
        winner: winner.map(String::from),
    })
}

impl Saved {
    pub fn read(text: &str) -> Result<Self> {
        let hinted = |error: Error| match error.hint() {
            Some(_) => error,
            None => error.with_hint("`bouton play --save FILE` writes one, and so does the page"),
        };
        HEADER.check(text).map_err(hinted)?;
        let saved: Self = serde_json::from_str(text).map_err(|error| hinted(HEADER.refusal(error)))?;
        if saved.moves.len() > MAX_PLIES {
            return Err(Error::input(format!("a record has at most {} moves", grouped(MAX_PLIES))));
        }
        Ok(saved)
    }

    /// Whether the game's moves are these to the letter, and not only as people may type them.
    pub fn names_the_moves_of(&self, game: &Match) -> bool {
        game.plies.iter().map(|ply| &ply.name).eq(&self.moves)
    }

    pub fn replay(&self, game: &mut Match, lab: &Lab) -> Result<()> {
        (1..).zip(&self.moves).try_for_each(|(number, name): (usize, _)| {
            game.enter(name, self.ways.get(number - 1).copied().unwrap_or(0), lab).map_err(|error| match error.kind() {
                ErrorKind::Input => error.during(format!("at move {number} of the record")),
                _ => error,
            })
        })
    }
}
