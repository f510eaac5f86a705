//! Toads and Frogs: Left's toads go right and Right's frogs go left, by a step or by a hop over one of the others.

use std::marker::PhantomData;
use std::ops::Range;

use base::error::Result;
use dashu_int::UBig;
use data::{Datum, Definition, Meaning};
use engine::position::Position;
use engine::rules::board::Cells;
use engine::rules::drawing::{Cell, Drawing};
use engine::rules::{Flow, Hints, Lab, Method, Presentation, Rules, Theorems, Verdict, Visit};
use values::{Player, Value};

use super::shared::strip;

pub(super) const ENTRIES: &[Definition] = &[Definition {
    usage: "toads_and_frogs(row)",
    summary: "Left's toads (t) step right or hop over one frog, into an empty place; Right's frogs (f) go left.",
    example: "toads_and_frogs(\"ttt..ff\")",
    meaning: Meaning::Constant(|| {
        Datum::ruleset(ToadsAndFrogs::<u64>::default(), |rules, arguments, _| {
            let letters = strip::read(arguments, &rules.name(), "tf.")?;
            Ok(if letters.len() < 64 { position::<u64>(&letters) } else { position::<UBig>(&letters) })
        })
    }),
}];

#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct ToadsAndFrogs<C>(PhantomData<C>);

/// The places of the toads and of the frogs. The place past the end is in both sets.
type Row<C> = [C; 2];

fn position<C: Cells>(letters: &[u8]) -> Position {
    let places =
        |own: u8| C::from_indexes((0..=letters.len()).filter(|&at| letters.get(at).is_none_or(|&it| it == own)));
    Position::new(ToadsAndFrogs::default(), [b"tf".map(places)])
}

/// A row taken apart.
struct Places<C> {
    toads: C,
    frogs: C,
    empty: C,
    len: usize,
}

impl<C: Cells> Places<C> {
    #[inline(always)]
    fn of([toads, frogs]: &Row<C>) -> Self {
        let len = toads.last_index().unwrap_or(0);
        let all = C::below(len);
        Self { toads: toads.and(&all), frogs: frogs.and(&all), empty: all.without(&toads.or(frogs)), len }
    }

    #[inline(always)]
    fn stretch(&self, places: Range<usize>) -> Row<C> {
        [&self.toads, &self.frogs]
            .map(|set| set.lowered(places.start).and(&C::below(places.len())).or(&C::only(places.len())))
    }

    fn letters(&self) -> Vec<u8> {
        (0..self.len)
            .map(|at| {
                if self.toads.has(at) {
                    b't'
                } else if self.frogs.has(at) {
                    b'f'
                } else {
                    b'.'
                }
            })
            .collect()
    }
}

impl<C: Cells> Rules for ToadsAndFrogs<C> {
    type State = Row<C>;

    const HAS_IMPARTIAL: bool = false;
    const HAS_PARTIZAN: bool = true;

    #[inline]
    fn moves(&self, row: &Row<C>, player: Player, _lab: &Lab, visit: &mut impl Visit<Self>) -> Flow {
        let Places { toads, frogs, empty, .. } = Places::of(row);
        let (own, other, behind) = if player == Player::Left { (toads, frogs, -1) } else { (frogs, toads, 1) };
        let ahead = |places: &C| if player == Player::Left { places.raised(1) } else { places.lowered(1) };
        let steps = ahead(&own);
        for to in steps.or(&ahead(&steps.and(&other))).and(&empty).indexes() {
            let (from, mut after) =
                (to.wrapping_add_signed(if steps.has(to) { behind } else { 2 * behind }), row.clone());
            after[player as usize] = row[player as usize].without(&C::only(from)).or(&C::only(to));
            visit(Some(&|| format!("{}-{}", from + 1, to + 1)), &[after])?;
        }
        Ok(())
    }

