//! The entries of earlier prompts, in `~/.bouton_history`.
//!
//! The prompt works as well without the file, so a failure to read or write it passes in silence.

use std::io;
use std::path::PathBuf;

use rustyline::Config;
use rustyline::history::{FileHistory, History};

use crate::destination::Destination;

fn file() -> Option<PathBuf> {
    Some(std::env::home_dir()?.join(".bouton_history"))
}

/// `None` if there is a file that cannot be read, or a device in its place.
pub fn load(config: &Config) -> Option<FileHistory> {
    let (file, mut history) = (file()?, FileHistory::with_config(config));
    (!file.exists() || file.is_file() && history.load(&file).is_ok()).then_some(history)
}

/// The file is read again, since another prompt may have added to it.
pub fn add(entry: &str, config: &Config) {
    if let Some(mut history) = load(config)
        && history.add(entry).unwrap_or(false)
        && let Some(Ok(destination)) = file().map(|file| Destination::new(&file))
    {
        let _ = destination.save_at(|path, _| history.save(path).map_err(io::Error::other));
    }
}
