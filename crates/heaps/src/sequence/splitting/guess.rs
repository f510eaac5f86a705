//! Guessing that the next heaps are all common.
//!
//! A heap's guess is the least common value that is no option. Only splits with a rare part have to be looked at.

use base::error::Result;
use base::isa::Isa;
use base::limits::Limits;
use rayon::prelude::*;

use super::Context;
use super::chain::{Chain, insert};
use super::colouring::{Colouring, VALUE_LIMIT};
use super::moves::Moves;
use super::tile::TILE;
use crate::sequence::marks::{LANES, Term, Word, mark, mark_group};
use crate::sequence::values::{Cell, reserve};

/// The most 32-bit words in a set of classes.
pub(super) const MAX_WORDS: usize = 16;
/// The most heaps that are guessed before they are handed on to be confirmed.
pub(super) const LONGEST_STRETCH: usize = 4096;

// A heap's code is its class with these flags. A flag that survives the xor with a term puts the option out of range.
const RARE: u16 = 1 << 15;
const NO_HEAP: u16 = 1 << 14;
const _: () = assert!(VALUE_LIMIT <= NO_HEAP as usize);

/// The terms and the history that a guess is made from.
///
/// The *split set* of heap n holds the common classes that it reaches by its least splitting take. Every larger
/// splitting take reaches the split set of an earlier heap, so each set is computed once.
pub(super) struct Guesser {
    colouring: Colouring,
    /// The 32-bit words in a set. A heap whose class lies beyond them is computed on its own.
    words: usize,
    least_take: usize,
    /// One term for each rare heap, by ascending offset.
    splits: Vec<Term>,
    /// The moves that leave one heap.
    takes: Vec<Term>,
    /// How far each further splitting take exceeds the least, ascending.
    delays: Vec<usize>,
    chain: Chain,
    /// How many heaps are known or guessed.
    heaps: usize,
    /// The codes of the latest heaps, at least as far back as any term reads.
    history: Vec<u16>,
    /// The split sets of the latest heaps, `set_length` numbers each, from the longest delay before the unsettled ones.
    split_sets: Vec<u64>,
}

impl Guesser {
    pub fn new<T: Cell>(
        moves: &Moves,
        colouring: Colouring,
        words: usize,
        cells: &[T],
        limits: &Limits,
    ) -> Result<Self> {
        let least_take = moves.leaving_two[0];
        // An odd take turns the heap's parity, and with it the colour of the value that is left.
        let turn = |take: usize| if colouring.take_parity.is_some() && take % 2 == 1 { RARE.into() } else { 0 };
        let mut guesser = Self {
            colouring,
            words,
            least_take,
            splits: Vec::new(),
            takes: moves.leaving_one.iter().map(|&take| Term { offset: take, xor: turn(take) }).collect(),
            delays: moves.leaving_two[1..].iter().map(|take| take - least_take).collect(),
            chain: Chain::new(std::iter::empty(), 0, 1),
            heaps: cells.len(),
            history: Vec::new(),
            split_sets: Vec::new(),
        };
        for (heap, cell) in cells.iter().enumerate().skip(1) {
            if !colouring.is_common(heap, cell.get()) {
                guesser.add_term(heap, cell.get(), limits)?;
            }
        }
        guesser.recall(cells, limits)?;
        let length = guesser.set_length();
        // The heaps that are still to come are too large to have terms in it.
        let delayed =
            |delay| guesser.splits.iter().take(LANES).map(move |it| Term { offset: it.offset + delay, ..*it });
        let splits = guesser.delays.iter().copied().chain([0]).flat_map(delayed);
        guesser.chain = Chain::new(splits.chain(guesser.takes.iter().copied()), 32 * words, length);
        for index in guesser.history.len() - guesser.longest_delay()..guesser.history.len() {
            let mut set = vec![0; length];
            for term in &guesser.splits {
                insert(&mut set, u32::from(guesser.history[index - term.offset]) ^ term.xor);
            }
            guesser.split_sets.extend(set);
        }
        Ok(guesser)
    }

    pub fn colouring(&self) -> Colouring {
        self.colouring
    }

    pub fn words(&self) -> usize {
        self.words
    }

    pub fn heaps(&self) -> usize {
        self.heaps
    }

    pub fn drop_heaps(&mut self, count: usize) {
        self.heaps -= count;
    }

    /// The largest rare heap, or 0.
    pub fn last_rare(&self) -> usize {
        self.splits.last().map_or(0, |term| term.offset - self.least_take)
    }

