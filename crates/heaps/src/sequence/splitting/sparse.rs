//! The kernel for games with a sparse space: guess a stretch of heaps, confirm it, and go back if a heap is rare.

use base::error::Result;
use base::limits::Limits;

use super::Context;
use super::colouring::VALUE_LIMIT;
use super::confirm::{RareHeap, first_wrong};
use super::guess::{Guesser, MAX_CHUNK};
use super::probes::Probes;
use super::tile::TILE;
use crate::sequence::marks::LANES;
use crate::sequence::values::{Cell, Values, largest_of, reserve, with_cells};

/// With threads, a call has at least so many stretches, since its first and its last keep only one thread busy.
const LEAST_STRETCHES: usize = 24;
/// A shorter stretch is guessed only once the one before is confirmed: too often it would be in vain.
const LEAST_TO_OVERLAP: usize = TILE;

pub(super) struct Sparse {
    pub guesser: Guesser,
    /// The values after these are guesses.
    confirmed: usize,
    /// The common value of each class, for even and for odd heaps.
    common_values: Vec<[u16; 2]>,
    /// A running average of the distance between rare heaps.
    rare_gap: usize,
}

impl Sparse {
    pub fn new(guesser: Guesser, rare_gap: usize) -> Self {
        Self { confirmed: guesser.heaps(), guesser, common_values: Vec::new(), rare_gap }
    }

    pub fn drop_heaps(&mut self, count: usize) {
        self.confirmed -= count;
        self.guesser.drop_heaps(count);
    }

    /// Extends `values` to `end` heaps and returns true, or stops before a class that the guesser cannot hold, or a heap
    /// that the splits at hand do not confirm.
    /// After that or an error, it must not be used again.
    pub fn extend(&mut self, context: Context, probes: &mut Probes, values: &mut Values, end: usize) -> Result<bool> {
        let outcome = self.guess_and_confirm(context, probes, values, end);
        values.truncate(self.confirmed);
        outcome
    }

    /// Each round confirms one stretch and guesses the next, on two threads if that pays.
    fn guess_and_confirm(
        &mut self,
        context: Context,
        probes: &mut Probes,
        values: &mut Values,
        end: usize,
    ) -> Result<bool> {
        let colouring = self.guesser.colouring();
        let longest = if context.pipelined { TILE.max((end - self.confirmed) / LEAST_STRETCHES) } else { MAX_CHUNK };
        while self.confirmed < end {
            let (confirmed, heaps) = (self.confirmed, values.len());
            let stretch = best_stretch(self.rare_gap.max(heaps - self.guesser.last_rare())).min(longest);
            // A part of a tile costs nearly as much to confirm as the whole, so long stretches end with one.
            let stretch_end = if stretch < TILE { heaps + stretch } else { (heaps + stretch) / TILE * TILE };
            self.guesser.settle(confirmed);
            let mut guess = || self.guesser.guess_until(context, stretch_end.min(end));
            let mut confirm =
                || with_cells!(&*values, cells => first_wrong(context, colouring, probes, cells, confirmed));
            let wrong = if context.pipelined && stretch >= LEAST_TO_OVERLAP {
                let (guessed, wrong) = rayon::join(guess, confirm);
                guessed.and(wrong)?
            } else {
                let wrong = confirm()?;
                if wrong.is_none() {
                    guess()?;
                }
                wrong
            };
            if wrong.is_some() && context.depth.is_some() {
                return Ok(false);
            } else if let Some(wrong) = wrong {
                self.roll_back(values, wrong, context.limits)?;
                continue;
            }
            self.confirmed = heaps;
            if !self.append_guesses(values, context.limits)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Brings `values` up to the guesser and returns true, unless a class is too large.
    fn append_guesses(&mut self, values: &mut Values, limits: &Limits) -> Result<bool> {
        let (colouring, classes) = (self.guesser.colouring(), self.guesser.classes_from(values.len()));
        let largest = largest_of(classes);
        if 2 * largest >= VALUE_LIMIT {
            return Ok(false);
        }
        let new_classes = self.common_values.len()..=largest;
        self.common_values
            .extend(new_classes.map(|class| [0, 1].map(|heap| colouring.common_value(heap, class) as u16)));
        // Whether a value needs more than 8 bits shows in its class, or else in the bit that the class lacks.
        let [even, odd] = self.common_values[largest];
        values.widen_for(usize::from(even | odd) | colouring.mask, limits)?;
        with_cells!(values, cells => append_values(cells, classes, &self.common_values, limits))?;
        Ok(true)
    }

    /// Gives a rare heap its value, and drops every guess after it.
    fn roll_back(&mut self, values: &mut Values, RareHeap { heap, value }: RareHeap, limits: &Limits) -> Result<()> {
        values.truncate(heap);
        values.push(value, limits)?;
        self.confirmed = heap + 1;
        self.rare_gap = (3 * self.rare_gap.min(1 << 16) + (heap - self.guesser.last_rare()).min(1 << 16)) / 4;
        with_cells!(&*values, cells => self.guesser.roll_back(cells, limits))
    }
}

/// The stretch for rare heaps `gap` apart. A rare heap wastes the guesses after it, and each stretch costs a
/// confirmation or a meeting of threads.
pub(super) fn best_stretch(gap: usize) -> usize {
    (16 * gap.isqrt()).max(LANES)
}

fn append_values<T: Cell>(cells: &mut Vec<T>, classes: &[u16], values: &[[u16; 2]], limits: &Limits) -> Result<()> {
    reserve(cells, classes.len(), limits)?;
    let heaps = cells.len()..cells.len() + classes.len();
    cells.extend(heaps.zip(classes).map(|(heap, &class)| T::new(values[usize::from(class)][heap % 2].into())));
    Ok(())
}
