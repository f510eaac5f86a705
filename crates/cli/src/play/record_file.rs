//! Where the record of a game is kept.

use std::path::Path;

use bouton::Result;

use super::MAX_RECORD;
use crate::destination::{Destination, Held, text_of};

pub enum RecordFile {
    /// Saved after each move.
    File(Held),
    /// Written once, when the game stops.
    Stream(Destination),
}

impl RecordFile {
    /// The only unfinished game that may be saved over is the one that was `replayed`.
    pub fn open(destination: Destination, record: &str, replayed: Option<&str>) -> Result<Self> {
        let is_replayed = |file| replayed.is_some_and(|text| text_of(file, MAX_RECORD).trim() == text.trim());
        if !destination.file().is_some_and(is_replayed) {
            destination.spare()?;
        }
        if destination.file().is_none() {
            return Ok(Self::Stream(destination));
        }
        Held::take(destination, line(record).as_bytes(), "game").map(Self::File)
    }

    pub fn destination(&self) -> &Destination {
        match self {
            Self::File(held) => held.destination(),
            Self::Stream(destination) => destination,
        }
    }

    pub fn save(&mut self, record: &str, is_last: bool) -> Result<()> {
        match self {
            Self::File(held) => held.save_with_links(line(record).as_bytes()),
            Self::Stream(destination) if is_last => destination.save(line(record)),
            Self::Stream(_) => Ok(()),
        }
    }
}

fn line(record: &str) -> String {
    format!("{record}\n")
}

/// The command that goes on with the game in a file.
pub fn resumption(file: &Path) -> String {
    let name = file.display().to_string();
    let word = shell_word(&name);
    format!("`bouton play --replay {word} --save {word}`")
}

pub fn shell_word(text: &str) -> String {
    let is_plain = text.chars().all(|letter| letter.is_alphanumeric() || "_-./:+,@".contains(letter));
    if is_plain { text.into() } else { format!("'{}'", text.replace('\'', r"'\''")) }
}
