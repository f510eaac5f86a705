//! The Grundy number of every staircase within a bar, at a cost of a few word operations for each row, not each bite.
//!
//! The bites in one row lead to the staircase with that row one square shorter, and to all that the same row's bites
//! reach from there. So a set of values is carried along as the row grows, one for each shape of the rows below it.
//! A set is one word, so values are found 64 at a time.

use base::error::Result;
use base::limits::Limits;

use super::ranking::Ranking;

const UNKNOWN: u16 = u16::MAX;
/// The set that leaves a position no value in this band.
const ALL: u64 = u64::MAX;

/// The values by number. The bar has fewer squares than `u16::MAX`.
pub(super) fn grundy_numbers(ranking: &Ranking, limits: &Limits) -> Result<Vec<u16>> {
    let shapes_below = |row| ranking.count(row + 1, usize::MAX);
    let words = (0..ranking.rows()).map(shapes_below).fold(shapes_below(0), usize::saturating_add);
    limits.ensure_room::<u64>(words.saturating_add(ranking.len() / 4))?;
    let mut values = vec![UNKNOWN; ranking.len()];
    let mut carried: Vec<Vec<u64>> = (0..ranking.rows()).map(|row| vec![0; shapes_below(row)]).collect();
    let (top, lower) = carried.split_first_mut().expect("a bar has a row");
    let mut sets = Vec::with_capacity(top.len());
    let (mut band, mut unknown) = (0, ranking.len() - 1);
    while unknown > 0 {
        top[0] = 0;
        for length in 1..=ranking.longest(0) {
            let values = &mut values[ranking.offsets(0)[length]..ranking.offsets(0)[length + 1]];
            widen(top, 1, length, ranking);
            sets.clear();
            sets.extend(values.iter().zip(&*top).map(|(&value, &set)| if value == UNKNOWN { set } else { ALL }));
            choose(&mut sets, 1, length, lower, ranking, limits)?;
            for ((value, &chosen), set) in values.iter_mut().zip(&sets).zip(top.iter_mut()) {
                *set |= chosen;
                *value = if chosen == 0 { *value } else { band + chosen.trailing_zeros() as u16 };
                unknown -= usize::from(chosen != 0);
            }
            if ranking.len() > 1 << 22 {
                limits.report("positions", (ranking.len() - unknown) as u64, Some(ranking.len() as u64));
            }
        }
        band = band.saturating_add(64);
    }
    Ok(values)
}

/// `sets` has an entry for each shape of the rows from `row` on, none longer than `most`: the values that bites
/// further up reach. Each is replaced by the bit of its own value, or by 0 if that is not in this band.
fn choose(
    sets: &mut [u64],
    row: usize,
    most: usize,
    carried: &mut [Vec<u64>],
    ranking: &Ranking,
    limits: &Limits,
) -> Result<()> {
    let most = most.min(ranking.longest(row));
    if most <= 1 || row + 1 == ranking.rows() {
        choose_in_line(sets);
        return Ok(());
    }
    if sets.iter().all(|&set| set == ALL) {
        sets.fill(0);
        return Ok(());
    }
    limits.check()?;
    let (own, lower) = carried.split_first_mut().expect("each row carries its sets");
    let offsets = ranking.offsets(row);
    // With a length of 0 or 1 the shapes are one column.
    let column = &mut sets[..offsets[2]];
    choose_in_line(column);
    own.iter_mut().zip(&column[1..]).for_each(|(reached, chosen)| *reached = column[0] | chosen);
    for length in 2..=most {
        widen(own, row + 1, length, ranking);
        let block = &mut sets[offsets[length]..offsets[length + 1]];
        block.iter_mut().zip(&*own).for_each(|(set, reached)| *set |= reached);
        choose(block, row + 1, length, lower, ranking, limits)?;
        own.iter_mut().zip(&*block).for_each(|(reached, chosen)| *reached |= chosen);
    }
    Ok(())
}

/// The same for the shapes of one row or one column, each of which has a bite to all before it.
#[inline]
fn choose_in_line(sets: &mut [u64]) {
    let mut reached = 0;
    for set in sets {
        let taken = *set | reached;
        *set = !taken & taken.wrapping_add(1);
        reached |= *set;
    }
}

/// Gives each shape that begins at `row` with `length` the set of the shape that a bite cuts it to, one narrower.
#[inline]
fn widen(sets: &mut [u64], mut row: usize, length: usize, ranking: &Ranking) {
    let (mut from, mut to) = (0, 0);
    while length <= ranking.longest(row) {
        from += ranking.offsets(row)[length - 1];
        to += ranking.offsets(row)[length];
        row += 1;
        match ranking.count(row, length - 1) {
            1 => sets[to] = sets[from],
            narrower => sets.copy_within(from..from + narrower, to),
        }
    }
}
