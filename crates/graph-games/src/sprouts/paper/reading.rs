//! A line as people describe it: `join 3 and 1`, `1-2`, `loop at 2 around 4, 5`.

use base::error::{Error, Result};
use base::words::join;
use engine::rules::drawing::{Corner, Line, Sheet};
use itertools::Itertools;

use super::sheet::{OUTER, figures, has_lives_for, locate, rest_of_figure, stretch, with_line};
use super::{Paper, name};

const IDLE_WORDS: [&str; 11] = ["join", "connect", "draw", "a", "line", "from", "at", "to", "and", "spot", "spots"];
const MOST_SUGGESTED: usize = 8;

/// The move, or nothing if the text is not about a line. A side may be left out where it makes no difference.
pub(super) fn read(sheet: &Sheet, text: &str) -> Result<Option<(String, Paper)>> {
    let Some(Line { from, to, around }) = parse(text) else { return Ok(None) };
    let noun = if sheet.has_crosses { "cross" } else { "spot" };
    let spots = 1..=sheet.spots + sheet.lines.len();
    if let Some(spot) = [from.spot, to.spot].iter().chain(&around).find(|spot| !spots.contains(spot)) {
        return Err(Error::input(format!("there is no {noun} {spot}")));
    }
    let pairs = corners(sheet, from)?.into_iter().cartesian_product(corners(sheet, to)?);
    let pairs = pairs.filter(|&(from, to)| has_lives_for(sheet, from, to)).collect_vec();
    let mut refusal = Error::input(match (pairs.is_empty(), sheet.has_crosses) {
        (true, true) => format!("a line from cross {} to itself needs two free arms", from.spot),
        (true, false) => format!("spot {} has room for only one more line", from.spot),
        (false, _) => format!("a line from {from} to {to} would have to cross another"),
    });
    let mut found = Vec::new();
    for (from, to) in pairs.into_iter().filter(|&(from, to)| locate(sheet, from).0 == locate(sheet, to).0) {
        match enclosing(sheet, from, to, &around) {
            Ok(line) => found.push((name(&line), Paper::of(with_line(sheet, &line)))),
            Err(error) => refusal = error,
        }
    }
    if !found.iter().map(|(_, paper)| paper.game.normal_form()).all_equal() {
        let names = join(found.iter().take(MOST_SUGGESTED).map(|(name, _)| name), "; ");
        return Err(Error::input(format!("{from} and {to} can be joined in {} ways", found.len()))
            .with_hint(format!("type one in full: {names}")));
    }
    found.into_iter().next().map(Some).ok_or(refusal)
}

fn parse(text: &str) -> Option<Line> {
    let text = text.to_lowercase();
    let (ends, around) = text.split_once("around").unwrap_or((&text, ""));
    let is_loop = ends.contains("loop") || ends.contains("itself");
    let (from, to) = match named_in(ends)?[..] {
        [from] if is_loop => (from, from),
        [from, to] => (from, to),
        _ => return None,
    };
    Some(Line { from, to, around: named_in(around)?.into_iter().map(|corner| corner.spot).collect() })
}

/// The corners in a text, if it has no other word that matters.
fn named_in(text: &str) -> Option<Vec<Corner>> {
    let is_idle = |word: &&str| word.is_empty() || IDLE_WORDS.contains(word) || ["loop", "itself"].contains(word);
    let corner = |word: &str| {
        let side = word.chars().last().filter(char::is_ascii_alphabetic);
        Some(Corner { spot: word[..word.len() - usize::from(side.is_some())].parse().ok()?, side })
    };
    text.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !is_idle(word)).map(corner).collect()
}

/// The corners that a name may mean.
fn corners(sheet: &Sheet, named: Corner) -> Result<Vec<Corner>> {
    let spot = named.spot;
    let free = sheet.regions.iter().flatten().flatten().copied().filter(|corner| corner.spot == spot).sorted();
    let free = free.collect_vec();
    match named.side {
        _ if free.is_empty() && sheet.has_crosses => Err(Error::input(format!("cross {spot} has no free arm"))),
        _ if free.is_empty() => Err(Error::input(format!("spot {spot} already has three lines"))),
        None => Ok(free),
        Some(_) if free.contains(&named) => Ok(vec![named]),
        Some(_) => Err(Error::input(format!("no line can end at {named}"))
            .with_hint(format!("one can end at {}", join(free, " or ")))),
    }
}

/// The line between two corners of one region that goes round these spots.
fn enclosing(sheet: &Sheet, from: Corner, to: Corner, spots: &[usize]) -> Result<Line> {
    let ((region, own, start), (_, other, end)) = (locate(sheet, from), locate(sheet, to));
    let (region, figures) = (&sheet.regions[region], figures(sheet));
    let is_between = |start, end, spot| stretch(&region[own], start, end).iter().any(|corner| corner.spot == spot);
    let is_on_own = |&&spot: &&usize| figures[spot] == figures[from.spot];
    let is_turned = own == other && !spots.iter().filter(is_on_own).all(|&spot| is_between(start, end, spot));
    let (from, to, start, end) = if is_turned { (to, from, end, start) } else { (from, to, start, end) };
    let mut around = Vec::new();
    for &spot in spots {
        let refusal = || Error::input(format!("a line from {from} to {to} cannot go around {spot}"));
        match region.iter().position(|walk| walk.first().is_some_and(|first| figures[first.spot] == figures[spot])) {
            _ if own != other => {
                return Err(refusal().with_hint("a line between two separate figures encloses nothing"));
            }
            Some(boundary) if boundary == own && from != to && is_between(start, end, spot) => {}
            Some(OUTER) | None => return Err(refusal()),
            Some(island) if island != own => around.push(figures[spot]),
            Some(_) => around.push(rest_of_figure(&figures, from.spot).filter(|_| from == to).ok_or_else(refusal)?),
        }
    }
    Ok(Line { from, to, around: around.into_iter().sorted().dedup().collect() })
}
