//! What the page's laboratory needs to know of a program and its values.

use std::ops::Range;

use base::error::Result;
use data::Datum;
use engine::rules::Block;

use crate::session::Answer;

/// So many positions are found in one value, and so many items of a list are looked at.
const MOST_POSITIONS: usize = 12;
const MOST_DEPTH: usize = 3;
const LONGEST_LABEL: usize = 40;

/// Where each expression stands whose value a program shows, or its mistake of syntax. Nothing is run.
pub fn shown_expressions(program: &str) -> Result<Vec<Range<usize>>> {
    language::shown_expressions(program)
}

/// The paragraphs and tables of a report. A plain value has none.
pub fn blocks(answer: &Answer) -> &[Block] {
    if let Datum::Record(record) = &answer.value { &record.shown } else { &[] }
}

/// Whether it is a number, and not a game that has that value.
pub fn is_plain_fraction(answer: &Answer) -> bool {
    answer.value.is_plain_number() && answer.value.to_rational().is_some()
}

/// The first positions in a value. Each has the subscripts that lead to it, such as `[0].to`, and a short name.
pub fn positions(answer: &Answer) -> Vec<(String, String)> {
    let mut found = Vec::new();
    match &answer.value {
        game if game.is_game() && !game.is_plain_number() => found.push(Default::default()),
        other => gather(other, "", 0, &mut found),
    }
    found
}

fn gather(value: &Datum, path: &str, depth: usize, found: &mut Vec<(String, String)>) {
    match value {
        _ if found.len() == MOST_POSITIONS || depth > MOST_DEPTH => {}
        Datum::Position(_) => {
            // The positions of one ruleset differ at their ends.
            let letters: Vec<_> = value.shortened(10_000).chars().collect();
            let skipped = letters.len().saturating_sub(LONGEST_LABEL);
            let label = (skipped > 0).then_some(&'…').into_iter().chain(&letters[skipped..]).collect();
            found.push((path.into(), label));
        }
        Datum::Record(record) => {
            for (name, field) in record.fields() {
                gather(field, &format!("{path}.{name}"), depth + 1, found);
            }
        }
        Datum::Items(_, items) => {
            for (index, item) in items.iter().take(MOST_POSITIONS).enumerate() {
                gather(item, &format!("{path}[{index}]"), depth + 1, found);
            }
        }
        _ => {}
    }
}
