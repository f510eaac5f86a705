//! What programs compute with, and what rulesets are set up from.

mod arguments;
mod catalogue;
mod compiled;
mod datum;
mod function;
mod game_value;
mod keyed;
pub mod latex;
pub mod latex_text;
mod list;
mod long_value;
mod loopy_value;
mod ordinal_nim;
mod print;
mod record;
mod rules;
mod short_list;
mod source;
mod text;
mod vertex_name;

pub use arguments::{counts, exactly, optional, spread};
pub use catalogue::{Catalogue, Games, entries};
pub use compiled::{Compiled, Primitive};
pub use datum::{Datum, MAX_BITS, check_nesting};
pub use function::{Callable, Definition, Function, Meaning, Recipe, Sink};
pub use game_value::GameValue;
pub use keyed::Keyed;
pub use list::{LazyList, List, ListBuilder};
pub use long_value::LongValue;
pub use loopy_value::LoopyValue;
pub use ordinal_nim::OrdinalNim;
pub use record::Record;
pub use rules::{AnyRules, Moves, Rules, Start};
pub use short_list::ShortList;
pub use text::Text;
