//! Sorting a handful of numbers with no branch to mispredict.

/// Batcher's network for eight, less the comparators that reach past `N`.
#[inline(always)]
pub fn sort_few<T: Copy + Ord, const N: usize>(mut items: [T; N]) -> [T; N] {
    macro_rules! compare {
        ($(($low:literal, $high:literal))*) => {$(
            if $high < N {
                (items[$low], items[$high]) = (items[$low].min(items[$high]), items[$low].max(items[$high]));
            }
        )*};
    }
    compare! {
        (0, 1) (2, 3) (4, 5) (6, 7)
        (0, 2) (1, 3) (4, 6) (5, 7)
        (1, 2) (5, 6)
        (0, 4) (1, 5) (2, 6) (3, 7)
        (2, 4) (3, 5)
        (1, 2) (3, 4) (5, 6)
    }
    items
}
