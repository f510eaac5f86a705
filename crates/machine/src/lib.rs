//! Loops over whole numbers. A [`Builder`] writes them, and knows the bounds of every number as it does. A [`Program`]
//! runs on a register machine, and as native code once it has run for long enough.
//!
//! A program never gives a wrong number: where one would overflow, it fails, and its caller goes another way.

mod builder;
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
mod native;
mod op;
mod program;
mod step;
#[cfg(test)]
mod tests;

pub use builder::{Builder, Scope, Variable};
pub use op::{Bounds, Op};
pub use program::{Exit, Host, Memory, Program};
pub use step::{Step, Word};
