//! Toads and Frogs: Left's toads go right and Right's frogs go left, by a step or by a hop over one of the others.

use base::error::Result;
use data::{Datum, Definition, Meaning};
use engine::position::Position;
use engine::rules::drawing::{Cell, Drawing};
use engine::rules::{Flow, Hints, Lab, Method, Presentation, Rules, Theorems, Verdict, Visit};
use values::{Player, Value};

use super::shared::strip::{self, Strip};

pub(super) const ENTRIES: &[Definition] = &[Definition {
    usage: "toads_and_frogs(row)",
    summary: "Left's toads (t) step right or hop over one frog, into an empty place; Right's frogs (f) go left.",
    example: "toads_and_frogs(\"ttt..ff\")",
    meaning: Meaning::Constant(|| {
        Datum::ruleset(ToadsAndFrogs, |rules, arguments, _| {
            Ok(Position::new(ToadsAndFrogs, [strip::read(arguments, &rules.name(), "tf.")?]))
        })
    }),
}];

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct ToadsAndFrogs;

impl Rules for ToadsAndFrogs {
    type State = Strip;

    const HAS_IMPARTIAL: bool = false;
    const HAS_PARTIZAN: bool = true;

    #[inline]
    fn moves(&self, row: &Strip, player: Player, _lab: &Lab, visit: &mut impl Visit<Self>) -> Flow {
        let (own, other, behind) = if player == Player::Left { (b't', b'f', -1) } else { (b'f', b't', 1) };
        let holds = |place: usize, letter: u8| row.get(place) == Some(&letter);
        for to in (0..row.len()).filter(|&place| row[place] == b'.') {
            let next = to.wrapping_add_signed(behind);
            let from = if holds(next, other) { next.wrapping_add_signed(behind) } else { next };
            if holds(from, own) {
                let mut after = Strip::from_slice(row);
                after.swap(from, to);
                visit(Some(&|| format!("{}-{}", from + 1, to + 1)), &[after])?;
            }
        }
        Ok(())
    }

    /// Two toads that face two frogs are a wall for ever, and so are creatures stuck at an end.
    #[inline]
    fn split(&self, row: &Strip, visit: &mut impl FnMut(&Strip) -> Flow) -> Flow {
        let mut rest = &row[..];
        while !rest.is_empty() {
            let wall = rest.array_windows().position(|window| window == b"ttff");
            let mut part;
            (part, rest) = wall.map_or((rest, &[][..]), |wall| (&rest[..wall], &rest[wall + 4..]));
            while let [b'f', live @ ..]
            | [b't', b'f', b'f', live @ ..]
            | [live @ .., b't']
            | [live @ .., b't', b't', b'f'] = part
            {
                part = live;
            }
            if part.contains(&b'.') {
                visit(&Strip::from_slice(part))?;
            }
        }
        Ok(())
    }

    fn swapped(&self, row: &Strip) -> Option<Strip> {
        let mut swapped = Strip::from_slice(row);
        swapped.reverse();
        swapped.iter_mut().for_each(|letter| *letter = strip::exchanged(*letter, *b"tf"));
        Some(swapped)
    }
}

impl Presentation for ToadsAndFrogs {
    fn name(&self) -> String {
        "toads_and_frogs".into()
    }

    fn arguments(&self, row: &Strip) -> String {
        strip::quoted(row)
    }

    fn drawing(&self, row: &Strip) -> Option<Drawing> {
        strip::drawing(row, |letter| match letter {
            b't' => Cell::Piece(Player::Left, 'T'),
            b'f' => Cell::Piece(Player::Right, 'F'),
            _ => Cell::Empty,
        })
    }
}

impl Hints for ToadsAndFrogs {}

impl Theorems for ToadsAndFrogs {
    /// Erickson's terminal toads: one that has passed every frog is worth its steps to the end, and the rest of the row
    /// plays as if its place were not there. So is a frog that has passed every toad.
    #[inline]
    fn without_free_moves(&self, row: &Strip) -> Option<(Strip, i64)> {
        let start = row.iter().position(|&letter| letter == b't')?;
        let end = row.iter().rposition(|&letter| letter == b'f').filter(|&last| last > start)? + 1;
        let (front, back) = (&row[..start], &row[end..]);
        if !front.contains(&b'f') && !back.contains(&b't') {
            return None;
        }
        let ((behind, frog_steps), (ahead, toad_steps)) =
            (gaps_and_steps(front.iter()), gaps_and_steps(back.iter().rev()));
        let mut rest = Strip::from_elem(b'.', behind + (end - start) + ahead);
        rest[behind..][..end - start].copy_from_slice(&row[start..end]);
        Some((rest, toad_steps - frog_steps))
    }

    /// Whoever hops into a lone empty place leaves the other a step, and has no move in reply.
    #[inline]
    fn known_value(&self, row: &Strip, _lab: &Lab) -> Result<Option<Verdict<Value>>> {
        let only_hops = !row.array_windows().any(|pair| matches!(pair, b"t." | b".f" | b".."));
        Ok(only_hops.then_some((Value::ZERO, Method::Theorem("Erickson's death leap principle"))))
    }
}

/// The empty places in a stretch that is read from the end of the row, and the steps that take its creatures there.
fn gaps_and_steps<'a>(places: impl Iterator<Item = &'a u8>) -> (usize, i64) {
    places.fold(
        (0, 0),
        |(gaps, steps), &letter| if letter == b'.' { (gaps + 1, steps) } else { (gaps, steps + gaps as i64) },
    )
}

#[cfg(test)]
mod tests {
    use conformance::in_lab;
    use language::value_of;

    #[test]
    fn the_theorems_hold_for_every_row_of_ten() {
        let program = "same(g) = value(g) == value(search(g))
            check(row -> same(toads_and_frogs(join('tf.'[i] for i in row))), tuples(10, 0..2)).failed";
        in_lab(|lab| assert_eq!(value_of(program, &[crate::games], lab).unwrap().to_string(), "0"));
    }
}
