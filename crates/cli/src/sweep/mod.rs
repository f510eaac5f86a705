//! `bouton sweep`: which codes are left to do, and where their rows go.

mod checkpoint;
mod codes;
mod row;
mod sheet;

use std::path::PathBuf;
use std::time::{Duration, Instant};

use bouton::{Format, Limits, Result, Sweep};
use clap::{Args, value_parser};
use indicatif::HumanCount;

use crate::arguments::{Options, seconds};
use crate::destination::Destination;
use crate::output::{first_failure, note};
use crate::supervisor::Supervisor;
use checkpoint::Checkpoint;
pub use checkpoint::HEADER as CHECKPOINT_HEADER;
use row::Row;
use sheet::Sheet;

const DEFAULT_TIME_PER_GAME: Duration = Duration::from_secs(1);

#[derive(Args)]
pub struct Request {
    /// Codes such as 0.137, patterns such as '0.???', or files of them; - is standard input
    #[arg(required = true)]
    codes: Vec<String>,
    /// Cover heaps 0 to N - 1 of each game and no more
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(..=1 << 60), allow_negative_numbers = true)]
    heaps: Option<u64>,
    /// Give up a game after this long [default: 1, or no limit with --heaps]
    #[arg(long, value_name = "SECONDS", value_parser = seconds, allow_negative_numbers = true)]
    time_per_game: Option<Duration>,
    /// Write the rows here: CSV for .csv, JSON lines for .json or .jsonl, or else a table
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Save the rows here as they finish, and resume from here [default: the --out FILE with .checkpoint added]
    #[arg(long, value_name = "FILE")]
    checkpoint: Option<PathBuf>,
}

/// What one game may take.
#[derive(Clone, Copy)]
struct Budget {
    heaps: Option<u64>,
    time: Option<Duration>,
}

pub fn run(request: &Request, options: &Options, supervisor: &Supervisor) -> Result<()> {
    let time = request.time_per_game.or(request.heaps.is_none().then_some(DEFAULT_TIME_PER_GAME));
    let budget = Budget { heaps: request.heaps, time };
    let whole = codes::read(&request.codes)?;
    let (out, checkpoint) = destinations(request)?;
    let mut checkpoint = checkpoint.map(|file| Checkpoint::open(file, supervisor.memory_budget())).transpose()?;
    supervisor.be_patient();

    let settled = |code: &str| checkpoint.as_ref()?.settled(code, budget);
    let kept: Vec<_> = whole.codes().iter().filter_map(|code| settled(code)).collect();
    let mut rest = Sweep::new(whole.codes().iter().filter(|code| settled(code).is_none()))?;
    if let Some(time) = time {
        rest = rest.with_time_per_game(time, Instant::now);
    }
    if options.no_shortcuts {
        rest = rest.without_shortcuts();
    }
    let known: Vec<_> = whole.codes().iter().filter_map(|code| checkpoint.as_ref()?.row(code)).collect();
    let mut sheet = Sheet::begin(out, options.format(), whole.codes(), &kept, &known, supervisor)?;
    let (kept, mut computed) = (kept.len(), 0);

    let progress = rest.run(budget.heaps, supervisor.limits(), |_, answer| {
        // A finished row is written even if the sweep has just been told to stop.
        let row = Row::parse(answer.render(Format::Json, &Limits::default())?).expect("the library writes rows");
        computed += 1;
        match &mut checkpoint {
            Some(checkpoint) => sheet.add(checkpoint.record(row, budget)?),
            None => sheet.add(&row),
        }
    });
    supervisor.stand_down();

    let Some(mut checkpoint) = checkpoint else {
        let progress = progress.map_err(|error| error.with_hint("with --out FILE, a sweep can be taken up again"));
        return progress.and(sheet.finish(&[], true));
    };
    let synced = checkpoint.sync();
    let rows: Vec<_> = whole.codes().iter().filter_map(|code| checkpoint.row(code)).collect();
    let finished = sheet.finish(&rows, progress.is_ok());
    let [all, proved, computed, kept] =
        [whole.codes().len(), rows.iter().filter(|row| row.period.is_some()).count(), computed, kept]
            .map(|count| HumanCount(count as u64));
    note(&format!("Periods proved: {proved} of {all}. Rows computed: {computed}; kept from the checkpoint: {kept}."));
    first_failure([synced, finished, progress])
        .map_err(|error| error.with_hint("the rows are saved, and the same command goes on from here"))
}

/// The files for the rows and for the checkpoint.
fn destinations(request: &Request) -> Result<(Option<Destination>, Option<Destination>)> {
    let out = request.out.as_deref().map(Destination::new).transpose()?;
    let beside_out = out.as_ref().and_then(Destination::file).map(|out| out.with_added_extension("checkpoint"));
    let checkpoint =
        request.checkpoint.clone().or(beside_out).as_deref().map(Destination::of_checkpoint).transpose()?;
    Destination::keep_apart(out.iter().chain(&checkpoint))?;
    Ok((out, checkpoint))
}
