//! Claims, and the domains that they are checked on.

pub mod claim;
pub mod domain;
