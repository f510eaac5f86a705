//! A backward labelling: who wins each position, and in which round that was found.

use base::error::Result;
use engine::position::Position;
use engine::rules::Lab;
use values::{Outcome, Player};

use super::movers;

pub struct Labelling(pub Vec<Label>);

pub struct Label {
    pub position: Position,
    pub outcome: Outcome,
    /// For each player to move, or one for both in an impartial game. A draw has none.
    pub rounds: Vec<Option<u32>>,
}

pub fn retrograde(positions: Vec<Position>, lab: &Lab) -> Result<Labelling> {
    let (movers, mut labels) = (positions.first().map_or(&[][..], movers), Vec::new());
    for position in positions {
        let place = position.place_in_graph(lab)?;
        let results = place.whole.graph.results(position.mode().misere, lab.limits)?;
        let rounds = movers.iter().map(|mover| results.round(place.number, mover.unwrap_or(Player::EITHER))).collect();
        lab.limits.push(&mut labels, Label { outcome: results.outcome(place.number), rounds, position })?;
    }
    Ok(Labelling(labels))
}
