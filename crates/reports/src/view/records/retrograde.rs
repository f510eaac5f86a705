//! The table of a backward labelling.

use base::error::Result;
use base::shorten::shortened;
use base::words::grouped;
use data::{Datum, ListBuilder, Record, latex};
use engine::rules::{Block, Lab, Table};
use itertools::Itertools;

use super::list;
use crate::study::retrograde::{Label, Labelling};

/// A table for people has at most this many rows.
const MOST_ROWS: usize = 200;

impl Labelling {
    /// The positions are the followers of `source`, or the tokens on it.
    pub fn record(&self, source: &Datum, lab: &Lab) -> Result<Datum> {
        let rounds = self.0.iter().map(|label| match label.rounds[..] {
            [round] => Ok(round.into()),
            _ => list(label.rounds.iter().copied(), lab.limits),
        });
        let positions = self.0.iter().map(|label| match source {
            Datum::Graph(_) => Ok(label.position.clone().into()),
            game => game.follower(label.position.clone(), lab),
        });
        let fields = [
            ("positions", ListBuilder::try_collect(positions, lab.limits)?),
            ("outcomes", list(self.0.iter().map(|label| Datum::Outcome(label.outcome)), lab.limits)?),
            ("rounds", ListBuilder::try_collect(rounds, lab.limits)?),
        ];
        Record::shown_as(fields, self.blocks())
    }

    fn blocks(&self) -> Vec<Block> {
        // In the order in which they are labelled, with the draws last.
        let round = |label: &&Label| label.rounds.iter().flatten().min().copied().unwrap_or(u32::MAX);
        let first = self.0.iter().sorted_by_key(round).take(MOST_ROWS).collect_vec();
        let rows = first.iter().map(|Label { position, outcome, rounds }| {
            let rounds = rounds.iter().map(|round| round.map_or("-".into(), |round| round.to_string()));
            [shortened(&position.label(), 60), outcome.to_string()].into_iter().chain(rounds).collect_vec()
        });
        let is_partizan = self.0.first().is_some_and(|label| label.position.is_partizan());
        let headings: &[_] = if is_partizan { &["round if Left starts", "round if Right starts"] } else { &["round"] };
        let table = Table::new([&["position", "outcome"], headings].concat(), rows);
        let outcomes = first.iter().map(|label| Some(latex::outcome(label.outcome)));
        let mut shown = vec![Block::Table(table.with_formulas_in(1, outcomes))];
        if self.0.len() > MOST_ROWS {
            let all = grouped(self.0.len());
            shown.push(Block::Paragraph(format!("These are the first {MOST_ROWS} of {all}; --json lists them all.")));
        }
        shown
    }
}