    pub fn rare_heaps(&self) -> usize {
        self.splits.len()
    }

    /// How many heaps back a guess looks.
    pub fn reach(&self) -> usize {
        let farthest = |terms: &[Term]| terms.last().map_or(0, |term| term.offset);
        (farthest(&self.splits) + self.longest_delay()).max(farthest(&self.takes))
    }

    /// The guesses from `heap` on, all made since the last call of [`Self::settle`].
    pub fn classes_from(&self, heap: usize) -> &[u16] {
        &self.history[self.history.len() - (self.heaps - heap)..]
    }

    /// Guesses the heaps before `end`.
    pub fn guess_until(&mut self, context: Context, end: usize) -> Result<()> {
        while self.heaps < end {
            context.limits.check()?;
            // A shorter chunk has more far terms, which are quicker, and only those can be shared among threads.
            let chunk = (end - self.heaps).min(TILE).next_multiple_of(LANES);
            reserve(&mut self.history, chunk, context.limits)?;
            let near = self.splits.partition_point(|term| term.offset < chunk);
            let marks = self.far_marks(context, &self.splits[near..], chunk);
            match self.set_length() {
                1 => self.guess_chunk::<1>(context.isa, near, marks),
                2 => self.guess_chunk::<2>(context.isa, near, marks),
                4 => self.guess_chunk::<4>(context.isa, near, marks),
                _ => self.guess_chunk::<{ MAX_WORDS / 2 }>(context.isa, near, marks),
            }
        }
        self.truncate(end);
        Ok(())
    }

    /// The split sets of the next `heaps` heaps, as far as `terms` give them, which read only the history.
    fn far_marks(&self, context: Context, terms: &[Term], heaps: usize) -> Vec<Word> {
        let mut marks = vec![[0; LANES]; heaps / LANES * self.words];
        let mark_from = |group: usize, marks: &mut [Word]| {
            mark(context.isa, &self.history, self.history.len() + group * LANES, terms, self.words, marks);
        };
        if context.pipelined {
            // A piece takes a few microseconds: enough to be worth handing over, and little to wait for.
            let least = TILE / if rayon::current_num_threads() > 2 { 4 } else { 2 } / LANES;
            let groups = ((1 << 13) / (terms.len() * self.words + 1) + 1).next_multiple_of(least);
            let pieces = marks.par_chunks_mut(groups * self.words).with_max_len(1).enumerate();
            pieces.for_each(|(piece, marks)| mark_from(piece * groups, marks));
        } else {
            mark_from(0, &mut marks);
        }
        marks
    }

    /// Guesses the heaps that `marks` were made for. Those lack the first `near` terms.
    fn guess_chunk<const LENGTH: usize>(&mut self, isa: Isa, near: usize, mut marks: Vec<Word>) {
        let heaps = marks.len() / self.words * LANES;
        let near = &self.splits[..near];
        let adjacent = &near[..near.partition_point(|term| term.offset < LANES)];
        let (first, first_set) = (self.history.len(), self.split_sets.len() / LENGTH);
        self.heaps += heaps;
        self.history.resize(first + heaps, NO_HEAP);
        self.split_sets.resize((first_set + heaps) * LENGTH, 0);
        isa.run(
            #[inline(always)]
            || {
                let (codes, split_sets) = (self.history.as_mut_slice(), self.split_sets.as_chunks_mut::<LENGTH>().0);
                let (takes, delays) = (self.takes.as_slice(), self.delays.as_slice());
                for (start, marks) in (0..).step_by(LANES).zip(marks.chunks_exact_mut(self.words)) {
                    // The group's own heaps are no heaps yet, and give nothing.
                    let (codes, split_sets) =
                        (&mut codes[..first + start + LANES], &mut split_sets[..first_set + start + LANES]);
                    let mut sets = [[0; LENGTH]; LANES];
                    mark_group(isa, codes, first + start, near, marks);
                    if !delays.is_empty() {
                        add_marks(split_sets.last_chunk_mut().expect("a group"), marks);
                        for delay in delays {
                            let earlier = split_sets[first_set + start - delay..][..LANES].as_flattened();
                            sets.as_flattened_mut().iter_mut().zip(earlier).for_each(|(set, more)| *set |= more);
                        }
                    }
                    mark_group(isa, codes, first + start, takes, marks);
                    add_marks(&mut sets, marks);
                    self.chain
                        .run(&sets, codes, |codes| guess_singly(codes, 32 * self.words, takes, &self.splits, delays));
                    if !delays.is_empty() {
                        marks.fill([0; LANES]);
                        mark_group(isa, codes, first + start, adjacent, marks);
                        add_marks(split_sets.last_chunk_mut().expect("a group"), marks);
                    }
                }
            },
        );
    }

