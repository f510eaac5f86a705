//! Sprouts and Brussels Sprouts as people play them: every spot keeps its number, and every line stays.
//!
//! The solvers see only the simplified game that goes with each sheet.

mod reading;
mod sheet;
#[cfg(test)]
mod tests;

use std::borrow::Cow;
use std::sync::Arc;

use base::error::Result;
use base::words::join;
use engine::position::{Position, Which};
use engine::rules::drawing::{Drawing, Line, Sheet};
use engine::rules::{Block, Flow, Hints, Inner, Lab, Packed, Presentation, Rules, Theorems, Visit};
use values::Player;

pub(super) use self::sheet::lines_at;
use super::land::MAX_LIVES;
use crate::brussels_sprouts;

/// The game on sheets with so many spots or crosses. There is none if a part is under way, or too large.
pub(crate) fn blank(parts: impl Iterator<Item = Option<usize>>, has_crosses: bool) -> Option<Position> {
    let paper = |spots: usize| (spots <= MAX_LIVES / 3).then(|| Paper::of(sheet::blank(spots, has_crosses)));
    Some(Position::new(OnPaper, parts.map(|spots| paper(spots?)).collect::<Option<Vec<_>>>()?))
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct OnPaper;

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Paper {
    game: Position,
    /// A part or a normal form has none.
    sheet: Option<Arc<Sheet>>,
}

impl Packed for Paper {}

impl Paper {
    fn of(sheet: Sheet) -> Self {
        let game = if sheet.has_crosses { brussels_sprouts::simplified(&sheet) } else { super::simplified(&sheet) };
        Self { game, sheet: Some(Arc::new(sheet)) }
    }

    fn plain(game: Position) -> Self {
        Self { game, sheet: None }
    }
}

/// No name is that of a move in the simplified game, so a record shows which of the two it was made with.
fn name(Line { from, to, around }: &Line) -> String {
    let ends = if from == to { format!("loop from {from}") } else { format!("join {from} to {to}") };
    if around.is_empty() { ends } else { format!("{ends} around {}", join(around, ", ")) }
}

impl Rules for OnPaper {
    type State = Paper;

    fn moves(&self, from: &Paper, player: Player, lab: &Lab, visit: &mut impl Visit<Self>) -> Flow {
        let Some(sheet) = &from.sheet else {
            return from
                .game
                .each_move(Which::All(player), lab, &mut |name, to| visit(Some(name), &[Paper::plain(to)]));
        };
        sheet::each_line(sheet, &mut |line| visit(Some(&|| name(&line)), &[Paper::of(sheet::with_line(sheet, &line))]))
    }

    fn inner<'a>(&self, paper: &'a Paper) -> Option<Inner<'a>> {
        Some(Inner::of(&paper.game))
    }

    fn split(&self, paper: &Paper, visit: &mut impl FnMut(&Paper) -> Flow) -> Flow {
        paper.game.parts().into_iter().try_for_each(|part| visit(&Paper::plain(part)))
    }

    fn normal_form<'a>(&self, paper: &'a Paper) -> Cow<'a, Paper> {
        Cow::Owned(Paper::plain(paper.game.normal_form()))
    }
}

impl Presentation for OnPaper {
    fn name(&self) -> String {
        "on_paper".into()
    }

    fn arguments(&self, paper: &Paper) -> String {
        paper.game.to_string()
    }

    fn notation(&self, papers: &[Paper]) -> String {
        if papers.is_empty() { "0".into() } else { join(papers.iter().map(|paper| &paper.game), " + ") }
    }

    fn drawing(&self, paper: &Paper) -> Option<Drawing> {
        paper.sheet.as_deref().cloned().map(Drawing::Sheet)
    }

    fn read_move(&self, from: &Paper, text: &str) -> Result<Option<(String, Paper)>> {
        from.sheet.as_ref().map_or(Ok(None), |sheet| reading::read(sheet, text))
    }
}

impl Hints for OnPaper {}

impl Theorems for OnPaper {
    const ONLY_FORWARDS: bool = true;

    fn explain(&self, papers: &[Paper], misere: bool, lab: &Lab) -> Result<Vec<Block>> {
        let [Paper { game, .. }] = papers else { return Ok(Vec::new()) };
        if misere { game.misere().explain(lab) } else { game.explain(lab) }
    }
}
