//! Marking 128 heaps at once with AVX2, sixteen options at a time.
//!
//! The values fall into *bands* of sixteen. The heaps of one band give each term options in one band, and two lookups by
//! their low four bits give the two bytes of that set.

use std::arch::x86_64::*;
use std::array::from_fn;

use base::isa::Isa;
use bytemuck::cast;

use super::sources::{NO_WORD, Sources};
use super::{LANES, TERMS_PER_PASS, Term, Word};

const HEAPS: usize = 128;
const VECTORS: usize = HEAPS / 32;
const BANDS: usize = 32;
/// With less than so many terms times words, sorting the history into bands costs more than is saved.
const LEAST_WORK: usize = 256;

/// For the heaps, the low and the high byte of their options in a band.
type Bytes = [[u8; HEAPS]; 2];

/// As [`super::mark`], for as many of the first groups as it returns.
#[allow(unsafe_code, reason = "only the processor can tell whether vector instructions may run")]
pub(super) fn mark(isa: Isa, history: &[u16], first: usize, terms: &[Term], words: usize, marks: &mut [Word]) -> usize {
    let groups = marks.len() / words * LANES / HEAPS * HEAPS / LANES;
    if !isa.has_avx2() || groups == 0 || terms.len() * words < LEAST_WORK || !Sources::serve(terms, words) {
        return 0;
    }
    // SAFETY: an `Isa` is one that the processor has.
    unsafe { mark_all(history, first, terms, words, &mut marks[..groups * words]) };
    groups
}

#[target_feature(enable = "avx2")]
fn mark_all(history: &[u16], first: usize, terms: &[Term], words: usize, marks: &mut [Word]) {
    let blocks = marks.len() / words * LANES / HEAPS;
    let mut sets: Vec<Bytes> = vec![[[0; HEAPS]; 2]; 2 * words * blocks];
    let (mut sources, mut indexes) = (Sources::default(), Vec::new());
    // By the band of its xor, where each term reads, and the lookups for the rest of that xor.
    let mut by_band: [Vec<(usize, &Lookups)>; BANDS] = Default::default();
    for terms in terms.chunks(terms.len().div_ceil(terms.len().div_ceil(4 * TERMS_PER_PASS))) {
        sources.read(history, first, terms, blocks * HEAPS);
        by_band.iter_mut().for_each(Vec::clear);
        for (term, &[place, ..]) in terms.iter().zip(&sources.terms) {
            by_band[term.xor as usize / 16].push((place as usize, &LOOKUPS[term.xor as usize % 16]));
        }
        let last_word = sources.high.iter().fold(0, |last, &word| last.max(word & !NO_WORD));
        for band in 0..2 * (last_word + 1) {
            // Outside the band an index has the top bit.
            let index = |(&low, &word): (&u8, &u8)| ((low ^ band << 4) % 32 + 0x70) | u8::from(word != band / 2) << 7;
            indexes.clear();
            indexes.extend(sources.low.iter().zip(&sources.high).map(index));
            for (target, sets) in sets.chunks_exact_mut(blocks).enumerate() {
                let terms = &by_band[target ^ usize::from(band)];
                if !terms.is_empty() {
                    (0..).step_by(HEAPS).zip(sets).for_each(|(start, sets)| mark_band(&indexes[start..], terms, sets));
                }
            }
        }
    }
    for (group, marks) in marks.chunks_exact_mut(words).enumerate() {
        let (block, start) = (group * LANES / HEAPS, group * LANES % HEAPS);
        for (word, marks) in marks.iter_mut().enumerate() {
            for byte in 0..4 {
                let bytes = &sets[(2 * word + byte / 2) * blocks + block][byte % 2][start..start + LANES];
                marks.iter_mut().zip(bytes).for_each(|(marks, &more)| *marks |= u32::from(more) << (8 * byte));
            }
        }
    }
}

#[target_feature(enable = "avx2")]
#[inline]
fn mark_band(indexes: &[u8], terms: &[(usize, &Lookups)], bytes: &mut Bytes) {
    let mut sets: [[__m256i; VECTORS]; 2] = cast(*bytes);
    let last_place = indexes.len().checked_sub(HEAPS).expect("the stretch has been read");
    for &(place, lookups) in terms {
        assert!(place <= last_place, "a term reads only its stretch");
        let indexes: &[u8; HEAPS] = indexes[place..].first_chunk().expect("the length has just been checked");
        let indexes: [__m256i; VECTORS] = from_fn(|vector| cast(indexes.as_chunks::<32>().0[vector]));
        for (sets, &bits) in sets.iter_mut().zip(&lookups.0) {
            *sets = from_fn(|vector| _mm256_or_si256(sets[vector], _mm256_shuffle_epi8(cast(bits), indexes[vector])));
        }
    }
    *bytes = cast(sets);
}

/// The low and the high byte of the set that has only the index xor some number.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Lookups([[u8; 32]; 2]);

static LOOKUPS: [Lookups; 16] = {
    let (mut all, mut entry) = ([Lookups([[0; 32]; 2]); 16], 0);
    while entry < 16 * 32 {
        let (xor, index) = (entry / 32, entry % 32);
        all[xor].0[((index % 16) ^ xor) / 8][index] = 1 << ((index ^ xor) % 8);
        entry += 1;
    }
    all
};
