//! Games on a row of letters.

use base::error::{Error, Result};
use data::{Datum, exactly};
use engine::rules::board::Letters;
use engine::rules::drawing::{Cell, Drawing};
use smallvec::SmallVec;

/// One ASCII letter for each place.
pub(crate) type Strip = SmallVec<[u8; 24]>;

pub(crate) fn read(arguments: &[Datum], game: &str, alphabet: &str) -> Result<Strip> {
    let [text] = exactly(arguments, game)?;
    match &Letters::parse(text.text("the row")?, alphabet)?.0[..] {
        [] => Ok(Strip::new()),
        [row] => Ok(row.iter().map(|&letter| letter as u8).collect()),
        _ => Err(Error::input(format!("{game} is played on one row")).with_hint("add positions to play several rows")),
    }
}

pub(crate) fn quoted(strip: &[u8]) -> String {
    format!("\"{}\"", strip.escape_ascii())
}

/// The letter with the two players' exchanged.
#[inline]
pub(crate) fn exchanged(letter: u8, [left, right]: [u8; 2]) -> u8 {
    if letter == left || letter == right { letter ^ left ^ right } else { letter }
}

/// Numbered from 1, as the moves are named.
pub(crate) fn drawing(strip: &[u8], cell: impl Fn(u8) -> Cell) -> Option<Drawing> {
    Some(Drawing::Row { cells: strip.iter().copied().map(cell).collect(), first_number: Some(1) })
}
