//! The lines that a player types or pipes in.

use std::io::{self, BufRead, IsTerminal, Read};
use std::sync::{Arc, Mutex, PoisonError};

use bouton::{Error, Result};
use rustyline::DefaultEditor;
use rustyline::error::ReadlineError;

use crate::supervisor::{Supervisor, interruption};
use crate::terminal;

const MAX_LINE: usize = 1 << 20;

pub struct Lines {
    editor: Option<Arc<Mutex<DefaultEditor>>>,
}

fn unreadable(error: impl std::fmt::Display) -> Error {
    Error::input(format!("cannot read a move: {error}"))
}

impl Lines {
    /// The line editor writes to standard output, so it is left out if that is kept for the record.
    pub fn open(output_is_taken: bool) -> Result<Self> {
        let is_typed = io::stdin().is_terminal() && io::stdout().is_terminal() && !output_is_taken;
        let editor = is_typed.then(DefaultEditor::new).transpose().map_err(unreadable)?;
        Ok(Self { editor: editor.map(|editor| Arc::new(Mutex::new(editor))) })
    }

    /// The next line, or `None` when the input has ended. A signal ends the wait, which counts against no budget.
    pub fn next(&self, supervisor: &Supervisor) -> Result<Option<String>> {
        supervisor.limits().check()?;
        let editor = self.editor.clone();
        supervisor.wait_for(move || match editor {
            Some(editor) => typed(&mut editor.lock().unwrap_or_else(PoisonError::into_inner)),
            None => piped(),
        })?
    }
}

fn typed(editor: &mut DefaultEditor) -> Result<Option<String>> {
    match terminal::while_editing(|| editor.readline("> ")) {
        Ok(line) => editor.add_history_entry(&line).map(|_| Some(line)).map_err(unreadable),
        Err(ReadlineError::Eof) => Ok(None),
        Err(ReadlineError::Interrupted) => {
            terminal::pass_on_ctrl_c();
            Err(interruption())
        }
        Err(error) => Err(unreadable(error)),
    }
}

fn piped() -> Result<Option<String>> {
    let mut line = Vec::new();
    match io::stdin().lock().take(MAX_LINE as u64).read_until(b'\n', &mut line).map_err(unreadable)? {
        0 => Ok(None),
        MAX_LINE => Err(unreadable("its line is longer than 1 MiB")),
        _ => crate::files::decode(&line).map(Some).map_err(|_| unreadable("it is not UTF-8")),
    }
}
