//! Guessing by copying, once the guesses have fallen into a cycle.
//!
//! A guess depends only on the rare heaps, the heap's parity and the last `reach` values. Suppose that those values
//! equal the ones `period` earlier, and that no heap from the earlier window on is rare. The parities then agree
//! wherever they matter, since equal values are common in both places. So the next guess equals the guess `period`
//! earlier, which was that heap's value, and the same holds one heap later. The copies are confirmed like any guess.

use base::error::Result;
use base::limits::Limits;

use super::Context;
use super::colouring::Colouring;
use super::confirm::first_wrong;
use super::guess::Guesser;
use super::probes::Probes;
use crate::sequence::period::latest_repeat;
use crate::sequence::values::{Cell, Values, with_cells};

#[derive(Clone, Copy)]
pub(super) struct Repeating {
    colouring: Colouring,
    period: usize,
}

impl Repeating {
    /// Looks for a cycle of at most `longest` heaps. The window also spans `largest_take`, which may empty a heap.
    pub fn find<T: Cell>(
        guesser: &Guesser,
        largest_take: usize,
        cells: &[T],
        longest: usize,
        limits: &Limits,
    ) -> Result<Option<Self>> {
        // The reach exceeds or equals the last rare heap, so no heap after `window` is rare.
        let window = guesser.reach().max(largest_take) + 1;
        let Some(room @ 1..) = cells.len().checked_sub(2 * window) else { return Ok(None) };
        let repeat = latest_repeat(cells, cells.len() - window, 1..=room.min(longest), limits)?;
        Ok(repeat.map(|repeat| Self { colouring: guesser.colouring(), period: repeat.period }))
    }

    /// Extends `values` to `end` heaps and returns true, or stops after a rare heap.
    pub fn extend(self, context: Context, probes: &mut Probes, values: &mut Values, end: usize) -> Result<bool> {
        let confirmed = values.len();
        values.repeat_until(self.period, end, context.limits)?;
        let wrong = with_cells!(&*values, cells => first_wrong(context, self.colouring, probes, cells, confirmed));
        let Some(wrong) = wrong.inspect_err(|_| values.truncate(confirmed))? else { return Ok(true) };
        values.truncate(wrong.heap);
        values.push(wrong.value, context.limits)?;
        Ok(false)
    }
}

#[cfg(test)]
mod tests {
    use base::isa::Isa;
    use codes::heap_rule::{HeapRule, OctalCode};

    use super::super::moves::Moves;
    use super::*;
    use crate::sequence::GrundySequence;

    #[test]
    fn stops_at_a_rare_heap_with_its_true_value() {
        let (rule, limits) = (HeapRule::Octal(OctalCode::parse("0.6").unwrap()), &Limits::default());
        let context = Context {
            moves: &Moves::of(&rule),
            isa: Isa::best(),
            limits,
            parallel: false,
            pipelined: false,
            depth: None,
        };
        let (colouring, rare) = (Colouring { mask: 0x1ee, take_parity: None }, 20_627);
        let mut officers = GrundySequence::new(rule);
        officers.extend_to(rare + 1, limits).unwrap();
        let value = |heap| officers.get(heap) as usize;
        // Like a guess, the copy is common and exceeds the true value.
        let copied = (0..rare).rfind(|&heap| value(heap) > value(rare) && colouring.is_common(heap, value(heap)));
        let repeating = Repeating { colouring, period: rare - copied.unwrap() };
        let mut values = Values::U16((0..rare).map(|heap| value(heap) as u16).collect());
        assert!(!repeating.extend(context, &mut Probes::default(), &mut values, rare + 100).unwrap());
        assert_eq!((values.len(), values.get(rare)), (rare + 1, value(rare)));
    }
}
