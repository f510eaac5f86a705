//! Patterns of codes, in which `?` stands for any digit.

use base::error::{Error, Result};
use base::shorten::shortened;
use base::words::grouped;
use codes::break_code::BreakCode;
use codes::heap_rule::OctalCode;
use indexmap::IndexSet;
use itertools::Itertools;

const MAX_CODES: usize = 1 << 22;
/// Holds a pattern of very long codes to the memory that short ones may take.
const MAX_LETTERS: usize = 1 << 26;

/// The codes that the patterns stand for, in order and each once. `.70` and `·70` are both written `0.70`.
pub(super) fn codes(patterns: impl IntoIterator<Item = impl AsRef<str>>) -> Result<IndexSet<String>> {
    let (mut codes, mut count, mut letters) = (IndexSet::new(), 0usize, 0usize);
    for pattern in patterns {
        let pattern = pattern.as_ref().trim();
        let choices = choices(pattern)?;
        let more = choices.iter().fold(1usize, |product, choice| product.saturating_mul(choice.len()));
        count = count.saturating_add(more);
        letters = letters.saturating_add(more.saturating_mul(choices.len()));
        if count > MAX_CODES || letters > MAX_LETTERS {
            return Err(Error::input(format!(
                "{} makes the sweep too large: it may have {} codes, of {} characters in all",
                shortened(&pattern, 40),
                grouped(MAX_CODES),
                grouped(MAX_LETTERS)
            )));
        }
        codes.extend(choices.iter().map(|choice| choice.chars()).multi_cartesian_product().map(String::from_iter));
    }
    Ok(codes)
}

/// The characters that may stand at each place of a code.
fn choices(pattern: &str) -> Result<Vec<&str>> {
    // The lowest code of a pattern is well formed only if all are.
    let lowest = pattern.replace('?', "0");
    let is_beyond_octal = lowest.starts_with(|first: char| first.is_ascii_digit() || matches!(first, '.' | '·'))
        && BreakCode::is_beyond_octal(&lowest);
    let parsed =
        if is_beyond_octal { BreakCode::parse(&lowest).map(drop) } else { OctalCode::parse(&lowest).map(drop) };
    parsed.map_err(|error| {
        let hint = "a sweep takes codes such as 0.137, 4.7 or 0.3F, and patterns such as '0.???'";
        if pattern == lowest { error } else { error.during(format!("in the pattern {pattern}")) }.with_hint(hint)
    })?;
    let (whole, fraction) = pattern.split_once(['.', '·']).expect("a code has a point");
    let whole = match whole {
        "" => "0",
        "?" => "04",
        digit => digit,
    };
    let digits = fraction.split_inclusive(|_| true).map(|digit| if digit == "?" { "01234567" } else { digit });
    Ok([whole, "."].into_iter().chain(digits).collect())
}
