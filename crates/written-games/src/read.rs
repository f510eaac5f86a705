//! Checks on arguments that several kinds of game make.

use base::error::{Error, Result};
use base::words::join;
use data::{Datum, exactly, spread};
use engine::rules::Lab;
use engine::rules::board::Letters;

/// A whole number of at least `least`, and small enough that a program can count a little past it.
pub(crate) fn number(given: &Datum, what: &str, least: u64) -> Result<Datum> {
    match given.count(what).ok().map(|count| count.small()) {
        Some(None | Some(0x4000_0000_0000_0000..)) => Err(given.mismatch(what, "below 2**62")),
        Some(Some(number)) if number >= least => Ok(number.into()),
        _ => Err(given.mismatch(what, &format!("a whole number, {least} or more"))),
    }
}

/// Two such numbers, given as arguments or as one list.
pub(crate) fn pair(game: &str, arguments: &[Datum], what: &str, least: u64, lab: &Lab) -> Result<Vec<Datum>> {
    exactly::<_, 2>(&spread(arguments, lab)?, game)?.iter().map(|given| number(given, what, least)).collect()
}

/// Any number of heaps, each a part of its own.
pub(crate) fn heaps(_game: &str, arguments: &[Datum], lab: &Lab) -> Result<Vec<Datum>> {
    let heaps: Vec<_> = spread(arguments, lab)?.iter().map(|heap| number(heap, "a heap", 0)).collect::<Result<_>>()?;
    Ok(vec![Datum::parts(&heaps)?])
}

/// The one argument, which is a board of these letters.
pub(crate) fn board(game: &str, arguments: &[Datum], alphabet: &str) -> Result<Letters> {
    let [board] = exactly(arguments, game)?;
    Letters::parse(board.text("the board")?, alphabet)
}

/// A board as a program takes it.
pub(crate) fn text(board: &Letters) -> Datum {
    join(board.0.iter().map(String::from_iter), "|").into()
}

/// A parameter that says how many rules there are.
pub(crate) fn at_most(given: &Datum, what: &str, most: usize) -> Result<Datum> {
    match given.size(what)? {
        size if size <= most => Ok(size.into()),
        size => Err(Error::input(format!("{what} is at most {most}, not {size}"))),
    }
}
