//! Reading files within a limit.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use bouton::{Error, ErrorKind, Result};

use crate::destination::mark_as_input;

pub fn name(path: &Path) -> String {
    if path == "-" { "standard input".into() } else { path.display().to_string() }
}

/// The bytes of a file, or of standard input for `-`.
pub fn read(path: &Path, most: usize) -> Result<Vec<u8>> {
    if path == "-" {
        return read_from(io::stdin(), path, most);
    }
    mark_as_input(path);
    read_from(File::open(path).map_err(|error| read_failed(path, &error))?, path, most)
}

/// The bytes of a file that is already open.
pub fn read_from(reader: impl Read, path: &Path, most: usize) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    match reader.take((most as u64).saturating_add(1)).read_to_end(&mut bytes) {
        Ok(len) if len <= most => Ok(bytes),
        Ok(_) => Err(Error::input(format!("{} is larger than the limit of {} MiB", name(path), most >> 20))),
        Err(error) => Err(read_failed(path, &error)),
    }
}

/// What to say of a checkpoint whose contents were refused.
pub fn cannot_resume(name: &str, error: Error) -> Error {
    match error.kind() {
        ErrorKind::Input => Error::input(format!("cannot resume from {name}: {error}"))
            .with_hint("the file is left as it is; name another to start afresh"),
        _ => error,
    }
}

fn read_failed(path: &Path, error: &io::Error) -> Error {
    Error::input(format!("cannot read {}: {error}", name(path)))
}

pub fn read_text(path: &Path, most: usize) -> Result<String> {
    decode(&read(path, most)?).map_err(|error| error.in_file(&name(path)))
}

/// UTF-8, or UTF-16 after its byte order mark. A bad byte is an error, since two names may differ in nothing else.
pub fn decode(bytes: &[u8]) -> Result<String> {
    let (text, encoding, is_malformed) = encoding_rs::UTF_8.decode(bytes);
    let Some((before, _)) = text.split_once(char::REPLACEMENT_CHARACTER).filter(|_| is_malformed) else {
        return Ok(text.into_owned());
    };
    let before = bouton::table::plain_lines(before);
    let (line, column) = (before.lines().count(), before.lines().last().map_or(0, |line| line.chars().count()) + 1);
    Err(Error::input(format!("line {line}, column {column}: this byte is not {}", encoding.name())).with_hint(
        "save the file as UTF-8: in Excel as \"CSV UTF-8\", or with `iconv -f windows-1252 -t utf-8` for Western text",
    ))
}
