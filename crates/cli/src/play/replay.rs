//! Opening a record, which may come from anyone and so reads no file unasked.

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use bouton::{Error, Play, Result, Session};

use super::record_file::shell_word;
use crate::lines::Lines;
use crate::output::note;
use crate::supervisor::Supervisor;

/// Replays a record. If it wants a file that is not `allowed`, someone at a terminal is asked, and it begins again.
pub fn replay(
    record: &str,
    mut allowed: Vec<PathBuf>,
    session: impl Fn() -> Session,
    supervisor: &Supervisor,
) -> Result<Play> {
    loop {
        let wanted = Arc::new(OnceLock::new());
        let (refused, known) = (wanted.clone(), allowed.clone());
        let session = session().with_files(move |name| {
            if known.iter().any(|file| std::path::absolute(file).ok() == std::path::absolute(name).ok()) {
                return crate::read_data(name);
            }
            refused.get_or_init(|| name.to_string());
            Err(refusal(name))
        });
        let play = session.replay(record);
        match wanted.get() {
            Some(name) if play.is_err() && agrees(name, supervisor)? => allowed.push(Path::new(name).into()),
            _ => return play,
        }
    }
}

// A name is shown escaped, so that it cannot move the cursor and pass for another.
fn refusal(name: &str) -> Error {
    let word = if name.contains(char::is_control) { "FILE".into() } else { shell_word(name) };
    Error::input(format!("this record would read the file {name:?}"))
        .with_hint(format!("if you trust the record, add --allow-read {word}"))
}

fn agrees(name: &str, supervisor: &Supervisor) -> Result<bool> {
    if !(io::stdin().is_terminal() && io::stderr().is_terminal()) {
        return Ok(false);
    }
    supervisor.clear_progress();
    note(&format!("This record would read the file {name:?}. Allow that? [y/N]"));
    let answer = Lines::open(true)?.next(supervisor)?.unwrap_or_default();
    Ok(["y", "yes"].iter().any(|yes| answer.trim().eq_ignore_ascii_case(yes)))
}
