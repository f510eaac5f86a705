//! The full answer about a partizan position: its outcome, value and temperature, its parts, and each player's moves.

use base::number::Dyadic;
use base::words::join;
use data::{Datum, ListBuilder, Record, latex};
use engine::position::{Position, Which};
use engine::rules::{Block, Extent, Flow, Lab, Method, Store, Table};
use values::{Game, Outcome, Player, Style, Thermograph};

use super::move_list::{MOST_SHOWN, MoveList, name_of};
use super::reach::extent;

/// A longer value is cut short for people.
const MOST_LETTERS: usize = 600;
const MOST_LETTERS_OF_A_PART: usize = 40;

pub(super) fn solve(game: &Position, lab: &Lab) -> Flow<Datum> {
    let (outcome, method) = game.verdict(lab)?;
    let forms = Store::default();
    let afresh = lab.with_forms_in(&forms);
    let extent = extent(game, &afresh)?;
    let lab = if extent == Extent::Value { &afresh } else { lab };
    let worth = if extent < Extent::Value { None } else { Some(Worth::of(game, lab)?) };
    let verdict = outcome.in_words();
    let mut shown = vec![Block::Paragraph(format!("{}: {verdict} (outcome {outcome}).", name_of(game)))];
    shown.extend(worth.iter().flat_map(Worth::figures));

    let (mut moves, mut all_listed) = (ListBuilder::default(), true);
    for player in Player::BOTH {
        let list = MoveList::of(game, Which::WinningFor(player), extent, lab)?;
        shown.push(list.block(&format!(" for {player}"), outcome.winner(player) != Some(player)));
        all_listed &= list.is_whole;
        for (name, to) in list.moves {
            moves.push(
                Record::of([("player", Datum::Player(Some(player))), ("name", name.into()), ("to", to.into())])?,
                lab.limits,
            )?;
        }
    }
    match &worth {
        Some(worth) => shown.extend(worth.explain(outcome)),
        None if !game.mode().misere => {
            shown.extend(game.explain(lab)?);
            shown.push(Block::Paragraph(format!(
                "The outcome was found by {method}. The value is left out, since the search for it is not small; \
                 value(…) attempts that search."
            )));
        }
        None => shown.push(Block::Paragraph(format!(
            "In misère play the player who cannot move wins, and values do not decide a sum. This was found by {method} of the whole sum."
        ))),
    }

    let number = |pick: fn(&Thermograph) -> String| worth.as_ref().map(|worth| pick(&worth.thermograph)).into();
    let parts = worth.iter().flat_map(|worth| &worth.parts).map(|(part, value, method)| {
        Record::of([
            ("position", part.clone().into()),
            ("value", Datum::game_value(value.clone())),
            ("method", method.keyword().into()),
        ])
    });
    let fields = [
        ("position", game.clone().into()),
        ("outcome", Datum::Outcome(outcome)),
        ("value", worth.as_ref().map(|worth| Datum::game_value(worth.total.clone())).into()),
        ("temperature", number(|graph| graph.temperature.to_string())),
        ("mean", number(|graph| graph.mean.to_string())),
        ("winning_moves", moves.finish()?),
        ("all_moves_listed", all_listed.into()),
        ("method", method.keyword().into()),
        ("parts", ListBuilder::try_collect(parts, lab.limits)?),
    ];
    Ok(Record::shown_as(fields, shown)?)
}

struct Worth {
    total: Game,
    thermograph: Thermograph,
    parts: Vec<(Position, Game, Method)>,
}

impl Worth {
    fn of(game: &Position, lab: &Lab) -> Flow<Self> {
        let total = game.value(lab)?.0;
        let parts = game
            .summands()
            .into_iter()
            .map(|part| part.value(lab).map(|(value, method)| (part, lab.game(value), method)));
        Ok(Self {
            total: lab.game(total),
            thermograph: lab.arena().thermograph(total)?,
            parts: parts.collect::<Flow<_>>()?,
        })
    }

    fn figures(&self) -> Vec<Block> {
        let value = self.total.shortened(MOST_LETTERS);
        let is_cut = value.ends_with('…');
        let number = |number: &Dyadic| latex::number(&number.to_string());
        let mut formulas = vec![
            latex::as_far_as(&self.total.styled(Style::Latex), &value),
            Some(number(&self.thermograph.temperature)),
        ];
        let mut rows =
            vec![vec!["value".into(), value], vec!["temperature".into(), self.thermograph.temperature.to_string()]];
        if self.total.as_number().is_none() {
            rows.push(vec!["mean".into(), self.thermograph.mean.to_string()]);
            let stops = Player::BOTH.map(|player| (self.total.arena.stop(self.total.value, player), player));
            rows.push(vec![
                "stops".into(),
                join(stops.map(|(stop, player)| format!("{stop} if {player} starts")), ", "),
            ]);
            let stops = stops.map(|(stop, player)| format!("{}\\textrm{{ if {player} starts}}", number(stop)));
            formulas.extend([Some(number(&self.thermograph.mean)), Some(join(stops, ",\\ "))]);
        }
        let mut blocks = vec![Table { rows, ..Table::default() }.with_formulas_in(1, formulas)];
        blocks.extend(is_cut.then(|| Block::Paragraph("The value is cut short here; --json gives all of it.".into())));
        blocks
    }

    fn explain(&self, outcome: Outcome) -> Vec<Block> {
        let relation = match outcome {
            Outcome::Left => "above",
            Outcome::Right => "below",
            Outcome::Previous => "equal to",
            _ => "confused with",
        };
        let rule = format!(
            "is {relation} 0, which gives the outcome. Left wins by moving to a value of 0 or more, and Right to one of 0 or less."
        );
        match &self.parts[..] {
            [] => vec![Block::Paragraph("Nothing is left to play, and the player who cannot move loses.".into())],
            [(_, _, method)] => vec![Block::Paragraph(format!("The value was found by {method}. It {rule}"))],
            parts if parts.len() > MOST_SHOWN => {
                vec![Block::Paragraph(format!("The sum of the values of its {} parts {rule}", parts.len()))]
            }
            parts => vec![
                Table {
                    header: ["part", "value", "found by"].map(String::from).into(),
                    rows: parts
                        .iter()
                        .map(|(part, value, how)| {
                            vec![name_of(part), value.shortened(MOST_LETTERS_OF_A_PART), how.to_string()]
                        })
                        .collect(),
                    footer: Vec::new(),
                }
                .with_formulas_in(
                    1,
                    parts.iter().map(|(_, value, _)| {
                        latex::as_far_as(&value.styled(Style::Latex), &value.shortened(MOST_LETTERS_OF_A_PART))
                    }),
                ),
                Block::Paragraph(format!("The sum of these values {rule}")),
            ],
        }
    }
}
