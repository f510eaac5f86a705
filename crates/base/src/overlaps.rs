//! Where a sequence repeats its own end.

/// For each shift, how many of the last values equal those so far before them: the Z-function, from the end.
pub fn overlaps<T: Eq>(values: &[T]) -> Vec<usize> {
    let len = values.len();
    let back = |steps: usize| &values[len - 1 - steps];
    let (mut overlaps, mut from, mut to) = (vec![0; len], 0, 0);
    for shift in 1..len {
        let mut overlap = if shift < to { overlaps[shift - from].min(to - shift) } else { 0 };
        while shift + overlap < len && back(overlap) == back(shift + overlap) {
            overlap += 1;
        }
        if shift + overlap > to {
            (from, to) = (shift, shift + overlap);
        }
        overlaps[shift] = overlap;
    }
    overlaps
}
