//! Sprouts, by Conway and Paterson. A state is one land, always simplified and in its chosen spelling.

mod land;
mod lines;
mod notation;
pub(crate) mod paper;
mod planarity;
mod sketch;
mod spelling;
#[cfg(test)]
mod tests;

use base::error::Result;
use base::number::Count;
use data::{Datum, Definition, Meaning, exactly};
use engine::position::Position;
use engine::rules::drawing::{Corner, Drawing, Sheet};
use engine::rules::{Flow, Hints, Lab, Presentation, Rules, Theorems, Visit};
use indexmap::IndexSet;
use values::Player;

use self::land::{FIRST_LETTER, Land, MAX_LIVES, ONE, REGION_END};
use self::sketch::Sketch;
use self::spelling::Speller;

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

/// The lands of a game on paper.
fn simplified(sheet: &Sheet) -> Position {
    let (mut sketch, mut letters, mut lands) = (Sketch::default(), IndexSet::new(), Vec::new());
    for region in &sheet.regions {
        let mut untouched = 0;
        for walk in region {
            if let [Corner { spot, side: None }] = walk[..]
                && paper::lines_at(sheet, spot) == 0
            {
                untouched += 1;
                continue;
            }
            let symbol =
                |corner: &Corner| corner.side.map_or(ONE, |_| FIRST_LETTER + letters.insert_full(corner.spot).0 as u8);
            sketch.add_boundary(&[&walk.iter().map(symbol).collect::<Vec<_>>()]);
        }
        sketch.end_region(untouched);
    }
    Speller::default().spell(&sketch, &mut lands);
    Position::new(Sprouts, lands)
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

    fn for_play(&self, lands: &[Land]) -> Option<Position> {
        let untouched = |land: &Land| if let [spots, REGION_END] = land.0[..] { Some(spots.into()) } else { None };
        paper::blank(lands.iter().map(untouched), false)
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
