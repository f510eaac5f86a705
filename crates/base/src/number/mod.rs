//! Exact numbers.

mod count;
mod dyadic;
pub mod nimber_field;
pub mod nimber_word;
pub mod numeration;
mod sort_few;

pub use count::Count;
pub use dyadic::Dyadic;
pub use sort_few::sort_few;
