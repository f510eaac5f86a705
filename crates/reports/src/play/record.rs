//! The record of a game: one line of JSON, from which it can be replayed.

use base::error::{Error, ErrorKind, Result};
use base::words::grouped;
use engine::rules::Lab;
use graphs::HeldGraphs;
use serde::{Deserialize, Serialize};

use super::game::{Ending, MAX_PLIES, Match, Seat};
use super::setup::Setup;

const FORMAT: &str = "bouton play";
const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
struct Header {
    format: String,
    version: u32,
}

#[derive(Serialize, Deserialize)]
pub struct Saved {
    #[serde(flatten)]
    header: Header,
    #[serde(flatten)]
    pub setup: Setup,
    #[serde(default, skip_serializing_if = "HeldGraphs::is_empty")]
    pub graphs: HeldGraphs,
    moves: Vec<String>,
    /// For readers. A replay works it out again.
    #[serde(default)]
    winner: Option<String>,
}

pub fn write(game: &Match, lab: &Lab) -> String {
    let winner = game.ending().map(|ending| match ending {
        Ending::Winner(Seat::First) => "first",
        Ending::Winner(Seat::Second) => "second",
        Ending::Repetition => "nobody",
    });
    let saved = Saved {
        header: Header { format: FORMAT.into(), version: VERSION },
        setup: game.setup.clone(),
        graphs: lab.held_graphs().cloned().unwrap_or_default(),
        moves: game.plies[..game.played].iter().map(|ply| ply.name.clone()).collect(),
        winner: winner.map(String::from),
    };
    serde_json::to_string(&saved).expect("a record has only text, numbers and truth values")
}

impl Saved {
    pub fn read(text: &str) -> Result<Self> {
        let foreign = |cause: &dyn std::fmt::Display| {
            Error::input(format!("this is not the record of a game: {cause}"))
                .with_hint("`bouton play --save FILE` writes one, and so does the page")
        };
        let header: Header = serde_json::from_str(text).map_err(|error| foreign(&error))?;
        if header.format != FORMAT {
            return Err(foreign(&format!("its format is {:?}", header.format)));
        }
        if header.version != VERSION {
            let version = header.version;
            return Err(Error::input(format!("the record has version {version}, and this bouton reads {VERSION}")));
        }
        let saved: Self = serde_json::from_str(text).map_err(|error| foreign(&error))?;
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
            game.enter(name, 0, lab).map_err(|error| match error.kind() {
                ErrorKind::Input => error.during(format!("at move {number} of the record")),
                _ => error,
            })
        })
    }
}
