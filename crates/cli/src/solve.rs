//! `bouton solve` with its certificate, and the checkpoint of any search.

use std::io::{Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use bouton::{Checkpoint, ErrorKind, Result, Session};
use clap::Args;

use crate::arguments::Position;
use crate::destination::{Destination, Held};
use crate::output::{Output, note};
use crate::supervisor::Supervisor;

const SAVE_EVERY: Duration = Duration::from_millis(250);

#[derive(Args)]
pub struct Request {
    #[command(flatten)]
    position: Position,
    /// Write the winner's strategy for `bouton verify`
    #[arg(long, value_name = "FILE")]
    certificate: Option<PathBuf>,
    #[command(flatten)]
    kept: Kept,
}

#[derive(Args)]
pub struct Kept {
    /// Keep solved positions here, and use those that are there
    #[arg(long, value_name = "FILE")]
    checkpoint: Option<PathBuf>,
}

pub fn run(request: &Request, session: &mut Session, supervisor: &Supervisor, output: &Output) -> Result<()> {
    let (program, misere) = (request.position.program(), request.position.misere);
    let certificate = request.certificate.as_deref().map(Destination::new).transpose()?;
    let checkpoint = request.kept.checkpoint.as_deref().map(Destination::of_checkpoint).transpose()?;
    Destination::keep_apart(certificate.iter().chain(&checkpoint))?;
    request.kept.during(session, supervisor, |session| {
        let Some(file) = &certificate else { return output.show(&session.solve(&program, misere)?) };
        let save = |text: Option<String>| {
            if text.is_none() {
                note("Best play can end in a draw, so no certificate was written.");
            }
            text.map_or(Ok(()), |text| file.save(text))
        };
        output.beside([file]).show(&session.solve_with_certificate(&program, misere, save)?)
    })
}

impl Kept {
    /// Does some work with the checkpoint, if there is one. Another thread adds to the file meanwhile.
    pub fn during(
        &self,
        session: &mut Session,
        supervisor: &Supervisor,
        work: impl FnOnce(&mut Session) -> Result<()>,
    ) -> Result<()> {
        let Some(path) = &self.checkpoint else { return work(session) };
        let (mut file, checkpoint) = resume(path, session, supervisor.memory_budget())?;
        let (end, ended) = mpsc::channel::<()>();
        let limits = supervisor.limits();
        let (done, kept) = thread::scope(|scope| {
            let saver = scope.spawn(move || {
                loop {
                    let is_last = ended.recv_timeout(SAVE_EVERY) != Err(RecvTimeoutError::Timeout);
                    let bytes = checkpoint.take_new_bytes();
                    let saved = file.change(|file| {
                        if bytes.is_empty() { Ok(()) } else { file.write_all(&bytes).and_then(|()| file.sync_data()) }
                    });
                    if is_last || saved.is_err() {
                        // Hours of work that cannot be saved are not what was asked for.
                        return saved.inspect_err(|_| limits.time_out());
                    }
                }
            });
            let done = work(session);
            supervisor.stand_down();
            drop(end);
            (done, saver.join().expect("saving does not panic"))
        });
        let done = done.map_err(|error| match error.kind() {
            ErrorKind::Input | ErrorKind::Refuted => error,
            _ => error.with_hint("the work is saved, and the same command goes on from here"),
        });
        kept.and(done)
    }
}

fn resume(path: &Path, session: &mut Session, most_bytes: usize) -> Result<(Held, Checkpoint)> {
    let destination = Destination::of_checkpoint(path)?;
    let name = destination.name();
    let mut file = Held::take(destination, Checkpoint::EMPTY, "run")?;
    let checkpoint =
        session.checkpoint(&file.read(most_bytes)?).map_err(|error| crate::files::cannot_resume(&name, error))?;
    let whole = checkpoint.resumed_bytes() as u64;
    file.change(|file| file.set_len(whole).and_then(|()| file.seek(SeekFrom::Start(whole)).map(drop)))?;
    Ok((file, checkpoint))
}
