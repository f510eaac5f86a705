//! The full answer about a position: who wins, what it is worth, by which moves, and why.

use base::error::Result;
use base::number::Count;
use base::words::join;
use data::{Datum, ListBuilder, Record};
use engine::position::{Position, Which};
use engine::rules::{Block, Extent, Flow, Lab, Method, Table, Verdict};
use values::Outcome;

use super::move_list::{MOST_SHOWN, MoveList, name_of};
use super::reach::extent;
use super::{loopy_solution, partizan_solution};

/// The position that a report on `game` is about. The report names it, so that of `1000*^` can be its value.
pub fn subject(game: &Datum, lab: &Lab) -> Result<Position> {
    if game.has_lost_form() { game.simplest(lab)?.game() } else { game.game() }
}

pub fn solve(game: &Position, lab: &Lab) -> Result<Datum> {
    match game.unless_loopy(lab, || solve_finite(game, lab))? {
        Some(solution) => Ok(solution),
        None if game.is_loopy(lab)? => loopy_solution::solve(game, lab),
        None => Ok(solve_finite(game, lab)?),
    }
}

fn solve_finite(game: &Position, lab: &Lab) -> Flow<Datum> {
    if game.is_partizan() {
        return partizan_solution::solve(game, lab);
    }
    let (lost, method) = game.loses(lab)?;
    let extent = extent(game, lab)?;
    let out_of_reach = !game.mode().misere && extent < Extent::Value;
    let worth = if game.mode().misere || out_of_reach { None } else { Some(Worth::of(game, lab)?) };
    let value = worth.as_ref().map(|worth| lab.arena().nimber(worth.total.clone())).transpose()?;
    let value = value.map(|value| Datum::game_value(lab.game(value)));
    let list = MoveList::of(game, Which::Winning, extent, lab)?;

    let outcome = Outcome::impartial(lost);
    let mut shown = vec![headline(game, outcome, value.as_ref()), list.block("", lost)];
    let explanation = game.explain(lab)?;
    match &worth {
        _ if !explanation.is_empty() => shown.extend(explanation),
        Some(worth) => shown.extend(worth.explain()),
        None if out_of_reach => {}
        None => shown.push(Block::Paragraph(format!(
            "In misère play the player who cannot move wins, and Grundy values do not decide a sum. This was found by {method}."
        ))),
    }
    if out_of_reach {
        shown.push(Block::Paragraph(
            "The Grundy value is left out. No theorem gives it, and the search for it is not small; \
             grundy(…) attempts that search."
                .into(),
        ));
    }

    let moves = list.moves.into_iter().map(|(name, to)| Record::of([("name", name.into()), ("to", to.into())]));
    let parts = worth.iter().flat_map(|worth| &worth.parts).map(|(part, (value, method))| {
        Record::of([
            ("position", part.clone().into()),
            ("grundy", value.clone().into()),
            ("method", method.keyword().into()),
        ])
    });
    let fields = [
        ("position", game.clone().into()),
        ("outcome", Datum::Outcome(outcome)),
        ("value", value.into()),
        ("winning_moves", ListBuilder::try_collect(moves, lab.limits)?),
        ("all_moves_listed", list.is_whole.into()),
        ("method", method.keyword().into()),
        ("parts", ListBuilder::try_collect(parts, lab.limits)?),
    ];
    Ok(Record::shown_as(fields, shown)?)
}

fn headline(game: &Position, outcome: Outcome, value: Option<&Datum>) -> Block {
    let verdict = if outcome == Outcome::Previous { "loses" } else { "wins" };
    let value = value.map(|value| format!(", value {value}")).unwrap_or_default();
    Block::Paragraph(format!("{}: the player to move {verdict} (outcome {outcome}{value}).", name_of(game)))
}

/// The Grundy numbers of the independent parts.
struct Worth {
    parts: Vec<(Position, Verdict<Count>)>,
    total: Count,
}

impl Worth {
    fn of(game: &Position, lab: &Lab) -> Flow<Self> {
        let parts = game.summands().into_iter().map(|part| part.grundy(lab).map(|verdict| (part, verdict)));
        let parts: Vec<(Position, (Count, Method))> = parts.collect::<Flow<_>>()?;
        Ok(Self { total: Count::nim_sum(parts.iter().map(|(_, (value, _))| value)), parts })
    }

    fn explain(&self) -> Vec<Block> {
        let rule = "The mover loses exactly when that is 0, and a winning move makes it 0.";
        let values = self.parts.iter().map(|(_, (value, _))| value);
        match &self.parts[..] {
            [] => vec![Block::Paragraph("Nothing is left to play, and the player who cannot move loses.".into())],
            [(_, (value, method))] => {
                vec![Block::Paragraph(format!("Its Grundy value is {value}, by {method}. {rule}"))]
            }
            parts if parts.len() > MOST_SHOWN => {
                vec![Block::Paragraph(format!(
                    "The Grundy values of its {} parts have the nim-sum {}. {rule}",
                    parts.len(),
                    self.total
                ))]
            }
            parts => vec![
                Block::Table(Table {
                    header: ["part", "Grundy value", "found by"].map(String::from).into(),
                    rows: parts
                        .iter()
                        .map(|(part, (value, how))| vec![name_of(part), value.to_string(), how.to_string()])
                        .collect(),
                    footer: Vec::new(),
                }),
                Block::Paragraph(format!(
                    "By the Sprague–Grundy theorem the whole is worth the nim-sum, {} = {}. {rule}",
                    join(values, " ⊕ "),
                    self.total
                )),
            ],
        }
    }
}
