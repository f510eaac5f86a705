//! The bars that need no search. Each function takes a bar with no more rows than columns.

use engine::rules::{Method, Verdict};

use super::bar::{Bar, Square};

const ARMS: Method = Method::Theorem("one row and one column are two Nim heaps");
const TWO_ROWS: Method = Method::Theorem("the formula for two rows");
const SQUARE: Method = Method::Theorem("a bite leaves two equal arms");
const STEP: Method = Method::Theorem("a bite leaves two rows that differ by one");
const STEALING: Method = Method::Theorem("strategy stealing");

/// Whether only the first row and the first column are left.
pub(super) fn is_two_arms(bar: &Bar) -> bool {
    bar.length(1) <= 1
}

pub(super) fn grundy(bar: &Bar) -> Option<Verdict<u64>> {
    let (top, second) = (u64::from(bar.columns()), u64::from(bar.length(1)));
    if is_two_arms(bar) {
        return Some(((top - 1) ^ u64::from(bar.rows() - 1), ARMS));
    }
    let value = match (bar.rows(), top - second) {
        (2, lead) if lead % 2 == 0 => (2 * top + second - 1) / 2,
        (2, lead) => ((2 * top - second - 2) / 2).min(3 * (lead - 1) / 2),
        _ => return None,
    };
    Some((value, TWO_ROWS))
}

pub(super) fn is_lost(bar: &Bar) -> Option<Verdict<bool>> {
    match grundy(bar) {
        Some((value, method)) => Some((value == 0, method)),
        None if bar.rows() == bar.columns() => Some((false, SQUARE)),
        None if bar.is_rectangle() => Some((false, STEALING)),
        None => [bar.clone(), bar.transposed()].iter().any(has_step).then_some((false, STEP)),
    }
}

fn has_step(bar: &Bar) -> bool {
    bar.length(1) + 1 == bar.columns()
}

/// A few squares, in order, among which is every bite that leaves the Grundy number `target`. The bar may lie either way.
pub(super) fn bites_to(bar: &Bar, target: u64) -> Option<Vec<Square>> {
    let (rows, columns) = (bar.rows(), bar.columns());
    if rows > columns {
        let mut squares: Vec<_> = bites_to(&bar.transposed(), target)?.into_iter().map(|(a, b)| (b, a)).collect();
        squares.sort_unstable();
        return Some(squares);
    }
    let arm = |other: u32| u32::try_from((target ^ u64::from(other - 1)).saturating_add(1)).unwrap_or(u32::MAX);
    let squares = match target {
        _ if is_two_arms(bar) => vec![(0, arm(rows)), (arm(columns), 0)],
        0 if rows == 2 => vec![(0, bar.length(1) + 1), (1, columns - 1)],
        // Any other bite leaves a rectangle, or lets the opponent take this square.
        0 if rows == columns && bar.is_rectangle() => vec![(1, 1)],
        _ => return None,
    };
    Some(squares.into_iter().filter(|&(row, column)| column < bar.length(row)).collect())
}

/// The strategy, where there is one to tell.
pub(super) fn explanation(bar: &Bar) -> Option<String> {
    let (rows, columns) = (bar.rows(), bar.columns());
    Some(match is_lost(bar)?.1 {
        _ if columns == 1 => "Only the poisoned square is left, and the player who cannot bite loses.".into(),
        ARMS => format!(
            "A bite shortens one of the two arms beside the poisoned square, so they are Nim heaps of {} and {}. The \
             mover loses exactly when they are equal.",
            columns - 1,
            rows - 1
        ),
        TWO_ROWS if rows < columns => {
            "With two rows, or two columns, the mover loses exactly when the first is one square longer than the \
             second. Every bite spoils that step, and one bite restores it."
                .into()
        }
        TWO_ROWS | SQUARE => {
            "The bite at b2 leaves two arms of equal length. The winner then copies each bite in the other arm.".into()
        }
        STEP => "One bite leaves two rows, or two columns, of which the first is one square longer. Every bite spoils \
                 that step, and the winner restores it."
            .into(),
        _ => "The first player wins every whole bar, by strategy stealing: if biting off the far corner alone had a \
              winning reply, that reply would have won as the first bite. The argument names no move."
            .into(),
    })
}
