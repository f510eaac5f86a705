//! Turning Corners, the game that multiplies nimbers.

use base::error::Result;
use base::number::nimber_word::nim_product;
use base::number::{Count, nimber_field};
use base::words::join;
use data::{Datum, Definition, Meaning, exactly};
use engine::position::Position;
use engine::rules::board::Letters;
use engine::rules::drawing::Drawing;
use engine::rules::{Block, Flow, Hints, Lab, Method, Presentation, Rules, Theorems, Verdict, Visit};
use values::Player;

use super::shared::coins::{Coins, coin, explain_heads};

pub(super) const ENTRIES: &[Definition] = &[Definition {
    usage: "turning_corners(grid)",
    summary: "Turn the four coins at the corners of a rectangle; the lower right one goes from heads to tails.",
    example: "turning_corners(\"TTTT|THTH|TTHH\")",
    meaning: Meaning::Constant(|| Datum::ruleset(TurningCorners, TurningCorners::start)),
}];

const THEOREM: &str = "a head is worth the nim-product of its row and its column";

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct TurningCorners;

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Grid {
    /// Row by row.
    coins: Coins,
    /// At least 1.
    width: usize,
}

engine::packed_by_fields!(Grid: coins, width);

/// A row and a column, from 0.
type Square = (usize, usize);

impl Grid {
    fn square(&self, coin: usize) -> Square {
        (coin / self.width, coin % self.width)
    }

    fn heads(&self) -> impl Iterator<Item = Square> {
        self.coins.heads().map(|head| self.square(head))
    }

    fn worth(&self, lab: &Lab) -> Result<u64> {
        self.coins.worth(|head| value(self.square(head)), lab.limits)
    }

    fn turned(&self, (top, left): Square, (bottom, right): Square) -> Self {
        let corners = [(top, left), (top, right), (bottom, left), (bottom, right)];
        Self { coins: self.coins.turned(&corners.map(|(row, column)| coin(row * self.width + column))), ..*self }
    }
}

fn value((row, column): Square) -> u64 {
    nim_product(row as u64, column as u64)
}

impl TurningCorners {
    fn start(&self, arguments: &[Datum], _lab: &Lab) -> Result<Position> {
        let [text] = exactly(arguments, "turning_corners")?;
        let letters = Letters::parse_any_size(text.text("a grid of coins")?, "ht")?;
        let (coins, (_, width)) = (Coins::parse(letters.0.iter().flatten().copied())?, letters.size());
        Ok(Position::new(Self, [Grid { coins, width: width.max(1) }]))
    }
}

impl Rules for TurningCorners {
    type State = Grid;

    fn moves(&self, from: &Grid, _player: Player, lab: &Lab, visit: &mut impl Visit<Self>) -> Flow {
        for (bottom, right) in from.heads().filter(|&(_, right)| right > 0) {
            for corner in (0..bottom).flat_map(|top| (0..right).map(move |left| (top, left))) {
                lab.limits.check()?;
                visit(None, &[from.turned(corner, (bottom, right))])?;
            }
        }
        Ok(())
    }
}

impl Presentation for TurningCorners {
    fn name(&self) -> String {
        "turning_corners".into()
    }

    fn arguments(&self, Grid { coins, width }: &Grid) -> String {
        let rows = (0..coins.len()).step_by(*width).map(|start| coins.letters(start..start + width));
        format!("\"{}\"", join(rows, "|"))
    }

    fn drawing(&self, grid: &Grid) -> Option<Drawing> {
        Some(Drawing::of_text(self.arguments(grid).trim_matches('"')))
    }

    fn move_name(&self, from: &Grid, to: &[Grid]) -> String {
        let corners = from.coins.differences(&to[0].coins);
        let ((top, left), (bottom, right)) = (from.square(corners[0]), from.square(corners[3]));
        format!("turn rows {top} and {bottom}, columns {left} and {right}")
    }
}

impl Hints for TurningCorners {}

impl Theorems for TurningCorners {
    fn known_grundy(&self, grid: &Grid, lab: &Lab) -> Result<Option<Verdict<Count>>> {
        Ok(Some((grid.worth(lab)?.into(), Method::Theorem(THEOREM))))
    }

    // The corners together are worth (top ⊕ bottom) ⊗ (left ⊕ right), so the rows fix the other column.
    fn candidate_moves(&self, from: &Grid, target: &Count, lab: &Lab, visit: &mut impl Visit<Self>) -> Flow {
        let Some(target) = target.small() else { return Ok(()) };
        let change = Count::from(from.worth(lab)? ^ target);
        let mut quotients = vec![None];
        for (bottom, right) in from.heads().filter(|&(_, right)| right > 0) {
            for rows in quotients.len()..(bottom + 1).next_power_of_two() {
                lab.limits.check()?;
                let inverse = nimber_field::nim_inverse(&rows.into(), lab.limits)?;
                lab.limits.push(&mut quotients, nimber_field::nim_product(&change, &inverse, lab.limits)?.index())?;
            }
            lab.limits.check()?;
            for top in 0..bottom {
                if let Some(left) = quotients[top ^ bottom].map(|columns| columns ^ right).filter(|&left| left < right)
                {
                    visit(None, &[from.turned((top, left), (bottom, right))])?;
                }
            }
        }
        Ok(())
    }

    fn explain(&self, grids: &[Grid], misere: bool, _lab: &Lab) -> Result<Vec<Block>> {
        let ([grid], false) = (grids, misere) else { return Ok(Vec::new()) };
        let rule = "A head is worth the nim-product of its row and its column, both counted from 0 at the top left.";
        let heads = grid.heads().map(|head @ (row, column)| (format!("row {row}, column {column}"), value(head)));
        Ok(explain_heads(rule, heads))
    }
}
