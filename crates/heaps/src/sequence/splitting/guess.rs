//! Guessing that the next heaps are all common.
//!
//! A heap's guess is the least common value that is no option. Only splits with a rare part have to be looked at.

use base::error::Result;
use base::isa::Isa;
use base::limits::Limits;
use rayon::prelude::*;

use super::Context;
use super::colouring::{Colouring, VALUE_LIMIT};
use super::moves::Moves;
use crate::sequence::marks::{LANES, Term, Word, mark, mark_group};
use crate::sequence::values::{Cell, reserve};

/// The most 32-bit words in a set of classes.
pub(super) const MAX_WORDS: usize = 16;
/// The most heaps guessed in one go.
pub(super) const MAX_CHUNK: usize = 4096;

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
    /// The codes of the latest heaps, at least as far back as any term reads.
    history: Vec<u16>,
    /// The split sets of the latest heaps, `set_length` numbers each.
    split_sets: Vec<u64>,
}

/// The split sets of a chunk of heaps, as far as the terms from `near` on give them.
pub(super) struct FarMarks {
    near: usize,
    marks: Vec<Word>,
}

/// A chunk of guesses.
pub(super) struct Guesses {
    pub classes: Vec<u16>,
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

    pub fn rare_heaps(&self) -> usize {
        self.splits.len()
    }

    /// How many heaps back a guess looks.
    pub fn reach(&self) -> usize {
        let farthest = |terms: &[Term]| terms.last().map_or(0, |term| term.offset);
        (farthest(&self.splits) + self.longest_delay()).max(farthest(&self.takes))
    }

    /// Marks `heaps` heaps that start `gap` after the history's end, by the terms that read only the history.
    pub fn far_marks(&self, context: Context, gap: usize, heaps: usize) -> FarMarks {
        let near = self.splits.partition_point(|term| term.offset < gap + heaps);
        let (terms, first) = (&self.splits[near..], self.history.len() + gap);
        let mut marks = vec![[0; LANES]; heaps / LANES * self.words];
        let mark_from = |group: usize, marks: &mut [Word]| {
            mark(context.isa, &self.history, first + group * LANES, terms, self.words, marks);
        };
        if context.parallel {
            // A piece takes a few microseconds: enough to be worth handing over, and little to wait for.
            let groups = (1 << 13) / (terms.len() * self.words + 1) + 1;
            let pieces = marks.par_chunks_mut(groups * self.words).with_max_len(1).enumerate();
            pieces.for_each(|(piece, marks)| mark_from(piece * groups, marks));
        } else {
            mark_from(0, &mut marks);
        }
        FarMarks { near, marks }
    }

    /// Guesses the heaps after the history's end that `far` was made for.
    pub fn guess(&self, isa: Isa, far: FarMarks) -> Guesses {
        match self.set_length() {
            1 => self.guess_with::<1>(isa, far),
            2 => self.guess_with::<2>(isa, far),
            4 => self.guess_with::<4>(isa, far),
            _ => self.guess_with::<{ MAX_WORDS / 2 }>(isa, far),
        }
    }

