//! The one way to write a file. `docs/commands.md` has its rules.

mod draft;
mod held;
mod spared;

use std::cmp::Ordering;
use std::fs::{self, File};
use std::io::{self, BufReader, BufWriter, ErrorKind, Write};
use std::path::{Path, PathBuf};

use bouton::{Error, Result};
use same_file::Handle;

use crate::output::{Stream, note, write_failed};
use draft::Draft;
pub use draft::discard_drafts;
pub use held::Held;
pub use spared::{mark_as_input, text_of};

/// Somewhere to write. Until the new contents of a file are whole and on the disk, the old ones stay.
pub struct Destination {
    given: PathBuf,
    place: Place,
}

enum Place {
    /// A file to replace or to make, at the end of any links.
    File(PathBuf),
    Stdout,
    Stderr,
    /// A device, a pipe or an open descriptor. It is added to.
    Stream,
}

/// Writes the contents. An [`Error`] inside its I/O error comes through as itself.
pub trait Contents: FnOnce(&mut BufWriter<&mut dyn Write>) -> io::Result<()> {}
impl<F: FnOnce(&mut BufWriter<&mut dyn Write>) -> io::Result<()>> Contents for F {}

impl Destination {
    /// Fails now, before the work is done, if the file could not or must not be written afterwards.
    pub fn new(given: &Path) -> Result<Self> {
        let destination = Self::locate(given)?;
        destination.spare()?;
        Ok(destination)
    }

    /// The same for a file whose contents the caller is to take up, whatever they are.
    pub fn locate(given: &Path) -> Result<Self> {
        let place = place_of(given).map_err(|error| write_failed(&given.display().to_string(), error))?;
        Ok(Self { given: given.into(), place })
    }

    /// Fails if two outputs of a run would land on each other.
    pub fn keep_apart<'a>(outputs: impl IntoIterator<Item = &'a Self>) -> Result<()> {
        let outputs: Vec<_> = outputs.into_iter().collect();
        match (0..outputs.len()).find(|&at| outputs[..at].iter().any(|other| other.is(outputs[at]))) {
            Some(at) => Err(Error::input(format!("{} is named for two different outputs", outputs[at].name()))
                .with_hint("each needs a file of its own")),
            None => Ok(()),
        }
    }

    pub fn is(&self, other: &Self) -> bool {
        match (self.file(), other.file()) {
            (Some(a), Some(b)) => a == b || same_file::is_same_file(a, b).unwrap_or(false),
            _ => self.is_dash() && other.is_dash(),
        }
    }

    pub fn given(&self) -> &Path {
        &self.given
    }

    pub fn name(&self) -> String {
        if self.is_dash() { "standard output".into() } else { self.given.display().to_string() }
    }

    /// Where the path leads, unless that is a stream.
    pub fn file(&self) -> Option<&Path> {
        if let Place::File(file) = &self.place { Some(file) } else { None }
    }

    /// Whether it is `-`, which has standard output to itself.
    pub fn is_dash(&self) -> bool {
        self.given == Path::new("-")
    }

    pub fn save(&self, bytes: impl AsRef<[u8]>) -> Result<()> {
        self.save_with(|out| out.write_all(bytes.as_ref()))
    }

    pub fn save_with(&self, contents: impl Contents) -> Result<()> {
        match &self.place {
            Place::File(_) => self.save_at(|_, mut file| fill(&mut file, contents)),
            _ => {
                self.spare()?;
                fill(&mut self.append()?, contents).map_err(|error| self.failed(error))
            }
        }
    }

    /// Replaces a file by one that `write` is given by its path and open. A stream is left alone.
    pub fn save_at(&self, write: impl FnOnce(&Path, &File) -> io::Result<()>) -> Result<()> {
        let Some(file) = self.file() else { return Ok(()) };
        // Hours may have passed, in which a rule read the file or another run made it its checkpoint.
        self.spare()?;
        let saved = Draft::beside(file).and_then(|draft| {
            write(draft.path(), draft.file())?;
            draft.replace_with_links(file)
        });
        saved.map_err(|error| self.failed(error))
    }

    /// Saves a result that was cut short. It replaces only an earlier one that it goes beyond, and goes beside any
    /// other contents. `compare` tells how far those reach against it, if they are the same result.
    pub fn save_unfinished(
        &self,
        compare: impl Fn(BufReader<File>) -> io::Result<Option<Ordering>>,
        contents: impl Contents,
    ) -> Result<()> {
        let reach = |destination: &Self| match destination.earlier()? {
            Some(earlier) => compare(earlier).map_err(|error| destination.failed(error)),
            None => Ok(Some(Ordering::Less)),
        };
        match reach(self)? {
            Some(Ordering::Less | Ordering::Equal) => return self.save_with(contents),
            Some(Ordering::Greater) => note(&format!("{} reaches further, and is left as it is.", self.name())),
            None => {
                note(&format!("{} holds something else, and is left as it is.", self.name()));
                let extension = self.given.extension().unwrap_or_default();
                for number in 1.. {
                    let mark = if number == 1 { "partial".into() } else { format!("partial{number}") };
                    let beside = Self::new(&self.given.with_extension(mark).with_added_extension(extension))?;
                    let Some(reach) = reach(&beside)? else { continue };
                    if reach.is_le() {
                        beside.save_with(contents)?;
                    }
                    note(&format!("What was finished is in {}.", beside.name()));
                    break;
                }
            }
        }
        Ok(())
    }

    /// What a save would replace, if anything.
    pub fn earlier(&self) -> Result<Option<BufReader<File>>> {
        let filled = self.file().filter(|file| fs::metadata(file).is_ok_and(|found| found.len() > 0));
        filled.map(|file| File::open(file).map(BufReader::new)).transpose().map_err(|error| self.failed(error))
    }

    /// Opens a stream, or a file that has just been saved, to add to it.
    pub fn append(&self) -> Result<Box<dyn Write>> {
        let open = || File::options().append(true).open(&self.given).map_err(|error| self.failed(error));
        Ok(match self.place {
            Place::File(_) => Box::new(open()?),
            Place::Stdout => Box::new(Stream(io::stdout())),
            Place::Stderr => Box::new(Stream(io::stderr())),
            // A named pipe opens only once it has a reader.
            Place::Stream => Box::new(Stream(Stream::wait(open)?)),
        })
    }

    pub fn failed(&self, error: io::Error) -> Error {
        error.downcast().unwrap_or_else(|error| write_failed(&self.name(), error))
    }
}

