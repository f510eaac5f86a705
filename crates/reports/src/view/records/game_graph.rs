//! A game graph or a game tree as a record, and back.

use base::error::Result;
use base::limits::Limits;
use base::words::join;
use data::{Datum, ListBuilder, Record, latex};
use engine::position::Position;
use engine::rules::{Block, Table};
use values::Player;

use super::list;
use crate::study::game_graph::{Arrow, GameGraph, Shape};

impl GameGraph {
    pub fn from_record(value: &Datum) -> Option<Self> {
        let Datum::Record(record) = value else { return None };
        let items = |field| Some(record.get(field)?.as_list()?.iter());
        let arrow = |item: Datum| {
            let Datum::Record(item) = item else { return None };
            let index = |field| item.get(field)?.size(field).ok();
            Some(Arrow { from: index("from")?, to: index("to")?, player: item.get("player")?.player().ok() })
        };
        let outcome = |item| if let Datum::Outcome(outcome) = item { Some(outcome) } else { None };
        Some(Self {
            shape: if *record.get("is_tree")? == Datum::Bool(true) { Shape::Tree } else { Shape::Graph },
            positions: items("positions")?.map(|item| item.game().ok()).collect::<Option<_>>()?,
            outcomes: items("outcomes")?.map(outcome).collect::<Option<_>>()?,
            arrows: items("moves")?.map(arrow).collect::<Option<_>>()?,
        })
    }

    pub fn record(&self, limits: &Limits) -> Result<Datum> {
        let moves = self.arrows.iter().map(|arrow| {
            let player = arrow.player.map(|player| Datum::Player(Some(player))).into();
            let wins = self.wins(arrow).into();
            Record::of([("from", arrow.from.into()), ("to", arrow.to.into()), ("player", player), ("wins", wins)])
        });
        let fields = [
            ("is_tree", (self.shape == Shape::Tree).into()),
            ("positions", list(self.positions.iter().cloned(), limits)?),
            ("outcomes", list(self.outcomes.iter().copied().map(Datum::Outcome), limits)?),
            ("moves", ListBuilder::try_collect(moves, limits)?),
        ];
        Record::shown_as(fields, vec![Block::Table(self.table())])
    }

    fn table(&self) -> Table {
        let target = |arrow: &Arrow| {
            let player = arrow.player.map_or("", |player| if player == Player::Left { "L" } else { "R" });
            format!("{player}#{}{}", arrow.to, if self.wins(arrow) { " wins" } else { "" })
        };
        let row = |(at, position): (usize, &Position)| {
            let moves = join(self.arrows.iter().filter(|arrow| arrow.from == at).map(target), ", ");
            [format!("#{at}"), position.to_string(), self.outcomes[at].to_string(), moves]
        };
        let rows = self.positions.iter().enumerate().map(row);
        let outcomes = self.outcomes.iter().map(|&outcome| Some(latex::outcome(outcome)));
        Table::new(["", "position", "outcome", "moves to"], rows).with_formulas_in(2, outcomes)
    }
}
