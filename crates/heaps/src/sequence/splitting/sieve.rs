//! The values of all splits of a total, without a store for each. The set of the values seen so far is kept in
//! registers, 32 splits are looked up in it at once, and only the new values are marked. It takes AVX-512.

use std::ops::Range;

use base::isa::Isa;

use crate::sequence::values::Cell;

/// The values that two registers hold a bit for.
const TABLE: usize = 1024;
const MOST_TABLES: usize = 16;

/// How many tables the values below `bound` take, if they can be sieved.
pub(super) fn tables(isa: Isa, bound: usize) -> Option<usize> {
    Some(bound.div_ceil(TABLE)).filter(|&tables| isa.has_avx512() && tables <= MOST_TABLES)
}

/// The values, all below `bound`, of the splits of `total` whose smaller part is in `smaller`, as a bit set.
#[allow(unsafe_code, reason = "only the processor can tell whether vector instructions may run")]
#[cfg_attr(not(target_arch = "x86_64"), expect(unused_variables))]
pub(super) fn split_values<T: Cell>(
    isa: Isa,
    cells: &[T],
    total: usize,
    smaller: Range<usize>,
    bound: usize,
) -> Option<Vec<u64>> {
    let tables = tables(isa, bound).filter(|_| size_of::<T>() <= 2 && smaller.len() > bound)?;
    let (rising, falling) = (&cells[smaller.clone()], &cells[total + 1 - smaller.end..=total - smaller.start]);
    #[cfg(not(target_arch = "x86_64"))]
    return None;
    // SAFETY: there are tables only if the processor has AVX-512.
    #[cfg(target_arch = "x86_64")]
    Some(unsafe {
        match tables {
            1 => sieve::<T, 1>(rising, falling),
            2 => sieve::<T, 2>(rising, falling),
            3..=4 => sieve::<T, 4>(rising, falling),
            5..=8 => sieve::<T, 8>(rising, falling),
            _ => sieve::<T, MOST_TABLES>(rising, falling),
        }
    })
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "popcnt,avx512f,avx512bw,avx512vl,avx512vbmi2")]
fn sieve<T: Cell, const TABLES: usize>(rising: &[T], falling: &[T]) -> Vec<u64> {
    use std::arch::x86_64::*;
    use std::array::from_fn;

    use bytemuck::{cast, cast_slice, pod_read_unaligned};

    const LANES: usize = 32;
    /// The tables are made afresh after about so many new values for each, repeats included.
    const NEW_VALUES: usize = 192;

    let each = |number: usize| _mm512_set1_epi16(number as i16);
    let widened = |cells: &[T; LANES]| -> __m512i {
        match size_of::<T>() {
            1 => _mm512_cvtepu8_epi16(pod_read_unaligned(cast_slice(cells))),
            _ => pod_read_unaligned(cast_slice(cells)),
        }
    };
    let backwards: __m512i = cast(from_fn::<u16, LANES, _>(|lane| (LANES - 1 - lane) as u16));
    let ((rising, rising_rest), (falling_rest, falling)) = (rising.as_chunks(), falling.as_rchunks());
    let mut flags = [[0u8; TABLE]; TABLES];
    let flags = flags.as_flattened_mut();
    for (&rising, &falling) in rising_rest.iter().zip(falling_rest.iter().rev()) {
        flags[(rising ^ falling).get()] = 1;
    }

    let mut pairs = rising.iter().zip(falling.iter().rev());
    let mut seen = [[0u64; TABLE / 64]; TABLES];
    let mut new = [[0u16; NEW_VALUES + LANES]; TABLES];
    let new = new.as_flattened_mut();
    while pairs.len() > 0 {
        let tables: [[__m512i; 2]; TABLES] = from_fn(|table| cast(seen[table]));
        let mut count = 0;
        while count <= TABLES * NEW_VALUES
            && let Some((rising, falling)) = pairs.next()
        {
            let values = _mm512_xor_si512(widened(rising), _mm512_permutexvar_epi16(backwards, widened(falling)));
            let place = _mm512_srli_epi16::<4>(values);
            let mut words = _mm512_permutex2var_epi16(tables[0][0], place, tables[0][1]);
            for (table, &[low, high]) in tables.iter().enumerate().skip(1) {
                let is_here_or_above = _mm512_cmpge_epu16_mask(values, each(table * TABLE));
                words = _mm512_mask_blend_epi16(is_here_or_above, words, _mm512_permutex2var_epi16(low, place, high));
            }
            let is_new = _mm512_testn_epi16_mask(_mm512_shrdv_epi16(words, words, values), each(1));
            new[count..][..LANES].copy_from_slice(cast_slice(&[_mm512_maskz_compress_epi16(is_new, values)]));
            count += is_new.count_ones() as usize;
        }
        new[..count].iter().for_each(|&value| flags[usize::from(value) % (TABLES * TABLE)] = 1);
        for (word, &flags) in seen.as_flattened_mut().iter_mut().zip(flags.as_chunks::<64>().0) {
            // One plain store each is far quicker than what the compiler would gather the words with.
            *std::hint::black_box(word) = _mm512_test_epi8_mask(cast(flags), cast(flags));
        }
    }
    seen.as_flattened().to_vec()
}
