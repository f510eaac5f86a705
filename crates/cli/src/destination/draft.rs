//! The new contents of a file, beside it until they are whole.

use std::fs::{self, File};
use std::io::{self, Seek};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use tempfile::NamedTempFile;

static DRAFTS: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

fn drafts() -> MutexGuard<'static, Vec<PathBuf>> {
    DRAFTS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// For a process that is about to end without unwinding. No draft can be begun afterwards.
pub fn discard_drafts() {
    let drafts = drafts();
    drafts.iter().for_each(|draft| drop(fs::remove_file(draft)));
    std::mem::forget(drafts);
}

pub struct Draft {
    file: NamedTempFile,
    _listed: Listed,
}

struct Listed(PathBuf);

impl Drop for Listed {
    fn drop(&mut self) {
        drafts().retain(|draft| *draft != self.0);
    }
}

impl Draft {
    pub fn beside(target: &Path) -> io::Result<Self> {
        let mut drafts = drafts();
        // Opened like any new file, so that it gets the user's usual permissions.
        let create = |path: &Path| File::options().read(true).write(true).create_new(true).open(path);
        let file = tempfile::Builder::new().prefix(".bouton-").make_in(target.parent().unwrap_or(target), create)?;
        if let Ok(old) = fs::metadata(target) {
            #[cfg(unix)]
            {
                use std::os::unix::fs::{MetadataExt, fchown};
                // Anyone can keep a group that they are in, and only root another's ownership.
                let _ = fchown(file.as_file(), None, Some(old.gid()));
                let _ = fchown(file.as_file(), Some(old.uid()), None);
            }
            file.as_file().set_permissions(old.permissions())?;
        }
        drafts.push(file.path().into());
        Ok(Self { _listed: Listed(file.path().into()), file })
    }

    pub fn path(&self) -> &Path {
        self.file.path()
    }

    pub fn file(&self) -> &File {
        self.file.as_file()
    }

    /// Takes the target's place in one step.
    pub fn replace(self, target: &Path) -> io::Result<File> {
        self.file().sync_all()?;
        Ok(self.file.persist(target)?)
    }

    /// The same, but it fails if the target exists.
    pub fn create(self, target: &Path) -> io::Result<File> {
        self.file().sync_all()?;
        Ok(self.file.persist_noclobber(target)?)
    }

    /// As [`Self::replace`], except that a file with other hard links is copied into, so that they all see the change.
    pub fn replace_with_links(mut self, target: &Path) -> io::Result<()> {
        if !has_other_links(target) {
            return self.replace(target).map(drop);
        }
        self.file().sync_all()?;
        self.file.rewind()?;
        let mut old = File::options().write(true).open(target)?;
        // The process is not ended halfway through.
        let _drafts = drafts();
        let copied =
            io::copy(&mut self.file(), &mut old).and_then(|len| old.set_len(len)).and_then(|()| old.sync_all());
        self.file.disable_cleanup(copied.is_err());
        copied.map_err(|error| io::Error::other(format!("{error}; the new contents are in {}", self.path().display())))
    }
}

#[cfg(unix)]
pub fn has_other_links(file: &Path) -> bool {
    fs::metadata(file).is_ok_and(|found| std::os::unix::fs::MetadataExt::nlink(&found) > 1)
}

#[cfg(not(unix))]
pub fn has_other_links(_: &Path) -> bool {
    false
}
