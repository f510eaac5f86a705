//! What several games have in common.

#[macro_use]
pub(super) mod heap_states;
#[macro_use]
pub(super) mod row;
pub(super) mod balancing;
pub(super) mod binary_columns;
pub(super) mod coins;
pub(super) mod wide_moves;
