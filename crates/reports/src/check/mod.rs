//! Claims, the domains that they are checked on, and a pupil's rule.

pub mod claim;
pub mod domain;
pub mod rule;
