//! Lands as text, such as `0*3.AB|1a1a.AB`, and as pictures.

use base::error::{Error, Result};
use base::limits::Limits;
use base::shorten::shortened;
use base::words::{join, plural};
use engine::rules::drawing::{Drawing, Spot};
use indexmap::IndexMap;
use itertools::Itertools;

use super::land::{FIRST_LETTER, Land, MAX_LIVES, ONE, TWO};
use super::planarity::{Disc, is_planar};
use super::sketch::Sketch;
use super::spelling::Speller;

const HOW: &str =
    "write the spots along each boundary, with . between boundaries and | between regions, as in \"0*3.AB|0.AB\"";

/// How each corner is written, boundary by boundary and region by region.
fn symbols(land: &Land) -> Vec<Vec<Vec<String>>> {
    let mut links = Vec::new();
    let mut of_boundary = |corners: &[u8]| {
        let mut inner = Vec::new();
        let of_corner = |&symbol: &u8| match symbol {
            ONE | TWO => symbol.to_string(),
            _ if corners.iter().filter(|&&other| other == symbol).count() == 2 => letter(b'a', &mut inner, symbol),
            _ => letter(b'A', &mut links, symbol),
        };
        corners.iter().map(of_corner).collect()
    };
    let untouched = |count: u8| vec![vec!["0".to_string()]; count.into()];
    land.regions()
        .map(|region| [untouched(region.untouched), region.boundaries().map(&mut of_boundary).collect()].concat())
        .collect()
}

/// Letters go in the order met, and after `Z` comes `A'`.
fn letter(first: u8, met: &mut Vec<u8>, symbol: u8) -> String {
    let index = met.iter().position(|&other| other == symbol).unwrap_or_else(|| {
        met.push(symbol);
        met.len() - 1
    });
    format!("{}{}", char::from(first + (index % 26) as u8), "'".repeat(index / 26))
}

pub(super) fn write(land: &Land) -> String {
    let of_region = |(boundaries, untouched): (Vec<Vec<String>>, u8)| {
        let several = (untouched > 1).then(|| format!("0*{untouched}"));
        let rest = boundaries.iter().skip(if untouched > 1 { untouched.into() } else { 0 });
        join(several.into_iter().chain(rest.map(|corners| corners.concat())), ".")
    };
    join(symbols(land).into_iter().zip(land.regions().map(|region| region.untouched)).map(of_region), "|")
}

/// The corners have the numbers that the names of moves use.
pub(super) fn drawing(land: &Land) -> Drawing {
    let mut numbers = 1..;
    let mut spots = |corners: Vec<String>| {
        corners.into_iter().zip(&mut numbers).map(|(note, number)| Spot { name: format!("{number}"), note }).collect()
    };
    Drawing::Regions(symbols(land).into_iter().map(|region| region.into_iter().map(&mut spots).collect()).collect())
}

pub(super) fn too_large() -> Error {
    Error::input(format!("a land of Sprouts has at most {MAX_LIVES} lives, which is {} spots", MAX_LIVES / 3))
}

/// Reads lands joined by `+`. An older spelling ends a region with `}`, a land with `]` and the whole with `!`.
pub(super) fn read(text: &str, limits: &Limits) -> Result<Vec<Land>> {
    let text: String = text.split_whitespace().collect();
    let text = text.strip_suffix('!').unwrap_or(&text);
    if !text.contains(char::is_alphanumeric) {
        return Err(Error::input("this Sprouts position has no spot").with_hint(HOW));
    }
    let (mut lands, mut speller) = (Vec::new(), Speller::default());
    for land in text.split_terminator(['+', ']']) {
        limits.check()?;
        speller.spell(&read_land(land)?, &mut lands);
    }
    Ok(lands)
}

