//! The kernel for games with a sparse space: guess a chunk of heaps, confirm it, and go back if a heap is rare.

use base::error::Result;
use base::limits::Limits;

use super::Context;
use super::colouring::VALUE_LIMIT;
use super::confirm::{RareHeap, first_wrong};
use super::guess::{Guesser, MAX_CHUNK};
use super::probes::Probes;
use super::tile::TILE;
use crate::sequence::marks::LANES;
use crate::sequence::values::{Cell, Values, reserve, with_cells};

/// The chunk with which threads overlap guessing and confirming. Only terms beyond twice this can be handed over.
const OVERLAPPED_CHUNK: usize = TILE;

/// A pipeline starts once this many stretches have had no rare heap, since one that comes costs a fresh start.
const CALM_STRETCHES: usize = 4;

pub(super) struct Sparse {
    pub guesser: Guesser,
    /// The values after these are guesses.
    confirmed: usize,
    /// The common value of each class, for even and for odd heaps.
    common_values: Vec<[u16; 2]>,
    last_rare: usize,
    /// A running average of the distance between rare heaps.
    rare_gap: usize,
}

/// The guesser cannot go on: a class came up that it cannot hold, or it ran far past a rare heap.
pub(super) struct Outgrown;

impl Sparse {
    pub fn new(guesser: Guesser, heaps: usize, rare_gap: usize) -> Self {
        Self { guesser, confirmed: heaps, common_values: Vec::new(), last_rare: heaps, rare_gap }
    }

    /// Extends `values` to `end` heaps or slightly more. Unless it returns `Ok(Ok(()))`, it must not be used again.
    pub fn extend(
        &mut self,
        context: Context,
        probes: &mut Probes,
        values: &mut Values,
        end: usize,
    ) -> Result<Result<(), Outgrown>> {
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
    ) -> Result<Result<(), Outgrown>> {
        let colouring = self.guesser.colouring();
        let mut marked_ahead = None;
        while self.confirmed < end {
            context.limits.check()?;
            if context.stretch > 0 && values.len() - self.last_rare > CALM_STRETCHES * context.stretch {
                return self.pipeline(context, probes, values, end);
            }
            let (guesser, confirmed, heaps) = (&self.guesser, self.confirmed, values.len());
            let chunk = self.chunk(heaps, end);
            let mut confirm =
                || with_cells!(&*values, cells => first_wrong(context, colouring, probes, cells, confirmed));
            let overlap = context.parallel && chunk >= OVERLAPPED_CHUNK && heaps < end;
            let far = |gap, heaps| guesser.far_marks(context, gap, heaps);
            let (wrong, guesses) = if overlap {
                // One chunk is confirmed while the next is guessed and the far terms of a third are marked.
                let chunk = OVERLAPPED_CHUNK - heaps % OVERLAPPED_CHUNK / LANES * LANES;
                let (marks, chunk) =
                    marked_ahead.take().map_or_else(|| (far(0, chunk), chunk), |m| (m, OVERLAPPED_CHUNK));
                let (guesses, (wrong, ahead)) = rayon::join(
                    || guesser.guess(context.isa, marks),
                    || rayon::join(confirm, || far(chunk, OVERLAPPED_CHUNK)),
                );
                marked_ahead = Some(ahead);
                (wrong?, Some(guesses))
            } else {
                marked_ahead = None;
                let wrong = if confirmed < heaps { confirm()? } else { None };
                (wrong, (wrong.is_none() && heaps < end).then(|| guesser.guess(context.isa, far(0, chunk))))
            };
            if let Some(wrong) = wrong {
                marked_ahead = None;
                self.correct(context, values, wrong)?;
                continue;
            }
            self.confirmed = heaps;
            if let Some(guesses) = guesses {
                if !fits(&guesses.classes) {
                    return Ok(Err(Outgrown));
                }
                self.append(context, values, &guesses.classes)?;
                self.guesser.accept(&guesses, context.limits)?;
            }
        }
        Ok(Ok(()))
    }

