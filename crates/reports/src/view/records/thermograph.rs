//! Thermographs as records, and back.

use base::error::Result;
use dashu_ratio::RBig;
use data::{Datum, ListBuilder, Record, spread};
use engine::rules::Lab;
use values::{Floor, Player};

use crate::study::temperature::thermograph;

/// One record for one game, and a list of them for several or for a list. The komaster may come last.
pub fn thermographs(arguments: &[Datum], floor: Floor, lab: &Lab) -> Result<Datum> {
    let (games, komaster) = match arguments {
        [games @ .., Datum::Player(komaster)] if !games.is_empty() => (games, *komaster),
        _ => (arguments, None),
    };
    let record = |game: &Datum| record(game, komaster, floor, lab);
    match games {
        [game] if game.as_list().is_none() => record(game),
        _ => ListBuilder::try_collect(spread(games, lab)?.iter().map(record), lab.limits),
    }
}

fn record(game: &Datum, komaster: Option<Player>, floor: Floor, lab: &Lab) -> Result<Datum> {
    let graph = thermograph(game, komaster, floor, lab)?;
    let wall = |player| {
        let point = |point: (_, _)| ListBuilder::try_collect(<[_; 2]>::from(point).map(Datum::surreal), lab.limits);
        ListBuilder::try_collect(graph.wall(player).map(point), lab.limits)
    };
    Record::of([
        ("game", game.shortened(60).into()),
        ("mean", Datum::surreal(graph.mean.clone())?),
        ("temperature", Datum::surreal(graph.temperature.clone())?),
        ("left", wall(Player::Left)?),
        ("right", wall(Player::Right)?),
    ])
}

pub struct NamedThermograph {
    pub name: String,
    pub mean: RBig,
    pub temperature: RBig,
    pub walls: [Vec<[RBig; 2]>; 2],
}

impl NamedThermograph {
    /// From one thermograph or a list of them.
    pub fn from_records(value: &Datum) -> Option<Vec<Self>> {
        match value.as_list() {
            Some(list) if list.len() > 0 => list.iter().map(|item| Self::from_record(&item)).collect(),
            _ => Some(vec![Self::from_record(value)?]),
        }
    }

    fn from_record(value: &Datum) -> Option<Self> {
        let Datum::Record(record) = value else { return None };
        let point =
            |point: Datum| Some([point.as_list()?.get(0)?.to_rational()?, point.as_list()?.get(1)?.to_rational()?]);
        let wall = |side| record.get(side)?.as_list()?.iter().map(point).collect::<Option<Vec<_>>>();
        Some(Self {
            name: record.get("game")?.text("").ok()?.into(),
            mean: record.get("mean")?.to_rational()?,
            temperature: record.get("temperature")?.to_rational()?,
            walls: [wall("left")?, wall("right")?],
        })
    }
}
