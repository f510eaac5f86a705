//! The stored sweep: a header, and then a line for each finished row. `docs/formats.md` has the format.
//!
//! Lines are only ever added, so a kill can do no worse than to cut the last one short.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::io::{Seek, SeekFrom, Write};
use std::time::{Duration, Instant};

use bouton::{Error, Header, Result};
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use super::Budget;
use super::row::Row;
use crate::destination::{Destination, Held};

pub const HEADER: Header = Header { format: "bouton sweep", version: 1, what: "the checkpoint of a sweep" };
/// The least time between waits for the disk. Only a crash of the whole machine can lose what is written between them.
const SYNC_EVERY: Duration = Duration::from_secs(1);

#[derive(Serialize, Deserialize)]
struct Line<'a> {
    #[serde(borrow)]
    row: &'a RawValue,
    #[serde(skip_serializing_if = "Option::is_none")]
    out_of_seconds: Option<f64>,
}

/// The most that is known of one code.
struct Best {
    row: Row,
    /// The longest time that has been too short for it.
    out_of_seconds: Option<f64>,
}

pub struct Checkpoint {
    file: Held,
    best: HashMap<String, Best>,
    synced: Instant,
}

impl Checkpoint {
    /// Reads the file if there is one, and keeps other sweeps out of it.
    pub fn open(file: Destination, most_bytes: usize) -> Result<Self> {
        let mut file = Held::take(file, &line_of(&HEADER), "sweep")?;
        let bytes = file.read(most_bytes)?;
        let mut checkpoint = Self { file, best: HashMap::new(), synced: Instant::now() };

        let is_new = line_of(&HEADER).starts_with(&bytes) && !bytes.ends_with(b"\n");
        let whole_lines = bytes.iter().rposition(|&byte| byte == b'\n').filter(|_| !is_new).map_or(0, |end| end + 1);
        if !is_new {
            checkpoint.load(&bytes[..whole_lines])?;
        }
        checkpoint.file.change(|file| file.set_len(whole_lines as u64).and(file.seek(SeekFrom::End(0)).map(drop)))?;
        if is_new {
            checkpoint.append(&line_of(&HEADER))?;
        }
        Ok(checkpoint)
    }

    pub fn row(&self, code: &str) -> Option<&Row> {
        self.best.get(code).map(|best| &best.row)
    }

    /// The row of a code, if this budget would add nothing to it.
    pub fn settled(&self, code: &str, budget: Budget) -> Option<&Row> {
        let Best { row, out_of_seconds } = self.best.get(code)?;
        let covered = budget.heaps.is_some_and(|heaps| heaps <= row.heaps);
        let tried = budget.time.is_some_and(|time| Some(time.as_secs_f64()) <= *out_of_seconds);
        (row.period.is_some() || covered || tried).then_some(row)
    }

    /// Saves a row that was computed within a budget, and gives the best row of its code.
    pub fn record(&mut self, row: Row, budget: Budget) -> Result<&Row> {
        let out_of_time = row.period.is_none() && Some(row.heaps) != budget.heaps;
        let out_of_seconds = budget.time.filter(|_| out_of_time).map(|time| time.as_secs_f64());
        self.append(&line_of(&Line { row: serde_json::from_str(&row.json).expect("a row is JSON"), out_of_seconds }))?;
        if self.synced.elapsed() >= SYNC_EVERY {
            self.sync()?;
            self.synced = Instant::now();
        }
        Ok(self.learn(Best { row, out_of_seconds }))
    }

    pub fn sync(&mut self) -> Result<()> {
        self.file.change(|file| file.sync_data())
    }

    fn append(&mut self, line: &[u8]) -> Result<()> {
        self.file.change(|file| file.write_all(line))
    }

    fn load(&mut self, bytes: &[u8]) -> Result<()> {
        let name = self.file.destination().name();
        let refusal = |why: String, advice: &str| {
            Error::input(format!("cannot resume from {name}: {why}"))
                .with_hint(format!("the file is left as it is; {advice}"))
        };
        let lines = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes).split(|&byte| byte == b'\n');
        let mut lines = (1..).zip(lines).filter(|(_, line)| !line.trim_ascii().is_empty());
        HEADER
            .check(lines.next().unwrap_or_default().1)
            .map_err(|error| refusal(error.to_string(), "name another with --checkpoint to start afresh"))?;
        for (number, line) in lines {
            let best = serde_json::from_slice(line).and_then(|Line { row, out_of_seconds }| {
                Ok(Best { row: Row::parse(row.get().into())?, out_of_seconds })
            });
            let advice = "delete that line, and its code is computed again";
            self.learn(best.map_err(|_| refusal(format!("line {number} is damaged"), advice))?);
        }
        Ok(())
    }

    fn learn(&mut self, new: Best) -> &Row {
        match self.best.entry(new.row.code.clone()) {
            Entry::Vacant(place) => &place.insert(new).row,
            Entry::Occupied(place) => {
                let best = place.into_mut();
                if best.out_of_seconds < new.out_of_seconds {
                    best.out_of_seconds = new.out_of_seconds;
                }
                if best.row.falls_short_of(&new.row) {
                    best.row = new.row;
                }
                &best.row
            }
        }
    }
}

fn line_of(value: &impl Serialize) -> Vec<u8> {
    let mut line = serde_json::to_vec(value).expect("the lines have no maps");
    line.push(b'\n');
    line
}