    /// Forgets what only a rare heap before `confirmed` would need.
    pub fn settle(&mut self, confirmed: usize) {
        let needed = self.history_needed();
        if self.history.len() > 2 * needed + LONGEST_STRETCH {
            self.history.drain(..self.history.len() - needed);
        }
        let sets = self.longest_delay() + self.heaps - confirmed;
        let unneeded = self.split_sets.len() - sets * self.set_length();
        if unneeded > self.split_sets.len() / 2 {
            self.split_sets.drain(..unneeded);
        }
    }

    /// Takes back the guesses from the last of `cells` on, which is rare.
    pub fn roll_back<T: Cell>(&mut self, cells: &[T], limits: &Limits) -> Result<()> {
        let (heap, value) = (cells.len() - 1, cells[cells.len() - 1].get());
        // The rare heap's own split set does not depend on its value.
        self.truncate(heap + 1);
        self.add_term(heap, value, limits)?;
        if self.history.len() < self.history_needed() {
            return self.recall(cells, limits);
        }
        self.history.pop();
        self.history.push(self.code(heap, value));
        Ok(())
    }

    fn truncate(&mut self, heaps: usize) {
        let dropped = std::mem::replace(&mut self.heaps, heaps) - heaps;
        self.history.truncate(self.history.len().saturating_sub(dropped));
        self.split_sets.truncate(self.split_sets.len() - dropped * self.set_length());
    }

    fn add_term(&mut self, heap: usize, value: usize, limits: &Limits) -> Result<()> {
        limits.push(&mut self.splits, Term { offset: self.least_take + heap, xor: self.colouring.class(value) as u32 })
    }

    /// Makes the history from `cells`, with room to spare for further rare heaps.
    fn recall<T: Cell>(&mut self, cells: &[T], limits: &Limits) -> Result<()> {
        let longest = cells.len() + self.least_take + self.longest_delay() + LANES;
        let length = (2 * self.history_needed()).min(longest);
        let first = cells.len().saturating_sub(length).max(1);
        let mut history = std::mem::take(&mut self.history);
        history.clear();
        reserve(&mut history, length, limits)?;
        history.resize(length - (cells.len() - first), NO_HEAP);
        history.extend((first..).zip(&cells[first..]).map(|(heap, cell)| self.code(heap, cell.get())));
        self.history = history;
        Ok(())
    }

    fn code(&self, heap: usize, value: usize) -> u16 {
        self.colouring.class(value) as u16 | if self.colouring.is_common(heap, value) { 0 } else { RARE }
    }

    fn history_needed(&self) -> usize {
        self.reach().max(LANES)
    }

    fn longest_delay(&self) -> usize {
        self.delays.last().copied().unwrap_or(0)
    }

    fn set_length(&self) -> usize {
        self.words.div_ceil(2).next_power_of_two()
    }
}

/// The class of the heap after `codes`, which is `least` or more, or `VALUE_LIMIT` if it is no smaller.
#[cold]
fn guess_singly(codes: &[u16], least: usize, takes: &[Term], splits: &[Term], delays: &[usize]) -> usize {
    let first_absent = |least: usize| {
        let options = |terms: &[Term], delay: usize| {
            let codes = &codes[..codes.len() - delay];
            let option = |term: &Term| u32::from(codes[codes.len() - term.offset]) ^ term.xor;
            terms.iter().fold(0, |set, term| set | 1u64.unbounded_shl(option(term).wrapping_sub(least as u32)))
        };
        let set = delays.iter().fold(options(takes, 0) | options(splits, 0), |set, &by| set | options(splits, by));
        (set != !0).then(|| least + set.trailing_ones() as usize)
    };
    (least..VALUE_LIMIT).step_by(64).find_map(first_absent).unwrap_or(VALUE_LIMIT).min(VALUE_LIMIT)
}

/// Adds the words of a group's `marks` to its sets.
#[inline(always)]
fn add_marks<const LENGTH: usize>(sets: &mut [[u64; LENGTH]; LANES], marks: &[Word]) {
    for (word, marks) in marks.iter().enumerate().take(2 * LENGTH) {
        for lane in 0..LANES {
            sets[lane][word / 2] |= u64::from(marks[lane]) << (word % 2 * 32);
        }
    }
}
