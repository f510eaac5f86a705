//! What no output may replace: an input, a checkpoint or an unfinished game.

use std::collections::BTreeSet;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use bouton::{Checkpoint, Error, RECORD_HEADER, Result, SequenceRun};
use same_file::Handle;
use serde::Deserialize;
use serde::de::IgnoredAny;

use super::{Destination, is_open_as};
use crate::{play, sweep};

/// So much of a file tells whether it could be saved work.
const START: usize = 1 << 12;

static INPUTS: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());

pub fn mark_as_input(path: &Path) {
    // Pipes and devices cannot be replaced, and opening one again could wait for ever.
    if path.is_file() {
        INPUTS.lock().unwrap_or_else(PoisonError::into_inner).insert(path.into());
    }
}

/// The fields by which bouton's JSON files are known.
#[derive(Deserialize)]
struct Heading {
    format: String,
    winner: Option<IgnoredAny>,
}

impl Destination {
    pub fn spare(&self) -> Result<()> {
        self.spare_inputs()?;
        self.existing().map_or(Ok(()), |file| self.spare_work(file))
    }

    pub(super) fn spare_inputs(&self) -> Result<()> {
        let Some(file) = self.existing() else { return Ok(()) };
        let inputs = INPUTS.lock().unwrap_or_else(PoisonError::into_inner);
        if is_open_as(file, Handle::stdin()) || inputs.iter().any(|input| is_open_as(file, Handle::from_path(input))) {
            return Err(self.refusal("it is an input of this command", "name another file"));
        }
        Ok(())
    }

    fn spare_work(&self, file: &Path) -> Result<()> {
        let start = start_of(file, START);
        let is_json = encoding_rs::UTF_8.decode(&start).0.trim_start().starts_with('{');
        let heading = is_json.then(|| {
            Heading::deserialize(&mut serde_json::Deserializer::from_str(&text_of(file, play::MAX_RECORD))).ok()
        });
        let checkpoint = || self.refusal("it is a checkpoint", "name another file, or delete it if its work can go");
        match heading.flatten() {
            _ if SequenceRun::begins_checkpoint(&start) || Checkpoint::begins(&start) => Err(checkpoint()),
            Some(Heading { format, .. }) if format == sweep::CHECKPOINT_HEADER.format => Err(checkpoint()),
            Some(Heading { format, winner: None }) if format == RECORD_HEADER.format => Err(self.refusal(
                "it holds an unfinished game",
                &format!("{} goes on with it; for anything else, name another file", play::resumption(&self.given)),
            )),
            _ => Ok(()),
        }
    }

    /// The file that would be replaced or added to, if there is one.
    fn existing(&self) -> Option<&Path> {
        Some(self.given()).filter(|given| !self.is_dash() && given.is_file())
    }

    fn refusal(&self, cause: &str, hint: &str) -> Error {
        Error::input(format!("cannot write {}: {cause}", self.name())).with_hint(hint)
    }
}

/// The start of a file, to tell what it holds. One that cannot be read is nothing that bouton could take up.
pub fn text_of(file: &Path, most_bytes: usize) -> String {
    encoding_rs::UTF_8.decode(&start_of(file, most_bytes)).0.into_owned()
}

fn start_of(file: &Path, most_bytes: usize) -> Vec<u8> {
    let mut start = Vec::new();
    let _ = File::open(file).and_then(|file| file.take(most_bytes as u64).read_to_end(&mut start));
    start
}
