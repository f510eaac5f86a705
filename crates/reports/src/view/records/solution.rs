//! The solution of a position: who wins, what it is worth, by which moves, and why.

use base::error::Result;
use base::number::{Count, Dyadic};
use base::words::join;
use data::{Datum, ListBuilder, Record, latex};
use engine::rules::{Block, Lab, Table};
use values::{Game, Outcome, Player, Style, Thermograph};

use super::loopy_solution;
use super::move_list::{MOST_SHOWN, name_of};
use crate::study::move_list::MoveList;
use crate::study::solution::{Analysis, Part, Solution};

/// A longer value is cut short for people.
pub(super) const MOST_LETTERS: usize = 600;
const MOST_LETTERS_OF_A_PART: usize = 40;
const NOTHING_LEFT: &str = "Nothing is left to play, and the player who cannot move loses.";

impl Solution {
    pub fn record(&self, lab: &Lab) -> Result<Datum> {
        let (value, thermograph, parts, shown) = match &self.analysis {
            Analysis::Loopy(analysis) => return loopy_solution::record(self, analysis, lab),
            Analysis::NoValue => (None, None, ListBuilder::default().finish(), self.without_value()),
            Analysis::Impartial { value, grundy, parts } => {
                let mut shown = self.opening([]);
                shown.extend(if self.explanation.is_empty() {
                    by_nim_sum(grundy, parts)
                } else {
                    self.explanation.clone()
                });
                (Some(value), None, part_records(parts, "grundy", Datum::from, lab), shown)
            }
            Analysis::Partizan { value, thermograph, parts } => {
                let mut shown = self.opening(figures(value, thermograph));
                shown.extend(by_value(self.outcome, parts));
                (Some(value), Some(thermograph), part_records(parts, "value", Datum::game_value, lab), shown)
            }
        };
        let mut fields = vec![
            ("position", self.game.clone().into()),
            ("outcome", Datum::Outcome(self.outcome)),
            ("value", value.cloned().map(Datum::game_value).into()),
        ];
        if self.game.is_partizan() {
            fields.push(("temperature", thermograph.map(|graph| graph.temperature.to_string()).into()));
            fields.push(("mean", thermograph.map(|graph| graph.mean.to_string()).into()));
        }
        fields.extend([
            ("winning_moves", self.moves_where(|_| true, lab)?),
            ("all_moves_listed", self.moves.iter().all(|list| list.is_whole).into()),
            ("method", self.method.keyword().into()),
            ("parts", parts?),
        ]);
        Record::shown_as(fields, shown)
    }

    pub(super) fn moves_where(&self, wanted: fn(&&MoveList) -> bool, lab: &Lab) -> Result<Datum> {
        ListBuilder::try_collect(self.moves.iter().filter(wanted).flat_map(MoveList::records), lab.limits)
    }

    /// Who wins, these figures, and the moves.
    pub(super) fn opening(&self, figures: impl IntoIterator<Item = Block>) -> Vec<Block> {
        let Self { game, outcome, .. } = self;
        let verdict = match outcome {
            Outcome::Next if !game.is_partizan() => "the player to move wins",
            Outcome::Previous if !game.is_partizan() => "the player to move loses",
            _ => outcome.in_words(),
        };
        let value = match &self.analysis {
            Analysis::Impartial { value, .. } => format!(", value {}", Datum::game_value(value.clone())),
            _ => String::new(),
        };
        let headline = Block::Paragraph(format!("{}: {verdict} (outcome {outcome}{value}).", name_of(game)));
        [headline].into_iter().chain(figures).chain(self.moves.iter().map(|list| list.block(*outcome))).collect()
    }

    fn without_value(&self) -> Vec<Block> {
        let method = self.method;
        let note = match (self.game.mode().misere, self.game.is_partizan()) {
            (true, _) if !self.explanation.is_empty() => None,
            (true, false) => Some(format!(
                "In misère play the player who cannot move wins, and Grundy values do not decide a sum. This was found \
                 by {method}."
            )),
            (true, true) => Some(format!(
                "In misère play the player who cannot move wins, and values do not decide a sum. This was found by \
                 {method} of the whole sum."
            )),
            (false, false) => Some(
                "The Grundy value is left out. No theorem gives it, and the search for it is not small; grundy(…) \
                 attempts that search."
                    .into(),
            ),
            (false, true) => Some(format!(
                "The outcome was found by {method}. The value is left out, since the search for it is not small; \
                 value(…) attempts that search."
            )),
        };
        self.opening([]).into_iter().chain(self.explanation.clone()).chain(note.map(Block::Paragraph)).collect()
    }
}

