//! The ways to read a spreadsheet's cell as payoffs.

use base::table::is_missing;

use super::number::Numeral;

pub(super) const CELL_HINT: &str =
    "a cell holds a number such as -2, 0.25 or 1/3, with no unit, or a pair such as (3, 2)";
/// Besides the other mark, these may part thousands.
const SPACES_AND_APOSTROPHES: [char; 6] = [' ', '\u{a0}', '\u{2009}', '\u{202f}', '\'', '’'];

/// One way to read all the cells of a table.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Reading {
    pub pairs: bool,
    pub decimal_comma: bool,
}

impl Reading {
    pub const ALL: [Self; 4] = [
        Self { pairs: false, decimal_comma: false },
        Self { pairs: true, decimal_comma: false },
        Self { pairs: false, decimal_comma: true },
        Self { pairs: true, decimal_comma: true },
    ];

    /// The first payoff of a cell and, if it is read as a pair, the second.
    pub fn payoffs(self, cell: &str) -> Option<(Numeral<'_>, Option<Numeral<'_>>)> {
        if !self.pairs {
            return Some((self.numeral(cell)?, None));
        }
        let bracketed =
            [('(', ')'), ('[', ']')].iter().find_map(|&(open, close)| cell.strip_prefix(open)?.strip_suffix(close));
        let inner = bracketed.unwrap_or(cell).trim();
        let (first, second) = match inner.split_once([';', '|']).or_else(|| inner.split_once(", ")) {
            Some(halves) => halves,
            None if bracketed.is_some() && inner.contains(' ') && !inner.contains(" ,") => inner.split_once(' ')?,
            // `100 200` is a pair as well as a number, and so is in doubt unless another cell settles it.
            None if let Some(halves @ (_, second)) = inner.split_once(' ')
                && second.len() == 3
                && second.parse::<u16>().is_ok_and(|second| second >= 100) =>
            {
                halves
            }
            None if self.decimal_comma && bracketed.is_none() && !inner.contains(" ,") => return None,
            // Nobody writes a second payoff as `05` or `000`, and `1,2,3` has no one middle.
            None => inner.split_once(',').filter(|(_, second)| !has_leading_zero(second) && !second.contains(','))?,
        };
        Some((self.numeral(first.trim())?, Some(self.numeral(second.trim())?)))
    }

    fn numeral(self, text: &str) -> Option<Numeral<'_>> {
        let (mark, other) = if self.decimal_comma { (',', '.') } else { ('.', ',') };
        let [a, b, c, d, e, f] = SPACES_AND_APOSTROPHES;
        Numeral::of(text, mark, &[other, a, b, c, d, e, f])
    }
}

pub(super) fn has_leading_zero(text: &str) -> bool {
    text.strip_prefix('0').is_some_and(|rest| rest.starts_with(|next: char| next.is_ascii_digit()))
}

/// Whether a cell holds payoffs in some reading.
pub(super) fn is_payoff(cell: &str) -> bool {
    Reading::ALL.iter().any(|reading| reading.payoffs(cell).is_some())
}

/// Whether a cell that holds no payoff may be meant as one: `$5`, `5%`, `(5)`, `5 kg`, `NaN`.
pub(super) fn is_near_payoff(cell: &str) -> bool {
    let figure = cell.trim_start_matches(|letter: char| !letter.is_alphanumeric() && letter != '#');
    let is_ordinal = ["st", "nd", "rd", "th"].iter().any(|end| cell.ends_with(end));
    let has_currency = cell.contains('$') || ["USD", "EUR", "GBP", "CHF"].iter().any(|code| cell.starts_with(code));
    let is_digit = |letter: char| letter.is_ascii_digit();
    let is_figure = figure.starts_with(is_digit) && !is_ordinal || has_currency && cell.ends_with(is_digit);
    let is_none = is_missing(cell) || matches!(cell, "-" | "?") || figure.eq_ignore_ascii_case("inf");
    (is_figure || is_none) && !is_payoff(cell)
}

/// What is wrong with a cell that holds the payoffs of three or more players.
pub(super) fn too_many_players(cell: &str) -> Option<String> {
    let mut parts = cell.trim_matches(['(', ')', '[', ']']).split([',', ';', '|']).map(str::trim);
    let count = parts.clone().count();
    (count > 2 && !is_payoff(cell) && parts.all(is_payoff)).then(|| {
        format!("{} has the payoffs of {count} players, whose game needs a row for each profile", super::quoted(cell))
    })
}

/// Whether a cell can be nothing but one number.
pub(super) fn is_single(cell: &str) -> bool {
    is_payoff(cell) && !Reading::ALL.iter().any(|reading| reading.pairs && reading.payoffs(cell).is_some())
}

/// Whether a cell can be nothing but a pair.
pub(super) fn is_pair(cell: &str) -> bool {
    is_payoff(cell) && !Reading::ALL.iter().any(|reading| !reading.pairs && reading.payoffs(cell).is_some())
}
