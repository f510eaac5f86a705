//! Thermographs as records, and back.

use base::error::Result;
use base::number::Dyadic;
use dashu_ratio::RBig;
use data::{Datum, ListBuilder, Record, spread};
use engine::rules::Lab;
use values::Player;

/// One record for one game, and a list of them for several or for a list.
pub fn thermographs(arguments: &[Datum], lab: &Lab) -> Result<Datum> {
    match arguments {
        [game] if game.as_list().is_none() => record(game, lab),
        _ => ListBuilder::try_collect(spread(arguments, lab)?.iter().map(|game| record(game, lab)), lab.limits),
    }
}

fn record(game: &Datum, lab: &Lab) -> Result<Datum> {
    let graph = lab.arena().thermograph(game.worth(lab)?)?;
    let number = |number: &Dyadic| Datum::number(number.to_rational());
    let wall = |player| {
        let points = graph
            .wall(player)
            .map(|(temperature, stop)| ListBuilder::try_collect([number(&temperature), number(&stop)], lab.limits));
        ListBuilder::try_collect(points, lab.limits)
    };
    Record::of([
        ("game", game.shortened(60).into()),
        ("mean", number(&graph.mean)?),
        ("temperature", number(&graph.temperature)?),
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