fn part_records<T: Clone>(parts: &[Part<T>], field: &'static str, datum: fn(T) -> Datum, lab: &Lab) -> Result<Datum> {
    let record = |part: &Part<T>| {
        let (position, value) = (part.position.clone().into(), datum(part.value.clone()));
        Record::of([("position", position), (field, value), ("method", part.method.keyword().into())])
    };
    ListBuilder::try_collect(parts.iter().map(record), lab.limits)
}

fn part_table<T>(parts: &[Part<T>], heading: &str, text: impl Fn(&T) -> String) -> Table {
    let rows = parts.iter().map(|part| [name_of(&part.position), text(&part.value), part.method.to_string()]);
    Table::new(["part", heading, "found by"], rows)
}

/// How the Grundy values of the parts decide an impartial game.
fn by_nim_sum(total: &Count, parts: &[Part<Count>]) -> Vec<Block> {
    let rule = "The mover loses exactly when that is 0, and a winning move makes it 0.";
    let sentence = match parts {
        [] => NOTHING_LEFT.into(),
        [Part { value, method, .. }] => format!("Its Grundy value is {value}, by {method}. {rule}"),
        _ if parts.len() > MOST_SHOWN => {
            format!("The Grundy values of its {} parts have the nim-sum {total}. {rule}", parts.len())
        }
        _ => {
            let sum = join(parts.iter().map(|part| &part.value), " ⊕ ");
            let sentence =
                format!("By the Sprague–Grundy theorem the whole is worth the nim-sum, {sum} = {total}. {rule}");
            return vec![Block::Table(part_table(parts, "Grundy value", Count::to_string)), Block::Paragraph(sentence)];
        }
    };
    vec![Block::Paragraph(sentence)]
}

/// How the values of the parts decide a partizan game.
fn by_value(outcome: Outcome, parts: &[Part<Game>]) -> Vec<Block> {
    let relation = match outcome {
        Outcome::Left => "above",
        Outcome::Right => "below",
        Outcome::Previous => "equal to",
        _ => "confused with",
    };
    let rule = format!(
        "is {relation} 0, which gives the outcome. Left wins by moving to a value of 0 or more, and Right to one of 0 or less."
    );
    let sentence = match parts {
        [] => NOTHING_LEFT.into(),
        [Part { method, .. }] => format!("The value was found by {method}. It {rule}"),
        _ if parts.len() > MOST_SHOWN => format!("The sum of the values of its {} parts {rule}", parts.len()),
        _ => {
            let text = |value: &Game| value.shortened(MOST_LETTERS_OF_A_PART);
            let formulas =
                parts.iter().map(|part| latex::as_far_as(&part.value.styled(Style::Latex), &text(&part.value)));
            let table = part_table(parts, "value", text).with_formulas_in(1, formulas);
            return vec![Block::Table(table), Block::Paragraph(format!("The sum of these values {rule}"))];
        }
    };
    vec![Block::Paragraph(sentence)]
}

fn figures(game: &Game, Thermograph { temperature, mean, .. }: &Thermograph) -> Vec<Block> {
    let value = game.shortened(MOST_LETTERS);
    let is_cut = value.ends_with('…');
    let number = |number: &Dyadic| latex::number(&number.to_string());
    let mut formulas = vec![latex::as_far_as(&game.styled(Style::Latex), &value), Some(number(temperature))];
    let mut rows = vec![["value".into(), value], ["temperature".into(), temperature.to_string()]];
    if game.as_number().is_none() {
        rows.push(["mean".into(), mean.to_string()]);
        let stops = Player::BOTH.map(|player| (game.arena.stop(game.value, player), player));
        rows.push(["stops".into(), join(stops.map(|(stop, player)| format!("{stop} if {player} starts")), ", ")]);
        let stops = stops.map(|(stop, player)| format!("{}\\textrm{{ if {player} starts}}", number(stop)));
        formulas.extend([Some(number(mean)), Some(join(stops, ",\\ "))]);
    }
    let mut blocks = vec![Block::Table(Table::without_header(rows).with_formulas_in(1, formulas))];
    blocks.extend(is_cut.then(|| Block::Paragraph("The value is cut short here; --json gives all of it.".into())));
    blocks
}
