//! `bouton sequence`: the run, its checkpoints and its files.

mod results;

use std::path::PathBuf;
use std::time::{Duration, Instant};

use bouton::{ErrorKind, Result, SequenceRun, Session};

use crate::arguments::Sequence;
use crate::destination::{Destination, Held};
use crate::output::{Output, first_failure};
use crate::supervisor::Supervisor;

/// The least time between checkpoints. Large ones are spaced out so that saving takes a twentieth of the time.
const SAVE_EVERY: Duration = Duration::from_secs(1);
const WORK_PER_SAVE: u32 = 20;

pub fn run(request: &Sequence, session: &mut Session, supervisor: &Supervisor, output: &Output) -> Result<()> {
    let mut run = session.sequence(&request.rules)?;
    let destination = |path: &Option<PathBuf>| path.as_deref().map(Destination::new).transpose();
    let files = [destination(&request.out)?, destination(&request.plot)?, destination(&request.certificate)?];
    let checkpoint = request.checkpoint.as_deref().map(Destination::of_checkpoint).transpose()?;
    Destination::keep_apart(files.iter().flatten().chain(&checkpoint))?;
    let output = output.beside(files.iter().flatten());
    let [b_file, plot, certificate] = &files;
    // Each of these fails at once for a game that cannot have it.
    if certificate.is_some() {
        run.certificate()?;
    }
    let mut checkpoint = checkpoint.map(|file| resume(&mut run, file, supervisor.memory_budget())).transpose()?;
    if b_file.is_some() || plot.is_some() {
        run.keep_all_values();
    }
    if checkpoint.is_some() || files.iter().any(Option::is_some) {
        supervisor.be_patient();
    }

    supervisor.show_total(request.heaps);
    let (progress, kept) = match &mut checkpoint {
        Some(checkpoint) => advance_and_save(&mut run, request.heaps, checkpoint),
        None => (run.advance(request.heaps), Ok(())),
    };
    match &progress {
        Err(error) if error.kind() == ErrorKind::Input => return progress,
        Err(_) => supervisor.stand_down(),
        Ok(()) => supervisor.clear_progress(),
    }

    // One file that fails does not cost the others, or the report.
    let is_whole = progress.is_ok() && (kept.is_ok() || is_finished(&run, request.heaps));
    let saved = [
        certificate.iter().try_for_each(|file| results::save_certificate(&run, file)),
        plot.iter().try_for_each(|file| results::save_plot(&run, file, is_whole)),
        b_file.iter().try_for_each(|file| results::save_b_file(&run, file, is_whole, supervisor.limits())),
    ];
    supervisor.stand_down();
    let shown = run.report().and_then(|report| output.show(&report));
    let progress = progress.map_err(|error| match (&checkpoint, &kept) {
        (Some(_), Ok(())) => error.with_hint("the work is saved, and the same command goes on from here"),
        (Some(_), Err(_)) => error,
        (None, _) => error.with_hint("with --checkpoint FILE, a run can be taken up again"),
    });
    first_failure([kept].into_iter().chain(saved).chain([shown, progress]))
}

fn resume(run: &mut SequenceRun, file: Destination, most_bytes: usize) -> Result<Held> {
    let name = file.name();
    let mut checkpoint = Held::take(file, &run.checkpoint()?, "run")?;
    run.resume(&checkpoint.read(most_bytes)?).map_err(|error| crate::files::cannot_resume(&name, error))?;
    Ok(checkpoint)
}

fn is_finished(run: &SequenceRun, heaps: Option<u64>) -> bool {
    run.period().is_some() || Some(run.heaps()) == heaps
}

/// Works in slices of a fraction of a second, and saves between them when it is time to. Tells how the work and
/// the saving went.
fn advance_and_save(run: &mut SequenceRun, heaps: Option<u64>, checkpoint: &mut Held) -> (Result<()>, Result<()>) {
    let (mut slice, mut next_save) = (1 << 12, Instant::now() + SAVE_EVERY);
    loop {
        let began = Instant::now();
        let mut progress = run.advance(Some((run.heaps() + slice).min(heaps.unwrap_or(u64::MAX))));
        if progress.is_ok() && run.period().is_some() {
            progress = run.advance(heaps);
        }
        slice = if began.elapsed() < SAVE_EVERY / 4 { slice * 2 } else { slice.div_ceil(2) };
        let stops = progress.is_err() || is_finished(run, heaps);
        if stops || Instant::now() >= next_save {
            let began = Instant::now();
            let kept = run.checkpoint().and_then(|bytes| checkpoint.save(&bytes));
            if stops || kept.is_err() {
                return (progress, kept);
            }
            next_save = Instant::now() + SAVE_EVERY.max(began.elapsed() * WORK_PER_SAVE);
        }
    }
}
