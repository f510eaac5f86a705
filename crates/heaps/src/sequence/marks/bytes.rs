//! Marking 64 heaps at once, with a byte for each. It takes AVX-512, and pays where terms lie close together.
//!
//! An option is bit `low` of word `high`. Four lookups spread that bit over the bytes of a word, one for each word tells
//! whether it belongs there, and one instruction for each byte of the set joins the two.

use std::arch::x86_64::*;
use std::array::from_fn;

use base::isa::Isa;
use bytemuck::cast;

use super::sources::Sources;
use super::{LANES, TERMS_PER_PASS, Term, Word};

const HEAPS: usize = 64;
/// So many words fill the registers.
const WORDS_AT_ONCE: usize = 6;
/// With fewer terms, joining the bytes into words costs more than is saved.
const FEWEST_TERMS: usize = 32;

/// As [`super::mark`], for as many of the first groups as it returns.
#[allow(unsafe_code, reason = "only the processor can tell whether vector instructions may run")]
pub(super) fn mark(isa: Isa, history: &[u16], first: usize, terms: &[Term], words: usize, marks: &mut [Word]) -> usize {
    let heaps = marks.len() / words * LANES / HEAPS * HEAPS;
    if !isa.has_avx512() || heaps == 0 || terms.len() < FEWEST_TERMS || !Sources::serve(terms, words) {
        return 0;
    }
    let mut sources = Sources::default();
    for terms in terms.chunks(terms.len().div_ceil(terms.len().div_ceil(2 * TERMS_PER_PASS))) {
        // SAFETY: an `Isa` is one that the processor has.
        unsafe { pass(&mut sources, history, first, terms, words, &mut marks[..heaps / LANES * words]) }
    }
    heaps / LANES
}

#[target_feature(enable = "avx512f,avx512bw,avx512vl,avx512vbmi")]
fn pass(sources: &mut Sources, history: &[u16], first: usize, terms: &[Term], words: usize, marks: &mut [Word]) {
    sources.read(history, first, terms, marks.len() / words * LANES);
    for (start, marks) in (0..).step_by(HEAPS).zip(marks.chunks_exact_mut(HEAPS / LANES * words)) {
        for least in (0..words).step_by(WORDS_AT_ONCE) {
            match words - least {
                1 => mark_words::<1>(sources, start, least, marks),
                2 => mark_words::<2>(sources, start, least, marks),
                3 => mark_words::<3>(sources, start, least, marks),
                4 => mark_words::<4>(sources, start, least, marks),
                5 => mark_words::<5>(sources, start, least, marks),
                _ => mark_words::<WORDS_AT_ONCE>(sources, start, least, marks),
            }
        }
    }
}

/// Marks the words from `least` on, for the heaps from `start` on.
#[target_feature(enable = "avx512f,avx512bw,avx512vl,avx512vbmi")]
fn mark_words<const WORDS: usize>(sources: &Sources, start: usize, least: usize, marks: &mut [Word]) {
    const OR_WITH_BOTH: i32 = 0xf8;
    static BYTES: [[u8; HEAPS]; 4] = lookups(32, 8);
    static IS_WORD: [[u8; HEAPS]; 16] = lookups(16, 1);

    let (low, high) = (&sources.low[start..], &sources.high[start..sources.low.len()]);
    let is_word = &IS_WORD[least..least + WORDS];
    let mut sets = [[_mm512_setzero_si512(); 4]; WORDS];
    for &[place, low_xor, high_xor] in &sources.terms {
        let read = |bytes: &[u8], xor: u32| {
            let bytes: [u8; HEAPS] = *bytes[place as usize..].first_chunk().expect("the stretch has been read");
            _mm512_xor_si512(cast(bytes), _mm512_set1_epi32(xor as i32))
        };
        let (low, high) = (read(low, low_xor), read(high, high_xor));
        let bytes = [0, 1, 2, 3].map(|byte| _mm512_permutexvar_epi8(low, cast(BYTES[byte])));
        for word in 0..WORDS {
            let is_here = _mm512_shuffle_epi8(cast(is_word[word]), high);
            for byte in 0..4 {
                sets[word][byte] = _mm512_ternarylogic_epi32::<OR_WITH_BOTH>(sets[word][byte], bytes[byte], is_here);
            }
        }
    }
    let words = marks.len() / (HEAPS / LANES);
    for (word, set) in (least..).zip(sets) {
        let set: [[[u8; LANES]; HEAPS / LANES]; 4] = cast(set);
        for (group, marks) in marks.chunks_exact_mut(words).enumerate() {
            let [a, b, c, d] = from_fn(|byte| _mm512_cvtepu8_epi32(cast(set[byte][group])));
            let [b, c, d] = [_mm512_slli_epi32::<8>(b), _mm512_slli_epi32::<16>(c), _mm512_slli_epi32::<24>(d)];
            marks[word] =
                cast([a, b, c, d].into_iter().fold(cast(marks[word]), |all, more| _mm512_or_si512(all, more)));
        }
    }
}

/// Each table answers for `each` indexes in turn, modulo `period`: with a bit for each, or with all bits for one alone.
const fn lookups<const TABLES: usize>(period: usize, each: usize) -> [[u8; HEAPS]; TABLES] {
    let (mut tables, mut index) = ([[0; HEAPS]; TABLES], 0);
    while index < HEAPS {
        tables[index % period / each][index] = if each == 1 { !0 } else { 1 << (index % each) };
        index += 1;
    }
    tables
}
