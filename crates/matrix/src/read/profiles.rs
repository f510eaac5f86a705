//! CSV with a row for each profile: every player's strategy, and then every player's payoff.

use std::ops::Range;

use base::error::{Error, Result};
use base::table::{Row, Table};
use base::words::plural;
use indexmap::IndexSet;
use itertools::Itertools;

use super::cell::{is_payoff, is_single};
use super::layout::counts_up;
use super::spreadsheet::{Block, numbers};
use super::{CsvHints, File, quoted};
use crate::Names;
use crate::players::{Game, check_size, profiles};

const SHAPE: &str = "a row has each player's strategy, and then each player's payoff";

/// Whether a row may be a profile of named strategies.
pub(super) fn is_named(row: &Row) -> bool {
    let (names, payoffs) = row.cells.split_at(row.cells.len().div_ceil(2));
    payoffs.len() > 1 && payoffs.iter().all(|cell| is_payoff(cell)) && !is_payoff(&names[names.len() - 1])
}

/// Where the profiles are, if the table has them.
struct Listing<'a> {
    above: &'a [Row<'a>],
    heading: Option<&'a Row<'a>>,
    body: &'a [Row<'a>],
    strategies: Range<usize>,
    payoffs: Range<usize>,
    /// For each player, in the order in which they come.
    labels: Vec<IndexSet<&'a str>>,
}

/// `None` if the table is a matrix.
pub(super) fn read(table: &Table, hints: CsvHints, file: File) -> Result<Option<(Game, Names)>> {
    match Listing::find(&table.rows) {
        Some(listing) if hints.profiles || listing.is_meant(hints, file)? => listing.game(table, hints, file).map(Some),
        None if hints.profiles => Err(file.error("these rows are no profiles").with_hint(SHAPE)),
        _ => Ok(None),
    }
}

/// What is wrong with a table that is no matrix, if most of its rows begin as profiles of named strategies do.
pub(super) fn misshapen(table: &Table, file: File) -> Option<Error> {
    let names = |row: &Row| row.filled().take_while(|cell| !is_payoff(cell)).count();
    let rows = table.rows.iter().filter(|row| (2..row.filled().count()).contains(&names(row))).collect_vec();
    let row = rows.first().filter(|_| rows.len() >= 4 && 2 * rows.len() > table.rows.len())?;
    let message = format!(
        "this row names {} strategies, and has {} after them",
        names(row),
        plural(row.cells.len() - names(row), "cell")
    );
    (2 * names(row) != row.cells.len()).then(|| file.error_at(row.line, 1, message).with_hint(SHAPE))
}

