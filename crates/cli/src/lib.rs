//! The `bouton` command, as a function, so that the Python package can install it too. This interface may change
//! in any release.

#![doc(hidden)]

mod arguments;
mod destination;
mod discover;
mod draw;
mod files;
mod history;
mod lines;
mod memory;
mod nash;
mod output;
mod pdf;
mod play;
mod progress;
mod prompt;
mod prove;
mod quotient;
mod sequence;
mod shell_help;
mod signals;
mod solve;
mod supervisor;
mod sweep;
mod terminal;

use std::ffi::OsString;
use std::io::IsTerminal;
use std::path::Path;

use bouton::host::{Dialogue, SharedSession};
use bouton::{Error, Format, Result, Session};
use clap::Parser;
use unicode_normalization::UnicodeNormalization;

use arguments::{Arguments, Command, Options};
pub use draw::PictureFormat;
pub use memory::{default_memory_budget, memory_in_use};
use output::Output;
pub use pdf::pdf;
use supervisor::Supervisor;

/// The longest script, in bytes.
const MAX_SCRIPT: usize = 16 << 20;
/// The longest file that a program reads.
const MAX_DATA: usize = 256 << 20;

/// Runs a command line, whose first word is the program's name, and gives its exit status.
///
/// It takes over the signals that stop a process and may end the process, so it is the last thing that a program does.
pub fn main(command_line: impl IntoIterator<Item = OsString>) -> u8 {
    let Arguments { command, options } = Arguments::parse_from(command_line);
    let supervisor = Supervisor::start(&options);
    let output = Output::new(options.format(), &supervisor);
    let mut session = new_session(&options, &supervisor);

    let result = execute(command, &options, &mut session, &supervisor, &output);
    supervisor.stand_down();
    // Freeing large tables takes time, and the system is about to take them back anyway.
    std::mem::forget(session);
    supervisor.finish(result.map_or_else(|error| output::complain(&error), |()| 0))
}

fn new_session(options: &Options, supervisor: &Supervisor) -> Session {
    let session = Session::new(supervisor.limits().clone()).with_files(read_data);
    if options.no_shortcuts { session.without_shortcuts() } else { session }
}

/// The text of a file that a program reads. Accents are composed, so that `ö` is one name however it was saved.
pub fn read_data(name: &str) -> Result<String> {
    files::read_text(Path::new(name), MAX_DATA).map(|text| if text.is_ascii() { text } else { text.nfc().collect() })
}

fn execute(
    command: Option<Command>,
    options: &Options,
    session: &mut Session,
    supervisor: &Supervisor,
    output: &Output,
) -> Result<()> {
    match command {
        None if std::io::stdin().is_terminal() => {
            let dialogue = Dialogue::new(SharedSession::default().with_files(read_data), !options.no_shortcuts);
            prompt::run(dialogue, supervisor, output)
        }
        None => run(Path::new("-"), &files::read_text(Path::new("-"), MAX_SCRIPT)?, session, output),
        Some(Command::Run { file, kept }) => {
            // A script that is read first cannot be taken for the checkpoint.
            let script = files::read_text(&file, MAX_SCRIPT)?;
            kept.during(session, supervisor, |session| run(&file, &script, session, output))
        }
        Some(Command::Eval { program, kept }) => kept.during(session, supervisor, |session| {
            let answer = session.eval(&program).inspect_err(|error| output.show_finished(error))?;
            answer.map_or(Ok(()), |answer| output.show(&answer))
        }),
        Some(Command::Solve(request)) => solve::run(&request, session, supervisor, output),
        // Refused now, and not after a run of hours.
        Some(Command::Sequence(_)) if output.format() == Format::Csv => {
            Err(Error::input("the report on a sequence is no table for CSV").with_hint("--out FILE writes its values"))
        }
        Some(Command::Sequence(request)) => sequence::run(&request, session, supervisor, output),
        Some(Command::Sweep(request)) => sweep::run(&request, options, supervisor),
        Some(Command::Discover(request)) => output.show(&request.answer(session)?),
        Some(Command::Prove(request)) => prove::run(&request, session, output),
        Some(Command::Quotient(request)) => quotient::run(&request, session, supervisor, output),
        Some(Command::Nash(request)) => nash::run(&request, session, output),
        Some(Command::Verify { file }) => {
            output.show(&session.verify(&files::read_text(&file, supervisor.memory_budget())?)?)
        }
        Some(Command::Play(request)) => {
            play::run(&request, || new_session(options, supervisor), supervisor, output.format())
        }
        Some(Command::Draw(request)) => draw::run(&request, session),
        Some(Command::Rules { name }) => output.show(&session.catalogue(name.as_deref())?),
        Some(Command::Completions { shell }) => shell_help::completions(shell),
        Some(Command::Man { out }) => shell_help::man(out.as_deref()),
    }
}

fn run(file: &Path, script: &str, session: &mut Session, output: &Output) -> Result<()> {
    let result = session.run(&files::name(file), script, |answer| output.show(&answer));
    result.inspect_err(|error| output.show_finished(error))
}
