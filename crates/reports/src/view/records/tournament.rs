//! The ranking of a tournament of the prisoner's dilemma.

use base::error::Result;
use base::limits::Limits;
use base::words::{grouped, plural};
use data::{Datum, ListBuilder, Record, latex};
use engine::rules::{Block, Table};
use itertools::Itertools;

use super::numbers;
use super::table::cell_text;
use crate::study::dilemma::{Placing, Tournament};

impl Tournament {
    pub fn record(self, limits: &Limits) -> Result<Datum> {
        let (mut rows, mut ranking) = (Vec::<Vec<_>>::new(), Vec::new());
        for Placing { rank, name, score, wins } in self.ranking {
            let fields =
                [("rank", rank.into()), ("name", name.into()), ("score", Datum::number(score)?), ("wins", wins.into())];
            rows.push(fields.iter().map(|(_, value)| cell_text(value, limits)).try_collect()?);
            ranking.push(Record::of(fields));
        }
        let totals = rows.iter().map(|row| Some(latex::number(&row[2]))).collect_vec();
        let table = Table::new(["rank", "strategy", "score", "matches won"], rows).with_formulas_in(2, totals);
        let twins = if self.self_play { ", and so did each with its twin" } else { "" };
        let caption = format!("Every two played one match of {}{twins}.", plural(grouped(self.rounds), "round"));
        let scores = ListBuilder::try_collect(self.scores.into_iter().map(|row| numbers(row, limits)), limits)?;
        let fields = [("ranking", ListBuilder::try_collect(ranking, limits)?), ("scores", scores)];
        Record::shown_as(fields, vec![Block::Table(table), Block::Paragraph(caption)])
    }
}
