//! Help, made from the definitions themselves.

use base::error::Result;
use base::words::join;
use data::{Datum, Definition, Meaning, Record};
use engine::rules::{Block, Lab};

use super::{all, find, games, topics};
use language::names::unknown;

pub(super) const DEFINITIONS: &[Definition] = &[Definition {
    usage: "help(name)",
    summary: "What a built-in name does; with no argument, all the names.",
    example: "help(mex)",
    meaning: Meaning::Function(0..=1, help),
}];

fn help(arguments: &[Datum], _lab: &Lab) -> Result<Datum> {
    let name = match arguments.first() {
        None => return overview(),
        Some(Datum::Text(name)) => name.to_string(),
        Some(other) => other.brief().split('(').next().unwrap_or_default().into(),
    };
    describe(find(&name).ok_or_else(|| unknown("built-in name", &name, all().map(Definition::name)))?)
}

pub(crate) fn describe(definition: &Definition) -> Result<Datum> {
    let Definition { usage, summary, example, .. } = *definition;
    let fields = [("name", definition.name()), ("usage", usage), ("summary", summary), ("example", example)];
    let shown = [usage.into(), summary.into(), format!("Example: {example}")];
    Record::shown_as(fields.map(|(name, text)| (name, text.into())), shown.map(Block::Paragraph).into())
}

fn overview() -> Result<Datum> {
    let games = format!("Games: {}", join(games().map(Definition::name), ", "));
    let topics = topics().map(|(topic, names)| format!("{topic}: {}", join(names.map(Definition::name), ", ")));
    let advice = "help(name) describes any of these. Try winning_moves(nim(3, 4, 5)), or \
                  [n for n in 1..30 if outcome(dawson(n)) == P].";
    let shown = [games].into_iter().chain(topics).chain([advice.into()]).map(Block::Paragraph).collect();
    Record::shown_as([("names", join(all().map(Definition::name), " ").into())], shown)
}
