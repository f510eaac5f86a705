//! Marking the options of neighbouring heaps in the lanes of a vector.

#[cfg(target_arch = "x86_64")]
mod bytes;
#[cfg(target_arch = "x86_64")]
mod nibbles;
#[cfg(target_arch = "x86_64")]
mod sources;

use base::isa::Isa;

/// The heaps that are marked together.
pub(super) const LANES: usize = 16;
/// How many terms go over all the heaps before the next do, so that the history they read stays in the cache.
const TERMS_PER_PASS: usize = 256;

/// For each of `LANES` heaps, 32 bits of its set of options.
pub(super) type Word = [u32; LANES];

/// A move open to every heap n: it leads to `history[n - offset] ^ xor`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Term {
    pub offset: usize,
    pub xor: u32,
}

/// Marks the options by `terms` of the heaps from `history[first]` on, which need not exist yet.
///
/// `marks` has `words` words for each group of `LANES` heaps. Options too large for them are left out.
pub(super) fn mark(isa: Isa, history: &[u16], first: usize, terms: &[Term], words: usize, marks: &mut [Word]) {
    #[cfg(target_arch = "x86_64")]
    let (first, marks) = {
        let kernel = if isa.has_avx512() { bytes::mark } else { nibbles::mark };
        let groups = kernel(isa, history, first, terms, words, marks);
        (first + groups * LANES, &mut marks[groups * words..])
    };
    isa.run(
        #[inline(always)]
        || {
            for terms in terms.chunks(TERMS_PER_PASS) {
                for (group, marks) in marks.chunks_exact_mut(words).enumerate() {
                    mark_group(isa, history, first + group * LANES, terms, marks);
                }
            }
        },
    );
}

/// [`mark`] for one group, to be inlined into a kernel.
#[inline(always)]
pub(super) fn mark_group(isa: Isa, history: &[u16], first: usize, terms: &[Term], marks: &mut [Word]) {
    if !isa.shifts_lanes() {
        return mark_singly(history, first, terms, marks);
    }
    if marks.len() == 1 {
        return mark_words::<1>(isa, history, first, terms, 0, marks);
    }
    // Six words at a time fill the registers.
    for (least, marks) in (0..).step_by(6 * 32).zip(marks.chunks_mut(6)) {
        match marks.len() {
            1 => mark_words::<1>(isa, history, first, terms, least, marks),
            2 => mark_words::<2>(isa, history, first, terms, least, marks),
            3 => mark_words::<3>(isa, history, first, terms, least, marks),
            4 => mark_words::<4>(isa, history, first, terms, least, marks),
            5 => mark_words::<5>(isa, history, first, terms, least, marks),
            _ => mark_words::<6>(isa, history, first, terms, least, marks),
        }
    }
}

/// Marks the options from `least` on.
#[inline(always)]
#[allow(unsafe_code, reason = "only the processor can tell whether vector instructions may run")]
fn mark_words<const WORDS: usize>(
    #[cfg_attr(not(target_arch = "x86_64"), expect(unused_variables))] isa: Isa,
    history: &[u16],
    first: usize,
    terms: &[Term],
    least: u32,
    marks: &mut [Word],
) {
    #[cfg(target_arch = "x86_64")]
    if isa.has_avx512() {
        // SAFETY: an `Isa` is one that the processor has.
        return unsafe { mark_words_avx512::<WORDS>(history, first, terms, least, marks) };
    }
    let mut sets = [[0; LANES]; WORDS];
    sets.copy_from_slice(marks);
    for term in terms {
        let sources = sources(history, first, term);
        let mut options = [0; LANES];
        for lane in 0..LANES {
            options[lane] = (u32::from(sources[lane]) ^ term.xor).wrapping_sub(least);
        }
        for set in &mut sets {
            for lane in 0..LANES {
                set[lane] |= 1u32.unbounded_shl(options[lane]);
                options[lane] = options[lane].wrapping_sub(32);
            }
        }
    }
    marks.copy_from_slice(&sets);
}

/// The same by hand. Left to itself, the compiler makes of it AVX-512 code that is ten times slower than for AVX2.
#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx512f")]
#[inline]
fn mark_words_avx512<const WORDS: usize>(
    history: &[u16],
    first: usize,
    terms: &[Term],
    least: u32,
    marks: &mut [Word],
) {
    use std::arch::x86_64::*;

    use bytemuck::cast;

    let each = |number: u32| _mm512_set1_epi32(number as i32);
    let mut sets: [__m512i; WORDS] = std::array::from_fn(|word| cast(marks[word]));
    for term in terms {
        let options = _mm512_xor_si512(_mm512_cvtepu16_epi32(cast(*sources(history, first, term))), each(term.xor));
        if WORDS == 1 {
            sets[0] = _mm512_or_si512(sets[0], _mm512_sllv_epi32(each(1), _mm512_sub_epi32(options, each(least))));
            continue;
        }
        let (bits, words) = (_mm512_rolv_epi32(each(1), options), _mm512_srli_epi32::<5>(options));
        for (word, set) in (least / 32..).zip(&mut sets) {
            *set = _mm512_mask_or_epi32(*set, _mm512_cmpeq_epi32_mask(words, each(word)), *set, bits);
        }
    }
    marks.iter_mut().zip(sets).for_each(|(marks, set)| *marks = cast(set));
}

#[inline(always)]
fn mark_singly(history: &[u16], first: usize, terms: &[Term], marks: &mut [Word]) {
    for term in terms {
        for (lane, &source) in sources(history, first, term).iter().enumerate() {
            let option = u32::from(source) ^ term.xor;
            if let Some(word) = marks.get_mut(option as usize / 32) {
                word[lane] |= 1 << (option % 32);
            }
        }
    }
}

#[inline(always)]
fn sources<'a>(history: &'a [u16], first: usize, term: &Term) -> &'a [u16; LANES] {
    let (start, last_start) = (first.wrapping_sub(term.offset), history.len().checked_sub(LANES));
    assert!(last_start.is_some_and(|last_start| start <= last_start), "a term reads only known heaps");
    history[start..].first_chunk().expect("the length has just been checked")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_instruction_set_marks_what_a_plain_loop_does() {
        let mut random = fastrand::Rng::with_seed(64);
        for words in (1..=18).cycle().take(90) {
            let [values, xors, reach] = [700, 600, 9000].map(|most| random.usize(1..most));
            let mut code = || random.u16(..values as u16) | u16::from(random.u8(..9) == 0) << random.u8(14..16);
            let history: Vec<u16> = (0..reach + 320).map(|_| code()).collect();
            let term = |_| Term { offset: 320 + random.usize(..reach), xor: random.u32(..xors as u32) };
            let mut terms: Vec<_> = (0..words * words * 3).map(term).collect();
            terms.sort_by_key(|term| term.offset);
            let mut expected = vec![[0; LANES]; words * random.usize(1..=20)];
            let blank = expected.clone();
            for (group, marks) in expected.chunks_mut(words).enumerate() {
                mark_singly(&history, history.len() + group * LANES, &terms, marks);
            }
            for isa in Isa::available() {
                let mut marks = blank.clone();
                mark(isa, &history, history.len(), &terms, words, &mut marks);
                assert!(marks == expected, "{isa:?}, {words} words");
            }
        }
    }
}
