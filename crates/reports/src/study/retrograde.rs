//! The table of a backward labelling: who wins each position, and in which round that was found.

use base::error::Result;
use base::words::grouped;
use data::{Datum, ListBuilder, Record, latex};
use engine::position::Position;
use engine::rules::{Block, Lab, Table};
use values::{Outcome, Player};

/// A table for people has at most this many rows.
const MOST_ROWS: usize = 200;

/// The labels of `positions`, which are the followers of `source` or the tokens on it.
pub fn retrograde(positions: Vec<Position>, source: &Datum, lab: &Lab) -> Result<Datum> {
    let is_partizan = positions.first().is_some_and(|first| first.is_partizan());
    let movers = &Player::BOTH[..1 + usize::from(is_partizan)];
    let mut labels: Vec<(Outcome, Vec<Option<u32>>)> = Vec::new();
    for position in &positions {
        let spot = position.spot(lab)?;
        let results = spot.chart.graph.results(position.mode().misere, lab.limits)?;
        let rounds = movers.iter().map(|&mover| results.round(spot.number, mover)).collect();
        lab.limits.push(&mut labels, (results.outcome(spot.number), rounds))?;
    }

    // In the order in which they are labelled, with the draws last.
    let mut order: Vec<usize> = (0..positions.len()).collect();
    order.sort_by_key(|&index| labels[index].1.iter().flatten().min().copied().unwrap_or(u32::MAX));
    let row = |&index: &usize| {
        let (outcome, rounds) = &labels[index];
        let rounds = rounds.iter().map(|round| round.map_or("-".into(), |round| round.to_string()));
        [base::shorten::shortened(&positions[index].label(), 60), outcome.to_string()]
            .into_iter()
            .chain(rounds)
            .collect()
    };
    let headings: &[_] = if is_partizan { &["round if Left starts", "round if Right starts"] } else { &["round"] };
    let header = ["position", "outcome"].iter().chain(headings).map(|heading| heading.to_string()).collect();
    let table = Table { header, rows: order.iter().take(MOST_ROWS).map(row).collect(), footer: Vec::new() };
    let outcomes = order.iter().take(MOST_ROWS).map(|&index| Some(latex::outcome(labels[index].0)));
    let mut shown = vec![table.with_formulas_in(1, outcomes)];
    if positions.len() > MOST_ROWS {
        let all = grouped(positions.len());
        shown.push(Block::Paragraph(format!("These are the first {MOST_ROWS} of {all}; --json lists them all.")));
    }

    let rounds = labels.iter().map(|(_, rounds)| match rounds[..] {
        [round] => Ok(round.into()),
        _ => ListBuilder::collect(rounds.iter().map(|&round| round.into()), lab.limits),
    });
    let follower = |position: Position| match source {
        Datum::Graph(_) => Ok(position.into()),
        game => game.follower(position, lab),
    };
    let fields = [
        ("positions", ListBuilder::try_collect(positions.into_iter().map(follower), lab.limits)?),
        ("outcomes", ListBuilder::collect(labels.iter().map(|&(outcome, _)| Datum::Outcome(outcome)), lab.limits)?),
        ("rounds", ListBuilder::try_collect(rounds, lab.limits)?),
    ];
    Record::shown_as(fields, shown)
}