    /// One thread guesses a long stretch while another confirms the one before, so that they seldom have to meet.
    fn pipeline(
        &mut self,
        context: Context,
        probes: &mut Probes,
        values: &mut Values,
        end: usize,
    ) -> Result<Result<(), Outgrown>> {
        let colouring = self.guesser.colouring();
        while self.confirmed < end {
            let (guesser, confirmed, heaps) = (&mut self.guesser, self.confirmed, values.len());
            let wanted = end.min((heaps + context.stretch) / TILE * TILE).saturating_sub(heaps);
            let (classes, wrong) = rayon::join(
                || guess_stretch(context, guesser, wanted),
                || {
                    if confirmed < heaps {
                        with_cells!(&*values, cells => first_wrong(context, colouring, probes, cells, confirmed))
                    } else {
                        Ok(None)
                    }
                },
            );
            if let Some(RareHeap { heap, value }) = wrong? {
                values.truncate(heap);
                values.push(value, context.limits)?;
                self.confirmed = heap + 1;
                return Ok(Err(Outgrown));
            }
            self.confirmed = heaps;
            let Some(classes) = classes? else { return Ok(Err(Outgrown)) };
            self.append(context, values, &classes)?;
        }
        Ok(Ok(()))
    }

    /// How many heaps to guess next. Long chunks end with a tile.
    fn chunk(&self, heaps: usize, end: usize) -> usize {
        let calm = self.rare_gap.max(heaps - self.last_rare);
        let chunk = best_chunk(calm);
        let chunk = if chunk > TILE { chunk - (heaps + chunk) % TILE } else { chunk };
        (chunk.min(end.saturating_sub(heaps)) / LANES).max(1) * LANES
    }

    fn append(&mut self, context: Context, values: &mut Values, classes: &[u16]) -> Result<()> {
        let largest = classes.iter().copied().max().map_or(0, usize::from);
        let colouring = self.guesser.colouring();
        let new_classes = self.common_values.len()..=largest;
        self.common_values
            .extend(new_classes.map(|class| [0, 1].map(|heap| colouring.common_value(heap, class) as u16)));
        // Whether a value needs more than 8 bits shows in its class, or else in the bit that the class lacks.
        let [even, odd] = self.common_values[largest];
        values.widen_for(usize::from(even | odd) | colouring.mask, context.limits)?;
        with_cells!(values, cells => append_values(cells, classes, &self.common_values, context.limits))
    }

    fn correct(&mut self, context: Context, values: &mut Values, RareHeap { heap, value }: RareHeap) -> Result<()> {
        let wrong = values.len() - heap;
        values.truncate(heap);
        values.push(value, context.limits)?;
        self.confirmed = heap + 1;
        self.rare_gap = (3 * self.rare_gap.min(1 << 16) + (heap - self.last_rare).min(1 << 16)) / 4;
        self.last_rare = heap;
        with_cells!(&*values, cells => self.guesser.correct(wrong, cells, context.limits))
    }
}

fn fits(classes: &[u16]) -> bool {
    2 * classes.iter().copied().max().map_or(0, usize::from) < VALUE_LIMIT
}

/// The classes of at least `heaps` more heaps, unless one is too large.
fn guess_stretch(context: Context, guesser: &mut Guesser, heaps: usize) -> Result<Option<Vec<u16>>> {
    let mut classes = Vec::with_capacity(heaps + LANES);
    while classes.len() < heaps {
        context.limits.check()?;
        let chunk =
            (heaps - classes.len()).next_multiple_of(LANES).min(if context.parallel { TILE } else { MAX_CHUNK });
        let guesses = guesser.guess(context.isa, guesser.far_marks(context, 0, chunk));
        if !fits(&guesses.classes) {
            return Ok(None);
        }
        guesser.accept(&guesses, context.limits)?;
        classes.extend(guesses.classes);
    }
    Ok(Some(classes))
}

/// The chunk for rare heaps `gap` apart: a wrong guess wastes the rest of its chunk, and each chunk costs a confirmation.
pub(super) fn best_chunk(gap: usize) -> usize {
    (16 * gap.isqrt()).clamp(LANES, MAX_CHUNK)
}

fn append_values<T: Cell>(cells: &mut Vec<T>, classes: &[u16], values: &[[u16; 2]], limits: &Limits) -> Result<()> {
    reserve(cells, classes.len(), limits)?;
    let heaps = cells.len()..cells.len() + classes.len();
    cells.extend(heaps.zip(classes).map(|(heap, &class)| T::new(values[usize::from(class)][heap % 2].into())));
    Ok(())
}
