//! The values of a program, as the laboratory shows them.

use std::ops::Range;

use bouton::host::laboratory::{blocks, is_plain_fraction, positions, shown_expressions};
use bouton::{Error, Format, Result, Session};
use reports::view::protocol::{Block, Playable, Reply};

/// The letters of a value that are shown.
const MOST_LETTERS: usize = 5000;

pub fn run(program: &str, session: &mut Session, send: &mut dyn FnMut(Reply)) -> Result<()> {
    let (limits, expressions, mut count) = (session.limits().clone(), shown_expressions(program)?, 0);
    session.run("", program, |answer| {
        let text = answer.cut_short(MOST_LETTERS).map_or_else(|| answer.render(Format::Text, &limits), Ok)?;
        count += 1;
        let plays = positions(&answer)
            .into_iter()
            .map(|(path, label)| Playable { label, program: ending_with(program, &expressions[..count], &path) });
        let blocks = blocks(&answer).iter().cloned().map(Block::from).collect();
        // Whoever asks for 6 * 7 wants no tree of numbers.
        let svg = if is_plain_fraction(&answer) { None } else { answer.svg(&limits).ok() };
        send(Reply::Part { text, blocks, svg, plays: plays.collect() });
        Ok(())
    })
}

/// The program up to the last of these expressions, with subscripts after it. The others are left out, as they bind
/// no name and may take long.
fn ending_with(program: &str, expressions: &[Range<usize>], subscripts: &str) -> String {
    let Some((last, earlier)) = expressions.split_last() else { return String::new() };
    let (mut kept, mut from) = (String::new(), 0);
    // The place of a function leaves out the brackets around it.
    for span in earlier.iter().filter(|span| !program[..span.start].trim_end().ends_with('(')) {
        kept += &program[from..span.start];
        from = span.end + usize::from(program[span.end..].starts_with(['\n', ';']));
    }
    kept += &program[from..last.start];
    let expression = &program[last.clone()];
    let ending = if subscripts.is_empty() { expression.into() } else { format!("({expression}){subscripts}") };
    format!("{}{ending}", kept.trim_start())
}

/// The stretch of its program that an error is about, counted as JavaScript counts.
pub fn span_of(error: &Error) -> Option<[usize; 2]> {
    let place = error.place()?;
    let units = |end: usize| place.source.text.get(..end).map(|text| text.encode_utf16().count());
    Some([units(place.span.start)?, units(place.span.end)?])
}
