//! Chomp: bite a square off a bar of chocolate, with all below it and to its right.

mod bar;
mod ranking;
mod sieve;
mod sweep;
mod tables;
#[cfg(test)]
mod tests;
mod theorems;

use std::borrow::Cow;

use base::error::{Error, Result};
use base::number::Count;
use base::words::{grouped, join};
use data::{Datum, Definition, Meaning, counts};
use engine::position::Position;
use engine::rules::board::square_name;
use engine::rules::drawing::{Cell, Drawing};
use engine::rules::{Block, Extent, Flow, Hints, Lab, Method, Presentation, Rules, Theorems, Verdict, Visit};
use values::Player;

use bar::{Bar, Square};

pub(super) const ENTRIES: &[Definition] = &[Definition {
    usage: "chomp(rows, columns)",
    summary: "Bite off a square of chocolate, with all below it and to its right. The square a1 is poisoned, and is \
              never taken. A bitten bar is the list of its row lengths, as in chomp([4, 2]).",
    example: "chomp(3, 4)",
    meaning: Meaning::Constant(|| {
        Datum::ruleset(Chomp, |_, arguments, lab| Ok(Position::new(Chomp, [read(arguments, lab)?])))
    }),
}];

const MAX_ROWS: u32 = 1_000_000;
const MAX_COLUMNS: u32 = 1_000_000_000;
/// A report searches for a value, and for moves, among at most so many staircases: a few seconds' work.
const MOST_FOR_VALUE: usize = 12_000_000;
const MOST_FOR_MOVES: usize = 700_000_000;
/// Far more squares than a picture shows.
const MOST_DRAWN: u32 = 1 << 22;

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Chomp;

fn read(arguments: &[Datum], lab: &Lab) -> Result<Bar> {
    let side = |size: &Count, most: u32, what: &str| {
        let size = size.small().filter(|&size| size <= most.into()).map(|size| size as u32);
        size.ok_or_else(|| Error::input(format!("a bar has at most {} {what}", grouped(most))))
    };
    match arguments {
        [rows, columns] => Ok(Bar::rectangle(
            side(&rows.positive("the number of rows")?, MAX_ROWS, "rows")?,
            side(&columns.positive("the number of columns")?, MAX_COLUMNS, "columns")?,
        )),
        [only] if let Some(list) = only.as_list() => {
            side(&list.len().into(), MAX_ROWS, "rows")?;
            let lengths = counts(arguments, "the length of a row", lab)?;
            let lengths = lengths.iter().map(|length| side(length, MAX_COLUMNS, "columns"));
            let mut lengths = lengths.collect::<Result<Vec<_>>>()?;
            if let Some(row) = lengths.windows(2).position(|pair| pair[0] < pair[1]) {
                return Err(Error::input(format!("row {} is longer than row {}", row + 2, row + 1)).with_hint(
                    "the rows are listed from the poisoned one on, and none is longer than the one before",
                ));
            }
            lengths.retain(|&length| length > 0);
            if lengths.is_empty() {
                return Err(Error::input("a bar has at least its poisoned square"));
            }
            Ok(Bar::of_rows(&lengths))
        }
        _ => Err(Error::input("chomp takes its rows and columns, or a list of row lengths")
            .with_hint("write chomp(3, 4), or chomp([4, 2, 1])")),
    }
}

fn bite(bar: &Bar, square: Square, visit: &mut impl Visit<Chomp>) -> Flow {
    visit(Some(&|| square_name(square.0 as usize, square.1 as usize)), &[bar.bitten(square)])
}

impl Rules for Chomp {
    type State = Bar;

    #[inline]
    fn moves(&self, from: &Bar, _player: Player, lab: &Lab, visit: &mut impl Visit<Self>) -> Flow {
        from.squares().try_for_each(|square| {
            lab.limits.check()?;
            bite(from, square, visit)
        })
    }

    /// The bar that has no more rows than columns.
    #[inline]
    fn normal_form<'a>(&self, bar: &'a Bar) -> Cow<'a, Bar> {
        if bar.rows() < bar.columns() {
            return Cow::Borrowed(bar);
        }
        let turned = bar.transposed();
        if bar.rows() == bar.columns() && *bar <= turned { Cow::Borrowed(bar) } else { Cow::Owned(turned) }
    }

    #[inline]
    fn slot(&self, bar: &Bar) -> Option<usize> {
        bar.outline()
    }
}

impl Presentation for Chomp {
    fn name(&self) -> String {
        "chomp".into()
    }

    fn arguments(&self, bar: &Bar) -> String {
        match bar.is_rectangle() {
            true => format!("{}, {}", bar.rows(), bar.columns()),
            false => format!("[{}]", join(bar.lengths(), ", ")),
        }
    }

    fn heaps(&self, bar: &Bar) -> Option<Vec<Count>> {
        Some(bar.lengths().map(Count::from).collect())
    }

    fn drawing(&self, bar: &Bar) -> Option<Drawing> {
        if bar.rows().saturating_mul(bar.columns()) > MOST_DRAWN {
            return None;
        }
        let mut rows: Vec<_> = bar.lengths().map(|length| vec![Cell::Counter; length as usize]).collect();
        rows[0][0] = Cell::Letter('×');
        Some(Drawing::Grid(rows))
    }
}

impl Hints for Chomp {}

impl Theorems for Chomp {
    fn known_grundy(&self, bar: &Bar, lab: &Lab) -> Result<Option<Verdict<Count>>> {
        let bar = self.normal_form(bar);
        if let Some((value, method)) = theorems::grundy(&bar) {
            return Ok(Some((value.into(), method)));
        }
        Ok(tables::grundy(&bar, lab)?.map(|value| (u32::from(value).into(), Method::Search)))
    }

    fn known_loss(&self, bar: &Bar, lab: &Lab) -> Result<Option<Verdict<bool>>> {
        let bar = self.normal_form(bar);
        theorems::is_lost(&bar).map_or_else(|| Ok((tables::is_lost(&bar, lab)?, Method::Search)), Ok).map(Some)
    }

    fn candidate_moves(&self, from: &Bar, target: &Count, lab: &Lab, visit: &mut impl Visit<Self>) -> Flow {
        let Some(target) = target.small() else { return Ok(()) };
        if let Some(squares) = theorems::bites_to(from, target) {
            return squares.into_iter().try_for_each(|square| bite(from, square, visit));
        }
        if target == 0 {
            // One table for the whole bar answers for every option.
            tables::is_lost(&self.normal_form(from), lab)?;
        }
        self.moves(from, Player::EITHER, lab, visit)
    }

    fn affordable(&self, bar: &Bar, _lab: &Lab) -> Result<Option<Extent>> {
        let bar = self.normal_form(bar);
        let within = |most| tables::staircases(&bar).is_some_and(|count| count <= most);
        let has_moves = || theorems::bites_to(&bar, 0).is_some() || within(MOST_FOR_MOVES);
        if theorems::grundy(&bar).is_some() || within(MOST_FOR_VALUE) {
            return Ok(Some(Extent::Value));
        }
        Ok(Some(if has_moves() || theorems::is_lost(&bar).is_none() { Extent::Moves } else { Extent::Outcome }))
    }

    fn explain(&self, bars: &[Bar], misere: bool, _lab: &Lab) -> Result<Vec<Block>> {
        let ([bar], false) = (bars, misere) else { return Ok(Vec::new()) };
        Ok(theorems::explanation(&self.normal_form(bar)).map(Block::Paragraph).into_iter().collect())
    }
}
