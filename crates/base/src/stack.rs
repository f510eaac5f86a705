//! Recursion whose depth follows the input grows the stack, and never overflows it.

/// Runs `work` with room on the stack for all that can happen before the next call of this function: one
/// expression of the deepest nesting, and the searches that it starts.
#[inline]
pub fn with_stack<T>(work: impl FnOnce() -> T) -> T {
    stacker::maybe_grow(1 << 20, 16 << 20, work)
}
