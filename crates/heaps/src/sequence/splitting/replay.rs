//! A sparse space whose rare heaps are all behind, and the values that its guesses give from any window on.

use base::error::Result;
use base::limits::Limits;
use codes::heap_rule::HeapRule;

use super::colouring::{Census, VALUE_LIMIT};
use super::guess::{Guesser, LONGEST_STRETCH};
use super::moves::Moves;
use super::strategy::{self, SparseSetup};
use super::{Context, Tuning};
use crate::sequence::values::Cell;

#[derive(Clone)]
pub(in crate::sequence) struct Settled {
    pub(super) moves: Moves,
    pub(super) setup: SparseSetup,
    /// The values up to the last rare heap, and two more.
    start: Vec<u16>,
}

impl Settled {
    /// The space of these heaps, if only the first quarter has rare ones.
    pub fn of<T: Cell>(rule: &HeapRule, cells: &[T]) -> Option<Self> {
        let (moves, mut census) = (Moves::of(rule), Census::default());
        census.update(cells);
        let (colouring, rare) = census.sparsest(&moves)?;
        let last_rare = (1..cells.len()).rfind(|&heap| !colouring.is_common(heap, cells[heap].get())).unwrap_or(0);
        let start = cells.get(..last_rare + 3)?.iter().map(|cell| cell.get() as u16).collect();
        let settled = Self { setup: strategy::sparse_setup(&moves, cells, colouring, rare), moves, start };
        (4 * settled.reach() <= cells.len()).then_some(settled)
    }

    /// A guess depends on no more values than these before it. It is a power of two.
    pub fn reach(&self) -> usize {
        (self.start.len() + self.moves.largest_take()).next_power_of_two().max(super::TILE)
    }

    /// Whether these heaps, from `first` on, are all common, and their values small enough to be guessed.
    pub fn covers<T: Cell>(&self, first: u64, cells: &[T]) -> bool {
        let fits =
            |(heap, cell): (usize, &T)| cell.get() < VALUE_LIMIT && self.setup.colouring.is_common(heap, cell.get());
        (first as usize % 2..).zip(cells).all(fits)
    }

    /// The guesses from `heap` on. The `window` ends there, and has `reach` values or more.
    pub fn replay(&self, heap: u64, window: &[u16], tuning: Tuning) -> impl Iterator<Item = u32> + use<> {
        let (limits, moves, SparseSetup { colouring, words, .. }) = (Limits::default(), self.moves.clone(), self.setup);
        // Only the rare heaps and the window are read, so what lies between them is left out, an even number of heaps.
        let odd = (self.start.len() + window.len() + heap as usize % 2) % 2;
        let cells = [&self.start[..self.start.len() - odd], window].concat();
        let mut guesser = Guesser::new(&moves, colouring, words, &cells, &limits).expect("it has no budget");
        let chunk = move || -> Result<Vec<u32>> {
            let (first, isa) = (guesser.heaps(), tuning.isa);
            let context =
                Context { moves: &moves, isa, limits: &limits, parallel: false, pipelined: false, depth: None };
            guesser.settle(first);
            guesser.guess_until(context, first + LONGEST_STRETCH)?;
            let value = |(heap, &class): (usize, &u16)| colouring.common_value(heap as u16, class).into();
            Ok((first..).zip(guesser.classes_from(first)).map(value).collect())
        };
        std::iter::repeat_with(chunk).flat_map(|chunk| chunk.expect("it has no budget"))
    }
}
