//! The files that a sequence is written to.

use std::cmp::Ordering;
use std::io::{self, BufRead, Read, Write};

use bouton::{Limits, Result, SequenceRun};

use crate::destination::Destination;
use crate::output::note;

pub fn save_certificate(run: &SequenceRun, file: &Destination) -> Result<()> {
    let Some(proof) = run.certificate()? else {
        note("No period is proved, so no certificate was written.");
        return Ok(());
    };
    file.save(proof)
}

pub fn save_plot(run: &SequenceRun, file: &Destination, is_whole: bool) -> Result<()> {
    let plot = run.plot();
    if is_whole {
        return file.save(plot);
    }
    file.save_unfinished(|earlier| compare_plots(earlier, &plot), |out| out.write_all(plot.as_bytes()))
}

pub fn save_b_file(run: &SequenceRun, file: &Destination, is_whole: bool, limits: &Limits) -> Result<()> {
    if is_whole {
        return file.save_with(|out| write_b_file(run, out, limits));
    }
    file.save_unfinished(|earlier| compare_b_files(earlier, run), |out| write_b_file(run, out, limits))
}

fn write_b_file(run: &SequenceRun, out: &mut impl Write, limits: &Limits) -> io::Result<()> {
    // A period gives values without end. Those that were computed are saved whatever has become of the budget.
    let is_periodic = run.period().is_some();
    (0..).zip(run.values()).try_for_each(|(heap, value)| {
        if is_periodic {
            limits.check().map_err(io::Error::other)?;
        }
        write_line(heap, value, out)
    })
}

fn write_line(heap: u64, value: u64, out: &mut impl Write) -> io::Result<()> {
    let mut digits = itoa::Buffer::new();
    for (number, end) in [(heap, b" "), (value, b"\n")] {
        out.write_all(digits.format(number).as_bytes())?;
        out.write_all(end)?;
    }
    Ok(())
}

/// How far an earlier b-file reaches against the run, if one is the start of the other.
fn compare_b_files(mut earlier: impl BufRead, run: &SequenceRun) -> io::Result<Option<Ordering>> {
    let (mut own, mut theirs) = (Vec::new(), Vec::new());
    for (heap, value) in (0..).zip(run.values()) {
        own.clear();
        theirs.clear();
        write_line(heap, value, &mut own)?;
        earlier.by_ref().take(own.len() as u64).read_until(b'\n', &mut theirs)?;
        if theirs != own {
            return Ok(theirs.is_empty().then_some(Ordering::Less));
        }
    }
    Ok(Some(if earlier.fill_buf()?.is_empty() { Ordering::Equal } else { Ordering::Greater }))
}

/// The same for a plot, whose title has the game and the heaps.
fn compare_plots(earlier: impl Read, plot: &str) -> io::Result<Option<Ordering>> {
    fn subject(picture: &str) -> Option<(&str, u64)> {
        let title = picture.split_once("<title>")?.1.split_once("</title>")?.0;
        let (game, heaps) = title.trim().strip_suffix(" heaps")?.rsplit_once(": ")?;
        Some((game, heaps.replace(',', "").parse().ok()?))
    }
    let mut start = Vec::new();
    earlier.take(plot.len() as u64).read_to_end(&mut start)?;
    let start = String::from_utf8_lossy(&start);
    Ok(subject(&start).zip(subject(plot)).filter(|(old, new)| old.0 == new.0).map(|(old, new)| old.1.cmp(&new.1)))
}
