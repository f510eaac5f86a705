//! Choosing the kernel by what each would cost. The choice changes only the speed, never a value.
//!
//! Costs are rough processor cycles a heap.

use base::isa::Isa;

use super::colouring::Colouring;
use super::guess::MAX_WORDS;
use super::moves::Moves;
use super::probes::LONGEST_PLAN;
use super::sieve;
use super::sparse::best_stretch;
use super::tile::TILE;
use crate::sequence::values::{Cell, largest_of};

/// How many of the latest heaps stand for those to come.
const SAMPLE: usize = 2048;

/// How the sparse kernel would run.
#[derive(Clone, Copy, Debug)]
pub(super) struct SparseSetup {
    pub colouring: Colouring,
    pub words: usize,
    /// The distance between the latest rare heaps.
    pub rare_gap: usize,
    pub cost: f64,
}

pub(super) fn marking_cost<T: Cell>(isa: Isa, moves: &Moves, cells: &[T]) -> f64 {
    let splits = if moves.leaving_two.is_empty() { 0.0 } else { (cells.len() / 2) as f64 };
    let bound = (largest_of(sample(cells)) + 1).next_power_of_two();
    let sieved = |tables: usize| 3.0 * bound as f64 + 0.16 * (tables + 1) as f64 * splits;
    200.0
        + sieve::tables(isa, bound).map_or(f64::MAX, sieved).min(1.7 * splits)
        + 4.0 * (moves.leaving_one.len() + moves.leaving_two.len()) as f64
}

/// Where witnesses lie deep, showing options costs far more than the values foretell, so what was `measured` counts too,
/// and half as much again for the cache misses of such scans.
pub(super) fn dense_cost<T: Cell>(moves: &Moves, cells: &[T], measured: f64) -> f64 {
    let (sample, scan) = (sample(cells), full_scan_cost(moves, cells));
    1000.0 + scan + (1.5 * measured).max(2.0 * scan + 60.0 * mean(sample) + 3.0 * probing_cost(sample))
}

pub(super) fn sparse_setup<T: Cell>(moves: &Moves, cells: &[T], colouring: Colouring, rare: usize) -> SparseSetup {
    let sample = sample(cells);
    let mut in_word = [0usize; MAX_WORDS + 1];
    let mut newly_rare = 0;
    for (heap, cell) in (cells.len() - sample.len()..).zip(sample) {
        in_word[MAX_WORDS.min(colouring.class(cell.get()) / 32)] += 1;
        newly_rare += usize::from(!colouring.is_common(heap, cell.get()));
    }
    let share = |count: usize| count as f64 / sample.len() as f64;
    let (rare, takes) = (rare as f64, moves.leaving_two.len() as f64);
    let guess_cost = |words: usize| {
        let singly = share(in_word[words..].iter().sum()) * (400.0 + 3.0 * rare * takes);
        70.0 + 2.0 * takes + (rare + 20.0) * (0.1 + 0.12 * words as f64) + singly
    };
    let words = (1..=MAX_WORDS).min_by(|&a, &b| guess_cost(a).total_cmp(&guess_cost(b))).unwrap_or(MAX_WORDS);
    let rare_gap = sample.len() / (newly_rare + 1);
    // A rare heap costs a scan that finds nothing, and wastes guesses. A short stretch costs a whole tile of probes.
    let (rate, stretch) = (share(newly_rare), best_stretch(rare_gap) as f64);
    let tiles = if newly_rare == 0 { 0.0 } else { TILE as f64 * (1.0 / stretch + rate) };
    let cost = guess_cost(words) * (1.0 + rate * stretch * 0.7)
        + (probing_cost(sample) / 4.0 + 2.0 * mean(sample)) * tiles.max(1.0)
        + rate * (full_scan_cost(moves, cells) + 4000.0);
    SparseSetup { colouring, words, rare_gap, cost }
}

/// The more values there are, the more plans, and the more probes in each.
fn probing_cost<T: Cell>(sample: &[T]) -> f64 {
    let largest = largest_of(sample) as f64;
    4.0 * largest * (4.0 * largest).min(LONGEST_PLAN as f64) / TILE as f64
}

fn full_scan_cost<T: Cell>(moves: &Moves, cells: &[T]) -> f64 {
    moves.leaving_two.len() as f64 * size_of_val(cells) as f64 / 40.0
}

fn sample<T>(cells: &[T]) -> &[T] {
    &cells[cells.len() - SAMPLE.min(cells.len() / 4)..]
}

fn mean<T: Cell>(cells: &[T]) -> f64 {
    cells.iter().map(|cell| cell.get() as u64).sum::<u64>() as f64 / cells.len() as f64
}
