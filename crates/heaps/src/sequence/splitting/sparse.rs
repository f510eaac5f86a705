//! The kernel for games with a sparse space: guess a stretch of heaps, confirm it, and go back if a heap is rare.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use base::error::Result;
use base::isa::Isa;
use base::limits::Limits;

use super::Context;
use super::colouring::{Colouring, VALUE_LIMIT};
use super::confirm::{RareHeap, first_wrong};
use super::guess::{Guesser, LONGEST_STRETCH};
use super::probes::Probes;
use super::team::{Supply, pipeline};
use super::tile::TILE;
use crate::sequence::marks::LANES;
use crate::sequence::values::{Cell, Values, largest_of, reserve, with_cells};

/// A shorter stretch is guessed only once the one before is confirmed: too often it would be in vain.
const LEAST_TO_OVERLAP: usize = TILE;

/// What stops the guesses.
enum Hitch {
    Rare(RareHeap),
    /// A class that the guesser cannot hold.
    TooLarge,
}

pub(super) struct Sparse {
    pub guesser: Guesser,
    /// The values after these are guesses.
    confirmed: usize,
    /// A running average of the distance between rare heaps.
    rare_gap: usize,
}

impl Sparse {
    pub fn new(guesser: Guesser, rare_gap: usize) -> Self {
        Self { confirmed: guesser.heaps(), guesser, rare_gap }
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

    fn guess_and_confirm(
        &mut self,
        context: Context,
        probes: &mut Probes,
        values: &mut Values,
        end: usize,
    ) -> Result<bool> {
        let colouring = self.guesser.colouring();
        while self.guesser.heaps() < end {
            let (heaps, confirmed) = (self.guesser.heaps(), AtomicUsize::new(self.confirmed));
            let (guesser, rare_gap) = (&mut self.guesser, self.rare_gap);
            let last_rare = guesser.last_rare();
            let stretch = |heaps: usize| best_stretch(rare_gap.max(heaps - last_rare));
            let is_overlapped = context.pipelined && stretch(heaps) >= LEAST_TO_OVERLAP;
            let mut guess = || {
                let (heaps, confirmed) = (guesser.heaps(), confirmed.load(Relaxed));
                if heaps == end || heaps >= confirmed + 2 * stretch(heaps) {
                    return Ok(if heaps == end { Supply::Done } else { Supply::Later });
                }
                // A part of a tile costs nearly as much to confirm as the whole, so long stretches end with one.
                let stretch = stretch(heaps).min(LONGEST_STRETCH);
                let stretch_end = if stretch < TILE { heaps + stretch } else { (heaps + stretch) / TILE * TILE };
                guesser.settle(confirmed);
                // Sharing the work costs a little, and a thread that has enough to confirm takes no share.
                let pipelined = context.pipelined && heaps <= confirmed + 2 * stretch;
                guesser.guess_until(Context { pipelined, ..context }, stretch_end.min(end))?;
                Ok(Supply::Item(guesser.classes_from(heaps).to_vec()))
            };
            let mut confirm = |classes: Vec<u16>| {
                let from = values.len();
                if !append_guesses(context, colouring, &classes, values)? {
                    return Ok(Some(Hitch::TooLarge));
                }
                let wrong = with_cells!(&*values, cells => first_wrong(context, colouring, probes, cells, from))?;
                confirmed.store(if wrong.is_some() { from } else { values.len() }, Relaxed);
                Ok(wrong.map(Hitch::Rare))
            };
            let hitch = match () {
                _ if is_overlapped => pipeline(guess, confirm),
                _ if let Supply::Item(classes) = guess()? => confirm(classes),
                _ => unreachable!("all guesses so far are confirmed"),
            };
            self.confirmed = confirmed.into_inner();
            match hitch? {
                Some(Hitch::Rare(wrong)) if context.depth.is_none() => self.roll_back(values, wrong, context.limits)?,
                Some(_) => return Ok(false),
                None => {}
            }
        }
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
/// confirmation.
pub(super) fn best_stretch(gap: usize) -> usize {
    (16 * gap.isqrt()).max(LANES)
}

/// Adds the values of these classes and returns true, unless one is too large.
fn append_guesses(context: Context, colouring: Colouring, classes: &[u16], values: &mut Values) -> Result<bool> {
    let Context { isa, limits, .. } = context;
    let largest = largest_of(classes);
    if 2 * largest >= VALUE_LIMIT {
        return Ok(false);
    }
    // Whether a value needs more than 8 bits shows in its class, or else in the bit that the class lacks.
    let [even, odd] = [0, 1].map(|heap| colouring.common_value(heap, largest as u16));
    values.widen_for(usize::from(even | odd) | colouring.mask, limits)?;
    with_cells!(values, cells => append_values(isa, colouring, cells, classes, limits)).map(|()| true)
}

fn append_values<T: Cell>(
    isa: Isa,
    colouring: Colouring,
    cells: &mut Vec<T>,
    classes: &[u16],
    limits: &Limits,
) -> Result<()> {
    reserve(cells, classes.len(), limits)?;
    let first = cells.len();
    cells.resize(first + classes.len(), T::default());
    isa.run(
        #[inline(always)]
        || {
            let mut heap = first as u16;
            for (cell, &class) in cells[first..].iter_mut().zip(classes) {
                (*cell, heap) = (T::new(colouring.common_value(heap, class).into()), heap.wrapping_add(1));
            }
        },
    );
    Ok(())
}
