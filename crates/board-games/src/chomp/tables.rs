//! The session's tables of all the staircases within a bar, and the choice of that bar.

use std::sync::{Mutex, PoisonError};

use base::error::{Error, Result};
use base::limits::Limits;
use engine::rules::Lab;

use super::bar::{Bar, Corner};
use super::ranking::Ranking;
use super::sieve::Wins;
use super::sweep::grundy_numbers;

/// No memory holds a table of more staircases, or the ranking of a bar of more squares.
const MAX_STAIRCASES: u64 = 1 << 40;
const MAX_SQUARES: u64 = 1 << 24;
/// A table is made larger than was asked for only up to this size.
const MOST_SPARE: usize = 1 << 24;
const MOST_TABLES: usize = 8;

pub(super) fn is_lost(bar: &Bar, lab: &Lab) -> Result<bool> {
    look_up(bar, lab, Wins::of, |wins, number| !wins.has(number))
}

/// `None` if the value may be too large for a table.
pub(super) fn grundy(bar: &Bar, lab: &Lab) -> Result<Option<u16>> {
    if !has_short_values(bar) {
        return require_table(bar).map(|()| None);
    }
    look_up(bar, lab, grundy_numbers, |values, number| Some(values[number]))
}

/// How many staircases lie within a bar, unless they are far too many for a table.
pub(super) fn staircases(bar: &Bar) -> Option<usize> {
    let within = |&Corner { rows, columns }: &Corner| {
        let (few, many) = (u64::from(rows.min(columns)), u64::from(rows.max(columns)));
        (1..=few).try_fold(1u64, |count, k| Some(count.checked_mul(many + k)? / k).filter(|&n| n <= MAX_STAIRCASES))
    };
    let is_modest = squares(bar) <= MAX_SQUARES && bar.corners().iter().all(|corner| within(corner).is_some());
    let count = is_modest.then(|| ranking(bar).len())?;
    (count < usize::MAX && count as u64 <= MAX_STAIRCASES).then_some(count)
}

fn require_table(bar: &Bar) -> Result<()> {
    if staircases(bar).is_some() {
        return Ok(());
    }
    let error = Error::input("this bar of chocolate has too many positions to search");
    Err(match bar.is_rectangle() {
        true => error.with_hint("strategy stealing shows that the first player wins, but names no move and no value"),
        false => error,
    })
}

fn squares(bar: &Bar) -> u64 {
    bar.lengths().map(u64::from).sum()
}

fn has_short_values(bar: &Bar) -> bool {
    squares(bar) < u16::MAX.into()
}

fn ranking(bar: &Bar) -> Ranking {
    Ranking::new(&bar.lengths().collect::<Vec<_>>())
}

struct Table<T> {
    bar: Bar,
    ranking: Ranking,
    entries: T,
}

struct Shelf<T> {
    tables: Vec<Table<T>>,
    /// How many entries have been worked out in all.
    spent: usize,
}

fn look_up<T: Send + Sync + 'static, U>(
    bar: &Bar,
    lab: &Lab,
    make: fn(&Ranking, &Limits) -> Result<T>,
    read: fn(&T, usize) -> U,
) -> Result<U> {
    let shelf = lab.shared(&(), || Mutex::new(Shelf::<T> { tables: Vec::new(), spent: 0 }))?;
    // Held while a table is made, since the other threads are likely to want the same one.
    let mut shelf = shelf.lock().unwrap_or_else(PoisonError::into_inner);
    let entry = |table: &Table<T>, bar: &Bar| read(&table.entries, table.ranking.number(bar.lengths()));
    for bar in [bar, &bar.transposed()] {
        if let Some(table) = shelf.tables.iter().find(|table| table.bar.contains(bar)) {
            return Ok(entry(table, bar));
        }
    }
    require_table(bar)?;
    let build = |bar: Bar| {
        let ranking = ranking(&bar);
        Ok::<_, Error>(Table { entries: make(&ranking, lab.limits)?, ranking, bar })
    };
    let roomy = roomy_bar(bar, shelf.spent).and_then(|bar| build(bar).ok());
    let table = roomy.map_or_else(|| build(bar.clone()), Ok)?;
    let answer = entry(&table, bar);
    shelf.spent = shelf.spent.saturating_add(table.ranking.len());
    shelf.tables.retain(|old| !table.bar.contains(&old.bar));
    shelf.tables.truncate(MOST_TABLES - 1);
    shelf.tables.insert(0, table);
    Ok(answer)
}

/// A rectangle around `bar` that costs no more than all tables so far. So a survey of many bars makes few tables.
fn roomy_bar(bar: &Bar, spent: usize) -> Option<Bar> {
    let widths = [0, 1, 1 + bar.columns() / 8, 1 + bar.columns() / 3].map(|spare| bar.columns() + spare).into_iter();
    let is_cheap =
        |bar: &Bar| has_short_values(bar) && staircases(bar).is_some_and(|count| count <= spent.min(MOST_SPARE));
    widths.map(|columns| Bar::rectangle(bar.rows(), columns)).take_while(is_cheap).last()
}