fn read_land(text: &str) -> Result<Sketch> {
    let fault = |cause: &str| Error::input(format!("\"{}\" is no Sprouts position: {cause}", shortened(&text, 60)));
    let (mut sketch, mut discs, mut half_lives) = (Sketch::default(), Vec::new(), 0usize);
    let mut spend = |more: usize| {
        half_lives = half_lives.saturating_add(more);
        if half_lives > 2 * MAX_LIVES { Err(too_large()) } else { Ok(()) }
    };
    // How often each letter occurs. A small letter that is twice on a boundary is that boundary's own.
    let mut letters = IndexMap::<(&str, Option<usize>), usize>::new();
    for (region, written) in text.split_terminator(['|', '}']).enumerate() {
        let mut untouched = 0;
        if written.is_empty() {
            return Err(fault("a region is empty").with_hint(HOW));
        }
        for boundary in written.split_terminator('.') {
            if let Some(count) = untouched_spots(boundary) {
                spend(count.saturating_mul(6))?;
                untouched += count as u8;
                continue;
            }
            let spots = spots(boundary).map_err(|(cause, hint)| fault(&cause).with_hint(hint))?;
            let (mut corners, mut disc) = (Vec::new(), Disc { region, letters: Vec::new() });
            spots.iter().try_for_each(|&spot| spend(super::land::half_lives(digit(spot).unwrap_or(FIRST_LETTER))))?;
            for &spot in &spots {
                let is_own =
                    spot.starts_with(char::is_lowercase) && spots.iter().filter(|&&other| other == spot).count() == 2;
                corners.push(digit(spot).unwrap_or_else(|| {
                    let entry = letters.entry((spot, is_own.then_some(discs.len())));
                    let index = entry.index();
                    *entry.or_default() += 1;
                    disc.letters.push(index);
                    // Only letters without a mate can pass this bound, and they are refused below.
                    FIRST_LETTER + index.min(MAX_LIVES) as u8
                }));
            }
            sketch.add_boundary(&[&corners]);
            discs.push(disc);
        }
        sketch.end_region(untouched);
    }
    if let Some(((letter, _), &count)) = letters.iter().find(|&(_, &count)| count != 2) {
        return Err(fault(&format!("{} occurs {}", shortened(letter, 9), plural(count, "time")))
            .with_hint("a letter marks the two sides of one spot; write 2 for a spot of which only one side matters"));
    }
    if !is_planar(&discs) {
        return Err(
            fault("its lines would have to cross").with_hint("check the order of the letters along each boundary")
        );
    }
    Ok(sketch)
}

/// How many spots `0` or `0*5` stands for.
fn untouched_spots(boundary: &str) -> Option<usize> {
    let count = if boundary == "0" { "1" } else { boundary.strip_prefix("0*")? };
    (!count.is_empty() && count.bytes().all(|byte| byte.is_ascii_digit())).then(|| count.parse().unwrap_or(usize::MAX))
}

fn digit(spot: &str) -> Option<u8> {
    [("1", ONE), ("2", TWO)].into_iter().find(|&(written, _)| written == spot).map(|(_, symbol)| symbol)
}

/// The corners of a boundary, or what is wrong with it and a hint.
fn spots(boundary: &str) -> Result<Vec<&str>, (String, &'static str)> {
    let starts = boundary.char_indices().filter(|&(at, letter)| at == 0 || letter != '\'').map(|(at, _)| at);
    let spots: Vec<_> = starts.chain([boundary.len()]).tuple_windows().map(|(from, to)| &boundary[from..to]).collect();
    let is_spot = |spot: &&str| digit(spot).is_some() || spot.starts_with(|letter: char| letter.is_ascii_alphabetic());
    match spots.iter().copied().find(|spot| !is_spot(spot)) {
        None if spots.is_empty() => Err(("a boundary is empty".into(), HOW)),
        None => Ok(spots),
        Some("0") if boundary.starts_with("0*") => {
            Err(("0* needs a number of spots after it, and then the boundary ends".into(), "write 0*3 for 0.0.0"))
        }
        Some("0") => {
            Err(("0, an untouched spot, is a boundary by itself".into(), "write 0.0.0 or 0*3 for three of them"))
        }
        Some(spot) if spot.starts_with(|letter: char| letter.is_ascii_digit()) => Err((
            format!("a living spot has 0, 1 or 2 lines, not {}", shortened(&spot, 9)),
            "a number of spots goes without quotes: sprouts(5)",
        )),
        Some(spot) => Err((format!("{:?} is no spot", shortened(&spot, 9)), HOW)),
    }
}
