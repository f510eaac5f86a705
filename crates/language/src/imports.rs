//! A program with the files that it imports, as one list of statements.

use std::collections::HashSet;
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use base::error::{Error, Place, Result, Source};
use base::words::{grouped, join};
use engine::rules::Lab;

use super::names::Globals;
use super::parser::{self, Entry};
use super::parser_notation::downs;
use super::syntax::Statement;

const MAX_FILES: usize = 1000;
const MAX_DEPTH: usize = 100;
/// Of all the imported files together, in bytes.
const MAX_TEXT: usize = 16 << 20;

pub(super) struct Step {
    pub statement: Statement,
    pub source: Arc<Source>,
    pub is_imported: bool,
}

/// Reads and parses every file, so that a program with a mistake of syntax anywhere is not begun.
pub(super) fn program(source: Source, globals: &Globals, lab: &Lab) -> Result<Vec<Step>> {
    let mut files = Files { all: Vec::new(), open: Vec::new(), bytes: 0, lab };
    files.add(source)?;
    let mut bound = globals.cells.keys().filter(|name| downs(name).is_some()).cloned().collect();
    let (mut parsed, mut steps) = (files.parse(&mut bound)?, Vec::new());
    files.list_steps(0, &mut parsed, &mut steps);
    Ok(steps)
}

struct File {
    source: Arc<Source>,
    /// Its name without `.` and `..`. Through a link that may be another file's, so the texts are compared too.
    path: PathBuf,
    /// The number of the file of each of its `import` statements.
    imports: Vec<usize>,
}

struct Files<'a> {
    /// The program itself is the first.
    all: Vec<File>,
    /// The files whose imports are being read, each imported by the one before.
    open: Vec<usize>,
    bytes: usize,
    lab: &'a Lab<'a>,
}

impl Files<'_> {
    fn add(&mut self, source: Source) -> Result<usize> {
        let (number, source) = (self.all.len(), Arc::new(source));
        self.all.push(File { source: source.clone(), path: tidy(&source.name), imports: Vec::new() });
        self.open.push(number);
        for (name, place) in parser::imports(&source)? {
            let imported = self.import(&name, &place).map_err(|error| error.at(&place))?;
            self.all[number].imports.push(imported);
        }
        self.open.pop();
        Ok(number)
    }

    fn import(&mut self, written: &str, place: &Place) -> Result<usize> {
        self.lab.limits.check()?;
        let name = beside(&place.source.name, written)?;
        let (text, path) = (self.lab.read_import(&name)?, tidy(&name));
        if let Some(known) = self.all.iter().position(|file| file.path == path && file.source.text == text) {
            let Some(first) = self.open.iter().position(|&open| open == known) else { return Ok(known) };
            let cycle = self.open[first..].iter().chain([&known]).map(|&file| &self.all[file].source.name);
            return Err(Error::input(format!("these files import one another: {}", join(cycle, " → ")))
                .with_hint("put what they share in a file of its own"));
        }
        self.bytes += text.len();
        if self.all.len() > MAX_FILES || self.open.len() > MAX_DEPTH || self.bytes > MAX_TEXT {
            let (files, mebibytes) = (grouped(MAX_FILES), MAX_TEXT >> 20);
            return Err(Error::input(format!(
                "a program imports at most {files} files, {MAX_DEPTH} deep and of {mebibytes} MiB in all"
            )));
        }
        self.add(Source { name, text })
    }

    /// A name like `v` that one file binds for all changes how the others are read, so they may be parsed again.
    fn parse(&self, bound: &mut HashSet<String>) -> Result<Vec<Vec<Entry>>> {
        loop {
            let parse = |file: &File| self.lab.limits.check().and_then(|()| parser::parse(&file.source, bound));
            let (parsed, known) = (self.all.iter().map(parse).collect::<Vec<_>>(), bound.len());
            for entry in parsed.iter().flatten().flatten() {
                if let Entry::Statement(Statement::Bind((names, _))) = entry {
                    names.map(&mut |name| bound.extend(downs(name).map(|_| name.clone())));
                }
            }
            if bound.len() == known || self.all.len() == 1 {
                return parsed.into_iter().collect();
            }
        }
    }

    /// A file gives up its statements where it is first imported, and has none after that.
    fn list_steps(&self, number: usize, parsed: &mut [Vec<Entry>], steps: &mut Vec<Step>) {
        let File { source, imports, .. } = &self.all[number];
        let mut imports = imports.iter();
        for entry in std::mem::take(&mut parsed[number]) {
            match entry {
                Entry::Statement(statement) => {
                    steps.push(Step { statement, source: source.clone(), is_imported: number > 0 })
                }
                Entry::Import => self.list_steps(*imports.next().expect("each import was read"), parsed, steps),
            }
        }
    }
}

/// The name of the file that `importer` means by `written`.
fn beside(importer: &str, written: &str) -> Result<String> {
    if written.is_empty() {
        return Err(Error::input("the name of the file to import is empty"));
    }
    let name = Path::new(importer).parent().unwrap_or(Path::new("")).join(written).display().to_string();
    // A host may take this one for standard input.
    Ok(if name == "-" { "./-".into() } else { name })
}

fn tidy(name: &str) -> PathBuf {
    let mut path = PathBuf::new();
    for component in Path::new(name).components() {
        match component {
            Component::CurDir => {}
            Component::ParentDir if path.file_name().is_some() => drop(path.pop()),
            _ => path.push(component),
        }
    }
    path
}