    fn guess_with<const LENGTH: usize>(&self, isa: Isa, FarMarks { near, mut marks }: FarMarks) -> Guesses {
        let heaps = marks.len() / self.words * LANES;
        let near = &self.splits[..near];
        let (adjacent, middle) = near.split_at(near.partition_point(|term| term.offset < LANES));
        // The guesses go into a copy of the history's end, so that other threads can go on reading it.
        let copied =
            [near, &self.takes].iter().filter_map(|terms| terms.last()).fold(LANES, |far, t| far.max(t.offset));
        let mut codes = self.history[self.history.len() - copied..].to_vec();
        codes.resize(copied + heaps, NO_HEAP);
        let delay = self.longest_delay();
        let mut split_sets = self.split_sets[self.split_sets.len() - delay * LENGTH..].to_vec();
        split_sets.resize((delay + heaps) * LENGTH, 0);
        isa.run(
            #[inline(always)]
            || {
                let (codes, split_sets) = (codes.as_mut_slice(), split_sets.as_chunks_mut::<LENGTH>().0);
                let (takes, delays) = (self.takes.as_slice(), self.delays.as_slice());
                for (group, marks) in marks.chunks_exact_mut(self.words).enumerate() {
                    mark_group(isa, codes, copied + group * LANES, middle, marks);
                    for lane in 0..LANES {
                        let heap = group * LANES + lane;
                        let word = |word: usize| marks.get(word).map_or(0, |word| u64::from(word[lane]));
                        let mut set: [u64; LENGTH] = std::array::from_fn(|i| word(2 * i) | word(2 * i + 1) << 32);
                        // The newest heap comes last, since everything else can be done while waiting for it.
                        for term in adjacent.iter().rev() {
                            insert(&mut set, u32::from(codes[copied + heap - term.offset]) ^ term.xor);
                        }
                        split_sets[delay + heap] = set;
                        for earlier in delays {
                            set.iter_mut().zip(split_sets[delay + heap - earlier]).for_each(|(set, more)| *set |= more);
                        }
                        for term in takes {
                            insert(&mut set, u32::from(codes[copied + heap - term.offset]) ^ term.xor);
                        }
                        let mut class = least_absent(&set);
                        if class >= 32 * marks.len() {
                            class = self.guess_singly(&codes[copied..copied + heap]);
                        }
                        codes[copied + heap] = class as u16;
                    }
                }
            },
        );
        codes.drain(..copied);
        split_sets.drain(..delay * LENGTH);
        Guesses { classes: codes, split_sets }
    }

    /// The class of the heap after the history and `guessed`, or `VALUE_LIMIT` if it is no smaller.
    #[cold]
    fn guess_singly(&self, guessed: &[u16]) -> usize {
        let mut seen = [false; VALUE_LIMIT + 1];
        let mut see = |terms: &[Term], delay: usize| {
            let (near, far) = terms.split_at(terms.partition_point(|term| term.offset + delay <= guessed.len()));
            for (terms, codes, end) in [(near, guessed, 0), (far, &self.history, self.history.len())] {
                for term in terms {
                    let option = u32::from(codes[end + guessed.len() - delay - term.offset]) ^ term.xor;
                    seen[VALUE_LIMIT.min(option as usize)] = true;
                }
            }
        };
        see(&self.takes, 0);
        see(&self.splits, 0);
        self.delays.iter().for_each(|&delay| see(&self.splits, delay));
        seen.iter().position(|&seen| !seen).unwrap_or(VALUE_LIMIT)
    }

    /// Appends `guesses` to the history. Only these can be taken back.
    pub fn accept(&mut self, guesses: &Guesses, limits: &Limits) -> Result<()> {
        let needed = self.history_needed();
        if self.history.len() > 2 * needed + MAX_CHUNK {
            self.history.drain(..self.history.len() - needed);
        }
        reserve(&mut self.history, guesses.classes.len(), limits)?;
        self.history.extend(&guesses.classes);
        self.split_sets.drain(..self.split_sets.len() - self.longest_delay() * self.set_length());
        self.split_sets.extend(&guesses.split_sets);
        Ok(())
    }

    /// Takes back the last `wrong` guesses. The first of them is now the last of `cells`, and is rare.
    pub fn correct<T: Cell>(&mut self, wrong: usize, cells: &[T], limits: &Limits) -> Result<()> {
        let heap = cells.len() - 1;
        self.add_term(heap, cells[heap].get(), limits)?;
        // The rare heap's own split set does not depend on its value.
        self.split_sets.truncate(self.split_sets.len() - (wrong - 1) * self.set_length());
        self.history.truncate(self.history.len() - wrong);
        self.history.push(self.code(heap, cells[heap].get()));
        if self.history.len() < self.history_needed() {
            self.recall(cells, limits)?;
        }
        Ok(())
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

/// Adds `class` to `set`, unless it is out of range.
#[inline(always)]
fn insert(set: &mut [u64], class: u32) {
    for (index, word) in set.iter_mut().enumerate() {
        *word |= 1u64.unbounded_shl(class ^ (64 * index as u32));
    }
}

#[inline(always)]
fn least_absent(set: &[u64]) -> usize {
    set.iter().rev().fold(0, |above, &word| if word == !0 { 64 + above } else { word.trailing_ones() as usize })
}
