//! The interactive prompt, with history and completion.

use std::sync::Arc;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use bouton::host::Dialogue;
use bouton::{Error, ErrorKind, Result, Session};
use rustyline::completion::Completer;
use rustyline::error::ReadlineError;
use rustyline::history::FileHistory;
use rustyline::{CompletionType, Config, Context, Editor, Helper, Highlighter, Hinter, Validator};

use crate::output::{Output, complain, is_closed_pipe, note, text_of};
use crate::supervisor::{Supervisor, TICK};
use crate::{history, terminal};

/// How long an entry has to stop by itself, before the prompt goes on without it.
const GRACE: Duration = Duration::from_millis(500);

#[derive(Helper, Highlighter, Hinter, Validator)]
struct Names(Vec<String>);

impl Completer for Names {
    type Candidate = String;

    fn complete(&self, line: &str, cursor: usize, _: &Context) -> rustyline::Result<(usize, Vec<String>)> {
        // These are the tabs of a pasted indent.
        if line[..cursor].trim().is_empty() {
            return Ok((cursor, Vec::new()));
        }
        let start = line[..cursor].trim_end_matches(|letter: char| letter.is_alphanumeric() || letter == '_').len();
        Ok((start, self.0.iter().filter(|name| name.starts_with(&line[start..cursor])).cloned().collect()))
    }
}

type Terminal = Editor<Names, FileHistory>;

pub fn run(dialogue: Dialogue, supervisor: &Supervisor, output: &Output) -> Result<()> {
    let broken = |error: ReadlineError| Error::input(format!("cannot use the terminal: {error}"));
    let config = Config::builder().completion_type(CompletionType::List).max_history_size(2000).map_err(broken)?;
    let (config, dialogue) = (config.build(), Arc::new(dialogue));
    let open = |history| Terminal::with_history(config.clone(), history).map_err(broken);
    let mut terminal = open(history::load(&config).unwrap_or_else(|| FileHistory::with_config(&config)))?;
    supervisor.attend_prompt();
    note(concat!(
        "bouton ",
        env!("CARGO_PKG_VERSION"),
        ". Try solve(nim(3, 4, 5)) or help; Tab completes, Ctrl-D leaves."
    ));
    loop {
        supervisor.stand_down();
        terminal.set_helper(Some(Names(dialogue.completions())));
        let entry = match terminal::while_editing(|| read_entry(&mut terminal)) {
            Ok(entry) => entry,
            Err(ReadlineError::Interrupted) => continue,
            Err(ReadlineError::Eof) => return Ok(()),
            Err(error) => return Err(broken(error)),
        };
        if terminal.add_history_entry(&entry).unwrap_or(false) {
            history::add(&entry, &config);
        }
        let program = match entry.split_whitespace().collect::<Vec<_>>()[..] {
            ["quit" | "exit" | "quit()" | "exit()"] => return Ok(()),
            ["help" | "?"] => "help()".into(),
            ["help", name] if !name.starts_with('(') => format!("help({name:?})"),
            _ => entry,
        };
        let Err(error) = answer(program, dialogue.clone(), supervisor, output) else { continue };
        if is_closed_pipe(&error) {
            return Err(error);
        }
        output.show_finished(&error);
        complain(&error);
        // Ctrl-C also cancels the rest of a paste, which the editor holds.
        if error.kind() == ErrorKind::Interrupted {
            terminal = open(std::mem::take(terminal.history_mut()))?;
        }
    }
}

enum Message {
    Text(String),
    End(Result<()>),
}

/// Runs an entry on a thread of its own, which is left behind if it is in one long operation when told to stop.
fn answer(program: String, dialogue: Arc<Dialogue>, supervisor: &Supervisor, output: &Output) -> Result<()> {
    let (limits, format) = (supervisor.watch_another(), output.format());
    let (own_limits, (sender, messages)) = (limits.clone(), mpsc::sync_channel(0));
    let work = move || {
        let result = dialogue.run(&program, &own_limits, |answer| {
            let _ = sender.send(Message::Text(text_of(&answer, format, &own_limits)?));
            Ok(())
        });
        let _ = sender.send(Message::End(result));
    };
    let started = thread::Builder::new().stack_size(8 << 20).spawn(work);
    started.map_err(Error::no_thread)?;
    let mut told_to_stop = None;
    loop {
        match messages.recv_timeout(TICK) {
            Ok(Message::Text(text)) => output.print(&text).inspect_err(|_| limits.interrupt())?,
            Ok(Message::End(result)) => return result,
            Err(RecvTimeoutError::Disconnected) => return Err(Error::input("this entry met a fault in bouton")),
            Err(RecvTimeoutError::Timeout) => match limits.check() {
                Err(reason) if told_to_stop.get_or_insert_with(Instant::now).elapsed() > GRACE => return Err(reason),
                _ => {}
            },
        }
    }
}

/// Reads lines until they make whole statements. An empty line ends the entry as it stands.
fn read_entry(terminal: &mut Terminal) -> rustyline::Result<String> {
    let mut entry = terminal.readline("> ")?;
    while Session::is_unfinished(&entry) {
        let line = terminal.readline(". ")?;
        if line.trim().is_empty() {
            break;
        }
        entry = format!("{entry}\n{line}");
    }
    Ok(entry)
}
