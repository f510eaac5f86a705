//! Grundy numbers of single heaps of any size, from the session's sequence of their game.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use base::error::Result;
use base::number::Count;
use codes::break_code::BreakCode;
use codes::heap_rule::HeapRule;
use heaps::breaking::BreakSequence;
use heaps::sequence::{GrundySequence, Period};

use crate::rules::{Lab, Method, Verdict};

pub fn sequence_of<'a>(rule: &Arc<HeapRule>, lab: &Lab<'a>) -> Result<MutexGuard<'a, GrundySequence>> {
    let sequence = lab.shared(rule, || Mutex::new(GrundySequence::new(HeapRule::clone(rule))))?;
    Ok(sequence.lock().unwrap_or_else(PoisonError::into_inner))
}

/// The same for a hexadecimal or repeating code.
pub fn break_sequence_of<'a>(code: &Arc<BreakCode>, lab: &Lab<'a>) -> Result<MutexGuard<'a, BreakSequence>> {
    let sequence = lab.shared(code, || Mutex::new(BreakSequence::new(code.clone())))?;
    Ok(sequence.lock().unwrap_or_else(PoisonError::into_inner))
}

pub fn heap_grundy(rule: &Arc<HeapRule>, heap: &Count, lab: &Lab) -> Result<Verdict<Count>> {
    let mut sequence = sequence_of(rule, lab)?;
    Ok(match reach(&mut sequence, heap, lab)? {
        Reach::Computed(heap) => (sequence.get(heap).into(), Method::Search),
        Reach::Periodic(found @ Period { preperiod, period }) => {
            (sequence.get(fold(found, heap)).into(), Method::Period { preperiod, period })
        }
    })
}

/// How a sequence covers a heap. It does not depend on what the session has asked before.
pub enum Reach {
    Computed(usize),
    /// The heap lies past all those that prove this period.
    Periodic(Period),
}

pub fn reach(sequence: &mut GrundySequence, heap: &Count, lab: &Lab) -> Result<Reach> {
    let index = heap.index().unwrap_or(usize::MAX);
    if index >= sequence.len() && sequence.period().is_none() {
        if *sequence.rule() == HeapRule::UnequalSplit {
            // No period will cut this short, so a heap that is out of reach can be refused at once.
            lab.limits.ensure_room::<u8>(index - sequence.len())?;
        }
        sequence.seek_period(index.checked_add(1), lab.limits)?;
    }
    Ok(match sequence.period().zip(sequence.heaps_to_prove()) {
        Some((period, proved_by)) if index >= proved_by => Reach::Periodic(period),
        _ => Reach::Computed(index),
    })
}

/// The heap in the first period that has the same value as `heap`, which is not below the preperiod.
pub fn fold(Period { preperiod, period }: Period, heap: &Count) -> usize {
    preperiod + (heap.remainder(period as u64) as usize + period - preperiod % period) % period
}
