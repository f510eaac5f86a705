//! Heaps written in binary, one under another, with the columns that do not balance marked.

use base::number::Count;
use dashu_int::UBig;
use engine::rules::{Block, Table};

/// Up to this many bits, each has a column of its own under its place value.
const SPACED_BITS: usize = 14;
const MOST_BITS: usize = 512;
const MOST_HEAPS: usize = 64;

/// How many of the heaps have each bit, from the lowest.
pub(crate) fn column_counts(heaps: &[Count]) -> impl DoubleEndedIterator<Item = usize> {
    let bits = heaps.iter().map(Count::bit_len).max().unwrap_or(0);
    (0..bits).map(|place| heaps.iter().filter(|heap| heap.bit(place)).count())
}

/// The table, unless it is too large to read. A column balances when `modulus` divides its count of ones.
pub(crate) fn binary_columns(heaps: &[Count], modulus: usize, unbalanced: &str) -> Option<Block> {
    let bits = heaps.iter().map(Count::bit_len).max().filter(|bits| (1..=MOST_BITS).contains(bits))?;
    if heaps.len() > MOST_HEAPS {
        return None;
    }
    let spaced = bits <= SPACED_BITS;
    let row =
        |label: String, cells: Vec<String>| [vec![label], if spaced { cells } else { vec![cells.concat()] }].concat();
    let digits = |heap: &Count| (0..bits).rev().map(|place| u8::from(heap.bit(place)).to_string()).collect();
    let places = (0..bits).rev().map(|place| (UBig::ONE << place).to_string());
    let counts: Vec<usize> = column_counts(heaps).rev().collect();
    let marks = counts.iter().map(|count| if count % modulus == 0 { "." } else { "^" }.to_string());

    let mut footer = vec![row(unbalanced.into(), marks.collect())];
    if spaced {
        footer.insert(0, row("ones".into(), counts.iter().map(usize::to_string).collect()));
    }
    let header = row("heap".into(), if spaced { places.collect() } else { vec!["in binary".into()] });
    let rows = heaps.iter().map(|heap| row(heap.to_string(), digits(heap)));
    Some(Block::Table(Table::new(header, rows).with_footer(footer)))
}
