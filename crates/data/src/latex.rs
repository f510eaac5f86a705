//! Values as LaTeX for math mode.

use std::fmt::Display;

use base::error::Result;
use base::limits::Limits;
use base::shorten::shortened;
use engine::solve::misere::genus::Genus;
use values::{Outcome, Style};

use super::Datum;
use super::latex_text::escape;

pub fn math(value: &Datum, limits: &Limits) -> Result<String> {
    // The plain spelling of a game is found within the budget, and this one is only a few times as long.
    let styled =
        |latex: &dyn Display| limits.ensure_room::<[u8; 8]>(value.printed(limits)?.len()).map(|()| latex.to_string());
    Ok(match value {
        Datum::Int(_) | Datum::Big(_) => number(&value.printed(limits)?),
        Datum::Outcome(outcome) => self::outcome(*outcome),
        Datum::Value(finite) => styled(&finite.game.styled(Style::Latex))?,
        Datum::Loopy(loopy) => styled(&loopy.game.styled(Style::Latex))?,
        Datum::Long(long) => styled(&long.styled(Style::Latex))?,
        Datum::Genus(genus) => self::genus(genus),
        Datum::Text(text) => format!("\\textrm{{{}}}", escape(text)),
        Datum::Record(record) => {
            let field =
                |(name, value): &(&str, Datum)| Ok(format!("\\textrm{{{}}}: {}", escape(name), math(value, limits)?));
            format!("\\{{{}\\}}", record.fields().iter().map(field).collect::<Result<Vec<_>>>()?.join(",\\ "))
        }
        Datum::Set(keyed) | Datum::Map(keyed) => {
            limits.ensure_room::<[String; 2]>(keyed.len())?;
            let entry = |(place, key)| match keyed.values().get(place) {
                Some(value) => Ok(format!("{} \\mapsto {}", math(key, limits)?, math(value, limits)?)),
                None => math(key, limits),
            };
            let entries = (0usize..).zip(keyed.keys()).map(|pair| limits.check().and_then(|()| entry(pair)));
            format!("\\{{{}\\}}", entries.collect::<Result<Vec<_>>>()?.join(", "))
        }
        _ if let Some(list) = value.as_list() => {
            limits.ensure_room::<[String; 2]>(list.size())?;
            let items = list.checked(limits).map(|item| math(&item?, limits));
            format!("[{}]", items.collect::<Result<Vec<_>>>()?.join(", "))
        }
        _ => format!("\\texttt{{{}}}", escape(&value.printed(limits)?)),
    })
}

/// A whole number or a fraction, from how it prints.
pub fn number(printed: &str) -> String {
    let Some((top, bottom)) = printed.split_once('/') else { return printed.into() };
    let (sign, top) = top.split_at(usize::from(top.starts_with('-')));
    format!("{sign}\\frac{{{top}}}{{{bottom}}}")
}

pub fn outcome(outcome: Outcome) -> String {
    format!("\\mathcal{{{outcome}}}")
}

pub fn genus(genus: &Genus) -> String {
    format!("{}}}", genus.to_string().replace('^', "^{"))
}

/// A cell of a table that holds this value, unless plain text serves: for a name, a position or a small count.
pub fn cell(value: &Datum, limits: &Limits) -> Result<Option<String>> {
    use Datum::{Bool, Function, Graph, Int, Nothing, Player, Position, Rules, Text};
    let is_plain = matches!(
        value,
        Int(0..) | Text(_) | Position(_) | Rules(_) | Function(_) | Graph(_) | Bool(_) | Player(_) | Nothing
    );
    if is_plain { Ok(None) } else { math(value, limits).map(Some) }
}

/// As much of a game's LaTeX as `shown` has of its plain spelling, which may be cut short. Both have the same commas
/// and bars.
pub fn as_far_as(latex: &impl Display, shown: &str) -> Option<String> {
    // No letter of the plain spelling takes more than this.
    let latex = shortened(latex, 20 * shown.len());
    if !shown.ends_with('…') {
        return Some(latex);
    }
    let latex = latex.replace("\\mid", "|");
    let (last, _) = latex.match_indices([',', '|']).take(shown.matches([',', '|']).count()).last()?;
    Some(format!("{} \\ldots", latex[..=last].replace('|', "\\mid")))
}