    /// Two toads that face two frogs are a wall for ever, and so are creatures stuck at an end.
    #[inline]
    fn split(&self, row: &Row<C>, visit: &mut impl FnMut(&Row<C>) -> Flow) -> Flow {
        let places = Places::of(row);
        let Places { toads, frogs, .. } = &places;
        // Where each of these begins.
        let [tt, ff] = [toads, frogs].map(|set| set.and(&set.lowered(1)));
        let (tff, ttf) = (toads.and(&ff.lowered(1)), tt.and(&frogs.lowered(2)));
        let walls = tt.and(&ff.lowered(2));
        let is_stuck = frogs.or(&tff).has(0) || toads.or(&ttf.raised(2)).raised(1).has(places.len);
        // Most rows are whole.
        if walls.is_empty() && !is_stuck && !places.empty.is_empty() {
            return visit(row);
        }
        let mut next = 0;
        for wall in walls.or(&C::only(places.len)).indexes() {
            let (mut start, mut end) = (std::mem::replace(&mut next, wall + 4), wall);
            while start < end {
                match () {
                    _ if frogs.has(start) => start += 1,
                    _ if toads.has(end - 1) => end -= 1,
                    _ if end - start > 2 && tff.has(start) => start += 3,
                    _ if end - start > 2 && ttf.has(end - 3) => end -= 3,
                    _ => break,
                }
            }
            if start < end && places.empty.lowered(start).meets(&C::below(end - start)) {
                visit(&places.stretch(start..end))?;
            }
        }
        Ok(())
    }

    #[inline]
    fn swapped(&self, row: &Row<C>) -> Option<Row<C>> {
        let Places { toads, frogs, len, .. } = Places::of(row);
        Some([frogs, toads].map(|set| set.reversed(len).or(&C::only(len))))
    }
}

impl<C: Cells> Presentation for ToadsAndFrogs<C> {
    fn name(&self) -> String {
        "toads_and_frogs".into()
    }

    // A long row is packed in another way.
    fn portable_name(&self, _rows: &[Row<C>]) -> Option<String> {
        Some(self.name() + if C::WORDS.is_some() { "" } else { "(long)" })
    }

    fn arguments(&self, row: &Row<C>) -> String {
        strip::quoted(&Places::of(row).letters())
    }

    fn drawing(&self, row: &Row<C>) -> Option<Drawing> {
        strip::drawing(&Places::of(row).letters(), |letter| match letter {
            b't' => Cell::Piece(Player::Left, 'T'),
            b'f' => Cell::Piece(Player::Right, 'F'),
            _ => Cell::Empty,
        })
    }
}

impl<C: Cells> Hints for ToadsAndFrogs<C> {}

impl<C: Cells> Theorems for ToadsAndFrogs<C> {
    /// Erickson's terminal toads: one that has passed every frog is worth its steps to the end, and the rest of the row
    /// plays as if its place were not there. So is a frog that has passed every toad.
    #[inline]
    fn without_free_moves(&self, row: &Row<C>) -> Option<(Row<C>, i64)> {
        let Places { toads, frogs, len, .. } = Places::of(row);
        let start = toads.indexes().next()?;
        let end = frogs.last_index().filter(|&last| last > start)? + 1;
        let (free_frogs, free_toads) = (frogs.and(&C::below(start)), toads.without(&C::below(end)));
        if free_frogs.is_empty() && free_toads.is_empty() {
            return None;
        }
        let (gone_frogs, frog_steps) = count_and_steps(free_frogs.indexes());
        let (gone_toads, toad_steps) = count_and_steps(free_toads.indexes().map(|at| len - 1 - at));
        let past = C::only(len - gone_frogs - gone_toads);
        let rest =
            [toads.without(&free_toads), frogs.without(&free_frogs)].map(|set| set.lowered(gone_frogs).or(&past));
        Some((rest, toad_steps - frog_steps))
    }

    /// Whoever hops into a lone empty place leaves the other a step, and has no move in reply.
    #[inline]
    fn known_value(&self, row: &Row<C>, _lab: &Lab) -> Result<Option<Verdict<Value>>> {
        let Places { toads, frogs, empty, .. } = Places::of(row);
        let only_hops = !empty.meets(&toads.raised(1).or(&frogs.or(&empty).lowered(1)));
        Ok(only_hops.then_some((Value::ZERO, Method::Theorem("Erickson's death leap principle"))))
    }
}

/// How many creatures are at these distances from the end of the row, and the steps that pack them against it.
#[inline]
fn count_and_steps(distances: impl Iterator<Item = usize>) -> (usize, i64) {
    distances.fold((0, 0), |(count, steps), distance| (count + 1, steps + distance as i64 - count as i64))
}
