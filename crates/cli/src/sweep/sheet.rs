//! Where the rows of a sweep are written, and how they are laid out.

use std::collections::HashSet;
use std::io::{self, BufRead, IsTerminal, Read, Write};
use std::path::Path;

use bouton::{Format, Result};

use super::row::Row;
use crate::destination::Destination;
use crate::output::note;
use crate::supervisor::Supervisor;

const CSV_HEADER: &str = "code,game,heaps,period,preperiod,saltus,max,max_at,last,sum\n";
/// The columns of a table after the code, each with a width that most figures fit: a row cannot wait for the widest.
const COLUMNS: [(&str, usize); 6] =
    [("heaps", 10), ("period", 8), ("preperiod", 9), ("saltus", 6), ("max", 5), ("max at", 9)];

/// LaTeX cannot break a table, so a new one begins after so many rows.
const ROWS_ON_A_PAGE: usize = 40;

pub struct Sheet<'a> {
    layout: Layout,
    rows_written: usize,
    out: Destination,
    /// Where rows go as they finish. There is none while the file has earlier rows to keep.
    stream: Option<Box<dyn Write>>,
    /// Whether the checkpoint has all that the file had, so that even a sweep that is cut short may replace it.
    is_replaceable: bool,
    /// Set if the rows share the screen with the progress bar.
    screen: Option<&'a Supervisor>,
}

impl<'a> Sheet<'a> {
    /// Starts the output afresh with the rows that are `kept`, unless that would lose any. The `known` rows are those,
    /// and the ones that are to be bettered.
    pub fn begin(
        out: Option<Destination>,
        format: Format,
        codes: &[String],
        kept: &[&Row],
        known: &[&Row],
        supervisor: &'a Supervisor,
    ) -> Result<Self> {
        let out = out.map_or_else(|| Destination::new(Path::new("-")), Ok)?;
        let format = if format == Format::Text { format_of(out.given()) } else { format };
        let layout = Layout { format, code_width: codes.iter().map(String::len).fold("code".len(), usize::max) };
        let stream = match out.file() {
            Some(_) if !layout.covers(kept, &out)? => None,
            Some(_) => Some(out.save_with(|file| layout.write(kept, file)).and_then(|()| out.append())?),
            None => {
                let mut stream = out.append()?;
                layout.write(kept, &mut stream).map_err(|error| out.failed(error))?;
                Some(stream)
            }
        };
        let is_replaceable = stream.is_some() || layout.covers(known, &out)?;
        let screen = (out.file().is_none() && io::stdout().is_terminal()).then_some(supervisor);
        Ok(Self { layout, rows_written: kept.len(), out, stream, is_replaceable, screen })
    }

    pub fn add(&mut self, row: &Row) -> Result<()> {
        let Some(stream) = &mut self.stream else { return Ok(()) };
        let line = self.layout.line_after(self.rows_written, row);
        self.rows_written += 1;
        let mut write = || stream.write_all(line.as_bytes());
        match self.screen {
            Some(supervisor) => supervisor.without_progress(write),
            None => write(),
        }
        .map_err(|error| self.out.failed(error))
    }

    /// Ends the output. A file is replaced by one with these rows, which are in the order of the codes.
    pub fn finish(self, rows: &[&Row], is_whole: bool) -> Result<()> {
        let Self { layout, out, stream, is_replaceable, .. } = self;
        if let Some(mut stream) = stream.filter(|_| out.file().is_none()) {
            return stream.write_all(layout.footer().as_bytes()).map_err(|error| out.failed(error));
        }
        if !(is_whole || is_replaceable || layout.covers(rows, &out)?) {
            note(&format!("{} has rows that this sweep lacks, and is left as it is until the sweep ends.", out.name()));
            return Ok(());
        }
        out.save_with(|file| layout.write(rows, file).and_then(|()| file.write_all(layout.footer().as_bytes())))
    }
}

fn format_of(file: &Path) -> Format {
    match file.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
        Some("csv") => Format::Csv,
        Some("json" | "jsonl") => Format::Json,
        _ => Format::Text,
    }
}

struct Layout {
    format: Format,
    code_width: usize,
}

impl Layout {
    fn write(&self, rows: &[&Row], stream: &mut impl Write) -> io::Result<()> {
        stream.write_all(self.header().as_bytes())?;
        rows.iter().enumerate().try_for_each(|(at, row)| stream.write_all(self.line_after(at, row).as_bytes()))
    }

    /// Whether a table of these rows has every line that is in the file.
    fn covers(&self, rows: &[&Row], out: &Destination) -> Result<bool> {
        let Some(mut earlier) = out.earlier()? else { return Ok(true) };
        // The padding and the rule depend on the longest code.
        let words = |line: &str| line.trim().trim_start_matches('-').split_whitespace().collect::<Vec<_>>().join(" ");
        let frame = format!("{}{}\n", self.header(), self.footer());
        let lines: HashSet<_> = frame.lines().map(words).chain(rows.iter().map(|row| words(&self.line(row)))).collect();
        loop {
            let mut line = Vec::new();
            earlier.by_ref().take(1 << 16).read_until(b'\n', &mut line).map_err(|error| out.failed(error))?;
            let found = words(&String::from_utf8_lossy(&line));
            if !line.ends_with(b"\n") {
                // A full disk can have cut the last line short.
                return Ok(line.len() < 1 << 16 && lines.iter().any(|own| own.starts_with(&found)));
            }
            if !lines.contains(&found) {
                return Ok(false);
            }
        }
    }

    fn header(&self) -> String {
        let titles = self.table_line("code", COLUMNS.map(|(title, _)| title.into()));
        match self.format {
            Format::Json => String::new(),
            Format::Csv => CSV_HEADER.into(),
            Format::Latex => format!("\\begin{{tabular}}{{l{}}}\n{titles}\\hline\n", "r".repeat(COLUMNS.len())),
            _ => format!("{titles}{}\n", "-".repeat(titles.trim_end().len())),
        }
    }

    fn footer(&self) -> &str {
        if self.format == Format::Latex { "\\end{tabular}\n" } else { "" }
    }

    fn line_after(&self, rows: usize, row: &Row) -> String {
        let begins_page = self.format == Format::Latex && rows > 0 && rows.is_multiple_of(ROWS_ON_A_PAGE);
        if begins_page { format!("{}\n{}{}", self.footer(), self.header(), self.line(row)) } else { self.line(row) }
    }

    fn line(&self, row: &Row) -> String {
        let figures = |none: &str| {
            [Some(row.heaps), row.period, row.preperiod, row.saltus, row.max, row.max_at]
                .map(|figure| figure.map_or(none.into(), |figure| figure.to_string()))
        };
        match self.format {
            Format::Json => format!("{}\n", row.json),
            // Quotes around the text, and only there, are the one mark of a type that CSV has.
            Format::Csv => {
                let (code, game) = (&row.code, row.game.replace('"', "\"\""));
                let last = row.last.map(|last| last.to_string()).unwrap_or_default();
                format!("\"{code}\",\"{game}\",{},{last},{}\n", figures("").join(","), row.sum)
            }
            _ => self.table_line(&row.code, figures("-")),
        }
    }

    fn table_line(&self, code: &str, cells: [String; COLUMNS.len()]) -> String {
        if self.format == Format::Latex {
            return format!("{code} & {} \\\\\n", cells.join(" & "));
        }
        let cells: String = cells.iter().zip(COLUMNS).map(|(cell, (_, width))| format!("  {cell:>width$}")).collect();
        format!("{code:width$}{cells}\n", width = self.code_width)
    }
}
