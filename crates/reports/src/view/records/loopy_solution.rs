//! The solution of a position in which play can go round.

use base::error::Result;
use base::shorten::shortened;
use base::words::{join, plural};
use data::{Datum, ListBuilder, Record, latex};
use engine::position::{Position, Smith};
use engine::rules::{Block, Lab, Method, Table};
use values::{LoopyGame, Player, Style};

use super::list;
use super::move_list::{MOST_SHOWN, name_of};
use super::solution::MOST_LETTERS;
use crate::study::loopy_solution::{LoopyAnalysis, LoopyPart};
use crate::study::solution::Solution;

const MOST_OF_A_CYCLE: usize = 12;

pub(super) fn record(solution: &Solution, analysis: &LoopyAnalysis, lab: &Lab) -> Result<Datum> {
    let LoopyAnalysis { smith, sides, cycle, parts } = analysis;
    let mut shown = solution.opening(figures(analysis, &solution.game));
    shown.extend(cycle_in_words(cycle));
    shown.extend(smith_table(parts));
    shown.push(Block::Paragraph(reason(solution.method, &solution.game).into()));

    let value = |game: LoopyGame| match game.as_finite() {
        Some(value) => Ok(Datum::game_value(lab.game(value))),
        None => Datum::any_value(game, lab),
    };
    let side = |favoured| sides.as_ref().and_then(|sides| sides.side(favoured)).map(value).transpose();
    let parts = parts.iter().map(|part| {
        Record::of([
            ("position", part.position.clone().into()),
            ("smith", part.smith.as_ref().map(smith_in_writing).into()),
            ("outcome", Datum::Outcome(part.outcome)),
        ])
    });
    let fields = [
        ("position", solution.game.clone().into()),
        ("outcome", Datum::Outcome(solution.outcome)),
        ("value", sides.clone().map(value).transpose()?.into()),
        ("onside", side(Player::Left)?.into()),
        ("offside", side(Player::Right)?.into()),
        ("smith", smith.as_ref().map(smith_in_writing).into()),
        ("winning_moves", solution.moves_where(|list| !list.is_drawing, lab)?),
        ("drawing_moves", solution.moves_where(|list| list.is_drawing, lab)?),
        ("all_moves_listed", solution.moves.iter().all(|list| list.is_whole).into()),
        ("cycle", list(cycle.iter().cloned(), lab.limits)?),
        ("method", solution.method.keyword().into()),
        ("parts", ListBuilder::try_collect(parts, lab.limits)?),
    ];
    Record::shown_as(fields, shown)
}

fn figures(analysis: &LoopyAnalysis, game: &Position) -> Option<Block> {
    let row = |name: &str, value: &LoopyGame| {
        let text = shortened(value, MOST_LETTERS);
        let formula = latex::as_far_as(&value.styled(Style::Latex), &text);
        ([name.into(), text], formula)
    };
    let rows = match (&analysis.smith, &analysis.sides) {
        (Some(smith), _) => vec![(["Smith value".into(), smith_in_writing(smith)], None)],
        (None, Some(sides)) => match Player::BOTH.map(|favoured| sides.side(favoured)) {
            [Some(onside), Some(offside)] if onside != offside => {
                vec![row("value", sides), row("onside", &onside), row("offside", &offside)]
            }
            _ => vec![row("value", sides)],
        },
        (None, None) if game.mode().misere => return None,
        (None, None) => {
            return Some(Block::Paragraph("The value is left out, as the game is large; value(…) attempts it.".into()));
        }
    };
    let (rows, formulas): (Vec<_>, Vec<_>) = rows.into_iter().unzip();
    Some(Block::Table(Table::without_header(rows).with_formulas_in(1, formulas)))
}

fn smith_table(parts: &[LoopyPart]) -> Option<Block> {
    let row = |part: &LoopyPart| Some([name_of(&part.position), smith_in_writing(part.smith.as_ref()?)]);
    let rows: Vec<_> = parts.iter().map(row).collect::<Option<_>>()?;
    (2..=MOST_SHOWN).contains(&rows.len()).then(|| Block::Table(Table::new(["part", "Smith value"], rows)))
}

/// `2`, `∞`, `∞(0, 1)`.
fn smith_in_writing(smith: &Smith) -> String {
    match smith {
        Smith::Finite(value) => value.to_string(),
        Smith::Infinite(exits) if exits.is_empty() => "∞".into(),
        Smith::Infinite(exits) => format!("∞({})", join(exits, ", ")),
    }
}

fn cycle_in_words(cycle: &[Position]) -> Option<Block> {
    let label = |position: &Position| shortened(&position.label(), 60);
    let mut labels: Vec<_> = cycle.iter().take(MOST_OF_A_CYCLE).map(label).collect();
    labels.extend((cycle.len() > MOST_OF_A_CYCLE).then(|| "…".into()));
    labels.push(label(cycle.first()?));
    let length = plural(cycle.len(), "move");
    Some(Block::Paragraph(format!("Play can go round in {length}: {}.", labels.join(" → "))))
}

fn reason(method: Method, game: &Position) -> &'static str {
    match method {
        Method::Smith => {
            "Finite Smith values add as Grundy values do. With one infinite value the mover wins if one of its exits \
             cancels the other parts, and otherwise draws; with two it is a draw. The first winning move listed makes \
             progress."
        }
        Method::Sides => {
            "Left avoids a loss where she wins the onside, in which endless play counts for her, and wins where she \
             also wins the offside, in which it counts for Right."
        }
        _ if game.mode().misere => {
            "In misère play the player who cannot move wins. The whole sum was labelled backwards from its ends, and \
             what stays blank is drawn. The first winning move listed makes progress."
        }
        _ => {
            "The positions were labelled backwards from the ends: won if a move leaves a lost one, and lost if every \
             move leaves a won one. What stays blank is drawn. The first winning move listed makes progress."
        }
    }
}
