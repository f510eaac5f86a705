//! What several games have in common.

pub(super) mod board;
pub(super) mod strip;
