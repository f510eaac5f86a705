//! A file that one run keeps its work in: a checkpoint, or the record of a game.

use std::fs::{File, TryLockError};
use std::io::{self, ErrorKind, Seek, Write};
use std::path::{Path, PathBuf};

use bouton::{Error, Result};
use same_file::Handle;

use super::draft::{Draft, has_other_links};
use super::{Destination, is_open_as};
use crate::files;

/// Other runs are kept out by a lock on the file itself, which ends with the process however that ends.
pub struct Held {
    destination: Destination,
    path: PathBuf,
    file: File,
}

impl Destination {
    /// Where a checkpoint is or is to be.
    pub fn of_checkpoint(given: &Path) -> Result<Self> {
        let destination = Self::locate(given)?;
        destination.spare_inputs()?;
        Ok(destination)
    }
}

impl Held {
    /// Locks the file, or makes it with the `first` contents. `run` is what another holder is called.
    pub fn take(destination: Destination, first: &[u8], run: &str) -> Result<Self> {
        let name = destination.name();
        let path = destination.file().map(PathBuf::from);
        let path = path.ok_or_else(|| Error::input(format!("a checkpoint has to be a file, and {name} is none")))?;
        loop {
            match open_locked(&path, first) {
                Ok(Some(file)) => return Ok(Self { destination, path, file }),
                Ok(None) => {}
                Err(error) if error.kind() == ErrorKind::WouldBlock => {
                    return Err(Error::input(format!("another {run} is using {name}"))
                        .with_hint("wait for it to end, or name another file"));
                }
                Err(error) => return Err(destination.failed(error)),
            }
        }
    }

    pub fn destination(&self) -> &Destination {
        &self.destination
    }

    pub fn read(&mut self, most_bytes: usize) -> Result<Vec<u8>> {
        self.change(File::rewind)?;
        files::read_from(&self.file, self.destination.given(), most_bytes)
    }

    /// Replaces the contents in one step. The new file is locked before it gets the name.
    pub fn save(&mut self, bytes: &[u8]) -> Result<()> {
        let saved = locked_draft(&self.path, bytes).and_then(|draft| draft.replace(&self.path));
        self.file = saved.map_err(|error| self.destination.failed(error))?;
        Ok(())
    }

    /// The same, except that other hard links see the change too. That takes more than one step.
    pub fn save_with_links(&mut self, bytes: &[u8]) -> Result<()> {
        if !has_other_links(&self.path) {
            return self.save(bytes);
        }
        let saved = locked_draft(&self.path, bytes).and_then(|draft| draft.replace_with_links(&self.path));
        saved.map_err(|error| self.destination.failed(error))
    }

    /// Works on the file where it is, as for adding to it.
    pub fn change(&mut self, change: impl FnOnce(&mut File) -> io::Result<()>) -> Result<()> {
        change(&mut self.file).map_err(|error| self.destination.failed(error))
    }
}

/// `None` if another run made or replaced the file meanwhile.
fn open_locked(path: &Path, first: &[u8]) -> io::Result<Option<File>> {
    match File::options().read(true).write(true).open(path) {
        Ok(file) => {
            lock(&file)?;
            let handle = Handle::from_file(file.try_clone()?)?;
            Ok(is_open_as(path, Ok(handle)).then_some(file))
        }
        Err(error) if error.kind() == ErrorKind::NotFound => match locked_draft(path, first)?.create(path) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists && path.exists() => Ok(None),
            created => created.map(Some),
        },
        Err(error) => Err(error),
    }
}

fn locked_draft(path: &Path, bytes: &[u8]) -> io::Result<Draft> {
    let draft = Draft::beside(path)?;
    lock(draft.file())?;
    draft.file().write_all(bytes)?;
    Ok(draft)
}

fn lock(file: &File) -> io::Result<()> {
    match file.try_lock() {
        // Some clusters' file systems have no locks, and a checkpoint is needed there most.
        Err(TryLockError::Error(error)) if error.kind() == ErrorKind::Unsupported => Ok(()),
        locked => Ok(locked?),
    }
}
