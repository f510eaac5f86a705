//! The values of subtraction games.

use std::collections::BTreeSet;

use base::error::Result;
use base::isa::Isa;
use base::limits::Limits;

use super::marks::{LANES, Term, mark};
use super::values::{Cell, Values, largest_of, reserve, with_cells};

/// The heaps that are marked together. Smaller takes are marked one by one.
const CHUNK: usize = 4 * LANES;

/// Extends `values` to `heaps` heaps, by whichever method costs less for these takes and values.
pub(super) fn extend(isa: Isa, takes: &[u64], values: &mut Values, heaps: usize, limits: &Limits) -> Result<()> {
    let takes: Vec<usize> = takes.iter().map_while(|&take| take.try_into().ok().filter(|&take| take < heaps)).collect();
    let runs: Vec<_> = takes.chunk_by(|a, b| a + 1 == *b).map(|run| (run[0], run[run.len() - 1])).collect();
    values.widen_for(u16::MAX.into(), limits)?;
    while values.len() < heaps {
        let words = with_cells!(&*values, cells => largest_of(cells)) / 32 + 1;
        // Rough cycles a heap.
        let (marking, counting) = (takes.len().saturating_mul(words) / 8, 150 + 10 * runs.len());
        match values {
            Values::U16(cells) if marking < counting && 32 * words < u16::MAX.into() => {
                by_marking(isa, &takes, words, cells, heaps, limits)?;
            }
            _ => {
                // A heap with n options has a value of at most n.
                values.widen_for(takes.len(), limits)?;
                with_cells!(values, cells => by_counting(&runs, takes.len(), cells, heaps, limits))?;
            }
        }
    }
    Ok(())
}

/// Marks every take. It stops early after a value that needs more than `words` 32-bit words.
fn by_marking(
    isa: Isa,
    takes: &[usize],
    words: usize,
    cells: &mut Vec<u16>,
    heaps: usize,
    limits: &Limits,
) -> Result<()> {
    let (near, far) = takes.split_at(takes.partition_point(|&take| take < CHUNK));
    let terms: Vec<_> = far.iter().map(|&offset| Term { offset, xor: 0 }).collect();
    let mut marks = vec![[0; LANES]; CHUNK / LANES * words];
    while cells.len() < heaps {
        limits.check()?;
        reserve(cells, CHUNK, limits)?;
        let first = cells.len();
        let (allowed, not_yet) = terms.split_at(terms.partition_point(|term| term.offset <= first));
        marks.fill([0; LANES]);
        mark(isa, cells, first, allowed, words, &mut marks);
        for heap in first..heaps.min(first + CHUNK) {
            let (marks, lane) = (&mut marks[(heap - first) / LANES * words..][..words], (heap - first) % LANES);
            let newly_allowed = not_yet.iter().map(|term| term.offset);
            for take in near.iter().copied().chain(newly_allowed).take_while(|&take| take <= heap) {
                let option = usize::from(cells[heap - take]);
                marks[option / 32][lane] |= 1 << (option % 32);
            }
            let full = marks.iter().take_while(|word| word[lane] == !0).count();
            cells.push((32 * full + marks.get(full).map_or(0, |word| word[lane].trailing_ones() as usize)) as u16);
            if full == words {
                return Ok(());
            }
        }
    }
    Ok(())
}

/// Counts how often each value is an option. From heap to heap, only the ends of each run of takes change.
fn by_counting<T: Cell>(
    runs: &[(usize, usize)],
    takes: usize,
    cells: &mut Vec<T>,
    heaps: usize,
    limits: &Limits,
) -> Result<()> {
    limits.ensure_room::<[usize; 4]>(takes)?;
    let mut counts = vec![0usize; takes + 1];
    for take in runs.iter().flat_map(|&(least, largest)| least..=largest.min(cells.len())) {
        counts[cells[cells.len() - take].get()] += 1;
    }
    let mut absent: BTreeSet<usize> = (0..=takes).filter(|&value| counts[value] == 0).collect();
    for heap in cells.len()..heaps {
        limits.check()?;
        reserve(cells, 1, limits)?;
        cells.push(T::new(*absent.first().expect("there are more values than takes")));
        for &(least, largest) in runs.iter().take_while(|&&(least, _)| least <= heap + 1) {
            let entering = cells[heap + 1 - least].get();
            counts[entering] += 1;
            if counts[entering] == 1 {
                absent.remove(&entering);
            }
            if let Some(leaving) = heap.checked_sub(largest).map(|leaving| cells[leaving].get()) {
                counts[leaving] -= 1;
                if counts[leaving] == 0 {
                    absent.insert(leaving);
                }
            }
        }
    }
    Ok(())
}
