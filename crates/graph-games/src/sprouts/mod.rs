//! Sprouts, by Conway and Paterson. A state is one land, always simplified and in its chosen spelling.

mod land;
mod lines;
mod notation;
mod planarity;
mod sketch;
mod spelling;
#[cfg(test)]
mod tests;

use base::error::Result;
use base::number::Count;
use data::{Datum, Definition, Meaning, exactly};
use engine::position::Position;
use engine::rules::drawing::Drawing;
use engine::rules::{Flow, Hints, Lab, Presentation, Rules, Theorems, Visit};
use values::Player;

use self::land::{Land, MAX_LIVES, REGION_END};

pub(super) const ENTRIES: &[Definition] = &[Definition {
    usage: "sprouts(spots)",
    summary: "Join two spots, or a spot to itself, and put a new spot on the line. Lines never cross, and a spot takes \
              three. Text such as \"0*3.AB|0.AB\" is a game under way.",
    example: "sprouts(3)",
    meaning: Meaning::Constant(|| Datum::ruleset(Sprouts, Sprouts::start)),
}];

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Sprouts;

impl Sprouts {
    fn start(&self, arguments: &[Datum], lab: &Lab) -> Result<Position> {
        let lands = match exactly(arguments, "sprouts(spots)")? {
            [Datum::Text(text)] => notation::read(text, lab.limits)?,
            [spots] => match spots.count("the number of spots")?.index() {
                Some(0) => Vec::new(),
                Some(spots) if spots <= MAX_LIVES / 3 => vec![Land([spots as u8, REGION_END][..].into())],
                _ => return Err(notation::too_large()),
            },
        };
        Ok(Position::new(Self, lands))
    }
}

impl Rules for Sprouts {
    type State = Land;

    fn moves(&self, land: &Land, _player: Player, lab: &Lab, visit: &mut impl Visit<Self>) -> Flow {
        lines::each_line(land, lab.limits, visit)
    }

    /// A land with two lives is a single move.
    fn nim_heap(&self, land: &Land) -> Option<Count> {
        (land.lives() == 2).then_some(Count::ONE)
    }
}

impl Presentation for Sprouts {
    fn name(&self) -> String {
        "sprouts".into()
    }

    fn arguments(&self, land: &Land) -> String {
        match land.0[..] {
            [spots, REGION_END] => spots.to_string(),
            _ => format!("\"{}\"", notation::write(land)),
        }
    }

    fn drawing(&self, land: &Land) -> Option<Drawing> {
        Some(notation::drawing(land))
    }
}

impl Hints for Sprouts {
    fn hardness(&self, land: &Land) -> Option<u32> {
        Some(land.lives() as u32)
    }

    fn work_to_refute(&self, land: &Land) -> Option<u32> {
        Some(land.work_to_refute())
    }
}

impl Theorems for Sprouts {
    /// Each move takes one life, and one is always left. The last spot alive and an untouched one make three more moves.
    fn known_length(&self, land: &Land, _lab: &Lab) -> Option<Count> {
        matches!(land.0[..], [_, REGION_END]).then(|| (land.lives() - 1).into())
    }
}
