//! The full answer about a position in which play can go round: who wins or draws, by which moves, and a cycle.

use base::error::{ErrorKind, Result};
use base::words::{join, plural};
use data::{Datum, ListBuilder, Record, latex};
use engine::position::{Position, Smith, Termination, Which};
use engine::rules::{Block, Extent, Lab, Method, Table};
use values::{LoopyGame, Outcome, Player, Style};

use super::move_list::{MOST_SHOWN, MoveList, name_of};

/// The sides of a larger game are left to `value`. It is a count, so a report is the same on every machine.
const MOST_POSITIONS_VALUED: usize = 3_000;
const MOST_LETTERS: usize = 600;
const MOST_OF_A_CYCLE: usize = 12;

pub(super) fn solve(game: &Position, lab: &Lab) -> Result<Datum> {
    let (outcome, method) = game.judge(lab)?;
    let is_partizan = game.is_partizan();
    let verdict = match outcome {
        Outcome::Next if !is_partizan => "the player to move wins",
        Outcome::Previous if !is_partizan => "the player to move loses",
        _ => outcome.in_words(),
    };
    let mut shown = vec![Block::Paragraph(format!("{}: {verdict} (outcome {outcome}).", name_of(game)))];
    let worth = Worth::of(game, lab)?;
    shown.extend(worth.figures(game));

    let (mut winning, mut drawing, mut all_listed) = (ListBuilder::default(), ListBuilder::default(), true);
    for &player in &Player::BOTH[..1 + usize::from(is_partizan)] {
        let whose = if is_partizan { format!(" for {player}") } else { String::new() };
        let (list, kind, into) = match outcome.winner(player) {
            Some(_) => (MoveList::of(game, Which::WinningFor(player), Extent::Moves, lab)?, "winning", &mut winning),
            None => (MoveList::drawing(game, player, lab)?, "drawing", &mut drawing),
        };
        shown.push(list.block_of(kind, &whose, outcome.winner(player) != Some(player)));
        all_listed &= list.is_whole;
        for (name, to) in list.moves {
            let player = is_partizan.then_some(("player", Datum::Player(Some(player))));
            into.push(Record::of(player.into_iter().chain([("name", name.into()), ("to", to.into())]))?, lab.limits)?;
        }
    }

    let cycle = match optional(game.termination(lab))? {
        Some(Termination::Cycle(cycle)) => cycle,
        _ => Vec::new(),
    };
    shown.extend(cycle_in_words(&cycle));
    let parts = Part::all_of(game, method, lab)?;
    shown.extend(Part::table(&parts));
    shown.push(Block::Paragraph(reason(method, game).into()));

    let value = |game: LoopyGame| match game.as_finite() {
        Some(value) => Ok(Datum::game_value(lab.game(value))),
        None => Datum::any_value(game, lab),
    };
    let side = |favoured| worth.sides.as_ref().and_then(|sides| sides.side(favoured)).map(value).transpose();
    let parts = parts.into_iter().map(|part| {
        let smith = part.smith.as_ref().map(smith_in_writing);
        Record::of([
            ("position", part.position.into()),
            ("smith", smith.into()),
            ("outcome", Datum::Outcome(part.outcome)),
        ])
    });
    let fields = [
        ("position", game.clone().into()),
        ("outcome", Datum::Outcome(outcome)),
        ("value", worth.sides.clone().map(value).transpose()?.into()),
        ("onside", side(Player::Left)?.into()),
        ("offside", side(Player::Right)?.into()),
        ("smith", worth.smith.as_ref().map(smith_in_writing).into()),
        ("winning_moves", winning.finish()?),
        ("drawing_moves", drawing.finish()?),
        ("all_moves_listed", all_listed.into()),
        ("cycle", ListBuilder::collect(cycle.into_iter().map(Datum::from), lab.limits)?),
        ("method", method.keyword().into()),
        ("parts", ListBuilder::try_collect(parts, lab.limits)?),
    ];
    Record::shown_as(fields, shown)
}

/// What a report can do without if it is past a stated limit.
fn optional<T>(result: Result<T>) -> Result<Option<T>> {
    match result {
        Err(error) if error.kind() == ErrorKind::Input => Ok(None),
        other => other.map(Some),
    }
}

#[derive(Default)]
struct Worth {
    smith: Option<Smith>,
    sides: Option<LoopyGame>,
}

impl Worth {
    fn of(game: &Position, lab: &Lab) -> Result<Self> {
        if game.mode().misere {
            return Ok(Self::default());
        }
        let smith = (!game.is_partizan()).then(|| game.smith(lab)).transpose()?;
        let sides = match &smith {
            Some(Smith::Finite(value)) => Some(lab.game(lab.arena().nimber(value.clone())?).into()),
            _ if game.loopy_size(lab)? <= MOST_POSITIONS_VALUED => optional(game.sides(lab))?,
            _ => None,
        };
        Ok(Self { smith, sides })
    }

    fn figures(&self, game: &Position) -> Option<Block> {
        let row = |name: &str, value: &LoopyGame| {
            let text = base::shorten::shortened(value, MOST_LETTERS);
            let formula = latex::as_far_as(&value.styled(Style::Latex), &text);
            (vec![name.into(), text], formula)
        };
        let rows = match (&self.smith, &self.sides) {
            (Some(smith), _) => vec![(vec!["Smith value".into(), smith_in_writing(smith)], None)],
            (None, Some(sides)) => match Player::BOTH.map(|favoured| sides.side(favoured)) {
                [Some(onside), Some(offside)] if onside != offside => {
                    vec![row("value", sides), row("onside", &onside), row("offside", &offside)]
                }
                _ => vec![row("value", sides)],
            },
            (None, None) if game.mode().misere => return None,
            (None, None) => {
                return Some(Block::Paragraph(
                    "The value is left out, as the game is large; value(…) attempts it.".into(),
                ));
            }
        };
        let (rows, formulas): (_, Vec<_>) = rows.into_iter().unzip();
        Some(Table { rows, ..Table::default() }.with_formulas_in(1, formulas))
    }
}

struct Part {
    position: Position,
    smith: Option<Smith>,
    outcome: Outcome,
}

impl Part {
    fn all_of(game: &Position, method: Method, lab: &Lab) -> Result<Vec<Self>> {
        let part = |position: Position| {
            let smith = (method == Method::Smith).then(|| position.smith(lab)).transpose()?;
            Ok(Self { smith, outcome: position.outcome(lab)?, position })
        };
        if game.mode().misere { Ok(Vec::new()) } else { game.summands().into_iter().map(part).collect() }
    }

    fn table(parts: &[Self]) -> Option<Block> {
        let row = |part: &Self| Some(vec![name_of(&part.position), smith_in_writing(part.smith.as_ref()?)]);
        let rows =
            parts.iter().map(row).collect::<Option<Vec<_>>>().filter(|rows| (2..=MOST_SHOWN).contains(&rows.len()))?;
        Some(Block::Table(Table { header: vec!["part".into(), "Smith value".into()], rows, footer: Vec::new() }))
    }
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
    let label = |position: &Position| base::shorten::shortened(&position.label(), 60);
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