impl<'a> Listing<'a> {
    fn find(rows: &'a [Row<'a>]) -> Option<Self> {
        let has_payoffs = |row: &Row| row.filled().count() > 3 && row.cells.iter().tail(2).any(|cell| is_payoff(cell));
        let (first, last) = (rows.iter().position(has_payoffs)?, rows.iter().rposition(has_payoffs)?);
        // A row of the same length belongs to them, even if its payoffs are miswritten.
        let last = last + rows[last + 1..].iter().take_while(|row| row.cells.len() == rows[last].cells.len()).count();
        let (above, body) = (&rows[..first], &rows[first..=last]);
        let widths = body.iter().map(|row| row.cells.len()).counts();
        let end = widths.into_iter().max_by_key(|&(width, count)| (count, width))?.0;
        let column = |at| body.iter().map(move |row| row.cell(at));
        let margin = (0..end).take_while(|&at| column(at).all(str::is_empty)).count();
        // pandas and R number the rows.
        let left = margin + usize::from((end - margin) % 2 == 1 && counts_up(column(margin)));
        let players = (end - left) / 2;
        if (end - left) % 2 == 1 || !(2..=32).contains(&players) {
            return None;
        }
        let heading = above.last().filter(|row| row.cells.len() == end && row.filled().count() >= 2 * players);
        let above = &above[..above.len() - usize::from(heading.is_some())];
        let labels = (left..left + players).map(|at| column(at).collect()).collect();
        Some(Self { above, heading, body, strategies: left..left + players, payoffs: left + players..end, labels })
    }

    /// Whether these are profiles, although nobody has said so.
    fn is_meant(&self, hints: CsvHints, file: File) -> Result<bool> {
        if hints.row_labels.is_some() || hints.column_labels.is_some() {
            return Ok(false);
        }
        let is_wordy = |labels: &IndexSet<&str>| labels.iter().all(|label| !is_payoff(label));
        // A matrix may have a player's name, once, before its labels.
        let is_margin = self.body.iter().filter(|row| !row.cell(self.strategies.start).is_empty()).count() == 1;
        let has_words = self.labels[1..].iter().any(is_wordy) && !is_margin;
        let is_payoff_name = |name: &str| ["payoff", "utility"].iter().any(|word| name.to_lowercase().contains(word));
        let is_headed = self.heading.is_some_and(|heading| {
            (self.strategies.start..self.payoffs.end)
                .all(|at| is_payoff_name(heading.cell(at)) == self.payoffs.contains(&at))
        });
        let all = self.labels.iter().fold(1, |product: usize, labels| product.saturating_mul(labels.len()));
        let different = self.body.iter().map(|row| self.strategies.clone().map(|at| row.cell(at)).collect_vec());
        let different = different.unique().count();
        let is_crowd =
            self.labels.len() > 2 && all >= 8 && self.labels.iter().filter(|labels| labels.len() > 1).count() > 1;
        if has_words || is_headed || is_crowd && self.heading.is_some() && 4 * different / 3 >= all.max(self.body.len())
        {
            return Ok(true);
        } else if is_crowd && different == all && all == self.body.len() {
            if !self.labels.iter().flatten().all(|label| is_single(label)) {
                return Ok(true);
            }
            let error =
                file.error_at(self.body[0].line, 1, "each row may be a strategy, or a profile with its payoffs");
            return Err(error.with_hint("--profiles reads the rows as profiles, and --labels none as a matrix"));
        }
        Ok(false)
    }

    fn game(&self, table: &Table, hints: CsvHints, file: File) -> Result<(Game, Names)> {
        let end = self.payoffs.end;
        for row in self.body {
            let empty = (self.strategies.start..end).find(|&at| row.cell(at).is_empty());
            if let Some(at) = empty.or((row.cells.len() > end).then_some(end)) {
                let message = if at < end { "the cell is empty" } else { "this row is longer than the others" };
                return Err(file.error_at(row.line, at + 1, message).with_hint(SHAPE));
            }
        }
        let players =
            self.strategies.clone().map(|at| self.heading.map_or("", |row| row.cell(at)).to_string()).collect_vec();
        self.check_order(&players, file)?;
        let sizes = self.labels.iter().map(IndexSet::len).collect_vec();
        let count =
            check_size(&sizes.iter().map(|&size| size as u64).collect_vec()).map_err(|error| file.error(error))?;
        let rows = self.rows_in_order(&sizes, count, file)?;
        let block = Block { body: self.body, columns: self.payoffs.clone(), may_be_pairs: false };
        let [mut given, _] = numbers(&block, table.separator, hints, file)?;
        let places = rows.iter().flat_map(|row| row * sizes.len()..(row + 1) * sizes.len());
        let cells = places.map(|at| std::mem::take(&mut given[at])).collect_vec();

        let title = self.above.first().map(|row| row.filled().join(", ")).unwrap_or_default();
        let strategies =
            self.labels.iter().map(|labels| labels.iter().map(ToString::to_string).collect()).collect_vec();
        let names = Names::new(title, &players, &strategies, &sizes);
        Ok((Game::new(sizes, &cells, file.limits)?, names))
    }

    /// Fails if the heading of a player's payoffs names only another player.
    fn check_order(&self, players: &[String], file: File) -> Result<()> {
        let Some(heading) = self.heading else { return Ok(()) };
        let words =
            |name: &str| format!(" {} ", name.to_lowercase().replace(|letter: char| !letter.is_alphanumeric(), " "));
        for (player, at) in self.payoffs.clone().enumerate() {
            let names = |other: &usize| words(heading.cell(at)).contains(&words(&players[*other]));
            if !names(&player) && (0..players.len()).any(|other| names(&other)) {
                let message = format!(
                    "{} stands where the payoffs of {} belong",
                    quoted(heading.cell(at)),
                    quoted(&players[player])
                );
                return Err(file
                    .error_at(heading.line, at + 1, message)
                    .with_hint("give the payoffs in the players' order"));
            }
        }
        Ok(())
    }

    /// The row of each profile.
    fn rows_in_order(&self, sizes: &[usize], count: usize, file: File) -> Result<Vec<usize>> {
        let hint = "each profile needs exactly one row; --labels reads the table as a matrix";
        file.limits.ensure_room::<Option<usize>>(count)?;
        let mut rows = vec![None; count];
        for (number, row) in self.body.iter().enumerate() {
            file.limits.check()?;
            let choices = self.labels.iter().zip(self.strategies.clone());
            let place = choices
                .fold(0, |place, (labels, at)| place * labels.len() + labels.get_index_of(row.cell(at)).unwrap_or(0));
            if let Some(earlier) = rows[place].replace(number) {
                let message = format!("line {} has this profile too", self.body[earlier].line);
                return Err(file.error_at(row.line, self.strategies.start + 1, message).with_hint(hint));
            }
        }
        match rows.iter().zip(profiles(sizes)).find(|(row, _)| row.is_none()) {
            None => Ok(rows.into_iter().flatten().collect()),
            Some((_, profile)) => Err(self
                .stray_label(file)
                .unwrap_or_else(|| {
                    let names = profile.iter().zip(&self.labels).map(|(&at, labels)| quoted(labels[at])).join(", ");
                    file.error(format!("no row has the profile {names}"))
                })
                .with_hint(hint)),
        }
    }

    /// A label that only one row has, where others have several, is likely miswritten.
    fn stray_label(&self, file: File) -> Option<Error> {
        self.strategies.clone().find_map(|at| {
            let counts = self.body.iter().map(|row| row.cell(at)).counts();
            let row = self.body.iter().find(|row| counts[row.cell(at)] == 1)?;
            let message = format!("no other row has the strategy {}", quoted(row.cell(at)));
            counts.values().any(|&count| count > 2).then(|| file.error_at(row.line, at + 1, message))
        })
    }
}