fn fill(out: &mut dyn Write, contents: impl Contents) -> io::Result<()> {
    let mut out = BufWriter::with_capacity(1 << 16, out);
    contents(&mut out).and_then(|()| out.flush())
}

fn place_of(given: &Path) -> io::Result<Place> {
    if given == Path::new("-") {
        return Ok(Place::Stdout);
    }
    // A loop of links fails here, so the walk below ends.
    let found = match fs::metadata(given) {
        Err(error) if error.kind() == ErrorKind::NotFound => None,
        found => Some(found?),
    };
    if found.as_ref().is_some_and(fs::Metadata::is_dir) || given.to_string_lossy().ends_with(std::path::is_separator) {
        return Err(ErrorKind::IsADirectory.into());
    }
    let mut path = std::path::absolute(given)?;
    let file = loop {
        let (folder, name) = path.parent().zip(path.file_name()).ok_or(ErrorKind::NotFound)?;
        let folder = folder.canonicalize()?;
        // An open descriptor looks like a link to its file, but it is the stream that is meant.
        if found.is_some() && Path::new("/dev/fd").canonicalize().is_ok_and(|own| own == folder) {
            return Ok(match name.to_str() {
                Some("1") => Place::Stdout,
                Some("2") => Place::Stderr,
                _ => Place::Stream,
            });
        }
        match fs::read_link(folder.join(name)) {
            Ok(_) if folder.starts_with("/proc") && folder.ends_with("fd") => return Ok(Place::Stream),
            Ok(target) => path = folder.join(target),
            Err(_) => break folder.join(name),
        }
    };
    match found {
        Some(found) if !found.is_file() => return Ok(Place::Stream),
        Some(_) if is_open_as(&file, Handle::stdout()) => return Ok(Place::Stdout),
        Some(_) if is_open_as(&file, Handle::stderr()) => return Ok(Place::Stderr),
        _ => {}
    }
    ensure_writable(&file)?;
    Draft::beside(&file).map(|_| Place::File(file))
}

fn is_open_as(file: &Path, stream: io::Result<Handle>) -> bool {
    stream.is_ok_and(|stream| Handle::from_path(file).is_ok_and(|file| file == stream))
}

/// Renaming asks only for the right to the folder, and root has the right to any file. So the mode is looked at too.
fn ensure_writable(file: &Path) -> io::Result<()> {
    match fs::metadata(file) {
        Ok(found) if found.permissions().readonly() => Err(io::Error::other("it is read-only")),
        Ok(_) => File::options().write(true).open(file).map(drop),
        Err(_) => Ok(()),
    }
}
